//! Looks for a deep coset of a small binary code by tabu search.
//!
//! A word's bias on a class is its zeros less its ones. The Walsh–Hadamard transform of the biases gives the weight of
//! every word of the coset, so the depth of each word visited is exact. The search lowers the sum of the exponentials
//! of that transform, which is a soft maximum, and one more transform says what each single flip would do to it.

use douse_algebra::random::{Generator, seeded};
use fearless_simd::dispatch;
use rand::Rng;

use super::Witness;
use super::classes::Classes;
use super::quotient::columns;
use crate::run::Run;

/// Biases are kept as `f32`, which is exact for integers up to this.
const MOST_PLACES: usize = 1 << 24;

/// The entries whose butterflies stay inside one vector.
const LANES: usize = 8;

/// Entries to transform between two looks at the stop signal.
const POLL_EVERY: u64 = 1 << 18;

/// A restart lasts this many steps for each class.
const STEPS_PER_CLASS: usize = 40;

/// The sharpness of the soft maximum, in bits for each standard deviation of the transform, is drawn from here.
const SHARPNESS: std::ops::Range<f32> = 3.0..12.0;

pub(super) struct Climber<'a> {
    classes: &'a Classes,
    columns: Vec<usize>,
    random: Generator,
    table: Vec<f32>,
}

impl<'a> Climber<'a> {
    pub fn new(classes: &'a Classes, seed: u64) -> Option<Self> {
        let rows = classes.span.as_bits().filter(|_| classes.places() <= MOST_PLACES)?;
        let columns = columns(rows).into_iter().map(|column| column as usize).collect();
        Some(Self { classes, columns, random: seeded(seed), table: vec![0.0; LANES.max(1 << rows.rows())] })
    }

    /// The deepest word found by the time that it reaches `ceiling`, transforms `effort` entries, or is stopped.
    pub fn search(&mut self, ceiling: u64, effort: u64, run: &Run) -> Option<Witness> {
        let sizes: Vec<f32> = self.classes.members.iter().map(|places| places.len() as f32).collect();
        let deviation = sizes.iter().map(|size| size % 2.0).sum::<f32>().max(1.0).sqrt();
        let (mut best, mut work, mut polled) = (None::<Witness>, 0, 0);
        loop {
            let sharpness = self.random.random_range(SHARPNESS) / deviation;
            let mut biases: Vec<f32> =
                sizes.iter().map(|size| if self.random.random() { size % 2.0 } else { -size % 2.0 }).collect();
            let mut free_from = vec![0; sizes.len()];
            for step in 0..STEPS_PER_CLASS * sizes.len() {
                self.table.fill(0.0);
                self.columns.iter().zip(&biases).for_each(|(&column, &bias)| self.table[column] = bias);
                let peak = dispatch!(run.level, _simd => score_flips(&mut self.table, sharpness));
                let depth = (self.classes.places() as i64 - peak as i64) as u64 / 2;
                if best.as_ref().is_none_or(|best| depth > best.depth) {
                    best = Some(Witness {
                        word: self.classes.word(|class, _| (sizes[class] - biases[class]) as usize / 2),
                        depth,
                    });
                }
                work += (self.table.len() + LANES * sizes.len()) as u64;
                let is_due = work >= polled + POLL_EVERY;
                if depth >= ceiling || work >= effort || is_due && run.should_stop() {
                    return best;
                } else if is_due {
                    polled = work;
                }

                let flips = (0..sizes.len())
                    .filter(|&class| free_from[class] <= step)
                    .flat_map(|class| [(class, 2.0), (class, -2.0)]);
                let allowed =
                    flips.filter(|&(class, change): &(usize, f32)| (biases[class] + change).abs() <= sizes[class]);
                let rise = |&(class, change): &(usize, f32)| change * self.table[self.columns[class]];
                if let Some((class, change)) = allowed.min_by(|left, right| rise(left).total_cmp(&rise(right))) {
                    biases[class] += change;
                    free_from[class] = step + 2 + self.random.random_range(0..=sizes.len().isqrt() as u32) as usize;
                }
            }
        }
    }
}

/// Turns biases into the rate at which each raises the soft maximum, and gives the true maximum of their transform.
#[inline(always)]
fn score_flips(table: &mut [f32], sharpness: f32) -> f32 {
    transform(table);
    let mut peaks = [f32::MIN; LANES];
    for entries in table.as_chunks::<LANES>().0 {
        for (peak, &entry) in peaks.iter_mut().zip(entries) {
            *peak = if entry > *peak { entry } else { *peak };
        }
    }
    let peak = peaks.into_iter().fold(f32::MIN, f32::max);
    for entry in table.iter_mut() {
        // (1 + x/256)^256 is close to the exponential, and needs nothing that does not vectorise.
        let mut power = 1.0 + (*entry - peak) * (sharpness * std::f32::consts::LN_2 / 256.0);
        power = if power > 0.875 { power } else { 0.875 };
        for _ in 0..8 {
            power *= power;
        }
        *entry = power;
    }
    transform(table);
    peak
}

#[inline(always)]
fn transform(table: &mut [f32]) {
    let (vectors, _) = table.as_chunks_mut::<LANES>();
    for vector in vectors.iter_mut() {
        *vector = butterflies::<4>(butterflies::<2>(butterflies::<1>(*vector)));
    }
    for stage in 0..vectors.len().ilog2() {
        for block in vectors.chunks_exact_mut(2 << stage) {
            let (lows, highs) = block.split_at_mut(1 << stage);
            for (low, high) in lows.iter_mut().zip(highs) {
                let (left, right) = (*low, *high);
                for lane in 0..LANES {
                    (low[lane], high[lane]) = (left[lane] + right[lane], left[lane] - right[lane]);
                }
            }
        }
    }
}

#[inline(always)]
fn butterflies<const STRIDE: usize>(vector: [f32; LANES]) -> [f32; LANES] {
    let mut result = [0.0; LANES];
    for lane in 0..LANES {
        result[lane] = vector[lane ^ STRIDE] + vector[lane] * if lane & STRIDE == 0 { 1.0 } else { -1.0 };
    }
    result
}
