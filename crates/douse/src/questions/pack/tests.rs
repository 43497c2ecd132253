use std::collections::BTreeSet;
use std::ops::ControlFlow;

use serde_json::{Value, json};

use crate::{Answer, Input, Level, Options, Pack, Puzzle, Solution, Symmetric, count_fewest, generate_pack, solve};

fn puzzle(description: Value) -> Puzzle {
    Input::new().value(description).unwrap()
}

fn made(shapes: &[Puzzle], pack: &Pack) -> (Vec<Level>, Option<String>) {
    let mut levels = Vec::new();
    let outcome = generate_pack(shapes, pack, &Options::new().time_limit(None).threads(1), |level| {
        levels.push(level);
        ControlFlow::Continue(())
    });
    (levels, outcome.err().map(|error| error.to_string()))
}

/// A board of three rows, mirrored and then turned upside down as asked.
fn image(board: &[u8], is_mirrored: bool, is_flipped: bool) -> Vec<u8> {
    let columns = board.len() / 3;
    let along = |index: usize, side: usize, is_reversed: bool| if is_reversed { side - 1 - index } else { index };
    let source =
        |cell: usize| along(cell / columns, 3, is_flipped) * columns + along(cell % columns, columns, is_mirrored);
    (0..board.len()).map(|cell| board[source(cell)]).collect()
}

fn least_image(board: &[u8]) -> Vec<u8> {
    [(false, false), (false, true), (true, false), (true, true)]
        .map(|(across, down)| image(board, across, down))
        .into_iter()
        .min()
        .unwrap()
}

#[test]
fn a_pack_that_asks_for_too_many_has_exactly_the_boards_that_brute_force_finds() {
    for description in [
        json!({"game": "3x2"}),
        json!({"game": "3x2", "goal": "same"}),
        json!({"game": "3x2", "costs": [2, 2, 3, 3, 2, 2]}),
        json!({"game": "3x2", "locked": [2, 3]}),
        json!({"game": "3x2", "rule": "lit-only"}),
        json!({"game": "3x2", "states": [2, 2, 3, 3, 2, 2]}),
        json!({"game": "3x1", "states": 4, "both_ways": true}),
        json!({"game": "berlekamp:3x2"}),
    ] {
        let shape = puzzle(description.clone());
        let (game, options) = (shape.game(), Options::new().threads(1));
        let mut boards = vec![Vec::new()];
        for bulb in 0..game.bulbs() {
            let longer = |board: Vec<u8>| (0..game.states_of(bulb)).map(move |state| [&board[..], &[state]].concat());
            boards = boards.into_iter().flat_map(longer).collect();
        }
        let facts = |board: Vec<u8>| {
            let level = shape.clone().with_board(&board).unwrap();
            let Solution::Solved(solved) = solve(&level, &options).unwrap() else { return None };
            let is_unique = count_fewest(&level, &options).is_ok_and(|count| count.solutions.to_u128() == Some(1));
            Some((solved.cost.unwrap_or(solved.presses), board, is_unique))
        };
        let solvable: Vec<_> =
            boards.into_iter().filter_map(facts).filter(|(price, ..)| (1..=5).contains(price)).collect();
        let kinds = [
            (None, (false, false)),
            (Some(Symmetric::Mirror), (true, false)),
            (Some(Symmetric::HalfTurn), (true, true)),
        ];
        for (symmetric, (across, down)) in
            kinds.into_iter().filter(|(kind, _)| game.bulbs() > 3 || *kind != Some(Symmetric::Mirror))
        {
            for (unique, distinct) in [(false, false), (true, false), (false, true)] {
                if unique && game.rule().is_some() {
                    continue;
                }
                let class = |board: &[u8]| if distinct { least_image(board) } else { board.to_vec() };
                let qualifies = |(_, board, is_unique): &&(u64, Vec<u8>, bool)| {
                    image(board, across, down) == *board && (*is_unique || !unique)
                };
                let expected: BTreeSet<_> =
                    solvable.iter().filter(qualifies).map(|(price, board, _)| (*price, class(board))).collect();
                let pack = Pack::new(1..=5, 1000).symmetric(symmetric).unique(unique).distinct(distinct);
                let (levels, error) = made(std::slice::from_ref(&shape), &pack);
                let mut found: Vec<_> =
                    levels.iter().map(|level| (level.price(), class(&level.puzzle.board().to_vec()))).collect();
                assert!(found.is_sorted_by_key(|(price, _)| *price));
                found.sort();
                assert_eq!(found, Vec::from_iter(expected), "{description} {pack:?}");
                assert!(error.unwrap().contains("of this kind"));
            }
        }
    }
}

