//! Polls the stop signal from loops whose steps are too short to poll it each time.

use crate::{Limits, Refusal};

/// The stop signal is polled after about this much work, in units of a few nanoseconds.
const POLL_INTERVAL: usize = 1 << 16;

/// Polls the stop signal now and then.
pub struct Poll<'a> {
    limits: &'a Limits<'a>,
    work: usize,
}

impl<'a> Poll<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self { limits, work: 0 }
    }

    /// Counts a step and the `work` in it.
    #[inline(always)]
    pub fn after(&mut self, work: usize) -> Result<(), Refusal> {
        self.work += work + 1;
        if self.work < POLL_INTERVAL {
            return Ok(());
        }
        self.work = 0;
        self.limits.check()
    }
}
