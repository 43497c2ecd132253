//! Linear codes: the subgroups of (Z/k)^n.

use crate::{BitMatrix, Size};

/// A linear code.
#[derive(Clone, Debug)]
pub struct Code {
    rows: BitMatrix,
}

impl Code {
    /// The binary code that the rows span.
    pub fn from_bit_generators(mut rows: BitMatrix) -> Self {
        let rank = rows.reduce().len();
        rows.truncate(rank);
        Self { rows }
    }

    /// The number of words.
    pub fn size(&self) -> Size {
        Size::power(2, self.rows.rows() as u64)
    }
}
