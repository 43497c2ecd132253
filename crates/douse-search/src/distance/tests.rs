use std::rc::Rc;
use std::sync::Mutex;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use douse_algebra::random::{Generator, seeded};
use douse_algebra::{Code, Digits, Limits, Permutation, Span, group, simd};
use rand::Rng;
use rand::seq::SliceRandom;

use super::clusters::Clusters;
use super::information_sets::InformationSets;
use super::problem::is_in;
use super::standing::Standing;
use super::*;
use crate::run::{Ledger, Share, Watch};

fn row_of(word: &Digits) -> Row {
    word.iter().enumerate().filter(|&(_, digit)| digit != 0).map(|(place, digit)| (place as u32, digit)).collect()
}

/// Checks that are the same under a turn of each block of `period` coordinates, with such trivial rows or none.
fn random_problem(modulus: u8, period: usize, blocks: usize, generator: &mut Generator) -> Problem {
    let len = period * blocks;
    let turns = |word: Digits| {
        let turned = move |turn| word.at_places((0..len).map(|place| place - place % period + (place + turn) % period));
        (0..period).map(turned).map(|word| row_of(&word))
    };
    let mut checks = Vec::new();
    for _ in 0..generator.random_range(blocks / 2..blocks) {
        let mut word = Digits::zeros(modulus, len);
        for _ in 0..generator.random_range(3..7) {
            word.set(generator.random_range(0..len), generator.random_range(1..modulus));
        }
        checks.extend(turns(word));
    }
    let plain = Problem::of_checks(modulus, len, checks.clone(), Vec::new(), &Limits::PLAIN).unwrap();
    let mut trivial = Vec::new();
    if generator.random() && plain.generators.rows() > 0 {
        trivial.extend(turns(plain.generators.row(generator.random_range(0..plain.generators.rows()))));
    }
    Problem::of_checks(modulus, len, checks, trivial, &Limits::PLAIN).unwrap()
}

/// The least weight and how many words have it, by looking at every codeword.
fn brute_force(problem: &Problem) -> Option<(u64, BigUint)> {
    let mut weights = Vec::new();
    problem.generators.each_in_coset(&Digits::zeros(problem.modulus(), problem.len()), &mut |word| {
        if !is_in(&problem.trivial, word.clone()) {
            weights.push(word.weight());
        }
        true
    });
    let least = *weights.iter().min()?;
    Some((least, weights.iter().filter(|&&weight| weight == least).count().into()))
}

fn small_problems() -> impl Iterator<Item = Problem> {
    let mut generator = seeded(1);
    let shapes = [(2, 1, 20), (2, 7, 3), (2, 11, 2), (2, 5, 4), (3, 1, 11), (3, 4, 3), (4, 3, 3), (5, 5, 2), (6, 1, 6)];
    let each = shapes.into_iter().flat_map(|shape| [shape; 12]);
    each.map(move |(modulus, period, blocks)| random_problem(modulus, period, blocks, &mut generator))
}

fn methods_for(problem: &Problem) -> impl Iterator<Item = Option<&'static str>> {
    let applies = |name: &&str| *name != information_sets::NAME || information_sets::applies(problem);
    METHODS.iter().map(|&(name, _)| name).filter(applies).map(Some).chain([None])
}

