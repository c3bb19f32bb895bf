//! The choice among equally cheap alignments that meeteval makes: walking back from the end, an
//! insertion if one is on a cheapest path, else a deletion, else a pairing.

use std::iter::repeat_n;

use super::Op;
use super::band::{Band, Limit, Region};
use super::bits::WORD;
use super::halves::{Crossing, Halves};
use super::walk::Trace;
use crate::{Result, Runner};

/// A traced cell takes two bits, so this is 64 MB.
const TRACED_CELLS: usize = 1 << 28;

#[derive(Default)]
pub struct GapsFirst {
    band: Band,
    halves: Halves,
}

impl GapsFirst {
    /// Appends the alignment of a pair whose distance is at most `cost`.
    pub fn align(
        &mut self,
        [reference, hypothesis]: [&[u32]; 2],
        cost: usize,
        ops: &mut Vec<Op>,
        runner: &Runner,
    ) -> Result<()> {
        let (mut i, mut j) = (hypothesis.len(), reference.len());
        if i > WORD && i.saturating_mul(j.min(cost)) > TRACED_CELLS {
            let (cut, Crossing { reference_cut, costs }) =
                self.cut([reference, hypothesis], cost, runner)?;
            self.align([&reference[..reference_cut], &hypothesis[..cut]], costs[0], ops, runner)?;
            let tails = [&reference[reference_cut..], &hypothesis[cut..]];
            return self.align(tails, costs[1], ops, runner);
        }
        if i > 0 && j > 0 {
            let region = Region::whole(hypothesis, reference);
            self.band.sweep::<true>(region, Limit::Cost(cost), runner)?;
        }
        let start = ops.len();
        while i > 0 && j > 0 {
            let bit = 1 << ((i - 1) % WORD);
            let op = if self.band.deltas(i - 1, j).0 & bit != 0 {
                Op::Insert
            } else {
                // A deletion competes with the pairing, and the column before says which is cheaper.
                let (plus, minus) = self.band.deltas(i - 1, j - 1);
                match (hypothesis[i - 1] == reference[j - 1], plus & bit, minus & bit) {
                    (true, _, 0) => Op::Hit,
                    (false, 1.., _) => Op::Substitute,
                    _ => Op::Delete,
                }
            };
            ops.push(op);
            (i, j) = (i - usize::from(op != Op::Delete), j - usize::from(op != Op::Insert));
        }
        ops.extend(repeat_n(Op::Insert, i).chain(repeat_n(Op::Delete, j)));
        ops[start..].reverse();
        Ok(())
    }

    /// A cut in the hypothesis, and a cheapest way across it. Where that is the only one, cutting
    /// does not change the alignment, so a few places are tried.
    fn cut(
        &mut self,
        pair: [&[u32]; 2],
        cost: usize,
        runner: &Runner,
    ) -> Result<(usize, Crossing)> {
        let mut found = (0, Crossing::default());
        for sixteenths in [8, 7, 9, 6, 10] {
            let cut = pair[1].len() * sixteenths / 16;
            let mut crossings: Vec<_> = self.halves.crossings(pair, cut, cost, runner)?.collect();
            let least = crossings.iter().map(Crossing::cost).min();
            crossings.retain(|crossing| Some(crossing.cost()) == least);
            found = (cut, crossings.first().copied().unwrap_or_default());
            if crossings.len() == 1 {
                break;
            }
        }
        Ok(found)
    }
}
