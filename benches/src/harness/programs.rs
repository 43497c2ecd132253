//! Builds the peers and the `douse` program when they are first needed, and measures their runs.

use std::cell::OnceCell;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;

use super::Time;

const BENCHES: &str = env!("CARGO_MANIFEST_DIR");

/// A scratch directory, in which every program runs.
pub struct Bench {
    scratch: TempDir,
    douse: OnceCell<PathBuf>,
}

/// What a program printed and spent.
pub struct Finished {
    /// Its standard output.
    pub output: String,
    /// Its standard error.
    pub errors: String,
    /// Its exit code, or 128 plus the signal that ended it.
    pub code: i32,
    /// Its time, with that of the children that it waited for.
    pub time: Time,
    /// Its peak resident bytes.
    pub memory: u64,
}

impl Finished {
    /// The value on the output line `name value`, which is how peers report.
    pub fn field<T: FromStr>(&self, name: &str) -> Result<T> {
        let value = self.output.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')?.parse().ok());
        value.with_context(|| format!("the output has no line `{name} VALUE`"))
    }

    /// The first line of the output, as JSON.
    pub fn json(&self) -> Result<Value> {
        Ok(serde_json::from_str(self.output.lines().next().context("there is no output")?)?)
    }
}

impl Bench {
    /// Makes the scratch directory, under `TMPDIR`.
    pub fn new() -> Result<Self> {
        Ok(Self { scratch: TempDir::with_prefix("douse-benches")?, douse: OnceCell::new() })
    }

    /// The path of a scratch file. Programs can use the bare name.
    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// Compiles `peers/SOURCE`, C or C++ (`.cpp`), for this CPU. `flags` come last, so they may name libraries.
    pub fn peer(&self, source: &str, flags: &[&str]) -> Result<PathBuf> {
        let program = self.path(&format!("{source}{}.out", flags.concat().replace('/', "_")));
        if !program.exists() {
            let compiler = if source.ends_with(".cpp") { "c++" } else { "cc" };
            let mut command = Command::new(compiler);
            command.args(["-O3", "-march=native", "-o"]).arg(&program);
            command.arg(Path::new(BENCHES).join("peers").join(source)).args(flags);
            let status = command.status().with_context(|| format!("cannot run {compiler}"))?;
            ensure!(status.success(), "cannot build {source} {flags:?}: is its library installed?");
        }
        Ok(program)
    }

    /// The release build of the program, or the one that the variable `DOUSE` names.
    pub fn douse_path(&self) -> Result<&Path> {
        if let Some(path) = self.douse.get() {
            return Ok(path);
        }
        let path = std::env::var_os("DOUSE").map_or_else(build_douse, |path| Ok(std::path::absolute(path)?))?;
        Ok(self.douse.get_or_init(|| path))
    }

    /// Runs the `douse` program, which must exit with 0.
    pub fn douse(&self, arguments: &[&str]) -> Result<Finished> {
        self.run(self.douse_path()?, arguments)
    }

    /// Runs a program, which must exit with 0. For a pipeline, run `sh -c`.
    pub fn run(&self, program: impl AsRef<OsStr>, arguments: &[&str]) -> Result<Finished> {
        let (program, finished) = (program.as_ref(), self.run_unchecked(&program, arguments)?);
        ensure!(finished.code == 0, "{program:?} {arguments:?} exited with {}: {}", finished.code, finished.errors);
        Ok(finished)
    }

    /// As [`run`](Self::run), `repeats` times, keeping the least time.
    pub fn run_best_of(&self, repeats: usize, program: impl AsRef<OsStr>, arguments: &[&str]) -> Result<Finished> {
        let mut best = self.run(&program, arguments)?;
        for _ in 1..repeats {
            best.time = best.time.least(self.run(&program, arguments)?.time);
        }
        Ok(best)
    }

    /// Runs a program, whatever its exit code.
    pub fn run_unchecked(&self, program: impl AsRef<OsStr>, arguments: &[&str]) -> Result<Finished> {
        let report = self.path("measured");
        let mut command = Command::new(self.peer("measure.c", &[])?);
        let output = command.arg(&report).arg(program).args(arguments).current_dir(self.scratch.path()).output()?;
        let figures = std::fs::read_to_string(report)?;
        let figures: Vec<f64> = figures.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        let [wall, cpu, memory] = figures.try_into().ok().context("the run was not measured")?;
        Ok(Finished {
            output: String::from_utf8_lossy(&output.stdout).into_owned(),
            errors: String::from_utf8_lossy(&output.stderr).into_owned(),
            code: output.status.code().context("the run was cut off")?,
            time: Time { wall, cpu },
            memory: memory as u64,
        })
    }
}

fn build_douse() -> Result<PathBuf> {
    let mut command = Command::new(env!("CARGO"));
    command.args(["build", "--release", "--quiet", "--package=douse-cli", "--message-format=json-render-diagnostics"]);
    let output = command.current_dir(BENCHES).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "cannot build the program");
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let path = messages.flatten().find_map(|message| message["executable"].as_str().map(PathBuf::from));
    path.context("cargo named no program")
}
