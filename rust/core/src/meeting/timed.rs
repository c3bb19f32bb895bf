//! Alignment in which only words that overlap in time may pair.
//!
//! The errors are both lengths less a *gain*: 2 for each hit and 1 for each substitution. With
//! `G(i, j)` the most that `i` words gain against the first `j` of a stream,
//!
//! ```text
//!   G(i, j) = max(G(i - 1, j), G(i, j - 1), G(i - 1, j - 1) + gain of the pair)
//! ```
//!
//! Skipping is free, so one row is updated in place, and only where the new word may pair.

use std::iter::repeat_n;
use std::ops::Range;

use super::Period;
use super::rewind::Rewind;
use super::stream::Stream;
use crate::{Op, Result, Runner};

/// The cells that a walk back keeps at once.
const LOGGED_CELLS: usize = 1 << 22;

/// Words between two checks for a stop. A word can meet a whole stream.
const CHECKED_WORDS: usize = 256;

/// One row of `G`, from column `first`. Every column past its cells equals the last of them.
#[derive(Clone)]
pub struct Gains {
    first: usize,
    pub cells: Vec<u32>,
}

impl Default for Gains {
    fn default() -> Self {
        Self { first: 0, cells: vec![0] }
    }
}

impl Gains {
    /// Starts again, with the words of the stream before `first` out of reach.
    pub fn restart(&mut self, first: usize) {
        self.first = first;
        self.cells.clear();
        self.cells.push(0);
    }

    fn get(&self, column: usize) -> u32 {
        self.cells[(column - self.first).min(self.cells.len() - 1)]
    }

    /// Adds one word, which may pair within `window`.
    #[inline(always)]
    pub fn add(&mut self, token: u32, span: Period, stream: &Stream, window: Range<usize>) {
        let window = window.start.max(self.first)..window.end;
        if window.is_empty() {
            return;
        }
        while self.cells.len() <= window.end - self.first {
            self.cells.push(self.cells[self.cells.len() - 1]);
        }
        let mut diagonal = self.cells[window.start - self.first];
        let mut left = diagonal;
        let (cells, later) = self.cells[window.start - self.first + 1..].split_at_mut(window.len());
        let mut step = |cell: &mut u32, gain: u32| {
            let above = *cell;
            left = left.max(above.max(diagonal + gain));
            (*cell, diagonal) = (left, above);
        };
        let cells = cells.iter_mut().zip(&stream.tokens[window.clone()]);
        if stream.is_in_order() {
            cells.for_each(|(cell, &other)| step(cell, 1 + u32::from(other == token)));
        } else {
            for ((cell, &other), &when) in cells.zip(&stream.spans[window]) {
                step(cell, u32::from(when.overlaps(span)) << u32::from(other == token));
            }
        }
        later.iter_mut().take_while(|cell| **cell < left).for_each(|cell| *cell = left);
    }
}

/// The most that `reference` gains against `hypothesis`.
pub fn gain(reference: &Stream, hypothesis: &Stream, runner: &Runner) -> Result<usize> {
    let (mut gains, mut window) = (Gains::default(), 0..0);
    let mut unchecked = 0;
    for (&token, &span) in reference.tokens.iter().zip(&reference.spans) {
        hypothesis.slide(&mut window, span);
        gains.add(token, span, hypothesis, window.clone());
        unchecked += window.len();
        if unchecked > LOGGED_CELLS {
            unchecked = 0;
            runner.check()?;
        }
    }
    Ok(gains.get(hypothesis.len()) as usize)
}

/// The alignment that meeteval gives: walking back, an insertion, else a deletion, else a pairing.
pub fn align(reference: &Stream, hypothesis: &Stream, runner: &Runner) -> Result<Vec<Op>> {
    let mut window = 0..0;
    let slide = |&span| {
        hypothesis.slide(&mut window, span);
        window.clone()
    };
    let windows: Vec<_> = reference.spans.iter().map(slide).collect();
    let blocks = blocks(&windows);
    let add = |gains: &mut Gains, word: usize| {
        gains.add(reference.tokens[word], reference.spans[word], hypothesis, windows[word].clone());
        if word % CHECKED_WORDS == CHECKED_WORDS - 1 { runner.check() } else { Ok(()) }
    };
    let mut starts = Rewind::new(Gains::default(), 4 * hypothesis.len());
    let mut ops = Vec::with_capacity(reference.len() + hypothesis.len());
    let mut column = hypothesis.len();
    // The cells that each word may have changed, as they were, and where they start in both lists.
    let (mut log, mut marks) = (Vec::new(), Vec::new());
    for (index, block) in blocks.iter().enumerate().rev() {
        let through = |gains: &mut Gains, block: usize| {
            blocks[block].clone().try_for_each(|word| add(gains, word))
        };
        let mut gains = starts.after(index, through)?.clone();
        for word in block.clone() {
            let window = &windows[word];
            let kept = if window.is_empty() { usize::MAX } else { window.start + 1 };
            let kept = kept.min(gains.cells.len());
            marks.push((kept, log.len()));
            log.extend_from_slice(&gains.cells[kept..]);
            add(&mut gains, word)?;
        }
        for (word, (kept, logged)) in block.clone().zip(marks.drain(..)).rev() {
            let gain = gains.get(column);
            while column > 0 && gains.get(column - 1) == gain {
                ops.push(Op::Insert);
                column -= 1;
            }
            gains.cells.truncate(kept);
            gains.cells.extend_from_slice(&log[logged..]);
            log.truncate(logged);
            ops.push(if gains.get(column) == gain {
                Op::Delete
            } else {
                column -= 1;
                let is_hit = reference.tokens[word] == hypothesis.tokens[column];
                if is_hit { Op::Hit } else { Op::Substitute }
            });
        }
    }
    ops.extend(repeat_n(Op::Insert, column));
    ops.reverse();
    Ok(ops)
}

/// Runs of words whose changes fit in the log.
fn blocks(windows: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut blocks = Vec::new();
    let (mut start, mut cells, mut reach) = (0, 0, 0);
    for (word, window) in windows.iter().enumerate() {
        if !window.is_empty() {
            reach = window.end.max(reach);
            cells += reach - window.start;
        }
        if cells > LOGGED_CELLS || word + 1 == windows.len() {
            blocks.push(start..word + 1);
            (start, cells) = (word + 1, 0);
        }
    }
    blocks
}
