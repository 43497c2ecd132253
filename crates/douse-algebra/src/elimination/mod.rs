//! Gaussian elimination over GF(2).
//!
//! The reduced row echelon form is unique, so every method, vector width and thread count gives the same matrix.

mod blocked;
mod four_russians;
mod line;
mod panel;
mod plain;
#[cfg(test)]
mod tests;
mod transpose;

use crate::{BitMatrix, BitVec, Limits, Refusal, simd};

/// With no more rows than this, building tables costs more than it saves.
const MOST_PLAIN_ROWS: usize = 96;

/// The same holds with no more entries than this.
const MOST_PLAIN_ENTRIES: usize = 1 << 15;

impl BitMatrix {
    /// Brings the matrix to reduced row echelon form, zero rows last, and gives the column of each pivot.
    pub fn reduce(&mut self) -> Vec<usize> {
        self.reduce_within(&Limits { memory: u64::MAX, ..Limits::PLAIN }).expect("there are no limits")
    }

    /// As [`reduce`](Self::reduce), within `limits`. A large matrix is worked on in a copy.
    /// After a refusal the entries mean nothing.
    pub fn reduce_within(&mut self, limits: &Limits) -> Result<Vec<usize>, Refusal> {
        if self.rows() <= MOST_PLAIN_ROWS || self.rows() * self.columns() <= MOST_PLAIN_ENTRIES {
            return plain::reduce(self, simd::best(), limits);
        }
        self.pivots_if_reduced().map_or_else(|| blocked::reduce(self, simd::best(), limits), Ok)
    }

    /// Bases often arrive reduced, and any other matrix fails this test within a few rows.
    fn pivots_if_reduced(&self) -> Option<Vec<usize>> {
        let (mut pivots, mut later) = (Vec::new(), BitVec::zeros(self.columns()));
        for row in (0..self.rows()).rev().map(|row| self.row(row)) {
            let Some(pivot) = BitVec::ones_of(row).next() else {
                if pivots.is_empty() { continue } else { return None }
            };
            let in_order = pivots.last().is_none_or(|&next| pivot < next);
            if !in_order || row.iter().zip(later.words()).any(|(word, pivots)| word & pivots != 0) {
                return None;
            }
            later.flip(pivot);
            pivots.push(pivot);
        }
        pivots.reverse();
        Some(pivots)
    }
}
