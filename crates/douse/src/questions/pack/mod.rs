//! A pack of levels: a rising curve of difficulties over one or more shapes.
//!
//! The levels are shared evenly among the difficulties, and the shapes take turns. What one difficulty cannot supply is
//! shared again among the rest, until the pack is full or nothing is left.

mod lone;
mod moves;
mod orbits;
mod quarry;
#[cfg(test)]
mod tests;

use std::ops::{ControlFlow, RangeInclusive};

use douse_algebra::random::{Generator, seeded};
use douse_search::run::Watch;
use rustc_hash::FxHashMap;

use super::generate::{Level, generate, level_bytes};
use super::report::Status;
use crate::error::{Error, OrRefuse, Result, Setting, unknown};
use crate::model::Puzzle;
use crate::run::Options;
use crate::run::session::{Clock, Session};
use crate::wording::counted;
use quarry::{Quarry, Shortage};

/// The most difficulties in a range, once those that no plan reaches are left out.
const MOST_DIFFICULTIES: u64 = 1 << 16;

/// The most runs of difficulties that a notice names.
const MOST_NAMED: usize = 12;

/// A symmetry that every level of a [`Pack`] has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetric {
    /// The left is the mirror image of the right.
    Mirror,
    /// It looks the same upside down.
    HalfTurn,
    /// Every declared symmetry of the game that keeps its holes, its rules and its goal.
    All,
}

impl Symmetric {
    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mirror => "mirror",
            Self::HalfTurn => "half-turn",
            Self::All => "all",
        }
    }
}

impl std::str::FromStr for Symmetric {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let all = [Self::Mirror, Self::HalfTurn, Self::All];
        all.into_iter().find(|own| own.name() == name).ok_or_else(|| unknown("symmetry", name, all.map(Self::name)))
    }
}

/// The levels to ask of [`generate_pack`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Pack {
    presses: RangeInclusive<u64>,
    count: u64,
    seed: u64,
    symmetric: Option<Symmetric>,
    unique: bool,
    distinct: bool,
}

impl Pack {
    /// `count` levels, spread evenly over these lengths of the shortest plan, or these costs if the game has costs.
    pub fn new(presses: RangeInclusive<u64>, count: u64) -> Self {
        Self { presses, count, seed: 0, symmetric: None, unique: false, distinct: false }
    }

    /// The same seed gives the same levels. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The symmetry of each board.
    pub fn symmetric(self, symmetric: Option<Symmetric>) -> Self {
        Self { symmetric, ..self }
    }

    /// Whether each level has only one shortest plan.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Whether no two levels are alike under the game's symmetries.
    pub fn distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Refuses a count whose levels cannot fit in memory, unless the games have too few boards for it to come to that.
    ///
    /// [`generate_pack`] asks this itself, but not for any boards of one game at one difficulty. Those come one at a time,
    /// so a caller may ask for a vast count and stop early.
    pub fn check_memory(&self, shapes: &[Puzzle], options: &Options) -> Result<()> {
        let session = Session::whole(options, "`generate`", Clock::Usual)?;
        let most_boards = |shape: &Puzzle| {
            let game = shape.game();
            let states = f64::from(game.states());
            let goals = if shape.any_uniform() { states } else { states.powf(shape.goal().free_bulbs().len() as f64) };
            // Each move is one of the switches, either way, or none.
            let plans = (2.0 * game.switches() as f64 + 1.0).powf(*self.presses.end() as f64);
            states.powf(game.bulbs() as f64).min(goals * plans)
        };
        let levels = self.count.min(shapes.iter().map(most_boards).sum::<f64>() as u64);
        let bytes = shapes.iter().map(|shape| level_bytes(shape.game())).min().unwrap_or(0);
        let room = session
            .run()
            .reserve(&format!("a pack of {}", counted(levels, "level")), bytes.saturating_mul(levels.into()));
        room.or_refuse().map_err(|error| error.settled_by("ask for fewer levels, or raise", [Setting::MaxMemory]))
    }

    /// Whether any board of one difficulty will do.
    fn is_plain(&self) -> bool {
        self.presses.start() == self.presses.end() && self.symmetric.is_none() && !self.unique && !self.distinct
    }
}

