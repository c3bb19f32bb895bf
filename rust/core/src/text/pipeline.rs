//! From a column of texts to `Tokens`, on every core.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use fearless_simd::{Simd, dispatch};

use super::lexicon::Merger;
use super::loaded::Loaded;
use super::normalize::{Normalizer, Rewriter};
use super::tidy::tidy;
use super::{Lexicon, MAX_CHARACTERS, Split, Tokens, Unit, check_token_count};
use crate::columns::PREFETCH_ROWS;
use crate::{Error, OwnedTexts, Result, Rows, Runner, SharedTexts, Side, Text, Texts};

/// How a text becomes tokens: it is normalized, and then split.
#[derive(Clone)]
pub struct Pipeline {
    pub normalizer: Option<Arc<Normalizer>>,
    pub split: Split,
}

impl From<Split> for Pipeline {
    fn from(split: Split) -> Self {
        Self { normalizer: None, split }
    }
}

/// The tokens of some rows of one column, numbered by the thread that cut them.
struct Part {
    column: usize,
    ids: Rows<u32>,
    fingerprints: Vec<u32>,
    lexicon: Arc<Mutex<Lexicon>>,
}

impl Pipeline {
    /// The tokens of each column, in one lexicon, and a fingerprint of each reference.
    pub fn encode<const N: usize>(
        &self,
        columns: [(&SharedTexts, Side); N],
        runner: &Runner,
    ) -> Result<([Tokens; N], Vec<u32>)> {
        // The columns are shared out as one run of rows.
        let mut starts = vec![0];
        for (texts, _) in columns {
            starts.push(starts[starts.len() - 1] + texts.len());
        }
        let effort = |row: usize| {
            let column = starts.partition_point(|&start| start <= row) - 1;
            self.effort(columns[column].0.stored_len(row - starts[column]))
        };
        let encode = |(loaded, lexicon): &mut (Loaded, Arc<Mutex<Lexicon>>), job: Range<usize>| {
            let part = |(column, &(texts, side)): (usize, &(&SharedTexts, Side))| {
                let within = |row: usize| row.saturating_sub(starts[column]).min(texts.len());
                let (ids, fingerprints, lexicon) = (Rows::default(), Vec::new(), lexicon.clone());
                let mut part = Part { column, ids, fingerprints, lexicon };
                let rows = within(job.start)..within(job.end);
                dispatch!(runner.level(), simd => {
                    self.encode_rows(simd, &**texts, side, rows, loaded, &mut part)
                })
                .map(|()| part)
            };
            columns.iter().enumerate().map(part).collect::<Result<Vec<_>>>()
        };
        let jobs = runner.map_rows(starts[N], effort, Default::default, encode)?;
        let (lexicon, ids, fingerprints) = merge::<N>(jobs, runner)?;
        let (lexicon, mut ids) = (Arc::new(lexicon), ids.into_iter());
        let tokens = columns.map(|(texts, _)| {
            Tokens::of_split(lexicon.clone(), ids.next().unwrap_or_default(), texts, self)
        });
        Ok((tokens, fingerprints))
    }

    /// Roughly the nanoseconds that a text of this length takes.
    pub fn effort(&self, len: usize) -> usize {
        16 + len * if self.normalizer.is_some() { 3 } else { 1 }
    }

    #[inline(always)]
    fn encode_rows<S: Simd>(
        &self,
        simd: S,
        texts: &dyn Texts,
        side: Side,
        rows: Range<usize>,
        loaded: &mut Loaded,
        part: &mut Part,
    ) -> Result<()> {
        let mut lexicon = part.lexicon.lock().unwrap_or_else(PoisonError::into_inner);
        for row in rows {
            texts.prefetch(row + PREFETCH_ROWS);
            loaded.load(simd, texts.get(row), self, side, row)?;
            let ids = part.ids.open_row();
            let before = ids.len();
            loaded.intern(simd, self.split.unit, &mut lexicon.interner, ids);
            check_token_count(ids.len() - before, side, row)?;
            part.ids.end_row();
            if side == Side::Reference {
                part.fingerprints.push(loaded.fingerprint(simd));
            }
        }
        Ok(())
    }

    /// Each text as it is just before it is cut. `side` is for errors.
    pub fn rewrite(&self, texts: &dyn Texts, side: Side, runner: &Runner) -> Result<OwnedTexts> {
        let scratch = || (Rewriter::boxed(runner.level()), Vec::new(), Vec::new());
        let effort = |row| self.effort(texts.stored_len(row));
        let parts = runner.map_rows(texts.len(), effort, scratch, |scratch, rows| {
            let (rewriter, points, spare) = scratch;
            let mut rewritten = OwnedTexts::default();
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
                rewritten.push(text);
            }
            Ok(rewritten)
        })?;
        Ok(OwnedTexts::concat(parts))
    }
}

/// Renumbers the threads' ids in order of first appearance, so that threads change nothing.
fn merge<const N: usize>(
    mut jobs: Vec<Vec<Part>>,
    runner: &Runner,
) -> Result<(Lexicon, [Rows<u32>; N], Vec<u32>)> {
    let (mut merger, mut fingerprints) = (Merger::default(), Vec::new());
    let mut ids: [Rows<u32>; N] = std::array::from_fn(|_| Rows::default());
    let is_numbered = jobs.len() == 1;
    if !is_numbered {
        for (column, ids) in ids.iter_mut().enumerate() {
            ids.open_row().reserve(jobs.iter().map(|job| job[column].ids.items().len()).sum());
        }
    }
    for part in jobs.iter_mut().flatten() {
        let mut lexicon = part.lexicon.lock().unwrap_or_else(PoisonError::into_inner);
        let rows = std::mem::take(&mut part.ids);
        if is_numbered {
            ids[part.column] = rows;
            if part.column == 0 {
                std::mem::swap(&mut merger.lexicon, &mut lexicon);
            }
        } else {
            merger.append(&rows, &lexicon, &mut ids[part.column]);
        }
        fingerprints.append(&mut part.fingerprints);
        runner.check()?;
    }
    Ok((merger.lexicon, ids, fingerprints))
}
