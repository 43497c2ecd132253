use std::sync::Mutex;

use douse_algebra::random::seeded;
use douse_algebra::simd;
use fearless_simd::dispatch;
use rand::Rng;
use rand::seq::SliceRandom;

use super::pool::Pool;
use super::rows::{rank, score};
use super::*;
use crate::berlekamp::reduce::tests::plain_fewest;
use crate::berlekamp::worst::averaging::least_excess;
use crate::berlekamp::worst::exhaustive::Exhaustive;
use crate::run::{Ledger, Share};

/// The least limit at which a search finds a board.
fn least_limit(height: usize, width: usize, search: impl Fn(Step) -> Verdict) -> u64 {
    for limit in (least_excess(height, width)..).step_by(2) {
        match search(Step { height, width, limit }) {
            Verdict::Found(board) => {
                assert_eq!((height * width) as u64 - 2 * plain_fewest(&board), limit, "{height}x{width}");
                return limit;
            }
            verdict => assert!(matches!(verdict, Verdict::Excluded)),
        }
    }
    unreachable!()
}

#[test]
fn packing_finds_the_same_optimum_as_the_search_by_means() {
    let levels = simd::levels();
    let sizes = (2..=9).flat_map(|height| (8.max(height)..=11).map(move |width| (height, width)));
    for (index, (height, width)) in sizes.chain([(10, 10), (6, 14), (12, 12)]).enumerate() {
        let run = Run { level: levels[index % levels.len()], use_symmetry: index % 3 > 0, ..Run::new(&()) };
        assert_eq!(
            least_limit(height, width, |step| Packing::new(step).search(f64::INFINITY, &run).unwrap()),
            least_limit(height, width, |step| Exhaustive::new(step).search(f64::INFINITY, &run).unwrap()),
        );
    }
}

#[test]
fn copies_of_four_rows_have_one_rank_and_one_form() {
    let mut generator = seeded(1);
    for width in [5, 12, 13, 16, MOST_WIDTH] {
        let last = 1u32 << (width - 1);
        let rows: [Row; 4] = std::array::from_fn(|_| generator.random_range(0..last) as Row);
        let (mut order, thrown): (Vec<usize>, u32) = ((0..width).collect(), generator.random_range(0..2 * last));
        order.shuffle(&mut generator);
        let mut copy = rows.map(|row| {
            let moved: u32 = (0..width).map(|column| ((u32::from(row) ^ thrown) >> order[column] & 1) << column).sum();
            (if moved & last == 0 { moved } else { moved ^ (2 * last - 1) }) as Row
        });
        copy.shuffle(&mut generator);
        assert_eq!(rank(width, copy), rank(width, rows));
        assert_eq!(standard_form(width, &copy), standard_form(width, &rows));
    }
}

#[test]
fn a_pool_keeps_its_least_total_and_overstates_none() {
    let mut generator = seeded(2);
    for (level, members) in simd::levels().into_iter().flat_map(|level| [1, 31, 32, 33, 100].map(|len| (level, len))) {
        let rows: Vec<Row> = (0..members).map(|_| generator.random()).collect();
        let (mut pool, mut totals) = (Pool::new(rows.clone()), vec![0; members]);
        // So many rounds under one setting take the dearest rows past 16 bits.
        for round in 0..4000 {
            let setting = if round < 100 { generator.random() } else { rows[0] };
            dispatch!(level, _ => pool.charge(MOST_WIDTH, setting));
            for (total, &row) in totals.iter_mut().zip(&rows) {
                *total += i64::from(score(MOST_WIDTH, row, setting));
            }
            let least = *totals.iter().min().unwrap();
            assert_eq!(pool.cheapest(), Some((rows[totals.iter().position(|&total| total == least).unwrap()], least)));
        }
        let mut overstated = Vec::new();
        pool.drop_where(&mut overstated, |row, total| total > totals[rows.iter().position(|&own| own == row).unwrap()]);
        assert!(overstated.is_empty());
    }
}

const STEP: Step = Step { height: 11, width: 11, limit: 33 };

#[test]
fn the_units_are_the_same_on_any_threads_and_in_any_turns() {
    let sought = Packing::new(Step { height: 13, width: 13, limit: 43 }).sought;
    let units = |threads, seconds| {
        let run = Run { threads, ..Run::new(&()) };
        let mut crown = Crown::new(sought, &mut Ration::new(seconds, &run).meter());
        let mut turns = 0;
        while !crown.is_whole() {
            turns += 1;
            crown.grow(&Ration::new(seconds * f64::from(turns), &run));
        }
        let rows: Vec<_> = crown.units().into_iter().map(|(fork, branch)| fork.child(branch).0).collect();
        (rows, turns)
    };
    let ((whole, _), (in_turns, turns)) = (units(1, f64::INFINITY), units(3, 1e-3));
    assert!(turns > 1);
    assert_eq!(in_turns, whole);
    // The heavy branches gave way to their own branches, so no unit holds another.
    assert!(whole.iter().any(|rows| rows.len() > ROOT_ROWS + 1));
    let all: FxHashSet<&[Row]> = whole.iter().map(Vec::as_slice).collect();
    assert!(whole.iter().all(|rows| (0..rows.len()).all(|height| !all.contains(&rows[..height]))));
}

#[test]
fn short_turns_and_shards_add_up_to_the_whole() {
    let ledger = Mutex::default();
    let (mut search, run) = (Packing::new(STEP), Run { ledger: Some(&ledger), ..Run::new(&()) });
    assert!(matches!(search.search(1e-3, &run), Ok(Verdict::Unfinished(_))));
    assert!((0..200).any(|_| matches!(search.search(1e-2, &run), Ok(Verdict::Excluded))));

    let merged = Mutex::new(Ledger::default());
    let merging = Run { ledger: Some(&merged), share: Share::Nothing, ..Run::new(&()) };
    for index in [1, 0] {
        assert!(matches!(search.search(f64::INFINITY, &merging), Ok(Verdict::Unfinished(_))));
        let ledger = Mutex::default();
        let shard = Run { ledger: Some(&ledger), share: Share::Shard { index, count: 2 }, ..Run::new(&()) };
        search.search(f64::INFINITY, &shard).unwrap();
        merged.lock().unwrap().absorb(ledger.into_inner().unwrap()).unwrap();
    }
    assert!(matches!(search.search(f64::INFINITY, &merging), Ok(Verdict::Excluded)));
}

#[test]
fn a_step_that_was_finished_by_means_is_not_done_again() {
    use crate::berlekamp::worst::exclusion::Exclusion;
    let (step, ledger) = (Step { height: 13, width: 13, limit: 39 }, Mutex::default());
    let run = Run { ledger: Some(&ledger), ..Run::new(&()) };
    assert!(matches!(Exclusion::new(step, &run), Exclusion::ByPacking(_)));
    assert!(matches!(Exhaustive::new(step).search(f64::INFINITY, &run), Ok(Verdict::Excluded)));
    let merging = Run { share: Share::Nothing, ..run };
    assert!(matches!(Exclusion::new(step, &merging).search(f64::INFINITY, &merging), Ok(Verdict::Excluded)));
}
