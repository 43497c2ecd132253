//! The whole program on long streams, large sparse games and easy games of high nullity, each at two sizes.

use std::fmt::Write;

use anyhow::{Result, ensure};
use douse::{Answer, Game, Options, Output, Puzzle};
use douse_algebra::random::{Generator, seeded};
use rand::Rng;
use serde_json::json;

use crate::harness::{Bench, Finished, Row, duration_text, memory_text};

pub fn run(bench: &Bench) -> Result<()> {
    streams(bench)?;
    sparse_games(bench)?;
    high_nullity(bench)
}

fn print(work: String, finished: &Finished, target: &str) {
    let spent = format!("{} of CPU, {}", duration_text(finished.time.cpu), memory_text(finished.memory));
    Row::new(work, finished.time.wall).note(spent).target(target).print();
}

fn streams(bench: &Bench) -> Result<()> {
    let (douse, mut generator) = (bench.douse_path()?.display(), seeded(1));
    let audit = |work: String, pipeline: String, expected: usize, target| {
        let finished = bench.run_unchecked("sh", &["-c", &format!("{pipeline} > answers")])?;
        let answers = std::fs::read_to_string(bench.path("answers"))?;
        let lines = answers.lines().filter(|line| line.starts_with("line ") || line.starts_with('{')).count();
        ensure!(finished.code <= 1 && lines == expected, "{work}: {lines} answers; {}", finished.errors);
        print(work, &finished, target);
        Ok(())
    };
    for (count, target) in [(100_000, ""), (1_000_000, "2 s")] {
        let mut pack = String::new();
        for _ in 0..count {
            let [a, b, c, d, e] = [(); 5].map(|()| generator.random_range(0..32u8));
            writeln!(pack, "{a:05b}/{b:05b}/{c:05b}/{d:05b}/{e:05b}")?;
        }
        std::fs::write(bench.path("pack.txt"), pack)?;
        for (flag, form) in [("", "with repairs"), ("--json", "as JSON")] {
            audit(
                format!("{count} random 5 × 5 boards, {form}"),
                format!("'{douse}' solve pack.txt {flag}"),
                count,
                target,
            )?;
        }
    }
    let geng = if bench.run_unchecked("sh", &["-c", "command -v geng"])?.code == 0 { "geng" } else { "nauty-geng" };
    for (vertices, count, target) in [(8, 11_117, ""), (9, 261_080, "2 s")] {
        let pipeline = format!("{geng} -cq {vertices} | '{douse}' solve - --json");
        audit(
            format!("All {count} connected graphs on {vertices} vertices, piped from `geng`"),
            pipeline,
            count,
            target,
        )?;
    }
    Ok(())
}

fn solvable_board(game: Game, generator: &mut Generator) -> Result<Puzzle> {
    let (states, mut board) = (game.states(), vec![0; game.bulbs()]);
    for switch in 0..game.switches() {
        let times = generator.random_range(0..states);
        game.reach(switch).into_iter().for_each(|bulb| board[bulb] = (board[bulb] + times) % states);
    }
    Ok(Puzzle::new(game).with_board(&board)?)
}

fn sparse_games(bench: &Bench) -> Result<()> {
    let mut generator = seeded(2);
    let kinds = [
        ("torus", 2, 0.0, [(632, 632), (2000, 2000)], "torus"),
        ("grid", 2, 0.01, [(316, 316), (1000, 1000)], "with 1% holes"),
        ("grid", 3, 0.0, [(95, 95), (300, 300)], "with 3 states"),
        ("grid", 4, 0.0, [(95, 95), (300, 300)], "with 4 states"),
        ("grid", 2, 0.0, [(3, 1_000_000), (1_000_000, 3)], "grid"),
    ];
    for (family, states, hole_share, sizes, words) in kinds {
        for (rows, columns) in sizes {
            let holes: Vec<usize> = (0..rows * columns).filter(|_| generator.random_bool(hole_share)).collect();
            let game = Game::builder(&format!("{family}:{rows}x{columns}")).states(states).holes(holes).build()?;
            douse::export(&solvable_board(game, &mut generator)?, &Options::new())?
                .save(&Output::new(bench.path("board.txt"))?)?;
            let command = format!("solve board.txt --game {family} --states {states} --any --output plan.txt --json");
            let finished = bench.douse(&command.split(' ').collect::<Vec<_>>())?;
            std::fs::write(bench.path("result.json"), &finished.output)?;
            bench.douse(&["verify", "result.json"])?;
            print(format!("Any plan, {rows} × {columns} {words}"), &finished, "seconds");
        }
    }
    Ok(())
}

fn high_nullity(bench: &Bench) -> Result<()> {
    let mut generator = seeded(3);
    for size in [20, 200] {
        let mut subset = |bulbs: usize| (0..bulbs).filter(|_| generator.random()).collect::<Vec<usize>>();
        let dense: Vec<Vec<usize>> = (0..size).map(|_| subset(24)).collect();
        let square = Game::named("4x4")?;
        let copy = |switch: usize| square.reach(switch % 16).iter().map(|bulb| switch / 16 * 16 + bulb).collect();
        let cases = [
            (format!("{size} random switches on 24 bulbs"), 24, dense),
            (format!("{} separate 4 × 4 boards", 10 * size), 160 * size, (0..160 * size).map(copy).collect()),
            (format!("The complete graph on {size} vertices"), size, vec![(0..size).collect(); size]),
        ];
        for (work, bulbs, switches) in cases {
            let game = douse::GameBuilder::wired(bulbs, switches).build()?;
            std::fs::write(bench.path("puzzle.json"), solvable_board(game, &mut generator)?.to_json())?;
            let finished = bench.douse(&["solve", "puzzle.json", "--json"])?;
            ensure!(finished.json()?["proven"] == json!(true), "{work}: not proven");
            print(format!("{work}, proven"), &finished, "");
        }
    }
    Ok(())
}
