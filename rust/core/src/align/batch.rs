//! Distances, counts and alignments for many pairs at once.

use std::cell::Cell;
use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use crate::align::edit::{Edits, Sentence, Sentences, ShortPairs};
use crate::columns::Source;
use crate::reconcile::PairRewriter;
use crate::text::{Aligned, Differing, Splitter, Symbols, check_token_counts};
use crate::{Aligner, Counts, Op, Pairs, Pipeline, Result, Rows, Runner};

/// What a rate needs, found without a traceback.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Distance {
    pub errors: u64,
    pub reference_length: u64,
}

impl std::iter::Sum for Distance {
    fn sum<I: Iterator<Item = Self>>(distances: I) -> Self {
        distances.fold(Self::default(), |sum, next| Self {
            errors: sum.errors + next.errors,
            reference_length: sum.reference_length + next.reference_length,
        })
    }
}

pub fn total_distance(pairs: Pairs, runner: &Runner) -> Result<Distance> {
    let sums = score(pairs, runner, Detail::Distance, |_, job| {
        job.iter().map(PairScore::distance).sum::<Distance>()
    })?;
    Ok(sums.into_iter().sum())
}

pub fn total_counts(pairs: Pairs, runner: &Runner) -> Result<Counts> {
    let sums = score(pairs, runner, Detail::Counts, |_, job| {
        job.iter().map(PairScore::counts).sum::<Counts>()
    })?;
    Ok(sums.into_iter().sum())
}

pub fn pair_distances(
    pairs: Pairs,
    runner: &Runner,
) -> Result<impl Iterator<Item = Distance> + use<>> {
    let jobs = score(pairs, runner, Detail::Distance, |_, job| job.to_vec())?;
    Ok(jobs.into_iter().flatten().map(|score| score.distance()))
}

/// Gives `receive` the scores of each run of pairs, with the number of its first row. The runs come
/// in any order, on the threads that scored them.
pub fn pair_scores(
    pairs: Pairs,
    runner: &Runner,
    receive: impl Fn(usize, &[PairScore]) + Sync,
) -> Result<()> {
    score(pairs, runner, Detail::Scores, receive).map(drop)
}

/// One row of operations for each pair of rows, whose ids are from one `Lexicon`.
pub fn alignments(sides: [&Rows<u32>; 2], runner: &Runner) -> Result<Rows<Op>> {
    run_jobs(Pairs::of_tokens(sides[0], sides[1])?, runner, |workspace, rows| {
        let tokens = |side: &Rows<u32>| side.offsets()[rows.end] - side.offsets()[rows.start];
        let longer = tokens(sides[0]).max(tokens(sides[1]));
        let mut ops = Rows::with_capacity(rows.len(), longer + longer / 8 + 8);
        for row in rows {
            let [reference, hypothesis] = check_token_counts(sides.map(|side| side.row(row)), row)?;
            workspace.longest = workspace.longest.max(reference.len() + hypothesis.len());
            workspace.aligner.align(reference, hypothesis, ops.open_row(), runner)?;
            ops.end_row();
        }
        Ok(ops)
    })
    .map(Rows::concat)
}

/// How much is found of each pair.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Distance,
    Counts,
    Scores,
}

/// A pair's edits, and what else was seen of its texts on the way.
#[derive(Clone, Copy)]
pub struct PairScore {
    reference_length: u32,
    hypothesis_length: u32,
    edits: Edits,
    /// A hash of the reference's tokens, as `Pipeline::encode` gives it.
    pub fingerprint: u32,
    /// Whether either side has a script that is written without spaces.
    pub has_unspaced: bool,
}

impl PairScore {
    fn distance(&self) -> Distance {
        Distance {
            errors: self.edits.errors.into(),
            reference_length: self.reference_length.into(),
        }
    }

    #[inline]
    pub fn counts(&self) -> Counts {
        // The two lengths and the distance leave only one count to be found by the traceback.
        let Edits { errors, deletions } = self.edits;
        let insertions = self.hypothesis_length + deletions - self.reference_length;
        let substitutions = errors - deletions - insertions;
        Counts {
            hits: (self.reference_length - deletions - substitutions).into(),
            substitutions: substitutions.into(),
            deletions: deletions.into(),
            insertions: insertions.into(),
        }
    }
}

fn score<R: Send>(
    pairs: Pairs,
    runner: &Runner,
    detail: Detail,
    reduce: impl Fn(usize, &[PairScore]) -> R + Sync,
) -> Result<Vec<R>> {
    run_jobs(pairs, runner, |workspace, rows| {
        Ok(reduce(rows.start, workspace.score(pairs, rows, detail, runner)?))
    })
}

/// One thread's buffers. Nothing in them carries meaning from one job to the next.
#[derive(Default)]
struct Workspace {
    splitter: Splitter,
    rewriter: Option<Box<PairRewriter>>,
    sentence: Sentence,
    sentences: Sentences,
    aligner: Aligner,
    short_pairs: ShortPairs,
    scores: Vec<PairScore>,
    /// The most tokens or characters that a pair has had.
    longest: usize,
}

