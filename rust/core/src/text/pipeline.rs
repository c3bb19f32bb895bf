//! From a column of texts to `Tokens`, on every core.

use std::cell::Cell;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use fearless_simd::{Simd, dispatch};

use super::lexicon::Merger;
use super::loaded::Loaded;
use super::normalize::{Normalizer, Rewriter};
use super::reconciled::KeptSpans;
use super::tidy::tidy;
use super::{Lexicon, MAX_CHARACTERS, SIDES, Split, Tokens, Unit, check_token_count};
use crate::columns::PREFETCH_ROWS;
use crate::{
    Error, OwnedTexts, Reconciler, Result, RewrittenTexts, Rows, Runner, SharedTexts, Side, Text,
    Texts,
};

/// How a text becomes tokens: it is normalized, reconciled if it is one of a pair, and then split.
#[derive(Clone)]
pub struct Pipeline {
    pub normalizer: Option<Arc<Normalizer>>,
    pub reconciler: Option<Arc<Reconciler>>,
    pub split: Split,
}

impl From<Split> for Pipeline {
    fn from(split: Split) -> Self {
        Self { normalizer: None, reconciler: None, split }
    }
}

/// The tokens of some rows of one column. A reference's rows have fingerprints.
#[derive(Default)]
pub(super) struct Part {
    pub ids: Rows<u32>,
    pub fingerprints: Vec<u32>,
}

/// One thread's numbering, which all its jobs share.
pub(super) type SharedLexicon = Arc<Mutex<Lexicon>>;

/// Columns that have been cut, and numbered in one lexicon.
type Encoded<const N: usize> = (Lexicon, [Part; N]);

/// So many rows are cut before their ids are merged, which bounds the memory of those unmerged.
const MERGED_ROWS: usize = 1 << 17;

/// The buffers for a text of up to this length are small enough to keep for the thread's life.
const SHORT_TEXT: usize = 10_000;

thread_local! {
    /// Spares a loop of one-pair calls their allocations.
    static IDLE_BUFFERS: Cell<Option<Box<Loaded>>> = const { Cell::new(None) };
}

impl Part {
    pub fn with_room(rows: usize, tokens: usize) -> Self {
        Self { ids: Rows::with_capacity(rows, tokens), fingerprints: Vec::new() }
    }

    /// Adds the text that is loaded as a row.
    #[inline(always)]
    pub fn push<S: Simd>(
        &mut self,
        simd: S,
        loaded: &mut Loaded,
        unit: Unit,
        lexicon: &mut Lexicon,
        (side, row): (Side, usize),
    ) -> Result<()> {
        let ids = self.ids.open_row();
        let before = ids.len();
        loaded.intern(simd, unit, &mut lexicon.interner, ids);
        check_token_count(ids.len() - before, side, row)?;
        self.ids.end_row();
        if side == Side::Reference {
            self.fingerprints.push(loaded.fingerprint(simd));
        }
        Ok(())
    }
}

impl Pipeline {
    /// As `encode`, for references and their hypotheses, which are reconciled if the pipeline says so.
    pub fn encode_pairs(
        &self,
        sides: [&SharedTexts; 2],
        runner: &Runner,
    ) -> Result<([Tokens; 2], Vec<u32>)> {
        match &self.reconciler {
            Some(reconciler) => self.encode_reconciled(sides, reconciler, runner),
            None => self.encode([0, 1].map(|side| (sides[side], SIDES[side])), runner),
        }
    }

