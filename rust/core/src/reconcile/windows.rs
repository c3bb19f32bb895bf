//! Picks the runs of errors that another way of writing might repair, with their neighbours.

use std::ops::Range;

use super::line::{Line, Spellings, is_letter, is_numeral};
use crate::Op;

/// What must be read to repair a run of errors.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// It cannot be repaired.
    #[default]
    Nothing,
    /// The tokens are enough, as they are for two words that join into one.
    Tokens,
    /// How the tokens were written.
    Sources,
}

/// Consecutive operations of an alignment.
#[derive(Clone, Default)]
pub struct Stretch {
    pub ops: Range<usize>,
    pub tokens: [Range<usize>; 2],
    pub need: Need,
}

impl Stretch {
    /// Returns how many tokens an operation takes from each side.
    fn taken(op: Op) -> [usize; 2] {
        [usize::from(op != Op::Insert), usize::from(op != Op::Delete)]
    }

    #[inline]
    fn grow_right(&mut self, op: Op) {
        self.ops.end += 1;
        (0..2).for_each(|side| self.tokens[side].end += Self::taken(op)[side]);
    }

    fn grow_left(&mut self, op: Op) {
        self.ops.start -= 1;
        (0..2).for_each(|side| self.tokens[side].start -= Self::taken(op)[side]);
    }

    /// Returns whether a number in digits is substituted for a word, or a word for one.
    pub fn has_mixed_forms(&self, ops: &[Op], lines: &[Line; 2]) -> bool {
        let mut at = self.tokens.each_ref().map(|side| side.start);
        ops[self.ops.clone()].iter().any(|&op| {
            let is_number = |side: usize| lines[side].is_number(at[side]);
            let is_mixed = op == Op::Substitute && is_number(0) != is_number(1);
            (0..2).for_each(|side| at[side] += Self::taken(op)[side]);
            is_mixed
        })
    }

    /// Returns the tokens of one side, and `reach` more at each end.
    #[inline]
    pub fn around(&self, side: usize, reach: usize) -> Range<usize> {
        self.tokens[side].start.saturating_sub(reach)..self.tokens[side].end + reach
    }
}

/// Yields the runs of errors among `ops`, which start after `skipped` hits.
#[inline]
pub fn runs(ops: &[Op], skipped: usize) -> impl Iterator<Item = Stretch> {
    let mut last =
        Stretch { ops: 0..0, tokens: [skipped..skipped, skipped..skipped], need: Need::Nothing };
    std::iter::from_fn(move || {
        let hits = ops[last.ops.end..].iter().position(|&op| op != Op::Hit)?;
        let after = |range: &Range<usize>| range.end + hits..range.end + hits;
        last = Stretch {
            ops: after(&last.ops),
            tokens: last.tokens.each_ref().map(after),
            need: Need::Nothing,
        };
        ops[last.ops.end..]
            .iter()
            .take_while(|&&op| op != Op::Hit)
            .for_each(|&op| last.grow_right(op));
        Some(last.clone())
    })
}

/// Appends a run with its neighbours to `windows`, or lengthens the last of them by it.
pub fn add_window(windows: &mut Vec<Stretch>, mut run: Stretch, ops: &[Op], reference: Spellings) {
    let is_plain = |at: usize| !is_numeral(reference.get(at)) && !is_letter(reference.get(at));
    let floor = windows.last().map_or(0, |last| last.ops.end);
    if let Some(last) = windows.last_mut().filter(|_| run.ops.end <= floor) {
        last.need = last.need.max(run.need);
        return;
    }
    // The hits on each side that are read with it, not counting numbers and letters.
    let (neighbours, mut passed) = (if run.need == Need::Tokens { 1 } else { 2 }, 0);
    while passed < neighbours && run.ops.start > floor {
        let op = ops[run.ops.start - 1];
        run.grow_left(op);
        passed =
            if op == Op::Hit { passed + usize::from(is_plain(run.tokens[0].start)) } else { 0 };
    }
    let touches_last = passed < neighbours;
    passed = 0;
    while let (true, Some(&op)) = (passed < neighbours, ops.get(run.ops.end)) {
        passed = if op == Op::Hit { passed + usize::from(is_plain(run.tokens[0].end)) } else { 0 };
        run.grow_right(op);
    }
    match windows.last_mut().filter(|_| touches_last) {
        Some(last) => {
            (last.ops.end, last.need) = (run.ops.end, last.need.max(run.need));
            (0..2).for_each(|side| last.tokens[side].end = run.tokens[side].end);
        }
        None => windows.push(run),
    }
}
