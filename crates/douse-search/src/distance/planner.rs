//! Picks the method, and shares the time between the proof and the hunt for a lighter word.
//!
//! Estimates count steps and never read the clock, so shards choose alike.

use douse_algebra::{Digits, Permutation, Refusal};

use super::clusters::{self, Clusters};
use super::hunt::Hunt;
use super::information_sets::{self, InformationSets};
use super::standing::{Standing, finding_of};
use super::{Minimum, Problem, automorphisms, cosets};
use crate::refusals::{check_bounds, damaged};
use crate::run::{HOPELESS_SECONDS, Run, Share, Slice, UNTIMED_SECONDS};
use crate::{Evidence, Proof};

/// The first hunt's nominal seconds for each coordinate. Each later one is longer, up to the last.
const FIRST_HUNT_SECONDS: f64 = 1e-6;
const HUNT_GROWTH: f64 = 4.0;
const LAST_HUNT_SECONDS: f64 = 2.0;

/// Those hunts may take this share of a time limit.
const FIRST_HUNTS_SHARE: f64 = 0.3;

/// A hunt, or a search for symmetries, may take this share of the proof that it could shorten.
const PREPARATION_SHARE: f64 = 0.05;
const MOST_SYMMETRY_SECONDS: f64 = 1.0;

/// A proof as quick as this is not worth weighing against others.
const NEGLIGIBLE_SECONDS: f64 = 1e-4;

/// Where a proof is out of reach, the share of the time that goes to the lower bound.
const BOUND_SHARE: f64 = 0.6;

/// The limits that are tried for that bound rise by one part in this many.
const STEPS_TO_A_LIMIT: u64 = 8;

const HUNTED: &str = "hunted";

#[derive(Clone, Copy)]
enum Method {
    Clusters,
    InformationSets { sets: usize },
    BalancedSet,
    Cosets,
}

struct Planner<'a> {
    problem: &'a Problem,
    clusters: Option<Clusters<'a>>,
    sets: Option<InformationSets<'a>>,
    balanced: Option<InformationSets<'a>>,
}

/// The word that a search starts from.
pub(super) fn first_word(problem: &Problem, run: &Run) -> Result<Digits, Refusal> {
    let mut hunt = Hunt::new(problem, run)?;
    let mut standing = Standing::new(hunt.lightest_row(), problem, false);
    hunt.pursue(FIRST_HUNT_SECONDS * problem.len() as f64, &mut standing, run);
    Ok(standing.word)
}

/// The lower bound need go no higher than `ceiling`.
pub(super) fn search(problem: &Problem, counts: bool, ceiling: u64, run: &Run) -> Result<Minimum, Refusal> {
    let mut hunt = Hunt::new(problem, run)?;
    let mut standing = Standing { ceiling, ..Standing::new(hunt.lightest_row(), problem, counts) };
    let mut planner = Planner::new(problem, run)?;
    let mut hunt_seconds = FIRST_HUNT_SECONDS * problem.len() as f64;
    // Shards must end their hunts alike, so only a whole run looks at the clock.
    let slice = Slice::of_time_left(run, if run.share == Share::Whole { FIRST_HUNTS_SHARE } else { 1.0 });
    let hunting = Run { watch: &slice, ..run.clone() };
    hunt.pursue(hunt_seconds, &mut standing, &hunting);
    let (mut method, mut seconds) = planner.cheapest(standing.limit(), run)?;
    if seconds > NEGLIGIBLE_SECONDS {
        let allowance = (seconds * PREPARATION_SHARE).min(MOST_SYMMETRY_SECONDS);
        let symmetries = if run.use_symmetry { automorphisms::of(problem, allowance, run) } else { Vec::new() };
        planner.use_symmetries(&symmetries, &standing, seconds, run);
        (method, seconds) = planner.cheapest(standing.limit(), run)?;
    }
    while hunt_seconds * HUNT_GROWTH < (seconds * PREPARATION_SHARE).min(LAST_HUNT_SECONDS) {
        hunt_seconds *= HUNT_GROWTH;
        let before = standing.weight();
        hunt.pursue(hunt_seconds, &mut standing, &hunting);
        if standing.weight() < before {
            (method, seconds) = planner.cheapest(standing.limit(), run)?;
        }
    }
    drop(hunt);
    standing.recall(HUNTED, problem, run);
    // Saved units cover only the words that are lighter than this one, so it is saved before them.
    run.remember(HUNTED, finding_of(&standing.word));

    let is_in_reach = run.affords(seconds) && (seconds < HOPELESS_SECONDS || run.share != Share::Whole);
    if is_in_reach {
        planner.prove(method, &mut standing, run)?;
    } else {
        let slice = Slice::ending(run, BOUND_SHARE, UNTIMED_SECONDS);
        let bounding = Run { watch: &slice, ..run.clone() };
        method = planner.furthest(method, &standing, &bounding)?;
        planner.prove(method, &mut standing, &bounding)?;
    }
    if standing.lower_bound < standing.aim() && run.share == Share::Whole && !run.should_stop() {
        let before = standing.weight();
        hunt_to_the_end(problem, &mut standing, run);
        if standing.weight() < before {
            (_, seconds) = planner.cheapest(standing.limit(), run)?;
        }
    }
    run.remember(HUNTED, finding_of(&standing.word));
    if !problem.admits(&standing.word) {
        return Err(damaged("the lightest pattern fails its check"));
    }
    check_bounds(standing.lower_bound, standing.weight())?;
    let proof_seconds = (!standing.is_settled() && seconds.is_finite()).then_some(seconds);
    let evidence = Evidence { method: method.name(), proof: Proof::Search, proof_seconds };
    Ok(Minimum { word: standing.word, lower_bound: standing.lower_bound, count: standing.count, evidence })
}

