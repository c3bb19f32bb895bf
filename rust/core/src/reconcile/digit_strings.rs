//! Numbers that are said in pieces: digit by digit, or in pairs.

use std::ops::Range;

use super::lattice::{Edge, Field, Kind, Lattice, Node, Origin, Standing};
use super::line::{Line, is_digits, is_letter, is_numeral};
use crate::Span;

/// No longer number has readings. An account's has up to 34 characters.
pub const MOST_DIGITS: usize = 40;

/// A string of this many digits, such as a phone number, is the same however it is grouped.
pub const LONG_STRING: usize = 7;

/// More number words than this in one window are a loop or a list, and each is an error of its own.
const MOST_INVENTED: usize = 24;

/// Where a number stands, which decides the pieces that it can be said in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    /// It has pieces from three digits up.
    Alone,
    /// In a code or among hyphens, even two digits are said one by one.
    Code,
    LongString,
}

/// Returns the setting of the number at a place of the line.
pub fn setting(line: &Line, at: usize) -> Setting {
    let is_linked = |at: usize| line.touches(at) || line.is_hyphenated(at);
    let before = at.wrapping_sub(1);
    // What is written counts, since the token of `+` is a word too.
    let last_written = line.written(before).last().and_then(|&point| u8::try_from(point).ok());
    // `45-day` is no code, but `B-45` and `45-67` are.
    let is_code = is_linked(at) && last_written.is_some_and(|last| last.is_ascii_alphanumeric())
        || is_linked(at + 1) && (is_numeral(line.token(at + 1)) || is_letter(line.token(at + 1)))
        || is_code_letter(line.token(before));
    let digits = |at: usize| group_length(line, at);
    let before = (0..at).rev().map_while(digits).take(LONG_STRING);
    let after = (at + 1..).map_while(digits).take(LONG_STRING);
    let is_long =
        digits(at).is_some_and(|own| own + before.chain(after).sum::<usize>() >= LONG_STRING);
    if is_long && !(at.saturating_sub(2)..=at).any(|first| starts_date(line, first)) {
        Setting::LongString
    } else if is_code {
        Setting::Code
    } else {
        Setting::Alone
    }
}

/// Returns whether a date with hyphens starts at a token. `1-11-2020` is no regrouping of
/// `11-1-2020`.
fn starts_date(line: &Line, first: usize) -> bool {
    let fields = [0, 1, 2].map(|step| line.token(first + step));
    let is_date = matches!(
        fields,
        [[_] | [_, _], [_] | [_, _], [b'1' | b'2', _, _, _]]
            | [[b'1' | b'2', _, _, _], [_] | [_, _], [_] | [_, _]]
    );
    is_date
        && [0, 1, 2, 3].map(|step| line.is_hyphenated(first + step)) == [false, true, true, false]
}

/// Returns how many digits a token adds to a string of them. `1,000,000` and `a million` are no
/// part of one.
fn group_length(line: &Line, at: usize) -> Option<usize> {
    match line.token(at) {
        b"oh" | b"o" | b"double" | b"triple" => Some(1),
        token if is_digits(token) => {
            (token.len() <= 4 || line.written(at).len() == token.len()).then_some(token.len())
        }
        _ => None,
    }
}

/// Returns whether a token is one of three or more single digits, which are written as they are
/// said.
pub fn is_among_single_digits(line: &Line, at: usize) -> bool {
    let is_digit = |&at: &usize| matches!(line.token(at), [b'0'..=b'9']);
    let before = (0..at).rev().take(2).take_while(is_digit).count();
    is_digit(&at) && before + (at + 1..at + 3).take_while(is_digit).count() >= 2
}

/// Adds an edge for some digits of the lattice's text, which a wrong number can replace.
pub fn add_field(lattice: &mut Lattice, ends: [Node; 2], digits: Range<usize>, origin: Origin) {
    let field = Field { digits: digits.clone(), is_padded: false };
    lattice.add(ends, Kind::Cardinal, digits, origin).field = Some(field);
}

