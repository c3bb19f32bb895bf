//! Walks back through a solved table.

use std::iter::repeat_n;

use super::graph::Node;
use super::row::Score;
use super::table::{Problem, Table};
use crate::{Op, Result, Runner};

impl Table {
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
            self.recall(problem, cell.0, Some(cell.1..=cell.1), runner)?;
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
            // A path that is inside a compound does not pass through `node`.
            let ends = exits.iter().min().zip(exits.iter().max());
            let ends = ends.filter(|_| compound_starts.is_empty());
            self.recall(problem, node, ends.map(|(&first, &last)| first..=last), runner)?;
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
            runner.check_every(64, node)?;
        }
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
            let (op, price) = if problem.is_hit(token, other) {
                (Op::Hit, 0.0)
            } else {
                (Op::Substitute, prices.substitution)
            };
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
        let is_inserted =
            column > 0 && comes_from(node, column - 1, problem.gap(hypothesis[column - 1]));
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
