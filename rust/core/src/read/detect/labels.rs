//! Which words at the start of lines and cues are speakers' labels.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use memchr::memchr2;

use super::kinds::is_punctuation;
use super::{
    count_distinct, is_word_character, most, nearly_all, split_digits, strip_prefix_in_any_case,
};
use crate::read::joining::join_as_cut;
use crate::read::keys::{blank_rows, lossy, utf8};
use crate::read::likeness::Joints;
use crate::{OwnedTexts, Result, Runner, Text, Texts};

/// whisper.cpp ends a line with this where the speaker changes.
const TURN: &str = "[SPEAKER_TURN]";
/// In bytes.
const LONGEST_LABEL: usize = 200;
const MOST_UNREPEATED: usize = 4;

/// One file's rows, each of which is a line.
pub struct LabelledFile<'a> {
    pub texts: &'a dyn Texts,
    /// Whether its format may have labels. If not, it only shows what is speech.
    pub may_have_labels: bool,
    pub is_timed: bool,
    /// In subtitles, each row's cue.
    pub cues: Option<Vec<u32>>,
    /// In subtitles, each row's speaker by its markup.
    pub voices: Option<&'a dyn Texts>,
}

impl LabelledFile<'_> {
    fn opens_a_cue(&self, row: usize) -> bool {
        row == 0 || self.cues.as_ref().is_none_or(|cues| cues[row] != cues[row - 1])
    }
}

/// A file without its labels, and with a row for each speaker's part of each cue.
#[derive(Default)]
pub struct Unlabelled {
    pub texts: OwnedTexts,
    pub speakers: OwnedTexts,
    /// Each row's first line.
    pub firsts: Vec<u32>,
    /// The distinct labels.
    pub names: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    /// In brackets, which nobody says. A mark of a turn is one, with no name.
    Tag,
    /// `Speaker 1:`
    Numbered,
    /// `Ann:`
    Name,
}

struct Label {
    row: usize,
    form: Form,
    name: String,
    /// The line without it.
    rest: String,
}

/// Takes the labels out of each file of each input, of which the first is the reference.
///
/// A label that the other side says as words is speech, in every input. A file that needs no
/// change gives `None`.
pub fn without_labels(
    inputs: &[Vec<LabelledFile>],
    runner: &Runner,
) -> Result<Vec<Vec<Option<Unlabelled>>>> {
    let scan = |file: &LabelledFile| {
        let rows = if file.may_have_labels { file.texts.len() } else { 0 };
        let parts =
            runner.map_rows(rows, |_| 30, || (), |(), rows| Ok(candidates(file.texts, rows)))?;
        Ok(parts.into_iter().flatten().collect())
    };
    let own =
        |files: &Vec<_>| Ok(own_labels(files, files.iter().map(scan).collect::<Result<_>>()?));
    let found: Vec<_> = inputs.iter().map(own).collect::<Result<_>>()?;
    let side = |at: usize| (&inputs[at][..], &found[at][..]);
    let pairs = (1..inputs.len()).flat_map(|at| [(0, at), (at, 0)]);
    let said: HashSet<_> =
        pairs.flat_map(|(own, other)| names_said(side(own), side(other))).collect();
    let apply = |(file, labels): (&LabelledFile, &Vec<Label>)| {
        let labels: Vec<_> = labels.iter().filter(|it| !said.contains(&*it.name)).collect();
        (!labels.is_empty() || file.cues.is_some()).then(|| unlabelled(file, &labels))
    };
    let both = inputs.iter().zip(&found);
    Ok(both.map(|(files, own)| files.iter().zip(own).map(apply).collect()).collect())
}

/// The lines without the labels that they show by themselves, if they have any.
pub(super) fn without_own_labels<'a>(lines: &[&'a str]) -> Option<Vec<&'a str>> {
    let mut texts = lines.to_vec();
    let file = LabelledFile {
        texts: &texts,
        may_have_labels: true,
        is_timed: false,
        cues: None,
        voices: None,
    };
    let labels = own_labels(&[file], vec![candidates(&texts, 0..lines.len())])
        .pop()
        .filter(|labels| !labels.is_empty())?;
    for Label { row, .. } in labels {
        let rest = split_label(lines[row]).map_or(lines[row], |(_, _, rest)| rest);
        texts[row] = rest.trim_end_matches(TURN).trim();
    }
    texts.retain(|text| !text.is_empty());
    Some(texts)
}

/// Keeps the candidates that one side shows to be labels. Files of one line are judged together.
fn own_labels(files: &[LabelledFile], mut found: Vec<Vec<Label>>) -> Vec<Vec<Label>> {
    let is_lone = |it: &LabelledFile| it.may_have_labels && it.texts.len() == 1 && !it.is_timed;
    let lone: Vec<_> = files.iter().zip(&found).filter(|(file, _)| is_lone(file)).collect();
    let pooled = accepted(&Vec::from_iter(lone.iter().flat_map(|it| it.1)), lone.len(), false);
    for (file, labels) in files.iter().zip(&mut found).filter(|(_, labels)| !labels.is_empty()) {
        let forms = if is_lone(file) {
            pooled
        } else {
            let cues = (0..file.texts.len()).filter(|&row| file.opens_a_cue(row)).count();
            let openers: Vec<_> = labels.iter().filter(|it| file.opens_a_cue(it.row)).collect();
            accepted(&openers, cues.saturating_sub(blank_rows(file.texts).len()), file.is_timed)
        };
        labels.retain(|label| forms.contains(&label.form));
    }
    found
}

