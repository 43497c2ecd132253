//! The listed words of one weight, in an order that no thread or shard changes.

use std::sync::Mutex;

use super::Part;
use crate::nearest::masks::{Affine, Tabulated};
use crate::run::Run;

/// Fewer words than this are put in order on one thread.
const LEAST_SHARED_WORDS: usize = 1 << 13;

pub(super) struct Level {
    pub weight: u64,
    /// The least word of each orbit in rising order, and then the others.
    pub parts: Vec<Part>,
    pub orbits: usize,
    /// The number of words here and in the lighter levels.
    pub through: usize,
}

impl Level {
    /// The levels of the words of each weight, which include at least one from each orbit of the group `maps`.
    pub fn all(by_weight: Vec<Vec<Part>>, rank: usize, maps: &[Affine], run: &Run) -> Vec<Self> {
        let threads = if by_weight.iter().map(Vec::len).sum::<usize>() < LEAST_SHARED_WORDS { 1 } else { run.threads };
        let maps = maps.iter().filter(|_| maps.len() > 1);
        let maps: Vec<_> = maps.map(|map| (Tabulated::new(&map.images(rank)), map.shift as Part)).collect();
        let found = (0..).zip(by_weight).filter(|(_, parts)| !parts.is_empty());
        let mut levels: Vec<Self> =
            found.map(|(weight, parts)| Self { weight, parts, orbits: 0, through: 0 }).collect();

        let waiting = Mutex::new(levels.iter_mut().rev());
        Run { threads, ..run.aside() }.on_each_thread(|_| {
            while let Some(level) = waiting.lock().ok().and_then(|mut waiting| waiting.next()) {
                level.complete(&maps);
            }
        });
        let mut through = 0;
        for level in &mut levels {
            through += level.parts.len();
            level.through = through;
        }
        levels
    }

    fn complete(&mut self, maps: &[(Tabulated, Part)]) {
        let images = |part: Part| maps.iter().map(move |(linear, shift)| linear.apply(part) as Part ^ shift);
        let parts = &mut self.parts;
        parts.iter_mut().for_each(|part| *part = images(*part).fold(*part, Part::min));
        parts.sort_unstable();
        parts.dedup();
        self.orbits = parts.len();
        parts.reserve_exact(self.orbits * maps.len().saturating_sub(1));
        for orbit in 0..self.orbits {
            let (part, start) = (parts[orbit], parts.len());
            for image in images(part) {
                if image != part && !parts[start..].contains(&image) {
                    parts.push(image);
                }
            }
        }
        parts.shrink_to_fit();
    }
}
