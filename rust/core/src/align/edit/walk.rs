//! The choice among equally cheap alignments, which is jiwer's.

use super::Op;

/// Vertical deltas of a solved matrix whose rows are the reference.
pub trait Trace {
    /// The words that hold `D(row + 1, column) - D(row, column)`, as (plus, minus), at bit
    /// `row % 64`. They need be right only on and beside cheapest paths.
    fn deltas(&self, row: usize, column: usize) -> (u64, u64);
}

/// Walks from `corner` to the origin, and emits each operation, last first, with the cell that it
/// starts from. Every diagonal step is emitted as a `Substitute`: counting needs no more.
#[inline(always)]
pub fn walk_back(corner: [usize; 2], trace: &impl Trace, mut emit: impl FnMut(Op, [usize; 2])) {
    let [mut i, mut j] = corner;
    while i > 0 && j > 0 {
        let bit = 1 << ((i - 1) % 64);
        if trace.deltas(i - 1, j).0 & bit != 0 {
            i -= 1;
            emit(Op::Delete, [i, j]);
        } else if trace.deltas(i - 1, j - 1).1 & bit != 0 {
            j -= 1;
            emit(Op::Insert, [i, j]);
        } else {
            (i, j) = (i - 1, j - 1);
            emit(Op::Substitute, [i, j]);
        }
    }
    (0..i).rev().for_each(|i| emit(Op::Delete, [i, 0]));
    (0..j).rev().for_each(|j| emit(Op::Insert, [0, j]));
}
