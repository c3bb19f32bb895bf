//! One side of a pair as reconciling sees it: its tokens, and how each was written.

use std::ops::Range;

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};

use crate::Span;
use crate::columns::points_of_utf8;
use crate::normalize::fair::is_hyphen;
use crate::text::masks::FIRST_BYTES;

/// Normalized tokens in UTF-8, with one space between them and at least eight bytes after them.
#[derive(Clone, Copy)]
pub struct Spellings<'a> {
    pub text: &'a [u8],
    /// Where each token starts, and then where one more would.
    pub starts: &'a [u32],
}

impl<'a> Spellings<'a> {
    /// Returns a token, or nothing for a place beyond either end.
    #[inline(always)]
    pub fn get(self, at: usize) -> &'a [u8] {
        if at >= self.starts.len() - 1 {
            return &[];
        }
        &self.text[self.starts[at] as usize..self.starts[at + 1] as usize - 1]
    }

    /// Returns the first eight bytes of a token as a number, and its length.
    #[inline]
    pub fn head(self, at: usize) -> (u64, usize) {
        if at >= self.starts.len() - 1 {
            return (0, 0);
        }
        let (start, next) = (self.starts[at] as usize, self.starts[at + 1] as usize);
        let bytes = self.text[start..].first_chunk().copied().unwrap_or_default();
        let length = next - 1 - start;
        (u64::from_le_bytes(bytes) & FIRST_BYTES[length.min(8)] as u64, length)
    }
}

/// Hashes a token's head to a number of so many bits.
#[inline]
pub fn hash(head: u64, bits: u32) -> usize {
    (head.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - bits)) as usize
}

/// Hashes a word's length and its first, middle and last bytes to a number of so many bits.
#[inline]
pub fn outline(word: &[u8], bits: u32) -> usize {
    let Some(last) = word.len().checked_sub(1) else { return 0 };
    hash(u32::from_le_bytes([word[0], word[last / 2], word[last], last as u8]).into(), bits)
}

#[derive(Default)]
pub struct Line {
    /// The text as it was written.
    pub source: Vec<u32>,
    text: Vec<u8>,
    starts: Vec<u32>,
    spans: Vec<Span>,
}

/// Each method takes any place, and knows no token beyond the ends.
impl Line {
    /// Starts over with these tokens, which have no source until they are placed.
    pub fn load(&mut self, tokens: Spellings) {
        let length = tokens.starts[tokens.starts.len() - 1] as usize;
        self.text.clear();
        self.text.extend_from_slice(&tokens.text[..length + 7]);
        self.starts.clear();
        self.starts.extend_from_slice(tokens.starts);
        self.source.clear();
        self.spans.clear();
    }

    /// Gives the tokens their spans in the source.
    pub fn place_tokens(&mut self, spans: impl Iterator<Item = Span>) {
        self.spans.extend(spans);
        // The memory behind an Arrow column is its owner's, who might have changed it since.
        self.spans.resize(self.len(), self.spans.last().copied().unwrap_or_default());
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn spellings(&self) -> Spellings<'_> {
        Spellings { text: &self.text, starts: &self.starts }
    }

    #[inline]
    pub fn token(&self, at: usize) -> &[u8] {
        self.spellings().get(at)
    }

    /// Returns one or more tokens that it has, with the spaces between them.
    #[inline]
    pub fn phrase(&self, tokens: Range<usize>) -> &[u8] {
        &self.text[self.starts[tokens.start] as usize..self.starts[tokens.end] as usize - 1]
    }

    #[inline]
    pub fn is_number(&self, at: usize) -> bool {
        at < self.len() && is_numeral(&self.text[self.starts[at] as usize..])
    }

    /// Returns a token as text. One with a lone surrogate is empty, since no rule knows it.
    #[inline]
    pub fn word(&self, at: usize) -> &str {
        str::from_utf8(self.token(at)).unwrap_or_default()
    }

    #[inline]
    pub fn span(&self, at: usize) -> Span {
        self.spans.get(at).copied().unwrap_or_default()
    }

    /// Returns the source that a token was made from.
    #[inline]
    pub fn written(&self, at: usize) -> &[u32] {
        self.source.get(self.span(at).range()).unwrap_or_default()
    }

