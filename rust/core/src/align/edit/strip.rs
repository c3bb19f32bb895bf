//! Carries one row of `D` down through a strip of the pattern, for one pair.
//!
//! Each lane holds 64 rows. A lane needs the bottom delta of the lane above it in the same
//! column, so lane `l` runs `l` columns behind lane 0, and all lanes advance at once:
//!
//! ```text
//!   lane 0  . . . . . . t
//!   lane 1  . . . . . t
//!   lane 2  . . . . t
//! ```
//!
//! Before a lane reaches its first column it sees no match and no delta from above, which leaves
//! it unchanged. What it computes past the last column is never read.

use std::cell::Cell;

use super::bits::{Bits, Deltas, MAX_LANES, VECTORS, WORD};
use super::ranks::Ranks;

/// Cells that `advance` may read or spoil on either side of its columns.
pub const MARGIN: usize = MAX_LANES * VECTORS;

#[derive(Default)]
pub struct Strip {
    ranks: Ranks,
    /// For each rank, the rows of the strip that have its symbol.
    matches: Vec<u64>,
    column_ranks: Vec<u16>,
}

impl Strip {
    /// Turns the row above `pattern` into the row at its bottom, using `N` values of `B`.
    ///
    /// `scores` is a margin, the cell left of `text`, a cell per symbol of `text`, and a margin.
    /// With `TRACE`, each step's vertical deltas are appended to `trace`: all plus, then all minus.
    #[inline(always)]
    pub fn advance<B: Bits, const N: usize, const TRACE: bool>(
        &mut self,
        token: B::Token,
        pattern: &[u32],
        text: &[u32],
        scores: &mut [u32],
        trace: &mut Vec<u64>,
    ) {
        let lanes = N * B::LANES;
        let last_lane = (pattern.len() - 1) / WORD % lanes;
        let steps = text.len() + last_lane;
        self.index(pattern, text, lanes);
        let traced = trace.len();
        if TRACE {
            trace.resize(traced + steps * 2 * lanes, 0);
        }
        let mut records = trace[traced..].chunks_exact_mut(2 * lanes);

        let mut top = scores[MARGIN];
        let mut bottom = top + pattern.len() as u32;
        scores[MARGIN] = bottom;
        let scores = Cell::from_mut(scores).as_slice_of_cells();
        let tops = &scores[MARGIN + 1..][..steps];
        let bottoms = &scores[MARGIN + 1 - last_lane..][..steps];

        let zero = B::splat(token, 0);
        let mut vertical = [Deltas::<B>::rising(token); N];
        let mut carries = [Deltas { plus: zero, minus: zero }; N];
        let mut delays = [Delay::new(zero); N];
        let mut last_row_words = [0; MARGIN];
        last_row_words[last_lane] = 1 << ((pattern.len() - 1) % WORD);
        let mut last_row = [zero; N];
        for (part, bits) in last_row.iter_mut().enumerate() {
            *bits = B::load(token, &last_row_words[part * B::LANES..]);
        }
        let matches = &self.matches[..];
        for ((ranks, next_top), next_bottom) in
            self.column_ranks.windows(lanes).zip(tops).zip(bottoms)
        {
            let mut before = Deltas {
                plus: B::splat(token, (next_top.get() > top).into()),
                minus: B::splat(token, (next_top.get() < top).into()),
            };
            top = next_top.get();
            let mut below = Deltas { plus: zero, minus: zero };
            for part in 0..N {
                let first_lane = part * B::LANES;
                let rank = usize::from(ranks[lanes - 1 - first_lane]);
                let eq =
                    delays[part].stagger(B::load(token, &matches[rank * lanes + first_lane..]));
                let above = Deltas {
                    plus: carries[part].plus.follow(before.plus),
                    minus: carries[part].minus.follow(before.minus),
                };
                before = carries[part];
                let deltas = vertical[part].advance(eq, above);
                carries[part] = Deltas {
                    plus: deltas.plus.shift_right(63),
                    minus: deltas.minus.shift_right(63),
                };
                below.plus = below.plus | (deltas.plus & last_row[part]);
                below.minus = below.minus | (deltas.minus & last_row[part]);
            }
            bottom = bottom + u32::from(below.plus.any()) - u32::from(below.minus.any());
            next_bottom.set(bottom);
            if TRACE && let Some(record) = records.next() {
                for (part, deltas) in vertical.iter().enumerate() {
                    deltas.store(&mut record[part * B::LANES..], lanes);
                }
            }
        }
    }

    /// Fills `matches`, and `column_ranks` with `lanes - 1` columns of no match on either side.
    #[inline(always)]
    fn index(&mut self, pattern: &[u32], text: &[u32], lanes: usize) {
        let highest = self.ranks.assign(pattern);
        let rank_of = self.ranks.lookup();
        self.matches.clear();
        self.matches.resize((highest + 1) * lanes, 0);
        for (row, &symbol) in pattern.iter().enumerate() {
            self.matches[usize::from(rank_of(symbol)) * lanes + row / WORD] |= 1 << (row % WORD);
        }
        self.column_ranks.clear();
        self.column_ranks.resize(lanes - 1, 0);
        self.column_ranks.extend(text.iter().map(|&symbol| rank_of(symbol)));
        self.column_ranks.resize(text.len() + 2 * (lanes - 1), 0);
        drop(rank_of);
        self.ranks.forget(pattern);
    }
}

/// Holds lane `l` of a stream back by `l` steps, in stages of 1, 2 and 4. This makes staggered
/// match masks from one load per step, whatever the alphabet, where a gather takes one per lane.
#[derive(Clone, Copy)]
struct Delay<B> {
    one: B,
    two: [B; 2],
    four: [B; 4],
}

impl<B: Bits> Delay<B> {
    #[inline(always)]
    fn new(zero: B) -> Self {
        Self { one: zero, two: [zero; 2], four: [zero; 4] }
    }

    #[inline(always)]
    fn stagger(&mut self, mut now: B) -> B {
        if B::LANES > 1 {
            (now, self.one) = (now.blend_lanes(self.one, 1), now);
        }
        if B::LANES > 2 {
            let [oldest, a] = self.two;
            (now, self.two) = (now.blend_lanes(oldest, 2), [a, now]);
        }
        if B::LANES > 4 {
            let [oldest, a, b, c] = self.four;
            (now, self.four) = (now.blend_lanes(oldest, 4), [a, b, c, now]);
        }
        now
    }
}
