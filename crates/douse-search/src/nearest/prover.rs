//! Runs the rounds of the methods as work units, and keeps the best word and the best bound.

use std::sync::OnceLock;

use douse_algebra::{Digits, Permutation, Refusal};

use super::columns::{Columns, Weights};
use super::explore::{self, Explorer, Weighed};
use super::scan::{Driver, Scan, Sink};
use super::witness::{decode, finding, word_of};
use super::{Answer, Coset, Goal, Lightest, Method, Symmetries, projections};
use crate::run::{Cut, Finding, Run, Share, Unit};
use crate::{Evidence, Proof};

/// The stage that keeps the best word, whichever method found it.
const BEST_STAGE: &str = "lightest";

/// Work of fewer nominal seconds than this is done whatever time is left.
const NEGLIGIBLE_SECONDS: f64 = 1e-3;

/// A proof may be cut short. Once it has taken this many nominal seconds, this share of them goes to finding a good
/// word and a bound, within these limits.
const LONG_PROOF_SECONDS: f64 = 1.5;
const EXPLORING_SHARE: f64 = 0.04;
const LEAST_EXPLORING_SECONDS: f64 = 0.01;
const MOST_EXPLORING_SECONDS: f64 = 30.0;

/// A proof that takes this share of the time left could overrun it on a slow machine, so up to this many nominal
/// seconds go to a good word first.
const RISKY_SHARE: f64 = 0.05;
const INSURANCE_SECONDS: f64 = 0.2;

/// With no proof in sight, a good word gets this many times the seconds that go to the bound.
const HOPELESS_EXPLORING_SHARE: f64 = 2.0;

/// Each spell of exploring is followed by a save, so none is longer than this many nominal seconds.
const SPELL_SECONDS: f64 = 10.0;

/// The state of the search of one coset.
pub(super) struct Prover<'a> {
    pub coset: Coset<'a>,
    pub goal: Goal,
    pub run: &'a Run<'a>,
    symmetries: Symmetries<'a>,
    group: OnceLock<Vec<Permutation>>,
    by_columns: OnceLock<Result<(Columns<'a>, Weights), Refusal>>,

    best: Finding,
    lower_bound: u64,
    /// What the bound rests on, unless that is a search.
    argument: Option<&'static str>,

    method: Method,
    rounds: u32,
    /// Every word lighter than this has been met by the present method.
    met_below: u64,
    /// Whether a round was left unfinished, so that later ones prove nothing.
    has_gaps: bool,
    /// Whether this run has done all that it can.
    is_over: bool,

    /// Nominal seconds: what the present method may still take, what proofs took and what exploring took.
    allowance: f64,
    proving: f64,
    exploring: f64,
    is_hopeless: bool,
}

impl<'a> Prover<'a> {
    pub fn new(coset: Coset<'a>, symmetries: Symmetries<'a>, goal: Goal, run: &'a Run<'a>) -> Self {
        let mut prover = Self {
            coset,
            goal,
            run,
            symmetries,
            group: OnceLock::new(),
            by_columns: OnceLock::new(),
            best: finding(coset.word, coset.cost.of(coset.word)),
            lower_bound: 0,
            argument: None,
            method: Method::Walk,
            rounds: 0,
            met_below: 0,
            has_gaps: false,
            is_over: false,
            allowance: 0.0,
            proving: 0.0,
            exploring: 0.0,
            is_hopeless: false,
        };
        if let Some(recalled) = run.recalled(BEST_STAGE).filter(|recalled| word_of(recalled, &coset).is_some()) {
            prover.merge(Finding::new(recalled.score, recalled.witness));
        }
        prover
    }

    /// The symmetries that the run allows.
    pub fn group(&self) -> &[Permutation] {
        if self.run.use_symmetry { self.group.get_or_init(self.symmetries) } else { &[] }
    }

    /// The coset by its columns, unless it is not binary or has too many rows.
    pub fn by_columns(&self) -> Result<&(Columns<'a>, Weights), Refusal> {
        let find = || {
            Columns::new(&self.coset).and_then(|columns| columns.weights(self.run).map(|weights| (columns, weights)))
        };
        self.by_columns.get_or_init(find).as_ref().map_err(Refusal::clone)
    }

    /// Whether there is no point in trying another method.
    pub fn is_over(&self) -> bool {
        self.is_over || self.goal == Goal::Any && self.lower_bound >= self.weight() || self.run.should_stop()
    }

    /// Starts a method, which may take `allowance` nominal seconds.
    pub fn begin(&mut self, method: Method, allowance: f64) {
        (self.method, self.allowance, self.met_below, self.has_gaps) = (method, allowance, 0, false);
        self.best.counts.clear();
    }

    /// Takes a word from outside the rounds.
    pub fn offer(&mut self, (weight, word): &Weighed) {
        self.merge(finding(word, *weight));
    }

    /// Takes a lower bound from outside the rounds.
    pub fn raise_bound(&mut self, bound: u64, argument: Option<&'static str>) {
        if bound > self.lower_bound {
            (self.lower_bound, self.argument) = (bound, argument);
        }
    }

    /// From now on most of the time goes to the word, and the rest to the bound.
    pub fn give_up_hope(&mut self) {
        (self.is_hopeless, self.proving, self.exploring) = (true, 0.0, 0.0);
    }

