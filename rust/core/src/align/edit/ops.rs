//! The steps of an alignment, and their totals.

/// The first four values are those of Python's `OpType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Op {
    Hit = 0,
    Insert = 1,
    Delete = 2,
    Substitute = 3,
    /// A reference token that is the start of a compound, which the next `Hit` ends.
    JoinReference = 4,
    /// The same in the hypothesis.
    JoinHypothesis = 5,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub hits: u64,
    pub substitutions: u64,
    pub deletions: u64,
    pub insertions: u64,
}

impl Counts {
    pub fn of(ops: &[Op]) -> Self {
        // Each operation adds one to its own 16 bits, in the order of the fields.
        const UNITS: [u64; 6] = [1, 1 << 48, 1 << 32, 1 << 16, 1, 0];
        let count = |ops: &[Op]| {
            let packed: u64 = ops.iter().map(|&op| UNITS[op as usize]).sum();
            let [hits, substitutions, deletions, insertions] =
                [0, 16, 32, 48].map(|shift| packed >> shift & 0xFFFF);
            Self { hits, substitutions, deletions, insertions }
        };
        ops.chunks(0xFFFF).map(count).sum()
    }

    pub fn errors(self) -> u64 {
        self.substitutions + self.deletions + self.insertions
    }
}

impl std::iter::Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), |sum, next| Self {
            hits: sum.hits + next.hits,
            substitutions: sum.substitutions + next.substitutions,
            deletions: sum.deletions + next.deletions,
            insertions: sum.insertions + next.insertions,
        })
    }
}

/// A distance and, if a traceback was asked for, how much of it is deletions.
#[derive(Clone, Copy, Default)]
pub(crate) struct Edits {
    pub errors: u32,
    pub deletions: u32,
}

impl Edits {
    #[inline]
    pub fn of(ops: &[Op]) -> Self {
        ops.iter().fold(Self::default(), |sum, &op| Self {
            errors: sum.errors + u32::from(op != Op::Hit),
            deletions: sum.deletions + u32::from(op == Op::Delete),
        })
    }
}

/// The length of the common prefix, that of the common suffix of the rest, and what lies between.
#[inline(always)]
pub(crate) fn common_ends<T: PartialEq>([a, b]: [&[T]; 2]) -> (usize, usize, [&[T]; 2]) {
    let prefix = a.iter().zip(b).take_while(|(x, y)| x == y).count();
    let (a, b) = (&a[prefix..], &b[prefix..]);
    let suffix = a.iter().rev().zip(b.iter().rev()).take_while(|(x, y)| x == y).count();
    (prefix, suffix, [&a[..a.len() - suffix], &b[..b.len() - suffix]])
}
