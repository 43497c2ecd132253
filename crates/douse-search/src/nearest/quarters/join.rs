//! One round: tries the pairs of light words that could be the two lightest quarters of a word within the slack.
//!
//! A pair fixes the other two quarters. Their hashes are linear, so one sum and one look-up each bound their weights,
//! and only the few pairs that survive are weighed. A word belongs to the pair of its two lightest quarters, with ties
//! broken by their order, so it is counted once.

use douse_algebra::random::seeded;
use douse_algebra::simd::Level;
use fearless_simd::dispatch;

use super::list::{Light, LightList};
use super::pairing::Pairing;
use super::{QUARTERS, Quarters};
use crate::nearest::masks::{self, Mask};
use crate::nearest::scan::{Pace, Scan, Sink, units_for};

/// The nominal seconds of one pair, and of getting one word ready to be paired.
const PAIR_SECONDS: f64 = 2.5e-9;
const WORD_SECONDS: f64 = 1.5e-7;

/// Weighing a word takes about as long as this many pairs.
const PAIRS_PER_WEIGHING: u64 = 100;

/// A table of bounds has 2 to this power slots for each listed word.
const SPARE_HASH_BITS: u32 = 4;
const MOST_HASH_BITS: u32 = 28;

/// The nominal seconds of the round with this slack. The lists must reach a third of it.
pub(super) fn seconds(quarters: &Quarters, slack: u64) -> f64 {
    let mut seconds = 0.0;
    for pairing in &quarters.pairings {
        let [first, second, third, fourth] = pairing.order.map(|quarter| &quarters.lists[quarter]);
        let lighter =
            |list: &LightList, below: u64| below.checked_sub(1).map_or(0, |most| list.up_to(most).len()) as f64;
        let (mut pairs, mut weighed) = (0.0, 0.0);
        for excess in 0..=slack / 3 {
            let words = lighter(second, excess + 1) - lighter(second, excess);
            if words > 0.0 {
                let below = pairing.first_below(excess, slack);
                pairs += words * lighter(first, below);
                // Pairs this light leave room for two quarters that are in no list.
                let unlisted = excess + reach(third, slack) + reach(fourth, slack);
                weighed += words * lighter(first, below.min((slack + 1).saturating_sub(unlisted)));
            }
        }
        let matched = (pairs * PAIR_SECONDS + weighed * third.weighing_seconds()) / (pairing.shared_bits as f64).exp2();
        let prepared = second.up_to(slack / 3).len() as f64 * WORD_SECONDS;
        seconds += (matched + prepared) * (pairing.free.len() as f64).exp2();
    }
    seconds
}

/// The excess below which a list's words go into its table. Those beyond half the slack would only dilute it.
fn reach(list: &LightList, slack: u64) -> u64 {
    (list.below - list.least()).min(slack / 2 + 1)
}

/// Lower bounds on the excess of a quarter, by a linear hash of the whole word's coefficients.
struct Bounds {
    /// The hash of each coefficient.
    hashes: Vec<Mask>,
    excesses: Vec<u16>,
}

impl Bounds {
    fn new(list: &LightList, forms: &[Mask], rank: usize, slack: u64) -> Self {
        let reach = reach(list, slack);
        let words = list.up_to(reach - 1);
        let bits = (words.len().ilog2() + SPARE_HASH_BITS).min(MOST_HASH_BITS) as usize;
        let mut generator = seeded(0);
        let own_hashes: Vec<Mask> = forms.iter().map(|_| masks::random(bits, &mut generator)).collect();
        let narrow = |excess: u64| excess.min(u16::MAX.into()) as u16;
        let mut excesses = vec![narrow(reach); 1 << bits];
        for word in words.iter().rev() {
            excesses[masks::combine(&own_hashes, word.coefficients) as usize] = narrow(word.weight - list.least());
        }
        let hashes = (0..rank).map(|bit| masks::combine(&own_hashes, masks::project(forms, 1 << bit))).collect();
        Self { hashes, excesses }
    }
}

/// What a word of one quarter adds to a pair, besides coefficients.
#[derive(Clone, Copy)]
struct Half {
    excess: u32,
    /// What it adds to the hashes of the other two quarters.
    hashes: [u32; 2],
}

impl Half {
    /// A tag is linear in the word. It holds both hashes and, in its upper half, a key that the two halves share.
    #[inline(always)]
    fn keyed(tag: Mask, excess: u64) -> (u64, Self) {
        ((tag >> 64) as u64, Self { excess: excess as u32, hashes: [tag as u32, (tag >> 32) as u32] })
    }
}

/// A pairing made ready for one round.
struct Pairs<'a> {
    pairing: &'a Pairing,
    second_tags: Vec<Mask>,
    free_tags: Vec<Mask>,
    /// The light words of the first quarter by key and then by excess.
    keys: Vec<u64>,
    halves: Vec<Half>,
    words: Vec<Mask>,
}

/// The scan of every word within a slack.
pub(super) struct Join<'a> {
    quarters: &'a Quarters,
    slack: u64,
    floor: u64,
    seconds: f64,
    bounds: [Bounds; QUARTERS],
    pairs: Vec<Pairs<'a>>,
    level: Level,
}

impl<'a> Join<'a> {
    pub fn new(quarters: &'a Quarters, slack: u64, level: Level) -> Self {
        let Quarters { rank, lists, forms, pairings, .. } = quarters;
        let bounds = std::array::from_fn(|quarter| Bounds::new(&lists[quarter], &forms[quarter], *rank, slack));
        let (floor, seconds) = (quarters.floor(), seconds(quarters, slack));
        let mut join = Self { quarters, slack, floor, seconds, bounds, pairs: Vec::new(), level };
        join.pairs = pairings.iter().map(|pairing| join.prepare(pairing)).collect();
        join
    }

