//! Multiplies by the method of the Four Russians: with a table of the 256 sums of 8 rows, a byte of a coefficient
//! row costs one addition.

use fearless_simd::prelude::*;

use super::line::{LINE_WORDS, Line};

/// The tables in use at once. Together they take 256 KiB, which stays in the second-level cache.
const TABLES: usize = 16;

/// The words of a coefficient row that one set of tables serves.
const PASS_WORDS: usize = TABLES / 8;

/// The bytes of a full [`Tables`].
pub(super) const TABLE_BYTES: usize = TABLES * 256 * size_of::<Line>();

/// Room for the tables, taken on first use.
#[derive(Clone, Default)]
pub(super) struct Tables(Vec<Line>);

/// The left factor of a product, cut up so that each set of tables reads its part in order.
pub(super) struct Coefficients(Vec<Pass>);

struct Pass {
    first_source: usize,
    rows: Vec<[u8; TABLES]>,
}

impl Coefficients {
    /// The columns of `rows` that `used` marks.
    pub fn new(rows: &[Line], used: &Line) -> Self {
        let pass = |first: usize| {
            let masked = |row: &Line| {
                let mut bytes = [0; TABLES];
                for (word, bytes) in (first..).zip(bytes.as_chunks_mut::<8>().0) {
                    *bytes = (row.0[word] & used.0[word]).to_le_bytes();
                }
                bytes
            };
            Pass { first_source: 64 * first, rows: rows.iter().map(masked).collect() }
        };
        let passes = (0..LINE_WORDS).step_by(PASS_WORDS).map(pass);
        Self(passes.filter(|pass| pass.rows.iter().any(|row| *row != [0; TABLES])).collect())
    }

    /// Adds to each row of `target` the `sources` that its coefficients select. There is a source for each column.
    #[inline(always)]
    pub fn add_product<S: Simd>(&self, simd: S, target: &mut [Line], sources: &[Line], tables: &mut Tables) {
        for pass in &self.0 {
            let tables = tables.fill(simd, &sources[pass.first_source..]);
            for (line, bytes) in target.iter_mut().zip(&pass.rows) {
                if *bytes != [0; TABLES] {
                    let mut sum = line.load(simd);
                    for (table, &byte) in tables.iter().zip(bytes) {
                        sum ^= table[usize::from(byte)].load(simd);
                    }
                    line.store(sum);
                }
            }
        }
    }
}

impl Tables {
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, sources: &[Line]) -> &[[Line; 256]; TABLES] {
        self.0.resize(TABLES * 256, Line::ZERO);
        let tables = self.0.as_chunks_mut::<256>().0;
        for (table, sources) in tables.iter_mut().zip(sources.as_chunks::<8>().0) {
            for (bit, source) in sources.iter().enumerate() {
                let (source, (without, with)) = (source.load(simd), table.split_at_mut(1 << bit));
                for (without, with) in without.iter().zip(with) {
                    with.store(without.load(simd) ^ source);
                }
            }
        }
        tables.first_chunk().expect("room for every table")
    }
}
