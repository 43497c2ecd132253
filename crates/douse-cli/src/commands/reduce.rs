//! `douse reduce`.

use crate::arguments::{Budget, PuzzleOptions, Resumption, Saving};
use crate::batch::Batch;
use crate::console::{Console, Halt};
use crate::stream::Spread;

const EXAMPLES: &str = "\
Examples:
  douse reduce 1101/0110/1011 --game berlekamp
  douse reduce board.txt --game pg:2,8
  douse reduce 10000/00000/00000/00000/00100     An unsolvable Lights Out board";

/// Find the fewest bulbs that can be left lit
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Reduce {
    #[command(flatten)]
    puzzles: PuzzleOptions,

    #[command(flatten)]
    saving: Saving,

    #[command(flatten)]
    budget: Budget,

    #[command(flatten)]
    resumption: Resumption,
}

impl Reduce {
    pub fn run(self, console: &Console) -> Result<(), Halt> {
        let options = self.resumption.apply(self.budget.options(console));
        let delivery = self.saving.delivery(self.resumption.needs_json())?;
        let spread = Spread { heading: "Lit", value: |reduction: &douse::Reduction| Some(reduction.lit) };
        Batch { console, puzzles: &self.puzzles, budget: &self.budget, delivery }
            .answer_with(spread, |puzzle| douse::reduce(puzzle, &options))
    }
}
