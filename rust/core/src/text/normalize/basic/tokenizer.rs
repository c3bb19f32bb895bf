//! Finds the tokens of a standardized text.
//!
//! The patterns of Python's `werdict.preprocessing.tokenization` state the same rules as regular
//! expressions, for users to build on. A test holds the two equal.

use std::ops::Range;

use icu_properties::props::GeneralCategoryGroup;

use super::classes::{
    BEFORE_NUMBER, CURRENCY, DIGIT, INNER, LETTER, MARK, NUMBER, SPOKEN_SYMBOL, UNSPACED,
    UNSPACED_LETTER, classes, has,
};
use super::korean::split_particles;
use super::standardizing::is_dependent_mark;
use crate::Language;
use crate::text::graphemes::for_each_cluster;
use crate::text::normalize::cells::{Cell, Origin, skip};
use crate::text::traits::{COMPLEX_CLUSTER, EXTENDS_CLUSTER, Traits, traits};

/// The marks that are tokens where punctuation is scored.
pub const PUNCTUATION: &str = ".,!?;:/()-\"“”„«»¡¿…。，、！？：；（）「」『』《》।॥،؛؟۔։።፣။၊។";

#[derive(Clone, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each rule is on or off by itself")]
pub struct Tokenizer {
    /// The characters that part words even between letters.
    splitters: &'static str,
    /// Whether the marks of `PUNCTUATION`, and the line feed, are tokens.
    keeps_punctuation: bool,
    /// Whether a word may hold a colon, as in `Lehrer:innen`, `EU:n` and `S:t`.
    has_inner_colon: bool,
    splits_particles: bool,
    /// For a text that a preset has cut into words: only spaces and `splitters` part tokens.
    is_cut: bool,
}

impl Tokenizer {
    fn splitting_at(splitters: &'static str, language: &Language) -> Self {
        let has_inner_colon = matches!(language.code(), "de" | "fi" | "sv");
        Self { splitters, has_inner_colon, ..Self::default() }
    }

    /// Returns the default tokenizer.
    pub fn words(language: &Language) -> Self {
        Self::splitting_at(if language.code() == "fr" { "-/'" } else { "-/" }, language)
    }

    pub fn with_punctuation() -> Self {
        Self { keeps_punctuation: true, ..Self::default() }
    }

    /// Returns the tokenizer for key terms, which finds `Crohn` in `Crohn's`, and a Korean noun
    /// before its particle.
    pub fn key_terms(language: &Language) -> Self {
        Self { splits_particles: language.code() == "ko", ..Self::splitting_at("-/'", language) }
    }

    pub fn key_terms_after_preset(language: &Language) -> Self {
        Self { splitters: "'", is_cut: true, ..Self::key_terms(language) }
    }

    /// Returns the tokenizer for acronyms and codes, which keeps hyphens inside a word.
    pub fn complex_terms(language: &Language) -> Self {
        Self::splitting_at("/'", language)
    }

    #[inline]
    pub(super) fn for_each_token<S: Origin>(
        &self,
        cells: &[Cell<S>],
        mut emit: impl FnMut(Range<usize>),
    ) {
        let mut at = 0;
        while at < cells.len() {
            let (end, is_token) = match self.token_end(cells, at) {
                Some(end) => (end, true),
                None => (control_end(cells, at).unwrap_or(at + 1), false),
            };
            if is_token && self.splits_particles {
                split_particles(cells, at..end, &mut emit);
            } else if is_token {
                emit(at..end);
            }
            at = end;
        }
    }

    /// Returns where the token that begins at `at` ends, if one does.
    #[inline]
    fn token_end<S: Origin>(&self, cells: &[Cell<S>], at: usize) -> Option<usize> {
        let (cell, class) = (cells[at], classes(cells[at]));
        if self.is_cut {
            let end = skip(cells, at, |cell| !cell.is(' ') && !self.splits_at(cell));
            return (end > at).then_some(end);
        }
        if class & LETTER != 0 {
            return Some(self.word_end(cells, at));
        }
        if class & UNSPACED_LETTER != 0 {
            return (!is_dependent_mark(cell)).then(|| cluster_end(cells, at));
        }
        if cell.is(' ') || control_end(cells, at).is_some() {
            return None;
        }
        if let Some(digit) = first_digit(cells, at) {
            return Some(self.word_end(cells, digit));
        }
        let is_sign_of_amount = cell.is('-')
            && class_at(cells, at + 1) & CURRENCY != 0
            && class_at(cells, at + 2) & DIGIT != 0
            && may_begin_number(cells, at);
        tag_end(cells, at).or((self.stands_alone(cell) || is_sign_of_amount).then_some(at + 1))
    }

    /// Returns where the word at `start` ends. A word is runs of letters with punctuation between
    /// them.
    #[inline]
    fn word_end<S: Origin>(&self, cells: &[Cell<S>], start: usize) -> usize {
        let mut end = letters_end(cells, start);
        while end < cells.len() && !cells[end].is(' ') {
            let is_ellipsis = |at: usize| cells[at].is('.') && is_at(cells, at + 1, '.');
            let is_link = |&at: &usize| self.is_inner(cells[at]) && !is_ellipsis(at);
            let mut next = end + (end..cells.len()).take_while(is_link).count();
            if next == end || class_at(cells, next) & LETTER == 0 {
                next = end + 1;
                let is_in_number = matches!(cells[end].char(), '.' | ',' | ':' | '．' | '٫')
                    && has(cells[end - 1], DIGIT)
                    && class_at(cells, next) & (DIGIT | LETTER) == DIGIT | LETTER;
                if !is_in_number {
                    break;
                }
            }
            end = letters_end(cells, next);
        }
        end
    }

