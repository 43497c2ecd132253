//! `verify_thoroughly` confirms true optima, and refutes false ones with something better.

use std::time::Duration;

use douse::{Answer, Counterexample, Measure, Options, Question, Verdict};
use serde_json::{Value, json};

use crate::support::{puzzle, solved, stored, unlimited};

fn thoroughly(result: &Value) -> douse::Result<Verdict> {
    douse::verify_thoroughly(&stored(&result.to_string()), &Options::new())
}

fn answer(question: Value, text: &str) -> Value {
    let question: Question = serde_json::from_value(question).unwrap();
    serde_json::from_str(&question.ask(&puzzle(text), &unlimited()).unwrap().answer().to_json()).unwrap()
}

fn worst(text: &str, measure: Measure) -> Value {
    serde_json::from_str(&douse::worst(&puzzle(text), Some(measure), &unlimited()).unwrap().to_json()).unwrap()
}

fn distribution(text: &str, measure: Measure) -> Value {
    serde_json::from_str(&douse::distribution(&puzzle(text), Some(measure), &unlimited()).unwrap().to_json()).unwrap()
}

/// A board for Berlekamp's game, with weights from 1 to `heaviest`.
fn array(rows: usize, columns: usize, heaviest: usize) -> String {
    let noise = |bulb: usize| bulb * bulb * bulb % 1009;
    let mut array = json!({"game": format!("berlekamp:{rows}x{columns}")});
    array["board"] = (0..rows * columns).map(|bulb| noise(bulb) % 2).collect();
    if heaviest > 1 {
        array["weights"] = (0..rows * columns).map(|bulb| 1 + noise(bulb) / 2 % heaviest).collect();
        array["locked"] = json!([0, rows + 1]);
    }
    array.to_string()
}

/// The toric code, whose distance is its side.
fn toric(side: usize) -> String {
    let edge = |row: usize, column: usize, is_down: usize| 2 * (row % side * side + column % side) + is_down;
    let (cells, back) = (|| (0..side * side).map(|cell| (cell / side, cell % side)), side - 1);
    let stars = cells().map(|(y, x)| [edge(y, x, 0), edge(y, x, 1), edge(y, x + back, 0), edge(y + back, x, 1)]);
    let faces = cells().map(|(y, x)| [edge(y, x, 0), edge(y, x, 1), edge(y + 1, x, 0), edge(y, x + 1, 1)]);
    json!({"n": 2 * side * side, "checks": {"X": stars.collect::<Vec<_>>(), "Z": faces.collect::<Vec<_>>()}})
        .to_string()
}

fn with(mut result: Value, changes: Value) -> Value {
    result.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    result
}

