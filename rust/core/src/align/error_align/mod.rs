//! Error alignment (Borgholt et al., 2025): pairs each reference word with the stretch of
//! hypothesis characters that stands for it, which may be part of a word or several words.
//!
//! The hits of a word alignment are anchors. Each *gap* between them is spelled out in
//! characters and cut into segments by a beam search.

mod beam;
mod guide;
mod spelling;

use std::ops::Range;

use beam::{Beam, Cut};
use foldhash::HashMap;
use guide::Guide;
use spelling::Spelling;
pub use spelling::{HypothesisSpan, Sound};

use crate::{Error, Op, Pairs, Result, Rows, Runner};

/// The guide's time grows with the pairs of characters in a gap. This is a million a side.
const LARGEST_GAP: u64 = 1 << 40;

/// Bounds the memory of the gaps that are remembered.
const MOST_SOLVED: usize = 1 << 16;

/// The characters of each token, by id, and the sound of each character.
pub struct Letters<'a> {
    pub of_token: &'a Rows<u32>,
    pub sounds: &'a [Sound],
}

/// Per pair, its operations and what each took from the hypothesis.
#[derive(Default)]
pub struct ErrorAlignments {
    pub ops: Rows<Op>,
    pub spans: Rows<HypothesisSpan>,
}

impl ErrorAlignments {
    fn push(&mut self, op: Op, span: HypothesisSpan) {
        self.ops.open_row().push(op);
        self.spans.open_row().push(span);
    }
}

#[derive(Default)]
struct Workspace<'a> {
    /// Recognisers repeat their mistakes, so each distinct gap is searched once.
    solved: HashMap<[&'a [u32]; 2], Vec<Cut>>,
    spellings: [Spelling; 2],
    guide: Guide,
    beam: Beam,
}

/// One pair, and how far its alignment has come.
struct Progress<'a> {
    row: usize,
    tokens: [&'a [u32]; 2],
    letters: &'a Letters<'a>,
    done: [usize; 2],
}

impl Progress<'_> {
    fn whole_token(&self, index: usize) -> HypothesisSpan {
        HypothesisSpan::whole(
            index,
            self.letters.of_token.row(self.tokens[1][index] as usize).len(),
        )
    }
}

impl<'a> Workspace<'a> {
    fn align_pair(
        &mut self,
        mut pair: Progress<'a>,
        anchors: &[Op],
        out: &mut ErrorAlignments,
        runner: &Runner,
    ) -> Result<()> {
        let mut reached = [0, 0];
        for (index, &op) in anchors.iter().enumerate() {
            runner.check_every(256, index)?;
            if op == Op::Hit {
                self.align_gap(&pair, reached, out, runner)?;
                out.push(Op::Hit, pair.whole_token(reached[1]));
                pair.done = reached.map(|count| count + 1);
            }
            reached[0] += usize::from(op != Op::Insert);
            reached[1] += usize::from(op != Op::Delete);
        }
        self.align_gap(&pair, reached, out, runner)
    }

    fn align_gap(
        &mut self,
        pair: &Progress<'a>,
        end: [usize; 2],
        out: &mut ErrorAlignments,
        runner: &Runner,
    ) -> Result<()> {
        let gap = [0, 1].map(|side| &pair.tokens[side][pair.done[side]..end[side]]);
        if gap.iter().all(|side| !side.is_empty()) {
            self.spellings[1].spell(gap[1], pair.letters);
            if !self.solved.contains_key(&gap) {
                self.solve(gap, pair, runner)?;
            }
            if let Some(cuts) = self.solved.get(&gap) {
                for (op, part) in cuts {
                    out.push(*op, self.spellings[1].locate(part.clone(), pair.done[1]));
                }
                return Ok(());
            }
        }
        // One side is empty, or every path of the search came to a dead end.
        for _ in gap[0] {
            out.push(Op::Delete, HypothesisSpan::default());
        }
        for index in pair.done[1]..end[1] {
            out.push(Op::Insert, pair.whole_token(index));
        }
        Ok(())
    }

    /// Searches a gap whose hypothesis has been spelled.
    fn solve(&mut self, gap: [&'a [u32]; 2], pair: &Progress, runner: &Runner) -> Result<()> {
        self.spellings[0].spell(gap[0], pair.letters);
        let characters = self.spellings.each_ref().map(|spelling| spelling.symbols.len());
        if characters[0] as u64 * characters[1] as u64 > LARGEST_GAP {
            return Err(Error::GapTooLong { row: pair.row, tokens: gap.map(<[u32]>::len) });
        }
        self.guide.build(&self.spellings, gap, runner)?;
        if self.solved.len() == MOST_SOLVED {
            self.solved.clear();
        }
        if let Some(cuts) = self.beam.search(&self.spellings, &mut self.guide, runner)? {
            self.solved.insert(gap, cuts.to_vec());
        }
        Ok(())
    }
}

/// Aligns the `wanted` pairs, given a word alignment of each. The others get no operations.
pub fn error_alignments<'a>(
    sides: [&'a Rows<u32>; 2],
    anchors: &Rows<Op>,
    wanted: &[bool],
    letters: &'a Letters,
    runner: &Runner,
) -> Result<ErrorAlignments> {
    check_fit(sides, anchors, wanted, letters)?;
    let align = |workspace: &mut Workspace<'a>, rows: Range<usize>| {
        let mut out = ErrorAlignments::default();
        for row in rows {
            if wanted[row] {
                let tokens = sides.map(|side| side.row(row));
                let pair = Progress { row, tokens, letters, done: [0, 0] };
                workspace.align_pair(pair, anchors.row(row), &mut out, runner)?;
            }
            out.ops.end_row();
            out.spans.end_row();
        }
        Ok(out)
    };
    let effort = |row: usize| 8 + usize::from(wanted[row]) * 1000 * anchors.row(row).len();
    let parts = runner.map_rows(anchors.len(), effort, Workspace::default, align)?;
    let (ops, spans) = parts.into_iter().map(|part| (part.ops, part.spans)).unzip();
    Ok(ErrorAlignments { ops: Rows::concat(ops), spans: Rows::concat(spans) })
}

fn check_fit(
    sides: [&Rows<u32>; 2],
    anchors: &Rows<Op>,
    wanted: &[bool],
    letters: &Letters,
) -> Result<()> {
    for rows in [sides[0].len(), sides[1].len(), wanted.len()] {
        Pairs::check_lengths(anchors.len(), rows)?;
    }
    let all_below = |ids: &Rows<u32>, end| ids.items().iter().all(|&id| (id as usize) < end);
    if !sides.iter().all(|side| all_below(side, letters.of_token.len()))
        || !all_below(letters.of_token, letters.sounds.len())
    {
        return Err(Error::UnknownToken);
    }
    let is_foreign = |&row: &usize| {
        let taken = |skipping| anchors.row(row).iter().filter(|&&op| op != skipping).count();
        [Op::Insert, Op::Delete].map(taken) != sides.map(|side| side.row(row).len())
    };
    (0..anchors.len()).find(is_foreign).map_or(Ok(()), |row| Err(Error::ForeignAlignment { row }))
}
