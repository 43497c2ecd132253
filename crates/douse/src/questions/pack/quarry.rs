//! Finds the levels of one shape, a difficulty at a time.
//!
//! A symmetric level comes from a symmetric plan, which is changed a press at a time until no shorter plan undercuts it.
//! When new levels stop coming, every such plan or every symmetric board is tried, if they are few, so that "no more"
//! is a fact. Each level's difficulty is proven by solving it.

use std::ops::ControlFlow;

use douse_algebra::Digits;
use douse_algebra::random::Generator;
use douse_search::run::Watch;
use rand::Rng;
use rand::seq::SliceRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use super::lone::longest_lone_plan;
use super::orbits::{Orbits, Priced, below, classes};
use super::{Pack, moves};
use crate::error::{ErrorKind, OrRefuse, Result};
use crate::games::Symmetry;
use crate::model::solvers::Nature;
use crate::model::{Pattern, Puzzle};
use crate::questions::generate::{Level, generate};
use crate::questions::honour::{ORDER, Unhonoured, WEIGHTS, refuse};
use crate::questions::plans::check_board_size;
use crate::questions::report::Status;
use crate::questions::shortest::{Shortest, shortest};
use crate::questions::{census, count_fewest};
use crate::run::session::Session;

/// This many plans are simply tried in a random order. Up to the larger number are, once random ones stop giving levels.
const FEW_PLANS: u32 = 1 << 12;
const MOST_PLANS: u32 = 1 << 19;

/// The most symmetric boards that are all solved.
const MOST_BOARDS: u32 = 1 << 16;

/// Tries in a row that give no level before the plans or the boards are gone through.
const PATIENCE: u64 = 400;

/// A walk over plans starts afresh after this many steps without a level.
const LONGEST_WALK: u64 = 100;

/// Why a difficulty has no more levels. The less certain compare greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shortage {
    NoMore,
    /// Other symmetric boards may have only lopsided shortest plans.
    NoMoreFromPlans,
    OutOfTime,
}

/// What one request gave.
pub(super) struct Dug {
    pub levels: Vec<Level>,
    pub shortage: Option<Shortage>,
    /// Whether the shortage holds for every greater difficulty too.
    pub ends_the_harder: bool,
}

/// A request under way.
struct Dig<'a> {
    price: u64,
    wanted: usize,
    generator: &'a mut Generator,
    dug: Dug,
}

impl Dig<'_> {
    fn is_over(&self) -> bool {
        self.dug.levels.len() >= self.wanted || self.dug.shortage.is_some()
    }

    /// Says why there are no more, unless the request is already settled.
    fn end(&mut self, shortage: Shortage) {
        if !self.is_over() {
            self.dug.shortage = Some(shortage);
        }
    }
}

pub(super) struct Quarry<'a> {
    pub puzzle: Puzzle,
    session: &'a Session<'a>,
    /// The symmetries of each level, but for the identity.
    required: Vec<Symmetry>,
    orbits: Orbits,
    /// Whether every level has a shortest plan among those of `orbits`, and each such plan solves only one board.
    plans_give_all: bool,
    /// No level of the kind that was asked for is harder.
    pub most_price: u64,
    /// The symmetric boards by their difficulty, once they have all been solved.
    boards_at: Option<FxHashMap<u64, Vec<Pattern>>>,
    sieve: Sieve<'a>,
}

/// Lets through the levels that are new, and as fair as was asked.
struct Sieve<'a> {
    session: &'a Session<'a>,
    counts_plans: bool,
    /// The symmetries under which two levels are alike, but for the identity.
    alike_under: Vec<Symmetry>,
    /// The least image of each level that was offered.
    seen: FxHashSet<Digits>,
}

impl Sieve<'_> {
    /// Says whether the level joined the dig.
    fn offer(&mut self, level: Level, dig: &mut Dig) -> Result<bool> {
        let board = level.puzzle.board();
        let mut least = board.digits().into_owned();
        for symmetry in &self.alike_under {
            let image = (0..board.len()).map(|bulb| board.at((symmetry.bulbs)(bulb)));
            if image.clone().lt(least.iter()) {
                least = Digits::new(least.modulus(), image);
            }
        }
        if self.seen.contains(&least) {
            return Ok(false);
        }
        if self.counts_plans {
            let count = count_fewest(&level.puzzle, self.session.options)?;
            if !count.proven {
                dig.end(Shortage::OutOfTime);
            }
            if !count.proven || count.solutions.to_u128() != Some(1) {
                return Ok(false);
            }
        }
        self.seen.insert(least);
        dig.dug.levels.push(level);
        self.session.restart_clock();
        Ok(true)
    }
}

