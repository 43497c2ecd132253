//! Finds the first row of a plan from what a chase leaves over.
//!
//! A row of n cells is a polynomial mod `across` = F_(n+1)(x), and pressing p in the first of m rows leaves
//! `down` p over, where `down` = F_(m+1)(x + 1). So a plan is a solution of `down` p + `across` t = residue.
//! Solving for t first keeps every product as short as the shorter side, which makes thin boards cheap.

use super::{basis, fibonacci};
use crate::poly::{Arithmetic, Poly};
use crate::{BitMatrix, BitVec, Limits, Refusal};

/// More than the rows' worth of memory that polynomials and chasing hold at once.
const ROWS_HELD: u128 = 24;

/// The equation for the first row, with the common factor taken out.
pub(super) struct TopRow {
    columns: usize,
    common: Poly,
    down: Poly,
    across: Poly,
    /// The inverse of `across` mod `down`.
    inverse: Poly,
}

impl TopRow {
    pub fn new(rows: usize, columns: usize, limits: &Limits) -> Result<Self, Refusal> {
        limits.reserve("solving for the first row", ROWS_HELD * BitMatrix::bytes(1, columns))?;
        let arithmetic = &mut Arithmetic::new(limits);
        let [_, across] = fibonacci::at_x(columns as u64);
        let [_, down] = fibonacci::at_x_plus_one(rows as u64, &across, arithmetic)?;
        // Any multiple of `across` will do for 0, and this one can be divided by.
        let down = if down.is_zero() { across.clone() } else { down };
        let (common, inverse) = arithmetic.gcd_with_cofactor(across.clone(), down.clone())?;
        let (down, across) = (arithmetic.quotient(down, &common)?, arithmetic.quotient(across, &common)?);
        Ok(Self { columns, common, down, across, inverse })
    }

    /// The first row that clears as much of `residue` as any can, and the part that none can. Both are linear in it.
    pub fn solve(&self, residue: Vec<u64>, limits: &Limits) -> Result<(BitVec, Poly), Refusal> {
        let arithmetic = &mut Arithmetic::new(limits);
        let (residue, obstacle) = arithmetic.divide(basis::to_poly(residue, limits)?, &self.common)?;
        let short = arithmetic.remainder(residue.clone(), &self.down)?;
        let multiple = arithmetic.product(&short, &self.inverse)?;
        let multiple = arithmetic.remainder(multiple, &self.down)?;
        let divisible = arithmetic.product(&multiple, &self.across)? + &residue;
        let top = arithmetic.quotient(divisible, &self.down)?;
        Ok((basis::to_cells(top, self.columns, limits)?, obstacle))
    }

    /// The first rows of a basis of the quiet patterns: `across` times each power of x that fits.
    pub fn quiet_rows(&self, limits: &Limits) -> Result<impl Iterator<Item = BitVec> + use<>, Refusal> {
        let nullity = self.common.degree().unwrap_or(0) as usize;
        let first = (nullity > 0).then(|| basis::to_cells(self.across.clone(), self.columns, limits)).transpose()?;
        Ok(std::iter::successors(first, |row| Some(neighbour_sums(row))).take(nullity))
    }
}

/// The product of a row with x.
fn neighbour_sums(row: &BitVec) -> BitVec {
    let words = row.words();
    let word = |index: usize| words.get(index).copied().unwrap_or(0);
    let sum = |at: usize| (word(at) << 1 | word(at.wrapping_sub(1)) >> 63) ^ (word(at) >> 1 | word(at + 1) << 63);
    BitVec::from_words(row.len(), (0..words.len()).map(sum).collect())
}
