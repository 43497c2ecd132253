//! Many vectors side by side, so that one chase serves them all.

use crate::residues::{difference, sum};
use crate::{BitMatrix, Digits, Limits, Refusal, Span};

/// The bytes that a chase carries at once when there are many lanes: a cache line.
pub const WIDE: usize = 64;
/// Up to this many bytes of lanes are chased one at a time instead.
const MOST_NARROW: usize = 2;
/// Up to this many binary lanes are unpacked one at a time, instead of by transposing.
const MOST_UNPACKED_SINGLY: usize = 4;

/// Vectors of one length, stored place by place. Each vector has a *lane*: a bit if the modulus is 2, else a byte.
pub struct Lanes {
    modulus: u8,
    lanes: usize,
    places: usize,
    /// The bytes of each place.
    stride: usize,
    bytes: Vec<u8>,
}

impl Lanes {
    /// `lanes` zero vectors of length `places`.
    pub fn zeros(modulus: u8, lanes: usize, places: usize) -> Self {
        let stride = Self::stride(modulus, lanes);
        Self { modulus, lanes, places, stride, bytes: vec![0; stride * places] }
    }

    /// The memory that such vectors take.
    pub fn bytes(modulus: u8, lanes: usize, places: usize) -> u128 {
        Self::stride(modulus, lanes) as u128 * places as u128
    }

    /// The most memory that they take while they are unpacked, which holds two copies at once.
    pub fn peak_bytes(modulus: u8, lanes: usize, places: usize) -> u128 {
        let unpacked = lanes as u128 * (Digits::bytes(modulus, places) + size_of::<Digits>() as u128);
        let is_transposed = modulus == 2 && lanes > MOST_UNPACKED_SINGLY;
        let transposed = if is_transposed { BitMatrix::bytes(places, lanes) } else { 0 };
        Self::bytes(modulus, lanes, places).max(unpacked) + unpacked.max(transposed)
    }

    /// The bytes of each place, which are a whole number of blocks.
    fn stride(modulus: u8, lanes: usize) -> usize {
        let bytes = Digits::bytes(modulus, lanes) as usize;
        if bytes <= MOST_NARROW { bytes } else { bytes.next_multiple_of(WIDE) }
    }

    pub fn modulus(&self) -> u8 {
        self.modulus
    }

    /// The bytes in a block, 1 or [`WIDE`], and the blocks at each place.
    pub fn blocks(&self) -> (usize, usize) {
        if self.stride <= MOST_NARROW { (1, self.stride) } else { (WIDE, self.stride / WIDE) }
    }

    #[inline(always)]
    pub fn block<const N: usize>(&self, place: usize, block: usize) -> [u8; N] {
        *self.bytes[place * self.stride + block * N..].first_chunk().expect("whole blocks")
    }

    #[inline(always)]
    pub fn set_block<const N: usize>(&mut self, place: usize, block: usize, value: [u8; N]) {
        self.bytes[place * self.stride + block * N..][..N].copy_from_slice(&value);
    }

    #[inline]
    pub fn get(&self, lane: usize, place: usize) -> u8 {
        match self.modulus {
            2 => self.bytes[place * self.stride + lane / 8] >> (lane % 8) & 1,
            _ => self.bytes[place * self.stride + lane],
        }
    }

    /// Sets an entry that is 0.
    #[inline]
    pub fn fill(&mut self, lane: usize, place: usize, value: u8) {
        match self.modulus {
            2 => self.bytes[place * self.stride + lane / 8] |= value << (lane % 8),
            _ => self.bytes[place * self.stride + lane] = value,
        }
    }

    /// Copies every lane's entry at a place of `source`, which has as many lanes.
    pub fn copy_place(&mut self, place: usize, source: &Self, source_place: usize) {
        let entries = &source.bytes[source_place * self.stride..][..self.stride];
        self.bytes[place * self.stride..][..self.stride].copy_from_slice(entries);
    }

    /// Copies every lane's entry at one place to another.
    pub fn repeat_place(&mut self, source: usize, target: usize) {
        self.bytes.copy_within(source * self.stride..(source + 1) * self.stride, target * self.stride);
    }

    /// The vectors one by one.
    pub fn into_vectors(self, limits: &Limits) -> Result<Vec<Digits>, Refusal> {
        if self.modulus == 2 && self.lanes > MOST_UNPACKED_SINGLY {
            let matrix = self.into_bit_rows(limits)?;
            return Ok((0..matrix.rows()).map(|lane| matrix.row_vec(lane).into()).collect());
        }
        let vector = |lane| Digits::new(self.modulus, (0..self.places).map(|place| self.get(lane, place)));
        (0..self.lanes).map(|lane| limits.check().map(|()| vector(lane))).collect()
    }

    /// The span of the vectors.
    pub fn into_span(self, limits: &Limits) -> Result<Span, Refusal> {
        let (modulus, places) = (self.modulus, self.places);
        if modulus == 2 && self.lanes > MOST_UNPACKED_SINGLY {
            return Span::from_bits(self.into_bit_rows(limits)?, limits);
        }
        Span::new(modulus, places, self.into_vectors(limits)?, limits)
    }

    fn into_bit_rows(self, limits: &Limits) -> Result<BitMatrix, Refusal> {
        let mut matrix = BitMatrix::zeros(self.places, self.lanes);
        for (place, bytes) in self.bytes.chunks_exact(self.stride).enumerate() {
            let (whole, rest) = bytes.as_chunks();
            let short = rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
            let words = whole.iter().map(|&bytes| u64::from_le_bytes(bytes)).chain([short]);
            matrix.row_mut(place).iter_mut().zip(words).for_each(|(word, packed)| *word = packed);
        }
        drop(self);
        limits.check()?;
        Ok(matrix.transposed())
    }
}

/// Adds a block of lanes to another.
#[inline(always)]
pub fn add<const N: usize>(target: &mut [u8; N], added: &[u8; N], modulus: u8) {
    if modulus == 2 {
        for lane in 0..N {
            target[lane] ^= added[lane];
        }
    } else {
        for lane in 0..N {
            target[lane] = sum(target[lane], added[lane], modulus);
        }
    }
}

/// The negative of a block of lanes.
#[inline(always)]
pub fn negative<const N: usize>(mut block: [u8; N], modulus: u8) -> [u8; N] {
    if modulus != 2 {
        for lane in &mut block {
            *lane = difference(0, *lane, modulus);
        }
    }
    block
}
