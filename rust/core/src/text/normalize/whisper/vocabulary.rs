//! The words that the English rules know.

use std::sync::LazyLock;

use crate::text::normalize::word_table::WordTable;

pub const FILLERS: [&str; 6] = ["hmm", "mm", "mhm", "mmm", "uh", "um"];

pub const WORDS_WITH_APOSTROPHES: [(&str, &str); 7] = [
    ("won't", "will not"),
    ("can't", "can not"),
    ("let's", "let us"),
    ("ain't", "aint"),
    ("y'all", "you all"),
    ("i'ma", "i am going to"),
    ("ma'am", "madam"),
];

/// The space after a title is the original's. It parts the title from an ending such as `'t`.
#[rustfmt::skip]
pub const WHOLE_WORDS: [(&str, &str); 28] = [
    ("wanna", "want to"), ("gotta", "got to"), ("gonna", "going to"), ("imma", "i am going to"),
    ("woulda", "would have"), ("coulda", "could have"), ("shoulda", "should have"),
    ("mr", "mister "), ("mrs", "missus "), ("st", "saint "), ("dr", "doctor "),
    ("prof", "professor "), ("capt", "captain "), ("gov", "governor "), ("ald", "alderman "),
    ("gen", "general "), ("sen", "senator "), ("rep", "representative "), ("pres", "president "),
    ("rev", "reverend "), ("hon", "honorable "), ("asst", "assistant "), ("assoc", "associate "),
    ("lt", "lieutenant "), ("col", "colonel "), ("jr", "junior "), ("sr", "senior "),
    ("esq", "esquire "),
];

/// Endings of words. Each list takes a pass, since it can match what the list before has written.
#[rustfmt::skip]
pub const ENDINGS: [&[(&str, &str)]; 3] = [
    &[
        ("'d been", " had been"), ("'s been", " has been"), ("'d gone", " had gone"),
        ("'s gone", " has gone"), ("'d done", " had done"), ("'s got", " has got"),
    ],
    &[("n't", " not")],
    &[
        ("'re", " are"), ("'s", " is"), ("'d", " would"), ("'ll", " will"), ("'t", " not"),
        ("'ve", " have"), ("'m", " am"),
    ],
];

/// What follows a digit with no space.
pub const SUFFIXES: [&str; 5] = ["st", "nd", "rd", "th", "s"];

/// What each whole word becomes. A filler becomes nothing.
pub static REPLACEMENTS: LazyLock<WordTable<&str>> =
    LazyLock::new(|| FILLERS.map(|filler| (filler, "")).into_iter().chain(WHOLE_WORDS).collect());

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cardinal {
    Zero,
    /// Up to 19.
    Unit(u8),
    Ten(u8),
    /// The number of its zeros.
    Multiplier(u8),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NumberWord {
    Cardinal(Cardinal),
    /// An ordinal or a plural, and its place in `SUFFIXES`.
    Suffixed(Cardinal, u8),
    Sign(char),
    Currency(char),
    Percent,
    Per,
    And,
    Repeat(u8),
    Point,
}

pub static NUMBER_WORDS: LazyLock<WordTable<NumberWord>> =
    LazyLock::new(|| number_words().into_iter().collect());

/// Lists every word that takes part in a number, with its meaning.
pub fn number_words() -> Vec<(String, NumberWord)> {
    use NumberWord::{And, Currency, Per, Percent, Point, Repeat, Sign, Suffixed};
    let [st, nd, rd, th, s] = [0, 1, 2, 3, 4];
    let units = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
        fifteen sixteen seventeen eighteen nineteen";
    let tens = "twenty thirty forty fifty sixty seventy eighty ninety";
    let multipliers = "hundred thousand million billion trillion quadrillion quintillion \
        sextillion septillion octillion nonillion decillion";
    let cardinals = (units.split(' ').zip((1..).map(Cardinal::Unit)))
        .chain(tens.split(' ').zip((2..).map(|ten| Cardinal::Ten(10 * ten))))
        .chain(multipliers.split(' ').zip((0..).map(|n| Cardinal::Multiplier((3 * n).max(2)))));

    let mut words = Vec::new();
    for (word, cardinal) in cardinals {
        let stem = word.replace("ty", "tie");
        let plural = if word == "six" { "sixes".into() } else { format!("{stem}s") };
        // The original knows `nineth`, and not `ninth`.
        let (ordinal, suffix) = match word {
            "one" => ("first".into(), st),
            "two" => ("second".into(), nd),
            "three" => ("third".into(), rd),
            "five" => ("fifth".into(), th),
            "eight" => ("eighth".into(), th),
            "twelve" => ("twelfth".into(), th),
            _ => (format!("{stem}th"), th),
        };
        words.push((word.into(), NumberWord::Cardinal(cardinal)));
        words.push((plural, Suffixed(cardinal, s)));
        words.push((ordinal, Suffixed(cardinal, suffix)));
    }
    let others = [
        ("zero oh o", NumberWord::Cardinal(Cardinal::Zero)),
        ("zeroth", Suffixed(Cardinal::Unit(0), th)),
        ("minus negative", Sign('-')),
        ("plus positive", Sign('+')),
        ("pound pounds", Currency('£')),
        ("euro euros", Currency('€')),
        ("dollar dollars", Currency('$')),
        ("cent cents", Currency('¢')),
        ("percent", Percent),
        ("per", Per),
        ("and", And),
        ("double", Repeat(2)),
        ("triple", Repeat(3)),
        ("point", Point),
    ];
    for (list, meaning) in others {
        words.extend(list.split(' ').map(|word| (word.into(), meaning)));
    }
    words
}
