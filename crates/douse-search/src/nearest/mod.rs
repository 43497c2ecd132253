//! Finds, counts and lists the lightest words of a coset.

mod listing;
mod orbits;
mod packing;
mod prover;
mod scan;
mod walk;

use std::sync::Arc;

use douse_algebra::{Code, Digits, Permutation, Refusal, Span};
use num_bigint::BigUint;

use crate::run::{Run, Share};
use crate::{Cost, Evidence, Proof};
use listing::Listing;
use prover::Prover;

/// Each method's name, which [`Run::method`] forces it by, and what it does.
pub const METHODS: &[(&str, &str)] = &[("walk", "weighs every word in turn")];

/// Gives a whole group of permutations of the places that keep the coset, or nothing. It is called only when it pays.
pub type Symmetries<'a> = &'a (dyn Fn() -> Vec<Permutation> + Sync);

/// The lightest word of a coset, as far as it is known. It is proven when `lower_bound` meets `weight`.
#[derive(Clone, Debug, PartialEq)]
pub struct Lightest {
    /// The lightest word that was found.
    pub word: Digits,
    /// Its cost.
    pub weight: u64,
    /// No word of the coset is lighter.
    pub lower_bound: u64,
    /// Whether `word` is proven to be the lexicographically least of the lightest words.
    pub canonical: bool,
    /// What `lower_bound` rests on.
    pub evidence: Evidence,
}

/// How many words share the least weight.
#[derive(Clone, Debug, PartialEq)]
pub struct Ties {
    /// One of them.
    pub lightest: Lightest,
    /// Their number. Unless `complete`, at least this many words have the weight of `lightest`.
    pub count: BigUint,
    /// Their number up to symmetry, if there is a group. Unless `complete`, there are at least this many.
    pub orbits: Option<BigUint>,
    /// Whether every search behind the numbers finished.
    pub complete: bool,
}

/// How much is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Goal {
    /// A lightest word.
    Any,
    /// The least of the lightest words.
    Least,
    /// That and their number.
    Count,
}

/// What a method found. Under [`Goal::Count`], `count` is exact if the word is canonical.
struct Answer {
    lightest: Lightest,
    count: BigUint,
}

/// The words `word + span`, and how they are weighed.
#[derive(Clone, Copy)]
struct Coset<'a> {
    span: &'a Span,
    word: &'a Digits,
    cost: Cost,
}

/// Searches the cosets of one code, and keeps what serves the next of them.
pub struct Finder {
    code: Arc<Code>,
    cost: Cost,
    log_size: f64,
}

impl Finder {
    /// A finder that has done no work yet.
    pub fn new(code: Arc<Code>, cost: Cost) -> Self {
        Self { log_size: code.size().log2(), code, cost }
    }

    /// The lexicographically least of the lightest words in the coset of `word`, given the time.
    pub fn lightest(&self, word: &Digits, symmetries: Symmetries, run: &Run) -> Result<Lightest, Refusal> {
        Ok(self.search(word, symmetries, Goal::Least, run)?.lightest)
    }

    /// One of the lightest words in the coset of `word`, given the time.
    pub fn any_lightest(&self, word: &Digits, symmetries: Symmetries, run: &Run) -> Result<Lightest, Refusal> {
        Ok(self.search(word, symmetries, Goal::Any, run)?.lightest)
    }

    /// Counts the lightest words in the coset of `word`, and their orbits under the symmetries.
    pub fn count_lightest(&self, word: &Digits, symmetries: Symmetries, run: &Run) -> Result<Ties, Refusal> {
        let group = symmetries();
        let all = self.search(word, &|| group.clone(), Goal::Count, run)?;
        let mut complete = all.lightest.canonical;
        let mut orbits = (!group.is_empty()).then(|| (&all.count + group.len() - 1u8) / group.len());
        if orbits.is_some() && (complete || matches!(run.share, Share::Shard { .. })) {
            match orbits::count(self, word, &all, &group, run) {
                Ok(Some(count)) => orbits = Some(count),
                Ok(None) | Err(Refusal::Stopped) => complete = false,
                Err(refusal) => return Err(refusal),
            }
        }
        Ok(Ties { lightest: all.lightest, count: all.count, orbits, complete })
    }

    /// Calls `each` with the lightest words in the coset of `word` until it says false, and says whether it got them
    /// all. They come in lexicographic order when they are few enough to sort, and not at all unless they are proven.
    pub fn each_lightest(
        &self,
        word: &Digits,
        run: &Run,
        each: &mut dyn FnMut(&Digits) -> bool,
    ) -> Result<bool, Refusal> {
        let lightest = self.any_lightest(word, &Vec::new, run)?;
        if lightest.lower_bound < lightest.weight {
            return Ok(false);
        }
        let span = run.limited(|limits| self.code.generators(limits))?;
        let mut listing = Listing::new(word, lightest.weight, run, each);
        walk::search(&Coset { span, word, cost: self.cost }, run.level, &mut listing);
        Ok(listing.finish())
    }

    fn search(&self, word: &Digits, _symmetries: Symmetries, goal: Goal, run: &Run) -> Result<Answer, Refusal> {
        if self.log_size == 0.0 {
            return Ok(Answer::exact("walk", word.clone(), self.cost.of(word), BigUint::from(1u8)));
        }
        let span = run.limited(|limits| self.code.generators(limits))?;
        if let Some((word, weight)) = walk::tiny(span, word).filter(|_| goal != Goal::Count) {
            return Ok(Answer::exact("walk", word, weight, BigUint::ZERO));
        }
        let coset = Coset { span, word, cost: self.cost };
        let mut prover = Prover::new(coset, goal, run);
        walk::search(&coset, run.level, &mut prover);
        prover.answer("walk", walk::seconds(word.modulus(), word.len(), self.log_size))
    }
}

impl Answer {
    /// The answer of a finished search.
    fn exact(method: &'static str, word: Digits, weight: u64, count: BigUint) -> Self {
        let evidence = Evidence { method, proof: Proof::Search, proof_seconds: None };
        Self { lightest: Lightest { word, weight, lower_bound: weight, canonical: true, evidence }, count }
    }
}
