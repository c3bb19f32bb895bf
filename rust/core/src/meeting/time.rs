//! Times as whole nanoseconds, so that decimals add and compare as they are written.

pub const TICKS_PER_SECOND: i64 = 1_000_000_000;

/// The largest time or collar. Twice this still fits in ticks.
pub const MAX_SECONDS: f64 = 4e9;

/// A stretch of time, in ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Period {
    pub start: i64,
    pub end: i64,
}

impl Period {
    /// Both tests are strict, so spans that only touch do not overlap, nor do two points.
    #[inline(always)]
    pub fn overlaps(self, other: Self) -> bool {
        (self.start < other.end) & (other.start < self.end)
    }

    /// The time `part / whole` of the way through, rounded down once.
    #[inline]
    pub(super) fn at(self, part: u64, whole: u64) -> i64 {
        let length = self.end.abs_diff(self.start);
        let offset = match length.checked_mul(part) {
            Some(product) => product / whole,
            None => (u128::from(length) * u128::from(part) / u128::from(whole)) as u64,
        };
        self.start + offset as i64
    }
}

/// The shortest decimal that reads as `seconds`, in ticks. `None` if it is out of range.
#[inline]
#[expect(clippy::float_cmp, clippy::cast_precision_loss, reason = "tests for an exact round trip")]
pub fn ticks(seconds: f64) -> Option<i64> {
    let nearest = |value: f64| (value + 0.5f64.copysign(value)) as i64;
    (seconds.abs() <= MAX_SECONDS).then(|| {
        // A large float is too coarse to be scaled to nanoseconds directly.
        for scale in [1_000, 1_000_000] {
            let units = nearest(seconds * scale as f64);
            if units as f64 / scale as f64 == seconds {
                return units * (TICKS_PER_SECOND / scale);
            }
        }
        seconds as i64 * TICKS_PER_SECOND + nearest(seconds.fract() * TICKS_PER_SECOND as f64)
    })
}

#[expect(clippy::cast_precision_loss, reason = "a float is what is asked for")]
pub fn seconds(ticks: i64) -> f64 {
    ticks as f64 / TICKS_PER_SECOND as f64
}
