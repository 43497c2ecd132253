//! Counts the plans of a coset that a symmetry fixes, for Burnside's lemma.
//!
//! A symmetry that keeps the coset moves each plan by a word of the kernel, which is 0 exactly when it is 0 at the
//! telling switches. That is one equation for each telling switch in the multiples of the kernel's generators, so a
//! symmetry costs one elimination of about the nullity's size, however many switches there are.

use rustc_hash::FxHashMap;

use crate::{BitMatrix, Digits, Limits, Linear, Refusal, Size, Span};

/// For each map of the switches, how many plans of `plan` + kernel it fixes, or `None` if it fixes none.
///
/// Each map must be a permutation that keeps that coset.
pub fn fixed_plans(
    linear: &dyn Linear,
    plan: &Digits,
    symmetries: &[&dyn Fn(usize) -> usize],
    limits: &Limits,
) -> Result<Vec<Option<Size>>, Refusal> {
    let plans = linear.kernel_size();
    if plans.is_one() {
        return Ok(vec![Some(plans); symmetries.len()]);
    }
    let telling = linear.telling_switches();
    let mut involved = telling.clone();
    let mut place_of: FxHashMap<usize, usize> = telling.iter().copied().zip(0..).collect();
    for symmetry in symmetries {
        limits.check()?;
        for image in telling.iter().map(|&switch| symmetry(switch)) {
            place_of.entry(image).or_insert_with(|| {
                involved.push(image);
                involved.len() - 1
            });
        }
    }

    let mut vectors = linear.kernel_at(&involved, limits)?;
    let generators = vectors.len();
    vectors.push(Digits::new(plan.modulus(), involved.iter().map(|&switch| plan.get(switch))));
    let columns = transposed(plan.modulus(), involved.len(), &vectors, limits)?;
    let count = |symmetry: &&dyn Fn(usize) -> usize| {
        limits.check()?;
        let equations = telling.iter().enumerate().map(|(place, &switch)| {
            let mut moved = columns[place_of[&symmetry(switch)]].clone();
            moved.subtract(&columns[place]);
            moved
        });
        let span = Span::from_rows(plan.modulus(), generators + 1, equations, limits)?;
        // A pivot in the plan's own column is an equation that reads 0 = c.
        Ok((span.pivots().last() != Some(&generators)).then(|| plans.over(&span.size())))
    };
    symmetries.iter().map(count).collect()
}

fn transposed(modulus: u8, len: usize, vectors: &[Digits], limits: &Limits) -> Result<Vec<Digits>, Refusal> {
    limits.reserve("counting symmetric plans", 4 * vectors.len() as u128 * Digits::bytes(modulus, len))?;
    if modulus == 2 {
        let mut matrix = BitMatrix::zeros(0, len);
        vectors.iter().filter_map(Digits::as_bits).for_each(|bits| matrix.push_row(bits.words()));
        let matrix = matrix.transposed();
        return Ok((0..len).map(|place| matrix.row_vec(place).into()).collect());
    }
    let column = |place| Digits::new(modulus, vectors.iter().map(|vector| vector.get(place)));
    (0..len).map(|place| limits.check().map(|()| column(place))).collect()
}
