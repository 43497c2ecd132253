//! Gaussian elimination over GF(2).

use crate::{BitMatrix, Limits, Refusal};

impl BitMatrix {
    /// Brings the matrix to reduced row echelon form, zero rows last, and gives the column of each pivot.
    pub fn reduce(&mut self) -> Vec<usize> {
        self.reduce_within(&Limits { memory: u64::MAX, ..Limits::PLAIN }).expect("there are no limits")
    }

    /// As [`reduce`](Self::reduce), within `limits`. After a refusal the entries mean nothing.
    pub fn reduce_within(&mut self, limits: &Limits) -> Result<Vec<usize>, Refusal> {
        let mut pivots = Vec::new();
        for column in 0..self.columns() {
            if column % 64 == 63 {
                limits.check()?;
            }
            let rank = pivots.len();
            let Some(found) = (rank..self.rows()).find(|&row| self.get(row, column)) else { continue };
            self.swap_rows(rank, found);
            for row in 0..self.rows() {
                if row != rank && self.get(row, column) {
                    self.add_row(rank, row);
                }
            }
            pivots.push(column);
        }
        Ok(pivots)
    }
}
