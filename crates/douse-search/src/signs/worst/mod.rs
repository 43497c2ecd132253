//! The board that keeps the most bulbs lit.

mod averaging;

use douse_algebra::{BitMatrix, Digits, Refusal};

use super::board::Board;
use super::{EXHAUSTIVE, LOCAL, reduce, unsupported};
use crate::run::Run;
use crate::{Deepest, Evidence, Proof};

/// The board that keeps the most bulbs lit under the best play, in reading order, with true bounds.
pub fn worst(rows: usize, columns: usize, run: &Run) -> Result<Deepest, Refusal> {
    let choices = [EXHAUSTIVE, LOCAL];
    if let Some(method) = run.method.filter(|method| !choices.contains(method)) {
        return Err(unsupported(method, "find the worst board", &choices));
    }
    Board::reserve(rows, columns, run)?;
    let board = BitMatrix::from_fn(rows, columns, |row, column| (row & column).count_ones() % 2 == 1);
    let proof = Proof::Bound("the mean over random row switches".to_owned());
    Ok(Deepest {
        word: Digits::from(board.to_flat()),
        lower_bound: reduce(&board, &run.aside())?.lower_bound,
        upper_bound: (rows as u64 * columns as u64 - averaging::least_excess(rows, columns)) / 2,
        distribution: None,
        evidence: Evidence { method: LOCAL, proof, proof_seconds: None },
    })
}
