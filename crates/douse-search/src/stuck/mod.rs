//! Finds the fullest board of two states that no single switch improves.
//!
//! Such a board lights at most half of the bulbs that each switch flips, which makes it a packing problem. Counting
//! gives a ceiling. Local search, and a search among symmetric boards, often meet it. Otherwise an integer programme
//! settles a small wiring, and a large one gets bounds.

mod ceiling;
mod packing;
mod swaps;
mod symmetric;
#[cfg(test)]
mod tests;

use douse_algebra::{BitVec, Digits, Permutation, Refusal, Wiring, group};

use crate::radius::Generators;
use crate::radius::programme::Programme;
use crate::radius::slice::Slice;
use crate::run::{Finding, Run, Share};
use crate::{Evidence, Proof};
use packing::Packing;

/// The stage that keeps the fullest board, with its lit bulbs negated for a score.
const STAGE: &str = "fullest";

/// The wires that a round of local search reads: this many, and this many more for each wire.
const ROUND_EFFORT: [u64; 2] = [1 << 21, 16];

/// Without a time limit, the nominal seconds of the work that never ends by itself.
const OPEN_SECONDS: f64 = 60.0;

/// The fullest board that no single switch improves, as far as it is known.
#[derive(Clone, Debug)]
pub struct Fullest {
    /// A board that no single switch improves. It is the fullest if its weight is `upper_bound`.
    pub board: Digits,
    /// No such board has more bulbs lit.
    pub upper_bound: u64,
    /// What `upper_bound` rests on.
    pub evidence: Evidence,
}

struct Progress<'a> {
    packing: &'a Packing,
    generators: Vec<Permutation>,
    best: BitVec,
    ceiling: u64,
    proof: Proof,
}

/// The fullest board on which no switch flips more lit bulbs than unlit ones, with a true bound if it is not proven.
///
/// `generators` gives permutations of the bulbs that keep the wiring, or nothing.
pub fn fullest(wiring: &dyn Wiring, generators: Generators, run: &Run) -> Result<Fullest, Refusal> {
    let answer = |board: BitVec, upper_bound, method, proof| Fullest {
        board: board.into(),
        upper_bound,
        evidence: Evidence { method, proof, proof_seconds: None },
    };
    let Some(packing) = Packing::of(wiring, run)? else {
        let proof = Proof::Bound("the number of bulbs".into());
        return Ok(answer(BitVec::zeros(wiring.bulbs()), wiring.bulbs() as u64, "bounds", proof));
    };
    let mut progress = Progress {
        packing: &packing,
        generators: Vec::new(),
        best: BitVec::zeros(wiring.bulbs()),
        ceiling: ceiling::by_wires(&packing),
        proof: Proof::Bound("counting the wires of the lit bulbs".into()),
    };
    progress.keep_finding(run.recalled(STAGE), run);
    progress.search(0, run);
    if progress.is_open() {
        progress.generators = if run.use_symmetry { packing.symmetries_among(generators(), run) } else { Vec::new() };
        if let Some(ceiling) =
            ceiling::by_pencils(&packing, &progress.generators, run).filter(|&most| most < progress.ceiling)
        {
            (progress.ceiling, progress.proof) =
                (ceiling, Proof::Bound("counting along the switches of one lit bulb".into()));
        }
        progress.search(1, run);
    }
    if progress.is_open() && Programme::fits(packing.bulbs() as f64, packing.switches() as f64) {
        let slice = Slice::of_time_left(run, if run.ledger.is_some() { 1.0 } else { 0.7 });
        if progress.branch(&Run { watch: &slice, ..run.clone() }) {
            let lit = progress.best.weight();
            return Ok(answer(progress.best, lit, "programme", Proof::Search));
        }
    }
    let slice = Slice::ending(run, 1.0, OPEN_SECONDS);
    let run = &Run { watch: &slice, ..run.clone() };
    for round in 2.. {
        if run.share != Share::Whole || !progress.is_open() || run.should_stop() {
            break;
        }
        run.watch.progress("looking for a fuller board", 0, 0);
        progress.search(round, run);
    }
    Ok(answer(progress.best, progress.ceiling, "bounds", progress.proof))
}

impl Progress<'_> {
    fn is_open(&self) -> bool {
        self.best.weight() < self.ceiling
    }

    fn finding(&self) -> Finding {
        Finding::new(-(self.best.weight() as i64), Digits::from(self.best.clone()).to_vec())
    }

    fn keep(&mut self, board: BitVec, run: &Run) {
        if board.weight() >= self.best.weight() {
            self.best = board;
            if run.ledger.is_some() {
                run.remember(STAGE, self.finding());
            }
        }
    }

    /// Keeps a finding from the ledger, and says whether it is what it claims to be.
    fn keep_finding(&mut self, finding: Option<Finding>, run: &Run) -> bool {
        let Some(Finding { score, witness, .. }) = finding else { return false };
        let board: BitVec = witness.iter().map(|&digit| digit == 1).collect();
        let is_sound =
            board.len() == self.best.len() && -(board.weight() as i64) == score && self.packing.allows(&board);
        if is_sound {
            self.keep(board, run);
        }
        is_sound
    }

    /// One round of the searches that prove nothing.
    fn search(&mut self, round: u64, run: &Run) {
        if let Some(board) =
            symmetric::search(self.packing, &self.generators, self.best.weight()..self.ceiling, round, run)
        {
            self.keep(board, run);
        }
        let effort = ROUND_EFFORT[0] + ROUND_EFFORT[1] * self.packing.wires() as u64;
        let climb =
            |thread| swaps::search(self.packing, &self.best, self.ceiling, effort, round << 16 | thread as u64, run);
        // The first rounds decide what an exact search must beat, so they do not depend on the threads.
        let boards = if round < 2 { vec![climb(0)] } else { run.on_each_thread(climb) };
        boards.into_iter().for_each(|board| self.keep(board, run));
    }

    /// Says whether the programme proved that the best board is the fullest.
    ///
    /// Down a chain of stabilisers, a board either misses the next orbit or can be moved to light its first bulb.
    fn branch(&mut self, run: &Run) -> bool {
        let bulbs = self.packing.bulbs();
        let Ok(chain) = run.limited(|limits| group::stabilisers(bulbs, &self.generators, limits)) else { return false };
        let mut programme = self.packing.programme(&group::orbits(bulbs, &[]));
        let mut is_proven = true;
        for depth in (0..=chain.len()).rev() {
            programme.bounds.fill([0, 1]);
            chain
                .get(depth)
                .into_iter()
                .flat_map(|missed| &missed.orbit)
                .for_each(|&bulb| programme.bounds[bulb] = [0, 0]);
            chain[..depth].iter().for_each(|met| programme.bounds[met.orbit[0]] = [1, 1]);
            let witness = |solution: &[i32]| solution.iter().map(|&lit| lit as u8).collect();
            let swept = programme.sweep(&format!("{STAGE} {depth} of {}", chain.len()), self.finding(), &witness, run);
            is_proven &= self.keep_finding(swept.best, run) && swept.complete;
        }
        is_proven
    }
}
