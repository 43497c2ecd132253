//! Polls the stop signal now and then, in loops whose steps cost far less than a poll.

use crate::{Limits, Refusal};

/// Word operations between polls: from a tenth of a millisecond to a few.
const WORDS_PER_POLL: usize = 1 << 17;

/// Counts the work since the last poll.
pub(crate) struct Pace<'a> {
    limits: Limits<'a>,
    words: usize,
}

impl<'a> Pace<'a> {
    pub fn new(limits: &Limits<'a>) -> Self {
        Self { limits: *limits, words: 0 }
    }

    /// Counts work on `words` words, and refuses if a poll is due and the signal is up.
    #[inline(always)]
    pub fn spend(&mut self, words: usize) -> Result<(), Refusal> {
        self.words += words;
        if self.words < WORDS_PER_POLL {
            return Ok(());
        }
        self.words = 0;
        self.limits.check()
    }
}
