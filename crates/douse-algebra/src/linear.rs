//! What every way of solving a wiring's equations offers.

use crate::{Code, Digits, Limits, Refusal, Size};

/// A sparse linear map from switches to bulbs, given a switch at a time so that it need not be stored.
pub trait Wiring: Send + Sync {
    /// The number of bulbs.
    fn bulbs(&self) -> usize;

    /// The number of switches.
    fn switches(&self) -> usize;

    /// Replaces `bulbs` with those that `switch` advances, in any order. A bulb listed twice advances twice.
    fn reach(&self, switch: usize, bulbs: &mut Vec<usize>);

    /// An upper bound on the lengths of all the lists together, so that memory is judged before it is taken.
    fn wires(&self) -> u128;
}

/// The answer to "which presses make this change?".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solved {
    /// Presses for each switch that make it.
    Plan(Digits),
    /// A weight for each bulb, such that every switch's weighted sum is 0 and the change's is not.
    Certificate(Digits),
}

/// A wiring mod k, factored once so that it solves many changes.
pub trait Linear: Send + Sync {
    /// Presses that advance the bulbs by `change`, or the reason that there are none.
    fn solve(&self, change: &Digits, limits: &Limits) -> Result<Solved, Refusal>;

    /// How many plans change nothing.
    fn kernel_size(&self) -> Size;

    /// The plans that change nothing.
    fn kernel(&self, limits: &Limits) -> Result<Code, Refusal>;

    /// The changes that some plan makes.
    fn image(&self, limits: &Limits) -> Result<Code, Refusal>;

    /// Switches whose presses tell the plans of the kernel apart. They are few where the kernel is small.
    fn telling_switches(&self) -> Vec<usize>;

    /// Generators of the kernel, each cut down to its presses at `switches`. This needs no room for whole plans.
    fn kernel_at(&self, switches: &[usize], limits: &Limits) -> Result<Vec<Digits>, Refusal>;
}
