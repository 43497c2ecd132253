//! Reads boards, graphs and wiring as people save them. It knows no games.
//!
//! [`read`] recognises the format from the start of the input and then streams its entries. A fault in one entry
//! leaves the others readable, unless the input cannot be followed past it.

mod alist;
mod boards;
mod dials;
mod encoding;
mod excerpt;
mod faces;
mod flip;
mod graphs;
pub(crate) mod judges;
mod labelled;
mod marks;
mod matrix;
mod matrix_market;
mod named_matrix;
mod numbers;
mod objects;
mod packer;
mod packs;
mod pbm;
mod picture;
mod readings;
mod records;
mod scanner;
mod signed;
mod switch_list;
#[cfg(test)]
mod tests;
mod wiring;

use std::io::BufRead;
use std::sync::Arc;

use douse_algebra::Digits;

pub(crate) use boards::BOARD;
pub(crate) use boards::board_in_json;
pub(crate) use faces::Faces;
pub(crate) use marks::rows_of_numbers;
pub(crate) use objects::JSON;
pub(crate) use packs::PACK_HEADING;
pub(crate) use pbm::write_pbm;
pub(crate) use picture::{Crop, is_picture, nothing_to_crop};
use scanner::Scanner;
pub(crate) use signed::{Signed, numbers_in};
pub(crate) use wiring::{Steps, Wiring};

use crate::error::{Error, Result, Setting, unknown};

/// Every format, from the loosest look to the most distinctive. A file is in the last one that recognises it.
pub(crate) const FORMATS: &[&Format] = &[
    &boards::BOARD,
    &named_matrix::MATRIX,
    &named_matrix::ADJACENCY,
    &graphs::edge_list::EDGES,
    &switch_list::SWITCHES,
    &alist::ALIST,
    &objects::JSON,
    &flip::FLIP,
    &graphs::dimacs::DIMACS,
    &graphs::nauty::GRAPH6,
    &graphs::nauty::SPARSE6,
    &matrix_market::WIRING,
    &matrix_market::GRAPH,
    &readings::READINGS,
    &dials::DIALS,
    &packs::NAMES,
    &packs::PACK,
    &pbm::PBM,
    &picture::PICTURE,
];

/// Files that people bring by mistake: how each starts, what it is, and what to do.
const FOREIGN: &[(&[u8], &str, &str)] = &[
    (b"GIF8", "a GIF image", SAVE_AS_PNG),
    (b"RIFF", "a WebP image or another RIFF file", SAVE_AS_PNG),
    (b"II*\0", "a TIFF image", SAVE_AS_PNG),
    (b"MM\0*", "a TIFF image", SAVE_AS_PNG),
    (b"%PDF-", "a PDF document", "type the board as rows of 0 and 1"),
    (b"PK\x03\x04", "a workbook or a zip archive", "save the sheet as CSV, or unpack the archive"),
    (b"\xd0\xcf\x11\xe0", "an Office document", "save it as CSV or plain text"),
    (b"{\\rtf", "rich text", "save it as plain text"),
    (b"\x1f\x8b", "compressed with gzip", "pipe it through `gzip -dc`"),
    (b"\x93NUMPY", "a NumPy file", "write it with numpy.savetxt"),
    (b"SAVEFILE:", "a saved game of Simon Tatham's puzzles", "copy the game ID from Flip's Game > Specific"),
];

const SAVE_AS_PNG: &str = "save the picture as PNG or JPEG";

/// How many lines of titles and comments may come before the line that shows the format.
const LEADING_LINES: usize = 8;

/// A kind of file.
#[derive(Debug)]
pub(crate) struct Format {
    pub name: &'static str,
    pub about: &'static str,
    /// If it holds more than boards, then naming it names the format of the game's file, where there is one.
    pub holds_only_boards: bool,
    /// Whether a file is in this format, or an error if it could as well be in another.
    recognises: fn(&Head, &Reading) -> Result<bool>,
    open: fn(&Head, &Reading) -> Box<dyn Reader>,
}

impl Format {
    pub fn named(name: &str) -> Result<&'static Self> {
        let found = FORMATS.iter().find(|format| format.name.eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| unknown("format", name, FORMATS.iter().map(|format| format.name)))
    }
}

