//! The questions that have one result for a puzzle.

use douse::{Options, Puzzle};
use pyo3::prelude::*;

use crate::row::Row;

/// The Python class of this name: a command of the program, with its own flags.
#[derive(FromPyObject)]
pub struct Question {
    command: String,
    any: bool,
    hint: bool,
    repair: bool,
    fewest: bool,
    quiet_patterns: bool,
    chase_table: bool,
    measure: Option<String>,
    distribution: bool,
}

impl Question {
    pub fn ask(&self, puzzle: &Puzzle, options: &Options) -> douse::Result<Box<dyn Row>> {
        Ok(match self.command.as_str() {
            "solve" => {
                let solution =
                    if self.any { douse::solve_any(puzzle, options) } else { douse::solve(puzzle, options) }?;
                let solution = if self.repair { solution.with_repair(options) } else { solution };
                Box::new(if self.hint { solution.into_hint() } else { solution })
            }
            "reduce" => Box::new(douse::reduce(puzzle, options)?),
            "count" if self.fewest => Box::new(douse::count_fewest(puzzle, options)?),
            "count" => Box::new(douse::count(puzzle, options)?),
            "info" => {
                let info = douse::info(puzzle, options)?;
                let info = if self.quiet_patterns { info.with_quiet_patterns(options)? } else { info };
                Box::new(if self.chase_table { info.with_chase_table(options)? } else { info })
            }
            "worst" => {
                let ask = if self.distribution { douse::distribution } else { douse::worst };
                Box::new(ask(puzzle, self.measure.as_deref().map(str::parse).transpose()?, options)?)
            }
            "stuck" => Box::new(douse::stuck(puzzle.game(), options)?),
            "export" => Box::new(douse::export(puzzle, options)?),
            other => unreachable!("the package has no command {other}"),
        })
    }
}
