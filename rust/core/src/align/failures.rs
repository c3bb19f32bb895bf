//! The ways in which a recognizer fails outright, which a mean rate hides.
//!
//! Lengths are in words whatever the unit. A token that is less than a word counts for the share
//! of one that it usually is.

use std::ops::Range;

use foldhash::HashSet;

use super::Alignments;
use crate::columns::{points_of_utf8, push_utf8};
use crate::text::is_written_unspaced;
use crate::{Lexicon, Op, Result, Runner, Text, Texts};

/// In the order of the flags that `Alignments::failures` gives.
pub const FAILURES: [&str; 5] = ["looped", "invented", "added", "dropped", "empty"];

/// The weight of a word. An English one has about this many characters, with its space.
const WORD: u32 = 6;
const FEWEST_REPEATS: usize = 4;
const SHORTEST_LOOP: u64 = 8 * WORD as u64;
const SHORTEST_RUN: u64 = 5 * WORD as u64;

impl Alignments {
    /// Each row's failures. `is_by_word` says whether tokens are words, and not characters.
    pub fn failures(&self, is_by_word: bool, runner: &Runner) -> Result<Vec<[bool; 5]>> {
        let lexicon = self.sides()[0].lexicon();
        let weights: Vec<_> = (0..lexicon.len() as u32)
            .map(|id| lexicon.with_token(id, |token| weight(token, is_by_word)))
            .collect();
        let effort = |row| 32 + 8 * self.ops().row(row).len();
        let jobs = runner.map_rows(self.len(), effort, Default::default, |scratch, rows| {
            let (known, written) = scratch;
            let flags = rows.map(|row| {
                let mut flags = self.failures_of(row, &weights, known);
                flags[0] = flags[0] || self.has_dropped_loop(row, written, known, runner)?;
                Ok(flags)
            });
            flags.collect::<Result<Vec<_>>>()
        })?;
        Ok(jobs.concat())
    }

    /// Whether the hypothesis, as it was written, loops on words that the normalizer dropped.
    fn has_dropped_loop(
        &self,
        row: usize,
        written: &mut WrittenWords,
        known: &mut Vec<Repetition>,
        runner: &Runner,
    ) -> Result<bool> {
        let (ids, places) = written.read(self.sides()[1].get(row));
        let loops = loops_of(&ids, &written.weights, known);
        if loops.is_empty() {
            return Ok(false);
        }
        // Digits that are said one by one repeat as they are written, and that is no loop.
        let heard = &self.sides()[1];
        let mut spans = heard.spans(&[row], runner)?.items().to_vec();
        // By character, the space between two words stands for all that was dropped there.
        let (space, mut tokens) = (heard.lexicon().id_of(b" "), heard.ids().row(row).iter());
        spans.retain(|_| tokens.next().copied() != space);
        let is_dropped = |place: &Range<usize>| {
            let next = spans.partition_point(|span| span.range().end <= place.start);
            spans.get(next).is_none_or(|span| span.range().start >= place.end)
        };
        let dropped: HashSet<_> =
            ids.iter().zip(&places).filter(|it| is_dropped(it.1)).map(|it| it.0).collect();
        let (said, _) = written.read(self.sides()[0].get(row));
        let said_loops = loops_of(&said, &written.weights, known);
        Ok(loops.difference(&said_loops).any(|phrase| phrase.iter().any(|id| dropped.contains(id))))
    }

    fn failures_of(&self, row: usize, weights: &[u32], known: &mut Vec<Repetition>) -> [bool; 5] {
        let [reference, hypothesis] = self.sides().each_ref().map(|side| side.ids().row(row));
        let loops = loops_of(hypothesis, weights, known);
        let has_run = |kind, side: usize| {
            let (ids, mut run) = ([reference, hypothesis][side], 0);
            let mut weights = ids.iter().map(|&id| u64::from(weights[id as usize]));
            let others = [[Op::Insert, Op::JoinHypothesis], [Op::Delete, Op::JoinReference]][side];
            self.ops().row(row).iter().any(|op| {
                let weight = if others.contains(op) { 0 } else { weights.next().unwrap_or(0) };
                run = if *op == kind { run + weight } else { 0 };
                run >= SHORTEST_RUN
            })
        };
        [
            !loops.is_empty() && !loops.is_subset(&loops_of(reference, weights, known)),
            reference.is_empty() && !hypothesis.is_empty() && !is_unheard(self.sides()[0].get(row)),
            has_run(Op::Insert, 1),
            has_run(Op::Delete, 0),
            hypothesis.is_empty() && !reference.is_empty(),
        ]
    }
}

/// Numbers the runs of letters and digits of texts, whatever their case.
#[derive(Default)]
struct WrittenWords {
    lexicon: Lexicon,
    weights: Vec<u32>,
    points: Vec<u32>,
    word: Vec<u8>,
}

