//! Draws boards in text. Colour only adds to what the symbols already say.

use super::presses::{spell_moves, spell_presses};
use super::spaces;
use crate::error::escaped;
use crate::games::Form;
use crate::model::{Game, Move, Pattern};
use crate::questions::report::{Marks, Picture};
use crate::write::sheet::Sheet;

/// A board with more rows or columns than this is not drawn.
const LONGEST_SIDE: usize = 200;

/// Up to this many bulbs that have names and lie in no grid are listed, a line each.
const MOST_NAMED_BULBS: usize = 40;

const GAP_BETWEEN_PANELS: usize = 5;

const LIT: &str = "\x1b[1;33m";
const DIM: &str = "\x1b[2m";
const PRESSED: &str = "\x1b[1;36m";
const PLAIN: &str = "\x1b[0m";

/// How results are shown to people. The default is 120 columns with no colour.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Style {
    colour: bool,
    width: usize,
    /// Whether the result is in a file already.
    pub(crate) is_saved: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { colour: false, width: 120, is_saved: false }
    }
}

impl Style {
    /// The default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to use a terminal's colour codes.
    pub fn colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// The columns that there is room for.
    pub fn width(self, width: usize) -> Self {
        Self { width: width.max(20), ..self }
    }

    fn paint(&self, code: &str, text: &str) -> String {
        if self.colour { format!("{code}{text}{PLAIN}") } else { text.to_owned() }
    }

    pub(super) fn columns(&self) -> usize {
        self.width
    }

    /// A number among others, which is dim if it is 0.
    pub(super) fn entry(&self, text: &str, is_zero: bool) -> String {
        self.paint(if is_zero { DIM } else { LIT }, text)
    }

    /// A number in the colour of a press, with a dot for 0.
    pub(super) fn marked(&self, value: u32, width: usize) -> String {
        self.number(PRESSED, value, width)
    }

    pub(super) fn bulb(&self, state: u8) -> String {
        if state == 0 { self.paint(DIM, "·") } else { self.paint(LIT, "●") }
    }

    /// A number that is right-aligned in `width` columns, with a dot for 0.
    fn number(&self, code: &str, value: u32, width: usize) -> String {
        if value == 0 {
            self.paint(DIM, &format!("{:>width$}", "·"))
        } else {
            self.paint(code, &format!("{value:>width$}"))
        }
    }

    /// A label and its items, with commas between the items if any has a count.
    pub(super) fn listed(&self, label: String, mut items: Vec<String>) -> String {
        if items.iter().any(|item| item.contains(' ')) {
            items.iter_mut().rev().skip(1).for_each(|item| item.push(','));
        }
        self.wrapped(std::iter::once(label).chain(items))
    }

    /// Words parted by spaces, broken into lines that fit.
    pub(super) fn wrapped(&self, words: impl IntoIterator<Item = String>) -> String {
        let (mut text, mut column) = (String::new(), 0);
        for word in words {
            let len = word.chars().count();
            if column > 0 {
                let fits = column + 1 + len <= self.width;
                text.push_str(if fits { " " } else { "\n  " });
                column = if fits { column + 1 } else { 2 };
            }
            text.push_str(&word);
            column += len;
        }
        text
    }
}

/// A drawn board. Every line has the same visible width.
pub(super) struct Panel {
    lines: Vec<String>,
    width: usize,
}

impl Panel {
    /// `cell` draws one bulb in exactly `cell_width` columns.
    pub fn new(sheet: &Sheet, cell_width: usize, style: &Style, cell: impl Fn(usize) -> String) -> Self {
        // A honeycomb's rows are offset by half a cell, which needs an even width.
        let padding = usize::from(sheet.is_centred() && cell_width % 2 == 1);
        let stride = cell_width + padding;
        let per_line = if sheet.height() == 1 { sheet.width().min(style.width / stride).max(1) } else { sheet.width() };
        let mut lines = Vec::new();
        for row in 0..sheet.height() {
            lines.extend(sheet.starts_layer(row).then(|| " ".repeat(per_line * stride)));
            let drawn = |bulb: Option<usize>| bulb.map_or_else(|| " ".repeat(cell_width), &cell) + &" ".repeat(padding);
            for cells in sheet.row(row).map(drawn).collect::<Vec<_>>().chunks(per_line) {
                let spare = (per_line - cells.len()) * stride;
                let indent = if sheet.is_centred() { spare / 2 } else { 0 };
                lines.push(format!("{}{}{}", " ".repeat(indent), cells.concat(), " ".repeat(spare - indent)));
            }
        }
        Self { lines, width: per_line * stride }
    }

