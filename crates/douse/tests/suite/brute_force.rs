//! Every question, on small games of every kind, against trying every plan on every board.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use douse::{Answer, Game, GameBuilder, Goal, Measure, Puzzle, Selection, Solution};
use douse_algebra::random::{Generator, seeded};
use rand::Rng;

use crate::support::{assert_valid, listed, unlimited};

const MOST_WORDS: usize = 5000;

fn words(states: u8, len: usize) -> Vec<Vec<u8>> {
    let extend = |word: Vec<u8>| (0..states).map(move |digit| [&word[..], &[digit]].concat());
    (0..len).fold(vec![Vec::new()], |words, _| words.into_iter().flat_map(extend).collect())
}

fn play(game: &Game, board: &[u8], plan: &[u8]) -> Vec<u8> {
    let mut board = board.to_vec();
    for (switch, times) in plan.iter().enumerate() {
        game.reach(switch).into_iter().for_each(|bulb| board[bulb] = (board[bulb] + times) % game.states());
    }
    board
}

fn goals(puzzle: &Puzzle) -> Vec<Vec<u8>> {
    let (states, uniform) = (puzzle.game().states(), |state| vec![state; puzzle.game().bulbs()]);
    match puzzle.goal() {
        Goal::Off => vec![uniform(0)],
        Goal::On => vec![uniform(states - 1)],
        Goal::Board(board) => vec![board.clone()],
        _ => (0..states).map(uniform).collect(),
    }
}

fn lit(goals: &[Vec<u8>], board: &[u8]) -> u64 {
    goals.iter().map(|goal| goal.iter().zip(board).filter(|(goal, state)| goal != state).count() as u64).min().unwrap()
}

fn sum(plan: &[u8]) -> u64 {
    plan.iter().map(|&times| u64::from(times)).sum()
}

fn games(generator: &mut Generator) -> Vec<Game> {
    let names = "1x1 1x5 2x3 3x2 2x2 3x4 2x2x2 torus:2x3 torus:3x3 torus:1x4 cylinder:2x3 cylinder:3x3 ring:6 ring:2 \
                 hex:2 triangle:3 triangle:4 berlekamp:2x3 berlekamp:3x3 berlekamp:1x4 pg:2,2 ag:2,2 ag:2,3 merlin orbix";
    let mut builders: Vec<GameBuilder> = names.split_whitespace().map(Game::builder).collect();
    for press in ["x", "king", "knight", "rowcol", "011/010/000", "110"] {
        builders.extend(
            ["2x3", "3x3", "torus:3x2"].map(|name| Game::builder(name).press(press).no_self(generator.random())),
        );
    }
    builders.extend([
        Game::builder("3x3").holes([0, 8]),
        Game::builder("berlekamp:2x3").holes([1]),
        Game::builder("hex:2").holes([3]),
    ]);
    for _ in 0..12 {
        let (bulbs, switches) = (generator.random_range(1..6), generator.random_range(0..6));
        let mut list = |_| (0..generator.random_range(0..5)).map(|_| generator.random_range(0..bulbs)).collect();
        builders.push(GameBuilder::wired(bulbs, (0..switches).map(&mut list).collect()));
    }
    let with_states = |builder: GameBuilder| [2, 3, 4, 6].map(|states| builder.clone().states(states).build().unwrap());
    let is_small = |game: &Game| usize::from(game.states()).pow(game.bulbs().max(game.switches()) as u32) <= MOST_WORDS;
    builders.into_iter().flat_map(with_states).filter(is_small).collect()
}

/// Each game with each kind of goal, from a board that is all 1, solvable or arbitrary.
fn puzzles(seed: u64) -> Vec<Puzzle> {
    let mut generator = seeded(seed);
    let mut puzzles = Vec::new();
    for game in games(&mut generator) {
        let mut random = |len| (0..len).map(|_| generator.random_range(0..game.states())).collect::<Vec<u8>>();
        for goal in [Goal::Off, Goal::On, Goal::Same, Goal::Board(random(game.bulbs()))] {
            let puzzle = Puzzle::new(game.clone()).with_goal(goal).unwrap();
            let boards = [play(&game, goals(&puzzle).last().unwrap(), &random(game.switches())), random(game.bulbs())];
            puzzles.extend(boards.map(|board| puzzle.clone().with_board(&board).unwrap()));
            puzzles.push(puzzle);
        }
    }
    puzzles
}

