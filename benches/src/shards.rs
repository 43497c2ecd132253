//! What a search costs in 64 shards, beside the whole.

use anyhow::Result;
use douse_algebra::random::seeded;
use rand::Rng;

use crate::harness::{Bench, Row, agree, duration_text};

const SHARDS: usize = 64;
const SIDE: usize = 68;

pub fn run(bench: &Bench) -> Result<()> {
    let mut generator = seeded(1);
    let mut row = |_| (0..SIDE).map(|_| if generator.random() { '1' } else { '0' }).chain(['\n']).collect::<String>();
    std::fs::write(bench.path("array.txt"), (0..SIDE).map(&mut row).collect::<String>())?;
    compare(bench, "solve 61x61 --method transform", "", "plan", 3)?;
    compare(bench, "solve 61x61", "", "plan", 3)?;
    compare(bench, "solve 123x123", "", "plan", 1)?;
    compare(bench, "reduce array.txt --game berlekamp", &format!(", random {SIDE} × {SIDE}"), "lit", 3)
}

/// The whole and the 64 shards take turns, and each keeps its best turn.
fn compare(bench: &Bench, command: &str, remark: &str, field: &str, turns: usize) -> Result<()> {
    let run = |more: &str| {
        let line = format!("{command} --threads 1 --time-limit none {more}");
        bench.douse(&line.split(' ').collect::<Vec<_>>())
    };
    let (mut alone, mut total, mut slowest, mut merging) = (f64::INFINITY, f64::INFINITY, 0.0, f64::INFINITY);
    for _ in 0..turns {
        let whole = run("--json")?;
        let shards = (1..=SHARDS).map(|index| run(&format!("--shard {index}/{SHARDS}"))).collect::<Result<Vec<_>>>()?;
        std::fs::write(bench.path("shards.jsonl"), shards.iter().map(|shard| &*shard.output).collect::<String>())?;
        let merged = bench.douse(&["merge", "shards.jsonl", "--json", "--threads", "1"])?;
        agree(command, &whole.json()?[field], &merged.json()?[field])?;
        let times = shards.iter().map(|shard| shard.time.cpu);
        if times.clone().sum::<f64>() < total {
            (total, slowest) = (times.clone().sum(), times.fold(0.0, f64::max));
        }
        (alone, merging) = (alone.min(whole.time.cpu), merging.min(merged.time.cpu));
    }
    let spread = format!("the slowest {} or {:.2}× the mean", duration_text(slowest), slowest * SHARDS as f64 / total);
    let row = Row::new(format!("{SHARDS} shards of `{command}`{remark}"), total).peer("The whole", alone);
    let row = row.note(format!("{:.2}× the whole", total / alone)).note(spread);
    row.note(format!("the merge {}", duration_text(merging))).target("1.15× and 2×").print();
    Ok(())
}