impl<'a> Quarry<'a> {
    pub fn new(session: &'a Session<'a>, puzzle: Puzzle, pack: &Pack) -> Result<Self> {
        check_board_size(&puzzle)?;
        refuse("`generate`", &puzzle, &[WEIGHTS])?;
        if pack.unique {
            refuse("`unique`", &puzzle, &[Unhonoured(ORDER.0, "where order matters, douse does not count plans")])?;
        }
        let required = match pack.symmetric {
            Some(symmetric) => moves::required(session, &puzzle, symmetric)?,
            None => Vec::new(),
        };
        let alike_under = if pack.distinct { moves::all(session, &puzzle, "distinct")? } else { Vec::new() };
        let has_one_goal = !puzzle.any_uniform() && puzzle.goal().free_bulbs().is_empty();
        let has_lone_plans = has_one_goal
            && puzzle.nature() == Nature::Linear
            && session.essential(|limits| puzzle.factored().linear(limits)).or_refuse()?.kernel_size().is_one();
        // A symmetry of the board takes a shortest plan to a shortest plan, so one that is alone is symmetric.
        let plans_give_all = has_one_goal && (required.is_empty() || pack.unique || has_lone_plans);
        let orbits =
            Orbits::new(puzzle.game(), &required.iter().map(|symmetry| &symmetry.switches).collect::<Vec<_>>());
        let sieve =
            Sieve { session, counts_plans: pack.unique && !has_lone_plans, alike_under, seen: FxHashSet::default() };
        let most_price = match puzzle.nature() {
            Nature::Ordered => u64::MAX,
            _ if sieve.counts_plans && has_one_goal => orbits.most_price().min(longest_lone_plan(session, &puzzle)?),
            _ => orbits.most_price(),
        };
        Ok(Self { puzzle, session, required, orbits, plans_give_all, most_price, boards_at: None, sieve })
    }

    /// Up to `wanted` new levels of this difficulty.
    pub fn dig(&mut self, price: u64, wanted: usize, generator: &mut Generator) -> Result<Dug> {
        let mut dig =
            Dig { price, wanted, generator, dug: Dug { levels: Vec::new(), shortage: None, ends_the_harder: false } };
        self.session.restart_clock();
        match self.try_each_way(&mut dig) {
            Err(error) if error.kind() == ErrorKind::Stopped => dig.end(Shortage::OutOfTime),
            outcome => outcome?,
        }
        // Harder levels would take longer still.
        dig.dug.ends_the_harder |= dig.dug.shortage == Some(Shortage::OutOfTime) && dig.dug.levels.is_empty();
        Ok(dig.dug)
    }

    fn try_each_way(&mut self, dig: &mut Dig) -> Result<()> {
        if dig.price > self.most_price {
            dig.end(Shortage::NoMore);
        }
        let is_symmetric = !self.required.is_empty();
        let lists_plans = self.puzzle.nature() != Nature::Ordered && (is_symmetric || self.plans_give_all);
        let plans = if lists_plans { self.orbits.priced_at(dig.price) } else { None };
        let plans = plans.filter(|plans| plans.count() <= MOST_PLANS);
        if plans.as_ref().is_none_or(|plans| plans.count() > FEW_PLANS) {
            self.draw(dig, PATIENCE)?;
        }
        if let Some(plans) = &plans {
            self.try_plans(plans, dig)?;
            if self.plans_give_all {
                dig.end(Shortage::NoMore);
            }
        }
        if is_symmetric {
            self.try_boards(dig)?;
        }
        if plans.is_some() {
            dig.end(Shortage::NoMoreFromPlans);
        }
        self.draw(dig, u64::MAX)
    }

    /// The level of a board, unless it is unsolvable or time ran out.
    fn solved(&self, board: Pattern, dig: &mut Dig) -> Result<Option<Level>> {
        let puzzle = self.puzzle.clone().starting_from(board);
        let level = match shortest(self.session, &puzzle, false)? {
            Shortest::Found { course, lower_bound, .. } if lower_bound == course.price() => {
                Some(Level::new(puzzle, course))
            }
            Shortest::Found { .. } => {
                dig.end(Shortage::OutOfTime);
                None
            }
            Shortest::None { .. } => None,
        };
        if self.session.should_stop() {
            dig.end(Shortage::OutOfTime);
        }
        Ok(level)
    }

    fn try_board(&mut self, board: Pattern, dig: &mut Dig) -> Result<()> {
        if let Some(level) = self.solved(board, dig)?.filter(|level| level.price() == dig.price) {
            self.sieve.offer(level, dig)?;
        }
        Ok(())
    }

    fn try_plans(&mut self, plans: &Priced, dig: &mut Dig) -> Result<()> {
        let mut numbers: Vec<u32> = if dig.is_over() { Vec::new() } else { (0..plans.count()).collect() };
        while !numbers.is_empty() && !dig.is_over() {
            let number = numbers.swap_remove(below(numbers.len(), dig.generator));
            self.try_board(self.orbits.board(&self.puzzle, &plans.plan(number)), dig)?;
        }
        Ok(())
    }

