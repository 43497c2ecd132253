//! The two inner loops of polynomial arithmetic, written once over any carry-less multiplier.
//!
//! Both take two words at a time. The products of the even words fall on whole pairs, and those of the odd words
//! straddle two pairs, so each pair of the result costs one shuffle.

/// Multiplies 64-bit words without carries.
pub(crate) trait Multiplier: Copy {
    /// Two words, the low one first.
    type Pair: Copy;
    /// A word, prepared for many products.
    type Factor;

    fn pair(self, words: [u64; 2]) -> Self::Pair;
    fn words(self, pair: Self::Pair) -> [u64; 2];
    fn factor(self, word: u64) -> Self::Factor;
    fn sum(self, left: Self::Pair, right: Self::Pair) -> Self::Pair;
    /// The middle two of four words.
    fn middle(self, low: Self::Pair, high: Self::Pair) -> Self::Pair;
    /// The product of each word with `factor`.
    fn products(self, pair: Self::Pair, factor: &Self::Factor) -> [Self::Pair; 2];
}

/// A loop that needs a multiplier.
pub(crate) trait Kernel {
    fn run<M: Multiplier>(self, multiplier: M);
}

/// Multiplies four bits at a time, from a table of the factor's multiples.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Multiplier for Portable {
    type Pair = u128;
    type Factor = [u128; 16];

    fn pair(self, [low, high]: [u64; 2]) -> u128 {
        u128::from(low) | u128::from(high) << 64
    }

    fn words(self, pair: u128) -> [u64; 2] {
        [pair as u64, (pair >> 64) as u64]
    }

    fn factor(self, word: u64) -> [u128; 16] {
        let mut multiples = [0; 16];
        for index in 1..16 {
            multiples[index] = (multiples[index / 2] << 1) ^ (u128::from(word) * (index as u128 % 2));
        }
        multiples
    }

    fn sum(self, left: u128, right: u128) -> u128 {
        left ^ right
    }

    fn middle(self, low: u128, high: u128) -> u128 {
        low >> 64 | high << 64
    }

    #[inline]
    fn products(self, pair: u128, multiples: &[u128; 16]) -> [u128; 2] {
        let product =
            |word: u64| (0..16).rev().fold(0, |sum, at| sum << 4 ^ multiples[(word >> (4 * at) & 15) as usize]);
        self.words(pair).map(product)
    }
}

/// Adds `source` times `factor` to `target`, which is at least a word longer.
pub(super) struct AddProduct<'a> {
    pub target: &'a mut [u64],
    pub source: &'a [u64],
    pub factor: u64,
}

impl Kernel for AddProduct<'_> {
    #[inline(always)]
    fn run<M: Multiplier>(self, unit: M) {
        let factor = unit.factor(self.factor);
        let (pairs, odd_word) = self.source.as_chunks::<2>();
        let (body, rest) = self.target.split_at_mut(2 * pairs.len());
        let mut previous = unit.pair([0, 0]);
        for (target, &source) in body.as_chunks_mut::<2>().0.iter_mut().zip(pairs) {
            let [even, odd] = unit.products(unit.pair(source), &factor);
            *target = unit.words(unit.sum(unit.sum(unit.pair(*target), even), unit.middle(previous, odd)));
            previous = odd;
        }
        rest[0] ^= unit.words(previous)[1];
        if let &[last] = odd_word {
            let [low, high] = unit.words(unit.products(unit.pair([last, 0]), &factor)[0]);
            rest[0] ^= low;
            rest[1] ^= high;
        }
    }
}

/// Multiplies two polynomials, as a column, by `matrix`. They have the same even length, which the results fit.
pub(super) struct Transform<'a> {
    pub column: [&'a mut [u64]; 2],
    pub matrix: [[u64; 2]; 2],
}

impl Kernel for Transform<'_> {
    #[inline(always)]
    fn run<M: Multiplier>(self, unit: M) {
        let factors = self.matrix.map(|row| row.map(|word| unit.factor(word)));
        let [first, second] = self.column.map(|words| words.as_chunks_mut::<2>().0);
        let mut previous = [unit.pair([0, 0]); 2];
        for (first, second) in first.iter_mut().zip(second) {
            let sources = [unit.pair(*first), unit.pair(*second)];
            for (row, target) in [first, second].into_iter().enumerate() {
                let left = unit.products(sources[0], &factors[row][0]);
                let right = unit.products(sources[1], &factors[row][1]);
                let (even, odd) = (unit.sum(left[0], right[0]), unit.sum(left[1], right[1]));
                *target = unit.words(unit.sum(even, unit.middle(previous[row], odd)));
                previous[row] = odd;
            }
        }
    }
}
