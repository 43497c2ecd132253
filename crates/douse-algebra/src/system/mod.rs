//! Solves any wiring mod k.
