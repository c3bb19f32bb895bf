//! From two columns of texts to `Tokens`, where each hypothesis is reconciled with its reference.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use fearless_simd::{Simd, dispatch};

use super::loaded::Loaded;
use super::normalize::Bounds;
use super::pipeline::{Part, SharedLexicon, encode_and_merge};
use super::{Lexicon, Pipeline, SIDES, Splitter, Tokens};
use crate::reconcile::{PairRewriter, Rewritten};
use crate::{Pairs, Reconciler, Result, Rows, Runner, SharedTexts, Side, Split, Texts};

/// The spans of the rows that have a digit, which `values` would otherwise find by normalizing
/// and reconciling again. To keep every row's would treble the memory of the tokens.
#[derive(Default)]
pub struct KeptSpans(Vec<(usize, Rows<Bounds>)>);

impl KeptSpans {
    /// Returns the spans of a row's tokens, or none if they were not kept.
    #[inline]
    pub fn row(&self, row: usize) -> &[Bounds] {
        let jobs = &self.0[..self.0.partition_point(|job| job.0 <= row)];
        jobs.last().map_or(&[], |(first, spans)| spans.row(row - first))
    }
}

/// One thread's buffers for cutting.
#[derive(Default)]
struct Encoder {
    splitter: Splitter,
    loaded: Loaded,
}

/// What one job has found of its pairs, besides their tokens.
struct Found {
    first: usize,
    spans: [Rows<Bounds>; 2],
    is_changed: Vec<bool>,
}

impl Pipeline {
    /// Returns the tokens of both sides, in one lexicon, and a fingerprint of each reference.
    pub(super) fn encode_reconciled(
        &self,
        sides: [&SharedTexts; 2],
        reconciler: &Reconciler,
        runner: &Runner,
    ) -> Result<([Tokens; 2], Vec<u32>)> {
        let pairs = Pairs::of_texts(&**sides[0], &**sides[1], self)?;
        let (texts, all_found) = (sides.map(|side| &**side as &dyn Texts), Mutex::new(Vec::new()));
        let encode = |scratch: &mut (Option<_>, Encoder, SharedLexicon), rows: Range<usize>| {
            let (rewriter, encoder, shared) = scratch;
            let rewriter = rewriter.get_or_insert_with(|| PairRewriter::boxed(runner.level()));
            let mut lexicon = shared.lock().unwrap_or_else(PoisonError::into_inner);
            let mut parts = [(); 2].map(|()| Part::with_room(rows.len(), 24 * rows.len()));
            let spans = [(); 2].map(|()| Rows::with_capacity(rows.len(), 8 * rows.len()));
            let mut found = Found { first: rows.start, spans, is_changed: Vec::new() };
            pairs.prefetch_start(rows.clone());
            dispatch!(runner.level(), simd => {
                for row in rows.clone() {
                    let (how, splitter) = ((self, reconciler), &mut encoder.splitter);
                    let pair = rewriter.rewrite(simd, texts, (row, &rows), how, splitter, runner)?;
                    encoder.encode(simd, (row, &pair), self.split, &mut parts, &mut lexicon, &mut found)?;
                }
                Ok(())
            })?;
            all_found.lock().unwrap_or_else(PoisonError::into_inner).push(found);
            Ok((parts, shared.clone()))
        };
        let (lexicon, [first, second]) =
            encode_and_merge(pairs.len(), |row| pairs.effort(row), encode, false, runner)?;
        let mut all_found = all_found.into_inner().unwrap_or_else(PoisonError::into_inner);
        all_found.sort_unstable_by_key(|found| found.first);
        let ([mut said, mut heard], mut is_changed) = <([KeptSpans; 2], Vec<_>)>::default();
        for Found { first, spans: [ours, theirs], is_changed: own } in all_found {
            said.0.push((first, ours));
            heard.0.push((first, theirs));
            is_changed.extend(own);
        }
        let lexicon = Arc::new(lexicon);
        let references = Tokens::of_split(lexicon.clone(), first.ids, said, sides[0], self);
        let hypotheses = Tokens::of_reconciled(lexicon, second.ids, heard, sides, self, is_changed);
        Ok(([references, hypotheses], first.fingerprints))
    }
}

impl Encoder {
    /// Adds a pair to a job's `parts`, and to what it has found.
    #[inline(always)]
    fn encode<S: Simd>(
        &mut self,
        simd: S,
        (row, pair): (usize, &Rewritten),
        split: Split,
        parts: &mut [Part; 2],
        lexicon: &mut Lexicon,
        Found { spans, is_changed, .. }: &mut Found,
    ) -> Result<()> {
        let Self { splitter, loaded } = self;
        is_changed.push(pair.is_changed);
        let mut keep = |side: usize, has_digit: bool| {
            spans[side].push(pair.spans.filter(|_| has_digit).map_or(&[], |spans| spans[side]));
        };
        if let Some(aligned) = pair.aligned {
            let [said, heard] = parts;
            said.push(simd, splitter.side(0), split.unit, lexicon, (Side::Reference, row))?;
            let said = said.ids.row(said.ids.len() - 1);
            splitter.intern_hypothesis(simd, aligned, said, lexicon, heard.ids.open_row());
            heard.ids.end_row();
            for side in 0..2 {
                keep(side, splitter.side(side).padded.has_digit(simd));
            }
            return Ok(());
        }
        for (side, part) in parts.iter_mut().enumerate() {
            loaded.load(simd, pair.texts[side], &split.into(), SIDES[side], row)?;
            part.push(simd, loaded, split.unit, lexicon, (SIDES[side], row))?;
            keep(side, pair.spans.is_some() && loaded.padded.has_digit(simd));
        }
        Ok(())
    }
}
