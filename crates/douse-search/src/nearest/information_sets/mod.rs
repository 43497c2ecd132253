//! Finds the lightest words of a coset by Brouwer and Zimmermann's bound on disjoint information sets.
//!
//! A word is all but fixed by its digits on an information set, so the words that are light there are few and can be
//! listed level by level. A word that has not been met is heavier than the last level on every set at once, so the
//! levels add up to a lower bound, and the minimum is exact when that passes the best word. With m sets of k places
//! and a least weight w, it tries about m C(k, w/m) words.

mod level;
mod systematic;

use douse_algebra::simd::Level as SimdLevel;
use douse_algebra::{Digits, Refusal, Span};

use super::Coset;
use super::packing::{Bits, Bytes, Packing};
use super::scan::{Driver, Scan, Sink, units_for};
use crate::run::Run;
pub(super) use level::{Descent, Set};
pub(super) use systematic::Systematic;

/// Further sets raise the bound too little for the memory that they take.
const MOST_SETS: usize = 256;

/// Choices are counted in floating point, which is exact up to here.
const MOST_CHOICES: f64 = (1u64 << 53) as f64;

/// An estimate past this many seconds is not worked out further.
const ENDLESS_SECONDS: f64 = 1e40;

/// The sets of one coset, packed as suits its modulus.
pub(super) trait InformationSets {
    /// The nominal seconds that it takes to meet every word of at most `weight`.
    fn seconds(&self, weight: u64) -> f64;

    /// Offers a level at a time to `driver`, until it has had enough.
    fn search(&self, driver: &mut dyn Driver);
}

/// The nominal seconds that it takes to find the sets.
pub(super) fn setup_seconds(span: &Span) -> f64 {
    let (rows, bytes) = (span.rows() as f64, Digits::bytes(span.modulus(), span.len()) as f64);
    (span.len() as f64 / rows).ceil().min(MOST_SETS as f64) * rows * rows * (5e-9 + bytes * 1e-10)
}

pub(super) fn find(coset: &Coset, run: &Run) -> Result<Box<dyn InformationSets>, Refusal> {
    Ok(match coset.word.modulus() {
        2 => Box::new(Sets::new(Bits { len: coset.word.len() }, coset, run)?),
        modulus => Box::new(Sets::new(Bytes::new(modulus, coset.cost), coset, run)?),
    })
}

struct Sets<P: Packing> {
    sets: Vec<Set<P>>,
    simd: SimdLevel,
}

impl<P: Packing> Sets<P> {
    fn new(packing: P, coset: &Coset, run: &Run) -> Result<Self, Refusal> {
        let (modulus, len) = (coset.word.modulus(), coset.word.len());
        let bytes_per_set = Digits::bytes(modulus, len) * (coset.span.rows() as u128 + 1);
        let room = (u128::from(run.planning_memory()) / 4 / bytes_per_set.max(1)).clamp(1, MOST_SETS as u128) as usize;
        let (mut sets, mut is_used) = (Vec::new(), vec![false; len]);
        while sets.len() < room {
            run.reserve("the search of information sets", bytes_per_set * (sets.len() as u128 + 3))?;
            let mut form = Systematic::new(coset);
            form.extend((0..len).filter(|&place| !is_used[place]), run)?;
            if form.pivots.is_empty() && !sets.is_empty() {
                break;
            }
            form.pivots.iter().for_each(|&(place, _)| is_used[place] = true);
            let rest = Some(std::mem::take(&mut form.rest)).filter(|rest| !rest.is_empty());
            let free = rest.map(|rest| run.limited(|limits| Span::new(modulus, len, rest, limits))).transpose()?;
            sets.push(Set::new(packing, &form, free.as_ref()));
        }
        Ok(Self { sets, simd: run.level })
    }
}

/// The order of the levels: always the cheapest next.
struct Schedule<'a, P: Packing> {
    sets: &'a [Set<P>],
    /// How many levels of each set are done.
    done: Vec<usize>,
    /// The choices at each level of each set, as far as they have been counted.
    choices: Vec<Vec<f64>>,
    /// Every word that has not been met is at least this heavy.
    bound: u64,
}

