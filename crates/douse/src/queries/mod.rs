//! The questions, a file each, with their results and the JSON of those.

pub(crate) mod count;
pub(crate) mod export;
pub(crate) mod generate;
pub(crate) mod info;
pub(crate) mod judge;
pub(crate) mod list;
mod plans;
pub(crate) mod reduce;
pub(crate) mod report;
pub(crate) mod sequences;
pub(crate) mod solve;
pub(crate) mod stuck;
mod symmetries;
pub(crate) mod table;
pub(crate) mod worst;
