//! Reads a number with its scale, its fraction, its currency or its percent sign.

use super::quantities::{Form, Quantity, Reader};
use super::spoken::{Ending, Spoken};
use super::tokens::Gap;
use super::vocabulary::{Cardinal, DETERMINERS, Kind, ordinal_suffix};

impl Reader<'_> {
    /// Reads a number with its currency, its scale, and whatever else belongs in the same word.
    pub fn amount(&mut self, at: usize) -> Option<Quantity> {
        let mut amount = if let Kind::CurrencySign(symbol) = self.words.kind(at) {
            let is_apart = self.is_negative_apart(at + 1);
            let number = self.number(at + 1).filter(|it| it.form == Form::Decimal && !is_apart)?;
            self.digits.trim_fraction();
            Quantity { currency: Some(symbol), ..number }
        } else {
            let number = self.number(at)?;
            // The sign of `$5-10` is both numbers'.
            let ends_range = self.words.gap(at) == Gap::Hyphen
                && self.words.kind(at) == Kind::Decimal
                && self.words.kind(number.end) != Kind::Percent;
            let currency = self.after_price.filter(|&(end, _)| end == at && ends_range);
            if currency.is_some() {
                self.digits.trim_fraction();
            }
            Quantity { currency: currency.map(|(_, symbol)| symbol), ..number }
        };
        while amount.is_number()
            && !amount.is_percentage
            && let Some(longer) = self.extended(amount)
        {
            amount = longer;
        }
        Some(amount)
    }

    /// Reads a number in digits or in words.
    pub fn number(&mut self, at: usize) -> Option<Quantity> {
        let words = self.words;
        let sign = words.is_negative(at).then_some('-');
        if at == self.after_whole
            && let Some((decimals, end)) = self.exact_fraction(at)
        {
            // `2, 1/2` must not become `2 1/2`.
            self.digits.set(format_args!("0.{decimals}"));
            return Some(Quantity::new(Form::Decimal, end));
        }
        let form = match words.kind(at) {
            Kind::Decimal => Form::Decimal,
            Kind::Fraction => Form::Fraction,
            Kind::Clock => Form::Clock,
            _ => return self.spoken_number(at),
        };
        self.digits.0.clear();
        self.digits.0.extend(words.cells(at).iter().map(|cell| cell.char()));
        Some(self.with_decimals(Quantity { sign, ..Quantity::new(form, at + 1) }))
    }

    fn spoken_number(&mut self, at: usize) -> Option<Quantity> {
        let words = self.words;
        if let Some((count, parts, end)) = words.spoken_fraction(at) {
            self.digits.set(format_args!("{count}/{parts}"));
            return Some(Quantity::new(Form::Fraction, end));
        }
        if let Some(year) = words.year(at) {
            return Some(self.whole(year));
        }
        if let Some((number, zeros)) = words.whole_number(at) {
            let whole = Quantity { zeros, ..self.whole(number) };
            return Some(self.with_decimals(whole));
        }
        self.half_a_million(at).or_else(|| self.decimals_alone(at))
    }

    fn whole(&mut self, number: Spoken) -> Quantity {
        self.digits.set(format_args!("{}", number.value));
        self.digits.0.push_str(match number.ending {
            Ending::Open => return Quantity::new(Form::Decimal, number.end),
            Ending::Ordinal => ordinal_suffix(self.digits.0.as_bytes()),
            Ending::Plural => "s",
        });
        Quantity::new(Form::Closed, number.end)
    }

    fn half_a_million(&mut self, at: usize) -> Option<Quantity> {
        let words = self.words;
        let half = at + usize::from(words.is(at, "a") && words.is_joined(at + 1, "half"));
        let scale = half + 1 + usize::from(words.is_joined(half + 1, "a"));
        let is_large = matches!(words.joined(scale), Kind::Cardinal(Cardinal::Scale(6..)));
        (is_large && words.is(half, "half")).then(|| {
            self.digits.set(format_args!("0.5"));
            Quantity::new(Form::Decimal, scale)
        })
    }

    /// Reads `point five` and `oh point five`, but not `at this point five left` or `good point oh
    /// no`.
    fn decimals_alone(&mut self, at: usize) -> Option<Quantity> {
        let words = self.words;
        let is_noun = || words.is_one_of(at.wrapping_sub(1), DETERMINERS);
        let point = match words.kind(at) {
            Kind::Oh if self.has_point(at + 1) => at + 1,
            Kind::Link if self.is_point_oh(at) => return None,
            Kind::Link if words.is(at, "point") && (words.gap(at) > Gap::Space || !is_noun()) => at,
            _ => return None,
        };
        self.digits.set(format_args!("0"));
        self.decimals(point).map(|end| Quantity::new(Form::Decimal, end))
    }

    /// Returns whether `point oh` begins at `at`, with no other digit to follow. Alone, it is no
    /// number.
    fn is_point_oh(&self, at: usize) -> bool {
        let words = self.words;
        let after_ohs = || (at + 1..words.len()).find(|&word| words.kind(word) != Kind::Oh);
        words.is(at, "point")
            && words.kind(at + 1) == Kind::Oh
            && after_ohs().is_none_or(|word| words.digit(word).is_none())
    }

    /// Returns whether the word at `at` is the decimal point of the number before it.
    fn has_point(&self, at: usize) -> bool {
        self.words.is_joined(at, "point") || self.is_point_oh(at)
    }

    /// Returns whether the number at `at` is negative, and so cannot take a currency sign from
    /// afar.
    fn is_negative_apart(&self, at: usize) -> bool {
        self.words.is_negative(at) && self.words.gap(at) != Gap::None
    }

    /// Extends a number with the decimals that follow it, if any do.
    fn with_decimals(&mut self, number: Quantity) -> Quantity {
        let has_point =
            number.form == Form::Decimal && self.has_point(number.end) && self.digits.is_whole();
        let end = has_point.then(|| self.decimals(number.end)).flatten();
        end.map_or(number, |end| Quantity { end, zeros: 0, ..number })
    }

    /// Appends the point at `at` and the digits that are said after it. Returns the next word.
    fn decimals(&mut self, at: usize) -> Option<usize> {
        let words = self.words;
        if let Kind::Cardinal(Cardinal::Small(10..)) = words.joined(at + 1) {
            let both = words.below_hundred(at + 1).filter(|both| both.is_open())?;
            self.digits.append(format_args!(".{}", both.value));
            return Some(both.end);
        }
        let first = if words.kind(at + 1) == Kind::Oh { 0 } else { words.digit(at + 1)? };
        self.digits.append(format_args!(".{first}"));
        let mut end = at + 2;
        // In `one point five two point five`, the `two` begins another number.
        while let Some(digit) = words.digit(end)
            && !(words.is_joined(end + 1, "point") && words.digit(end + 2).is_some())
            && words.joined(end + 1) != Kind::Cardinal(Cardinal::Scale(2))
        {
            self.digits.0.push(char::from(b'0' + digit));
            end += 1;
        }
        Some(end)
    }

    /// Returns the amount with one more of the words that follow it.
    fn extended(&mut self, amount: Quantity) -> Option<Quantity> {
        let (words, at) = (self.words, amount.end);
        let next = Quantity { end: at + 1, ..amount };
        let is_per_cent = words.is(at, "per") && words.is(at + 1, "cent");
        if amount.is_bare() && (words.kind(at) == Kind::Percent || is_per_cent) {
            self.digits.trim_fraction();
            return Some(Quantity {
                is_percentage: true,
                end: next.end + usize::from(is_per_cent),
                ..next
            });
        }
        if amount.form != Form::Decimal {
            return None;
        }
        if let Some(zeros) = self.scale(amount) {
            self.digits.multiply(zeros);
            return Some(Quantity { zeros, ..next });
        }
        // The sign in `5 $6` is the second number's.
        let is_prefix = words.gap(at) != Gap::None
            && words.kind(at + 1) == Kind::Decimal
            && !self.is_negative_apart(at + 1);
        let symbol = match words.kind(at) {
            Kind::CurrencySign(symbol) if amount.is_bare() && !is_prefix => symbol,
            Kind::Currency(symbol) if amount.is_bare() => symbol,
            Kind::Cents(symbol) if amount.is_bare() => {
                self.digits.divide_by_100();
                symbol
            }
            Kind::Other => return None,
            _ if self.digits.is_whole() => return self.with_remainder(amount),
            _ => return None,
        };
        self.digits.trim_fraction();
        // No scale follows a currency: `five dollars million` has two numbers.
        Some(Quantity { currency: Some(symbol), zeros: u8::MAX, ..next })
    }

    /// Returns the zeros of a word that multiplies the amount, as in `5 million` and `$5m`.
    fn scale(&self, amount: Quantity) -> Option<u8> {
        let (words, at) = (self.words, amount.end);
        let zeros = match words.joined(at) {
            Kind::Cardinal(Cardinal::Scale(zeros)) => zeros,
            _ if amount.currency.is_none() || words.gap(at) != Gap::None => return None,
            _ => {
                let letters = [("k", 3), ("m mm mn", 6), ("b bn", 9), ("tn", 12)];
                letters.iter().find(|(names, _)| words.is_one_of(at, names))?.1
            }
        };
        (amount.zeros <= 3 && zeros > amount.zeros).then_some(zeros)
    }

    /// Reads a whole amount with `and a half`, `1/2`, `500 thousand` or `and fifty cents`.
    fn with_remainder(&mut self, amount: Quantity) -> Option<Quantity> {
        let (words, at) = (self.words, amount.end);
        let has_and = words.is(at, "and");
        let start = at + usize::from(has_and);
        let fraction = match words.kind(start) {
            Kind::Link if has_and && words.is(start, "a") => {
                [("half", "5"), ("quarter", "25")].iter().find_map(|&(word, decimals)| {
                    words.is(start + 1, word).then_some((decimals, start + 2))
                })
            }
            Kind::Cardinal(Cardinal::Small(3))
                if has_and && words.is_joined(start + 1, "quarters") =>
            {
                Some(("75", start + 2))
            }
            _ if has_and || words.joined(start) == Kind::Fraction => self.exact_fraction(start),
            _ => None,
        };
        if let Some((decimals, end)) = fraction {
            // The half in `a million and a half` is half a million.
            let share = |zeros: u8| {
                let size = 10u128.pow(u32::from(zeros) - decimals.len() as u32);
                decimals.parse().map_or(0, |digits: u128| digits * size)
            };
            if !(matches!(amount.zeros, 6..=18) && self.digits.fill_zeros(share(amount.zeros))) {
                self.digits.append(format_args!(".{decimals}"));
            }
            return Some(Quantity { end, ..amount });
        }

        let (count, end) = match words.joined(start) {
            Kind::Decimal if !words.is_negative(start) => (words.small_value(start)?, start + 1),
            Kind::Cardinal(_) => {
                let count = words.below_hundred(start).filter(|count| count.is_open())?;
                (count.value, count.end)
            }
            _ => return None,
        };
        match (words.joined(end), amount.currency) {
            (Kind::Cents(coin), Some(symbol))
                if count < 100 && (coin == symbol || (coin, symbol) == ('$', '€')) =>
            {
                self.digits.append(format_args!(".{count:02}"));
                self.digits.trim_fraction();
                Some(Quantity { end: end + 1, zeros: u8::MAX, ..amount })
            }
            (Kind::Cardinal(Cardinal::Scale(zeros)), _)
                if !has_and && zeros < amount.zeros && amount.zeros <= 18 =>
            {
                let rest = count * 10u128.pow(zeros.into());
                let fits = rest < 10u128.pow(amount.zeros.into()) && self.digits.fill_zeros(rest);
                // The zeros are not those of a scale that another could multiply.
                fits.then_some(Quantity { end: end + 1, zeros: u8::MAX, ..amount })
            }
            _ => None,
        }
    }

    /// Returns the decimals of a half, a quarter or an eighth, and the word after it.
    fn exact_fraction(&self, at: usize) -> Option<(&'static str, usize)> {
        let words = self.words;
        let (count, parts, end) = match *words.cells(at) {
            [count, _, parts] if words.kind(at) == Kind::Fraction && !words.is_negative(at) => {
                (count.decimal()?, parts.decimal()?, at + 1)
            }
            _ => words.spoken_fraction(at)?,
        };
        let eighths = ["125", "25", "375", "5", "625", "75", "875"];
        let is_exact = matches!(parts, 2 | 4 | 8) && count < parts && count % 2 == 1;
        is_exact.then(|| (eighths[usize::from(count * 8 / parts) - 1], end))
    }
}
