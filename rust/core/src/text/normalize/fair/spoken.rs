//! Finds the numbers that words spell. Each function reads from one word on, and changes nothing.
//!
//! Words join only where English makes one number of them: `two three` is not 23. Punctuation
//! parts them, but for the comma of `one thousand, two hundred`.

use super::tokens::Gap;
use super::vocabulary::{Cardinal, Kind};
use super::words::Words;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Open,
    Ordinal,
    Plural,
}

#[derive(Clone, Copy)]
pub struct Spoken {
    pub value: u128,
    /// The word after it.
    pub end: usize,
    pub ending: Ending,
}

impl Words {
    /// Returns the word's kind, unless punctuation parts it from the one before.
    pub fn joined(&self, at: usize) -> Kind {
        if self.gap(at) <= Gap::Space { self.kind(at) } else { Kind::Other }
    }

    pub fn is_joined(&self, at: usize, word: &str) -> bool {
        self.gap(at) <= Gap::Space && self.is(at, word)
    }

    /// Returns the zeros of a word such as `million` or `millionth` that goes on from the one
    /// before.
    fn scale(&self, at: usize) -> Option<(u8, Ending)> {
        match self.joined(at) {
            Kind::Cardinal(Cardinal::Scale(zeros)) => Some((zeros, Ending::Open)),
            Kind::Ordinal(Cardinal::Scale(zeros)) => Some((zeros, Ending::Ordinal)),
            _ => None,
        }
    }

    /// Reads a number from 0 to 99.
    pub fn below_hundred(&self, at: usize) -> Option<Spoken> {
        let (value, ending) = match self.kind(at) {
            Kind::Cardinal(Cardinal::Small(value)) => (value, Ending::Open),
            Kind::Ordinal(Cardinal::Small(value)) => (value, Ending::Ordinal),
            Kind::Decade(value) => (value, Ending::Plural),
            _ => return None,
        };
        let takes_unit = value >= 20 && ending == Ending::Open;
        let (unit, ending) = match self.joined(at + 1) {
            Kind::Cardinal(Cardinal::Small(unit @ 1..10)) if takes_unit => (unit, Ending::Open),
            // `two thousand twenty first quarter` has the year 2020.
            Kind::Ordinal(Cardinal::Small(unit @ 1..10))
                if takes_unit && !self.is_joined(at + 2, "quarter") =>
            {
                (unit, Ending::Ordinal)
            }
            _ => (0, ending),
        };
        Some(Spoken { value: (value + unit).into(), end: at + 1 + usize::from(unit > 0), ending })
    }

    /// Returns where the rest of a number would start, after a word such as `hundred`.
    fn past_and(&self, at: usize) -> usize {
        at + usize::from(self.is_joined(at, "and"))
    }

    /// Reads what can stand before `thousand`: up to `ninety nine hundred and ninety nine`.
    fn group(&self, at: usize, count: Spoken) -> Spoken {
        let follows = count.end > at;
        let (true, Some((2, ending))) = (count.is_open(), self.scale_after(count.end, follows))
        else {
            return count;
        };
        let hundreds = Spoken { value: 100 * count.value, end: count.end + 1, ending };
        let start = self.past_and(hundreds.end);
        // In `one hundred and two hundred`, the `two` begins another number.
        let rest = self.below_hundred(start).filter(|rest| {
            let is_own = rest.is_open() && matches!(self.scale(rest.end), Some((2, _)));
            hundreds.is_open() && self.gap(start) <= Gap::Space && rest.value > 0 && !is_own
        });
        rest.map_or(hundreds, |rest| Spoken { value: hundreds.value + rest.value, ..rest })
    }

    /// Does what `scale` does, but a word that begins its number may follow punctuation.
    fn scale_after(&self, at: usize, follows: bool) -> Option<(u8, Ending)> {
        match self.kind(at) {
            Kind::Cardinal(Cardinal::Scale(zeros)) if !follows => Some((zeros, Ending::Open)),
            Kind::Ordinal(Cardinal::Scale(zeros)) if !follows => Some((zeros, Ending::Ordinal)),
            _ => self.scale(at),
        }
    }

