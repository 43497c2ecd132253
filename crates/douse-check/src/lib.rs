//! The plain searches that `douse verify` repeats a proof with. docs/methods/checking.md gives each argument in full.
//!
//! They call no code of the solvers, and use integers only. Their loops are scalar, and the compiler vectorises them.
//! An answer of `None` always means that the search was not finished.
//!
//! This crate serves `douse` and promises no stable API.

#![forbid(unsafe_code, clippy::float_arithmetic)]

mod bits;
pub mod census;
mod code;
pub mod distance;
mod effort;
pub mod hardest;
pub mod lightest;
pub mod play;
#[cfg(test)]
mod tests;

pub use code::{Code, lcm};
pub use effort::{Effort, Watch};