/// A bivariate bicycle code of arXiv:2308.07915, with its coordinates shuffled. A term is the powers of x and of y.
fn bicycle(sides: [usize; 2], a: &[[usize; 2]], b: &[[usize; 2]]) -> [Problem; 2] {
    let cells = sides[0] * sides[1];
    let mut places: Vec<u32> = (0..2 * cells as u32).collect();
    places.shuffle(&mut seeded(2));
    let checks = |blocks: [&[[usize; 2]]; 2], is_transposed: bool| -> Vec<Row> {
        let shifted = |at: usize, by: usize, side: usize| (at + if is_transposed { side - by } else { by }) % side;
        let check = |cell: usize| {
            let term = |block: usize, [x, y]: [usize; 2]| {
                let cell = shifted(cell / sides[1], x, sides[0]) * sides[1] + shifted(cell % sides[1], y, sides[1]);
                (places[block * cells + cell], 1)
            };
            let mut row: Row =
                (0..2).flat_map(|block| blocks[block].iter().map(move |&powers| term(block, powers))).collect();
            row.sort_unstable();
            row
        };
        (0..cells).map(check).collect()
    };
    let (x, z) = (checks([a, b], false), checks([b, a], true));
    [(x.clone(), z.clone()), (z, x)]
        .map(|(checks, trivial)| Problem::of_checks(2, 2 * cells, checks, trivial, &Limits::PLAIN).unwrap())
}

fn bicycle_of(sides: [usize; 2]) -> [Problem; 2] {
    bicycle(sides, &[[3, 0], [0, 1], [0, 2]], &[[0, 3], [1, 0], [2, 0]])
}

#[test]
fn every_method_agrees_with_brute_force() {
    for problem in small_problems() {
        let expected = brute_force(&problem);
        for method in methods_for(&problem) {
            for counts in [false, true] {
                let found = minimum(&problem, counts, &Run { method, ..Run::new(&()) }).unwrap();
                assert!(
                    found.iter().all(|found| problem.admits(&found.word) && found.word.weight() == found.lower_bound)
                );
                let expected = expected.clone().map(|(weight, count)| (weight, counts.then_some(count)));
                assert_eq!(found.map(|found| (found.lower_bound, found.count)), expected, "{method:?}");
            }
        }
    }
}

/// Here no hunt has found the answer already, and the symmetries are sought however small the code.
#[test]
fn the_proofs_find_the_lightest_words_by_themselves() {
    let mut symmetric = 0;
    for problem in small_problems().filter(|problem| !problem.is_all_trivial()) {
        let (weight, count) = brute_force(&problem).unwrap();
        for (level, counts) in simd::levels().into_iter().flat_map(|level| [(level, false), (level, true)]) {
            let run = Run { level, ..Run::new(&()) };
            let check = |search: &dyn Fn(&mut Standing)| {
                assert_eq!(searched(&problem, counts, search), (weight, counts.then(|| count.clone())));
            };
            let mut clusters = Clusters::new(&problem, &run).unwrap();
            check(&|standing| clusters.search(standing, &run));
            let symmetries = automorphisms::of(&problem, 1.0, &run);
            symmetric += usize::from(!symmetries.is_empty());
            clusters.use_symmetries(&symmetries, counts, &run);
            check(&|standing| clusters.search(standing, &run));
            check(&|standing| cosets::search(&problem, standing, &run).unwrap());
            if information_sets::applies(&problem) {
                let method = InformationSets::new(&problem, &run).unwrap();
                check(&|standing| method.search(method.cheapest(weight).0, standing, &run));
                check(&|standing| method.search(1, standing, &run));
                if !counts {
                    let method = InformationSets::balanced(&problem, &symmetries, &run).unwrap();
                    check(&|standing| method.search(1, standing, &run));
                }
            }
        }
    }
    assert!(symmetric > 50);
}

/// What a search makes of a heavy word, with no hunt: the distance that it proves, and the count.
fn searched(problem: &Problem, counts: bool, search: impl Fn(&mut Standing)) -> (u64, Option<BigUint>) {
    let mut generator = seeded(3);
    let words = (0..40).map(|_| problem.generators.random_word(&mut generator));
    let word = words.filter(|word| problem.is_nontrivial(word)).max_by_key(Digits::weight).unwrap();
    let mut standing = Standing::new(word, problem, counts);
    search(&mut standing);
    assert!(standing.is_settled() && problem.admits(&standing.word));
    (standing.weight(), standing.count)
}

