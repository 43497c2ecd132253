//! Reduced row echelon form of random square matrices, beside the best of M4RI's three routines for it.

use anyhow::{Result, ensure};
use douse_algebra::random::seeded;
use douse_algebra::{BitMatrix, Limits};

use crate::harness::{Bench, Row, Time, agree, best_of};

const ROUTINES: [&str; 3] = ["mzd_echelonize", "mzd_echelonize_m4ri", "mzd_echelonize_pluq"];

pub fn run(bench: &Bench) -> Result<()> {
    let peer = bench.peer("m4ri_reduce.c", &["-lm4ri", "-lm"])?;
    for size in [8_192, 16_384] {
        let matrix = BitMatrix::random(size, size, &mut seeded(1));
        std::fs::write(bench.path("matrix"), bytes(&matrix))?;
        let (reduced, rank, time) = reduce(&matrix, 1)?;

        let mut best = ("", f64::INFINITY);
        for routine in ROUTINES {
            let finished = bench.run(&peer, &[&size.to_string(), routine, "matrix", "reduced"])?;
            agree("the rank", finished.field("rank")?, rank)?;
            ensure!(std::fs::read(bench.path("reduced"))? == bytes(&reduced), "{routine} gives another matrix");
            let seconds = finished.field("seconds")?;
            if seconds < best.1 {
                best = (routine, seconds);
            }
        }
        let work = format!("Dense elimination, {size} square");
        Row::new(work, time.cpu).peer(format!("M4RI's `{}`", best.0), best.1).target("1.5×").print();

        let (shared, _, two_threads) = reduce(&matrix, 2)?;
        ensure!(shared == reduced, "two threads give another matrix");
        Row::new("The same on two threads", two_threads.wall).peer("One thread", time.wall).print();
    }
    Ok(())
}

fn reduce(matrix: &BitMatrix, threads: usize) -> Result<(BitMatrix, usize, Time)> {
    let mut copies = vec![matrix.clone(); 3];
    let ((reduced, pivots), time) = best_of(copies.len(), || {
        let mut copy = copies.pop().expect("a copy for each run");
        let pivots = copy.reduce_within(&Limits { threads, ..Limits::PLAIN });
        (copy, pivots)
    });
    Ok((reduced, pivots?.len(), time))
}

fn bytes(matrix: &BitMatrix) -> Vec<u8> {
    (0..matrix.rows()).flat_map(|row| matrix.row(row)).flat_map(|word| word.to_ne_bytes()).collect()
}
