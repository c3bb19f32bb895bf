//! Tells a number's minus or leading point from punctuation, where `basic` would drop it and so
//! change the value.

use icu_properties::CodePointSetData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup as Group, TerminalPunctuation};

use crate::text::normalize::Span;
use crate::text::normalize::basic::{self, may_begin_number};
use crate::text::normalize::cells::{self, after, push_str};

type Cell = cells::Cell<Span>;

/// The codes of the common currencies.
pub const CURRENCY_CODES: &str =
    "usd eur gbp jpy cny inr cad aud chf nzd hkd sgd sek nok dkk krw brl mxn zar";

/// Yields the currencies that are written in letters before an amount.
pub fn currency_prefixes() -> impl Iterator<Item = &'static str> {
    CURRENCY_CODES.split(' ').chain(["aed", "kr", "pln", "r", "rm", "rmb", "rp", "rs", "rub"])
}

/// Returns whether a character is a dash short enough to join two words.
pub fn is_hyphen(point: u32) -> bool {
    matches!(point, 0x2D | 0x2010..=0x2013 | 0x2212 | 0xFE63 | 0xFF0D)
}

/// Returns whether a character is a dash of any length.
pub fn is_dash(point: u32) -> bool {
    is_hyphen(point) || char::from_u32(point).and_then(basic::hyphen).is_some()
}

/// Appends the hyphen at `at` in a form that `basic` reads rightly, if it is not in one.
pub fn rewrite_hyphen(cells: &[Cell], at: usize, out: &mut Vec<Cell>) -> Option<usize> {
    let (hyphen, start) = (cells[at], prefix_end(cells, at + 1));
    let digit = after(cells, start, ".").unwrap_or(start);
    cells.get(digit)?.decimal()?;
    let is_apart = may_begin_number(out, out.len());
    if is_apart || may_be_minus(hyphen, out) {
        if start > at + 1 {
            // `basic` keeps a minus sign anywhere, but a hyphen only where a digit comes next.
            push_str(out, "−", hyphen.from);
        } else {
            out.extend((!is_apart).then_some(Cell::new(' ', hyphen.from)));
            out.push(hyphen);
        }
    } else if hyphen.is('−') && ends_in_quantity(out) {
        // The minus sign of `20−30` is typed for a dash.
        push_str(out, "-", hyphen.from);
    } else {
        return None;
    }
    Some(at + 1)
}

/// Returns whether the last word of a text has a digit, or a sign that follows one.
fn ends_in_quantity(text: &[Cell]) -> bool {
    let mut word = text.iter().rev().take_while(|cell| !cell.is_space());
    word.any(|cell| cell.is_digit() || cell.is('%') || cell.is('°'))
}

/// Returns the end of what may stand between a minus and its digits: `$`, `US$ `, `Rs. ` or
/// Turkish `%`. That is `start` if there is nothing.
fn prefix_end(cells: &[Cell], start: usize) -> usize {
    let is_letter = |cell: &&Cell| cell.char().is_ascii_alphabetic();
    // No code of a country or a currency has more letters.
    let end = start + cells[start..].iter().take(3).take_while(is_letter).count();
    let letters = || cells[start..end].iter().map(|cell| cell.char().to_ascii_lowercase());
    let is_code = || currency_prefixes().any(|code| code.chars().eq(letters()));
    let end = match cells.get(end) {
        Some(sign) if sign.category() == GeneralCategory::CurrencySymbol => end + 1,
        Some(sign) if sign.is('%') && end == start => end + 1,
        Some(next) if end > start && !is_letter(&next) && is_code() => {
            after(cells, end, ".").unwrap_or(end)
        }
        _ => return start,
    };
    end + usize::from(cells.get(end).is_some_and(|cell| cell.is_space()))
}

/// Returns whether a hyphen that touches the end of `text` can be the sign of a number after it.
fn may_be_minus(hyphen: Cell, text: &[Cell]) -> bool {
    match text {
        // Two hyphens are one dash, as in `5--10`, unless they follow a negative number.
        [word @ .., last] if last.point == hyphen.point => ends_in_negative(word),
        [.., last] if is_dash(last.point) || last.is('/') || ends_clause(last.char()) => true,
        [.., before, last] if before.is('.') && last.is('.') => true,
        // Marks at the start of a word open it, as in `¿-5` and `»-5«`.
        _ => text.iter().rfind(|it| !it.is_in(Group::Punctuation)).is_none_or(|it| it.is_space()),
    }
}

/// Returns whether a mark surely ends a clause. ASCII's also end short forms, as in `a.m.-5 p.m.`.
fn ends_clause(mark: char) -> bool {
    mark == '…' || !mark.is_ascii() && CodePointSetData::new::<TerminalPunctuation>().contains(mark)
}

/// Returns whether the last word of a rewritten text is a negative number, as `-5` and `-5°C` are.
fn ends_in_negative(text: &[Cell]) -> bool {
    text.iter().rposition(|cell| cell.is_space() || is_hyphen(cell.point)).is_some_and(|sign| {
        (text[sign].is('−') || is_hyphen(text[sign].point) && may_begin_number(text, sign))
            && text[sign..].iter().any(|cell| cell.is_digit())
    })
}

/// Returns whether a point after `text` begins a number, as in `.25-.5`, `.5/.25` and `2x.5`.
pub fn may_lead_decimals(text: &[Cell]) -> bool {
    match text {
        [.., last] if is_dash(last.point) || last.is('/') => true,
        [.., digit, last] => digit.is_digit() && matches!(last.char(), 'x' | 'X'),
        _ => false,
    }
}
