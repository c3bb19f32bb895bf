//! The distances between all the transcripts of one clip.
//!
//! Up to eight transcripts are patterns, one in each lane, and each later transcript is run past
//! them once as the text. One table of matches thus serves many pairs. A pattern must fit in a
//! word, so two transcripts that are both longer go to the `Aligner`.

use fearless_simd::{Simd, dispatch};

use super::bits::{Bits, Deltas, MAX_LANES, Vector, WORD};
use super::{Aligner, common_ends};
use crate::text::Clip;
use crate::{Error, Pipeline, Result, Runner, Texts};

/// For each transcript, the sum of its distances to the others of its clip, and its length.
/// `counts` says how many of `texts` each clip has.
pub fn distances_to_others(
    texts: &dyn Texts,
    counts: &[usize],
    pipeline: &Pipeline,
    runner: &Runner,
) -> Result<Vec<[u64; 2]>> {
    let mut starts = vec![0_usize];
    for &count in counts {
        starts.push(starts[starts.len() - 1].saturating_add(count));
    }
    if starts.last() != Some(&texts.len()) || counts.contains(&0) {
        return Err(Error::Mismatch("the counts must add up to the texts"));
    }
    let effort = |clip: usize| {
        let (count, length) = (counts[clip], texts.stored_len(starts[clip]));
        count * (pipeline.effort(length) + count * length / 16 * (1 + length / 1024))
    };
    let jobs = runner.map_rows(counts.len(), effort, Scratch::default, |scratch, clips| {
        let mut found = Vec::with_capacity(starts[clips.end] - starts[clips.start]);
        for clip in clips {
            let (rows, first) = (starts[clip]..starts[clip + 1], found.len());
            dispatch!(runner.level(), simd => scratch.clip.load(simd, texts, rows, pipeline))?;
            found.extend((0..counts[clip]).map(|at| [0, scratch.clip.transcript(at).len() as u64]));
            let sums = &mut found[first..];
            dispatch!(runner.level(), simd => scratch.add_distances(simd, sums, runner))?;
        }
        Ok(found)
    })?;
    Ok(jobs.concat())
}

#[derive(Default)]
struct Scratch {
    clip: Clip,
    /// For each id, where it is in each of the patterns. It is all zeros between uses.
    matches: Vec<[u64; MAX_LANES]>,
    /// The clip's transcripts, with those that fit in a word first.
    order: Vec<usize>,
    aligner: Aligner,
}

impl Scratch {
    #[inline(always)]
    fn add_distances<S: Simd>(
        &mut self,
        simd: S,
        sums: &mut [[u64; 2]],
        runner: &Runner,
    ) -> Result<()> {
        let Self { clip, matches, order, aligner } = self;
        let (count, first) = (sums.len(), clip.transcript(0));
        // What all the transcripts start and end with changes no distance.
        let (mut prefix, mut suffix) = (first.len(), first.len());
        for other in (1..count).map(|at| clip.transcript(at)) {
            let (start, end, _) = common_ends([first, other]);
            (prefix, suffix) = (prefix.min(start), suffix.min(end));
        }
        let text = |at: usize| {
            let whole = clip.transcript(at);
            &whole[prefix..prefix.max(whole.len() - suffix)]
        };
        let mut add = |pair: [usize; 2], distance: u64| {
            sums[pair[0]][0] += distance;
            sums[pair[1]][0] += distance;
        };
        order.clear();
        order.extend((0..count).filter(|&at| text(at).len() <= WORD));
        let short = order.len();
        order.extend((0..count).filter(|&at| text(at).len() > WORD));
        matches.resize(matches.len().max(clip.distinct_tokens()), [0; MAX_LANES]);
        for first in (0..short).step_by(MAX_LANES) {
            runner.check_every(1024, first + MAX_LANES)?;
            let patterns = &order[first..short.min(first + MAX_LANES)];
            for (lane, &pattern) in patterns.iter().enumerate() {
                for (bit, &id) in text(pattern).iter().enumerate() {
                    matches[id as usize][lane] |= 1 << bit;
                }
            }
            for (earlier, &other) in order[first..].iter().enumerate().skip(1) {
                let [plus, minus] = last_column(simd, text(other), matches);
                for (lane, &pattern) in patterns.iter().enumerate().take(earlier) {
                    let column = Deltas { plus: plus[lane], minus: minus[lane] };
                    let distance = column.descend(text(other).len() as u32, text(pattern).len());
                    add([pattern, other], distance.into());
                }
            }
            for &pattern in patterns {
                for &id in text(pattern) {
                    matches[id as usize] = [0; MAX_LANES];
                }
            }
        }
        for (end, &second) in order.iter().enumerate().skip(short) {
            for &first in &order[short..end] {
                runner.check()?;
                add([first, second], aligner.distance(text(first), text(second), runner)? as u64);
            }
        }
        Ok(())
    }
}

/// The vertical deltas of each lane's last column: those of +1, and those of -1.
#[inline(always)]
fn last_column<S: Simd>(
    simd: S,
    text: &[u32],
    matches: &[[u64; MAX_LANES]],
) -> [[u64; MAX_LANES]; 2] {
    let lanes = Vector::<S>::LANES;
    let above = Deltas { plus: Vector::splat(simd, 1), minus: Vector::splat(simd, 0) };
    let mut columns = [Deltas::<Vector<S>>::rising(simd); MAX_LANES / 2];
    let columns = &mut columns[..MAX_LANES / lanes];
    for &id in text {
        let equal = &matches[id as usize];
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
