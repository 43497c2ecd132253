//! Transposes in squares of 64 × 64 bits, eight side by side so that each step is one vector operation.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u64x8};

use super::line::{LINE_WORDS, Line};
use crate::simd::{self, Level};
use crate::{BitMatrix, BitVec};

/// Up to this many entries, moving the ones singly is quicker.
const MOST_PLAIN_ENTRIES: usize = 512;

impl BitMatrix {
    /// The transpose.
    pub fn transposed(&self) -> Self {
        if self.rows().saturating_mul(self.columns()) <= MOST_PLAIN_ENTRIES {
            by_ones(self)
        } else {
            by_squares(self, simd::best())
        }
    }
}

pub(super) fn by_ones(matrix: &BitMatrix) -> BitMatrix {
    let mut result = BitMatrix::zeros(matrix.columns(), matrix.rows());
    for row in 0..matrix.rows() {
        BitVec::ones_of(matrix.row(row)).for_each(|column| result.flip(column, row));
    }
    result
}

pub(super) fn by_squares(matrix: &BitMatrix, level: Level) -> BitMatrix {
    let mut result = BitMatrix::zeros(matrix.columns(), matrix.rows());
    let (bands, words) = (matrix.rows().div_ceil(64), matrix.columns().div_ceil(64));
    let mut squares = [Line::ZERO; 64];
    // The eight squares lie one below another, so that each row of the result is written a cache line at a time.
    dispatch!(level, simd => {
        for first_band in (0..bands).step_by(LINE_WORDS) {
            let (first_row, lanes) = (64 * first_band, LINE_WORDS.min(bands - first_band));
            let rows = (64 * LINE_WORDS).min(matrix.rows() - first_row);
            for word in 0..words {
                squares.fill(Line::ZERO);
                for row in 0..rows {
                    squares[row % 64].0[row / 64] = matrix.row(first_row + row)[word];
                }
                transpose_squares(simd, &mut squares);
                for (column, line) in (64 * word..matrix.columns()).zip(&squares) {
                    result.row_mut(column)[first_band..][..lanes].copy_from_slice(&line.0[..lanes]);
                }
            }
        }
    });
    result
}

/// Exchanges the off-diagonal quarters of every block, for blocks of each size.
#[inline(always)]
fn transpose_squares<S: Simd>(simd: S, squares: &mut [Line; 64]) {
    for half in [32u32, 16, 8, 4, 2, 1] {
        let lower_halves = u64x8::splat(simd, u64::MAX / ((1 << half) + 1));
        for block in squares.chunks_exact_mut(2 * half as usize) {
            let (uppers, lowers) = block.split_at_mut(half as usize);
            for (upper, lower) in uppers.iter_mut().zip(lowers) {
                let (upper_bits, lower_bits) = (upper.load(simd), lower.load(simd));
                let differing = ((upper_bits >> half) ^ lower_bits) & lower_halves;
                upper.store(upper_bits ^ (differing << half));
                lower.store(lower_bits ^ differing);
            }
        }
    }
}
