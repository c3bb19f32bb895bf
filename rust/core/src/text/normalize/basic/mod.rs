//! The `basic` preset, whose three stages are also those of a `Dataset`'s built-in pipelines.
//!
//! A text is *standardized*, cut into tokens, and each token is *folded*. No stage looks across a
//! space, except to give a mark back to the letter before it.

mod accents;
mod classes;
mod folding;
mod korean;
mod quick;
mod standardizing;
mod steps;
mod tokenizer;

pub use accents::{Accents, count_accents};
pub use folding::Folding;
pub(crate) use folding::latin_spelling;
pub(crate) use standardizing::hyphen;
pub use steps::Step;
pub(crate) use tokenizer::may_begin_number;
pub use tokenizer::{PUNCTUATION, Tokenizer};

use fearless_simd::Level;

use super::cells::{CellBuffer, Origin, Writer};
use super::{Output, Span};
use crate::Language;
use classes::{UNSPACED, any_classes, has};
use quick::QuickRoute;

#[derive(Clone)]
pub struct Basic {
    standardizes: bool,
    /// Without one, the whole text is one token.
    tokenizer: Option<(Tokenizer, QuickRoute)>,
    folding: Option<Folding>,
    joins: Joins,
}

/// Which tokens that touched are written without a space.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Joins {
    None,
    /// A grapheme of a script without spaces and its neighbour, so that a segmented word is whole.
    Unspaced,
    /// Also such as `$` and `5`.
    All,
}

#[derive(Default)]
pub struct Scratch {
    untraced: CellBuffers<()>,
    traced: CellBuffers<Span>,
    quick: quick::Buffers,
}

impl Scratch {
    pub fn new(level: Level) -> Self {
        Self { quick: quick::Buffers::new(level), ..Self::default() }
    }
}

#[derive(Default)]
struct CellBuffers<S> {
    text: CellBuffer<S>,
    token: CellBuffer<S>,
}

impl Basic {
    /// Returns the preset, with all three stages.
    pub fn new(language: &Language, joins: Joins) -> Self {
        let (tokenizer, folding) = (Tokenizer::words(language), Folding::new(language, true));
        Self { joins, ..Self::of_stages(true, Some(tokenizer), Some(folding)) }
    }

    /// Returns a normalizer that runs only the given stages.
    pub fn of_stages(
        standardizes: bool,
        tokenizer: Option<Tokenizer>,
        folding: Option<Folding>,
    ) -> Self {
        let tokenizer = tokenizer.map(|tokenizer| {
            let quick = QuickRoute::new(&tokenizer, folding.as_ref());
            (tokenizer, quick)
        });
        Self { standardizes, tokenizer, folding, joins: Joins::None }
    }

    /// Writes the normalized words of `text`, which is ASCII bytes or code points.
    pub fn normalize<U: Copy + Into<u32>, O: Output>(
        &self,
        text: &[U],
        scratch: &mut Scratch,
        out: &mut O,
    ) {
        self.write(text, 0, scratch, &mut Writer::new(out));
    }

    /// Adds the words of `text`, which stands at `start` in the source, to those of `writer`.
    pub(super) fn write<U: Copy + Into<u32>, O: Output>(
        &self,
        text: &[U],
        start: usize,
        Scratch { untraced, traced, quick }: &mut Scratch,
        writer: &mut Writer<O>,
    ) {
        let is_ascii = size_of::<U>() == 1;
        match &self.tokenizer {
            _ if O::KEEPS_SPANS => self.by_rules(text, start, traced, writer),
            Some((_, route)) if is_ascii => route.write(text, quick, writer, |piece, writer| {
                self.by_rules(piece, 0, untraced, writer);
            }),
            None if is_ascii && self.folding.is_none() && !text.iter().any(is_backtick) => {
                quick.words.clear();
                quick.words.extend(text.iter().map(|&unit| unit.into() as u8));
                writer.ascii(&quick.words, start);
            }
            _ => self.by_rules(text, start, untraced, writer),
        }
    }

    /// Runs the stages on `text` in full, without the quick route.
    fn by_rules<U: Copy + Into<u32>, S: Origin, O: Output>(
        &self,
        text: &[U],
        start: usize,
        CellBuffers { text: buffer, token: folded }: &mut CellBuffers<S>,
        writer: &mut Writer<O>,
    ) {
        buffer.load(text, start);
        let mut any = any_classes(&buffer.cells);
        if self.standardizes && standardizing::standardize(buffer, any) {
            any = any_classes(&buffer.cells);
        }
        let (cells, mut end, mut follows_unspaced) = (&buffer.cells, None, false);
        let mut write = |place: std::ops::Range<usize>| {
            let touches = end.replace(place.end) == Some(place.start);
            let is_unspaced = self.joins == Joins::Unspaced && has(cells[place.start], UNSPACED);
            let is_beside_unspaced =
                std::mem::replace(&mut follows_unspaced, is_unspaced) || is_unspaced;
            let token = match &self.folding {
                Some(folding) => folding.fold(&cells[place], any, folded),
                None => &cells[place],
            };
            match token {
                [] => {}
                _ if touches && (self.joins == Joins::All || is_beside_unspaced) => {
                    writer.attach(token);
                }
                _ => writer.word(token),
            }
        };
        match &self.tokenizer {
            Some((tokenizer, _)) => tokenizer.for_each_token(cells, write),
            None => write(0..cells.len()),
        }
    }
}

/// Returns whether this is a backtick, the only ASCII character that standardizing changes.
fn is_backtick<U: Copy + Into<u32>>(&unit: &U) -> bool {
    unit.into() == '`'.into()
}
