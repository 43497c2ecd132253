use rand::Rng;

use super::*;
use crate::random::{Generator, seeded};

/// The textbook method.
fn reduce_by_entries(matrix: &mut BitMatrix) -> Vec<usize> {
    let mut pivots = Vec::new();
    for column in 0..matrix.columns() {
        let rank = pivots.len();
        let Some(found) = (rank..matrix.rows()).find(|&row| matrix.get(row, column)) else { continue };
        matrix.swap_rows(rank, found);
        for row in (0..matrix.rows()).filter(|&row| row != rank) {
            if matrix.get(row, column) {
                matrix.add_row(rank, row);
            }
        }
        pivots.push(column);
    }
    pivots
}

/// A dense matrix, a sparse one, a band, and one whose pivots are scattered and whose rank is low.
fn samples(rows: usize, columns: usize, generator: &mut Generator) -> [BitMatrix; 4] {
    let dense = BitMatrix::random(rows, columns, generator);
    let sparse = BitMatrix::from_fn(rows, columns, |_, _| generator.random_range(0..columns) < 2);
    let band = BitMatrix::from_fn(rows, columns, |row, column| row.abs_diff(column) < 9 && dense.get(row, column));
    let starts: Vec<usize> = (0..rows).map(|row| generator.random_range(0..=columns) + row % 2 * columns).collect();
    let mut scattered =
        BitMatrix::from_fn(rows, columns, |row, column| column >= starts[row] && dense.get(row, column));
    for _ in 0..4 * rows {
        let [source, target] = [(); 2].map(|()| generator.random_range(0..rows));
        if source != target {
            scattered.add_row(source, target);
        }
    }
    [dense, sparse, band, scattered]
}

#[test]
fn every_method_gives_the_textbook_form() {
    let mut generator = seeded(6);
    let small =
        [1, 63, 64, 65, 129, 200].into_iter().flat_map(|rows| [1, 63, 64, 65, 192, 256, 513].map(|n| (rows, n)));
    for (rows, columns) in
        small.chain([(511, 512), (512, 511), (513, 1_025), (1_100, 600), (1_100, 1_100), (600, 4_200)])
    {
        for matrix in samples(rows, columns, &mut generator) {
            let mut expected = matrix.clone();
            let pivots = reduce_by_entries(&mut expected);
            for (level, threads) in simd::levels().into_iter().zip([3, 1].into_iter().cycle()) {
                for method in [plain::reduce, blocked::reduce] {
                    let mut reduced = matrix.clone();
                    assert_eq!(method(&mut reduced, level, &Limits { threads, ..Limits::PLAIN }).unwrap(), pivots);
                    assert!(reduced == expected, "{rows} x {columns}");
                }
            }
            assert_eq!(matrix.pivots_if_reduced().is_some(), matrix == expected);
            assert_eq!(expected.pivots_if_reduced(), Some(pivots));
        }
    }
}

#[test]
fn empty_matrices_have_no_pivots() {
    for (rows, columns) in [(0, 0), (0, 700), (700, 0)] {
        assert_eq!(BitMatrix::zeros(rows, columns).reduce(), []);
        assert_eq!(BitMatrix::zeros(rows, columns).transposed(), BitMatrix::zeros(columns, rows));
    }
}

#[test]
fn elimination_keeps_to_its_limits() {
    let mut matrix = BitMatrix::random(1_500, 1_500, &mut seeded(7));
    assert!(matches!(matrix.reduce_within(&Limits { memory: 1 << 18, ..Limits::PLAIN }), Err(Refusal::Memory { .. })));
    assert_eq!(matrix.reduce_within(&Limits { stop: &|| true, ..Limits::PLAIN }), Err(Refusal::Stopped));
}

#[test]
fn transposes_agree_with_single_entries() {
    let sides = [1, 63, 64, 65, 511, 513, 600];
    for (rows, columns) in sides.into_iter().flat_map(|rows| sides.map(|columns| (rows, columns))) {
        let matrix = BitMatrix::random(rows, columns, &mut seeded(8));
        let expected = BitMatrix::from_fn(columns, rows, |row, column| matrix.get(column, row));
        assert!(transpose::by_ones(&matrix) == expected);
        assert!(simd::levels().into_iter().all(|level| transpose::by_squares(&matrix, level) == expected));
    }
}
