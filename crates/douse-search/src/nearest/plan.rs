//! Chooses the method for a coset, by estimated time and memory.
//!
//! The estimates are nominal seconds that depend on the problem alone, so every shard chooses alike. A method whose
//! cost cannot be foreseen is tried first with an allowance, which is a fraction of what the next best would take.

use douse_algebra::{Digits, Refusal};

use super::columns::{Columns, Spelled};
use super::explore::Explorer;
use super::masks::Affine;
use super::prover::Prover;
use super::quarters::{self, Quarters};
use super::scan::{Driver, Scan};
use super::syndromes::{self, Syndromes};
use super::transform::residues::{self, ResidueTransform};
use super::transform::{self, Transform};
use super::{Answer, Coset, Finder, Goal, Method, Symmetries, information_sets, trellis, walk};
use crate::run::{Run, Share};

/// Work of fewer nominal seconds than this is not worth planning.
const SMALL_SECONDS: f64 = 3e-4;

/// The nominal seconds of one entry of the generator matrix, in a pass that looks at each.
const ENTRY_SECONDS: f64 = 2e-9;

/// What finding the parts takes.
const SPLIT_BYTES_PER_PLACE: u64 = 32;

/// The share of the best estimate that may go to trying, or to setting up, each other method.
const TRIAL_SHARE: f64 = 0.1;

/// The most nominal seconds for the first try of the syndromes, and for the word that the estimates start from.
const MOST_TRIAL_SECONDS: f64 = 0.5;
const MOST_GUESS_SECONDS: f64 = 0.05;

/// The symmetries are asked for when a transform takes longer than this, and than this for each place.
const SYMMETRY_SECONDS: f64 = 2e-3;
const SYMMETRY_SECONDS_PER_PLACE: f64 = 2e-7;

/// A proof of more nominal seconds than this, about ten years, is not started even with no time limit.
const HOPELESS_SECONDS: f64 = 3e8;

/// The quicker of the two methods that score every word, and its nominal seconds.
pub(super) fn exhaustive(modulus: u8, len: usize, log_size: f64) -> (Method, f64) {
    let (walking, rank) = (walk::seconds(modulus, len, log_size), log_size as usize);
    let transforming = if modulus > 2 {
        residues::seconds(modulus, len, log_size).unwrap_or(f64::INFINITY)
    } else if Columns::suit(modulus, len, log_size) && rank <= transform::MOST_ROWS {
        let terms = (len as f64).min(log_size.exp2()) as usize;
        transform::seconds(rank, terms) + len as f64 * (log_size + 8.0) * ENTRY_SECONDS + 5e-6
    } else {
        f64::INFINITY
    };
    if walking <= transforming { (Method::Walk, walking) } else { (Method::Transform, transforming) }
}

