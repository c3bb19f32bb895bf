//! Alignments as Python's objects and arrays.

use std::sync::OnceLock;

use numpy::PyArray1;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PySlice, PyString, PyTuple, PyType};
use werdict_core::{Alignments, FormOf, Rows, Runner, Span, Text, View};

use crate::call::run;
use crate::jiwer::word_lists;
use crate::objects::{PlainClass, Slot, set_attribute, tuple_of_class};
use crate::strings::{from_utf8, text_of};
use crate::texts::{Texts, check_row, to_string};
use crate::tokens::lengths_of;

/// A run of errors as its words on each side, and how often it was made.
pub type Confusion<'py> = (Vec<Bound<'py, PyString>>, Vec<Bound<'py, PyString>>, u64);
type Word<'py> = Option<Bound<'py, PyString>>;
type Place<'py> = Option<Bound<'py, PyAny>>;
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

/// Returns one row as Python's `Alignment`. Its operations know only their types so far, and the
/// first has `whence`, from which Python gets the rest.
pub fn ops<'py>(
    alignments: &Alignments,
    row: usize,
    whence: Bound<'py, PyTuple>,
    op_class: &Bound<'py, PyType>,
    types: &Bound<'py, PyTuple>,
    container: &Bound<'py, PyType>,
) -> PyResult<Bound<'py, PyAny>> {
    let class = PlainClass::new(op_class)?;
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

/// Gives the operations that `ops` made all their other fields.
pub fn describe_ops(
    alignments: &Alignments,
    ops: &Bound<'_, PyTuple>,
    row: usize,
    form_of: Option<&Bound<'_, PyAny>>,
) -> PyResult<()> {
    let py = ops.py();
    check_row(row, alignments.len())?;
    let (steps, words) =
        run_with_form_of(py, form_of, 100 * alignments.ops().row(row).len(), |form_of, runner| {
            let (mut view, mut steps) =
                (View::new(alignments, vec![row], form_of, runner)?, Vec::new());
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

/// Returns the steps of all rows as arrays.
pub fn step_columns<'py>(
    py: Python<'py>,
    alignments: &Alignments,
    form_of: Option<&Bound<'_, PyAny>>,
) -> PyResult<Bound<'py, PyDict>> {
    let (columns, words) = run_with_form_of(py, form_of, usize::MAX, |form_of, runner| {
        let mut view = View::new(alignments, (0..alignments.len()).collect(), form_of, runner)?;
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
            (PyArray1::from_vec(py, ids), lengths_of(py, &spans), PyArray1::from_iter(py, bounds)),
        )?;
    }
    Ok(fields)
}

/// Returns the `most` commonest runs of errors.
pub fn confusions<'py>(
    py: Python<'py>,
    alignments: &Alignments,
    most: usize,
    effort: usize,
) -> PyResult<Vec<Confusion<'py>>> {
    let mut view = View::without_spans(alignments);
    let all = run(py, None, effort, |runner| view.confusions(runner))?;
    let spell = |words: &Vec<u32>| -> PyResult<Vec<_>> {
        words.iter().map(|&word| view.spell(word, |word| from_utf8(py, word))).collect()
    };
    let fields = all.iter().take(most).map(|confusion| {
        let [reference, hypothesis] = confusion.words.each_ref().map(spell);
        Ok((reference?, hypothesis?, confusion.count))
    });
    fields.collect()
}

/// Returns a list of words for each row of each side.
pub fn words_of_sides<'py>(
    py: Python<'py>,
    alignments: &Alignments,
) -> PyResult<[Bound<'py, PyList>; 2]> {
    let (mut view, mut steps) = (View::without_spans(alignments), Vec::new());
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

/// Does what `run` does, for work that may call Python's `form_of` to normalize a text.
pub fn run_with_form_of<R: Send>(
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
