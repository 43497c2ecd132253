use super::*;
use crate::random::{Generator, seeded};
use crate::{BitVec, Limits, Refusal};

const LENGTHS: [usize; 12] = [0, 1, 2, 63, 64, 65, 127, 128, 129, 192, 193, 700];

/// A polynomial with exactly `len` coefficients.
fn random(len: usize, generator: &mut Generator) -> Poly {
    let mut bits = BitVec::random(len, generator);
    if len > 0 {
        bits.set(len - 1, true);
    }
    Poly::from_words(bits.words().to_vec())
}

fn plain_product(left: &Poly, right: &Poly) -> Poly {
    (0..64 * left.0.len() as u64).rev().fold(Poly::default(), |sum, power| match left.word_at(power) & 1 {
        0 => sum.times_x(),
        _ => sum.times_x() + right,
    })
}

fn each_pair(mut test: impl FnMut(&mut Arithmetic, Poly, Poly, &mut Generator)) {
    let mut generator = seeded(3);
    for mut arithmetic in [Arithmetic::new(&Limits::PLAIN), Arithmetic::portable(&Limits::PLAIN)] {
        for (left, right) in LENGTHS.into_iter().flat_map(|left| LENGTHS.map(|right| (left, right))) {
            test(&mut arithmetic, random(left, &mut generator), random(right, &mut generator), &mut generator);
        }
    }
}

#[test]
fn products_and_quotients_agree_with_shifting_and_adding() {
    each_pair(|arithmetic, left, right, _| {
        assert_eq!(arithmetic.product(&left, &right).unwrap(), plain_product(&left, &right));
        assert_eq!(left.squared(), plain_product(&left, &left));
        if !right.is_zero() {
            let (quotient, remainder) = arithmetic.divide(left.clone(), &right).unwrap();
            assert!(remainder.degree() < right.degree());
            assert_eq!(plain_product(&quotient, &right) + &remainder, left);
        }
    });
}

#[test]
fn the_gcd_divides_both_and_is_a_combination_of_them() {
    each_pair(|arithmetic, left, right, generator| {
        for common in [1, 3, 64, 130].map(|len| random(len, generator)) {
            let [value, modulus] = [&left, &right].map(|poly| plain_product(poly, &common));
            let (gcd, cofactor) = arithmetic.gcd_with_cofactor(value.clone(), modulus.clone()).unwrap();
            assert_eq!(arithmetic.gcd(modulus.clone(), value.clone()).unwrap(), gcd);
            let mut divides =
                |divisor: &Poly, poly: Poly| poly.is_zero() || arithmetic.remainder(poly, divisor).unwrap().is_zero();
            assert!(divides(&modulus, plain_product(&cofactor, &value) + &gcd));
            assert!(divides(&gcd, value) && divides(&gcd, modulus));
        }
    });
}

#[test]
fn a_long_gcd_can_be_stopped() {
    let [first, second] = [1, 2].map(|seed| random(200_000, &mut seeded(seed)));
    let limits = Limits { stop: &|| true, ..Limits::PLAIN };
    assert_eq!(Arithmetic::new(&limits).gcd(first, second), Err(Refusal::Stopped));
}
