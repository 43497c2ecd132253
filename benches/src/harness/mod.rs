//! What the suites share: clocks, a way to build and run programs, and the table.

mod programs;
mod report;

use std::fmt::Debug;
use std::hint::black_box;
use std::time::Instant;

use anyhow::{Result, ensure};
use cpu_time::ProcessTime;

pub use programs::{Bench, Finished};
pub use report::{Row, duration_text, memory_text, print_heading, print_machine};

/// Seconds spent.
#[derive(Clone, Copy, Debug)]
pub struct Time {
    /// By the clock.
    pub wall: f64,
    /// On all threads together, the kernel's work included.
    pub cpu: f64,
}

impl Time {
    /// The lesser of each figure. Noise only ever adds time.
    pub fn least(self, other: Self) -> Self {
        Self { wall: self.wall.min(other.wall), cpu: self.cpu.min(other.cpu) }
    }
}

/// Runs `work` once.
pub fn time<T>(work: impl FnOnce() -> T) -> (T, Time) {
    let (wall, cpu) = (Instant::now(), ProcessTime::now());
    let result = black_box(work());
    (result, Time { wall: wall.elapsed().as_secs_f64(), cpu: cpu.elapsed().as_secs_f64() })
}

/// Runs `work` `repeats` times, and gives its last result with its least time.
pub fn best_of<T>(repeats: usize, mut work: impl FnMut() -> T) -> (T, Time) {
    let runs = (0..repeats).map(|_| time(&mut work));
    runs.reduce(|(_, best), (result, time)| (result, time.least(best))).expect("at least one run")
}

/// The middle value.
pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Fails unless both sides gave the same answer.
pub fn agree<T: PartialEq + Debug>(what: &str, peer: T, douse: T) -> Result<()> {
    ensure!(peer == douse, "{what}: the peer says {peer:?}, but douse says {douse:?}");
    Ok(())
}
