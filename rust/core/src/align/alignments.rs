//! The alignment of every pair of a batch: two `Tokens`, and the operations between them.

use std::ops::Range;
use std::sync::Arc;

use super::error_align::{HypothesisSpan, Letters, error_alignments};
use super::general::{self, Conventions, Costs};
use super::sounds::spell_out;
use super::{TermMatch, alignments_favouring_terms, batch};
use crate::{Counts, Error, Op, Result, Rows, Runner, Texts, Tokens};

#[derive(Clone)]
pub struct Alignments {
    /// The references and the hypotheses, which share a lexicon.
    sides: [Tokens; 2],
    ops: Arc<Rows<Op>>,
    /// In an error alignment, what each operation took from the hypothesis.
    parts: Option<Arc<Rows<HypothesisSpan>>>,
    /// Whether each is known to have the fewest edits of single tokens that its pair can have.
    pub(super) has_fewest_edits: bool,
}

/// An operation as users see it: a merged compound is one hit.
#[derive(Clone, Debug)]
pub struct Step {
    /// Never a join.
    pub kind: Op,
    /// The tokens that it takes from each side of its row.
    pub tokens: [Range<usize>; 2],
    pub part: Option<HypothesisSpan>,
}

impl Alignments {
    pub fn new(sides: [Tokens; 2], conventions: Conventions, runner: &Runner) -> Result<Self> {
        let sides = merged(sides.each_ref()).unwrap_or(sides);
        let [references, hypotheses] = [sides[0].ids(), sides[1].ids()];
        let has_fewest_edits = conventions.costs == Costs::Unit && !conventions.merge_compounds;
        let ops = if has_fewest_edits {
            batch::alignments([references, hypotheses], runner)?
        } else {
            general::align(references, hypotheses, sides[0].lexicon(), conventions, runner)?.ops
        };
        Ok(Self { sides, ops: Arc::new(ops), parts: None, has_fewest_edits })
    }

    /// Among each pair's cheapest alignments, one that matches the most tokens of terms.
    pub fn favouring_terms(
        sides: [&Tokens; 2],
        matches: [&Rows<TermMatch>; 2],
        runner: &Runner,
    ) -> Result<Self> {
        let sides = in_one_lexicon(sides);
        let ops = alignments_favouring_terms([sides[0].ids(), sides[1].ids()], matches, runner)?;
        Ok(Self { sides, ops: Arc::new(ops), parts: None, has_fewest_edits: false })
    }

    /// Operations that were found earlier. They must use up the tokens of each row exactly.
    pub fn listed(sides: [&Tokens; 2], ops: Rows<Op>) -> Result<Self> {
        let fits = |(row, ops): (usize, &[Op])| {
            let is_compound =
                |pair: &[Op]| !is_join(pair[0]) || is_join(pair[1]) || pair[1] == Op::Hit;
            let taken = |side: usize| ops.iter().filter(|&&op| takes(op)[side]).count();
            (0..2).all(|side| taken(side) == sides[side].ids().row(row).len())
                && ops.windows(2).all(is_compound)
                && !ops.last().copied().is_some_and(is_join)
        };
        if sides.iter().any(|side| side.len() != ops.len()) || !ops.iter().enumerate().all(fits) {
            return Err(Error::Mismatch("the operations do not fit the tokens"));
        }
        Ok(Self {
            sides: in_one_lexicon(sides),
            ops: Arc::new(ops),
            parts: None,
            has_fewest_edits: false,
        })
    }

    /// The error alignments of the `wanted` rows, anchored at the hits of these alignments. The
    /// other rows have no operations.
    pub fn by_error(&self, wanted: &[bool], runner: &Runner) -> Result<Self> {
        let (of_token, sounds) = spell_out(self.sides[0].lexicon());
        let letters = Letters { of_token: &of_token, sounds: &sounds };
        let ids = [self.sides[0].ids(), self.sides[1].ids()];
        let found = error_alignments(ids, &self.ops, wanted, &letters, runner)?;
        let (ops, parts) = (Arc::new(found.ops), Some(Arc::new(found.spans)));
        Ok(Self { sides: self.sides.clone(), ops, parts, has_fewest_edits: false })
    }

