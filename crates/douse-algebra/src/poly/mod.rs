//! Polynomials over GF(2).
//!
//! Products, quotients and gcds work a word at a time and take quadratic time: about (degree / 64)² carry-less
//! multiplications. For the rows of a board that is far less than reading the board.

mod arithmetic;
mod gcd;
pub(crate) mod kernels;
#[cfg(test)]
mod tests;

use std::ops::Add;

pub use arithmetic::Arithmetic;

/// The coefficient of x^i is bit `i % 64` of word `i / 64`. The last word is never 0, and the default is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Poly(Vec<u64>);

impl Poly {
    /// The constant 1.
    pub fn one() -> Self {
        Self(vec![1])
    }

    /// The polynomial with these packed coefficients.
    pub fn from_words(words: Vec<u64>) -> Self {
        let mut poly = Self(words);
        poly.trim();
        poly
    }

    /// The packed coefficients.
    pub fn into_words(self) -> Vec<u64> {
        self.0
    }

    /// Whether this is 0.
    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// The degree, which 0 lacks.
    pub fn degree(&self) -> Option<u64> {
        self.0.last().map(|last| (self.0.len() as u64 - 1) * 64 + u64::from(last.ilog2()))
    }

    /// The square, which has the same coefficients with zeros between.
    pub fn squared(&self) -> Self {
        let mut words = vec![0; 2 * self.0.len()];
        for (pair, &word) in words.as_chunks_mut::<2>().0.iter_mut().zip(&self.0) {
            *pair = [spread(word as u32), spread((word >> 32) as u32)];
        }
        Self::from_words(words)
    }

    /// The product with x.
    pub fn times_x(&self) -> Self {
        let carries = std::iter::once(0).chain(self.0.iter().map(|word| word >> 63));
        Self::from_words(self.0.iter().chain(&[0]).zip(carries).map(|(word, carry)| word << 1 | carry).collect())
    }

    /// The 64 coefficients from x^start up.
    fn word_at(&self, start: u64) -> u64 {
        let word = |index: u64| u128::from(self.0.get(index as usize).copied().unwrap_or(0));
        ((word(start / 64) | word(start / 64 + 1) << 64) >> (start % 64)) as u64
    }

    fn trim(&mut self) {
        while self.0.last() == Some(&0) {
            self.0.pop();
        }
    }
}

impl Add<&Poly> for Poly {
    type Output = Self;

    fn add(mut self, other: &Self) -> Self {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(word, added)| *word ^= added);
        self.trim();
        self
    }
}

/// Moves bit i to bit 2i.
fn spread(half: u32) -> u64 {
    let stage = |word: u64, shift: u32| (word | word << shift) & (u64::MAX / ((1 << shift) + 1));
    [16, 8, 4, 2, 1].into_iter().fold(half.into(), stage)
}
