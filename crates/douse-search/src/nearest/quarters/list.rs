//! The light words of one quarter, listed as far as they are needed.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use douse_algebra::BitMatrix;

use super::join::Join;
use super::{Budget, GaveUp, Quarters};
use crate::nearest::columns::{Column, Weights};
use crate::nearest::masks::{self, Affine, Mask};
use crate::nearest::scan::{Scan, Sink};
use crate::nearest::transform::{self, Transform};
use crate::run::Run;

/// A quarter of at most this rank is not worth splitting again.
const UNSPLIT_RANK: usize = 20;

/// A transform costs the same however much it lists, so it lists ahead: this many times the square root of the number
/// of words at first, and this many times more each time that it has to be repeated.
const AHEAD: usize = 6;

/// The memory allowed for, per word of one list. It covers the sibling lists and the tables that pair them.
const BYTES_PER_WORD: u64 = 512;

/// A word of a quarter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Light {
    pub weight: u64,
    pub coefficients: Mask,
}

impl Light {
    fn image(&self, map: &Affine) -> Self {
        Self { weight: self.weight, coefficients: map.apply(self.coefficients) }
    }
}

/// Every word of a coset below some weight.
pub(super) struct LightList {
    pub weights: Weights,
    /// A group of maps that keep the weights, or nothing.
    pub symmetries: Vec<Affine>,
    /// The rows of the code by coefficient, and last the word 0 of the coset.
    rows: BitMatrix,
    quarters: Option<Box<Quarters>>,
    /// By rising weight.
    pub words: Vec<Light>,
    /// Every lighter word is listed, and no other.
    pub below: u64,
}

impl LightList {
    pub fn new(rank: usize, columns: Vec<Column>) -> Self {
        let mut rows = BitMatrix::zeros(rank + 1, columns.len());
        for (index, column) in columns.iter().enumerate() {
            masks::ones(column.mask).chain(column.is_set.then_some(rank)).for_each(|row| rows.flip(row, index));
        }
        let quarters = (rank > UNSPLIT_RANK).then(|| Quarters::find(rank, &columns)).flatten().map(Box::new);
        Self {
            weights: Weights::of(rank, &columns),
            symmetries: Vec::new(),
            rows,
            quarters,
            words: Vec::new(),
            below: 0,
        }
    }

    pub fn places(&self) -> u64 {
        self.weights.len
    }

    /// The least weight, once the list has been started.
    pub fn least(&self) -> u64 {
        self.words[0].weight
    }

    /// The listed words that are at most `excess` above the least weight.
    pub fn up_to(&self, excess: u64) -> &[Light] {
        &self.words[..self.words.partition_point(|word| word.weight <= self.least() + excess)]
    }

    /// The weight of any word. `cells` is scratch space.
    #[inline(always)]
    pub fn weigh(&self, coefficients: Mask, cells: &mut Vec<u64>) -> u64 {
        cells.clear();
        cells.extend_from_slice(self.rows.row(self.weights.rank));
        for row in masks::ones(coefficients) {
            for (cell, added) in cells.iter_mut().zip(self.rows.row(row)) {
                *cell ^= added;
            }
        }
        let mut weight = 0;
        for cell in cells {
            weight += u64::from(cell.count_ones());
        }
        weight
    }

    /// The nominal seconds of [`Self::weigh`].
    pub fn weighing_seconds(&self) -> f64 {
        self.weights.rank as f64 * (2.0 + self.places() as f64 / 800.0) * 1e-9
    }

    /// The nominal seconds of one pass over the words.
    pub fn transform_seconds(&self) -> f64 {
        transform::seconds(self.weights.rank, self.weights.terms.len()) / self.symmetries.len().max(1) as f64
    }

    /// Copies the list of a quarter that `map` takes to this one.
    pub fn mirror(&mut self, twin: &Self, map: &Affine) {
        if self.below != twin.below {
            (self.words, self.below) = (twin.words.iter().map(|word| word.image(map)).collect(), twin.below);
        }
    }

    /// Lists at least the words that are at most `excess` above the least weight.
    pub fn list_up_to(&mut self, excess: u64, budget: &mut Budget) -> Result<(), GaveUp> {
        while self.words.is_empty() {
            self.extend(self.below + 1, budget)?;
        }
        self.extend(self.least() + excess + 1, budget)
    }