    /// The same operations on other views of the same tokens: respelled, or placed elsewhere.
    pub fn with_sides(&self, sides: [&Tokens; 2]) -> Result<Self> {
        let is_like = |side: usize| sides[side].ids().offsets() == self.sides[side].ids().offsets();
        if !(0..2).all(is_like) {
            return Err(Error::Mismatch("the operations do not fit the tokens"));
        }
        Ok(Self { sides: in_one_lexicon(sides), has_fewest_edits: false, ..self.clone() })
    }

    pub fn sides(&self) -> &[Tokens; 2] {
        &self.sides
    }

    pub fn ops(&self) -> &Rows<Op> {
        &self.ops
    }

    pub fn len(&self) -> usize {
        self.ops.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ops.is_empty()
    }

    pub fn counts(&self, runner: &Runner) -> Result<impl Iterator<Item = Counts> + use<>> {
        let count = |(): &mut (), rows: Range<usize>| {
            Ok(rows.map(|row| Counts::of(self.ops.row(row))).collect::<Vec<_>>())
        };
        let effort = |row| 8 + self.ops.row(row).len();
        Ok(runner.map_rows(self.len(), effort, || (), count)?.into_iter().flatten())
    }

    /// For each row, the operations of this kind that are in a run of at least `shortest`.
    pub fn count_in_runs(&self, kind: Op, shortest: usize) -> impl Iterator<Item = usize> {
        self.ops.iter().map(move |ops| {
            let runs = ops.chunk_by(PartialEq::eq).filter(|run| run[0] == kind);
            runs.map(<[Op]>::len).filter(|&len| len >= shortest).sum()
        })
    }

    #[inline]
    pub fn steps(&self, row: usize) -> impl Iterator<Item = Step> {
        let parts = self.parts.as_ref().map(|parts| parts.row(row));
        let (mut start, mut end) = ([0, 0], [0, 0]);
        self.ops.row(row).iter().enumerate().filter_map(move |(index, &kind)| {
            let [said, heard] = takes(kind);
            end = [end[0] + usize::from(said), end[1] + usize::from(heard)];
            if is_join(kind) {
                return None;
            }
            let mut tokens = [start[0]..end[0], start[1]..end[1]];
            start = end;
            let part = parts.filter(|_| kind != Op::Delete).map(|parts| parts[index]);
            if let Some(part) = part {
                tokens[1] = part.first_token as usize..part.last_token as usize + 1;
            }
            Some(Step { kind, tokens, part })
        })
    }

    /// Those rows, in that order. Each is below `len`.
    #[must_use]
    pub fn take(&self, rows: &[usize]) -> Self {
        Self {
            sides: self.sides.each_ref().map(|side| side.take(rows)),
            ops: Arc::new(self.ops.take(rows)),
            parts: self.parts.as_ref().map(|parts| Arc::new(parts.take(rows))),
            has_fewest_edits: self.has_fewest_edits,
        }
    }

    /// The rows of all `parts`, in order. None may be an error alignment.
    pub fn concat(parts: &[&Self]) -> Result<Self> {
        if parts.iter().any(|part| part.parts.is_some()) {
            return Err(Error::Mismatch("error alignments cannot be joined"));
        }
        let side = |side: usize| parts.iter().map(|part| &part.sides[side]).collect::<Vec<_>>();
        let mut ops = Rows::default();
        for part in parts {
            ops.append_mapped(&part.ops, |&op| op);
        }
        Ok(Self {
            sides: Tokens::concat([&side(0), &side(1)]),
            ops: Arc::new(ops),
            parts: None,
            has_fewest_edits: false,
        })
    }
}

/// The two sides with one lexicon, so that their ids can be compared.
pub fn in_one_lexicon(sides: [&Tokens; 2]) -> [Tokens; 2] {
    merged(sides).unwrap_or_else(|| sides.map(Tokens::clone))
}

/// Returns the two sides in a new lexicon, unless they share one already.
#[inline]
fn merged(sides: [&Tokens; 2]) -> Option<[Tokens; 2]> {
    let is_shared = Arc::ptr_eq(sides[0].lexicon(), sides[1].lexicon());
    (!is_shared).then(|| Tokens::concat([&sides[..1], &sides[1..]]))
}

#[inline]
fn is_join(op: Op) -> bool {
    matches!(op, Op::JoinReference | Op::JoinHypothesis)
}

/// Whether an operation takes a token from the reference, and from the hypothesis.
#[inline]
fn takes(op: Op) -> [bool; 2] {
    [!matches!(op, Op::Insert | Op::JoinHypothesis), !matches!(op, Op::Delete | Op::JoinReference)]
}
