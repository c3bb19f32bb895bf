//! Among the cheapest alignments, one that matches the most tokens of key terms.
//!
//! Alignments are ranked by edits, then by reference term tokens matched, then by hypothesis
//! term tokens matched. The usual alignment is kept unless another ranks strictly higher.
//!
//! Ranking takes a table with a cell per pair of tokens. So a long pair is first cut at cells
//! that every cheapest alignment passes through, which bit-parallel sweeps can prove.

use std::ops::Range;

use foldhash::HashSet;

use super::halves::Halves;
use super::{Aligner, Op};
use crate::{Error, Pairs, Result, Rows, Runner, TermMatch};

/// Up to this many cells, filling the table is quicker than looking for a cut.
const SMALL_TABLE: usize = 1 << 14;

/// A cell takes a byte and about two nanoseconds.
const LARGEST_TABLE: usize = 1 << 28;

/// Tokens, and whether each is part of a term. The reference comes first.
#[derive(Clone, Copy)]
struct Pair<'a> {
    tokens: [&'a [u32]; 2],
    in_term: [&'a [bool]; 2],
}

impl Pair<'_> {
    fn split_at(self, cell: [usize; 2]) -> (Self, Self) {
        let tokens = [0, 1].map(|side| self.tokens[side].split_at(cell[side]));
        let in_term = [0, 1].map(|side| self.in_term[side].split_at(cell[side]));
        (
            Self { tokens: tokens.map(|parts| parts.0), in_term: in_term.map(|parts| parts.0) },
            Self { tokens: tokens.map(|parts| parts.1), in_term: in_term.map(|parts| parts.1) },
        )
    }

    /// What matching these two tokens is worth. Each count has 32 bits of its own.
    fn reward(self, [i, j]: [usize; 2]) -> i128 {
        (i128::from(self.in_term[0][i]) << 32) + i128::from(self.in_term[1][j])
    }

    /// The reward if each term token were matched that `may_match`, given its side.
    fn greatest_reward(self, may_match: impl Fn(usize, u32) -> bool) -> i128 {
        let [reference, hypothesis] = [0, 1].map(|side| {
            let tokens = self.tokens[side].iter().zip(self.in_term[side]);
            tokens.filter(|&(&token, &in_term)| in_term && may_match(side, token)).count()
        });
        ((reference as i128) << 32) + hypothesis as i128
    }
}

const EDIT: i128 = 1 << 64;

/// The cell from which each operation starts.
fn cells(ops: &[Op]) -> impl Iterator<Item = ([usize; 2], Op)> {
    ops.iter().scan([0, 0], |cell, &op| {
        let here = *cell;
        *cell = [here[0] + usize::from(op != Op::Insert), here[1] + usize::from(op != Op::Delete)];
        Some((here, op))
    })
}

#[derive(Default)]
struct Favourer {
    halves: Halves,
    last_ops: Vec<Op>,
    ranks: [Vec<i128>; 2],
    row: usize,
}

impl Favourer {
    /// Appends the best alignment of `pair`, given a cheapest one.
    fn improve(
        &mut self,
        pair: Pair,
        usual: &[Op],
        ops: &mut Vec<Op>,
        runner: &Runner,
    ) -> Result<()> {
        let hits = cells(usual).filter(|&(_, op)| op == Op::Hit);
        let reward: i128 = hits.map(|(cell, _)| pair.reward(cell)).sum();
        let cost = usual.iter().filter(|&&op| op != Op::Hit).count();
        let [n, m] = pair.tokens.map(<[u32]>::len);
        let table = (n + 1).saturating_mul(m.min(cost) + 1);
        let is_unbeatable = reward == pair.greatest_reward(|_, _| true)
            || table > SMALL_TABLE && {
                let present = pair.tokens.map(|side| side.iter().collect::<HashSet<_>>());
                reward == pair.greatest_reward(|side, token| present[1 - side].contains(&token))
            };
        if is_unbeatable {
            ops.extend(usual);
            return Ok(());
        }
        if table > SMALL_TABLE {
            runner.check()?;
            if let Some((index, cell)) = self.find_cut(pair, usual, cost, runner)? {
                let (head, tail) = pair.split_at(cell);
                self.improve(head, &usual[..index], ops, runner)?;
                return self.improve(tail, &usual[index..], ops, runner);
            }
        }
        if table > LARGEST_TABLE {
            return Err(Error::TooAmbiguous { row: self.row, tokens: [n, m] });
        }
        let start = ops.len();
        if self.align_by_table(pair, cost, ops, runner)? == cost as i128 * EDIT - reward {
            ops.truncate(start);
            ops.extend(usual);
        }
        Ok(())
    }

