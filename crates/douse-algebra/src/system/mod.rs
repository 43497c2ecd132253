//! Solves any wiring mod k.

mod chase;
mod codes;
mod components;
mod fixed;
mod lanes;
mod schedule;
mod scheduler;
mod staged;
#[cfg(test)]
mod tests;
mod tiny;
mod wires;

use std::sync::Arc;

pub use fixed::fixed_plans;

use crate::{Limits, Linear, Refusal, Wiring};

/// Factors `wiring` mod `modulus`, which is at least 2, so that it solves many changes.
pub fn factor(wiring: Arc<dyn Wiring>, modulus: u8, limits: &Limits) -> Result<Box<dyn Linear>, Refusal> {
    if modulus == 2 && wiring.bulbs().max(wiring.switches()) <= tiny::MOST {
        return Ok(Box::new(tiny::Tiny::new(&*wiring)));
    }
    let schedule = schedule::Schedule::cheapest(&*wiring, modulus, limits)?;
    Ok(Box::new(staged::Staged::new(wiring, modulus, schedule, limits)?))
}