/// The forms that count as labels, given those that open so many lines or cues.
fn accepted(labels: &[&Label], lines: usize, is_timed: bool) -> &'static [Form] {
    if !is_timed
        && lines > MOST_UNREPEATED
        && count_distinct(labels.iter().map(|it| &it.name)) == lines
    {
        return &[]; // Labels that never recur are ids.
    }
    // A colon may be punctuation, so only the same few names before most lines are labels.
    let names: Vec<_> =
        labels.iter().filter(|it| it.form != Form::Tag).map(|it| &it.name).collect();
    let distinct = count_distinct(&names);
    let open_most =
        2 * names.len() > lines && distinct < names.len() && 2 * distinct <= names.len() + 3;
    // Subtitles often give a name only where the speaker changes.
    let is_capitalized =
        |name: &&String| name.split(' ').all(|it| it.starts_with(char::is_uppercase));
    let take_turns = is_timed
        && distinct > 1
        && 2 * distinct <= names.len()
        && nearly_all(names.iter().map(is_capitalized));
    if open_most || take_turns {
        return &[Form::Tag, Form::Numbered, Form::Name];
    }
    &[Form::Tag, Form::Numbered]
}

fn candidates(texts: &dyn Texts, rows: Range<usize>) -> Vec<Label> {
    let label = |row| {
        let bytes = utf8(texts.get(row));
        let line = bytes.trim_ascii();
        // The second byte is the first of a full-width colon.
        let has_mark = memchr2(b':', 0xEF, &line[..line.len().min(LONGEST_LABEL)]).is_some()
            || matches!(line, [b'[' | b'(' | b'<', ..] | [.., b']']);
        let line = str::from_utf8(has_mark.then_some(line)?).ok()?;
        let turn = || line.contains(TURN).then_some((Form::Tag, "", line));
        let (form, name, rest) = split_label(line).or_else(turn)?;
        Some(Label { row, form, name: name.to_owned(), rest: rest.replace(TURN, "") })
    };
    rows.filter_map(label).collect()
}

/// The label that a line starts with, and the rest of the line.
fn split_label(line: &str) -> Option<(Form, &str, &str)> {
    let line = line.trim_start();
    let tag = || {
        let inner = line.strip_prefix(['[', '(', '<'])?;
        let inner = inner.strip_prefix('|').unwrap_or(inner);
        let short = || {
            Some(split_digits(inner.strip_prefix('S')?)).filter(|it| (1..=2).contains(&it.0.len()))
        };
        let after = after_numbered(inner).or_else(|| short().map(|(_, rest)| rest))?;
        let rest = after.strip_prefix('|').unwrap_or(after).strip_prefix([']', ')', '>'])?;
        Some((
            Form::Tag,
            &inner[..inner.len() - after.len()],
            rest.strip_prefix(':').unwrap_or(rest),
        ))
    };
    let named_tag = || {
        let (name, rest) = line.strip_prefix('[')?.split_once("]:")?;
        let is_name = name.starts_with(char::is_alphabetic)
            && name.chars().count() <= 40
            && !name.contains(|it: char| it == '[' || it == ']' || it.is_numeric());
        is_name.then_some((Form::Tag, name, rest))
    };
    let numbered = || {
        let after = after_numbered(line)?;
        let rest = after_colon(after, |next| !next.is_ascii_graphic())?;
        Some((Form::Numbered, &line[..line.len() - after.len()], rest))
    };
    let name = || {
        // Subtitles put a dash before each speaker of a cue.
        let line = line.strip_prefix(['-', '–']).map_or(line, str::trim_start);
        let name = line[..line.find([':', '：'])?].trim_end();
        let rest = after_colon(&line[name.len()..], char::is_whitespace)?;
        is_name(name).then_some((Form::Name, name, rest))
    };
    let (form, name, rest) = tag().or_else(named_tag).or_else(numbered).or_else(name)?;
    Some((form, name, rest.trim_start()))
}

/// The rest, after what recognizers call a speaker: `SPEAKER_00`, `Speaker:0`, `spk_1`, `Speaker A`.
fn after_numbered(text: &str) -> Option<&str> {
    let after = ["speaker", "spk"].iter().find_map(|word| strip_prefix_in_any_case(text, word))?;
    let number = after.trim_start_matches([' ', '_', ':', '-']);
    let (digits, rest) = split_digits(number);
    (after.len() - number.len() <= 2).then_some(())?;
    Some(rest)
        .filter(|_| (1..=3).contains(&digits.len()))
        .or_else(|| number.strip_prefix('?'))
        .or_else(|| strip_prefix_in_any_case(number, "unknown"))
        .or_else(|| {
            after.strip_prefix([' ', '_'])?.strip_prefix(|it: char| it.is_ascii_uppercase())
        })
}

