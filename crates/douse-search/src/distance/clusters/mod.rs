//! The connected-cluster search, for sparse checks (after Dumer, Kovalev and Pryadko).
//!
//! No part of a lightest nontrivial word is a codeword: that part or the rest would be a lighter one. So the word can be
//! grown from any of its coordinates, by taking a check that still fails and branching on which of its coordinates is
//! the word's first there. The earlier ones are barred, so each word is met once. A cluster is pruned when its failed
//! checks need more coordinates than may follow, and a trivial codeword ends its branch.
//!
//! `seeds` says where clusters start. The limit rises a weight at a time, which gives a bound whenever it is stopped.

mod bounds;
mod listed;
mod packed;
mod seeds;
mod sets;
mod tree;

use douse_algebra::random::seeded;
use douse_algebra::residues::gcd;
use douse_algebra::{Pace, Permutation, Refusal};
use num_bigint::BigUint;
use rand::Rng;

use super::problem::word_of;
use super::standing::{Standing, finding_of, goes_on};
use super::{Problem, Row, Sparse};
use crate::run::{Cut, Finding, Run, Swept, Unit};
use listed::Listed;
use packed::Masks;
use seeds::Seeds;
use tree::{Branch, Tree, probe, walk};

pub(super) const NAME: &str = "clusters";

/// The nominal seconds to open a cluster and make its children.
const SECONDS_PER_PACKED_CLUSTER: f64 = 1.5e-7;
const SECONDS_PER_LISTED_CLUSTER: f64 = 6e-7;

/// An estimate of a tree's size takes from the fewest to the most steps, as far as they are a small share of that size.
const FEWEST_PROBE_STEPS: usize = 100;
const MOST_PROBE_STEPS: usize = 20_000;
const PROBE_SHARE: f64 = 0.02;

/// A path is long if it has this share of the limit.
const LONG_PATH_SHARE: f64 = 0.35;

/// A tree this deep is either beyond any search or a bare path, so it is not probed further.
const DEEPEST_PROBE: u64 = 2000;

/// A unit repeats the path down to its branch, which is negligible beside this many nominal seconds.
const SECONDS_PER_UNIT: f64 = 1e-4;
const MOST_UNITS: usize = 1 << 14;
const MOST_RADIX: usize = 16;

/// The bytes of an entry of the checks, by row and by column, and of a coordinate's or a check's tables on one thread.
const BYTES_PER_ENTRY: u128 = 24;
const BYTES_PER_LINE: u128 = 96;

/// The checks by row and by column.
struct Tanner {
    modulus: u8,
    checks: Vec<Row>,
    columns: Vec<Row>,
    /// The most checks of any coordinate.
    widest: usize,
}

pub(super) struct Clusters<'a> {
    problem: &'a Problem,
    graph: Tanner,
    seeds: Seeds,
    step: u64,
}

/// Evaluates `$body` with `$tree` bound to a maker of the quickest kind of tree that fits the search.
macro_rules! with_trees {
    ($clusters:expr, $limit:expr, $level:expr, $tree:ident => $body:expr) => {
        with_trees!($clusters, $limit, $level, $tree => $body; 1 2, 2 3, 2 4, 3 6, 4 8)
    };
    ($clusters:expr, $limit:expr, $level:expr, $tree:ident => $body:expr; $($vectors:literal $words:literal),*) => {
        match $clusters.graph.packed_words() {
            $(Some(words) if words <= $words => {
                let masks = Masks::<$vectors, $words>::new(&$clusters.graph, &$clusters.problem.trivial_rows, &$clusters.seeds);
                let $tree = || masks.tree($limit, $level);
                $body
            })*
            _ => {
                let $tree = || Listed::new(&$clusters.graph, &$clusters.seeds, $limit);
                $body
            }
        }
    };
}

impl Tanner {
    /// The words of a set of checks, which are half those of a set of coordinates, if the sets are short enough.
    fn packed_words(&self) -> Option<usize> {
        const MOST_WORDS: usize = 8;
        let words = self.columns.len().div_ceil(2).max(self.checks.len()).div_ceil(64);
        (self.modulus == 2 && words <= MOST_WORDS).then_some(words)
    }

