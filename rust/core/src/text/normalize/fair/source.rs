//! What must be done to a text before `basic` reads it.

use icu_properties::props::{GeneralCategory, GeneralCategoryGroup as Group};
use unicode_normalization::char::decompose_compatible;

use crate::text::normalize::Span;
use crate::text::normalize::cells::{self, CellBuffer, origin, push_str, skip};

type Cell = cells::Cell<Span>;

pub fn prepare(buffer: &mut CellBuffer<Span>) {
    let are_marks = |pair: &[Cell]| pair.iter().all(|cell| matches!(cell.char(), '-' | '.'));
    if buffer.cells.iter().any(|cell| cell.point >= 0x80 || matches!(cell.char(), '<' | '[' | '/'))
        || buffer.cells.windows(2).any(are_marks)
    {
        buffer.substitute(|cells, at, out| match cells[at].char() {
            '<' | '＜' => remove_tag(cells, at, ['>', '＞'], out),
            '[' | '［' => remove_tag(cells, at, [']', '］'], out),
            '|' if follows_indic_letter(out) => {
                push_str(out, "।", cells[at].from);
                Some(at + 1)
            }
            // `basic` would drop these two, and so change the value.
            '.' if is_hidden_point(cells, at) => {
                push_str(out, "0.", cells[at].from);
                Some(at + 1)
            }
            '-' | '−' if is_hidden_minus(cells, at) => {
                push_str(out, " -", cells[at].from);
                Some(at + 1)
            }
            ..'\u{80}' => None,
            _ => spell(cells, at, out).then_some(at + 1),
        });
    }
}

fn is_dash(cell: Cell) -> bool {
    cell.category() == GeneralCategory::DashPunctuation || cell.is('−')
}

/// Returns whether the point at `at` begins a number straight after a dash, as in `.25-.5`, or on
/// either side of a slash.
fn is_hidden_point(cells: &[Cell], at: usize) -> bool {
    let end = skip(cells, at + 1, |cell| cell.decimal().is_some());
    let last = cells[..at].last();
    end > at + 1
        && (last.is_some_and(|&last| is_dash(last) || last.is('/'))
            || last.is_none_or(opens_number) && cells.get(end).is_some_and(|next| next.is('/')))
}

/// Returns whether a sign or a point after this character is the start of a number.
fn opens_number(cell: &Cell) -> bool {
    cell.is_space() || "([\"“=$".contains(cell.char())
}

/// Returns whether the hyphen at `at` is a number's sign straight after a dash, an ellipsis or a
/// number's slash.
fn is_hidden_minus(cells: &[Cell], at: usize) -> bool {
    let leads_digits =
        |cell: &Cell| cell.is('.') || cell.category() == GeneralCategory::CurrencySymbol;
    let first = cells[at + 1..].iter().take(3).find(|cell| !leads_digits(cell));
    let is_in_amount = |cell: &Cell| {
        cell.is_digit() || matches!(cell.char(), ',' | '%' | '°') || leads_digits(cell)
    };
    first.is_some_and(|first| first.decimal().is_some())
        && match &cells[..at] {
            // Two hyphens are one dash, as in `5--10`, unless they follow a negative number.
            [before @ .., last] if last.is('-') && cells[at].is('-') => {
                let length = before.iter().rev().take_while(|cell| is_in_amount(cell)).count();
                length > 0
                    && matches!(&before[..before.len() - length], [rest @ .., sign]
                        if matches!(sign.char(), '-' | '−') && rest.last().is_none_or(opens_number))
            }
            [.., before, last] if before.is('.') && last.is('.') => true,
            [.., before, last] if last.is('/') => is_in_amount(before),
            [.., last] => is_dash(*last) || last.is('…'),
            [] => false,
        }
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
