//! Looks for four spaces of low rank that hold all the columns between them.
//!
//! Interleaved quarters show in the order of the places: the columns at every second place, or fourth, and so on, soon
//! stop adding to their span. Whatever this finds is checked column by column, so a miss costs only time.

use super::QUARTERS;
use crate::nearest::columns::Column;
use crate::nearest::masks::Basis;

/// The distances between the places of a quarter that are tried.
const STRIDES: [usize; 6] = [2, 4, 8, 16, 32, 64];

/// A run of columns has spanned its quarter when this many in a row add nothing.
const IDLE_COLUMNS: usize = 8;

/// A quarter may have this much more than half the rank.
const SPARE_RANK: usize = 3;

/// A column that lies in several spaces goes with most of this many neighbours on each side.
const NEIGHBOURS: usize = 8;

/// Each quarter's basis, and its columns in terms of that basis. Columns of zeros are left out.
pub(super) fn quarters(rank: usize, columns: &[Column]) -> Option<[(Basis, Vec<Column>); QUARTERS]> {
    STRIDES.into_iter().find_map(|stride| with_stride(rank, columns, stride))
}

fn index_of(columns: &[Column], place: usize) -> Option<usize> {
    columns.binary_search_by_key(&place, |column| column.place).ok()
}

fn holds(basis: &Basis, column: &Column) -> bool {
    basis.split(column.mask).0 == 0
}

/// The span of the columns at every `stride` places from `first`, as far as they seem to stay in one quarter.
fn span_of_run(most_rank: usize, columns: &[Column], first: usize, stride: usize) -> Basis {
    let (mut run, mut idle) = (Basis::default(), 0);
    for index in (0..2 * most_rank).filter_map(|step| index_of(columns, first + step * stride)) {
        idle = if run.insert(columns[index].mask) { 0 } else { idle + 1 };
        if idle == IDLE_COLUMNS || run.rank() == most_rank {
            break;
        }
    }
    // A run that passes the end of a row enters another quarter. Its columns from there bring few others into the span.
    let mut brought = vec![0; run.rank()];
    for column in columns.iter().filter(|column| column.mask != 0) {
        if let (0, chosen) = run.split(column.mask) {
            brought[chosen.ilog2() as usize] += 1;
        }
    }
    let most = brought.iter().copied().max().unwrap_or(0);
    let peak = brought.iter().position(|&count| count == most).unwrap_or(0);
    let kept = peak + brought[peak..].iter().take_while(|&&count| count * 4 > most).count();
    let mut basis = Basis::default();
    run.vectors()[..kept].iter().for_each(|&vector| _ = basis.insert(vector));
    basis
}

fn with_stride(rank: usize, columns: &[Column], stride: usize) -> Option<[(Basis, Vec<Column>); QUARTERS]> {
    let most_rank = (rank / 2 + SPARE_RANK).min(rank.saturating_sub(1));
    let mut bases: Vec<Basis> = Vec::new();
    for seed in columns.iter().filter(|column| column.mask != 0) {
        if !bases.iter().any(|basis| holds(basis, seed)) {
            if bases.len() == QUARTERS {
                return None;
            }
            bases.push(span_of_run(most_rank, columns, seed.place, stride));
        }
    }

    let mut found = <[Basis; QUARTERS]>::try_from(bases).ok()?.map(|basis| (basis, Vec::new()));
    for column in columns.iter().filter(|column| column.mask != 0) {
        let neighbours = (1..=NEIGHBOURS).flat_map(|step| {
            [column.place.checked_sub(step * stride), Some(column.place + step * stride)]
                .map(|place| index_of(columns, place?))
        });
        let votes = |basis: &Basis| neighbours.clone().flatten().filter(|&index| holds(basis, &columns[index])).count();
        let homes = found.iter_mut().filter(|(basis, _)| holds(basis, column));
        let (basis, members) =
            homes.reduce(|kept, other| if votes(&other.0) > votes(&kept.0) { other } else { kept })?;
        members.push(Column { mask: basis.split(column.mask).1, ..*column });
    }
    Some(found)
}
