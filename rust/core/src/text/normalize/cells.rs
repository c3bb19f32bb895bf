//! A text between the passes that rewrite it, and the writer of its finished words.

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};
use unicode_normalization::char::{canonical_combining_class, compose, decompose_canonical};

use super::{Bounds, Output, Span};
use crate::text::traits::{self, is_white_space};

/// A span, or nothing where spans are not wanted.
pub trait Origin: Copy + Default {
    fn of(span: Span) -> Self;
    fn span(self) -> Span;

    #[inline]
    fn union(self, other: Self) -> Self {
        Self::of(self.span().union(other.span()))
    }
}

impl Origin for () {
    #[inline]
    fn of(_: Span) {}

    #[inline]
    fn span(self) -> Span {
        Span::default()
    }
}

impl Origin for Span {
    #[inline]
    fn of(span: Span) -> Self {
        span
    }

    #[inline]
    fn span(self) -> Span {
        self
    }
}

/// A code point, and what it stands for in the source.
#[derive(Clone, Copy)]
pub struct Cell<S> {
    pub point: u32,
    pub from: S,
}

impl<S: Origin> Cell<S> {
    #[inline]
    pub fn new(point: impl Into<u32>, from: S) -> Self {
        Self { point: point.into(), from }
    }

    /// Returns the character. A lone surrogate reads as a private-use one, which no rule touches
    /// either.
    #[inline]
    pub fn char(self) -> char {
        char::from_u32(self.point).unwrap_or('\u{E000}')
    }

    #[inline]
    pub fn is(self, character: char) -> bool {
        self.point == u32::from(character)
    }

    #[inline]
    pub fn is_digit(self) -> bool {
        self.point.wrapping_sub('0'.into()) < 10
    }

    #[inline]
    pub fn is_space(self) -> bool {
        self.is(' ') || !(0x21..0x85).contains(&self.point) && is_white_space(self.point)
    }

    #[inline]
    pub fn category(self) -> GeneralCategory {
        CodePointMapData::new().get32(self.point)
    }

    #[inline]
    pub fn is_in(self, group: GeneralCategoryGroup) -> bool {
        group.contains(self.category())
    }

    /// Returns the value of a decimal digit of any script.
    #[inline]
    pub fn decimal(self) -> Option<u8> {
        if self.point < 0x80 {
            return self.is_digit().then_some(self.point as u8 & 0xF);
        }
        // Unicode keeps each script's digits in order, from zero, with no gap.
        let is_decimal =
            |&point: &u32| Cell::new(point, ()).category() == GeneralCategory::DecimalNumber;
        let run = (0..=self.point).rev().take_while(is_decimal).count();
        run.checked_sub(1).map(|before| (before % 10) as u8)
    }
}

/// Returns the span of the source that a run of one or more cells stands for.
#[inline]
pub fn origin<S: Origin>(cells: &[Cell<S>]) -> S {
    cells[0].from.union(cells[cells.len() - 1].from)
}

#[inline]
pub fn push_str<S: Origin>(cells: &mut Vec<Cell<S>>, text: &str, from: S) {
    cells.extend(text.chars().map(|character| Cell::new(character, from)));
}

/// Returns the index after `ascii`, if the cells at `at` spell it.
#[inline]
pub fn after<S: Origin>(cells: &[Cell<S>], at: usize, ascii: &str) -> Option<usize> {
    let part = cells.get(at..at + ascii.len())?;
    let is_equal = part.iter().zip(ascii.bytes()).all(|(cell, byte)| cell.point == byte.into());
    is_equal.then_some(at + ascii.len())
}

/// Returns the first index from `at` on whose cell fails `test`, or else the end.
#[inline]
pub fn skip<S: Origin>(cells: &[Cell<S>], mut at: usize, test: impl Fn(Cell<S>) -> bool) -> usize {
    while at < cells.len() && test(cells[at]) {
        at += 1;
    }
    at
}

/// Splits the cells at white space.
#[inline]
pub fn words<S: Origin>(cells: &[Cell<S>]) -> impl Iterator<Item = &[Cell<S>]> {
    cells.split(|cell| cell.is_space()).filter(|word| !word.is_empty())
}

/// A text as cells, which each pass rewrites.
#[derive(Default)]
pub struct CellBuffer<S> {
    pub cells: Vec<Cell<S>>,
    spare: Vec<Cell<S>>,
}

impl<S: Origin> CellBuffer<S> {
    /// Starts over from `text`, which stands at `start` in the source.
    #[inline]
    pub fn load<U: Copy + Into<u32>>(&mut self, text: &[U], start: usize) {
        self.cells.clear();
        let cell = |(&unit, at): (&U, usize)| Cell::new(unit, S::of(Span::new(at, at + 1)));
        self.cells.extend(text.iter().zip(start..start + text.len()).map(cell));
    }

    /// Replaces the text with what `write` appends, given the old text.
    #[inline]
    pub fn rewrite(&mut self, write: impl FnOnce(&[Cell<S>], &mut Vec<Cell<S>>)) {
        self.spare.clear();
        write(&self.cells, &mut self.spare);
        std::mem::swap(&mut self.cells, &mut self.spare);
    }

