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
    pub fn sweep(&mut self, rows: usize, masks: impl ExactSizeIterator<Item = u64>) -> u32 {
        let columns = masks.len();
        if self.columns.len() <= columns {
            self.columns.resize(columns + 1, (u64::MAX, 0));
        }
        let mut vertical = Deltas::<u64>::rising(());
        for (mask, column) in masks.zip(&mut self.columns[1..]) {
            vertical.advance(mask, Deltas { plus: 1, minus: 0 });
            *column = (vertical.plus, vertical.minus);
        }
        vertical.descend(columns as u32, rows)
    }
}

impl Trace for OneWord {
    #[inline(always)]
    fn deltas(&self, _: usize, column: usize) -> (u64, u64) {
        self.columns[column]
    }
}