#[test]
fn the_levels_are_spread_evenly_and_around_any_gaps() {
    let lengths = |name: &str, pack: Pack| {
        let (levels, error) = made(&[name.parse().unwrap()], &pack);
        assert_eq!(error, None);
        levels.iter().map(|level| level.presses).collect::<Vec<_>>()
    };
    assert_eq!(lengths("7x7", Pack::new(4..=20, 5)), [4, 8, 12, 16, 20]);
    assert_eq!(lengths("7x7", Pack::new(4..=6, 8)), [4, 4, 4, 5, 5, 6, 6, 6]);
    assert_eq!(lengths("6x10", Pack::new(19..=25, 6).symmetric(Some(Symmetric::Mirror))), [20, 20, 22, 22, 24, 24]);
}

#[test]
fn lengths_at_which_every_plan_has_a_tie_are_not_searched() {
    let (levels, error) = made(&["classic".parse().unwrap()], &Pack::new(13..=15, 3).unique(true));
    assert_eq!((levels.iter().map(|level| level.presses).collect::<Vec<_>>(), error), (vec![13; 3], None));
    let (levels, error) = made(&["classic".parse().unwrap()], &Pack::new(14..=14, 1).unique(true));
    assert!(levels.is_empty() && error.unwrap().contains("no level of this kind"));
}

#[test]
fn a_shape_that_is_another_turned_adds_no_distinct_levels() {
    let shapes = ["_11/111", "1_/11/11"].map(|rows| rows.parse::<Puzzle>().unwrap());
    let count = |shapes: &[Puzzle], distinct| made(shapes, &Pack::new(1..=2, 1000).distinct(distinct)).0.len();
    assert_eq!(count(&shapes, true), count(&shapes[..1], true));
    assert_eq!(count(&shapes, false), 2 * count(&shapes[..1], false));
}

#[test]
fn a_seed_gives_the_levels_of_the_first_release() {
    let first = |description: Value, presses, seed| {
        let (levels, _) = made(&[puzzle(description)], &Pack::new(presses..=presses, 2).seed(seed));
        levels.iter().map(Level::summary).collect::<Vec<_>>()
    };
    assert_eq!(
        first(json!({"game": "classic"}), 15, 1),
        ["10110/10011/00100/01000/10110", "11010/11000/00100/00011/11010"]
    );
    assert_eq!(first(json!({"game": "hex:3"}), 8, 5), ["111/0110/11111/1001/101", "010/1010/00110/1101/100"]);
    assert_eq!(first(json!({"game": "3x4", "states": 3, "goal": "same"}), 7, 9), ["1111/0012/0021", "1111/1210/1101"]);
}

#[test]
fn what_cannot_be_honoured_is_refused_by_name() {
    let mirrored = Pack::new(2..=2, 1).symmetric(Some(Symmetric::Mirror));
    for (description, pack, words) in [
        (json!({"game": "3x4", "holes": [0]}), mirrored.clone(), "its holes lack"),
        (json!({"game": "3x4", "press": "000/011/000"}), mirrored.clone(), "its wiring lacks"),
        (json!({"game": "3x4", "locked": [0]}), mirrored.clone(), "its locks"),
        (json!({"game": "orbix"}), mirrored, "no such symmetry"),
        (json!({"game": "3x4", "rule": "toggle"}), Pack::new(2..=2, 1).unique(true), "`unique` cannot honour `rule`"),
        (json!({"game": "9x9"}), Pack::new(20..=21, 1 << 50), "memory"),
    ] {
        let (levels, error) = made(&[puzzle(description)], &pack);
        assert!(levels.is_empty() && error.as_ref().is_some_and(|error| error.contains(words)), "{error:?}");
    }
}
