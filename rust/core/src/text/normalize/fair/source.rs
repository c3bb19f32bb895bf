//! What must be done to a text before `basic` reads it.

use icu_properties::props::GeneralCategoryGroup as Group;
use unicode_normalization::char::decompose_compatible;

use super::signs::{self, is_hyphen};
use crate::text::normalize::Span;
use crate::text::normalize::cells::{self, CellBuffer, origin, push_str, skip};

type Cell = cells::Cell<Span>;

pub fn prepare(buffer: &mut CellBuffer<Span>) {
    buffer.substitute(|cells, at, out| {
        let is_at = |at: usize, test: fn(Cell) -> bool| cells.get(at).copied().is_some_and(test);
        let (text, end) = match cells[at].char() {
            '<' | '＜' => return remove_tag(cells, at, ['>', '＞'], out),
            '[' | '［' => return remove_tag(cells, at, [']', '］'], out),
            '|' if follows_indic_letter(out) => ("।", at + 1),
            '+' if is_at(at + 1, |it| it.is('/')) && is_at(at + 2, |it| is_hyphen(it.point)) => {
                ("±", at + 3)
            }
            '.' if is_at(at + 1, |it| it.decimal().is_some()) && signs::may_lead_decimals(out) => {
                ("0.", at + 1)
            }
            mark if is_hyphen(mark.into()) => return signs::rewrite_hyphen(cells, at, out),
            ..'\u{80}' => return None,
            _ => return spell(cells, at, out).then_some(at + 1),
        };
        push_str(out, text, origin(&cells[at..end]));
        Some(end)
    });
}

/// Removes the tag at `at`, if there is one. A tag is one word that starts with a letter, so `[5]`
/// and `<3.5 or >` are none.
fn remove_tag(cells: &[Cell], at: usize, closers: [char; 2], out: &mut Vec<Cell>) -> Option<usize> {
    let start = skip(cells, at + 1, |cell| cell.is('/'));
    cells.get(start).filter(|cell| cell.is_in(Group::Letter))?;
    let in_word = Group::Letter.union(Group::Mark).union(Group::Number);
    let end = skip(cells, start, |cell| cell.is_in(in_word) || cell.is('_') || cell.is('-'));
    let end = skip(cells, end, |cell| cell.is('/'));
    cells.get(end).filter(|cell| closers.contains(&cell.char()))?;
    out.push(Cell::new(' ', origin(&cells[at..=end])));
    Some(end + 1)
}

/// Returns whether the text so far ends in a script whose full stop is a danda, perhaps with a
/// space.
fn follows_indic_letter(text: &[Cell]) -> bool {
    let last = text.iter().rev().take(2).find(|cell| !cell.is_space());
    last.is_some_and(|cell| matches!(cell.char(), '\u{900}'..='\u{B7F}'))
}

/// Appends another spelling of a digit or a sign, if it has one.
fn spell(cells: &[Cell], at: usize, out: &mut Vec<Cell>) -> bool {
    let cell = cells[at];
    let follows_digit = out.last().is_some_and(|last| last.is_digit());
    let is_in_numeral =
        || follows_digit && cells.get(at + 1).is_some_and(|next| next.decimal().is_some());
    match cell.char() {
        '¼'..='¾' | '⅐'..='⅞' => {
            out.extend(follows_digit.then_some(Cell::new(' ', cell.from)));
            decompose_compatible(cell.char(), |part| {
                out.push(Cell::new(if part == '⁄' { '/' } else { part }, cell.from));
            });
        }
        '⁄' | '∕' => push_str(out, "/", cell.from),
        // Armenian writes its marks of question, exclamation and stress inside the word.
        '՞' | '՜' | '՛' => {}
        '～' => push_str(out, "〜", cell.from),
        '℃' => push_str(out, "°C", cell.from),
        '℉' => push_str(out, "°F", cell.from),
        '٫' if is_in_numeral() => push_str(out, ".", cell.from),
        '٬' if is_in_numeral() => push_str(out, ",", cell.from),
        _ => match cell.decimal() {
            Some(digit) => out.push(Cell::new(b'0' + digit, cell.from)),
            None => return false,
        },
    }
    true
}