/// Searches the coset of `word` by the method that the run forces, or else by the cheapest.
pub(super) fn search(
    finder: &Finder,
    word: &Digits,
    symmetries: Symmetries,
    goal: Goal,
    run: &Run,
) -> Result<Answer, Refusal> {
    let forced = run.method.map(Method::named).transpose()?;
    let (method, seconds) = exhaustive(word.modulus(), word.len(), finder.log_size);
    let is_small = seconds < SMALL_SECONDS.max(4.0 * finder.log_size * word.len() as f64 * ENTRY_SECONDS);
    let forced = forced.or(is_small.then_some(method));

    if forced == Some(Method::Parts) || forced.is_none() && splits(finder, run)? {
        return finder.parts(run)?.search(word, finder.cost, goal, run);
    }
    let mut bound = 0;
    if forced.is_none_or(|method| method == Method::Syndromes) {
        let has_generators = fits_generators(finder, run);
        let is_trial = forced.is_none() && has_generators;
        let mut allowance = if is_trial { (seconds * TRIAL_SHARE).min(MOST_TRIAL_SECONDS) } else { f64::INFINITY };
        if let Some(syndromes) = finder.syndromes(run)? {
            let mut permits = |seconds: f64| {
                allowance -= seconds;
                allowance >= 0.0 && (seconds < SMALL_SECONDS || run.affords(seconds))
            };
            match syndromes.meet(word, run, &mut permits) {
                Ok(meeting) => return Ok(syndromes.answer(word, &meeting, goal, run)),
                Err(reached) => bound = reached,
            }
            if !has_generators || run.should_stop() {
                let word = lighter_start(finder, word, run);
                let proof_seconds = syndromes.seconds(finder.cost.of(&word), run);
                return Ok(Answer::unproven(Method::Syndromes, word, finder.cost, bound, proof_seconds));
            }
        } else if forced.is_some() {
            return Err(Method::Syndromes.does_not_apply("a syndrome would take more than 128 bits"));
        }
    }

    let coset = Coset { span: run.limited(|limits| finder.code.generators(limits))?, word, cost: finder.cost };
    let mut planner = Planner { finder, prover: Prover::new(coset, symmetries, goal, run), seconds, answer: None };
    planner.prover.begin(method, 0.0);
    planner.prover.raise_bound(bound, None);
    let outcome = match forced {
        Some(Method::Syndromes) => planner.apply(Method::Syndromes, 0.0),
        Some(method) => planner.apply(method, f64::INFINITY),
        None => planner.choose(method),
    };
    match (outcome, planner.answer.take()) {
        (_, Some(answer)) => Ok(answer),
        (Ok(()) | Err(Refusal::Stopped), None) => planner.finish(),
        (Err(refusal), None) => Err(refusal),
    }
}

/// Whether the code is better searched by its parts.
fn splits(finder: &Finder, run: &Run) -> Result<bool, Refusal> {
    let len = finder.code.len();
    if len as u64 * SPLIT_BYTES_PER_PLACE > run.planning_memory() {
        return Ok(false);
    }
    // One part differs from the code only by places that are always 0. They burden the checks, but not the columns,
    // whose order tells where the quarters are.
    let is_better = |part: &Finder| {
        let by_columns = Columns::suit(part.code.modulus(), len, part.log_size);
        part.code.len() < len && (!by_columns || part.code.cosets().log2() < part.log_size)
    };
    Ok(finder.parts(run)?.only().is_none_or(is_better))
}

fn fits_generators(finder: &Finder, run: &Run) -> bool {
    let rows = finder.log_size / f64::from(finder.code.modulus()).log2();
    4.0 * rows * Digits::bytes(finder.code.modulus(), finder.code.len()) as f64 <= run.planning_memory() as f64
}

/// The lighter of `word` and one that the checks alone give.
fn lighter_start(finder: &Finder, word: &Digits, run: &Run) -> Digits {
    let other = syndromes::word_on_pivots(&finder.code, word, run);
    other.filter(|other| finder.cost.of(other) < finder.cost.of(word)).unwrap_or_else(|| word.clone())
}

/// The search of a coset whose generators are at hand.
struct Planner<'a> {
    finder: &'a Finder,
    prover: Prover<'a>,
    /// The best estimate of a proof so far.
    seconds: f64,
    /// The answer of a method that does not work in rounds.
    answer: Option<Answer>,
}

