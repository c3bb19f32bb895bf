//! Reads the numbers that a side wrote in digits, with their signs, marks and endings.

use std::ops::Range;

use super::super::digit_strings::{self, MOST_DIGITS, Setting, add_field, add_pieces};
use super::super::lattice::{Field, Kind, Node, Origin, Standing};
use super::super::line::is_digits;
use super::customs::OrdinalMark;
use super::reader::{LONGEST_WORD, Reader};
use super::spoken::Spoken;

impl Reader<'_> {
    /// Adds the numbers and the signs that are in digits. Those that the other side has not said
    /// are also spelled, in the rule sets in which it has `said` others.
    pub fn add_numerals(&mut self, said: &[Spoken]) {
        let end = self.lattice.between(0, self.lattice.len() as Node).end;
        let (mut start, mut percent) = (0, None);
        while start < end {
            let token = self.lattice.token_at(start);
            let own = self.lattice.between(token, token + 1);
            if own.len() > LONGEST_WORD {
                start = own.end;
                continue;
            }
            let rest = self.lattice.bytes(&(start..own.end));
            let length = numeral_length(rest, start == own.start);
            let sign = ["%", "−"].into_iter().find(|sign| rest.starts_with(sign.as_bytes()));
            let text = start..start + sign.map_or(length.max(1), str::len);
            if let Some(sign) = sign {
                let ends = self.select(&text);
                self.lattice
                    .add_text(
                        ends,
                        Kind::Sign,
                        if sign == "%" { "%" } else { "-" },
                        Origin::Written,
                    )
                    .standing = if sign == "%" { Standing::Always } else { Standing::Never };
            } else if (1..=MOST_DIGITS).contains(&length) {
                let ends = self.select(&text);
                self.add_numeral(ends, text.clone(), said);
                if percent == Some(start) {
                    self.add_percentage(start - 1..text.end, text.clone(), said);
                } else if text.end < end && self.lattice.text[text.end] == b'%' {
                    self.add_percentage(start..text.end + 1, text.clone(), said);
                }
                self.add_marked(text.clone(), end);
            }
            percent = (sign == Some("%")).then_some(text.end);
            start = text.end;
        }
    }

    /// Lets the word for `%` be said on the other side of its number, or between a minus and the
    /// digits.
    fn add_percentage(&mut self, whole: Range<usize>, number: Range<usize>, said: &[Spoken]) {
        let ([from, to], middle) = (self.select(&whole), self.lattice.node());
        let (first, last) = ([from, middle], [middle, to]);
        let (sign, digits) = if whole.start < number.start { (last, first) } else { (first, last) };
        self.lattice.add_text(sign, Kind::Sign, "%", Origin::Written);
        self.add_numeral(digits, number.clone(), said);
        if self.lattice.text[number.start] == b'-' {
            let [before, after] = [(); 2].map(|()| self.lattice.node());
            self.lattice.add_text([from, before], Kind::Sign, "-", Origin::Written);
            self.lattice.add_text([before, after], Kind::Sign, "%", Origin::Written);
            self.add_numeral([after, to], number.start + 1..number.end, said);
        }
    }

    fn add_numeral(&mut self, [mut from, to]: [Node; 2], mut text: Range<usize>, said: &[Spoken]) {
        let at = self.lattice.first + self.lattice.token_at(text.start) as usize;
        if self.lattice.text[text.start] == b'-' {
            let after = self.lattice.node();
            self.lattice.add_text([from, after], Kind::Sign, "-", Origin::Written);
            (from, text.start) = (after, text.start + 1);
        }
        let marks: Vec<_> =
            text.clone().filter(|&place| !self.lattice.text[place].is_ascii_digit()).collect();
        let &[mark] = &marks[..] else {
            if marks.is_empty() {
                self.add_whole(
                    [from, to],
                    text.clone(),
                    digit_strings::setting(self.line, at),
                    said,
                );
                if digit_strings::is_among_single_digits(self.line, at) {
                    self.lattice.add([from, to], Kind::Cardinal, text, Origin::Said);
                }
            }
            return;
        };
        let (first, second) = (text.start..mark, mark + 1..text.end);
        let [before, after] = [(); 2].map(|()| self.lattice.node());
        if self.lattice.text[mark] == b':' {
            add_field(self.lattice, [from, before], first, Origin::Implied);
            add_field(self.lattice, [before, to], second.clone(), Origin::Implied);
            return add_pieces(self.lattice, [before, to], second, Setting::Alone, false);
        }
        if self.lattice.text[mark] == b'/' {
            return;
        }
        let is_ambiguous =
            first.len() <= 3 && second.len() == 3 && self.lattice.text[first.start] != b'0';
        // `1,500` is one and a half in Spain, and fifteen hundred in Mexico.
        if is_ambiguous && self.rules.has_two_conventions {
            let digits = [self.lattice.bytes(&first), self.lattice.bytes(&second)].concat();
            self.lattice.add_text([from, to], Kind::Cardinal, digits, Origin::Implied).standing =
                Standing::Never;
        }
        self.add_whole([from, before], first, Setting::Alone, said);
        self.lattice.add_text(
            [before, after],
            Kind::Sign,
            ".",
            if is_ambiguous { Origin::Implied } else { Origin::Written },
        );
        add_field(self.lattice, [after, to], second.clone(), Origin::Written);
        add_pieces(self.lattice, [after, to], second, Setting::Code, true);
    }

    fn add_whole(
        &mut self,
        ends: [Node; 2],
        digits: Range<usize>,
        setting: Setting,
        said: &[Spoken],
    ) {
        add_field(self.lattice, ends, digits.clone(), Origin::Written);
        add_pieces(self.lattice, ends, digits.clone(), setting, false);
        if let Some(value) =
            str::from_utf8(self.lattice.bytes(&digits)).ok().and_then(|digits| digits.parse().ok())
        {
            self.add_spellings(ends, value, said);
        }
    }

    /// Adds a whole number with the mark or the ending that follows it: `3.`, `3º`, `3e`, `5-й`.
    fn add_marked(&mut self, digits: Range<usize>, text_end: usize) {
        if !is_digits(self.lattice.bytes(&digits)) {
            return;
        }
        let (token, line) = (self.lattice.token_at(digits.start), self.line);
        let (at, own) =
            (self.lattice.first + token as usize, self.lattice.between(token, token + 1));
        let is_last = digits.end == own.end;
        let is_marked = match self.rules.ordinal_mark {
            OrdinalMark::Point => is_last && line.has_point(at),
            OrdinalMark::None => true,
            OrdinalMark::Ending => false,
        };
        if is_marked {
            let is_bare = self.rules.ordinal_mark == OrdinalMark::None;
            self.add_inflected(
                &digits,
                digits.end,
                Kind::Ordinal,
                0..0,
                if is_bare { Origin::Implied } else { Origin::Written },
            );
        }
        let is_hyphenated = is_last && line.is_hyphenated(at + 1);
        if is_last && !(own.end < text_end && (is_hyphenated || line.touches(at + 1))) {
            return;
        }
        let end = if is_last { self.lattice.between(token + 1, token + 2).end } else { own.end };
        let marks = self
            .lattice
            .bytes(&(digits.end..end))
            .iter()
            .take_while(|byte| b".:'".contains(byte))
            .count();
        let ending = digits.end + marks..end;
        let letters = str::from_utf8(self.lattice.bytes(&ending)).unwrap_or_default();
        let is_raised = |it: char| matches!(it, 'º' | 'ª' | '°' | 'ʰ'..='ˤ' | 'ᴬ'..='ᶿ');
        if letters == "ª" {
            // In digits it has chosen a gender, so `3ª` is `3.ª` and is not `3º`.
            self.add_inflected(&digits, end, Kind::Ordinal, 0..0, Origin::Implied);
            let text = [self.lattice.bytes(&digits), "ª".as_bytes()].concat();
            let ends = self.select(&(digits.start..end));
            self.lattice.add_text(ends, Kind::Word, text, Origin::Written).standing =
                Standing::Never;
        } else if letters.starts_with(is_raised) {
            self.add_inflected(&digits, end, Kind::Ordinal, 0..0, Origin::Written);
        } else if !letters.is_empty() {
            self.add_inflected(&digits, end, Kind::Ordinal, ending.clone(), Origin::Implied);
            // With no hyphen, the letters after a cardinal are more often a unit.
            if is_hyphenated || marks > 0 {
                self.add_inflected(&digits, end, Kind::Cardinal, ending, Origin::Implied);
            }
        }
    }

    fn add_inflected(
        &mut self,
        digits: &Range<usize>,
        end: usize,
        kind: Kind,
        ending: Range<usize>,
        origin: Origin,
    ) {
        let ends = self.select(&(digits.start..end));
        let mark: &[u8] = if kind == Kind::Ordinal { b"." } else { b"" };
        let text = [self.lattice.bytes(digits), mark].concat();
        let edge = self.lattice.add_text(ends, kind, text, origin);
        let field = Field { digits: digits.clone(), is_padded: false };
        (edge.ending, edge.field, edge.standing) = (ending, Some(field), Standing::Never);
    }
}

/// Returns the length of the digits that a text begins with, and of the marks between them.
pub fn numeral_length(text: &[u8], may_have_sign: bool) -> usize {
    let is_digit = |at: usize| text.get(at).is_some_and(u8::is_ascii_digit);
    let goes_on = |&at: &usize| match text[at] {
        b'-' => at == 0 && may_have_sign && is_digit(1),
        b'.' | b',' | b':' | b'/' => is_digit(at.wrapping_sub(1)) && is_digit(at + 1),
        _ => is_digit(at),
    };
    (0..text.len()).take_while(goes_on).count()
}
