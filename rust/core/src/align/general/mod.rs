//! Alignment under other scorers' conventions: unequal costs, choices in the reference, and
//! compounds that may be written apart.

mod compounds;
mod graph;
mod table;

use compounds::{Compounds, Spellings};
use graph::Graph;
pub use graph::{CHOICE_CLOSE, CHOICE_OPEN, CHOICE_OR};
use table::{Prices, Problem, Table};

use crate::{Aligner, Counts, Error, Lexicon, Op, Pairs, Result, Rows, Runner, Side};

/// The most tokens on one side. Ten hours of speech is about 600,000 characters.
pub const MAX_TOKENS: usize = 1_000_000;

/// The most cells that one pair may need: enough for those ten hours at a 30% error rate.
pub const MAX_CELLS: u64 = 200_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Costs {
    Unit,
    /// 4 for a substitution, and 3 for an insertion or a deletion.
    Sclite,
}

#[derive(Clone, Copy, Debug)]
pub struct Conventions {
    pub costs: Costs,
    /// Adjacent tokens that join into one token of the other side match it at no cost.
    pub merge_compounds: bool,
}

/// Returns each reference as the alignment reads it, with its choices made, and the operations.
///
/// Ids come from `lexicon`. A reference may also hold the `CHOICE_` marks.
pub fn align(
    references: &Rows<u32>,
    hypotheses: &Rows<u32>,
    lexicon: &Lexicon,
    conventions: Conventions,
    runner: &Runner,
) -> Result<(Rows<u32>, Rows<Op>)> {
    let pairs = Pairs::of_tokens(references, hypotheses)?;
    let known = lexicon.len() as u32;
    let has_stranger = |rows: &Rows<u32>, last| {
        rows.items().iter().fold(false, |any, id| any | (known..=last).contains(id))
    };
    if has_stranger(references, CHOICE_OPEN - 1) || has_stranger(hypotheses, u32::MAX) {
        return Err(Error::UnknownToken);
    }
    let spellings = conventions.merge_compounds.then(|| Spellings::new(lexicon));
    let jobs = runner.map_rows(
        pairs.len(),
        |row| pairs.effort(row).saturating_mul(8),
        Workspace::default,
        |workspace, rows| {
            let (mut read, mut ops) = (Rows::default(), Rows::default());
            for row in rows {
                let pair = [references.row(row), hypotheses.row(row)];
                for (tokens, side) in pair.into_iter().zip([Side::Reference, Side::Hypothesis]) {
                    if tokens.len() > MAX_TOKENS {
                        let what = "tokens under sclite's costs, alternatives or merged compounds";
                        return Err(Error::TooLong { side, row, limit: MAX_TOKENS, what });
                    }
                }
                workspace.align(pair, row, conventions.costs, spellings.as_ref(), runner)?;
                read.open_row().extend_from_slice(&workspace.read);
                read.end_row();
                ops.open_row().extend_from_slice(&workspace.ops);
                ops.end_row();
            }
            Ok((read, ops))
        },
    )?;
    let (read, ops) = jobs.into_iter().unzip();
    Ok((Rows::concat(read), Rows::concat(ops)))
}

#[derive(Default)]
struct Workspace {
    aligner: Aligner,
    graph: Graph,
    compounds: Compounds,
    table: Table,
    read: Vec<u32>,
    ops: Vec<Op>,
}

impl Workspace {
    /// Starts from the fast unit-cost alignment of the first choices, whose cost bounds the band.
    fn align(
        &mut self,
        [reference, hypothesis]: [&[u32]; 2],
        row: usize,
        costs: Costs,
        spellings: Option<&Spellings>,
        runner: &Runner,
    ) -> Result<()> {
        let Self { aligner, graph, compounds, table, read, ops } = self;
        graph.build(reference, read).ok_or(Error::UnbalancedChoice { row })?;
        let has_choices = read.len() < reference.len();
        compounds.clear();
        if let Some(spellings) = spellings {
            compounds.find(spellings, graph, reference, hypothesis, row, runner)?;
        }
        ops.clear();
        aligner.align(read, hypothesis, ops, runner)?;
        let (prices, counts) = (Prices::new(costs), Counts::of(ops));
        let mut bound = prices.ceiling(counts, graph.nothings());
        if !has_choices && (counts.errors() == 0 || costs == Costs::Unit) {
            // Where merging saves nothing, the alignment stays jiwer's.
            if counts.errors() == 0 || compounds.is_empty() {
                return Ok(());
            }
            bound -= 1.0;
        }
        graph.measure(compounds.in_reference());
        compounds.measure(hypothesis.len());
        let spread = graph.length_spread() + compounds.length_spread();
        let width = ((bound / prices.gap) as usize + spread).min(hypothesis.len());
        if graph.len() as u64 * width as u64 > MAX_CELLS {
            return Err(Error::TooManyCells { row, limit: MAX_CELLS });
        }
        table.solve(
            &Problem { graph, hypothesis, compounds, prices, bound, row },
            width,
            read,
            ops,
            runner,
        )
    }
}
