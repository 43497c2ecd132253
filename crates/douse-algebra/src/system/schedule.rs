//! An order of the switches in which most presses are forced, cut into stages.
//!
//! A bulb is *live* from the first press that reaches it to the last. When just one of its switches is still to come,
//! it *forces* that switch. A switch that nothing forces is a *seed*, and a bulb that ends without forcing is *closed*.
//! Only seeds and closed bulbs are left to dense elimination. Any order gives exact answers: it decides only the cost.

use std::ops::Range;

use super::scheduler::{Order, Scheduler};
use crate::{Limits, Refusal, Wiring};

/// A stage is not ended for its seeds before it has this many.
const FEWEST_SEEDS: usize = 48;
/// Another order is tried while the elimination would cost more nominal nanoseconds than this for each wire.
const RETRY_COST: f64 = 200.0;
/// An elimination of fewer nominal nanoseconds than this is never worth another order.
const SMALL_COST: f64 = 1e7;
/// No bulb, or no slot.
pub const NONE: u32 = u32::MAX;

/// Every switch once, with the bulbs renamed to *slots* that are reused, so that a chase works in a small array.
#[derive(Default)]
pub struct Schedule {
    pub presses: Vec<Press>,
    /// The slots of each press in turn. A forced press lists the slot of its forcing bulb first.
    pub wires: Vec<u32>,
    pub seeds: Vec<u32>,
    pub stages: Vec<Stage>,
    pub slots: usize,
}

#[derive(Clone, Copy)]
pub struct Press {
    pub switch: u32,
    pub forcing_bulb: u32,
    /// Where its slots end in `wires`.
    pub end: u32,
}

impl Press {
    #[inline(always)]
    pub fn forcing_bulb(self) -> Option<usize> {
        (self.forcing_bulb != NONE).then_some(self.forcing_bulb as usize)
    }
}

/// A run of presses, after which the bulbs that it closed are settled.
#[derive(Default)]
pub struct Stage {
    pub presses: Range<usize>,
    pub seeds: Range<usize>,
    pub closed_bulbs: Vec<u32>,
    /// The slots of the closed bulbs, and then those of the bulbs that are live at the end.
    pub slots: Vec<u32>,
}

impl Stage {
    pub fn live_slots(&self) -> &[u32] {
        &self.slots[self.closed_bulbs.len()..]
    }
}

impl Schedule {
    /// The first order whose elimination is cheap, or else the cheapest.
    pub fn cheapest(wiring: &dyn Wiring, modulus: u8, limits: &Limits) -> Result<Self, Refusal> {
        let mut best = Self::new(wiring, Order::ALL[0], FEWEST_SEEDS, limits)?;
        for order in Order::ALL.into_iter().skip(1) {
            let room = u128::from(limits.memory).saturating_sub(best.bytes());
            if best.cost(modulus) <= SMALL_COST.max(RETRY_COST * best.wires.len() as f64) || peak_bytes(wiring) > room {
                break;
            }
            let other = Self::new(wiring, order, FEWEST_SEEDS, limits)?;
            if other.cost(modulus) < best.cost(modulus) {
                best = other;
            }
        }
        Ok(best)
    }

    pub fn new(wiring: &dyn Wiring, order: Order, fewest_seeds: usize, limits: &Limits) -> Result<Self, Refusal> {
        limits.reserve("solving this wiring", peak_bytes(wiring))?;
        if wiring.wires().max(wiring.bulbs().max(wiring.switches()) as u128) >= u128::from(NONE) {
            return Err(Refusal::Unsupported(format!(
                "a wiring must have fewer than {NONE} bulbs, switches and wires"
            )));
        }
        Scheduler::new(wiring, order, fewest_seeds, limits)?.run(limits)
    }

    /// Where the slots of a press are in `wires`.
    #[inline(always)]
    pub fn wires_of(&self, press: usize) -> Range<usize> {
        self.wires_before(press)..self.presses[press].end as usize
    }

    #[inline(always)]
    fn wires_before(&self, press: usize) -> usize {
        press.checked_sub(1).map_or(0, |previous| self.presses[previous].end as usize)
    }

    /// About how much memory the schedule holds.
    pub fn bytes(&self) -> u128 {
        let stage_entries: usize = self.stages.iter().map(|stage| stage.slots.len() + stage.closed_bulbs.len()).sum();
        4 * (3 * self.presses.len() as u128 + self.wires.len() as u128 + (self.seeds.len() + stage_entries) as u128)
    }

    /// Nominal nanoseconds to find and reduce every stage's matrix.
    pub fn cost(&self, modulus: u8) -> f64 {
        let (lanes_at_once, entries_at_once) = if modulus == 2 { (256.0, 2048.0) } else { (32.0, 16.0) };
        let (mut carried, mut cost) = (0, 0.0);
        for stage in &self.stages {
            let unknowns = carried + stage.seeds.len();
            let wires = self.wires_before(stage.presses.end) - self.wires_before(stage.presses.start);
            let entries = unknowns as f64 * (stage.slots.len() + unknowns) as f64;
            cost += unknowns as f64 * (wires as f64 / lanes_at_once + entries / entries_at_once);
            cost += (entries + wires as f64) / lanes_at_once + stage.slots.len() as f64;
            carried = unknowns.min(stage.live_slots().len());
        }
        cost
    }
}

fn peak_bytes(wiring: &dyn Wiring) -> u128 {
    wiring.wires().saturating_mul(8).saturating_add(28 * wiring.bulbs() as u128 + 16 * wiring.switches() as u128)
}
