//! Builds a wiring's kernel or image as a direct sum over its connected components, so that it needs no large matrix.

use std::sync::Arc;

use super::wires::each_wire;
use crate::classes::Classes;
use crate::{Code, Limits, Part, Refusal, Wiring};

/// About what a component costs in lists and in the code of its part, however small it is.
const BYTES_PER_COMPONENT: u128 = 512;
/// The same for each bulb and switch.
const BYTES_PER_PLACE: u128 = 32;

/// One of a wiring's two codes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Kernel,
    Image,
}

struct Component {
    whole: Arc<dyn Wiring>,
    /// The number of each bulb of the whole within its own component.
    local_bulbs: Arc<Vec<usize>>,
    members: Members,
}

#[derive(Clone, Default)]
struct Members {
    bulbs: Vec<usize>,
    switches: Vec<usize>,
    wires: u64,
}

impl Wiring for Component {
    fn bulbs(&self) -> usize {
        self.members.bulbs.len()
    }

    fn switches(&self) -> usize {
        self.members.switches.len()
    }

    fn reach(&self, switch: usize, bulbs: &mut Vec<usize>) {
        self.whole.reach(self.members.switches[switch], bulbs);
        bulbs.iter_mut().for_each(|bulb| *bulb = self.local_bulbs[*bulb]);
    }

    fn wires(&self) -> u128 {
        self.members.wires.into()
    }
}

/// The code as a direct sum, or `None` if the wiring is connected.
pub fn direct_sum(wiring: &Arc<dyn Wiring>, modulus: u8, side: Side, limits: &Limits) -> Result<Option<Code>, Refusal> {
    let (bulbs, switches) = (wiring.bulbs(), wiring.switches());
    let place_bytes = BYTES_PER_PLACE * (bulbs as u128 + switches as u128);
    limits.reserve("splitting this wiring", place_bytes)?;
    let (mut joined, mut wires) = (Classes::new(bulbs + switches), vec![0u32; switches]);
    each_wire(&**wiring, limits, |switch, bulb| {
        joined.join(bulb, bulbs + switch);
        wires[switch] += 1;
    })?;
    let (count, component_of) = joined.numbered();
    if count == 1 {
        return Ok(None);
    }
    let mut held = place_bytes + BYTES_PER_COMPONENT * count as u128;
    limits.reserve("splitting this wiring", held)?;

    let mut components = vec![Members::default(); count];
    let mut local_bulbs = Vec::with_capacity(bulbs);
    for (bulb, &component) in component_of[..bulbs].iter().enumerate() {
        local_bulbs.push(components[component].bulbs.len());
        components[component].bulbs.push(bulb);
    }
    for (switch, &component) in component_of[bulbs..].iter().enumerate() {
        components[component].switches.push(switch);
        components[component].wires += u64::from(wires[switch]);
    }

    let (local_bulbs, mut parts) = (Arc::new(local_bulbs), Vec::new());
    for members in components.into_iter().filter(|members| !members.switches.is_empty()) {
        limits.check()?;
        let places = if side == Side::Kernel { members.switches.clone() } else { members.bulbs.clone() };
        let component = Component { whole: wiring.clone(), local_bulbs: local_bulbs.clone(), members };
        let linear = super::factor(Arc::new(component), modulus, limits)?;
        let code = if side == Side::Kernel { linear.kernel(limits)? } else { linear.image(limits)? };
        if !code.size().is_one() {
            held += code.bytes();
            limits.reserve("splitting this wiring", held)?;
            parts.push(Part { places, code });
        }
    }
    Ok(Some(Code::direct_sum(modulus, if side == Side::Kernel { switches } else { bulbs }, parts)))
}
