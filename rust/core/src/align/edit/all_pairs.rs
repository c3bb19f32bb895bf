//! The distances between all the transcripts of one clip, and the one that is closest to the rest.
//!
//! Up to eight transcripts are patterns, one in each lane, and each later transcript is run past
//! them once as the text. One table of matches thus serves many pairs. A pattern must fit in a
//! word, so two transcripts that are both longer go to the `Aligner`.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::Aligner;
use super::bits::{Bits, Deltas, MAX_LANES, Vector, WORD};
use crate::text::Clip;
use crate::{Error, Pipeline, Result, Runner, Texts};

/// The transcript of a clip that has the fewest errors against the others; the first in a tie.
#[derive(Clone, Copy)]
pub struct Closest {
    pub index: u64,
    pub errors: u64,
    /// The summed length of the other transcripts.
    pub others_length: u64,
}

impl Closest {
    /// Chooses, given each transcript's errors and its length.
    #[inline(always)]
    fn among(transcripts: impl Iterator<Item = [u64; 2]>) -> Self {
        let (mut best, mut total) = ((0, u64::MAX, 0), 0_u64);
        for (index, [errors, length]) in (0..).zip(transcripts) {
            best = if errors < best.1 { (index, errors, length) } else { best };
            total = total.saturating_add(length);
        }
        Self { index: best.0, errors: best.1, others_length: total - best.2 }
    }
}

/// Where each clip starts among all the transcripts, and then where one more would.
fn starts_of(counts: &[usize], transcripts: usize) -> Result<Vec<usize>> {
    let mut starts = vec![0_usize];
    for &count in counts {
        starts.push(starts[starts.len() - 1].saturating_add(count));
    }
    if starts.last() != Some(&transcripts) || counts.contains(&0) {
        return Err(Error::Mismatch("the counts must add up to the texts"));
    }
    Ok(starts)
}

/// Chooses in each clip, given each transcript's errors against the others and its length.
pub fn closest_by_errors(transcripts: &[[u64; 2]], counts: &[usize]) -> Result<Vec<Closest>> {
    let starts = starts_of(counts, transcripts.len())?;
    let choose = |ends: &[usize]| Closest::among(transcripts[ends[0]..ends[1]].iter().copied());
    Ok(starts.windows(2).map(choose).collect())
}

/// Chooses in each clip by edit distance. `counts` says how many of `texts` each clip has.
pub fn closest_by_distance(
    texts: &dyn Texts,
    counts: &[usize],
    pipeline: &Pipeline,
    runner: &Runner,
) -> Result<Vec<Closest>> {
    let starts = starts_of(counts, texts.len())?;
    let effort = |clip: usize| {
        let (count, length) = (counts[clip], texts.stored_len(starts[clip]));
        count * (pipeline.effort(length) + count * length / 16 * (1 + length / 1024))
    };
    let jobs = runner.map_rows(counts.len(), effort, Scratch::default, |scratch, clips| {
        let mut found = Vec::with_capacity(clips.len());
        for clip in clips {
            let rows = starts[clip]..starts[clip + 1];
            dispatch!(runner.level(), simd => scratch.clip.load(simd, texts, rows, pipeline))?;
            dispatch!(runner.level(), simd => scratch.sum_distances(simd, runner))?;
            let Scratch { clip, sums, .. } = &*scratch;
            let of_wording = |&at: &usize| [sums[at], clip.wordings[at].tokens.len() as u64];
            found.push(Closest::among(clip.wording_of.iter().map(of_wording)));
        }
        Ok(found)
    })?;
    Ok(jobs.concat())
}

#[derive(Default)]
struct Scratch {
    clip: Clip,
    /// One for each id. They are all zeros between uses.
    matches: Vec<Matches>,
    /// The clip's wordings, with those that fit in a word first.
    middles: Vec<Middle>,
    /// For each wording, the sum of its distances to the clip's transcripts.
    sums: Vec<u64>,
    aligner: Aligner,
}

/// A wording without what all of them start and end with, which changes no distance.
struct Middle {
    wording: usize,
    tokens: Range<usize>,
    copies: u64,
}

