//! Finds the tokens of everyday English in one pass: words, numerals, tags, and the marks around
//! them.
//!
//! Tests hold the result equal to that of `basic`, which reads any other text.

use super::tokens::{Gap, Token, Tokens};
use crate::text::normalize::Span;
use crate::text::normalize::cells::Cell;

/// Replaces `tokens` with those of `text`, which stands at `start` in the source. Returns whether
/// the text was simple enough.
pub fn find_tokens<U: Copy + Into<u32>>(text: &[U], start: usize, tokens: &mut Tokens) -> bool {
    let char_at =
        |at: usize| text.get(at).map_or(' ', |&it| char::from_u32(it.into()).unwrap_or_default());
    tokens.clear();
    let (mut at, mut gap) = (0, Gap::Stop);
    while at < text.len() {
        let first = at;
        match char_at(at) {
            '$' | '%' | '€' | '£' => at += 1,
            letter if letter.is_ascii_alphanumeric() => at = word_end(at, char_at),
            // A tag between spaces is dropped, and a mark after it adds to the gap.
            '<' if gap >= Gap::Space => {
                let end = (at + 1..text.len())
                    .find(|&at| !char_at(at).is_ascii_alphabetic())
                    .unwrap_or(at);
                let (next, after) = read_gap(end + 1, char_at);
                if end == at + 1 || char_at(end) != '>' || after < Gap::Space {
                    return false;
                }
                let has_two_marks = gap > Gap::Space && after > Gap::Space;
                (at, gap) = (next, if has_two_marks { Gap::Stop } else { gap.max(after) });
                continue;
            }
            _ => return false,
        }
        let cell = |(&unit, at): (&U, usize)| {
            let is_capital = unit.into().wrapping_sub('A'.into()) < 26;
            Cell::new(unit.into() | u32::from(is_capital) << 5, Span::new(at, at + 1))
        };
        let before = tokens.cells.len();
        tokens.cells.extend(text[first..at].iter().zip(start + first..start + at).map(cell));
        tokens.tokens.push(Token { cells: before..tokens.cells.len(), gap });
        (at, gap) = read_gap(at, char_at);
    }
    true
}

/// Returns the end of the gap that follows a token at `at`, and its kind.
#[inline]
fn read_gap(at: usize, char_at: impl Fn(usize) -> char) -> (usize, Gap) {
    let is_alphanumeric = |at: usize| char_at(at).is_ascii_alphanumeric();
    match (char_at(at), char_at(at + 1)) {
        (' ', _) => (at + 1, Gap::Space),
        (',', ' ') => (at + 2, Gap::Comma),
        ('.' | '?' | '!' | ';' | ':' | '-' | '…' | '\'', ' ') => (at + 2, Gap::Stop),
        ('-', _) if is_alphanumeric(at - 1) && is_alphanumeric(at + 1) => (at + 1, Gap::Hyphen),
        ('.' | '-' | '\'', '.' | '?' | ',' | '…') if char_at(at + 2) == ' ' => {
            (at + 3, Gap::Stop)
        }
        _ => (at, Gap::None),
    }
}

/// Returns the end of the letters and digits at `at`, such as `q4`, `it's`, `R&D`, `U.S` or `1,500.25`.
#[inline]
fn word_end(mut at: usize, char_at: impl Fn(usize) -> char) -> usize {
    let is_initial = |at: usize| {
        char_at(at).is_ascii_alphabetic()
            && [at.wrapping_sub(1), at + 1].iter().all(|&at| !char_at(at).is_ascii_alphanumeric())
    };
    loop {
        while char_at(at).is_ascii_alphanumeric() {
            at += 1;
        }
        let goes_on = match char_at(at) {
            '\'' | '&' => char_at(at + 1).is_ascii_alphabetic(),
            '.' if is_initial(at - 1) && is_initial(at + 1) => true,
            '.' | ',' | ':' => char_at(at - 1).is_ascii_digit() && char_at(at + 1).is_ascii_digit(),
            _ => false,
        };
        if !goes_on {
            return at;
        }
        at += 1;
    }
}
