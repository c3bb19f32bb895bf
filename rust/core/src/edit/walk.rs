//! The choice among equally cheap alignments, which is jiwer's.

use super::Op;

/// Vertical deltas of a solved matrix whose rows are the reference.
pub trait Trace {
    /// The words that hold `D(row + 1, column) - D(row, column)`, as (plus, minus), at bit
    /// `row % 64`. They need be right only on and beside cheapest paths.
    fn deltas(&self, row: usize, column: usize) -> (u64, u64);
}

/// Walks from the far corner to the origin, and emits the operations last first.
#[inline(always)]
pub fn walk_back<T: PartialEq>(
    [reference, hypothesis]: [&[T]; 2],
    trace: &impl Trace,
    mut emit: impl FnMut(Op),
) {
    let (mut i, mut j) = (reference.len(), hypothesis.len());
    while i > 0 && j > 0 {
        let bit = 1 << ((i - 1) % 64);
        if trace.deltas(i - 1, j).0 & bit != 0 {
            i -= 1;
            emit(Op::Delete);
        } else if trace.deltas(i - 1, j - 1).1 & bit != 0 {
            j -= 1;
            emit(Op::Insert);
        } else {
            (i, j) = (i - 1, j - 1);
            emit(if reference[i] == hypothesis[j] { Op::Hit } else { Op::Substitute });
        }
    }
    (0..i).for_each(|_| emit(Op::Delete));
    (0..j).for_each(|_| emit(Op::Insert));
}
