//! Which lines are a cue's times, and which its text.

use std::ops::Range;

use crate::read::time::Decimal;
use crate::read::{Fault, FaultKind};

pub(super) struct WrittenCue<'a> {
    pub line: u32,
    pub timing: Timing<'a>,
    /// Its lines, counted from 0.
    pub text: Range<usize>,
}

impl WrittenCue<'_> {
    fn add_line(&mut self, at: usize) {
        self.text = if self.text.is_empty() { at } else { self.text.start }..at + 1;
    }
}

/// `hours:minutes:seconds`, of which the hours may be left out, and a fraction.
#[derive(Clone, Copy)]
struct Stamp<'a> {
    whole: u64,
    has_comma: bool,
    fraction: &'a str,
}

impl<'a> Stamp<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (clock, fraction) = text.split_once(['.', ',']).unwrap_or((text, ""));
        let is_number = |digits: &str, most| digits.len() <= most && is_digits(digits);
        (clock.len() == text.len() || is_number(fraction, 9)).then_some(())?;
        let (mut whole, mut parts) = (0, 0);
        for part in clock.rsplit(':') {
            let (most, unit) = *[(2, 1), (2, 60), (9, 3600)].get(parts)?;
            is_number(part, most).then_some(())?;
            (whole, parts) = (whole + unit * part.parse::<u64>().ok()?, parts + 1);
        }
        (parts > 1).then_some(Self { whole, has_comma: text.contains(','), fraction })
    }
}

pub(super) struct Timing<'a> {
    stamps: [Stamp<'a>; 2],
    rest: &'a str,
}

impl<'a> Timing<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let line = line.trim_start();
        line.starts_with(|first: char| first.is_ascii_digit()).then_some(())?;
        let (start, after) = line.split_once("-->")?;
        let after = after.trim_start();
        let (end, rest) = after.split_once(char::is_whitespace).unwrap_or((after, ""));
        Some(Self { stamps: [Stamp::parse(start.trim_end())?, Stamp::parse(end)?], rest })
    }

    /// Whether all that follows the times is like `align:start` or `X1:40`.
    pub(super) fn has_only_settings(&self) -> bool {
        self.rest.split_whitespace().all(|setting| {
            setting.split_once(':').is_some_and(|(name, _)| {
                name.starts_with(|first: char| first.is_ascii_alphabetic())
                    && name.chars().all(|it| it.is_alphanumeric() || it == '_' || it == '-')
            })
        })
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn has_clock(text: &str) -> bool {
    let is_clock = |it: &[u8]| it[0].is_ascii_digit() && it[1] == b':' && it[2].is_ascii_digit();
    text.as_bytes().windows(3).any(is_clock)
}

/// Whether a line has an arrow beside a time, or two times with nothing but marks between them.
fn is_damaged_timing(line: &str) -> bool {
    fn after_clock(text: &str) -> Option<&str> {
        let text = text.trim_start_matches(|it: char| !it.is_alphanumeric());
        let rest = text.trim_start_matches(|it: char| it.is_ascii_digit() || it == ':');
        has_clock(&text[..text.len() - rest.len()]).then_some(rest)
    }
    let line = &line[..line.char_indices().nth(80).map_or(line.len(), |(at, _)| at)];
    let second_time = || {
        let (milliseconds, rest) =
            after_clock(line)?.strip_prefix(['.', ','])?.split_at_checked(3)?;
        after_clock(rest).filter(|_| is_digits(milliseconds))
    };
    has_clock(line) && (line.contains("-->") || second_time().is_some())
}

fn fault<T>(at: usize, kind: FaultKind) -> Result<T, Fault> {
    Err(Fault { line: at as u32 + 1, kind })
}

/// A cue with no text yet, if the line at `at` is its times.
fn new_cue<'a>(lines: &[&'a str], at: usize) -> Result<Option<WrittenCue<'a>>, Fault> {
    let Some(line) = lines.get(at).filter(|line| line.contains(':')) else { return Ok(None) };
    match Timing::parse(line) {
        Some(timing) => Ok(Some(WrittenCue { line: at as u32 + 1, timing, text: 0..0 })),
        None if is_damaged_timing(line) => fault(at, FaultKind::Timing),
        None => Ok(None),
    }
}

