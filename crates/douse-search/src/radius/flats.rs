//! Lowers the upper bound of a binary code that is too large for one integer programme.
//!
//! A flat is the set of classes whose columns lie in some subspace. Among the words that agree on a flat, every
//! other place is 1 in exactly half. So the radius is at most that of the code on the flat, plus half of the other
//! places. Flats that are dense in classes of odd size fall furthest short of half, and are grown greedily.

use rustc_hash::FxHashMap;

use super::branching;
use super::classes::Classes;
use super::quotient::columns;
use super::quotient::linear::Basis;
use crate::Cost;
use crate::run::{Finding, Run};

/// The dimensions of the flats that are tried.
const DIMENSIONS: std::ops::RangeInclusive<usize> = 4..=8;

/// The classes that flats are grown from.
const SEEDS: usize = 64;

/// Growing flats among more classes takes too long, and few of them would lie in one.
const MOST_CLASSES: usize = 1 << 12;

/// The best upper bound below `ceiling` that flats give before the run stops or the bound falls to `floor`.
pub(super) fn ceiling(classes: &Classes, floor: u64, ceiling: u64, run: &Run) -> Option<u64> {
    let mut best = ceiling;
    for (index, flat) in densest(classes, run)?.iter().enumerate() {
        let Some(flat) = classes.punctured(flat, run).filter(branching::applies) else { continue };
        let half_of_rest = (classes.places() - flat.places()) as u64 / 2;
        let programme = branching::programme(&flat, Cost::Sum, flat.places() as u64);
        while let Some(depth) = best.checked_sub(half_of_rest).filter(|_| best > floor && !run.should_stop()) {
            let just_short = Finding::new(1 - depth as i64, Vec::new());
            let swept = programme.sweep(&format!("flat {index} at {depth}"), just_short.clone(), &|_| Vec::new(), run);
            if !swept.complete || swept.best != Some(just_short) {
                break;
            }
            best -= 1;
        }
    }
    (best < ceiling).then_some(best)
}

/// For each dimension, the flat that was found with the most odd classes.
fn densest(classes: &Classes, run: &Run) -> Option<Vec<Vec<usize>>> {
    let columns = columns(classes.span.as_bits().filter(|_| classes.members.len() <= MOST_CLASSES)?);
    let worth = |class: usize| if classes.members[class].len() % 2 == 1 { 4 } else { 1 };
    let mut best = vec![(0, Vec::new()); DIMENSIONS.end() + 1];
    for seed in 0..SEEDS {
        let (mut basis, mut next) = (Basis::default(), Some(columns[seed * columns.len() / SEEDS]));
        while let Some(column) = next.filter(|_| basis.dimension() < *DIMENSIONS.end()) {
            basis.insert(column);
            let mut cosets: FxHashMap<u64, usize> = FxHashMap::default();
            (0..columns.len())
                .for_each(|class| *cosets.entry(basis.reduce(columns[class]).0).or_default() += worth(class));
            let inside = cosets.remove(&0)?;
            if inside > best[basis.dimension()].0 {
                let flat = (0..columns.len()).filter(|&class| basis.reduce(columns[class]).0 == 0).collect();
                best[basis.dimension()] = (inside, flat);
            }
            next = cosets.into_iter().max_by_key(|&(residue, worth)| (worth, residue)).map(|(residue, _)| residue);
        }
        (!run.should_stop()).then_some(())?;
    }
    Some(best.drain(DIMENSIONS).map(|(_, flat)| flat).filter(|flat| !flat.is_empty()).collect())
}
