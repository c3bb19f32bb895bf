//! Everything that English readings know of a word, behind one look-up.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::abbreviations::{Place, TABLES};
use crate::normalize::fair::{CAPITAL_SYMBOLS, UNITS};

const MONTHS: &str =
    "january february march april may june july august september october november december";

#[derive(Clone, Copy)]
pub enum Role {
    /// It says digits, among other digits.
    Digit,
    /// It is said for a numeral's sign, point or ending.
    InNumber,
    /// It is an everyday word that can also stand between two numbers.
    Link,
    /// It is the name of a mark.
    Mark,
    /// A month or a weekday.
    Calendar,
    /// It is short for `thousand` or the like.
    Scale,
    /// One of its readings has several words.
    Phrase,
}

#[rustfmt::skip]
const ROLES: [(Role, &str); 5] = [
    (Role::Digit, "oh o nought naught double triple treble"),
    (Role::InNumber, "oh point dot comma colon minus negative over slash half halves quarter \
        quarters sixteenths hundredths thousandths o'clock hundreds thousands tens percent cent \
        cents dollar dollars euro euros pound pounds pence penny yen yuan rupee rupees won ruble \
        rubles shekel shekels peso pesos lira liras naira foot feet inch inches ft hours h lb lbs \
        usd eur gbp s"),
    (Role::Link, "to through over out of by and the a an minus times"),
    (Role::Mark, "dot point slash dash hyphen colon per star asterisk"),
    (Role::Calendar, "monday tuesday wednesday thursday friday saturday sunday mon tue tues wed \
        thu thur thurs fri sat sun"),
];

pub struct Reading {
    pub place: Place,
    /// The short form. One with a capital must be written just so, or else in no listed way.
    pub form: &'static str,
    /// Parted by `|`.
    pub phrases: String,
}

#[derive(Default)]
pub struct Entry {
    roles: u8,
    /// From 1 to 12, or 0 for any other word.
    pub month: u8,
    pub readings: Vec<Reading>,
    /// The tokens that the other side has if it says a reading: the first word of each.
    pub first_words: Vec<Box<[u8]>>,
}

impl Entry {
    #[inline]
    pub fn has(&self, role: Role) -> bool {
        self.roles & 1 << role as u8 != 0
    }
}

/// Looks a token up. A unit's `²` or `³` is no part of it.
#[inline]
pub fn entry(token: &[u8]) -> Option<&'static Entry> {
    TABLE.entries.get(&key(without_power(token))?)
}

/// Returns whether a token with these first bytes may have a reading where no number is near.
#[inline]
pub fn may_matter_alone(head: u64) -> bool {
    TABLE.matters_alone[slot(head)] || head.to_le_bytes().contains(&0xC2)
}

static TABLE: LazyLock<Table> = LazyLock::new(Table::new);

const SLOT_BITS: u32 = 14;

#[inline]
fn slot(head: u64) -> usize {
    (head.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize
}

#[inline]
pub fn without_power(token: &[u8]) -> &[u8] {
    if let [stem @ .., 0xC2, 0xB2 | 0xB3] = token { stem } else { token }
}

#[inline]
fn key(word: &[u8]) -> Option<u128> {
    (word.len() <= 16).then(|| word.iter().fold(0, |key, &byte| key << 8 | u128::from(byte)))
}

#[derive(Default)]
struct Table {
    entries: HashMap<u128, Entry>,
    /// By the hash of a word's first bytes.
    matters_alone: Vec<bool>,
}

impl Table {
    fn new() -> Self {
        let mut table = Self::default();
        for (role, words) in ROLES {
            words.split(' ').for_each(|word| table.entry(word).roles |= 1 << role as u8);
        }
        for (month, name) in (1..).zip(MONTHS.split(' ')) {
            for word in [name, &name[..3], if month == 9 { "sept" } else { name }] {
                let entry = table.entry(word);
                (entry.month, entry.roles) = (month, entry.roles | 1 << Role::Calendar as u8);
            }
        }
        for (place, entries) in TABLES {
            for (forms, phrases) in entries.split("; ").filter_map(|entry| entry.split_once(':')) {
                forms.split(' ').for_each(|form| table.add(place, form, phrases));
            }
        }
        for (symbol, names) in UNITS {
            let place = if symbol.len() == 1 { Place::AfterNumber } else { Place::Anywhere };
            table.add(place, symbol, &format!("{}*", names.replace(' ', "*|")));
            // The other side may have the symbol, for a name that followed its number.
            table.entry(symbol).first_words.push(symbol.as_bytes().into());
        }
        for letter in ["G", "M"] {
            table.entry(letter).first_words.push(letter.to_lowercase().as_bytes().into());
        }
        table.matters_alone.resize(1 << SLOT_BITS, false);
        for (word, entry) in &table.entries {
            let word = word.to_be_bytes().into_iter().skip_while(|&byte| byte == 0);
            let head =
                word.clone().take(8).zip(0..).map(|(byte, at)| u64::from(byte) << (8 * at)).sum();
            let needs_number = |it: &Reading| {
                matches!(it.place, Place::AfterNumber | Place::BeforeNumber | Place::OnNumber)
            };
            // These follow `per`, or stand between two days.
            let is_listed =
                "h s d l g m to through".split(' ').any(|listed| listed.bytes().eq(word.clone()));
            table.matters_alone[slot(head)] |= is_listed
                || entry.has(Role::Mark)
                || entry.has(Role::Digit)
                || !entry.readings.iter().all(needs_number);
        }
        table
    }

    fn entry(&mut self, word: &str) -> &mut Entry {
        self.entries.entry(key(word.as_bytes()).unwrap_or_default()).or_default()
    }

    /// Gives a short form its readings, under each token that the normalizer can make of it.
    fn add(&mut self, place: Place, form: &'static str, phrases: &str) {
        if CAPITAL_SYMBOLS.contains(&form) {
            self.add_to(form, place, form, phrases);
        }
        // In lower case, a molar's symbol is a length's.
        if !form.ends_with('M') {
            self.add_to(&form.to_lowercase(), place, form, phrases);
        }
    }

    fn add_to(&mut self, token: &str, place: Place, form: &'static str, phrases: &str) {
        let numbers = |phrase: &str| [phrase.replace('*', ""), phrase.replace('*', "s")];
        let mut phrases: Vec<_> = phrases.split('|').flat_map(numbers).collect();
        phrases.dedup();
        let entry = self.entry(token);
        for phrase in &phrases {
            let first = phrase.split(' ').next().unwrap_or_default();
            entry.first_words.push(if first == "second" { "2nd" } else { first }.as_bytes().into());
            entry.roles |= u8::from(first != phrase) << Role::Phrase as u8;
            entry.roles |=
                u8::from(first == "thousand" || first.ends_with("illion")) << Role::Scale as u8;
        }
        entry.readings.push(Reading { place, form, phrases: phrases.join("|") });
    }
}
