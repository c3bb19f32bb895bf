//! Sweeps a pair from both ends, to where the two sweeps meet.

use super::band::{Band, Limit, Region};
use crate::{Result, Runner};

/// Cells of work (about 0.5 ms) from which a second thread pays.
pub const SHARED_CELLS: usize = 1 << 26;

/// A way across a cut in the hypothesis, and the cost before and after it.
#[derive(Clone, Copy, Default)]
pub struct Crossing {
    pub reference_cut: usize,
    pub costs: [usize; 2],
}

impl Crossing {
    pub fn cost(&self) -> usize {
        self.costs[0] + self.costs[1]
    }
}

#[derive(Default)]
pub struct Halves {
    forward: Band,
    backward: Band,
    reversed: [Vec<u32>; 2],
}

impl Halves {
    /// In order, at least every crossing of `hypothesis_cut` that costs no more than `bound`.
    pub fn crossings(
        &mut self,
        [reference, hypothesis]: [&[u32]; 2],
        hypothesis_cut: usize,
        bound: usize,
        runner: &Runner,
    ) -> Result<impl Iterator<Item = Crossing>> {
        let Self { forward, backward, reversed } = self;
        let (head, tail) = hypothesis.split_at(hypothesis_cut);
        let (whole, limit) = (Region::whole(hypothesis, reference), Limit::Cost(bound));
        let mut sweep_head =
            || forward.sweep::<false>(Region { pattern: head, ..whole }, limit, runner);
        let mut sweep_tail = || {
            for (reversed, symbols) in reversed.iter_mut().zip([tail, reference]) {
                reversed.clear();
                reversed.extend(symbols.iter().rev());
            }
            let region = Region { pattern: &reversed[0], text: &reversed[1], ..whole };
            backward.sweep::<false>(region, limit, runner)
        };
        if hypothesis.len() * bound >= SHARED_CELLS {
            runner.join(sweep_head, sweep_tail)?;
        } else {
            sweep_head()?;
            sweep_tail()?;
        }
        Ok(forward.columns().filter_map(move |reference_cut| {
            let rest = reference.len() - reference_cut;
            let is_reached = backward.columns().contains(&rest);
            is_reached.then(|| Crossing {
                reference_cut,
                costs: [forward.score(reference_cut), backward.score(rest)],
            })
        }))
    }
}
