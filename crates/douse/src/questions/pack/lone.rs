//! How long a plan can be if it is the only shortest one.
//!
//! With two states, a switch that some quiet pattern presses is pressed by half of a board's plans. That bounds their mean
//! length, and a lone shortest plan is below the mean, since every other is longer by a whole step.

use crate::error::{OrRefuse, Result};
use crate::model::Puzzle;
use crate::questions::census;
use crate::run::session::Session;

/// No board of a puzzle with one goal has a lone shortest plan of more presses.
pub(super) fn longest_lone_plan(session: &Session, puzzle: &Puzzle) -> Result<u64> {
    let game = puzzle.game();
    if game.states() != 2 || census::is_needed(puzzle) {
        return Ok(u64::MAX);
    }
    let kernel = session.essential(|limits| puzzle.factored().linear(limits)?.kernel(limits)).or_refuse()?;
    let quiet = session.essential(|limits| kernel.generators(limits)).or_refuse()?;
    let (mut is_shared, mut step) = (vec![false; game.switches()], 2);
    for row in 0..quiet.rows() {
        for (switch, _) in quiet.entries(row) {
            is_shared[switch] = true;
        }
        if quiet.entries(row).count() % 2 == 1 {
            step = 1;
        }
    }
    let shared = is_shared.iter().filter(|&&is_shared| is_shared).count();
    let mean = (game.switches() - game.locked().len()) as f64 - shared as f64 / 2.0;
    let others = 1.0 - 0.5f64.powf(quiet.rows() as f64);
    Ok((mean - f64::from(step) * others).floor() as u64)
}
