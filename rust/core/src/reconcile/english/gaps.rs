//! What may be said between two English tokens: a mark's name, or a small word of a date.

use super::super::lattice::{Kind, Lattice, Origin, Standing};
use super::super::line::{Line, is_digits, is_letter, is_numeral};
use super::Reader;
use super::vocabulary::{Role, entry};
use crate::normalize::fair::{is_dash, is_hyphen};

/// The most tokens back that a range may start from its dash or its word, as in `5 degrees F to`.
pub const RANGE_REACH: usize = 3;

/// Lets punctuation be said. It comes last, since it goes before whatever else has been added.
pub fn read_gaps(lines: &[Line; 2], lattices: &mut [Lattice; 2]) {
    for (line, lattice) in lines.iter().zip(lattices) {
        let mut reader = Reader { line, lattice };
        reader.lattice.tokens().for_each(|at| reader.gap(at));
    }
}

impl Reader<'_> {
    /// Lets the punctuation before a token be said, and the small words of a date or a fraction.
    fn gap(&mut self, at: usize) {
        let (line, before, node) = (self.line, at.wrapping_sub(1), self.lattice.before(at));
        let filler = match line.token(at) {
            _ if !self.is_number(before) && !self.is_number(at) => "",
            _ if self.day(before).is_some() && self.month(at) > 0 => "of",
            _ if self.day(at).is_some() && line.token(before) != b"the" => "the",
            word if is_digits(line.token(before)) && is_numeral(word) && word.contains(&b'/') => {
                "and"
            }
            _ => "",
        };
        if !filler.is_empty() {
            let start = line.span(at).start;
            self.lattice.span = crate::Span { start, end: start };
            self.lattice.allow_before(node, filler);
        }
        let gap = line.gap(at);
        if gap == [' '.into()] {
            return;
        }
        // The point of `Mon.-Fri.` belongs to the word before it.
        let has_point = gap.first() == Some(&'.'.into()) && gap.iter().any(|&it| is_dash(it));
        let mut marks = gap.iter().skip(has_point.into()).filter(|&&point| point != ' '.into());
        let Some(&mark) = marks.next().filter(|_| at > 0) else { return };
        // Two hyphens are typed for a dash.
        if marks.next().is_some_and(|&next| next != mark || !is_dash(mark))
            || marks.next().is_some()
        {
            return;
        }
        let is_range = || {
            self.is_number(at) && (at.saturating_sub(RANGE_REACH)..at).any(|at| self.is_number(at))
                || entry(line.token(at)).is_some_and(|it| it.has(Role::Calendar))
                || is_letter(line.token(at)) && is_letter(line.token(before))
        };
        let phrases = match char::from_u32(mark).unwrap_or_default() {
            _ if is_dash(mark) && is_range() => "to|through|dash|hyphen|minus",
            '/' if self.is_number(before) => "slash|per|over|a|an",
            '/' => "slash|per",
            '*' => "times|star|asterisk",
            _ if gap.len() > 1 => return,
            _ if is_hyphen(mark) => "dash|hyphen",
            '.' => "dot|point",
            ':' => "colon",
            _ => return,
        };
        self.lattice.span = line.gap_span(at);
        let after = self.lattice.allow_before(node, phrases);
        if self.is_number(at) {
            if mark == '/'.into() {
                self.lattice.add_text([node, after], Kind::Sign, "/", Origin::Written);
            }
            self.lattice.span = line.span(at);
            self.lattice
                .add([after, node + 1], Kind::Numeral, self.place(at), Origin::Written)
                .standing = Standing::AsPiece;
        }
    }
}
