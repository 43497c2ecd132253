//! The bulbs that each switch flips, of which at most half may be lit.

use douse_algebra::{BitVec, Permutation, Refusal, Wiring};
use rustc_hash::FxHashSet;

use crate::radius::programme::{Programme, Sides};
use crate::run::Run;

/// The bytes for each wire, and for each bulb or switch, that all the searches take together.
const BYTES_PER_WIRE: u128 = 8;
const BYTES_PER_END: u128 = 40;

/// Wires between two looks at the stop signal.
pub(super) const POLL_EVERY: usize = 1 << 18;

/// Lists laid end to end.
struct Lists {
    starts: Vec<usize>,
    items: Vec<u32>,
}

impl Lists {
    fn get(&self, index: usize) -> &[u32] {
        &self.items[self.starts[index]..self.starts[index + 1]]
    }
}

/// Looks at the stop signal once in a while.
#[derive(Default)]
pub(super) struct Pacer(usize);

impl Pacer {
    /// Gives `None` if the work should stop, now that `wires` more have been read.
    pub fn after(&mut self, wires: usize, run: &Run) -> Option<()> {
        self.0 += wires + 1;
        (self.0 < POLL_EVERY || std::mem::take(&mut self.0) > 0 && !run.should_stop()).then_some(())
    }
}

pub(super) struct Packing {
    by_switch: Lists,
    by_bulb: Lists,
}

impl Packing {
    /// Gives `None` if it is stopped.
    pub fn of(wiring: &dyn Wiring, run: &Run) -> Result<Option<Self>, Refusal> {
        let ends = wiring.bulbs() as u128 + wiring.switches() as u128;
        run.reserve("the wiring", wiring.wires().saturating_mul(BYTES_PER_WIRE).saturating_add(ends * BYTES_PER_END))?;
        if ends > u32::MAX.into() {
            return Err(Refusal::Unsupported(format!("this search takes at most {} bulbs and switches", u32::MAX)));
        }
        Ok(Self::gather(wiring, run))
    }

    fn gather(wiring: &dyn Wiring, run: &Run) -> Option<Self> {
        let (mut by_switch, mut pacer) = (Lists { starts: vec![0], items: Vec::new() }, Pacer::default());
        let (mut reached, mut starts) = (Vec::new(), vec![0; wiring.bulbs() + 1]);
        for switch in 0..wiring.switches() {
            wiring.reach(switch, &mut reached);
            reached.sort_unstable();
            for repeats in reached.chunk_by(|left, right| left == right).filter(|repeats| repeats.len() % 2 == 1) {
                by_switch.items.push(repeats[0] as u32);
                starts[repeats[0]] += 1;
            }
            by_switch.starts.push(by_switch.items.len());
            pacer.after(reached.len(), run)?;
        }
        (1..starts.len()).for_each(|bulb| starts[bulb] += starts[bulb - 1]);
        let mut items = vec![0; by_switch.items.len()];
        for switch in 0..wiring.switches() {
            for &bulb in by_switch.get(switch) {
                starts[bulb as usize] -= 1;
                items[starts[bulb as usize]] = switch as u32;
            }
            pacer.after(by_switch.get(switch).len(), run)?;
        }
        Some(Self { by_switch, by_bulb: Lists { starts, items } })
    }

    pub fn bulbs(&self) -> usize {
        self.by_bulb.starts.len() - 1
    }

    pub fn switches(&self) -> usize {
        self.by_switch.starts.len() - 1
    }

    pub fn wires(&self) -> usize {
        self.by_switch.items.len()
    }

    /// The bulbs that a switch flips, in rising order.
    pub fn flipped(&self, switch: usize) -> impl ExactSizeIterator<Item = usize> + Clone + '_ {
        self.by_switch.get(switch).iter().map(|&bulb| bulb as usize)
    }

    /// The switches that flip a bulb.
    pub fn flipping(&self, bulb: usize) -> impl ExactSizeIterator<Item = usize> + Clone + '_ {
        self.by_bulb.get(bulb).iter().map(|&switch| switch as usize)
    }

    /// How many of a switch's bulbs may be lit.
    pub fn room(&self, switch: usize) -> usize {
        self.flipped(switch).len() / 2
    }

    pub fn allows(&self, board: &BitVec) -> bool {
        (0..self.switches())
            .all(|switch| self.flipped(switch).filter(|&bulb| board.get(bulb)).count() <= self.room(switch))
    }

    /// Those of `generators` that take each switch's bulbs to some switch's.
    pub fn symmetries_among(&self, mut generators: Vec<Permutation>, run: &Run) -> Vec<Permutation> {
        let mut pacer = Pacer::default();
        let lists = (0..self.switches()).map(|switch| self.by_switch.get(switch));
        let known: FxHashSet<&[u32]> =
            lists.clone().take_while(|list| pacer.after(list.len(), run).is_some()).collect();
        generators.retain(|generator| {
            let is_kept = |list: &[u32]| {
                let mut moved: Vec<u32> = list.iter().map(|&bulb| generator.images()[bulb as usize]).collect();
                moved.sort_unstable();
                known.contains(&moved[..]) && pacer.after(list.len(), run).is_some()
            };
            generator.images().len() == self.bulbs() && lists.clone().all(is_kept)
        });
        generators
    }

    /// The programme that lights each of `orbits`, which share out the bulbs, whole or not at all.
    pub fn programme(&self, orbits: &[Vec<usize>]) -> Programme {
        let mut orbit_of = vec![0; self.bulbs()];
        orbits.iter().enumerate().for_each(|(index, orbit)| orbit.iter().for_each(|&bulb| orbit_of[bulb] = index));
        let constraint = |switch| {
            let mut row = vec![0; orbits.len()];
            self.flipped(switch).for_each(|bulb| row[orbit_of[bulb]] += 1);
            (row, self.room(switch) as i64)
        };
        let mut seen = FxHashSet::default();
        Programme {
            bounds: vec![[0, 1]; orbits.len()],
            gains: orbits.iter().map(|orbit| orbit.len() as i32).collect(),
            constraints: (0..self.switches())
                .map(constraint)
                .filter(|constraint| seen.insert(constraint.clone()))
                .collect(),
            urgency: vec![1.0; orbits.len()],
            sides: Sides::default(),
        }
    }
}