    fn splits_at<S: Origin>(&self, cell: Cell<S>) -> bool {
        self.splitters.bytes().any(|splitter| cell.point == splitter.into())
    }

    fn is_kept_mark<S: Origin>(&self, cell: Cell<S>) -> bool {
        self.keeps_punctuation && (cell.is('\n') || PUNCTUATION.contains(cell.char()))
    }

    /// Returns whether a word goes on across this character, if a letter follows.
    pub(super) fn is_inner<S: Origin>(&self, cell: Cell<S>) -> bool {
        classes(cell) & (INNER | SPOKEN_SYMBOL) == INNER
            && !self.splits_at(cell)
            && !self.is_kept_mark(cell)
            || self.has_inner_colon && cell.is(':')
    }

    /// Returns whether this character is a token where it is outside a word. Some are punctuation
    /// to Unicode, but are read aloud.
    pub(super) fn stands_alone<S: Origin>(&self, cell: Cell<S>) -> bool {
        self.is_cut
            || has(cell, SPOKEN_SYMBOL)
            || matches!(cell.char(), '&' | '＆' | '@' | '#' | '§')
            || self.is_kept_mark(cell)
    }
}

#[inline]
fn class_at<S: Origin>(cells: &[Cell<S>], at: usize) -> Traits {
    cells.get(at).map_or(0, |&cell| classes(cell))
}

#[inline]
fn is_at<S: Origin>(cells: &[Cell<S>], at: usize, character: char) -> bool {
    cells.get(at).is_some_and(|cell| cell.is(character))
}

/// Returns the end of a run of letters and digits with their marks. A joiner before a mark belongs
/// to it too.
#[inline]
fn letters_end<S: Origin>(cells: &[Cell<S>], mut at: usize) -> usize {
    loop {
        at = skip(cells, at, |cell| has(cell, LETTER | MARK));
        let is_joiner = is_at(cells, at, '\u{200C}') || is_at(cells, at, '\u{200D}');
        if !is_joiner || class_at(cells, at + 1) & MARK == 0 {
            return at;
        }
        at += 2;
    }
}

/// Returns the end of the grapheme cluster at `start`.
#[inline]
fn cluster_end<S: Origin>(cells: &[Cell<S>], start: usize) -> usize {
    let is = |at: usize, wanted| cells.get(at).is_some_and(|cell| traits(cell.point) & wanted != 0);
    let end = skip(cells, start + 1, |cell| traits(cell.point) & EXTENDS_CLUSTER != 0);
    if !is(start, COMPLEX_CLUSTER) && !is(end, COMPLEX_CLUSTER) {
        return end;
    }
    // The library reads a window, which doubles until the cluster ends inside it.
    let mut window = 8;
    loop {
        let points: Vec<u32> = cells[start..].iter().take(window).map(|cell| cell.point).collect();
        let mut len = None;
        for_each_cluster(&points, COMPLEX_CLUSTER, |cluster| len = len.or(Some(cluster.end)));
        match len.unwrap_or(1) {
            len if len < window => return start + len,
            _ => window *= 2,
        }
    }
}

/// Returns the place of the first digit, if a sign or a point at `at` begins a number: `-5`, `.5`,
/// `-.5`.
fn first_digit<S: Origin>(cells: &[Cell<S>], at: usize) -> Option<usize> {
    let digit = match cells[at].char() {
        '-' | '−' => at + 1 + usize::from(is_at(cells, at + 1, '.')),
        '.' if class_at(cells, at.wrapping_sub(1)) & UNSPACED == 0 => at + 1,
        _ => return None,
    };
    let is_digit = class_at(cells, digit) & (DIGIT | LETTER) == DIGIT | LETTER;
    (is_digit && may_begin_number(cells, at)).then_some(digit)
}

/// Returns whether a hyphen or a point at `at` may begin a number: not after a word, nor after a
/// unit as in `5%-10%`.
pub fn may_begin_number<S: Origin>(cells: &[Cell<S>], at: usize) -> bool {
    let Some(&before) = cells[..at].last() else { return true };
    let may_be_unit = has(before, CURRENCY | UNSPACED) || before.is('"') || before.is('\'');
    has(before, BEFORE_NUMBER)
        && !(may_be_unit && class_at(cells, at.wrapping_sub(2)) & NUMBER != 0)
}

/// Returns the end of a tag such as `<unk>` or `</s>`.
fn tag_end<S: Origin>(cells: &[Cell<S>], at: usize) -> Option<usize> {
    let name = cells[at].is('<').then(|| at + 1 + usize::from(is_at(cells, at + 1, '/')))?;
    cells.get(name).filter(|first| first.is('_') || first.is_in(GeneralCategoryGroup::Letter))?;
    let in_name = |cell| has(cell, LETTER | UNSPACED_LETTER | MARK) || cell.is('_') || cell.is('-');
    let end = skip(cells, name, in_name);
    let end = end + usize::from(is_at(cells, end, '/'));
    is_at(cells, end, '>').then_some(end + 1)
}

/// Returns the end of a recognizer's control token such as `<|en|>`, which is not speech.
#[inline]
fn control_end<S: Origin>(cells: &[Cell<S>], at: usize) -> Option<usize> {
    if !cells[at].is('<') || !is_at(cells, at + 1, '|') {
        return None;
    }
    let in_name = |cell: Cell<S>| !cell.char().is_whitespace() && !"|<>".contains(cell.char());
    let end = skip(cells, at + 2, in_name);
    (is_at(cells, end, '|') && is_at(cells, end + 1, '>')).then_some(end + 2)
}
