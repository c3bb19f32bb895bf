//! What a cue says, without its markup.

use std::ops::Range;

/// Only known tags are markup: recognizers write tokens such as `<unk>` without escaping them.
const TAGS: [&str; 13] =
    ["b", "i", "c", "s", "u", "v", "lang", "ruby", "rt", "font", "span", "em", "strong"];
const HIGHLIGHTS: [&str; 3] = ["u", "b", "font"];
/// Hard spaces and line breaks, and the marks for a new speaker.
const GAPS: [&str; 5] = ["\\h", "\\N", "\\n", ">>", "&gt;&gt;"];
const MUSIC: [char; 6] = ['♪', '♫', '♬', '♩', '🎵', '🎶'];

#[derive(Default)]
pub(super) struct Spoken<'a> {
    /// Each line's voice and words.
    pub lines: Vec<(Option<&'a str>, String)>,
    /// The one stretch that is highlighted, if there is just one.
    pub highlight: Option<Highlight>,
    /// Whether it times its words, as automatic captions do when they first show a line.
    pub has_word_times: bool,
}

pub(super) struct Highlight {
    pub text: String,
    /// Where it starts in the cue's text.
    pub place: usize,
    pub is_last: bool,
}

impl<'a> Spoken<'a> {
    pub(super) fn new(written: &'a str) -> Self {
        let mut scan = Scan { voices: vec![(0, None)], ..Scan::default() };
        let mut rest = written;
        let may_be_markup = |it: char| matches!(it, '<' | '{' | '\\' | '>' | '&' | '\u{200e}'..);
        while let Some(at) = rest.find(may_be_markup) {
            scan.plain.push_str(&rest[..at]);
            rest = scan.step(&rest[at..]);
        }
        scan.plain.push_str(rest);

        let Scan { plain, voices, highlights, has_word_times, .. } = scan;
        let mut lines = Vec::new();
        let ends = voices.iter().skip(1).map(|(start, _)| *start).chain([plain.len()]);
        for (&(start, voice), end) in voices.iter().zip(ends) {
            let texts = plain[start..end].lines().map(|it| Vec::from_iter(it.split_whitespace()));
            lines.extend(texts.filter(|words| !words.is_empty()).map(|it| (voice, it.join(" "))));
        }
        let highlight = match &highlights[..] {
            [only] if !lines.is_empty() => Some(Highlight {
                text: plain[only.clone()].trim().to_owned(),
                place: only.start,
                is_last: plain[only.end..].trim().is_empty(),
            }),
            _ => None,
        };
        Self { lines, highlight, has_word_times }
    }
}

#[derive(Default)]
struct Scan<'a> {
    plain: String,
    /// Where in `plain` each voice starts.
    voices: Vec<(usize, Option<&'a str>)>,
    highlights: Vec<Range<usize>>,
    /// The last tag, if it may open a highlight, and where it stood.
    open: Option<(&'a str, usize)>,
    has_word_times: bool,
}

impl<'a> Scan<'a> {
    /// Reads the markup or the character that `text` starts with, and returns the rest.
    fn step(&mut self, text: &'a str) -> &'a str {
        if let Some(rest) = self.tag(text).or_else(|| after_style(text)) {
            return rest;
        }
        if let Some((gap, rest)) = GAPS.iter().find_map(|&gap| Some((gap, text.strip_prefix(gap)?)))
        {
            self.plain.push(' ');
            let is_chevrons = !gap.starts_with('\\');
            return if is_chevrons { rest.trim_start_matches(&gap[gap.len() / 2..]) } else { rest };
        }
        let mut characters = text.chars();
        match characters.next() {
            Some('\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}') | None => {}
            Some(character) => {
                self.plain.push(if MUSIC.contains(&character) { ' ' } else { character });
            }
        }
        characters.as_str()
    }

    /// Reads the known tag that `text` starts with, and returns the rest.
    fn tag(&mut self, text: &'a str) -> Option<&'a str> {
        let (inner, rest) = enclosed(text, '<', '>')?;
        let opened = self.open.take();
        let (is_end, inner) = inner.strip_prefix('/').map_or((false, inner), |it| (true, it));
        let name = inner.split(|it: char| it == '.' || it.is_whitespace()).next()?;
        let is = |known: &str| known.eq_ignore_ascii_case(name);
        if ["br", "br/", "br /"].iter().any(|it| it.eq_ignore_ascii_case(inner)) {
            self.plain.push(' ');
        } else if is_word_time(inner) {
            self.has_word_times = true;
        } else if !TAGS.into_iter().any(is) {
            return None;
        } else if is_end {
            let start = opened.filter(|(name, _)| is(name));
            self.highlights.extend(start.map(|(_, start)| start..self.plain.len()));
        } else if is("rt") {
            return Some(after_ruby_text(rest));
        } else if HIGHLIGHTS.into_iter().any(is) {
            self.open = Some((name, self.plain.len()));
        } else if is("v")
            && let Some((_, voice)) = inner.split_once(char::is_whitespace)
        {
            self.voices.push((self.plain.len(), Some(voice.trim()).filter(|it| !it.is_empty())));
        }
        Some(rest)
    }
}

/// What is between the brackets that `text` starts with, if none is inside, and what follows them.
fn enclosed(text: &str, open: char, close: char) -> Option<(&str, &str)> {
    let text = text.strip_prefix(open)?;
    let (inner, rest) = text.split_at(text.find([open, close])?);
    Some((inner, rest.strip_prefix(close)?))
}

fn is_word_time(inner: &str) -> bool {
    let is_clock =
        |it: &str| !it.is_empty() && it.bytes().all(|it| it.is_ascii_digit() || it == b':');
    inner.split_once('.').is_some_and(|(clock, fraction)| is_clock(clock) && is_clock(fraction))
}

/// The rest, if `text` starts with a style such as `{\an8}` or `{i}`.
fn after_style(text: &str) -> Option<&str> {
    let (inner, rest) = enclosed(text, '{', '}')?;
    let name = inner.strip_prefix('/').unwrap_or(inner);
    (inner.starts_with('\\') || matches!(name, "b" | "i" | "u" | "B" | "I" | "U")).then_some(rest)
}

/// Skips the reading that is printed above a word, which runs to the next `rt` or `ruby` tag.
fn after_ruby_text(text: &str) -> &str {
    let ends_it = |&at: &usize| {
        let mut names =
            text[at + 1..].trim_start_matches('/').split(|it: char| !it.is_alphanumeric());
        names
            .next()
            .is_some_and(|it| it.eq_ignore_ascii_case("rt") || it.eq_ignore_ascii_case("ruby"))
    };
    &text[text.match_indices('<').map(|(at, _)| at).find(ends_it).unwrap_or(text.len())..]
}