impl WrittenWords {
    /// Returns each word's number, and its place in code points.
    fn read(&mut self, text: Text) -> (Vec<u32>, Vec<Range<usize>>) {
        // Scoring has reported a text that is not valid.
        let _ = text.decode(&mut self.points);
        let is_gap = |&point: &u32| !char::from_u32(point).is_some_and(char::is_alphanumeric);
        let most = self.points.len().div_ceil(2);
        let (mut ids, mut places, mut start) =
            (Vec::with_capacity(most), Vec::with_capacity(most), 0);
        for word in self.points.split(is_gap) {
            if !word.is_empty() {
                self.word.clear();
                for &point in word {
                    push_utf8(&mut self.word, point);
                }
                self.word.make_ascii_lowercase();
                ids.push(self.lexicon.intern(&self.word));
                places.push(start..start + word.len());
            }
            start += word.len() + 1;
        }
        self.weights.resize(self.lexicon.len(), WORD);
        (ids, places)
    }
}

/// Whether a reference with no tokens says that there was speech, which nobody could write down.
fn is_unheard(reference: Text) -> bool {
    let text = String::from_utf8_lossy(&reference.to_utf8()).to_lowercase();
    ["inaudible", "unintelligible", "crosstalk", "foreign", "unk"]
        .iter()
        .any(|tag| text.contains(tag))
}

fn weight(token: &[u8], is_by_word: bool) -> u32 {
    let first = points_of_utf8(token).next().and_then(char::from_u32).unwrap_or(' ');
    let length = points_of_utf8(token).count() as u32;
    let weight = match first {
        // A Chinese or Japanese word has about two characters, and a Korean one three.
        '\u{2E80}'.. if is_written_unspaced(first) => length * WORD / 2,
        '가'..='힣' if !is_by_word => WORD / 3,
        // A Thai word has about three graphemes, of up to three code points each.
        _ if is_written_unspaced(first) && is_by_word && length <= 3 => WORD / 3,
        _ if is_by_word => WORD,
        _ => length,
    };
    weight.min(WORD)
}

/// A stretch that repeats itself every `period` tokens.
#[derive(Clone, Copy, Default)]
struct Repetition {
    period: usize,
    end: usize,
}

/// The phrases that repeat often enough, each starting where that makes it least.
///
/// Four repeats have three periods in a row that equal the next, so it is enough to look once in
/// every three periods. That is O(n log n) looks for all periods together.
fn loops_of<'a>(
    ids: &'a [u32],
    weights: &[u32],
    known: &mut Vec<Repetition>,
) -> HashSet<&'a [u32]> {
    let mut loops = HashSet::default();
    known.clear();
    for period in 1..=ids.len() / FEWEST_REPEATS {
        let (mut at, stride) = (0, (FEWEST_REPEATS - 1) * period);
        while at + period < ids.len() {
            // Inside a known loop, a multiple of its period finds nothing new.
            let is_known =
                |loop_: &Repetition| at + period < loop_.end && period % loop_.period == 0;
            if ids[at] != ids[at + period] || known.get(at).is_some_and(is_known) {
                at += stride;
                continue;
            }
            let stretch = periodic_stretch(ids, at, period);
            let repeats = stretch.len() / period;
            if repeats >= FEWEST_REPEATS {
                known.resize(ids.len(), Repetition::default());
                known[stretch.clone()].fill(Repetition { period, end: stretch.end });
                let phrase = least_rotation(&ids[stretch.start..][..2 * period]);
                let weight = |ids: &[u32]| {
                    ids.iter().map(|&id| u64::from(weights[id as usize])).sum::<u64>()
                };
                loops.extend(
                    phrase.filter(|phrase| repeats as u64 * weight(phrase) >= SHORTEST_LOOP),
                );
            }
            at = (at + stride).max(stretch.end - period);
        }
    }
    loops
}

/// The longest stretch around `at` in which each token equals the one `period` later.
fn periodic_stretch(ids: &[u32], at: usize, period: usize) -> Range<usize> {
    let repeats = |&at: &usize| ids[at] == ids[at + period];
    let before = (0..at).rev().take_while(repeats).count();
    at - before..at + period + (at..ids.len() - period).take_while(repeats).count()
}

/// Of a phrase that is written twice. There is none if the phrase itself is a shorter one repeated.
fn least_rotation(twice: &[u32]) -> Option<&[u32]> {
    let (length, mut best, mut rival, mut equal) = (twice.len() / 2, 0, 1, 0);
    while rival < length {
        match twice[best + equal].cmp(&twice[rival + equal]) {
            std::cmp::Ordering::Equal if equal + 1 == length => return None,
            std::cmp::Ordering::Equal => equal += 1,
            std::cmp::Ordering::Less => (rival, equal) = (rival + equal + 1, 0),
            std::cmp::Ordering::Greater => {
                best = rival.max(best + equal + 1);
                (rival, equal) = (best + 1, 0);
            }
        }
    }
    twice.get(best..best + length)
}
