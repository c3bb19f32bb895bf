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

use super::bits::{Bits, Deltas, Horizontal, MAX_LANES, VECTORS, WORD};
use super::lines::Lines;
use super::ranks::Ranks;

/// Cells that `advance` may read or spoil on either side of its columns.
pub const MARGIN: usize = GROUP + CYCLE;

/// The most lanes in a strip.
const GROUP: usize = MAX_LANES * VECTORS;

/// Steps after which each stage of a `Delay` is back in the register where it began. So many
/// are written out in a row, which leaves no register to be moved.
const CYCLE: usize = 4;

#[derive(Default)]
pub struct Strip {
    ranks: Ranks,
    /// For each rank, the rows of the strip that have its symbol.
    matches: Lines,
    column_ranks: Vec<u16>,
}

impl Strip {
    /// The words that `advance` writes to its `trace`, at most.
    pub fn trace_len(columns: usize, lanes: usize) -> usize {
        (columns + lanes + CYCLE) * 2 * lanes
    }

    /// Turns the row above `pattern` into the row at its bottom, using one or two values of `B`.
    ///
    /// `scores` is a margin, the cell left of `text`, a cell per symbol of `text`, and a margin.
    /// With `TRACE`, each step's vertical deltas are written to `trace`: all plus, then all minus.
    #[inline(always)]
    pub fn advance<B: Bits, const N: usize, const TRACE: bool>(
        &mut self,
        token: B::Token,
        pattern: &[u32],
        text: &[u32],
        scores: &mut [u32],
        trace: &mut [u64],
    ) {
        let lanes = N * B::LANES;
        let (last_lane, last_bit) =
            ((pattern.len() - 1) / WORD % lanes, (pattern.len() - 1) % WORD);
        let steps = (text.len() + last_lane).next_multiple_of(CYCLE);
        self.index(pattern, text, lanes);
        let matches = self.matches.words();
        let mut traced = trace.chunks_exact_mut(2 * lanes);

        let mut top = scores[MARGIN];
        let mut bottom = top + pattern.len() as u32;
        scores[MARGIN] = bottom;
        let scores = Cell::from_mut(scores).as_slice_of_cells();
        let tops = scores[MARGIN + 1..][..steps].as_chunks::<CYCLE>().0;
        let bottoms = scores[MARGIN + 1 - last_lane..][..steps].as_chunks::<CYCLE>().0;
        let ranks_from = |first: usize| self.column_ranks[first..].as_chunks::<CYCLE>().0;
        let ranks = ranks_from(lanes - 1).iter().zip(ranks_from(B::LANES - 1));

        let mut parts = [Part::<B>::new(token); N];
        let mut below = Below([0; 2 * GROUP]);
        for ((tops, bottoms), (first_ranks, second_ranks)) in tops.iter().zip(bottoms).zip(ranks) {
            macro_rules! steps {
                ($($step:literal)*) => {$(
                    // A difference's sign is its top bit, which is where a lane looks for its carry.
                    let rise = u64::from(tops[$step].get()).wrapping_sub(top.into());
                    top = tops[$step].get();
                    let mut before = Horizontal {
                        not_plus: B::splat(token, rise.wrapping_sub(1)),
                        minus: B::splat(token, rise),
                    };
                    for index in 0..N {
                        let first_lane = index * B::LANES;
                        let rank = [first_ranks, second_ranks][index][$step];
                        let word = usize::from(rank) * lanes + first_lane;
                        let masks = B::load(token, &matches[word..word + B::LANES]);
                        before = parts[index].step(masks, before);
                        parts[index].horizontal.not_plus.store(&mut below.0[first_lane..]);
                        parts[index].horizontal.minus.store(&mut below.0[GROUP + first_lane..]);
                    }
                    let not_plus = (below.0[last_lane] >> last_bit) as u32 & 1;
                    let minus = (below.0[GROUP + last_lane] >> last_bit) as u32 & 1;
                    bottom = (bottom + 1).wrapping_sub(not_plus + minus);
                    bottoms[$step].set(bottom);
                    if TRACE && let Some(record) = traced.next() {
                        for index in 0..N {
                            parts[index].vertical.store(&mut record[index * B::LANES..], lanes);
                        }
                    }
                )*};
            }
            steps!(0 1 2 3);
        }
    }

