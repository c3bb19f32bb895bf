//! Alignment under other scorers' conventions: unequal costs, choices in the reference, and
//! compounds that may be written apart.

mod compounds;
mod graph;
mod leniency;
mod row;
mod sclite;
mod table;
mod trace;

use compounds::{Compounds, Spellings};
use graph::Graph;
pub use graph::{CHOICE_CLOSE, CHOICE_OPEN, CHOICE_OR};
pub use leniency::Allowances;
use leniency::Leniency;
use row::Score;
use sclite::Sclite;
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
    /// Whether no compound joins a digit to a digit, so that `1 2` is not `12`.
    pub parts_digits: bool,
}

/// The alignment of each pair, and the wording of the reference that it chose.
#[derive(Default)]
pub struct Aligned {
    /// Each reference with its choices made. There are no rows at all if no reference has a mark.
    pub references: Rows<u32>,
    /// For each token of `references`, its index in the marked row.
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
    align_allowing([references, hypotheses], lexicon, conventions, Allowances::default(), runner)
}

/// As `align`. An optional word that is left out is still a `Delete` or an `Insert`, and a pair
/// with an optional word or a fragment merges no compounds.
pub fn align_allowing(
    [references, hypotheses]: [&Rows<u32>; 2],
    lexicon: &Lexicon,
    conventions: Conventions,
    allowances: Allowances,
    runner: &Runner,
) -> Result<Aligned> {
    let pairs = Pairs::of_tokens(references, hypotheses)?;
    let known = lexicon.len() as u32;
    let has_unknown_id = |rows: &Rows<u32>, last| {
        rows.items().iter().fold(false, |any, id| any | (known..=last).contains(id))
    };
    if has_unknown_id(references, CHOICE_OPEN - 1) || has_unknown_id(hypotheses, u32::MAX) {
        return Err(Error::UnknownToken);
    }
    let spellings =
        conventions.merge_compounds.then(|| Spellings::new(lexicon, conventions.parts_digits));
    let leniency = (allowances != Allowances::default())
        .then(|| Leniency::new(lexicon, allowances, conventions.costs));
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
                let leniency = leniency
                    .as_ref()
                    .filter(|marks| pair.iter().any(|side| marks.applies_to(side)));
                let task = Task {
                    row,
                    costs: conventions.costs,
                    spellings: spellings.as_ref(),
                    leniency,
                    runner,
                };
                if has_marks {
                    workspace.align_marked(pair, &task)?;
                    aligned.references.open_row().extend(tokens_at(&workspace.places, pair[0]));
                    aligned.references.end_row();
                    aligned.places.open_row().extend_from_slice(&workspace.places);
                    aligned.places.end_row();
                } else {
                    workspace.align_wording(pair, pair[0], &task)?;
                }
                aligned.ops.open_row().extend_from_slice(&workspace.ops);
                aligned.ops.end_row();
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
    leniency: Option<&'a Leniency>,
    runner: &'a Runner<'a>,
}

#[derive(Default)]
struct Workspace {
    aligner: Aligner,
    sclite: Sclite,
    graph: Graph,
    compounds: Compounds,
    table: Table,
    places: Vec<u32>,
    /// The tokens at `places`.
    wording: Vec<u32>,
    /// Places that the table gives, where the wording is already known.
    unused_places: Vec<u32>,
    ops: Vec<Op>,
}

impl Workspace {
    /// Sets `places` and `ops`.
    fn align_marked(
        &mut self,
        pair @ [reference, hypothesis]: [&[u32]; 2],
        task: &Task,
    ) -> Result<()> {
        if task.leniency.is_some() {
            return self.align_leniently(pair, task);
        }
        let unbalanced = Error::UnbalancedChoice { row: task.row };
        self.graph.build(reference, &mut self.places).ok_or(unbalanced)?;
        let mut wording = std::mem::take(&mut self.wording);
        wording.clear();
        wording.extend(tokens_at(&self.places, reference));
        if !self.graph.has_choices() {
            self.align_wording(pair, &wording, task)?;
        } else if task.costs == Costs::Sclite {
            let bound = self.bound([&wording, hypothesis], self.graph.nothings(), task)?;
            self.find_compounds(pair, task)?;
            let Self { graph, compounds, table, places, ops, .. } = self;
            let problem = pose(graph, compounds, hypothesis, bound, task)?;
            if table.solve(&problem, task.runner)? {
                table.trace(&problem, places, ops, task.runner)?;
            }
        } else {
            let bound = self.aligner.distance(&wording, hypothesis, task.runner)?;
            self.choose_first_cheapest_wording(pair, bound, task)?;
            wording.clear();
            wording.extend(tokens_at(&self.places, reference));
            // Each unbroken run stays a lone option, so that no compound crosses the edge of a choice.
            let mut marked = Vec::new();
            for run in self.places.chunk_by(|&place, &next| place + 1 == next) {
                marked.push(CHOICE_OPEN);
                marked.extend(tokens_at(run, reference));
                marked.push(CHOICE_CLOSE);
            }
            self.align_wording([&marked, hypothesis], &wording, task)?;
        }
        self.wording = wording;
        Ok(())
    }

