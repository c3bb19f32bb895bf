//! Everything that English readings know of a word, behind one look-up.

use std::sync::LazyLock;

use super::super::line::{hash, outline};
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
    word: Box<[u8]>,
    /// The place of another entry whose word has the same outline, or `NO_ENTRY`.
    next: u16,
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

    fn hints(&self) -> Hints {
        let first_words = self.first_words.iter().fold(0, |set, it| set | word_bit(it));
        let hints = [
            (self.has(Role::Mark) || self.has(Role::Digit), ANYWHERE),
            (is_said_for_dash(&self.word), RANGE_WORD),
            (self.has(Role::Calendar), RANGE_END),
            (self.has(Role::Link), LINK),
        ];
        hints.into_iter().filter(|hint| hint.0).fold(first_words, |set, hint| set | hint.1)
    }
}

/// Returns whether a word can be said for the dash of a range, and is not the mark's name.
pub fn is_said_for_dash(word: &[u8]) -> bool {
    matches!(word, b"to" | b"through" | b"minus")
}

/// Looks a token up. A unit's `²` or `³` is no part of it.
#[inline]
pub fn entry(token: &[u8]) -> Option<&'static Entry> {
    let table = &*TABLE;
    table.entries.get(table.find(without_power(token))?)
}

const OUTLINE_BITS: u32 = 12;

const NO_ENTRY: u16 = u16::MAX;

/// What the tokens of a run may be read as, as a set of bits.
///
/// Words share bits, so a set shows only that a reading is possible.
pub type Hints = u64;

/// The token may have a reading whatever the other side has.
pub const ANYWHERE: Hints = 1 << 63;
/// It may be said for the dash of a range.
pub const RANGE_WORD: Hints = 1 << 62;
/// It may end a range: a letter, a month or a weekday.
pub const RANGE_END: Hints = 1 << 61;
/// It may be said between two numbers.
pub const LINK: Hints = 1 << 60;
/// It has a reading that begins with one of the words that a bit stands for.
pub const READ_AS: Hints = (1 << WORD_BITS) - 1;
/// So many places higher, the same bit says that the token is one of those words.
pub const WORD_BITS: u32 = 30;

/// The hints of tokens, by the hash of their first eight bytes.
pub struct HintTable(Vec<Hints>);

const HINT_BITS: u32 = 12;

impl HintTable {
    pub fn get() -> &'static Self {
        &TABLE.hints
    }

    #[inline]
    pub fn of(&self, head: u64) -> Hints {
        self.0[..1 << HINT_BITS][hash(head, HINT_BITS)]
    }

    fn add(&mut self, word: &[u8], hints: Hints) {
        self.0[hash(head(word), HINT_BITS)] |= hints;
    }
}

/// Returns the bit of `READ_AS` that stands for a word.
fn word_bit(word: &[u8]) -> Hints {
    1 << (hash(head(word), 16) as u32 % WORD_BITS)
}

fn head(word: &[u8]) -> u64 {
    word.iter().take(8).rfold(0, |head, &byte| head << 8 | u64::from(byte))
}

static TABLE: LazyLock<Table> = LazyLock::new(Table::new);

#[inline]
pub fn without_power(token: &[u8]) -> &[u8] {
    if let [stem @ .., 0xC2, 0xB2 | 0xB3] = token { stem } else { token }
}

struct Table {
    entries: Vec<Entry>,
    /// By the hash of a word's outline, the place of the last entry that has it.
    by_outline: Box<[u16; 1 << OUTLINE_BITS]>,
    hints: HintTable,
}

impl Table {
    fn new() -> Self {
        let mut table = Self {
            entries: Vec::new(),
            by_outline: Box::new([NO_ENTRY; _]),
            hints: HintTable(vec![0; 1 << HINT_BITS]),
        };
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
        for entry in &table.entries {
            table.hints.add(&entry.word, entry.hints());
            for first in &entry.first_words {
                table.hints.add(first, word_bit(first) << WORD_BITS);
            }
        }
        (b'a'..=b'z').for_each(|letter| table.hints.add(&[letter], RANGE_END));
        table
    }

    /// Returns a word's entry, which is added if it has none.
    fn entry(&mut self, word: &str) -> &mut Entry {
        let word = word.as_bytes();
        let place = self.find(word).unwrap_or_else(|| {
            let (place, slot) = (self.entries.len(), outline(word, OUTLINE_BITS));
            let next = std::mem::replace(&mut self.by_outline[slot], place as u16);
            self.entries.push(Entry { word: word.into(), next, ..Entry::default() });
            place
        });
        &mut self.entries[place]
    }

    /// Returns the place of a word's entry. Most words have none, and are not read through.
    #[inline]
    fn find(&self, word: &[u8]) -> Option<usize> {
        let mut place = usize::from(self.by_outline[outline(word, OUTLINE_BITS)]);
        while *self.entries.get(place)?.word != *word {
            place = self.entries[place].next.into();
        }
        Some(place)
    }

    /// Gives a short form its readings, under each token that the normalizer can make of it.
    fn add(&mut self, place: Place, form: &'static str, phrases: &str) {
        let (lowered, mut phrases) = (form.to_lowercase(), phrases.to_owned());
        if CAPITAL_SYMBOLS.contains(&form) {
            if form.len() > 1 {
                // Its token has capitals, so the rule for spelled letters would not find it.
                phrases += "|";
                phrases += &Vec::from_iter(lowered.chars().map(String::from)).join(" ");
            }
            self.add_to(form, place, form, &phrases);
        }
        // In lower case, a molar's symbol is a length's, and `kBps` is kilobits.
        let is_other_unit =
            matches!(&*lowered, "m" | "mm" | "nm" | "μm" | "ms" | "mn" | "pa" | "kbps");
        if lowered == form || !is_other_unit {
            self.add_to(&lowered, place, form, &phrases);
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
