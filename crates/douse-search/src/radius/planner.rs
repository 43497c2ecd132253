//! Chooses the methods for one independent part, and shares the time among them.
//!
//! A census has a known cost, and the integer programme has not. So a quick census is taken at once. Otherwise a short
//! local search and the simple bounds come first, then one exact method, and last a long local search if time is left.

use std::sync::Arc;

use douse_algebra::Refusal;

use super::ascent::Ascent;
use super::ceiling::{self, Ceiling};
use super::classes::{Classes, MOST_BITS};
use super::climb::Climber;
use super::counting::Counter;
use super::quotient::Splitting;
use super::slice::Slice;
use super::syndromes::Table;
use super::tally::{self, Census, Counted};
use super::{Problem, Witness, branching, chain, flats, patchwork, spectrum};
use crate::nearest::Finder;
use crate::run::{Finding, Run, Share};
use crate::{Deepest, Evidence, Proof};

pub(super) const BOUNDS: &str = "bounds";

/// The stage that keeps the deepest word, with its depth negated for a score.
const STAGE: &str = "deepest";

/// The stage that keeps the least bound from a chain of blocks.
const CHAIN_STAGE: &str = "ceiling";

const LOOKING: &str = "looking for a harder board";

/// The ranks of the flats of each patchwork.
const PATCH_RANKS: [usize; 5] = [12, 14, 16, 18, 20];

/// The steps of the ascent between two saves.
const ASCENT_STEPS: u64 = 32;

/// A census of fewer nominal seconds is neither divided nor recorded.
const QUICK_SECONDS: f64 = 0.02;

/// A census is preferred to the programme if it takes fewer nominal seconds for each word of the code.
const CENSUS_SECONDS_PER_WORD: f64 = 0.01;

/// Programmes for codes of more words than this seldom finish, so they wait until the bounds have had their turn.
const EASY_WORDS: f64 = 512.0;

/// The entries that the first local search transforms, or the digits that it weighs.
const FIRST_EFFORT: u64 = 1 << 23;

/// The share of the time in which a first word of a large code is weighed, in case the exact method is stopped.
const FIRST_SHARE: f64 = 0.02;

/// The most that goes to building a word from the cycles of its symmetries.
const SPECTRUM_SHARE: f64 = 0.3;

/// Without a time limit, the nominal seconds of the work that never ends by itself.
const OPEN_SECONDS: f64 = 60.0;

/// A witness is replaced by a lightest word of its coset if the code has at most 2 to this power digits in all.
const LEADER_BITS: f64 = 28.0;

/// What is known so far.
struct Progress<'a> {
    problem: &'a Problem<'a>,
    classes: Option<&'a Classes>,
    best: Witness,
    ceiling: Ceiling,
}

