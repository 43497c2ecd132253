//! The games. Each describes its wiring and nothing else; `names` has the table of them.

mod berlekamp;
mod geometry;
mod holed;
mod honeycomb;
mod lattice;
mod listed;
pub(crate) mod names;
pub(crate) mod press;
mod rules;
pub(crate) mod symmetry;
pub(crate) mod toys;

pub(crate) use holed::Holed;
pub(crate) use listed::Listed;
pub use rules::Measure;
pub(crate) use rules::{Form, Rules, Structure};
pub(crate) use symmetry::{Declared, Symmetry};
