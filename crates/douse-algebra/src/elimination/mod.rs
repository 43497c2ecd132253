//! Gaussian elimination over GF(2).

use crate::BitMatrix;

impl BitMatrix {
    /// Brings the matrix to reduced row echelon form, zero rows last, and gives the column of each pivot.
    pub fn reduce(&mut self) -> Vec<usize> {
        let mut pivots = Vec::new();
        for column in 0..self.columns() {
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
        pivots
    }
}
