//! Shorthands that the tests share.

use std::ops::ControlFlow;

use douse::{Answer, Options, Puzzle, Selection, Solution, Solved, StoredResult, Terms, Verdict};

pub fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap()
}

pub fn unlimited() -> Options {
    Options::new().time_limit(None)
}

pub fn solved(puzzle: &Puzzle) -> Solved {
    match douse::solve(puzzle, &unlimited()).unwrap() {
        Solution::Solved(solved) => solved,
        Solution::Unsolvable(_) => panic!("{} is unsolvable", puzzle.to_json()),
    }
}

pub fn listed(puzzle: &Puzzle, selection: Selection) -> Vec<Vec<u8>> {
    let mut plans = Vec::new();
    let keep = |listed: douse::ListedPlan| {
        plans.push(listed.plan.to_vec());
        ControlFlow::Continue(())
    };
    douse::list(puzzle, selection, &unlimited(), keep).unwrap();
    plans
}

pub fn terms(name: &str, terms: Terms, options: &Options) -> Vec<douse::Term> {
    let mut found = Vec::new();
    let keep = |term| {
        found.push(term);
        ControlFlow::Continue(())
    };
    douse::table(name, terms, options, keep).unwrap();
    found
}

pub fn values(name: &str, last: u64) -> Vec<u64> {
    let value = |term: douse::Term| term.value.unwrap().parse().unwrap();
    terms(name, Terms::Indices(1..=last), &unlimited()).into_iter().map(value).collect()
}

pub fn stored(json: &str) -> StoredResult {
    StoredResult::parse(json).next().unwrap().unwrap()
}

pub fn verdict(json: &str) -> Verdict {
    douse::verify_quickly(&stored(json)).unwrap()
}

/// Checks that `verify` accepts the answer, and that it can be shown.
pub fn assert_valid(answer: &dyn Answer) {
    let verdict = verdict(&answer.to_json());
    assert!(verdict.valid && !verdict.checked.is_empty(), "{:?} in {}", verdict.wrong, answer.to_json());
    assert!(answer.describe(&douse::Style::new().width(20)).ends_with('\n') && !answer.summary().contains('\n'));
}
