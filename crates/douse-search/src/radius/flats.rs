//! Lowers the upper bound of a binary code that is too large for one integer programme.
//!
//! A flat is the set of classes whose columns lie in some subspace. Among the words that agree on a flat, every
//! other place is 1 in exactly half. So the radius is at most that of the code on the flat, plus half of the other
//! places. Flats that are dense in classes of odd size fall furthest short of half, and are grown greedily.

use std::collections::BTreeMap;

use super::branching;
use super::classes::Classes;
use super::climb::Climber;
use super::quotient::columns;
use super::quotient::linear::Basis;
use crate::Cost;
use crate::run::{Finding, Run};

/// The dimensions of the flats that are tried.
const DIMENSIONS: std::ops::RangeInclusive<usize> = 4..=10;

/// The classes that flats are grown from.
const SEEDS: usize = 64;

/// The entries transformed to find a deep word on a flat, past which its bound cannot fall.
const CLIMB_EFFORT: u64 = 1 << 23;

/// Growing flats among more classes takes too long, and few of them would lie in one.
const MOST_CLASSES: usize = 1 << 12;

/// The best upper bound below `ceiling` that flats give before the run stops or the bound falls to `floor`.
pub(super) fn ceiling(classes: &Classes, floor: u64, ceiling: u64, run: &Run) -> Option<u64> {
    let mut hopes = Vec::new();
    for flat in densest(classes, run)? {
        let Some(flat) = classes.punctured(&flat, run).filter(branching::applies) else { continue };
        let half_of_rest = (classes.places() - flat.places()) as u64 / 2;
        let reached = Climber::new(&flat, 0)?.search(u64::MAX, CLIMB_EFFORT, run)?.depth;
        hopes.push((flat, half_of_rest, floor.max(half_of_rest + reached)));
    }
    let mut best = ceiling;
    for (index, (flat, half_of_rest, hope)) in hopes.iter().enumerate() {
        if best <= *hope || run.should_stop() {
            continue;
        }
        let programme = branching::programme(flat, Cost::Sum, flat.places() as u64, run);
        while best > *hope && !run.should_stop() {
            let depth = best - half_of_rest;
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
    let worth = |flat: &[usize]| flat.iter().map(|&class| worth(classes, class)).sum::<usize>();
    let mut best = vec![Vec::new(); DIMENSIONS.end() + 1];
    for seed in 0..SEEDS {
        let (order, ends) = grow(classes, seed * classes.members.len() / SEEDS)?;
        for (best, end) in best.iter_mut().zip(ends).filter(|(best, end)| worth(&order[..*end]) > worth(best)) {
            *best = order[..end].to_vec();
        }
        (!run.should_stop()).then_some(())?;
    }
    Some(best.drain(DIMENSIONS).filter(|flat| (1..classes.members.len()).contains(&flat.len())).collect())
}

fn worth(classes: &Classes, class: usize) -> usize {
    if classes.members[class].len() % 2 == 1 { 4 } else { 1 }
}

/// The classes in the order in which a flat that grows from `seed` takes them, and how many it has in each dimension.
pub(super) fn grow(classes: &Classes, seed: usize) -> Option<(Vec<usize>, Vec<usize>)> {
    let columns = columns(classes.span.as_bits().filter(|_| classes.members.len() <= MOST_CLASSES)?);
    let (mut basis, mut order, mut ends) = (Basis::default(), Vec::new(), vec![0]);
    let (mut outside, mut next): (Vec<usize>, _) = ((0..columns.len()).collect(), Some(columns[seed]));
    while let Some(column) = next {
        basis.insert(column);
        let residue = |class: usize| basis.reduce(columns[class]).0;
        order.extend(outside.extract_if(.., |class| residue(*class) == 0));
        ends.push(order.len());
        let mut cosets: BTreeMap<u64, usize> = BTreeMap::new();
        outside.iter().for_each(|&class| *cosets.entry(residue(class)).or_default() += worth(classes, class));
        next = cosets.into_iter().max_by_key(|&(_, worth)| worth).map(|(residue, _)| residue);
    }
    Some((order, ends))
}