    fn seconds_per_cluster(&self) -> f64 {
        if self.packed_words().is_some() { SECONDS_PER_PACKED_CLUSTER } else { SECONDS_PER_LISTED_CLUSTER }
    }
}

impl<'a> Clusters<'a> {
    pub fn new(problem: &'a Problem, run: &Run) -> Result<Self, Refusal> {
        let reserve = |checks: usize, entries: usize| {
            let lines = (checks + problem.len()) as u128 * run.threads as u128;
            run.reserve("the search by clusters", entries as u128 * BYTES_PER_ENTRY + lines * BYTES_PER_LINE)
        };
        let checks: Vec<Row> = if let Sparse::Checks(checks) = &problem.sparse {
            reserve(checks.len(), checks.iter().map(Vec::len).sum())?;
            checks.clone()
        } else {
            let span = run.limited(|limits| problem.code.checks(limits))?;
            reserve(span.rows(), (0..span.rows()).map(|row| span.row(row).weight() as usize).sum())?;
            (0..span.rows())
                .map(|row| span.entries(row).map(|(place, digit)| (place as u32, digit)).collect())
                .collect()
        };
        let mut columns = vec![Row::new(); problem.len()];
        for (check, row) in checks.iter().enumerate() {
            for &(coordinate, coefficient) in row {
                columns[coordinate as usize].push((check as u32, coefficient));
            }
        }
        let widest = columns.iter().map(Vec::len).max().unwrap_or(0);
        let graph = Tanner { modulus: problem.modulus(), checks, columns, widest };
        Ok(Self { problem, graph, seeds: Seeds::plain(problem.len()), step: problem.weight_step() })
    }

    /// Picks better seeds, for a search that counts or not. Each symmetry must keep the code and its trivial words.
    pub fn use_symmetries(&mut self, symmetries: &[Permutation], counts: bool, run: &Run) {
        self.seeds = Seeds::under(symmetries, &self.graph, counts, run.memory);
    }

    /// The nominal seconds to see every word up to `limit`.
    pub fn seconds(&self, limit: u64, run: &Run) -> f64 {
        let limit = (limit - limit % self.step).min(DEEPEST_PROBE) as usize;
        let clusters = with_trees!(self, limit, run.level, tree => self.estimate(&mut tree(), limit, run));
        clusters * self.graph.seconds_per_cluster()
    }

    fn estimate(&self, tree: &mut dyn Tree, limit: usize, run: &Run) -> f64 {
        let (seeds, mut generator) = (self.seeds.all.len(), seeded(0));
        let (mut mean, mut probes, mut steps, mut deepest) = (0.0f64, 0.0, 0, 1);
        let mut pace = Pace::for_steps_of(self.graph.seconds_per_cluster());
        while steps < ((mean * PROBE_SHARE) as usize).clamp(FEWEST_PROBE_STEPS, MOST_PROBE_STEPS) {
            tree.plant(generator.random_range(0..seeds as u64) as usize);
            let (opened, length) = probe(tree, limit, &mut generator);
            probes += 1.0;
            mean += (opened * seeds as f64 - mean) / probes;
            steps += length.max(1);
            deepest = deepest.max(length);
            if mean.is_infinite() || pace.spend(length, || run.should_stop()).is_err() {
                break;
            }
        }
        // A tree has long paths however rare they are. If no probe found one, the growth that they saw is carried on.
        mean.powf((limit as f64 * LONG_PATH_SHARE / deepest as f64).max(1.0))
    }

    /// Raises the lower bound, a weight at a time, for as long as the next weight is worth starting.
    pub fn search(&self, standing: &mut Standing, run: &Run) {
        let (mut weight, mut is_whole) = (standing.lower_bound, true);
        while weight <= standing.limit() {
            // An estimate that was cut short would cut the stage another way.
            let seconds = self.seconds(weight, run);
            if !run.affords(seconds) || run.should_stop() {
                return;
            }
            let stage = format!("clusters of {weight}");
            standing.recall(&stage, self.problem, run);
            if weight > standing.limit() {
                return;
            }
            let (limit, counts) = (weight as usize, standing.counts);
            let units = ((seconds / SECONDS_PER_UNIT) as usize).min(MOST_UNITS);
            let swept =
                with_trees!(self, limit, run.level, tree => self.sweep(&tree, &stage, limit, units, counts, run));
            standing.take_best(&swept, self.problem);
            is_whole &= swept.complete;
            match &swept.best {
                None if is_whole => standing.lower_bound = weight + self.step,
                Some(finding) if is_whole && counts => standing.count = Some(words_in(finding)),
                _ => {}
            }
            if !goes_on(&swept, run) {
                return;
            }
            weight += self.step;
        }
    }