impl Workspace {
    fn score(
        &mut self,
        pairs: Pairs,
        rows: Range<usize>,
        detail: Detail,
        runner: &Runner,
    ) -> Result<&[PairScore]> {
        self.scores.clear();
        self.sentences.clear();
        self.short_pairs.clear();
        dispatch!(runner.level(), simd => self.score_with(simd, pairs, rows, detail, runner))?;
        Ok(&self.scores)
    }

    #[inline(always)]
    fn score_with<S: Simd>(
        &mut self,
        simd: S,
        pairs: Pairs,
        rows: Range<usize>,
        detail: Detail,
        runner: &Runner,
    ) -> Result<()> {
        let Self { splitter, rewriter, sentence, sentences, aligner, short_pairs, scores, longest } =
            self;
        let trace = detail != Detail::Distance;
        let fills_lanes = rows.len() >= ShortPairs::FEWEST;
        let mut cutting = None::<Pipeline>;
        pairs.prefetch_start(rows.clone());
        for row in rows.clone() {
            let (differing, lengths) = match pairs.0 {
                Source::Texts(sides, mut pipeline) => 'split: {
                    let (reference, hypothesis, rewritten);
                    let texts = if let Some(reconciler) = &pipeline.reconciler {
                        let rewriter =
                            rewriter.get_or_insert_with(|| PairRewriter::boxed(simd.level()));
                        let how = (pipeline, &**reconciler);
                        let pair = simd.vectorize(
                            #[inline(always)]
                            || rewriter.rewrite(simd, sides, (row, &rows), how, splitter, runner),
                        )?;
                        if let Some(Aligned { ops, lengths, .. }) = pair.aligned {
                            break 'split (Differing::Aligned(ops), lengths);
                        }
                        pipeline = cutting.get_or_insert_with(|| pipeline.split.into());
                        rewritten = pair.texts;
                        rewritten.each_ref()
                    } else {
                        pairs.prefetch_after(row);
                        // To copy a `Text` that was only just written stalls the CPU.
                        reference = sides[0].get(row);
                        hypothesis = sides[1].get(row);
                        *longest = (*longest).max(reference.stored_len() + hypothesis.stored_len());
                        [&reference, &hypothesis]
                    };
                    splitter.split_differing(simd, texts, pipeline, row)?
                }
                Source::Tokens(sides) => {
                    let ids = check_token_counts(sides.map(|side| side.row(row)), row)?;
                    *longest = (*longest).max(ids[0].len() + ids[1].len());
                    (Differing::Symbols(Symbols::Ids(ids)), ids.map(<[u32]>::len))
                }
            };
            let slot = scores.len();
            let edits = match differing {
                Differing::Aligned(ops) => Edits::of(ops),
                Differing::Sentence(keys) if fills_lanes && Sentences::is_quicker::<S>() => {
                    sentences.push(simd, keys, slot);
                    Edits::default()
                }
                Differing::Sentence(keys) => sentence.edits(simd, keys, trace),
                Differing::Symbols(symbols) => {
                    let symbols = symbols.without_common_ends();
                    match symbols.lengths() {
                        [n @ 0, m] | [n, m @ 0] => {
                            Edits { errors: (n + m) as u32, deletions: n as u32 }
                        }
                        _ if fills_lanes && short_pairs.push(symbols, slot) => Edits::default(),
                        _ => aligner.edits(symbols, trace, runner)?,
                    }
                }
            };
            let describes = detail == Detail::Scores && matches!(pairs.0, Source::Texts(..));
            scores.push(PairScore {
                fingerprint: if describes { splitter.fingerprint(simd) } else { 0 },
                has_unspaced: describes && splitter.has_unspaced(),
                reference_length: lengths[0] as u32,
                hypothesis_length: lengths[1] as u32,
                edits,
            });
            if sentences.is_full() {
                sentences.solve(simd, trace, |slot, edits| scores[slot].edits = edits);
            }
        }
        sentences.solve(simd, trace, |slot, edits| scores[slot].edits = edits);
        short_pairs.solve(simd, trace, |slot, edits| scores[slot].edits = edits);
        Ok(())
    }
}

thread_local! {
    /// Spares a loop of one-pair calls a dozen allocations each.
    static IDLE_WORKSPACE: Cell<Option<Box<Workspace>>> = const { Cell::new(None) };
}

/// Buffers that a longer pair has grown are freed, not kept for the thread's life.
const KEPT_LENGTH: usize = 20_000;

fn run_jobs<R: Send>(
    pairs: Pairs,
    runner: &Runner,
    work: impl Fn(&mut Workspace, Range<usize>) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let results = runner.map_rows(
        pairs.len(),
        |row| pairs.effort(row),
        || (),
        |(), rows| {
            let mut workspace = IDLE_WORKSPACE.take().unwrap_or_default();
            let result = work(&mut workspace, rows)?;
            IDLE_WORKSPACE.set(Some(workspace));
            Ok(result)
        },
    );
    let is_small = |workspace: &Workspace| {
        let rewritten = workspace.rewriter.as_ref().map_or(0, |rewriter| rewriter.longest);
        workspace.longest.max(rewritten) <= KEPT_LENGTH
    };
    IDLE_WORKSPACE.set(IDLE_WORKSPACE.take().filter(|workspace| is_small(workspace)));
    results
}
