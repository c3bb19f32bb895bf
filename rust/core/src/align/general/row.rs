//! One row of the table's scores, in whole vectors of 16 columns.

#![expect(clippy::cast_precision_loss, reason = "lengths are below 2^24")]

use std::iter::repeat_n;
use std::ops::Range;

use fearless_simd::{f32x16, prelude::*, u32x16};

/// Scores are single floats because sclite's are, and its rounding settles ties between options.
/// Whole numbers, which are all that any other pair has, stay exact within the token limit.
pub type Score = f32;

/// The score of a cell outside the band.
pub const FAR: Score = Score::INFINITY;

/// Columns in a chunk. Chunk `c` holds the columns from `c * LANES`.
pub const LANES: usize = 16;

/// A chunk's insertions add at most 48. From this score on they pass at most one power of two,
/// so adding them at once rounds exactly as sclite's adding them one by one does.
const ROUNDS_ONCE: Score = 64.0;

/// Aligned so that no load straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Chunk<T>(pub [T; LANES]);

impl Chunk<Score> {
    const FAR: Self = Self([FAR; LANES]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.0)
    }
}

/// Each lane's number.
#[inline(always)]
pub fn lane_numbers<S: Simd>(simd: S) -> f32x16<S> {
    f32x16::from_fn(simd, |lane| lane as Score)
}

#[derive(Default)]
pub struct Row {
    /// The number of the chunk at `chunks[0]`.
    origin: usize,
    /// How many chunks at the start have left the band.
    dropped: usize,
    chunks: Vec<Chunk<Score>>,
}

impl Row {
    /// The numbers of the chunks in the band.
    #[inline(always)]
    pub fn span(&self) -> Range<usize> {
        self.origin + self.dropped..self.origin + self.chunks.len()
    }

    pub fn capacity(&self) -> usize {
        self.chunks.capacity() * LANES
    }

    #[inline(always)]
    pub fn get(&self, column: usize) -> Score {
        let chunk = self.band().get((column / LANES).wrapping_sub(self.span().start));
        chunk.map_or(FAR, |chunk| chunk.0[column % LANES])
    }

    #[inline(always)]
    fn band(&self) -> &[Chunk<Score>] {
        &self.chunks[self.dropped..]
    }

    pub fn clear(&mut self) {
        self.dropped = 0;
        self.chunks.clear();
    }

    /// The chunks of `span`, which are added if need be.
    fn cover(&mut self, span: Range<usize>) -> &mut [Chunk<Score>] {
        if span.is_empty() {
            return &mut [];
        }
        if self.chunks.is_empty() {
            self.origin = span.start;
        } else if span.start < self.origin {
            self.chunks.splice(..0, repeat_n(Chunk::FAR, self.origin - span.start));
            self.origin = span.start;
        }
        if span.end > self.span().end {
            self.chunks.resize(span.end - self.origin, Chunk::FAR);
        }
        &mut self.chunks[span.start - self.origin..span.end - self.origin]
    }

    pub fn lower(&mut self, column: usize, score: Score) {
        let chunk = column / LANES;
        let cell = &mut self.cover(chunk..chunk + 1)[0].0[column % LANES];
        *cell = cell.min(score);
    }

    /// Lowers each cell to the one above it plus `price`.
    #[inline(always)]
    pub fn step_down<S: Simd>(&mut self, simd: S, above: &Self, price: Score) {
        for (chunk, scores) in self.cover(above.span()).iter_mut().zip(above.band()) {
            chunk.0 = chunk.load(simd).min(scores.load(simd) + price).to_array();
        }
    }

    /// Lowers the cell of each column that holds `token` to the one above and to the left.
    #[inline(always)]
    pub fn step_on_match<S: Simd>(
        &mut self,
        simd: S,
        above: &Self,
        token: u32,
        tokens: &[Chunk<u32>],
    ) {
        let mut diagonal = Diagonal::new(simd, token, FAR);
        let sources = above.band().iter().zip(&tokens[above.span()]);
        for (chunk, (scores, tokens)) in self.cover(above.span()).iter_mut().zip(sources) {
            chunk.0 = chunk.load(simd).min(diagonal.next(scores.load(simd), tokens)).to_array();
        }
    }

