//! Segments joined into one run of words, each with its time.

use std::ops::Range;

use super::{Period, Periods, Segment, Task, Transcript};
use crate::{Rows, Side};

/// One side of a corpus, as the metrics see it.
#[derive(Clone, Copy)]
pub struct Speech<'a> {
    pub side: Side,
    pub segments: &'a [Segment],
    /// A row for each segment.
    pub words: &'a Rows<u32>,
    pub periods: &'a Periods,
    /// The number of characters in each token of the lexicon.
    pub widths: &'a [u32],
    /// Without one, words get no times.
    pub collar: Option<i64>,
}

impl<'a> Speech<'a> {
    pub fn of(sides: [Transcript<'a>; 2], task: Task<'a>) -> [Self; 2] {
        [Side::Reference, Side::Hypothesis].map(|side| {
            let Transcript { segments, words, periods, .. } = sides[side as usize];
            Self { side, segments, words, periods, widths: task.widths, collar: task.collar }
        })
    }

    /// The words of these segments, in this order.
    pub fn stream(&self, rows: &[usize]) -> Stream {
        let length = rows.iter().map(|&row| self.words.row(row).len()).sum();
        let mut stream = Stream { tokens: Vec::with_capacity(length), ..Stream::default() };
        for &row in rows {
            stream.tokens.extend_from_slice(self.words.row(row));
        }
        let Some(collar) = self.collar else { return stream };
        stream.spans.reserve(length);
        for &row in rows {
            let span = self.segments[row].span.unwrap_or_default();
            let widths = self.words.row(row).iter().map(|&token| self.widths[token as usize]);
            let around = |at| Period { start: at - collar, end: at + collar };
            match (self.side, self.periods.get(&row)) {
                (Side::Reference, None) => stream.spans.extend(shares(span, widths)),
                (Side::Reference, Some(periods)) => stream.spans.extend(periods),
                (Side::Hypothesis, None) => {
                    stream.spans.extend(midpoints(span, widths).map(around));
                }
                (Side::Hypothesis, Some(periods)) => {
                    stream.spans.extend(periods.iter().map(|period| around(period.at(1, 2))));
                }
            }
        }
        stream.find_bounds();
        stream
    }
}

fn total(widths: impl Iterator<Item = u32>) -> u64 {
    widths.map(u64::from).sum::<u64>().max(1)
}

/// Each word's share of `span`, in proportion to its width.
pub(super) fn shares(
    span: Period,
    widths: impl Iterator<Item = u32> + Clone,
) -> impl Iterator<Item = Period> {
    let (whole, mut passed, mut start) = (total(widths.clone()), 0, span.start);
    widths.map(move |width| {
        passed += u64::from(width);
        let end = span.at(passed, whole);
        Period { start: std::mem::replace(&mut start, end), end }
    })
}

fn midpoints(span: Period, widths: impl Iterator<Item = u32> + Clone) -> impl Iterator<Item = i64> {
    let (whole, mut passed) = (total(widths.clone()), 0);
    widths.map(move |width| {
        passed += u64::from(width);
        span.at(2 * passed - u64::from(width), 2 * whole)
    })
}

/// Two words may pair if their spans overlap. A hypothesis's spans include the collar.
#[derive(Default)]
pub struct Stream {
    pub tokens: Vec<u32>,
    pub spans: Vec<Period>,
    /// For each word, the earliest start from it on and the latest end up to it. Both only rise,
    /// even where a speaker overlaps themselves. It is empty if it would equal `spans`.
    bounds: Vec<Period>,
}

impl Stream {
    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    /// Whether every word of a window overlaps the span that it was found for.
    pub fn is_in_order(&self) -> bool {
        self.bounds.is_empty()
    }

    fn find_bounds(&mut self) {
        if self.spans.is_sorted_by(|a, b| (a.start <= b.start) & (a.end <= b.end)) {
            return;
        }
        self.bounds.clone_from(&self.spans);
        for word in 1..self.len() {
            self.bounds[word].end = self.bounds[word].end.max(self.bounds[word - 1].end);
        }
        for word in (1..self.len()).rev() {
            self.bounds[word - 1].start = self.bounds[word - 1].start.min(self.bounds[word].start);
        }
    }

    /// Moves `window` to the words outside which none overlaps `span`. It may end before it starts.
    #[inline(always)]
    pub fn slide(&self, window: &mut Range<usize>, span: Period) {
        let bounds = if self.is_in_order() { &self.spans } else { &self.bounds };
        let walk = |mut at: usize, is_before: &dyn Fn(Period) -> bool| {
            while at < bounds.len() && is_before(bounds[at]) {
                at += 1;
            }
            while at > 0 && !is_before(bounds[at - 1]) {
                at -= 1;
            }
            at
        };
        window.start = walk(window.start, &|bound| bound.end <= span.start);
        window.end = walk(window.end, &|bound| bound.start < span.end);
    }
}
