//! Lights Out boards, which have quarters and symmetries.

use douse_algebra::random::seeded;
use douse_algebra::simd;

use super::*;

/// From OEIS A075464, by E. W. Weisstein, L. Reid, M. Alekseyev and Zhao Hui Du.
#[test]
fn published_fewest_presses() {
    for (size, presses) in [(5, 15), (19, 141), (30, 376), (39, 561), (47, 971), (61, 1629), (64, 1838), (65, 1867)] {
        let case = Case::all_lit(size, size);
        let found = case.lightest(&Run::new(&()));
        assert!(found.canonical);
        case.assert_true(&found, presses);
    }
}

#[test]
fn quarters_and_symmetry_agree_with_the_plain_transform() {
    let mut generator = seeded(1);
    for (rows, columns) in [(9, 9), (19, 19), (23, 23), (19, 29), (35, 23), (33, 33), (30, 30), (47, 31)] {
        let mut case = Case::all_lit(rows, columns);
        for level in simd::levels() {
            let plain = Run { use_symmetry: false, ..forcing("transform") };
            let words = case.listed(&plain);
            let is_least = |word: &&Digits| case.group.iter().all(|symmetry| symmetry.apply(word) >= **word);
            let orbits = (!case.group.is_empty()).then(|| words.iter().filter(is_least).count().into());
            for method in ["transform", "quarters"].into_iter().take(1 + rows % 2) {
                let run = Run { level, threads: 2, ..forcing(method) };
                let ties = case.ties(&run);
                let expected = (&words[0], words.len().into(), orbits.clone());
                assert_eq!((&ties.lightest.word, ties.count, ties.orbits), expected, "{method} on {rows}x{columns}");
                assert_eq!(case.listed(&run), words, "{method} on {rows}x{columns}");
            }
            case = case.scrambled(&mut generator);
        }
    }
}

#[test]
fn a_symmetric_transform_finds_the_same_word_and_count() {
    let case = Case::all_lit(47, 47);
    let (by_quarters, by_orbits) = (case.ties(&forcing("quarters")), case.ties(&forcing("transform")));
    assert_eq!((by_quarters.lightest.word, by_quarters.count), (by_orbits.lightest.word, by_orbits.count));
}

#[test]
fn quarters_of_quarters_find_a_planted_word() {
    let mut generator = seeded(2);
    for size in [79, 95] {
        let planted = Digits::new(2, (0..size * size).map(|_| u8::from(generator.random_range(0..4) == 0)));
        let mut case = Case::all_lit(size, size).scrambled(&mut generator);
        case.word = case.code.generators(PLAIN).unwrap().random_word(&mut generator);
        case.word.add_multiple(&planted, 1);
        let found = case.lightest(&forcing("quarters"));
        assert!(found.canonical);
        assert_eq!(found.word, planted);
    }
}
