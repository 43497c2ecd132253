//! The symbols of one board in its box, before any is given a meaning.

use super::block::{Block, Form};
use super::fields::is_cell;
use super::lines::Dialect;
use super::row::Row;
use super::symbol::{Look, Symbol};
use super::{labels, lists, ragged};
use crate::error::{Error, Result, Setting};
use crate::read::formats::Reading;
use crate::read::formats::excerpt::quote;
use crate::wording::counted;

/// The most memory that a byte of text takes as a field and then as a symbol.
const MEMORY_PER_BYTE: u128 = 24;
/// What a row takes beside its fields.
const MEMORY_PER_ROW: u128 = 128;
/// A symbol, and its index if it is a hole.
const MEMORY_PER_CELL: u128 = (size_of::<Symbol>() + size_of::<usize>()) as u128;

pub(super) struct Grid {
    pub shape: Vec<usize>,
    /// Every cell of the box, holes included.
    pub cells: Vec<Symbol>,
    /// The line of each row, if it was read from text.
    pub lines: Vec<u64>,
    pub notes: Vec<String>,
}

impl Grid {
    pub fn of(block: &Block, dialect: &Dialect, reading: &Reading) -> Result<Self> {
        let row_ends = block.text.bytes().filter(|byte| b"\n/|]})".contains(byte)).count();
        let bytes = block.text.len() as u128 * MEMORY_PER_BYTE + row_ends as u128 * MEMORY_PER_ROW;
        reading.reserve(block.line, "this board", bytes)?;
        let (modulus, mut notes) = (reading.modulus(), Vec::new());
        let (layers, mut rows) = match block.form {
            Form::List => lists::rows(block, modulus)?,
            Form::Line => (None, rows_of_line(block.line, &block.text, modulus)),
            Form::Rows => (None, block.lines().map(|(line, text)| Row::new(line, text, modulus)).collect()),
        };
        if let ([only], None) = (&rows[..], layers)
            && let Some(split) = rows_of_lone_row(only, &block.text, modulus)
        {
            rows = split;
        }
        if block.form == Form::Rows && !block.is_from_contest {
            if dialect.writes_unlit {
                notes.extend(labels::drop_margins(&mut rows));
            }
            notes.extend(labels::drop_size(&mut rows, block.number, reading));
            labels::drop_labels(&mut rows, reading, &mut notes)?;
        }
        let offsets = if reading.ragged { ragged::mark_holes(&mut rows, &mut notes)? } else { vec![0; rows.len()] };
        let grid = Self { notes, ..Self::fill(block.line, &rows, offsets, reading)? };
        Ok(grid.finish(layers, dialect.writes_unlit, reading))
    }

    /// The grid of rows that are already cells.
    pub fn of_symbols(layers: Option<usize>, rows: Vec<Vec<Symbol>>, reading: &Reading) -> Result<Self> {
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        if columns == 0 {
            return Err(Error::input("the board has no cells"));
        }
        if let Some(index) = rows.iter().position(|row| !reading.ragged && row.len() != rows[0].len()) {
            return Err(with_ragged_advice(Error::input(unevenness(index, rows[index].len(), rows[0].len()))));
        }
        reading.reserve(1, "this board", rows.len() as u128 * columns as u128 * MEMORY_PER_CELL)?;
        let (shape, mut cells) = (vec![rows.len(), columns], Vec::new());
        for mut row in rows {
            row.resize(columns, Symbol::Hole);
            cells.append(&mut row);
        }
        Ok(Self { shape, cells, lines: Vec::new(), notes: Vec::new() }.finish(layers, false, reading))
    }

    /// Stacks the rows in `layers`, frees a goal's `?`, and makes a ragged board's empty cells holes unless they are its unlit bulbs.
    fn finish(mut self, layers: Option<usize>, writes_unlit: bool, reading: &Reading) -> Self {
        if let Some(layers) = layers {
            self.shape = vec![layers, self.shape[0] / layers, self.shape[1]];
        }
        if reading.is_goal {
            self.cells.iter_mut().filter(|cell| **cell == Symbol::Char('?')).for_each(|cell| *cell = Symbol::Free);
        }
        let is_unlit = |cell: &Symbol| *cell != Symbol::Empty && cell.look() == Look::Background;
        if reading.ragged && (writes_unlit || self.cells.iter().any(is_unlit)) {
            self.cells.iter_mut().filter(|cell| **cell == Symbol::Empty).for_each(|cell| *cell = Symbol::Hole);
        }
        self
    }

