//! The words that the English rules know.

use std::sync::LazyLock;

use crate::text::normalize::word_table::{LONGEST_PACKED, WordTable};

/// A word that is a number, or a part of one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cardinal {
    /// From 0 to 19, or a multiple of ten up to 90.
    Small(u8),
    /// The number of its zeros.
    Scale(u8),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Other,
    /// Digits, with at most one point.
    Decimal,
    /// Digits on both sides of one slash.
    Fraction,
    /// Such as `9:30`.
    Clock,
    Cardinal(Cardinal),
    Ordinal(Cardinal),
    /// Such as `nineties`.
    Decade(u8),
    /// Such as `thirds`.
    Parts(u8),
    /// `oh`, which is a zero only inside a number.
    Oh,
    Minus,
    PlusSign,
    CurrencySign(char),
    Currency(char),
    /// A hundredth of this currency, unless the amount names another.
    Cents(char),
    Percent,
    /// The place in `UNITS` of how it is written after a number.
    Unit(u8),
    /// A place in `CAPITAL_SYMBOLS`, as for `5G` and `5 mM`.
    CapitalSymbol(u8),
    /// A word that the rules look for by its spelling.
    Link,
}

#[derive(Clone, Copy)]
pub enum Entry {
    Is(Kind),
    /// One or more words, which are looked up in their turn.
    Becomes(&'static str),
    Filler,
}

pub static VOCABULARY: LazyLock<WordTable<Entry>> = LazyLock::new(|| entries().collect());

const SPELLINGS: &str = include_str!(concat!(env!("OUT_DIR"), "/spellings.txt"));

#[rustfmt::skip]
const REPLACEMENTS: [(&str, &str); 28] = [
    ("mr", "mister"), ("mrs", "missus"), ("ok", "okay"), ("alright", "all right"),
    ("won't", "will not"), ("can't", "can not"), ("cannot", "can not"), ("shan't", "shall not"),
    ("let's", "let us"), ("y'all", "you all"), ("gonna", "going to"), ("wanna", "want to"),
    ("gotta", "got to"), ("kinda", "kind of"), ("sorta", "sort of"), ("woulda", "would have"),
    ("coulda", "could have"), ("shoulda", "should have"), ("oclock", "o'clock"),
    ("&", "and"), ("-", "minus"), ("+-", "plus or minus"), ("=", "equals"), ("%", "percent"),
    ("¢", "cents"), ("°", "degrees"), ("@", "at"), ("mmhmm", "mhm"),
];

/// After these, `'s` is a verb. After any other word it may be a possessive.
pub const SUBJECTS: &str = "it that i we you he she they there here what who this where when why \
    how everything something anything nothing";

/// What `n't` can follow.
pub const AUXILIARIES: &str =
    "do does did is are was were has have had would could should must need might ought dare";

/// After these, `'s` is `has` and `'d` is `had`. The first three follow no possessive.
pub const PARTICIPLES: [&str; 9] =
    ["been", "got", "gotta", "gotten", "gone", "had", "become", "seen", "taken"];

/// After these, `'d` is `had`, but `'s` is `is`.
pub const AFTER_HAD: [&str; 2] = ["done", "better"];

/// After these, `point` is a noun.
pub const DETERMINERS: &str = "this that the some any which what each every my your his her our \
    their basis percentage decimal bullet key main good";

/// After a number these keep their case, since in another they are other units. `Mg` is not
/// among them, since it is nearly always milligrams in a title.
pub static CAPITAL_SYMBOLS: [&str; 21] = [
    "G", "M", "mM", "nM", "μM", "mS", "mN", "pA", "Kb", "Mb", "Gb", "Tb", "kBps", "KBps", "MBps",
    "GBps", "mHz", "mJ", "mPa", "mWh", "meV",
];

/// The words that join the parts of a quantity.
pub const LINKS: &str = "a and point half quarter quarters of past to per o'clock clock am pm p \
    celsius centigrade fahrenheit kb mb gb tb kbps mbps gbps mn mj mpa mwh mev";

/// How each is written after a number, and its other names. A name may take a plural `s`.
#[rustfmt::skip]
pub static UNITS: [(&str, &str); 42] = [
    ("kg", "kilogram kilo kgs"), ("g", "gram"), ("mg", "milligram mgs"),
    ("mcg", "microgram μg µg ug"), ("ng", "nanogram"),
    ("km", "kilometer kms"), ("m", "meter"), ("cm", "centimeter"), ("mm", "millimeter"),
    ("μm", "micrometer micron µm"), ("nm", "nanometer"), ("ha", "hectare"),
    ("l", "liter"), ("dl", "deciliter"), ("cl", "centiliter"), ("ml", "milliliter mls"),
    ("μl", "microliter µl"), ("mol", "mole"), ("mmol", "millimole"),
    ("h", "hour hr"), ("min", "minute mins"), ("s", "seconds sec"), ("ms", "millisecond"),
    ("hz", "hertz"), ("khz", "kilohertz"), ("mhz", "megahertz"), ("ghz", "gigahertz"),
    ("w", "watt"), ("mw", "milliwatt"), ("kw", "kilowatt"), ("megawatts", "megawatt"),
    ("gw", "gigawatt"), ("v", "volt"), ("mv", "millivolt"), ("kv", "kilovolt"),
    ("megavolts", "megavolt"), ("j", "joule"), ("kj", "kilojoule"), ("kcal", "kilocalorie"),
    ("pa", "pascal"), ("kpa", "kilopascal"), ("degrees", "degree"),
];

pub fn entries() -> impl Iterator<Item = (String, Entry)> {
    let spellings = SPELLINGS.lines().filter_map(|line| line.split_once(' '));
    let replaced = spellings.chain(REPLACEMENTS).map(|(from, to)| (from, Entry::Becomes(to)));
    let known = kinds().into_iter().map(|(word, kind)| (word, Entry::Is(kind)));
    let fillers = fillers().map(|word| (word, Entry::Filler));
    replaced.map(|(word, entry)| (word.to_owned(), entry)).chain(fillers).chain(known)
}

/// `uh`, `um`, `uhm` and `hm`, drawn out to any length that a table holds, and `mmm`.
fn fillers() -> impl Iterator<Item = String> {
    let counts = || 0..=LONGEST_PACKED;
    let shapes =
        counts().flat_map(move |u| counts().flat_map(move |h| counts().map(move |m| [u, h, m])));
    let is_filler = |counts: &[usize; 3]| {
        let letters = counts.iter().filter(|&&count| count > 0).count();
        (letters > 1 || counts[2] > 2) && counts.iter().sum::<usize>() <= LONGEST_PACKED
    };
    shapes.filter(is_filler).map(|[u, h, m]| "u".repeat(u) + &"h".repeat(h) + &"m".repeat(m))
}

fn kinds() -> Vec<(String, Kind)> {
    let mut kinds = number_words();
    for (place, (symbol, names)) in (0..).zip(UNITS) {
        let names = names.split(' ').flat_map(|name| [name.to_owned(), format!("{name}s")]);
        kinds.extend(names.chain([symbol.into()]).map(|name| (name, Kind::Unit(place))));
    }
    let others = [
        ("oh o nought naught", Kind::Oh),
        ("minus negative", Kind::Minus),
        ("+", Kind::PlusSign),
        ("dollar dollars", Kind::Currency('$')),
        ("euro euros", Kind::Currency('€')),
        ("yen", Kind::Currency('¥')),
        ("rupee rupees", Kind::Currency('₹')),
        ("cent cents", Kind::Cents('$')),
        ("pence", Kind::Cents('£')),
        ("percent", Kind::Percent),
        (LINKS, Kind::Link),
    ];
    for (words, kind) in others {
        kinds.extend(words.split(' ').map(|word| (word.into(), kind)));
    }
    kinds
}

fn number_words() -> Vec<(String, Kind)> {
    let small = "zero one two three four five six seven eight nine ten eleven twelve thirteen \
        fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty \
        seventy eighty ninety";
    let scales = "hundred thousand million billion trillion quadrillion quintillion";
    let small = small.split(' ').zip((0..20).chain((20..100).step_by(10)).map(Cardinal::Small));
    let scales = scales.split(' ').zip([2, 3, 6, 9, 12, 15, 18].map(Cardinal::Scale));

    let mut words = Vec::new();
    for (word, cardinal) in small.chain(scales) {
        let stem = word.replace("ty", "tie");
        let ordinal = match word {
            "one" => "first".into(),
            "two" => "second".into(),
            "three" => "third".into(),
            "five" => "fifth".into(),
            "eight" => "eighth".into(),
            "nine" => "ninth".into(),
            "twelve" => "twelfth".into(),
            _ => format!("{stem}th"),
        };
        match cardinal {
            Cardinal::Small(parts @ 3..=10) => {
                words.push((ordinal.clone() + "s", Kind::Parts(parts)));
            }
            Cardinal::Small(ten @ 20..) => words.push((stem + "s", Kind::Decade(ten))),
            _ => {}
        }
        words.push((word.into(), Kind::Cardinal(cardinal)));
        words.push((ordinal, Kind::Ordinal(cardinal)));
    }
    words
}

pub fn ordinal_suffix(digits: &[u8]) -> &'static str {
    match digits {
        [.., b'1', _] => "th",
        [.., b'1'] => "st",
        [.., b'2'] => "nd",
        [.., b'3'] => "rd",
        _ => "th",
    }
}
