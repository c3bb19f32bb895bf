//! Cuts a timed hypothesis at the reference's segments, as sclite does with a CTM and an STM.

use super::{Period, seconds};

/// For each segment in turn, how many of the words it and those before it take.
///
/// A segment takes the next words until one's midpoint is at or past its end, and the last takes
/// the rest. sclite holds that end as a single float and the midpoint as a double. Real files
/// have midpoints right on an end, so its counts need the same rounding.
pub fn cut_at_segments(segments: &[Period], words: &[Period]) -> Vec<usize> {
    let midpoint = |word: &Period| seconds(word.start) + seconds(word.end - word.start) / 2.0;
    let mut taken = 0;
    let take = |(index, segment): (usize, &Period)| {
        let is_last = index + 1 == segments.len();
        let end = if is_last { f64::INFINITY } else { f64::from(seconds(segment.end) as f32) };
        taken += words[taken..].iter().take_while(|word| midpoint(word) < end).count();
        taken
    };
    segments.iter().enumerate().map(take).collect()
}
