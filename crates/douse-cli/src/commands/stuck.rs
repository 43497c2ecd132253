//! `douse stuck`.

use crate::arguments::{Budget, PuzzleOptions, Saving};
use crate::batch::Batch;
use crate::console::{Console, Halt};

const EXAMPLES: &str = "\
Examples:
  douse stuck ag:2,4
  douse stuck berlekamp:6x6 --json";

/// Find the fullest board that no single press improves, and what it reduces to
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Stuck {
    #[command(flatten)]
    puzzles: PuzzleOptions,

    #[command(flatten)]
    saving: Saving,

    #[command(flatten)]
    budget: Budget,
}

impl Stuck {
    pub fn run(self, console: &Console) -> Result<(), Halt> {
        let (options, delivery) = (self.budget.options(console), self.saving.delivery(false)?);
        Batch { console, puzzles: &self.puzzles, budget: &self.budget, delivery }
            .answer(|puzzle| douse::stuck(puzzle.game(), &options))
    }
}
