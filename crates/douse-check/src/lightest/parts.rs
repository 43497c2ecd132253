//! Finds the light words of a binary coset from what they show on the two parts where they are lightest.
//!
//! Let a word have an excess of at least E, over p parts. If its best part has excess a and its next best b, then
//! a ≥ b and a + (p − 1)·b ≥ E, and so a ≥ E/p. The code may show far fewer patterns on one part than it has words. So
//! each part's patterns with a ≥ E/p are listed. Then each pattern of each part is tried as the next best, with every
//! listed one that meets both inequalities, and with every way to complete the two to a word of the coset.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};

use fearless_simd::dispatch;

use super::Least;
use super::transform::{Columns, greatest};
use crate::bits::{Bits, Split};
use crate::code::Code;
use crate::effort::{Effort, End};

/// Weighing a whole coset of up to this dimension takes under a second.
const MOST_DIMENSION_WEIGHED_WHOLE: usize = 28;

/// The partition must cut the dimension by this much to repay the pairing.
const LEAST_SAVING: usize = 8;

/// Two parts must fix a word but for this many bits.
const MOST_FREE_BITS: usize = 8;

/// A longer list would give more pairs than could ever be tried.
const LONGEST_LIST: u64 = 1 << 21;

/// A coset with its places in a new order: part by part, each padded with zeros to whole machine words.
pub struct Parted {
    /// Where each place has gone.
    positions: Vec<usize>,
    base: Bits,
    dimension: usize,
    parts: Vec<Part>,
}

struct Part {
    places: Range<usize>,
    words: Range<usize>,
    split: Split,
    columns: Columns,
}

/// A part's patterns as their excesses and messages, the greatest excess first.
type List = Vec<(i32, u64)>;

/// The listed patterns of one part, ready to be paired with those of another.
struct Pairing {
    best: usize,
    /// The codewords that are 0 on the best part, split by what they show on the other.
    split: Split,
    /// The sums of those that are 0 on both.
    completions: Vec<Bits>,
    greatest: i32,
    /// For each pattern, its excess and its residue, filed by what that shows on the other part.
    by_key: HashMap<Vec<u64>, Vec<(i32, Bits)>>,
}

/// The excesses of the words that one pattern of the next best part may lead to.
#[derive(Clone, Copy)]
struct Bounds {
    /// The least in all.
    sought: i32,
    /// The least on the best part.
    least_best: i32,
    /// That on the next best, and so the most on each of the others.
    next: i32,
}

impl Parted {
    /// There is none unless the code is binary, and `partition` has two parts or more and each place once.
    pub fn new(code: &Code, word: &[u16], partition: &[Vec<usize>]) -> Option<Self> {
        let mut all = partition.concat();
        all.sort_unstable();
        if partition.len() < 2 || !all.into_iter().eq(0..code.len) {
            return None;
        }
        let (mut positions, mut ranges, mut len) = (vec![0; code.len], Vec::new(), 0);
        for part in partition {
            for (index, &place) in part.iter().enumerate() {
                positions[place] = len + index;
            }
            ranges.push(len..len + part.len());
            len += part.len().next_multiple_of(64);
        }
        let moved =
            |word: &Bits| Bits::with_ones(len, (0..code.len).filter(|&at| word.get(at)).map(|at| positions[at]));
        let (base, rows): (_, Vec<Bits>) = (moved(&Bits::of(word)), code.bits()?.iter().map(moved).collect());
        let part = |places: Range<usize>| {
            let split = Split::new(&rows, places.clone());
            let columns = Columns::new(&base, &split.seen, places.clone().map(|place| (place, 1)))?;
            Some(Part { words: places.start / 64..places.end.div_ceil(64), places, split, columns })
        };
        let parts = ranges.into_iter().map(part).collect::<Option<_>>()?;
        Some(Self { positions, base, dimension: rows.len(), parts })
    }

    pub fn saves_work(&self) -> bool {
        self.dimension > MOST_DIMENSION_WEIGHED_WHOLE
            && self.parts.iter().all(|part| part.split.seen.len() + LEAST_SAVING <= self.dimension)
    }

    pub fn lightest(&self, claimed: RangeInclusive<u64>, effort: &Effort) -> Option<Least> {
        let len = self.positions.len() as i32;
        let needed = len - 2 * (*claimed.end()).min(len as u64) as i32;
        // Where the lists would be too long, a far lighter word may still be found, and refute the claim.
        let mut sought = needed;
        let lists = loop {
            match self.parts.iter().map(|part| self.list(part, sought, effort)).collect::<Result<Vec<List>, _>>() {
                Ok(lists) => break lists,
                Err(End::Found(TooMany)) => sought += sought.abs() / 8 + 2,
                Err(End::GaveUp) => return None,
            }
        };
        let mut tallies = Vec::new();
        for next in 0..self.parts.len() {
            match self.pair_with(next, &lists, sought, *claimed.start(), effort) {
                Ok(more) => tallies.extend(more),
                Err(End::Found(too_light)) => return Some(too_light),
                Err(End::GaveUp) => return None,
            }
        }
        Some(Least::of_all(tallies)).filter(|least| sought == needed || least.ties > 0)
    }

