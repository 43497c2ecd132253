//! Finds the coset whose lightest word is heaviest.
