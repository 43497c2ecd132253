//! The fields of a result that Python reads without JSON: those of a batch's columns, and the vast arrays.

use douse::{Count, Evidence, Pattern, Quantity, Reduction, Solution};

/// Stands for a field that is absent or null.
pub const ABSENT: i64 = -1;

/// Stands for a count that does not fit.
const TOO_LARGE: i64 = -2;

/// A result with the same fields, in the same order, whatever the board.
pub trait Row: douse::Answer {
    /// Each whole number, with 0 and 1 for false and true.
    fn numbers(&self, _each: &mut dyn FnMut(&'static str, i64)) {}

    /// Each array.
    fn patterns(&self, _each: &mut dyn FnMut(&'static str, Option<&Pattern>)) {}

    fn evidence(&self) -> Option<&Evidence> {
        None
    }
}

fn number(value: Option<impl TryInto<i64>>) -> i64 {
    value.map_or(ABSENT, |value| value.try_into().unwrap_or(TOO_LARGE))
}

impl Row for Solution {
    fn numbers(&self, each: &mut dyn FnMut(&'static str, i64)) {
        let solved = if let Self::Solved(solved) = self { Some(solved) } else { None };
        each("solvable", solved.is_some().into());
        each("presses", number(solved.map(|solved| solved.presses)));
        each("lower_bound", number(solved.map(|solved| solved.lower_bound)));
        each("proven", number(solved.map(|solved| solved.proven)));
        each("canonical", number(solved.map(|solved| solved.canonical)));
    }

    fn patterns(&self, each: &mut dyn FnMut(&'static str, Option<&Pattern>)) {
        let (plan, certificate) = match self {
            Self::Solved(solved) => (Some(&solved.plan), None),
            Self::Unsolvable(unsolvable) => (None, Some(&unsolvable.certificate)),
        };
        each("plan", plan);
        each("certificate", certificate);
    }

    fn evidence(&self) -> Option<&Evidence> {
        if let Self::Solved(solved) = self { Some(&solved.evidence) } else { None }
    }
}

impl Row for Reduction {
    fn numbers(&self, each: &mut dyn FnMut(&'static str, i64)) {
        each("lit", number(Some(self.lit)));
        each("lower_bound", number(Some(self.lower_bound)));
        each("proven", self.proven.into());
        each("reducible", number(self.reducible));
    }

    fn patterns(&self, each: &mut dyn FnMut(&'static str, Option<&Pattern>)) {
        each("plan", Some(&self.plan));
        each("board", Some(&self.board));
    }

    fn evidence(&self) -> Option<&Evidence> {
        Some(&self.evidence)
    }
}

impl Row for Count {
    fn numbers(&self, each: &mut dyn FnMut(&'static str, i64)) {
        let saturated = |count: &Quantity| count.to_u128().unwrap_or(u128::MAX);
        each("solvable", self.solvable.into());
        each("solutions", number(Some(saturated(&self.solutions))));
        each("distinct", number(self.distinct.as_ref().map(saturated)));
        each("symmetry_order", number(self.symmetry_order));
        each("proven", self.proven.into());
        each("presses", number(self.presses));
        each("lower_bound", number(self.lower_bound));
    }
}

impl Row for douse::ListedPlan {
    fn numbers(&self, each: &mut dyn FnMut(&'static str, i64)) {
        each("presses", number(Some(self.presses)));
    }

    fn patterns(&self, each: &mut dyn FnMut(&'static str, Option<&Pattern>)) {
        each("plan", Some(&self.plan));
    }
}

impl Row for douse::Export {}
impl Row for douse::Info {}
impl Row for douse::Level {}
impl Row for douse::SolvableBoard {}
impl Row for douse::Stuck {}
impl Row for douse::Term {}
impl Row for douse::Verdict {}
impl Row for douse::Worst {}
