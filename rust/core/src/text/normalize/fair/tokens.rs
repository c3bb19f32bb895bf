//! The tokens that `basic` finds, each with what parted it from the one before.

use std::ops::Range;

use super::signs::is_hyphen;
use crate::text::normalize::cells;
use crate::text::normalize::{Output, Span};

type Cell = cells::Cell<Span>;

/// What stands between two tokens, from the closest to the widest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    Hyphen,
    Space,
    Comma,
    Slash,
    /// Any other punctuation, or an end of the text.
    Stop,
}

impl Gap {
    fn of(between: &[Cell]) -> Self {
        let mut marks = between.iter().filter(|cell| !cell.is_space());
        match (marks.next().map(|mark| mark.char()), marks.next()) {
            (None, _) if between.is_empty() => Self::None,
            (None, _) => Self::Space,
            (Some(mark), None) if between.len() == 1 && is_hyphen(mark.into()) => Self::Hyphen,
            (Some('/' | '／'), None) if between.len() == 1 => Self::Slash,
            (Some(',' | '，'), None) => Self::Comma,
            _ => Self::Stop,
        }
    }
}

#[derive(Clone)]
pub struct Token {
    pub cells: Range<usize>,
    pub gap: Gap,
}

#[derive(Default)]
pub struct Tokens {
    /// The tokens, with nothing between them.
    pub cells: Vec<Cell>,
    pub tokens: Vec<Token>,
    /// Where the token that is being written starts.
    start: usize,
}

impl Tokens {
    pub fn clear(&mut self) {
        self.cells.clear();
        self.tokens.clear();
        self.start = 0;
    }

    #[inline]
    pub fn cells(&self, token: &Token) -> &[Cell] {
        &self.cells[token.cells.clone()]
    }

    #[inline]
    fn end_token(&mut self) {
        let cells = std::mem::replace(&mut self.start, self.cells.len())..self.cells.len();
        if !cells.is_empty() {
            self.tokens.push(Token { cells, gap: Gap::Stop });
        }
    }

    /// Finds the gaps in `source`, which is what `basic` read, and takes its spans for the tokens'.
    pub fn finish(&mut self, source: &[Cell]) {
        self.end_token();
        for token in self.tokens.iter_mut().skip(1) {
            let start = token.cells.start;
            let between =
                self.cells[start - 1].from.end as usize..self.cells[start].from.start as usize;
            token.gap = source.get(between).map_or(Gap::None, Gap::of);
        }
        for cell in &mut self.cells {
            cell.from = cells::origin(&source[cell.from.range()]);
        }
    }

    /// Takes the hyphens of `3-4-2021` and `2021-03-04` for slashes, so that a date is one word.
    pub fn mark_dates(&mut self) {
        let is_hyphenated = |tokens: &[Token], at: usize| {
            tokens.get(at).is_some_and(|token| token.gap == Gap::Hyphen)
        };
        for at in 0..self.tokens.len().saturating_sub(2) {
            if [0, 1, 2, 3].map(|step| is_hyphenated(&self.tokens, at + step))
                == [false, true, true, false]
            {
                let value = |step: usize| {
                    let digits =
                        Some(self.cells(&self.tokens[at + step])).filter(|it| it.len() <= 4)?;
                    digits
                        .iter()
                        .try_fold(0, |value, it| Some(10 * value + u32::from(it.decimal()?)))
                };
                if let [Some(1900..2100), Some(1..=12), Some(1..=31)]
                | [Some(1..=12), Some(1..=31), Some(1900..2100)]
                | [Some(1..=31), Some(1..=12), Some(1900..2100)] = [0, 1, 2].map(value)
                {
                    self.tokens[at + 1..at + 3].iter_mut().for_each(|token| token.gap = Gap::Slash);
                }
            }
        }
    }

    /// Joins the two numbers of a fraction. `basic` cuts at every slash, which would make `1/2`
    /// equal to `1-2`.
    pub fn join_fractions(&mut self) {
        if self.tokens.iter().all(|token| token.gap != Gap::Slash) {
            return;
        }
        let (end, mut kept) = (self.cells.len(), 0);
        for at in 0..self.tokens.len() {
            let Token { cells, gap } = self.tokens[at].clone();
            let start = self.cells.len();
            let is_fraction = gap == Gap::Slash
                && self.cells[cells.start - 1].is_digit()
                && self.cells[cells.start].is_digit();
            if is_fraction {
                self.cells.push(Cell::new('/', self.cells[cells.start].from));
            } else {
                self.tokens[kept] = Token { cells: start - end..0, gap };
                kept += 1;
            }
            self.cells.extend_from_within(cells);
            self.tokens[kept - 1].cells.end = self.cells.len() - end;
        }
        self.cells.drain(..end);
        self.tokens.truncate(kept);
    }
}

impl Output for Tokens {
    const KEEPS_SPANS: bool = true;

    #[inline]
    fn push(&mut self, point: u32, from: Span) {
        if point == ' '.into() {
            self.end_token();
        } else {
            self.cells.push(Cell { point, from });
        }
    }

    #[inline]
    fn push_ascii(&mut self, ascii: &[u8], start: usize) {
        for (&byte, at) in ascii.iter().zip(start..) {
            self.push(byte.into(), Span::new(at, at + 1));
        }
    }

    fn push_str(&mut self, text: &str, from: Span) {
        text.chars().for_each(|character| self.push(character.into(), from));
    }
}
