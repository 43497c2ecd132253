//! Streams the words of a known least weight, in order when they are few enough to sort.

use douse_algebra::Digits;

use super::scan::{Driver, Scan, Sink};
use crate::run::Run;

/// Words are held back for sorting until they take this many bytes.
const SORTED_BYTES: u64 = 64 << 20;

/// What a held word takes besides its digits.
const WORD_OVERHEAD: u64 = 64;

/// Takes words and says whether it wants more.
pub(super) type Each<'a> = &'a mut dyn FnMut(&Digits) -> bool;

/// Passes the words of one weight on to a caller.
pub(super) struct Listing<'a, 'each> {
    weight: u64,
    run: &'a Run<'a>,
    each: Each<'each>,
    /// The words so far, until there are too many.
    held: Option<Vec<Digits>>,
    most_held: usize,
    is_open: bool,
}

impl<'a, 'each> Listing<'a, 'each> {
    pub fn new(lightest: &Digits, weight: u64, run: &'a Run<'a>, each: Each<'each>) -> Self {
        let bytes = Digits::bytes(lightest.modulus(), lightest.len()) as u64 + WORD_OVERHEAD;
        let most_held = (SORTED_BYTES.min(run.memory / 4) / bytes) as usize;
        Self { weight, run, each, held: Some(Vec::new()), most_held, is_open: true }
    }

    /// Takes a word, and says whether to go on.
    pub fn push(&mut self, word: Digits) -> bool {
        match &mut self.held {
            Some(held) if held.len() < self.most_held => held.push(word),
            _ => {
                self.flush();
                self.is_open = self.is_open && (self.each)(&word);
            }
        }
        self.is_open
    }

    /// Passes on what was held back, and says whether the caller got every word.
    pub fn finish(mut self) -> bool {
        let is_complete = std::mem::replace(&mut self.is_open, true);
        self.flush();
        is_complete && self.is_open
    }

    fn flush(&mut self) {
        if let Some(mut held) = self.held.take() {
            held.sort_unstable();
            self.is_open = held.iter().all(|word| (self.each)(word));
        }
    }
}

impl Sink for Listing<'_, '_> {
    fn limit(&self) -> u64 {
        self.weight
    }

    fn take(&mut self, word: Digits, _weight: u64, tally: u64) {
        if tally > 0 {
            self.push(word);
        }
    }

    fn should_stop(&self) -> bool {
        !self.is_open || self.run.should_stop()
    }
}

impl Driver for Listing<'_, '_> {
    fn drive(&mut self, scan: &dyn Scan) -> bool {
        let finished = (0..scan.units()).all(|unit| (unit == 0 || !self.should_stop()) && scan.scan(unit, self));
        self.is_open &= finished;
        self.is_open && scan.bound() <= self.weight
    }
}
