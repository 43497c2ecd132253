//! Looks for a deep coset of any code, with the search for lightest words as its judge.
//!
//! It changes one digit of a lightest word at a time, and keeps the change unless the coset gets shallower. Where even
//! one coset cannot be searched to the end, the witness is worth the lower bound that was proven for it.

use std::sync::Arc;

use douse_algebra::Digits;
use douse_algebra::random::seeded;
use rand::Rng;

use super::{Problem, Witness};
use crate::nearest::Finder;
use crate::run::Run;

/// A change that loses depth is kept once in this many times for each place, to leave a plateau.
const PATIENCE: u64 = 2;

/// The deepest word found by the time that it reaches `ceiling`, takes `steps` steps, or is stopped.
pub(super) fn search(problem: &Problem, ceiling: u64, steps: u64, seed: u64, run: &Run) -> Option<Witness> {
    let (modulus, len) = (problem.code.modulus(), problem.code.len());
    let (finder, mut random) = (Finder::new(Arc::new(problem.code.clone()), problem.cost), seeded(seed));
    let mut present = finder.any_lightest(&Digits::random(modulus, len, &mut random), &Vec::new, run).ok()?;
    let mut best = Witness { word: present.word.clone(), depth: present.lower_bound };
    for _ in 0..steps {
        if best.depth >= ceiling || present.lower_bound < present.weight || run.should_stop() {
            break;
        }
        let mut word = present.word.clone();
        word.advance(random.random_range(0..len as u64) as usize, random.random_range(1..modulus));
        let Ok(changed) = finder.any_lightest(&word, &Vec::new, run) else { break };
        if changed.lower_bound >= present.lower_bound || random.random_range(0..PATIENCE * len as u64) == 0 {
            present = changed;
            best.keep_deeper(Some(Witness { word: present.word.clone(), depth: present.lower_bound }));
        }
    }
    Some(best)
}
