//! The kernel and the image of a staged factoring, each written out from whichever side has fewer rows.

use rustc_hash::FxHashMap;

use super::chase::{Chaser, Leg};
use super::components::{self, Side};
use super::lanes::Lanes;
use super::staged::Staged;
use super::wires::each_wire;
use crate::{BitVec, Code, Digits, Limits, Refusal, Span};

/// A code with more rows than this is built component by component, if the wiring has several.
const MOST_ROWS_UNSPLIT: usize = 256;
/// The telling switches are narrowed from all the seeds to the fewest if that passes over no more bytes than this.
const MOST_NARROWING_WORK: u128 = 1 << 30;
/// Copying one entry takes as long as a row operation on this many bytes.
const ENTRY_WORK: u128 = 64;

impl Staged {
    pub fn kernel_code(&self, limits: &Limits) -> Result<Code, Refusal> {
        let generators = self.quiet_count();
        if let Some(code) = self.by_components(Side::Kernel, generators, limits)? {
            return Ok(code);
        }
        if self.wiring.bulbs() < generators {
            return Ok(Code::from_checks(self.wiring_span(Side::Kernel, limits)?));
        }
        Ok(Code::from_generators(self.quiet_plans(self.wiring.switches(), Some, limits)?.into_span(limits)?))
    }

    pub fn image_code(&self, limits: &Limits) -> Result<Code, Refusal> {
        let (count, switches) = (self.unsettled().count(), self.wiring.switches());
        if let Some(code) = self.by_components(Side::Image, count.min(switches), limits)? {
            return Ok(code);
        }
        if switches < count {
            return Ok(Code::from_generators(self.wiring_span(Side::Image, limits)?));
        }
        Ok(Code::from_checks(self.checks_from(&self.unsettled().collect::<Vec<_>>(), limits)?.into_span(limits)?))
    }

    fn by_components(&self, side: Side, rows: usize, limits: &Limits) -> Result<Option<Code>, Refusal> {
        if rows <= MOST_ROWS_UNSPLIT {
            return Ok(None);
        }
        components::direct_sum(&self.wiring, self.modulus, side, limits)
    }

    /// The span of the bulbs' rows, which check the kernel, or of the switches' rows, which generate the image.
    fn wiring_span(&self, side: Side, limits: &Limits) -> Result<Span, Refusal> {
        let row_and_place =
            |switch: usize, bulb: usize| if side == Side::Kernel { (bulb, switch) } else { (switch, bulb) };
        let (count, len) = row_and_place(self.wiring.switches(), self.wiring.bulbs());
        limits.reserve("the wiring's matrix", 2 * count as u128 * Digits::bytes(self.modulus, len))?;
        let mut rows: Vec<Digits> = (0..count).map(|_| Digits::zeros(self.modulus, len)).collect();
        each_wire(&*self.wiring, limits, |switch, bulb| {
            let (row, place) = row_and_place(switch, bulb);
            rows[row].advance(place, 1);
        })?;
        Span::new(self.modulus, len, rows, limits)
    }

    fn quiet_count(&self) -> usize {
        self.cores.iter().map(|core| core.quiet.len()).sum()
    }

    /// Generators of the kernel, at the seeds.
    fn quiet_seeds(&self, limits: &Limits) -> Result<Lanes, Refusal> {
        let mut seeds =
            self.reserved_lanes("the list of quiet patterns", self.quiet_count(), self.schedule.seeds.len(), limits)?;
        let rows =
            self.cores.iter().enumerate().flat_map(|(index, core)| core.quiet.iter().map(move |&row| (index, row)));
        for (lane, (index, row)) in rows.enumerate() {
            limits.check()?;
            let word = self.cores[index].span.row(row);
            self.unwind(index, std::iter::once(word), limits, |seed, times| seeds.fill(lane, seed, times))?;
        }
        Ok(seeds)
    }

    /// Generators of the kernel, with the presses of each switch at `place_of(switch)`.
    fn quiet_plans(
        &self,
        places: usize,
        place_of: impl Fn(usize) -> Option<usize>,
        limits: &Limits,
    ) -> Result<Lanes, Refusal> {
        let mut plans = self.reserved_lanes("the list of quiet patterns", self.quiet_count(), places, limits)?;
        // A quiet plan leaves each closed bulb at 0, so its slot is fit for reuse and the stages run as one.
        let whole = Leg { presses: 0..self.schedule.presses.len(), slots_before: &[], slots_after: &[] };
        Chaser::new(&self.schedule, limits).forwards(&whole, &self.quiet_seeds(limits)?, &mut plans, place_of)?;
        Ok(plans)
    }