    /// `offsets` are the holes before each row.
    fn fill(line: u64, rows: &[Row], offsets: Vec<usize>, reading: &Reading) -> Result<Self> {
        let is_separated = rows.iter().any(|row| row.fields.len() > 1);
        let joined =
            |row: &Row<'_>| row.joined().is_some_and(|text| !(is_separated && is_cell(text, reading.modulus())));
        let width = |row: &Row| if joined(row) { row.width() } else { row.fields.len() };
        let columns = rows.iter().zip(&offsets).map(|(row, offset)| offset + width(row)).max().unwrap_or(0);
        if columns == 0 || matches!(rows, [row] if row.fields == [""]) {
            return Err(Error::on_line(line, "the board has no cells"));
        }
        let bytes = rows.len() as u128 * columns as u128 * MEMORY_PER_CELL;
        reading.reserve(line, "this board", bytes)?;
        let mut cells = Vec::new();
        for (index, (row, offset)) in rows.iter().zip(offsets).enumerate() {
            cells.resize(cells.len() + offset, Symbol::Hole);
            if joined(row) {
                cells.extend(row.fields[0].chars().map(Symbol::of_char));
            } else {
                for (column, field) in row.fields.iter().enumerate() {
                    cells.push(Symbol::parse(field).ok_or_else(|| not_a_cell(row.line, index, column, field))?);
                }
            }
            if !reading.ragged && width(row) != width(&rows[0]) {
                let error = Error::on_line(row.line, unevenness(index, width(row), width(&rows[0])));
                return Err(with_advice_for(error, rows, reading));
            }
            cells.resize((index + 1) * columns, Symbol::Hole);
        }
        Ok(Self {
            shape: vec![rows.len(), columns],
            cells,
            lines: rows.iter().map(|row| row.line).collect(),
            notes: Vec::new(),
        })
    }

    pub fn line(&self) -> u64 {
        self.lines.first().copied().unwrap_or(1)
    }

    pub fn columns(&self) -> usize {
        self.shape[self.shape.len() - 1]
    }

    /// An error about the whole board.
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::input(message).within(None, self.lines.first().copied())
    }

    /// An error placed at the first cell that `is_bad`.
    pub fn error_at(&self, is_bad: impl Fn(Symbol) -> bool, cause: String) -> Error {
        let index = self.cells.iter().position(|&cell| is_bad(cell)).unwrap_or(0);
        let (row, column) = (index / self.columns(), index % self.columns());
        let message = format!("row {}, column {}: {cause}", row + 1, column + 1);
        Error::input(message).within(None, self.lines.get(row).copied())
    }

    /// The error of a number that is too large to be a state, if there is one.
    ///
    /// One more state than that number always makes the error go away, but is often not the puzzle. So it is advised
    /// only where the board has a 0 to show that it counts from there.
    pub fn excess_state(&self, reading: &Reading) -> Option<Error> {
        let number = |cell: &Symbol| if let Symbol::Number(number) = *cell { Some(number) } else { None };
        let largest_in = |cells: &[Symbol]| cells.iter().filter_map(number).max();
        let largest = largest_in(&self.cells).filter(|&largest| largest >= reading.modulus().into())?;
        let cause = format!("{largest} is not a state of a bulb with {} states, which count from 0", reading.modulus());
        let error = self.error_at(|cell| cell == Symbol::Number(largest), cause);
        let has_zero = self.cells.iter().any(|cell| cell.look() == Look::Background);
        let (first_row, below) = self.cells.split_at(self.columns());
        let could_be_header = first_row.iter().zip(0..).all(|(&cell, column)| cell == Symbol::Number(column));
        let enough = Setting::States.to(i64::from(largest) + 1);
        Some(if largest >= u8::MAX.into() {
            error.with_help("a bulb has at most 255 states; write a row's cells all joined or all separated")
        } else if self.cells.len() == 1 && reading.states.is_none() {
            error.with_help(format!("for a square board, write {largest}x{largest}"))
        } else if !has_zero && reading.states.map(i32::from) == Some(largest) {
            error.settled_by("if the states are marked from 1, give", [Setting::Faces.to(format!("1..{largest}"))])
        } else if !has_zero {
            let marks = if self.cells.contains(&Symbol::Number(1)) {
                Setting::Faces.to(format!("1..{largest}"))
            } else {
                Setting::Faces.into()
            };
            error.settled_by(
                "no bulb is at 0, so the states may be marked from 1: name them all in turning order, as in",
                [marks],
            )
        } else if could_be_header && largest_in(below).is_some_and(|other| other < 2) {
            error.settled_by(
                "the first row may be a header over two states, or cells: give",
                [Setting::States.to(2), enough],
            )
        } else if self.columns() <= 3 && self.cells.len() > 3 * self.columns() {
            error.settled_by(
                "for a board whose highest state that is, or for a graph, give",
                [enough, Setting::Format.to("edges")],
            )
        } else {
            error.settled_by("if that is the highest state, give", [enough])
        })
    }
}

