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
}

impl Default for Sentence {
    fn default() -> Self {
        Self { columns: [(u64::MAX, 0); SENTENCE + 1] }
    }
}

impl Sentence {
    #[inline(always)]
    pub fn edits<S: Simd>(
        &mut self,
        simd: S,
        [reference, hypothesis]: [&Keys; 2],
        trace: bool,
    ) -> Edits {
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
        for ((&low, &high), column) in
            column_lows.iter().zip(column_highs).zip(&mut self.columns[1..])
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
        }
        let mut edits = Edits { errors: vertical.descend(m as u32, n), deletions: 0 };
        if trace {
            walk_back([n, m], self, |op, _| edits.deletions += u32::from(op == Op::Delete));
        }
        edits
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