    /// Applies `rule` in one pass from left to right. Where it matches, it appends the replacement
    /// and returns the end of the match. Elsewhere the cell is kept.
    #[inline]
    pub fn substitute(
        &mut self,
        mut rule: impl FnMut(&[Cell<S>], usize, &mut Vec<Cell<S>>) -> Option<usize>,
    ) {
        self.rewrite(|cells, out| {
            let mut at = 0;
            while at < cells.len() {
                at = rule(cells, at, out).unwrap_or_else(|| {
                    out.push(cells[at]);
                    at + 1
                });
            }
        });
    }

    /// Applies NFD or NFKD, as `split` decomposes one character.
    pub fn decompose(&mut self, split: impl Fn(char, &mut dyn FnMut(char))) {
        self.substitute(|cells, at, out| {
            let Cell { point, from } = cells[at];
            let character = char::from_u32(point).filter(|_| point >= 0xA0)?;
            split(character, &mut |part| out.push(Cell::new(part, from)));
            Some(at + 1)
        });
        let class = |cell: &Cell<S>| combining_class(*cell);
        for marks in self.cells.split_mut(|cell| class(cell) == 0) {
            if !marks.is_sorted_by_key(class) {
                // Marks that change places share one span, so that spans stay in order.
                let from = origin(marks);
                marks.sort_by_key(class);
                for mark in marks {
                    mark.from = from;
                }
            }
        }
    }

    /// Applies NFC.
    pub fn compose_fully(&mut self) {
        self.decompose(|character, emit| decompose_canonical(character, emit));
        self.compose();
    }

    /// Turns a decomposed text into NFC.
    pub fn compose(&mut self) {
        self.rewrite(|cells, out| {
            let (mut starter, mut last_class) = (None::<usize>, 0);
            for &cell in cells {
                let class = combining_class(cell);
                if cell.point >= 0x300
                    && let Some(at) = starter
                    && (at + 1 == out.len() || last_class < class)
                    && let Some(composed) = compose(out[at].char(), cell.char())
                {
                    let from = out[at].from.union(cell.from);
                    out[at].point = composed.into();
                    out[at..].iter_mut().for_each(|part| part.from = from);
                    continue;
                }
                if class == 0 {
                    starter = Some(out.len());
                }
                last_class = class;
                out.push(cell);
            }
        });
    }
}

/// Returns true only if a quick check shows that the text is in NFC.
#[inline]
pub fn is_surely_nfc<U: Copy + Into<u32>>(text: &[U]) -> bool {
    size_of::<U>() == 1
        || text.iter().all(|&unit| unit.into() < 0x300)
        || traits::is_surely_nfc(text.iter().map(|&unit| unit.into()))
}

#[inline]
fn combining_class<S: Origin>(cell: Cell<S>) -> u8 {
    if cell.point < 0x300 { 0 } else { canonical_combining_class(cell.char()) }
}

/// Writes words with one space between them.
pub struct Writer<'a, O> {
    out: &'a mut O,
    /// Where the source of the last word ends, once there is one.
    end: Option<u32>,
}

impl<'a, O: Output> Writer<'a, O> {
    pub fn new(out: &'a mut O) -> Self {
        Self { out, end: None }
    }

    /// Starts a word, with a space unless it is the first. The space stands for the gap between two
    /// words, or for the source that they share.
    #[inline]
    fn begin(&mut self, first: Span, last: Span) {
        if let Some(end) = self.end.replace(last.end) {
            let gap =
                if end <= first.start { Span { start: end, end: first.start } } else { first };
            self.out.push(' '.into(), gap);
        }
    }

    /// Writes one word.
    #[inline]
    pub fn word<S: Origin>(&mut self, word: &[Cell<S>]) {
        self.begin(word[0].from.span(), word[word.len() - 1].from.span());
        for cell in word {
            self.out.push(cell.point, cell.from.span());
        }
    }

    /// Writes a word against the last one, with no space.
    #[inline]
    pub fn attach<S: Origin>(&mut self, word: &[Cell<S>]) {
        self.end = None;
        self.word(word);
    }

    /// Writes words that stand, character for character, for the source from `start` on.
    #[inline]
    pub fn ascii(&mut self, ascii: &[u8], start: usize) {
        self.begin(Span::new(start, start + 1), Span::new(start, start + ascii.len()));
        self.out.push_ascii(ascii, start);
    }

    /// Writes one or more words, as `Output::push_words` takes them.
    #[inline]
    pub fn words(&mut self, ascii: &[u8], bounds: &[Bounds]) {
        let ([start, _], [_, end]) = (bounds[0], bounds[bounds.len() - 1]);
        self.begin(Span { start, end: start + 1 }, Span { start, end });
        self.out.push_words(ascii, bounds);
    }

    /// Writes words that all stand for `from`.
    #[inline(always)]
    pub fn str(&mut self, text: &str, from: Span) {
        if !text.is_empty() {
            self.begin(from, from);
            self.out.push_str(text, from);
        }
    }
}
