//! Who said each piece: speakers' turns, labels and channels.

use std::borrow::Cow;

use foldhash::HashSet;

use crate::read::joining::join_as_cut;
use crate::read::pieces::Piece;

/// Two channels of one sound give the same word within this many seconds.
const SAME_TIME: f64 = 0.5;
/// Channels are compared in pairs, and no recording that was copied into each has more.
const MOST_COPIES: usize = 16;

/// The distinct channels, in order of first appearance.
pub(super) fn channels<'a>(pieces: &'a [Piece]) -> Vec<&'a str> {
    let mut seen = HashSet::default();
    let runs = pieces.chunk_by(|first, second| first.channel == second.channel);
    runs.filter_map(|run| run[0].channel.as_deref()).filter(|&it| seen.insert(it)).collect()
}

/// Gives each piece without a speaker that of the turn in which it starts.
pub(super) fn name_by_turns<'a>(pieces: &mut [Piece<'a>], mut turns: Vec<Piece<'a>>) {
    turns.retain(|turn| turn.start.is_some());
    turns.sort_by(|first, second| {
        first.start.unwrap_or(0.0).total_cmp(&second.start.unwrap_or(0.0))
    });
    for piece in pieces.iter_mut().filter(|piece| piece.speaker.is_none() && piece.start.is_some())
    {
        let place = turns.partition_point(|turn| turn.start <= piece.start).saturating_sub(1);
        piece.speaker = turns.get(place).and_then(|turn| turn.speaker.clone());
    }
}

/// A whole text without the pieces' speakers at the start of its lines, as in `A: hello`.
pub(super) fn without_labels(text: &str, pieces: &[Piece]) -> String {
    if !text.lines().next().is_some_and(|line| line.contains(':')) {
        return text.to_owned();
    }
    let speakers: HashSet<_> = pieces.iter().filter_map(|it| it.speaker.as_deref()).collect();
    let is_speaker = |label: &str| speakers.contains(label.trim().trim_start_matches("Speaker "));
    let spoken = |line| match str::split_once(line, ':') {
        Some((label, rest)) if is_speaker(label) || speakers.contains(label) => rest,
        _ => line,
    };
    join_as_cut(&Vec::from_iter(text.lines().map(spoken)))
}

/// Leaves out each channel that says what an earlier one says at the same times, and names them.
pub(super) fn drop_copied_channels(pieces: &mut Vec<Piece>) -> Vec<String> {
    let names = channels(pieces);
    if !(2..=MOST_COPIES).contains(&names.len()) {
        return Vec::new();
    }
    let words: Vec<_> = names.iter().map(|name| timed_words(pieces, name)).collect();
    let copies: Vec<_> = (0..names.len())
        .filter(|&at| words[..at].iter().any(|earlier| say_the_same(earlier, &words[at])))
        .map(|at| names[at].to_owned())
        .collect();
    pieces.retain(|piece| !copies.iter().any(|name| piece.channel.as_deref() == Some(name)));
    copies
}

/// A channel's words, sorted, each with its share of its piece's time or else with its position.
fn timed_words(pieces: &[Piece], channel: &str) -> Vec<(String, f64)> {
    let mut timed = Vec::new();
    for piece in pieces.iter().filter(|piece| piece.channel.as_deref() == Some(channel)) {
        let words: Vec<_> = piece.text.split_whitespace().collect();
        for (place, word) in (0u32..).zip(&words) {
            let share = f64::from(place) / f64::from(words.len() as u32);
            let time =
                piece.start.map(|start| start + share * (piece.end.unwrap_or(start) - start));
            let letters = word.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
            timed.push((letters, time.unwrap_or(f64::from(timed.len() as u32))));
        }
    }
    timed.sort_by(|first, second| first.0.cmp(&second.0).then(first.1.total_cmp(&second.1)));
    timed
}

/// Each channel is recognized apart, so copies of one sound differ in a few words.
fn say_the_same(first: &[(String, f64)], second: &[(String, f64)]) -> bool {
    let (mut one, mut other, mut shared) = (0, 0, 0);
    while let (Some(ours), Some(theirs)) = (first.get(one), second.get(other)) {
        if ours.0 == theirs.0 && (ours.1 - theirs.1).abs() <= SAME_TIME {
            (one, other, shared) = (one + 1, other + 1, shared + 1);
        } else if ours < theirs {
            one += 1;
        } else {
            other += 1;
        }
    }
    3 * shared > 2 * first.len().max(second.len())
}

/// Cuts a phrase into each speaker's run, where its words name speakers of their own.
pub(super) fn cut_at_speakers(pieces: Vec<Piece<'_>>) -> Vec<Piece<'_>> {
    let is_mixed = |phrase: &Piece| {
        phrase.words.iter().any(|word| word.speaker.is_some() && word.speaker != phrase.speaker)
    };
    if !pieces.iter().any(is_mixed) {
        return pieces;
    }
    pieces.into_iter().flat_map(|it| if is_mixed(&it) { runs(it) } else { vec![it] }).collect()
}

/// A word with no speaker goes with the one before it, and so does a time that it lacks.
fn runs(mut phrase: Piece<'_>) -> Vec<Piece<'_>> {
    let mut speaker = phrase.words.iter().find_map(|word| word.speaker.clone());
    for word in &mut phrase.words {
        speaker = word.speaker.take().or(speaker);
        word.speaker.clone_from(&speaker);
    }
    let mut clock = phrase.start;
    let runs = phrase.words.chunk_by(|first, second| first.speaker == second.speaker);
    runs.map(|words| {
        let times = || words.iter().flat_map(|word| [word.start, word.end]).flatten();
        let start = times().reduce(f64::min).or(clock);
        clock = times().reduce(f64::max).or(clock);
        Piece {
            text: join_as_cut(&Vec::from_iter(words.iter().map(|word| &*word.text))).into(),
            start,
            end: clock,
            speaker: words[0].speaker.clone(),
            channel: phrase.channel.clone(),
            words: words.to_vec(),
        }
    })
    .collect()
}

/// Makes a speaker of each channel and label together, since each channel numbers its own.
pub(super) fn name_by_channel(pieces: &mut [Piece], has_channels: bool) {
    for piece in pieces {
        piece.channel = piece.channel.take().filter(|_| has_channels);
        if let Some(channel) = &piece.channel {
            let both = piece.speaker.as_ref().map(|it| Cow::from(format!("{channel}/{it}")));
            piece.speaker = both.or_else(|| Some(channel.clone()));
        }
    }
}