    /// Sets `ops`, for a reference whose only reading is `wording`. Its marks only limit compounds.
    fn align_wording(
        &mut self,
        pair @ [marked, hypothesis]: [&[u32]; 2],
        wording: &[u32],
        task: &Task,
    ) -> Result<()> {
        if task.leniency.is_some() {
            return self.align_leniently(pair, task);
        }
        self.ops.clear();
        if wording == hypothesis {
            self.ops.resize(wording.len(), Op::Hit);
            return Ok(());
        }
        self.find_compounds(pair, task)?;
        let bound = match (task.costs, self.compounds.is_empty()) {
            (Costs::Unit, true) => {
                return self.aligner.align(wording, hypothesis, &mut self.ops, task.runner);
            }
            // Where merging saves nothing, the alignment stays jiwer's.
            (Costs::Unit, false) => {
                score_of(self.aligner.distance(wording, hypothesis, task.runner)? - 1)
            }
            (Costs::Sclite, true)
                if self.sclite.align(task.runner.level(), [wording, hypothesis], &mut self.ops) =>
            {
                return Ok(());
            }
            (Costs::Sclite, _) => self.bound([wording, hypothesis], 0, task)?,
        };
        let Self { aligner, graph, compounds, table, unused_places, ops, .. } = self;
        graph.build(marked, unused_places).ok_or(Error::UnbalancedChoice { row: task.row })?;
        let problem = pose(graph, compounds, hypothesis, bound, task)?;
        if table.solve(&problem, task.runner)? {
            return table.trace(&problem, unused_places, ops, task.runner);
        }
        ops.clear();
        aligner.align(wording, hypothesis, ops, task.runner)
    }

    /// Sets `places` and `ops`, from the whole table.
    fn align_leniently(&mut self, [reference, hypothesis]: [&[u32]; 2], task: &Task) -> Result<()> {
        let Self { graph, compounds, table, places, ops, .. } = self;
        graph.build(reference, places).ok_or(Error::UnbalancedChoice { row: task.row })?;
        compounds.clear();
        let bound = Prices::new(task.costs).gap * score_of(reference.len() + hypothesis.len());
        let problem = pose(graph, compounds, hypothesis, bound, task)?;
        table.solve(&problem, task.runner)?;
        table.trace(&problem, places, ops, task.runner)
    }

    /// Sets `ops` to an alignment at unit costs, which is fast, and returns the most it can cost.
    fn bound(&mut self, pair: [&[u32]; 2], nothings: usize, task: &Task) -> Result<Score> {
        self.ops.clear();
        self.aligner.align(pair[0], pair[1], &mut self.ops, task.runner)?;
        Ok(Prices::new(task.costs).ceiling(Counts::of(&self.ops), nothings))
    }

    /// Sets `places` to the first cheapest wording, where an earlier choice outranks a later one.
    ///
    /// A walk back meets the last choice first, so both sides are reversed. That also reverses
    /// the options of each choice.
    fn choose_first_cheapest_wording(
        &mut self,
        pair: [&[u32]; 2],
        bound: usize,
        task: &Task,
    ) -> Result<()> {
        self.find_compounds(pair, task)?;
        let Self { graph, compounds, table, places, .. } = self;
        let mirror = |&token: &u32| match token {
            CHOICE_OPEN => CHOICE_CLOSE,
            CHOICE_CLOSE => CHOICE_OPEN,
            _ => token,
        };
        let [reference, hypothesis]: [Vec<u32>; 2] =
            pair.map(|side| side.iter().rev().map(mirror).collect());
        compounds.mirror(pair.map(<[u32]>::len));
        graph.build(&reference, places).ok_or(Error::UnbalancedChoice { row: task.row })?;
        let problem = pose(graph, compounds, &hypothesis, score_of(bound), task)?;
        table.solve(&problem, task.runner)?;
        table.trace_later_options(&problem, places, task.runner)?;
        for place in places {
            *place = reference.len() as u32 - 1 - *place;
        }
        Ok(())
    }

    fn find_compounds(&mut self, pair: [&[u32]; 2], task: &Task) -> Result<()> {
        self.compounds.clear();
        task.spellings
            .map_or(Ok(()), |spellings| self.compounds.find(spellings, pair, task.row, task.runner))
    }
}

#[expect(clippy::cast_precision_loss, reason = "lengths are below 2^24")]
fn score_of(distance: usize) -> Score {
    distance as Score
}

fn pose<'a>(
    graph: &'a mut Graph,
    compounds: &'a mut Compounds,
    hypothesis: &'a [u32],
    bound: Score,
    task: &Task<'a>,
) -> Result<Problem<'a>> {
    let (prices, row) = (Prices::new(task.costs), task.row);
    compounds.place_in(graph);
    graph.measure(compounds.in_reference());
    compounds.measure(hypothesis.len());
    let spread = graph.length_spread() + compounds.length_spread();
    let width = ((bound / prices.gap) as usize + spread).min(hypothesis.len());
    if graph.len() as u64 * width as u64 > MAX_CELLS {
        return Err(Error::TooManyCells { row, limit: MAX_CELLS });
    }
    Ok(Problem { graph, hypothesis, compounds, prices, leniency: task.leniency, bound, width, row })
}
