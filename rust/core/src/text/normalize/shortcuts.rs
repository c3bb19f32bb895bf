//! A table of what English rules make of a word by itself, and of which neighbours can change that.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use super::word_table::{Packed, WordTable};
use crate::text::masks::FIRST_BYTES;

/// The bit that marks each byte of a piece that is no letter.
pub const TOP_BITS: Packed = Packed::from_le_bytes([0x80; 16]);

/// Sets of ways in which two neighbouring words can affect each other.
pub type Links = u8;
pub const NUMBER: Links = 1;
pub const VERB: Links = 2;

#[derive(Clone, Default)]
pub struct Shortcut {
    pub role: Role,
    /// Two pieces stay together if the first's `forward` and the second's `backward` share a link.
    pub forward: Links,
    pub backward: Links,
    /// Whether the word before it can change its result, whatever that word is.
    pub looks_back: bool,
    /// Whether a later piece with `looks_back` reaches past this word, to an earlier one.
    pub is_weak: bool,
    /// The length of the first word that it becomes alone, if there are several. `Shortcuts` sets it.
    pub first_word: u8,
    /// Whether that word is how the piece begins, and the one other stands for the rest.
    pub is_contraction: bool,
}

#[derive(Clone, Default)]
pub enum Role {
    /// It is copied, unless a neighbour takes it along.
    #[default]
    Inert,
    /// What it becomes, unless it is in a stretch, or begins one by these links to the next piece.
    Alone(Box<str>, Links),
    /// It is copied, unless it begins a stretch by these links.
    Copied(Links),
    /// It is dropped, and its neighbours meet.
    Filler,
    Ruled,
}

/// Returns the shortcut for a kind of piece that is in no table.
fn unlisted(role: Role, links: Links, looks_back: bool) -> Shortcut {
    Shortcut { role, forward: links, backward: links, looks_back, ..Shortcut::default() }
}

/// A shortcut's place in `Shortcuts`. Those for pieces that are in no table come first.
pub type Index = usize;
pub const PLAIN: Index = 0;
const NUMERAL: Index = 1;
const COPIED_NUMERAL: Index = 2;
const POSSESSIVE: Index = 3;
const CODE: Index = 4;
pub const ODD: Index = 5;

/// With 8,000 words in the table, about one other word in 200 gets past the filter.
const FILTER_WORDS: usize = 1 << 12;

pub struct Shortcuts {
    pub all: Vec<Shortcut>,
    pub table: WordTable<Index>,
    filter: Vec<u64>,
    /// Unlike `whisper`'s rules, `fair`'s read `’` as `'`, and leave `2020`, `5%` and the `'s` of a
    /// word that they do not know as they are.
    pub is_fair: bool,
}

impl Shortcuts {
    /// Builds the table. Of two entries for one word, the later is kept.
    pub fn new(entries: Vec<(String, Shortcut)>, is_fair: bool) -> Self {
        let mut all = vec![
            unlisted(Role::Inert, 0, false),
            unlisted(Role::Ruled, NUMBER, false),
            unlisted(Role::Copied(NUMBER), NUMBER, false),
            Shortcut { backward: 0, ..unlisted(Role::Copied(VERB), VERB, false) },
            Shortcut { backward: 0, ..unlisted(Role::Ruled, NUMBER, false) },
            unlisted(Role::Ruled, Links::MAX, true),
        ];
        let table: WordTable<_> = entries.iter().map(|entry| &entry.0).zip(all.len()..).collect();
        all.extend(entries.into_iter().map(|entry| entry.1));
        for shortcut in &mut all {
            if let Role::Alone(words, _) = &shortcut.role {
                shortcut.first_word = words.find(' ').map_or(0, |len| len.min(255) as u8);
            }
        }
        let mut filter = vec![0; FILTER_WORDS];
        for (word, &index) in table.packed() {
            if !matches!(all[index].role, Role::Inert) {
                let [slot, first, second] = dispatch!(Level::baseline(), simd => {
                    let halves = [word, word >> 64].map(|half| u64x8::splat(simd, half as u64));
                    places(halves).map(|lanes| lanes[0])
                });
                filter[slot as usize] |= 1 << first | 1 << second;
            }
        }
        Self { all, table, filter, is_fair }
    }

