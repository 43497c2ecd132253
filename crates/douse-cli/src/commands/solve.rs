//! `douse solve`.

use std::time::Duration;

use douse::Solution;

use crate::arguments::{Budget, PuzzleOptions, Resumption, Saving};
use crate::batch::Batch;
use crate::console::{Console, Halt};
use crate::stream::Spread;

const EXAMPLES: &str = "\
Examples:
  douse solve 5x5                                     The all-lit board
  douse solve 010/110/011 --hint                      Just the next press
  douse solve 231/233/222 --states 4 --press rowcol
  douse solve levels.txt                              A line for each board, and a summary
  douse solve board.pbm --any --output plan.pbm       Any plan for a vast board
  geng -c 7 | douse solve - --json                    A stream of graphs";

/// A repair that was not asked for may not hold up the answer for longer.
const REPAIR_TIME: Duration = Duration::from_secs(2);

/// Find the fewest presses that reach the goal, or show that nothing does
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    #[command(flatten)]
    puzzles: PuzzleOptions,

    /// Take any plan, as fast as possible
    #[arg(long, conflicts_with_all = ["hint", "shard", "checkpoint"])]
    any: bool,

    /// Show only the next press of a shortest plan
    #[arg(long)]
    hint: bool,

    /// For an unsolvable board, add the smallest repair to the JSON too
    #[arg(long)]
    repair: bool,

    #[command(flatten)]
    saving: Saving,

    #[command(flatten)]
    budget: Budget,

    #[command(flatten)]
    resumption: Resumption,
}

impl Solve {
    pub fn run(self, console: &Console) -> Result<(), Halt> {
        let options = self.resumption.apply(self.budget.options(console));
        let delivery = self.saving.delivery(self.resumption.needs_json())?;
        let wants_repair = self.repair || !delivery.json && !self.any;
        let for_repair = match self.budget.time_limit {
            None if !self.repair => options.clone().time_limit(Some(REPAIR_TIME)),
            _ => options.clone(),
        };
        let presses =
            |solution: &Solution| if let Solution::Solved(solved) = solution { Some(solved.presses) } else { None };
        let solve = if self.any { douse::solve_any } else { douse::solve };
        Batch { console, puzzles: &self.puzzles, budget: &self.budget, delivery }.answer_with(
            Spread { heading: "Presses", value: presses },
            |puzzle| {
                let solution = solve(puzzle, &options)?;
                let solution = if wants_repair { solution.with_repair(&for_repair) } else { solution };
                Ok(if self.hint { solution.into_hint() } else { solution })
            },
        )
    }
}
