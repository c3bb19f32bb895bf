//! The input of a batch.

use std::ops::Range;

use crate::columns::PREFETCH_ROWS;
use crate::{Error, Pipeline, Result, Rows, Texts};

/// References and hypotheses, equal in number.
#[derive(Clone, Copy)]
pub struct Pairs<'a>(pub(crate) Source<'a>);

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Texts([&'a dyn Texts; 2], &'a Pipeline),
    Tokens([&'a Rows<u32>; 2]),
}

impl<'a> Pairs<'a> {
    pub fn of_texts(
        references: &'a dyn Texts,
        hypotheses: &'a dyn Texts,
        pipeline: &'a Pipeline,
    ) -> Result<Self> {
        Self::check_lengths(references.len(), hypotheses.len())?;
        Ok(Self(Source::Texts([references, hypotheses], pipeline)))
    }

    /// Rows of token ids from one `Lexicon`.
    pub fn of_tokens(references: &'a Rows<u32>, hypotheses: &'a Rows<u32>) -> Result<Self> {
        Self::check_lengths(references.len(), hypotheses.len())?;
        Ok(Self(Source::Tokens([references, hypotheses])))
    }

    pub fn check_lengths(references: usize, hypotheses: usize) -> Result<()> {
        if references == hypotheses {
            Ok(())
        } else {
            Err(Error::UnequalLengths { references, hypotheses })
        }
    }

    pub fn len(self) -> usize {
        match self.0 {
            Source::Texts([references, _], _) => references.len(),
            Source::Tokens([references, _]) => references.len(),
        }
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The strings of a shuffled list lie all over memory.
    #[inline]
    pub(crate) fn prefetch_after(self, row: usize) {
        self.prefetch(row + PREFETCH_ROWS);
    }

    /// Prefetches the first rows of a job, which `prefetch_after` would miss.
    #[inline]
    pub(crate) fn prefetch_start(self, rows: Range<usize>) {
        if rows.len() < 2 {
            return;
        }
        // A column may ask for later rows too, so this begins a little before the job does.
        let earlier = rows.start.checked_sub(PREFETCH_ROWS);
        earlier.into_iter().chain(rows.take(PREFETCH_ROWS)).for_each(|row| self.prefetch(row));
    }

    #[inline]
    fn prefetch(self, row: usize) {
        if let Source::Texts([references, hypotheses], _) = self.0 {
            references.prefetch(row);
            hypotheses.prefetch(row);
        }
    }

    /// Roughly the nanoseconds that one pair takes.
    #[inline]
    pub fn effort(self, row: usize) -> usize {
        let ([n, m], halves_a_unit) = match self.0 {
            Source::Texts(sides, pipeline) => {
                let halves = match (&pipeline.normalizer, &pipeline.reconciler) {
                    (_, Some(_)) => 14,
                    (Some(_), None) => 4,
                    (None, None) => 1,
                };
                (sides.map(|side| side.stored_len(row)), halves)
            }
            Source::Tokens(sides) => (sides.map(|side| side.row(row).len()), 1),
        };
        let reading = (n + m).saturating_mul(halves_a_unit) / 2;
        32 + reading + n.saturating_mul(m) / 1024
    }
}