pub(super) fn solve(problem: &Problem, run: &Run) -> Result<Deepest, Refusal> {
    let table = Table::plan(problem, run);
    let is_quick = |seconds: f64| run.method.is_none() && seconds <= QUICK_SECONDS;
    let needs_more = !table.as_ref().is_some_and(|table| is_quick(table.seconds()));
    let classes = needs_more.then(|| Classes::of(problem, run)).flatten();
    let counter = classes.as_ref().and_then(|classes| Counter::plan(problem, classes));
    let needs_more = needs_more && !counter.as_ref().is_some_and(|counter| is_quick(counter.seconds()));
    let splitting = needs_more.then(|| Splitting::plan(problem, run)).flatten();
    let censuses = [table.as_ref().map(as_census), counter.as_ref().map(as_census), splitting.as_ref().map(as_census)];
    let census = cheapest(censuses.into_iter().flatten(), run)?;
    if let Some(census) = census.filter(|census| is_quick(census.seconds()))
        && let Some(found) = finished(problem, census.name(), census.take(problem, &run.aside()), run)
    {
        return Ok(found);
    }

    let programme = classes.as_ref().filter(|classes| branching::applies(classes));
    let programme = programme.filter(|_| run.method.is_none_or(|name| name == branching::NAME));
    if let Some(name) =
        run.method.filter(|&name| name != BOUNDS && census.is_none() && programme.is_none() && !run.should_stop())
    {
        return Err(Refusal::Unsupported(format!("the method {name} does not apply to a game of this kind and size")));
    }
    let mut progress = Progress::start(problem, classes.as_ref(), run);
    let is_wanted = |census: &&dyn Census| {
        let is_rival =
            programme.is_none_or(|classes| census.seconds() <= classes.word_count() * CENSUS_SECONDS_PER_WORD);
        // A checkpoint keeps nothing of a table that is cut short, so that must fit in the time left.
        let is_kept = census.is_divided() || run.share != Share::Whole || run.recalled(tally::STAGE).is_some();
        let is_affordable = if is_kept { run.affords(census.seconds()) } else { run.aside().affords(census.seconds()) };
        run.method.is_some() || is_affordable && (problem.distribution || progress.is_open() && is_rival)
    };
    let mut method = BOUNDS;
    if let Some(census) = census.filter(is_wanted) {
        method = census.name();
        if run.ledger.is_some() && !census.is_divided() && census.seconds() > OPEN_SECONDS {
            run.watch.notice(&format!("the method {method} saves its work only when it ends, and is not divided"));
        }
        let counted = census.take(problem, run);
        progress.keep(counted.deepest.clone(), run);
        if let Some(found) = finished(problem, method, counted, run) {
            return Ok(found);
        }
    } else if let Some(classes) = programme.filter(|_| progress.is_open()) {
        method = branching::NAME;
        if progress.branch(classes, run) {
            return Ok(exact(problem, method, progress.best, run));
        }
    }
    progress.narrow(1.0, run);
    let seconds = census.map(Census::seconds).filter(|_| progress.is_open());
    Ok(unproven(leader(problem, progress.best, run), progress.ceiling, method, seconds))
}

fn as_census(census: &impl Census) -> &dyn Census {
    census
}

/// The forced census, or else the quickest that fits.
fn cheapest<'a>(censuses: impl Iterator<Item = &'a dyn Census>, run: &Run) -> Result<Option<&'a dyn Census>, Refusal> {
    let is_allowed = |census: &&dyn Census| match run.method {
        Some(name) => name == census.name(),
        None => census.bytes() <= run.planning_memory() as f64,
    };
    let census = censuses.filter(is_allowed).min_by(|left, right| left.seconds().total_cmp(&right.seconds()));
    census.map_or(Ok(()), |census| run.reserve("the table of cosets", census.bytes() as u128))?;
    Ok(census)
}

fn finished(problem: &Problem, method: &'static str, counted: Counted, run: &Run) -> Option<Deepest> {
    let distribution = Some(counted.distribution?).filter(|_| problem.distribution);
    Some(Deepest { distribution, ..exact(problem, method, counted.deepest?, run) })
}

fn exact(problem: &Problem, method: &'static str, witness: Witness, run: &Run) -> Deepest {
    let Witness { word, depth } = leader(problem, witness, run);
    let evidence = Evidence { method, proof: Proof::Search, proof_seconds: None };
    Deepest { word, lower_bound: depth, upper_bound: depth, distribution: None, evidence }
}

/// The answer from a witness and a bound, which may meet.
pub(super) fn unproven(best: Witness, ceiling: Ceiling, method: &'static str, proof_seconds: Option<f64>) -> Deepest {
    let evidence = Evidence { method, proof: Proof::Bound(ceiling.reason), proof_seconds };
    Deepest {
        word: best.word,
        lower_bound: best.depth.min(ceiling.depth),
        upper_bound: ceiling.depth,
        distribution: None,
        evidence,
    }
}

