//! Answers each puzzle of an input: one in full, or many with a line each and a summary.

use douse::{Answer, Puzzle, Status};

use crate::arguments::{Budget, Delivery, PuzzleOptions};
use crate::console::{Console, Halt};
use crate::stream::{Spread, Stream};

/// A lone result with more bulbs is written as it is made, where a stream would hold all its text.
const VAST: usize = 1 << 20;

/// Shows one result in full, and saves it if that was asked for.
pub fn deliver(answer: &dyn Answer, delivery: &Delivery, console: &Console) -> Result<(), Halt> {
    console.record(answer.status());
    let saved = delivery.file.as_ref().map(|(_, output)| answer.save(output)).transpose();
    // An answer that took long to find is shown even if it could not be saved.
    console.write(|out| match (&saved, &delivery.file) {
        (Ok(Some(Some(saved))), _) if delivery.json => saved.write_json(out).and_then(|()| writeln!(out)),
        _ if delivery.json => answer.write_json(out).and_then(|()| writeln!(out)),
        (Ok(Some(Some(saved))), Some((path, _))) => {
            writeln!(
                out,
                "{}\nSaved in {}.",
                saved.describe(&console.style()),
                path.display().to_string().escape_debug()
            )
        }
        _ => out.write_all(answer.describe(&console.style()).as_bytes()),
    })?;
    if let Some(None) = saved? {
        console.note("there was nothing to save in that format, so the output file was not written");
    }
    Ok(())
}

/// For a question that prints many lines for a puzzle. For people, each puzzle after the first gets a heading.
pub fn for_each_puzzle(
    console: &Console,
    puzzles: &PuzzleOptions,
    budget: &Budget,
    json: bool,
    ask: impl Fn(&Puzzle) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let mut puzzles = console.expendable(|| puzzles.open(budget))?;
    let first = console.expendable(|| puzzles.next());
    for (index, puzzle) in first.into_iter().chain(puzzles).enumerate() {
        if index > 0 && console.is_interrupted() {
            console.record(Status::Unproven);
            break;
        }
        if let Some(line) = puzzle.as_ref().ok().and_then(Puzzle::line).filter(|_| index > 0 && !json) {
            console.write(|out| writeln!(out, "\nline {line}:"))?;
        }
        match puzzle.map_err(Halt::from).and_then(|puzzle| ask(&puzzle)) {
            Err(halt @ Halt::Failed(_)) => console.report(halt),
            outcome => outcome?,
        }
    }
    Ok(())
}

/// A question to put to each puzzle.
pub struct Batch<'a> {
    pub console: &'a Console,
    pub puzzles: &'a PuzzleOptions,
    pub budget: &'a Budget,
    pub delivery: Delivery,
}

impl Batch<'_> {
    pub fn answer<A: Answer>(&self, ask: impl Fn(&Puzzle) -> douse::Result<A> + Sync) -> Result<(), Halt> {
        self.answer_with(Spread { heading: "", value: |_| None }, ask)
    }

    pub fn answer_with<A: Answer>(
        &self,
        spread: Spread<A>,
        ask: impl Fn(&Puzzle) -> douse::Result<A> + Sync,
    ) -> Result<(), Halt> {
        let console = self.console;
        let mut puzzles = console.expendable(|| self.puzzles.open(self.budget))?;
        let first = console.expendable(|| puzzles.next());
        // JSON looks the same for one puzzle and for many, so it need not wait to learn which there are.
        let is_vast = |first: &douse::Result<Puzzle>| first.as_ref().is_ok_and(|puzzle| puzzle.board().len() > VAST);
        let looks_ahead = !self.delivery.json || self.delivery.file.is_some() || first.as_ref().is_some_and(is_vast);
        let second = if looks_ahead { console.expendable(|| puzzles.next()) } else { None };
        match (first, second) {
            (Some(only), None) if looks_ahead => deliver(&ask(&only?)?, &self.delivery, console),
            (_, Some(_)) if self.delivery.file.is_some() => {
                Err(Halt::Usage("--output takes one puzzle, but the input has several".into()))
            }
            (first, second) => {
                let stream = Stream { console, json: self.delivery.json, spread, ask: &ask };
                stream.answer(first.into_iter().chain(second).chain(puzzles), self.budget.threads.map(usize::from))
            }
        }
    }
}
