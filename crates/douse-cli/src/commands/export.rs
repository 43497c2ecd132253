//! `douse export`.

use crate::arguments::{Budget, PuzzleOptions, Saving};
use crate::batch::Batch;
use crate::console::{Console, Halt};

const EXAMPLES: &str = "\
Examples:
  douse export pg:2,2                         Which points each line holds
  douse export board.csv --output board.pbm   Convert a board";

/// Write a puzzle as JSON with its wiring listed, or its board as a file or a picture
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Export {
    #[command(flatten)]
    puzzles: PuzzleOptions,

    #[command(flatten)]
    saving: Saving,

    #[command(flatten)]
    budget: Budget,
}

impl Export {
    pub fn run(self, console: &Console) -> Result<(), Halt> {
        let (options, mut delivery) = (self.budget.options(console), self.saving.delivery(false)?);
        delivery.json |= delivery.file.is_none();
        Batch { console, puzzles: &self.puzzles, budget: &self.budget, delivery }
            .answer(|puzzle| douse::export(puzzle, &options))
    }
}
