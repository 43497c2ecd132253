//! What a search costs in 64 shards, beside the whole.

use anyhow::{Context, Result};
use douse_algebra::random::seeded;
use rand::Rng;

use crate::harness::{Bench, Row, agree, duration_text};

const SHARDS: usize = 64;
const SIDE: usize = 68;

pub fn run(bench: &Bench) -> Result<()> {
    let mut generator = seeded(1);
    let mut row = |_| (0..SIDE).map(|_| if generator.random() { '1' } else { '0' }).chain(['\n']).collect::<String>();
    let (array, other) = ((0..SIDE).map(&mut row).collect::<String>(), &mut Bench::new()?);
    std::fs::write(bench.path("array.txt"), &array)?;
    std::fs::write(other.path("array.txt"), &array)?;
    compare(bench, other, "solve 61x61 --method transform", "", "plan")?;
    compare(bench, other, "solve 61x61", "", "plan")?;
    compare(bench, other, "solve 123x123", "", "plan")?;
    compare(bench, other, "reduce array.txt --game berlekamp", &format!(", random {SIDE} × {SIDE}"), "lit")
}

/// The whole runs on `other` while the shards run, and on the same core, since a virtual core's speed keeps changing.
fn compare(bench: &Bench, other: &mut Bench, command: &str, remark: &str, field: &str) -> Result<()> {
    let program = bench.douse_path()?.to_str().context("the program's path is not text")?;
    let run = |bench: &Bench, more: &str| {
        let line = format!("{command} --threads 1 --time-limit none {more}");
        bench.run("taskset", &["-c", "0", program].into_iter().chain(line.split(' ')).collect::<Vec<_>>())
    };
    let (whole, shards) = std::thread::scope(|scope| {
        let whole = scope.spawn(move || run(other, "--json"));
        let shards = (1..=SHARDS).map(|index| run(bench, &format!("--shard {index}/{SHARDS}")));
        let shards = shards.collect::<Result<Vec<_>>>();
        (whole.join().expect("the whole does not panic"), shards)
    });
    let (whole, shards) = (whole?, shards?);
    std::fs::write(bench.path("shards.jsonl"), shards.iter().map(|shard| &*shard.output).collect::<String>())?;
    let merged = bench.douse(&["merge", "shards.jsonl", "--json", "--threads", "1"])?;
    agree(command, &whole.json()?[field], &merged.json()?[field])?;

    let times = shards.iter().map(|shard| shard.time.cpu);
    let (total, slowest) = (times.clone().sum::<f64>(), times.fold(0.0, f64::max));
    let spread = format!("the slowest {} or {:.2}× the mean", duration_text(slowest), slowest * SHARDS as f64 / total);
    let row = Row::new(format!("{SHARDS} shards of `{command}`{remark}"), total).peer("The whole", whole.time.cpu);
    let row = row.note(format!("{:.2}× the whole", total / whole.time.cpu)).note(spread);
    row.note(format!("the merge {}", duration_text(merged.time.cpu))).target("1.15× and 2×").print();
    Ok(())
}
