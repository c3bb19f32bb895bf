//! Takes texts through tidying, cutting and numbering.

use std::ops::Range;

use fearless_simd::Simd;

use super::graphemes::for_each_span;
use super::interner::Interner;
use super::keys::{Key, Keys};
use super::padded::{Padded, Word};
use super::tidy::tidy;
use super::{
    MAX_CHARACTERS, MAX_TOKENS, SIDES, Split, Symbols, Unit, check_token_count, check_token_counts,
};
use crate::align::edit::SENTENCE;
use crate::{Error, Result, Side, Text};

/// One text, tidied and ready to cut.
#[derive(Default)]
pub struct Loaded {
    /// Printable ASCII needs no decoding, and most transcripts are nothing else. By character,
    /// printable Latin-1 needs none either.
    is_plain: bool,
    /// Filled unless the text is plain.
    points: Vec<u32>,
    /// The text itself if it is plain, and otherwise its UTF-8 after `encode`.
    padded: Padded,
    words: usize,
    scratch: String,
}

impl Loaded {
    #[inline(always)]
    pub fn load<S: Simd>(
        &mut self,
        simd: S,
        text: Text,
        split: Split,
        side: Side,
        row: usize,
    ) -> Result<()> {
        let limit = if split.unit == Unit::Word { MAX_CHARACTERS } else { MAX_TOKENS };
        if text.exceeds(limit) {
            return Err(Error::TooLong { side, row, limit, what: "characters" });
        }
        self.is_plain = match text {
            Text::Latin1(bytes) | Text::Utf8(bytes) => {
                let may_be_latin1 = split.unit == Unit::Char && matches!(text, Text::Latin1(_));
                self.load_plain(simd, bytes, split, may_be_latin1)
            }
            Text::Ucs2(_) | Text::Ucs4(_) => false,
        };
        if !self.is_plain {
            simd.vectorize(
                #[inline(always)]
                || {
                    text.decode(&mut self.points).map(
                        #[inline(always)]
                        |()| tidy(&mut self.points, split),
                    )
                },
            )
            .map_err(|_| Error::InvalidUtf8 { side, row })?;
        }
        Ok(())
    }

    #[inline(always)]
    fn load_plain<S: Simd>(
        &mut self,
        simd: S,
        bytes: &[u8],
        split: Split,
        may_be_latin1: bool,
    ) -> bool {
        self.padded.copy_from(if split.strip { without_outer_spaces(bytes) } else { bytes });
        let survey = self.padded.survey(simd);
        self.words = survey.words;
        let spaces_count = matches!(split.unit, Unit::Char | Unit::Grapheme);
        survey.is_printable & (survey.is_ascii | may_be_latin1)
            && !(spaces_count && split.collapse && survey.has_double_space)
    }

    #[inline(always)]
    fn encode<S: Simd>(&mut self, simd: S) {
        if !self.is_plain {
            simd.vectorize(
                #[inline(always)]
                || {
                    self.padded.encode(simd, &mut self.points);
                    self.words = self.padded.survey(simd).words;
                },
            );
        }
    }

    #[inline(always)]
    fn code_points(&mut self) -> &[u32] {
        if self.is_plain {
            self.points.clear();
            self.points.extend(self.padded.bytes().iter().map(|&byte| u32::from(byte)));
        }
        &self.points
    }

    /// Appends the id of every token.
    #[inline(always)]
    pub fn intern<S: Simd>(
        &mut self,
        simd: S,
        unit: Unit,
        interner: &mut Interner,
        ids: &mut Vec<u32>,
    ) {
        if unit == Unit::Word || unit == Unit::Mixed && self.is_plain {
            self.encode(simd);
            self.intern_words(simd, 0..self.padded.bytes().len(), interner, ids);
        } else {
            self.code_points();
            self.is_plain = false;
            self.encode(simd);
            self.intern_spans(unit, interner, ids);
        }
    }

    #[inline(always)]
    fn intern_words<S: Simd>(
        &self,
        simd: S,
        starts: Range<usize>,
        interner: &mut Interner,
        ids: &mut Vec<u32>,
    ) {
        self.padded.for_each_word(
            simd,
            starts,
            #[inline(always)]
            |word| match word {
                Word::Short(key) => ids.push(interner.intern_short(key)),
                Word::Long(bytes) => ids.push(interner.intern_long(bytes)),
            },
        );
    }

    /// Whether the words fit in `keys`.
    #[inline(always)]
    fn key_words<S: Simd>(
        &self,
        simd: S,
        starts: Range<usize>,
        interner: &mut Interner,
        keys: &mut Keys,
    ) -> bool {
        let mut count = 0;
        self.padded.for_each_word(
            simd,
            starts,
            #[inline(always)]
            |word| {
                match word {
                    Word::Short(key) => keys.set(count, key),
                    Word::Long(bytes) => keys.set(count, Key::long(0, interner.intern_long(bytes))),
                }
                count += 1;
            },
        );
        keys.finish(count)
    }

    fn intern_spans(&mut self, unit: Unit, interner: &mut Interner, ids: &mut Vec<u32>) {
        let bytes = self.padded.bytes();
        for_each_span(&self.points, unit, &mut self.scratch, |span| {
            ids.push(interner.intern(&bytes[span]));
        });
    }
}