    fn sweep<T: Tree>(
        &self,
        tree: &(impl Fn() -> T + Sync),
        stage: &str,
        limit: usize,
        most_units: usize,
        counts: bool,
        run: &Run,
    ) -> Swept {
        let (graph, seeds) = (&self.graph, &self.seeds.all);
        let most_children = graph.checks.iter().map(Vec::len).max().unwrap_or(0) * usize::from(graph.modulus - 1);
        let radix = most_children.saturating_sub(1).clamp(2, MOST_RADIX);
        let (roots, mut branches, mut depths) = (seeds.len().min(most_units).max(1), 1, 0);
        // Below the top third of the tree, most branches have ended.
        while depths < (limit - 1) / 3 && roots * branches * radix <= most_units {
            (branches, depths) = (branches * radix, depths + 1);
        }
        let recipe = format!("{NAME} 2, seeds {:x}", self.seeds.digest());
        let task = format!("trying patterns of {limit}");
        let cut = Cut { stage, recipe: &recipe, task: &task, units: (roots * branches) as u64, divided: true };
        let prepare = || (tree(), Pace::for_steps_of(graph.seconds_per_cluster()));
        run.sweep(cut, None, prepare, |(tree, pace), unit| {
            let (first, number) = (unit.index as usize / branches, unit.index as usize % branches);
            let digits = (0..depths).map(|depth| number / radix.pow(depth as u32) % radix).collect();
            let mut branch = Branch { seeded: 1, radix, digits };
            for seed in (first..seeds.len()).step_by(roots) {
                branch.seeded = 1 + usize::from(seeds[seed].second.is_some());
                let mut found = None;
                let shared: &Unit = unit;
                let is_found = std::cell::Cell::new(false);
                // Every lighter weight has been tried, so any one word ends a search that does not count.
                let should_stop =
                    || shared.should_stop() || !counts && (is_found.get() || shared.best_score() < i64::MAX);
                let mut visit = |cluster: Row| {
                    if let Some(finding) = self.finding(&cluster, seeds[seed].orbit) {
                        finding.merge_into(&mut found);
                        is_found.set(true);
                    }
                };
                tree.plant(seed);
                let walked = walk(tree, limit, &branch, pace, &should_stop, &mut visit);
                if let Some(finding) = found {
                    unit.report(finding);
                }
                if walked.is_err() || !counts && is_found.get() {
                    return false;
                }
            }
            true
        })
    }

    /// A word with j digits on its root's orbit is met from j of the orbit's coordinates. Tally j - 1 counts those
    /// meetings over the whole orbit, and over the first digits that this word's stands for.
    fn finding(&self, cluster: &Row, orbit: usize) -> Option<Finding> {
        let (seeds, modulus) = (&self.seeds, self.graph.modulus);
        let word = word_of(modulus, self.problem.len(), cluster);
        if !self.problem.is_nontrivial(&word) {
            return None;
        }
        let on_orbit = cluster.iter().filter(|&&(coordinate, _)| seeds.orbit_of[coordinate as usize] == orbit).count();
        let alike = (1..modulus).filter(|&digit| gcd(digit, modulus) == cluster[0].1).count();
        let mut counts = vec![0; on_orbit];
        counts[on_orbit - 1] = (seeds.orbits[orbit].len() * alike) as u128;
        Some(Finding { counts, ..finding_of(&word) })
    }
}

fn words_in(finding: &Finding) -> BigUint {
    finding.counts.iter().zip(1u128..).map(|(meetings, each)| BigUint::from(meetings / each)).sum()
}
