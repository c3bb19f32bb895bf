//! Alignment under other scorers' conventions: unequal costs, choices in the reference, and
//! compounds that may be written apart.

mod compounds;
mod graph;
mod table;

use compounds::{Compounds, Spellings};
use graph::Graph;
pub use graph::{CHOICE_CLOSE, CHOICE_OPEN, CHOICE_OR};
use table::{Prices, Problem, Score, Table};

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

/// The alignment of each pair, and the wording of the reference that it chose.
#[derive(Default)]
pub struct Aligned {
    /// Each reference with its choices made.
    pub references: Rows<u32>,
    /// For each token of `references`, its index in the marked row. There are no rows at all if
    /// no reference has a mark.
    pub places: Rows<u32>,
    pub ops: Rows<Op>,
}

/// Aligns each pair. Ids come from `lexicon`. A reference may also hold the `CHOICE_` marks.
pub fn align(
    references: &Rows<u32>,
    hypotheses: &Rows<u32>,
    lexicon: &Lexicon,
    conventions: Conventions,
    runner: &Runner,
) -> Result<Aligned> {
    let pairs = Pairs::of_tokens(references, hypotheses)?;
    let known = lexicon.len() as u32;
    let has_stranger = |rows: &Rows<u32>, last| {
        rows.items().iter().fold(false, |any, id| any | (known..=last).contains(id))
    };
    if has_stranger(references, CHOICE_OPEN - 1) || has_stranger(hypotheses, u32::MAX) {
        return Err(Error::UnknownToken);
    }
    let spellings = conventions.merge_compounds.then(|| Spellings::new(lexicon));
    let has_marks = references.items().iter().fold(false, |any, &id| any | (id >= CHOICE_OPEN));
    let jobs = runner.map_rows(
        pairs.len(),
        |row| pairs.effort(row).saturating_mul(8),
        Workspace::default,
        |workspace, rows| {
            let mut aligned = Aligned::default();
            for row in rows {
                let pair = [references.row(row), hypotheses.row(row)];
                for (tokens, side) in pair.into_iter().zip([Side::Reference, Side::Hypothesis]) {
                    if tokens.len() > MAX_TOKENS {
                        let what = "tokens under sclite's costs, alternatives or merged compounds";
                        return Err(Error::TooLong { side, row, limit: MAX_TOKENS, what });
                    }
                }
                let costs = conventions.costs;
                workspace
                    .align(pair, &Task { row, costs, spellings: spellings.as_ref(), runner })?;
                let Workspace { places, ops, .. } = workspace;
                aligned.references.open_row().extend(tokens_at(places, pair[0]));
                aligned.references.end_row();
                aligned.ops.open_row().extend_from_slice(ops);
                aligned.ops.end_row();
                if has_marks {
                    aligned.places.open_row().extend_from_slice(places);
                    aligned.places.end_row();
                }
            }
            Ok(aligned)
        },
    )?;
    let (references, places, ops) =
        jobs.into_iter().map(|job| (job.references, job.places, job.ops)).collect();
    Ok(Aligned {
        references: Rows::concat(references),
        places: Rows::concat(places),
        ops: Rows::concat(ops),
    })
}

fn tokens_at<'a>(places: &'a [u32], marked: &'a [u32]) -> impl Iterator<Item = u32> + 'a {
    places.iter().map(|&place| marked[place as usize])
}

struct Task<'a> {
    /// For errors.
    row: usize,
    costs: Costs,
    spellings: Option<&'a Spellings<'a>>,
    runner: &'a Runner<'a>,
}

#[derive(Default)]
struct Workspace {
    aligner: Aligner,
    graph: Graph,
    compounds: Compounds,
    table: Table,
    first_reading: Vec<u32>,
    places: Vec<u32>,
    ops: Vec<Op>,
}

impl Workspace {
    /// Sets `places` and `ops`.
    fn align(&mut self, [reference, hypothesis]: [&[u32]; 2], task: &Task) -> Result<()> {
        let bound = self.align_first_reading([reference, hypothesis], task)?;
        if task.costs == Costs::Sclite || !self.graph.has_choices() {
            return self.improve([reference, hypothesis], bound, task);
        }
        let places = self.first_cheapest_wording([reference, hypothesis], bound, task)?;
        // Each unbroken run stays a lone option, so that no compound crosses the edge of a choice.
        let mut wording = Vec::new();
        for run in places.chunk_by(|&place, &next| place + 1 == next) {
            wording.push(CHOICE_OPEN);
            wording.extend(tokens_at(run, reference));
            wording.push(CHOICE_CLOSE);
        }
        let bound = self.align_first_reading([&wording, hypothesis], task)?;
        self.improve([&wording, hypothesis], bound, task)?;
        self.places = places;
        Ok(())
    }