/// The same code with idle coordinates after it, each of which a check keeps at 0.
fn padded(problem: &Problem, len: usize) -> Problem {
    let Sparse::Checks(checks) = &problem.sparse else { panic!("the problem has checks") };
    let idle = (problem.len()..len).map(|place| vec![(place as u32, 1)]);
    let checks = checks.iter().cloned().chain(idle).collect();
    Problem::of_checks(2, len, checks, problem.trivial_rows.clone(), &Limits::PLAIN).unwrap()
}

/// Two-block codes have light trivial rows, and too many words to list. Lists with no symmetry are the plain search.
#[test]
fn pairs_and_bounds_lose_no_word_of_a_two_block_code() {
    let (mut generator, mut deep) = (seeded(4), 0);
    for trial in 0..90 {
        let sides = [[3, 3], [6, 3], [7, 3], [5, 5], [15, 1], [4, 6]][trial % 6];
        let mut terms = || {
            let mut terms: Vec<[usize; 2]> =
                (0..sides[0] * sides[1]).map(|at| [at / sides[1], at % sides[1]]).collect();
            terms.shuffle(&mut generator);
            terms[..generator.random_range(2..=4)].to_vec()
        };
        let [problem, _] = bicycle(sides, &terms(), &terms());
        if problem.is_all_trivial() {
            continue;
        }
        let by_clusters = |problem: &Problem, symmetries: &[Permutation], counts, level| {
            let run = Run { level, ..Run::new(&()) };
            let mut clusters = Clusters::new(problem, &run).unwrap();
            clusters.use_symmetries(symmetries, counts, &run);
            searched(problem, counts, |standing| clusters.search(standing, &run))
        };
        let (run, listed) = (Run::new(&()), padded(&problem, 600));
        let expected = by_clusters(&listed, &[], true, simd::best());
        deep += usize::from(expected.0 >= 6);
        let symmetries = automorphisms::of(&problem, 1.0, &run);
        for level in simd::levels() {
            assert_eq!(by_clusters(&problem, &symmetries, true, level), expected);
            assert_eq!(by_clusters(&problem, &symmetries, false, level).0, expected.0);
        }
        // In little memory, only a part of each orbit of pairs is barred.
        let mut cramped = Clusters::new(&problem, &run).unwrap();
        cramped.use_symmetries(&symmetries, false, &Run { memory: 1 << (8 + trial % 7), ..run.clone() });
        assert_eq!(searched(&problem, false, |standing| cramped.search(standing, &run)).0, expected.0);
        let extended = |symmetry: &Permutation| {
            Permutation::from_fn(listed.len(), |at| if at < problem.len() { symmetry.image(at) } else { at })
        };
        assert_eq!(
            by_clusters(&listed, &Vec::from_iter(symmetries.iter().map(extended)), false, run.level).0,
            expected.0
        );
        let balanced = InformationSets::balanced(&problem, &symmetries, &run).unwrap();
        assert_eq!(searched(&problem, false, |standing| balanced.search(1, standing, &run)).0, expected.0);
    }
    assert!(deep >= 10, "{deep}");
}

/// One information set alone needs sums of many rows, which are weighed by their sketches.
#[test]
fn sketches_lose_no_word() {
    let mut generator = seeded(5);
    for len in [40, 50, 64, 75, 76, 77] {
        let rows = (0..12).map(|_| Digits::random(2, len, &mut generator)).collect();
        let code = Code::from_generators(Span::new(2, len, rows, &Limits::PLAIN).unwrap());
        let problem = Problem::new(code, Sparse::Unlisted, Vec::new(), &Limits::PLAIN).unwrap();
        let (weight, count) = brute_force(&problem).unwrap();
        for level in simd::levels() {
            let run = Run { level, ..Run::new(&()) };
            let method = InformationSets::new(&problem, &run).unwrap();
            let found = searched(&problem, true, |standing| method.search(1, standing, &run));
            assert_eq!(found, (weight, Some(count.clone())));
        }
    }
}

