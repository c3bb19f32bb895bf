//! Token ids that hold across texts, for work that needs the tokens themselves afterwards.

use fearless_simd::{Simd, dispatch};

use super::interner::Interner;
use super::splitter::Loaded;
use super::{Split, check_token_count};
use crate::columns::PREFETCH_ROWS;
use crate::{Result, Rows, Runner, Side, Texts};

/// Numbers distinct tokens from 0, in order of first appearance.
///
/// Tokens are UTF-8 in which a lone surrogate is encoded like any other character.
#[derive(Default)]
pub struct Lexicon {
    interner: Interner,
}

impl Lexicon {
    pub fn len(&self) -> usize {
        self.interner.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn intern(&mut self, token: &[u8]) -> u32 {
        self.interner.intern(token)
    }

    pub fn id_of(&self, token: &[u8]) -> Option<u32> {
        self.interner.id_of(token)
    }

    /// Calls `read` on the token numbered `id`, which is below `len`.
    pub fn with_token<R>(&self, id: u32, read: impl FnOnce(&[u8]) -> R) -> R {
        self.interner.with_token(id, read)
    }

    /// One row of ids per text. `side` is for errors.
    pub fn encode(
        &mut self,
        texts: &dyn Texts,
        split: Split,
        side: Side,
        runner: &Runner,
    ) -> Result<Rows<u32>> {
        dispatch!(runner.level(), simd => self.encode_with(simd, texts, split, side, runner))
    }

    #[inline(always)]
    fn encode_with<S: Simd>(
        &mut self,
        simd: S,
        texts: &dyn Texts,
        split: Split,
        side: Side,
        runner: &Runner,
    ) -> Result<Rows<u32>> {
        let (mut rows, mut loaded) = (Rows::default(), Loaded::default());
        let mut unchecked = 0;
        for row in 0..texts.len() {
            texts.prefetch(row + PREFETCH_ROWS);
            let text = texts.get(row);
            loaded.load(simd, text, split, side, row)?;
            loaded.intern(simd, split.unit, &mut self.interner, rows.open_row());
            rows.end_row();
            check_token_count(rows.row(row).len(), side, row)?;
            unchecked += text.stored_len() + 1;
            if unchecked > 1 << 16 {
                unchecked = 0;
                runner.check()?;
            }
        }
        Ok(rows)
    }
}