impl<'a, P: Packing> Schedule<'a, P> {
    fn new(sets: &'a [Set<P>]) -> Self {
        let bound = sets.iter().map(|set| set.base).sum();
        Self { sets, done: vec![0; sets.len()], choices: vec![vec![1.0]; sets.len()], bound }
    }

    /// Counts the cheapest level as done, and gives its set and its nominal seconds.
    fn advance(&mut self) -> (usize, f64) {
        let seconds = |set: usize| self.choices[set][self.done[set]] * self.sets[set].seconds_per_choice;
        let set = (0..self.sets.len()).min_by(|&one, &other| seconds(one).total_cmp(&seconds(other))).unwrap_or(0);
        let seconds = seconds(set);
        self.done[set] += 1;
        if self.done[set] == self.choices[set].len() {
            self.choices[set] = self.sets[set].choices(2 * self.done[set]).swap_remove(0);
        }
        self.bound = if self.done[set] as u64 > self.sets[set].top_level() { u64::MAX } else { self.bound + 1 };
        (set, seconds)
    }
}

impl<P: Packing> InformationSets for Sets<P> {
    fn seconds(&self, weight: u64) -> f64 {
        let (mut schedule, mut seconds) = (Schedule::new(&self.sets), 0.0);
        while schedule.bound <= weight {
            seconds += schedule.advance().1;
            if seconds > ENDLESS_SECONDS {
                return f64::INFINITY;
            }
        }
        seconds
    }

    fn search(&self, driver: &mut dyn Driver) {
        let mut schedule = Schedule::new(&self.sets);
        loop {
            let (set, seconds) = schedule.advance();
            let level = schedule.done[set] - 1;
            let choices = self.sets[set].choices(level);
            let is_countable = choices[0][level] < MOST_CHOICES;
            if !is_countable
                || !driver.drive(&Round { schedule: &schedule, set, level, choices, seconds, simd: self.simd })
            {
                return;
            }
        }
    }
}

/// One level of one set.
struct Round<'a, P: Packing> {
    schedule: &'a Schedule<'a, P>,
    set: usize,
    level: usize,
    choices: Vec<Vec<f64>>,
    seconds: f64,
    simd: SimdLevel,
}

impl<P: Packing> Scan for Round<'_, P> {
    fn recipe(&self) -> String {
        format!("information sets 1, set {} of {}, level {}", self.set, self.schedule.sets.len(), self.level)
    }

    fn units(&self) -> u64 {
        units_for(self.seconds).min(self.choices[0][self.level] as u64)
    }

    fn seconds(&self) -> f64 {
        self.seconds
    }

    fn bound(&self) -> u64 {
        self.schedule.bound
    }

    fn scan(&self, unit: u64, sink: &mut dyn Sink) -> bool {
        let first =
            |unit: u64| (self.choices[0][self.level] as u128 * u128::from(unit) / u128::from(self.units())) as u64;
        let (set, mut once) = (&self.schedule.sets[self.set], CountedOnce { round: self, sink });
        Descent::run(set, &self.choices, self.level, first(unit)..first(unit + 1), self.simd, &mut once)
    }
}

/// Counts a word only in the first round that meets it.
struct CountedOnce<'a, P: Packing> {
    round: &'a Round<'a, P>,
    sink: &'a mut dyn Sink,
}

impl<P: Packing> Sink for CountedOnce<'_, P> {
    fn limit(&self) -> u64 {
        self.sink.limit()
    }

    fn take(&mut self, word: Digits, weight: u64, _tally: u64) {
        let Schedule { sets, done, .. } = self.round.schedule;
        let is_new = (0..sets.len()).all(|set| set == self.round.set || sets[set].level_of(&word) >= done[set] as u64);
        self.sink.take(word, weight, is_new.into());
    }

    fn should_stop(&self) -> bool {
        self.sink.should_stop()
    }
}
