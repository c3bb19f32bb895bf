//! The cheapest way through a reference graph and a hypothesis, one row of scores per node.
//!
//! A row keeps only the columns whose score, plus the least that the remaining lengths must cost,
//! is within the bound. A large table keeps only the rows that later blocks of nodes read, and
//! fills each block again on the way back, so memory grows with the square root of the nodes.

#![expect(clippy::cast_precision_loss, reason = "lengths are below 2^24")]

use std::iter::repeat_n;
use std::ops::Range;

use super::Costs;
use super::compounds::Compounds;
use super::graph::{Graph, Node};
use crate::{Counts, Error, Op, Result, Runner};

/// Scores are single floats because sclite's are, and its rounding settles ties between options.
/// Whole numbers, which are all that any other pair has, stay exact within the token limit.
pub type Score = f32;

/// The score of a cell outside the band.
const FAR: Score = Score::INFINITY;

/// There is no NaN here, so this can be one instruction where `f32::min` is three.
fn least(a: Score, b: Score) -> Score {
    if a < b { a } else { b }
}

/// A table of up to this many cells is kept whole.
const WHOLE_TABLE: usize = 1 << 22;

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
    pub bound: Score,
    /// No row is longer than this.
    pub width: usize,
    /// For errors.
    pub row: usize,
}

impl Problem<'_> {
    fn is_within_bound(&self, node: usize, column: usize, score: Score) -> bool {
        let remainder = self.graph.remainders[node];
        let deletions = remainder.fewest_tokens.saturating_sub(self.hypothesis.len() - column);
        let insertions = self.compounds.fewest_after[column].saturating_sub(remainder.most_tokens);
        score + (deletions + insertions) as Score * self.prices.gap <= self.bound
    }
}

#[derive(Default)]
struct Row {
    first: usize,
    scores: Vec<Score>,
}

impl Row {
    fn end(&self) -> usize {
        self.first + self.scores.len()
    }

    fn get(&self, column: usize) -> Score {
        self.scores.get(column.wrapping_sub(self.first)).copied().unwrap_or(FAR)
    }

    /// The cells of `columns`, which are added if need be.
    fn cells(&mut self, columns: Range<usize>) -> &mut [Score] {
        if columns.is_empty() {
            return &mut [];
        }
        if self.scores.is_empty() {
            self.first = columns.start;
        } else if columns.start < self.first {
            self.scores.splice(..0, repeat_n(FAR, self.first - columns.start));
            self.first = columns.start;
        }
        if columns.end > self.end() {
            self.scores.resize(columns.end - self.first, FAR);
        }
        &mut self.scores[columns.start - self.first..columns.end - self.first]
    }

    fn step_down(&mut self, above: &Self, price: Score) {
        for (cell, score) in self.cells(above.first..above.end()).iter_mut().zip(&above.scores) {
            *cell = least(*cell, score + price);
        }
    }

    /// Pairs `token` with each token of the hypothesis, at `mismatch` where they differ.
    fn step_diagonally(&mut self, above: &Self, token: u32, hypothesis: &[u32], mismatch: Score) {
        let cells = self.cells(above.first + 1..above.end().min(hypothesis.len()) + 1);
        for ((cell, score), &other) in
            cells.iter_mut().zip(&above.scores).zip(&hypothesis[above.first..])
        {
            *cell = least(*cell, score + if other == token { 0.0 } else { mismatch });
        }
    }

    /// Allows insertions, and cuts the row to the columns that `is_within_bound` accepts.
    fn finish(
        &mut self,
        gap: Score,
        last_column: usize,
        is_within_bound: impl Fn(usize, Score) -> bool,
    ) {
        let mut inserted = FAR;
        for cell in &mut self.scores {
            *cell = least(inserted, *cell);
            inserted = *cell + gap;
        }
        while self.end() <= last_column && is_within_bound(self.end(), inserted) {
            self.scores.push(inserted);
            inserted += gap;
        }
        while self.scores.last().is_some_and(|&score| !is_within_bound(self.end() - 1, score)) {
            self.scores.pop();
        }
        let kept = self
            .scores
            .iter()
            .zip(self.first..)
            .position(|(&score, column)| is_within_bound(column, score));
        self.scores.drain(..kept.unwrap_or(0));
        self.first = kept.map_or(0, |kept| self.first + kept);
    }
}

#[derive(Default)]
pub struct Table {
    rows: Vec<Row>,
    /// The number of nodes in a block, and the first node of the block that is whole.
    block: usize,
    filled_from: usize,
}

