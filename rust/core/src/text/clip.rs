//! Cuts the transcripts of one clip into tokens, and numbers them for that clip alone.

use std::ops::Range;

use fearless_simd::Simd;

use super::interner::Interner;
use super::loaded::Loaded;
use super::{Pipeline, check_token_count};
use crate::columns::PREFETCH_ROWS;
use crate::{Result, Side, Texts};

#[derive(Default)]
pub struct Clip {
    loaded: Loaded,
    interner: Interner,
    ids: Vec<u32>,
    /// Where each transcript starts among `ids`, and then where one more would.
    starts: Vec<usize>,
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
        self.starts.clear();
        for row in rows {
            texts.prefetch(row + PREFETCH_ROWS);
            let start = self.ids.len();
            self.starts.push(start);
            self.loaded.load(simd, texts.get(row), pipeline, Side::Hypothesis, row)?;
            self.loaded.intern(simd, pipeline.split.unit, &mut self.interner, &mut self.ids);
            check_token_count(self.ids.len() - start, Side::Hypothesis, row)?;
        }
        self.starts.push(self.ids.len());
        Ok(())
    }

    #[inline(always)]
    pub fn transcript(&self, at: usize) -> &[u32] {
        &self.ids[self.starts[at]..self.starts[at + 1]]
    }

    /// Every id is below this.
    pub fn distinct_tokens(&self) -> usize {
        self.interner.len()
    }
}