    /// Aligns the first option of each choice at unit costs, which is fast, and returns the most
    /// that this can cost.
    fn align_first_reading(&mut self, pair: [&[u32]; 2], task: &Task) -> Result<Score> {
        let Self { aligner, graph, first_reading, places, ops, .. } = self;
        graph.build(pair[0], places).ok_or(Error::UnbalancedChoice { row: task.row })?;
        first_reading.clear();
        first_reading.extend(tokens_at(places, pair[0]));
        ops.clear();
        aligner.align(first_reading, pair[1], ops, task.runner)?;
        Ok(Prices::new(task.costs).ceiling(Counts::of(ops), graph.nothings()))
    }

    /// Replaces the alignment of the first reading, which costs `bound`, with the conventions' own.
    fn improve(&mut self, pair: [&[u32]; 2], mut bound: Score, task: &Task) -> Result<()> {
        let has_choices = self.graph.has_choices();
        if !has_choices && bound == 0.0 {
            return Ok(());
        }
        self.find_compounds(pair, false, task)?;
        let Self { graph, compounds, table, places, ops, .. } = self;
        if task.costs == Costs::Unit {
            // Where merging saves nothing, the alignment stays jiwer's.
            if compounds.is_empty() {
                return Ok(());
            }
            bound -= 1.0;
        }
        let problem = pose(graph, compounds, pair[1], bound, task)?;
        if table.solve(&problem, task.runner)? {
            table.trace(&problem, places, ops, task.runner)?;
        }
        Ok(())
    }

    /// The places of the first cheapest wording, where an earlier choice outranks a later one.
    ///
    /// A walk back meets the last choice first, so both sides are reversed. That also reverses
    /// the options of each choice.
    fn first_cheapest_wording(
        &mut self,
        [reference, hypothesis]: [&[u32]; 2],
        bound: Score,
        task: &Task,
    ) -> Result<Vec<u32>> {
        let mirror = |&token: &u32| match token {
            CHOICE_OPEN => CHOICE_CLOSE,
            CHOICE_CLOSE => CHOICE_OPEN,
            _ => token,
        };
        let [reference, hypothesis]: [Vec<u32>; 2] =
            [reference, hypothesis].map(|side| side.iter().rev().map(mirror).collect());
        let mut places = Vec::new();
        self.graph
            .build(&reference, &mut places)
            .ok_or(Error::UnbalancedChoice { row: task.row })?;
        self.find_compounds([&reference, &hypothesis], true, task)?;
        let problem = pose(&mut self.graph, &mut self.compounds, &hypothesis, bound, task)?;
        self.table.solve(&problem, task.runner)?;
        self.table.trace_later_options(&problem, &mut places, task.runner)?;
        Ok(places.iter().map(|place| reference.len() as u32 - 1 - place).collect())
    }

    fn find_compounds(&mut self, pair: [&[u32]; 2], is_reversed: bool, task: &Task) -> Result<()> {
        self.compounds.clear();
        task.spellings.map_or(Ok(()), |spellings| {
            self.compounds.find(spellings, &self.graph, pair, is_reversed, task.row, task.runner)
        })
    }
}

fn pose<'a>(
    graph: &'a mut Graph,
    compounds: &'a mut Compounds,
    hypothesis: &'a [u32],
    bound: Score,
    task: &Task,
) -> Result<Problem<'a>> {
    let (prices, row) = (Prices::new(task.costs), task.row);
    graph.measure(compounds.in_reference());
    compounds.measure(hypothesis.len());
    let spread = graph.length_spread() + compounds.length_spread();
    let width = ((bound / prices.gap) as usize + spread).min(hypothesis.len());
    if graph.len() as u64 * width as u64 > MAX_CELLS {
        return Err(Error::TooManyCells { row, limit: MAX_CELLS });
    }
    Ok(Problem { graph, hypothesis, compounds, prices, bound, width, row })
}
