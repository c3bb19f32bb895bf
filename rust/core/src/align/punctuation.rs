//! Counts punctuation marks as Meister et al. (2023) do: they are aligned as if they were all one
//! token, and each pair of marks is then right or wrong.

use super::batch;
use crate::{Error, Op, Result, Rows, Runner};

#[derive(Clone, Copy, Default)]
pub struct MarkCounts {
    pub in_reference: u64,
    pub in_hypothesis: u64,
    pub paired: u64,
    pub correct: u64,
}

/// The ids of `sides` index `forms`, which numbers what each token is compared as, and `is_mark`.
pub fn count_marks(
    sides: [&Rows<u32>; 2],
    forms: &[u32],
    is_mark: &[bool],
    runner: &Runner,
) -> Result<Vec<MarkCounts>> {
    const MARK: u32 = 0;
    let known = forms.len().min(is_mark.len());
    if sides.iter().any(|side| side.items().iter().any(|&id| id as usize >= known)) {
        return Err(Error::UnknownToken);
    }
    let masked = sides.map(|side| {
        let mut masked = Rows::default();
        let mask = |&id: &u32| if is_mark[id as usize] { MARK } else { forms[id as usize] + 1 };
        masked.append_mapped(side, mask);
        masked
    });
    let ops = batch::alignments([&masked[0], &masked[1]], runner)?;
    let count_row = |(row, ops): (usize, &[Op])| {
        let mut tokens = sides.map(|side| side.row(row).iter().map(|&id| id as usize));
        let mut counts = MarkCounts::default();
        for &op in ops {
            let [reference, hypothesis] =
                [(0, Op::Insert), (1, Op::Delete)].map(|(side, absent)| {
                    (op != absent).then(|| tokens[side].next()).flatten().filter(|&id| is_mark[id])
                });
            counts.in_reference += u64::from(reference.is_some());
            counts.in_hypothesis += u64::from(hypothesis.is_some());
            if let Some((reference, hypothesis)) = reference.zip(hypothesis) {
                counts.paired += 1;
                counts.correct += u64::from(forms[reference] == forms[hypothesis]);
            }
        }
        counts
    };
    Ok(ops.iter().enumerate().map(count_row).collect())
}
