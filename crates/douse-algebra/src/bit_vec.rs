//! Packed vectors over GF(2).

use rand::RngCore;

/// Bit `i` is bit `i % 64` of word `i / 64`. The bits past the end are always 0.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct BitVec {
    len: usize,
    words: Vec<u64>,
}

impl BitVec {
    /// `len` zeros.
    pub fn zeros(len: usize) -> Self {
        Self { len, words: vec![0; len.div_ceil(64)] }
    }

    /// The first `len` bits of `words`, which is cut or padded to fit.
    pub fn from_words(len: usize, mut words: Vec<u64>) -> Self {
        words.resize(len.div_ceil(64), 0);
        if let Some(last) = words.last_mut().filter(|_| !len.is_multiple_of(64)) {
            *last &= (1 << (len % 64)) - 1;
        }
        Self { len, words }
    }

    /// `len` random bits.
    pub fn random(len: usize, generator: &mut impl RngCore) -> Self {
        Self::from_words(len, (0..len.div_ceil(64)).map(|_| generator.next_u64()).collect())
    }

    /// The number of bits.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no bits at all.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether every bit is 0.
    pub fn is_zero(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The packed words.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// The packed words. The caller leaves the bits past the end at 0.
    #[inline]
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// Bit `index`.
    #[inline]
    pub fn get(&self, index: usize) -> bool {
        debug_assert!(index < self.len);
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    /// Sets bit `index`.
    #[inline]
    pub fn set(&mut self, index: usize, value: bool) {
        if self.get(index) != value {
            self.flip(index);
        }
    }

    /// Flips bit `index`.
    #[inline]
    pub fn flip(&mut self, index: usize) {
        debug_assert!(index < self.len);
        self.words[index / 64] ^= 1 << (index % 64);
    }

    /// Adds `other`, which has the same length.
    #[inline]
    pub fn xor(&mut self, other: &Self) {
        debug_assert_eq!(self.len, other.len);
        self.words.iter_mut().zip(&other.words).for_each(|(word, added)| *word ^= added);
    }

    /// The number of ones.
    pub fn weight(&self) -> u64 {
        fearless_simd::dispatch!(crate::simd::best(), _simd => count_ones(&self.words))
    }

    /// The places of the ones, in rising order.
    pub fn ones(&self) -> impl Iterator<Item = usize> + '_ {
        Self::ones_of(&self.words)
    }

    /// The places of the ones of packed `words`, in rising order.
    pub fn ones_of(words: &[u64]) -> impl Iterator<Item = usize> + '_ {
        words.iter().enumerate().flat_map(|(index, &word)| {
            let remainders = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            remainders.take_while(|&rest| rest != 0).map(move |rest| index * 64 + rest.trailing_zeros() as usize)
        })
    }

    /// Copies the `count` bits from `start` to the front of `out`, clearing the rest of the last word written.
    #[inline(always)]
    pub fn read_range(&self, start: usize, count: usize, out: &mut [u64]) {
        debug_assert!(start + count <= self.len);
        let out = &mut out[..count.div_ceil(64)];
        let (source, shift) = (&self.words[start / 64..], start % 64);
        let Some((last, body)) = out.split_last_mut() else { return };
        // Two shifts, since one of 64 places is undefined.
        let join = |low: u64, high: u64| low >> shift | high << 1 << (63 - shift);
        for ((word, &low), &high) in body.iter_mut().zip(source).zip(&source[1..]) {
            *word = join(low, high);
        }
        *last = join(source[body.len()], source.get(body.len() + 1).copied().unwrap_or(0));
        *last &= u64::MAX >> (count.wrapping_neg() % 64);
    }

    /// Adds the `count` bits of `bits`, which has no ones past them, to the bits from `start`.
    #[inline(always)]
    pub fn xor_range(&mut self, start: usize, count: usize, bits: &[u64]) {
        debug_assert!(start + count <= self.len);
        let bits = &bits[..count.div_ceil(64)];
        let (target, shift) = (&mut self.words[start / 64..], start % 64);
        let Some(&last) = bits.last() else { return };
        let spill = |word: u64| word >> 1 >> (63 - shift);
        target[0] ^= bits[0] << shift;
        for ((word, &low), &high) in target[1..].iter_mut().zip(bits).zip(&bits[1..]) {
            *word ^= spill(low) | high << shift;
        }
        if let Some(word) = target.get_mut(bits.len()) {
            *word ^= spill(last);
        }
    }

    /// Replaces the `count` bits from `start` with those of `bits`, which has no ones past them.
    #[inline(always)]
    pub fn write_range(&mut self, start: usize, count: usize, bits: &[u64]) {
        debug_assert!(start + count <= self.len);
        if count == 0 {
            return;
        }
        let (bits, end) = (&bits[..count.div_ceil(64)], start + count);
        let (target, shift) = (&mut self.words[start / 64..end.div_ceil(64)], start % 64);
        let before = target[0] & !(u64::MAX << shift);
        let after = target[target.len() - 1] & !(u64::MAX >> (end.wrapping_neg() % 64));
        let spill = |word: u64| word >> 1 >> (63 - shift);
        target[0] = before | bits[0] << shift;
        for ((word, &low), &high) in target[1..].iter_mut().zip(bits).zip(&bits[1..]) {
            *word = spill(low) | high << shift;
        }
        if let Some(word) = target.get_mut(bits.len()) {
            *word = spill(bits[bits.len() - 1]);
        }
        target[target.len() - 1] |= after;
    }
}

impl Clone for BitVec {
    fn clone(&self) -> Self {
        let mut words = Vec::with_capacity(self.words.len());
        crate::prefer_huge_pages(&mut words);
        words.extend_from_slice(&self.words);
        Self { len: self.len, words }
    }
}

#[inline(always)]
fn count_ones(words: &[u64]) -> u64 {
    let mut count = 0;
    for word in words {
        count += u64::from(word.count_ones());
    }
    count
}

impl FromIterator<bool> for BitVec {
    fn from_iter<I: IntoIterator<Item = bool>>(bits: I) -> Self {
        let mut vector = Self::default();
        let mut word = 0;
        for bit in bits {
            word |= u64::from(bit) << (vector.len % 64);
            vector.len += 1;
            if vector.len.is_multiple_of(64) {
                vector.words.push(std::mem::take(&mut word));
            }
        }
        if !vector.len.is_multiple_of(64) {
            vector.words.push(word);
        }
        vector
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::seeded;

    #[test]
    fn ranges_agree_with_single_bits_at_word_boundaries() {
        let mut generator = seeded(1);
        let edges = [0, 1, 63, 64, 65, 127, 128, 129];
        for (start, count) in edges.into_iter().flat_map(|start| edges.map(|count| (start, count))) {
            for slack in [0, 70] {
                let mut vector = BitVec::random(start + count + slack, &mut generator);
                let expected: BitVec = (start..start + count).map(|index| vector.get(index)).collect();
                let mut read = vec![u64::MAX; count.div_ceil(64)];
                vector.read_range(start, count, &mut read);
                assert_eq!(read, expected.words());

                let outside: Vec<usize> = vector.ones().filter(|one| !(start..start + count).contains(one)).collect();
                let (original, mut rewritten) = (vector.clone(), vector.clone());
                vector.xor_range(start, count, &read);
                rewritten.write_range(start, count, BitVec::random(count, &mut generator).words());
                rewritten.write_range(start, count, &read);
                assert_eq!(rewritten, original);
                assert_eq!(vector.ones().collect::<Vec<_>>(), outside);
                assert_eq!(vector.weight(), outside.len() as u64);
            }
        }
    }
}
