//! Permutation groups too large to list.
