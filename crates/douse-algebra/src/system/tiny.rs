//! Two states, and bulbs and switches that each fit one word: Gauss–Jordan elimination with a word for each row.

use crate::{BitMatrix, BitVec, Code, Digits, Limits, Linear, Refusal, Size, Solved, Span, Wiring};

/// The most bulbs, and the most switches.
pub const MOST: usize = 64;

/// A factored wiring of at most [`MOST`] bulbs and switches.
pub struct Tiny {
    bulbs: usize,
    switches: usize,
    /// The bulbs that have a row.
    pivots: u64,
    /// For each pivot, a plan whose effect has that pivot as its first bulb and holds no other pivot.
    rows: Vec<Row>,
    /// The kernel in reduced echelon form, last row first.
    quiet: Vec<u64>,
}

#[derive(Clone, Copy, Default)]
struct Row {
    effect: u64,
    plan: u64,
}

impl Row {
    fn add(&mut self, other: Self, mask: u64) {
        self.effect ^= other.effect & mask;
        self.plan ^= other.plan & mask;
    }
}

impl Tiny {
    pub fn new(wiring: &dyn Wiring) -> Self {
        let (bulbs, switches) = (wiring.bulbs(), wiring.switches());
        let mut tiny = Self { bulbs, switches, pivots: 0, rows: vec![Row::default(); bulbs], quiet: Vec::new() };
        let mut reach = Vec::with_capacity(bulbs);
        // Going from the last switch makes each quiet plan start at a switch that no other one holds.
        for switch in (0..switches).rev() {
            wiring.reach(switch, &mut reach);
            let effect = reach.iter().fold(0, |effect, bulb| effect ^ 1 << bulb);
            let fresh = tiny.reduced(Row { effect, plan: 1 << switch });
            if fresh.effect == 0 {
                tiny.quiet.push(fresh.plan);
                continue;
            }
            let pivot = fresh.effect.trailing_zeros() as usize;
            for row in &mut tiny.rows[..pivot] {
                row.add(fresh, (row.effect >> pivot & 1).wrapping_neg());
            }
            tiny.rows[pivot] = fresh;
            tiny.pivots |= 1 << pivot;
        }
        tiny
    }

    fn reduced(&self, mut row: Row) -> Row {
        for pivot in ones(row.effect & self.pivots) {
            row.add(self.rows[pivot], u64::MAX);
        }
        row
    }
}

impl Linear for Tiny {
    fn solve(&self, change: &Digits, _: &Limits) -> Result<Solved, Refusal> {
        let effect = change.as_bits().expect("the modulus is 2").words().first().copied().unwrap_or(0);
        let rest = self.reduced(Row { effect, plan: 0 });
        let Some(bulb) = ones(rest.effect).next() else {
            return Ok(Solved::Plan(BitVec::from_words(self.switches, vec![rest.plan]).into()));
        };
        let weight_at = |(pivot, row): (usize, &Row)| (row.effect >> bulb & 1) << pivot;
        let weights = self.rows.iter().enumerate().map(weight_at).fold(1 << bulb, |weights, weight| weights | weight);
        Ok(Solved::Certificate(BitVec::from_words(self.bulbs, vec![weights]).into()))
    }

    fn kernel_size(&self) -> Size {
        Size::power(2, self.quiet.len() as u64)
    }

    fn kernel(&self, _: &Limits) -> Result<Code, Refusal> {
        Ok(code(self.switches, self.quiet.len(), self.quiet.iter().rev().copied()))
    }

    fn image(&self, _: &Limits) -> Result<Code, Refusal> {
        let effects = ones(self.pivots).map(|pivot| self.rows[pivot].effect);
        Ok(code(self.bulbs, self.pivots.count_ones() as usize, effects))
    }

    fn telling_switches(&self) -> Vec<usize> {
        self.quiet.iter().rev().map(|plan| plan.trailing_zeros() as usize).collect()
    }

    fn kernel_at(&self, switches: &[usize], _: &Limits) -> Result<Vec<Digits>, Refusal> {
        let cut_down = |plan: &u64| Digits::new(2, switches.iter().map(|switch| (plan >> switch & 1) as u8));
        Ok(self.quiet.iter().rev().map(cut_down).collect())
    }
}

fn code(len: usize, count: usize, reduced_rows: impl Iterator<Item = u64>) -> Code {
    let (mut matrix, mut pivots) = (BitMatrix::zeros(count, len), Vec::with_capacity(count));
    for (index, row) in reduced_rows.enumerate() {
        matrix.row_mut(index)[0] = row;
        pivots.push(row.trailing_zeros() as usize);
    }
    Code::from_generators(Span::from_reduced_bits(matrix, pivots))
}

fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}
