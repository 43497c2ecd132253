//! `douse info`.

use crate::arguments::{Budget, Printing, PuzzleOptions};
use crate::batch::Batch;
use crate::console::{Console, Halt};

const EXAMPLES: &str = "\
Examples:
  douse info 5x5 --quiet-patterns --chase-table
  douse info 2x3 --solvable-boards
  douse info lo2000";

/// Give a game's rank, nullity and number of solvable boards
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Info {
    #[command(flatten)]
    puzzles: PuzzleOptions,

    /// Also show the plans that change nothing
    #[arg(long)]
    quiet_patterns: bool,

    /// Also show what to press in the top row for each bottom row that chasing leaves
    #[arg(long)]
    chase_table: bool,

    /// List the solvable boards instead, a line each
    #[arg(long, conflicts_with_all = ["quiet_patterns", "chase_table"])]
    solvable_boards: bool,

    #[command(flatten)]
    printing: Printing,

    #[command(flatten)]
    budget: Budget,
}

impl Info {
    pub fn run(self, console: &Console) -> Result<(), Halt> {
        let (options, delivery) = (self.budget.options(console), self.printing.delivery());
        if self.solvable_boards {
            return crate::batch::for_each_puzzle(console, &self.puzzles, &self.budget, delivery.json, |puzzle| {
                console.stream(delivery.json, |each| douse::solvable_boards(puzzle, &options, each)).map(drop)
            });
        }
        Batch { console, puzzles: &self.puzzles, budget: &self.budget, delivery }.answer(|puzzle| {
            let info = douse::info(puzzle, &options)?;
            let info = if self.chase_table { info.with_chase_table(&options)? } else { info };
            if self.quiet_patterns { info.with_quiet_patterns(&options) } else { Ok(info) }
        })
    }
}
