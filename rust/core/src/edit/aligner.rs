//! Distance and alignment for one pair of any length, in linear memory.

use std::iter::repeat_n;

use super::band::{Band, LEAST_SLACK, Limit, Region};
use super::walk::walk_back;
use super::{Edits, Op, common_ends};
use crate::tokens::Symbols;
use crate::{Result, Runner};

/// Up to this length, looking for a tight bound on the distance costs more than it saves.
const UNBOUNDED_LENGTH: usize = 3000;

/// Cells of work (about 0.3 ms) from which a second thread pays.
const SHARED_CELLS: usize = 1 << 26;

/// Reusable buffers for aligning rows of token ids. Memory also grows with the largest id.
#[derive(Default)]
pub struct Aligner {
    forward: Band,
    backward: Band,
    reversed: [Vec<u32>; 2],
    widened: [Vec<u32>; 2],
    ops: Vec<Op>,
}

/// Where a cheapest alignment crosses the middle of the hypothesis, and its cost on either side.
struct Crossing {
    reference_cut: usize,
    costs: [usize; 2],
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
        let (longer, shorter) = if a.len() < b.len() { (b, a) } else { (a, b) };
        if shorter.is_empty() {
            return Ok(longer.len());
        }
        let (bound, is_exact) = self.bound(longer, shorter, runner)?;
        if is_exact {
            return Ok(bound);
        }
        if shorter.len() * bound >= SHARED_CELLS && runner.has_spare_thread() {
            return Ok(self.crossing(shorter, longer, bound, runner)?.costs.iter().sum());
        }
        self.forward.sweep::<false>(Region::whole(longer, shorter), Limit::Cost(bound), runner)?;
        Ok(self.forward.score(shorter.len()))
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
            ops.iter().fold(Edits::default(), |sum, &op| Edits {
                errors: sum.errors + u32::from(op != Op::Hit),
                deletions: sum.deletions + u32::from(op == Op::Delete),
            })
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
        } else {
            if n > 0 && m > 0 {
                let limit = Limit::Cost(cost.unwrap_or(n.max(m)));
                self.forward.sweep::<true>(Region::whole(reference, hypothesis), limit, runner)?;
            }
            let start = ops.len();
            walk_back([n, m], &self.forward, |op, [i, j]| {
                ops.push(if op == Op::Substitute && reference[i] == hypothesis[j] {
                    Op::Hit
                } else {
                    op
                });
            });
            ops[start..].reverse();
        }
        ops.extend(repeat_n(Op::Hit, suffix));
        Ok(())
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
    fn bound(&mut self, pattern: &[u32], text: &[u32], runner: &Runner) -> Result<(usize, bool)> {
        let longer = pattern.len().max(text.len());
        let difference = pattern.len().abs_diff(text.len());
        // With one side twice the other, the band is most of the matrix whatever the bound.
        if longer - difference <= UNBOUNDED_LENGTH.max(difference) {
            return Ok((longer, false));
        }
        self.forward.sweep::<false>(Region::whole(pattern, text), Limit::Beam, runner)?;
        let bound = self.forward.score(text.len()).min(longer);
        // No estimate is below the difference in length, so such a beam held every cheaper path.
        Ok((bound, bound <= difference + LEAST_SLACK))
    }

    /// Sweeps each half of the hypothesis from its own end, and takes the first cheapest meeting.
    fn crossing(
        &mut self,
        reference: &[u32],
        hypothesis: &[u32],
        bound: usize,
        runner: &Runner,
    ) -> Result<Crossing> {
        let Self { forward, backward, reversed: [reversed_tail, reversed_reference], .. } = self;
        let (head, tail) = hypothesis.split_at(hypothesis.len() / 2);
        let whole = Region::whole(hypothesis, reference);
        let limit = Limit::Cost(bound);
        let mut sweep_head =
            || forward.sweep::<false>(Region { pattern: head, ..whole }, limit, runner);
        let mut sweep_tail = || {
            for (reversed, symbols) in
                [(&mut *reversed_tail, tail), (&mut *reversed_reference, reference)]
            {
                reversed.clear();
                reversed.extend(symbols.iter().rev());
            }
            let region = Region { pattern: reversed_tail, text: reversed_reference, ..whole };
            backward.sweep::<false>(region, limit, runner)
        };
        if hypothesis.len() * bound >= SHARED_CELLS {
            runner.join(sweep_head, sweep_tail)?;
        } else {
            sweep_head()?;
            sweep_tail()?;
        }
        let mut best = Crossing { reference_cut: 0, costs: [bound + 1, 0] };
        for reference_cut in forward.columns() {
            let rest = reference.len() - reference_cut;
            if backward.columns().contains(&rest) {
                let costs = [forward.score(reference_cut), backward.score(rest)];
                if costs[0] + costs[1] < best.costs[0] + best.costs[1] {
                    best = Crossing { reference_cut, costs };
                }
            }
        }
        Ok(best)
    }
}
