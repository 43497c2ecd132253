//! Arithmetic mod k on bytes. The row operations are vectorised and divide nothing.

use crate::simd::{self, Level};

/// A modulus, with what its row operations need.
#[derive(Clone, Copy, Debug)]
pub struct Ring {
    modulus: u8,
    /// 2^16 / modulus, rounded down: a quotient found with it is at most 1 too small.
    reciprocal: u16,
    level: Level,
}

impl Ring {
    /// The integers mod `modulus`, which is at least 2.
    pub fn new(modulus: u8) -> Self {
        Self { modulus, reciprocal: ((1 << 16) / u32::from(modulus)) as u16, level: simd::best() }
    }

    /// The k of Z/k.
    #[inline(always)]
    pub fn modulus(self) -> u8 {
        self.modulus
    }

    /// `value` mod k.
    #[inline(always)]
    pub fn residue(self, value: u16) -> u8 {
        let quotient = ((u32::from(value) * u32::from(self.reciprocal)) >> 16) as u16;
        let rest = value.wrapping_sub(quotient.wrapping_mul(self.modulus.into()));
        rest.min(rest.wrapping_sub(self.modulus.into())) as u8
    }

    /// `base + value * times` mod k.
    #[inline(always)]
    pub fn multiply_add(self, base: u8, value: u8, times: u8) -> u8 {
        self.residue(u16::from(base) + u16::from(value) * u16::from(times))
    }

    /// The negative of a residue.
    #[inline(always)]
    pub fn negative(self, value: u8) -> u8 {
        if value == 0 { 0 } else { self.modulus - value }
    }

    /// The greatest common divisor of `value` and k.
    pub fn divisor(self, value: u8) -> u8 {
        gcd(value, self.modulus)
    }

    /// A unit that multiplies the nonzero `value` to its [`divisor`](Self::divisor): the inverse, if there is one.
    pub fn normaliser(self, value: u8) -> u8 {
        let divisor = self.divisor(value);
        let fits = |&unit: &u8| self.multiply_add(0, value, unit) == divisor && self.divisor(unit) == 1;
        (1..self.modulus).find(fits).expect("every residue is a unit times a divisor of the modulus")
    }

    /// Adds `times` times `added` to `row`.
    pub fn add_multiple(self, row: &mut [u8], added: &[u8], times: u8) {
        fearless_simd::dispatch!(self.level, _simd => self.add_multiple_inline(row, added, times));
    }

    /// [`add_multiple`](Self::add_multiple), for a caller that has chosen its vector instructions.
    #[inline(always)]
    pub fn add_multiple_inline(self, row: &mut [u8], added: &[u8], times: u8) {
        let modulus = self.modulus;
        let pairs = row.iter_mut().zip(added);
        if times == 1 {
            for (entry, &added) in pairs {
                *entry = sum(*entry, added, modulus);
            }
        } else if times == modulus - 1 {
            for (entry, &added) in pairs {
                *entry = difference(*entry, added, modulus);
            }
        } else if times != 0 {
            for (entry, &added) in pairs {
                *entry = self.multiply_add(*entry, added, times);
            }
        }
    }

    /// The dot product of two rows.
    pub fn dot(self, first: &[u8], second: &[u8]) -> u8 {
        /// So many products of bytes fit 32 bits.
        const RUN: usize = 1 << 16;
        let mut total = 0;
        for (first, second) in first.chunks(RUN).zip(second.chunks(RUN)) {
            let mut sum = 0u32;
            fearless_simd::dispatch!(self.level, _simd => for (&first, &second) in first.iter().zip(second) {
                sum = sum.wrapping_add(u32::from(first) * u32::from(second));
            });
            total = (total + sum) % u32::from(self.modulus);
        }
        total as u8
    }

    /// Multiplies `row` by `times`.
    pub fn scale(self, row: &mut [u8], times: u8) {
        if times != 1 {
            fearless_simd::dispatch!(self.level, _simd => for entry in row {
                *entry = self.multiply_add(0, *entry, times);
            });
        }
    }
}

/// The sum of two residues.
#[inline(always)]
pub fn sum(first: u8, second: u8, modulus: u8) -> u8 {
    difference(first, modulus.wrapping_sub(second), modulus)
}

/// The difference of two residues.
#[inline(always)]
pub fn difference(from: u8, taken: u8, modulus: u8) -> u8 {
    from.wrapping_sub(taken).wrapping_add(if from < taken { modulus } else { 0 })
}

/// The greatest common divisor.
pub fn gcd(first: u8, second: u8) -> u8 {
    if second == 0 { first } else { gcd(second, first % second) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Digits;
    use crate::random::seeded;

    #[test]
    fn row_operations_agree_with_division_for_every_modulus() {
        let mut generator = seeded(1);
        for (modulus, level) in (2..=255).flat_map(|modulus| simd::levels().into_iter().map(move |at| (modulus, at))) {
            let ring = Ring { level, ..Ring::new(modulus) };
            let [mut row, mut added] = [(); 2].map(|()| Digits::random(modulus, 165, &mut generator).to_vec());
            (row[0], added[0]) = (modulus - 1, modulus - 1);
            let products = row.iter().zip(&added).map(|(&first, &second)| u32::from(first) * u32::from(second));
            assert_eq!(u32::from(ring.dot(&row, &added)), products.sum::<u32>() % u32::from(modulus));
            for times in 0..modulus {
                let plain = |(&base, &value): (&u8, &u8)| {
                    ((u32::from(base) + u32::from(value) * u32::from(times)) % u32::from(modulus)) as u8
                };
                let mut sum = row.clone();
                ring.add_multiple(&mut sum, &added, times);
                assert_eq!(sum, row.iter().zip(&added).map(plain).collect::<Vec<_>>());
                let mut product = added.clone();
                ring.scale(&mut product, times);
                assert_eq!(product, [0; 165].iter().zip(&added).map(plain).collect::<Vec<_>>());
            }
        }
    }
}
