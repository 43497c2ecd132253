use rand::Rng;
use rand::seq::SliceRandom;

use super::chase::Chaser;
use super::lanes::Lanes;
use super::schedule::Schedule;
use super::scheduler::Order;
use super::staged::Staged;
use super::*;
use crate::random::{Generator, seeded};
use crate::{Digits, Size, Solved, Span, simd};

const LIMITS: &Limits = &Limits::PLAIN;
const PLUS: &[(isize, isize)] = &[(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)];
const KING: &[(isize, isize)] = &[(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];
const KNIGHT: &[(isize, isize)] = &[(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

struct Lists {
    bulbs: usize,
    lists: Vec<Vec<usize>>,
}

impl Wiring for Lists {
    fn bulbs(&self) -> usize {
        self.bulbs
    }

    fn switches(&self) -> usize {
        self.lists.len()
    }

    fn reach(&self, switch: usize, bulbs: &mut Vec<usize>) {
        bulbs.clone_from(&self.lists[switch]);
    }

    fn wires(&self) -> u128 {
        self.lists.iter().map(|list| list.len() as u128).sum()
    }
}

impl Lists {
    /// Each switch reaches a few bulbs, perhaps none or one twice, within `band` of its own place.
    fn random(bulbs: usize, switches: usize, band: usize, generator: &mut Generator) -> Arc<Self> {
        let most = if bulbs == 0 { 0 } else { generator.random_range(1..8) };
        let list = |switch: usize| {
            let count = generator.random_range(0..=most);
            (0..count).map(|_| (switch * bulbs / switches + generator.random_range(0..band)) % bulbs).collect()
        };
        Arc::new(Self { bulbs, lists: (0..switches).map(list).collect() })
    }

    fn grid(rows: isize, columns: isize, stencil: &[(isize, isize)], wraps: bool) -> Arc<Self> {
        let list = |cell: isize| {
            let moved = stencil.iter().map(|(down, right)| (cell / columns + down, cell % columns + right));
            let kept = moved.filter(|(row, column)| wraps || (0..rows).contains(row) && (0..columns).contains(column));
            kept.map(|(row, column)| (row.rem_euclid(rows) * columns + column.rem_euclid(columns)) as usize).collect()
        };
        Arc::new(Self { bulbs: (rows * columns) as usize, lists: (0..rows * columns).map(list).collect() })
    }

    fn effect(&self, plan: &Digits) -> Digits {
        assert_eq!(plan.len(), self.lists.len());
        let mut change = Digits::zeros(plan.modulus(), self.bulbs);
        for (list, times) in self.lists.iter().zip(plan.iter()) {
            list.iter().for_each(|&bulb| change.advance(bulb, times));
        }
        change
    }

    /// Checks the evidence for a solvable change and for a random one.
    fn check_solving(&self, linear: &dyn Linear, modulus: u8, generator: &mut Generator) {
        let solvable = self.effect(&Digits::random(modulus, self.lists.len(), generator));
        let mut nearly_solvable = solvable.clone();
        if self.bulbs > 0 {
            nearly_solvable.advance(generator.random_range(0..self.bulbs), generator.random_range(1..modulus));
        }
        for change in [solvable, nearly_solvable, Digits::random(modulus, self.bulbs, generator)] {
            match linear.solve(&change, LIMITS).unwrap() {
                Solved::Plan(plan) => assert_eq!(self.effect(&plan), change),
                Solved::Certificate(weights) => {
                    let weigh = |(bulb, times): (usize, u8)| u64::from(weights.get(bulb)) * u64::from(times);
                    let sum_of = |list: &Vec<usize>| list.iter().map(|&bulb| weigh((bulb, 1))).sum::<u64>();
                    assert!(self.lists.iter().all(|list| sum_of(list) % u64::from(modulus) == 0));
                    assert_ne!(change.iter().enumerate().map(weigh).sum::<u64>() % u64::from(modulus), 0);
                }
            }
        }
    }

    /// Checks everything against one dense elimination of the whole wiring.
    fn check_all(&self, linear: &dyn Linear, modulus: u8, generator: &mut Generator) {
        self.check_solving(linear, modulus, generator);
        let switches = self.lists.len();
        let row = |switch: usize| {
            let mut row = Digits::zeros(modulus, self.bulbs + switches);
            self.lists[switch].iter().chain([&(self.bulbs + switch)]).for_each(|&place| row.advance(place, 1));
            row
        };
        let rows: Vec<Digits> = (0..switches).map(row).collect();
        let span_at = |rows: &[Digits], places: &[usize]| {
            let cut = rows.iter().map(|row| Digits::new(modulus, places.iter().map(|&place| row.get(place))));
            Span::new(modulus, places.len(), cut.collect(), LIMITS).unwrap()
        };
        let image = span_at(&rows, &(0..self.bulbs).collect::<Vec<_>>());
        let kernel =
            Span::new(modulus, self.bulbs + switches, rows, LIMITS).unwrap().after_zeros(self.bulbs, LIMITS).unwrap();
        assert_eq!(linear.kernel_size(), kernel.size());
        assert_eq!(linear.kernel(LIMITS).unwrap().generators(LIMITS).unwrap(), &kernel);
        assert_eq!(linear.image(LIMITS).unwrap().generators(LIMITS).unwrap(), &image);

        let quiet: Vec<Digits> = (0..kernel.rows()).map(|index| kernel.row(index)).collect();
        assert_eq!(span_at(&quiet, &linear.telling_switches()).size(), kernel.size());
        let some: Vec<usize> = (0..switches.min(20)).map(|_| generator.random_range(0..switches)).collect();
        let found = Span::new(modulus, some.len(), linear.kernel_at(&some, LIMITS).unwrap(), LIMITS).unwrap();
        assert_eq!(found, span_at(&quiet, &some));
    }
}

fn staged(wiring: &Arc<Lists>, modulus: u8, order: Order, fewest_seeds: usize) -> Staged {
    let schedule = Schedule::new(&**wiring, order, fewest_seeds, LIMITS).unwrap();
    Staged::new(wiring.clone(), modulus, schedule, LIMITS).unwrap()
}

#[test]
fn every_order_and_cut_agrees_with_dense_elimination() {
    let mut generator = seeded(1);
    let sizes = [0, 1, 2, 9, 30, 63, 64, 65, 130];
    for (bulbs, switches) in sizes.into_iter().flat_map(|bulbs| sizes.map(|switches| (bulbs, switches))) {
        for modulus in [2, 2, 3, 4, 6, 8, 36, 251, 255] {
            let band = [3, 8, 200][generator.random_range(0..3)];
            let wiring = Lists::random(bulbs, switches, band, &mut generator);
            wiring.check_all(&*factor(wiring.clone(), modulus, LIMITS).unwrap(), modulus, &mut generator);
            for order in Order::ALL {
                wiring.check_all(&staged(&wiring, modulus, order, 1), modulus, &mut generator);
            }
        }
    }
}

#[test]
fn grids_agree_with_dense_elimination() {
    let mut generator = seeded(2);
    for stencil in [PLUS, &PLUS[1..], KING, &KING[5..], KNIGHT, &KNIGHT[..3]] {
        for (rows, columns, wraps) in [(11, 14, false), (12, 10, true), (2, 70, true), (53, 3, false)] {
            let wiring = Lists::grid(rows, columns, stencil, wraps);
            for modulus in [2, 3, 4, 6] {
                wiring.check_all(&staged(&wiring, modulus, Order::Chasing, 4), modulus, &mut generator);
            }
        }
    }
}

#[test]
fn large_codes_agree_with_dense_elimination() {
    let mut generator = seeded(3);
    for (bulbs, switches, band) in
        [(1400, 1400, 2), (100, 900, 100), (900, 100, 900), (700, 1300, 700), (9000, 20, 9000)]
    {
        for modulus in [2, 6] {
            let shrink = if modulus == 2 { 1 } else { 2 };
            let wiring = Lists::random(bulbs / shrink, switches / shrink, band, &mut generator);
            wiring.check_all(&*factor(wiring.clone(), modulus, LIMITS).unwrap(), modulus, &mut generator);
        }
    }
}

#[test]
fn sparse_wirings_need_little_memory() {
    let mut generator = seeded(4);
    let mut shuffled = Lists::grid(150, 150, PLUS, true).lists.clone();
    shuffled.shuffle(&mut generator);
    let mut wirings = vec![Arc::new(Lists { bulbs: shuffled.len(), lists: shuffled })];
    let mut tree: Vec<Vec<usize>> = (0..30_000).map(|vertex| vec![vertex]).collect();
    for vertex in 1..tree.len() {
        let parent = generator.random_range(0..vertex);
        tree[vertex].push(parent);
        tree[parent].push(vertex);
    }
    wirings.push(Arc::new(Lists { bulbs: tree.len(), lists: tree }));
    // The first bulbs force every switch of a chain, which leaves all the others live unless the order is banded.
    let links = 10_000;
    let chain = (0..links).map(|link| vec![link, link + 1, links + 1 + link, links + 2 + link]);
    let beside = (0..2 * links).map(|half| vec![links + 1 + half / 2, links + 2 + half / 2]);
    wirings.push(Arc::new(Lists { bulbs: 2 * links + 2, lists: chain.chain(beside).collect() }));
    for stencil in [PLUS, KING, KNIGHT] {
        wirings.extend([Lists::grid(4, 6000, stencil, true), Lists::grid(6000, 5, stencil, false)]);
    }
    for wiring in wirings {
        for modulus in [2, 12] {
            let linear = factor(wiring.clone(), modulus, &Limits { memory: 12 << 20, ..Limits::PLAIN }).unwrap();
            wiring.check_solving(&*linear, modulus, &mut generator);
        }
    }
}

#[test]
fn many_components_give_their_codes_as_parts() {
    let pairs = Arc::new(Lists { bulbs: 40_000, lists: (0..40_000).map(|switch| vec![switch, switch ^ 1]).collect() });
    let limits = Limits { memory: 16 << 20, ..Limits::PLAIN };
    let linear = factor(pairs, 2, &limits).unwrap();
    for code in [linear.kernel(&limits).unwrap(), linear.image(&limits).unwrap()] {
        assert_eq!(code.parts(&limits).unwrap().len(), 20_000);
    }
}

#[test]
fn every_vector_level_chases_alike() {
    let mut generator = seeded(5);
    let schedule = Schedule::new(&*Lists::grid(9, 12, KING, true), Order::Chasing, usize::MAX, LIMITS).unwrap();
    let (leg, seeds) = (schedule.leg(0), schedule.seeds.len());
    for (modulus, lanes) in [(2, 513), (255, 65)] {
        let vectors: Vec<Digits> = (0..lanes).map(|_| Digits::random(modulus, seeds, &mut generator)).collect();
        let chase = |vectors: &[Digits], level| {
            let [mut given, mut after, mut weights] =
                [seeds, leg.slots_after.len(), 9 * 12].map(|places| Lanes::zeros(modulus, vectors.len(), places));
            for (lane, vector) in vectors.iter().enumerate() {
                vector.iter().enumerate().for_each(|(place, value)| given.fill(lane, place, value));
            }
            let mut chaser = Chaser::new(&schedule, LIMITS);
            chaser.level = level;
            chaser.forwards(&leg, &given, &mut after, |_| None).unwrap();
            chaser.backwards(&leg, &after, &mut given, &mut weights).unwrap();
            weights.into_vectors(LIMITS).unwrap()
        };
        let singly: Vec<Digits> = vectors.chunks(1).flat_map(|vector| chase(vector, simd::best())).collect();
        for level in simd::levels() {
            assert_eq!(chase(&vectors, level), singly);
        }
    }
}

#[test]
fn limits_are_kept() {
    let wiring = Lists::grid(200, 200, PLUS, true);
    let refusal = |limits: Limits| factor(wiring.clone(), 3, &limits).err();
    assert!(matches!(refusal(Limits { memory: 1 << 20, ..Limits::PLAIN }), Some(Refusal::Memory { .. })));
    assert_eq!(refusal(Limits { stop: &|| true, ..Limits::PLAIN }), Some(Refusal::Stopped));
}

#[test]
fn fixed_plans_agree_with_listing() {
    let (mut fixing_none, mut fixing_some) = (0, 0);
    for (modulus, side, wraps) in
        [(2, 4, false), (2, 9, false), (2, 6, true), (3, 4, true), (4, 3, true), (6, 5, false)]
    {
        let wiring = Lists::grid(side as isize, side as isize, PLUS, wraps);
        let linear = factor(wiring.clone(), modulus, LIMITS).unwrap();
        let Solved::Plan(plan) = linear.solve(&Digits::filled(modulus, side * side, 1), LIMITS).unwrap() else {
            continue;
        };
        let turn = |cell: usize| cell % side * side + side - 1 - cell / side;
        let mirror = |cell: usize| cell % side * side + cell / side;
        let shift = |cell: usize| if wraps { (cell + side) % (side * side) } else { cell };
        let maps: [&dyn Fn(usize) -> usize; 4] = [&turn, &mirror, &shift, &|cell| mirror(turn(cell))];
        compare_with_listing(&*linear, &plan, &maps, &mut fixing_none, &mut fixing_some);
    }
    for modulus in [2, 4, 6] {
        let linear = factor(Arc::new(Lists { bulbs: 1, lists: vec![vec![0]; 4] }), modulus, LIMITS).unwrap();
        for total in 0..modulus {
            let maps: [&dyn Fn(usize) -> usize; 2] = [&|switch| switch ^ 1, &|switch| (switch + 1) % 4];
            let plan = Digits::new(modulus, [total, 0, 0, 0]);
            compare_with_listing(&*linear, &plan, &maps, &mut fixing_none, &mut fixing_some);
        }
    }
    assert!(fixing_none > 10 && fixing_some > 20);
}

fn compare_with_listing(
    linear: &dyn Linear,
    plan: &Digits,
    maps: &[&dyn Fn(usize) -> usize],
    fixing_none: &mut u32,
    fixing_some: &mut u32,
) {
    let kernel = linear.kernel(LIMITS).unwrap();
    for (map, counted) in maps.iter().zip(fixed_plans(linear, plan, maps, LIMITS).unwrap()) {
        let mut listed = 0;
        kernel.generators(LIMITS).unwrap().each_in_coset(plan, &mut |word| {
            listed += u32::from((0..word.len()).all(|switch| word.get(map(switch)) == word.get(switch)));
            true
        });
        *if listed == 0 { &mut *fixing_none } else { &mut *fixing_some } += 1;
        assert_eq!(counted.as_ref().map_or("0".into(), Size::to_string), listed.to_string());
    }
}
