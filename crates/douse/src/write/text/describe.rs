//! Words the results that are about one board.

use super::algebra::bulb_name;
use super::drawing::{Panel, Style, arrange, draw, is_drawable};
use super::presses::{each_pressed, runs_of, switch_name};
use crate::error::escaped;
use crate::model::{Game, Goal, Move, Pattern, Puzzle};
use crate::questions::report::Report;
use crate::questions::{
    Count, Evidence, Export, Info, Level, ListedPlan, Reduction, Solution, SolvableBoard, Solved, Term, Unsolvable,
    Worst,
};
use crate::wording::{counted, roughly};
use crate::write::data::Spelling;
use crate::write::sheet::Sheet;

/// A longer pattern is left out of a one-line summary.
const LONGEST_INLINE: usize = 400;

/// The results that pictures and packs treat in a way of their own.
#[derive(Clone, Copy)]
pub(crate) enum Special<'a> {
    Level(&'a Level),
    Plan(&'a ListedPlan),
    Solvable(&'a SolvableBoard),
    Info(&'a Info),
    Worst(&'a Worst),
    Term(&'a Term),
    Export(&'a Export),
    Not,
}

impl<'a> Special<'a> {
    pub fn level(self) -> Option<&'a Level> {
        if let Self::Level(level) = self { Some(level) } else { None }
    }

    pub fn term(self) -> Option<&'a Term> {
        if let Self::Term(term) = self { Some(term) } else { None }
    }
}

/// A result, as people read it.
pub(crate) trait Describe: Report {
    /// The answer in a few words.
    fn headline(&self) -> String;

    /// What follows the headline.
    fn paragraphs(&self, style: &Style) -> Vec<String>;

    /// The headline with the gist of the rest, on one line.
    fn one_line(&self) -> String {
        self.headline()
    }

    fn special(&self) -> Special<'_> {
        Special::Not
    }

    /// The moves that go with its picture, whose marks show no order and no direction.
    fn pictured_moves(&self) -> Option<&[Move]> {
        None
    }

    fn full_text(&self, style: &Style) -> String {
        let Some(puzzle) = self.subject() else { return self.one_line() + "\n" };
        let title = puzzle.title().map(|title| format!("{title}: ")).unwrap_or_default();
        let mut head = format!("{title}{}{}: {}.", puzzle.game(), goal_words(puzzle), self.headline());
        if !puzzle.notes().is_empty() {
            head += &format!("\nAs read: {}.", puzzle.notes().join("; "));
        }
        std::iter::once(head).chain(self.paragraphs(style)).collect::<Vec<_>>().join("\n\n") + "\n"
    }
}

pub(crate) fn goal_words(puzzle: &Puzzle) -> &'static str {
    match puzzle.goal() {
        Goal::Off => "",
        Goal::On => ", goal all on",
        Goal::Same => ", goal all alike",
        Goal::Board(_) | Goal::Partial(_) => ", goal a pattern",
    }
}

/// Rows parted by `/`, as they can be typed.
pub(crate) fn typed(sheet: &Sheet, game: &Game, pattern: &Pattern) -> String {
    Spelling::text(pattern.range(game.states()), b'/').spell(sheet, pattern)
}

/// The moves, the named switches, or the rows of a plan, unless that is too long for a line.
fn inline(game: &Game, plan: &Pattern, moves: Option<&Vec<Move>>) -> Option<String> {
    match moves {
        Some(moves) => (moves.len() <= LONGEST_INLINE).then(|| format!("moves {}", runs_of(game, moves).join(", "))),
        None if plan.len() > LONGEST_INLINE => None,
        None if game.names().switches.is_empty() => {
            Some(format!("plan {}", typed(&Sheet::of_switches(game), game, plan)))
        }
        None => Some(format!("press {}", each_pressed(game, plan).join(", "))),
    }
}

fn with_plan(line: String, game: &Game, plan: &Pattern, moves: Option<&Vec<Move>>) -> String {
    match inline(game, plan, moves) {
        Some(plan) => format!("{line}, {plan}"),
        None => line,
    }
}

/// A plan's size, such as "15 presses" or "6 presses costing 21".
pub(crate) fn size_of(presses: u64, cost: Option<u64>) -> String {
    counted(presses, "press") + &cost.map(|cost| format!(" costing {cost}")).unwrap_or_default()
}

/// What an unproven bound rests on, and what a proof would cost.
pub(super) fn outlook(evidence: &Evidence) -> String {
    let basis =
        format!("The bound rests on {}.", evidence.argument().unwrap_or("the part of the search that finished"));
    match evidence.proof_seconds() {
        Some(seconds) => format!("{basis} A proof would take {} on one core.", roughly(seconds)),
        None => basis,
    }
}

pub(super) fn picture_of(report: &impl Report, style: &Style) -> Vec<String> {
    picture_with(report, None, None, style)
}

fn picture_with(report: &impl Report, moves: Option<&[Move]>, after: Option<&Pattern>, style: &Style) -> Vec<String> {
    report.picture().map(|picture| draw(&picture, moves, after, style)).unwrap_or_default()
}

impl Solved {
    fn headline(&self) -> String {
        let presses = size_of(self.presses, self.cost);
        let (best, a_best, beats) = if self.cost.is_some() {
            ("cheapest", "a cheapest", "costs less")
        } else {
            ("fewest", "a shortest", "has fewer")
        };
        match self.next_press().filter(|_| self.is_hint) {
            _ if self.presses == 0 => "already solved".to_owned(),
            Some(switch) => {
                let plan = if self.proven { format!("{a_best} plan") } else { "the best plan found".to_owned() };
                let is_backwards = self.moves.iter().flatten().next().is_some_and(|turn| turn.backwards);
                let way = if is_backwards { " backwards" } else { "" };
                format!("press {}{way}, the first of {presses} in {plan}", switch_name(self.puzzle.game(), switch))
            }
            None if self.proven => format!("{presses}, proven the {best}"),
            None if self.is_any => format!("{presses}, perhaps not the {best}"),
            None => format!("{presses}, not proven the {best}; no plan {beats} than {}", self.lower_bound),
        }
    }

    /// The moves, or only the next for a hint.
    fn shown_moves(&self) -> Option<&[Move]> {
        self.moves.as_deref().map(|moves| if self.is_hint { &moves[..moves.len().min(1)] } else { moves })
    }
}

impl Unsolvable {
    /// One sentence on why the certificate settles the matter. The wording may change between releases.
    pub fn reason(&self) -> String {
        let (puzzle, states) = (&self.puzzle, u64::from(self.puzzle.game().states()));
        if self.certificate.is_empty() {
            return "Some presses would reach the goal, but the rules allow them in no order: a finished search shows it.".to_owned();
        }
        let allowed = if puzzle.game().locked().is_empty() { "press" } else { "press of an unlocked switch" };
        if puzzle.game().rules().bulb_states.is_some() {
            return format!(
                "Add up each bulb's state times its weight, as a part of a full turn of that bulb: every {allowed} changes that sum by whole turns, but the board's sum and the goal's differ by a part of a turn."
            );
        }
        let weighted = |board: &mut dyn Iterator<Item = u8>| {
            board.zip(self.certificate.iter()).map(|(state, weight)| u64::from(state) * u64::from(weight)).sum::<u64>()
        };
        let (start, goal) = (weighted(&mut puzzle.board().iter()), weighted(&mut puzzle.target().iter()));
        let the_goal = if puzzle.any_uniform() { "every goal" } else { "the goal" };
        if states == 2 {
            let parity = |count: u64| if count.is_multiple_of(2) { "even" } else { "odd" };
            return format!(
                "Every {allowed} flips an even number of the marked bulbs, so the number of them that are lit, {start}, stays {}, but {the_goal} needs it {}.",
                parity(start),
                parity(goal)
            );
        }
        format!(
            "Add up each bulb's state times its weight: no {allowed} changes that sum mod {states}, and it is {} for this board but {} for {the_goal}.",
            start % states,
            goal % states
        )
    }

    fn repair_paragraphs(&self, style: &Style) -> Vec<String> {
        let Some(repair) = &self.repair else { return Vec::new() };
        let (game, sheet) = (self.puzzle.game(), Sheet::of_bulbs(self.puzzle.game()));
        let fewest = if repair.proven { "the fewest that will do" } else { "the fewest found" };
        let lead = format!("Changing {} makes it solvable, {fewest}:", counted(repair.changes, "bulb"));
        let changed =
            repair.board.iter().zip(self.puzzle.board().iter()).enumerate().filter(|(_, (new, old))| new != old);
        let change = |(bulb, (state, _)): (usize, (u8, u8))| {
            let place = bulb_name(game, bulb);
            match game.names().states.get(usize::from(state)) {
                Some(face) => format!("{place} to {}", escaped(face)),
                None if game.states() == 2 => place,
                None => format!("{place} to {state}"),
            }
        };
        let changes: Vec<String> = changed.take(LONGEST_INLINE).map(change).collect();
        let sentence = format!(
            "{lead} {}{}",
            changes.join("; "),
            if repair.changes > changes.len() as u64 { "; and more." } else { "." }
        );
        let drawn = is_drawable(&sheet).then(|| arrange(&[Panel::of_board(&sheet, game, &repair.board, style)], style));
        std::iter::once(prose(&sentence, style)).chain(drawn).collect()
    }
}

/// A sentence broken into lines that fit.
pub(super) fn prose(sentence: &str, style: &Style) -> String {
    style.wrapped(sentence.split(' ').map(str::to_owned)).replace("\n  ", "\n")
}

impl Describe for Solution {
    fn pictured_moves(&self) -> Option<&[Move]> {
        if let Self::Solved(solved) = self { solved.shown_moves() } else { None }
    }

    fn headline(&self) -> String {
        match self {
            Self::Solved(solved) => solved.headline(),
            Self::Unsolvable(_) => "unsolvable".to_owned(),
        }
    }

    fn paragraphs(&self, style: &Style) -> Vec<String> {
        let mut paragraphs = picture_with(self, self.pictured_moves(), None, style);
        match self {
            Self::Solved(solved) if solved.proven || solved.is_any => {}
            Self::Solved(solved) => paragraphs.push(prose(&outlook(&solved.evidence), style)),
            Self::Unsolvable(unsolvable) => {
                paragraphs.push(prose(&unsolvable.reason(), style));
                paragraphs.extend(unsolvable.repair_paragraphs(style));
            }
        }
        paragraphs
    }

    fn one_line(&self) -> String {
        match self {
            Self::Solved(solved) if solved.is_hint || solved.presses == 0 => solved.headline(),
            Self::Solved(solved) if solved.proven => with_plan(
                size_of(solved.presses, solved.cost),
                solved.puzzle.game(),
                &solved.plan,
                solved.moves.as_ref(),
            ),
            Self::Solved(solved) => {
                with_plan(solved.headline(), solved.puzzle.game(), &solved.plan, solved.moves.as_ref())
            }
            Self::Unsolvable(Unsolvable { repair: Some(repair), .. }) => {
                format!(
                    "unsolvable, until {} changed",
                    counted(repair.changes, "bulb") + if repair.changes == 1 { " is" } else { " are" }
                )
            }
            Self::Unsolvable(_) => self.headline(),
        }
    }
}

impl Describe for Reduction {
    fn pictured_moves(&self) -> Option<&[Move]> {
        self.moves.as_deref()
    }

    fn headline(&self) -> String {
        let [before, left, bound] =
            [self.before, self.weight.unwrap_or(self.lit), self.lower_bound].map(|units| self.amount(units as i64));
        let lit = if *self.puzzle.goal() == Goal::Off { "lit" } else { "away from the goal" };
        let (state, least, less) = match self.weight {
            Some(_) => (format!("in weight {lit}"), "least", "less"),
            None => (lit.to_owned(), "fewest", "fewer"),
        };
        let outcome = match (self.reducible, self.proven) {
            (Some(false), _) => format!("irreducible, with {left} {state}: proven that no presses leave {less}"),
            (_, true) => format!("reducible from {before} {state} to {left}, proven the {least}"),
            (Some(true), _) => format!(
                "reducible from {before} {state} to {left}, not proven the {least}; no plan leaves {less} than {bound}"
            ),
            (None, _) => format!("{left} {state}, with no reduction found; no plan leaves {less} than {bound}"),
        };
        let excess = match self.excess.zip(self.excess_upper_bound) {
            None => String::new(),
            Some((excess, _)) if self.proven => format!("; the greatest excess is {}", self.amount(excess)),
            Some((excess, most)) => {
                format!("; the greatest excess is from {} to {}", self.amount(excess), self.amount(most))
            }
        };
        let rounding =
            self.rounding_error.map(|error| format!(", to within {error:e} for the rounding of the weights"));
        outcome + &excess + &rounding.unwrap_or_default()
    }

    fn paragraphs(&self, style: &Style) -> Vec<String> {
        let after = Some(&self.board).filter(|_| self.reducible == Some(true));
        let mut paragraphs = picture_with(self, self.moves.as_deref(), after, style);
        paragraphs.extend((!self.proven).then(|| prose(&outlook(&self.evidence), style)));
        paragraphs
    }

    fn one_line(&self) -> String {
        with_plan(self.headline(), self.puzzle.game(), &self.plan, self.moves.as_ref())
    }
}

impl Describe for Count {
    fn headline(&self) -> String {
        let noun = if self.solutions.to_u128() == Some(1) { "solution" } else { "solutions" };
        let solutions = format!("{} {noun}", self.solutions.brief());
        let (length, best, beats) = match self.cost {
            Some(cost) => (Some(format!("cost {cost}")), "least", "costs less"),
            None => (self.presses.map(|presses| counted(presses, "press")), "fewest", "has fewer"),
        };
        let total = match (length, self.lower_bound) {
            _ if !self.solvable => return "unsolvable, so 0 solutions".to_owned(),
            (Some(length), _) if self.proven => format!("{solutions} of {length}, the {best}"),
            (Some(length), Some(bound)) => {
                return format!(
                    "not finished: {solutions} of {length} counted so far, and no plan {beats} than {bound}"
                );
            }
            _ => solutions,
        };
        match (&self.distinct, self.symmetry_order) {
            (Some(distinct), Some(order @ 2..)) => {
                format!("{total}; {} distinct under its {order} symmetries", distinct.brief())
            }
            _ => total,
        }
    }

    fn paragraphs(&self, _: &Style) -> Vec<String> {
        Vec::new()
    }
}

impl Describe for ListedPlan {
    fn pictured_moves(&self) -> Option<&[Move]> {
        self.moves.as_deref()
    }

    fn special(&self) -> Special<'_> {
        Special::Plan(self)
    }

    fn headline(&self) -> String {
        let game = self.puzzle.game();
        let plan = match &self.moves {
            Some(moves) => runs_of(game, moves).join(", "),
            None => typed(&Sheet::of_switches(game), game, &self.plan),
        };
        format!("{plan}  {}", size_of(self.presses, self.cost))
    }

    fn paragraphs(&self, _: &Style) -> Vec<String> {
        Vec::new()
    }
}

impl Describe for Level {
    fn special(&self) -> Special<'_> {
        Special::Level(self)
    }

    fn headline(&self) -> String {
        format!("a board that needs {}", size_of(self.presses, self.cost))
    }

    fn paragraphs(&self, style: &Style) -> Vec<String> {
        picture_of(self, style)
    }

    /// The board alone, so that the lines make a level pack.
    fn one_line(&self) -> String {
        let game = self.puzzle.game();
        let sheet = Sheet::of_bulbs(game);
        // A closing slash marks a single row as a whole board.
        typed(&sheet, game, self.puzzle.board()) + if sheet.height() == 1 { "/" } else { "" }
    }
}

impl Describe for Export {
    fn special(&self) -> Special<'_> {
        Special::Export(self)
    }

    fn headline(&self) -> String {
        let game = self.puzzle.game();
        format!("{} and {}", counted(game.bulbs() as u64, "bulb"), counted(game.switches() as u64, "switch"))
    }

    fn paragraphs(&self, style: &Style) -> Vec<String> {
        picture_of(self, style)
    }
}
