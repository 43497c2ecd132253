//! Lowers the upper bound of a binary code of many words, by settling its places a block at a time.
//!
//! Settle one block as well as the code can, then the next by the words that are 0 on the first, and so on. So the
//! radius is at most the sum of the blocks' radii, which come from their tables of syndromes. The order of the places
//! is built from its end: the places of a light word, then those of one that is light on the rest. Such a step alone
//! costs half of its places, rounded down, so odd ones are preferred.

use douse_algebra::random::{Generator, seeded};
use douse_algebra::{BitMatrix, BitVec, Code, Span};
use rand::Rng;

use super::syndromes::Table;
use super::tally::Census;
use super::{Problem, ceiling};
use crate::run::{Cut, Finding, Run};

/// Longer codes, and codes of more rows, take too long to order.
const MOST_PLACES: usize = 1 << 13;
const MOST_ROWS: usize = 1 << 10;

/// The most checks of a block, in each round. The first also screens the orders.
const CHECKS: [usize; 5] = [14, 18, 22, 25, 28];

/// The units of a round, and the orders of which each keeps the best.
const UNITS: u64 = 8;
const ORDERS: usize = 12;

/// The information sets in which each step's word is looked for.
const INFORMATION_SETS: usize = 6;

/// Gives `found` each round's bound, until they stop falling or `found` says that it has had enough.
pub(super) fn lower(problem: &Problem, run: &Run, found: &mut dyn FnMut(u64) -> bool) -> Option<()> {
    let applies = problem.code.modulus() == 2 && problem.code.len() <= MOST_PLACES;
    let rows = applies.then(|| problem.span(run))??.as_bits().filter(|rows| rows.rows() <= MOST_ROWS)?;
    // Larger blocks gain little in a code of low rate, so only others go on after a tie.
    let (mut last, patience) = (u64::MAX, u64::from(4 * rows.rows() >= rows.columns()));
    for (round, checks) in (0..).zip(CHECKS) {
        run.reserve("the tables of the blocks", (run.threads as u128) << checks).ok()?;
        let bound = |unit: u64| {
            let mut random = seeded(round * UNITS + unit);
            let mut best = (u64::MAX, None);
            for _ in 0..if round == 0 { 1 } else { ORDERS } {
                let span = ordered(rows, &mut random, run)?;
                let bound = sum_of_blocks(problem, &span, CHECKS[0], run)?;
                best = if bound < best.0 { (bound, Some(span)) } else { best };
            }
            sum_of_blocks(problem, &best.1?, checks, run)
        };
        let stage = format!("chains of {checks} checks");
        let cut = Cut { stage: &stage, recipe: "chain 1", task: "lowering the bound", units: UNITS, divided: false };
        let report = |bound: u64| Finding::new(bound as i64, Vec::new());
        let swept =
            run.sweep(cut, None, || (), |(), unit| bound(unit.index).map(|sum| unit.report(report(sum))).is_some());
        let bound = swept.best?.score as u64;
        (found(bound) && swept.complete && bound < std::mem::replace(&mut last, bound + patience)).then_some(())?;
    }
    Some(())
}

/// The code with its places in a random good order.
pub(super) fn ordered(rows: &BitMatrix, random: &mut Generator, run: &Run) -> Option<Span> {
    let mut left: Vec<BitVec> = (0..rows.rows()).map(|row| rows.row_vec(row)).collect();
    let mut places = Vec::new();
    loop {
        let mut best = (u64::MAX, BitVec::zeros(0));
        for _ in 0..INFORMATION_SETS {
            pivot_anew(&mut left, random);
            for word in &left {
                let price = 2 * word.weight() + 3 * (1 - word.weight() % 2);
                best = if price < best.0 { (price, word.clone()) } else { best };
            }
        }
        if left.is_empty() {
            break;
        }
        places.extend(best.1.ones());
        for word in &mut left {
            word.words_mut().iter_mut().zip(best.1.words()).for_each(|(bits, taken)| *bits &= !taken);
        }
        (!run.should_stop()).then_some(())?;
    }
    debug_assert_eq!(places.len(), rows.columns(), "a part has no place at which every word is 0");
    places.reverse();
    let moved = BitMatrix::from_fn(rows.rows(), places.len(), |row, column| rows.get(row, places[column]));
    run.limited(|limits| Span::from_bits(moved, limits)).ok()
}

/// Makes `words` a basis that is systematic on a random information set.
fn pivot_anew(words: &mut Vec<BitVec>, random: &mut Generator) {
    for index in 0..words.len() {
        let word = words[index].clone();
        let Some(pivot) = word.ones().nth(random.random_range(0..word.weight().max(1)) as usize) else { continue };
        words.iter_mut().filter(|other| other.get(pivot)).for_each(|other| other.xor(&word));
        words[index] = word;
    }
    words.retain(|word| !word.is_zero());
}

/// The least sum over the ways to cut the places, before pivots, into single steps and blocks of at most `checks` checks.
pub(super) fn sum_of_blocks(problem: &Problem, span: &Span, checks: usize, run: &Run) -> Option<u64> {
    let start = |row: usize| span.pivots().get(row).copied().unwrap_or(span.len());
    let is_long = |row: usize| start(row + 1) - start(row) > 1;
    let mut sums = vec![0];
    for end in 1..=span.rows() {
        let mut best = sums[end - 1] + (start(end) - start(end - 1)) as u64 / 2;
        let fitting = (0..end - 1).filter(|&first| start(end) - start(first) - (end - first) <= checks);
        // A step of one place costs nothing, and can only help the block that follows it.
        for first in fitting.filter(|&first| is_long(end - 1) && (first == 0 || is_long(first - 1))) {
            let entry = |row, column| span.get(first + row, start(first) + column) == 1;
            let block = BitMatrix::from_fn(end - first, start(end) - start(first), entry);
            let code = &Code::from_generators(run.limited(|limits| Span::from_bits(block, limits)).ok()?);
            if sums[first] + ceiling::by_spheres(code)? < best {
                let block = Problem { code, ..*problem };
                best = best.min(sums[first] + Table::plan(&block, run)?.take(&block, &run.aside()).deepest?.depth);
            }
        }
        sums.push(best);
    }
    sums.pop()
}
