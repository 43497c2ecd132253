//! Prints the machine and the Markdown tables.

use std::process::Command;

/// One line of a table. It prints as `Row::new(work, seconds).peer(name, seconds).target("10×").print()`.
#[must_use]
pub struct Row {
    work: String,
    seconds: f64,
    peer: Option<(String, f64)>,
    target: String,
    notes: String,
}

impl Row {
    /// Work that took douse `seconds`.
    pub fn new(work: impl Into<String>, seconds: f64) -> Self {
        Self { work: work.into(), seconds, peer: None, target: String::new(), notes: String::new() }
    }

    /// Names what douse is compared with. The ratio is its time over douse's.
    pub fn peer(self, name: impl Into<String>, seconds: f64) -> Self {
        Self { peer: Some((name.into(), seconds)), ..self }
    }

    /// States the aim.
    pub fn target(self, target: impl Into<String>) -> Self {
        Self { target: target.into(), ..self }
    }

    /// Adds a remark after douse's time, such as its memory.
    pub fn note(self, note: impl AsRef<str>) -> Self {
        Self { notes: format!("{}, {}", self.notes, note.as_ref()), ..self }
    }

    /// Prints the line.
    pub fn print(self) {
        let Self { work, seconds, peer, target, notes } = self;
        let [peer, peer_time, ratio] = peer.map_or_else(Default::default, |(name, peer_seconds)| {
            [name, duration_text(peer_seconds), format!("{}×", three_figures(peer_seconds / seconds))]
        });
        println!("| {work} | {peer} | {peer_time} | {}{notes} | {ratio} | {target} |", duration_text(seconds));
    }
}

fn three_figures(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}

/// A time in the unit that suits it.
pub fn duration_text(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (scale, unit) = units.into_iter().find(|&(scale, _)| seconds >= scale).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", three_figures(seconds / scale))
}

/// An amount of memory, in millions of bytes.
pub fn memory_text(bytes: u64) -> String {
    format!("{} MB", three_figures(bytes as f64 / 1e6))
}

/// Starts a suite's table.
pub fn print_heading(suite: &str) {
    println!("\n### {suite}\n\n| Work | Peer | Peer time | douse time | Ratio | Target |\n|---|---|---|---|---|---|");
}

/// Names the CPU and the compilers.
pub fn print_machine() {
    let cpus = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = cpus.lines().find_map(|line| Some(line.strip_prefix("model name")?.split_once(':')?.1.trim()));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let level = format!("{:?}", douse_algebra::simd::best());
    let level = level.split('(').next().unwrap_or_default();
    println!("Machine: {}, {cores} cores, {level} vectors.", model.unwrap_or(std::env::consts::ARCH));
    println!("Compilers: {}; {}.", version("rustc"), version("cc"));
}

fn version(program: &str) -> String {
    let output = Command::new(program).arg("--version").output().map(|output| output.stdout).unwrap_or_default();
    String::from_utf8_lossy(&output).lines().next().map_or_else(|| format!("no {program}"), str::to_owned)
}