    /// Looks for a lighter word for some nominal seconds of each thread, unless the run is only a share of a proof.
    pub fn explore(&mut self, mut seconds: f64) {
        if self.run.share != Share::Whole {
            return;
        }
        let portion = seconds.min(self.run.watch.seconds_left().unwrap_or(SPELL_SECONDS)) / 4.0;
        if let Some(found) = explore::symmetric(&self.coset, self.group(), portion, self.run) {
            self.offer(&found);
        }
        if let Ok((_, weights)) = self.by_columns() {
            self.raise_bound(projections::lower_bound(weights, portion, self.run), Some(projections::ARGUMENT));
        }
        seconds -= 2.0 * portion;
        self.exploring += 2.0 * portion * self.run.threads as f64;
        while seconds > 0.0 && self.weight() > self.lower_bound && !self.run.should_stop() {
            let Some(word) = word_of(&self.best, &self.coset) else { return };
            let (spell, seed) = (seconds.min(SPELL_SECONDS), self.exploring.to_bits());
            let by_columns = self.by_columns().ok().map(|(columns, weights)| (columns, weights));
            self.run.watch.progress("looking for a lighter word", 0, 0);
            let found = self.run.on_each_thread(|thread| {
                let (best, seed) = ((self.weight(), word.clone()), seed + thread as u64);
                Explorer::new(&self.coset, best, self.lower_bound, spell, seed, self.run).explore(by_columns)
            });
            found.iter().for_each(|found| self.offer(found));
            seconds -= spell;
            self.exploring += spell * self.run.threads as f64;
        }
    }

    /// The answer as far as it is known. `proof_seconds` is what a proof would take.
    pub fn answer(self, proof_seconds: f64) -> Result<Answer, Refusal> {
        let word = match self.run.ledger {
            Some(_) => word_of(&self.best, &self.coset),
            None => decode(&self.best.witness, self.coset.word),
        };
        let word =
            word.ok_or_else(|| Refusal::Unsupported("the saved search is damaged: its word does not fit".into()))?;
        let (weight, canonical) = (self.weight(), self.met_below > self.weight());
        let lower_bound = self.lower_bound.min(weight);
        let evidence = Evidence {
            method: self.method.name(),
            proof: self.argument.map_or(Proof::Search, |text| Proof::Bound(text.to_owned())),
            proof_seconds: Some(proof_seconds).filter(|seconds| lower_bound < weight && seconds.is_finite()),
        };
        let count = self.best.counts.first().copied().unwrap_or(0).max(1).into();
        Ok(Answer { lightest: Lightest { word, weight, lower_bound, canonical, evidence }, count })
    }

    /// The weight of the best word so far.
    pub fn weight(&self) -> u64 {
        self.best.score.max(0) as u64
    }

    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    fn merge(&mut self, finding: Finding) {
        let before = self.best.score;
        let mut best = Some(self.best.clone());
        finding.merge_into(&mut best);
        self.best = best.expect("it was just set");
        if self.best.score < before {
            self.run.remember(BEST_STAGE, self.best.clone());
        }
    }
}

impl Driver for Prover<'_> {
    fn drive(&mut self, scan: &dyn Scan) -> bool {
        if !self.permits(scan.seconds()) {
            return false;
        }
        self.rounds += 1;
        let (stage, recipe, units) = (format!("round {}", self.rounds), scan.recipe(), scan.units());
        let cut = Cut { stage: &stage, recipe: &recipe, task: "proving", units, divided: scan.is_divided() };
        let work = |_: &mut (), unit: &mut Unit| scan.scan(unit.index, unit);
        let swept = self.run.sweep(cut, Some(self.best.clone()), || (), work);
        swept.best.into_iter().for_each(|finding| self.merge(finding));

        self.has_gaps |= !swept.complete;
        if !self.has_gaps {
            self.met_below = scan.bound();
            self.raise_bound(self.met_below, None);
        }
        // A shard goes on as if the others had done their part. They can only have found something lighter, so it
        // does every round that the merge needs.
        let goes_on = swept.complete || matches!(self.run.share, Share::Shard { .. });
        let suffices = scan.bound() > self.weight() || self.goal == Goal::Any && scan.bound() == self.weight();
        self.is_over = suffices || !goes_on;
        !self.is_over()
    }

    fn permits(&mut self, seconds: f64) -> bool {
        if seconds > self.allowance || seconds > NEGLIGIBLE_SECONDS && !self.run.affords(seconds) {
            return false;
        }
        self.allowance -= seconds;
        self.proving += seconds;
        let left = self.run.watch.seconds_left().unwrap_or(f64::INFINITY);
        let insurance = if self.proving > left * RISKY_SHARE { self.proving.min(INSURANCE_SECONDS) } else { 0.0 };
        let due = match self.is_hopeless {
            true => self.proving * HOPELESS_EXPLORING_SHARE,
            false if self.proving < LONG_PROOF_SECONDS => insurance,
            false => (self.proving * EXPLORING_SHARE).clamp(insurance, MOST_EXPLORING_SECONDS),
        };
        if due > (2.0 * self.exploring).max(LEAST_EXPLORING_SECONDS) {
            self.explore(((due - self.exploring) / self.run.threads as f64).min(left / 4.0));
        }
        true
    }

    fn defer(&mut self) {
        self.is_over = true;
    }
}

impl Sink for Unit<'_> {
    fn limit(&self) -> u64 {
        self.best_score().max(0) as u64
    }

    fn take(&mut self, word: Digits, weight: u64, tally: u64) {
        self.report(Finding { counts: vec![tally.into()], ..finding(&word, weight) });
    }

    fn should_stop(&self) -> bool {
        Unit::should_stop(self)
    }

    fn wants_every_word(&self) -> bool {
        false
    }
}
