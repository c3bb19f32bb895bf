//! Tells from the tokens alone which runs of errors English readings might repair.
//!
//! Most runs are plain mistakes, and this is all that they cost. So each test is as narrow as it
//! can be, and still pass every run in which the sides say the same. A run that it stops keeps its
//! errors, so a change here can move scores.

use super::super::line::{Spellings, is_letter, is_numeral};
use super::super::windows::Stretch;
use super::gaps::RANGE_REACH;
use super::vocabulary::{
    ANYWHERE, Entry, HintTable, LINK, RANGE_END, RANGE_WORD, READ_AS, Role, WORD_BITS, entry,
    is_said_for_dash,
};

/// What one side has in a run.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is found by itself")]
struct RunSummary {
    numerals: usize,
    /// Two numbers, or words that are part of one, stand together in the run or across its end.
    has_string: bool,
    /// A numeral has more than digits: a sign, a point, a slash or an ending.
    has_marks: bool,
    /// A numeral has a colon or a slash, which small words can be said for.
    has_fields: bool,
    has_number_word: bool,
    has_link: bool,
    /// A short form has points or is read as something that the other side has, or `double` comes
    /// before a letter.
    has_short_form: bool,
    /// A word can be said for a mark that the other side may have.
    has_mark_word: bool,
}

/// Returns whether another English reading could remove an error from this run.
#[inline]
pub fn may_repair(sides: [Spellings; 2], run: &Stretch) -> bool {
    // A numeral's first byte is outside the letters, unless it is a currency sign's.
    let may_be_numeral = |head: u64| (head as u8).wrapping_sub(1) < b'9' || head as u8 >= 0xC2;
    // The tokens beside a run are hits, so one side has them for both.
    let before = sides[0].head(run.tokens[0].start.wrapping_sub(1)).0;
    let after = sides[0].head(run.tokens[0].end).0;
    let table = HintTable::get();
    let (following, mut is_suspect, mut hints) = (table.of(after), false, [0; 2]);
    for (side, (line, tokens)) in sides.into_iter().zip(&run.tokens).enumerate() {
        for at in tokens.clone() {
            let (head, length) = line.head(at);
            is_suspect |= length > 8 && line.get(at)[8..].contains(&b'.');
            is_suspect |= may_be_numeral(head) | has_point_or_is_not_ascii(head);
            hints[side] |= table.of(head);
        }
        is_suspect |= !(hints[side] | following & RANGE_END) & (RANGE_WORD | RANGE_END) == 0;
    }
    let ([ours, theirs], beside) = (hints, table.of(before) | following);
    let (we_have, they_have) = ((ours | beside) >> WORD_BITS, (theirs | beside) >> WORD_BITS);
    is_suspect |= (ours | theirs) & ANYWHERE != 0;
    is_suspect |= ((ours | theirs) & LINK != 0) & (may_be_numeral(before) | may_be_numeral(after));
    is_suspect |= (ours & (they_have | theirs) | theirs & we_have) & READ_AS != 0;
    is_suspect && has_reading(sides, run)
}

/// Tests the eight bytes of a token's head at once.
#[inline]
fn has_point_or_is_not_ascii(head: u64) -> bool {
    let each = |byte: u8| u64::from_le_bytes([byte; 8]);
    ((head ^ each(b'.')).wrapping_sub(each(1)) | head) & each(0x80) != 0
}

#[inline(never)]
fn has_reading(sides: [Spellings; 2], run: &Stretch) -> bool {
    let [ours, theirs] = [0, 1].map(|side| summarize(sides, run, side));
    let is_near = |side: usize| run.around(side, 1).any(|at| is_numeral(sides[side].get(at)));
    let is_read_as = |written: &RunSummary, side: usize, said: &RunSummary| {
        written.has_short_form
            || written.has_mark_word
            || written.has_marks && (said.has_number_word || written.has_fields && said.has_link)
            || written.numerals > 0 && joins_number(sides, run, side)
    };
    theirs.has_string
        || ours.has_string && is_near(1)
        || is_read_as(&ours, 0, &theirs)
        || is_read_as(&theirs, 1, &ours)
        || ours.numerals > 0 && theirs.numerals > 0 && may_be_equal(sides, run)
}