    fn prepare(&self, pairing: &'a Pairing) -> Pairs<'a> {
        // A pair must give the second quarter its own coefficients, and can fail only at those that the first settles.
        let forms = &self.quarters.forms[pairing.order[1]];
        let settled: Vec<Mask> =
            (0..forms.len()).filter(|&bit| pairing.from_second[bit] == 0).map(|bit| 1 << bit).collect();
        let tag = |word: Mask, own: Mask| {
            let hash = |position: usize| masks::combine(&self.bounds[pairing.order[position]].hashes, word);
            masks::project(&settled, masks::project(forms, word) ^ own) << 64 | hash(3) << 32 | hash(2)
        };
        let first_tags: Vec<Mask> = pairing.from_first.iter().map(|&word| tag(word, 0)).collect();
        let list = &self.quarters.lists[pairing.order[0]];
        let ready = |light: &Light| {
            let keyed = Half::keyed(masks::combine(&first_tags, light.coefficients), light.weight - list.least());
            (keyed, masks::combine(&pairing.from_first, light.coefficients))
        };
        let mut firsts: Vec<_> = list.up_to(self.slack / 4).iter().map(ready).collect();
        firsts.sort_by_key(|&((key, _), _)| key);
        let ((keys, halves), words) = firsts.into_iter().collect();
        let second_tags = pairing.from_second.iter().enumerate().map(|(bit, &word)| tag(word, 1 << bit)).collect();
        let free_tags = pairing.free.iter().map(|&word| tag(word, 0)).collect();
        Pairs { pairing, second_tags, free_tags, keys, halves, words }
    }

    #[inline(always)]
    fn scan_pairs(&self, pairs: &Pairs, unit: u64, pace: &mut Pace, sink: &mut dyn Sink<Mask>) -> bool {
        let (pairing, mut cells) = (pairs.pairing, Vec::new());
        let list = &self.quarters.lists[pairing.order[1]];
        let [third, fourth] = [2, 3].map(|position| &self.bounds[pairing.order[position]].excesses[..]);
        for light in list.up_to(self.slack / 3).iter().skip(unit as usize).step_by(self.units() as usize) {
            let Some(slack) = sink.limit().checked_sub(self.floor).map(|slack| slack.min(self.slack)) else { break };
            let (excess, tag) = (light.weight - list.least(), masks::combine(&pairs.second_tags, light.coefficients));
            let key = Half::keyed(tag, excess).0;
            let start = pairs.keys.partition_point(|&other| other < key);
            let fitting = &pairs.halves[start..pairs.keys.partition_point(|&other| other <= key)];
            let below = pairing.first_below(excess, slack);
            let firsts = &fitting[..fitting.partition_point(|first| u64::from(first.excess) < below)];
            if firsts.is_empty() {
                continue;
            }
            let (room, base) = ((slack - excess) as u32, masks::combine(&pairing.from_second, light.coefficients));
            for choice in 0..1 << pairing.free.len() {
                let (_, second) = Half::keyed(tag ^ masks::combine(&pairs.free_tags, choice), excess);
                let (base, mut weighed) = (base ^ masks::combine(&pairing.free, choice), 0);
                for (first, word) in firsts.iter().zip(&pairs.words[start..]) {
                    let three = first.excess + u32::from(third[(first.hashes[0] ^ second.hashes[0]) as usize]);
                    if three + second.excess <= room
                        && three + u32::from(fourth[(first.hashes[1] ^ second.hashes[1]) as usize]) <= room
                    {
                        self.weigh(pairing, word ^ base, [first.excess.into(), excess], &mut cells, sink);
                        weighed += PAIRS_PER_WEIGHING;
                    }
                }
                if pace.is_due(firsts.len() as u64 + weighed + 1) && sink.should_stop() {
                    return false;
                }
            }
        }
        true
    }

    /// Weighs the other two quarters of a word, and passes it on if it is light enough.
    #[inline(always)]
    fn weigh(&self, pairing: &Pairing, word: Mask, pair: [u64; 2], cells: &mut Vec<u64>, sink: &mut dyn Sink<Mask>) {
        let (mut weight, mut is_owned) = (self.floor + pair[0] + pair[1], true);
        for &quarter in &pairing.order[2..] {
            let list = &self.quarters.lists[quarter];
            let excess = list.weigh(masks::project(&self.quarters.forms[quarter], word), cells) - list.least();
            is_owned &= (excess, quarter) > (pair[1], pairing.order[1]);
            weight += excess;
            if weight > sink.limit() {
                return;
            }
        }
        sink.take(word, weight, u64::from(is_owned && weight < self.bound()));
    }
}

impl Scan<Mask> for Join<'_> {
    fn recipe(&self) -> String {
        format!("quarters 1, floor {}, slack {}", self.floor, self.slack)
    }

    fn units(&self) -> u64 {
        units_for(self.seconds)
    }

    fn seconds(&self) -> f64 {
        self.seconds
    }

    fn bound(&self) -> u64 {
        self.floor + self.slack + 1
    }

    fn scan(&self, unit: u64, sink: &mut dyn Sink<Mask>) -> bool {
        let mut pace = Pace::new(PAIR_SECONDS);
        self.pairs.iter().all(|pairs| dispatch!(self.level, _simd => self.scan_pairs(pairs, unit, &mut pace, sink)))
    }
}