    /// The tokens of each column, in one lexicon, and a fingerprint of each reference.
    pub fn encode<const N: usize>(
        &self,
        columns: [(&SharedTexts, Side); N],
        runner: &Runner,
    ) -> Result<([Tokens; N], Vec<u32>)> {
        let is_short = |texts: &SharedTexts| texts.len() == 1 && texts.stored_len(0) <= SHORT_TEXT;
        let (lexicon, parts) = if columns.iter().all(|(texts, _)| is_short(texts)) {
            self.encode_here(columns, runner)?
        } else {
            self.encode_in_jobs(columns, runner)?
        };
        let (lexicon, mut parts, mut fingerprints) =
            (Arc::new(lexicon), parts.into_iter(), Vec::new());
        let tokens = columns.map(|(texts, _)| {
            let part = parts.next().unwrap_or_default();
            if fingerprints.is_empty() {
                fingerprints = part.fingerprints;
            } else {
                fingerprints.extend(part.fingerprints);
            }
            Tokens::of_split(lexicon.clone(), part.ids, KeptSpans::default(), texts, self)
        });
        Ok((tokens, fingerprints))
    }

    /// Encodes short texts on this thread, with nothing to plan or merge.
    fn encode_here<const N: usize>(
        &self,
        columns: [(&SharedTexts, Side); N],
        runner: &Runner,
    ) -> Result<Encoded<N>> {
        let (mut loaded, mut lexicon) =
            (IDLE_BUFFERS.take().unwrap_or_default(), Lexicon::default());
        let mut parts = columns.map(|(texts, _)| Part::with_room(1, texts.stored_len(0) / 2 + 1));
        for (part, (texts, side)) in parts.iter_mut().zip(columns) {
            dispatch!(runner.level(), simd => {
                self.encode_rows(simd, (&**texts, side), 0..1, &mut loaded, &mut lexicon, part)
            })?;
        }
        IDLE_BUFFERS.set(Some(loaded));
        Ok((lexicon, parts))
    }

    fn encode_in_jobs<const N: usize>(
        &self,
        columns: [(&SharedTexts, Side); N],
        runner: &Runner,
    ) -> Result<Encoded<N>> {
        // The columns are shared out as one run of rows.
        let mut starts = vec![0];
        for (texts, _) in columns {
            starts.push(starts[starts.len() - 1] + texts.len());
        }
        let effort = |row: usize| {
            let column = starts.partition_point(|&start| start <= row) - 1;
            self.effort(columns[column].0.stored_len(row - starts[column]))
        };
        let encode = |(loaded, shared): &mut (Loaded, SharedLexicon), job: Range<usize>| {
            let mut lexicon = shared.lock().unwrap_or_else(PoisonError::into_inner);
            let mut parts: [Part; N] = std::array::from_fn(|_| Part::default());
            for (column, (texts, side)) in columns.into_iter().enumerate() {
                let within = |row: usize| row.saturating_sub(starts[column]).min(texts.len());
                let (rows, part) = (within(job.start)..within(job.end), &mut parts[column]);
                dispatch!(runner.level(), simd => {
                    self.encode_rows(simd, (&**texts, side), rows, loaded, &mut lexicon, part)
                })?;
            }
            Ok((parts, shared.clone()))
        };
        encode_and_merge(starts[N], effort, encode, true, runner)
    }

    /// Roughly the nanoseconds that a text of this length takes.
    pub fn effort(&self, len: usize) -> usize {
        16 + len * if self.normalizer.is_some() { 3 } else { 1 }
    }

    #[inline(always)]
    fn encode_rows<S: Simd>(
        &self,
        simd: S,
        (texts, side): (&dyn Texts, Side),
        rows: Range<usize>,
        loaded: &mut Loaded,
        lexicon: &mut Lexicon,
        part: &mut Part,
    ) -> Result<()> {
        for row in rows {
            texts.prefetch(row + PREFETCH_ROWS);
            loaded.load(simd, texts.get(row), self, side, row)?;
            part.push(simd, loaded, self.split.unit, lexicon, (side, row))?;
        }
        Ok(())
    }

