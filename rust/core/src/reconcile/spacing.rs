//! Readings that differ only in spaces: joined words, and words that are spelled out.

use super::lattice::{Kind, Lattice, Origin, Standing};
use super::line::{Line, Spellings, hash, is_letter, is_numeral};
use super::windows::{self, Need, Stretch};
use super::writing::Writing;
use crate::Op;

/// The most letters or hyphenated words that join into one.
pub const LONGEST_RUN: usize = 24;

/// The most letters of a word that is set against another's, letter by letter.
const LONGEST_SPELLED: usize = 8;

/// What a language says of the spacing rule.
#[derive(Clone, Copy)]
pub struct Rule {
    /// Without this only letters join, as key terms need.
    pub joins_words: bool,
    /// Words that change the meaning of the next, and so never join.
    pub apart: &'static [&'static str],
}

impl Rule {
    #[inline]
    pub fn keeps_apart(self, word: &[u8]) -> bool {
        self.apart.iter().any(|apart| apart.as_bytes() == word)
    }
}

/// Repairs a window whose only errors are two words for one, with no search. Returns whether
/// it did.
///
/// This is the commonest case by far, and leaves no error, so no search could do better.
pub fn join_whole(
    lines: &[Line; 2],
    window: &Stretch,
    ops: &[Op],
    rule: Rule,
    writing: &mut Writing,
) -> bool {
    let mut runs = windows::runs(&ops[window.ops.clone()], 0);
    let (Some(run), None, true) = (runs.next(), runs.next(), rule.joins_words) else {
        return false;
    };
    let tokens = [0, 1].map(|side| {
        let start = window.tokens[side].start;
        start + run.tokens[side].start..start + run.tokens[side].end
    });
    let [one, two] = match tokens.each_ref().map(ExactSizeIterator::len) {
        [1, 2] => [0, 1],
        [2, 1] => [1, 0],
        _ => return false,
    };
    let word = lines[one].token(tokens[one].start);
    let parts = [0, 1].map(|part| lines[two].token(tokens[two].start + part));
    if word.strip_prefix(parts[0]) != Some(parts[1])
        || parts.iter().any(|part| rule.keeps_apart(part) || is_numeral(part))
    {
        return false;
    }
    let span = lines[1].span(tokens[1].start).union(lines[1].span(tokens[1].end - 1));
    writing.keep(window.tokens[1].start..tokens[1].start);
    tokens[0].clone().for_each(|at| writing.push(lines[0].token(at), span));
    writing.keep(tokens[1].end..window.tokens[1].end);
    true
}

/// Adds the words that runs of tokens join into, where one of the `other` side's begins so.
pub fn add_joins(
    line: &Line,
    rule: Rule,
    reads_hyphens: bool,
    lattice: &mut Lattice,
    other: &Lattice,
) {
    let tokens = lattice.tokens();
    for first in tokens.clone().filter(|&at| !is_numeral(line.token(at))) {
        let (word, from) = (line.token(first), lattice.before(first));
        let (mut are_letters, mut are_hyphenated) = (is_letter(word), reads_hyphens);
        for last in first + 1..tokens.end.min(first + LONGEST_RUN) {
            are_letters &= is_letter(line.token(last));
            are_hyphenated = are_hyphenated && line.is_hyphenated(last);
            let is_pair = last == first + 1;
            let joins = are_letters || rule.joins_words && (is_pair || are_hyphenated);
            if !joins || is_numeral(line.token(last)) {
                break;
            }
            let joined = lattice.bytes(&lattice.between(from, lattice.before(last + 1)));
            let may_join =
                || are_hyphenated || !rule.keeps_apart(word) && !rule.keeps_apart(line.token(last));
            if are_letters || other.has_edge(joined) && may_join() {
                add_join(line, first..last + 1, lattice, are_letters);
            }
        }
    }
}

