//! The distances between all the transcripts of one clip.
//!
//! Up to eight transcripts are patterns, one in each lane, and each later transcript is run past
//! them once as the text. One table of matches thus serves many pairs. A pattern must fit in a
//! word, so two transcripts that are both longer go to the `Aligner`.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::Aligner;
use super::bits::{Bits, Deltas, MAX_LANES, Vector, WORD};
use crate::text::check_token_counts;
use crate::{Error, Result, Rows, Runner, Tokens};

/// For each transcript, the sum of its distances to the others of its clip. `counts` says how many
/// of the rows of `tokens` each clip has.
pub fn distances_to_others(tokens: &Tokens, counts: &[usize], runner: &Runner) -> Result<Vec<u64>> {
    let (ids, mut starts) = (tokens.ids(), vec![0_usize]);
    starts.extend(counts.iter().scan(0_usize, |sum, &count| {
        *sum = sum.saturating_add(count);
        Some(*sum)
    }));
    if starts.last() != Some(&ids.len()) {
        return Err(Error::Mismatch("the counts must add up to the rows"));
    }
    let effort = |clip: usize| {
        let length = ids.offsets()[starts[clip + 1]] - ids.offsets()[starts[clip]];
        32 + length * (4 + counts[clip] / 4) * (1 + length / counts[clip].max(1) / WORD)
    };
    let new_scratch = || Scratch::new(tokens.lexicon().len());
    let jobs = runner.map_rows(counts.len(), effort, new_scratch, |scratch, clips| {
        let mut sums = vec![0; starts[clips.end] - starts[clips.start]];
        let first = starts[clips.start];
        for clip in clips {
            let rows = starts[clip]..starts[clip + 1];
            let sums = &mut sums[rows.start - first..rows.end - first];
            dispatch!(runner.level(), simd => scratch.add_clip(simd, ids, rows, sums, runner))?;
        }
        Ok(sums)
    })?;
    Ok(jobs.concat())
}

struct Scratch {
    /// For each id, its place in `matches`. Place 0 matches nothing.
    places: Vec<u16>,
    /// For each token of the patterns, where it is in each of them.
    matches: Vec<[u64; MAX_LANES]>,
    /// The clip's transcripts, with those that fit in a word first.
    order: Vec<usize>,
    aligner: Aligner,
}

impl Scratch {
    fn new(ids: usize) -> Self {
        let (matches, order) = (Vec::new(), Vec::new());
        Self { places: vec![0; ids], matches, order, aligner: Aligner::default() }
    }

    #[inline(always)]
    fn add_clip<S: Simd>(
        &mut self,
        simd: S,
        ids: &Rows<u32>,
        rows: Range<usize>,
        sums: &mut [u64],
        runner: &Runner,
    ) -> Result<()> {
        let text = |at: usize| ids.row(rows.start + at);
        let Self { places, matches, order, aligner } = self;
        order.clear();
        order.extend((0..rows.len()).filter(|&at| text(at).len() <= WORD));
        let short = order.len();
        order.extend((0..rows.len()).filter(|&at| text(at).len() > WORD));
        for first in (0..short).step_by(MAX_LANES) {
            runner.check_every(1024, first + MAX_LANES)?;
            let patterns = &order[first..short.min(first + MAX_LANES)];
            matches.clear();
            matches.push([0; MAX_LANES]);
            for (lane, &pattern) in patterns.iter().enumerate() {
                for (bit, &id) in text(pattern).iter().enumerate() {
                    let place = &mut places[id as usize];
                    if *place == 0 {
                        *place = matches.len() as u16;
                        matches.push([0; MAX_LANES]);
                    }
                    matches[usize::from(*place)][lane] |= 1 << bit;
                }
            }
            for (earlier, &other) in order[first..].iter().enumerate().skip(1) {
                let [plus, minus] = last_column(simd, text(other), places, matches);
                for (lane, &pattern) in patterns.iter().enumerate().take(earlier) {
                    let column = Deltas { plus: plus[lane], minus: minus[lane] };
                    let distance = column.descend(text(other).len() as u32, text(pattern).len());
                    sums[pattern] += u64::from(distance);
                    sums[other] += u64::from(distance);
                }
            }
            patterns.iter().flat_map(|&at| text(at)).for_each(|&id| places[id as usize] = 0);
        }
        for (count, &second) in order.iter().enumerate().skip(short) {
            for &first in &order[short..count] {
                runner.check()?;
                let [said, heard] = check_token_counts([text(first), text(second)], rows.start)?;
                let distance = aligner.distance(said, heard, runner)? as u64;
                sums[first] += distance;
                sums[second] += distance;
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
    places: &[u16],
    matches: &[[u64; MAX_LANES]],
) -> [[u64; MAX_LANES]; 2] {
    let lanes = Vector::<S>::LANES;
    let above = Deltas { plus: Vector::splat(simd, 1), minus: Vector::splat(simd, 0) };
    let mut columns = [Deltas::<Vector<S>>::rising(simd); MAX_LANES / 2];
    let columns = &mut columns[..MAX_LANES / lanes];
    for &id in text {
        let equal = &matches[usize::from(places[id as usize])];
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
