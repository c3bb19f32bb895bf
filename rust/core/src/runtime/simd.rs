//! Which vector instructions the kernels use.

pub use fearless_simd::Level;

/// The levels that this CPU can run, by name, fastest first.
pub fn levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let vector = [
        ("avx512", best.as_avx512().map(Level::Avx512)),
        ("avx2", best.as_avx2().map(Level::Avx2)),
        ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let vector = [("neon", cfg!(target_arch = "aarch64").then_some(best))];
    vector
        .into_iter()
        .filter_map(|(name, level)| Some((name, level?)))
        .chain([("portable", Level::baseline())])
        .collect()
}
