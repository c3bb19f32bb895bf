//! CTM: `recording channel start duration word [confidence [type [speaker]]]`.

use std::sync::Arc;

use super::choices::{CTM_MARKS, NULL_WORD};
use super::lines::COMMENT;
use super::time::Decimal;
use super::{Cells, Content, Fault, FaultKind};

/// A row for each line. A mark has no times, so it has infinite ones.
pub struct TimedWords {
    /// The recording, the channel, the word and the speaker, who is empty where not given.
    pub texts: [Cells; 4],
    /// The start, the duration and the end.
    pub times: [Vec<f64>; 3],
    pub lines: Vec<u32>,
    pub has_marks: bool,
    pub has_speakers: bool,
}

pub fn ctm(content: &Arc<Content>) -> Result<TimedWords, Fault> {
    let mut words = TimedWords {
        texts: std::array::from_fn(|_| Cells::new(content)),
        times: Default::default(),
        lines: Vec::new(),
        has_marks: false,
        has_speakers: false,
    };
    let mut fields = Vec::new();
    for (number, line) in content.lines() {
        fields.clear();
        fields.extend(line.split_whitespace().take(9));
        if fields.first().is_none_or(|first| first.starts_with(COMMENT)) {
            continue;
        }
        let times = times(&fields).ok_or(Fault { line: number, kind: FaultKind::Fields })?;
        let speaker = fields.get(7).copied().filter(|name| !is_not_given(name)).unwrap_or("");
        let texts = [fields[0], fields[1], fields[4], speaker];
        words.texts.iter_mut().zip(texts).for_each(|(column, text)| column.push(text));
        words.times.iter_mut().zip(times).for_each(|(column, time)| column.push(time));
        words.lines.push(number);
        words.has_marks |= times[0].is_infinite() || fields[4] == NULL_WORD;
        words.has_speakers |= !speaker.is_empty();
    }
    Ok(words)
}

/// `None` if these are not a CTM line's fields.
fn times(fields: &[&str]) -> Option<[f64; 3]> {
    let &[_, _, start, duration, word, ref rest @ ..] = fields else { return None };
    let is_confidence = |field: &&str| is_not_given(field) || field.parse::<f64>().is_ok();
    if rest.len() > 3 || !rest.first().is_none_or(is_confidence) {
        return None;
    }
    if rest.get(1).is_some_and(|field| !is_word_type(field)) {
        return None;
    }
    if CTM_MARKS.contains(&word) || (word == NULL_WORD && start == "*") {
        return Some([f64::INFINITY; 3]);
    }
    let (start, duration) = (Decimal::parse(start)?, Decimal::parse(duration)?);
    Some([start, duration, start.plus(duration)?].map(Decimal::seconds))
}

fn is_not_given(field: &str) -> bool {
    ["NA", "<NA>", "*"].iter().any(|mark| field.eq_ignore_ascii_case(mark))
}

/// The kinds of word in NIST's later evaluations, such as `lex` and `non-lex`.
fn is_word_type(field: &str) -> bool {
    let kind = field.rsplit('-').next().unwrap_or(field);
    let known = ["lex", "frag", "fp", "misc", "noscore"];
    is_not_given(field) || known.iter().any(|name| kind.eq_ignore_ascii_case(name))
}
