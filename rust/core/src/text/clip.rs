//! Cuts the transcripts of one clip into tokens, and numbers them for that clip alone.

use std::ops::Range;

use fearless_simd::Simd;

use super::interner::Interner;
use super::loaded::Loaded;
use super::{Pipeline, check_token_count};
use crate::columns::PREFETCH_ROWS;
use crate::{Result, Side, Texts};

/// A text is compared with so many earlier ones, which keeps loading linear in a very wide clip.
const MOST_COMPARED: usize = 64;

#[derive(Default)]
pub struct Clip {
    loaded: Loaded,
    interner: Interner,
    ids: Vec<u32>,
    /// Systems often write the same text, which is then cut only once.
    pub wordings: Vec<Wording>,
    /// For each transcript, its place in `wordings`.
    pub wording_of: Vec<usize>,
}

/// A text that one or more of a clip's transcripts have.
pub struct Wording {
    /// Its place among the clip's `ids`.
    pub tokens: Range<usize>,
    pub copies: u64,
    first_row: usize,
    stored_len: usize,
}

impl Clip {
    #[inline(always)]
    pub fn load<S: Simd>(
        &mut self,
        simd: S,
        texts: &dyn Texts,
        rows: Range<usize>,
        pipeline: &Pipeline,
    ) -> Result<()> {
        self.interner.clear();
        self.ids.clear();
        self.wordings.clear();
        self.wording_of.clear();
        for row in rows {
            texts.prefetch(row + PREFETCH_ROWS);
            let (text, start) = (texts.get(row), self.ids.len());
            let stored_len = text.stored_len();
            let mut earlier = self.wordings.iter().take(MOST_COMPARED);
            let same = earlier
                .position(|it| it.stored_len == stored_len && texts.get(it.first_row) == text);
            self.wording_of.push(same.unwrap_or(self.wordings.len()));
            if let Some(same) = same {
                self.wordings[same].copies += 1;
                continue;
            }
            self.loaded.load(simd, text, pipeline, Side::Hypothesis, row)?;
            self.loaded.intern(simd, pipeline.split.unit, &mut self.interner, &mut self.ids);
            let tokens = start..self.ids.len();
            check_token_count(tokens.len(), Side::Hypothesis, row)?;
            self.wordings.push(Wording { tokens, copies: 1, first_row: row, stored_len });
        }
        Ok(())
    }

    /// The tokens of all the wordings, one after another.
    #[inline(always)]
    pub fn ids(&self) -> &[u32] {
        &self.ids
    }

    /// Every id is below this.
    pub fn distinct_tokens(&self) -> usize {
        self.interner.len()
    }
}