#[test]
fn questions_about_one_board() {
    let options = unlimited().threads(1);
    for puzzle in puzzles(1).into_iter().step_by(5) {
        let (game, board, goals, name) = (puzzle.game(), puzzle.board().to_vec(), goals(&puzzle), puzzle.to_json());
        let outcomes: Vec<(u64, Vec<u8>)> = words(game.states(), game.switches())
            .into_iter()
            .map(|plan| (lit(&goals, &play(game, &board, &plan)), plan))
            .collect();
        let plans: Vec<Vec<u8>> = outcomes.iter().filter(|(lit, _)| *lit == 0).map(|(_, plan)| plan.clone()).collect();
        let fewest = plans.iter().map(|plan| sum(plan)).min();
        let shortest: Vec<Vec<u8>> = plans.iter().filter(|plan| Some(sum(plan)) == fewest).cloned().collect();
        let least_lit = outcomes.iter().map(|(lit, _)| *lit).min().unwrap();

        let solution = douse::solve(&puzzle, &options).unwrap().with_repair(&options);
        match &solution {
            Solution::Solved(solved) => {
                assert_eq!((Some(&solved.plan.to_vec()), solved.canonical), (shortest.first(), true), "{name}")
            }
            Solution::Unsolvable(unsolvable) => {
                let repair = unsolvable.repair.as_ref().unwrap();
                assert_eq!((plans.len(), repair.changes, repair.proven), (0, least_lit, true), "{name}");
                assert_eq!(lit(std::slice::from_ref(&board), &repair.board.to_vec()), least_lit, "{name}");
                crate::support::solved(&puzzle.clone().with_board(&repair.board.to_vec()).unwrap());
            }
        }
        let reduction = douse::reduce(&puzzle, &options).unwrap();
        assert_eq!((reduction.lit, reduction.reducible), (least_lit, Some(least_lit < lit(&goals, &board))), "{name}");

        for (fewest, expected) in [(false, &plans), (true, &shortest)] {
            let count =
                if fewest { douse::count_fewest(&puzzle, &options) } else { douse::count(&puzzle, &options) }.unwrap();
            assert_eq!(count.solutions.to_u128(), Some(expected.len() as u128), "{name}");
            assert_eq!(&listed(&puzzle, Selection::new().fewest(fewest)), expected, "{name}");
            if let Some(distinct) = &count.distinct {
                let classes = listed(&puzzle, Selection::new().fewest(fewest).distinct(true)).len();
                assert_eq!(distinct.to_u128(), Some(classes as u128), "{name}");
            }
            assert_valid(&count);
        }
        [&solution as &dyn Answer, &reduction, &douse::solve_any(&puzzle, &options).unwrap()]
            .into_iter()
            .for_each(assert_valid);
    }
}

fn histogram(values: impl Iterator<Item = u64>) -> Vec<u128> {
    values.fold(Vec::new(), |mut counts, value| {
        counts.resize(counts.len().max(value as usize + 1), 0);
        counts[value as usize] += 1;
        counts
    })
}

