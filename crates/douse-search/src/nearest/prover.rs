//! Runs a method's rounds as work units, and keeps the best word and the bound that they give.

use douse_algebra::{BitVec, Digits, Refusal};

use super::scan::{Driver, Scan, Sink};
use super::{Answer, Coset, Goal, Lightest};
use crate::run::{Cut, Finding, Run, Share, Unit};
use crate::{Evidence, Proof};

/// The stage that keeps the best word, whichever method found it.
const BEST_STAGE: &str = "lightest";

/// The state of the search of one coset.
pub(super) struct Prover<'a> {
    coset: Coset<'a>,
    goal: Goal,
    run: &'a Run<'a>,
    best: Finding,
    rounds: u32,
    /// Every word lighter than this has been met by the present method.
    met_below: u64,
    /// Whether a round was left unfinished, so that later ones prove nothing.
    has_gaps: bool,
    lower_bound: u64,
    argument: Option<&'static str>,
    /// The nominal seconds that rounds may still take.
    pub allowance: f64,
}

impl<'a> Prover<'a> {
    pub fn new(coset: Coset<'a>, goal: Goal, run: &'a Run<'a>) -> Self {
        let mut best = Some(finding(coset.word, coset.cost.of(coset.word)));
        if let Some(recalled) = run.recalled(BEST_STAGE).filter(|recalled| word_of(recalled, &coset).is_some()) {
            Finding::new(recalled.score, recalled.witness).merge_into(&mut best);
        }
        let best = best.expect("it was just set");
        let allowance = f64::INFINITY;
        Self {
            coset,
            goal,
            run,
            best,
            rounds: 0,
            met_below: 0,
            has_gaps: false,
            lower_bound: 0,
            argument: None,
            allowance,
        }
    }

    /// The weight of the best word so far.
    pub fn weight(&self) -> u64 {
        self.best.score as u64
    }

    /// Whether the goal is reached.
    pub fn is_done(&self) -> bool {
        self.met_below > self.weight() || self.goal == Goal::Any && self.lower_bound >= self.weight()
    }

    /// The answer as far as it is known. `proof_seconds` is what finishing would take.
    pub fn answer(self, method: &'static str, proof_seconds: f64) -> Result<Answer, Refusal> {
        let in_doubt = self.run.ledger.is_some();
        let word =
            if in_doubt { word_of(&self.best, &self.coset) } else { decode(&self.best.witness, self.coset.word) };
        let word =
            word.ok_or_else(|| Refusal::Unsupported("the saved search is damaged: its word does not fit".into()))?;
        let (weight, canonical) = (self.weight(), self.met_below > self.weight());
        let lower_bound = self.lower_bound.min(weight);
        let evidence = Evidence {
            method,
            proof: self.argument.filter(|_| !canonical).map_or(Proof::Search, |text| Proof::Bound(text.to_owned())),
            proof_seconds: Some(proof_seconds).filter(|seconds| lower_bound < weight && seconds.is_finite()),
        };
        let count = self.best.counts.first().copied().unwrap_or(0).max(1).into();
        Ok(Answer { lightest: Lightest { word, weight, lower_bound, canonical, evidence }, count })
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
        if scan.seconds() > self.allowance {
            return false;
        }
        self.allowance -= scan.seconds();
        self.rounds += 1;
        let (stage, recipe, units) = (format!("round {}", self.rounds), scan.recipe(), scan.units());
        let cut = Cut { stage: &stage, recipe: &recipe, task: "proving", units, divided: units > 1 };
        let work = |_: &mut (), unit: &mut Unit| scan.scan(unit.index, unit);
        let swept = self.run.sweep(cut, Some(self.best.clone()), || (), work);
        swept.best.into_iter().for_each(|finding| self.merge(finding));

        self.has_gaps |= !swept.complete;
        if !self.has_gaps {
            self.met_below = scan.bound();
            if self.met_below >= self.lower_bound {
                (self.lower_bound, self.argument) = (self.met_below, None);
            }
        }
        // A shard goes on as if the others had done their part. They can only have found something lighter, so it
        // does every round that the merge needs.
        let goes_on = swept.complete || matches!(self.run.share, Share::Shard { .. });
        let suffices = scan.bound() > self.weight() || self.goal == Goal::Any && scan.bound() == self.weight();
        goes_on && !suffices && !self.is_done() && !self.run.should_stop()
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
}

/// A word as a witness, whose bytes are ordered as the words are.
fn finding(word: &Digits, weight: u64) -> Finding {
    let witness = match word.as_bits() {
        Some(bits) => {
            let bytes = bits.words().iter().flat_map(|cell| cell.reverse_bits().to_be_bytes());
            bytes.take(bits.len().div_ceil(8)).collect()
        }
        None => word.to_vec(),
    };
    Finding::new(weight as i64, witness)
}

/// The word of the same kind as `like` that `witness` spells, if it spells one.
fn decode(witness: &[u8], like: &Digits) -> Option<Digits> {
    let (modulus, len) = (like.modulus(), like.len());
    if witness.len() as u128 != Digits::bytes(modulus, len) {
        return None;
    }
    if modulus > 2 {
        return witness.iter().all(|&digit| digit < modulus).then(|| Digits::new(modulus, witness.iter().copied()));
    }
    let cell = |bytes: &[u8]| bytes.iter().rev().fold(0, |cell, byte| cell << 8 | u64::from(byte.reverse_bits()));
    Some(BitVec::from_words(len, witness.chunks(8).map(cell).collect()).into())
}

/// The word of a finding that may come from a damaged ledger, if it is in the coset and weighs its score.
fn word_of(finding: &Finding, coset: &Coset) -> Option<Digits> {
    let word = decode(&finding.witness, coset.word)?;
    let mut difference = word.clone();
    difference.subtract(coset.word);
    coset.span.reduce(&mut difference);
    (difference.weight() == 0 && coset.cost.of(&word) as i64 == finding.score).then_some(word)
}