/// Hunts on every thread for the time that is left, as far as there is room.
fn hunt_to_the_end(problem: &Problem, standing: &mut Standing, run: &Run) {
    let slice = Slice::ending(run, 1.0, UNTIMED_SECONDS);
    let each = Run { watch: &slice, memory: run.memory / run.threads as u64, ..run.clone() };
    run.watch.progress("looking for a lighter pattern", 0, 0);
    let words = run.on_each_thread(|thread| {
        let mut own = Standing { word: standing.word.clone(), count: None, ..*standing };
        if let Ok(hunt) = Hunt::new(problem, &each) {
            hunt.reseeded(thread as u64 + 1).pursue(f64::INFINITY, &mut own, &each);
        }
        own.word
    });
    for word in words {
        standing.offer(word);
    }
}

impl Method {
    fn name(self) -> &'static str {
        match self {
            Self::Clusters => clusters::NAME,
            Self::InformationSets { .. } | Self::BalancedSet => information_sets::NAME,
            Self::Cosets => cosets::NAME,
        }
    }
}

fn allows(run: &Run, name: &str) -> bool {
    run.method.is_none_or(|forced| forced == name)
}

/// A method that cannot be set up is passed over, unless it was insisted on.
fn optional<T>(prepared: Result<T, Refusal>, run: &Run) -> Result<Option<T>, Refusal> {
    match prepared {
        Err(refusal) if run.method.is_some() => Err(refusal),
        prepared => Ok(prepared.ok()),
    }
}

impl<'a> Planner<'a> {
    fn new(problem: &'a Problem, run: &Run) -> Result<Self, Refusal> {
        if run.method == Some(information_sets::NAME) && !information_sets::applies(problem) {
            let name = information_sets::NAME;
            return Err(Refusal::Unsupported(format!(
                "the method `{name}` needs a prime number of states to count, or with trivial patterns"
            )));
        }
        let clusters = if allows(run, clusters::NAME) { optional(Clusters::new(problem, run), run)? } else { None };
        Ok(Self { problem, clusters, sets: None, balanced: None })
    }

    /// `seconds` is the least that a proof takes without them.
    fn use_symmetries(&mut self, symmetries: &[Permutation], standing: &Standing, seconds: f64, run: &Run) {
        let problem = self.problem;
        if let Some(clusters) = &mut self.clusters {
            clusters.use_symmetries(symmetries, standing.counts, run);
        }
        let may_balance = !symmetries.is_empty() && !standing.counts && self.allows_sets(run);
        if may_balance && information_sets::least_seconds(problem, 0) <= seconds * PREPARATION_SHARE {
            self.balanced = InformationSets::balanced(problem, symmetries, run).ok();
        }
    }

    fn allows_sets(&self, run: &Run) -> bool {
        allows(run, information_sets::NAME) && information_sets::applies(self.problem)
    }

    /// The method that sees every word up to `limit` soonest, with its nominal seconds.
    fn cheapest(&mut self, limit: u64, run: &Run) -> Result<(Method, f64), Refusal> {
        let problem = self.problem;
        let mut offers = Vec::new();
        let least = |offers: &[(Method, f64)]| offers.iter().map(|offer| offer.1).fold(f64::INFINITY, f64::min);
        if allows(run, cosets::NAME) {
            offers.push((Method::Cosets, cosets::seconds(problem)));
        }
        if let Some(clusters) = &self.clusters {
            offers.push((Method::Clusters, clusters.seconds(limit, run)));
        }
        if let Some(method) = &self.balanced {
            offers.push((Method::BalancedSet, method.cheapest(limit).1));
        }
        let wants_sets = self.sets.is_none() && self.allows_sets(run);
        if wants_sets && information_sets::least_seconds(problem, limit) <= least(&offers) {
            self.sets = optional(InformationSets::new(problem, run), run)?;
        }
        if let Some(method) = &self.sets {
            let (sets, seconds) = method.cheapest(limit);
            offers.push((Method::InformationSets { sets }, seconds));
        }
        Ok(offers.into_iter().min_by(|left, right| left.1.total_cmp(&right.1)).expect("some method is allowed"))
    }

    /// The method that raises the lower bound most in the time left. It need not be the one that would finish soonest.
    fn furthest(&mut self, soonest: Method, standing: &Standing, run: &Run) -> Result<Method, Refusal> {
        // Cosets give next to no bound until they finish.
        let mut furthest = if self.clusters.is_some() { Method::Clusters } else { soonest };
        let seconds_left = run.watch.seconds_left().unwrap_or(UNTIMED_SECONDS) * run.threads as f64;
        let mut limit = standing.lower_bound;
        while limit < standing.limit() && !run.should_stop() {
            let (method, seconds) = self.cheapest(limit, run)?;
            if seconds > seconds_left {
                break;
            }
            furthest = method;
            limit += limit.div_ceil(STEPS_TO_A_LIMIT);
        }
        Ok(furthest)
    }

    fn prove(&self, method: Method, standing: &mut Standing, run: &Run) -> Result<(), Refusal> {
        if standing.is_settled() {
            return Ok(());
        }
        match (method, self) {
            (Method::Clusters, Self { clusters: Some(clusters), .. }) => clusters.search(standing, run),
            (Method::InformationSets { sets }, Self { sets: Some(method), .. }) => method.search(sets, standing, run),
            (Method::BalancedSet, Self { balanced: Some(method), .. }) => method.search(1, standing, run),
            _ => match cosets::search(self.problem, standing, run) {
                Err(Refusal::Stopped) => {}
                outcome => outcome?,
            },
        }
        Ok(())
    }
}