    /// Generators of the kernel at `switches`, which may repeat.
    pub fn quiet_plans_at(&self, switches: &[usize], limits: &Limits) -> Result<Lanes, Refusal> {
        let place_of: FxHashMap<usize, usize> = switches.iter().copied().zip(0..).collect();
        let mut is_wanted = BitVec::zeros(self.wiring.switches());
        switches.iter().for_each(|&switch| is_wanted.set(switch, true));
        let wanted = |switch: usize| is_wanted.get(switch).then(|| place_of[&switch]);
        let mut plans = self.quiet_plans(switches.len(), wanted, limits)?;
        switches.iter().enumerate().for_each(|(place, switch)| plans.repeat_place(place_of[switch], place));
        Ok(plans)
    }

    /// Seeds that tell quiet plans apart. All of them together do, since they force the other presses.
    pub fn telling_seeds(&self) -> Vec<usize> {
        let (generators, seeds) = (self.quiet_count() as u128, self.schedule.seeds.len());
        let unwound = &self.cores[..self.cores.len() - 1];
        let matrices =
            unwound.iter().map(|core| core.carried.len() as u128 * Digits::bytes(self.modulus, core.span.len()));
        let work = generators
            * (matrices.sum::<u128>() + ENTRY_WORK * seeds as u128 + generators * Digits::bytes(self.modulus, seeds));
        let narrowed = || self.quiet_seeds(&Limits::PLAIN)?.into_span(&Limits::PLAIN);
        match (work <= MOST_NARROWING_WORK).then(narrowed) {
            Some(Ok(span)) => span.pivots().to_vec(),
            _ => (0..seeds).collect(),
        }
    }

    /// The stage and column of each closed bulb that its stage cannot set to every value. Each gives one check.
    fn unsettled(&self) -> impl Iterator<Item = (usize, usize)> {
        self.schedule.stages.iter().enumerate().flat_map(move |(index, stage)| {
            let places = (0..stage.closed_bulbs.len()).filter(move |&place| self.least_weight(index, place) != 0);
            places.map(move |place| (index, place))
        })
    }

    /// The least positive weight, mod k, that a closed bulb can have in a check that weighs no later bulb.
    fn least_weight(&self, index: usize, place: usize) -> u8 {
        let span = &self.cores[index].span;
        span.pivots().binary_search(&place).map_or(1, |row| span.order(row) % self.modulus)
    }

    /// For each of these unsettled bulbs, in order of stage, the weights that end there and that no switch changes.
    pub fn checks_from(&self, ends: &[(usize, usize)], limits: &Limits) -> Result<Lanes, Refusal> {
        let mut weights =
            self.reserved_lanes("the test for solvable boards", ends.len(), self.wiring.bulbs(), limits)?;
        let Some(&(last, _)) = ends.last() else { return Ok(weights) };
        let mut chaser = Chaser::new(&self.schedule, limits);
        let mut live = Lanes::zeros(self.modulus, ends.len(), self.schedule.stages[last].live_slots().len());
        for index in (0..=last).rev() {
            let (stage, core, leg) = (&self.schedule.stages[index], &self.cores[index], self.schedule.leg(index));
            let closed = stage.closed_bulbs.len();
            let mut after =
                self.reserved_lanes("the test for solvable boards", ends.len(), stage.slots.len(), limits)?;
            for (lane, &(end, place)) in ends.iter().enumerate().skip(ends.partition_point(|&(end, _)| end < index)) {
                limits.check()?;
                let mut word = Digits::zeros(self.modulus, core.span.len());
                if end == index {
                    word.set(place, self.least_weight(index, place));
                } else {
                    (closed..core.first_unknown).for_each(|place| word.set(place, live.get(lane, place - closed)));
                }
                core.span.make_orthogonal(core.carried.start, &mut word);
                (0..core.first_unknown).for_each(|place| after.fill(lane, place, word.get(place)));
            }
            for (place, &bulb) in stage.closed_bulbs.iter().enumerate() {
                weights.copy_place(bulb as usize, &after, place);
            }
            live = Lanes::zeros(self.modulus, ends.len(), leg.slots_before.len());
            chaser.backwards(&leg, &after, &mut live, &mut weights)?;
        }
        Ok(weights)
    }

    fn reserved_lanes(&self, what: &str, lanes: usize, places: usize, limits: &Limits) -> Result<Lanes, Refusal> {
        limits.reserve(what, Lanes::peak_bytes(self.modulus, lanes, places))?;
        Ok(Lanes::zeros(self.modulus, lanes, places))
    }
}
