//! Finds the heaviest word that no single generator makes lighter.
