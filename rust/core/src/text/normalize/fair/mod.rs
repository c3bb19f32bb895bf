//! Forgives how a thing is written, and never equates different quantities or drops a content word.
//!
//! It works on the tokens of `basic`, and sees one text at a time. What can be read in several
//! ways is left for `reconcile`, which sees both sides.

mod addresses;
mod amounts;
mod digits;
mod folds;
mod pieces;
mod quantities;
mod quick;
mod separators;
mod signs;
mod source;
mod spoken;
mod table;
mod times;
mod tokens;
mod vocabulary;
mod words;

use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::Level;

use super::basic::{self, Basic, Folding, Tokenizer};
use super::cells::{Cell, CellBuffer, Writer};
use super::cutter::{Cutter, Rules};
use super::shortcuts::Shortcuts;
use super::{Output, Span};
use crate::Language;
use crate::text::is_written_unspaced;
use digits::Digits;
use folds::Fold;
pub(crate) use signs::{CURRENCY_CODES, is_dash, is_hyphen};
pub(crate) use spoken::{Ending, Spoken};
pub(crate) use tokens::Gap;
use tokens::Tokens;
pub(crate) use vocabulary::{CAPITAL_SYMBOLS, Cardinal, Kind, UNITS, ordinal_suffix};
pub(crate) use words::Words;

#[derive(Clone)]
pub struct Fair {
    basic: Basic,
    is_english: bool,
    fold: Option<Fold>,
    thousands_mark: Option<char>,
    /// Whether a grapheme of a script without spaces stays against the token that it touched.
    joins: bool,
}

#[derive(Default)]
pub struct Scratch {
    cutter: Cutter,
    workspace: Workspace,
}

impl Scratch {
    /// Makes the buffers. With no `level`, no shortcut is taken, and the words are the same.
    pub fn new(level: Option<Level>) -> Self {
        let workspace = Workspace { skips_quick_route: level.is_none(), ..Workspace::default() };
        Self { cutter: Cutter::new(level), workspace }
    }
}

#[derive(Default)]
struct Workspace {
    skips_quick_route: bool,
    source: CellBuffer<Span>,
    points: Vec<u32>,
    basic: basic::Scratch,
    tokens: Tokens,
    words: Words,
    digits: Digits,
    folded: Vec<Cell<Span>>,
}

impl Fair {
    pub fn new(language: &Language, joins: bool) -> Self {
        let (folding, code) = (Folding::new(language, true).repeatable(), language.code());
        let basic = Basic::of_stages(true, Some(Tokenizer::words(language)), Some(folding));
        let thousands_mark = separators::thousands_mark(code);
        Self { basic, is_english: code == "en", fold: Fold::of(code), thousands_mark, joins }
    }

    /// Returns the English words of `source[span]` as they are before any quantity is read.
    pub(crate) fn words<'a>(
        &self,
        source: &[u32],
        span: Span,
        scratch: &'a mut Scratch,
    ) -> &'a mut Words {
        scratch.workspace.read_words(self, &source[span.range()], span.start as usize);
        &mut scratch.workspace.words
    }

    /// Writes the normalized words of `text`, which is ASCII bytes or code points.
    pub fn normalize<U: Copy + Into<u32>, O: Output>(
        &self,
        text: &[U],
        scratch: &mut Scratch,
        out: &mut O,
    ) {
        static SHORTCUTS: OnceLock<Shortcuts> = OnceLock::new();
        let Scratch { cutter, workspace } = scratch;
        if self.is_english {
            let shortcuts = SHORTCUTS.get_or_init(|| table::shortcuts(self));
            cutter.normalize(text, shortcuts, &mut English { preset: self, text, workspace }, out);
        } else {
            workspace.other(self, text, &mut Writer::new(out));
        }
    }
}

impl Workspace {
    /// Finds the tokens of `text`, which stands at `start` in the source.
    fn find_tokens<U: Copy + Into<u32>>(&mut self, preset: &Fair, text: &[U], start: usize) {
        let may_be_quick = preset.is_english && !self.skips_quick_route;
        if !(may_be_quick && quick::find_tokens(text, start, &mut self.tokens)) {
            self.run_basic(preset, text, start);
        }
        if preset.is_english {
            self.tokens.mark_dates();
        } else if let Some(mark) = preset.thousands_mark {
            separators::join_thousands(&mut self.tokens, mark);
        }
        self.tokens.join_fractions();
    }

    /// Replaces the tokens with those that `basic` finds in `text`.
    fn run_basic<U: Copy + Into<u32>>(&mut self, preset: &Fair, text: &[U], start: usize) {
        self.source.load(text, start);
        source::prepare(&mut self.source);
        if preset.is_english {
            addresses::spell_marks(&mut self.source);
        }
        self.tokens.clear();
        self.points.clear();
        self.points.extend(self.source.cells.iter().map(|cell| cell.point));
        preset.basic.normalize(&self.points, &mut self.basic, &mut self.tokens);
        self.tokens.finish(&self.source.cells);
    }

    fn read_words<U: Copy + Into<u32>>(&mut self, preset: &Fair, text: &[U], start: usize) {
        self.find_tokens(preset, text, start);
        let is_capital =
            |from: Span| matches!(text[from.start as usize - start].into(), 0x41..=0x5A);
        self.words.read(&self.tokens, is_capital);
    }

    /// Applies the English rules, and writes the words.
    fn english<U: Copy + Into<u32>, O: Output>(
        &mut self,
        preset: &Fair,
        text: &[U],
        start: usize,
        writer: &mut Writer<O>,
    ) {
        self.read_words(preset, text, start);
        quantities::write(&self.words, &mut self.digits, preset.joins, writer);
    }

    /// Applies the rules for any other language, and writes the words.
    fn other<U: Copy + Into<u32>, O: Output>(
        &mut self,
        preset: &Fair,
        text: &[U],
        writer: &mut Writer<O>,
    ) {
        self.find_tokens(preset, text, 0);
        let mut follows_unspaced = false;
        for token in &self.tokens.tokens {
            let mut word = self.tokens.cells(token);
            let is_unspaced = preset.joins && is_written_unspaced(word[0].char());
            let may_attach = std::mem::replace(&mut follows_unspaced, is_unspaced) || is_unspaced;
            if let Some(fold) = preset.fold {
                self.folded.clear();
                fold.apply(word, &mut self.folded);
                word = &self.folded;
            }
            match word {
                [] => {}
                // `basic` gives `-` for a minus sign, but would drop it on a second reading.
                [minus] if minus.is('-') => writer.str("−", minus.from),
                _ if may_attach && token.gap == Gap::None => writer.attach(word),
                _ => writer.word(word),
            }
        }
    }
}

struct English<'a, U> {
    preset: &'a Fair,
    text: &'a [U],
    workspace: &'a mut Workspace,
}

impl<U: Copy + Into<u32>, O: Output> Rules<O> for English<'_, U> {
    /// Returns false, since no tag holds a space.
    fn is_in_brackets_after(&mut self, _: Range<usize>) -> bool {
        false
    }

    fn apply(&mut self, stretch: Range<usize>, writer: &mut Writer<O>) {
        self.workspace.english(self.preset, &self.text[stretch.clone()], stretch.start, writer);
    }
}
