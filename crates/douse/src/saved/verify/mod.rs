//! Checks saved results. It takes a game's wiring and declared symmetries on trust, and runs none of the solvers'
//! searches: its own are in the crate `douse-check`.
//!
//! Each check takes its findings apart field by field, with no `..`, so a field that is added to a result does not
//! compile until it is checked or listed as unchecked.

mod arrays;
mod board_claims;
mod checker;
mod distance_claims;
mod game_claims;
mod plan_claims;
mod play;
mod reading;
mod verdict;
mod worst_case;

use douse_algebra::{Digits, Limits, simd};
use douse_check::Effort;
use douse_search::run::Watch;

use checker::{Checker, Reach};
use reading::{Witnesses, puzzle_of};
use verdict::{Checked, Failure};
pub use verdict::{Counterexample, Verdict};

use super::StoredResult;
use super::contents::Contents;
use crate::error::{Error, OrRefuse, Result, escaped};
use crate::games::Measure;
use crate::host::machine;
use crate::questions::findings::{Findings, TermFindings};
use crate::questions::sequences::{Kind, Sequence};
use crate::questions::table::square;
use crate::read::unused::Unused;
use crate::run::Options;
use crate::run::session::{Clock, Session};

/// The most steps of a search that is repeated.
const USUAL_STEPS: u64 = 1 << 29;
const QUICK_STEPS: u64 = 1 << 22;

/// About a month on one core.
const THOROUGH_STEPS: u64 = 1 << 52;

/// The boards that a check holds at once: the start, the goal, the end and a plan.
const BOARDS_HELD: u128 = 4;

/// Checks a result's witness, and its claim of being best where a plain search can repeat that in a second or two.
///
/// ```
/// use douse::{Answer, Options, StoredResult};
///
/// let json = douse::solve(&"5x5".parse()?, &Options::new())?.to_json();
/// let check = |json: &str| douse::verify(&StoredResult::parse(json).next().unwrap()?);
/// assert!(check(&json)?.valid);
/// assert!(!check(&json.replace(r#""presses":15"#, r#""presses":14"#))?.valid);
/// # Ok::<(), douse::Error>(())
/// ```
pub fn verify(result: &StoredResult) -> Result<Verdict> {
    verify_within(result, USUAL_STEPS)
}

/// Like [`verify`], but it repeats only the searches that take milliseconds.
pub fn verify_quickly(result: &StoredResult) -> Result<Verdict> {
    verify_within(result, QUICK_STEPS)
}

/// Like [`verify`], but it repeats every search that it has a plain method for, the worst case of a game included.
///
/// It has no time limit unless `options` give one, and uses their threads, memory and monitor.
///
/// ```
/// use douse::{Answer, Options, StoredResult};
///
/// let json = douse::worst(&"berlekamp:6x6".parse()?, None, &Options::new())?.to_json();
/// let result = StoredResult::parse(&json).next().unwrap()?;
/// assert!(!douse::verify(&result)?.complete);
/// assert!(douse::verify_thoroughly(&result, &Options::new())?.complete);
/// # Ok::<(), douse::Error>(())
/// ```
pub fn verify_thoroughly(result: &StoredResult, options: &Options) -> Result<Verdict> {
    if options.method.is_some() || options.ignore_symmetry {
        return Err(Error::input("verify chooses its own methods, and its own use of symmetry"));
    }
    let session = Session::whole(options, "verify", Clock::Unlimited)?;
    let (run, watch) = (session.run(), Watched(&session));
    let effort =
        Effort { steps: THOROUGH_STEPS, memory: run.memory, threads: run.threads, level: run.level, watch: &watch };
    verify_with(result, Reach { effort, is_thorough: true })
}

struct Watched<'a>(&'a Session<'a>);

impl douse_check::Watch for Watched<'_> {
    fn should_stop(&self) -> bool {
        self.0.should_stop()
    }

    fn progress(&self, task: &str, done: u64, total: u64) {
        self.0.progress(task, done, total);
    }
}

fn verify_within(result: &StoredResult, steps: u64) -> Result<Verdict> {
    let effort = Effort { steps, memory: machine::spare_memory(), threads: 1, level: simd::best(), watch: &() };
    verify_with(result, Reach { effort, is_thorough: false })
}

fn verify_with(result: &StoredResult, reach: Reach) -> Result<Verdict> {
    let mut verdict = Verdict::default();
    let contents = Contents::of(&result.fields).map_err(|error| result.place(error))?;
    match check(result, contents, reach, &mut verdict) {
        Ok(()) => {}
        Err(Failure::Wrong(claim)) => verdict.claim(claim, false),
        Err(Failure::Unreadable(error)) => return Err(result.place(error)),
    }
    Ok(verdict.concluded())
}

