//! Writes each quantity as one word: `-$1500000`, `3.5%`, `9th`, `1990s`, `1/2` or `10:30`.
//!
//! Punctuation is not written, so it can part only those words that come out changed. A word that
//! would stay as it is, such as `percent`, joins its number whatever lies between them. Otherwise
//! a second reading would join what the first had left apart.

use super::digits::Digits;
use super::tokens::Gap;
use super::vocabulary::{CAPITAL_SYMBOLS, Kind, UNITS};
use super::words::Words;
use crate::text::is_written_unspaced;
use crate::text::normalize::cells::Writer;
use crate::text::normalize::{Output, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Decimal,
    Fraction,
    Clock,
    /// An ordinal or a plural, to which nothing more is joined.
    Closed,
}

/// All of a quantity but its digits.
#[derive(Clone, Copy)]
pub struct Quantity {
    pub form: Form,
    pub sign: Option<char>,
    pub currency: Option<char>,
    pub is_percentage: bool,
    /// The zeros of the last scale that multiplied it.
    pub zeros: u8,
    /// The word after it.
    pub end: usize,
}

impl Quantity {
    pub fn new(form: Form, end: usize) -> Self {
        Self { form, sign: None, currency: None, is_percentage: false, zeros: 0, end }
    }

    pub fn is_number(self) -> bool {
        matches!(self.form, Form::Decimal | Form::Fraction)
    }

    pub fn is_bare(self) -> bool {
        self.currency.is_none() && !self.is_percentage
    }
}

pub struct Reader<'a> {
    pub words: &'a Words,
    pub digits: &'a mut Digits,
    /// The word after the last whole number that was written.
    pub after_whole: usize,
    /// The word after the last amount that began with a currency sign, and that sign.
    pub after_price: Option<(usize, char)>,
}

/// Writes the words, with each quantity as one. With `joins`, a grapheme of a script without spaces
/// stays against the one that it touched.
pub fn write<O: Output>(words: &Words, digits: &mut Digits, joins: bool, writer: &mut Writer<O>) {
    let mut reader = Reader { words, digits, after_whole: usize::MAX, after_price: None };
    let is_unspaced = |at| words.cells(at).first().is_some_and(|it| is_written_unspaced(it.char()));
    let mut at = 0;
    while at < words.len() {
        let found = match words.kind(at) {
            Kind::Other | Kind::Unit(_) | Kind::CapitalSymbol(_) | Kind::Percent => None,
            Kind::Link if !words.is_one_of(at, "a point half quarter") => None,
            _ => reader.quantity(at),
        };
        at = if let Some((start, quantity)) = found {
            (at..start).for_each(|word| writer.word(words.cells(word)));
            reader.write(start, quantity, writer)
        } else if matches!(words.kind(at), Kind::PlusSign) {
            writer.str("plus", words.span(at, at + 1));
            at + 1
        } else if joins
            && words.gap(at) == Gap::None
            && is_unspaced(at.wrapping_sub(1)) | is_unspaced(at)
        {
            writer.attach(words.cells(at));
            at + 1
        } else {
            writer.word(words.cells(at));
            at + 1
        };
    }
}

impl Reader<'_> {
    /// Reads a quantity, and its first word. That is `at`, unless the word there is not its sign
    /// after all.
    fn quantity(&mut self, at: usize) -> Option<(usize, Quantity)> {
        let words = self.words;
        if words.kind(at) != Kind::Minus {
            let quantity = self.time_by_the_hour(at).or_else(|| self.amount(at))?;
            return Some((at, self.as_time(quantity)));
        }
        let has_plus = words.kind(at + 1) == Kind::PlusSign && words.gap(at + 2) == Gap::None;
        let amount = self.amount(at + 1 + usize::from(has_plus));
        let amount = amount.filter(|amount| amount.is_number() && amount.sign.is_none())?;
        // In `negative, 5 mg` the 5 is not negative, and must not look so without its comma.
        let (start, sign) =
            if has_plus || words.gap(at + 1) > Gap::Space { (at + 1, '+') } else { (at, '-') };
        Some((start, Quantity { sign: Some(sign), ..amount }))
    }

    /// Writes a quantity and its unit. Returns the next word.
    fn write<O: Output>(
        &mut self,
        start: usize,
        quantity: Quantity,
        writer: &mut Writer<O>,
    ) -> usize {
        let (words, end) = (self.words, quantity.end);
        let takes_unit = quantity.is_number() && quantity.is_bare();
        let has_unit = takes_unit && matches!(words.kind(end), Kind::Unit(_));
        if has_unit {
            self.digits.trim_fraction();
        }
        if self.digits.is_whole() && !quantity.is_percentage {
            self.after_whole = end;
        }
        if let Kind::CurrencySign(symbol) = words.kind(start) {
            self.after_price = Some((end, symbol));
        }
        let text = &mut self.digits.0;
        if quantity.currency.is_some() && matches!(text.as_bytes(), [.., b'.', _]) {
            text.push('0');
        }
        text.extend(quantity.is_percentage.then_some('%'));
        [quantity.currency, quantity.sign]
            .into_iter()
            .flatten()
            .for_each(|sign| text.insert(0, sign));
        writer.str(text, words.span(start, end));

        if has_unit {
            return write_units(words, end, writer);
        }
        if let (Kind::CapitalSymbol(place), true) = (words.kind(end), takes_unit) {
            writer.str(CAPITAL_SYMBOLS[usize::from(place)], words.span(end, end + 1));
            return end + 1;
        }
        match self.meridiem(end).filter(|_| quantity.form == Form::Clock) {
            Some((meridiem, after)) => {
                writer.str(meridiem, words.span(end, after));
                after
            }
            None => end,
        }
    }
}

/// Writes a unit such as `mg`, `mg per kg` or `degrees c`. Returns the next word.
fn write_units<O: Output>(words: &Words, mut at: usize, writer: &mut Writer<O>) -> usize {
    while let Kind::Unit(place) = words.kind(at) {
        let symbol = UNITS[usize::from(place)].0;
        writer.str(symbol, words.span(at, at + 1));
        at += 1;
        if symbol == "degrees" && words.is_one_of(at, "celsius centigrade fahrenheit") {
            writer.str(if words.is(at, "fahrenheit") { "f" } else { "c" }, words.span(at, at + 1));
            return at + 1;
        } else if words.is(at, "per") {
            writer.word(words.cells(at));
            at += 1;
        } else if words.gap(at) == Gap::Slash && words.starts_with_letter(at) {
            let (before, after) = (words.span(at - 1, at), words.span(at, at + 1));
            writer.str("per", Span { start: before.end, end: after.start });
        } else {
            break;
        }
    }
    at
}