    /// Lists at least the words lighter than `below`.
    fn extend(&mut self, below: u64, budget: &mut Budget) -> Result<(), GaveUp> {
        if below <= self.below {
            return Ok(());
        }
        let (rank, level, transforming) = (self.weights.rank, budget.run.level, self.transform_seconds());
        if let Some(quarters) = &mut self.quarters {
            let slack = quarters.deepen(below, budget)?;
            if super::join::seconds(quarters, slack) * 2.0 < transforming {
                let join = Join::new(quarters, slack, level);
                (self.words, self.below) = collect(&join, join.bound(), 0, &[], budget)?;
                return Ok(());
            }
            self.quarters = None;
        }
        let ahead = self.words.len().max(1 << (rank / 2).min(18)) * AHEAD;
        let scan = Transform::with_symmetry(&self.weights, &self.symmetries, level);
        (self.words, self.below) = collect(&scan, below, ahead, &self.symmetries, budget)?;
        Ok(())
    }
}

/// The words of `scan` that are lighter than `below`, or as many more as stay within `ahead` words, and their bound.
///
/// The scan may leave out the images of its words under `maps`.
fn collect(
    scan: &dyn Scan<Mask>,
    below: u64,
    ahead: usize,
    maps: &[Affine],
    budget: &mut Budget,
) -> Result<(Vec<Light>, u64), GaveUp> {
    if !budget.driver.permits(scan.seconds()) {
        return Err(GaveUp);
    }
    budget.spent += scan.seconds();
    let run = Run { threads: budget.run.threads.min(scan.units() as usize), ..budget.run.aside() };
    let planned = (budget.run.planning_memory() / BYTES_PER_WORD) as usize;
    let (ahead, most) = (ahead.min(planned / 4), planned.min((run.memory / BYTES_PER_WORD) as usize));
    let (ahead, most) = (ahead / maps.len().max(1), most / maps.len().max(1));
    let bound = if ahead == 0 { below } else { u64::MAX };
    let empty = || Collector { words: Vec::new(), below: bound, needed: below, ahead, most, run: &run };
    let next = AtomicU64::new(0);
    let shares = run.on_each_thread(|_| {
        let mut collector = empty();
        let mut units = std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&unit| unit < scan.units());
        let scan_unit = |unit| {
            run.watch.progress("listing light quarters", unit, scan.units());
            !collector.should_stop() && scan.scan(unit, &mut collector)
        };
        units.all(scan_unit).then_some(collector)
    });
    let mut all = empty();
    for share in shares {
        let mut share = share.ok_or(GaveUp)?;
        all.below = all.below.min(share.below);
        all.words.append(&mut share.words);
    }
    all.trim();
    if all.words.len() > most {
        return Err(GaveUp);
    }
    if !maps.is_empty() {
        all.words = all.words.iter().flat_map(|word| maps.iter().map(|map| word.image(map))).collect();
    }
    all.words.sort_unstable();
    all.words.dedup();
    Ok((all.words, all.below))
}

struct Collector<'a> {
    words: Vec<Light>,
    below: u64,
    needed: u64,
    ahead: usize,
    most: usize,
    run: &'a Run<'a>,
}

impl Collector<'_> {
    /// Lowers the bound to the weight of the first word past `ahead`, which no order of arrival changes.
    fn trim(&mut self) {
        if self.words.len() > self.ahead && self.below > self.needed {
            let (_, first_past, _) = self.words.select_nth_unstable_by_key(self.ahead, |word| word.weight);
            self.below = first_past.weight.clamp(self.needed, self.below);
        }
        self.words.retain(|word| word.weight < self.below);
    }
}

impl Sink<Mask> for Collector<'_> {
    fn limit(&self) -> u64 {
        self.below - 1
    }

    fn take(&mut self, coefficients: Mask, weight: u64, tally: u64) {
        if tally > 0 && self.words.len() <= self.most {
            self.words.push(Light { weight, coefficients });
            if self.words.len() >= 2 * self.ahead && self.below > self.needed {
                self.trim();
            }
        }
    }

    fn should_stop(&self) -> bool {
        self.words.len() > self.most || self.run.should_stop()
    }
}
