use std::collections::BTreeSet;

use rand::Rng;

use super::*;
use crate::random::{Generator, seeded};

const LIMITS: &Limits = &Limits::PLAIN;

fn sparse_rows(modulus: u8, len: usize, count: usize, generator: &mut Generator) -> Vec<Digits> {
    let density = generator.random_range(0.0..1.0);
    let mut entry = || if generator.random_bool(density) { generator.random_range(0..modulus) } else { 0 };
    (0..count).map(|_| Digits::new(modulus, (0..len).map(|_| entry()))).collect()
}

fn closure(modulus: u8, len: usize, rows: &[Digits]) -> BTreeSet<Digits> {
    let mut words = BTreeSet::from([Digits::zeros(modulus, len)]);
    let mut fresh = vec![Digits::zeros(modulus, len)];
    while let Some(word) = fresh.pop() {
        for row in rows {
            let mut sum = word.clone();
            sum.add_multiple(row, 1);
            if words.insert(sum.clone()) {
                fresh.push(sum);
            }
        }
    }
    words
}

#[test]
fn a_coset_is_listed_in_order_and_reduced_to_its_least_word() {
    let mut generator = seeded(1);
    for (modulus, longest) in [(2, 9), (3, 5), (4, 5), (6, 4), (8, 4), (12, 3), (36, 2), (255, 1)] {
        for _ in 0..60 {
            let (len, count) = (generator.random_range(0..=longest), generator.random_range(0..5));
            let rows = sparse_rows(modulus, len, count, &mut generator);
            let words = closure(modulus, len, &rows);
            let span = Span::new(modulus, len, rows, LIMITS).unwrap();
            assert_eq!(span.size().to_string(), words.len().to_string());
            assert!(words.contains(&span.random_word(&mut generator)));

            let mut offset = Digits::random(modulus, len, &mut generator);
            let shift = |mut word: Digits| {
                word.add_multiple(&offset, 1);
                word
            };
            let coset: BTreeSet<Digits> = words.into_iter().map(shift).collect();
            let mut listed = Vec::new();
            assert!(span.each_in_coset(&offset, &mut |word| {
                listed.push(word.clone());
                true
            }));
            assert!(listed.iter().eq(&coset));
            assert!(!span.each_in_coset(&offset, &mut |_| false));
            span.reduce(&mut offset);
            assert_eq!(offset, listed[0]);
        }
    }
}

#[test]
fn generators_checks_and_parts_describe_one_code() {
    let mut generator = seeded(2);
    for modulus in [2, 2, 3, 4, 6, 30, 128, 251, 255] {
        for len in [0, 1, 2, 3, 4, 5, 6, 7, 8, 63, 64, 65].repeat(6) {
            let count = generator.random_range(0..=len + 1);
            let rows = sparse_rows(modulus, len, count, &mut generator);
            let span = Span::new(modulus, len, rows, LIMITS).unwrap();
            let dual = span.dual(LIMITS).unwrap();
            assert_eq!(span.size().times(&dual.size()), Size::power(modulus, len as u64));
            assert!((0..span.rows()).all(|index| dual.first_failed_check(&span.row(index)).is_none()));

            let codes = [Code::from_generators(span.clone()), Code::from_checks(dual.clone())];
            let [first, second] = codes.clone().map(|code| code.parts(LIMITS).unwrap());
            assert!(first.iter().map(|part| &part.places).eq(second.iter().map(|part| &part.places)));
            let sums = [first, second].map(|parts| Code::direct_sum(modulus, len, parts));
            let stranger = Digits::random(modulus, len, &mut generator);
            for code in codes.iter().chain(&sums) {
                assert_eq!((code.size(), code.cosets()), (span.size(), dual.size()));
                assert!(code.contains(&span.random_word(&mut generator), LIMITS).unwrap());
                assert_eq!(code.contains(&stranger, LIMITS).unwrap(), dual.first_failed_check(&stranger).is_none());
                assert_eq!((code.generators(LIMITS).unwrap(), code.checks(LIMITS).unwrap()), (&span, &dual));
            }
        }
    }
}

#[test]
fn parts_are_the_finest_and_leave_out_zero_places() {
    let rows = [[1, 2, 3, 0, 2, 0], [0, 2, 0, 0, 2, 0], [1, 0, 3, 0, 0, 2], [0, 0, 0, 0, 0, 2]];
    let span = Span::new(4, 6, rows.map(|row| Digits::new(4, row)).to_vec(), LIMITS).unwrap();
    let places: Vec<_> =
        Code::from_generators(span).parts(LIMITS).unwrap().into_iter().map(|part| part.places).collect();
    assert_eq!(places, [vec![0, 2], vec![1, 4], vec![5]]);
}

#[test]
fn a_side_that_cannot_fit_is_refused() {
    let code = Code::from_generators(Span::new(2, 1_000_000, Vec::new(), LIMITS).unwrap());
    assert!(matches!(code.checks(LIMITS), Err(Refusal::Memory { .. })));
}