    /// Goes through the symmetric boards, if they are few.
    fn try_boards(&mut self, dig: &mut Dig) -> Result<()> {
        if self.boards_at.is_none() && !dig.is_over() {
            self.boards_at = self.solve_all_boards(dig)?;
        }
        let Some(boards_at) = &self.boards_at else { return Ok(()) };
        let mut boards = boards_at.get(&dig.price).cloned().unwrap_or_default();
        dig.dug.ends_the_harder = boards_at.keys().all(|&price| price <= dig.price);
        boards.shuffle(dig.generator);
        for board in boards {
            if dig.is_over() {
                break;
            }
            self.try_board(board, dig)?;
        }
        dig.end(Shortage::NoMore);
        Ok(())
    }

    fn solve_all_boards(&self, dig: &mut Dig) -> Result<Option<FxHashMap<u64, Vec<Pattern>>>> {
        let game = self.puzzle.game();
        let classes = classes(game.bulbs(), &self.required.iter().map(|symmetry| &symmetry.bulbs).collect::<Vec<_>>());
        let states_of = |class: &[usize]| u32::from(game.states_of(class[0]));
        let count = classes.iter().map(|class| states_of(class)).fold(1, u32::saturating_mul);
        if count > MOST_BOARDS {
            return Ok(None);
        }
        let mut boards_at: FxHashMap<u64, Vec<Pattern>> = FxHashMap::default();
        for mut number in 0..count {
            let mut board = Digits::zeros(game.states(), game.bulbs());
            for class in &classes {
                for &bulb in class {
                    board.set(bulb, (number % states_of(class)) as u8);
                }
                number /= states_of(class);
            }
            if let Some(level) = self.solved(Pattern::new(board), dig)? {
                boards_at.entry(level.price()).or_default().push(level.puzzle.board().clone());
            }
            if dig.is_over() {
                return Ok(None);
            }
        }
        Ok(Some(boards_at))
    }

    /// Takes random levels, until `patience` tries in a row give none.
    fn draw(&mut self, dig: &mut Dig, patience: u64) -> Result<()> {
        match (dig.is_over(), self.required.is_empty()) {
            (true, _) => Ok(()),
            (false, true) => self.draw_any(dig, patience),
            (false, false) => self.walk(dig, patience),
        }
    }

    fn draw_any(&mut self, dig: &mut Dig, patience: u64) -> Result<()> {
        let (mut misses, mut offers, mut outcome) = (0, 0u64, Ok(true));
        let status = generate(&self.puzzle, dig.price, dig.generator.random(), self.session.options, |level| {
            outcome = self.sieve.offer(level, dig);
            (misses, offers) = (if matches!(outcome, Ok(true)) { 0 } else { misses + 1 }, offers + 1);
            if self.session.should_stop() {
                dig.end(Shortage::OutOfTime);
            }
            let goes_on = outcome.is_ok() && !dig.is_over() && misses < patience;
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        match status {
            Ok(Status::Answered) => {}
            Ok(_) => dig.end(Shortage::OutOfTime),
            Err(error) if error.is_exhaustion() => {
                // Without rules, a shortest plan less one press is a shortest plan too.
                dig.dug.ends_the_harder = offers == 0 && !census::is_needed(&self.puzzle);
                dig.end(Shortage::NoMore);
            }
            Err(error) => return Err(error),
        }
        outcome.map(drop)
    }

    /// Moves the presses of a symmetric plan about, keeping each move that takes its board no further from the price.
    fn walk(&mut self, dig: &mut Dig, patience: u64) -> Result<()> {
        let (mut plan, mut gap, mut length, mut misses) = (self.orbits.idle(), u64::MAX, dig.price, 0);
        while !dig.is_over() && misses < patience {
            if misses % LONGEST_WALK == 0 {
                (plan, gap) = (self.orbits.idle(), u64::MAX);
                // Where order matters, a board may need more presses than the plan that made it.
                if self.puzzle.nature() == Nature::Ordered {
                    length = dig.generator.random_range(dig.price / 2..=dig.price);
                }
            }
            misses += 1;
            let mut next = plan.clone();
            for _ in 0..=below(2, dig.generator) {
                self.orbits.loosen(&mut next, dig.generator);
            }
            self.orbits.top_up(&mut next, length, dig.generator);
            let Some(level) = self.solved(self.orbits.board(&self.puzzle, &next), dig)? else { continue };
            let next_gap = level.price().abs_diff(dig.price);
            if next_gap <= gap {
                (plan, gap) = (next, next_gap);
            }
            if next_gap == 0 {
                let was_taken = self.sieve.offer(level, dig)?;
                misses = if was_taken { 0 } else { misses };
            }
        }
        Ok(())
    }
}