/// The thorough checks find the result false, and only in that something is better.
fn counterexample(result: &Value) -> Counterexample {
    let verdict = thoroughly(result).unwrap();
    assert_eq!(verdict.wrong.len(), 1, "{:?}", verdict.wrong);
    assert!(
        verdict.to_json().contains(r#""counterexample":{"value""#)
            && verdict.describe(&douse::Style::new()).contains("comes to")
    );
    verdict.counterexample.unwrap()
}

#[test]
fn what_a_usual_check_leaves_is_confirmed() {
    let results = [
        answer(json!({"command": "solve"}), "39x39"),
        answer(json!({"command": "reduce"}), &array(33, 31, 1)),
        answer(json!({"command": "reduce"}), &array(30, 32, 9)),
        answer(json!({"command": "distance", "count": true}), &toric(7)),
        worst("berlekamp:7x26", Measure::Lit),
        worst("berlekamp:10x9", Measure::Lit),
        worst("7x7", Measure::Presses),
        distribution("5x5", Measure::Presses),
        distribution("pg:2,4", Measure::Lit),
        distribution(r#"{"game": "2x3", "states": 3, "goal": "same"}"#, Measure::Presses),
        distribution(r#"{"game": "berlekamp:2x3", "states": 4}"#, Measure::Lit),
        worst(
            r#"{"game": "2x3", "states": 4, "both_ways": true, "locked": [1], "costs": [1, 2, 3, 1, 2, 5]}"#,
            Measure::Presses,
        ),
        worst(r#"{"game": "1x4", "states": [2, 3, 4, 2], "goal": [1, null, 0, 0]}"#, Measure::Presses),
    ];
    for result in results {
        assert!(!douse::verify_quickly(&stored(&result.to_string())).unwrap().complete, "{result}");
        let verdict = thoroughly(&result).unwrap();
        assert!(verdict.valid && verdict.complete, "{}", verdict.summary());
    }
}

/// The places of all numbers, flags and counts, with only the ends of each array.
fn leaves(value: &Value, pointer: &str, found: &mut Vec<String>) {
    const CLAIM_NOTHING: [&str; 6] = ["version", "puzzle", "command", "method", "bound_by", "proof_seconds"];
    match value {
        Value::Object(fields) => {
            for (name, field) in fields.iter().filter(|(name, _)| !CLAIM_NOTHING.contains(&name.as_str())) {
                leaves(field, &format!("{pointer}/{name}"), found);
            }
        }
        Value::Array(entries) => {
            for index in [0, entries.len() - 1] {
                leaves(&entries[index], &format!("{pointer}/{index}"), found);
            }
        }
        _ => found.push(pointer.to_owned()),
    }
}

#[test]
fn damage_to_any_field_is_found() {
    let results = [
        answer(json!({"command": "solve"}), "16x16"),
        answer(json!({"command": "reduce"}), &array(9, 8, 9)),
        answer(json!({"command": "distance", "count": true}), &toric(3)),
        distribution("berlekamp:4x4", Measure::Lit),
        distribution("3x3", Measure::Presses),
    ];
    for result in results {
        let mut pointers = Vec::new();
        leaves(&result, "", &mut pointers);
        for pointer in pointers {
            let damages = match result.pointer(&pointer).unwrap() {
                // To withdraw one of these claims is no damage.
                Value::Bool(true) if pointer.ends_with("proven") || pointer.ends_with("canonical") => vec![],
                Value::Bool(flag) => vec![json!(!flag)],
                Value::Number(number) => [-1, 1].map(|step| json!(number.as_i64().unwrap() + step)).to_vec(),
                Value::String(text) => vec![json!(format!("{text}1"))],
                _ => vec![json!(1)],
            };
            for damage in damages {
                let mut damaged = result.clone();
                *damaged.pointer_mut(&pointer).unwrap() = damage;
                assert!(!thoroughly(&damaged).is_ok_and(|verdict| verdict.valid), "{pointer} in {damaged}");
            }
        }
    }
}

#[test]
fn a_false_fewest_is_refuted_by_a_shorter_plan() {
    let board = puzzle("39x39");
    let (best, quiet) = (solved(&board), douse::info(&board, &unlimited()).unwrap().with_quiet_patterns(&unlimited()));
    let quiet: Value = serde_json::from_str(&quiet.unwrap().to_json()).unwrap();
    let other = quiet["quiet_patterns"].as_array().unwrap().iter().map(|pattern| {
        let plan = best.plan.iter().zip(pattern.as_array().unwrap());
        plan.map(|(press, added)| u64::from(press) ^ added.as_u64().unwrap()).collect::<Vec<_>>()
    });
    let claiming = |plan: Vec<u64>| {
        let presses: u64 = plan.iter().sum();
        let changes = json!({"plan": plan, "presses": presses, "lower_bound": presses, "canonical": false});
        with(answer(json!({"command": "solve"}), "39x39"), changes)
    };
    let forged = claiming(
        other
            .filter(|plan| plan.iter().sum::<u64>() > best.presses)
            .min_by_key(|plan| plan.iter().sum::<u64>())
            .unwrap(),
    );
    let better = counterexample(&forged);
    let mut mended = claiming(better.plan.unwrap().counts().map(u64::from).collect());
    assert!(better.value < forged["presses"].as_u64().unwrap() && mended["presses"] == better.value);
    mended = with(mended, json!({"lower_bound": best.presses, "proven": false}));
    assert!(thoroughly(&mended).unwrap().valid);
}

#[test]
fn a_false_best_play_is_refuted_by_a_better_one() {
    for text in [array(25, 27, 1), r#"{"game": "4x4", "states": 3, "lit_bulbs": [0, 1, 2, 4, 5, 9]}"#.to_owned()] {
        let (start, result) = (puzzle(&text), answer(json!({"command": "reduce"}), &text));
        let lit = start.board().iter().filter(|&state| state != 0).count() as u64;
        let plan = vec![0; start.game().switches()];
        let idle = json!({"plan": plan, "board": start.board(), "lit": lit, "lower_bound": lit, "reducible": false});
        let better = counterexample(&with(result, idle));
        let mut board = start.board().to_vec();
        for (switch, presses) in better.plan.unwrap().counts().enumerate() {
            for bulb in start.game().reach(switch) {
                board[bulb] = (board[bulb] + presses as u8) % start.game().states();
            }
        }
        assert!(better.value < lit && board.iter().filter(|&&state| state != 0).count() as u64 == better.value);
    }
}

#[test]
fn a_false_worst_case_is_refuted_by_a_harder_board() {
    let three_states = r#"{"game": "2x3", "states": 3, "goal": [1, 2, 0, 0, 0, 1]}"#;
    let cases = [("berlekamp:9x7", Measure::Lit), ("berlekamp:9x10", Measure::Lit), ("ag:2,4", Measure::Lit)];
    for (text, measure) in cases.into_iter().chain([("5x5", Measure::Presses), (three_states, Measure::Presses)]) {
        let result = worst(text, measure);
        let depth = result["upper_bound"].as_u64().unwrap();
        let better = counterexample(&with(result, json!({"lower_bound": depth - 1, "upper_bound": depth - 1})));
        let harder = puzzle(text).with_board(&better.board.unwrap().to_vec()).unwrap();
        let found = match measure {
            Measure::Lit => douse::reduce(&harder, &unlimited()).unwrap().lit,
            _ => solved(&harder).presses,
        };
        assert_eq!((better.value, found), (depth, depth), "{text}");
    }
}

#[test]
fn a_counterexample_is_shown_as_it_can_be_typed() {
    let forged = with(worst("berlekamp:3x5", Measure::Lit), json!({"lower_bound": 1, "upper_bound": 1}));
    let text = thoroughly(&forged).unwrap().describe(&douse::Style::new());
    let typed = puzzle(text.split_whitespace().last().unwrap());
    assert_eq!((typed.game().shape(), typed.board()), (Some(vec![3, 5]), &counterexample(&forged).board.unwrap()));
}

#[test]
fn a_false_distance_is_refuted_by_a_lighter_pattern() {
    // Switches 7 and 76 cancel each other. The other quiet patterns have at least four presses.
    let mut switches: Vec<Vec<usize>> = (0..40).map(|switch| vec![switch]).collect();
    switches.extend((0..36).map(|first| vec![first, first + 1, first + 3]).chain([vec![7]]));
    let result = answer(json!({"command": "distance"}), &json!({"bulbs": 40, "switches": switches}).to_string());
    let plan: Vec<u8> = (0..77).map(|switch| u8::from([0, 1, 3, 40].contains(&switch))).collect();
    let better = counterexample(&with(result, json!({"plan": plan, "distance": 4, "lower_bound": 4})));
    let pressed: Vec<usize> = (0..77).filter(|&switch| better.plan.as_ref().unwrap().get(switch) == Some(1)).collect();
    assert_eq!((better.value, pressed), (2, vec![7, 76]));
}

#[test]
fn a_check_that_runs_out_of_time_claims_nothing() {
    let result = stored(&worst("berlekamp:11x11", Measure::Lit).to_string());
    let verdict = douse::verify_thoroughly(&result, &Options::new().time_limit(Some(Duration::ZERO))).unwrap();
    assert!(verdict.valid && verdict.unchecked.contains(&"no board is worse than 43".to_owned()));
    assert!(douse::verify_thoroughly(&result, &Options::new().method("local")).is_err());
}
