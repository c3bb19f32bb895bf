//! Where a normalizer writes, with or without a record of where each character came from.

use super::cells::{Cell, CellBuffer, is_surely_nfc};
use crate::columns::push_utf8;

/// Code points `start..end` of a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    #[inline]
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// Returns the shortest span that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    #[inline]
    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A span's start and end, as vector instructions write them.
pub type Bounds = [u32; 2];

impl From<Bounds> for Span {
    #[inline]
    fn from([start, end]: Bounds) -> Self {
        Self { start, end }
    }
}

impl From<Span> for Bounds {
    #[inline]
    fn from(span: Span) -> Self {
        [span.start, span.end]
    }
}

/// The destination of a normalizer's text. Counting needs no spans, and uses one that keeps none.
pub trait Output {
    const KEEPS_SPANS: bool;

    /// Appends a character, which may be a lone surrogate, that stands for `from` in the source.
    fn push(&mut self, point: u32, from: Span);

    /// Appends ASCII that stands, character for character, for the source from `start` on.
    fn push_ascii(&mut self, ascii: &[u8], start: usize);

    /// Appends ASCII words with a space between them. Each stands, character for character, for
    /// the source between its `bounds`.
    #[inline]
    fn push_words(&mut self, ascii: &[u8], bounds: &[Bounds]) {
        if !Self::KEEPS_SPANS {
            return self.push_ascii(ascii, 0);
        }
        let (mut at, mut last_end) = (0, None);
        for &[start, end] in bounds {
            if let Some(last_end) = last_end.replace(end) {
                self.push(' '.into(), Span { start: last_end, end: start });
            }
            let len = (end - start) as usize;
            self.push_ascii(&ascii[at..at + len], start as usize);
            at += len + 1;
        }
    }

    /// Appends a text of which every character stands for the whole of `from`.
    fn push_str(&mut self, text: &str, from: Span);
}

/// UTF-8 in which a lone surrogate is encoded like any other character.
#[derive(Default)]
pub struct Untraced(pub Vec<u8>);

impl Output for Untraced {
    const KEEPS_SPANS: bool = false;

    #[inline]
    fn push(&mut self, point: u32, _: Span) {
        push_utf8(&mut self.0, point);
    }

    #[inline]
    fn push_ascii(&mut self, ascii: &[u8], _: usize) {
        self.0.extend_from_slice(ascii);
    }

    #[inline]
    fn push_str(&mut self, text: &str, _: Span) {
        self.0.extend_from_slice(text.as_bytes());
    }
}

/// Code points alone.
impl Output for Vec<u32> {
    const KEEPS_SPANS: bool = false;

    #[inline]
    fn push(&mut self, point: u32, _: Span) {
        self.push(point);
    }

    #[inline]
    fn push_ascii(&mut self, ascii: &[u8], _: usize) {
        self.extend(ascii.iter().map(|&byte| u32::from(byte)));
    }

    fn push_str(&mut self, text: &str, _: Span) {
        self.extend(text.chars().map(u32::from));
    }
}

/// Code points, each with the span of the source that it stands for.
#[derive(Default)]
pub struct Traced {
    pub points: Vec<u32>,
    pub origins: Vec<Span>,
}

impl Traced {
    pub fn clear(&mut self) {
        self.points.clear();
        self.origins.clear();
    }

    /// Appends a text that stands for itself.
    pub fn copy_from<U: Copy + Into<u32>>(&mut self, text: &[U]) {
        self.points.extend(text.iter().map(|&unit| unit.into()));
        self.origins.extend((0..text.len()).map(|at| Span::new(at, at + 1)));
    }

    /// Applies NFC.
    pub fn compose(&mut self) {
        if !is_surely_nfc(&self.points) {
            let mut buffer = CellBuffer::<Span>::default();
            let cell = |(&point, &from)| Cell { point, from };
            buffer.cells.extend(self.points.iter().zip(&self.origins).map(cell));
            buffer.compose_fully();
            (self.points, self.origins) = buffer.cells.iter().map(|c| (c.point, c.from)).unzip();
        }
    }
}

impl Output for Traced {
    const KEEPS_SPANS: bool = true;

    #[inline]
    fn push(&mut self, point: u32, from: Span) {
        self.points.push(point);
        self.origins.push(from);
    }

    #[inline]
    fn push_ascii(&mut self, ascii: &[u8], start: usize) {
        self.points.extend(ascii.iter().map(|&byte| u32::from(byte)));
        self.origins.extend((start..start + ascii.len()).map(|at| Span::new(at, at + 1)));
    }

    fn push_str(&mut self, text: &str, from: Span) {
        text.chars().for_each(|character| self.push(character.into(), from));
    }
}

/// A text that keeps no spans of its own and, if `SPANS` is set, the span of each of its words.
///
/// Where spans are kept, `fair` gives `push_ascii` and `push_str` one word at a time.
pub struct WordSpans<'a, O, const SPANS: bool> {
    text: &'a mut O,
    spans: &'a mut Vec<Bounds>,
    is_in_word: bool,
}

impl<'a, O, const SPANS: bool> WordSpans<'a, O, SPANS> {
    /// Starts a text, after any that `text` and `spans` have.
    #[inline]
    pub fn new(text: &'a mut O, spans: &'a mut Vec<Bounds>) -> Self {
        Self { text, spans, is_in_word: false }
    }

    /// Adds some source to the word that is under way, or starts one with it.
    #[inline]
    fn extend_word(&mut self, from: Span) {
        let was_in_word = std::mem::replace(&mut self.is_in_word, true);
        match self.spans.last_mut().filter(|_| was_in_word) {
            Some(last) => *last = from.union((*last).into()).into(),
            None => self.spans.push(from.into()),
        }
    }
}

impl<O: Output, const SPANS: bool> Output for WordSpans<'_, O, SPANS> {
    const KEEPS_SPANS: bool = SPANS;

    #[inline]
    fn push(&mut self, point: u32, from: Span) {
        self.text.push(point, from);
        if point == ' '.into() {
            self.is_in_word = false;
        } else if SPANS {
            self.extend_word(from);
        }
    }

    #[inline]
    fn push_ascii(&mut self, ascii: &[u8], start: usize) {
        self.text.push_ascii(ascii, start);
        if SPANS {
            debug_assert!(!ascii.contains(&b' '));
            self.extend_word(Span::new(start, start + ascii.len()));
        }
    }

    #[inline]
    fn push_words(&mut self, ascii: &[u8], bounds: &[Bounds]) {
        self.text.push_words(ascii, bounds);
        if SPANS {
            self.spans.extend_from_slice(bounds);
            self.is_in_word = true;
        }
    }

    #[inline]
    fn push_str(&mut self, text: &str, from: Span) {
        self.text.push_str(text, from);
        if SPANS {
            debug_assert!(!text.contains(' '));
            self.extend_word(from);
        }
    }
}
