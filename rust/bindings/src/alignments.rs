//! The alignments of a batch, and what is counted from them.

use numpy::{PyArray1, PyArray2, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyList, PyTuple, PyType};
use werdict_core::general::{Allowances, Conventions};
use werdict_core::{Choices, Counts, FAILURES, Op, Side, find_suspects};

use crate::batch::{Columns, Sums, Threads, in_order, to_columns};
use crate::call::{run, to_python};
use crate::jiwer::chunk_lists;
use crate::options::{self, conventions};
use crate::pipeline::Pipeline;
use crate::strings::{prefetch, prefetch_start};
use crate::terms::TermMatches;
use crate::texts::{Texts, effort_of, row_numbers, shared_texts};
use crate::tokens::Tokens;
use crate::views::{self, Confusion, run_with_form_of};

#[pyclass(frozen, module = "werdict._core")]
pub struct Alignments(pub werdict_core::Alignments);

type Values = (Vec<bool>, [Texts; 2], Vec<usize>, (Vec<usize>, Texts));
type Suspect = (usize, (usize, usize), (usize, usize), Vec<u32>);
/// Alignments, their packed counts, the sums of those, the references' fingerprints, and whether
/// any text has a script that is written without spaces.
type Counted<'py> = (Alignments, Bound<'py, PyAny>, Sums, Bound<'py, PyBytes>, bool);
type Outcomes<'py> = (Bound<'py, PyArray1<bool>>, Bound<'py, PyArray2<i64>>);

/// The fields of `Choices`.
pub type ChoiceFields<'py> = (Bound<'py, PyAny>, PyRef<'py, Tokens>, Vec<Vec<u32>>, Vec<u32>);

/// Converts Python's `Choices` to the core's.
pub fn read_choices<'a>(
    (texts, pieces, layout, starts): &'a ChoiceFields,
) -> PyResult<Choices<'a>> {
    let (texts, layout) = (shared_texts(texts, Side::Reference)?, layout.iter().cloned().collect());
    Ok(Choices { texts, pieces: &pieces.0, layout, starts: starts.clone() })
}

#[pymethods]
impl Alignments {
    #[new]
    #[pyo3(signature = (references, hypotheses, costs = "unit", compounds = None, threads = None))]
    fn new(
        py: Python<'_>,
        references: &Tokens,
        hypotheses: &Tokens,
        costs: &str,
        compounds: Option<&str>,
        threads: Threads,
    ) -> PyResult<Self> {
        let sides = [references.0.clone(), hypotheses.0.clone()];
        Self::of_tokens(py, sides, conventions(costs, compounds)?, threads)
    }

