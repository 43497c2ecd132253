//! Finds the lightest words of a binary coset whose places fall into four quarters of about half its rank.
//!
//! The parity sublattices of a Lights Out board are such quarters. Each quarter is a smaller coset with a least
//! weight of its own. If a word is at most S above the sum of those four, its lightest quarter is at most S/4 above its
//! own and the next at most S/3, and any two quarters all but fix the word. So the method lists the light words of each
//! quarter, by the same method where it applies again, and tries the pairs. S grows in rounds until a word turns up,
//! and no word within S is missed, which makes the minimum exact. A random coset takes about 2^(k/2) steps, and one
//! with an outstanding word far fewer.

mod find;
mod join;
mod list;
mod pairing;

use super::columns::{Column, Columns, Spelled};
use super::masks::{self, Affine, Basis, Mask};
use super::scan::Driver;
use crate::run::Run;
use join::Join;
use list::LightList;
use pairing::Pairing;

const QUARTERS: usize = 4;

/// Each round is this much more work than the last.
const GROWTH: f64 = 2.0;

/// Less work than this many nominal seconds is not worth a round.
const LEAST_ROUND_SECONDS: f64 = 5e-5;

/// Two quarters may overlap, or fall short of fixing a word, by this many bits.
const MOST_LOOSE_BITS: usize = 12;

/// Longer codes are not examined, since every column is held at every depth.
const MOST_PLACES: usize = 1 << 20;

/// Whether to look for quarters in a code of this length, which another method searches in `seconds`.
pub(super) fn may_pay(len: usize, seconds: f64) -> bool {
    seconds > 1e-3 + len as f64 * 2e-6
}

/// The nominal seconds that a random coset of this rank takes, which is a guide only.
pub(super) fn typical_seconds(rank: usize) -> f64 {
    (rank as f64 / 2.0).exp2() * 3e-8
}

/// The work was stopped, or would take too much time or memory.
struct GaveUp;

/// What the lists may spend.
struct Budget<'a> {
    run: &'a Run<'a>,
    driver: &'a mut dyn Driver,
    /// Nominal seconds so far.
    spent: f64,
}

/// A coset as four smaller ones.
pub(super) struct Quarters {
    rank: usize,
    lists: [LightList; QUARTERS],
    /// The forms that take a word's coefficients to each quarter's.
    forms: [Vec<Mask>; QUARTERS],
    pairings: Vec<Pairing>,
    /// For a quarter that a symmetry takes an earlier one to, that quarter and the map of its words.
    twins: [Option<(usize, Affine)>; QUARTERS],
    /// The places at which every word has a 1.
    fixed_weight: u64,
    /// The slack of the last round, and the nominal seconds that it and its lists took.
    last_round: Option<(u64, f64)>,
}

impl Quarters {
    /// The quarters of a coset, if its columns have them.
    pub fn of(columns: &Columns) -> Option<Self> {
        (columns.places() <= MOST_PLACES).then(|| Self::find(columns.rank(), &columns.iter().collect::<Vec<_>>()))?
    }

    fn find(rank: usize, columns: &[Column]) -> Option<Self> {
        let found = find::quarters(rank, columns)?;
        let fixed_weight = columns.iter().filter(|column| column.mask == 0 && column.is_set).count() as u64;
        let forms = found.each_ref().map(|(basis, _)| basis.vectors().to_vec());
        let pairings = Pairing::all(rank, &forms);
        if pairings.iter().any(|pairing| pairing.free.len().max(pairing.shared_bits) > MOST_LOOSE_BITS) {
            return None;
        }
        let lists = found.map(|(basis, columns)| LightList::new(basis.rank(), columns));
        Some(Self { rank, pairings, twins: Default::default(), lists, forms, fixed_weight, last_round: None })
    }

    /// The nominal seconds that it takes to start the lists.
    pub fn listing_seconds(&self) -> f64 {
        self.lists.iter().map(LightList::transform_seconds).sum()
    }

    /// Lets the lists use a group of `maps` that keep the weights of the whole words.
    pub fn use_symmetry(&mut self, maps: &[Affine]) {
        for quarter in 0..QUARTERS {
            self.twins[quarter] = (0..quarter).find_map(|from| Some((from, self.between(from, quarter, maps).next()?)));
            self.lists[quarter].symmetries = Affine::distinct(self.between(quarter, quarter, maps));
        }
    }

    /// What the maps that take one quarter to another, weights and all, do to its words.
    fn between(&self, from: usize, to: usize, maps: &[Affine]) -> impl Iterator<Item = Affine> {
        let mut source = Basis::default();
        self.forms[from].iter().for_each(|&form| _ = source.insert(form));
        let induced = maps.iter().filter_map(move |map| {
            let forms = self.forms[to].iter().map(|&form| source.split(map.pull_back(form)));
            let forms = forms.map(|(rest, chosen)| (rest == 0).then_some(chosen)).collect::<Option<_>>()?;
            Some(Affine { forms, shift: masks::project(&self.forms[to], map.shift) })
        });
        let (from, to) = (&self.lists[from].weights, &self.lists[to].weights);
        Affine::distinct(induced).into_iter().filter(move |map| from.rank == to.rank && to.after(map) == *from)
    }

    /// Lists each quarter's words up to this much above its least weight.
    fn list_up_to(&mut self, excess: u64, budget: &mut Budget) -> Result<(), GaveUp> {
        for (quarter, twin) in self.twins.iter().enumerate() {
            let (earlier, later) = self.lists.split_at_mut(quarter);
            match twin {
                Some((from, map)) => later[0].mirror(&earlier[*from], map),
                None => later[0].list_up_to(excess, budget)?,
            }
        }
        Ok(())
    }

    /// Offers rounds to `driver` until it has had enough or they grow too large.
    pub fn search(mut self, columns: &Columns, run: &Run, driver: &mut dyn Driver) {
        while let Ok(slack) = self.deepen(0, &mut Budget { run, driver, spent: 0.0 }) {
            if !driver.drive(&Spelled { columns, scan: &Join::new(&self, slack, run.level) }) {
                return;
            }
        }
    }

    /// No word is lighter than this. The lists must have been started.
    fn floor(&self) -> u64 {
        self.fixed_weight + self.lists.iter().map(LightList::least).sum::<u64>()
    }

    /// Lists what the next round needs, which meets at least every word lighter than `below`, and gives its slack.
    fn deepen(&mut self, below: u64, budget: &mut Budget) -> Result<u64, GaveUp> {
        self.list_up_to(0, budget)?;
        let (next, wanted) = self.last_round.map_or((0, 0.0), |(slack, seconds)| (slack + 1, seconds * GROWTH));
        let mut slack = below.saturating_sub(self.floor() + 1).max(next);
        let spent_before = budget.spent;
        loop {
            self.list_up_to(slack / 3, budget)?;
            let seconds = join::seconds(self, slack) + budget.spent - spent_before;
            let covers_all = slack >= self.lists.iter().map(LightList::places).sum();
            if covers_all || seconds >= wanted.max(LEAST_ROUND_SECONDS) {
                self.last_round = Some((slack, seconds));
                return Ok(slack);
            }
            slack += 1 + slack / 64;
        }
    }
}
