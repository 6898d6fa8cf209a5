//! Which instructions this processor has.

use std::sync::LazyLock;

use fearless_simd::{Level, Simd, dispatch};

/// The best that a build may use, if that can shuffle bytes.
#[inline]
pub(super) fn best() -> Option<Level> {
    static BEST: LazyLock<Option<Level>> =
        LazyLock::new(|| Some(dispatch!(Level::new(), simd => simd.level())).filter(shuffles));
    #[cfg(test)]
    if let Some(level) = FORCED.get() {
        return level;
    }
    *BEST
}

fn shuffles(level: &Level) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return level.as_sse4_2().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    !level.is_fallback()
}

#[cfg(test)]
thread_local!(static FORCED: std::cell::Cell<Option<Option<Level>>> = const { std::cell::Cell::new(None) });

/// What `work` gives on the plain path, and then with each set of instructions that there is.
#[cfg(test)]
pub(crate) fn with_each<T>(work: impl Fn() -> T) -> Vec<T> {
    let mut levels = vec![None, best()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend([
        Level::new().as_sse4_2().map(Level::Sse4_2),
        Level::new().as_avx2().map(Level::Avx2),
    ]);
    let run = |level| {
        FORCED.set(Some(level));
        work()
    };
    let results = levels.into_iter().map(run).collect();
    FORCED.set(None);
    results
}
