//! Sweeps `D` from the top, strip by strip, visiting only columns that a cheap path can reach.
//!
//! A path through a cell costs at least the cell's score plus its distance from the diagonal on
//! which the path ends (Ukkonen, 1985). Cells whose *estimate* passes the limit are dropped, so
//! the band narrows as cost accrues. Every score is the cost of some real path, and the scores
//! on paths within the limit are exact.

use std::ops::RangeInclusive;

use fearless_simd::{Simd, dispatch};

use super::bits::{Bits, VECTORS, Vector, WORD};
use super::lines::Lines;
use super::strip::{MARGIN, Strip};
use super::walk::Trace;
use crate::{Result, Runner};

#[derive(Clone, Copy)]
pub enum Limit {
    /// The distance is known to be at most this. The result is exact.
    Cost(usize),
    /// Follow each row's best estimate with a narrow beam. The result is an upper bound.
    Beam,
}

/// The least that a beam keeps above the best estimate.
pub const LEAST_SLACK: usize = 128;

/// Widens while the best path does little better than chance, which is how a dropped or added
/// passage looks until the beam reaches its other end.
struct Beam {
    best_estimate: usize,
    doubt: usize,
    most_doubt: usize,
}

impl Beam {
    /// The cost to keep within, now that `rows` more rows have brought the best estimate to `best`.
    fn limit(&mut self, best: usize, rows: usize) -> usize {
        let gained = best.saturating_sub(self.best_estimate);
        let earlier_doubt = if gained > rows / 2 { self.doubt } else { self.doubt / 4 };
        self.doubt = (earlier_doubt + gained).min(self.most_doubt);
        self.best_estimate = best;
        best + LEAST_SLACK + 2 * self.doubt
    }
}

/// What to sweep: the top rows of a matrix whose paths end on `end_diagonal` (columns less rows).
#[derive(Clone, Copy)]
pub struct Region<'a> {
    pub pattern: &'a [u32],
    pub text: &'a [u32],
    pub end_diagonal: isize,
}

impl<'a> Region<'a> {
    pub fn whole(pattern: &'a [u32], text: &'a [u32]) -> Self {
        let end_diagonal = text.len() as isize - pattern.len() as isize;
        Self { pattern, text, end_diagonal }
    }
}

#[derive(Default)]
pub struct Band {
    strip: Strip,
    /// The latest row, by column, after a margin.
    scores: Vec<u32>,
    first: usize,
    last: usize,
    trace: Lines,
    traced_strips: Vec<TracedStrip>,
    lanes: usize,
}

struct TracedStrip {
    first_column: usize,
    offset: usize,
}

impl Band {
    /// With `TRACE`, keeps what `walk_back` needs.
    pub fn sweep<const TRACE: bool>(
        &mut self,
        region: Region,
        limit: Limit,
        runner: &Runner,
    ) -> Result<()> {
        // With two words or fewer, vectors would be nearly empty.
        if region.pattern.len() > 2 * WORD
            && dispatch!(runner.level(), simd => self.sweep_if_wide::<_, TRACE>(simd, region, limit, runner))?
        {
            return Ok(());
        }
        self.sweep_with::<u64, 1, TRACE>((), region, limit, runner)
    }

    /// The columns of the bottom row that were reached.
    pub fn columns(&self) -> RangeInclusive<usize> {
        self.first..=self.last
    }

    #[inline(always)]
    pub fn score(&self, column: usize) -> usize {
        self.scores[MARGIN + column] as usize
    }

    /// Sweeps with vectors, unless the band is so narrow that their tall strips waste more.
    #[inline(always)]
    fn sweep_if_wide<S: Simd, const TRACE: bool>(
        &mut self,
        simd: S,
        region: Region,
        limit: Limit,
        runner: &Runner,
    ) -> Result<bool> {
        let width = match limit {
            Limit::Cost(cost) => cost,
            Limit::Beam => 4 * LEAST_SLACK + region.end_diagonal.unsigned_abs(),
        };
        let steps = |lanes: usize| {
            let strips = region.pattern.len().div_ceil(lanes * WORD);
            strips * (region.text.len().min(lanes * WORD + width) + lanes)
        };
        // A vector step takes about 16 cycles and a scalar one 8 (the benchmark's `cer` on calls).
        let is_wide = 16 * steps(VECTORS * Vector::<S>::LANES) < 8 * steps(1);
        if is_wide {
            self.sweep_with::<Vector<S>, VECTORS, TRACE>(simd, region, limit, runner)?;
        }
        Ok(is_wide)
    }