    /// Each text as it is just before it is cut. `side` is for errors.
    pub fn rewrite(
        &self,
        texts: &SharedTexts,
        side: Side,
        runner: &Runner,
    ) -> Result<RewrittenTexts> {
        let scratch = || (Rewriter::boxed(runner.level()), Vec::new(), Vec::new());
        let effort = |row| self.effort(texts.stored_len(row));
        let parts = runner.map_rows(texts.len(), effort, scratch, |scratch, rows| {
            let (rewriter, points, spare) = scratch;
            let (mut changed, mut is_changed) =
                (OwnedTexts::default(), Vec::with_capacity(rows.len()));
            for row in rows {
                texts.prefetch(row + PREFETCH_ROWS);
                let (mut text, invalid) = (texts.get(row), |_| Error::InvalidUtf8 { side, row });
                if text.exceeds(MAX_CHARACTERS) {
                    let limit = MAX_CHARACTERS;
                    return Err(Error::TooLong { side, row, limit, what: "characters" });
                }
                if let Some(normalizer) = &self.normalizer {
                    text = rewriter.rewrite(normalizer, text).map_err(invalid)?;
                }
                if self.split != Split::exact(Unit::Char) {
                    text.decode(points).map_err(invalid)?;
                    tidy(points, spare, self.split);
                    text = Text::Ucs4(points);
                }
                let is_same = texts.get(row).is_same_as(text);
                is_changed.push(!is_same);
                if !is_same {
                    changed.push(text);
                }
            }
            Ok((changed, is_changed))
        })?;
        let (changed, is_changed): (_, Vec<_>) = parts.into_iter().unzip();
        let changed = OwnedTexts::concat(changed);
        Ok(RewrittenTexts::new(texts.clone(), changed, is_changed.into_iter().flatten()))
    }
}

/// Runs `encode` on all rows, and brings the threads' ids into one lexicon. With `is_ordered`, they
/// are in order of first appearance, column by column, however many threads there were.
pub(super) fn encode_and_merge<S: Default, const N: usize>(
    rows: usize,
    effort: impl Fn(usize) -> usize + Sync,
    encode: impl Fn(&mut S, Range<usize>) -> Result<([Part; N], SharedLexicon)> + Sync,
    is_ordered: bool,
    runner: &Runner,
) -> Result<Encoded<N>> {
    let mut lexicon = Lexicon::default();
    let mut columns: [Part; N] = std::array::from_fn(|_| Part::default());
    for first in (0..rows).step_by(MERGED_ROWS) {
        let mut jobs = runner.map_rows(
            MERGED_ROWS.min(rows - first),
            |row| effort(first + row),
            S::default,
            |scratch, job| encode(scratch, first + job.start..first + job.end),
        )?;
        let has_one_lexicon = jobs.iter().all(|job| Arc::ptr_eq(&job.1, &jobs[0].1));
        if rows <= MERGED_ROWS && (jobs.len() == 1 || has_one_lexicon && !is_ordered) {
            let lexicon =
                std::mem::take(&mut *jobs[0].1.lock().unwrap_or_else(PoisonError::into_inner));
            let column = |column: usize| {
                let parts = jobs.iter_mut().map(|job| std::mem::take(&mut job.0[column]));
                let (ids, fingerprints): (_, Vec<_>) =
                    parts.map(|it| (it.ids, it.fingerprints)).unzip();
                Part { ids: Rows::concat(ids), fingerprints: fingerprints.concat() }
            };
            return Ok((lexicon, std::array::from_fn(column)));
        }
        let mut merger = Merger::adding_to(lexicon);
        for (column, Part { ids, fingerprints }) in columns.iter_mut().enumerate() {
            ids.open_row().reserve(jobs.iter().map(|job| job.0[column].ids.items().len()).sum());
            for (parts, own) in &mut jobs {
                let mut part = std::mem::take(&mut parts[column]);
                merger.append(&part.ids, &own.lock().unwrap_or_else(PoisonError::into_inner), ids);
                fingerprints.append(&mut part.fingerprints);
                runner.check()?;
            }
        }
        lexicon = merger.lexicon;
    }
    Ok((lexicon, columns))
}
