//! sclite's alternatives, which `trn` and STM spell with braces, and CTM with lines of their own.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use super::keys::lossy;
use crate::Texts;

pub(super) const NULL_WORD: &str = "@";
/// The marks that open a choice, divide it and close it.
pub(super) const CTM_MARKS: [&str; 3] = ["<ALT_BEGIN>", "<ALT>", "<ALT_END>"];
const BRACES: [&str; 3] = ["{", "/", "}"];
const DEEPEST: usize = 30;

/// A stretch of a transcript.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Text(String),
    /// Two or more options.
    Choice(Vec<Vec<Part>>),
}

type Wording = Vec<Part>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChoiceFault {
    TooDeep,
    NotOpened,
    NotClosed,
    EmptyOption,
}

/// Reads a transcript as `trn` and STM spell it: `i { um / uh huh / @ } agree`.
pub fn read_braces(text: &str) -> Result<Vec<Part>, ChoiceFault> {
    read_choices(marks_and_words(text), BRACES)
}

/// Marks need no spaces around them, but braces in a word are letters.
fn marks_and_words(text: &str) -> Vec<Cow<'_, str>> {
    let (letters, mut found, mut depth) = (opening_letters(text), Vec::new(), 0usize);
    for word in text.split_whitespace() {
        let mut rest = word;
        while let Some(first) = rest.chars().next() {
            let at = rest.as_ptr().addr() - text.as_ptr().addr();
            let length = match first {
                '{' if depth > 0 || !letters.contains(&at) => {
                    depth += 1;
                    1
                }
                '}' if depth > 0 || word == "}" => {
                    depth = depth.saturating_sub(1);
                    1
                }
                '/' if depth > 0 => 1,
                _ if depth > 0 => end_of_option_word(rest),
                _ => rest.len(),
            };
            found.push(without_tags(&rest[..length]));
            rest = &rest[length..];
        }
    }
    found
}

/// Where `{` is the first letter of a word, as it may be in Buckwalter's Arabic.
///
/// It is a mark if it stands alone, if it encloses one word, or if a `/` divides what it encloses.
fn opening_letters(text: &str) -> HashSet<usize> {
    #[derive(Default)]
    struct Open {
        at: usize,
        has_slash: bool,
        is_divided: bool,
        has_space: bool,
    }
    let (mut letters, mut open) = (HashSet::default(), Vec::<Open>::new());
    for (at, character) in text.char_indices() {
        let is_after_space = || text[..at].ends_with(char::is_whitespace);
        let next = text[at + character.len_utf8()..].chars().next().unwrap_or(' ');
        match (character, open.last_mut()) {
            ('{', _) => {
                letters.extend(Some(at).filter(|_| !next.is_whitespace()));
                open.push(Open { at, has_slash: next == '{', ..Open::default() });
            }
            ('}', Some(last)) => {
                if last.has_slash || !last.has_space || is_after_space() {
                    letters.remove(&last.at);
                }
                open.pop();
            }
            ('/', Some(last)) => {
                last.has_slash = true;
                last.is_divided |= !last.has_space || (is_after_space() && next.is_whitespace());
            }
            (_, Some(last)) => last.has_space |= character.is_whitespace(),
            _ => {}
        }
    }
    // One that is never closed, though a `/` follows alone or in its word, is a mistake.
    for unclosed in open.iter().filter(|it| it.is_divided) {
        letters.remove(&unclosed.at);
    }
    letters
}

/// Inside a choice, a word ends at a `/` or a `}` that is outside its own braces.
fn end_of_option_word(text: &str) -> usize {
    let mut own = 0isize;
    let ends_it = |byte: u8| {
        let is_end = own == 0 && (byte == b'/' || byte == b'}');
        own += isize::from(byte == b'{') - isize::from(byte == b'}');
        is_end
    };
    text.bytes().position(ends_it).unwrap_or(text.len())
}

