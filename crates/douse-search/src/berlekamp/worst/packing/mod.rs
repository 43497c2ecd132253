//! Finds a narrow board of a given excess, or shows that there is none, by branch and bound on an integer program.
//!
//! A board is within a limit if, under every setting of the column switches, its rows' scores add up to no more. So the
//! rows are items to pack, and [`fork`] bounds a partial board by the linear relaxation. That sees far more than the
//! mean does, at a cost for each partial board that doubles with each column.
//!
//! The board is turned so that its rows are the short lines, which is many times quicker than the other way round.

mod crown;
mod fork;
mod pool;
mod rows;
#[cfg(test)]
mod tests;

use douse_algebra::Refusal;
use rustc_hash::FxHashSet;

use self::crown::{Crown, ROOT_ROWS};
use self::fork::{FORM_NANOSECONDS, Fork, Sought, scores};
use self::rows::{MOST_WIDTH, Row, standard_form, to_board};
use super::prefix::Prefix;
use super::ration::{Meter, Ration};
use super::step::{Halt, Step, Verdict};
use crate::run::{Run, Unit, digest};

/// A unit searches each partial board of up to this many rows only once. Taller ones seldom have copies.
const MOST_ROWS_REMEMBERED: usize = 7;

/// It remembers no more than this many, of about `BYTES_PER_FORM` each.
const MOST_FORMS: usize = 1 << 16;
const BYTES_PER_FORM: u128 = 192;

/// The crown takes roughly as much memory as this many lists of every row.
const MOST_FORKS: u128 = 1 << 10;

/// Whether a board's short lines fit in a word, and are enough for a root of even ones.
pub fn fits(step: Step) -> bool {
    step.height <= MOST_WIDTH && step.width >= 2 * ROOT_ROWS
}

/// The search for one excess, which can be continued.
pub struct Packing {
    step: Step,
    sought: Sought,
    crown: Option<Crown>,
}

/// One thread's depth-first search.
struct Walk<'a> {
    sought: Sought,
    run: &'a Run<'a>,
    meter: Meter<'a>,
    seen: FxHashSet<Prefix>,
}

/// How many rows of a board with exactly this excess must agree in parity. Column switches can make those the even ones.
///
/// With an even width a row's score modulo 4 depends only on its parity and the setting's. So if exactly half of the
/// rows are even, every total is congruent to the height. With an odd width, a row switch changes the row's parity.
fn even_rows(height: usize, width: usize, limit: u64) -> usize {
    match (width % 2, limit % 4 == height as u64 % 4) {
        (0, true) => height.div_ceil(2),
        (0, false) => height / 2 + 1,
        _ => 0,
    }
}

impl Packing {
    /// It may miss a board whose excess is below the limit, so the lower limits must be searched too.
    pub fn new(step: Step) -> Self {
        let (height, width, limit) = (step.width, step.height, step.limit);
        let sought = Sought { height, width, limit: limit as i16, even_rows: even_rows(height, width, limit) };
        Self { step, sought, crown: None }
    }

    pub fn stage(step: Step) -> String {
        format!("excess {}", step.limit)
    }

    /// Goes on with the search. Units that were finished before are skipped if `run` has a ledger.
    pub fn search(&mut self, seconds: f64, run: &Run) -> Result<Verdict, Refusal> {
        let bytes = (MOST_FORKS << self.sought.width) + MOST_FORMS as u128 * BYTES_PER_FORM * run.threads as u128;
        run.reserve("the search through all boards", bytes)?;
        let ration = Ration::new(seconds, run);
        let crown = self.crown.get_or_insert_with(|| Crown::new(self.sought, &mut ration.meter()));
        crown.grow(&ration);
        if !crown.is_whole() {
            return Ok(Verdict::Unfinished(None));
        }
        Ok(sweep(self.step, self.sought, &crown.units(), seconds, run))
    }
}

fn sweep(step: Step, sought: Sought, branches: &[(&Fork, usize)], seconds: f64, run: &Run) -> Verdict {
    let rows = branches.iter().flat_map(|&(fork, branch)| fork.child(branch).0);
    let root = if run.use_symmetry { "highest" } else { "lowest" };
    let recipe = format!("packing 2, root {root}, branches {:08x}", digest(rows.flat_map(Row::to_le_bytes)));
    let ration = Ration::new(seconds, run);
    let prepare = || Walk { sought, run, meter: ration.meter(), seen: FxHashSet::default() };
    step.sweep(&Packing::stage(step), &recipe, branches.len(), &ration, prepare, |walk, index, unit| {
        let (fork, branch) = branches[index];
        let (rows, candidates) = fork.child(branch);
        // What one unit has ruled out holds only on the premise that the earlier branches have no board.
        walk.seen.clear();
        walk.descend(rows, candidates, unit)
    })
}

impl Walk<'_> {
    fn descend(&mut self, rows: Vec<Row>, candidates: &[Row], unit: &Unit) -> Result<(), Halt> {
        let Sought { height, width, limit, .. } = self.sought;
        if unit.best_score() < i64::MAX {
            return Err(Halt::Spent);
        }
        if rows.len() == height {
            let is_within = scores(width, &rows).iter().all(|&score| score <= limit);
            return if is_within { Err(Halt::Found(to_board(width, &rows).transposed())) } else { Ok(()) };
        }
        if rows.len() <= MOST_ROWS_REMEMBERED {
            self.meter.spend(FORM_NANOSECONDS);
            let form = standard_form(width, &rows);
            if self.seen.contains(&form) {
                return Ok(());
            }
            if self.seen.len() < MOST_FORMS {
                self.seen.insert(form);
            }
        }
        let fork = Fork::new(self.sought, rows, candidates, self.run.level, &mut self.meter).ok_or(Halt::Spent)?;
        for branch in 0..fork.branches() {
            let (rows, candidates) = fork.child(branch);
            self.descend(rows, candidates, unit)?;
        }
        Ok(())
    }
}
