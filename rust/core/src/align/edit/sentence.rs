//! One sentence by word: few enough tokens to compare each with all, and not number them at all.

use fearless_simd::{prelude::*, u64x8};

use super::Op;
use super::bits::WORD;
use super::one_word::OneWord;
use super::walk::walk_back;
use crate::text::Keys;

/// The most tokens on a side, so that the reference fits one word.
pub const SENTENCE: usize = WORD;

pub struct Sentence {
    /// For each column, the rows whose token is the same.
    matches: [u64; SENTENCE],
    table: OneWord,
}

impl Default for Sentence {
    fn default() -> Self {
        Self { matches: [0; _], table: OneWord::default() }
    }
}

impl Sentence {
    /// Appends the operations of a pair, up to its common suffix.
    #[inline(always)]
    pub fn align<S: Simd>(&mut self, simd: S, pair: [&Keys; 2], ops: &mut Vec<Op>) {
        find_matches(simd, pair, self.matches.iter_mut());
        let is_match = |row: usize, column: usize| self.matches[column] >> row & 1 != 0;
        let (mut start, mut ends) = (0, pair.map(Keys::len));
        while start < ends[0].min(ends[1]) && is_match(start, start) {
            start += 1;
        }
        while start < ends[0].min(ends[1]) && is_match(ends[0] - 1, ends[1] - 1) {
            ends = ends.map(|end| end - 1);
        }
        let (corner, matches) = (ends.map(|end| end - start), &self.matches[start..ends[1]]);
        self.table.sweep(corner[0], matches.iter().map(|rows| rows >> start));
        // The walk goes backwards, and stops short of the hits that come first.
        let (mut walked, mut first) = ([Op::Hit; 2 * SENTENCE], 2 * SENTENCE);
        walk_back(corner, &self.table, |op, [i, j]| {
            let rows = self.matches[(start + j) % SENTENCE];
            let is_hit = (op == Op::Substitute) & (rows >> ((start + i) % WORD) & 1 != 0);
            first -= 1;
            walked[first % (2 * SENTENCE)] = if is_hit { Op::Hit } else { op };
        });
        ops.extend_from_slice(&walked[first - start..]);
    }
}

/// Sets a mask for each token of the hypothesis, of the reference's tokens that are the same. The
/// bits past the reference's end mean nothing.
#[inline(always)]
pub fn find_matches<'a, S: Simd>(
    simd: S,
    pair: [&Keys; 2],
    masks: impl Iterator<Item = &'a mut u64>,
) {
    match pair[0].len() {
        ..=16 => compare::<S, 2>(simd, pair, masks),
        17..=32 => compare::<S, 4>(simd, pair, masks),
        _ => compare::<S, 8>(simd, pair, masks),
    }
}

/// Does `find_matches` for a reference that fits so many `VECTORS`.
#[inline(always)]
fn compare<'a, S: Simd, const VECTORS: usize>(
    simd: S,
    [reference, hypothesis]: [&Keys; 2],
    masks: impl Iterator<Item = &'a mut u64>,
) {
    let mut rows = [[u64x8::splat(simd, 0); 2]; VECTORS];
    let [lows, highs] = reference.halves(8 * VECTORS);
    for (at, rows) in rows.iter_mut().enumerate() {
        rows[0] = u64x8::from_slice(simd, &lows[8 * at..][..8]);
        rows[1] = u64x8::from_slice(simd, &highs[8 * at..][..8]);
    }
    let [lows, highs] = hypothesis.halves(hypothesis.len());
    for ((&low, &high), mask) in lows.iter().zip(highs).zip(masks) {
        let mut same = 0;
        for (at, [lows, highs]) in rows.into_iter().enumerate() {
            same |= ((lows ^ low) | (highs ^ high)).simd_eq(0).to_bitmask() << (8 * at);
        }
        *mask = same;
    }
}