    /// Replaces the row with the cheaper of deleting `token` and pairing it, in each column.
    #[inline(always)]
    pub fn set_word<S: Simd>(
        &mut self,
        simd: S,
        above: &Self,
        token: u32,
        tokens: &[Chunk<u32>],
        [substitution, deletion]: [Score; 2],
    ) {
        (self.origin, self.dropped) = (above.span().start, 0);
        self.chunks.resize(above.band().len(), Chunk::FAR);
        let mut diagonal = Diagonal::new(simd, token, substitution);
        let sources = above.band().iter().zip(&tokens[above.span()]);
        for (chunk, (scores, tokens)) in self.chunks.iter_mut().zip(sources) {
            let scores = scores.load(simd);
            chunk.0 = (scores + deletion).min(diagonal.next(scores, tokens)).to_array();
        }
    }

    /// Lowers each cell to the one on its left plus `gap`.
    ///
    /// With `gap` times its lane taken off each cell, that is a running minimum, which takes four
    /// shifts for 16 lanes.
    #[inline(always)]
    pub fn allow_insertions<S: Simd>(&mut self, simd: S, gap: Score, has_fractions: bool) {
        if has_fractions && self.least(simd) < ROUNDS_ONCE {
            let mut inserted = FAR;
            for cell in self.chunks.iter_mut().flat_map(|chunk| &mut chunk.0) {
                // There is no NaN here, so this can be one instruction where `f32::min` is three.
                *cell = if inserted < *cell { inserted } else { *cell };
                inserted = *cell + gap;
            }
            return;
        }
        let ramp = lane_numbers(simd) * gap;
        let mut inserted = f32x16::splat(simd, FAR);
        for chunk in &mut self.chunks {
            let mut least = chunk.load(simd) - ramp;
            least = least.min(least.shift_elements_right::<1>(FAR));
            least = least.min(least.shift_elements_right::<2>(FAR));
            least = least.min(least.shift_elements_right::<4>(FAR));
            least = least.min(least.shift_elements_right::<8>(FAR));
            chunk.0 = (least.min(inserted) + ramp).to_array();
            inserted = inserted.min(least[LANES - 1]) + gap * LANES as Score;
        }
    }

    #[inline(always)]
    fn least<S: Simd>(&self, simd: S) -> Score {
        let mut least = f32x16::splat(simd, FAR);
        for chunk in &self.chunks {
            least = least.min(chunk.load(simd));
        }
        least.reduce_min()
    }

    /// Grows the row by insertions and cuts it, to the chunks in which `live` finds a lane.
    ///
    /// Afterwards the last cell is not live, so no later row need reach past this one's chunks.
    #[inline(always)]
    pub fn fit(&mut self, gap: Score, live: impl Fn(usize, &Chunk<Score>) -> u64) {
        const LAST: u64 = 1 << (LANES - 1);
        let Some(last) = self.chunks.last() else { return };
        let mut lanes = live(self.span().end - 1, last);
        while lanes & LAST != 0 {
            let mut inserted = self.chunks[self.chunks.len() - 1].0[LANES - 1];
            self.chunks.push(Chunk(std::array::from_fn(|_| {
                inserted += gap;
                inserted
            })));
            lanes = live(self.span().end - 1, &self.chunks[self.chunks.len() - 1]);
        }
        while lanes == 0 {
            let [.., before, _] = &self.chunks[..] else { return self.clear() };
            lanes = live(self.span().end - 2, before);
            if lanes & LAST == 0 {
                self.chunks.pop();
            }
        }
        while live(self.span().start, &self.chunks[self.dropped]) == 0 {
            self.dropped += 1;
        }
    }
}

/// The scores of pairing one token with each column's, chunk after chunk.
struct Diagonal<S: Simd> {
    before: f32x16<S>,
    token: u32,
    mismatch: Score,
}

impl<S: Simd> Diagonal<S> {
    #[inline(always)]
    fn new(simd: S, token: u32, mismatch: Score) -> Self {
        Self { before: f32x16::splat(simd, FAR), token, mismatch }
    }

    #[inline(always)]
    fn next(&mut self, above: f32x16<S>, tokens: &Chunk<u32>) -> f32x16<S> {
        let scores = self.before.slide::<{ LANES - 1 }>(above);
        self.before = above;
        let is_hit = u32x16::load_array_ref(above.token(), &tokens.0).simd_eq(self.token);
        is_hit.select(scores, scores + self.mismatch)
    }
}
