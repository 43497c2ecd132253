//! The exact solver for switching games.

#[allow(dead_code, unused_imports)]
mod formats;
