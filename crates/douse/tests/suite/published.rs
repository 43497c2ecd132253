//! Published results, each computed afresh.

use douse::{Game, Measure, Selection, Terms};

use crate::support::{assert_valid, listed, puzzle, solved, terms, unlimited, values};

/// Posted by Charlie on 2009-06-03, in answer to the puzzle of the all-lit squares.
#[test]
fn the_shortest_plans_of_all_lit_squares() {
    let posted = [
        "101/010/101",
        "0100/0001/1000/0010 0010/1000/0001/0100",
        "11000/11011/00111/01110/01101 10110/01110/11100/11011/00011
         01101/01110/00111/11011/11000 00011/11011/11100/01110/10110",
        "101101/011110/111111/111111/011110/101101",
        "1101011/1110111/0110110/1001001/0110110/1110111/1101011",
        "11000011/11011011/00111100/01111110/01111110/00111100/11011011/11000011",
        "001100100/101100001/010001000/101000010/000010000/010000101/000100010/100001101/001001100
         001001100/100001101/000100010/010000101/000010000/101000010/010001000/101100001/001100100
         010100010/001001000/110100001/110000100/000010000/001000011/100001011/000100100/010001010
         010001010/000100100/100001011/001000011/000010000/110000100/110100001/001001000/010100010
         100100001/000001100/011001100/011000001/000010000/100000110/001100110/001100000/100001001
         100001001/001100000/001100110/100000110/000010000/011000001/011001100/000001100/100100001",
    ];
    let (presses, classes) = ([5, 4, 15, 28, 33, 40, 25], [1, 1, 1, 1, 1, 1, 2]);
    for (index, plans) in posted.into_iter().enumerate() {
        let square = puzzle(&format!("{0}x{0}", index + 3));
        let mut plans: Vec<Vec<u8>> = plans.split_whitespace().map(|plan| puzzle(plan).board().to_vec()).collect();
        plans.sort();
        let shortest = Selection::new().fewest(true);
        assert_eq!(listed(&square, shortest), plans);
        assert_eq!(listed(&square, shortest.distinct(true)).len(), classes[index]);
        assert_eq!((solved(&square).presses, solved(&square).plan.to_vec()), (presses[index], plans.remove(0)));
    }
}

/// M. Barile, "Lights Out Puzzle", MathWorld, which cites OEIS A075462, A075463, A075464, A076436 and A076437.
#[test]
fn the_figures_of_the_mathworld_entry() {
    assert_eq!(values("solutions", 15), [1, 1, 1, 16, 4, 1, 1, 1, 256, 1, 64, 1, 1, 16, 1]);
    assert_eq!(values("fewest", 15), [1, 4, 5, 4, 15, 28, 33, 40, 25, 44, 55, 72, 105, 56, 117]);
    assert_eq!(values("distinct", 15), [1, 1, 1, 5, 1, 1, 1, 1, 43, 1, 10, 1, 1, 5, 1]);
    assert_eq!(values("A076436", 12), [1, 2, 3, 6, 7, 8, 10, 12, 13, 15, 18, 20]);
    assert_eq!(values("unique-distinct", 13), [1, 2, 3, 5, 6, 7, 8, 10, 12, 13, 15, 17, 18]);
    assert_eq!(terms("unique", Terms::UpTo(19), &unlimited()).len(), 11);

    assert_eq!(solved(&puzzle("010/110/011")).plan.to_vec(), [1, 1, 1, 0, 0, 0, 0, 0, 1]);
    let info = |name: &str| douse::info(&puzzle(name), &unlimited()).unwrap();
    assert_eq!(info("3x3").rank, Some(9));
    assert_eq!(info("2x3").solvable_boards.to_u128(), Some(16));
    assert_eq!(listed(&puzzle("2x3"), Selection::new()).len(), 4);
    // The entry says that 2 x 3 is the only rectangle up to 4 x 3 with unsolvable boards. It passes over 1 x 2.
    let sizes = (1..=3).flat_map(|rows| (rows..=4).map(move |columns| format!("{rows}x{columns}")));
    assert_eq!(sizes.filter(|size| info(size).nullity != Some(0)).collect::<Vec<_>>(), ["1x2", "2x3"]);
}

/// OEIS A075463, A075464, A165738 and A353071.
#[test]
fn larger_terms() {
    let term = |name, n| terms(name, Terms::Indices(n..=n), &unlimited()).remove(0);
    assert_eq!(term("fewest", 39).value.unwrap(), "561");
    assert_eq!(term("distinct", 79).value.unwrap(), "2305843011898064896");
    assert_eq!(values("torus-nullity", 12), [0, 0, 4, 0, 8, 8, 0, 0, 4, 16, 0, 16]);
    assert_eq!(values("most-presses", 11), [1, 4, 9, 7, 15, 36, 49, 64, 37, 100, 65]);
    assert_valid(&term("most-presses", 9));
}

/// OEIS A005311, and the paper "Berlekamp's Switching Game on Finite Projective and Affine Planes".
#[test]
fn berlekamp_on_arrays_and_geometries() {
    assert_eq!(values("berlekamp", 9), [0, 1, 2, 4, 7, 11, 16, 22, 27]);
    let cases = [
        ("pg:2,2", 1),
        ("pg:2,3", 1),
        ("pg:2,4", 6),
        ("pg:2,9", 1),
        ("pg:4,3", 1),
        ("ag:2,2", 1),
        ("ag:2,4", 4),
        ("ag:2,5", 0),
        ("ag:4,3", 0),
    ];
    for (name, lit) in cases {
        let worst = douse::worst(&puzzle(name), None, &unlimited()).unwrap();
        assert_eq!((worst.measure, worst.lower_bound, worst.proven), (Measure::Lit, lit, true), "{name}");
        assert_valid(&worst);
    }
    let stuck = douse::stuck(&Game::named("pg:2,4").unwrap(), &unlimited()).unwrap();
    assert_eq!((stuck.lit, stuck.reduction.lit), (6, 6));
}

/// Jaap Scherphuis' puzzle pages, and his table in OEIS A079873 with its misprint for 7 presses corrected.
#[test]
fn the_toys() {
    let solvable = [
        ("classic", 1 << 23),
        ("mini", 1 << 16),
        ("deluxe", 1 << 36),
        ("lo2000", 3u128.pow(22)),
        ("cube", 1 << 48),
        ("merlin", 512),
        ("orbix", 4096),
    ];
    for (name, boards) in solvable {
        assert_eq!(douse::info(&puzzle(name), &unlimited()).unwrap().solvable_boards.to_u128(), Some(boards), "{name}");
    }
    for (name, presses) in [("lo2000", 24), ("orbix", 12)] {
        assert_eq!(douse::worst(&puzzle(name), None, &unlimited()).unwrap().upper_bound, presses, "{name}");
    }
    let counts = douse::distribution(&puzzle("classic"), None, &unlimited()).unwrap().distribution.unwrap();
    let expected = "1 25 300 2300 12650 53130 176176 467104 982335 1596279 1935294 1684446 1004934 383670 82614 7350";
    assert_eq!(counts.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "), expected);
}