    /// Fills `matches`, and `column_ranks` with columns of no match on either side.
    #[inline(always)]
    fn index(&mut self, pattern: &[u32], text: &[u32], lanes: usize) {
        let Self { ranks, matches, column_ranks } = self;
        let greatest = pattern.iter().fold(0, |most, &symbol| most.max(symbol));
        // Letters are mostly so small that they can stand for themselves.
        if greatest as usize <= pattern.len() / 4 {
            let rank_of = |symbol: u32| if symbol <= greatest { symbol as u16 + 1 } else { 0 };
            let matches = matches.grown_to((greatest as usize + 2) * lanes);
            fill_index(matches, column_ranks, [pattern, text], lanes, rank_of);
        } else {
            let matches = matches.grown_to((ranks.assign(pattern) + 1) * lanes);
            fill_index(matches, column_ranks, [pattern, text], lanes, ranks.lookup());
            ranks.forget(pattern);
        }
    }
}

#[inline(always)]
fn fill_index(
    matches: &mut [u64],
    column_ranks: &mut Vec<u16>,
    [pattern, text]: [&[u32]; 2],
    lanes: usize,
    rank_of: impl Fn(u32) -> u16,
) {
    matches.fill(0);
    for (lane, rows) in pattern.chunks(WORD).enumerate() {
        let mut bit = 1;
        for &symbol in rows {
            matches[usize::from(rank_of(symbol)) * lanes + lane] |= bit;
            bit <<= 1;
        }
    }
    column_ranks.resize(text.len() + 2 * (lanes - 1) + CYCLE, 0);
    let (before, rest) = column_ranks.split_at_mut(lanes - 1);
    let (columns, after) = rest.split_at_mut(text.len());
    before.fill(0);
    after.fill(0);
    for (rank, &symbol) in columns.iter_mut().zip(text) {
        *rank = rank_of(symbol);
    }
}

/// Every lane's horizontal deltas. Reading one back from memory spares the vector units.
#[repr(align(64))]
struct Below([u64; 2 * GROUP]);

/// The lanes of one vector.
#[derive(Clone, Copy)]
struct Part<B> {
    vertical: Deltas<B>,
    horizontal: Horizontal<B>,
    delay: Delay<B>,
}

impl<B: Bits> Part<B> {
    #[inline(always)]
    fn new(token: B::Token) -> Self {
        let zero = B::splat(token, 0);
        let horizontal = Horizontal { not_plus: !zero, minus: zero };
        Self { vertical: Deltas::rising(token), horizontal, delay: Delay::new(token) }
    }

    /// Takes the latest horizontal deltas of the vector above, and returns its own for the next.
    #[inline(always)]
    fn step(&mut self, masks: B, before: Horizontal<B>) -> Horizontal<B> {
        let latest = self.horizontal;
        let above = Horizontal {
            not_plus: latest.not_plus.follow(before.not_plus).shift_right(63),
            minus: latest.minus.follow(before.minus).shift_right(63),
        };
        self.horizontal = self.vertical.step(self.delay.stagger(masks), above);
        latest
    }
}

/// Holds lane `l` of a stream back by `l` steps, in stages of 1, 2 and 4. This makes staggered
/// match masks from one load per step, whatever the alphabet, where a gather takes one per lane.
#[derive(Clone, Copy)]
struct Delay<B> {
    /// For each stage, all ones in the lanes that it holds back.
    held: [B; 3],
    one: B,
    two: (B, B),
    four: (B, B, B, B),
}

impl<B: Bits> Delay<B> {
    #[inline(always)]
    fn new(token: B::Token) -> Self {
        const HELD: [[u64; MAX_LANES]; 3] = [
            [0, !0, 0, !0, 0, !0, 0, !0],
            [0, 0, !0, !0, 0, 0, !0, !0],
            [0, 0, 0, 0, !0, !0, !0, !0],
        ];
        // Given constants, the compiler reloads an AVX-512 mask register for every blend.
        let held = if B::LANES > 4 { std::hint::black_box(&HELD) } else { &HELD };
        let held = [B::load(token, &held[0]), B::load(token, &held[1]), B::load(token, &held[2])];
        let zero = B::splat(token, 0);
        Self { held, one: zero, two: (zero, zero), four: (zero, zero, zero, zero) }
    }

    #[inline(always)]
    fn stagger(&mut self, mut now: B) -> B {
        if B::LANES > 1 {
            (now, self.one) = (blend(now, self.one, self.held[0]), now);
        }
        if B::LANES > 2 {
            let (oldest, a) = self.two;
            (now, self.two) = (blend(now, oldest, self.held[1]), (a, now));
        }
        if B::LANES > 4 {
            let (oldest, a, b, c) = self.four;
            (now, self.four) = (blend(now, oldest, self.held[2]), (a, b, c, now));
        }
        now
    }
}

#[inline(always)]
fn blend<B: Bits>(unset: B, set: B, mask: B) -> B {
    (unset & !mask) | (set & mask)
}
