//! The ways in which English tokens can be said.

mod abbreviations;
mod dates;
mod filter;
mod gaps;
mod number_words;
mod numerals;
mod vocabulary;

use std::ops::Range;

use super::digit_strings::{self, Setting};
use super::lattice::{Edge, Kind, Lattice, Origin, Standing};
use super::line::{Line, is_digits, is_letter, is_numeral};
use super::spacing;
use crate::Language;
use crate::normalize::fair::{self, CAPITAL_SYMBOLS, Fair, is_dash, ordinal_suffix};
use abbreviations::Place;
pub use filter::may_repair;
pub use gaps::read_gaps;
use numerals::Numeral;
use vocabulary::{Reading, Role, entry, without_power};

/// The most characters of source whose words are read again for one token.
const LONGEST_SPOKEN: usize = 400;

/// The most words that join into one part of an address.
const LONGEST_NAME: usize = 8;

pub type Scratch = fair::Scratch;

#[derive(Clone)]
pub struct English(Fair);

impl English {
    pub fn new(language: &Language) -> Self {
        Self(Fair::new(language, false))
    }

    /// Adds the readings of both sides' tokens.
    pub fn read(
        &self,
        lines: &[Line; 2],
        lattices: &mut [Lattice; 2],
        rule: spacing::Rule,
        scratch: &mut Scratch,
    ) {
        for (side, (line, lattice)) in lines.iter().zip(lattices).enumerate() {
            let mut reader = Reader { line, lattice };
            let tokens = reader.lattice.tokens();
            for at in tokens.clone() {
                reader.lattice.span = line.span(at);
                if is_numeral(line.token(at)) { reader.numeral(at) } else { reader.word(at) }
            }
            let mut at = tokens.start;
            while at < tokens.end {
                let end =
                    (at..tokens.end).find(|&at| !reader.has_number_words(at)).unwrap_or(tokens.end);
                if end > at {
                    let span = line.span(at).union(line.span(end - 1));
                    number_words::read(
                        line,
                        at..end,
                        self.0.words(&line.source, span, scratch),
                        reader.lattice,
                    );
                }
                at = end + 1;
            }
            if tokens.clone().any(|at| repeats(line.token(at)).is_some()) {
                tokens.clone().for_each(|at| reader.repetition(at));
                tokens.clone().for_each(|at| reader.spelling(at));
            }
            if rule.joins_words {
                tokens.clone().for_each(|at| reader.joins(at, rule));
            }
            if side == 1 {
                tokens.clone().for_each(|at| reader.denominator(at));
                digit_strings::add_strings(line, reader.lattice, true);
            }
        }
    }
}

/// Returns how many times a word such as `double` says the next.
fn repeats(word: &[u8]) -> Option<usize> {
    match word {
        b"double" => Some(2),
        b"triple" | b"treble" => Some(3),
        _ => None,
    }
}

struct Reader<'a> {
    line: &'a Line,
    lattice: &'a mut Lattice,
}

impl<'a> Reader<'a> {
    fn ends(&self, at: usize) -> [u32; 2] {
        [self.lattice.before(at), self.lattice.before(at + 1)]
    }

    fn place(&self, at: usize) -> Range<usize> {
        let [from, to] = self.ends(at);
        self.lattice.between(from, to)
    }

    #[inline(always)]
    fn is_number(&self, at: usize) -> bool {
        self.line.is_number(at)
    }

    /// Returns whether a token is a number whose source has words, or more than one numeral.
    fn has_number_words(&self, at: usize) -> bool {
        let is_of_words = |&point: &u32| matches!(point | 0x20, 0x20 | 0x61..=0x7A);
        let written = self.line.written(at);
        self.is_number(at) && written.len() <= LONGEST_SPOKEN && written.iter().any(is_of_words)
    }

    /// Returns a token as it was written, if that is all letters and its own, in lower case.
    fn written_word(&self, at: usize) -> Option<Vec<u8>> {
        let letter = |&point: &u32| u8::try_from(point).ok().filter(u8::is_ascii_alphabetic);
        let word: Option<Vec<_>> = self.line.written(at).iter().map(letter).collect();
        word.filter(|word| !word.is_empty() && self.line.has_own_span(at))
            .map(|word| word.to_ascii_lowercase())
    }

