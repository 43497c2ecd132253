//! The nullities of rectangles and tori, from the eigenvalues of their sides.
//!
//! The wiring is A ⊗ 1 + 1 ⊗ B + 1, where A and B join the neighbours along each side. Its nullity is the sum of
//! deg gcd(p(x + 1), q(x)) over the invariant factors p of A and q of B. Each factor is a power of x times a power of
//! R_b = √F_b for an odd b, and R_b has no repeated root. So only the roots that R_a(x + 1) and R_b(x) share need
//! any work.

use std::ops::RangeInclusive;

use super::fibonacci;
use super::sieve::Sieve;
use crate::poly::Arithmetic;
use crate::threads::share_out;
use crate::{Limits, Refusal};

/// The terms that each thread works on before the finished ones are handed over.
const TERMS_PER_THREAD: usize = 1024;

/// The dimension of the space of quiet patterns of a rectangle.
pub fn nullity(rows: u64, columns: u64, limits: &Limits) -> Result<u64, Refusal> {
    of_product(Side::path(rows)?, Side::path(columns)?, &Sieve::default(), limits)
}

/// The same with wrapped edges. A bulb that one press reaches twice changes once.
pub fn torus_nullity(rows: u64, columns: u64, limits: &Limits) -> Result<u64, Refusal> {
    of_product(Side::cycle(rows)?, Side::cycle(columns)?, &Sieve::default(), limits)
}

/// Shows `each` every size in turn with the nullity of its square, until it says false.
pub fn square_nullities(
    mut sizes: RangeInclusive<u64>,
    limits: &Limits,
    each: &mut dyn FnMut(u64, u64) -> bool,
) -> Result<(), Refusal> {
    let sieve = Sieve::default();
    let mut workers = vec![(); limits.threads.clamp(1, TERMS_PER_THREAD)];
    let limits = &Limits { memory: limits.memory / workers.len() as u64, ..*limits };
    while !sizes.is_empty() {
        let batch = sizes.by_ref().take(TERMS_PER_THREAD * workers.len());
        let mut terms: Vec<(u64, Option<u64>)> = batch.map(|size| (size, None)).collect();
        let outcome = share_out(terms.iter_mut(), &mut workers, limits, |(size, term), ()| {
            *term = Some(of_product(Side::path(*size)?, Side::path(*size)?, &sieve, limits)?);
            Ok(())
        });
        if !terms.into_iter().map_while(|(size, term)| Some((size, term?))).all(|(size, term)| each(size, term)) {
            return Ok(());
        }
        outcome?;
    }
    Ok(())
}

/// The invariant factors of a path or a cycle.
struct Side {
    /// The b of R_b.
    odd: u64,
    /// For each factor, the powers of x and of R_b in it.
    powers: Vec<(u128, u128)>,
}

impl Side {
    /// The one factor is F_(cells+1), and F_2k = x F_k².
    fn path(cells: u64) -> Result<Self, Refusal> {
        if cells == 0 {
            return Err(Refusal::Unsupported("a side of a board needs at least one cell".to_owned()));
        }
        let index = u128::from(cells) + 1;
        let even = 1 << index.trailing_zeros();
        Ok(Self { odd: (index / even) as u64, powers: vec![(even - 1, 2 * even)] })
    }

    /// The factors are R_cells and x R_cells for an odd cycle, and x F_(cells/2) twice for an even one.
    fn cycle(cells: u64) -> Result<Self, Refusal> {
        if cells <= 2 {
            return Self::path(cells);
        }
        let even = 1 << cells.trailing_zeros();
        let powers = if even == 1 { vec![(0, 1), (1, 1)] } else { vec![(even / 2, even); 2] };
        Ok(Self { odd: cells >> cells.trailing_zeros(), powers })
    }
}

fn of_product(down: Side, across: Side, sieve: &Sieve, limits: &Limits) -> Result<u64, Refusal> {
    let shared = match (down.odd.min(across.odd), down.odd.max(across.odd)) {
        (1, _) => 0,
        (small, large) if small == large => sieve.shared_roots(small, limits)?,
        (small, large) => shared_roots(small, large, limits)?,
    };
    // 0 is no root of R_b, and 1 is a root exactly when 3 divides b.
    let root_one = |side: &Side| u128::from(side.odd.is_multiple_of(3));
    let mut nullity = 0;
    for &(down_x, down_r) in &down.powers {
        for &(across_x, across_r) in &across.powers {
            nullity += u128::from(shared) * down_r.min(across_r);
            nullity += root_one(&down) * down_r.min(across_x) + root_one(&across) * across_r.min(down_x);
        }
    }
    u64::try_from(nullity).map_err(|_| Refusal::Unsupported(format!("the nullity, {nullity}, is too large to hold")))
}

/// The degree of gcd(R_small(x), R_large(x + 1)).
pub(super) fn shared_roots(small: u64, large: u64, limits: &Limits) -> Result<u64, Refusal> {
    limits.reserve("finding the nullity", small.into())?;
    let arithmetic = &mut Arithmetic::new(limits);
    let [low, high] = fibonacci::at_x(small / 2);
    let modulus = low + &high;
    let [low, high] = fibonacci::at_x_plus_one(large / 2, &modulus, arithmetic)?;
    Ok(arithmetic.gcd(modulus, low + &high)?.degree().unwrap_or(0))
}
