//! Reads a time of day, where the words leave no doubt that it is one.
//!
//! `two fifty` alone may be a number or a price, so it is left for reconciling.

use super::quantities::{Form, Quantity, Reader};
use super::tokens::Gap;
use super::vocabulary::Kind;

impl Reader<'_> {
    /// Reads `half past ten`, `a quarter past ten`, and `quarter to ten` after `a` or `at`.
    pub fn time_by_the_hour(&mut self, at: usize) -> Option<Quantity> {
        let words = self.words;
        let has_a = words.is(at, "a") && words.is(at + 1, "quarter");
        let share = at + usize::from(has_a);
        let is_quarter = words.is(share, "quarter");
        let minutes = match words.is(share + 1, "past") {
            true if is_quarter => 15,
            true if words.is(share, "half") => 30,
            false
                if is_quarter
                    && words.is(share + 1, "to")
                    && (has_a || words.is(at.wrapping_sub(1), "at")) =>
            {
                45
            }
            _ => return None,
        };
        let number = self.amount(share + 2).map(|number| self.as_time(number))?;
        let is_counting = matches!(words.kind(number.end), Kind::Unit(_));
        let hour = hour(self.digits.0.strip_suffix(":00").unwrap_or(&self.digits.0))
            .filter(|_| number.is_bare() && number.sign.is_none() && !is_counting)?;
        let hour = if minutes == 45 { (hour + 10) % 12 + 1 } else { hour };
        self.digits.set(format_args!("{hour}:{minutes}"));
        Some(Quantity::new(Form::Clock, number.end))
    }

    /// Makes a time of `10 am`, `10.30 pm`, `1030 pm`, `ten thirty pm` and `10 o'clock`.
    pub fn as_time(&mut self, number: Quantity) -> Quantity {
        let (words, at) = (self.words, number.end);
        if number.form != Form::Decimal || !number.is_bare() || number.sign.is_some() {
            return number;
        }
        if let Some(time) = self.with_minutes(at) {
            return time;
        }
        let end = match words.kind(at) {
            Kind::Link if self.meridiem(at).is_some() => at,
            Kind::Link if words.is(at, "o'clock") => at + 1,
            Kind::Oh if words.is(at, "o") && words.is(at + 1, "clock") => at + 2,
            _ => return number,
        };
        let digits = self.digits.0.as_str();
        let (hours, minutes) = match digits.split_once('.') {
            Some(parts) => parts,
            None if digits.len() > 2 && end == at => digits.split_at(digits.len() - 2),
            None => (digits, "00"),
        };
        match (hour(hours), minutes.parse::<u8>()) {
            (Some(hour), Ok(past @ 0..60)) if minutes.len() == 2 => {
                self.digits.set(format_args!("{hour}:{past:02}"));
                Quantity::new(Form::Clock, end)
            }
            _ => number,
        }
    }

    /// Adds the minutes at `at` to the hour that was read, if `am` or `pm` follows them.
    fn with_minutes(&mut self, at: usize) -> Option<Quantity> {
        let (words, hour) = (self.words, hour(&self.digits.0)?);
        let is_numeral = words.kind(at) == Kind::Decimal && !words.is_negative(at);
        let (minutes, end) = if is_numeral && words.cells(at).len() == 2 {
            (words.small_value(at)?, at + 1)
        } else {
            let minutes =
                words.two_digits(at).or(words.below_hundred(at).filter(|it| it.value > 12));
            minutes.filter(|it| it.is_open()).map(|it| (it.value, it.end))?
        };
        // In `4-10 pm` the second number is an hour too.
        let is_joined = minutes > 12 || !is_numeral || words.gap(at) == Gap::Space;
        (minutes < 60 && is_joined && self.meridiem(end).is_some()).then(|| {
            self.digits.set(format_args!("{hour}:{minutes:02}"));
            Quantity::new(Form::Clock, end)
        })
    }

    /// Reads `am` or `pm`, and returns it with the word after it.
    pub fn meridiem(&self, at: usize) -> Option<(&'static str, usize)> {
        let words = self.words;
        ["am", "pm"].into_iter().find_map(|both| {
            let is_spelled = words.is(at, &both[..1]) && words.is(at + 1, "m");
            (is_spelled || words.is(at, both)).then_some((both, at + 1 + usize::from(is_spelled)))
        })
    }
}

/// Parses an hour from 1 to 12, perhaps with a zero before it.
fn hour(digits: &str) -> Option<u8> {
    digits.parse().ok().filter(|hour| (1..=12).contains(hour) && digits.len() <= 2)
}