    /// Adds the readings of a token that is a numeral.
    fn numeral(&mut self, at: usize) {
        let (line, ends, text) = (self.line, self.ends(at), self.line.word(at));
        let place = self.place(at);
        self.lattice.add_own(at, Origin::Written);
        let setting = digit_strings::setting(line, at);
        let written_digits =
            line.written(at).iter().filter(|point| matches!(point, 0x30..=0x39)).count();
        let has_pieces = written_digits >= text.bytes().filter(u8::is_ascii_digit).count();
        let range_end = self.end_with_same_sign(at);
        Numeral { lattice: self.lattice, text, start: place.start, setting, has_pieces, range_end }
            .read(ends);
        if digit_strings::is_among_single_digits(line, at) && line.is_in_digits(at) {
            self.lattice.add(ends, Kind::Cardinal, place, Origin::Said);
        }
        if let Some(day) = self.day(at) {
            let day = day.to_string();
            self.lattice.add_text(ends, Kind::Cardinal, &day, Origin::Written);
            self.lattice.add_text(
                ends,
                Kind::Ordinal,
                format!("{day}{}", ordinal_suffix(day.as_bytes())),
                Origin::Written,
            );
        }
    }

    fn month(&self, at: usize) -> u8 {
        entry(self.line.token(at)).map_or(0, |entry| entry.month)
    }

    /// Returns the number of a day that stands beside its month, or at the other end of such a
    /// day's range.
    fn day(&self, at: usize) -> Option<u8> {
        let day = match *self.line.token(at) {
            [units @ b'0'..=b'9'] | [units @ b'0'..=b'9', b'n'..=b't', _] => units - b'0',
            [tens @ b'0'..=b'3', units @ b'0'..=b'9']
            | [tens @ b'0'..=b'3', units @ b'0'..=b'9', b'n'..=b't', _] => {
                10 * (tens - b'0') + units - b'0'
            }
            _ => return None,
        };
        let is_beside = |near: usize, far: usize, link: &[u8]| {
            self.month(near) > 0 || self.line.token(near) == link && self.month(far) > 0
        };
        let follows_month = |at: usize| is_beside(at.wrapping_sub(1), at.wrapping_sub(2), b"the");
        let precedes_month = |at: usize| is_beside(at + 1, at + 2, b"of");
        let is_range = |first: usize, last: usize| {
            self.is_number(first)
                && self.is_number(last)
                && match last.wrapping_sub(first) {
                    1 => self.line.gap(last).iter().any(|&point| is_dash(point)),
                    _ => matches!(self.line.token(first + 1), b"to" | b"through"),
                }
        };
        let is_day = follows_month(at)
            || precedes_month(at)
            || [1, 2].into_iter().any(|step| {
                let first = at.wrapping_sub(step);
                is_range(first, at) && follows_month(first)
                    || is_range(at, at + step) && precedes_month(at + step)
            });
        (is_day && (1..=31).contains(&day)).then_some(day)
    }