/// Summarizes the tokens that one side has in a run.
#[inline]
fn summarize(sides: [Spellings; 2], run: &Stretch, side: usize) -> RunSummary {
    let (line, mut summary) = (sides[side], RunSummary::default());
    let is_number = |at: usize| is_numeral(line.get(at));
    let has = |at: usize, role| entry(line.get(at)).is_some_and(|entry| entry.has(role));
    let is_piece = |at: usize| is_number(at) || has(at, Role::Digit);
    let is_extra = run.tokens[side].len() > run.tokens[1 - side].len();
    for at in run.tokens[side].clone() {
        let (word, before) = (line.get(at), at.wrapping_sub(1));
        if is_numeral(word) {
            summary.numerals += 1;
            summary.has_marks |= !word.iter().all(u8::is_ascii_digit);
            summary.has_fields |= word.iter().any(|byte| matches!(byte, b':' | b'/' | b'\''));
            summary.has_string |= is_piece(before) || is_piece(at + 1);
            continue;
        }
        summary.has_short_form |= word.contains(&b'.');
        let Some(entry) = entry(word) else { continue };
        summary.has_number_word |= entry.has(Role::InNumber) || entry.month > 0;
        summary.has_link |= entry.has(Role::Link);
        summary.has_string |= entry.has(Role::Digit)
            && (is_piece(before) || is_piece(at + 1) || is_letter(line.get(at + 1)));
        summary.has_short_form |= super::repeats(word).is_some() && is_letter(line.get(at + 1));
        summary.has_short_form |= !entry.first_words.is_empty()
            && is_read_on_other_side(entry, sides[1 - side], run, 1 - side);
        if is_extra && (entry.has(Role::Link) || entry.has(Role::Mark)) {
            let is_dated = |at: usize| is_number(at) || has(at, Role::Calendar);
            let is_range = || {
                (is_dated(before) || (at.saturating_sub(RANGE_REACH)..at).any(is_number))
                    && is_dated(at + 1)
            };
            let is_day = || {
                is_number(at + 1) && (has(at + 2, Role::Calendar) || has(at + 3, Role::Calendar))
            };
            let is_rate = || is_number(before) && matches!(word, b"a" | b"an");
            let is_letters = || {
                is_said_for_dash(word) && is_letter(line.get(before)) && is_letter(line.get(at + 1))
            };
            summary.has_mark_word |=
                entry.has(Role::Mark) || is_range() || is_day() || is_rate() || is_letters();
        }
    }
    summary
}

fn is_read_on_other_side(short: &Entry, other: Spellings, run: &Stretch, side: usize) -> bool {
    let is_reading = |word: &[u8]| short.first_words.iter().any(|first| **first == *word);
    let shares_reading = |word: &[u8]| {
        entry(word).is_some_and(|it| it.first_words.iter().any(|first| is_reading(first)))
    };
    run.tokens[side].clone().any(|at| {
        let word = other.get(at);
        is_reading(word) || shares_reading(word) || short.has(Role::Scale) && is_numeral(word)
    }) || short.has(Role::Phrase) && run.around(side, 1).any(|at| is_reading(other.get(at)))
}

/// Returns whether two numerals of a run can be one number: they begin alike, and one has more than
/// digits.
fn may_be_equal(sides: [Spellings; 2], run: &Stretch) -> bool {
    let numerals =
        |side: usize| run.tokens[side].clone().filter(move |&at| is_numeral(sides[side].get(at)));
    let digits = |side: usize, at: usize| {
        sides[side].get(at).iter().filter(|byte| matches!(byte, b'1'..=b'9'))
    };
    let has_marks = |side: usize, at: usize| !sides[side].get(at).iter().all(u8::is_ascii_digit);
    let is_short = |side: usize, at: usize| !sides[side].get(at).ends_with(b"00000");
    // A currency that is said once for a range leaves two numerals that differ only in it.
    let starts_range =
        |side: usize, at: usize| (at + 1..at + 3).any(|at| is_numeral(sides[side].get(at)));
    numerals(0).any(|ours| {
        numerals(1).any(|theirs| {
            (has_marks(0, ours) || has_marks(1, theirs))
                && digits(0, ours).zip(digits(1, theirs)).all(|(a, b)| a == b)
                && (is_short(0, ours) || starts_range(0, ours) || starts_range(1, theirs))
        })
    })
}

/// Returns whether a word of the other side may be a number of this one joined to its neighbour, as
/// `someone` is.
fn joins_number(sides: [Spellings; 2], run: &Stretch, side: usize) -> bool {
    let (line, other) = (sides[side], sides[1 - side]);
    let mut numbers = run.tokens[side].clone().filter(|&at| is_numeral(line.get(at)));
    numbers.any(|at| {
        let (before, after) = (line.get(at.wrapping_sub(1)), line.get(at + 1));
        run.tokens[1 - side].clone().map(|at| other.get(at)).any(|word| {
            let is_part = |part: &[u8]| !part.is_empty() && word.len() > part.len() + 2;
            is_part(before) && word.starts_with(before) || is_part(after) && word.ends_with(after)
        })
    })
}
