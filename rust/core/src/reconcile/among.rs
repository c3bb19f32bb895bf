//! Reconciles pairs that are drawn from one column, such as the transcripts of a clip.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::dispatch;

use super::pair::{NormalizedPair, Origins, PairReconciler};
use crate::columns::narrow_ascii;
use crate::normalize::{Rewriter, Traced};
use crate::text::{SIDES, Splitter, check_length};
use crate::{Error, OwnedTexts, Pipeline, Result, Runner, SharedTexts, Side, Text, Texts, Tokens};

/// A normalized text with its origins.
struct Normalized {
    traced: Traced,
    /// The same text if it is ASCII, which is quicker to cut.
    ascii: Option<Vec<u8>>,
}

impl Normalized {
    fn text(&self) -> Text<'_> {
        self.ascii.as_deref().map_or(Text::Ucs4(&self.traced.points), Text::Utf8)
    }
}

impl Pipeline {
    /// Returns the tokens of some pairs of `texts`, each given as the rows of its reference and its
    /// hypothesis. A text is normalized once, however many pairs it is in.
    ///
    /// An error names a row of `texts`, and the tokens are placed in their normalized texts.
    pub fn encode_among(
        &self,
        texts: &dyn Texts,
        pairs: &[[usize; 2]],
        runner: &Runner,
    ) -> Result<[Tokens; 2]> {
        let rows = pairs.as_flattened().iter().copied();
        let rows = rows.clone().min().unwrap_or(0)..rows.max().map_or(0, |last| last + 1);
        let (Some(reconciler), true) = (&self.reconciler, rows.end <= texts.len()) else {
            return Err(Error::Mismatch("the pairs must be rows of the texts, and be reconciled"));
        };
        let all = self.normalize_rows(texts, rows.clone(), runner)?;
        let effort = |at: usize| 6 * self.effort(texts.stored_len(pairs[at][0]));
        let reconcile = |(buffers, splitter): &mut (PairReconciler, Splitter),
                         job: Range<usize>| {
            let mut sides = [OwnedTexts::default(), OwnedTexts::default()];
            for &pair in &pairs[job] {
                let own = pair.map(|row| &all[row - rows.start]);
                let normalized = NormalizedPair {
                    written: pair.map(|row| (texts, row)),
                    normalized: own.map(Normalized::text),
                    origins: Origins::Characters(own.map(|it| &it.traced)),
                };
                dispatch!(runner.level(), simd => {
                    let how = (self, &**reconciler);
                    let found = buffers.reconcile(simd, normalized, how, splitter, pair[1], runner);
                    found.map(|found| (0..2).for_each(|side| sides[side].push(found.texts[side])))
                })?;
            }
            Ok(sides.into())
        };
        let jobs: Vec<(_, _)> =
            runner.map_rows(pairs.len(), effort, Default::default, reconcile)?;
        let sides: [Vec<_>; 2] = jobs.into_iter().unzip().into();
        let sides = sides.map(|parts| Arc::new(OwnedTexts::concat(parts)) as SharedTexts);
        let columns = [0, 1].map(|side| (&sides[side], SIDES[side]));
        match Self::from(self.split).encode(columns, runner) {
            Err(Error::TooLong { side, row, limit, what }) => {
                let row = pairs[row][usize::from(side == Side::Hypothesis)];
                Err(Error::TooLong { side: Side::Hypothesis, row, limit, what })
            }
            encoded => Ok(encoded?.0),
        }
    }

    /// Normalizes some rows of `texts`, keeping their origins.
    fn normalize_rows(
        &self,
        texts: &dyn Texts,
        rows: Range<usize>,
        runner: &Runner,
    ) -> Result<Vec<Normalized>> {
        let (normalizer, side) = (self.normalizer_of_pairs()?, Side::Hypothesis);
        let effort = |at: usize| 4 * self.effort(texts.stored_len(rows.start + at));
        let scratch = || (Rewriter::boxed(runner.level()), Vec::new());
        let jobs = runner.map_rows(rows.len(), effort, scratch, |(rewriter, source), job| {
            let normalize = |row: usize| {
                let (text, mut traced) = (texts.get(row), Traced::default());
                check_length(text, self.split.unit, side, row)?;
                text.decode(source).map_err(|_| Error::InvalidUtf8 { side, row })?;
                traced.points.reserve(source.len());
                traced.origins.reserve(source.len());
                rewriter.trace(normalizer, text, source, &mut traced);
                let mut bytes = Vec::new();
                let is_ascii = narrow_ascii(&traced.points, &mut bytes);
                Ok(Normalized { traced, ascii: is_ascii.then_some(bytes) })
            };
            job.map(|at| rows.start + at).map(normalize).collect::<Result<Vec<_>>>()
        })?;
        Ok(jobs.into_iter().flatten().collect())
    }
}