    #[staticmethod]
    fn of_texts<'py>(
        references: &Bound<'py, PyAny>,
        hypotheses: &Bound<'py, PyAny>,
        pipeline: &Pipeline,
        rules: (PyBackedStr, Option<PyBackedStr>, Threads),
    ) -> PyResult<Counted<'py>> {
        let (py, (costs, compounds, threads)) = (references.py(), rules);
        // Their lengths are not known yet, and the two would otherwise be waited for in turn.
        for text in [references, hypotheses] {
            prefetch(text.as_ptr(), 0);
            prefetch_start(text.as_ptr(), 255);
        }
        let (first, second, fingerprints) =
            pipeline.encode_pair(references, hypotheses, threads)?;
        let conventions = conventions(&costs, compounds.as_deref())?;
        let alignments = Self::of_tokens(py, [first.0, second.0], conventions, threads)?;
        let (counts, sums) = alignments.packed_counts(py, threads)?;
        let has_unspaced = alignments.has_unspaced();
        Ok((alignments, counts, sums, fingerprints, has_unspaced))
    }

    #[staticmethod]
    #[pyo3(signature = (choices, hypotheses, costs, compounds, threads, marks = (false, false)))]
    #[expect(clippy::needless_pass_by_value, reason = "PyO3 makes the argument for this call")]
    fn of_choices(
        choices: ChoiceFields,
        hypotheses: &Tokens,
        costs: &str,
        compounds: Option<&str>,
        threads: Threads,
        marks: (bool, bool),
    ) -> PyResult<Self> {
        let (py, conventions) = (choices.0.py(), conventions(costs, compounds)?);
        let allowances = Allowances { optional_words: marks.0, fragments: marks.1 };
        let choices = read_choices(&choices)?;
        run(py, threads, 16 * effort_of(&*choices.texts), |runner| {
            choices.align(&hypotheses.0, conventions, allowances, runner)
        })
        .map(Self)
    }

    #[staticmethod]
    fn favouring_terms(
        py: Python<'_>,
        references: &Tokens,
        hypotheses: &Tokens,
        in_references: &TermMatches,
        in_hypotheses: &TermMatches,
    ) -> PyResult<Self> {
        let (sides, matches) =
            ([&references.0, &hypotheses.0], [&in_references.0, &in_hypotheses.0]);
        run(py, None, usize::MAX, |runner| {
            werdict_core::Alignments::favouring_terms(sides, matches, runner)
        })
        .map(Self)
    }

    #[staticmethod]
    #[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts lists by value")]
    fn concat(parts: Vec<PyRef<'_, Self>>) -> PyResult<Self> {
        let parts: Vec<_> = parts.iter().map(|part| &part.0).collect();
        werdict_core::Alignments::concat(&parts).map(Self).map_err(to_python)
    }

    #[staticmethod]
    fn restored(state: &Bound<'_, PyDict>) -> PyResult<Self> {
        crate::stored::restore(state).map(Self)
    }

    fn stored<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        crate::stored::store(py, &self.0)
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    #[getter]
    fn references(&self) -> Tokens {
        Tokens(self.0.sides()[0].clone())
    }

    #[getter]
    fn hypotheses(&self) -> Tokens {
        Tokens(self.0.sides()[1].clone())
    }

    fn with_sides(&self, references: &Tokens, hypotheses: &Tokens) -> PyResult<Self> {
        self.0.with_sides([&references.0, &hypotheses.0]).map(Self).map_err(to_python)
    }

    fn take(&self, rows: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self(self.0.take(&row_numbers(rows, self.0.len())?)))
    }

    #[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts arrays by value")]
    fn by_error(&self, wanted: PyReadonlyArray1<bool>) -> PyResult<Self> {
        let (py, wanted) = (wanted.py(), wanted.as_array().to_vec());
        run(py, None, usize::MAX, |runner| self.0.by_error(&wanted, runner)).map(Self)
    }

    #[pyo3(signature = (threads = None))]
    fn counts<'py>(
        &self,
        py: Python<'py>,
        threads: Threads,
    ) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let counts = run(py, threads, self.effort(), |runner| self.0.counts(runner))?;
        to_columns(py, self.0.len(), counts.map(in_order))
    }

    fn packed_counts<'py>(
        &self,
        py: Python<'py>,
        threads: Threads,
    ) -> PyResult<(Bound<'py, PyAny>, Sums)> {
        let mut columns = Columns::new(self.0.len());
        let counts = run(py, threads, self.effort(), |runner| self.0.counts(runner))?;
        columns.set(0, counts.map(in_order));
        columns.into_python(py)
    }

    fn has_unspaced(&self) -> bool {
        self.0.sides()[0].lexicon().has_unspaced()
    }

    fn total_counts(&self, py: Python<'_>) -> PyResult<Sums> {
        let counts = run(py, None, self.effort(), |runner| self.0.counts(runner))?;
        Ok(in_order(counts.sum::<Counts>()).into())
    }

    fn insertions_in_runs<'py>(
        &self,
        py: Python<'py>,
        shortest: usize,
    ) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_iter(
            py,
            self.0.count_in_runs(Op::Insert, shortest).map(|count| count as i64),
        )
    }

    fn failures<'py>(&self, py: Python<'py>, is_by_word: bool) -> PyResult<Bound<'py, PyDict>> {
        let rows = run(py, None, 4 * self.effort(), |runner| self.0.failures(is_by_word, runner))?;
        let column = |kind: usize| PyArray1::from_iter(py, rows.iter().map(|row| row[kind]));
        FAILURES.into_iter().zip((0..).map(column)).into_py_dict(py)
    }

    fn written_instead(&self, py: Python<'_>, matches: &TermMatches) -> PyResult<Texts> {
        run(py, None, self.effort(), |runner| self.0.written_instead(&matches.0, runner))
            .map(Texts::from)
    }

    #[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts arrays by value")]
    fn values<'py>(
        &self,
        py: Python<'py>,
        languages: Vec<String>,
        of_rows: PyReadonlyArray1<usize>,
    ) -> PyResult<([TermMatches; 2], Bound<'py, PyArray1<i64>>)> {
        let of_rows = of_rows.as_array().to_vec();
        let (doubtful, right) =
            run(py, None, usize::MAX, |runner| self.0.values(&languages, &of_rows, runner))?;
        let right = PyArray1::from_iter(py, right.into_iter().map(|row| row as i64));
        Ok((doubtful.map(TermMatches), right))
    }

    fn value_outcomes(
        &self,
        py: Python<'_>,
        said: &TermMatches,
        heard: &TermMatches,
    ) -> PyResult<Values> {
        let found = run(py, None, 8 * self.effort(), |runner| {
            self.0.value_outcomes([&said.0, &heard.0], runner)
        })?;
        let invented = (found.invented.0, found.invented.1.into());
        Ok((found.is_right, found.missed.map(Texts::from), found.wrong_rows, invented))
    }

    #[staticmethod]
    #[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts lists by value")]
    fn suspects(py: Python<'_>, systems: Vec<PyRef<'_, Self>>) -> PyResult<Vec<Suspect>> {
        let systems: Vec<_> = systems.iter().map(|system| &system.0).collect();
        let found = run(py, None, usize::MAX, |runner| find_suspects(&systems, runner))?;
        let ends = |range: std::ops::Range<usize>| (range.start, range.end);
        Ok(found
            .into_iter()
            .map(|it| (it.row, ends(it.tokens), ends(it.steps), it.heard))
            .collect())
    }

    fn term_outcomes<'py>(
        &self,
        py: Python<'py>,
        side: &str,
        matches: &TermMatches,
    ) -> PyResult<Outcomes<'py>> {
        let outcomes = self.0.term_outcomes(options::side(side)?, &matches.0).map_err(to_python)?;
        let rows = to_columns(py, self.0.len(), outcomes.rows.into_iter())?;
        Ok((PyArray1::from_vec(py, outcomes.is_intact), rows))
    }

    fn closeness(
        &self,
        py: Python<'_>,
        matches: &TermMatches,
        form_of: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<(Texts, Texts, Texts, Vec<u64>)> {
        let found = run_with_form_of(py, form_of, usize::MAX, |form_of, runner| {
            self.0.closeness(&matches.0, form_of, runner)
        })?;
        Ok((found.terms.into(), found.parts.into(), found.tokens.into(), found.cuts))
    }

    fn ops<'py>(
        slf: &Bound<'py, Self>,
        row: usize,
        op_class: &Bound<'py, PyType>,
        types: &Bound<'py, PyTuple>,
        container: &Bound<'py, PyType>,
        form_of: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let whence = (slf, row, form_of).into_pyobject(slf.py())?;
        if form_of.is_none() {
            // SAFETY: the tuple is alive. It can be in no cycle, so the collector would untrack it
            // too, but only after its own passes over it.
            unsafe { pyo3::ffi::PyObject_GC_UnTrack(whence.as_ptr().cast()) };
        }
        views::ops(&slf.get().0, row, whence, op_class, types, container)
    }

    fn describe_ops(
        &self,
        ops: &Bound<'_, PyTuple>,
        row: usize,
        form_of: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<()> {
        views::describe_ops(&self.0, ops, row, form_of)
    }

    #[pyo3(signature = (form_of = None))]
    fn step_columns<'py>(
        &self,
        py: Python<'py>,
        form_of: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        views::step_columns(py, &self.0, form_of)
    }

    fn confusions<'py>(&self, py: Python<'py>, most: usize) -> PyResult<Vec<Confusion<'py>>> {
        views::confusions(py, &self.0, most, self.effort())
    }

    fn word_lists<'py>(&self, py: Python<'py>) -> PyResult<[Bound<'py, PyList>; 2]> {
        views::words_of_sides(py, &self.0)
    }

    fn chunk_lists<'py>(&self, chunk_class: &Bound<'py, PyType>) -> PyResult<Bound<'py, PyList>> {
        chunk_lists(&self.0, chunk_class)
    }
}

impl Alignments {
    /// Aligns each row of two sides.
    fn of_tokens(
        py: Python<'_>,
        sides: [werdict_core::Tokens; 2],
        conventions: Conventions,
        threads: Threads,
    ) -> PyResult<Self> {
        let effort =
            sides.iter().map(|side| 32 * side.ids().len() + 50 * side.ids().items().len()).sum();
        run(py, threads, effort, |runner| werdict_core::Alignments::new(sides, conventions, runner))
            .map(Self)
    }

    /// Estimates the nanoseconds that a pass over these alignments takes.
    fn effort(&self) -> usize {
        8 * self.0.len() + 2 * self.0.ops().items().len()
    }
}
