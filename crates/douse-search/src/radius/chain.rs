//! Lowers the upper bound of a binary code of many words, by settling its places a block at a time.
//!
//! Settle one block as well as the code can, then the next by the words that are 0 on the first, and so on. So the
//! radius is at most the sum of the blocks' radii, which come from their tables of syndromes. The order of the places
//! is built from its end: the places of a light word, then those of one that is light on the rest. Such a step alone
//! costs half of its places, rounded down, so odd ones are preferred.

use douse_algebra::random::{Generator, seeded};
use douse_algebra::{BitMatrix, BitVec, Code, Pace, Span};
use rand::Rng;

use super::ceiling;
use super::method::Census;
use super::problem::Problem;
use super::syndromes::Table;
use crate::run::{Cut, Finding, Run, Unit};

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

/// Larger blocks gain little in a code with more places than this for each row, so it gives up after a tie.
const LOW_RATE_PLACES: usize = 4;

/// A word is priced at its weight, plus this if that is even, since an odd step saves half a place.
const EVEN_PENALTY: f64 = 1.5;

/// Gives `found` each round's bound, until they stop falling or `found` says that it has had enough.
pub(super) fn lower(problem: &Problem, run: &Run, found: &mut dyn FnMut(u64) -> bool) {
    let rows = problem.binary_span(MOST_PLACES, run).and_then(Span::as_bits);
    let Some(rows) = rows.filter(|rows| rows.rows() <= MOST_ROWS) else { return };
    let goes_on_after_a_tie = rows.columns() <= LOW_RATE_PLACES * rows.rows();
    let mut last = u64::MAX;
    for (round, checks) in (0..).zip(CHECKS) {
        if (run.threads as u64) << checks > run.memory {
            return;
        }
        let do_unit = |(): &mut (), unit: &mut Unit| {
            let orders = if round == 0 { 1 } else { ORDERS };
            let span = best_order(problem, rows, orders, &mut seeded(round * UNITS + unit.index), run);
            let Some(bound) = span.and_then(|span| sum_of_blocks(problem, &span, checks, run)) else { return false };
            unit.report(Finding::new(bound as i64, Vec::new()));
            true
        };
        let stage = format!("chains of {checks} checks");
        let cut = Cut { stage: &stage, recipe: "chain 1", task: ceiling::LOWERING, units: UNITS, divided: false };
        let swept = run.sweep(cut, None, || (), do_unit);
        let Some(bound) = swept.best.as_ref().and_then(Finding::bare_bound) else { return };
        let wants_more = found(bound);
        let has_gained = bound < last || bound == last && goes_on_after_a_tie;
        if !(wants_more && swept.complete && has_gained) {
            return;
        }
        last = bound;
    }
}

/// The best of some random orders, as judged by the smallest blocks.
fn best_order(problem: &Problem, rows: &BitMatrix, orders: usize, random: &mut Generator, run: &Run) -> Option<Span> {
    let (mut best, mut least) = (None, u64::MAX);
    for _ in 0..orders {
        let span = ordered(rows, random, run)?;
        let bound = sum_of_blocks(problem, &span, CHECKS[0], run)?;
        if bound < least {
            (best, least) = (Some(span), bound);
        }
    }
    best
}

/// The code with its places in a random good order.
pub(super) fn ordered(rows: &BitMatrix, random: &mut Generator, run: &Run) -> Option<Span> {
    let mut left: Vec<BitVec> = (0..rows.rows()).map(|row| rows.row_vec(row)).collect();
    let (mut places, mut pace) = (Vec::new(), Pace::default());
    loop {
        let (mut cheapest, mut least_price) = (BitVec::zeros(0), f64::INFINITY);
        for _ in 0..INFORMATION_SETS {
            pace.spend(left.len() * left.len() * rows.columns().div_ceil(64), || run.should_stop()).ok()?;
            pivot_anew(&mut left, random);
            for word in &left {
                let price = word.weight() as f64 + if word.weight() % 2 == 0 { EVEN_PENALTY } else { 0.0 };
                if price < least_price {
                    (cheapest, least_price) = (word.clone(), price);
                }
            }
        }
        if left.is_empty() {
            break;
        }
        places.extend(cheapest.ones());
        for word in &mut left {
            word.words_mut().iter_mut().zip(cheapest.words()).for_each(|(bits, taken)| *bits &= !taken);
        }
    }
    assert_eq!(places.len(), rows.columns(), "a part has no place at which every word is 0");
    places.reverse();
    let moved = BitMatrix::from_fn(rows.rows(), places.len(), |row, column| rows.get(row, places[column]));
    run.limited(|limits| Span::from_bits(moved, limits)).ok()
}

/// Makes `words` a basis that is systematic on a random information set.
pub(super) fn pivot_anew(words: &mut Vec<BitVec>, random: &mut Generator) {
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
    let (mut sums, mut pace) = (vec![0], Pace::default());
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
                let table = Table::plan(&block, run)?;
                pace.spend(table.bytes() as usize, || run.should_stop()).ok()?;
                best = best.min(sums[first] + table.take(&block, &run.aside()).ok()?.deepest?.depth);
            }
        }
        sums.push(best);
    }
    sums.pop()
}
