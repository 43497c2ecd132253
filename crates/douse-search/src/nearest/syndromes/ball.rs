//! The syndromes within some distance of 0, found breadth first.

use rustc_hash::FxHashMap;

use super::Syndrome;
use super::steps::Steps;
use crate::run::Run;

/// What a syndrome takes in a hash table that is being doubled, and in the list of its level.
const HASHED_BYTES: u64 = 112;

/// Syndromes of at most this many bits may index a table, once that is smaller than a hash table.
const MOST_TABLE_BITS: u32 = 28;

/// The stop signal is read after this many look-ups.
pub(super) const LOOK_UPS_PER_POLL: usize = 1 << 15;

enum Distances {
    Hashed(FxHashMap<Syndrome, u32>),
    /// One more than the distance, or 0.
    Table(Vec<u16>),
}

pub(super) struct Ball {
    distances: Distances,
    /// The syndromes at each distance.
    pub levels: Vec<Vec<Syndrome>>,
    is_growing: bool,
}

impl Default for Ball {
    fn default() -> Self {
        Self { distances: Distances::Hashed([(0, 0)].into_iter().collect()), levels: vec![vec![0]], is_growing: false }
    }
}

impl Ball {
    /// The distance up to which every syndrome is known.
    pub fn radius(&self) -> usize {
        self.levels.len() - 1 - usize::from(self.is_growing)
    }

    /// Whether `syndrome` is known to be at this distance.
    #[inline]
    pub fn has(&self, syndrome: Syndrome, distance: usize) -> bool {
        match &self.distances {
            Distances::Hashed(distances) => distances.get(&syndrome) == Some(&(distance as u32)),
            Distances::Table(distances) => usize::from(distances[syndrome as usize]) == distance + 1,
        }
    }

    /// Adds a level, and says whether it did so before it was stopped or out of memory.
    pub fn grow(&mut self, steps: &Steps, run: &Run) -> bool {
        let radius = self.radius();
        self.levels.resize(radius + 2, Vec::new());
        self.is_growing = true;
        let per_poll = LOOK_UPS_PER_POLL.div_ceil(steps.distinct.len().max(1));
        for index in 0..self.levels[radius].len() {
            if index % per_poll == 0 && (index > 0 && run.should_stop() || !self.make_room(steps, run)) {
                return false;
            }
            let from = self.levels[radius][index];
            for syndrome in steps.distinct.iter().map(|step| steps.lanes.add(from, step.syndrome)) {
                let is_new = match &mut self.distances {
                    Distances::Hashed(distances) => {
                        let known = distances.len();
                        distances.entry(syndrome).or_insert(radius as u32 + 1);
                        distances.len() > known
                    }
                    Distances::Table(distances) => {
                        let slot = &mut distances[syndrome as usize];
                        *slot == 0 && std::mem::replace(slot, radius as u16 + 2) == 0
                    }
                };
                if is_new {
                    self.levels[radius + 1].push(syndrome);
                }
            }
        }
        self.is_growing = false;
        true
    }

    fn make_room(&mut self, steps: &Steps, run: &Run) -> bool {
        let known = self.levels.iter().map(Vec::len).sum::<usize>() as u64;
        let (bits, memory) = (steps.lanes.width(), run.planning_memory().min(run.memory));
        let table_bytes = if bits <= MOST_TABLE_BITS { 2 << bits } else { u64::MAX };
        if let Distances::Hashed(distances) = &self.distances {
            if known * HASHED_BYTES * 4 < table_bytes || table_bytes > memory / 2 {
                return known * HASHED_BYTES <= memory;
            }
            let mut table = vec![0; 1 << bits];
            distances.iter().for_each(|(&syndrome, &distance)| table[syndrome as usize] = distance as u16 + 1);
            self.distances = Distances::Table(table);
        }
        table_bytes + known * 2 * size_of::<Syndrome>() as u64 <= memory
    }
}
