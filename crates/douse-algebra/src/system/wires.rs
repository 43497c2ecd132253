//! Walks over wires in a way that can be stopped.

use crate::{Limits, Refusal, Wiring};

/// The stop signal is polled after about this many wires.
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

    /// Counts a step that went over `wires` wires.
    #[inline(always)]
    pub fn after(&mut self, wires: usize) -> Result<(), Refusal> {
        self.work += wires + 1;
        if self.work < POLL_INTERVAL {
            return Ok(());
        }
        self.work = 0;
        self.limits.check()
    }
}

/// Visits the switch and the bulb of every wire, from the last switch to the first.
pub fn each_wire(wiring: &dyn Wiring, limits: &Limits, mut visit: impl FnMut(usize, usize)) -> Result<(), Refusal> {
    let (mut poll, mut reach) = (Poll::new(limits), Vec::new());
    for switch in (0..wiring.switches()).rev() {
        wiring.reach(switch, &mut reach);
        reach.iter().for_each(|&bulb| visit(switch, bulb));
        poll.after(reach.len())?;
    }
    Ok(())
}
