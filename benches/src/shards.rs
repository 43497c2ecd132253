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
    compare(bench, "solve 61x61 --method transform", "", "plan")?;
    compare(bench, "solve 61x61", "", "plan")?;
    compare(bench, "solve 123x123", "", "plan")?;
    compare(bench, "reduce array.txt --game berlekamp", &format!(", random {SIDE} × {SIDE}"), "lit")
}

fn compare(bench: &Bench, command: &str, remark: &str, field: &str) -> Result<()> {
    let run = |more: &str| {
        let line = format!("{command} --threads 1 --time-limit none {more}");
        bench.douse(&line.split(' ').collect::<Vec<_>>())
    };
    let whole = run("--json")?;
    let (mut results, mut times) = (String::new(), Vec::new());
    for index in 1..=SHARDS {
        let shard = run(&format!("--shard {index}/{SHARDS}"))?;
        results += &shard.output;
        times.push(shard.time.cpu);
    }
    std::fs::write(bench.path("shards.jsonl"), results)?;
    let merged = bench.douse(&["merge", "shards.jsonl", "--json", "--threads", "1"])?;
    agree(command, &whole.json()?[field], &merged.json()?[field])?;
    let (total, slowest) = (times.iter().sum::<f64>(), times.iter().copied().fold(0.0, f64::max));
    let spread = format!("the slowest {} or {:.2}× the mean", duration_text(slowest), slowest * SHARDS as f64 / total);
    let row = Row::new(format!("{SHARDS} shards of `{command}`{remark}"), total).peer("The whole", whole.time.cpu);
    let row = row.note(format!("{:.2}× the whole", total / whole.time.cpu)).note(spread);
    row.note(format!("the merge {}", duration_text(merged.time.cpu))).target("1.15× and 2×").print();
    Ok(())
}
