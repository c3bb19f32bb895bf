//! One sentence by word: few enough tokens to compare each with all, and not number them at all.

use std::ops::Range;

use fearless_simd::{prelude::*, u64x8};

use super::bits::{Deltas, WORD};
use super::walk::{Trace, walk_back};
use super::{Edits, Op};
use crate::text::{Key, Keys};

/// The most tokens on a side, so that the reference fits one word.
pub const SENTENCE: usize = WORD;

pub struct Sentence {
    /// The vertical deltas of each column.
    columns: [(u64, u64); SENTENCE + 1],
    /// For each column from the first token's on, the rows whose token is the same.
    matches: [u64; SENTENCE + 1],
}

impl Default for Sentence {
    fn default() -> Self {
        Self { columns: [(u64::MAX, 0); SENTENCE + 1], matches: [0; _] }
    }
}

impl Sentence {
    /// Returns the distance of a pair and, with `trace`, its deletions.
    #[inline(always)]
    pub fn edits<S: Simd>(&mut self, simd: S, pair: [&Keys; 2], trace: bool) -> Edits {
        let (start, corner) =
            if trace { between_common_ends(pair) } else { (0, pair.map(Keys::len)) };
        let last = self.sweep(simd, pair, start..start + corner[1]);
        let mut edits = Edits { errors: last.descend(corner[1] as u32, corner[0]), deletions: 0 };
        if trace && edits.errors < corner[0].abs_diff(corner[1]) as u32 + 2 {
            // Any further deletion would need an insertion too, and there are not two errors left.
            edits.deletions = corner[0].saturating_sub(corner[1]) as u32;
        } else if trace {
            walk_back(corner, self, |op, _| edits.deletions += u32::from(op == Op::Delete));
        }
        edits
    }

    /// Appends the operations of a pair, up to its common suffix.
    #[inline(always)]
    pub fn align<S: Simd>(&mut self, simd: S, pair: [&Keys; 2], ops: &mut Vec<Op>) {
        let (start, corner) = between_common_ends(pair);
        self.sweep(simd, pair, start..start + corner[1]);
        // The walk goes backwards, and stops short of the hits that come first.
        let (mut walked, mut first) = ([Op::Hit; 2 * SENTENCE], 2 * SENTENCE);
        walk_back(corner, self, |op, [i, j]| {
            let is_hit = (op == Op::Substitute) & (self.matches[j] >> (i % WORD) & 1 != 0);
            first -= 1;
            walked[first % (2 * SENTENCE)] = if is_hit { Op::Hit } else { op };
        });
        ops.extend_from_slice(&walked[first - start..]);
    }

    /// Fills a column for each of some `tokens` of the hypothesis, and returns the last. The rows
    /// start at the same place of the reference.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, pair: [&Keys; 2], tokens: Range<usize>) -> Deltas<u64> {
        let (start, mut vertical) = (tokens.start, Deltas::<u64>::rising(()));
        find_matches(
            simd,
            pair,
            tokens,
            #[inline(always)]
            |column, rows| {
                let rows = rows >> start;
                vertical.advance(rows, Deltas { plus: 1, minus: 0 });
                self.matches[column] = rows;
                self.columns[column + 1] = (vertical.plus, vertical.minus);
            },
        );
        vertical
    }
}

/// Returns the length of a pair's common prefix, and those of what lies between its common ends.
#[inline(always)]
fn between_common_ends(pair: [&Keys; 2]) -> (usize, [usize; 2]) {
    let is_match = |row: usize, column: usize| pair[0].get(row) == pair[1].get(column);
    let (mut start, mut ends) = (0, pair.map(Keys::len));
    while start < ends[0].min(ends[1]) && is_match(start, start) {
        start += 1;
    }
    while start < ends[0].min(ends[1]) && is_match(ends[0] - 1, ends[1] - 1) {
        ends = ends.map(|end| end - 1);
    }
    (start, ends.map(|end| end - start))
}

impl Trace for Sentence {
    #[inline(always)]
    fn deltas(&self, _: usize, column: usize) -> (u64, u64) {
        self.columns[column]
    }
}

/// Visits some `tokens` of the hypothesis, each with its place among them and a mask of the
/// reference's tokens that are the same. The bits past the reference's end mean nothing.
#[inline(always)]
pub fn find_matches<S: Simd>(
    simd: S,
    pair: [&Keys; 2],
    tokens: Range<usize>,
    visit: impl FnMut(usize, u64),
) {
    match pair[0].len() {
        _ if S::u64s::LEN < 8 => compare_from_memory(simd, pair, tokens, visit),
        ..=16 => compare_in_registers::<S, 2>(simd, pair, tokens, visit),
        17..=32 => compare_in_registers::<S, 4>(simd, pair, tokens, visit),
        33..=48 => compare_in_registers::<S, 6>(simd, pair, tokens, visit),
        _ => compare_in_registers::<S, 8>(simd, pair, tokens, visit),
    }
}

/// Does `find_matches` for a reference that has at most so many `EIGHTS` of tokens.
#[inline(always)]
fn compare_in_registers<S: Simd, const EIGHTS: usize>(
    simd: S,
    [reference, hypothesis]: [&Keys; 2],
    tokens: Range<usize>,
    mut visit: impl FnMut(usize, u64),
) {
    let mut rows = [[u64x8::splat(simd, 0); 2]; EIGHTS];
    for (at, rows) in rows.iter_mut().enumerate() {
        *rows = reference.eight(simd, at);
    }
    for (place, key) in hypothesis.numbered(tokens) {
        // The compiler joins bytes far better than it does shifted masks.
        let mut same = [0; 8];
        for (same, eight) in same.iter_mut().zip(rows) {
            *same = equal_keys(eight, key) as u8;
        }
        visit(place, u64::from_le_bytes(same));
    }
}

/// Does `find_matches` where vectors are too narrow for the reference to stay in registers.
#[inline(always)]
fn compare_from_memory<S: Simd>(
    simd: S,
    [reference, hypothesis]: [&Keys; 2],
    tokens: Range<usize>,
    mut visit: impl FnMut(usize, u64),
) {
    let eights = reference.len().min(SENTENCE).div_ceil(8);
    for (place, key) in hypothesis.numbered(tokens) {
        let mut same = 0;
        for at in (0..eights).rev() {
            same = same << 8 | equal_keys(reference.eight(simd, at), key);
        }
        visit(place, same);
    }
}

/// Returns a bit for each of eight keys that is `key`, given their low and their high halves.
#[inline(always)]
fn equal_keys<S: Simd>([lows, highs]: [u64x8<S>; 2], key: Key) -> u64 {
    ((lows ^ key.low) | (highs ^ key.high)).simd_eq(0).to_bitmask()
}