/// Adds the paths that say some digits of the lattice's text in pieces.
///
/// With `has_hundreds`, three digits can be one and a pair, as in English `two fifty`.
pub fn add_pieces(
    lattice: &mut Lattice,
    [from, to]: [Node; 2],
    digits: Range<usize>,
    setting: Setting,
    has_hundreds: bool,
) {
    let count = digits.len();
    let is_padded = lattice.text[digits.start] == b'0';
    let fewest = match setting {
        Setting::LongString => 1,
        Setting::Alone if !is_padded => 3,
        _ => 2,
    };
    if !(fewest..=MOST_DIGITS).contains(&count) {
        return;
    }
    let origin = if setting == Setting::LongString { Origin::Grouped } else { Origin::Implied };
    let (whole, mut nodes) = (lattice.span, [to; MOST_DIGITS + 1]);
    nodes[0] = from;
    nodes[1..count].fill_with(|| lattice.node());
    for start in 0..count {
        for end in start + 1..=count.min(start + 4) {
            let piece = digits.start + start..digits.start + end;
            let is_said = match lattice.bytes(&piece) {
                [_] => true,
                [b'0', ..] => false,
                [_, _] => count > 3 || setting == Setting::LongString || start == 1 && has_hundreds,
                [.., b'0', b'0'] => setting == Setting::LongString,
                _ => false,
            };
            if is_said {
                if whole.range().len() == count {
                    lattice.span =
                        Span { start: whole.start + start as u32, end: whole.start + end as u32 };
                }
                // Otherwise the spare zero of a tenfold value could stand for a word that was lost.
                let is_in_trailing_zeros =
                    lattice.text[piece.start..digits.end].iter().all(|&it| it == b'0');
                lattice.add([nodes[start], nodes[end]], Kind::Cardinal, piece, origin).standing =
                    if is_in_trailing_zeros { Standing::AsPiece } else { Standing::Always };
            }
        }
    }
    lattice.span = whole;
}

/// Adds each number that the pieces of the hypothesis can be written as.
pub fn add_strings(line: &Line, lattice: &mut Lattice, has_hundreds: bool) {
    if !lattice.edges.iter().any(|edge| edge.kind == Kind::Cardinal) {
        return;
    }
    let is_piece = |lattice: &Lattice, edge: &Edge| {
        let digits = lattice.bytes(&edge.text);
        edge.kind == Kind::Cardinal
            && match edge.origin {
                Origin::Said => digits.len() <= 2 || digits.len() <= 4 && digits.ends_with(b"00"),
                Origin::Grouped => digits.len() == 1,
                Origin::Written | Origin::Implied => false,
            }
    };
    let pieces: Vec<_> =
        lattice.edges.iter().filter(|edge| is_piece(lattice, edge)).cloned().collect();
    let is_few =
        pieces.iter().filter(|piece| piece.origin == Origin::Said).count() <= MOST_INVENTED;
    let mut strings = Vec::new();
    for first in &pieces {
        // The same digits can come by words and by their group, and are followed once.
        strings.clear();
        strings.push((first.to, first.span, lattice.bytes(&first.text).to_vec()));
        let mut next = 0;
        while let Some((node, span, digits)) = strings.get(next).cloned() {
            next += 1;
            for piece in
                pieces.iter().filter(|piece| piece.from == node && piece.origin == first.origin)
            {
                let (digits, span) =
                    ([&digits, lattice.bytes(&piece.text)].concat(), span.union(piece.span));
                let has_round = [first, piece].iter().any(|it| it.text.len() > 2);
                if digits.len() > MOST_DIGITS / 2 || strings.iter().any(|known| known.0 == piece.to)
                {
                    continue;
                }
                let is_usual = match digits.len() {
                    2 => {
                        digits[0] == b'0'
                            || first.origin == Origin::Grouped
                            || is_code_letter(
                                line.token(line.tokens_within(span).start.wrapping_sub(1)),
                            )
                    }
                    3 => first.text.len() == 1 && (has_hundreds || piece.text.len() == 1),
                    length => !has_round || length >= LONG_STRING,
                };
                if is_usual {
                    let is_free = first.origin == Origin::Said
                        && digits.len() >= 3
                        && is_few
                        && is_one_phrase(line, span);
                    lattice.span = span;
                    lattice
                        .add_text([first.from, piece.to], Kind::Cardinal, &digits, first.origin)
                        .standing =
                        if is_free { Standing::Always } else { Standing::ForLikeNumber };
                }
                strings.push((piece.to, span, digits));
            }
        }
    }
}

/// Returns whether a token is a letter that is no English word.
fn is_code_letter(token: &[u8]) -> bool {
    is_letter(token) && !matches!(token, b"a" | b"i")
}

/// Returns whether some of the source is small numbers in words, with no punctuation between them.
fn is_one_phrase(line: &Line, span: Span) -> bool {
    let tokens = line.tokens_within(span);
    let is_large = |at: &usize| is_numeral(line.token(*at)) && line.token(*at).len() > 3;
    let has_two_large = tokens.clone().filter(is_large).count() > 1;
    !has_two_large
        && !tokens.clone().any(|at| line.is_in_digits(at))
        && !tokens.skip(1).any(|at| line.follows_pause(at))
}