impl Table {
    /// Fills the table, and says whether some alignment is within the bound.
    pub fn solve(&mut self, problem: &Problem, runner: &Runner) -> Result<bool> {
        let width = problem.width;
        let nodes = problem.graph.len();
        let is_large = nodes.saturating_mul(width) > WHOLE_TABLE;
        let block = if is_large { nodes.isqrt() } else { nodes };
        if self.rows.len() < nodes {
            self.rows.resize_with(nodes, Row::default);
        }
        let filled_from = (nodes - 1) / block * block;
        let mut kept_cells = 0;
        for start in (0..filled_from).step_by(block) {
            self.fill(problem, start..start + block, runner)?;
            for node in start..start + block {
                if problem.graph.remainders[node].last_use < start + block {
                    self.rows[node] = Row::default();
                }
                kept_cells += self.rows[node].scores.capacity();
            }
            if kept_cells > MAX_KEPT_CELLS.max(8 * block * width) {
                return Err(Error::TooManyCompounds { row: problem.row });
            }
        }
        self.fill(problem, filled_from..nodes, runner)?;
        (self.block, self.filled_from) = (block, filled_from);
        Ok(self.rows[nodes - 1].get(problem.hypothesis.len()) <= problem.bound)
    }

    /// Fills again the rows that a step back from `node` reads, if they were dropped.
    fn recall(&mut self, problem: &Problem, node: usize, runner: &Runner) -> Result<()> {
        if node < self.filled_from {
            self.rows.truncate(node + 1);
            self.filled_from = node / self.block * self.block;
            self.fill(problem, self.filled_from..node, runner)?;
        }
        Ok(())
    }

    /// Sets `places` and `ops` to those of a cheapest alignment in the solved table.
    pub fn trace(
        &mut self,
        problem: &Problem,
        places: &mut Vec<u32>,
        ops: &mut Vec<Op>,
        runner: &Runner,
    ) -> Result<()> {
        places.clear();
        ops.clear();
        let mut cell = (problem.graph.len() - 1, problem.hypothesis.len());
        while cell != (0, 0) {
            self.recall(problem, cell.0, runner)?;
            cell = self.step_back(problem, cell, places, ops);
        }
        places.reverse();
        ops.reverse();
        Ok(())
    }

    /// Walks back through the solved table, and takes the later option of each choice whenever a
    /// cheapest alignment does. Sets `places` to those of the tokens passed, last first.
    ///
    /// One path could not tell this, so the walk follows every cheapest path at once.
    #[expect(clippy::float_cmp, reason = "repeats the very additions that filled the cell")]
    pub fn trace_later_options(
        &mut self,
        problem: &Problem,
        places: &mut Vec<u32>,
        runner: &Runner,
    ) -> Result<()> {
        let Problem { graph, hypothesis, compounds, prices, .. } = *problem;
        places.clear();
        let mut node = graph.len() - 1;
        // The columns in which those paths leave `node`, and all that they hold there.
        let (mut exits, mut columns) = (vec![hypothesis.len()], Vec::new());
        let mut compound_starts: Vec<(usize, usize)> = Vec::new();
        loop {
            self.recall(problem, node, runner)?;
            let row = &self.rows[node];
            let comes_from = |column: usize, (node, start): (usize, usize), price: Score| {
                self.rows[node].get(start) + price == row.get(column)
            };
            exits.extend(compound_starts.extract_if(.., |cell| cell.0 == node).map(|cell| cell.1));
            exits.sort_by(|a, b| b.cmp(a));
            columns.clear();
            for mut column in exits.drain(..) {
                if columns.last().is_some_and(|&reached| reached <= column) {
                    continue;
                }
                columns.push(column);
                while column > 0 && comes_from(column, (node, column - 1), prices.gap) {
                    column -= 1;
                    columns.push(column);
                }
            }
            let straight_from = |before: usize, price: Score| {
                columns.iter().filter(move |&&column| comes_from(column, (before, column), price))
            };
            node = match graph.nodes[node] {
                Node::Start => return Ok(()),
                Node::Nothing { before } => {
                    exits.extend(straight_from(before, prices.nothing));
                    before
                }
                Node::Either([earlier, later]) => {
                    let end =
                        if straight_from(later, 0.0).next().is_some() { later } else { earlier };
                    exits.extend(straight_from(end, 0.0));
                    end
                }
                Node::Word { token, place, before } => {
                    places.push(place);
                    exits.extend(straight_from(before, prices.gap));
                    let ending_here = compounds.ending_at(node);
                    for &column in columns.iter().filter(|&&column| column > 0) {
                        let other = hypothesis[column - 1];
                        let price = if token == other { 0.0 } else { prices.substitution };
                        if comes_from(column, (before, column - 1), price) {
                            exits.push(column - 1);
                        }
                        let starts = ending_here.clone().filter(|compound| compound.token == other);
                        let starts = starts.map(|compound| (compound.start, column - 1));
                        compound_starts
                            .extend(starts.filter(|&cell| comes_from(column, cell, 0.0)));
                        if let Some(compound) = compounds.spelling(token, column).next()
                            && compound.end == column
                            && comes_from(column, (before, compound.start), 0.0)
                        {
                            exits.push(compound.start);
                        }
                    }
                    before
                }
            };
            if node % 64 == 63 {
                runner.check()?;
            }
        }
    }

