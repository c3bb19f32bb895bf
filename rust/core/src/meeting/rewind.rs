//! Gives the states of a computation last first, without keeping them all.

use crate::Result;

/// Roughly the memory, in bytes, that one level of kept states may take.
const ROOM: usize = 1 << 25;

/// However large the states are, this many are kept, or the repeated work would be quadratic.
const FEWEST_KEPT: usize = 4;

pub struct Rewind<T> {
    /// States, each with the number of steps that led to it, in rising order.
    kept: Vec<(usize, T)>,
    most_kept: usize,
}

impl<T: Clone> Rewind<T> {
    /// `size` is the bytes that a state takes.
    pub fn new(first: T, size: usize) -> Self {
        Self { kept: vec![(0, first)], most_kept: (ROOM / size.max(1)).max(FEWEST_KEPT) }
    }

    /// The state after `steps` steps, which should be no more than at the call before.
    /// `advance` takes a state through the step of the given number.
    #[inline(always)]
    pub fn after(
        &mut self,
        steps: usize,
        mut advance: impl FnMut(&mut T, usize) -> Result<()>,
    ) -> Result<&T> {
        self.kept.truncate(self.kept.partition_point(|kept| kept.0 <= steps));
        let first = self.last().0;
        let stride = (steps - first).div_ceil(self.most_kept).max(1);
        for start in (first..steps).step_by(stride) {
            let (end, mut state) = (steps.min(start + stride), self.last().1.clone());
            for step in start..end {
                advance(&mut state, step)?;
            }
            self.kept.push((end, state));
        }
        Ok(&self.last().1)
    }

    fn last(&self) -> &(usize, T) {
        &self.kept[self.kept.len() - 1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_states_are_few_and_seldom_made_again() {
        let (mut rewind, mut work) = (Rewind::new(0, ROOM), 0);
        for steps in (0..=1000).rev() {
            let sum = rewind.after(steps, |sum, step| {
                (*sum, work) = (*sum + step, work + 1);
                Ok(())
            });
            assert_eq!(sum, Ok(&(0..steps).sum()));
            assert!(rewind.kept.len() < 25);
        }
        assert!(work < 5000);
    }
}