#[test]
fn the_hunt_finds_a_word_planted_in_a_dense_code() {
    let (mut generator, run) = (seeded(6), Run::new(&()));
    let planted = Digits::new(2, (0..200).map(|place| u8::from(place % 16 == 0)));
    let rows = (0..99).map(|_| Digits::random(2, 200, &mut generator)).chain([planted.clone()]).collect();
    let code = Code::from_generators(Span::new(2, 200, rows, &Limits::PLAIN).unwrap());
    let problem = Problem::new(code, Sparse::Unlisted, Vec::new(), &Limits::PLAIN).unwrap();
    let mut hunt = hunt::Hunt::new(&problem, &run).unwrap();
    let mut standing =
        Standing { lower_bound: planted.weight(), ..Standing::new(hunt.lightest_row(), &problem, false) };
    assert!(standing.weight() > planted.weight());
    hunt.pursue(1.0, &mut standing, &run);
    assert_eq!(standing.word, planted);
}

#[test]
fn a_composite_modulus_is_searched_a_prime_at_a_time() {
    let mut generator = seeded(7);
    for modulus in [4, 6, 8, 9, 12, 30].repeat(10) {
        let mut row = || {
            let mut row = Digits::zeros(modulus, 8);
            row.add_multiple(&Digits::random(modulus, 8, &mut generator), generator.random_range(1..modulus));
            row
        };
        let rows = vec![row(), row()];
        let sparse = Sparse::Generators(rows.iter().map(row_of).collect());
        let code = Code::from_generators(Span::new(modulus, 8, rows, &Limits::PLAIN).unwrap());
        let problem = Problem::new(code, sparse, Vec::new(), &Limits::PLAIN).unwrap();
        let (weight, _) = brute_force(&problem).unwrap();
        for &(method, _) in METHODS {
            let found = minimum(&problem, false, &Run { method: Some(method), ..Run::new(&()) }).unwrap().unwrap();
            assert!(problem.admits(&found.word));
            assert_eq!((found.lower_bound, found.word.weight()), (weight, weight));
        }
    }
}

#[test]
fn toric_codes_are_counted_at_every_width() {
    // A torus of 3 by `long` has `long` shortest loops. The lengths cross each width of the packed sets, and pass them.
    for long in [10, 11, 21, 22, 42, 43, 64, 65, 85, 86, 128, 129, 170, 171] {
        let edge = |block: usize, row: usize, column: usize| (((block * 3 + row % 3) * long + column % long) as u32, 1);
        let rows = |row_at: &dyn Fn(usize, usize) -> [(u32, u8); 4]| -> Vec<Row> {
            let mut rows: Vec<Row> = (0..3 * long).map(|cell| row_at(cell / long, cell % long).to_vec()).collect();
            rows.iter_mut().for_each(|row| row.sort_unstable());
            rows
        };
        let stars = rows(&|r, c| [edge(0, r, c), edge(0, r + 2, c), edge(1, r, c), edge(1, r, c + long - 1)]);
        let faces = rows(&|r, c| [edge(0, r, c), edge(0, r, c + 1), edge(1, r, c), edge(1, r + 1, c)]);
        let problem = Problem::of_checks(2, 6 * long, stars, faces, &Limits::PLAIN).unwrap();
        let found = minimum(&problem, true, &Run { method: Some(clusters::NAME), ..Run::new(&()) }).unwrap().unwrap();
        assert_eq!((found.lower_bound, found.count), (3, Some(long.into())));
    }
}

#[test]
fn a_shuffled_bicycle_code_shows_its_symmetries_and_its_published_distance() {
    let ([x, z], run) = (bicycle_of([12, 6]), Run::new(&()));
    assert!(group::orbits(144, &automorphisms::of(&x, 1.0, &run)).len() <= 2);
    assert!(automorphisms::between(&x, &z, 1.0, &run).is_some());
    for (side, found) in [&x, &z].into_iter().zip(minima([&x, &z], false, &run).unwrap()) {
        let found = found.unwrap();
        assert!(side.admits(&found.word));
        assert_eq!((found.word.weight(), found.lower_bound), (12, 12));
    }
}

