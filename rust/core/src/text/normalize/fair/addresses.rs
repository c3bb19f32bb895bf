//! Writes out the marks of e-mail and web addresses, since each is said and changes the address.

use icu_properties::props::GeneralCategoryGroup as Group;

use crate::text::normalize::Span;
use crate::text::normalize::basic::latin_spelling;
use crate::text::normalize::cells::{self, CellBuffer, after, push_str};

type Cell = cells::Cell<Span>;

/// With no `@`, `://` or `www.`, only these make an address. A point may be a full stop.
const DOMAINS: [&str; 7] = [".com", ".org", ".net", ".gov", ".edu", ".io", ".co.uk"];

pub fn spell_marks(buffer: &mut CellBuffer<Span>) {
    let has_inner_point = |pair: &[Cell]| pair[0].is('.') && pair[1].is_in(Group::Letter);
    if !buffer.cells.windows(2).any(has_inner_point) {
        return;
    }
    buffer.substitute(|cells, at, out| {
        // Two points or more are an ellipsis, which may stand against an address.
        let is_ellipsis = |at: usize| after(cells, at, "..").is_some();
        let goes_on = |&at: &usize| {
            is_alphanumeric(cells[at]) || name_of(cells[at]).is_some() && !is_ellipsis(at)
        };
        let end = is_alphanumeric(cells[at])
            .then(|| at + (at..cells.len()).take_while(goes_on).count())?;
        let (address, rest) = cells[at..end].split_at(address_length(&cells[at..end]));
        for &cell in address {
            match name_of(cell) {
                Some(name) => push_str(out, name, cell.from),
                None => out.push(cell),
            }
        }
        out.extend_from_slice(rest);
        Some(end)
    });
}

fn is_alphanumeric(cell: Cell) -> bool {
    cell.is_digit() || cell.is_in(Group::Letter)
}

/// Returns the word that is said for a mark in an address.
fn name_of(mark: Cell) -> Option<&'static str> {
    Some(match mark.char() {
        '.' => " dot ",
        '@' => " at ",
        '/' => " slash ",
        '-' => " dash ",
        '_' => " underscore ",
        ':' => " colon ",
        _ => return None,
    })
}

/// Returns how much of a run of letters, digits and marks is an address. That may be none of it.
fn address_length(run: &[Cell]) -> usize {
    let length = run.iter().rposition(|&cell| is_alphanumeric(cell) || cell.is('/'));
    let run = &run[..length.map_or(0, |last| last + 1)];
    // Accents are dropped later, and that must not make an address of what was none.
    let in_ascii = |&cell: &Cell| match latin_spelling(cell).map(str::as_bytes) {
        Some(&[letter]) if letter.is_ascii_alphabetic() => letter,
        _ => cell.point.min(0x7F) as u8,
    };
    let text: String =
        run.iter().map(|cell| char::from(in_ascii(cell).to_ascii_lowercase())).collect();
    let has_host =
        |mark| text.split_once(mark).is_some_and(|(_, host): (_, &str)| has_domain(host));
    if has_host("@") || has_host("://") || text.strip_prefix("www.").is_some_and(has_domain) {
        return run.len();
    }
    let ends =
        DOMAINS.iter().flat_map(|domain| text.match_indices(domain)).map(|(at, it)| at + it.len());
    let length = |end: usize| match text.as_bytes().get(end) {
        None | Some(b'/' | b'.') => run.len(),
        // As in `example.com-based`.
        Some(b'-' | b':' | b'0'..=b'9' | 0x7F) => end,
        _ => 0,
    };
    ends.map(length).max().unwrap_or(0)
}

fn has_domain(host: &str) -> bool {
    host.split('.').skip(1).any(|part| part.starts_with(|first: char| first.is_ascii_alphabetic()))
}
