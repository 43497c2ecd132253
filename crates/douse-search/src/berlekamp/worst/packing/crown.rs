//! The top of the search tree, which every run builds in full, and whose leaves are the units of work.
//!
//! The search starts from a board's four rows of highest rank, so no later row may make a higher four with three of
//! them. A fork's first branches keep the most candidates and hold most of its work, so they are forked here too.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};

use fearless_simd::dispatch;

use super::fork::{FORM_NANOSECONDS, Fork, Sought};
use super::rows::{Row, all_rows, is_even, rank, standard_form};
use crate::berlekamp::hash::mix;
use crate::berlekamp::worst::ration::{Meter, Ration};
use crate::run::Run;

pub const ROOT_ROWS: usize = 4;

/// How many branches are too heavy to be units: of a root, and of those branches in turn.
const HEAVY_BRANCHES: [usize; 2] = [2, 1];

/// The forks above the units. Building them can be continued.
pub struct Crown {
    sought: Sought,
    /// The roots that are still to be forked.
    waiting: Mutex<Vec<Vec<Row>>>,
    forks: Vec<Fork>,
}

impl Crown {
    pub fn new(sought: Sought, meter: &mut Meter) -> Self {
        Self { sought, waiting: Mutex::new(roots(sought, meter)), forks: Vec::new() }
    }

    /// Forks the roots, on every thread, until the ration runs out.
    pub fn grow(&mut self, ration: &Ration) {
        if self.is_whole() {
            return;
        }
        let forks = ration.run.on_each_thread(|_| self.fork_waiting(ration.run, &mut ration.meter()));
        self.forks.extend(forks.into_iter().flatten());
    }

    pub fn is_whole(&self) -> bool {
        self.waiting().is_empty()
    }

    /// Each unit, as a fork and one of its branches. The order does not depend on the threads or the rations.
    pub fn units(&self) -> Vec<(&Fork, usize)> {
        let mut units = Vec::new();
        for fork in &self.forks {
            units.extend((heavy_branches(fork)..fork.branches()).map(|branch| (fork, branch)));
        }
        // A shuffled order balances the shards, and makes the first units a fair sample.
        units.sort_by_cached_key(|&(fork, branch)| {
            let rows = fork.child(branch).0;
            (rows.iter().fold(0, |hash, &row| mix(hash ^ u64::from(row))), rows)
        });
        units
    }

    fn waiting(&self) -> MutexGuard<'_, Vec<Vec<Row>>> {
        self.waiting.lock().expect("no thread panics while it holds the roots")
    }

    fn fork_waiting(&self, run: &Run, meter: &mut Meter) -> Vec<Fork> {
        let mut forks = Vec::new();
        loop {
            let next = self.waiting().pop();
            let Some(root) = next else { return forks };
            let candidates = dispatch!(run.level, _ => candidates(self.sought, &root, run.use_symmetry));
            meter.spend(10 << self.sought.width);
            let Some(below) = self.split(root.clone(), &candidates, run, meter) else {
                self.waiting().push(root);
                return forks;
            };
            forks.extend(below);
        }
    }

    /// The forks of a partial board and of its heavy branches, if the ration lasts. Those with no unit are left out.
    fn split(&self, rows: Vec<Row>, candidates: &[Row], run: &Run, meter: &mut Meter) -> Option<Vec<Fork>> {
        let fork = Fork::new(self.sought, rows, candidates, run.level, meter)?;
        let mut forks = Vec::new();
        for branch in 0..heavy_branches(&fork) {
            let (rows, candidates) = fork.child(branch);
            forks.extend(self.split(rows, candidates, run, meter)?);
        }
        if fork.branches() > heavy_branches(&fork) {
            forks.push(fork);
        }
        Some(forks)
    }
}

fn heavy_branches(fork: &Fork) -> usize {
    let most = HEAVY_BRANCHES.get(fork.height() - ROOT_ROWS).copied().unwrap_or(0);
    most.min(fork.branches())
}

/// One of each class of four rows that a board can start with.
fn roots(sought: Sought, meter: &mut Meter) -> Vec<Vec<Row>> {
    let mut roots = vec![vec![0]];
    for _ in 1..ROOT_ROWS {
        let mut classes = BTreeMap::new();
        for rows in &roots {
            // Columns that are alike so far are neighbours, and the next row need only light the first ones of each run.
            let differing = rows.iter().fold(0, |differing, row| differing | row ^ row >> 1);
            let is_sorted = |row: Row| !row & row >> 1 & !differing == 0;
            for row in all_rows(sought.width).filter(|&row| is_sorted(row) && (sought.even_rows == 0 || is_even(row))) {
                meter.spend(FORM_NANOSECONDS);
                let taller = [&rows[..], &[row]].concat();
                classes.entry(standard_form(sought.width, &taller)).or_insert(taller);
            }
        }
        roots = classes.into_values().collect();
    }
    roots
}

/// The rows that may join a root. Where it is of even rows, only those are compared with it.
///
/// A run without symmetry starts from the four of lowest rank instead, which reaches each board by another way.
#[inline(always)]
fn candidates(sought: Sought, root: &[Row], ranks_highest: bool) -> Vec<Row> {
    let (width, [a, b, c, d]) = (sought.width, [root[0], root[1], root[2], root[3]]);
    let own = rank(width, [a, b, c, d]);
    let barred = if ranks_highest { Ordering::Greater } else { Ordering::Less };
    let mut is_barred = vec![false; 1 << (width - 1)];
    for three in [[a, b, c], [a, b, d], [a, c, d], [b, c, d]] {
        for (row, is_barred) in is_barred.iter_mut().enumerate() {
            *is_barred |= rank(width, [three[0], three[1], three[2], row as Row]).cmp(&own) == barred;
        }
    }
    all_rows(width).filter(|&row| !is_barred[row as usize] || sought.even_rows > 0 && !is_even(row)).collect()
}
