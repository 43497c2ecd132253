//! The `douse` program.

fn main() -> std::process::ExitCode {
    douse_cli::run(std::env::args_os()).into()
}