fn check(result: &StoredResult, contents: Contents, reach: Reach, verdict: &mut Verdict) -> Checked {
    verdict.subject = escaped(contents.command);
    let (command, is_part, inner, puzzle) = (contents.command, contents.is_part, contents.result, contents.puzzle());
    let findings = match contents.findings {
        Ok(findings) => findings,
        Err(misfit) => {
            if command != "table" {
                puzzle?;
            }
            return Err(Failure::Wrong(format!("it has the fields of its command ({})", escaped(&misfit))));
        }
    };
    if is_part {
        verdict.claim("a part of a search claims no proof", !findings.claims_proof());
    }
    if let Findings::Table(term) = findings {
        return check_term(result, term, inner.map(Contents::of).transpose()?, reach, verdict);
    }
    if inner.is_some() {
        verdict.claim("`result`", None);
    }
    let mut described = puzzle?;
    verdict.leaves(Unused::take_from(&mut described)?.0);
    let checker = Checker::new(puzzle_of(result, described)?, reach);
    let game = checker.game();
    verdict.subject = format!("{command} {game}");
    if !matches!(findings, Findings::Info(_)) {
        let limits = Limits { memory: reach.effort.memory, ..Limits::PLAIN };
        limits.reserve("the board", BOARDS_HELD * Digits::bytes(game.states(), game.bulbs())).or_refuse()?;
    }
    let witnesses = Witnesses { result, game };
    let checked = match findings {
        Findings::Solve(found) => board_claims::solution(found, &checker, &witnesses, verdict),
        Findings::Reduce(found) => board_claims::reduction(found, &checker, &witnesses, verdict),
        Findings::Count(found) => board_claims::count(found, &checker, verdict),
        Findings::Generate(found) => board_claims::level(found, &checker, &witnesses, verdict),
        Findings::Info(found) => game_claims::info(found, &checker, &witnesses, verdict),
        Findings::Worst(found) => game_claims::worst(found, &checker, &witnesses, verdict),
        Findings::Distance(found) => distance_claims::distance(found, &checker, &witnesses, verdict),
        Findings::Stuck(found) => game_claims::stuck(found, &checker, &witnesses, verdict),
        Findings::Table(_) | Findings::List { .. } | Findings::SolvableBoard { .. } | Findings::Verify { .. } => {
            unreachable!("a term is checked above, and the others are never read back")
        }
    };
    verdict.spell_counterexample(game);
    checked
}

fn check_term(
    result: &StoredResult,
    term: TermFindings,
    search: Option<Contents>,
    reach: Reach,
    verdict: &mut Verdict,
) -> Checked {
    let TermFindings { table, states, n, value, proven, lower_bound, upper_bound, other } = term;
    verdict.leaves(other);
    let checked = match search {
        None => {
            verdict.claim("the term's value", None);
            Ok(())
        }
        Some(search) => {
            let kind = Sequence::named(&table)?.kind;
            let usual = square(kind, states.unwrap_or(2), n)?;
            let is_usual = puzzle_of(result, search.puzzle()?)?.to_json() == usual.to_json();
            let found = search.findings.as_ref().ok().and_then(|found| bounds_for(kind, usual.game().measure(), found));
            let agrees = found.is_some_and(|(lower, upper)| {
                let is_proven = search.findings.as_ref().is_ok_and(Findings::claims_proof);
                (lower_bound, upper_bound, proven) == (Some(lower), Some(upper), is_proven)
                    && value == is_proven.then(|| lower.to_string())
            });
            let is_unsolvable = matches!(&search.findings, Ok(Findings::Solve(found)) if !found.solvable);
            let has_no_value =
                kind == Kind::Fewest && is_unsolvable && (value, lower_bound, upper_bound) == (None, None, None);
            verdict.claim("the term is what its result gives", is_usual && (agrees || has_no_value));
            check(result, search, reach, verdict)
        }
    };
    verdict.subject = format!("table {} {n}", escaped(&table));
    checked
}

/// The bounds that some findings put on a term, if they are of the search that defines it.
fn bounds_for(kind: Kind, measure: Measure, findings: &Findings) -> Option<(u64, u64)> {
    match (kind, findings) {
        (Kind::Fewest, Findings::Solve(found)) => found.lower_bound.zip(found.presses),
        (Kind::MostPresses | Kind::Berlekamp, Findings::Worst(found)) if found.measure == measure => {
            Some((found.lower_bound, found.upper_bound))
        }
        _ => None,
    }
}
