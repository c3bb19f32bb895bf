//! The usual English readings of a number in digits: an amount, a ratio, a version.

use std::ops::Range;

use super::super::digit_strings::{LONG_STRING, MOST_DIGITS, Setting, add_field, add_pieces};
use super::super::lattice::Origin::{Implied, Written};
use super::super::lattice::{Field, Kind, Lattice, Node, Origin};
use super::super::line::is_digits;
use super::abbreviations::currency_names;
use crate::normalize::fair::ordinal_suffix;

/// A numeral of the lattice's text, and what its neighbours say of it.
pub struct Numeral<'a> {
    pub lattice: &'a mut Lattice,
    pub text: &'a str,
    /// Where `text` starts in the lattice's.
    pub start: usize,
    pub setting: Setting,
    /// Whether its digits may be said in pieces. Those of `a million` may not.
    pub has_pieces: bool,
    /// The end of its range, if that says its currency or its percent sign for it.
    pub range_end: Option<&'a str>,
}

impl Numeral<'_> {
    /// Adds every reading of the numeral between two nodes.
    pub fn read(&mut self, [mut from, mut to]: [Node; 2]) {
        let mut body = self.text.strip_prefix('+').unwrap_or(self.text);
        if let Some(rest) = body.strip_prefix('-') {
            (from, body) = (self.after(from, "minus|negative"), rest);
        }
        let currency = body.chars().next().filter(|sign| !sign.is_ascii_digit());
        body = &body[currency.map_or(0, char::len_utf8)..];
        let is_percentage = body.ends_with('%');
        body = body.trim_end_matches('%');
        if body.len() > MOST_DIGITS {
            return;
        }
        if let Some(end) = self.range_end {
            self.range_start([from, to], body, end);
        }
        if let Some(sign) = currency {
            let Some(names) = currency_names(sign) else { return };
            if let Some((whole, cents)) = split_digits(body, '.').filter(|parts| parts.1.len() == 2)
            {
                self.price([from, to], whole, cents, names);
            }
            to = self.before(to, names[0]);
        } else if is_percentage {
            to = self.before(to, "percent|per cent");
        }
        self.read_body([from, to], body);
    }

    /// Adds the readings of an amount without its sign, which the `end` of its range has too.
    fn range_start(&mut self, ends: [Node; 2], body: &str, end: &str) {
        let (whole, cents) = split_digits(body, '.').unwrap_or((body, ""));
        let end = end.trim_start_matches(|it: char| !it.is_ascii_digit());
        if matches!(split_digits(end, '.'), Some(("0", cents)) if cents.len() == 2) {
            // In `forty five to fifty cents`, the first number is cents too.
            if whole != "0" {
                return;
            }
            if cents.len() == 2 {
                self.unpadded(ends, cents, Kind::Cardinal, Written);
            }
        }
        self.read_body(ends, body);
        // The normalizer pads the `$1.2` of `$1.2 to $1.4 billion` as if it had cents.
        if let Some(tenths) = cents.strip_suffix('0').filter(|tenths| tenths.len() == 1) {
            self.decimal(ends, whole, tenths, Written);
        }
    }

    fn read_body(&mut self, ends: [Node; 2], body: &str) {
        if body.contains('/') {
            return self.slashed(ends, &Vec::from_iter(body.split('/')));
        }
        let digits = &body[..body.bytes().take_while(u8::is_ascii_digit).count()];
        let Some(mark) = body[digits.len()..].chars().next() else {
            return self.whole(ends, digits);
        };
        let fields: Vec<_> = body.split(mark).collect();
        match (mark, &fields[..]) {
            ('s', [_, ""]) => self.plural(ends, digits),
            _ if body[digits.len()..] == *ordinal_suffix(digits.as_bytes()) => {
                self.ordinal(ends, digits);
            }
            _ if !fields.iter().all(|field| is_digits(field.as_bytes())) => {}
            ('.', &[whole, decimals]) => self.decimal(ends, whole, decimals, Written),
            ('.', _) => {
                self.fields(ends, &fields, "point|dot", digits_in(&fields) >= LONG_STRING);
                self.date(ends, &fields);
            }
            (':', _) => {
                self.fields(ends, &fields, "to|by|colon", false);
                self.time(ends, &fields);
            }
            ('\'', &[feet, inches]) => {
                let [a, b, c] = [(); 3].map(|()| self.lattice.node());
                self.number([ends[0], a], feet, Implied);
                self.lattice.add_phrases([a, b], "foot|feet|", Implied);
                self.number([b, c], inches, Implied);
                self.lattice.add_phrases([c, ends[1]], "inches|inch|", Implied);
            }
            (',', _) => self.fields(ends, &fields, "comma", true),
            _ => {}
        }
    }

    /// Adds the readings of numbers that slashes part: a ratio, a fraction or a date.
    fn slashed(&mut self, ends: [Node; 2], fields: &[&str]) {
        let is_whole = |field: &&str| is_digits(field.as_bytes());
        let are_whole = fields.iter().all(is_whole);
        if fields.iter().all(|field| is_whole(field) || split_digits(field, '.').is_some()) {
            // With nothing between them, `2.5/5` would be said as 2.55 is, and `10/0.5` as 10.5.
            let merge = |pair: &[&str]| {
                if is_whole(&pair[0]) { pair[1].starts_with("0.") } else { pair[1].len() == 1 }
            };
            let may_run_on = digits_in(fields) >= 3 && !fields.windows(2).any(merge);
            self.fields(ends, fields, "over|slash|out of|by", may_run_on);
        }
        if are_whole {
            self.fraction(ends, fields);
            self.date(ends, fields);
        }
    }

    /// Returns where a part of the numeral is in the lattice's text.
    fn place(&self, part: &str) -> Range<usize> {
        let start = self.start + (part.as_ptr().addr() - self.text.as_ptr().addr());
        start..start + part.len()
    }

    /// Adds phrases that leave a node, and returns where they end.
    pub(super) fn after(&mut self, from: Node, phrases: &str) -> Node {
        let to = self.lattice.node();
        self.lattice.add_phrases([from, to], phrases, Implied);
        to
    }

    /// Adds phrases that end at a node, and returns where they start.
    fn before(&mut self, to: Node, phrases: &str) -> Node {
        let from = self.lattice.node();
        self.lattice.add_phrases([from, to], phrases, Implied);
        from
    }

    /// Adds the readings of some digits, as a whole and in pieces.
    pub(super) fn number(&mut self, ends: [Node; 2], digits: &str, origin: Origin) {
        let place = self.place(digits);
        add_field(self.lattice, ends, place.clone(), origin);
        if self.has_pieces || digits.len() <= 4 {
            add_pieces(self.lattice, ends, place, self.setting, true);
        }
    }

    /// Adds the readings of a field whose leading zeros need not be said: the number, the ordinal
    /// or the month.
    pub(super) fn unpadded(&mut self, ends: [Node; 2], digits: &str, kind: Kind, origin: Origin) {
        let zeros = digits[..digits.len() - 1].bytes().take_while(|&digit| digit == b'0').count();
        let text = self.lattice.store(&digits[zeros..]);
        let suffix = if kind == Kind::Ordinal { ordinal_suffix(digits.as_bytes()) } else { "" };
        let text = text.start..self.lattice.store(suffix).end;
        let field = Field { digits: self.place(digits), is_padded: true };
        self.lattice.add(ends, kind, text, origin).field = Some(field);
    }

    /// Adds the readings of a whole number, which may also be said as so many thousands or
    /// millions.
    fn whole(&mut self, ends: [Node; 2], digits: &str) {
        self.number(ends, digits, Written);
        let scales = ["thousand", "million", "billion", "trillion"];
        let groups = (digits.len() - 1) / 3;
        let Some(scale) = scales.get(groups.wrapping_sub(1)).filter(|_| digits.ends_with("000"))
        else {
            return;
        };
        let (count, decimals) = digits.split_at(digits.len() - 3 * groups);
        let ends = [ends[0], self.before(ends[1], scale)];
        match decimals.trim_end_matches('0') {
            "" => self.number(ends, count, Implied),
            decimals => self.decimal(ends, count, decimals, Written),
        }
    }

    /// Adds the readings of a number with decimals.
    fn decimal(&mut self, [from, to]: [Node; 2], whole: &str, decimals: &str, origin: Origin) {
        let point = self.lattice.node();
        self.number([from, point], whole, origin);
        if (whole, decimals) == ("0", "5") {
            self.lattice.add_phrases([from, to], "half|a half|half a|half an", Implied);
        }
        let after = self.after(point, "point|dot");
        self.lattice.add_text([point, after], Kind::Sign, ".", origin);
        // Only a point that is said can do without its zero, or `2 0.5` would be `2.5`.
        if whole == "0" {
            self.lattice.add_phrases([from, after], "point|dot|oh point|oh dot", Implied);
        }
        let place = self.place(decimals);
        add_field(self.lattice, [after, to], place.clone(), Written);
        add_pieces(self.lattice, [after, to], place, Setting::Code, true);
    }

    /// Adds readings of a price, such as `two dollars and fifty cents`, `two dollars fifty` and
    /// `two fifty`.
    fn price(&mut self, [from, to]: [Node; 2], whole: &str, cents: &str, [unit, coin]: [&str; 2]) {
        let [counted, named, last] = [(); 3].map(|()| self.lattice.node());
        self.number([from, counted], whole, Written);
        let after_unit = self.after(counted, unit);
        self.lattice.add_phrases([after_unit, named], "and|", Implied);
        self.unpadded([named, last], cents, Kind::Cardinal, Written);
        self.lattice.add_phrases([last, to], coin, Implied);
        self.lattice.add_phrases([last, to], "", Implied);
        self.number([named, last], cents, Written);
        if whole == "0" {
            let counted = self.before(to, coin);
            self.unpadded([from, counted], cents, Kind::Cardinal, Written);
        } else {
            let counted = self.lattice.node();
            self.number([from, counted], whole, Implied);
            self.two_digits([counted, to], cents);
        }
    }

    /// Minutes or cents with no word before them: `fifty` and `oh five`, but not `five`.
    pub(super) fn two_digits(&mut self, ends: [Node; 2], digits: &str) {
        let field = Field { digits: self.place(digits), is_padded: true };
        self.lattice.add(ends, Kind::Cardinal, field.digits.clone(), Implied).field =
            Some(field.clone());
        add_pieces(self.lattice, ends, field.digits, Setting::Alone, true);
    }

    /// Numbers with one of `links` between them or, if they `may_run_on`, with nothing.
    fn fields(&mut self, [from, to]: [Node; 2], fields: &[&str], links: &str, may_run_on: bool) {
        let setting = self.setting;
        if fields.len() > 2 {
            self.setting = Setting::Code;
        }
        let (mut linked, mut run_on) = (from, from);
        for (index, field) in fields.iter().enumerate() {
            let is_last = index + 1 == fields.len();
            let end = if is_last { to } else { self.lattice.node() };
            self.field([linked, end], field, Written);
            if !is_last {
                linked = self.after(end, links);
                if self.text.contains('/') {
                    self.lattice.add_text([end, linked], Kind::Sign, "/", Written);
                }
            }
            if may_run_on {
                let end = if is_last { to } else { self.lattice.node() };
                if is_one_string(fields) && !self.text.contains('/') {
                    self.setting = Setting::LongString;
                }
                self.field([run_on, end], field, Implied);
                run_on = end;
            }
        }
        self.setting = setting;
    }

    fn field(&mut self, ends: [Node; 2], field: &str, origin: Origin) {
        match split_digits(field, '.') {
            Some((whole, decimals)) => self.decimal(ends, whole, decimals, origin),
            None => self.number(ends, field, origin),
        }
    }

    /// Adds readings of a fraction, such as `three quarters`, `a third` and `half a`.
    fn fraction(&mut self, [from, to]: [Node; 2], fields: &[&str]) {
        let &[count, parts] = fields else { return };
        let counted = self.lattice.node();
        self.number([from, counted], count, Written);
        let names = match (count, parts) {
            ("1", "2") => "half|half a|half an",
            ("1", "4") => "quarter",
            (_, "2") => "halves",
            (_, "4") => "quarters|quarter",
            (_, "16") => "sixteenths",
            (_, "100") => "hundredths",
            (_, "1000") => "thousandths",
            _ => "",
        };
        if !names.is_empty() {
            self.lattice.add_phrases([counted, to], names, Implied);
        }
        if count == "1" {
            self.lattice.add_phrases(
                [from, counted],
                if parts == "2" { "a|" } else { "a|an" },
                Implied,
            );
        }
        // `twenty third` is an ordinal and not `20/3`, and `2021 half year` has no fraction.
        if count.len() == 1 || (count.len(), count) < (parts.len(), parts) {
            self.unpadded([counted, to], parts, Kind::Denominator, Implied);
            if parts != "2" {
                self.unpadded([counted, to], parts, Kind::Ordinal, Implied);
            }
        }
    }

    /// Adds readings of an ordinal, such as `twenty first`, and `one twenty fifth` for `125th`.
    fn ordinal(&mut self, [from, to]: [Node; 2], digits: &str) {
        let (hundreds, rest) = digits.split_at(digits.len().saturating_sub(2));
        let text = self.lattice.store(format!("{digits}{}", ordinal_suffix(digits.as_bytes())));
        self.lattice.add([from, to], Kind::Ordinal, text, Written);
        if matches!(hundreds.len(), 1 | 2) && rest != "00" {
            let mut at = self.lattice.node();
            self.number([from, at], hundreds, Implied);
            if rest.starts_with('0') {
                at = self.after(at, "oh");
            }
            self.unpadded([at, to], rest, Kind::Ordinal, Implied);
        }
    }

    /// Adds readings of a plural, such as `nineteen nineties`, `twenty tens` and `two thousands`.
    fn plural(&mut self, [from, to]: [Node; 2], digits: &str) {
        let (count, name) = match digits.as_bytes() {
            [_, b'0', b'0', b'0'] => (&digits[..1], "thousands".into()),
            [.., b'0', b'0'] => (&digits[..digits.len() - 2], "hundreds".into()),
            [.., b'1', b'0'] => (&digits[..digits.len() - 2], "tens".into()),
            [.., tens, b'0'] => (&digits[..digits.len() - 2], format!("{}0s", char::from(*tens))),
            _ => return,
        };
        let counted = self.before(to, &name);
        match count {
            "" | "1" => self.lattice.add_phrases([from, counted], "", Implied),
            _ => self.number([from, counted], count, Implied),
        }
    }
}

fn split_digits(text: &str, mark: char) -> Option<(&str, &str)> {
    text.split_once(mark).filter(|(a, b)| is_digits(a.as_bytes()) && is_digits(b.as_bytes()))
}

fn digits_in(fields: &[&str]) -> usize {
    fields.iter().flat_map(|field| field.bytes()).filter(u8::is_ascii_digit).count()
}

/// Returns whether fields are the groups of one long string, such as a phone number. Those of a
/// date, a version or an IP address each have a value, so `1.11.2020` is not `11.1.2020`.
fn is_one_string(fields: &[&str]) -> bool {
    let count_up_to = |most: usize| fields.iter().filter(|field| field.len() <= most).count();
    let has_values = match fields.len() {
        3 => count_up_to(2) >= 2,
        4 => count_up_to(3) == 4,
        _ => false,
    };
    digits_in(fields) >= LONG_STRING && !has_values
}