    #[inline(always)]
    fn sweep_with<B: Bits, const N: usize, const TRACE: bool>(
        &mut self,
        token: B::Token,
        Region { pattern, text, end_diagonal }: Region,
        limit: Limit,
        runner: &Runner,
    ) -> Result<()> {
        self.start(text.len(), N * B::LANES);
        // On unrelated texts the doubt never ends, so it is held to a fraction of the exact sweep.
        let most_doubt = (pattern.len() / 16).max(512);
        let mut beam = Beam { best_estimate: end_diagonal.unsigned_abs(), doubt: 0, most_doubt };
        let (mut row, mut unchecked_steps, mut traced_words) = (0, 0, 0);
        for rows in pattern.chunks(self.lanes * WORD) {
            let end_column = row as isize + end_diagonal;
            let cost = match limit {
                Limit::Cost(cost) => cost,
                Limit::Beam => {
                    let estimates = self.columns().map(|column| self.estimate(column, end_column));
                    beam.limit(estimates.min().unwrap_or(0), self.lanes * WORD)
                }
            };
            self.narrow(cost, end_column);
            self.widen(cost, end_column, rows.len(), text.len());
            let Self { first, last, .. } = *self;
            let mut trace: &mut [u64] = &mut [];
            if TRACE {
                let offset = traced_words;
                traced_words += Strip::trace_len(last - first, self.lanes);
                self.traced_strips.push(TracedStrip { first_column: first, offset });
                trace = &mut self.trace.grown_to(traced_words)[offset..];
            }
            let scores = &mut self.scores[first..=last + 2 * MARGIN];
            self.strip.advance::<B, N, TRACE>(token, rows, &text[first..last], scores, trace);
            row += rows.len();
            unchecked_steps += last - first + WORD;
            if unchecked_steps > 1 << 16 {
                unchecked_steps = 0;
                runner.check()?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn start(&mut self, columns: usize, lanes: usize) {
        let cells = columns + 1 + 2 * MARGIN;
        if self.scores.len() < cells {
            self.scores.resize(cells, 0);
        }
        self.scores[MARGIN] = 0;
        (self.first, self.last, self.lanes) = (0, 0, lanes);
        self.traced_strips.clear();
    }

    /// `end_column` is where the final diagonal crosses the latest row.
    #[inline(always)]
    fn estimate(&self, column: usize, end_column: isize) -> usize {
        self.score(column) + end_column.abs_diff(column as isize)
    }

    #[inline(always)]
    fn narrow(&mut self, cost: usize, end_column: isize) {
        while self.first < self.last && self.estimate(self.first, end_column) > cost {
            self.first += 1;
        }
        while self.first < self.last && self.estimate(self.last, end_column) > cost {
            self.last -= 1;
        }
    }

    /// Adds the columns that a path can reach in `rows` more rows and still come back from.
    #[inline(always)]
    fn widen(&mut self, cost: usize, end_column: isize, rows: usize, columns: usize) {
        let score = self.score(self.last);
        let turning_point = (cost as isize - score as isize + self.last as isize + end_column) / 2;
        let last = ((turning_point + rows as isize) as usize).min(columns);
        let added = &mut self.scores[MARGIN + self.last..=MARGIN + last];
        for (step, cell) in added.iter_mut().enumerate() {
            *cell = (score + step) as u32;
        }
        self.last = last;
    }
}

impl Trace for Band {
    #[inline(always)]
    fn deltas(&self, row: usize, column: usize) -> (u64, u64) {
        let word = row / WORD;
        let strip = &self.traced_strips[word >> self.lanes.trailing_zeros()];
        if column <= strip.first_column {
            return (u64::MAX, 0);
        }
        let lane = word & (self.lanes - 1);
        let step = column - strip.first_column - 1 + lane;
        let plus = strip.offset + step * 2 * self.lanes + lane;
        let words = self.trace.words();
        (words[plus], words[plus + self.lanes])
    }
}