#[test]
fn a_deep_tree_is_not_taken_for_a_small_one() {
    // The quiet patterns of 39 by 39 Lights Out have hundreds of presses, and nearly every random path dies early.
    let near = |cell: u32, other: u32| (cell / 39).abs_diff(other / 39) + (cell % 39).abs_diff(other % 39) <= 1;
    let check = |cell| (0..39 * 39).filter(|&other| near(cell, other)).map(|other| (other, 1)).collect();
    let problem =
        Problem::of_checks(2, 39 * 39, (0..39 * 39).map(check).collect(), Vec::new(), &Limits::PLAIN).unwrap();
    let run = Run::new(&());
    assert!(Clusters::new(&problem, &run).unwrap().seconds(300, &run) > 1e3 * cosets::seconds(&problem));
}

#[test]
fn shards_merge_to_the_whole_count() {
    let [bicycle, _] = bicycle_of([6, 6]);
    let small = small_problems().filter(|problem| !problem.is_all_trivial()).step_by(9);
    let cases =
        small.flat_map(|problem| METHODS.iter().map(|method| method.0).zip(std::iter::repeat(Rc::new(problem))));
    for (method, problem) in cases.chain([(clusters::NAME, bicycle.into())]) {
        if method == information_sets::NAME && !information_sets::applies(&problem) {
            continue;
        }
        let search = |share, ledger: &Mutex<Ledger>| {
            let run = Run { method: Some(method), share, ledger: Some(ledger), ..Run::new(&()) };
            let found = minimum(&problem, true, &run).unwrap().unwrap();
            (found.lower_bound, found.count)
        };
        let mut merged = Ledger::default();
        for index in 0..3 {
            let ledger = Mutex::default();
            search(Share::Shard { index, count: 3 }, &ledger);
            merged.absorb(ledger.into_inner().unwrap()).unwrap();
        }
        let whole = search(Share::Whole, &Mutex::default());
        assert!(whole.1.is_some());
        assert_eq!(search(Share::Nothing, &Mutex::new(merged)), whole, "{method}");
    }
}

/// A composite modulus gives each prime a ceiling, which may be another when the search is resumed.
#[test]
fn work_under_a_ceiling_holds_without_it() {
    let is_searched = |problem: &Problem| !problem.is_all_trivial() && information_sets::applies(problem);
    for problem in small_problems().filter(is_searched) {
        let ((weight, _), ledger) = (brute_force(&problem).unwrap(), Mutex::default());
        let run = Run { ledger: Some(&ledger), ..Run::new(&()) };
        let method = InformationSets::new(&problem, &run).unwrap();
        let capped_and_resumed = |standing: &mut Standing| {
            method.search(
                1,
                &mut Standing { ceiling: weight, ..Standing::new(standing.word.clone(), &problem, false) },
                &run,
            );
            method.search(1, standing, &run);
        };
        assert_eq!(searched(&problem, false, capped_and_resumed).0, weight);
    }
}

/// A stop signal that comes after some questions.
struct StopsAfter(AtomicI64);

impl Watch for StopsAfter {
    fn should_stop(&self) -> bool {
        self.0.fetch_sub(1, Relaxed) <= 0
    }
}

#[test]
fn a_search_that_is_stopped_claims_nothing_false_and_resumes() {
    let [problem, _] = bicycle_of([9, 6]);
    for questions in [0, 5, 20, 40, 80, 160] {
        let (ledger, watch) = (Mutex::default(), StopsAfter(questions.into()));
        if let Ok(Some(found)) = minimum(&problem, false, &Run { ledger: Some(&ledger), ..Run::new(&watch) }) {
            assert!(found.lower_bound <= 10 && found.word.weight() >= 10);
        }
        let found = minimum(&problem, false, &Run { ledger: Some(&ledger), ..Run::new(&()) }).unwrap().unwrap();
        assert_eq!((found.lower_bound, found.word.weight()), (10, 10));
    }
}
