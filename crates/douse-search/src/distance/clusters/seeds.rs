//! Where clusters start, and what each start may leave to the earlier ones.
//!
//! A symmetry moves any word that meets an orbit onto the orbit's first coordinate. So only that one is a root, and the
//! whole orbit is barred afterwards. The same holds for pairs: once every word with the root and some second coordinate
//! has been seen, no later cluster need hold any image of that pair.

use std::cmp::Reverse;

use douse_algebra::Permutation;
use douse_algebra::group::orbits;
use douse_algebra::residues::gcd;
use rustc_hash::FxHashSet;

use super::Tanner;
use crate::run::digest;

/// Only the first seeds are pairs. Each needs a table, and the first save the most.
const MOST_PAIRED_SEEDS: usize = 48;

/// The most images of pairs that are worked out. Barring only a part of a pair's orbit is sound.
const MOST_PAIR_IMAGES: u64 = 1 << 18;

/// An image takes up to this much in the growing tables, which may have one part in so many of the memory.
const BYTES_PER_PAIR_IMAGE: u64 = 128;
const MEMORY_PARTS: u64 = 2;

/// Ordering the orbits reads the checks once for each, which is not done past this many entries in all.
const MOST_ORDERING_STEPS: usize = 1 << 24;

/// Keeps the tightness of a check finite when it has no other coordinate left.
const LEAST_CHOICE: f64 = 0.1;

/// The first one or two coordinates of some clusters.
#[derive(Clone, Copy)]
pub(super) struct Seed {
    /// The root is its first coordinate, and earlier orbits are barred.
    pub orbit: usize,
    pub second: Option<usize>,
}

pub(super) struct Seeds {
    pub all: Vec<Seed>,
    pub orbits: Vec<Vec<usize>>,
    pub orbit_of: Vec<usize>,
    /// For each coordinate, pairs of a seed's number and another coordinate. Later seeds never take both coordinates.
    partners: Vec<Vec<(u32, u32)>>,
}

impl Seeds {
    /// Every coordinate in turn.
    pub fn plain(len: usize) -> Self {
        Self::of_roots(len, orbits(len, &[]))
    }

    /// A count needs every word that has a root, so only a search that does not count starts from pairs.
    pub fn under(symmetries: &[Permutation], graph: &Tanner, counts: bool, memory: u64) -> Self {
        let len = graph.columns.len();
        let mut seeds = Self::of_roots(len, in_order(orbits(len, symmetries), graph));
        if !counts {
            let images = MOST_PAIR_IMAGES.min(memory / MEMORY_PARTS / BYTES_PER_PAIR_IMAGE);
            seeds.pair(symmetries, graph, images as usize);
        }
        seeds
    }

    fn of_roots(len: usize, orbits: Vec<Vec<usize>>) -> Self {
        let mut orbit_of = vec![0; len];
        for (index, orbit) in orbits.iter().enumerate() {
            for &coordinate in orbit {
                orbit_of[coordinate] = index;
            }
        }
        let all = (0..orbits.len()).map(|orbit| Seed { orbit, second: None }).collect();
        Self { all, orbits, orbit_of, partners: vec![Vec::new(); len] }
    }

    /// Replaces the first roots that have symmetries by their pairs, one of each orbit of pairs.
    fn pair(&mut self, symmetries: &[Permutation], graph: &Tanner, mut images_left: usize) {
        let mut seen = FxHashSet::default();
        for whole in std::mem::take(&mut self.all) {
            let orbit = &self.orbits[whole.orbit];
            let seconds = if orbit.len() > 1 { self.seconds(whole.orbit, graph) } else { Vec::new() };
            if seconds.is_empty() || self.all.len() + seconds.len() > MOST_PAIRED_SEEDS {
                self.all.push(whole);
                continue;
            }
            for second in seconds {
                let mut waiting = vec![[orbit[0], second]];
                let number = self.all.len() as u32;
                if !seen.contains(&sorted(waiting[0])) {
                    self.all.push(Seed { second: Some(second), ..whole });
                }
                while let Some(pair) = waiting.pop() {
                    let is_new = seen.insert(sorted(pair));
                    if !is_new {
                        continue;
                    }
                    self.partners[pair[0]].push((number, pair[1] as u32));
                    self.partners[pair[1]].push((number, pair[0] as u32));
                    let symmetries = &symmetries[..symmetries.len().min(images_left)];
                    images_left -= symmetries.len();
                    waiting.extend(symmetries.iter().map(|symmetry| pair.map(|coordinate| symmetry.image(coordinate))));
                }
            }
        }
    }

