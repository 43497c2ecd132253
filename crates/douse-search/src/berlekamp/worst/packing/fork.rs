//! Finds the few rows of which a partial board must take one, by putting a price on every row.
//!
//! Take any list of settings of the column switches. A row's price is its total score under them, and the budget is the
//! total room that the rows so far leave under the limit. The rows to come must fit the budget. So once even the
//! cheapest candidates are too dear, no board is left. Until then the cheapest row becomes a branch, and is dropped.
//!
//! The list comes from fictitious play on the linear relaxation: the next setting is the one that the cheapest rows so
//! far overfill most. It only steers. Each cut is an inequality in integers that holds for any list.

use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;

use super::pool::Pool;
use super::rows::{Row, all_rows, is_even, score, standard_form};
use crate::berlekamp::worst::prefix::Prefix;
use crate::berlekamp::worst::ration::Meter;

/// The list is drawn from about this many settings, those with the least room.
const TIGHT_SETTINGS: usize = 256;

/// Rounds of play in a set. Rows that cannot fit the budget are dropped after each, and then a branch is taken.
const ROUNDS_IN_A_SET: usize = 32;

/// The sets before the first branch. A good list is cheaper than the branches that it saves.
const OPENING_SETS: usize = 64;

/// Up to this height, a branch takes with it every candidate that gives a copy of the same partial board.
const MOST_ROWS_WITH_TWINS: usize = 5;

/// The nominal cost of a standard form.
pub const FORM_NANOSECONDS: u64 = 4000;

/// The boards that are sought.
#[derive(Clone, Copy)]
pub struct Sought {
    pub height: usize,
    pub width: usize,
    pub limit: i16,
    /// At least this many of their rows have an even number of lit bulbs. Those are chosen first.
    pub even_rows: usize,
}

/// A partial board, and the rows that may follow it.
pub struct Fork {
    rows: Vec<Row>,
    /// In the order in which they were dropped.
    candidates: Vec<Row>,
    /// Each row to try, with the number of candidates that were dropped before it.
    branches: Vec<(Row, usize)>,
}

/// The state of the game that sets the prices.
struct Market {
    width: usize,
    /// The even candidates while some are needed, and the others.
    pools: [Pool; 2],
    /// The rows to come that must be even, and the rest.
    needs: [i64; 2],
    settings: Pool,
    rooms: Vec<i16>,
    budget: i64,
}

/// The cheapest way to meet both needs.
struct Offer {
    rows: [Row; 2],
    prices: [i64; 2],
    /// The budget that it leaves.
    spare: i64,
}

/// The greatest score of some rows under each setting of the column switches.
#[inline(always)]
pub fn scores(width: usize, rows: &[Row]) -> Vec<i16> {
    let mut totals = vec![0; 1 << (width - 1)];
    for &row in rows {
        for (setting, total) in totals.iter_mut().enumerate() {
            *total += score(width, row, setting as Row);
        }
    }
    totals
}

impl Market {
    /// There is none if the rows already pass the limit.
    #[inline(always)]
    fn open(sought: Sought, rows: &[Row], candidates: &[Row]) -> Option<Self> {
        let scores = scores(sought.width, rows);
        let mut tally = vec![0; sought.width * rows.len() + 1];
        for &score in &scores {
            tally[score as usize] += 1;
        }
        let mut threshold = tally.iter().rposition(|&count| count > 0)?;
        if threshold as i16 > sought.limit {
            return None;
        }
        let mut tight = tally[threshold];
        while tight < TIGHT_SETTINGS && threshold > 0 {
            threshold -= 1;
            tight += tally[threshold];
        }
        let settings = all_rows(sought.width).zip(scores).filter(|&(_, score)| score >= threshold as i16);
        let (settings, rooms) = settings.map(|(setting, score)| (setting, sought.limit - score)).unzip();

        let evens = sought.even_rows.saturating_sub(rows.len());
        let (even, other) = candidates.iter().partition(|&&row| evens > 0 && is_even(row));
        Some(Self {
            width: sought.width,
            pools: [Pool::new(even), Pool::new(other)],
            needs: [evens as i64, (sought.height - rows.len() - evens) as i64],
            settings: Pool::new(settings),
            rooms,
            budget: 0,
        })
    }