    /// Reads a whole number of any size, and the zeros of its last word if that is a scale, or else
    /// 2.
    pub fn whole_number(&self, at: usize) -> Option<(Spoken, u8)> {
        let one = |end| Spoken { value: 1, end, ending: Ending::Open };
        let counts_one = self.is(at, "a")
            && (matches!(self.scale(at + 1), Some((_, Ending::Open))) || self.is(at + 1, "dollar"));
        let count = match self.below_hundred(at) {
            Some(count) => count,
            None if counts_one => one(at + 1),
            None => self.scale_after(at, false).map(|_| one(at))?,
        };
        let mut group = self.group(at, count);
        let mut done: Option<(Spoken, u8)> = None;
        loop {
            let total = done.map_or(0, |(done, _)| done.value);
            let scale = self.scale_after(group.end, group.end > at);
            let Some((zeros @ 3.., ending)) = scale.filter(|_| group.is_open()) else {
                // In `five million, ten percent more`, the comma ends the number.
                let is_apart = done.is_some_and(|(done, _)| {
                    self.gap(done.end) == Gap::Comma && group.value < 100
                        || group.ending == Ending::Ordinal && total >= 1_000_000
                });
                let whole = (Spoken { value: total + group.value, ..group }, 2);
                return if is_apart { done } else { Some(whole) };
            };
            let size = 10u128.pow(zeros.into());
            let value = match done {
                // In `one thousand and two thousand`, the `two` begins another number.
                Some((_, last)) if zeros >= last => return done,
                _ => total + group.value * size,
            };
            let number = Spoken { value, end: group.end + 1, ending };
            done = Some((number, zeros));
            let start = self.past_and(number.end);
            let count = self.below_hundred(start).filter(|count| count.value > 0);
            let next = count.map(|count| self.group(start, count)).filter(|next| next.value < 1000);
            match next {
                Some(next) if number.is_open() && self.gap(start) <= Gap::Comma => group = next,
                _ => return done,
            }
        }
    }

    /// Reads one digit of a number, which goes on from the word before.
    pub fn digit(&self, at: usize) -> Option<u8> {
        match self.joined(at) {
            Kind::Oh => Some(0),
            Kind::Cardinal(Cardinal::Small(digit @ 0..10)) => Some(digit),
            _ => None,
        }
    }

    /// Reads the second half of a year or a time: `oh five`, `thirty`, `ninety eight`.
    pub fn two_digits(&self, at: usize) -> Option<Spoken> {
        let Kind::Cardinal(Cardinal::Small(value @ 10..)) = self.joined(at) else {
            return match (self.joined(at), self.digit(at + 1)) {
                (Kind::Decade(_), _) => self.below_hundred(at),
                (Kind::Oh, Some(digit @ 1..)) => {
                    Some(Spoken { value: digit.into(), end: at + 2, ending: Ending::Open })
                }
                _ => None,
            };
        };
        // `twenty twenty first half` has the year 2020.
        let alone = Spoken { value: value.into(), end: at + 1, ending: Ending::Open };
        Some(self.below_hundred(at).filter(|both| both.is_open()).unwrap_or(alone))
    }

    /// Reads a year that is said in two halves, such as `nineteen ninety eight`.
    pub fn year(&self, at: usize) -> Option<Spoken> {
        let first = self.below_hundred(at).filter(|first| first.is_open())?;
        let second = self.two_digits(first.end)?;
        // `two twenty dollar bills` and `fifteen twenty percent` have two numbers each.
        let is_counting = matches!(
            self.joined(second.end),
            Kind::Cardinal(Cardinal::Scale(_))
                | Kind::Currency(_)
                | Kind::Cents(_)
                | Kind::Percent
                | Kind::Unit(_)
        ) || self.is_joined(second.end, "point")
            && self.digit(second.end + 1).is_some()
            || self.is_joined(second.end, "per") && self.is(second.end + 1, "cent");
        // So has `June one twenty twenty`.
        let precedes_year = first.value < 19
            && matches!(second.value, 19 | 20)
            && self.two_digits(second.end).is_some();
        match first.value {
            _ if is_counting || precedes_year => None,
            // `ten thirty` is more often a time.
            ..=12 if second.value < 60 && second.is_open() => None,
            10..=20 => Some(Spoken { value: 100 * first.value + second.value, ..second }),
            _ => None,
        }
    }

    /// Reads a fraction such as `one half` or `two thirds`. Returns its two numbers, and the word
    /// after it.
    pub fn spoken_fraction(&self, at: usize) -> Option<(u8, u8, usize)> {
        let Kind::Cardinal(Cardinal::Small(count @ 1..10)) = self.kind(at) else { return None };
        // Quarters are as often those of a year.
        let is_share = self.gap(at + 1) == Gap::Hyphen
            || self.is_joined(at + 2, "of")
                && (self.is_joined(at + 3, "a") || self.is_joined(at + 3, "an"));
        let parts = match self.joined(at + 1) {
            Kind::Ordinal(Cardinal::Small(parts @ 3..=10)) if count == 1 => parts,
            Kind::Parts(parts) => parts,
            Kind::Link if count == 1 && self.is(at + 1, "half") => 2,
            Kind::Link
                if is_share && self.is(at + 1, if count == 1 { "quarter" } else { "quarters" }) =>
            {
                4
            }
            _ => return None,
        };
        (count < parts).then_some((count, parts, at + 2))
    }
}

impl Spoken {
    pub fn is_open(self) -> bool {
        self.ending == Ending::Open
    }
}