    /// Two states as bulbs, and more as numbers. Faces that have names are shown by them.
    pub fn of_board(sheet: &Sheet, game: &Game, board: &Pattern, style: &Style) -> Self {
        let faces: Vec<String> = match &game.names().states[..] {
            [] => (0..game.states()).map(|state| state.to_string()).collect(),
            names => names.iter().map(|name| escaped(name)).collect(),
        };
        let width = faces.iter().map(|face| face.chars().count()).max().unwrap_or(1);
        let gap = if width > 1 || 2 * sheet.width() <= style.width || sheet.height() == 1 { " " } else { "" };
        Self::new(sheet, width + gap.len(), style, |bulb| match board.at(bulb) {
            state if has_lamps(game) => format!("{gap}{}", style.bulb(state)),
            state => {
                let face = format!("{:>width$}", faces[usize::from(state)]);
                format!("{gap}{}", style.paint(if state == 0 { DIM } else { LIT }, &face))
            }
        })
    }

    pub fn of_numbers(sheet: &Sheet, states: u8, numbers: &Pattern, style: &Style) -> Self {
        let digits = digits_for(numbers.range(states));
        let width = digits + usize::from(digits > 1 || 2 * sheet.width() <= style.width || sheet.height() == 1);
        Self::new(sheet, width, style, |index| style.number(PRESSED, numbers.count_at(index), width))
    }

    /// Two-state bulbs, with brackets around those that are marked.
    fn bracketed(sheet: &Sheet, board: &Pattern, marks: &Pattern, style: &Style) -> Self {
        Self::new(sheet, 3, style, |bulb| match marks.at(bulb) {
            0 => format!(" {} ", style.bulb(board.at(bulb))),
            _ => format!("{}{}{}", style.paint(PRESSED, "["), style.bulb(board.at(bulb)), style.paint(PRESSED, "]")),
        })
    }

    /// Adds Berlekamp's switches above and to the left, each with an arrow or a count if it is thrown.
    fn with_switches(self, states: u8, columns: usize, plan: &Pattern, style: &Style) -> Self {
        let (rows, cell_width, margin) =
            (plan.len() - columns, self.width / columns, digits_for(plan.range(states)) + 1);
        if self.lines.len() != rows || !self.width.is_multiple_of(columns) || cell_width == 0 {
            return self;
        }
        let mark = |switch: usize, arrow: &str, width: usize| match plan.count_at(switch) {
            0 => " ".repeat(width),
            _ if states == 2 => style.paint(PRESSED, &format!("{arrow:>width$}")),
            times => style.number(PRESSED, times, width),
        };
        let arrows: String = (rows..plan.len()).map(|switch| mark(switch, "v", cell_width)).collect();
        let above = (!arrows.trim().is_empty()).then(|| " ".repeat(margin) + &arrows);
        let beside = self.lines.iter().enumerate().map(|(row, line)| format!("{} {line}", mark(row, ">", margin - 1)));
        Self { lines: above.into_iter().chain(beside).collect(), width: self.width + margin }
    }

    pub fn titled(mut self, title: &str) -> Self {
        let width = self.width.max(title.chars().count() + 1);
        self.lines.iter_mut().for_each(|line| line.push_str(&" ".repeat(width - self.width)));
        self.lines.insert(0, format!("{:<width$}", format!(" {title}")));
        Self { width, ..self }
    }
}

/// Whether the bulbs are drawn as lit and unlit.
fn has_lamps(game: &Game) -> bool {
    game.states() == 2 && game.names().states.is_empty()
}

fn digits_for(states: u32) -> usize {
    (states - 1).ilog10() as usize + 1
}

/// Panels side by side, as many to a row as fit, level at the bottom.
pub(super) fn arrange(panels: &[Panel], style: &Style) -> String {
    let widest = panels.iter().map(|panel| panel.width).max().unwrap_or(0);
    let abreast = ((style.width + GAP_BETWEEN_PANELS) / (widest + GAP_BETWEEN_PANELS)).max(1);
    let band = |panels: &[Panel]| {
        let height = panels.iter().map(|panel| panel.lines.len()).max().unwrap_or(0);
        let part = |panel: &Panel, line: usize| match line {
            0 => panel.lines.first().cloned(),
            _ => (line + panel.lines.len())
                .checked_sub(height)
                .filter(|&own| own > 0)
                .map(|own| panel.lines[own].clone()),
        };
        let line = |line| {
            let parts = panels.iter().map(|panel| part(panel, line).unwrap_or_else(|| " ".repeat(panel.width)));
            parts.collect::<Vec<_>>().join(&" ".repeat(GAP_BETWEEN_PANELS)).trim_end().to_owned()
        };
        (0..height).map(line).collect::<Vec<_>>().join("\n")
    };
    panels.chunks(abreast).map(band).collect::<Vec<_>>().join("\n\n")
}