    /// Returns the tokens that stand for any of `span`.
    pub fn tokens_within(&self, span: Span) -> Range<usize> {
        let first = self.spans.partition_point(|own| own.end <= span.start);
        first..self.spans.partition_point(|own| own.start < span.end)
    }

    /// Returns whether a token is all that the normalizer made of its part of the source.
    pub fn has_own_span(&self, at: usize) -> bool {
        let ends_before = |first: usize| self.span(first).end <= self.span(first + 1).start;
        (at == 0 || ends_before(at - 1)) && (at + 1 >= self.len() || ends_before(at))
    }

    /// Returns the source between a token and the one before it, or what follows the last token.
    #[inline]
    pub fn gap_span(&self, at: usize) -> Span {
        let start = self.span(at.wrapping_sub(1)).end;
        let end = self.spans.get(at).map_or(self.source.len() as u32, |span| span.start);
        Span { start: start.min(end), end }
    }

    /// Returns the source between a token and the one before it.
    #[inline]
    pub fn gap(&self, at: usize) -> &[u32] {
        self.source.get(self.gap_span(at).range()).unwrap_or_default()
    }

    /// Returns whether nothing was written between a token and the one before it.
    #[inline]
    pub fn touches(&self, at: usize) -> bool {
        (1..self.len()).contains(&at) && self.gap(at).is_empty()
    }

    pub fn is_hyphenated(&self, at: usize) -> bool {
        (1..self.len()).contains(&at) && matches!(*self.gap(at), [mark] if is_hyphen(mark))
    }

    /// Returns whether punctuation other than a hyphen comes before a token.
    pub fn follows_pause(&self, at: usize) -> bool {
        let is_mark = |&point: &u32| {
            let category = CodePointMapData::<GeneralCategory>::new().get32(point);
            point != ' '.into() && GeneralCategoryGroup::Punctuation.contains(category)
        };
        !self.is_hyphenated(at) && self.gap(at).iter().any(is_mark)
    }

    /// Returns whether a point was written straight after a token.
    pub fn has_point(&self, at: usize) -> bool {
        self.gap(at + 1).first() == Some(&'.'.into())
    }

    /// Returns whether the source of a token has a digit, in any script.
    pub fn is_in_digits(&self, at: usize) -> bool {
        let is_digit = |&point: &u32| {
            char::from_u32(point).is_some_and(|it| it.is_numeric() && !it.is_alphabetic())
        };
        self.written(at).iter().any(is_digit)
    }

    /// Returns the source of some bytes of a token, where its characters map one to one onto a
    /// source of its own, or else of all.
    pub fn span_within(&self, at: usize, bytes: Range<usize>) -> Span {
        let (token, span) = (self.token(at), self.span(at));
        let count = |bytes: &[u8]| points_of_utf8(bytes).count();
        if count(token) != span.range().len() || !self.has_own_span(at) {
            return span;
        }
        let start = span.start as usize + count(&token[..bytes.start]);
        Span::new(start, start + count(&token[bytes]))
    }
}

/// Returns whether a token is a number: it starts with a digit, perhaps after a sign and a currency
/// sign.
#[inline(always)]
pub fn is_numeral(token: &[u8]) -> bool {
    match token.first() {
        Some(b'a'..=b'z') | None => false,
        Some(first) => first.is_ascii_digit() || has_digit_after_signs(token),
    }
}

#[inline(never)]
fn has_digit_after_signs(token: &[u8]) -> bool {
    let is_sign = |point: u32| matches!(point, 0x24 | 0x2B | 0x2D | 0xA2..=0xA5 | 0x20A0..=0x20CF);
    matches!(token[0], b'$' | b'+' | b'-' | 0xC2 | 0xE2)
        && matches!(points_of_utf8(token).find(|&point| !is_sign(point)), Some(0x30..=0x39))
}

/// Returns whether a token is one letter of an alphabet, whose name can be said.
#[inline]
pub fn is_letter(token: &[u8]) -> bool {
    match token {
        [ascii] => ascii.is_ascii_alphabetic(),
        [0xC3..=0xDF, _] => {
            str::from_utf8(token).is_ok_and(|it| it.chars().all(char::is_lowercase))
        }
        _ => false,
    }
}

#[inline]
pub fn is_digits(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}
