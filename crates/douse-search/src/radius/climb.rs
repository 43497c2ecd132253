//! Looks for a deep coset of a small binary code by tabu search.
//!
//! A word's bias on a class is its zeros less its ones. The Walsh–Hadamard transform of the biases gives the weight of
//! every word of the coset, so the depth of each word visited is exact. The search lowers the sum of the exponentials
//! of that transform, which is a soft maximum, and one more transform says what each single flip would do to it.
//! Given symmetries, most restarts keep the word symmetric under a random subgroup, and flip whole orbits.

use std::ops::Range;

use douse_algebra::Permutation;
use douse_algebra::group::{self, Shuffler};
use douse_algebra::random::{Generator, seeded};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};
use rand::Rng;

use super::Witness;
use super::classes::{Classes, MOST_BITS};
use super::quotient::columns;
use crate::run::Run;

/// Biases are kept as `f32`, which is exact for integers up to this.
const MOST_PLACES: usize = 1 << 24;

/// The entries of a vector. Only the classes are transformed within one, so that no butterfly needs a shuffle.
const LANES: usize = 16;

/// Entries to transform between two looks at the stop signal.
const POLL_EVERY: u64 = 1 << 19;

/// Choosing a flip costs as much for each class as transforming this many entries.
const ENTRIES_PER_CLASS: usize = 16;

/// A restart lasts this many steps for each orbit.
const STEPS_PER_ORBIT: usize = 20;

/// The sharpness of the soft maximum, in bits for each standard deviation of the transform, is drawn from here.
const SHARPNESS: Range<f32> = 3.0..14.0;

type Vector = [f32; LANES];

pub(super) struct Climber<'a> {
    classes: &'a Classes,
    /// For each class, its vector of the table and its signs within that.
    columns: Vec<(usize, Vector)>,
    random: Generator,
    table: Vec<Vector>,
    symmetries: Option<Shuffler>,
}

impl<'a> Climber<'a> {
    pub fn suits(classes: &Classes) -> bool {
        classes.modulus() == 2 && classes.places() <= MOST_PLACES && classes.span.rows() as f64 <= MOST_BITS
    }

    pub fn new(classes: &'a Classes, seed: u64) -> Option<Self> {
        let rows = classes.span.as_bits().filter(|_| Self::suits(classes))?;
        let split = |column: usize| {
            (column / LANES, std::array::from_fn(|lane| 1.0 - 2.0 * ((lane & column).count_ones() % 2) as f32))
        };
        let columns = columns(rows).into_iter().map(|column| split(column as usize)).collect();
        let table = vec![[0.0; LANES]; (1usize << rows.rows()).div_ceil(LANES)];
        Some(Self { classes, columns, random: seeded(seed), table, symmetries: None })
    }

    /// Lets it use the group that these permutations of the classes make.
    pub fn with_symmetries(mut self, generators: &[Permutation]) -> Self {
        self.symmetries = Some(Shuffler::new(self.columns.len(), generators, self.random.random()));
        self
    }

    pub fn effort_of_a_step(&self) -> u64 {
        (LANES * self.table.len() + ENTRIES_PER_CLASS * (self.columns.len() + LANES)) as u64
    }

