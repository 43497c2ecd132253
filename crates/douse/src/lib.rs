//! The exact solver for switching games.
