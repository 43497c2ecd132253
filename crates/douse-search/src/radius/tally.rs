//! Keeps in the ledger what the methods that count every coset have found.

use num_bigint::BigUint;

use super::{Problem, Witness};
use crate::run::{Cut, Finding, Run};

/// The stage that a census keeps its tallies in.
pub(super) const STAGE: &str = "distribution";

/// How many of the things counted lie at each depth, and one of the deepest.
pub(super) struct Tally {
    pub counts: Vec<BigUint>,
    pub deepest: Witness,
}

/// A method that counts the cosets of every depth, planned for one problem.
pub(super) trait Census {
    /// The name that forces it.
    fn name(&self) -> &'static str;

    /// The nominal seconds of one thread.
    fn seconds(&self) -> f64;

    /// The most memory that it takes.
    fn bytes(&self) -> f64;

    /// Whether its work is cut into units, which a checkpoint saves and shards divide.
    fn is_divided(&self) -> bool {
        false
    }

    /// Does this run's share of the work.
    fn take(&self, problem: &Problem, run: &Run) -> Counted;
}

/// The result of a census so far.
#[derive(Default)]
pub(super) struct Counted {
    pub deepest: Option<Witness>,
    /// The number of cosets of each depth, once all of them are accounted for.
    pub distribution: Option<Vec<BigUint>>,
}

/// Adds up the tallies of `units` units, which count each coset `repeats` times. A stopped unit gives `None`.
pub(super) fn sweep(
    problem: &Problem,
    (recipe, units): (&str, u64),
    repeats: &BigUint,
    run: &Run,
    work: impl Fn(u64) -> Option<Tally> + Sync,
) -> Counted {
    let total = problem.code.cosets().to_biguint() * repeats;
    // The ledger adds up 128-bit tallies, so it can hold sums of 64-bit limbs without carrying.
    let limbs = total.iter_u64_digits().len();
    let finding = |tally: Tally| {
        let padded =
            |count: &BigUint| count.iter_u64_digits().chain(std::iter::repeat(0)).take(limbs).collect::<Vec<_>>();
        // Tallies add only under one score, so the depth goes in the witness, of which the least is kept.
        let witness = (!tally.deepest.depth).to_be_bytes().into_iter().chain(tally.deepest.word.iter()).collect();
        Finding { score: 0, witness, counts: tally.counts.iter().flat_map(padded).map(u128::from).collect() }
    };
    let cut = Cut { stage: STAGE, recipe, task: "counting", units, divided: true };
    let swept =
        run.sweep(cut, None, || (), |(), unit| work(unit.index).map(|tally| unit.report(finding(tally))).is_some());

    let Some(best) = swept.best else { return Counted::default() };
    let deepest = best.witness.split_first_chunk().and_then(|(depth, digits)| {
        let witness = Witness { word: problem.word_from(digits)?, depth: !u64::from_be_bytes(*depth) };
        (witness.depth <= problem.cost.of(&witness.word)).then_some(witness)
    });
    let joined = |limbs: &[u128]| limbs.iter().rev().fold(BigUint::ZERO, |high, &limb| (high << 64) + limb);
    let counts: Vec<BigUint> = best.counts.chunks(limbs).map(joined).collect();
    let is_whole = swept.complete
        && counts.iter().sum::<BigUint>() == total
        && deepest.as_ref().is_some_and(|deepest| deepest.depth + 1 == counts.len() as u64);
    Counted { deepest, distribution: is_whole.then(|| counts.iter().map(|count| count / repeats).collect()) }
}

/// Records work that cannot be divided, and that counts each coset once.
pub(super) fn at_once(problem: &Problem, recipe: &str, run: &Run, work: impl Fn() -> Option<Tally> + Sync) -> Counted {
    sweep(problem, (recipe, 1), &1u8.into(), run, |_| work())
}
