//! From two columns of texts to `Tokens`, where each hypothesis is reconciled with its reference.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use fearless_simd::{Simd, dispatch};

use super::loaded::Loaded;
use super::normalize::Bounds;
use super::pipeline::{Part, SharedLexicon, encode_and_merge};
use super::{Lexicon, Pipeline, SIDES, Splitter, Tokens};
use crate::reconcile::PairRewriter;
use crate::{Pairs, Reconciler, Result, Rows, Runner, SharedTexts, Side, Text};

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

/// One thread's buffers.
#[derive(Default)]
struct Encoder {
    rewriter: Box<PairRewriter>,
    splitter: Splitter,
    loaded: Loaded,
}

/// What one job has made of its pairs so far.
struct Job<'a> {
    parts: [Part; 2],
    spans: [Rows<Bounds>; 2],
    lexicon: &'a mut Lexicon,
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
        let is_changed = Vec::from_iter((0..pairs.len()).map(|_| AtomicBool::new(false)));
        let kept = Mutex::new([KeptSpans::default(), KeptSpans::default()]);
        let encode = |(encoder, shared): &mut (Encoder, SharedLexicon), rows: Range<usize>| {
            let mut job = Job {
                parts: [(); 2].map(|()| Part::with_room(rows.len(), 24 * rows.len())),
                spans: [(); 2].map(|()| Rows::with_capacity(rows.len(), 8 * rows.len())),
                lexicon: &mut shared.lock().unwrap_or_else(PoisonError::into_inner),
            };
            dispatch!(runner.level(), simd => {
                for row in rows.clone() {
                    pairs.prefetch_after(row);
                    let (texts, how) = (sides.map(|side| side.get(row)), (self, reconciler));
                    let changed = encoder.encode(simd, texts, how, &mut job, row, runner)?;
                    is_changed[row].store(changed, Relaxed);
                }
                Ok(())
            })?;
            let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
            for (kept, spans) in kept.iter_mut().zip(job.spans) {
                kept.0.push((rows.start, spans));
            }
            Ok((job.parts, shared.clone()))
        };
        let (lexicon, [first, second]) =
            encode_and_merge(pairs.len(), |row| pairs.effort(row), encode, false, runner)?;
        let mut kept = kept.into_inner().unwrap_or_else(PoisonError::into_inner);
        for side in &mut kept {
            side.0.sort_unstable_by_key(|job| job.0);
        }
        let (lexicon, [said, heard]) = (Arc::new(lexicon), kept);
        let references = Tokens::of_split(lexicon.clone(), first.ids, said, sides[0], self);
        let is_changed = is_changed.into_iter().map(AtomicBool::into_inner).collect();
        let hypotheses = Tokens::of_reconciled(lexicon, second.ids, heard, sides, self, is_changed);
        Ok(([references, hypotheses], first.fingerprints))
    }
}

impl Encoder {
    /// Adds a pair to a job. Returns whether its hypothesis may have been changed.
    #[inline(always)]
    fn encode<S: Simd>(
        &mut self,
        simd: S,
        texts: [Text; 2],
        how: (&Pipeline, &Reconciler),
        Job { parts, spans, lexicon }: &mut Job,
        row: usize,
        runner: &Runner,
    ) -> Result<bool> {
        let (Self { rewriter, splitter, loaded }, split) = (self, how.0.split);
        let pair = rewriter.rewrite(simd, texts, how, splitter, row, runner)?;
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
            return Ok(false);
        }
        for (side, part) in parts.iter_mut().enumerate() {
            loaded.load(simd, pair.texts[side], &split.into(), SIDES[side], row)?;
            part.push(simd, loaded, split.unit, lexicon, (SIDES[side], row))?;
            keep(side, pair.spans.is_some() && loaded.padded.has_digit(simd));
        }
        Ok(true)
    }
}
