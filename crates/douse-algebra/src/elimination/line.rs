//! The unit of blocked elimination: a cache line of one row.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use crate::BitVec;

/// The words of a [`Line`].
pub(super) const LINE_WORDS: usize = 8;

/// The columns of a [`Line`].
pub(super) const LINE_BITS: usize = 64 * LINE_WORDS;

/// Packed bits, aligned so that no load straddles two cache lines.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
pub(super) struct Line(pub [u64; LINE_WORDS]);

impl Line {
    pub const ZERO: Self = Self([0; LINE_WORDS]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        u64x8::from_slice(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, bits: u64x8<S>) {
        bits.store_slice(&mut self.0);
    }

    #[inline(always)]
    pub fn is_zero(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn get(&self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn flip(&mut self, bit: usize) {
        self.0[bit / 64] ^= 1 << (bit % 64);
    }

    pub fn ones(&self) -> impl Iterator<Item = usize> + '_ {
        BitVec::ones_of(&self.0)
    }
}
