//! Among the cheapest alignments, one that matches the most tokens of key terms.
//!
//! Alignments are ranked by edits, then by reference term tokens matched, then by hypothesis
//! term tokens matched. The usual alignment is kept unless another ranks strictly higher.
//!
//! Ranking takes a table with a cell per pair of tokens. So a long pair is first cut at cells
//! that every cheapest alignment passes through, which bit-parallel sweeps can prove. A long stretch
//! with no such cell, as where the hypothesis loops, is ranked a row at a time to find a few cells
//! of its best alignment, and is cut at those. So memory grows only with the length.

use std::hint::select_unpredictable;
use std::ops::Range;

use foldhash::HashSet;

use super::halves::Halves;
use super::{Aligner, Op};
use crate::{Error, Pairs, Result, Rows, Runner, TermMatch};

/// Up to this many cells, filling the table is quicker than looking for a cut.
const SMALL_TABLE: usize = 1 << 14;

/// The most cells, of a byte each, that are kept at once.
const KEPT_TABLE: usize = 1 << 21;

/// How many parts a larger table is cut into.
const PARTS: usize = 16;

/// A cell takes up to three nanoseconds. This is a day of speech with nothing in common.
const LARGEST_TABLE: u64 = 1 << 36;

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

    fn reward_of(self, ops: &[Op]) -> i128 {
        cells(ops).filter(|&(_, op)| op == Op::Hit).map(|(cell, _)| self.reward(cell)).sum()
    }

    /// The columns of each row that an alignment of `cost` edits can visit.
    fn band(self, cost: usize) -> impl Fn(usize) -> Range<usize> {
        let [n, m] = self.tokens.map(<[u32]>::len);
        // Straying from the diagonals between the two corners costs an edit out and one back.
        let slack = (cost - n.abs_diff(m)) / 2;
        let (below, above) = (n.saturating_sub(m) + slack, m.saturating_sub(n) + slack);
        move |i| i.saturating_sub(below)..(i + above).min(m) + 1
    }

    fn table_size(self, cost: usize) -> usize {
        (self.tokens[0].len() + 1).saturating_mul(self.tokens[1].len().min(cost) + 1)
    }

    /// The reward if each term token were matched that `may_match`, given its side and its index.
    fn greatest_reward(self, may_match: impl Fn(usize, usize) -> bool) -> i128 {
        let [reference, hypothesis] = [0, 1].map(|side| {
            let in_term = self.in_term[side].iter().enumerate();
            in_term.filter(|&(at, &in_term)| in_term && may_match(side, at)).count()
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
    aligner: Aligner,
    halves: Halves,
    last_ops: Vec<Op>,
    ranks: Ranks,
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
        let reward = pair.reward_of(usual);
        let cost = usual.iter().filter(|&&op| op != Op::Hit).count();
        let table = pair.table_size(cost);
        let is_unbeatable = reward == pair.greatest_reward(|_, _| true)
            || if table > SMALL_TABLE {
                let present = pair.tokens.map(|side| side.iter().collect::<HashSet<_>>());
                let is_present =
                    |side: usize, at| present[1 - side].contains(&pair.tokens[side][at]);
                reward == pair.greatest_reward(is_present)
            } else {
                // Two tokens that are paired are at most `cost` places apart.
                let is_near = |side: usize, at: usize| {
                    let others = pair.tokens[1 - side].iter().take(at + cost + 1);
                    others.skip(at.saturating_sub(cost)).any(|&it| it == pair.tokens[side][at])
                };
                reward == pair.greatest_reward(is_near)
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
        if table as u64 > LARGEST_TABLE {
            return Err(Error::TooAmbiguous {
                row: self.row,
                tokens: pair.tokens.map(<[u32]>::len),
            });
        }
        let start = ops.len();
        self.align_best(pair, cost, ops, runner)?;
        if pair.reward_of(&ops[start..]) == reward {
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

    /// Appends the best alignment, which has `cost` edits.
    fn align_best(
        &mut self,
        pair: Pair,
        cost: usize,
        ops: &mut Vec<Op>,
        runner: &Runner,
    ) -> Result<()> {
        let [n, m] = pair.tokens.map(<[u32]>::len);
        if n < 2 * PARTS || pair.table_size(cost) <= KEPT_TABLE {
            return self.align_by_table(pair, cost, ops, runner);
        }
        let (mut rest, mut start) = (pair, [0, 0]);
        for cell in self.find_waypoints(pair, cost, runner)?.into_iter().chain([[n, m]]) {
            let part;
            (part, rest) = rest.split_at([cell[0] - start[0], cell[1] - start[1]]);
            let cost = self.aligner.distance(part.tokens[0], part.tokens[1], runner)?;
            self.align_best(part, cost, ops, runner)?;
            start = cell;
        }
        Ok(())
    }

    fn align_by_table(
        &mut self,
        pair: Pair,
        cost: usize,
        ops: &mut Vec<Op>,
        runner: &Runner,
    ) -> Result<()> {
        let [n, m] = pair.tokens.map(<[u32]>::len);
        let (columns, width) = (pair.band(cost), m.min(cost) + 1);
        self.last_ops.clear();
        self.last_ops.resize((n + 1) * width, Op::Insert);
        self.ranks.start(columns(0), m);
        for (i, last_ops) in self.last_ops.chunks_exact_mut(width).enumerate().skip(1) {
            self.ranks.advance(pair, i, columns(i), last_ops);
            runner.check_every(256, i)?;
        }
        let (start, mut i, mut j) = (ops.len(), n, m);
        while i + j > 0 {
            let op = self.last_ops[i * width + j - columns(i).start];
            ops.push(op);
            (i, j) = (i - usize::from(op != Op::Insert), j - usize::from(op != Op::Delete));
        }
        ops[start..].reverse();
        Ok(())
    }

    /// Cells of the best alignment that divide the reference evenly, found without keeping a table.
    ///
    /// Each cell carries the column in which its walk back would meet the last dividing row.
    fn find_waypoints(
        &mut self,
        pair: Pair,
        cost: usize,
        runner: &Runner,
    ) -> Result<Vec<[usize; 2]>> {
        let [reference, hypothesis] = pair.tokens;
        let (n, m, band) = (reference.len(), hypothesis.len(), pair.band(cost));
        let dividers: [usize; PARTS + 1] = std::array::from_fn(|part| part * n / PARTS);
        // The first and last columns in which cheapest alignments cross each dividing row.
        let mut crossed = [[0, m]; PARTS + 1];
        for part in 1..PARTS {
            let crossings =
                self.halves.crossings([hypothesis, reference], dividers[part], cost, runner)?;
            crossed[part] = crossings
                .filter(|crossing| crossing.cost() == cost)
                .fold([m, 0], |[first, _], crossing| {
                    [first.min(crossing.reference_cut), crossing.reference_cut]
                });
        }
        self.last_ops.resize(m + 1, Op::Insert);
        self.ranks.start(0..band(0).end.min(crossed[1][1] + 1), m);
        let mut origins_by_part = Vec::new();
        for part in 0..PARTS {
            let mut origins: Vec<u32> = (0..=m as u32).collect();
            for i in dividers[part] + 1..=dividers[part + 1] {
                let columns =
                    band(i).start.max(crossed[part][0])..band(i).end.min(crossed[part + 1][1] + 1);
                self.ranks.advance(pair, i, columns.clone(), &mut self.last_ops);
                let (mut left, mut corner) = (0, origins[columns.start.saturating_sub(1)]);
                for (origin, &op) in origins[columns].iter_mut().zip(&self.last_ops) {
                    let straight = select_unpredictable(op == Op::Delete, *origin, corner);
                    left = select_unpredictable(op == Op::Insert, left, straight);
                    corner = std::mem::replace(origin, left);
                }
                runner.check_every(16, i)?;
            }
            origins_by_part.push(origins);
        }
        let (mut column, mut waypoints) = (m, vec![[0, 0]; PARTS - 1]);
        for part in (1..PARTS).rev() {
            column = origins_by_part[part][column] as usize;
            waypoints[part - 1] = [dividers[part], column];
        }
        Ok(waypoints)
    }
}

/// The rank of the best way to each cell of the latest two rows. Lower is better.
#[derive(Default)]
struct Ranks {
    previous: Vec<i128>,
    current: Vec<i128>,
}

impl Ranks {
    const UNREACHED: i128 = i128::MAX / 2;

    fn start(&mut self, columns: Range<usize>, last_column: usize) {
        self.previous.clear();
        self.previous.extend(columns.map(|j| j as i128 * EDIT));
        self.previous.resize(last_column + 1, Self::UNREACHED);
        self.current.clear();
        self.current.resize(last_column + 1, Self::UNREACHED);
    }

    /// Fills row `i`, and writes each cell's last step to `last_ops`. Neither end of `columns`
    /// may lie left of where it was in the row before.
    fn advance(&mut self, pair: Pair, i: usize, columns: Range<usize>, last_ops: &mut [Op]) {
        let [reference, hypothesis] = pair.tokens;
        let Self { previous, current } = self;
        let mut left = Self::UNREACHED;
        current[columns.start.saturating_sub(1)] = left;
        for (j, last_op) in columns.zip(last_ops) {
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
    type Scratch = (Favourer, Vec<Op>, [Vec<bool>; 2]);
    let pairs = Pairs::of_tokens(sides[0], sides[1])?;
    for found in matches {
        Pairs::check_lengths(pairs.len(), found.len())?;
    }
    let align = |(favourer, usual, in_term): &mut Scratch, rows: Range<usize>| {
        let said = sides[0].offsets()[rows.end] - sides[0].offsets()[rows.start];
        let mut all = Rows::with_capacity(rows.len(), said + said / 4);
        for row in rows {
            let tokens = sides.map(|side| side.row(row));
            for side in 0..2 {
                in_term[side].clear();
                in_term[side].resize(tokens[side].len(), false);
                for found in matches[side].row(row) {
                    let term = in_term[side].get_mut(found.tokens());
                    term.ok_or(Error::TermOutsideRow { row })?.fill(true);
                }
            }
            usual.clear();
            favourer.aligner.align(tokens[0], tokens[1], usual, runner)?;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cutting_at_waypoints_changes_no_tie() {
        let mut rng = fastrand::Rng::with_seed(0);
        let (mut favourer, runner) = (Favourer::default(), Runner::default());
        for (lengths, alphabet) in [([2000, 3000], 3), ([2600, 1700], 40), ([1900, 1900], 900)] {
            let tokens = lengths.map(|len| Vec::from_iter((0..len).map(|_| rng.u32(..alphabet))));
            let in_term = lengths.map(|len| Vec::from_iter((0..len).map(|_| rng.u8(..9) == 0)));
            let pair =
                Pair { tokens: [&tokens[0], &tokens[1]], in_term: [&in_term[0], &in_term[1]] };
            let cost = favourer.aligner.distance(&tokens[0], &tokens[1], &runner).unwrap();
            assert!(pair.table_size(cost) > KEPT_TABLE);
            let (mut cut, mut whole) = (Vec::new(), Vec::new());
            favourer.align_best(pair, cost, &mut cut, &runner).unwrap();
            favourer.align_by_table(pair, cost, &mut whole, &runner).unwrap();
            assert!(cut == whole, "{lengths:?}");
        }
    }
}
