//! The counterexamples in `docs/boards/`, which `docs/planes.md` describes.

use std::time::Duration;

use douse::Puzzle;

use crate::support::{assert_valid, puzzle, unlimited};

/// Reads a board, and checks that it has `lit` bulbs lit, that no line improves it, and that it takes no more.
fn maximal_board(name: &str, lit: usize) -> Puzzle {
    let path = format!("{}/../../docs/boards/{name}.json", env!("CARGO_MANIFEST_DIR"));
    let puzzle = puzzle(&std::fs::read_to_string(path).unwrap());
    let lines: Vec<Vec<usize>> = (0..puzzle.game().switches()).map(|line| puzzle.game().reach(line)).collect();
    let board = puzzle.board().to_vec();
    let room = |line: &Vec<usize>| (line.len() / 2).checked_sub(line.iter().filter(|&&bulb| board[bulb] == 1).count());
    assert_eq!(board.iter().filter(|&&state| state == 1).count(), lit);
    assert!(lines.iter().all(|line| room(line).is_some()));
    let is_blocked = |bulb| lines.iter().any(|line| line.contains(&bulb) && room(line) == Some(0));
    assert!((0..board.len()).all(|bulb| board[bulb] == 1 || is_blocked(bulb)));
    puzzle
}

#[test]
fn maximal_boards_of_orders_4_and_8_are_reducible() {
    let boards = [
        ("ag-2-4-fullest", 6, 4),
        ("pg-2-8-fullest", 28, 16),
        ("ag-2-8-fullest", 28, 16),
        ("pg-2-8-maximal", 19, 13),
        ("ag-2-8-maximal", 19, 11),
    ];
    for (name, lit, fewest) in boards {
        let reduction = douse::reduce(&maximal_board(name, lit), &unlimited()).unwrap();
        assert_eq!((reduction.lit, reduction.proven), (fewest, true), "{name}");
        assert_valid(&reduction);
    }
}

#[test]
fn the_fullest_boards_of_order_16_are_reducible() {
    for name in ["pg-2-16-fullest", "ag-2-16-fullest"] {
        let board = maximal_board(name, 120);
        // The search cannot finish, and a slow machine may need longer to find a first improvement.
        let reduce =
            |step: u32| douse::reduce(&board, &unlimited().time_limit(Some(Duration::from_millis(100u64 << step))));
        assert_valid(&(0..10).filter_map(|step| reduce(step).ok()).find(|reduction| reduction.lit < 120).unwrap());
    }
}

#[test]
fn only_in_the_projective_plane_of_order_4_is_every_maximal_board_irreducible() {
    for (name, expected) in [("pg:2,4", vec![((6, 6), 168)]), ("ag:2,4", vec![((4, 4), 120), ((6, 4), 48)])] {
        let game = puzzle(name).game().clone();
        let line = |line| game.reach(line).into_iter().map(|bulb| 1u32 << bulb).sum();
        let lines: Vec<u32> = (0..game.switches()).map(line).collect();
        let is_stuck = |board: u32| lines.iter().all(|line| (line & board).count_ones() <= 2);
        let takes_more =
            |board: u32| (0..game.bulbs()).any(|bulb| board >> bulb & 1 == 0 && is_stuck(board | 1 << bulb));
        let mut found = std::collections::BTreeMap::new();
        for board in (0..1u32 << game.bulbs()).filter(|&board| board.count_ones() <= 7) {
            if is_stuck(board) && !takes_more(board) {
                let states: Vec<u8> = (0..game.bulbs()).map(|bulb| (board >> bulb & 1) as u8).collect();
                let reduction = douse::reduce(&puzzle(name).with_board(&states).unwrap(), &unlimited()).unwrap();
                *found.entry((board.count_ones(), reduction.lit)).or_insert(0) += 1;
            }
        }
        assert_eq!(Vec::from_iter(found), expected);
    }
}
