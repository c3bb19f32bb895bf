//! Distance and alignment for one pair of any length, in linear memory.

use std::iter::repeat_n;

use super::band::{Band, LEAST_SLACK, Limit, Region};
use super::bits::WORD;
use super::halves::{Crossing, Halves, SHARED_CELLS};
use super::matches::Matches;
use super::one_word::OneWord;
use super::walk::{Trace, walk_back};
use super::{Edits, Op, common_ends};
use crate::text::Symbols;
use crate::{Result, Runner};

/// Up to this length, looking for a tight bound on the distance costs more than it saves.
const UNBOUNDED_LENGTH: usize = 3000;

/// `OneWord` keeps 24 bytes a column, and is held to what stays in the cache.
const ONE_WORD_COLUMNS: usize = 1 << 12;

/// Reusable buffers for aligning rows of token ids. Memory also grows with the largest id.
#[derive(Default)]
pub struct Aligner {
    band: Band,
    halves: Halves,
    matches: Matches,
    one_word: OneWord,
    widened: [Vec<u32>; 2],
    ops: Vec<Op>,
}

impl Aligner {
    pub fn distance(
        &mut self,
        reference: &[u32],
        hypothesis: &[u32],
        runner: &Runner,
    ) -> Result<usize> {
        let (_, _, [a, b]) = common_ends([reference, hypothesis]);
        // Rows are advanced many at a time, so the longer side goes down them.
        let [longer, shorter] = longer_first(a, b);
        if shorter.is_empty() {
            return Ok(longer.len());
        }
        if shorter.len() <= WORD && longer.len() <= ONE_WORD_COLUMNS {
            return Ok(self.sweep_one_word(shorter, longer, runner) as usize);
        }
        let (bound, is_exact) = self.bound(longer, shorter, runner)?;
        if is_exact {
            return Ok(bound);
        }
        if shorter.len() * bound >= SHARED_CELLS && runner.has_spare_thread() {
            return Ok(self.crossing(shorter, longer, bound, runner)?.cost());
        }
        self.band.sweep::<false>(Region::whole(longer, shorter), Limit::Cost(bound), runner)?;
        Ok(self.band.score(shorter.len()))
    }

    /// Appends to `ops` the cheapest alignment that jiwer gives.
    pub fn align(
        &mut self,
        reference: &[u32],
        hypothesis: &[u32],
        ops: &mut Vec<Op>,
        runner: &Runner,
    ) -> Result<()> {
        self.align_within([reference, hypothesis], None, ops, runner)
    }

    pub(crate) fn edits(
        &mut self,
        symbols: Symbols,
        trace: bool,
        runner: &Runner,
    ) -> Result<Edits> {
        let (mut widened, mut ops) =
            (std::mem::take(&mut self.widened), std::mem::take(&mut self.ops));
        let [reference, hypothesis] = symbols.as_ids(&mut widened);
        let edits = if trace {
            ops.clear();
            self.align(reference, hypothesis, &mut ops, runner)?;
            Edits::of(&ops)
        } else {
            Edits { errors: self.distance(reference, hypothesis, runner)? as u32, deletions: 0 }
        };
        (self.widened, self.ops) = (widened, ops);
        Ok(edits)
    }

    /// Where a pair is split, and where the common ends are set aside again, decides among
    /// equally cheap alignments. So these thresholds are part of the answer, and are not tuning.
    fn align_within(
        &mut self,
        pair: [&[u32]; 2],
        cost: Option<usize>,
        ops: &mut Vec<Op>,
        runner: &Runner,
    ) -> Result<()> {
        let (prefix, suffix, [reference, hypothesis]) = common_ends(pair);
        let (n, m) = (reference.len(), hypothesis.len());
        let width = cost.map_or(n, |cost| n.min(2 * cost + 1));
        ops.extend(repeat_n(Op::Hit, prefix));
        if n > 64 && m >= 10 && width * m >= 1 << 22 {
            self.align_halves(reference, hypothesis, cost, ops, runner)?;
        } else if n == 0 || m == 0 {
            ops.extend(repeat_n(if m == 0 { Op::Delete } else { Op::Insert }, n + m));
        } else if n <= WORD && m <= ONE_WORD_COLUMNS {
            self.sweep_one_word(reference, hypothesis, runner);
            append_walk([reference, hypothesis], &self.one_word, ops);
        } else {
            let limit = Limit::Cost(cost.unwrap_or(n.max(m)));
            self.band.sweep::<true>(Region::whole(reference, hypothesis), limit, runner)?;
            append_walk([reference, hypothesis], &self.band, ops);
        }
        ops.extend(repeat_n(Op::Hit, suffix));
        Ok(())
    }

