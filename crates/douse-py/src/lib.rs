//! The native half of the Python package, `douse._native`.
//!
//! It only carries values across. The public API, its checks and its waiting loop are in `python/douse`. No thread
//! that starts here touches the interpreter, so a search needs no GIL and cannot hold up Python's exit.

mod answer;
mod job;
mod puzzle;
mod question;
mod row;
mod stack;
mod verbs;

use std::ffi::OsString;

use douse::ErrorKind;
use pyo3::exceptions::{PyMemoryError, PyOSError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;

/// The built-in exception for an error of the library.
fn raised(error: douse::Error) -> PyErr {
    let message = in_keywords(&error.help().map_or(error.to_string(), |help| format!("{error}; {help}")));
    match error.kind() {
        ErrorKind::TooLarge => PyMemoryError::new_err(message),
        ErrorKind::Stopped => PyTimeoutError::new_err(message),
        ErrorKind::Io => PyOSError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// Respells the program's options, such as `--max-memory`, as Python's keywords.
fn in_keywords(message: &str) -> String {
    const OPTIONS: [&str; 11] =
        ["format", "game", "goal", "max-memory", "method", "no-self", "on", "press", "ragged", "states", "time-limit"];
    OPTIONS.iter().fold(message.to_owned(), |message, option| {
        let keyword = format!("{}=", option.replace('-', "_"));
        message.replace(&format!("--{option}"), &keyword)
    })
}

/// Runs the `douse` program and gives its exit code.
#[pyfunction]
fn run_program(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| douse_cli::run(arguments))
}

#[pymodule(name = "_native")]
fn native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<answer::Answer>()?;
    module.add_class::<answer::Output>()?;
    module.add_class::<job::Job>()?;
    module.add_class::<puzzle::Puzzle>()?;
    module.add_class::<puzzle::Reader>()?;
    module.add_class::<verbs::Verbs>()?;
    module.add_function(wrap_pyfunction!(run_program, module)?)
}
