//! One text, taken through normalizing and tidying, and then cut into tokens.

use std::ops::Range;
use std::str::Utf8Error;

use fearless_simd::Simd;

use super::graphemes::for_each_cluster;
use super::interner::Interner;
use super::keys::Keys;
use super::normalize::Rewriter;
use super::padded::{Padded, Word};
use super::tidy::tidy;
use super::traits::{Traits, UNSPACED};
use super::{Pipeline, Spaces, Split, Unit, check_length};
use crate::columns::push_utf8;
use crate::{Error, Result, Side, Text};

#[derive(Default)]
pub struct Loaded {
    /// Printable ASCII needs no decoding, and most transcripts are nothing else. By character,
    /// printable Latin-1 needs none either.
    pub is_plain: bool,
    /// The text itself if it is plain, and otherwise its UTF-8 after `encode`.
    pub padded: Padded,
    pub words: usize,
    /// Whether `padded` has the text as UTF-8, with single spaces between its words.
    is_canonical: bool,
    /// Filled unless the text is plain.
    points: Vec<u32>,
    traits: Traits,
    spare: Vec<u32>,
    cluster: Vec<u8>,
    rewriter: Option<Box<Rewriter>>,
}

/// The form in which a text has been copied.
#[derive(Clone, Copy)]
#[must_use]
pub enum Copied {
    Latin1,
    Utf8,
    Points,
}

impl Loaded {
    #[inline(always)]
    pub fn load<S: Simd>(
        &mut self,
        simd: S,
        text: Text,
        pipeline: &Pipeline,
        side: Side,
        row: usize,
    ) -> Result<()> {
        let copied = self.copy(simd, text, pipeline, side, row)?;
        self.tidy(simd, copied, pipeline.split, side, row)
    }

    /// Does the first half of `load`: normalizes the text, and copies it.
    #[inline(always)]
    pub fn copy<S: Simd>(
        &mut self,
        simd: S,
        text: Text,
        pipeline: &Pipeline,
        side: Side,
        row: usize,
    ) -> Result<Copied> {
        check_length(text, pipeline.split.unit, side, row)?;
        let invalid = |_| Error::InvalidUtf8 { side, row };
        let mut text = text;
        if let Some(normalizer) = &pipeline.normalizer {
            let rewriter = self.rewriter.get_or_insert_with(|| Rewriter::boxed(simd.level()));
            text = rewriter.rewrite(normalizer, text).map_err(invalid)?;
        }
        let (Text::Latin1(bytes) | Text::Utf8(bytes)) = text else {
            text.decode(&mut self.points).map_err(invalid)?;
            return Ok(Copied::Points);
        };
        self.padded.copy_from(if pipeline.split.strip {
            without_outer_spaces(bytes)
        } else {
            bytes
        });
        Ok(if matches!(text, Text::Latin1(_)) { Copied::Latin1 } else { Copied::Utf8 })
    }

    /// Does the second half of `load`. Reading bytes straight after they were written stalls the
    /// CPU, so a pair's two texts are both copied first.
    #[inline(always)]
    pub fn tidy<S: Simd>(
        &mut self,
        simd: S,
        copied: Copied,
        split: Split,
        side: Side,
        row: usize,
    ) -> Result<()> {
        self.is_plain = false;
        if !matches!(copied, Copied::Points) {
            let survey = self.padded.survey(simd);
            let may_be_latin1 = split.unit == Unit::Char && matches!(copied, Copied::Latin1);
            self.is_plain = survey.is_printable & (survey.is_ascii | may_be_latin1)
                && keeps_spaces(split, survey.has_double_space);
            self.is_canonical = survey.is_ascii & !survey.has_double_space;
            (self.words, self.traits) = (survey.words, 0);
        }
        if !self.is_plain {
            self.is_canonical = false;
            let Self { points, spare, padded, .. } = self;
            self.traits = simd
                .vectorize(
                    #[inline(always)]
                    || {
                        match copied {
                            Copied::Latin1 => Text::Latin1(padded.bytes()).decode(points)?,
                            Copied::Utf8 => Text::Utf8(padded.bytes()).decode(points)?,
                            Copied::Points => {}
                        }
                        Ok(tidy(points, spare, split))
                    },
                )
                .map_err(|_: Utf8Error| Error::InvalidUtf8 { side, row })?;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn has_unspaced(&self) -> bool {
        self.traits & UNSPACED != 0
    }

    /// A hash of the tokens, whatever the text's storage and spacing. It comes after cutting.
    #[inline(always)]
    pub fn fingerprint<S: Simd>(&mut self, simd: S) -> u32 {
        if !self.is_canonical {
            self.code_points();
            let mut follows_space = true;
            self.points.retain(|&point| {
                let is_space = point == ' '.into();
                !(std::mem::replace(&mut follows_space, is_space) & is_space)
            });
            self.is_plain = false;
            self.encode(simd);
        }
        self.padded.fingerprint(simd)
    }

    #[inline(always)]
    pub fn encode<S: Simd>(&mut self, simd: S) {
        if !self.is_plain {
            simd.vectorize(
                #[inline(always)]
                || {
                    self.padded.encode(simd, &mut self.points);
                    let survey = self.padded.survey(simd);
                    (self.words, self.is_canonical) = (survey.words, !survey.has_double_space);
                },
            );
        }
    }

    #[inline(always)]
    pub fn code_points(&mut self) -> &[u32] {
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
        if unit.is_by_word() {
            self.encode(simd);
            self.intern_words(simd, 0..self.padded.bytes().len(), interner, ids);
        } else {
            self.intern_characters(unit, interner, ids);
        }
    }

    #[inline(always)]
    pub fn intern_words<S: Simd>(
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
    pub fn key_words<S: Simd>(
        &self,
        simd: S,
        starts: Range<usize>,
        interner: &mut Interner,
        keys: &mut Keys,
    ) -> bool {
        let count = self.padded.key_words(simd, starts, keys, |word| interner.intern_long(word));
        keys.finish(count)
    }

    fn intern_characters(&mut self, unit: Unit, interner: &mut Interner, ids: &mut Vec<u32>) {
        self.code_points();
        // With no traits, each code point is a cluster.
        let any = if unit == Unit::Grapheme { self.traits } else { 0 };
        let Self { points, cluster, .. } = self;
        for_each_cluster(points, any, |place| {
            ids.push(intern_cluster(&points[place], cluster, interner));
        });
    }

    /// Appends a number for each grapheme: its code point if it has only one, which is quicker.
    pub fn number_clusters(&mut self, interner: &mut Interner, ids: &mut Vec<u32>) {
        self.code_points();
        let Self { points, cluster, traits, .. } = self;
        for_each_cluster(points, *traits, |place| {
            ids.push(match points[place] {
                [only] => only,
                ref several => {
                    u32::from(char::MAX) + 1 + intern_cluster(several, cluster, interner)
                }
            });
        });
    }
}

#[inline]
fn intern_cluster(points: &[u32], utf8: &mut Vec<u8>, interner: &mut Interner) -> u32 {
    utf8.clear();
    for &point in points {
        push_utf8(utf8, point);
    }
    interner.intern(utf8)
}

/// Whether the spaces of a stripped, printable text are as `split` wants them.
#[inline(always)]
fn keeps_spaces(split: Split, has_double_space: bool) -> bool {
    split.unit.is_by_word()
        || split.spaces != Spaces::Ignore && !(split.collapse && has_double_space)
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