    /// An operation of `usual`, not the first, whose cell every cheapest alignment passes through.
    fn find_cut(
        &mut self,
        pair: Pair,
        usual: &[Op],
        cost: usize,
        runner: &Runner,
    ) -> Result<Option<(usize, [usize; 2])>> {
        for eighth in [4, 3, 5, 2, 6, 1, 7] {
            let window = usual.len() * (2 * eighth - 1) / 16..usual.len() * (2 * eighth + 1) / 16;
            let index = middle_of_most_hits(usual, window);
            if let Some((cell, _)) = cells(usual).nth(index)
                && (1..pair.tokens[1].len()).contains(&cell[1])
                && self
                    .halves
                    .crossings(pair.tokens, cell[1], cost, runner)?
                    .filter(|crossing| crossing.cost() == cost)
                    .count()
                    == 1
            {
                return Ok(Some((index, cell)));
            }
        }
        Ok(None)
    }

    /// Appends the best alignment, and gives its rank: lower is better.
    fn align_by_table(
        &mut self,
        pair: Pair,
        cost: usize,
        ops: &mut Vec<Op>,
        runner: &Runner,
    ) -> Result<i128> {
        const UNREACHED: i128 = i128::MAX / 2;
        let [reference, hypothesis] = pair.tokens;
        let (n, m) = (reference.len(), hypothesis.len());
        // Straying from the diagonals between the two corners costs an edit out and one back.
        let slack = (cost - n.abs_diff(m)) / 2;
        let (below, above) = (n.saturating_sub(m) + slack, m.saturating_sub(n) + slack);
        let columns = |i: usize| i.saturating_sub(below)..(i + above).min(m) + 1;
        let width = m.min(cost) + 1;
        let Self { last_ops, ranks: [previous, current], .. } = self;
        last_ops.clear();
        last_ops.reserve((n + 1) * width);
        last_ops.resize(width, Op::Insert);
        previous.clear();
        previous.extend(columns(0).map(|j| j as i128 * EDIT));
        previous.resize(m + 1, UNREACHED);
        current.clear();
        current.resize(m + 1, UNREACHED);
        for i in 1..=n {
            // A row at a time, since touching the whole table at once would delay Ctrl-C.
            last_ops.resize((i + 1) * width, Op::Insert);
            let mut left = UNREACHED;
            for (j, last_op) in columns(i).zip(&mut last_ops[i * width..]) {
                let mut best = (previous[j] + EDIT, Op::Delete);
                if left + EDIT < best.0 {
                    best = (left + EDIT, Op::Insert);
                }
                if j > 0 {
                    let diagonal = if reference[i - 1] == hypothesis[j - 1] {
                        (previous[j - 1] - pair.reward([i - 1, j - 1]), Op::Hit)
                    } else {
                        (previous[j - 1] + EDIT, Op::Substitute)
                    };
                    // On a tie the diagonal wins, which keeps a term's tokens together.
                    best = if diagonal.0 <= best.0 { diagonal } else { best };
                }
                (left, current[j], *last_op) = (best.0, best.0, best.1);
            }
            std::mem::swap(previous, current);
            if i % 256 == 0 {
                runner.check()?;
            }
        }
        let (start, mut i, mut j) = (ops.len(), n, m);
        while i + j > 0 {
            let op = last_ops[i * width + j - columns(i).start];
            ops.push(op);
            (i, j) = (i - usize::from(op != Op::Insert), j - usize::from(op != Op::Delete));
        }
        ops[start..].reverse();
        Ok(previous[m])
    }
}

/// The middle of the longest run of hits in `window`, where alignments are likeliest to agree.
fn middle_of_most_hits(ops: &[Op], window: Range<usize>) -> usize {
    let (mut best, mut longest, mut run) = (window.start.midpoint(window.end), 0, 0usize);
    for index in window {
        run = if ops[index] == Op::Hit { run + 1 } else { 0 };
        if run > longest {
            (best, longest) = (index + 1 - run.div_ceil(2), run);
        }
    }
    best
}

/// An alignment per pair. `matches` are those that `Terms::find` gave for the same two sides.
pub fn alignments_favouring_terms(
    sides: [&Rows<u32>; 2],
    matches: [&Rows<TermMatch>; 2],
    runner: &Runner,
) -> Result<Rows<Op>> {
    type Scratch = (Aligner, Favourer, Vec<Op>, [Vec<bool>; 2]);
    let pairs = Pairs::of_tokens(sides[0], sides[1])?;
    for found in matches {
        Pairs::check_lengths(pairs.len(), found.len())?;
    }
    let align = |(aligner, favourer, usual, in_term): &mut Scratch, rows: Range<usize>| {
        let mut all = Rows::default();
        for row in rows {
            let tokens = sides.map(|side| side.row(row));
            for side in 0..2 {
                in_term[side].clear();
                in_term[side].resize(tokens[side].len(), false);
                for found in matches[side].row(row) {
                    in_term[side].get_mut(found.tokens()).ok_or(Error::InvalidOffsets)?.fill(true);
                }
            }
            usual.clear();
            aligner.align(tokens[0], tokens[1], usual, runner)?;
            favourer.row = row;
            let pair = Pair { tokens, in_term: [&in_term[0], &in_term[1]] };
            favourer.improve(pair, usual, all.open_row(), runner)?;
            all.end_row();
        }
        Ok(all)
    };
    let effort = |row| pairs.effort(row).saturating_mul(8);
    runner.map_rows(pairs.len(), effort, Scratch::default, align).map(Rows::concat)
}