#[inline(always)]
fn without_outer_spaces(mut bytes: &[u8]) -> &[u8] {
    while let [b' ', rest @ ..] = bytes {
        bytes = rest;
    }
    while let [rest @ .., b' '] = bytes {
        bytes = rest;
    }
    bytes
}

/// The part of a pair that is left to align.
pub enum Differing<'a> {
    Sentence([&'a Keys; 2]),
    Symbols(Symbols<'a>),
}

/// Splits pairs, numbering tokens afresh for each.
#[derive(Default)]
pub struct Splitter {
    sides: [Loaded; 2],
    ids: [Vec<u32>; 2],
    keys: [Keys; 2],
    interner: Interner,
}

impl Splitter {
    /// Every token of both sides.
    #[inline(always)]
    pub fn split_whole<S: Simd>(
        &mut self,
        simd: S,
        texts: [Text; 2],
        split: Split,
        row: usize,
    ) -> Result<[&[u32]; 2]> {
        self.load(simd, texts, split, row)?;
        self.all_ids(simd, split.unit, row)
    }

    /// The pair with some or all of its common ends left out, and the whole sides' token counts.
    /// Equal bytes are much quicker to skip than to cut up and number.
    #[inline(always)]
    pub fn split_differing<S: Simd>(
        &mut self,
        simd: S,
        texts: [Text; 2],
        split: Split,
        row: usize,
    ) -> Result<(Differing<'_>, [usize; 2])> {
        self.load(simd, texts, split, row)?;
        let is_plain = self.sides[0].is_plain && self.sides[1].is_plain;
        match (split.unit, is_plain) {
            (Unit::Word, _) | (Unit::Mixed, true) => self.differing_words(simd, row),
            (Unit::Char | Unit::Grapheme, true) => Ok(self.differing_bytes(simd)),
            (unit, false) => {
                let ids = simd.vectorize(
                    #[inline(always)]
                    || self.all_ids(simd, unit, row),
                )?;
                Ok((Differing::Symbols(Symbols::Ids(ids)), ids.map(<[u32]>::len)))
            }
        }
    }

    #[inline(always)]
    fn load<S: Simd>(&mut self, simd: S, texts: [Text; 2], split: Split, row: usize) -> Result<()> {
        self.interner.clear();
        for side in 0..2 {
            self.ids[side].clear();
            self.sides[side].load(simd, texts[side], split, SIDES[side], row)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn all_ids<S: Simd>(&mut self, simd: S, unit: Unit, row: usize) -> Result<[&[u32]; 2]> {
        if unit == Unit::Char {
            let [reference, hypothesis] = &mut self.sides;
            return check_token_counts([reference.code_points(), hypothesis.code_points()], row);
        }
        for (side, ids) in self.sides.iter_mut().zip(&mut self.ids) {
            side.intern(simd, unit, &mut self.interner, ids);
        }
        check_token_counts([&self.ids[0], &self.ids[1]], row)
    }

    #[inline(always)]
    fn differing_words<S: Simd>(
        &mut self,
        simd: S,
        row: usize,
    ) -> Result<(Differing<'_>, [usize; 2])> {
        for (loaded, side) in self.sides.iter_mut().zip(SIDES) {
            loaded.encode(simd);
            check_token_count(loaded.words, side, row)?;
        }
        let [reference, hypothesis] = &self.sides;
        let (prefix, suffix) = reference.padded.common_ends(simd, &hypothesis.padded);
        let lengths = [reference.words, hypothesis.words];
        let [reference_len, hypothesis_len] =
            [reference.padded.bytes().len(), hypothesis.padded.bytes().len()];
        if prefix == reference_len.max(hypothesis_len) {
            return Ok((Differing::Symbols(Symbols::Ids([&[], &[]])), lengths));
        }
        let first = reference.padded.word_boundary_before(simd, prefix);
        // A word is in the common suffix only if the space before it is too.
        let ends = [reference_len - suffix + 1, hypothesis_len - suffix + 1];
        let Self { interner, keys: [reference_keys, hypothesis_keys], .. } = self;
        if lengths[0].max(lengths[1]) <= 2 * SENTENCE
            && reference.key_words(simd, first..ends[0], interner, reference_keys)
            && hypothesis.key_words(simd, first..ends[1], interner, hypothesis_keys)
        {
            return Ok((Differing::Sentence([reference_keys, hypothesis_keys]), lengths));
        }
        for ((side, ids), end) in self.sides.iter().zip(&mut self.ids).zip(ends) {
            side.intern_words(simd, first..end, interner, ids);
        }
        Ok((Differing::Symbols(Symbols::Ids([&self.ids[0], &self.ids[1]])), lengths))
    }

    #[inline(always)]
    fn differing_bytes<S: Simd>(&self, simd: S) -> (Differing<'_>, [usize; 2]) {
        let [reference, hypothesis] = [&self.sides[0].padded, &self.sides[1].padded];
        let lengths = [reference.bytes().len(), hypothesis.bytes().len()];
        let (prefix, suffix) = reference.common_ends(simd, hypothesis);
        let middles = [
            &reference.bytes()[prefix..lengths[0] - suffix],
            &hypothesis.bytes()[prefix..lengths[1] - suffix],
        ];
        (Differing::Symbols(Symbols::Bytes(middles)), lengths)
    }
}
