//! The Howell form: what the reduced echelon form becomes when the modulus need not be prime.
//!
//! Each pivot divides k, the entries above a pivot are smaller than it, and every word of the span that starts with
//! zeros is a sum of the rows that start as late. The last property is what lets one greedy pass decide membership.
//! It is kept by also inserting the multiple of each new row that clears its pivot. The cost is cubic, as for a field.

use crate::residues::{Ring, gcd};
use crate::{Limits, Refusal};

/// The Howell form of `rows`, which all have length `len`, and the column of each pivot.
pub fn howell_form(
    ring: Ring,
    len: usize,
    rows: impl Iterator<Item = Vec<u8>>,
    limits: &Limits,
) -> Result<(Vec<Vec<u8>>, Vec<usize>), Refusal> {
    let mut by_pivot = std::collections::BTreeMap::new();
    for row in rows {
        limits.check()?;
        limits.reserve("the elimination", (by_pivot.len() as u128 + 1) * len as u128)?;
        insert(ring, &mut by_pivot, row);
    }
    let (pivots, mut rows): (Vec<usize>, Vec<Vec<u8>>) = by_pivot.into_iter().unzip();
    for index in (0..rows.len()).rev() {
        limits.check()?;
        let (earlier, later) = rows.split_at_mut(index + 1);
        reduce(ring, later, &pivots[index + 1..], &mut earlier[index]);
    }
    Ok((rows, pivots))
}

/// Subtracts `rows` from `word` until its entry at each pivot is smaller than that pivot.
pub fn reduce(ring: Ring, rows: &[Vec<u8>], pivots: &[usize], word: &mut [u8]) {
    for (row, &pivot) in rows.iter().zip(pivots) {
        if word[pivot] >= row[pivot] {
            let times = ring.negative(word[pivot] / row[pivot]);
            ring.add_multiple(&mut word[pivot..], &row[pivot..], times);
        }
    }
}

fn insert(ring: Ring, by_pivot: &mut std::collections::BTreeMap<usize, Vec<u8>>, mut word: Vec<u8>) {
    let mut column = 0;
    while let Some(zeros) = word[column..].iter().position(|&entry| entry != 0) {
        column += zeros;
        let Some(row) = by_pivot.get_mut(&column) else {
            normalise(ring, &mut word[column..]);
            if word[column] == 1 {
                by_pivot.insert(column, word);
                return;
            }
            by_pivot.insert(column, word.clone());
            let order = ring.modulus() / word[column];
            ring.scale(&mut word[column..], order);
            continue;
        };
        let (row, rest) = (&mut row[column..], &mut word[column..]);
        if !rest[0].is_multiple_of(row[0]) {
            let common = gcd(rest[0], row[0]);
            let reaches_common = |&times: &u8| ring.divisor(ring.multiply_add(rest[0], row[0], times)) == common;
            let times = (0..ring.modulus()).find(reaches_common).expect("Z/k has stable rank 1");
            ring.add_multiple(rest, row, times);
            normalise(ring, rest);
            row.swap_with_slice(rest);
        }
        ring.add_multiple(rest, row, ring.negative(rest[0] / row[0]));
    }
}

/// Scales `row` by a unit so that its first entry divides the modulus.
fn normalise(ring: Ring, row: &mut [u8]) {
    ring.scale(row, ring.normaliser(row[0]));
}
