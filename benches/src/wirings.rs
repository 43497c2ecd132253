//! Factoring wirings that have no special method, and solving a random solvable board on each.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use douse_algebra::random::seeded;
use douse_algebra::{Digits, Limits, Solved, Wiring, system};
use rand::Rng;

use crate::harness::{Bench, Row, time};

const PLUS: &[(isize, isize)] = &[(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)];
const KING: &[(isize, isize)] = &[(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];
const KNIGHT: &[(isize, isize)] = &[(0, 0), (1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];
const SMALL_REPEATS: usize = 1_000_000;

pub fn run(_: &Bench) -> Result<()> {
    let cases = [
        ("2,000 × 2,000 torus", 2, Grid { wraps: true, ..Grid::new(2000, 2000, PLUS) }),
        ("1,000 × 1,000 with 1% holes", 2, Grid::new(1000, 1000, PLUS).with_holes(0.01)),
        ("1,000 × 1,000, king", 2, Grid::new(1000, 1000, KING)),
        ("1,000 × 1,000, knight", 2, Grid::new(1000, 1000, KNIGHT)),
        ("4 × 250,000, king", 2, Grid::new(4, 250_000, KING)),
        ("250,000 × 4, king", 2, Grid::new(250_000, 4, KING)),
        ("300 × 300, 4 states", 4, Grid::new(300, 300, PLUS)),
        ("1,000 × 1,000, 6 states", 6, Grid::new(1000, 1000, PLUS)),
    ];
    for (name, modulus, grid) in cases {
        let grid = Arc::new(grid);
        let change = effect(&*grid, &Digits::random(modulus, grid.switches(), &mut seeded(1)));
        let (linear, factoring) = time(|| system::factor(grid.clone(), modulus, &Limits::PLAIN));
        let linear = linear?;
        let (solved, solving) = time(|| linear.solve(&change, &Limits::PLAIN));
        let Solved::Plan(plan) = solved? else { bail!("{name}: no plan for a solvable board") };
        ensure!(effect(&*grid, &plan) == change, "{name}: the plan is wrong");
        Row::new(format!("Factor {name}"), factoring.cpu).print();
        Row::new("Solve a board on it", solving.cpu).print();
    }

    let linear = system::factor(Arc::new(Grid::new(5, 5, PLUS)), 2, &Limits::PLAIN)?;
    let mut generator = seeded(2);
    let boards: Vec<Digits> = (0..SMALL_REPEATS).map(|_| Digits::random(2, 25, &mut generator)).collect();
    let has_plan = |board: &&Digits| matches!(linear.solve(board, &Limits::PLAIN), Ok(Solved::Plan(_)));
    let (_, solving) = time(|| boards.iter().filter(has_plan).count());
    Row::new("A plan or a certificate for each of a million 5 × 5 boards", solving.cpu).print();
    Ok(())
}

fn effect(wiring: &dyn Wiring, plan: &Digits) -> Digits {
    let (mut change, mut reach) = (Digits::zeros(plan.modulus(), wiring.bulbs()), Vec::new());
    for (switch, times) in plan.iter().enumerate() {
        wiring.reach(switch, &mut reach);
        reach.iter().for_each(|&bulb| change.advance(bulb, times));
    }
    change
}

/// A stencil on a rectangle. A hole keeps its number, but has no wires.
struct Grid {
    rows: isize,
    columns: isize,
    stencil: &'static [(isize, isize)],
    wraps: bool,
    is_hole: Vec<bool>,
}

impl Grid {
    fn new(rows: isize, columns: isize, stencil: &'static [(isize, isize)]) -> Self {
        Self { rows, columns, stencil, wraps: false, is_hole: vec![false; (rows * columns) as usize] }
    }

    fn with_holes(mut self, share: f64) -> Self {
        let mut generator = seeded(3);
        self.is_hole.fill_with(|| generator.random_bool(share));
        self
    }
}

impl Wiring for Grid {
    fn bulbs(&self) -> usize {
        self.is_hole.len()
    }

    fn switches(&self) -> usize {
        self.is_hole.len()
    }

    fn reach(&self, switch: usize, bulbs: &mut Vec<usize>) {
        let place = |at: isize, size: isize| match (0..size).contains(&at) {
            true => Some(at),
            false => self.wraps.then(|| at.rem_euclid(size)),
        };
        let (row, column) = (switch as isize / self.columns, switch as isize % self.columns);
        let cell = |&(down, right): &(isize, isize)| {
            Some((place(row + down, self.rows)? * self.columns + place(column + right, self.columns)?) as usize)
        };
        bulbs.clear();
        bulbs.extend(self.stencil.iter().filter_map(cell).filter(|&bulb| !self.is_hole[bulb] && !self.is_hole[switch]));
    }

    fn wires(&self) -> u128 {
        self.switches() as u128 * self.stencil.len() as u128
    }
}