impl Planner<'_> {
    fn is_over(&self) -> bool {
        self.answer.is_some() || self.prover.is_over()
    }

    /// Applies the best methods in turn. `best` is the one that the first estimate is for.
    fn choose(&mut self, mut best: Method) -> Result<(), Refusal> {
        let (coset, run) = (self.prover.coset, self.prover.run);
        let mut typical = f64::INFINITY;
        if quarters::may_pay(coset.word.len(), self.seconds)
            && !self.try_light_word()?
            && let Some(seconds) = self.try_quarters((self.seconds * 0.5).min(HOPELESS_SECONDS))
        {
            typical = seconds;
        }
        if self.is_over() {
            self.seconds = self.seconds.min(typical);
            return Ok(());
        }

        if let Some(columns) = Columns::new(&coset).ok().filter(|_| best == Method::Transform) {
            self.seconds /= self.maps(&columns, self.seconds).len().max(1) as f64;
        }

        let can_afford = |setup: f64, seconds: f64| setup < seconds * TRIAL_SHARE && run.affords(setup / TRIAL_SHARE);
        if can_afford(trellis::setup_seconds(coset.span), self.seconds)
            && let Some(trellis) = self.finder.trellis(run)?
            && trellis.bytes() <= run.planning_memory().into()
            && trellis.seconds() < self.seconds
        {
            (best, self.seconds) = (Method::Trellis, trellis.seconds());
        }
        let mut sets = None;
        if self.seconds > SMALL_SECONDS && can_afford(information_sets::setup_seconds(coset.span), self.seconds) {
            let weight = self.guess();
            let by_sets = sets.insert(information_sets::find(&coset, run)?).seconds(weight);
            let by_syndromes = self.finder.syndromes(run)?.map_or(f64::INFINITY, |search| search.seconds(weight, run));
            for (method, seconds) in [(Method::InformationSets, by_sets), (Method::Syndromes, by_syndromes)] {
                if seconds < self.seconds {
                    (best, self.seconds) = (method, seconds);
                }
            }
        }

        let is_in_reach = run.affords(self.seconds) && (self.seconds < HOPELESS_SECONDS || run.share != Share::Whole);
        match &sets {
            _ if !is_in_reach => {}
            Some(sets) if best == Method::InformationSets => {
                self.prover.begin(Method::InformationSets, f64::INFINITY);
                sets.search(&mut self.prover);
            }
            _ => self.apply(best, f64::INFINITY)?,
        }
        self.seconds = self.seconds.min(typical);
        if !self.is_over() && run.share == Share::Whole {
            self.make_the_best_of_it(sets)?;
        }
        Ok(())
    }

    /// Says whether the coset has a word so light that information sets proved it at once. Quarters gain nothing by that.
    fn try_light_word(&mut self) -> Result<bool, Refusal> {
        let (coset, run) = (self.prover.coset, self.prover.run);
        let trial = (quarters::typical_seconds(coset.span.rows()) * TRIAL_SHARE).min(MOST_TRIAL_SECONDS);
        if trial < MOST_GUESS_SECONDS + information_sets::setup_seconds(coset.span) {
            return Ok(false);
        }
        let weight = self.guess();
        let sets = information_sets::find(&coset, run)?;
        if sets.seconds(weight) < trial {
            self.prover.begin(Method::InformationSets, f64::INFINITY);
            sets.search(&mut self.prover);
        }
        Ok(self.is_over())
    }

    /// The weight of a good word, found quickly and the same way on every machine.
    fn guess(&mut self) -> u64 {
        let (coset, run) = (self.prover.coset, self.prover.run);
        let mut least = coset.word.clone();
        coset.span.reduce(&mut least);
        let seconds = (self.seconds * TRIAL_SHARE / 4.0).min(MOST_GUESS_SECONDS);
        let found = Explorer::new(&coset, (coset.cost.of(&least), least), 0, seconds, 0, run).explore(None);
        self.prover.offer(&found);
        found.0
    }

    /// Raises the bound by the methods that work from below. They finish too if the estimate was too gloomy.
    fn make_the_best_of_it(&mut self, sets: Option<Box<dyn information_sets::InformationSets>>) -> Result<(), Refusal> {
        let run = self.prover.run;
        self.prover.give_up_hope();
        let share_of_time = || run.watch.seconds_left().map(|left| left / 4.0);
        if self.finder.syndromes(run)?.is_some() {
            self.apply(Method::Syndromes, share_of_time().unwrap_or(f64::INFINITY))?;
        }
        let allowance = share_of_time().map_or(f64::INFINITY, |seconds| seconds * run.threads as f64);
        // Quarters may have left a bound that the sets would never pass.
        let to_catch_up = sets.as_ref().map(|sets| sets.seconds(self.prover.lower_bound().saturating_sub(1)));
        if let Some(sets) = sets.filter(|_| !self.is_over() && to_catch_up < Some(allowance.min(HOPELESS_SECONDS))) {
            self.prover.begin(Method::InformationSets, allowance);
            sets.search(&mut self.prover);
        }
        Ok(())
    }

    /// The symmetries as maps of the coefficients, if they are worth finding for work of `seconds`.
    fn maps(&self, columns: &Columns, seconds: f64) -> Vec<Affine> {
        let pays = seconds > SYMMETRY_SECONDS.max(columns.places() as f64 * SYMMETRY_SECONDS_PER_PLACE);
        if pays { columns.maps(self.prover.group()) } else { Vec::new() }
    }

    /// If the coset has quarters, gives the nominal seconds that they take for a typical one.
    fn try_quarters(&mut self, allowance: f64) -> Option<f64> {
        let columns = Columns::new(&self.prover.coset).ok()?;
        let mut quarters = Quarters::of(&columns)?;
        quarters.use_symmetry(&self.maps(&columns, quarters.transform_seconds()));
        let typical = quarters::typical_seconds(columns.rank()) / quarters.symmetries() as f64;
        self.prover.begin(Method::Quarters, allowance);
        quarters.search(&columns, self.prover.run, &mut self.prover);
        Some(typical)
    }

    /// Runs one method until it is done, or would take more than `allowance` or the time left.
    fn apply(&mut self, method: Method, allowance: f64) -> Result<(), Refusal> {
        let Prover { coset, goal, run, .. } = self.prover;
        self.prover.begin(method, allowance);
        match method {
            Method::Walk => walk::search(&coset, run.level, &mut self.prover),
            Method::Transform if coset.word.modulus() > 2 => {
                let too_large = || method.does_not_apply("it needs at most 32 states, and weights below 65,536");
                self.prover.drive(&ResidueTransform::new(&coset, run.level).ok_or_else(too_large)?);
            }
            Method::Transform => {
                let columns = Columns::new(&coset)?;
                if columns.rank() > transform::MOST_ROWS {
                    return Err(method.does_not_apply(&format!("the code has more than {} rows", transform::MOST_ROWS)));
                }
                let weights = &self.prover.by_columns()?.1;
                let seconds = transform::seconds(weights.rank, weights.terms.len());
                let scan = Transform::with_symmetry(weights, &self.maps(&columns, seconds), run.level);
                self.seconds = scan.seconds();
                self.prover.drive(&Spelled { columns: &columns, scan: &scan });
            }
            Method::Quarters if self.try_quarters(allowance).is_some() => {}
            Method::Quarters => {
                return Err(method.does_not_apply("the places do not fall into four quarters of low rank"));
            }
            Method::InformationSets => information_sets::find(&coset, run)?.search(&mut self.prover),
            Method::Trellis => {
                let trellis = self.finder.trellis(run)?.ok_or_else(|| method.does_not_apply("the band is too wide"))?;
                if self.prover.permits(trellis.seconds()) {
                    self.answer = Some(trellis.solve(coset.word, coset.cost, run)?.answer(goal, run));
                }
            }
            Method::Syndromes => self.meet(self.finder.syndromes(run)?.expect("the planner found that it applies")),
            Method::Parts => unreachable!("parts need no generators"),
        }
        Ok(())
    }

    fn meet(&mut self, syndromes: &Syndromes) {
        let Prover { coset, goal, run, .. } = self.prover;
        match syndromes.meet(coset.word, run, &mut |seconds| self.prover.permits(seconds)) {
            Ok(meeting) => self.answer = Some(syndromes.answer(coset.word, &meeting, goal, run)),
            Err(bound) => self.prover.raise_bound(bound, None),
        }
    }

    /// Spends what is left of the time on the word, if there is no proof.
    fn finish(mut self) -> Result<Answer, Refusal> {
        if !self.prover.is_over() {
            self.prover.explore(f64::INFINITY);
        }
        self.prover.answer(self.seconds)
    }
}
