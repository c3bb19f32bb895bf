//! What a file's words show: which are speakers' labels or ids, and whether rows are in order.

mod ends;
mod kinds;
mod labels;
mod line_fields;
mod order;
mod spans;
mod together;

pub use labels::{LabelledFile, Unlabelled, without_labels};
pub use line_fields::{Examined, Finding, beside_ids, examine};
pub use order::{Misfit, find_misfit};
pub use together::{are_fields_spoken, examine_together, find_unspoken};

/// By chance, speech seldom opens or closes this many lines in a row with numbers or tags.
const SEVERAL: usize = 5;
/// Real speech has been seen to open 25 lines in a row with different words.
const MANY: usize = 60;

/// How many hold, and how many there are.
fn tally(truths: impl IntoIterator<Item = bool>) -> (usize, usize) {
    truths.into_iter().fold((0, 0), |(held, all), holds| (held + usize::from(holds), all + 1))
}

/// Whether at least four in five hold.
fn nearly_all(truths: impl IntoIterator<Item = bool>) -> bool {
    let (held, all) = tally(truths);
    5 * held >= 4 * all
}

/// Whether over half hold.
fn most(truths: impl IntoIterator<Item = bool>) -> bool {
    let (held, all) = tally(truths);
    2 * held > all
}

fn count_distinct<T: Ord>(values: impl IntoIterator<Item = T>) -> usize {
    std::collections::BTreeSet::from_iter(values).len()
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The first `count` characters.
fn opening(text: &str, count: usize) -> &str {
    &text[..text.char_indices().nth(count).map_or(text.len(), |(at, _)| at)]
}

/// The leading ASCII digits, and the rest.
fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn strip_prefix_in_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
