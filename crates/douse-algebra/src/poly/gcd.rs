//! Euclid's algorithm, with Lehmer's shortcut.
//!
//! The top 128 coefficients decide the next 63 degrees of the remainder sequence. Those steps are gathered in a
//! 2 × 2 matrix of words, and applied in one pass. Every matrix has determinant 1, so it keeps the gcd.

use std::hint::select_unpredictable;

use fearless_simd::dispatch;

use super::kernels::Transform;
use super::{Arithmetic, Poly};
use crate::{Refusal, simd};

impl Arithmetic<'_> {
    /// The greatest common divisor.
    pub fn gcd(&mut self, first: Poly, second: Poly) -> Result<Poly, Refusal> {
        Ok(self.euclid([first, second], Default::default())?.0)
    }

    /// The greatest common divisor, and a polynomial whose product with `value` equals it mod `modulus`.
    pub fn gcd_with_cofactor(&mut self, value: Poly, modulus: Poly) -> Result<(Poly, Poly), Refusal> {
        self.euclid([value, modulus], [Poly::one(), Poly::default()])
    }

    /// Does to `cofactors` whatever it does to `pair`.
    fn euclid(&mut self, mut pair: [Poly; 2], mut cofactors: [Poly; 2]) -> Result<(Poly, Poly), Refusal> {
        let level = simd::best();
        loop {
            if pair[0].degree() < pair[1].degree() {
                pair.swap(0, 1);
                cofactors.swap(0, 1);
            }
            let (Some(high), Some(low)) = (pair[0].degree(), pair[1].degree()) else {
                return Ok((std::mem::take(&mut pair[0]), std::mem::take(&mut cofactors[0])));
            };
            if high - low < 64 {
                let tops = pair.each_ref().map(|poly| leading(poly, high));
                let matrix = dispatch!(level, _simd => leading_steps(tops));
                self.transform(&mut pair, matrix)?;
                self.transform(&mut cofactors, matrix)?;
            } else {
                let (quotient, remainder) = self.divide(std::mem::take(&mut pair[0]), &pair[1])?;
                pair[0] = remainder;
                cofactors[0] = self.product(&quotient, &cofactors[1])? + &cofactors[0];
            }
        }
    }

    fn transform(&mut self, pair: &mut [Poly; 2], matrix: [[u64; 2]; 2]) -> Result<(), Refusal> {
        let longest = pair[0].0.len().max(pair[1].0.len());
        if longest > 0 {
            let len = (longest + 1).next_multiple_of(2);
            pair.iter_mut().for_each(|poly| poly.0.resize(len, 0));
            self.run(4 * len, Transform { column: pair.each_mut().map(|poly| &mut poly.0[..]), matrix })?;
            pair.iter_mut().for_each(Poly::trim);
        }
        Ok(())
    }
}

/// The 128 coefficients from x^degree down, with zeros after the constant one.
fn leading(poly: &Poly, degree: u64) -> u128 {
    let start = degree.saturating_sub(127);
    (u128::from(poly.word_at(start)) | u128::from(poly.word_at(start + 64)) << 64) << 127u64.saturating_sub(degree)
}

/// The matrix of Euclid's steps until a remainder fits in one word. Its entries have degrees below 64.
#[inline(always)]
fn leading_steps([first, second]: [u128; 2]) -> [[u64; 2]; 2] {
    // A remainder's high and low words, and then its row of the matrix. Both high words start above 0.
    let mut larger = [(first >> 64) as u64, first as u64, 1, 0];
    let mut smaller = [(second >> 64) as u64, second as u64, 0, 1];
    while larger[0] != 0 {
        let swap = larger[0] < smaller[0];
        for (larger, smaller) in larger.iter_mut().zip(&mut smaller) {
            let differing = select_unpredictable(swap, *larger ^ *smaller, 0);
            *larger ^= differing;
            *smaller ^= differing;
        }
        let shift = smaller[0].leading_zeros() - larger[0].leading_zeros();
        larger[0] ^= smaller[1] >> 1 >> (63 - shift);
        larger.iter_mut().zip(smaller).for_each(|(word, added)| *word ^= added << shift);
    }
    [[smaller[2], smaller[3]], [larger[2], larger[3]]]
}
