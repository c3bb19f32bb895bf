//! One sentence by word: few enough tokens to compare each with all, and not number them at all.

use fearless_simd::{prelude::*, u64x8};

use super::bits::{Deltas, WORD};
use super::walk::{Trace, walk_back};
use super::{Edits, Op};
use crate::text::Keys;

/// The most tokens on a side, so that the reference fits one word.
pub const SENTENCE: usize = WORD;

/// Rows compared at a time. `Keys` has this much room past its last token.
pub const ROW_GROUP: usize = 16;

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
    #[inline(always)]
    pub fn edits<S: Simd>(&mut self, simd: S, pair: [&Keys; 2], trace: bool) -> Edits {
        let (errors, _, corner) = self.sweep::<S, false>(simd, pair, trace);
        let mut edits = Edits { errors, deletions: 0 };
        if trace && errors < corner[0].abs_diff(corner[1]) as u32 + 2 {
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
        let (_, start, corner) = self.sweep::<S, true>(simd, pair, true);
        // The walk goes backwards, and stops short of the hits that come first.
        let (mut walked, mut first) = ([Op::Hit; 2 * SENTENCE], 2 * SENTENCE);
        walk_back(corner, self, |op, [i, j]| {
            let is_hit = (op == Op::Substitute) & (self.matches[j] >> (i % WORD) & 1 != 0);
            first -= 1;
            walked[first % (2 * SENTENCE)] = if is_hit { Op::Hit } else { op };
        });
        ops.extend_from_slice(&walked[first - start..]);
    }

    /// Fills the columns. Returns the distance and, with `trace`, the length of the common prefix
    /// and those of what lies between the common ends.
    #[inline(always)]
    fn sweep<S: Simd, const KEEPS_MATCHES: bool>(
        &mut self,
        simd: S,
        [reference, hypothesis]: [&Keys; 2],
        trace: bool,
    ) -> (u32, usize, [usize; 2]) {
        let (mut start, mut ends) = (0, [reference.len(), hypothesis.len()]);
        if trace {
            while start < ends[0].min(ends[1]) && reference.get(start) == hypothesis.get(start) {
                start += 1;
            }
            while start < ends[0].min(ends[1])
                && reference.get(ends[0] - 1) == hypothesis.get(ends[1] - 1)
            {
                ends = ends.map(|end| end - 1);
            }
        }
        let (n, m) = (ends[0] - start, ends[1] - start);
        let [lows, highs] = reference
            .halves(start, n.next_multiple_of(ROW_GROUP))
            .map(<[u64]>::as_chunks::<ROW_GROUP>);
        let [column_lows, column_highs] = hypothesis.halves(start, m);
        let mut vertical = Deltas::<u64>::rising(());
        let columns = self.columns[1..].iter_mut().zip(&mut self.matches);
        for ((&low, &high), (column, matches)) in column_lows.iter().zip(column_highs).zip(columns)
        {
            let mut eq = 0;
            for (lows, highs) in lows.0.iter().zip(highs.0).rev() {
                let upper = equal_rows(simd, &lows[8..], &highs[8..], low, high);
                eq = eq << ROW_GROUP
                    | upper << 8
                    | equal_rows(simd, &lows[..8], &highs[..8], low, high);
            }
            vertical.advance(eq, Deltas { plus: 1, minus: 0 });
            *column = (vertical.plus, vertical.minus);
            if KEEPS_MATCHES {
                *matches = eq;
            }
        }
        (vertical.descend(m as u32, n), start, [n, m])
    }
}

#[inline(always)]
fn equal_rows<S: Simd>(simd: S, lows: &[u64], highs: &[u64], low: u64, high: u64) -> u64 {
    ((u64x8::from_slice(simd, lows) ^ low) | (u64x8::from_slice(simd, highs) ^ high))
        .simd_eq(0)
        .to_bitmask()
}

impl Trace for Sentence {
    #[inline(always)]
    fn deltas(&self, _: usize, column: usize) -> (u64, u64) {
        self.columns[column]
    }
}
