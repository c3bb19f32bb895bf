//! Whether two texts are transcripts of the same speech, judged quickly and roughly.
//!
//! Likeness is the share of pairs of neighbouring words that two texts have in common (Dice's
//! coefficient), with each end of a text counted as a word. Case and punctuation are ignored.
//! Unrelated sentences give about 0.02, and a transcript with 30% of errors about 0.5. Unlike an
//! edit distance it can be indexed, so one pass finds the nearest of a million rows.

use foldhash::{HashMap, HashMapExt};

use super::keys::utf8;
use crate::text::is_written_unspaced;
use crate::{Result, Runner, Text, Texts};

/// The start of a long text says as much as the whole.
const MOST_BYTES: usize = 600;

/// Calls `visit` with a hash of each word, which is never 0.
#[inline]
fn for_each_word(bytes: &[u8], mut visit: impl FnMut(u64)) {
    let mut word = 0u64;
    let mut end_word = |word: &mut u64| {
        if *word != 0 {
            visit(std::mem::take(word));
        }
    };
    for character in String::from_utf8_lossy(bytes).chars() {
        let stands_alone = is_written_unspaced(character);
        if stands_alone || character.is_whitespace() || character == '-' {
            end_word(&mut word);
        }
        if stands_alone || character.is_alphanumeric() {
            let lower = character.to_lowercase().next().unwrap_or(character);
            word = (word.rotate_left(5) ^ u64::from(lower)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        }
        if stands_alone {
            end_word(&mut word);
        }
    }
    end_word(&mut word);
}

/// The hash of two neighbouring words. The start or the end of a text is 0.
fn pair_of(first: u64, second: u64) -> u64 {
    first.rotate_left(23) ^ second
}

/// Replaces `pairs` with the sorted hashes of the distinct pairs of words in `text`.
fn word_pairs(text: Text, pairs: &mut Vec<u64>) {
    pairs.clear();
    let (bytes, mut previous) = (utf8(text), 0);
    for_each_word(&bytes[..bytes.len().min(MOST_BYTES)], |word| {
        pairs.push(pair_of(std::mem::replace(&mut previous, word), word));
    });
    if previous != 0 {
        pairs.push(pair_of(previous, 0));
    }
    pairs.sort_unstable();
    pairs.dedup();
}

/// Places where one text ends and the next begins, to be looked for in other texts.
///
/// A joint is the last word of the first text and the first of the second, or any if it has none.
pub(super) struct Joints {
    wanted: Vec<u64>,
    counts: HashMap<u64, isize>,
}

impl Joints {
    pub(super) fn new<'a>(pairs: impl Iterator<Item = [&'a str; 2]>) -> Self {
        let joint = |[before, after]: [&str; 2]| {
            let (mut last, mut first) = (0, None);
            for_each_word(before.as_bytes(), |word| last = word);
            for_each_word(&after.as_bytes()[..after.len().min(64)], |it| {
                first = first.or(Some(it));
            });
            pair_of(last, first.unwrap_or(0))
        };
        let wanted: Vec<_> = pairs.map(joint).collect();
        Self { counts: wanted.iter().map(|&joint| (joint, 0)).collect(), wanted }
    }

    /// Adds `weight` for each place where `texts` have a joint, even across two rows.
    pub(super) fn count_in(&mut self, texts: &dyn Texts, weight: isize) {
        // Whoever dictates a heading may say its colon.
        let (mut previous, mut colon) = (0, 0);
        for_each_word(b"colon", |word| colon = word);
        for row in 0..texts.len() {
            for_each_word(&utf8(texts.get(row)), |word| {
                for joint in [pair_of(previous, word), pair_of(word, 0)] {
                    if let Some(count) = self.counts.get_mut(&joint) {
                        *count += weight;
                    }
                }
                if word != colon {
                    previous = word;
                }
            });
        }
    }

    /// Whether each joint was found. Each place counts for one of them.
    pub(super) fn found(mut self) -> impl Iterator<Item = bool> {
        self.wanted.into_iter().map(move |joint| {
            let count = self.counts.entry(joint).or_default();
            *count -= 1;
            *count >= 0
        })
    }
}

fn dice(shared: usize, sizes: usize) -> f64 {
    f64::from(2 * shared as u32) / f64::from(sizes.max(1) as u32)
}

/// The likeness of two texts, from 0 to 1, and how many pairs of words they share.
pub(super) fn compare(first: Text, second: Text) -> (f64, usize) {
    let (mut ones, mut others) = (Vec::new(), Vec::new());
    word_pairs(first, &mut ones);
    word_pairs(second, &mut others);
    let shared = ones.iter().filter(|pair| others.binary_search(pair).is_ok()).count();
    (dice(shared, ones.len() + others.len()), shared)
}

/// Each row's likeness.
pub fn likeness(first: &dyn Texts, second: &dyn Texts) -> Vec<f64> {
    (0..first.len().min(second.len()))
        .map(|row| compare(first.get(row), second.get(row)).0)
        .collect()
}

/// What a column holds that is like one text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Neighbour {
    /// The first of the most alike rows.
    pub row: usize,
    pub likeness: f64,
    /// The greatest likeness below 1.
    pub inexact_likeness: f64,
    /// How many rows have a likeness of 1.
    pub copies: usize,
}

impl Neighbour {
    fn meet(&mut self, other: Self) {
        if other.likeness > self.likeness {
            (self.row, self.likeness) = (other.row, other.likeness);
        }
        self.inexact_likeness = self.inexact_likeness.max(other.inexact_likeness);
        self.copies += other.copies;
    }
}

/// For each of a few `samples`, what `texts` has that is like it.
pub fn nearest(samples: &dyn Texts, texts: &dyn Texts, runner: &Runner) -> Result<Vec<Neighbour>> {
    let mut owners: HashMap<u64, Vec<usize>> = HashMap::new();
    let (mut pairs, mut sizes) = (Vec::new(), Vec::new());
    for sample in 0..samples.len() {
        word_pairs(samples.get(sample), &mut pairs);
        sizes.push(pairs.len());
        for &pair in &pairs {
            owners.entry(pair).or_default().push(sample);
        }
    }
    let search = |pairs: &mut Vec<u64>, rows| {
        let mut found = vec![Neighbour::default(); sizes.len()];
        let mut hits = Vec::<usize>::new();
        for row in rows {
            word_pairs(texts.get(row), pairs);
            hits.clear();
            hits.extend(pairs.iter().filter_map(|pair| owners.get(pair)).flatten());
            hits.sort_unstable();
            for run in hits.chunk_by(|a, b| a == b) {
                let both = sizes[run[0]] + pairs.len();
                let (likeness, is_copy) = (dice(run.len(), both), 2 * run.len() == both);
                let inexact_likeness = if is_copy { 0.0 } else { likeness };
                let copies = is_copy.into();
                found[run[0]].meet(Neighbour { row, likeness, inexact_likeness, copies });
            }
        }
        Ok(found)
    };
    let effort = |row| 10 * texts.stored_len(row).min(MOST_BYTES);
    let mut nearest = vec![Neighbour::default(); sizes.len()];
    for found in runner.map_rows(texts.len(), effort, Vec::new, search)? {
        nearest.iter_mut().zip(found).for_each(|(best, other)| best.meet(other));
    }
    Ok(nearest)
}
