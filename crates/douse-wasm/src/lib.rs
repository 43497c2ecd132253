//! What the web page asks of douse. A request and its reply are JSON, typed for the page in `web/src/protocol.ts`.

mod questions;
mod spec;

use std::sync::Arc;
use std::time::Duration;

use douse::{Monitor, Options};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

/// A phone's browser ends a page that takes much more.
const MEMORY: u64 = 512 << 20;

#[wasm_bindgen]
extern "C" {
    /// The worker defines it.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(share: f64);
}

/// The fields of every question. Each reads those that it needs.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Request {
    puzzle: spec::Spec,
    seconds: f64,
    presses: u64,
    seed: u64,
    limit: usize,
    /// Whether any plan will do.
    any: bool,
    /// Whether to give a PNG in place of the arrays.
    picture: bool,
    text: String,
    game: Option<String>,
    states: Option<u8>,
    on: Option<String>,
    format: Option<String>,
    ragged: bool,
}

impl Request {
    fn options(&self) -> Options {
        let limit = Duration::try_from_secs_f64(self.seconds).ok().filter(|limit| !limit.is_zero());
        Options::new().threads(1).max_memory(MEMORY).time_limit(limit).monitor(Arc::new(Progress))
    }
}

struct Progress;

impl Monitor for Progress {
    fn progress(&self, _: &str, done: u64, total: u64) {
        if total > 0 {
            report_progress(done as f64 / total as f64);
        }
    }
}

/// The reply to a question.
#[wasm_bindgen(getter_with_clone)]
pub struct Reply {
    /// The answer, or an object whose `error` says why there is none.
    pub json: String,
    /// The picture, if one was asked for.
    pub png: Option<Vec<u8>>,
}

impl From<serde_json::Value> for Reply {
    fn from(answer: serde_json::Value) -> Self {
        Self { json: answer.to_string(), png: None }
    }
}

/// Why there is no answer.
struct Failure {
    message: String,
    help: Option<String>,
}

impl Failure {
    fn new(message: impl ToString) -> Self {
        Self { message: message.to_string(), help: None }
    }

    fn to_json(&self) -> serde_json::Value {
        json!({ "error": self.message, "help": self.help })
    }
}

impl From<douse::Error> for Failure {
    fn from(error: douse::Error) -> Self {
        // The help for a lack of memory names an option that the page does not have.
        let help = error.help().filter(|_| error.kind() != douse::ErrorKind::TooLarge).map(str::to_owned);
        Self { message: error.to_string(), help }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::new(error)
    }
}

/// Answers one question. `file` holds the bytes to `read` where they are not in the request as text.
#[wasm_bindgen]
pub fn ask(question: &str, request: &str, file: Option<Vec<u8>>) -> Reply {
    let answer = || {
        let request: Request = serde_json::from_value(serde_json::from_str(request)?)?;
        match question {
            "catalogue" => Ok(questions::catalogue()),
            "read" => questions::read(&request, file.as_deref()),
            "describe" => questions::describe(&request),
            "solve" => questions::solve(&request),
            "reduce" => questions::reduce(&request),
            "generate" => questions::generate(&request),
            "quiet" => questions::quiet(&request),
            "shortest" => questions::shortest(&request),
            "worst" => questions::worst(&request),
            _ => Err(Failure::new(format!("there is no question `{question}`"))),
        }
    };
    answer().unwrap_or_else(|failure| failure.to_json().into())
}