fn unevenness(row: usize, cells: usize, expected: usize) -> String {
    format!("row {} has {}, but row 1 has {expected}", row + 1, counted(cells as u64, "cell"))
}

/// Reading uneven rows as ragged gives an answer whatever made them uneven, so it is not advised against the evidence.
fn with_advice_for(error: Error, rows: &[Row], reading: &Reading) -> Error {
    let is_large =
        |field: &&str| field.len() == 1 && field.parse::<u8>().is_ok_and(|number| number >= reading.modulus());
    if ragged::has_gap(rows) {
        error.with_help("a space is not a cell: write `_` for a hole, and 0 or `.` for an unlit bulb")
    } else if rows.iter().any(|row| row.fields.len() <= 2 && row.fields.iter().any(is_large)) {
        error.with_help("a line that counts the boards or gives a size must agree with the rows below it")
    } else {
        with_ragged_advice(error)
    }
}

fn with_ragged_advice(error: Error) -> Error {
    error.settled_by(
        "correct the row; only if the board itself has no cells at the ends of its short rows, give",
        [Setting::Ragged],
    )
}

fn not_a_cell(line: u64, row: usize, column: usize, field: &str) -> Error {
    let fault =
        Error::on_line(line, format!("row {}, column {}: {} is not one cell", row + 1, column + 1, quote(field)));
    match field {
        "..." => fault.with_help("NumPy leaves out the middle of a large array: write it with numpy.savetxt"),
        _ => fault.settled_by(
            "write a row's cells all joined or all separated; a file that is no board needs",
            [Setting::Format],
        ),
    }
}

/// The rows of a board typed on one line.
fn rows_of_line(line: u64, text: &str, modulus: u8) -> Vec<Row<'_>> {
    let separator = if text.contains('/') { '/' } else { '|' };
    let rows = text.trim().trim_matches(separator).split(separator);
    rows.map(|row| Row::new(line, row.trim_matches(' '), modulus)).collect()
}

/// The rows of `1|0|1`, `101 010`, `[1 0; 0 1]` or `["10", "01"]`, which at first look like one row.
fn rows_of_lone_row<'a>(row: &Row<'a>, text: &str, modulus: u8) -> Option<Vec<Row<'a>>> {
    let is_piped = text.contains('|') && !text.trim_start().starts_with('|');
    let is_row = |field: &&str| !is_cell(field, modulus) || field.contains(',');
    let fields = row.fields.strip_suffix(&[""]).unwrap_or(&row.fields);
    let are_rows = fields.len() > 1 && (is_piped || fields.iter().all(is_row));
    are_rows.then(|| fields.iter().map(|field| Row::new(row.line, field, modulus)).collect())
}
