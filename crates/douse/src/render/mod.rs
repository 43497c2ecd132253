//! Shows results to people, and writes them as data files.

pub(crate) mod data;
pub(crate) mod describe;
mod describe_games;
mod drawing;
mod layout;
pub(crate) mod pictures;
pub(crate) mod sheet;

pub use drawing::Style;
