//! Counts the lightest words up to symmetry, without listing them.
//!
//! By Burnside's lemma the number of orbits is the mean, over the group, of the lightest words that each element fixes.
//! The words that an element fixes are a coset of a subcode, so each term is a smaller search of the same kind.

use std::sync::Arc;

use douse_algebra::{Code, Digits, Permutation, Refusal, Span};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{Answer, Coset, Finder, Goal};
use crate::run::Run;

/// The words of the coset that every one of `symmetries` fixes, as a word and a subcode, if there are any.
pub(super) fn fixed_words(
    coset: &Coset,
    symmetries: &[&Permutation],
    run: &Run,
) -> Result<Option<(Digits, Span)>, Refusal> {
    let (modulus, len) = (coset.word.modulus(), coset.word.len());
    let mut word = coset.word.clone();
    let mut rows: Vec<Digits> = (0..coset.span.rows()).map(|row| coset.span.row(row)).collect();
    for symmetry in symmetries {
        // Each word follows what the symmetry changes in it, so that elimination clears the changes first.
        let with_change = |word: &Digits| {
            let mut change = symmetry.apply(word);
            change.subtract(word);
            Digits::new(modulus, change.iter().chain(word.iter()))
        };
        let without_change = |long: Digits| Digits::new(modulus, long.iter().skip(len));
        let span = run.limited(|limits| Span::new(modulus, 2 * len, rows.iter().map(with_change).collect(), limits))?;
        let mut long = with_change(&word);
        span.reduce(&mut long);
        if long.iter().take(len).any(|digit| digit != 0) {
            return Ok(None);
        }
        word = without_change(long);
        let unchanged = (0..span.rows()).filter(|&row| span.pivots()[row] >= len);
        rows = unchanged.map(|row| without_change(span.row(row))).collect();
    }
    let span = run.limited(|limits| Span::new(modulus, len, rows, limits))?;
    Ok(Some((word, span)))
}

/// The number of orbits of `group` on the words that `all` counts, or `None` if a search was left unfinished.
pub(super) fn count(
    finder: &Finder,
    word: &Digits,
    all: &Answer,
    group: &[Permutation],
    run: &Run,
) -> Result<Option<BigUint>, Refusal> {
    // Shards never take this way out, unless the count was so small a job that each of them did it whole.
    if all.lightest.canonical && (group.len() == 1 || all.count == 1u8.into()) {
        return Ok(Some(all.count.clone()));
    }
    let span = run.limited(|limits| finder.code.generators(limits))?;
    let coset = Coset { span, word, cost: finder.cost };
    let mut fixed_by_cycles: FxHashMap<Vec<u32>, BigUint> = FxHashMap::default();
    let (mut total, mut is_complete) = (BigUint::ZERO, all.lightest.canonical);
    for (index, symmetry) in group.iter().enumerate() {
        run.limited(|limits| limits.check())?;
        let cycles = cycle_leaders(symmetry);
        if !fixed_by_cycles.contains_key(&cycles) {
            let fixed = if symmetry.is_identity() {
                all.count.clone()
            } else if let Some((word, span)) = fixed_words(&coset, &[symmetry], run)? {
                let run = Run { method: None, ..run.within(format_args!("fixed by {index}")) };
                let fixed = Finder::new(Arc::new(Code::from_generators(span)), finder.cost).search(
                    &word,
                    &Vec::new,
                    Goal::Count,
                    &run,
                )?;
                let is_heavier = fixed.lightest.lower_bound > all.lightest.weight;
                is_complete &= is_heavier || fixed.lightest.canonical;
                if fixed.lightest.weight == all.lightest.weight { fixed.count } else { BigUint::ZERO }
            } else {
                BigUint::ZERO
            };
            fixed_by_cycles.insert(cycles.clone(), fixed);
        }
        total += &fixed_by_cycles[&cycles];
    }
    Ok(is_complete.then(|| total / group.len()))
}

/// The first place of each place's cycle. Permutations with the same cycles fix the same words.
fn cycle_leaders(symmetry: &Permutation) -> Vec<u32> {
    let mut leaders = vec![u32::MAX; symmetry.images().len()];
    for first in 0..leaders.len() {
        let mut place = first;
        while leaders[place] == u32::MAX {
            leaders[place] = first as u32;
            place = symmetry.image(place);
        }
    }
    leaders
}
