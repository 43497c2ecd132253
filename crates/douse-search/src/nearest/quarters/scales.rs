//! Weighs any word of a quarter from its coefficients.

use super::Part;
use crate::nearest::columns::Column;
use crate::nearest::masks;

const GROUP_BITS: usize = 4;
const SUMS: usize = 1 << GROUP_BITS;
const BLOCK_CELLS: usize = 8;
const BLOCK_PLACES: usize = 64 * BLOCK_CELLS;

/// For each block of places and each group of rows, every sum of those rows. The first group's include the word 0.
pub(super) struct Scales {
    groups: usize,
    sums: Vec<[[u64; BLOCK_CELLS]; SUMS]>,
}

impl Scales {
    pub fn new(rank: usize, columns: &[Column]) -> Self {
        let groups = rank.div_ceil(GROUP_BITS).max(1);
        let mut sums = vec![[[0; BLOCK_CELLS]; SUMS]; groups * columns.len().div_ceil(BLOCK_PLACES)];
        for (place, column) in columns.iter().enumerate() {
            let (block, cell) = (&mut sums[place / BLOCK_PLACES * groups..], place / 64 % BLOCK_CELLS);
            block[0][0][cell] |= u64::from(column.is_set) << (place % 64);
            for row in masks::ones(column.mask) {
                block[row / GROUP_BITS][1 << (row % GROUP_BITS)][cell] |= 1 << (place % 64);
            }
        }
        for group in &mut sums {
            let rows = *group;
            for chosen in 1..SUMS {
                let (rest, lowest) = (group[chosen & (chosen - 1)], rows[1 << chosen.trailing_zeros()]);
                group[chosen] = std::array::from_fn(|cell| rest[cell] ^ lowest[cell]);
            }
        }
        Self { groups, sums }
    }

    #[inline(always)]
    pub fn weigh(&self, part: Part) -> u64 {
        let mut weight = 0;
        for block in self.sums.chunks_exact(self.groups) {
            let (mut cells, mut rest) = ([0; BLOCK_CELLS], part);
            for group in block {
                let sum = &group[rest as usize % SUMS];
                for cell in 0..BLOCK_CELLS {
                    cells[cell] ^= sum[cell];
                }
                rest >>= GROUP_BITS;
            }
            for cell in cells {
                weight += u64::from(cell.count_ones());
            }
        }
        weight
    }

    /// The nominal seconds of [`Self::weigh`].
    pub fn seconds(&self) -> f64 {
        self.sums.len() as f64 * 1e-9 + 2e-8
    }
}