pub(super) fn is_drawable(sheet: &Sheet) -> bool {
    match sheet.height() {
        1 => sheet.width() <= 10 * LONGEST_SIDE,
        height => height.max(sheet.width()) <= LONGEST_SIDE,
    }
}

/// The paragraphs that show a picture, then `after`, the board that its plan leaves, and the plan or its `moves`.
pub(super) fn draw(picture: &Picture, moves: Option<&[Move]>, after: Option<&Pattern>, style: &Style) -> Vec<String> {
    let Picture { game, board, marks } = picture;
    let (sheet, states) = (Sheet::of_bulbs(game), game.states());
    let spelled = match (moves, marks) {
        (Some(moves), _) => spell_moves(game, moves, style),
        (None, Marks::Plan(plan)) => spell_presses(game, plan, style),
        (None, _) => None,
    };
    if let Some(paragraphs) = spaces::draw(picture, after, style) {
        return paragraphs.into_iter().chain(spelled).collect();
    }
    if !is_drawable(&sheet) {
        return spelled
            .into_iter()
            .chain(
                (!style.is_saved).then(|| "It is too large to draw here, but an output file can hold it.".to_owned()),
            )
            .collect();
    }
    if sheet.height() == 1 && (1..=MOST_NAMED_BULBS).contains(&game.names().bulbs.len()) {
        return std::iter::once(named_bulbs(picture, after, style)).chain(spelled).collect();
    }
    let plain = |board| Panel::of_board(&sheet, game, board, style);
    let has_room = has_lamps(game) && (3 * sheet.width() <= style.width || sheet.height() == 1);
    let (mut panels, mut marked) = (Vec::new(), None);
    match (marks, game.form()) {
        (Marks::Plan(plan), Form::Array { columns, .. }) => {
            panels.push(("Board", plain(board).with_switches(states, columns, plan, style)))
        }
        (Marks::Plan(numbers), _) | (Marks::Weights(numbers), _)
            if matches!(marks, Marks::Weights(_)) || game.switches_on_bulbs() =>
        {
            let (title, meaning) =
                if let Marks::Plan(_) = marks { ("Presses", "press") } else { ("Weights", "marked") };
            if has_room && numbers.range(states) == 2 {
                panels.push(("Board", Panel::bracketed(&sheet, board, numbers, style)));
                marked = Some(meaning);
            } else {
                panels.extend((!has_lamps(game) || board.uniform().is_none()).then(|| ("Board", plain(board))));
                panels.push((title, Panel::of_numbers(&sheet, states, numbers, style)));
            }
        }
        _ => panels.push(("Board", plain(board))),
    }
    panels.extend(after.map(|after| ("Left", plain(after))));
    let needs_titles = panels.len() > 1 || panels[0].0 != "Board";
    let shows_bulbs = has_lamps(game) && panels.iter().any(|(title, _)| ["Board", "Left"].contains(title));
    let panels: Vec<Panel> =
        panels.into_iter().map(|(title, panel)| if needs_titles { panel.titled(title) } else { panel }).collect();
    let brackets = marked.map(|meaning| format!("   {} {meaning}", style.paint(PRESSED, "[ ]"))).unwrap_or_default();
    let legend = shows_bulbs.then(|| format!("{} lit   {} unlit{brackets}", style.bulb(1), style.bulb(0)));
    std::iter::once(arrange(&panels, style)).chain(legend).chain(spelled).collect()
}

/// A line for each bulb: its name, its state, and then the state that it is left in or its certificate's weight.
fn named_bulbs(Picture { game, board, marks }: &Picture, after: Option<&Pattern>, style: &Style) -> String {
    let names: Vec<String> = game.names().bulbs.iter().map(|name| escaped(name)).collect();
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let face = |state: u8| match game.names().states.get(usize::from(state)) {
        Some(name) => escaped(name),
        None if game.states() == 2 => style.bulb(state),
        None => state.to_string(),
    };
    let line = |(bulb, name): (usize, &String)| {
        let remark = match (after, marks) {
            (Some(after), _) => format!(" → {}", face(after.at(bulb))),
            (None, Marks::Weights(weights)) if weights.at(bulb) > 0 && game.states() == 2 => "  marked".to_owned(),
            (None, Marks::Weights(weights)) if weights.at(bulb) > 0 => format!("  weight {}", weights.at(bulb)),
            (None, _) => String::new(),
        };
        format!(" {name:<width$}  {}{remark}", face(board.at(bulb)))
    };
    names.iter().enumerate().map(line).collect::<Vec<_>>().join("\n")
}
