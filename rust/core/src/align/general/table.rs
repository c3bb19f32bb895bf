//! The cheapest way through a reference graph and a hypothesis, one row of scores per node.
//!
//! `C(v, j)` is the least cost of reaching node `v` with `j` tokens of the hypothesis `b` taken.
//! `C(start, 0)` is 0, and any other cell is the least of these:
//!
//! ```text
//!   any node                            C(v, j - 1) + gap
//!   a word t after u                    C(u, j) + gap
//!                                       C(u, j - 1) + (0 if t is b[j], else substitution)
//!     if b[k + 1..=j] spell t           C(u, k)
//!     if the words after s spell b[j]   C(s, j - 1)
//!   an empty option after u             C(u, j) + nothing
//!   where options u and w meet          C(u, j) and C(w, j)
//! ```
//!
//! A cell is *live* if its score, plus the least that the remaining lengths must cost, is within
//! the bound, and a row keeps only the stretch that holds its live cells. Every score is the cost
//! of some real path, and those of live cells are exact.
//!
//! A large table keeps only the rows that later blocks of nodes read, so memory grows with the
//! square root of the nodes. The walk back fills each block again, but by then it knows the cell
//! to reach and its score, which leaves a band only as wide as the block's own errors.

#![expect(clippy::cast_precision_loss, reason = "lengths are below 2^24")]

use std::mem::take;
use std::ops::{Range, RangeInclusive};

use fearless_simd::{dispatch, prelude::*};

use super::Costs;
use super::compounds::Compounds;
use super::graph::{Graph, Node};
use super::leniency::Leniency;
use super::row::{Chunk, FAR, LANES, Row, Score, lane_numbers};
use crate::{Counts, Error, Result, Runner};

/// A table of up to this many cells stays in the cache, and is kept whole.
const WHOLE_TABLE: usize = 1 << 18;

/// A few rows a block are kept. Only compounds of hundreds of words each can make it this many.
const MAX_KEPT_CELLS: usize = 1 << 26;

#[derive(Clone, Copy)]
pub struct Prices {
    pub substitution: Score,
    /// An insertion or a deletion.
    pub gap: Score,
    /// An empty option.
    pub nothing: Score,
}

impl Prices {
    pub fn new(costs: Costs) -> Self {
        match costs {
            Costs::Unit => Self { substitution: 1.0, gap: 1.0, nothing: 0.0 },
            Costs::Sclite => Self { substitution: 4.0, gap: 3.0, nothing: 0.001 },
        }
    }

    /// The most that a path with these counts can cost, given so many empty options and rounding.
    pub fn ceiling(self, counts: Counts, nothings: usize) -> Score {
        let gaps = (counts.deletions + counts.insertions) as Score;
        let fractions = (2.0 * nothings as Score * self.nothing).ceil();
        counts.substitutions as Score * self.substitution + gaps * self.gap + fractions
    }
}

pub struct Problem<'a> {
    pub graph: &'a Graph,
    pub hypothesis: &'a [u32],
    pub compounds: &'a Compounds,
    pub prices: Prices,
    pub leniency: Option<&'a Leniency>,
    pub bound: Score,
    /// No row has more live cells than this.
    pub width: usize,
    /// For errors.
    pub row: usize,
}

impl Problem<'_> {
    /// The price of leaving `token` unpaired.
    #[inline(always)]
    pub fn gap(&self, token: u32) -> Score {
        self.leniency.map_or(self.prices.gap, |leniency| leniency.gap(token, self.prices.gap))
    }

    #[inline(always)]
    pub fn is_hit(&self, token: u32, other: u32) -> bool {
        token == other || self.leniency.is_some_and(|leniency| leniency.matches(token, other))
    }
}

/// Where the paths of interest end: at `node`, by `last_column`, for at most `bound`.
struct Goal {
    node: usize,
    last_column: Score,
    /// The most that `Table::fewest_after` is in any column where they end.
    most_after: Score,
    bound: Score,
}

impl Goal {
    fn whole(problem: &Problem) -> Self {
        let last_column = problem.hypothesis.len() as Score;
        Self { node: problem.graph.len() - 1, last_column, most_after: 0.0, bound: problem.bound }
    }
}

#[derive(Default)]
pub struct Table {
    pub(super) rows: Vec<Row>,
    /// Buffers of rows that are no longer needed, the most recently used last.
    spare_rows: Vec<Row>,
    /// For each column, the token that ends there.
    tokens: Vec<Chunk<u32>>,
    /// For each column, the fewest tokens that the rest of the hypothesis can be read as. Past
    /// the last column it is `FAR`, so no cell there is live.
    fewest_after: Vec<Chunk<Score>>,
    /// The number of nodes in a block, and the first node of the block that is whole.
    block: usize,
    filled_from: usize,
}

impl Table {
    /// Fills the table, and says whether some alignment is within the bound.
    pub fn solve(&mut self, problem: &Problem, runner: &Runner) -> Result<bool> {
        let (nodes, width) = (problem.graph.len(), problem.width + 2 * LANES);
        let is_large = nodes.saturating_mul(width) > WHOLE_TABLE;
        let block = if is_large { nodes.isqrt() } else { nodes };
        if self.rows.len() < nodes {
            self.rows.resize_with(nodes, Row::default);
        }
        self.lay_out_columns(problem);
        let goal = Goal::whole(problem);
        let filled_from = (nodes - 1) / block * block;
        let mut kept_cells = 0;
        for start in (0..filled_from).step_by(block) {
            self.fill(problem, start..start + block, &goal, true, runner)?;
            for node in start..start + block {
                if problem.graph.remainders[node].last_use < start + block {
                    self.release(node);
                }
                kept_cells += self.rows[node].capacity();
            }
            if kept_cells > MAX_KEPT_CELLS.max(8 * block * width) {
                return Err(Error::TooManyCompounds { row: problem.row });
            }
        }
        self.fill(problem, filled_from..nodes, &goal, false, runner)?;
        (self.block, self.filled_from) = (block, filled_from);
        Ok(self.rows[nodes - 1].get(problem.hypothesis.len()) <= problem.bound)
    }

