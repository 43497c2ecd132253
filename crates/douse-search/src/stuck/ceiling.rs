//! Upper bounds on the lit bulbs of a board that no switch improves.

use std::collections::BTreeMap;

use douse_algebra::{Permutation, group};

use super::packing::{Pacer, Packing};
use crate::run::Run;

/// The switches of this many lengths, the commonest, are also counted by themselves.
const LENGTHS: usize = 3;

/// Some switches have room for so many wires to lit bulbs, and the bulbs with the fewest wires go furthest.
pub(super) fn by_wires(packing: &Packing) -> u64 {
    let mut wires_by_length: BTreeMap<usize, usize> = BTreeMap::new();
    (0..packing.switches())
        .map(|switch| packing.flipped(switch).len())
        .for_each(|len| *wires_by_length.entry(len).or_default() += len);
    let mut lengths: Vec<usize> = wires_by_length.keys().copied().collect();
    lengths.sort_by_key(|len| std::cmp::Reverse(wires_by_length[len]));

    let count = |length: Option<usize>| {
        let (mut wires, mut room) = (vec![0u32; packing.bulbs()], 0);
        for switch in
            (0..packing.switches()).filter(|&switch| length.is_none_or(|len| len == packing.flipped(switch).len()))
        {
            packing.flipped(switch).for_each(|bulb| wires[bulb] += 1);
            room += packing.room(switch) as u64;
        }
        wires.sort_unstable();
        wires.into_iter().take_while(|&taken| room.checked_sub(taken.into()).map(|left| room = left).is_some()).count()
            as u64
    };
    lengths.into_iter().take(LENGTHS).map(Some).map(count).fold(count(None), u64::min)
}

/// Beside one lit bulb, each of its switches has room for one bulb fewer. Bulbs on none of them are taken as lit.
pub(super) fn by_pencils(packing: &Packing, generators: &[Permutation], run: &Run) -> Option<u64> {
    let is_possible = |&bulb: &usize| packing.flipping(bulb).all(|switch| packing.room(switch) > 0);
    let centres = group::orbits(packing.bulbs(), generators).into_iter().map(|orbit| orbit[0]).filter(is_possible);
    let (mut most, mut met_from, mut pacer) = (0, vec![usize::MAX; packing.bulbs()], Pacer::default());
    for centre in centres {
        let mut lit = packing.bulbs();
        met_from[centre] = centre;
        for switch in packing.flipping(centre) {
            let fresh = packing
                .flipped(switch)
                .filter(|&bulb| std::mem::replace(&mut met_from[bulb], centre) != centre)
                .count();
            lit -= fresh.saturating_sub(packing.room(switch) - 1);
            pacer.after(packing.flipped(switch).len(), run)?;
        }
        most = most.max(lit as u64);
    }
    Some(most)
}
