//! Shards and checkpoints give what one whole run gives.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use douse::{Answer, Monitor, Options, Puzzle, Status, StoredResult, Terms};
use douse_algebra::random::seeded;
use rand::Rng;
use serde_json::{Value, json};

use crate::support::{assert_valid, puzzle, stored, terms, unlimited};

type Question = fn(&Options) -> Box<dyn Answer>;

fn random_board(name: &str) -> Puzzle {
    let (puzzle, mut generator) = (puzzle(name), seeded(9));
    let board: Vec<u8> = (0..puzzle.game().bulbs()).map(|_| generator.random_range(0..2)).collect();
    puzzle.with_board(&board).unwrap()
}

/// Searches of every kind, each with the fields that may not depend on how it was run.
const SEARCHES: [(Question, &[&str]); 9] = [
    (|options| Box::new(douse::solve(&puzzle("47x47"), options).unwrap()), &["plan", "canonical"]),
    (|options| Box::new(douse::solve(&puzzle("5x5"), options).unwrap()), &["plan"]),
    (
        |options| {
            Box::new(douse::solve(&puzzle(r#"{"game": "torus:6x6", "states": 3, "goal": "same"}"#), options).unwrap())
        },
        &["plan"],
    ),
    (|options| Box::new(douse::count_fewest(&puzzle("47x47"), options).unwrap()), &["solutions", "distinct"]),
    (|options| Box::new(douse::reduce(&random_board("berlekamp:30x33"), options).unwrap()), &["lit"]),
    (|options| Box::new(douse::reduce(&random_board("ag:2,4"), options).unwrap()), &["lit"]),
    (|options| Box::new(douse::worst(&puzzle("berlekamp:8x9"), None, options).unwrap()), &["lower_bound"]),
    (|options| Box::new(douse::distribution(&puzzle("5x5"), None, options).unwrap()), &["distribution"]),
    (|options| Box::new(terms("berlekamp", Terms::Indices(9..=9), options).remove(0)), &["value"]),
];

fn optimum(answer: &dyn Answer, fields: &[&str]) -> Vec<Value> {
    let json: Value = serde_json::from_str(&answer.to_json()).unwrap();
    fields.iter().chain(&["proven"]).map(|&field| json[field].clone()).collect()
}

fn shard(ask: Question, index: u64, count: u64) -> StoredResult {
    let answer = ask(&Options::new().shard(index, count));
    assert_eq!((answer.status(), optimum(&*answer, &[])), (Status::Answered, vec![false.into()]));
    stored(&answer.to_json())
}

#[test]
fn merged_shards_give_the_whole() {
    for (ask, fields) in SEARCHES {
        let [first, second, third] = [1, 2, 3].map(|index| shard(ask, index, 3));
        let merged = douse::merge([third.clone(), first.clone(), third.clone(), second], &Options::new()).unwrap();
        assert_eq!(optimum(&*merged[0], fields), optimum(&*ask(&unlimited()), fields));
        assert_eq!((merged.len(), merged[0].status()), (1, Status::Answered));

        let partial = douse::merge([first, third], &Options::new()).unwrap().remove(0);
        assert_eq!(partial.status(), Status::Unproven);
        assert!(partial.to_json().ends_with(r#""missing_shards":[2]}"#));
        assert!(crate::support::verdict(&partial.to_json()).valid);
    }
}

#[test]
fn strangers_do_not_merge() {
    let refusal = |shards: [StoredResult; 2]| douse::merge(shards, &Options::new()).err().unwrap().to_string();
    let (ask, other) = (SEARCHES[1].0, SEARCHES[2].0);
    assert!(refusal([shard(ask, 1, 2), shard(other, 2, 2)]).contains("different puzzle"));
    assert!(refusal([shard(ask, 1, 2), shard(ask, 2, 3)]).contains("one of 3 shards"));
    assert!(refusal([shard(ask, 1, 2), stored(&ask(&Options::new()).to_json())]).contains("not a shard"));
    let unsymmetric = stored(&ask(&Options::new().shard(2, 2).symmetry(false)).to_json());
    assert!(refusal([shard(ask, 1, 2), unsymmetric]).contains("cut the work differently"));
}

/// The first release left an edge list's names out of its shards.
#[test]
fn shards_merge_whether_or_not_they_have_names() {
    let bare = json!({"bulbs": 2, "switches": [[0], [1], [0, 1]], "board": [1, 1]});
    let mut named = bare.clone();
    named["names"] = json!({"switches": ["left", "right", "both"]});
    let part = |description: &Value, index| {
        let answer = douse::solve(&puzzle(&description.to_string()), &Options::new().shard(index, 2));
        stored(&answer.unwrap().to_json())
    };
    let merged = douse::merge([part(&named, 1), part(&bare, 2)], &Options::new()).unwrap().remove(0);
    assert_eq!(optimum(&*merged, &["presses"]), [json!(1), json!(true)]);
}

#[test]
fn a_shard_may_be_rewritten_but_not_changed() {
    let json = SEARCHES[0].0(&Options::new().shard(1, 1)).to_json();
    let merged = |json: &str| douse::merge([stored(json)], &Options::new()).map(|merged| merged[0].status());
    assert_eq!(merged(&serde_json::from_str::<Value>(&json).unwrap().to_string()).unwrap(), Status::Answered);
    let changes = [
        (r#""score":"#, r#""score":1"#),
        (r#""presses":"#, r#""presses":1"#),
        (r#""shard":[1,1]"#, r#""shard":[1,2]"#),
        (r#""board":[1"#, r#""board":[0"#),
        (r#""symmetry":true"#, r#""symmetry":false"#),
    ];
    for (old, new) in changes {
        assert!(merged(&json.replacen(old, new, 1)).unwrap_err().to_string().contains("damaged"), "{new}");
    }
}

/// A shard's result with its checksum removed.
fn unsealed(answer: &dyn Answer) -> Value {
    let mut record: Value = serde_json::from_str(&answer.to_json()).unwrap();
    record["work"].as_object_mut().unwrap().remove("checksum").unwrap();
    record
}

#[test]
fn a_shard_without_a_checksum_gives_only_its_witness() {
    let record = unsealed(&*SEARCHES[0].0(&Options::new().shard(1, 1)));
    let merged = douse::merge([stored(&record.to_string())], &Options::new()).unwrap().remove(0);
    assert_eq!(optimum(&*merged, &["presses", "missing_shards"]), [json!(971), json!([1]), json!(false)]);
}

#[test]
fn a_term_is_never_taken_on_a_shards_word() {
    let mut record = unsealed(&terms("nullity", Terms::Indices(5..=5), &Options::new().shard(1, 2))[0]);
    record["value"] = json!("999");
    let merged = douse::merge([stored(&record.to_string())], &Options::new()).unwrap().remove(0);
    assert_eq!(optimum(&*merged, &["value", "missing_shards"]), [json!("2"), json!([1, 2]), json!(false)]);
}

#[test]
fn an_empty_or_cut_off_file_is_a_missing_shard() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = [1, 2].map(|index| SEARCHES[1].0(&Options::new().shard(index, 3)).to_json() + "\n");
    let mut shards = Vec::new();
    for (name, text) in [("1", &first[..]), ("2", &second[..second.len() / 2]), ("3", "")] {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        shards.extend(StoredResult::open_shard(path.to_str().unwrap(), &Options::new()).unwrap());
    }
    let merged = douse::merge(shards, &Options::new()).unwrap().remove(0);
    assert_eq!(optimum(&*merged, &["missing_shards"]), [json!([2, 3]), json!(false)]);
}

struct StopsAfter(AtomicI64);

impl Monitor for StopsAfter {
    fn should_stop(&self) -> bool {
        self.0.fetch_sub(1, Relaxed) <= 0
    }
}

#[test]
fn a_checkpoint_resumes_from_wherever_it_stopped() {
    let folder = tempfile::tempdir().unwrap();
    for (index, (ask, fields)) in SEARCHES.into_iter().enumerate() {
        let options = Options::new().checkpoint(folder.path().join(index.to_string()));
        for (questions, threads) in [(0, 1), (7, 2), (40, 1), (200, 3)] {
            let stopped = ask(&options.clone().threads(threads).monitor(Arc::new(StopsAfter(questions.into()))));
            assert!(crate::support::verdict(&stopped.to_json()).valid, "{}", stopped.to_json());
        }
        assert_eq!(optimum(&*ask(&options), fields), optimum(&*ask(&unlimited()), fields));
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), SEARCHES.len());
}

#[test]
fn a_table_resumes_after_its_saved_terms() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["nullity", "distinct", "unique-distinct"] {
        let options = Options::new().checkpoint(folder.path().join(name));
        let lines = |last, options: &Options| {
            terms(name, Terms::Indices(3..=last), options).iter().map(Answer::summary).collect::<Vec<_>>()
        };
        for last in [9, 30, 5] {
            assert_eq!(lines(last, &options), lines(last, &unlimited()));
        }
    }
}

#[test]
fn a_wrong_checkpoint_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("work");
    let options = Options::new().checkpoint(&path);
    assert_valid(&douse::solve(&puzzle("19x19"), &options).unwrap());
    let saved = std::fs::read_to_string(&path).unwrap();
    let cases = [
        (saved.clone(), "9x9", "another puzzle"),
        (saved[..saved.len() - 9].to_owned(), "19x19", "damaged"),
        (saved.replace("19x19", "19x18"), "19x18", "damaged"),
        (saved.replacen(r#""version":1"#, r#""version":3"#, 1), "19x19", "version 3"),
        ("my notes\n".to_owned(), "19x19", "not a douse checkpoint"),
    ];
    for (text, name, cause) in cases {
        std::fs::write(&path, &text).unwrap();
        assert!(douse::solve(&puzzle(name), &options).unwrap_err().to_string().contains(cause), "{cause}");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    }
}
