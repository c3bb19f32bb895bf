//! A pair whose reference fits one word, so that it needs no band and no strips.

use super::bits::Deltas;
use super::walk::Trace;

/// The vertical deltas of each column, from column 0.
#[derive(Default)]
pub struct OneWord {
    columns: Vec<(u64, u64)>,
}

impl OneWord {
    /// Returns the distance, given the match mask of each column over so many `rows`.
    #[inline(always)]
    pub fn sweep(&mut self, rows: usize, masks: &[u64]) -> u32 {
        if self.columns.len() <= masks.len() {
            self.columns.resize(masks.len() + 1, (u64::MAX, 0));
        }
        let mut vertical = Deltas::<u64>::rising(());
        for (&mask, column) in masks.iter().zip(&mut self.columns[1..]) {
            vertical.advance(mask, Deltas { plus: 1, minus: 0 });
            *column = (vertical.plus, vertical.minus);
        }
        vertical.descend(masks.len() as u32, rows)
    }
}

impl Trace for OneWord {
    #[inline(always)]
    fn deltas(&self, _: usize, column: usize) -> (u64, u64) {
        self.columns[column]
    }
}
