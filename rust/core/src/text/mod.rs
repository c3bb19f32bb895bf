//! Text to tokens, and tokens to the integers that are aligned.

mod clip;
mod graphemes;
mod interner;
mod keys;
mod language;
mod lexicon;
mod loaded;
pub(crate) mod masks;
pub mod normalize;
mod origins;
mod padded;
mod pipeline;
mod reconciled;
mod row_edits;
mod scripts;
mod sources;
mod split;
mod splitter;
mod symbols;
mod tidy;
mod tokens;
mod tracer;
mod traits;

pub(crate) use clip::Clip;
pub(crate) use graphemes::for_each_word_token;
pub(crate) use keys::{Key, Keys};
pub use language::Language;
pub use lexicon::Lexicon;
pub use normalize::Span;
pub use pipeline::Pipeline;
pub(crate) use row_edits::{RowEdits, join_rows};
pub use scripts::unspaced_ranges;
pub use split::{Separators, Spaces, Split, Unit};
pub(crate) use splitter::{Aligned, Differing, Splitter};
pub(crate) use symbols::Symbols;
pub(crate) use tokens::Phrase;
pub use tokens::Tokens;
pub(crate) use tracer::Tracer;
pub(crate) use traits::is_written_unspaced;

use crate::{Error, Result, Side, Text};

/// The most tokens on one side of a pair: about a week of speech, scored by character.
pub const MAX_TOKENS: usize = 10_000_000;

/// The most characters on one side of a pair that is scored by word.
pub const MAX_CHARACTERS: usize = 50_000_000;

pub(crate) const SIDES: [Side; 2] = [Side::Reference, Side::Hypothesis];

#[inline(always)]
pub(crate) fn check_length(text: Text, unit: Unit, side: Side, row: usize) -> Result<()> {
    let limit = if unit.is_by_word() { MAX_CHARACTERS } else { MAX_TOKENS };
    if text.exceeds(limit) {
        return Err(Error::TooLong { side, row, limit, what: "characters" });
    }
    Ok(())
}

#[inline(always)]
fn check_token_count(count: usize, side: Side, row: usize) -> Result<()> {
    if count > MAX_TOKENS {
        return Err(Error::TooLong { side, row, limit: MAX_TOKENS, what: "tokens" });
    }
    Ok(())
}

#[inline(always)]
pub(crate) fn check_token_counts(sides: [&[u32]; 2], row: usize) -> Result<[&[u32]; 2]> {
    check_token_count(sides[0].len(), SIDES[0], row)?;
    check_token_count(sides[1].len(), SIDES[1], row)?;
    Ok(sides)
}