impl Scratch {
    #[inline(always)]
    fn find_middles(&mut self) {
        let (ids, wordings) = (self.clip.ids(), &self.clip.wordings);
        let first = &ids[wordings[0].tokens.clone()];
        let others = wordings[1..].iter().map(|it| &ids[it.tokens.clone()]);
        let prefix = others.clone().fold(first.len(), |most, other| {
            first[..most].iter().zip(other).take_while(|(a, b)| a == b).count()
        });
        let suffix = others.fold(first.len() - prefix, |most, other| {
            let pairs = first.iter().rev().zip(other[prefix..].iter().rev());
            pairs.take(most).take_while(|(a, b)| a == b).count()
        });
        self.middles.clear();
        self.middles.extend(wordings.iter().enumerate().map(|(wording, it)| Middle {
            wording,
            tokens: it.tokens.start + prefix..it.tokens.end - suffix,
            copies: it.copies,
        }));
        if ids.len() > WORD {
            self.middles.sort_by_key(|it| it.tokens.len() > WORD);
        }
    }

    #[inline(always)]
    fn sum_distances<S: Simd>(&mut self, simd: S, runner: &Runner) -> Result<()> {
        self.find_middles();
        let Self { clip, matches, middles, sums, aligner } = self;
        sums.clear();
        sums.resize(middles.len(), 0);
        let text = |middle: &Middle| &clip.ids()[middle.tokens.clone()];
        let mut add = |[first, second]: [&Middle; 2], distance: u64| {
            sums[first.wording] += distance * second.copies;
            sums[second.wording] += distance * first.copies;
        };
        let short = middles.partition_point(|it| it.tokens.len() <= WORD);
        matches.resize(matches.len().max(clip.distinct_tokens()), Matches::default());
        // The last wording has no later one to be a pattern for.
        let pattern_count = short.min(middles.len() - 1);
        for first in (0..pattern_count).step_by(MAX_LANES) {
            runner.check_every(1024, first + MAX_LANES)?;
            let patterns = &middles[first..pattern_count.min(first + MAX_LANES)];
            for (lane, pattern) in patterns.iter().enumerate() {
                for (bit, &id) in text(pattern).iter().enumerate() {
                    matches[id as usize].0[lane] |= 1 << bit;
                }
            }
            for (earlier, other) in middles[first..].iter().enumerate().skip(1) {
                let [plus, minus] = last_column(simd, text(other), matches);
                for (lane, pattern) in patterns[..earlier.min(patterns.len())].iter().enumerate() {
                    let column = Deltas { plus: plus[lane], minus: minus[lane] };
                    let distance = column.descend(other.tokens.len() as u32, pattern.tokens.len());
                    add([pattern, other], distance.into());
                }
            }
            // Ids are given in order, so a sentence's are quicker to clear all at once.
            if clip.distinct_tokens() <= WORD * MAX_LANES {
                matches[..clip.distinct_tokens()].fill(Matches::default());
            } else {
                for &id in patterns.iter().flat_map(text) {
                    matches[id as usize] = Matches::default();
                }
            }
        }
        for (end, second) in middles.iter().enumerate().skip(short) {
            for first in &middles[short..end] {
                runner.check()?;
                add([first, second], aligner.distance(text(first), text(second), runner)? as u64);
            }
        }
        Ok(())
    }
}

/// Where a token is in each of the patterns. It fills one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Matches([u64; MAX_LANES]);

/// The vertical deltas of each lane's last column: those of +1, and those of -1.
#[inline(always)]
fn last_column<S: Simd>(simd: S, text: &[u32], matches: &[Matches]) -> [[u64; MAX_LANES]; 2] {
    let lanes = Vector::<S>::LANES;
    let above = Deltas { plus: Vector::splat(simd, 1), minus: Vector::splat(simd, 0) };
    let mut columns = [Deltas::<Vector<S>>::rising(simd); MAX_LANES / 2];
    let columns = &mut columns[..MAX_LANES / lanes];
    for &id in text {
        let equal = &matches[id as usize].0;
        for (at, column) in columns.iter_mut().enumerate() {
            column.advance(Vector::load(simd, &equal[at * lanes..]), above);
        }
    }
    let mut words = [[0; MAX_LANES]; 2];
    for (at, column) in columns.iter().enumerate() {
        column.store(&mut words.as_flattened_mut()[at * lanes..], MAX_LANES);
    }
    words
}
