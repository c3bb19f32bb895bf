//! Normalizes and reconciles the pairs of a job.
//!
//! A group of pairs is normalized before any of them is reconciled. Each step then finds its tables
//! in the nearest cache, and its branches predicted (the benchmark's `fair` row).

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::Reconciler;
use super::pair::{NormalizedPair, Origins, PairReconciler, Rewritten};
use crate::columns::PREFETCH_ROWS;
use crate::normalize::{Rewriter, Traced};
use crate::text::{SIDES, Splitter, check_length};
use crate::{Error, Pipeline, Result, Runner, Text, Texts};

/// The most stored length of a group of more than one pair, and the most pairs. Larger groups are no
/// quicker.
const GROUP_LENGTH: usize = 16_000;
const GROUP_ROWS: usize = 256;

/// One thread's buffers.
pub struct PairRewriter {
    /// It holds the two texts of each pair of the group.
    normalized: Box<Rewriter>,
    group: Range<usize>,
    reconciler: PairReconciler,
    /// The most stored length that a pair has had.
    pub longest: usize,
}

impl PairRewriter {
    /// Makes the buffers on the heap.
    #[inline(never)]
    pub fn boxed(level: Level) -> Box<Self> {
        let (normalized, reconciler) = (Rewriter::boxed(level), PairReconciler::default());
        Box::new(Self { normalized, group: 0..0, reconciler, longest: 0 })
    }

    /// Returns the pair in a `row` of a `job`. Each job's rows are asked for in order, from its
    /// first.
    #[inline(always)]
    pub fn rewrite<'a, S: Simd>(
        &'a mut self,
        simd: S,
        sides: [&'a dyn Texts; 2],
        (row, job): (usize, &Range<usize>),
        how: (&Pipeline, &Reconciler),
        splitter: &mut Splitter,
        runner: &Runner,
    ) -> Result<Rewritten<'a>> {
        if row == job.start || row == self.group.end {
            self.normalize_group(sides, row..job.end, how.0)?;
        }
        debug_assert!(self.group.contains(&row));
        let first = 2 * (row - self.group.start);
        let (reference, hypothesis) = (self.normalized.get(first), self.normalized.get(first + 1));
        let pair = NormalizedPair {
            written: sides.map(|side| (side, row)),
            normalized: [reference.0, hypothesis.0],
            origins: Origins::Words([reference.1, hypothesis.1]),
        };
        self.reconciler.reconcile(simd, pair, how, splitter, row, runner)
    }

    /// Returns the hypothesis of a pair with its origins, if reconciling changes it.
    pub fn trace(
        &mut self,
        [reference, hypothesis]: [Text; 2],
        how: (&Pipeline, &Reconciler),
        splitter: &mut Splitter,
        runner: &Runner,
    ) -> Result<Option<&Traced>> {
        self.reconciler.start_tracing();
        let sides: [&dyn Texts; 2] = [&reference, &hypothesis];
        let is_changed = dispatch!(runner.level(), simd => {
            self.rewrite(simd, sides, (0, &(0..1)), how, splitter, runner).map(|pair| pair.is_changed)
        })?;
        Ok(is_changed.then_some(self.reconciler.traced()))
    }

    /// Normalizes as many of `rows` as make a group.
    #[inline(never)]
    fn normalize_group(
        &mut self,
        sides: [&dyn Texts; 2],
        rows: Range<usize>,
        pipeline: &Pipeline,
    ) -> Result<()> {
        let (normalizer, mut length) = (pipeline.normalizer_of_pairs()?, 0);
        self.normalized.clear();
        self.group = rows.start..rows.start;
        for row in rows.take(GROUP_ROWS) {
            let own = sides[0].stored_len(row) + sides[1].stored_len(row);
            (self.longest, length) = (self.longest.max(own), length + own);
            if length > GROUP_LENGTH && !self.group.is_empty() {
                break;
            }
            for (texts, side) in sides.into_iter().zip(SIDES) {
                texts.prefetch(row + PREFETCH_ROWS);
                let (text, invalid) = (texts.get(row), |_| Error::InvalidUtf8 { side, row });
                check_length(text, pipeline.split.unit, side, row)?;
                self.normalized.push(normalizer, text).map_err(invalid)?;
            }
            self.group.end += 1;
        }
        Ok(())
    }
}
