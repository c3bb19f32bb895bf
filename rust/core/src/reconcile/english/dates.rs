//! The English readings of a date, a time or a duration in digits.

use super::super::lattice::Origin::{Implied, Written};
use super::super::lattice::{Kind, Node};
use super::numerals::Numeral;

impl Numeral<'_> {
    /// Adds readings of a time, such as `ten thirty`, `ten o'clock` and `oh eight hundred`.
    pub(super) fn time(&mut self, [from, to]: [Node; 2], fields: &[&str]) {
        if fields[1..].iter().any(|field| field.len() != 2) || fields.len() > 3 {
            return;
        }
        let mut at = self.lattice.node();
        self.unpadded([from, at], fields[0], Kind::Cardinal, Implied);
        if fields[0].len() == 1 {
            // The normalizer drops the zero of `07:30`.
            let after_zero = self.lattice.node();
            self.lattice.add_text([from, after_zero], Kind::Cardinal, "0", Implied);
            self.unpadded([after_zero, at], fields[0], Kind::Cardinal, Implied);
        }
        if fields[1..] == ["00"] {
            self.lattice.add_phrases([at, to], "o'clock|hundred|hundred hours|", Implied);
        }
        if fields.len() == 3 {
            self.duration([from, to], fields);
        }
        for (index, field) in fields.iter().enumerate().skip(1) {
            let next = if index + 1 == fields.len() { to } else { self.lattice.node() };
            self.two_digits([at, next], field);
            at = next;
        }
    }

    /// Adds readings of a duration, such as `one hour two minutes and three seconds`.
    fn duration(&mut self, [mut at, to]: [Node; 2], fields: &[&str]) {
        let units = ["hours|hour", "minutes|minute|minutes and|minute and", "seconds|second"];
        for (field, unit) in fields.iter().zip(units) {
            let counted = self.lattice.node();
            self.unpadded([at, counted], field, Kind::Cardinal, Written);
            at = self.after(counted, unit);
        }
        self.lattice.add_phrases([at, to], "", Implied);
    }

    /// Adds the readings of a day and a month in either order, with or without a year.
    pub(super) fn date(&mut self, [from, to]: [Node; 2], fields: &[&str]) {
        let (month_and_day, year) = match *fields {
            [year, month, day] if year.len() == 4 => {
                // The year may be said first, as it is written, or last.
                let after_year = self.lattice.node();
                self.number([from, after_year], year, Written);
                self.month_and_day([after_year, to], month, day, false);
                let before_year = self.lattice.node();
                self.month_and_day([from, before_year], month, day, false);
                self.month_and_day([from, before_year], month, day, true);
                return self.year([before_year, to], year);
            }
            [month, year] if year.len() == 4 && is_within(month, 12) => {
                let named = self.lattice.node();
                self.unpadded([from, named], month, Kind::Month, Implied);
                return self.year([named, to], year);
            }
            [first, second] => ([first, second], None),
            [first, second, year] if matches!(year.len(), 2 | 4) => ([first, second], Some(year)),
            _ => return,
        };
        let end = if year.is_some() { self.lattice.node() } else { to };
        self.month_and_day([from, end], month_and_day[0], month_and_day[1], false);
        self.month_and_day([from, end], month_and_day[1], month_and_day[0], true);
        if let Some(year) = year {
            self.year([end, to], year);
            self.same_date([from, to], fields);
        }
    }

    /// Adds the fields of a date in digits, so that `03/04/2021` is `3.4.2021`.
    fn same_date(&mut self, [mut at, to]: [Node; 2], fields: &[&str]) {
        for (index, field) in fields.iter().enumerate() {
            let end = if index + 1 == fields.len() { to } else { self.lattice.node() };
            self.unpadded([at, end], field, Kind::Cardinal, Written);
            if end != to {
                at = self.lattice.node();
                self.lattice.add_text([end, at], Kind::Sign, "/", Written);
            }
        }
    }

    fn month_and_day(&mut self, [from, to]: [Node; 2], month: &str, day: &str, is_day_first: bool) {
        if !is_within(month, 12) || !is_within(day, 31) {
            return;
        }
        let [a, b, c] = [(); 3].map(|()| self.lattice.node());
        let days = if is_day_first {
            self.lattice.add_phrases([from, a], "the|", Implied);
            self.lattice.add_phrases([b, c], "of|", Implied);
            self.unpadded([c, to], month, Kind::Month, Implied);
            [a, b]
        } else {
            self.unpadded([from, a], month, Kind::Month, Implied);
            self.lattice.add_phrases([a, b], "the|", Implied);
            [b, to]
        };
        self.unpadded(days, day, Kind::Cardinal, Written);
        self.unpadded(days, day, Kind::Ordinal, Written);
    }

    /// Adds the readings of a year.
    fn year(&mut self, [from, to]: [Node; 2], year: &str) {
        let start = self.after(from, "of|");
        self.number([start, to], year, Written);
    }
}

fn is_within(digits: &str, most: u8) -> bool {
    digits.len() <= 2 && digits.parse().is_ok_and(|value: u8| (1..=most).contains(&value))
}
