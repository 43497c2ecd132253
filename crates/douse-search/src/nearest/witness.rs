//! Words as the findings of work units.

use douse_algebra::{BitVec, Digits};

use super::Coset;
use crate::run::Finding;

/// A word as a witness, whose bytes are ordered as the words are.
pub(super) fn finding(word: &Digits, weight: u64) -> Finding {
    let witness = match word.as_bits() {
        Some(bits) => {
            let bytes = bits.words().iter().flat_map(|cell| cell.reverse_bits().to_be_bytes());
            bytes.take(bits.len().div_ceil(8)).collect()
        }
        None => word.to_vec(),
    };
    Finding::new(weight as i64, witness)
}

/// The word of the same kind as `like` that `witness` spells, if it spells one.
pub(super) fn decode(witness: &[u8], like: &Digits) -> Option<Digits> {
    let (modulus, len) = (like.modulus(), like.len());
    if witness.len() as u128 != Digits::bytes(modulus, len) {
        return None;
    }
    if modulus > 2 {
        return witness.iter().all(|&digit| digit < modulus).then(|| Digits::new(modulus, witness.iter().copied()));
    }
    let cell = |bytes: &[u8]| bytes.iter().rev().fold(0, |cell, byte| cell << 8 | u64::from(byte.reverse_bits()));
    Some(BitVec::from_words(len, witness.chunks(8).map(cell).collect()).into())
}

/// The word of a finding that may come from a damaged ledger, if it is in the coset and weighs its score.
pub(super) fn word_of(finding: &Finding, coset: &Coset) -> Option<Digits> {
    let word = decode(&finding.witness, coset.word)?;
    let mut difference = word.clone();
    difference.subtract(coset.word);
    coset.span.reduce(&mut difference);
    (difference.weight() == 0 && coset.cost.of(&word) as i64 == finding.score).then_some(word)
}
