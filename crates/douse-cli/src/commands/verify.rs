//! `douse verify`.

use douse::{Answer, Options, Status, StoredResult, Verdict};

use crate::arguments::{Printing, with};
use crate::batch::deliver;
use crate::console::{Console, Halt};
use crate::values::{self, TimeLimit};

const EXAMPLES: &str = "\
Examples:
  douse solve 9x9 --json | douse verify -
  douse verify results.jsonl
  douse worst berlekamp:10x10 --json | douse verify --thorough --strict -";

/// Check results that were saved with --json
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Verify {
    /// Files of results, or `-` for standard input
    #[arg(value_name = "FILE", required = true, value_hint = clap::ValueHint::FilePath)]
    files: Vec<String>,

    /// Repeat only the searches that take milliseconds
    #[arg(long)]
    quick: bool,

    /// Repeat every search that there is a plain method for, however long it takes
    #[arg(long, conflicts_with = "quick")]
    thorough: bool,

    /// With --thorough, the time for each result, such as 30s or 2h [default: none]
    #[arg(long, value_name = "TIME", value_parser = values::time_limit, requires = "thorough")]
    time_limit: Option<TimeLimit>,

    /// With --thorough, the threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), requires = "thorough")]
    threads: Option<u16>,

    /// With --thorough, the memory to use, such as 8G [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes, requires = "thorough")]
    max_memory: Option<u64>,

    /// Exit with 3 if a claim was left unchecked
    #[arg(long)]
    strict: bool,

    #[command(flatten)]
    printing: Printing,
}

#[derive(Default)]
struct Tally {
    valid: u64,
    not_refuted: u64,
    wrong: u64,
}

impl Verify {
    pub fn run(self, console: &Console) -> Result<(), Halt> {
        let (mut tally, mut are_several) = (Tally::default(), self.files.len() > 1);
        for file in &self.files {
            let mut results = StoredResult::open(file)?.peekable();
            while let Some(result) = console.expendable(|| results.next()) {
                are_several |= console.expendable(|| results.peek().is_some());
                let (verdict, line) = match self.check(result, console) {
                    Ok(checked) => checked,
                    Err(error) => {
                        console.report(error.into());
                        continue;
                    }
                };
                tally.add(&verdict);
                console.record(if self.strict && verdict.valid && !verdict.complete {
                    Status::Unproven
                } else {
                    verdict.status()
                });
                if are_several && !self.printing.json {
                    console
                        .write(|out| writeln!(out, "{}, line {line}: {}", file.escape_debug(), verdict.summary()))?;
                } else {
                    deliver(&verdict, &self.printing.delivery(), console)?;
                }
                if console.is_interrupted() {
                    console.record(Status::Unproven);
                    return Ok(());
                }
            }
        }
        if are_several && !self.printing.json {
            let Tally { valid, not_refuted, wrong } = tally;
            let doubtful = if not_refuted > 0 { format!(" {not_refuted} not refuted,") } else { String::new() };
            console.write(|out| writeln!(out, "\n{valid} valid,{doubtful} {wrong} wrong."))?;
        }
        if tally.not_refuted > 0 && !self.thorough && !self.printing.json {
            console.note("--thorough repeats the longer searches too");
        }
        Ok(())
    }

    fn check(&self, result: douse::Result<StoredResult>, console: &Console) -> douse::Result<(Verdict, u64)> {
        let result = result?;
        let verdict = if self.thorough {
            let mut options = Options::new().monitor(console.monitor());
            options = with(options, self.time_limit.map(|limit| limit.0), Options::time_limit);
            options = with(options, self.threads.map(usize::from), Options::threads);
            options = with(options, self.max_memory, Options::max_memory);
            douse::verify_thoroughly(&result, &options)?
        } else {
            console.expendable(|| if self.quick { douse::verify_quickly(&result) } else { douse::verify(&result) })?
        };
        Ok((verdict, result.line()))
    }
}

impl Tally {
    fn add(&mut self, verdict: &Verdict) {
        match (verdict.valid, verdict.complete) {
            (true, true) => self.valid += 1,
            (true, false) => self.not_refuted += 1,
            (false, _) => self.wrong += 1,
        }
    }
}
