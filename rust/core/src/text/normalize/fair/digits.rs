//! Exact arithmetic on the digits of a number, however many there are.

use std::fmt::Write;

/// The text of a number: digits and at most one point, or else a fraction or a time.
#[derive(Default)]
pub struct Digits(pub String);

impl Digits {
    pub fn set(&mut self, text: std::fmt::Arguments) {
        self.0.clear();
        self.append(text);
    }

    pub fn append(&mut self, text: std::fmt::Arguments) {
        // Writing to a string cannot fail.
        let _ = self.0.write_fmt(text);
    }

    pub fn is_whole(&self) -> bool {
        self.0.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// Multiplies by ten to the power of `zeros`.
    pub fn multiply(&mut self, zeros: u8) {
        let whole = self.remove_point() + usize::from(zeros);
        self.0.extend(std::iter::repeat_n('0', whole.saturating_sub(self.0.len())));
        self.place_point(whole);
    }

    pub fn divide_by_100(&mut self) {
        self.0.insert_str(0, "000");
        let whole = self.remove_point() - 2;
        self.place_point(whole);
    }

    /// Adds a number that fits into the zeros at the end of a whole one.
    pub fn fill_zeros(&mut self, number: u128) -> bool {
        let places = number.checked_ilog10().map_or(1, |log| log as usize + 1);
        let fits = self.is_whole() && self.0.len() - self.0.trim_end_matches('0').len() >= places;
        if fits {
            self.0.truncate(self.0.len() - places);
            self.append(format_args!("{number}"));
        }
        fits
    }

    /// Removes trailing zeros from the decimals: `2.50` becomes `2.5`, and `2.0` becomes `2`.
    pub fn trim_fraction(&mut self) {
        if self.0.contains('.') {
            self.0.truncate(self.0.trim_end_matches('0').trim_end_matches('.').len());
        }
    }

    /// Returns the number of digits before it.
    fn remove_point(&mut self) -> usize {
        let point = self.0.find('.');
        point.inspect(|&at| _ = self.0.remove(at)).unwrap_or(self.0.len())
    }

    fn place_point(&mut self, whole: usize) {
        self.0.insert(whole, '.');
        self.trim_fraction();
        let zeros = self.0.len() - self.0.trim_start_matches('0').len();
        self.0.drain(..zeros.min(whole - 1));
    }
}
