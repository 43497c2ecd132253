//! Finite fields, with a numbering of their elements that never changes.
//!
//! An element of GF(p^m) is a polynomial over GF(p) of degree below m, and its number is its value at p. Products
//! are taken modulo the monic irreducible polynomial of degree m that has the least such number.

/// The largest order that is tabulated. A plane of a larger order has more points than a `u32` can number.
pub const MOST_ORDER: u64 = 1 << 16;

/// Miller–Rabin with these bases is exact below 2^64.
const PRIME_WITNESSES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// A finite field, whose elements are the numbers below its order.
#[derive(Clone, Debug)]
pub struct Field {
    prime: u32,
    /// The powers of a primitive element, twice over so that logarithms add without a remainder.
    powers: Vec<u32>,
    logarithms: Vec<u32>,
}

/// Whether some field has `order` elements.
pub fn is_prime_power(order: u64) -> bool {
    prime_root(order).is_some()
}

fn prime_root(order: u64) -> Option<u64> {
    let root =
        |degree: u32| if degree == 1 { order } else { (order as f64).powf(1.0 / f64::from(degree)).round() as u64 };
    (1..u64::BITS)
        .find_map(|degree| Some(root(degree)).filter(|&root| root.checked_pow(degree) == Some(order) && is_prime(root)))
}

fn is_prime(number: u64) -> bool {
    if number < 2 || PRIME_WITNESSES.iter().any(|&witness| number.is_multiple_of(witness)) {
        return PRIME_WITNESSES.contains(&number);
    }
    let times = |left: u64, right: u64| (u128::from(left) * u128::from(right) % u128::from(number)) as u64;
    let twos = (number - 1).trailing_zeros();
    PRIME_WITNESSES.into_iter().all(|witness| {
        let step = |power, bit: u32| times(times(power, power), if (number - 1) >> bit & 1 == 1 { witness } else { 1 });
        let odd_power = (twos..u64::BITS).rev().fold(1, step);
        let squares = std::iter::successors(Some(odd_power), |&power| Some(times(power, power)));
        odd_power == 1 || squares.take(twos as usize).any(|power| power == number - 1)
    })
}

/// `left + factor * right` for polynomials over GF(`prime`).
fn combine(prime: u32, mut left: u32, factor: u32, mut right: u32) -> u32 {
    let (mut sum, mut place) = (0, 1u32);
    while left != 0 || right != 0 {
        sum += (left % prime + factor * (right % prime)) % prime * place;
        (left, right, place) = (left / prime, right / prime, place.wrapping_mul(prime));
    }
    sum
}

/// The polynomials over GF(`prime`) modulo the one numbered `order + tail`.
#[derive(Clone, Copy)]
struct Ring {
    prime: u32,
    order: u32,
    tail: u32,
}

impl Ring {
    fn product(self, mut left: u32, mut right: u32) -> u32 {
        let Self { prime, order, tail } = self;
        let mut product = 0;
        while right != 0 {
            product = combine(prime, product, right % prime, left);
            left = combine(prime, left * prime % order, (prime - left * prime / order) % prime, tail);
            right /= prime;
        }
        product
    }

    /// The powers of the least element that generates all but 0, if this is a field.
    fn primitive_powers(self) -> Option<Vec<u32>> {
        let units = self.order as usize - 1;
        for element in 1..self.order {
            let next = |&power: &u32| Some(self.product(power, element)).filter(|&power| power != 1);
            let powers: Vec<u32> = std::iter::successors(Some(1), next).take(units + 1).collect();
            if !units.is_multiple_of(powers.len()) {
                return None;
            } else if powers.len() == units {
                return Some(powers);
            }
        }
        None
    }
}

impl Field {
    /// The field of `order` elements, if that is a prime power no larger than [`MOST_ORDER`].
    pub fn new(order: u64) -> Option<Self> {
        let prime = prime_root(order).filter(|_| order <= MOST_ORDER)? as u32;
        let order = order as u32;
        let powers = (0..order).find_map(|tail| Ring { prime, order, tail }.primitive_powers())?;
        let mut logarithms = vec![0; order as usize];
        (0..).zip(&powers).for_each(|(logarithm, &power)| logarithms[power as usize] = logarithm);
        Some(Self { prime, powers: powers.repeat(2), logarithms })
    }

    /// The number of elements.
    pub fn order(&self) -> u32 {
        self.logarithms.len() as u32
    }

    /// An element whose powers are all the elements but 0.
    pub fn primitive(&self) -> u32 {
        self.powers[1]
    }

    /// The sum.
    #[inline]
    pub fn add(&self, left: u32, right: u32) -> u32 {
        match self.prime {
            2 => left ^ right,
            prime if prime == self.order() => (left + right).checked_sub(prime).unwrap_or(left + right),
            prime => combine(prime, left, 1, right),
        }
    }

    /// The product.
    #[inline]
    pub fn multiply(&self, left: u32, right: u32) -> u32 {
        if left == 0 || right == 0 {
            return 0;
        }
        self.powers[(self.logarithms[left as usize] + self.logarithms[right as usize]) as usize]
    }

    /// The inverse of an element that is not 0.
    pub fn inverse(&self, element: u32) -> u32 {
        debug_assert_ne!(element, 0);
        self.powers[(self.order() - 1 - self.logarithms[element as usize]) as usize]
    }

    /// The element to the power of the characteristic. This map generates the field's automorphisms.
    pub fn frobenius(&self, element: u32) -> u32 {
        if element == 0 {
            return 0;
        }
        self.powers[(self.logarithms[element as usize] * self.prime % (self.order() - 1)) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prime_powers_are_told_from_other_numbers() {
        let plainly = |order: u64| {
            let least_factor = (2..=order).find(|&factor| order.is_multiple_of(factor));
            least_factor.is_some_and(|prime| prime.pow(order.ilog(prime)) == order)
        };
        (0..2000).for_each(|order| assert_eq!(is_prime_power(order), plainly(order), "{order}"));
        assert!([1 << 63, 3u64.pow(40), (1 << 61) - 1, 4_294_967_291u64.pow(2)].into_iter().all(is_prime_power));
        assert!(![u64::MAX, 3_215_031_751, 4_294_967_291 * 4_294_967_279].into_iter().any(is_prime_power));
    }

    #[test]
    fn the_field_laws_hold() {
        for order in [2, 3, 4, 5, 8, 9, 16, 25, 27, 49] {
            let field = Field::new(order.into()).unwrap();
            for (a, b) in (0..order).flat_map(|a| (0..order).map(move |b| (a, b))) {
                assert!(a == 0 || field.multiply(a, field.inverse(a)) == 1);
                assert_eq!(field.frobenius(field.add(a, b)), field.add(field.frobenius(a), field.frobenius(b)));
                for c in 0..order {
                    assert_eq!(
                        field.multiply(field.add(a, b), c),
                        field.add(field.multiply(a, c), field.multiply(b, c))
                    );
                }
            }
        }
    }

    #[test]
    fn the_modulus_is_the_least_irreducible_polynomial() {
        // x^m for x^2+x+1, x^3+x+1, x^2+1 over GF(3), x^4+x+1, x^8+x^4+x^3+x+1 and x^16+x^5+x^3+x+1.
        for (order, prime, power) in [(4, 2, 3), (8, 2, 3), (9, 3, 2), (16, 2, 3), (256, 2, 27), (65536, 2, 43)] {
            assert_eq!(Field::new(order.into()).unwrap().multiply(order / prime, prime), power);
        }
        assert_eq!(Field::new(65521).unwrap().multiply(65520, 65519), 2);
        assert!(Field::new(6).is_none());
    }
}
