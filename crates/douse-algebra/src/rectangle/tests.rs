use rand::Rng;

use super::*;
use crate::random::seeded;

const LIMITS: &Limits = &Limits::PLAIN;

/// The bulbs that pressing `cell` reaches, each once.
fn reach(rows: usize, columns: usize, wrapped: bool, cell: usize) -> Vec<usize> {
    let along = |place: usize, len: usize| {
        let near = [place + len - 1, place + len, place + len + 1].into_iter();
        near.filter(move |near| wrapped || (len..2 * len).contains(near)).map(move |near| near % len)
    };
    let (row, column) = (cell / columns, cell % columns);
    let mut bulbs: Vec<usize> = along(row, rows).map(|row| row * columns + column).collect();
    bulbs.extend(along(column, columns).map(|column| row * columns + column));
    bulbs.sort_unstable();
    bulbs.dedup();
    bulbs
}

fn press(rows: usize, columns: usize, plan: &BitVec) -> BitVec {
    let mut change = BitVec::zeros(rows * columns);
    plan.ones().flat_map(|cell| reach(rows, columns, false, cell)).for_each(|bulb| change.flip(bulb));
    change
}

fn dense_nullity(rows: usize, columns: usize, wrapped: bool) -> u64 {
    let mut wiring = BitMatrix::zeros(rows * columns, rows * columns);
    for cell in 0..rows * columns {
        reach(rows, columns, wrapped, cell).into_iter().for_each(|bulb| wiring.flip(cell, bulb));
    }
    (rows * columns - wiring.reduce().len()) as u64
}

fn shapes() -> impl Iterator<Item = (usize, usize)> {
    let sides = [1, 2, 3, 4, 5, 9, 11, 23, 62, 63, 64, 65, 79, 128, 129];
    let pairs = sides.into_iter().flat_map(move |rows| sides.map(|columns| (rows, columns)));
    pairs.chain([(2, 4_001), (4_001, 2), (3, 5_000), (5_000, 3), (719, 65), (65, 719), (319, 319)])
}

#[test]
fn nullities_agree_with_elimination() {
    for (rows, columns) in (1..=24).flat_map(|rows| (1..=24).map(move |columns| (rows, columns))) {
        let sides = (rows as u64, columns as u64);
        assert_eq!(nullity(sides.0, sides.1, LIMITS), Ok(dense_nullity(rows, columns, false)), "{sides:?}");
        assert_eq!(torus_nullity(sides.0, sides.1, LIMITS), Ok(dense_nullity(rows, columns, true)), "{sides:?}");
    }
}

#[test]
fn every_change_gets_a_plan_or_a_certificate() {
    let (mut generator, mut certificates) = (seeded(4), 0);
    for ((rows, columns), level) in
        shapes().flat_map(|shape| simd::levels().into_iter().map(move |level| (shape, level)))
    {
        let mut game = Rectangle::new(rows, columns, LIMITS).unwrap();
        game.chase.level = level;
        let random = BitVec::random(rows * columns, &mut generator);
        for change in [press(rows, columns, &random), random] {
            let mut cells = change.clone();
            let Some(certificate) = game.solve_in_place(&mut cells, LIMITS).unwrap() else {
                assert_eq!(press(rows, columns, &cells), change, "{rows} x {columns}");
                assert_eq!(game.solve(&change.into(), LIMITS), Ok(Solved::Plan(cells.into())));
                continue;
            };
            assert_eq!(cells, change);
            assert!(press(rows, columns, &certificate).is_zero());
            assert_eq!(certificate.ones().filter(|&cell| change.get(cell)).count() % 2, 1);
            certificates += 1;
        }
    }
    assert!(certificates > 20);
}

#[test]
fn the_kernel_is_quiet_and_its_telling_switches_tell() {
    let mut generator = seeded(5);
    for (rows, columns) in shapes().filter(|(rows, columns)| rows * columns < 20_000) {
        let game = Rectangle::new(rows, columns, LIMITS).unwrap();
        let kernel = game.kernel(LIMITS).unwrap();
        let span = kernel.generators(LIMITS).unwrap();
        assert_eq!((span.size(), span.pivots()), (game.kernel_size(), &game.telling_switches()[..]));
        assert_eq!(game.factored(LIMITS).unwrap().top_row.quiet_rows(LIMITS).unwrap().count(), span.rows());

        let switches: Vec<usize> = (0..70).map(|_| generator.random_range(0..rows * columns)).collect();
        let cut_down = game.kernel_at(&switches, LIMITS).unwrap();
        for (index, pattern) in (0..span.rows()).map(|index| span.row(index)).enumerate() {
            assert!(press(rows, columns, pattern.as_bits().unwrap()).is_zero());
            assert_eq!(cut_down[index], Digits::new(2, switches.iter().map(|&switch| pattern.get(switch))));
        }
        let change = press(rows, columns, &BitVec::random(rows * columns, &mut generator));
        assert_eq!(game.image(LIMITS).unwrap().contains(&change.into(), LIMITS), Ok(true));
    }
}

#[test]
fn a_table_comes_in_order_and_ends_when_told() {
    for threads in [1, 3] {
        let mut terms = Vec::new();
        let outcome = square_nullities(4..=u64::MAX, &Limits { threads, ..Limits::PLAIN }, &mut |size, term| {
            terms.push((size, term));
            size < 3_500
        });
        assert_eq!(outcome, Ok(()));
        assert!(terms.into_iter().eq((4..=3_500).map(|size| (size, nullity(size, size, LIMITS).unwrap()))));
    }
    let stopped = Limits { stop: &|| true, ..Limits::PLAIN };
    assert_eq!(square_nullities(1..=9, &stopped, &mut |_, _| true), Err(Refusal::Stopped));
}

#[test]
fn extreme_sizes_are_answered_or_refused() {
    // A board of two rows has nullity 2 when its length is 3 mod 4.
    assert_eq!(nullity(2, u64::MAX, LIMITS), Ok(2));
    assert_eq!(nullity(u64::MAX, u64::MAX, LIMITS), Ok(0));
    assert!(matches!(nullity(u64::MAX - 1, u64::MAX - 1, LIMITS), Err(Refusal::Memory { .. })));
    assert!(matches!(nullity(0, 5, LIMITS), Err(Refusal::Unsupported(_))));
    let huge = Rectangle::new(999_999, 999_999, LIMITS).unwrap();
    assert!(matches!(huge.kernel(LIMITS), Err(Refusal::Memory { .. })));
}