/// Adds the word that some tokens join into.
pub fn add_join(
    line: &Line,
    tokens: std::ops::Range<usize>,
    lattice: &mut Lattice,
    are_letters: bool,
) {
    let ends = [lattice.before(tokens.start), lattice.before(tokens.end)];
    lattice.span = line.span(tokens.start).union(line.span(tokens.end - 1));
    let text = lattice.between(ends[0], ends[1]);
    lattice.add(ends, Kind::Word, text, Origin::Implied).standing =
        if are_letters { Standing::ForLikeWord } else { Standing::Never };
}

/// Spells out the short words, so that one wrong letter costs what it would if they were spelled.
pub fn add_letters(line: &Line, lattice: &mut Lattice) {
    for at in lattice.tokens() {
        let (word, mut from) = (line.token(at), lattice.before(at));
        if !(2..=LONGEST_SPELLED).contains(&word.len()) || !word.iter().all(u8::is_ascii_lowercase)
        {
            continue;
        }
        let start = lattice.between(from, from + 1).start;
        for letter in 0..word.len() {
            let to = if letter + 1 == word.len() { lattice.before(at + 1) } else { lattice.node() };
            lattice.span = line.span_within(at, letter..letter + 1);
            lattice
                .add([from, to], Kind::Word, start + letter..start + letter + 1, Origin::Implied)
                .standing = Standing::AsPiece;
            from = to;
        }
    }
}

/// Returns whether two single letters stand together among some tokens.
pub fn has_spelling(line: &Line, tokens: std::ops::Range<usize>) -> bool {
    tokens.skip(1).any(|at| is_letter(line.token(at - 1)) && is_letter(line.token(at)))
}

/// Returns what it would take to repair a run's spacing: whether a token begins with two of the
/// other side's, or a word stands against letters.
#[inline]
pub fn need(sides: [Spellings; 2], run: &Stretch) -> Need {
    let (mut need, counts) = (Need::Nothing, [run.tokens[0].len(), run.tokens[1].len()]);
    if counts[0].min(counts[1]) == 0 || counts[0].max(counts[1]) < 2 {
        return need;
    }
    // A set of these bits rules out nearly every two tokens without comparing them to each word.
    let beginning = |head: u64| 1u64 << hash(head & 0xFF_FFFF, 6);
    for [own, other] in [[0, 1], [1, 0]] {
        let words = run.tokens[own].clone();
        let beginnings = words.fold(0, |set, at| set | beginning(sides[own].head(at).0));
        let earliest = run.tokens[other].start.saturating_sub(1);
        let mut following = sides[other].head(earliest);
        for first in earliest..run.tokens[other].end {
            let (head, length) = std::mem::replace(&mut following, sides[other].head(first + 1));
            let joined = head | following.0 << (8 * length.min(3));
            let may_be_letter =
                |(head, length): (u64, usize)| (length == 1) | (length == 2) & (head & 0x80 != 0);
            let may_be_letters = may_be_letter((head, length)) & may_be_letter(following);
            if (beginnings & beginning(joined) == 0) & !may_be_letters {
                continue;
            }
            let (start, next) = (sides[other].get(first), sides[other].get(first + 1));
            let are_letters = start.len() <= 2 && is_letter(start) && is_letter(next);
            for word in
                run.tokens[own].clone().map(|at| sides[own].get(at)).filter(|_| !next.is_empty())
            {
                let rest = (start.first() == word.first())
                    .then(|| word.strip_prefix(start)?.strip_prefix(next));
                need = need.max(match rest.flatten() {
                    // Three words join only across hyphens or in an address.
                    Some(rest @ [_, ..])
                        if !are_letters && rest.starts_with(sides[other].get(first + 2)) =>
                    {
                        Need::Sources
                    }
                    Some([]) => Need::Tokens,
                    _ if are_letters
                        && word.len() <= LONGEST_RUN
                        && (word.contains(&start[0]) || word.contains(&next[0])) =>
                    {
                        Need::Tokens
                    }
                    _ => Need::Nothing,
                });
            }
        }
    }
    need
}
