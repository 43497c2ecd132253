//! What a computation may spend, and how it declines.

/// Why a computation gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// It would not fit. Nothing large was allocated.
    #[error("{what} needs {} of memory, but the limit is {}", bytes_text(*.needed), bytes_text(u128::from(*.allowed)))]
    Memory {
        /// The thing that is too large, as the subject of a sentence.
        what: String,
        /// Bytes needed.
        needed: u128,
        /// Bytes allowed.
        allowed: u64,
    },
    /// No method applies, or the one asked for does not. The text says why.
    #[error("{0}")]
    Unsupported(String),
    /// It was told to stop before it had anything to show.
    #[error("stopped before there was an answer")]
    Stopped,
}

fn bytes_text(bytes: u128) -> String {
    let units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let power = (bytes.max(1).ilog2() as usize / 10).min(units.len() - 1);
    let amount = bytes as f64 / 1024f64.powi(power as i32);
    match power {
        0 => format!("{bytes} bytes"),
        _ if amount >= 1e4 => format!("{amount:.1e} {}", units[power]),
        _ => format!("{amount:.1} {}", units[power]),
    }
}

/// The memory and threads that a computation may use, and the signal that stops it.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    /// Bytes that it may allocate.
    pub memory: u64,
    /// Threads that it may run. With 1 it spawns none, which WebAssembly requires.
    pub threads: usize,
    /// Says whether to give up. It costs about as much as reading the clock.
    pub stop: &'a (dyn Fn() -> bool + Sync),
}

impl Limits<'_> {
    /// One thread, 4 GiB and no stop signal: for tests and for work known to be small.
    pub const PLAIN: Limits<'static> = Limits { memory: 4 << 30, threads: 1, stop: &|| false };

    /// Refuses when `bytes` would not fit. `what` names the thing, as the subject of a sentence.
    pub fn reserve(&self, what: &str, bytes: u128) -> Result<(), Refusal> {
        let allowed = self.memory.min(isize::MAX as u64);
        if bytes > u128::from(allowed) {
            return Err(Refusal::Memory { what: what.to_owned(), needed: bytes, allowed });
        }
        Ok(())
    }

    /// Refuses once the stop signal is up.
    pub fn check(&self) -> Result<(), Refusal> {
        if (self.stop)() { Err(Refusal::Stopped) } else { Ok(()) }
    }
}
