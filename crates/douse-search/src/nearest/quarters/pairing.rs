//! How the words of two quarters make up a whole word.

use super::QUARTERS;
use crate::nearest::masks::{Basis, Mask};

/// How the words of two quarters, in order, lift to whole words.
pub(super) struct Pairing {
    /// The lightest quarter, the next, and the other two.
    pub order: [usize; QUARTERS],
    /// Words that have one coefficient in the first quarter, and 0 for each coefficient of the second that is left open.
    pub from_first: Vec<Mask>,
    /// Words that are 0 in the first quarter and have one open coefficient in the second, or 0 for a settled one.
    pub from_second: Vec<Mask>,
    /// Words that are 0 in both.
    pub free: Vec<Mask>,
    /// The number of coefficients of the second quarter that the first settles.
    pub shared_bits: usize,
}

impl Pairing {
    pub fn all(rank: usize, forms: &[Vec<Mask>; QUARTERS]) -> Vec<Self> {
        let pairs = (0..QUARTERS).flat_map(|first| (0..QUARTERS).map(move |second| [first, second]));
        pairs.filter(|[first, second]| first != second).map(|pair| Self::new(rank, forms, pair)).collect()
    }

    fn new(rank: usize, forms: &[Vec<Mask>; QUARTERS], [first, second]: [usize; 2]) -> Self {
        let mut order = [0, 1, 2, 3];
        order.sort_by_key(|&quarter| (quarter != first, quarter != second));
        let mut basis = Basis::default();
        forms[first].iter().for_each(|&form| _ = basis.insert(form));
        let positions: Vec<_> =
            forms[second].iter().map(|&form| basis.insert(form).then(|| basis.rank() - 1)).collect();
        let known = basis.rank();
        let dual = basis.complete_and_invert(rank);
        Self {
            order,
            from_first: dual[..forms[first].len()].to_vec(),
            from_second: positions.iter().map(|position| position.map_or(0, |position| dual[position])).collect(),
            free: dual[known..].to_vec(),
            shared_bits: forms[first].len() + forms[second].len() - known,
        }
    }

    /// The first quarter's excess is less than this, if the second's is `excess` and the word is within `slack`.
    pub fn first_below(&self, excess: u64, slack: u64) -> u64 {
        (excess + u64::from(self.order[0] < self.order[1])).min((slack + 1).saturating_sub(3 * excess))
    }
}