/// The same witness as a lightest word of its coset, if that is quick to find.
fn leader(problem: &Problem, witness: Witness, run: &Run) -> Witness {
    if problem.cost.of(&witness.word) == witness.depth || digit_bits(problem) > LEADER_BITS {
        return witness;
    }
    let finder = Finder::new(Arc::new(problem.code.clone()), problem.cost);
    let lightest = finder.any_lightest(&witness.word, &Vec::new, &Run { watch: &(), threads: 1, ..run.aside() });
    Witness { word: lightest.map_or(witness.word, |lightest| lightest.word), ..witness }
}

/// The logarithm of the number of digits in all the words of the code.
fn digit_bits(problem: &Problem) -> f64 {
    problem.code.size().log2() + (problem.code.len() as f64).log2()
}

impl<'a> Progress<'a> {
    fn start(problem: &'a Problem, classes: Option<&'a Classes>, run: &Run) -> Self {
        let best = Witness::shallowest(problem.code);
        let mut progress = Self { problem, classes, best, ceiling: ceiling::best(problem, run) };
        progress.keep_finding(run.recalled(STAGE), run);
        if let Some(recalled) = run.recalled(CHAIN_STAGE) {
            progress.keep_chain(recalled.score as u64, run);
        }
        let found = match classes.and_then(|classes| Climber::new(classes, 0)) {
            Some(mut climber) => climber.search(progress.ceiling.depth, FIRST_EFFORT, run),
            None if digit_bits(problem) <= LEADER_BITS => {
                let steps = (FIRST_EFFORT as f64 / digit_bits(problem).exp2()).min(1e3) as u64;
                Ascent::new(problem, None, 0).search(progress.ceiling.depth, 1 + steps, &run.aside())
            }
            None => {
                let slice = Slice::ending(run, SPECTRUM_SHARE, OPEN_SECONDS);
                progress.keep(spectrum::search(problem, &Run { watch: &slice, ..run.aside() }), run);
                let slice = Slice::ending(run, FIRST_SHARE, OPEN_SECONDS);
                Ascent::new(problem, None, 0).search(progress.ceiling.depth, 1, &Run { watch: &slice, ..run.aside() })
            }
        };
        progress.keep(found, run);
        progress
    }

    fn is_open(&self) -> bool {
        self.best.depth < self.ceiling.depth
    }

    fn finding(&self) -> Finding {
        Finding::new(-(self.best.depth as i64), self.best.word.to_vec())
    }

    fn keep(&mut self, found: Option<Witness>, run: &Run) {
        self.best.keep_deeper(found);
        if run.ledger.is_some() {
            run.remember(STAGE, self.finding());
        }
    }

    /// Keeps a finding from the ledger, and says whether it was well formed.
    fn keep_finding(&mut self, finding: Option<Finding>, run: &Run) -> bool {
        let witness = finding.and_then(|finding| {
            let witness = Witness {
                word: self.problem.word_from(&finding.witness)?,
                depth: finding.score.checked_neg()?.try_into().ok()?,
            };
            (witness.depth <= self.problem.cost.of(&witness.word).min(self.ceiling.depth)).then_some(witness)
        });
        let is_sound = witness.is_some();
        self.keep(witness, run);
        is_sound
    }

    /// Says whether the programme proved that the best word is the deepest.
    fn branch(&mut self, classes: &Classes, run: &Run) -> bool {
        if classes.word_count() > EASY_WORDS && run.method.is_none() {
            self.narrow(0.5, run);
        }
        let programme = branching::programme(classes, self.problem.cost, self.ceiling.depth, run);
        let slice = Slice::of_time_left(run, if run.ledger.is_some() { 1.0 } else { 0.8 });
        let witness = |solution: &[i32]| branching::digits(classes, solution);
        let swept = programme.sweep(STAGE, self.finding(), &witness, &Run { watch: &slice, ..run.clone() });
        self.keep_finding(swept.best, run) && swept.complete
    }