    fn fill(&mut self, problem: &Problem, nodes: Range<usize>, runner: &Runner) -> Result<()> {
        let Problem { graph, hypothesis, compounds, prices, .. } = *problem;
        for node in nodes {
            let (earlier, later) = self.rows.split_at_mut(node);
            let row = &mut later[0];
            row.scores.clear();
            match graph.nodes[node] {
                Node::Start => row.cells(0..1).fill(0.0),
                Node::Nothing { before } => row.step_down(&earlier[before], prices.nothing),
                Node::Either(ends) => {
                    for end in ends {
                        row.step_down(&earlier[end], 0.0);
                    }
                }
                Node::Word { token, before, .. } => {
                    let above = &earlier[before];
                    row.step_down(above, prices.gap);
                    row.step_diagonally(above, token, hypothesis, prices.substitution);
                    for compound in compounds.ending_at(node) {
                        row.step_diagonally(
                            &earlier[compound.start],
                            compound.token,
                            hypothesis,
                            FAR,
                        );
                    }
                    for compound in compounds
                        .spelling(token, above.first)
                        .take_while(|found| found.start < above.end())
                    {
                        let cell = &mut row.cells(compound.end..compound.end + 1)[0];
                        *cell = least(*cell, above.get(compound.start));
                    }
                }
            }
            row.finish(prices.gap, hypothesis.len(), |column, score| {
                problem.is_within_bound(node, column, score)
            });
            if node % 64 == 63 {
                runner.check()?;
            }
        }
        Ok(())
    }

    /// Among equal costs, prefers as sclite does: a pairing, then an insertion, then a deletion.
    #[expect(clippy::float_cmp, reason = "repeats the very additions that filled the cell")]
    fn step_back(
        &self,
        problem: &Problem,
        (node, column): (usize, usize),
        places: &mut Vec<u32>,
        ops: &mut Vec<Op>,
    ) -> (usize, usize) {
        let Problem { graph, hypothesis, compounds, prices, .. } = *problem;
        let score = self.rows[node].get(column);
        let comes_from =
            |node: usize, column: usize, price: Score| self.rows[node].get(column) + price == score;
        if let Node::Either([first, second]) = graph.nodes[node] {
            return (if comes_from(first, column, 0.0) { first } else { second }, column);
        }
        if let (Node::Word { token, place, before }, Some(&other)) =
            (graph.nodes[node], hypothesis[..column].last())
        {
            let (op, price) =
                if token == other { (Op::Hit, 0.0) } else { (Op::Substitute, prices.substitution) };
            if comes_from(before, column - 1, price) {
                places.push(place);
                ops.push(op);
                return (before, column - 1);
            }
            let mut spelling_other =
                compounds.ending_at(node).filter(|compound| compound.token == other);
            if let Some(compound) =
                spelling_other.find(|compound| comes_from(compound.start, column - 1, 0.0))
            {
                let (mut at, mut op) = (node, Op::Hit);
                while let (true, Node::Word { place, before, .. }) =
                    (at != compound.start, graph.nodes[at])
                {
                    places.push(place);
                    ops.push(op);
                    (at, op) = (before, Op::JoinReference);
                }
                return (at, column - 1);
            }
            if let Some(compound) = compounds.spelling(token, column).next()
                && compound.end == column
                && comes_from(before, compound.start, 0.0)
            {
                places.push(place);
                ops.push(Op::Hit);
                ops.extend(repeat_n(Op::JoinHypothesis, column - compound.start - 1));
                return (before, compound.start);
            }
        }
        let is_inserted = column > 0 && comes_from(node, column - 1, prices.gap);
        match graph.nodes[node] {
            Node::Word { place, before, .. } if !is_inserted => {
                places.push(place);
                ops.push(Op::Delete);
                (before, column)
            }
            Node::Nothing { before } if !is_inserted => (before, column),
            _ => {
                ops.push(Op::Insert);
                (node, column - 1)
            }
        }
    }
}