/// For a format that is read only when it is named.
fn never(_: &Head, _: &Reading) -> Result<bool> {
    Ok(false)
}

/// The start of a file, from which its format is recognised.
struct Head<'a> {
    bytes: &'a [u8],
    lines: &'a [String],
    /// The lines that are not blank, trimmed.
    filled: Vec<&'a str>,
}

impl Head<'_> {
    /// The filled lines among which a format's first line must be.
    fn leading(&self) -> &[&str] {
        &self.filled[..self.filled.len().min(LEADING_LINES)]
    }
}

/// What the user has said about a file.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    /// The symbol of a lit bulb.
    pub on: Option<String>,
    /// Whether the cells that a short row lacks are holes.
    pub ragged: bool,
    /// The format, if the user named it.
    pub format: Option<&'static Format>,
    /// The states of a bulb, as given by the user or the game.
    pub states: Option<u8>,
    /// The states of each bulb, where they differ. `states` is then the most of them.
    pub states_of_bulbs: Option<Arc<[u8]>>,
    /// The names in which boards are typed. There are `states` of them.
    pub faces: Option<Arc<Faces>>,
    pub both_ways: bool,
    pub end_stops: bool,
    /// Whether a row of a matrix, or a line of a list, is a bulb.
    pub transpose: bool,
    /// Whether the input is matrices of signed weights.
    pub signed: bool,
    /// Whether the board is a goal, in which `?` is a bulb that may end in any state.
    pub is_goal: bool,
    /// Whether the file was given as the game, which makes a typed matrix a wiring.
    pub for_game: bool,
    /// Whether thrice-nested lists are one solid board, and not a batch of flat ones.
    pub solid: bool,
    /// Whether the game has a size of its own, against which each board is checked.
    pub is_sized: bool,
    /// The rows and the columns of the game, if it is a rectangle.
    pub sides: Option<[usize; 2]>,
    /// The part of a picture that has the board.
    pub crop: Option<Crop>,
    /// Bytes that one entry may take.
    pub memory: u64,
}

impl Default for Reading {
    fn default() -> Self {
        let memory = douse_algebra::Limits::PLAIN.memory;
        Self {
            on: None,
            ragged: false,
            format: None,
            states: None,
            states_of_bulbs: None,
            faces: None,
            both_ways: false,
            end_stops: false,
            transpose: false,
            signed: false,
            is_goal: false,
            for_game: false,
            solid: false,
            is_sized: false,
            sides: None,
            crop: None,
            memory,
        }
    }
}

impl Reading {
    fn modulus(&self) -> u8 {
        self.states.unwrap_or(2)
    }

    /// Refuses when `bytes` would not fit. `what` names the thing, as the subject of a sentence.
    pub fn reserve(&self, line: u64, what: &str, bytes: u128) -> Result<()> {
        let limits = douse_algebra::Limits { memory: self.memory, ..douse_algebra::Limits::PLAIN };
        let refuse = |refusal| {
            Error::on_line(line, format!("{refusal}")).settled_by("if the size is right, raise", [Setting::MaxMemory])
        };
        limits.reserve(what, bytes).map_err(refuse)
    }
}

/// A board in its bounding box.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cells {
    /// `[rows, columns]` or `[layers, rows, columns]`.
    pub shape: Vec<usize>,
    /// The rising flat indices of the cells that hold no bulb.
    pub holes: Vec<usize>,
    /// The bulbs of a goal that may end in any state, rising. Their values are 0.
    pub free: Vec<usize>,
    /// The states in reading order, holes skipped.
    pub values: Digits,
}

/// One thing that a file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    Board(Cells),
    /// Each edge is listed once, and there are no loops.
    Graph {
        vertices: usize,
        edges: Vec<(u32, u32)>,
    },
    Wired(Box<Wiring>),
    Signed(Signed),
    /// What should be a game's name.
    Name(String),
    /// The puzzle JSON of a level in a pack of text. A game that the user gives takes the place of its own.
    Packed(serde_json::Map<String, serde_json::Value>),
    /// Puzzle JSON or a saved result, not yet interpreted.
    Json(serde_json::Map<String, serde_json::Value>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum GraphLabels {
    Vertices(Vec<String>),
    /// The whole graph, in graph6 or sparse6.
    Graph6(String),
}

/// An entry, with where and how it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Item {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The text above it, safe to print.
    pub title: Option<String>,
    /// The choices made in reading it, for people.
    pub notes: Vec<String>,
    /// What may have been dropped or misread.
    pub warnings: Vec<String>,
    pub entry: Entry,
    /// What the file calls a graph or its vertices.
    pub labels: Option<GraphLabels>,
}