    /// Spends a fraction of the time left on a lower ceiling and a deeper word. Shards spend none.
    fn narrow(&mut self, fraction: f64, run: &Run) {
        if run.share != Share::Whole || !self.is_open() || run.should_stop() {
            return;
        }
        let slice = Slice::ending(run, fraction, OPEN_SECONDS);
        let run = &Run { watch: &slice, ..run.clone() };
        let (problem, classes) = (self.problem, self.classes);
        let slice = Slice::of_time_left(run, if classes.is_some() { 0.1 } else { 0.8 });
        chain::lower(problem, &Run { watch: &slice, ..run.clone() }, &mut |depth| self.keep_chain(depth, run));
        if let Some(classes) = classes.filter(|_| self.is_open()) {
            let slice = Slice::of_time_left(run, if classes.span.rows() as f64 <= MOST_BITS { 0.5 } else { 0.2 });
            let sliced = &Run { watch: &slice, ..run.clone() };
            flats::lower(classes, self.ceiling.depth, sliced, &mut |depth| self.keep_chain(depth, run));
        }
        // A resumed run starts from other seeds.
        let seed = self.best.word.iter().fold(1, |seed: u64, digit| seed.wrapping_mul(257) ^ u64::from(digit));
        if self.climb(seed, run).is_none() {
            self.ascend(seed, run);
        }
    }

    /// Keeps a bound from a chain of blocks, and says whether the bounds still differ.
    fn keep_chain(&mut self, depth: u64, run: &Run) -> bool {
        if (self.best.depth..self.ceiling.depth).contains(&depth) {
            self.ceiling = Ceiling { depth, reason: "searches on one block of places after another".into() };
            run.remember(CHAIN_STAGE, Finding::new(depth as i64, Vec::new()));
        }
        self.is_open()
    }

    /// Searches in short rounds, so that a checkpoint keeps what they find. Gives `None` if the code does not suit.
    fn climb(&mut self, mut seed: u64, run: &Run) -> Option<()> {
        let (classes, ceiling) = (self.classes.filter(|classes| Climber::suits(classes))?, self.ceiling.depth);
        let symmetries = classes.permuted_by(&(self.problem.generators)());
        while self.is_open() && !run.should_stop() {
            run.watch.progress(LOOKING, 0, 0);
            let climb = |thread: usize| {
                let mut climber = Climber::new(classes, seed ^ thread as u64)?.with_symmetries(&symmetries);
                climber.search(ceiling, FIRST_EFFORT << 8, run)
            };
            run.on_each_thread(climb).into_iter().for_each(|found| self.keep(found, run));
            seed = seed.wrapping_add(1 << 32);
        }
        Some(())
    }

    /// Tries patchworks of larger flats while they improve, and then goes on from the best word in short rounds.
    fn ascend(&mut self, seed: u64, run: &Run) {
        let (problem, ceiling) = (self.problem, self.ceiling.depth);
        run.watch.progress(LOOKING, 0, 0);
        let slice = Slice::of_time_left(run, 0.6);
        let sliced = &Run { watch: &slice, ..run.aside() };
        let mut last = 0;
        for rank in PATCH_RANKS {
            let classes = self.classes.filter(|_| self.is_open());
            let Some(found) = classes.and_then(|classes| patchwork::search(classes, rank, seed, sliced)) else { break };
            let is_worse = found.depth < std::mem::replace(&mut last, found.depth);
            self.keep(Ascent::new(problem, Some(found), seed).search(ceiling, 1, sliced), run);
            if is_worse {
                break;
            }
        }
        let mut ascent = Ascent::new(problem, Some(self.best.clone()).filter(|best| best.depth > 0), seed);
        while self.is_open() && !run.should_stop() {
            run.watch.progress(LOOKING, 0, 0);
            let Some(found) = ascent.search(ceiling, ASCENT_STEPS, &run.aside()) else { break };
            // Its word is the lightest that is known in its coset, so it is the better one to show.
            self.best = found;
            self.keep(None, run);
        }
    }
}