fn after_colon(text: &str, may_follow: impl Fn(char) -> bool) -> Option<&str> {
    let text = text.strip_prefix(char::is_whitespace).unwrap_or(text);
    let narrow = text.strip_prefix(':').filter(|rest| rest.chars().next().is_none_or(may_follow));
    narrow.or_else(|| text.strip_prefix('：'))
}

/// Whether it could be a name as a meeting shows it, such as `Lee, Ann (she/her) | Acme`.
///
/// A clause before a colon has more than four words, few of which have a capital.
fn is_name(text: &str) -> bool {
    let words = || text.split(' ').filter(|word| !word.is_empty());
    let is_lower_case = |word: &str| word.starts_with(char::is_lowercase);
    let before_remark = text.split(['(', '[', '（']).next().unwrap_or_default();
    let is_short = before_remark.split_whitespace().count() <= 4
        || (words().count() <= 10 && !most(words().map(is_lower_case)));
    // Many scripts write their vowels as marks, which are not alphabetic.
    let fits = |it: char| {
        is_word_character(it)
            || ".,'’-()[]@&+/#".contains(it)
            || !(it.is_ascii() || is_punctuation(it))
    };
    let is_word =
        |word: &str| word == "|" || (word.chars().count() <= 40 && word.chars().all(fits));
    let is_telephone = text.starts_with('+') && !text.contains(char::is_alphabetic);
    (is_telephone || text.trim_start_matches('(').starts_with(char::is_alphabetic))
        && is_short
        && words().all(is_word)
}

type Side<'s, 'a> = (&'s [LabelledFile<'a>], &'s [Vec<Label>]);

/// One side's labels that the other often has, followed by the same word.
fn names_said<'s>(own: Side<'s, '_>, other: Side) -> Vec<&'s str> {
    let labels: Vec<_> = own.1.iter().flatten().filter(|label| label.form != Form::Tag).collect();
    if labels.is_empty() {
        return Vec::new();
    }
    let mut joints = Joints::new(labels.iter().map(|label| [&*label.name, &*label.rest]));
    // People say the name of whoever speaks next, and then both sides have it in their speech.
    for ((files, found), weight) in [(other, 1), (own, -1)] {
        for (file, labels) in files.iter().zip(found) {
            match &labels[..] {
                [] => joints.count_in(file.texts, weight),
                _ => joints.count_in(&unlabelled(file, &Vec::from_iter(labels)).texts, weight),
            }
        }
    }
    // For each name, how often it is said, and how often it occurs.
    let mut counts = HashMap::<&str, (usize, usize)>::default();
    for (label, is_said) in labels.iter().zip(joints.found()) {
        let (said, all) = counts.entry(&label.name).or_default();
        (*said, *all) = (*said + usize::from(is_said), *all + 1);
    }
    let is_said = |(said, all): (usize, usize)| 3 * said > all;
    let headings: usize = counts.values().filter(|it| is_said(**it)).map(|(_, all)| all).sum();
    // Where half are headings, one that is always misheard is a heading too.
    let are_all = 2 * headings >= labels.len();
    counts.into_iter().filter(|(_, it)| are_all || is_said(*it)).map(|(name, _)| name).collect()
}

/// Makes speakers of the labels, each for the rest of its cue, and joins each one's lines there.
fn unlabelled(file: &LabelledFile, labels: &[&Label]) -> Unlabelled {
    let (mut result, mut seen) = (Unlabelled::default(), HashSet::default());
    let names = labels.iter().map(|it| &it.name).filter(|it| !it.is_empty() && seen.insert(*it));
    result.names = names.cloned().collect();
    let mut labels = labels.iter().peekable();
    let mut lines = Vec::<(usize, Cow<str>, Cow<str>)>::new();
    for row in 0..file.texts.len() {
        let label = labels.next_if(|label| label.row == row);
        let voice = file.voices.map(|voices| lossy(voices.get(row)));
        let carried = lines.last().filter(|_| !file.opens_a_cue(row)).map(|line| line.1.clone());
        let mut speakers =
            [voice, label.map(|it| it.name.as_str().into()), carried].into_iter().flatten();
        let text = label.map_or_else(|| lossy(file.texts.get(row)), |it| it.rest.as_str().into());
        lines.push((row, speakers.find(|name| !name.is_empty()).unwrap_or_default(), text));
    }
    for run in lines.chunk_by(|last, next| !file.opens_a_cue(next.0) && last.1 == next.1) {
        let text = match run {
            [only] => only.2.clone(),
            _ => join_as_cut(&Vec::from_iter(run.iter().map(|line| &line.2))).into(),
        };
        result.texts.push(Text::Utf8(text.as_bytes()));
        result.speakers.push(Text::Utf8(run[0].1.as_bytes()));
        result.firsts.push(run[0].0 as u32);
    }
    result
}
