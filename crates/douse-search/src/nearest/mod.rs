//! Finds the lightest word of a coset.
