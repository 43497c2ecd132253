//! Files that earlier releases wrote. They are never regenerated: a new version of a format adds a file.

use douse::{Answer, Input, Options, StoredResult};

use crate::support::{puzzle, solved};

#[test]
fn puzzles_of_version_1() {
    let puzzles = Input::new().text(include_str!("../stored/puzzles-1.jsonl")).unwrap();
    let presses: Vec<u64> = puzzles.map(|puzzle| solved(&puzzle.unwrap()).presses).collect();
    assert_eq!(presses, [4, 0, 5, 3, 2, 2]);
}

#[test]
fn results_of_version_1() {
    let results = StoredResult::parse(include_str!("../stored/results-1.jsonl"));
    let verdicts: Vec<bool> = results.map(|result| douse::verify(&result.unwrap()).unwrap().valid).collect();
    assert_eq!(verdicts, [true; 10]);
}

#[test]
fn shards_of_version_1() {
    let shards = StoredResult::parse(include_str!("../stored/shards-1.jsonl")).map(Result::unwrap);
    assert!(douse::merge(shards, &Options::new()).unwrap()[0].summary().starts_with("376 presses"));
}

#[test]
fn a_checkpoint_of_version_1() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("work");
    std::fs::write(&path, include_str!("../stored/checkpoint-1.jsonl")).unwrap();
    let resumed = douse::solve(&puzzle("30x30"), &Options::new().checkpoint(path)).unwrap();
    assert_eq!(resumed.summary(), "376 presses");
}