/// Drops what sclite reads as tags, which follow a `;` but not `\;`, and a last `*`.
fn without_tags(word: &str) -> Cow<'_, str> {
    let tags = word.match_indices(';').find(|&(at, _)| !word[..at].ends_with('\\'));
    let word = tags.map_or(word, |(at, _)| &word[..at.max(1)]);
    let word = word.strip_suffix('*').filter(|rest| !rest.is_empty()).unwrap_or(word);
    if word.contains("\\;") { word.replace("\\;", ";").into() } else { word.into() }
}

fn read_choices<'a>(
    words: impl IntoIterator<Item = Cow<'a, str>>,
    marks: [&str; 3],
) -> Result<Vec<Part>, ChoiceFault> {
    // For each open choice, what came before it and its finished options.
    let mut open: Vec<(Vec<Part>, Vec<Vec<Part>>)> = Vec::new();
    let mut parts = Vec::new();
    for word in words {
        if word == marks[0] {
            (open.len() < DEEPEST).then_some(()).ok_or(ChoiceFault::TooDeep)?;
            open.push((std::mem::take(&mut parts), Vec::new()));
        } else if word == marks[2] {
            let (before, mut options) = open.pop().ok_or(ChoiceFault::NotOpened)?;
            options.push(std::mem::replace(&mut parts, before));
            if marks == BRACES && options.iter().any(Vec::is_empty) {
                return Err(ChoiceFault::EmptyOption);
            }
            match <[_; 1]>::try_from(options) {
                Ok([only]) => parts.extend(only),
                Err(options) => parts.push(Part::Choice(options.into_iter().map(joined).collect())),
            }
        } else if let Some((_, options)) = open.last_mut().filter(|_| word == marks[1]) {
            options.push(std::mem::take(&mut parts));
        } else if word == CTM_MARKS[1] && marks == CTM_MARKS {
            return Err(ChoiceFault::NotOpened);
        } else {
            parts.push(Part::Text(word.into_owned()));
        }
    }
    open.is_empty().then(|| joined(parts)).ok_or(ChoiceFault::NotClosed)
}

/// Makes one text of each run of words, without the word for nothing.
fn joined(parts: Vec<Part>) -> Vec<Part> {
    let mut joined = Vec::new();
    for part in parts {
        match (joined.last_mut(), part) {
            (_, Part::Text(word)) if word == NULL_WORD => {}
            (Some(Part::Text(text)), Part::Text(word)) => text.extend([" ", &word]),
            (_, part) => joined.push(part),
        }
    }
    joined
}

/// Makes one row of each set of a CTM's alternatives. Returns each row's earliest word and its
/// text, or else a fault and the row at which its set begins. A mark's start is infinite.
pub fn ctm_choices(
    words: &dyn Texts,
    tracks: &[u32],
    starts: &[f64],
) -> Result<Vec<(usize, Wording)>, (usize, ChoiceFault)> {
    let mut runs: Vec<Vec<usize>> = Vec::new();
    // For each recording and channel, the run that is open and its depth.
    let mut open = HashMap::<u32, (usize, isize)>::default();
    for (row, &track) in tracks.iter().enumerate() {
        let (run, depth) = open.remove(&track).unwrap_or_else(|| {
            runs.push(Vec::new());
            (runs.len() - 1, 0)
        });
        runs[run].push(row);
        let word = lossy(words.get(row));
        let depth = depth + isize::from(word == CTM_MARKS[0]) - isize::from(word == CTM_MARKS[2]);
        if depth > 0 {
            open.insert(track, (run, depth));
        }
    }
    let mut rows = Vec::new();
    for run in runs {
        let texts = run.iter().map(|&row| lossy(words.get(row)));
        let parts = read_choices(texts, CTM_MARKS).map_err(|fault| (run[0], fault))?;
        let earliest = run.iter().copied().min_by(|&a, &b| starts[a].total_cmp(&starts[b]));
        let is_timed = |&row: &usize| starts[row].is_finite() || lossy(words.get(row)) != NULL_WORD;
        rows.extend(earliest.filter(is_timed).map(|row| (row, parts)));
    }
    Ok(rows)
}