#[test]
fn questions_about_a_whole_game() {
    let options = unlimited().threads(1);
    for puzzle in puzzles(2).into_iter().step_by(3) {
        let (game, goals, name) = (puzzle.game(), goals(&puzzle), puzzle.to_json());
        let mut needs = BTreeMap::new();
        for plan in words(game.states(), game.switches()) {
            let undoing: Vec<u8> = plan.iter().map(|times| (game.states() - times) % game.states()).collect();
            for goal in &goals {
                let fewest = needs.entry(play(game, goal, &undoing)).or_insert(u64::MAX);
                *fewest = sum(&plan).min(*fewest);
            }
        }
        let counts = |worst: &douse::Worst| {
            worst.distribution.iter().flatten().map(|count| count.to_u128().unwrap()).collect::<Vec<_>>()
        };
        let by_presses = douse::distribution(&puzzle, Some(Measure::Presses), &options).unwrap();
        assert_eq!(counts(&by_presses), histogram(needs.values().copied()), "{name}");
        assert_eq!(needs[&by_presses.board.to_vec()], by_presses.upper_bound, "{name}");

        let info = douse::info(&puzzle, &options).unwrap();
        assert_eq!(info.solvable_boards.to_u128(), Some(needs.len() as u128), "{name}");
        let mut solvable = Vec::new();
        let keep = |found: douse::SolvableBoard| {
            solvable.push(found.board.to_vec());
            ControlFlow::Continue(())
        };
        douse::solvable_boards(&puzzle, &options, keep).unwrap();
        assert!(solvable.iter().eq(needs.keys()), "{name}");

        let by_lit = douse::distribution(&puzzle, Some(Measure::Lit), &options).unwrap();
        let boards = words(game.states(), game.bulbs());
        if boards.len() * solvable.len() < 200_000 {
            let classes = histogram(boards.iter().map(|board| lit(&solvable, board)))
                .into_iter()
                .map(|boards| boards / solvable.len() as u128);
            assert_eq!(counts(&by_lit), classes.collect::<Vec<_>>(), "{name}");
        }
        for with_counts in [&by_presses, &by_lit] {
            let worst = douse::worst(&puzzle, Some(with_counts.measure), &options).unwrap();
            assert_eq!((worst.lower_bound, worst.proven), (with_counts.lower_bound, true), "{name}");
            [&worst as &dyn Answer, with_counts, &info].into_iter().for_each(assert_valid);
        }
        assert_generates_the_hardest(&puzzle, &needs);
    }
}

fn assert_generates_the_hardest(puzzle: &Puzzle, needs: &BTreeMap<Vec<u8>, u64>) {
    const ENOUGH: usize = 12;
    let most = *needs.values().max().unwrap();
    let mut made = BTreeSet::new();
    let outcome = douse::generate(puzzle, most, 5, &unlimited(), |level| {
        assert_valid(&level);
        assert_eq!(needs[&level.puzzle.board().to_vec()], most);
        assert!(made.insert(level.puzzle.board().to_vec()));
        if made.len() == ENOUGH { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let existing = needs.values().filter(|&&presses| presses == most).count();
    assert_eq!((made.len(), outcome.is_ok()), (existing.min(ENOUGH), existing >= ENOUGH), "{}", puzzle.to_json());
    let refusal = douse::generate(puzzle, most + 1, 5, &unlimited(), |_| panic!("no board is this hard")).unwrap_err();
    assert!(refusal.to_string().starts_with("no board needs"));
}

#[test]
fn the_fullest_stuck_board() {
    for game in games(&mut seeded(3)).into_iter().filter(|game| game.states() == 2) {
        let press = |board: &[u8], pressed| {
            play(&game, board, &(0..game.switches()).map(|switch| u8::from(switch == pressed)).collect::<Vec<_>>())
        };
        let is_stuck = |board: &Vec<u8>| (0..game.switches()).all(|switch| sum(&press(board, switch)) >= sum(board));
        let fullest = words(2, game.bulbs()).into_iter().filter(is_stuck).map(|board| sum(&board)).max();
        let stuck = douse::stuck(&game, &unlimited()).unwrap();
        assert_eq!((Some(stuck.lit), stuck.proven), (fullest, true), "{game}");
        assert_valid(&stuck);
    }
}

#[test]
fn an_export_answers_as_the_original_does() {
    let options = unlimited().threads(1);
    let without_puzzle = |answer: &dyn Answer| answer.to_json().split(r#","puzzle":"#).next().unwrap().to_owned();
    for puzzle in puzzles(4).into_iter().step_by(5) {
        let ask = |puzzle: &Puzzle| {
            let (solution, count) = (douse::solve(puzzle, &options).unwrap(), douse::count(puzzle, &options).unwrap());
            (without_puzzle(&solution), without_puzzle(&count), puzzle.game().measure(), puzzle.game().shape())
        };
        for json in [douse::export(&puzzle, &options).unwrap().to_json(), puzzle.to_json()] {
            assert_eq!(ask(&json.parse().unwrap()), ask(&puzzle), "{json}");
        }
    }
}