    /// The other free coordinates of a check that an orbit's root fails whatever its digit, if there is such a check.
    fn seconds(&self, orbit: usize, graph: &Tanner) -> Vec<usize> {
        let root = self.orbits[orbit][0];
        let others = |check: u32| -> Vec<usize> {
            let coordinates = graph.checks[check as usize].iter().map(|&(coordinate, _)| coordinate as usize);
            coordinates.filter(|&coordinate| coordinate != root && self.orbit_of[coordinate] >= orbit).collect()
        };
        let failed = graph.columns[root].iter().filter(|&&(_, coefficient)| gcd(coefficient, graph.modulus) == 1);
        failed.map(|&(check, _)| others(check)).min_by_key(Vec::len).unwrap_or_default()
    }

    pub fn root(&self, seed: usize) -> usize {
        self.orbits[self.all[seed].orbit][0]
    }

    /// The coordinates that a cluster of this seed does not take together with `coordinate`.
    pub fn partners(&self, seed: usize, coordinate: usize) -> impl Iterator<Item = usize> {
        let earlier = self.partners[coordinate].iter().take_while(move |&&(number, _)| (number as usize) < seed);
        earlier.map(|&(_, partner)| partner as usize)
    }

    /// Tells apart the ways to start that give a unit of work another meaning.
    pub fn digest(&self) -> u32 {
        let seeds = self.all.iter().flat_map(|seed| [seed.orbit, seed.second.unwrap_or(usize::MAX)]);
        let numbers = seeds.chain(self.orbit_of.iter().copied()).map(|number| number as u32);
        let partners = self.partners.iter().flatten().flat_map(|&(number, partner)| [number, partner]);
        digest(numbers.chain(partners).flat_map(u32::to_le_bytes))
    }
}

fn sorted([left, right]: [usize; 2]) -> [usize; 2] {
    [left.min(right), left.max(right)]
}

/// Takes next the orbit that bars the most for the least work. A root's tree is small when its checks have few
/// coordinates left, so the barred ones grow as one patch, and each root is on its edge.
fn in_order(mut waiting: Vec<Vec<usize>>, graph: &Tanner) -> Vec<Vec<usize>> {
    let entries: usize = waiting.iter().map(|orbit| 1 + graph.columns[orbit[0]].len()).sum();
    if entries.saturating_mul(waiting.len()) > MOST_ORDERING_STEPS {
        waiting.sort_by_key(|orbit| Reverse(orbit.len()));
        return waiting;
    }
    let mut others: Vec<f64> = graph.checks.iter().map(|check| check.len() as f64 - 1.0).collect();
    let mut ordered = Vec::new();
    while !waiting.is_empty() {
        let (mut best, mut chosen) = (0.0, 0);
        for (index, orbit) in waiting.iter().enumerate() {
            let checks = graph.columns[orbit[0]].iter();
            let tightness: f64 = checks.map(|&(check, _)| 1.0 / others[check as usize].max(LEAST_CHOICE)).sum();
            if tightness * orbit.len() as f64 > best {
                (best, chosen) = (tightness * orbit.len() as f64, index);
            }
        }
        let orbit = waiting.remove(chosen);
        for &(check, _) in orbit.iter().flat_map(|&coordinate| &graph.columns[coordinate]) {
            others[check as usize] -= 1.0;
        }
        ordered.push(orbit);
    }
    ordered
}