impl Item {
    fn new(line: u64, entry: Entry) -> Self {
        Self { line, title: None, notes: Vec::new(), warnings: Vec::new(), entry, labels: None }
    }
}

/// The reader of one format.
trait Reader: Send {
    /// The next entry, or `None` at the end. After a fault it is called again, unless it closed the scanner.
    fn next(&mut self, scanner: &mut Scanner, reading: &Reading) -> Result<Option<Item>>;
}

/// The entries of `input`, in order. There is always at least one, since empty input is an error.
pub(crate) fn read<'a>(
    input: impl BufRead + Send + 'a,
    reading: Reading,
) -> impl Iterator<Item = Result<Item>> + Send + 'a {
    let mut scanner = Scanner::new(input, reading.memory);
    let mut reader = None;
    let mut has_begun = false;
    std::iter::from_fn(move || {
        let is_first = !has_begun;
        if is_first {
            has_begun = true;
            match open(&mut scanner, &reading) {
                Ok(opened) => reader = Some(opened),
                Err(error) => return Some(Err(error)),
            }
        }
        let next = reader.as_mut()?.next(&mut scanner, &reading).transpose();
        if next.is_none() || scanner.is_closed() {
            reader = None;
        }
        let wants_json = reading.format.is_some_and(|format| format.name == JSON.name);
        let wanted = if wants_json { "JSON object" } else { "board, graph or puzzle" };
        next.or_else(|| is_first.then(|| Err(Error::input(format!("the input holds no {wanted}")))))
    })
}

/// The one entry in `input`. `what` names it in an error.
pub(crate) fn only_item(input: impl BufRead + Send, reading: Reading, what: &str) -> Result<Item> {
    let mut items = read(input, reading).map(|item| item.map_err(|error| error.within(Some(what), None)));
    let first = items.next().expect("even empty input gives an error")?;
    match items.next() {
        None => Ok(first),
        Some(second) => {
            Err(Error::input("there are several entries, but one is needed").within(Some(what), Some(second?.line)))
        }
    }
}

/// The reader of the format that the user named, or that the start of the input shows.
fn open(scanner: &mut Scanner, reading: &Reading) -> Result<Box<dyn Reader>> {
    scanner.decode()?;
    let lines = scanner.head_lines()?;
    let bytes = scanner.head()?;
    if let Some((_, what, help)) = FOREIGN.iter().find(|(magic, ..)| bytes.starts_with(magic)) {
        return Err(Error::input(format!("this file is {what}, which douse does not read")).with_help(*help));
    }
    // These start with a length: that of an iPhone's photo's first box, and that of a Windows bitmap after its `BM`.
    if bytes.get(4..8) == Some(b"ftyp") || matches!(bytes, [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..]) {
        return Err(
            Error::input("this file is BMP, HEIC, AVIF or a video, which douse does not read").with_help(SAVE_AS_PNG)
        );
    }
    if bytes.is_empty() {
        return Err(Error::input("the input is empty"));
    }
    let filled = lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty()).collect();
    let head = Head { bytes, lines: &lines, filled };
    if reading.crop.is_some() && !is_picture(bytes) {
        return Err(nothing_to_crop());
    }
    if reading.signed
        && !is_picture(bytes)
        && let Some(reader) = signed::open(&head, reading)?
    {
        return Ok(reader);
    }
    let format = match reading.format {
        Some(format) => format,
        None => recognise(&head, reading)?,
    };
    Ok((format.open)(&head, reading))
}

fn recognise(head: &Head, reading: &Reading) -> Result<&'static Format> {
    for format in FORMATS.iter().rev() {
        if (format.recognises)(head, reading)? {
            return Ok(format);
        }
    }
    Ok(&boards::BOARD)
}
