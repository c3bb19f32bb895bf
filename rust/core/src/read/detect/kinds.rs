//! What one field of a line looks like.

use super::{is_digits, is_word_character, split_digits, strip_prefix_in_any_case};
use crate::text::is_written_unspaced;

const PUNCTUATION: &str = ".,;:!?…\"'“”„‘’«»¿¡。，、！？।؟،";
const SOUNDS: &str = "laugh applau music noise cough sigh sil pause cross inaud unin unk";
const AUDIO_SUFFIXES: &str = "wav flac mp3 ogg opus m4a sph";
const ID_PREFIXES: &str = "utt utterance seg segment spk id rec clip file audio sample sent";
const UNITS: &str = "g mg kg µg mcg l ml cl m mm cm km cc iu kb mb gb mph lb oz ft feet inch inche \
    percent per am pm a.m p.m o'clock people gram liter litre meter metre second minute hour day \
    week month year mile degree unit tablet capsule drop puff cup time share point dollar cent \
    euro pound yen hundred thousand million billion % $ € £ ¥ °c °f";
/// In Chinese and Japanese, a unit is the first character of the clause that follows.
const UNSPACED_UNITS: &str = "年月日个個元円点時时分世岁歲歳万萬亿億";
const UNIT_PREFIXES: [&str; 5] = ["milli", "micro", "kilo", "centi", ""];

/// From the most like speech to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Word,
    /// `$5`, `5%`, `3rd`, `20mg`, `1,000` or a telephone number.
    Amount,
    /// `2020`, `3/14/1987`, `120/80` or `9:30`.
    DateOrTime,
    Number,
    /// `a1`, `call-a`, `uttA`, `<en>` or `>>`.
    Marked,
    /// `spk_a`, `call01`, `0:05` or `[1]`.
    Code,
    /// `utt1`, `a.wav`, `spk1_001` or `84-121123-0000`.
    Id,
}

pub(super) fn is_punctuation(character: char) -> bool {
    PUNCTUATION.contains(character)
}

pub(super) fn kind_of(field: &str) -> Kind {
    let bare = field.trim_matches(is_punctuation);
    let has_one_case =
        !bare.chars().skip(1).any(char::is_uppercase) || !bare.contains(char::is_lowercase);
    if (has_one_case && bare.chars().all(char::is_alphabetic)) || is_sound(field) {
        return Kind::Word;
    }
    if field.contains(is_written_unspaced) && !ends_like_an_id(bare) {
        // This is a clause. Only what is glued to its start may be something else.
        return match split_digits(field) {
            ("", rest) if !rest.starts_with(['[', '(', '<']) => Kind::Word,
            (_, rest) if rest.starts_with(char::is_alphabetic) => Kind::DateOrTime,
            _ => Kind::Marked,
        };
    }
    let unpunctuated = field.strip_suffix(is_punctuation).unwrap_or(field);
    let shape = shape_of(field);
    let kinds = [
        (Kind::Amount, is_amount(unpunctuated)),
        (Kind::DateOrTime, is_date_or_time(unpunctuated)),
        (Kind::Id, is_named_id(field) || is_serial(field, &shape)),
        (Kind::Code, is_code(field, &shape)),
        (Kind::Number, is_number(field)),
        (Kind::Marked, is_marked(field)),
    ];
    kinds.into_iter().find(|(_, fits)| *fits).map_or(Kind::Word, |(kind, _)| kind)
}