    fn sweep_one_word(&mut self, pattern: &[u32], text: &[u32], runner: &Runner) -> u32 {
        self.one_word.sweep(pattern.len(), self.matches.find(runner.level(), pattern, text))
    }

    /// Hirschberg's division (1975).
    fn align_halves(
        &mut self,
        reference: &[u32],
        hypothesis: &[u32],
        cost: Option<usize>,
        ops: &mut Vec<Op>,
        runner: &Runner,
    ) -> Result<()> {
        runner.check()?;
        let bound = match cost {
            Some(cost) => cost,
            None => self.bound(hypothesis, reference, runner)?.0,
        };
        let Crossing { reference_cut, costs } =
            self.crossing(reference, hypothesis, bound, runner)?;
        let (reference_head, reference_tail) = reference.split_at(reference_cut);
        let (hypothesis_head, hypothesis_tail) = hypothesis.split_at(hypothesis.len() / 2);
        let (head, tail) = ([reference_head, hypothesis_head], [reference_tail, hypothesis_tail]);
        if hypothesis.len() * bound >= SHARED_CELLS && runner.has_spare_thread() {
            let mut tail_ops = Vec::new();
            runner.join(
                || self.align_within(head, Some(costs[0]), ops, runner),
                || Self::default().align_within(tail, Some(costs[1]), &mut tail_ops, runner),
            )?;
            ops.append(&mut tail_ops);
            return Ok(());
        }
        self.align_within(head, Some(costs[0]), ops, runner)?;
        self.align_within(tail, Some(costs[1]), ops, runner)
    }

    /// An upper bound on the distance, and whether it is known to be the distance.
    ///
    /// It is the cost of the path that a narrow band finds, as in `QuickEd` (Doblas et al., 2025).
    fn bound(&mut self, a: &[u32], b: &[u32], runner: &Runner) -> Result<(usize, bool)> {
        let [longer, shorter] = longer_first(a, b);
        let difference = longer.len() - shorter.len();
        // With one side twice the other, the band is most of the matrix whatever the bound.
        if shorter.len() <= UNBOUNDED_LENGTH.max(difference) {
            return Ok((longer.len(), false));
        }
        // The other way round, skipping the spare rows would look free, and lead the beam astray.
        self.band.sweep::<false>(Region::whole(shorter, longer), Limit::Beam, runner)?;
        let bound = self.band.score(longer.len()).min(longer.len());
        // No estimate is below the difference in length, so such a beam held every cheaper path.
        Ok((bound, bound <= difference + LEAST_SLACK))
    }

    /// The first place where a cheapest alignment crosses the middle of the hypothesis.
    fn crossing(
        &mut self,
        reference: &[u32],
        hypothesis: &[u32],
        bound: usize,
        runner: &Runner,
    ) -> Result<Crossing> {
        let crossings =
            self.halves.crossings([reference, hypothesis], hypothesis.len() / 2, bound, runner)?;
        Ok(crossings.min_by_key(Crossing::cost).unwrap_or_default())
    }
}

fn append_walk([reference, hypothesis]: [&[u32]; 2], trace: &impl Trace, ops: &mut Vec<Op>) {
    let start = ops.len();
    walk_back([reference.len(), hypothesis.len()], trace, |op, [i, j]| {
        ops.push(if op == Op::Substitute && reference[i] == hypothesis[j] { Op::Hit } else { op });
    });
    ops[start..].reverse();
}

fn longer_first<'a>(a: &'a [u32], b: &'a [u32]) -> [&'a [u32]; 2] {
    if a.len() < b.len() { [b, a] } else { [a, b] }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A loose bound gives the same answer, only several times more slowly.
    #[test]
    fn the_bound_is_tight_whichever_side_is_longer() {
        let mut rng = fastrand::Rng::with_seed(0);
        let reference: Vec<u32> = (0..60_000).map(|_| rng.u32(..500)).collect();
        let mut hypothesis = reference.clone();
        hypothesis.drain(20_000..21_500);
        hypothesis.retain(|_| rng.u8(..10) > 0);
        hypothesis.iter_mut().step_by(5).for_each(|token| *token += 1);
        let (mut aligner, runner) = (Aligner::default(), Runner::default());
        let distance = aligner.distance(&reference, &hypothesis, &runner).unwrap();
        for (a, b) in [(&reference, &hypothesis), (&hypothesis, &reference)] {
            assert!(aligner.bound(a, b, &runner).unwrap().0 < distance + distance / 50);
        }
    }
}
