//! The alignments of a batch, and the views of them.

use std::sync::OnceLock;

use numpy::{PyArray1, PyArray2, PyReadonlyArray1};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyList, PySlice, PyString, PyTuple, PyType};
use werdict_core::general::{Allowances, Conventions};
use werdict_core::{
    Choices, Counts, FAILURES, FormOf, Op, Rows, Runner, Side, Span, Text, View, find_suspects,
};

use crate::batch::{Columns, Sums, Threads, in_order, to_columns};
use crate::call::{run, to_python};
use crate::jiwer::{chunk_lists, word_lists};
use crate::objects::{PlainClass, Slot, set_attribute, tuple_of_class};
use crate::options::{self, conventions};
use crate::pipeline::Pipeline;
use crate::strings::{from_utf8, prefetch, prefetch_start, text_of};
use crate::terms::TermMatches;
use crate::texts::{Texts, check_row, effort_of, row_numbers, shared_texts, to_string};
use crate::tokens::{Tokens, lengths_of};

#[pyclass(frozen, module = "werdict._core")]
pub struct Alignments(pub werdict_core::Alignments);

type Run<'py> = (Vec<Bound<'py, PyString>>, Vec<Bound<'py, PyString>>, u64);
type Values = (Vec<bool>, [Texts; 2], Vec<usize>, (Vec<usize>, Texts));
type Suspect = (usize, (usize, usize), (usize, usize), Vec<u32>);
type Word<'py> = Option<Bound<'py, PyString>>;
type Place<'py> = Option<Bound<'py, PyAny>>;
/// Alignments, their packed counts, the sums of those, the references' fingerprints, and whether
/// any text has a script that is written without spaces.
type Counted<'py> = (Alignments, Bound<'py, PyAny>, Sums, Bound<'py, PyBytes>, bool);
/// The arguments of Python's `Op` between its type and its `src`.
type OpFields<'py> = (
    Word<'py>,
    Word<'py>,
    Option<usize>,
    Option<usize>,
    Place<'py>,
    Place<'py>,
    bool,
    bool,
    bool,
    bool,
);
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
        let (py, class, alignments) = (slf.py(), PlainClass::new(op_class)?, &slf.get().0);
        check_row(row, alignments.len())?;
        let [type_slot, src_slot, row_slot] = Slot::all(op_class, [c"type", c"src", c"_row"])?;
        let mut ops = Vec::with_capacity(alignments.ops().row(row).len());
        for step in alignments.steps(row) {
            let op = class.instance([])?;
            // SAFETY: the operation was just made from that class.
            unsafe { type_slot.fill(&op, types.get_item(step.kind as usize)?) };
            ops.push(op);
        }
        if let Some(first) = ops.first() {
            let whence = (slf, row, form_of).into_pyobject(py)?;
            if form_of.is_none() {
                // SAFETY: the tuple is alive. It can be in no cycle, so the collector would untrack
                // it too, but only after its own passes over it.
                unsafe { pyo3::ffi::PyObject_GC_UnTrack(whence.as_ptr().cast()) };
            }
            // SAFETY: the operation was just made from that class.
            unsafe { row_slot.fill(first, whence.into_any()) };
        }
        let whole = tuple_of_class(container, ops)?;
        for op in whole.iter_borrowed() {
            // SAFETY: these are the same operations, which have not been handed out.
            unsafe { src_slot.fill(&op, whole.clone().into_any()) };
        }
        Ok(whole.into_any())
    }

    fn describe_ops(
        &self,
        py: Python<'_>,
        ops: &Bound<'_, PyTuple>,
        row: usize,
        form_of: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<()> {
        check_row(row, self.0.len())?;
        let (steps, words) =
            run_with_form_of(py, form_of, 100 * self.0.ops().row(row).len(), |form_of, runner| {
                let (mut view, mut steps) =
                    (View::new(&self.0, vec![row], form_of, runner)?, Vec::new());
                view.describe(0, &mut steps);
                let spell = |word: Option<u32>| word.map(|word| view.spell(word, <[u8]>::to_vec));
                let words: Vec<_> = steps.iter().map(|step| step.words.map(spell)).collect();
                Ok((steps, words))
            })?;
        for ((described, words), op) in steps.into_iter().zip(words).zip(ops) {
            let (step, has) = (described.step, words.each_ref().map(Option::is_some));
            let [reference, hypothesis] =
                words.map(|word| word.map(|word| from_utf8(py, &word)).transpose());
            let index = |side: usize| has[side].then_some(step.tokens[side].start);
            let place = |side: usize| {
                let Span { start, end } = described.spans[side];
                has[side].then(|| py.get_type::<PySlice>().call1((start, end))).transpose()
            };
            let [left, right] = step.part.unwrap_or_default().is_cut;
            // A part is no token, so it has no index.
            let indexes = (index(0), index(1).filter(|_| step.part.is_none()));
            let fields: OpFields = (
                reference?,
                hypothesis?,
                indexes.0,
                indexes.1,
                place(0)?,
                place(1)?,
                left,
                right,
                false,
                false,
            );
            set_attribute(&op, intern!(py, "_fields"), fields.into_pyobject(py)?.as_any())?;
        }
        Ok(())
    }

    #[pyo3(signature = (form_of = None))]
    fn step_columns<'py>(
        &self,
        py: Python<'py>,
        form_of: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (columns, words) = run_with_form_of(py, form_of, usize::MAX, |form_of, runner| {
            let mut view = View::new(&self.0, (0..self.0.len()).collect(), form_of, runner)?;
            view.marks_cuts = true;
            Ok((view.columns(runner)?, view.into_words()))
        })?;
        let fields = PyDict::new(py);
        fields.set_item("words", Texts::from(words))?;
        fields.set_item("counts", lengths_of(py, &columns.kinds))?;
        let kinds = columns.kinds.items().iter().map(|&kind| kind as u8);
        fields.set_item("kinds", PyArray1::from_iter(py, kinds))?;
        for ((name, ids), spans) in
            ["references", "hypotheses"].into_iter().zip(columns.words).zip(columns.spans)
        {
            let bounds = spans.items().iter().flat_map(|span| [span.start, span.end]);
            fields.set_item(
                name,
                (
                    PyArray1::from_vec(py, ids),
                    lengths_of(py, &spans),
                    PyArray1::from_iter(py, bounds),
                ),
            )?;
        }
        Ok(fields)
    }

    fn confusions<'py>(&self, py: Python<'py>, most: usize) -> PyResult<Vec<Run<'py>>> {
        let mut view = View::without_spans(&self.0);
        let all = run(py, None, self.effort(), |runner| view.confusions(runner))?;
        let spell = |words: &Vec<u32>| -> PyResult<Vec<_>> {
            words.iter().map(|&word| view.spell(word, |word| from_utf8(py, word))).collect()
        };
        let fields = all.iter().take(most).map(|confusion| {
            let [reference, hypothesis] = confusion.words.each_ref().map(spell);
            Ok((reference?, hypothesis?, confusion.count))
        });
        fields.collect()
    }

    fn word_lists<'py>(&self, py: Python<'py>) -> PyResult<[Bound<'py, PyList>; 2]> {
        let (mut view, mut steps) = (View::without_spans(&self.0), Vec::new());
        let mut sides: [Rows<u32>; 2] = Default::default();
        for row in 0..view.len() {
            view.describe(row, &mut steps);
            for (side, words) in sides.iter_mut().enumerate() {
                words.open_row().extend(steps.iter().filter_map(|step| step.words[side]));
                words.end_row();
            }
        }
        let words =
            (0..view.word_count() as u32).map(|word| view.spell(word, |word| from_utf8(py, word)));
        let words = words.collect::<PyResult<Vec<_>>>()?;
        Ok([word_lists(py, &words, sides[0].iter())?, word_lists(py, &words, sides[1].iter())?])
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

/// Does what `run` does, for work that may call Python's `form_of` to normalize a text.
fn run_with_form_of<R: Send>(
    py: Python<'_>,
    form_of: Option<&Bound<'_, PyAny>>,
    effort: usize,
    work: impl FnOnce(FormOf, &Runner) -> werdict_core::Result<R> + Send,
) -> PyResult<R> {
    let (form_of, raised) = (form_of.map(|function| function.clone().unbind()), OnceLock::new());
    let ask = |text: &[u32]| {
        let Some(form_of) = form_of.as_ref().filter(|_| raised.get().is_none()) else {
            return text.to_vec();
        };
        let answer = Python::try_attach(|py| {
            let form = form_of.bind(py).call1((to_string(py, Text::Ucs4(text))?,))?;
            Ok(text_of(form.cast()?)?.to_points())
        });
        answer
            .and_then(|form| form.map_err(|error: PyErr| raised.set(error)).ok())
            .unwrap_or_default()
    };
    let result = run(py, None, effort, |runner| work(&ask, runner));
    raised.into_inner().map_or(result, Err)
}