    fn lay_out_columns(&mut self, problem: &Problem) {
        // A row may end one column past the last, in a chunk of its own.
        let chunks = (problem.hypothesis.len() + 1) / LANES + 1;
        self.tokens.resize(chunks, Chunk([0; LANES]));
        for (&token, column) in problem.hypothesis.iter().zip(1..) {
            self.tokens[column / LANES].0[column % LANES] = token;
        }
        self.fewest_after.clear();
        self.fewest_after.resize(chunks, Chunk([FAR; LANES]));
        for (column, &fewest) in problem.compounds.fewest_after.iter().enumerate() {
            self.fewest_after[column / LANES].0[column % LANES] = fewest as Score;
        }
    }

    #[inline(always)]
    fn release(&mut self, node: usize) {
        if self.rows[node].capacity() > 0 {
            self.spare_rows.push(take(&mut self.rows[node]));
        }
    }

    /// Fills again the rows that a step back from `node` reads, if they were dropped. `columns`
    /// holds every cell in which the walk crosses `node`, where that is known.
    #[inline]
    pub(super) fn recall(
        &mut self,
        problem: &Problem,
        node: usize,
        columns: Option<RangeInclusive<usize>>,
        runner: &Runner,
    ) -> Result<()> {
        if node >= self.filled_from {
            return Ok(());
        }
        let goal = columns.map_or(Goal::whole(problem), |columns| {
            let scores = columns.clone().map(|column| self.rows[node].get(column));
            // The extra unit allows for rounding.
            let bound = scores.filter(|&score| score < FAR).fold(0.0, Score::max) + 1.0;
            let last_column = *columns.end() as Score;
            let most_after = problem.compounds.fewest_after[columns].iter().max().unwrap_or(&0);
            Goal { node, last_column, most_after: *most_after as Score, bound }
        });
        let walked = node + 1..(self.filled_from + self.block).min(problem.graph.len());
        walked.for_each(|node| self.release(node));
        self.filled_from = node / self.block * self.block;
        self.fill(problem, self.filled_from..node, &goal, false, runner)
    }

    /// With `is_passing`, a row that only the next one reads is given up at once.
    fn fill(
        &mut self,
        problem: &Problem,
        nodes: Range<usize>,
        goal: &Goal,
        is_passing: bool,
        runner: &Runner,
    ) -> Result<()> {
        dispatch!(runner.level(), simd => {
            for node in nodes.clone() {
                self.fill_row(simd, problem, node, goal);
                if is_passing
                    && node > nodes.start
                    && problem.graph.remainders[node - 1].last_use == node
                {
                    self.release(node - 1);
                }
                runner.check_every(64, node)?;
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn fill_row<S: Simd>(&mut self, simd: S, problem: &Problem, node: usize, goal: &Goal) {
        let Problem { graph, compounds, prices, .. } = *problem;
        let (earlier, later) = self.rows.split_at_mut(node);
        let row = &mut later[0];
        if row.capacity() == 0 {
            *row = self.spare_rows.pop().unwrap_or_default();
        }
        match graph.nodes[node] {
            Node::Start => {
                row.clear();
                row.lower(0, 0.0);
            }
            Node::Nothing { before } => {
                row.clear();
                row.step_down(simd, &earlier[before], prices.nothing);
            }
            Node::Either(ends) => {
                row.clear();
                for end in ends {
                    row.step_down(simd, &earlier[end], 0.0);
                }
            }
            Node::Word { token, before, .. } => {
                let above = &earlier[before];
                row.set_word(
                    simd,
                    above,
                    token,
                    &self.tokens,
                    [prices.substitution, problem.gap(token)],
                );
                for compound in compounds.ending_at(node) {
                    row.step_on_match(simd, &earlier[compound.start], compound.token, &self.tokens);
                }
                let Range { start, end } = above.span();
                for compound in compounds.spelling(token, start * LANES) {
                    if compound.start >= end * LANES {
                        break;
                    }
                    row.lower(compound.end, above.get(compound.start));
                }
            }
        }
        if let Some(leniency) = problem.leniency {
            let word = match graph.nodes[node] {
                Node::Word { token, before, .. } => Some((token, &earlier[before])),
                _ => None,
            };
            return leniency.relax(row, word, problem.hypothesis, prices.gap);
        }
        row.allow_insertions(simd, prices.gap, prices.nothing > 0.0 && graph.nothings() > 0);

        // A path from here to the goal takes between `fewest` and `most` reference tokens. It must
        // delete those that the columns left cannot take, or insert the tokens that are over.
        let (own, last) = (graph.remainders[node], graph.remainders[goal.node]);
        let fewest = own.fewest_tokens as Score - last.fewest_tokens as Score;
        let most = own.most_tokens as Score - last.most_tokens as Score;
        let deletions_at_0 = lane_numbers(simd) + (fewest - goal.last_column);
        let covered = most + goal.most_after;
        let fewest_after = &self.fewest_after;
        row.fit(
            prices.gap,
            #[inline(always)]
            |chunk, scores| {
                let deletions = deletions_at_0 + (chunk * LANES) as Score;
                let insertions = fewest_after[chunk].load(simd) - covered;
                let gaps = deletions.max(insertions).max(0.0);
                (scores.load(simd) + gaps * prices.gap).simd_le(goal.bound).to_bitmask()
            },
        );
    }
}