    fn list(&self, part: &Part, sought: i32, effort: &Effort) -> Result<List, End<TooMany>> {
        let parts = self.parts.len() as i32;
        let bytes_for_each = parts as u64 * (8 * self.base.0.len() as u64 + 64);
        let longest = LONGEST_LIST.min(effort.memory / bytes_for_each) / effort.threads as u64;
        let lists =
            part.columns.each_block("listing a part's patterns", effort, |first, excesses, list: &mut List, _| {
                if greatest(excesses, effort) * parts >= sought {
                    list.extend(excesses.iter().copied().zip(first..).filter(|&(excess, _)| excess * parts >= sought));
                }
                if list.len() as u64 > longest { Err(End::Found(TooMany)) } else { Ok(()) }
            })?;
        let mut list = lists.concat();
        list.sort_unstable_by_key(|&pattern| Reverse(pattern));
        Ok(list)
    }

    fn pairing(&self, best: usize, next: usize, list: &List) -> Option<Pairing> {
        let (own, other) = (&self.parts[best], &self.parts[next]);
        let split = Split::new(&own.split.unseen, other.places.clone());
        if split.unseen.len() > MOST_FREE_BITS {
            return None;
        }
        let zero = Bits::zeros(64 * self.base.0.len());
        let completions = (0..1 << split.unseen.len()).map(|message| zero.plus(&split.unseen, message)).collect();
        let mut by_key = HashMap::<_, Vec<_>>::new();
        for &(excess, message) in list {
            let residue = split.residue(&self.base.plus(&own.split.seen, message));
            by_key.entry(residue.0[other.words.clone()].to_vec()).or_default().push((excess, residue));
        }
        Some(Pairing { best, split, completions, greatest: list[0].0, by_key })
    }

    /// The words of at least the `sought` excess whose next best part is `next`. One lighter than `floor` ends the search.
    fn pair_with(
        &self,
        next: usize,
        lists: &[List],
        sought: i32,
        floor: u64,
        effort: &Effort,
    ) -> Result<Vec<Least>, End<Least>> {
        let (part, others) = (&self.parts[next], self.parts.len() as i32 - 1);
        let bests = (0..lists.len()).filter(|&best| best != next && !lists[best].is_empty());
        let pairings: Option<Vec<Pairing>> = bests.map(|best| self.pairing(best, next, &lists[best])).collect();
        let pairings = pairings.ok_or(End::GaveUp)?;
        let Some(greatest) = pairings.iter().map(|pairing| pairing.greatest).max() else { return Ok(Vec::new()) };

        let task = format!("pairing patterns, {} of {}", next + 1, self.parts.len());
        part.columns.each_block(&task, effort, |first, excesses, least: &mut Least, effort| {
            for (message, &excess) in (first..).zip(excesses) {
                let least_best = excess.max(sought - others * excess);
                if least_best > greatest {
                    continue;
                }
                effort.go_on()?;
                let word = dispatch!(effort.level, _ => self.base.plus(&part.split.seen, message));
                for pairing in pairings.iter().filter(|pairing| pairing.greatest >= least_best) {
                    let bounds = Bounds { sought, least_best, next: excess };
                    for found in dispatch!(effort.level, _ => self.join(pairing, next, &word, bounds)) {
                        self.record(&found, [pairing.best, next], least);
                    }
                }
                if least.weight < floor {
                    return Err(End::Found(least.clone()));
                }
            }
            Ok(())
        })
    }

    /// The words within `bounds` that show what `word` does on the part `next`, and a listed pattern on the best part.
    #[inline(always)]
    fn join(&self, pairing: &Pairing, next: usize, word: &Bits, bounds: Bounds) -> Vec<Bits> {
        let mut shift = pairing.split.residue(word);
        let Some(matches) = pairing.by_key.get(&shift.0[self.parts[next].words.clone()]) else { return Vec::new() };
        // This is now 0 on the best part, and it turns a residue with that key into the word's pattern on `next`.
        shift.add(word);
        let mut found = Vec::new();
        for completion in &pairing.completions {
            let mut shift = shift.clone();
            shift.add(completion);
            'matches: for (best, residue) in matches.iter().take_while(|(best, _)| *best >= bounds.least_best) {
                // Until a part is weighed, it is taken to be as good as the next best.
                let mut most = best + (self.parts.len() as i32 - 1) * bounds.next;
                for (index, part) in self.parts.iter().enumerate() {
                    if index != next && index != pairing.best {
                        most += part.excess_of_sum(residue, &shift) - bounds.next;
                    }
                    if most < bounds.sought {
                        continue 'matches;
                    }
                }
                found.push(residue.plus(std::slice::from_ref(&shift), 1));
            }
        }
        found
    }

    /// Counts a word only if it was reached from its two best parts, the earlier first among equals, and so only once.
    fn record(&self, word: &Bits, reached_from: [usize; 2], least: &mut Least) {
        let (zero, mut order): (_, Vec<usize>) = (Bits::zeros(64 * word.0.len()), (0..self.parts.len()).collect());
        order.sort_by_key(|&part| Reverse(self.parts[part].excess_of_sum(word, &zero)));
        if order[..2] == reached_from {
            let entries: Vec<u16> = self.positions.iter().map(|&position| word.get(position).into()).collect();
            least.offer(entries.iter().copied().map(u64::from).sum(), &entries);
        }
    }
}

struct TooMany;

impl Part {
    #[inline(always)]
    fn excess_of_sum(&self, one: &Bits, other: &Bits) -> i32 {
        let mut ones = 0;
        for (one, other) in one.0[self.words.clone()].iter().zip(&other.0[self.words.clone()]) {
            ones += u64::from((one ^ other).count_ones());
        }
        self.places.len() as i32 - 2 * ones as i32
    }
}
