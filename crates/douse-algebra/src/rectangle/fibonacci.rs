//! The Fibonacci polynomials over GF(2): F_0 = 0, F_1 = 1, F_(k+1) = t F_k + F_(k-1).
//!
//! F_(n+1) is the characteristic polynomial of a path of n cells. Since F_2k = t F_k² and
//! F_(2k+1) = (F_k + F_(k+1))², each bit of the index costs two squarings.

use crate::Refusal;
use crate::poly::{Arithmetic, Poly};

/// F_index(x) and F_(index+1)(x).
pub(super) fn at_x(index: u64) -> [Poly; 2] {
    bits(index).fold([Poly::default(), Poly::one()], |pair, bit| double(pair, bit, Poly::times_x))
}

/// F_index(x + 1) and F_(index+1)(x + 1), mod `modulus`. The index may be far above the modulus's degree.
pub(super) fn at_x_plus_one(index: u64, modulus: &Poly, arithmetic: &mut Arithmetic) -> Result<[Poly; 2], Refusal> {
    bits(index).try_fold([Poly::default(), Poly::one()], |pair, bit| {
        let [low, high] = double(pair, bit, |poly| poly.times_x() + poly);
        Ok([arithmetic.remainder(low, modulus)?, arithmetic.remainder(high, modulus)?])
    })
}

/// A and B such that F_index(x) + F_(index+1)(x) = A(y) + x B(y), where y = x² + x.
pub(super) fn sum_over_y(index: u64) -> [Poly; 2] {
    // Here a polynomial is its [A, B], `Poly::times_x` multiplies by y, and x² = x + y.
    let squared = |[plain, with_x]: [Poly; 2]| {
        let with_x = with_x.squared();
        [plain.squared() + &with_x.times_x(), with_x]
    };
    let times_x = |[plain, with_x]: [Poly; 2]| [with_x.times_x(), plain + &with_x];
    let sum = |[plain, with_x]: [Poly; 2], other: &[Poly; 2]| [plain + &other[0], with_x + &other[1]];
    let start = [Default::default(), [Poly::one(), Poly::default()]];
    let [low, high] = bits(index).fold(start, |pair, bit| {
        let [low, high] = pair.map(squared);
        let middle = sum(low.clone(), &high);
        if bit { [middle, times_x(high)] } else { [times_x(low), middle] }
    });
    sum(low, &high)
}

/// From the pair at k to the pair at 2k + `bit`.
fn double(pair: [Poly; 2], bit: bool, times_t: impl Fn(&Poly) -> Poly) -> [Poly; 2] {
    let [low, high] = pair.map(|poly| poly.squared());
    if bit { [low + &high, times_t(&high)] } else { [times_t(&low), low + &high] }
}

/// The binary digits, highest first.
fn bits(index: u64) -> impl Iterator<Item = bool> {
    (0..u64::BITS - index.leading_zeros()).rev().map(move |place| index >> place & 1 == 1)
}
