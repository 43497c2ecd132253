//! Answers each puzzle of an input: one in full, or many with a line each and a summary.

use std::collections::BTreeMap;
use std::io::{self, Write};

use douse::{Answer, Puzzle, Puzzles, Status};

use crate::arguments::{Budget, Delivery, PuzzleOptions};
use crate::console::{Console, Halt};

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

/// What the summary of many results counts them by, such as "presses".
pub struct Spread<A> {
    pub heading: &'static str,
    pub value: fn(&A) -> Option<u64>,
}

impl Batch<'_> {
    pub fn answer<A: Answer>(&self, ask: impl Fn(&Puzzle) -> douse::Result<A>) -> Result<(), Halt> {
        self.answer_with(Spread { heading: "", value: |_| None }, ask)
    }

    pub fn answer_with<A: Answer>(
        &self,
        spread: Spread<A>,
        ask: impl Fn(&Puzzle) -> douse::Result<A>,
    ) -> Result<(), Halt> {
        let console = self.console;
        let (mut puzzles, first) = console.expendable(|| {
            self.puzzles.open(self.budget).map(|mut puzzles| {
                let first = puzzles.next();
                (puzzles, first)
            })
        })?;
        // JSON looks the same for one puzzle and for many, so it need not wait to learn which there are.
        let looks_ahead = !self.delivery.json || self.delivery.file.is_some();
        let second = if looks_ahead { console.expendable(|| puzzles.next()) } else { None };
        match (first, second) {
            (Some(only), None) if looks_ahead => deliver(&ask(&only?)?, &self.delivery, console),
            (_, Some(_)) if self.delivery.file.is_some() => {
                Err(Halt::Usage("--output takes one puzzle, but the input has several".into()))
            }
            (first, second) => self.answer_many(first.into_iter().chain(second), puzzles, &spread, ask),
        }
    }

    fn answer_many<A: Answer>(
        &self,
        read: impl Iterator<Item = douse::Result<Puzzle>>,
        rest: Puzzles,
        spread: &Spread<A>,
        ask: impl Fn(&Puzzle) -> douse::Result<A>,
    ) -> Result<(), Halt> {
        let (console, mut tally) = (self.console, Tally::default());
        for puzzle in read.chain(rest) {
            if tally.puzzles > 0 && console.is_interrupted() {
                console.record(Status::Unproven);
                console.note("stopped before the end of the input");
                break;
            }
            tally.puzzles += 1;
            let (answer, puzzle) = match puzzle.and_then(|puzzle| Ok((ask(&puzzle)?, puzzle))) {
                Ok(answered) => answered,
                Err(error) => {
                    tally.failed += 1;
                    console.report(error.into());
                    continue;
                }
            };
            tally.count(answer.status(), (spread.value)(&answer));
            console.record(answer.status());
            if self.delivery.json {
                console.line(&answer, true)?;
            } else {
                console.write(|out| tally.write_line(out, &puzzle, &answer.summary()))?;
            }
        }
        if self.delivery.json { Ok(()) } else { console.write(|out| tally.write_summary(out, spread.heading)) }
    }
}

#[derive(Default)]
struct Tally {
    puzzles: u64,
    failed: u64,
    unsolvable: u64,
    unproven: u64,
    spread: BTreeMap<u64, u64>,
    /// How the last puzzle was read, which is repeated only when it changes.
    notes: Vec<String>,
}

impl Tally {
    fn count(&mut self, status: Status, value: Option<u64>) {
        self.unsolvable += u64::from(status == Status::Unsolvable);
        self.unproven += u64::from(status == Status::Unproven);
        if let Some(value) = value {
            *self.spread.entry(value).or_default() += 1;
        }
    }

    fn write_line(&mut self, out: &mut dyn Write, puzzle: &Puzzle, summary: &str) -> io::Result<()> {
        if !puzzle.notes().is_empty() && puzzle.notes() != self.notes {
            self.notes = puzzle.notes().to_vec();
            writeln!(out, "As read: {}.", self.notes.join("; "))?;
        }
        match (puzzle.line(), puzzle.title()) {
            (Some(line), Some(title)) => writeln!(out, "line {line}, {title}: {summary}"),
            (Some(line), None) => writeln!(out, "line {line}: {summary}"),
            (None, _) => writeln!(out, "{summary}"),
        }
    }

    fn write_summary(&self, out: &mut dyn Write, heading: &str) -> io::Result<()> {
        const BAR: u64 = 40;
        write!(out, "\n{} puzzles", self.puzzles)?;
        let counts = [(self.unsolvable, "unsolvable"), (self.unproven, "not proven"), (self.failed, "not answered")];
        for (count, what) in
            counts.into_iter().filter(|&(count, what)| count > 0 || (what, heading) == ("unsolvable", "Presses"))
        {
            write!(out, ", {count} {what}")?;
        }
        writeln!(out, ".")?;
        let Some(&most) = self.spread.values().max() else { return Ok(()) };
        writeln!(out, "\n{heading:>7}  {:>9}", "Puzzles")?;
        for (value, count) in &self.spread {
            writeln!(out, "{value:>7}  {count:>9}  {}", "#".repeat((count * BAR).div_ceil(most) as usize))?;
        }
        Ok(())
    }
}
