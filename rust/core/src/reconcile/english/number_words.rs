//! The words that a side wrote for its numbers, and every number that a run of them can be.
//!
//! The normalizer takes the longest number that it can, which may be too long: `eight hundred five
//! five five` is not 805, 5 and 5. So its reader is run again, from each word to each later one.

use std::io::Write;
use std::ops::Range;

use super::super::digit_strings::Setting;
use super::super::lattice::{Kind, Lattice, Node, Origin, Standing};
use super::super::line::Line;
use super::numerals::Numeral;
use crate::columns::push_utf8;
use crate::normalize::fair::{self, Cardinal, Ending, Gap, Spoken, Words, ordinal_suffix};

/// Adds the paths through the words that some tokens were made from.
pub fn read(line: &Line, tokens: Range<usize>, words: &mut Words, lattice: &mut Lattice) {
    // The node before each word, and then the one after the last.
    let (mut nodes, mut token) = (Vec::with_capacity(words.len() + 1), tokens.start);
    for at in 0..words.len() {
        let begins_token =
            token < tokens.end && words.span(at, at + 1).start >= line.span(token).start;
        nodes.push(if begins_token { lattice.before(token) } else { lattice.node() });
        token += usize::from(begins_token);
    }
    // A user's replacement can leave tokens that are not these words'.
    if token != tokens.end {
        return;
    }
    nodes.push(lattice.before(tokens.end));
    for at in 0..words.len() {
        lattice.span = words.span(at, at + 1);
        add_word(words, at, [nodes[at], nodes[at + 1]], lattice);
        add_numbers(words, at, &nodes, lattice);
    }
}

fn add_word(words: &Words, at: usize, ends: [Node; 2], lattice: &mut Lattice) {
    let start = lattice.text.len();
    lattice.text.extend(words.is_negative(at).then_some(b'-'));
    words.cells(at).iter().for_each(|cell| push_utf8(&mut lattice.text, cell.point));
    let place = start..lattice.text.len();
    let first_new = lattice.edges.len();
    match words.kind(at) {
        fair::Kind::Decimal | fair::Kind::Fraction | fair::Kind::Clock => {
            let text = &String::from_utf8_lossy(lattice.bytes(&place)).into_owned();
            let setting = Setting::Alone;
            Numeral { lattice, text, start, setting, has_pieces: true, range_end: None }.read(ends);
            // These digits are a copy, and not the token's.
            lattice.edges[first_new..].iter_mut().for_each(|edge| edge.field = None);
        }
        fair::Kind::Cardinal(Cardinal::Small(_))
        | fair::Kind::Ordinal(_)
        | fair::Kind::Decade(_) => {
            lattice.add(ends, Kind::Word, place, Origin::Said).standing = Standing::Never;
        }
        fair::Kind::Parts(parts) => {
            lattice.add(ends, Kind::Word, place, Origin::Said);
            lattice.add_text(
                ends,
                Kind::Ordinal,
                format!("{parts}{}", ordinal_suffix(&[b'0' + parts])),
                Origin::Said,
            );
        }
        // A sign is no word that was said.
        _ if lattice.span.range().len() < place.len() || !words.starts_with_letter(at) => {
            lattice.add(ends, Kind::Word, place, Origin::Written);
        }
        kind => {
            lattice.add(ends, Kind::Word, place, Origin::Said);
            if kind == fair::Kind::Oh {
                lattice.add_text(ends, Kind::Cardinal, "0", Origin::Said);
            }
        }
    }
}

/// Adds each number that starts at a word.
fn add_numbers(words: &mut Words, at: usize, nodes: &[Node], lattice: &mut Lattice) {
    let is_scale = |kind| {
        matches!(
            kind,
            fair::Kind::Cardinal(Cardinal::Scale(_)) | fair::Kind::Ordinal(Cardinal::Scale(_))
        )
    };
    let follows_number =
        at > 0 && words.gap(at) <= Gap::Space && words.kind(at - 1) != fair::Kind::Link;
    let Some((longest, _)) =
        words.whole_number(at).filter(|_| !(is_scale(words.kind(at)) && follows_number))
    else {
        return;
    };
    let (count, mut found) = (words.len(), Vec::new());
    // A number may also go further than the reader takes it, as the first of `two thousand twenty
    // two thousand twenty one` does.
    for end in at + 1..=count.min(longest.end + 5) {
        words.stop_at(end);
        let number = words.whole_number(at).map(|(number, _)| number).filter(|it| it.end == end);
        found.extend(number.or((end == longest.end).then_some(longest)));
    }
    words.stop_at(count);
    let last_end = found.last().map_or(0, |last| last.end);
    for number in found {
        // `eight hundred` ends before two digits, but `twenty` does not before `five`.
        let end = number.end;
        let precedes_digits =
            number.value % 100 == 0 && (end..end + 2).all(|at| words.digit(at).is_some());
        let is_whole =
            end == last_end || end == longest.end || is_scale(words.kind(end)) || precedes_digits;
        lattice.span = words.span(at, end);
        add_number(
            number,
            [nodes[at], nodes[end]],
            if is_whole { Origin::Said } else { Origin::Written },
            lattice,
        );
    }
}

fn add_number(
    Spoken { value, ending, .. }: Spoken,
    ends: [Node; 2],
    origin: Origin,
    lattice: &mut Lattice,
) {
    let start = lattice.text.len();
    // Writing to a vector cannot fail.
    let _ = write!(lattice.text, "{value}");
    let (kind, suffix) = match ending {
        Ending::Open => (Kind::Cardinal, ""),
        Ending::Ordinal => (Kind::Ordinal, ordinal_suffix(&lattice.text[start..])),
        Ending::Plural => (Kind::Word, "s"),
    };
    let text = start..lattice.store(suffix).end;
    lattice.add(ends, kind, text, origin);
}