    /// There is none if no board is left.
    #[inline(always)]
    fn offer(&self) -> Option<Offer> {
        let [even, other] = [self.pools[0].cheapest(), self.pools[1].cheapest()];
        let any = even.into_iter().chain(other).min_by_key(|&(_, price)| price)?;
        let first = if self.needs[0] > 0 { even? } else { any };
        let spare = self.budget - self.needs[0] * first.1 - self.needs[1] * any.1;
        (spare >= 0).then_some(Offer { rows: [first.0, any.0], prices: [first.1, any.1], spare })
    }

    /// Plays a set, and drops the rows that then cannot fit.
    #[inline(always)]
    fn play(&mut self, dropped: &mut Vec<Row>, meter: &mut Meter) -> Option<Offer> {
        for _ in 0..ROUNDS_IN_A_SET {
            let tightest = self.settings.position();
            self.budget += i64::from(self.rooms[tightest]);
            for pool in &mut self.pools {
                pool.charge(self.width, self.settings.members[tightest]);
            }
            meter.spend(40 + (self.pools[0].members.len() + self.pools[1].members.len() + self.rooms.len()) as u64 / 3);
            let rows = self.offer()?.rows;
            self.settings.fill(self.width, &self.rooms, [0, 1].map(|need| (rows[need], self.needs[need] as i16)));
        }
        let offer = self.offer()?;
        for (pool, least) in self.pools.iter_mut().zip(offer.prices) {
            pool.drop_where(dropped, |_, price| price - least > offer.spare);
        }
        Some(offer)
    }
}

impl Fork {
    /// Every sought board that has `rows`, and otherwise only `candidates`, has a copy below one of the branches.
    ///
    /// There is no fork if the ration runs out.
    pub fn new(sought: Sought, rows: Vec<Row>, candidates: &[Row], level: Level, meter: &mut Meter) -> Option<Self> {
        let mut fork = Self { rows, candidates: Vec::new(), branches: Vec::new() };
        meter.spend(3 << sought.width);
        dispatch!(level, _ => fork.branch(sought, candidates, meter));
        (!meter.is_exhausted()).then_some(fork)
    }

    #[inline(always)]
    fn branch(&mut self, sought: Sought, candidates: &[Row], meter: &mut Meter) {
        let Some(mut market) = Market::open(sought, &self.rows, candidates) else { return };
        let mut twins = None;
        for set in 1.. {
            let Some(offer) = market.play(&mut self.candidates, meter) else { break };
            if meter.is_exhausted() {
                return;
            }
            if set < OPENING_SETS {
                continue;
            }
            let (row, pool) = (offer.rows[0], &mut market.pools[usize::from(market.needs[0] == 0)]);
            self.branches.push((row, self.candidates.len()));
            if self.rows.len() <= MOST_ROWS_WITH_TWINS {
                let classes = twins.get_or_insert_with(|| classes(sought.width, &self.rows, &pool.members, meter));
                pool.drop_where(&mut self.candidates, |other, _| classes[other as usize] == classes[row as usize]);
            } else {
                pool.drop_where(&mut self.candidates, |other, _| other == row);
            }
        }
        for pool in market.pools {
            self.candidates.extend(pool.members);
        }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn branches(&self) -> usize {
        self.branches.len()
    }

    /// The rows and the candidates of a branch.
    pub fn child(&self, branch: usize) -> (Vec<Row>, &[Row]) {
        let (row, dropped) = self.branches[branch];
        ([&self.rows[..], &[row]].concat(), &self.candidates[dropped..])
    }
}

/// Numbers the candidates so that two share a number only if they give copies of one partial board.
fn classes(width: usize, rows: &[Row], candidates: &[Row], meter: &mut Meter) -> Vec<u16> {
    meter.spend(FORM_NANOSECONDS * candidates.len() as u64);
    let (mut classes, mut firsts) = (vec![0; 1 << (width - 1)], FxHashMap::<Prefix, Row>::default());
    for &row in candidates {
        classes[row as usize] = *firsts.entry(standard_form(width, &[rows, &[row]].concat())).or_insert(row);
    }
    classes
}
