//! Dense matrices over GF(2).

use rand::RngCore;

use crate::BitVec;

/// Rows of packed bits, laid out as in [`BitVec`]. The bits past the last column are always 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitMatrix {
    rows: usize,
    columns: usize,
    stride: usize,
    words: Vec<u64>,
}

impl BitMatrix {
    /// A matrix of zeros.
    pub fn zeros(rows: usize, columns: usize) -> Self {
        let stride = columns.div_ceil(64);
        Self { rows, columns, stride, words: vec![0; rows * stride] }
    }

    /// The bytes that a matrix of this size takes.
    pub fn bytes(rows: usize, columns: usize) -> u128 {
        rows as u128 * columns.div_ceil(64) as u128 * 8
    }

    /// The matrix with `entry(row, column)` at each place.
    pub fn from_fn(rows: usize, columns: usize, mut entry: impl FnMut(usize, usize) -> bool) -> Self {
        let mut matrix = Self::zeros(rows, columns);
        for row in 0..rows {
            for column in (0..columns).filter(|&column| entry(row, column)) {
                matrix.flip(row, column);
            }
        }
        matrix
    }

    /// The matrix whose entries in reading order are `bits`.
    pub fn from_flat(rows: usize, columns: usize, bits: &BitVec) -> Self {
        let mut matrix = Self::zeros(rows, columns);
        for row in 0..rows {
            bits.read_range(row * columns, columns, matrix.row_mut(row));
        }
        matrix
    }

    /// The entries in reading order.
    pub fn to_flat(&self) -> BitVec {
        let mut bits = BitVec::zeros(self.rows * self.columns);
        for row in 0..self.rows {
            bits.xor_range(row * self.columns, self.columns, self.row(row));
        }
        bits
    }

    /// A matrix of random bits.
    pub fn random(rows: usize, columns: usize, generator: &mut impl RngCore) -> Self {
        Self::from_flat(rows, columns, &BitVec::random(rows * columns, generator))
    }

    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[inline]
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The words of one row.
    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.stride..][..self.stride]
    }

    /// The words of one row. The caller leaves the bits past the last column at 0.
    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[row * self.stride..][..self.stride]
    }

    /// The words of all the rows in turn. The caller leaves the bits past the last column at 0.
    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// A copy of one row.
    pub fn row_vec(&self, row: usize) -> BitVec {
        BitVec::from_words(self.columns, self.row(row).to_vec())
    }

    /// One entry.
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> bool {
        debug_assert!(column < self.columns);
        self.words[row * self.stride + column / 64] >> (column % 64) & 1 == 1
    }

    /// Flips one entry.
    #[inline]
    pub fn flip(&mut self, row: usize, column: usize) {
        debug_assert!(column < self.columns);
        self.words[row * self.stride + column / 64] ^= 1 << (column % 64);
    }

    /// Appends a row of packed words.
    pub fn push_row(&mut self, row: &[u64]) {
        assert_eq!(row.len(), self.stride);
        self.words.extend_from_slice(row);
        self.rows += 1;
    }

    /// Keeps only the first `rows` rows.
    pub fn truncate(&mut self, rows: usize) {
        self.rows = self.rows.min(rows);
        self.words.truncate(self.rows * self.stride);
    }

    /// Exchanges two rows.
    pub fn swap_rows(&mut self, first: usize, second: usize) {
        if first != second {
            let (first, second) = self.two_rows(first, second);
            first.swap_with_slice(second);
        }
    }

    /// Adds row `source` to another row, `target`.
    #[inline]
    pub fn add_row(&mut self, source: usize, target: usize) {
        let (source, target) = self.two_rows(source, target);
        target.iter_mut().zip(source).for_each(|(word, added)| *word ^= *added);
    }

    #[inline]
    fn two_rows(&mut self, first: usize, second: usize) -> (&mut [u64], &mut [u64]) {
        let span = |row: usize| row * self.stride..(row + 1) * self.stride;
        let [first, second] = self.words.get_disjoint_mut([span(first), span(second)]).expect("two different rows");
        (first, second)
    }
}