    /// Returns the end of a range that a token starts, if both have the same currency or a percent
    /// sign.
    fn end_with_same_sign(&self, at: usize) -> Option<&'a str> {
        let line = self.line;
        if is_digits(line.token(at)) {
            return None;
        }
        let is_linked = matches!(line.token(at + 1), b"to" | b"and" | b"or");
        let [first, last] = [at, at + 1 + usize::from(is_linked)].map(|at| line.word(at));
        let sign = |word: &str| word.chars().find(|it| !it.is_ascii_digit() && !"-.".contains(*it));
        let is_range = is_linked || line.gap(at + 1).iter().any(|&point| is_dash(point));
        let is_shared = is_range
            && is_numeral(last.as_bytes())
            && sign(first).is_some_and(|it| !it.is_alphabetic() && !":/".contains(it))
            && sign(first) == sign(last);
        is_shared.then_some(last)
    }

    /// Adds the readings of a token that is a word.
    fn word(&mut self, at: usize) {
        let (line, ends) = (self.line, self.ends(at));
        let (token, before) = (line.token(at), at.wrapping_sub(1));
        let written = line.written(at);
        let is_as_written = written.len() == token.len()
            && written.iter().zip(token).all(|(&a, &b)| a | 0x20 == (b | 0x20).into());
        match token {
            // `5 g` is a weight and `5G` is not, though `five g` and `5g` may be either.
            [letter @ (b'g' | b'm' | b'G' | b'M')] if is_as_written && self.is_number(before) => {
                let origin = match (
                    line.is_in_digits(before),
                    letter.is_ascii_lowercase(),
                    line.touches(at),
                ) {
                    (true, true, false) => Origin::Written,
                    (true, false, true) => Origin::Implied,
                    _ => Origin::Said,
                };
                self.lattice.add_text(ends, Kind::Word, [letter | 0x20], origin).standing =
                    Standing::Never;
            }
            // In `negative, 5` the 5 is not negative.
            _ if line.token(at + 1).starts_with(b"+") => self.lattice.add_own(at, Origin::Written),
            _ if is_as_written => self.lattice.add_own(at, Origin::Said),
            _ => {
                // The symbol of `five grams` is no letter that was said.
                if token.len() > 1 {
                    self.lattice.add_own(at, Origin::Said);
                }
                if let Some(written) = self.written_word(at) {
                    self.lattice.add_text(ends, Kind::Word, written, Origin::Said).standing =
                        Standing::Never;
                }
            }
        }
        // The normalizer leaves the points of `Ph.D.`, and of `S.E.C.` since `sec` is a unit.
        if token.contains(&b'.') {
            let letters = Vec::from_iter(token.iter().copied().filter(|&byte| byte != b'.'));
            self.lattice.add_text(ends, Kind::Word, letters, Origin::Said).standing =
                Standing::Never;
        }
        let Some(known) = entry(token) else { return };
        let is_in_string = |at: usize| {
            is_digits(line.token(at))
                || line.token(at) == b"dot"
                || entry(line.token(at)).is_some_and(|it| it.has(Role::Digit))
        };
        if matches!(token, b"oh" | b"o" | b"nought" | b"naught")
            && (is_in_string(before) || self.is_number(at + 1) || is_in_string(at + 1))
        {
            self.lattice.add_text(ends, Kind::Cardinal, "0", Origin::Said).standing =
                Standing::Never;
            if digit_strings::setting(line, at) == Setting::LongString {
                self.lattice.add_text(ends, Kind::Cardinal, "0", Origin::Grouped).standing =
                    Standing::Never;
            }
        }
        if known.month > 0 {
            self.lattice.add_text(ends, Kind::Month, known.month.to_string(), Origin::Said);
        }
        self.short_forms(at, &known.readings);
    }

    /// Lets a word be the wrong denominator of a fraction in digits. Only the hypothesis has these,
    /// or `quarter` would match `quarters`.
    fn denominator(&mut self, at: usize) {
        let parts = match self.line.token(at) {
            b"half" => "2",
            b"quarter" | b"quarters" => "4",
            _ => return,
        };
        self.lattice.span = self.line.span(at);
        self.lattice.add_text(self.ends(at), Kind::Denominator, parts, Origin::Said);
    }

    /// Adds what a short form stands for. `km²` is read as `square` and `km`.
    fn short_forms(&mut self, at: usize, readings: &[Reading]) {
        let (token, [mut from, to]) = (self.line.token(at), self.ends(at));
        let stem = without_power(token);
        if stem != token && !readings.is_empty() {
            let after = self.lattice.node();
            self.lattice.add_phrases(
                [from, after],
                if token.ends_with("²".as_bytes()) { "square" } else { "cubic" },
                Origin::Written,
            );
            from = after;
        }
        let written = self.line.written(at);
        let is_as_written =
            |reading: &Reading| reading.form.chars().map(u32::from).eq(written.iter().copied());
        let is_cased = readings.iter().any(|it| it.form.as_bytes() != stem && is_as_written(it));
        // `mhz` and `MHZ` may be `mHz`. `Mhz` and `megahertz` have the same token, and may not.
        let has_any = |letters: Range<u32>| written.iter().any(|it| letters.contains(it));
        let is_open = written.len() <= token.len() && !(has_any(0x41..0x5B) && has_any(0x61..0x7B));
        let applies = |it: &&Reading| {
            if is_cased {
                is_as_written(it)
            } else {
                is_open || it.form.as_bytes() == stem || !CAPITAL_SYMBOLS.contains(&it.form)
            }
        };
        for reading in readings.iter().filter(applies) {
            if self.is_in_place(at, reading.place) {
                self.lattice.add_phrases([from, to], &reading.phrases, Origin::Written);
            }
        }
    }

    fn is_in_place(&self, at: usize, place: Place) -> bool {
        let (line, before) = (self.line, at.wrapping_sub(1));
        match place {
            Place::Anywhere => true,
            Place::BeforePoint => line.has_point(at),
            Place::BeforeNumber => {
                self.is_number(at + 1) && (line.has_point(at) || line.token(at) != b"no")
            }
            Place::AfterNumber => {
                let follows_unit =
                    matches!(line.token(before), b"per" | b"degrees" | b"sq" | b"cu");
                self.is_number(before) || follows_unit || line.gap(at) == ['/'.into()]
            }
            Place::OnNumber => self.is_number(before) && line.touches(at),
            Place::Mark => line.written(at).len() == 1,
            Place::Contracted => line.written(at).len() == 2 && line.touches(at),
        }
    }

    /// Adds what `double four` and `triple a` repeat.
    fn repetition(&mut self, at: usize) {
        let Some(times) = repeats(self.line.token(at)) else { return };
        let is_repeated = |edge: &&Edge| {
            edge.origin == Origin::Said && edge.text.len() == 1 && edge.kind != Kind::Month
        };
        let [from, next] = self.ends(at);
        let repeated: Vec<_> = self
            .lattice
            .edges_from(next)
            .map(|(_, edge)| edge)
            .filter(is_repeated)
            .cloned()
            .collect();
        for edge in repeated {
            self.lattice.span = self.line.span(at).union(edge.span);
            let mut node = from;
            for left in (0..times).rev() {
                let to = if left == 0 { edge.to } else { self.lattice.node() };
                self.lattice.add([node, to], edge.kind, edge.text.clone(), Origin::Said);
                node = to;
            }
        }
    }

    /// Adds the words that are spelled from `first` on with a repeated letter, as `l double e` is.
    fn spelling(&mut self, first: usize) {
        let (line, end) = (self.line, self.lattice.tokens().end);
        let (mut word, mut at, mut has_repeat) = (Vec::new(), first, false);
        while word.len() < spacing::LONGEST_RUN {
            let times = repeats(line.token(at));
            let letter = at + usize::from(times.is_some());
            if letter >= end || !is_letter(line.token(letter)) {
                return;
            }
            word.extend(line.token(letter).repeat(times.unwrap_or(1)));
            (at, has_repeat) = (letter + 1, has_repeat || times.is_some());
            if has_repeat {
                self.lattice.span = line.span(first).union(line.span(letter));
                let ends = [self.lattice.before(first), self.lattice.before(at)];
                self.lattice.add_text(ends, Kind::Word, &word, Origin::Implied).standing =
                    Standing::ForLikeWord;
            }
        }
    }

    /// Adds the joins that the tokens alone do not show: `some one`, and the words of an address.
    fn joins(&mut self, at: usize, rule: spacing::Rule) {
        let line = self.line;
        let tokens = self.lattice.tokens();
        let is_word = |at: usize| !self.is_number(at) && !rule.keeps_apart(line.token(at));
        if at + 1 < tokens.end
            && self.is_number(at) != self.is_number(at + 1)
            && (is_word(at) || is_word(at + 1))
            && let (Some(first), Some(second)) = (self.written_word(at), self.written_word(at + 1))
        {
            self.lattice.span = line.span(at).union(line.span(at + 1));
            let ends = [self.lattice.before(at), self.lattice.before(at + 2)];
            self.lattice
                .add_text(ends, Kind::Word, [first, second].concat(), Origin::Implied)
                .standing = Standing::Never;
        }
        let is_host = || (at + 2..at + LONGEST_NAME).any(|at| line.token(at) == b"dot");
        if line.token(at) == b"dot" || line.token(at) == b"at" && is_host() {
            let is_part = |&at: &usize| {
                !matches!(line.token(at), b"dot" | b"at" | b"slash") && !is_numeral(line.token(at))
            };
            for first in (tokens.start..at).rev().take(LONGEST_NAME).take_while(is_part).skip(1) {
                spacing::add_join(line, first..at, self.lattice, false);
            }
        }
    }
}