/// Hands `each` the levels of a pack, easiest first, until it breaks. Each of `shapes` gives a game and a goal.
///
/// If fewer levels exist than the pack asks for, it hands over those and then gives an error. The time limit is for each
/// level, and the status is `Unproven` if the pack is short because it ran out.
///
/// ```
/// use std::ops::ControlFlow;
/// use douse::{Options, Pack, Symmetric};
///
/// let pack = Pack::new(3..=5, 6).symmetric(Some(Symmetric::Mirror)).unique(true).distinct(true);
/// let mut lengths = Vec::new();
/// douse::generate_pack(&["classic".parse()?], &pack, &Options::new(), |level| {
///     lengths.push(level.presses);
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(lengths, [3, 3, 4, 4, 5, 5]);
/// # Ok::<(), douse::Error>(())
/// ```
pub fn generate_pack(
    shapes: &[Puzzle],
    pack: &Pack,
    options: &Options,
    mut each: impl FnMut(Level) -> ControlFlow<()>,
) -> Result<Status> {
    let session = Session::whole(options, "`generate`", Clock::Usual)?;
    if pack.presses.is_empty() {
        let (first, last) = (pack.presses.start(), pack.presses.end());
        return Err(
            Error::input(format!("the presses {first}..{last} are an empty range")).with_help("put the least first")
        );
    }
    if pack.count == 0 || shapes.is_empty() {
        return Err(Error::input("a pack needs at least one game and one level"));
    }
    if let ([shape], true) = (shapes, pack.is_plain()) {
        let mut made = 0;
        return generate(shape, *pack.presses.start(), pack.seed, options, |level| {
            made += 1;
            each(level)?;
            if made < pack.count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    }
    pack.check_memory(shapes, options)?;
    let mut packer = Packer::new(&session, shapes, pack)?;
    packer.fill()?;
    let outcome = packer.outcome();
    for level in packer.steps.into_iter().flat_map(|step| step.levels) {
        let wants_more = each(level);
        if wants_more.is_break() {
            return Ok(Status::Answered);
        }
    }
    outcome
}

/// The levels of one difficulty.
struct Step {
    price: u64,
    levels: Vec<Level>,
    /// The shapes that have no more at this difficulty, and why.
    spent: FxHashMap<usize, Shortage>,
}

struct Packer<'a> {
    session: &'a Session<'a>,
    pack: &'a Pack,
    quarries: Vec<Quarry<'a>>,
    steps: Vec<Step>,
    generator: Generator,
    /// How many levels have been asked of the shapes, which decides whose turn it is.
    turn: usize,
}

impl<'a> Packer<'a> {
    fn new(session: &'a Session<'a>, shapes: &[Puzzle], pack: &'a Pack) -> Result<Self> {
        let mut quarries: Vec<Quarry> = Vec::new();
        for shape in shapes {
            let place = shape.line().filter(|_| shapes.len() > 1);
            let quarry =
                Quarry::new(session, shape.without_board(), pack).map_err(|error| error.within(None, place))?;
            let is_repeat = |earlier: &Quarry| moves::are_one_shape(&earlier.puzzle, &quarry.puzzle, pack.distinct);
            if !quarries.iter().any(is_repeat) {
                quarries.push(quarry);
            }
        }
        let (first, last) = (*pack.presses.start(), *pack.presses.end());
        let last = last.min(quarries.iter().map(|quarry| quarry.most_price).max().unwrap_or(0)).max(first);
        if last - first >= MOST_DIFFICULTIES {
            return Err(Error::input(format!("a range of presses has at most {MOST_DIFFICULTIES} values")));
        }
        let steps =
            (first..=last).map(|price| Step { price, levels: Vec::new(), spent: FxHashMap::default() }).collect();
        Ok(Self { session, pack, quarries, steps, generator: seeded(pack.seed), turn: 0 })
    }

    fn made(&self) -> u64 {
        self.steps.iter().map(|step| step.levels.len() as u64).sum()
    }

    fn fill(&mut self) -> Result<()> {
        while self.made() < self.pack.count && !self.session.options.is_interrupted() {
            let missing = usize::try_from(self.pack.count - self.made()).unwrap_or(usize::MAX);
            let is_open = |&step: &usize| self.steps[step].spent.len() < self.quarries.len();
            let open: Vec<usize> = (0..self.steps.len()).filter(is_open).collect();
            let Some(fewest) = open.iter().map(|&step| self.steps[step].levels.len()).min() else { break };
            let behind: Vec<usize> =
                open.iter().copied().filter(|&step| self.steps[step].levels.len() == fewest).collect();
            let share = (missing / open.len()).max(1);
            for step in evenly(&behind, missing) {
                self.fill_step(step, share)?;
            }
        }
        Ok(())
    }

    /// Asks the shapes in turn for `wanted` more levels of one difficulty.
    fn fill_step(&mut self, step: usize, wanted: usize) -> Result<()> {
        let count = self.quarries.len();
        let in_turn = (0..count).map(|offset| (self.turn + offset) % count);
        let open: Vec<usize> =
            in_turn.filter(|shape| !self.steps[step].spent.contains_key(shape)).take(wanted).collect();
        self.turn = (self.turn + wanted % count) % count;
        for (rank, &shape) in open.iter().enumerate() {
            let share = wanted / open.len() + usize::from(rank < wanted % open.len());
            let dug = self.quarries[shape].dig(self.steps[step].price, share, &mut self.generator)?;
            self.steps[step].levels.extend(dug.levels);
            if let Some(shortage) = dug.shortage {
                let last = if dug.ends_the_harder { self.steps.len() - 1 } else { step };
                for harder in &mut self.steps[step..=last] {
                    harder.spent.entry(shape).or_insert(shortage);
                }
            }
        }
        Ok(())
    }

    /// How the pack came out. A full one whose curve has gaps gets a notice.
    fn outcome(&self) -> Result<Status> {
        let (made, wanted) = (self.made(), self.pack.count);
        if made == wanted {
            self.tell_of_gaps();
            return Ok(Status::Answered);
        }
        let worst = self.steps.iter().flat_map(|step| step.spent.values().copied()).max();
        if worst == Some(Shortage::OutOfTime) || self.session.options.is_interrupted() {
            return Ok(Status::Unproven);
        }
        let which = if worst == Some(Shortage::NoMoreFromPlans) { "from symmetric plans" } else { "of this kind" };
        let message = match made {
            0 => format!("there is no level {which}"),
            1 => format!("there is only 1 level {which}, of the {wanted} asked for"),
            _ => format!("there are only {made} levels {which}, of the {wanted} asked for"),
        };
        Err(Error::input(message).with_help("widen the range of presses, add shapes, or ask less of each level"))
    }

    fn tell_of_gaps(&self) {
        let most = self.steps.iter().map(|step| step.levels.len()).max().unwrap_or(0);
        let is_short = |step: &&Step| step.spent.len() == self.quarries.len() && step.levels.len() < most;
        let short: Vec<u64> = self.steps.iter().filter(is_short).map(|step| step.price).collect();
        let mut runs: Vec<(u64, u64)> =
            short.chunk_by(|price, next| price + 1 == *next).map(|run| (run[0], run[run.len() - 1])).collect();
        let (reached, asked) = (self.steps[self.steps.len() - 1].price, *self.pack.presses.end());
        match runs.last_mut() {
            _ if reached == asked => {}
            Some((_, last)) if *last == reached => *last = asked,
            _ => runs.push((reached + 1, asked)),
        }
        if runs.is_empty() {
            return;
        }
        let named =
            |&(first, last): &(u64, u64)| if first == last { first.to_string() } else { format!("{first} to {last}") };
        let mut names: Vec<String> = runs.iter().take(MOST_NAMED).map(named).collect();
        if runs.len() > MOST_NAMED {
            names.push("and more".to_owned());
        }
        self.session.notice(&format!(
            "too few such levels were found at some difficulties ({}), so the others have more",
            names.join(", ")
        ));
    }
}

/// Up to `count` of the items, evenly spaced. Two or more include the first and the last.
fn evenly(items: &[usize], count: usize) -> Vec<usize> {
    match count.min(items.len()) {
        1 => vec![items[items.len() / 2]],
        count => (0..count).map(|rank| items[(rank * (items.len() - 1) + (count - 1) / 2) / (count - 1)]).collect(),
    }
}
