//! Any plan for a large board, from PBM file to PBM file, and the cost of very small and very thin boards.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use douse_algebra::random::seeded;
use rand::RngCore;

use crate::harness::{Bench, Finished, Row, agree, memory_text};

const REPEATS: usize = 5;

pub fn run(bench: &Bench) -> Result<()> {
    let solved = solve(bench, 10_000, 10_000)?;
    let peer = bench.run(bench.peer("chase_m4ri.c", &["-lm4ri", "-lm"])?, &["board.pbm"])?;
    Row::new("Any plan, 10,000 × 10,000, PBM file to PBM file", solved.time.cpu)
        .note(memory_text(solved.memory))
        .peer("Packed chasing, then M4RI, in memory", peer.field("seconds")?)
        .target("5×")
        .print();

    let solved = solve(bench, 50_000, 50_000)?;
    let copied = bench.run_best_of(REPEATS, "dd", &["if=board.pbm", "of=plan.pbm", "bs=1048576"])?;
    let file = std::fs::metadata(bench.path("board.pbm"))?.len();
    Row::new("The same at 50,000 × 50,000", solved.time.cpu)
        .note(format!("{} ({:.2}× the file)", memory_text(solved.memory), solved.memory as f64 / file as f64))
        .peer("Copying the file with `dd`", copied.time.cpu)
        .target("0.17×, and memory at most 2.5× the file")
        .print();

    for (rows, columns) in [(1_732, 1_732), (3, 1_000_000), (1_000_000, 3)] {
        Row::new(format!("Three million cells, as {rows} × {columns}"), solve(bench, rows, columns)?.time.cpu).print();
    }
    let classic = bench.run_best_of(REPEATS, bench.douse_path()?, &["solve", "5x5"])?;
    Row::new("`solve 5x5`, from start to exit", classic.time.wall).target("A few milliseconds").print();
    Ok(())
}

/// Times the program on a random solvable board, which it leaves in `board.pbm`, and checks the plan.
fn solve(bench: &Bench, rows: usize, columns: usize) -> Result<Finished> {
    let board = Picture::random(rows, columns).pressed();
    board.write(&bench.path("board.pbm"))?;
    let arguments = ["solve", "board.pbm", "--any", "--output", "plan.pbm", "--threads", "1"];
    let finished = bench.run_best_of(REPEATS, bench.douse_path()?, &arguments)?;
    let plan = Picture::read(&bench.path("plan.pbm"), rows, columns)?;
    agree("the plan clears the board", true, plan.pressed().bytes == board.bytes)?;
    Ok(finished)
}

/// The raster of a raw PBM file: rows padded to whole bytes, the first cell in the highest bit.
struct Picture {
    rows: usize,
    columns: usize,
    bytes: Vec<u8>,
}

impl Picture {
    fn random(rows: usize, columns: usize) -> Self {
        let mut bytes = vec![0; rows * columns.div_ceil(8)];
        seeded(1).fill_bytes(&mut bytes);
        Self::new(rows, columns, bytes)
    }

    fn new(rows: usize, columns: usize, mut bytes: Vec<u8>) -> Self {
        for row in bytes.chunks_exact_mut(columns.div_ceil(8)) {
            row[row.len() - 1] &= 0xff << (columns.wrapping_neg() % 8);
        }
        Self { rows, columns, bytes }
    }

    fn read(path: &Path, rows: usize, columns: usize) -> Result<Self> {
        let mut bytes = std::fs::read(path)?;
        ensure!(bytes.starts_with(b"P4"), "the plan is no raw PBM file");
        bytes.drain(..bytes.len().checked_sub(rows * columns.div_ceil(8)).context("the plan is too short")?);
        Ok(Self::new(rows, columns, bytes))
    }

    fn write(&self, path: &Path) -> Result<()> {
        let mut file = BufWriter::new(File::create(path)?);
        writeln!(file, "P4\n{} {}", self.columns, self.rows)?;
        file.write_all(&self.bytes)?;
        Ok(file.into_inner()?.sync_all()?)
    }

    /// The bulbs that these presses change.
    fn pressed(&self) -> Self {
        let width = self.columns.div_ceil(8);
        let mut changed = self.bytes.clone();
        let add = |target: &mut [u8], source: &[u8]| target.iter_mut().zip(source).for_each(|(sum, byte)| *sum ^= byte);
        add(&mut changed, &self.bytes[width..]);
        add(&mut changed[width..], &self.bytes);
        for (changed, row) in changed.chunks_exact_mut(width).zip(self.bytes.chunks_exact(width)) {
            changed.iter_mut().zip(row).for_each(|(sum, byte)| *sum ^= byte << 1 ^ byte >> 1);
            changed.iter_mut().zip(&row[1..]).for_each(|(sum, next)| *sum ^= next >> 7);
            changed[1..].iter_mut().zip(row).for_each(|(sum, previous)| *sum ^= previous << 7);
        }
        Self::new(self.rows, self.columns, changed)
    }
}
