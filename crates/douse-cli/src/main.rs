//! The `douse` program.

mod arguments;
mod batch;
mod commands;
mod console;
mod help;
mod program;
mod progress;
mod values;

use std::process::ExitCode;

use clap::FromArgMatches;

fn main() -> ExitCode {
    let parsed =
        program::definition().try_get_matches().and_then(|matches| program::Program::from_arg_matches(&matches));
    let program = parsed.unwrap_or_else(|error| error.exit());
    let console = console::Console::open();
    if let Err(halt) = program.command.run(&console) {
        console.report(halt);
    }
    console.close()
}
