//! The `douse` program.
fn main() {}
