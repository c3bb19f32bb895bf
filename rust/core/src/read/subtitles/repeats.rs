//! Captions that show the same words in several cues.

use super::Cue;
use crate::read::pieces::Piece;

/// Automatic captions show each finished line again for 10 ms.
const FLASH_SECONDS: f64 = 0.015;
/// Roll-up captions have at most four rows, of which all but one are carried over.
const MOST_CARRIED: usize = 4;
/// In bytes. A line this short may well be said twice.
const SHORT_LINE: usize = 12;

/// Keeps one cue of a sentence that is shown again for each word, with that word highlighted.
///
/// A sentence ends when its last word is highlighted, or the highlight moves back, so one that is
/// said twice stays twice. Returns whether there were such copies.
pub(super) fn drop_highlighted_copies(cues: &mut Vec<Cue>) -> bool {
    // Each sentence's number of cues, and how many of them have a highlight.
    let mut runs: Vec<(usize, usize)> = Vec::new();
    let (mut reached, mut is_finished) = (None, true);
    for (at, cue) in cues.iter().enumerate() {
        let highlight = cue.spoken.highlight.as_ref();
        let moves_back = highlight.is_some_and(|it| Some(it.place) <= reached);
        if is_finished || moves_back || cue.spoken.lines != cues[at - 1].spoken.lines {
            runs.push((0, 0));
            (reached, is_finished) = (None, false);
        }
        if let Some(highlight) = highlight {
            (reached, is_finished) = (Some(highlight.place), highlight.is_last);
        }
        if let Some((length, marked)) = runs.last_mut() {
            *length += 1;
            *marked += usize::from(highlight.is_some_and(|it| !it.text.is_empty()));
        }
    }
    let are_all_marked = runs.iter().all(|&(_, marked)| marked > 0) && runs.len() < cues.len();
    if !(are_all_marked || runs.iter().any(|&(_, marked)| marked > 1)) {
        return false;
    }
    let mut shown = std::mem::take(cues).into_iter();
    for (length, marked) in runs {
        let mut run: Vec<_> = shown.by_ref().take(length).collect();
        if marked > 0 {
            run[0].words = run.iter().filter_map(highlighted_word).collect();
            run[0].end = run[length - 1].end;
            run.truncate(1);
        }
        cues.append(&mut run);
    }
    true
}

fn highlighted_word(cue: &Cue) -> Option<Piece<'static>> {
    let text = cue.spoken.highlight.as_ref()?.text.clone().into();
    Some(Piece { text, start: Some(cue.start), end: Some(cue.end), ..Piece::default() })
}

/// Drops the lines that roll-up captions carry over from the cue before.
///
/// People repeat themselves too, so the file must show that it rolls up: by a carried line that
/// is a flash or has lost its words' times, or by lines that move up in cue after cue.
pub(super) fn drop_rolled_up_lines(cues: &mut [Cue]) -> bool {
    let (mut carried, mut scrolls, mut has_sign) = (Vec::new(), 0, false);
    for pair in cues.windows(2) {
        let (old, new) = (&pair[0].spoken, &pair[1].spoken);
        let is_carried = |&count: &usize| {
            new.lines.get(..count).is_some_and(|lines| count > 0 && old.lines.ends_with(lines))
        };
        // A cue that is all carried over has no new line, so that reading is the last resort.
        let counts = (1..new.lines.len().min(MOST_CARRIED)).rev().chain([new.lines.len()]);
        let count = counts.into_iter().find(is_carried).unwrap_or(0);
        carried.push(count);
        if count > 0 {
            let length = pair[1].end - pair[1].start;
            has_sign |= 0.0 < length && length < FLASH_SECONDS;
            has_sign |= old.has_word_times && !new.has_word_times;
            scrolls += usize::from(new.lines.get(count).is_some_and(|it| *it != new.lines[0]));
        }
    }
    let repeats = carried.iter().filter(|&&count| count > 0).count();
    let lines =
        cues.iter().skip(1).zip(&carried).flat_map(|(cue, &count)| &cue.spoken.lines[..count]);
    let is_chance = repeats < 2 && lines.map(|(_, text)| text.len()).sum::<usize>() <= SHORT_LINE;
    let rolls = 2 * repeats > carried.len() && 3 * scrolls >= repeats && !is_chance;
    if !(has_sign || rolls) {
        return false;
    }
    for (cue, count) in cues.iter_mut().skip(1).zip(carried) {
        cue.spoken.lines.drain(..count);
    }
    true
}