fn is_timing(lines: &[&str], at: usize) -> bool {
    lines.get(at).is_some_and(|line| Timing::parse(line).is_some())
}

pub(super) fn srt<'a>(lines: &[&'a str]) -> Result<Vec<WrittenCue<'a>>, Fault> {
    let mut cues: Vec<WrittenCue> = Vec::new();
    for (at, line) in lines.iter().map(|line| line.trim()).enumerate() {
        if line.is_empty() || (is_digits(line) && is_timing(lines, at + 1)) {
            continue;
        }
        if let Some(cue) = new_cue(lines, at)? {
            if !cue.timing.has_only_settings() {
                return fault(at, FaultKind::WordsAfterTiming);
            }
            cues.push(cue);
            continue;
        }
        let is_cue_number = is_digits(line) && (at == 0 || lines[at - 1].trim().is_empty());
        let next = lines.get(at + 1).copied().unwrap_or_default().trim_start();
        if is_cue_number
            && next.splitn(3, ':').take_while(|it| is_digits(it)).count() > 1
            && next.matches(':').count() > 1
        {
            return fault(at + 1, FaultKind::Timing);
        }
        let Some(cue) = cues.last_mut() else {
            new_cue(lines, at + 1)?;
            return fault(at, FaultKind::OutsideCue);
        };
        cue.add_line(at);
    }
    Ok(cues)
}

/// What the lines since the last empty one belong to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Block {
    None,
    Header,
    Cue,
    Other,
}

pub(super) fn vtt<'a>(lines: &[&'a str]) -> Result<Vec<WrittenCue<'a>>, Fault> {
    let (mut cues, mut block) = (Vec::<WrittenCue>::new(), Block::None);
    for (at, line) in lines.iter().enumerate() {
        // A note and a cue's name may hold anything but an arrow.
        let has_arrow = line.contains("-->");
        let is_free =
            || block == Block::Other || (block == Block::None && is_timing(lines, at + 1));
        if line.is_empty() {
            block = Block::None;
        } else if (has_arrow || !is_free())
            && let Some(cue) = new_cue(lines, at)?
        {
            cues.push(cue);
            block = Block::Cue;
        } else if let Some(cue) = cues.last_mut().filter(|_| block == Block::Cue) {
            if !line.trim().is_empty() {
                cue.add_line(at);
            } else if !cue.text.is_empty() && is_timing(lines, at + 2) && !is_timing(lines, at + 1)
            {
                // Spaces end no cue, unless the next one's name and times show that they were to.
                block = Block::None;
            }
        } else if has_arrow || (block == Block::Header && starts_with_clock(line)) {
            return fault(at, FaultKind::Timing);
        } else if block == Block::None {
            block = match line.split_whitespace().next() {
                Some("WEBVTT") => Block::Header,
                Some("NOTE" | "STYLE" | "REGION") => Block::Other,
                Some(_) if new_cue(lines, at + 1)?.is_none() => {
                    return fault(at, FaultKind::OutsideCue);
                }
                _ => Block::None,
            };
        }
    }
    Ok(cues)
}

fn starts_with_clock(line: &str) -> bool {
    line.split_once(':').is_some_and(|(hours, rest)| {
        is_digits(hours) && rest.starts_with(|first: char| first.is_ascii_digit())
    })
}

/// Each cue's start and end.
pub(super) fn times(cues: &[WrittenCue]) -> Vec<[f64; 2]> {
    // Some writers count milliseconds without padding or carrying them: `,50` and `,1000`.
    let are_counts = cues.iter().flat_map(|cue| cue.timing.stamps).any(|it| it.fraction.len() == 3);
    let seconds = |stamp: Stamp| {
        let is_count = are_counts && (stamp.has_comma || stamp.fraction == "1000");
        let places = if is_count { 3 } else { stamp.fraction.len() as u32 };
        let fraction = Decimal::parse(stamp.fraction).unwrap_or_default().in_unit(places);
        fraction.plus(stamp.whole.into()).unwrap_or_default().seconds()
    };
    cues.iter().map(|cue| cue.timing.stamps.map(seconds)).collect()
}