/// The field with `9` for each run of digits, `a` for each of letters, and `_` for each of those.
fn shape_of(field: &str) -> String {
    let class = |it: char| match it {
        '0'..='9' => '9',
        _ if it.is_alphabetic() => 'a',
        _ => it,
    };
    let mut classes: Vec<_> = field.chars().map(class).collect();
    classes.dedup_by(|this, last| this == last && matches!(this, '9' | 'a' | '_'));
    String::from_iter(classes)
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

fn is_sound(field: &str) -> bool {
    let name = field.trim_start_matches(|it| !is_word_character(it));
    field.starts_with(['[', '(', '<'])
        && !field.contains(char::is_numeric)
        && SOUNDS.split(' ').any(|sound| strip_prefix_in_any_case(name, sound).is_some())
}

fn ends_like_an_id(bare: &str) -> bool {
    let is_suffix =
        |it: &str| (3..=4).contains(&it.len()) && it.chars().all(|it| it.is_ascii_alphanumeric());
    bare.trim_end_matches([']', ')', '>']).ends_with(|it: char| it.is_ascii_digit())
        || bare.rsplit_once('.').is_some_and(|(_, suffix)| is_suffix(suffix))
}

/// Whether a word is what an amount counts.
pub(super) fn is_unit(word: &str) -> bool {
    let word = word.trim_end_matches(is_punctuation);
    let singular = word.strip_suffix(['s', 'S']).unwrap_or(word);
    let mut stems = UNIT_PREFIXES.iter().filter_map(|it| strip_prefix_in_any_case(singular, it));
    stems.any(|stem| is_among(UNITS, stem)) || word.starts_with(|it| UNSPACED_UNITS.contains(it))
}

/// The lengths of the runs of digits between the separators, if there is nothing else.
fn runs(text: &str, separators: &[char]) -> Vec<usize> {
    let lengths = text.split(separators).map(|run| is_digits(run).then_some(run.len()));
    lengths.collect::<Option<_>>().unwrap_or_default()
}

fn is_amount(field: &str) -> bool {
    let suffix = field.trim_start_matches(|it| matches!(it, '0'..='9' | ',' | '.' | ':'));
    let is_adjective = |it: &str| it.len() > 1 && it.chars().all(char::is_alphabetic);
    let has_suffix = is_among("% st nd rd th", suffix)
        || (suffix.len() > 1 && is_unit(suffix))
        || suffix.strip_prefix('-').is_some_and(is_adjective);
    let is_decade = field.ends_with("0s") && is_date_or_time(&field[..field.len() - 1]);
    let is_grouped = matches!(&runs(field, &[','])[..], [1..=3, rest @ ..] if !rest.is_empty() && rest.iter().all(|&it| it == 3));
    field.strip_prefix(['$', '€', '£', '¥']).is_some_and(|rest| !rest.is_empty())
        || (field.starts_with(|it: char| it.is_ascii_digit()) && has_suffix)
        || is_decade
        || (is_grouped && !field.starts_with('0'))
        || matches!(runs(field, &['-'])[..], [3, 3, 4] | [1, 3, 3, 4])
}

fn is_date_or_time(field: &str) -> bool {
    let is_century = |it: &str| it.starts_with("19") || it.starts_with("20");
    let is_date = match runs(field, &['-', '/', '.'])[..] {
        [4] | [4, 1..=2] | [4, 1..=2, 1..=2] => is_century(field),
        [1..=2, 1..=2, 4] => is_century(&field[field.len() - 4..]),
        _ => matches!(runs(field, &['/'])[..], [1..=3, 1..=3] | [1..=3, 1..=3, 1..=3]),
    };
    let clock = field.split_once('.').filter(|(_, it)| is_digits(it)).map_or(field, |(it, _)| it);
    is_date || is_time_of_day(clock)
}

/// Whether it is like `9:30`. With an hour of 0 it is more likely a time in a recording.
pub(super) fn is_time_of_day(text: &str) -> bool {
    matches!(runs(text, &[':'])[..], [1..=2, 1..=2])
        && !text.trim_start_matches('0').starts_with(':')
}

fn is_named_id(field: &str) -> bool {
    let is_numbered = |rest: &str| {
        let number = rest.strip_prefix(['-', '.']).unwrap_or(rest);
        !split_digits(number).0.is_empty()
            && number.chars().all(|it| is_word_character(it) || it == '-' || it == '.')
    };
    let mut rests = ID_PREFIXES.split(' ').filter_map(|it| strip_prefix_in_any_case(field, it));
    let is_audio = |(stem, suffix): (&str, &str)| {
        !stem.is_empty() && !stem.contains([',', '"']) && is_among(AUDIO_SUFFIXES, suffix)
    };
    rests.any(is_numbered)
        || field.strip_prefix(['u', 'U']).is_some_and(is_digits)
        || field.rsplit_once('.').is_some_and(is_audio)
}

fn has_inner_underscore(shape: &str) -> bool {
    ["a_a", "a_9", "9_a", "9_9"].iter().any(|joint| shape.contains(joint))
}

/// Whether it has digits and an underscore, or more digits than a name in speech has.
fn is_serial(field: &str, shape: &str) -> bool {
    let is_of = |shape: &str, classes: &str| shape.chars().all(|it| classes.contains(it));
    let digit_runs = || field.split(|it: char| !it.is_ascii_digit()).map(str::len);
    let is_long = (shape.contains(['a', '-']) && digit_runs().any(|length| length >= 5))
        || (shape.contains('a') && digit_runs().sum::<usize>() >= 7);
    let is_of_a_chapter = shape.starts_with("9-9-9")
        && field
            .split('-')
            .nth(2)
            .is_some_and(|it| it.starts_with('0') && split_digits(it).0.len() > 3);
    (shape.contains('9')
        && has_inner_underscore(shape)
        && is_of(&shape.replace(":9", ""), "a9_-./@#+"))
        || ((is_long || is_of_a_chapter) && field.is_ascii() && is_of(shape, "a9_-./"))
}

fn is_code(field: &str, shape: &str) -> bool {
    let is_padded = |(at, _)| {
        field[..at].trim_end_matches('-').ends_with(|it: char| it.is_ascii_alphabetic())
            && split_digits(&field[at..]).0.len() > 1
    };
    let enclosed = shape.trim_start_matches(['[', '(', '<', '#']);
    has_inner_underscore(shape)
        || ["a#9", "a:9", "9#9", "9:9", "9a9a"].iter().any(|part| shape.contains(part))
        || field.match_indices('0').any(is_padded)
        || (enclosed.len() < shape.len()
            && enclosed.starts_with('9')
            && !shape.contains(['a', '_']))
        || (matches!(shape, "(a9)" | "(a-9)") && !field.contains(char::is_lowercase))
}

/// Whether it is like `-1.5`.
pub(super) fn is_decimal(field: &str) -> bool {
    runs(field.strip_prefix('-').unwrap_or(field), &['.']).len() == 2
}

fn is_number(field: &str) -> bool {
    let whole = field.strip_prefix('-').unwrap_or(field);
    is_decimal(field) || (is_digits(whole) && (whole == "0" || !whole.starts_with('0')))
}

fn is_marked(field: &str) -> bool {
    let bytes = field.as_bytes();
    field.contains(|it: char| it.is_ascii_digit() || "/\\#@|=<>[](){}".contains(it))
        || bytes.windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase())
        || matches!(bytes, [.., stem, b'-', last] if stem.is_ascii_alphanumeric() && last.is_ascii_alphabetic())
        || !field.contains(is_word_character)
}
