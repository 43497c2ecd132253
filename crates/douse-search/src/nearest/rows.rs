//! The row operations that elimination mod k needs, at any place and in any order.

use douse_algebra::Digits;
use douse_algebra::residues::Ring;

/// `times` times `row`.
pub(super) fn multiple(row: &Digits, times: u8) -> Digits {
    let mut product = Digits::zeros(row.modulus(), row.len());
    product.add_multiple(row, times);
    product
}

/// Takes `lead`, which is not 0 at `place`, from `row` until the digit of `row` there is the smaller.
pub(super) fn reduce(row: &mut Digits, lead: &Digits, place: usize) {
    let times = row.get(place) / lead.get(place);
    if times != 0 {
        row.add_multiple(lead, row.modulus() - times);
    }
}

/// Scales `lead`, which is not 0 at `place`, by a unit so that its digit there divides the modulus.
pub(super) fn normalise(lead: &mut Digits, place: usize) {
    if !lead.modulus().is_multiple_of(lead.get(place)) {
        *lead = multiple(lead, Ring::new(lead.modulus()).normaliser(lead.get(place)));
    }
}

/// Clears `row` at `place` by Euclid's algorithm, and keeps `lead` normalised there. Their span stays the same.
pub(super) fn clear(row: &mut Digits, lead: &mut Digits, place: usize) {
    reduce(row, lead, place);
    while row.get(place) != 0 {
        std::mem::swap(row, lead);
        normalise(lead, place);
        reduce(row, lead, place);
    }
}

/// The first multiple of a normalised `lead` that is 0 at `place`, unless it is 0 throughout.
pub(super) fn annihilated(lead: &Digits, place: usize) -> Option<Digits> {
    let step = lead.get(place);
    (step > 1).then(|| multiple(lead, lead.modulus() / step)).filter(|row| row.weight() > 0)
}
