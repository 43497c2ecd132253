//! Sizes of finite groups, which may be too large to write out.

use std::fmt;

use num_bigint::BigUint;

/// The most decimal digits that are written out. A longer number is shown as a product of powers.
const MOST_DIGITS: f64 = 10_000.0;

/// A positive integer as a product of powers of small primes. The default is 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Size(Vec<(u8, u64)>);

impl Size {
    /// `base` to the power `exponent`.
    pub fn power(mut base: u8, exponent: u64) -> Self {
        let mut size = Self::default();
        let mut prime = 2;
        while base > 1 && exponent > 0 {
            if base.is_multiple_of(prime) {
                base /= prime;
                size.multiply(prime, exponent);
            } else {
                prime += 1;
            }
        }
        size
    }

    /// The primes stay in rising order.
    fn multiply(&mut self, prime: u8, exponent: u64) {
        match self.0.binary_search_by_key(&prime, |&(prime, _)| prime) {
            Ok(index) => self.0[index].1 += exponent,
            Err(index) => self.0.insert(index, (prime, exponent)),
        }
    }

    /// The product with `other`.
    pub fn times(mut self, other: &Self) -> Self {
        for (prime, exponent) in other.powers() {
            self.multiply(prime, exponent);
        }
        self
    }

    /// The quotient by `divisor`, which divides this number.
    pub fn over(&self, divisor: &Self) -> Self {
        let powers = self.powers().map(|(prime, exponent)| (prime, exponent - divisor.exponent(prime)));
        Self(powers.filter(|&(_, exponent)| exponent > 0).collect())
    }

    /// Each prime with its exponent, smallest first.
    pub fn powers(&self) -> impl Iterator<Item = (u8, u64)> + '_ {
        self.0.iter().copied()
    }

    /// How many times `prime` divides this number.
    pub fn exponent(&self, prime: u8) -> u64 {
        self.powers().find(|&(other, _)| other == prime).map_or(0, |(_, exponent)| exponent)
    }

    /// Whether this number is 1.
    pub fn is_one(&self) -> bool {
        self.0.is_empty()
    }

    /// The logarithm to base 2.
    pub fn log2(&self) -> f64 {
        self.powers().map(|(prime, exponent)| f64::from(prime).log2() * exponent as f64).sum()
    }

    /// The number itself.
    pub fn to_biguint(&self) -> BigUint {
        self.powers().map(|(prime, exponent)| num_traits::Pow::pow(BigUint::from(prime), exponent)).product()
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.log2() * std::f64::consts::LOG10_2 < MOST_DIGITS + 1.0 {
            let decimal = self.to_biguint().to_string();
            if decimal.len() as f64 <= MOST_DIGITS {
                return formatter.write_str(&decimal);
            }
        }
        let powers: Vec<String> = self.powers().map(|(prime, exponent)| format!("{prime}^{exponent}")).collect();
        formatter.write_str(&powers.join("*"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_numbers_become_products_of_powers() {
        assert_eq!(Size::power(12, 3).over(&Size::power(3, 3)).to_string(), "64");
        assert_eq!(Size::power(10, 9_999).to_string().len(), 10_000);
        assert_eq!(Size::power(10, 10_000).to_string(), "2^10000*5^10000");
    }
}
