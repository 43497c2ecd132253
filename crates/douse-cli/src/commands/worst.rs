//! `douse worst`.

use crate::arguments::{Budget, PuzzleOptions, Resumption, Saving};
use crate::batch::Batch;
use crate::console::{Console, Halt};
use crate::stream::Spread;

const EXAMPLES: &str = "\
Examples:
  douse worst berlekamp:10x10          The most bulbs that cannot be put out
  douse worst 5x5 --distribution       How many boards need each number of presses
  douse worst ag:2,8 --time-limit 2m";

/// Find a game's hardest board
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Worst {
    #[command(flatten)]
    puzzles: PuzzleOptions,

    /// presses or lit [default: lit for berlekamp, pg and ag, and otherwise presses]
    #[arg(long)]
    measure: Option<douse::Measure>,

    /// Also count the boards at each difficulty
    #[arg(long)]
    distribution: bool,

    #[command(flatten)]
    saving: Saving,

    #[command(flatten)]
    budget: Budget,

    #[command(flatten)]
    resumption: Resumption,
}

impl Worst {
    pub fn run(self, console: &Console) -> Result<(), Halt> {
        let options = self.resumption.apply(self.budget.options(console));
        let delivery = self.saving.delivery(self.resumption.needs_json())?;
        let ask = if self.distribution { douse::distribution } else { douse::worst };
        let spread = Spread { heading: "Worst", value: |worst: &douse::Worst| Some(worst.lower_bound) };
        Batch { console, puzzles: &self.puzzles, budget: &self.budget, delivery }
            .answer_with(spread, |puzzle| ask(puzzle, self.measure, &options))
    }
}
