//! Splits a span into independent parts, and joins parts again.
//!
//! The Howell form is unique, so that of a direct sum is the rows of its parts' forms. The finest parts are therefore
//! the classes of places that rows link, and neither direction needs an elimination.

use super::Span;
use crate::classes::Classes;
use crate::{Digits, Limits, Refusal};

/// The finest parts of `span`, by first place: each one's places and its span. A place in no row is a part alone.
pub fn split(span: &Span, limits: &Limits) -> Result<Vec<(Vec<usize>, Span)>, Refusal> {
    let mut linked = Classes::new(span.len());
    for (index, &pivot) in span.pivots().iter().enumerate() {
        limits.check()?;
        span.entries(index).for_each(|(place, _)| linked.join(pivot, place));
    }
    let (count, part_of) = linked.numbered();
    if count == 1 {
        return Ok(vec![((0..span.len()).collect(), span.clone())]);
    }
    let mut parts = vec![(Vec::new(), Vec::new()); count];
    let mut position = Vec::with_capacity(span.len());
    for (place, &part) in part_of.iter().enumerate() {
        position.push(parts[part].0.len());
        parts[part].0.push(place);
    }
    span.pivots().iter().enumerate().for_each(|(index, &pivot)| parts[part_of[pivot]].1.push(index));

    let position = &position;
    let cut_out = |(places, rows): (Vec<usize>, Vec<usize>)| {
        if !rows.is_empty() {
            limits.check()?;
        }
        let pivots = rows.iter().map(|&index| position[span.pivots()[index]]).collect();
        let entries = rows
            .iter()
            .enumerate()
            .flat_map(|(row, &index)| span.entries(index).map(move |(place, value)| (row, position[place], value)));
        let part = Span::from_entries(span.modulus(), places.len(), pivots, entries, limits)?;
        Ok((places, part))
    };
    parts.into_iter().map(cut_out).collect()
}

/// The direct sum of spans on disjoint, rising lists of places, and of everything on the `free` places.
pub fn join(
    modulus: u8,
    len: usize,
    parts: &[(&[usize], &Span)],
    free: &[usize],
    limits: &Limits,
) -> Result<Span, Refusal> {
    let part_pivots = parts.iter().flat_map(|(places, span)| span.pivots().iter().map(|&pivot| places[pivot]));
    let mut pivots: Vec<usize> = part_pivots.chain(free.iter().copied()).collect();
    limits.reserve("the code's matrix", pivots.len() as u128 * Digits::bytes(modulus, len))?;
    pivots.sort_unstable();
    let row_at = |pivot: usize| pivots.partition_point(|&other| other < pivot);
    let entries = parts.iter().flat_map(|&(places, span)| {
        span.pivots().iter().enumerate().flat_map(move |(index, &pivot)| {
            let row = row_at(places[pivot]);
            span.entries(index).map(move |(place, value)| (row, places[place], value))
        })
    });
    let units = free.iter().map(|&place| (row_at(place), place, 1));
    Span::from_entries(modulus, len, pivots.clone(), entries.chain(units), limits)
}
