//! `douse verify`.

use douse::{Answer, Status, StoredResult};

use crate::arguments::Printing;
use crate::batch::deliver;
use crate::console::{Console, Halt};

const EXAMPLES: &str = "\
Examples:
  douse solve 9x9 --json | douse verify -
  douse verify results.jsonl";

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

    #[command(flatten)]
    printing: Printing,
}

impl Verify {
    pub fn run(self, console: &Console) -> Result<(), Halt> {
        let (mut valid, mut wrong, mut is_brief) = (0, 0, self.files.len() > 1);
        let verify = if self.quick { douse::verify_quickly } else { douse::verify };
        for file in &self.files {
            let mut results = StoredResult::open(file)?.peekable();
            while let Some(result) = console.expendable(|| results.next()) {
                is_brief |= console.expendable(|| results.peek().is_some());
                match result.and_then(|result| Ok((console.expendable(|| verify(&result))?, result.line()))) {
                    Err(error) => console.report(error.into()),
                    Ok((verdict, _)) if !is_brief || self.printing.json => {
                        deliver(&verdict, &self.printing.delivery(), console)?
                    }
                    Ok((verdict, line)) => {
                        *(if verdict.status() == Status::Answered { &mut valid } else { &mut wrong }) += 1;
                        console.record(verdict.status());
                        console.write(|out| {
                            writeln!(out, "{}, line {line}: {}", file.escape_debug(), verdict.summary())
                        })?;
                    }
                }
            }
        }
        if is_brief && !self.printing.json {
            console.write(|out| writeln!(out, "\n{valid} valid, {wrong} wrong."))?;
        }
        Ok(())
    }
}
