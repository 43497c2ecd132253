//! What one press reaches on a grid.

use crate::error::{Error, Result, quoted, unknown};

/// The named shapes of a press, each with a description.
pub(crate) const PRESSES: &[(&str, &str)] = &[
    ("plus", "The bulb and its neighbours along the axes"),
    ("x", "The bulb and its diagonal neighbours"),
    ("king", "The bulb and all that touch it"),
    ("knight", "The bulb and those a knight's move away"),
    ("rowcol", "The bulb's whole row and column"),
];

/// The longest side of a typed stencil.
const WIDEST_STENCIL: usize = 63;

/// A step of layers, rows and columns.
pub(crate) type Step = [isize; 3];

/// The cells that a press reaches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Press {
    /// Those at these steps from it, in rising order.
    Steps(Vec<Step>),
    /// Those in line with it along an axis.
    Lines,
}

impl Press {
    /// The press that `text` names or draws, on a flat or a `solid` grid.
    pub fn parse(text: &str, solid: bool) -> Result<Self> {
        let near = |keep: fn([usize; 3], bool) -> bool| {
            let layers = if solid { -2..=2 } else { 0..=0 };
            let steps = layers.flat_map(|layer| (0..25).map(move |cell| [layer, cell / 5 - 2, cell % 5 - 2]));
            let kept = |step: &Step| {
                let mut lengths = step.map(isize::unsigned_abs);
                lengths.sort_unstable();
                lengths == [0; 3] || keep(lengths, solid)
            };
            Ok(Self::Steps(steps.filter(kept).collect()))
        };
        match text.to_ascii_lowercase().as_str() {
            "plus" => near(|lengths, _| lengths == [0, 0, 1]),
            "x" => near(|lengths, solid| lengths == [solid.into(), 1, 1]),
            "king" => near(|lengths, _| lengths[2] == 1),
            "knight" => near(|lengths, _| lengths == [0, 1, 2]),
            "rowcol" => Ok(Self::Lines),
            _ if text.starts_with(|first: char| first.is_ascii_digit()) => Self::drawn(text),
            _ => Err(unknown("press", text, PRESSES.iter().map(|&(name, _)| name))),
        }
    }

    fn drawn(text: &str) -> Result<Self> {
        let rows: Vec<&[u8]> = text.trim().split(['/', '|', '\n']).map(|row| row.trim().as_bytes()).collect();
        let (height, width) = (rows.len(), rows[0].len());
        let fault = if rows.iter().any(|row| row.iter().any(|cell| !b"01".contains(cell))) {
            "may hold only 0 and 1"
        } else if rows.iter().any(|row| row.len() != width) {
            "has rows of different lengths"
        } else if height % 2 == 0 || width % 2 == 0 {
            "has no centre, since a side is even"
        } else if height.max(width) > WIDEST_STENCIL {
            "has a side longer than 63"
        } else {
            let from_centre = |along: usize, side: usize| along as isize - (side / 2) as isize;
            let cells = (0..height * width).map(|cell| (cell / width, cell % width));
            let reached = cells.filter(|&(row, column)| rows[row][column] == b'1');
            let step = |(row, column)| [0, from_centre(row, height), from_centre(column, width)];
            return Ok(Self::Steps(reached.map(step).collect()));
        };
        Err(Error::input(format!("the stencil {} {fault}", quoted(text)))
            .with_help("draw the press around its centre, such as 010/111/010"))
    }
}