    /// Finds the shortcut for a piece of `len` marked bytes that has more than letters.
    pub fn of_unlisted(&self, marked: Packed, len: usize) -> Index {
        let is_unknown = |word| word & TOP_BITS == 0 && self.table.get_packed(word).is_none();
        match (marked & !TOP_BITS).to_le_bytes()[..len] {
            [ref digits @ .., b'0'..=b'9'] | [ref digits @ .., b'0'..=b'9', b'%']
                if self.is_fair && digits.iter().all(u8::is_ascii_digit) =>
            {
                COPIED_NUMERAL
            }
            [.., _, b'\'', b's'] if self.is_fair && is_unknown(marked & FIRST_BYTES[len - 2]) => {
                POSSESSIVE
            }
            ref piece if is_numeral(piece) => NUMERAL,
            // `q3` and `covid-19` begin as a plain word does, and end as a numeral.
            ref piece
                if self.is_fair
                    && code_letters(piece)
                        .is_some_and(|count| is_unknown(marked & FIRST_BYTES[count])) =>
            {
                CODE
            }
            _ => ODD,
        }
    }

    #[inline(always)]
    pub fn filter(&self) -> Filter<'_> {
        Filter(&self.filter[..FILTER_WORDS])
    }
}

/// A Bloom filter of the words that are not inert.
pub struct Filter<'a>(&'a [u64]);

impl Filter<'_> {
    /// Returns a bit for each of eight packed words, given their halves. It is clear only if no
    /// rule knows the word.
    #[inline(always)]
    pub fn may_change<S: Simd>(&self, halves: [u64x8<S>; 2]) -> u64 {
        let [slots, first, second] = places(halves);
        let mut words: [u64; 8] = slots.into();
        for word in &mut words {
            *word = self.0[*word as usize % FILTER_WORDS];
        }
        let words = u64x8::from_slice(slots.simd, &words);
        ((words >> first) & (words >> second) & 1).simd_ne(0).to_bitmask()
    }
}

/// Returns the slot of each of eight packed words in the filter, and its two bits there.
#[inline(always)]
fn places<S: Simd>([low, high]: [u64x8<S>; 2]) -> [u64x8<S>; 3] {
    let hashes = (low ^ high) * 0x9E37_79B9_7F4A_7C15;
    [hashes >> 52, (hashes >> 46) & 63, (hashes >> 40) & 63]
}

/// Returns whether a piece is a numeral such as `2020`, `$1,500` or `3.5%`. No rule joins these to
/// a plain word before them.
#[inline]
fn is_numeral(piece: &[u8]) -> bool {
    let digits = piece.strip_prefix(b"$").unwrap_or(piece);
    digits.first().is_some_and(u8::is_ascii_digit)
        && digits.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b',' | b'%'))
}

/// Returns how many letters a piece begins with, if digits alone follow, perhaps after a hyphen.
fn code_letters(piece: &[u8]) -> Option<usize> {
    let count = piece.iter().position(|byte| !byte.is_ascii_lowercase()).filter(|&it| it > 0)?;
    let digits = piece[count..].strip_prefix(b"-").unwrap_or(&piece[count..]);
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit)).then_some(count)
}

/// Lists the contractions that are worth a place in a table. Others go to the rules, and come out
/// the same.
pub fn common_contractions() -> impl Iterator<Item = String> {
    let join = |stems: &'static str, endings: &'static str| {
        stems
            .split(' ')
            .flat_map(move |stem| endings.split(' ').map(move |end| [stem, end].concat()))
    };
    let subjects = "i you he she it we they that there here what who";
    let verbs = "do does did is are was were has have had would could should";
    join(subjects, "'s 'd 'll 've 're 'm").chain(join(verbs, "n't"))
}