    /// The deepest word found by the time that it reaches `ceiling`, transforms `effort` entries, or is stopped.
    pub fn search(&mut self, ceiling: u64, effort: u64, run: &Run) -> Option<Witness> {
        let sizes: Vec<f32> = self.classes.members.iter().map(|places| places.len() as f32).collect();
        let deviation = sizes.iter().map(|size| size % 2.0).sum::<f32>().max(1.0).sqrt();
        let (mut best, mut work, mut polled) = (None::<Witness>, 0, 0);
        let mut slopes = vec![0.0; sizes.len()];
        loop {
            let sharpness = self.random.random_range(SHARPNESS) / deviation;
            let subgroup = self.symmetries.as_mut().map_or(Vec::new(), |shuffler| {
                (0..self.random.random_range(1..8u32).ilog2()).map(|_| shuffler.draw()).collect()
            });
            let orbits = group::orbits(sizes.len(), &subgroup);
            let tenure = self.random.random_range(1..=1 + orbits.len().isqrt() as u32 / 2);
            let mut biases = vec![0.0; sizes.len()];
            for orbit in &orbits {
                let sign = if self.random.random() { 1.0 } else { -1.0 };
                orbit.iter().for_each(|&class| biases[class] = sign * sizes[class] % 2.0);
            }
            let mut free_from = vec![0; sizes.len()];
            for step in 0..STEPS_PER_ORBIT * orbits.len() {
                let peak = dispatch!(run.level, simd => self.find_slopes(simd, &biases, sharpness, &mut slopes));
                let depth = (self.classes.places() as i64 - peak as i64) as u64 / 2;
                if best.as_ref().is_none_or(|best| depth > best.depth) {
                    let word = self.classes.word(|class, _| (sizes[class] - biases[class]) as usize / 2);
                    best = Some(Witness { word, depth });
                }
                work += self.effort_of_a_step();
                let is_due = work >= polled + POLL_EVERY;
                if depth >= ceiling || work >= effort || is_due && run.should_stop() {
                    return best;
                } else if is_due {
                    polled = work;
                }

                let free = orbits.iter().filter(|orbit| free_from[orbit[0]] <= step);
                let flips = free.flat_map(|orbit| [(orbit, 2.0f32), (orbit, -2.0)]);
                let allowed = flips.filter(|&(orbit, change)| (biases[orbit[0]] + change).abs() <= sizes[orbit[0]]);
                let rise = |&(orbit, change): &(&Vec<usize>, f32)| change * slopes[orbit[0]];
                if let Some((orbit, change)) = allowed.min_by(|left, right| rise(left).total_cmp(&rise(right))) {
                    orbit.iter().for_each(|&class| biases[class] += change);
                    free_from[orbit[0]] = step + 2 + self.random.random_range(0..=tenure) as usize;
                }
            }
        }
    }

    /// Sets the rate at which each bias raises the soft maximum, and gives the true maximum.
    #[inline(always)]
    fn find_slopes<S: Simd>(&mut self, simd: S, biases: &[f32], sharpness: f32, slopes: &mut [f32]) -> f32 {
        self.table.fill([0.0; LANES]);
        for ((index, signs), &bias) in self.columns.iter().zip(biases) {
            let vector = &mut self.table[*index];
            (f32x16::from_slice(simd, vector) + f32x16::from_slice(simd, signs) * bias).store_slice(vector);
        }
        transform(simd, &mut self.table);
        let mut peaks = f32x16::splat(simd, f32::MIN);
        for vector in &self.table {
            peaks = peaks.max(f32x16::from_slice(simd, vector));
        }
        let peak = peaks.reduce_max();
        for vector in &mut self.table {
            // (1 + x/256)^256 is close to the exponential. The floor keeps it clear of subnormal numbers.
            let base = (f32x16::from_slice(simd, vector) - peak) * (sharpness * std::f32::consts::LN_2 / 256.0) + 1.0;
            let mut power = base.max(f32x16::splat(simd, 0.875));
            for _ in 0..8 {
                power = power * power;
            }
            power.store_slice(vector);
        }
        transform(simd, &mut self.table);
        for ((index, signs), slope) in self.columns.iter().zip(slopes) {
            *slope = self.table[*index].iter().zip(signs).map(|(entry, sign)| entry * sign).sum();
        }
        peak
    }
}

/// Transforms across the vectors, two stages at a time.
#[inline(always)]
fn transform<S: Simd>(simd: S, table: &mut [Vector]) {
    let stages = table.len().ilog2();
    for stage in (stages % 2..stages).step_by(2) {
        for block in table.chunks_exact_mut(4 << stage) {
            let (low, high) = block.split_at_mut(2 << stage);
            let ((first, second), (third, fourth)) = (low.split_at_mut(1 << stage), high.split_at_mut(1 << stage));
            for ((first, second), (third, fourth)) in first.iter_mut().zip(second).zip(third.iter_mut().zip(fourth)) {
                let (low_sum, low_difference) = butterfly(simd, first, second);
                let (high_sum, high_difference) = butterfly(simd, third, fourth);
                (low_sum + high_sum).store_slice(first);
                (low_difference + high_difference).store_slice(second);
                (low_sum - high_sum).store_slice(third);
                (low_difference - high_difference).store_slice(fourth);
            }
        }
    }
    if stages % 2 == 1 {
        for [first, second] in table.as_chunks_mut().0 {
            let (sum, difference) = butterfly(simd, first, second);
            sum.store_slice(first);
            difference.store_slice(second);
        }
    }
}

#[inline(always)]
fn butterfly<S: Simd>(simd: S, left: &Vector, right: &Vector) -> (f32x16<S>, f32x16<S>) {
    let (left, right) = (f32x16::from_slice(simd, left), f32x16::from_slice(simd, right));
    (left + right, left - right)
}
