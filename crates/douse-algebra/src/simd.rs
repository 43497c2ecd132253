//! Chooses the vector instructions at run time.

pub use fearless_simd::Level;

/// The widest level that this CPU has.
pub fn best() -> Level {
    Level::new()
}

/// Every level that this CPU has, widest first, so that tests can run a kernel at each.
pub fn levels() -> Vec<Level> {
    let best = best();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        let levels = [
            best.as_avx512().map(Level::Avx512),
            best.as_avx2().map(Level::Avx2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_sse2().map(Level::Sse2),
        ];
        if levels.iter().any(Option::is_some) {
            return levels.into_iter().flatten().collect();
        }
    }
    vec![best]
}
