//! What `verify` found, claim by claim.

use crate::error::{Error, quoted};
use crate::model::Game;
use crate::questions::Status;
pub use crate::questions::findings::Counterexample;
use crate::questions::findings::{Findings, Unknown};
use crate::questions::record::{Line, Record};
use crate::questions::report::{Files, Report};
use crate::write::Style;
use crate::write::sheet::Sheet;
use crate::write::text::describe::{Describe, typed};

/// What [`verify`](crate::verify) found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether everything that was checked holds.
    pub valid: bool,
    /// Whether every claim was checked.
    pub complete: bool,
    /// The claims that were checked and hold.
    pub checked: Vec<String>,
    /// The claims that were checked and are false.
    pub wrong: Vec<String>,
    /// The claims that were not checked, most often because they rest on a search too long to repeat.
    pub unchecked: Vec<String>,
    /// What refutes the first false claim that nothing is better, where a search found it.
    pub counterexample: Option<Counterexample>,
    pub(super) subject: String,
    /// The counterexample, as a line for people.
    refutation: Option<String>,
}

/// What became of a claim.
pub(super) enum Standing {
    Holds,
    Fails(Option<Counterexample>),
    Unchecked,
}

impl From<bool> for Standing {
    fn from(holds: bool) -> Self {
        if holds { Self::Holds } else { Self::Fails(None) }
    }
}

impl From<Option<bool>> for Standing {
    fn from(holds: Option<bool>) -> Self {
        holds.map_or(Self::Unchecked, Self::from)
    }
}

/// Why the checks of a result ended early.
pub(super) enum Failure {
    Wrong(String),
    Unreadable(Error),
}

pub(super) type Checked = Result<(), Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Unreadable(error)
    }
}

impl Verdict {
    pub(super) fn claim(&mut self, claim: impl Into<String>, standing: impl Into<Standing>) {
        let list = match standing.into() {
            Standing::Holds => &mut self.checked,
            Standing::Fails(counterexample) => {
                self.counterexample = self.counterexample.take().or(counterexample);
                &mut self.wrong
            }
            Standing::Unchecked => &mut self.unchecked,
        };
        list.push(claim.into());
    }

    pub(super) fn bounds(&mut self, lower: u64, upper: u64, proven: bool) {
        let consistent = if proven { lower == upper } else { lower <= upper };
        self.claim(format!("the bounds {lower} and {upper} agree with `proven`"), consistent);
    }

    /// Lists the fields that douse does not know.
    pub(super) fn leaves(&mut self, other: Unknown) {
        self.unchecked.extend(other.keys().map(|name| format!("the unknown field {}", quoted(name))));
    }

    /// Refutes each field that is present though it has no place in such a result.
    pub(super) fn forbids<const N: usize>(&mut self, result: &str, fields: [(&str, bool); N]) {
        for (name, _) in fields.into_iter().filter(|&(_, is_present)| is_present) {
            self.claim(format!("{result} has `{name}`"), false);
        }
    }

    /// Writes out any counterexample in the rows of its game, as it can be typed.
    pub(super) fn spell_counterexample(&mut self, game: &Game) {
        let (name, value, rows) = match &self.counterexample {
            Some(Counterexample { value, plan: Some(plan), .. }) => {
                ("plan", value, typed(&Sheet::of_switches(game), game, plan))
            }
            Some(Counterexample { value, board: Some(board), .. }) => {
                ("board", value, typed(&Sheet::of_bulbs(game), game, board))
            }
            _ => return,
        };
        self.refutation = Some(format!("  this {name} comes to {value}: {rows}"));
    }

    pub(super) fn concluded(self) -> Self {
        Self { valid: self.wrong.is_empty(), complete: self.unchecked.is_empty(), ..self }
    }
}

impl Report for Verdict {
    fn line(&self, _: &Files) -> Line<'_> {
        let Self { valid, complete, subject, checked, wrong, unchecked, counterexample, .. } = self.clone();
        Line::Result(Record::bare(Findings::Verify {
            valid,
            complete,
            subject,
            checked,
            wrong,
            unchecked,
            counterexample,
        }))
    }

    fn own_status(&self) -> Status {
        if self.valid { Status::Answered } else { Status::Refuted }
    }
}

impl Describe for Verdict {
    fn headline(&self) -> String {
        let standing = match (self.valid, self.complete) {
            (false, _) => "WRONG",
            (true, false) => "not refuted",
            (true, true) => "valid",
        };
        format!("{}: {standing}", self.subject)
    }

    fn paragraphs(&self, _: &Style) -> Vec<String> {
        let lists = [("false", &self.wrong), ("checked", &self.checked), ("not checked", &self.unchecked)];
        let labelled = |(label, claims): (&str, &Vec<String>)| -> Vec<String> {
            claims.iter().map(|claim| format!("  {label}: {claim}")).collect()
        };
        lists.into_iter().flat_map(labelled).chain(self.refutation.clone()).collect()
    }

    fn one_line(&self) -> String {
        match (self.wrong.first(), self.complete) {
            (Some(claim), _) => format!("{}; false: {claim}", self.headline()),
            (None, true) => format!("{}, checked in full", self.headline()),
            (None, false) => format!("{}; not checked: {}", self.headline(), self.unchecked.join("; ")),
        }
    }

    fn full_text(&self, style: &Style) -> String {
        std::iter::once(self.headline() + ".").chain(self.paragraphs(style)).map(|line| line + "\n").collect()
    }
}
