//! Rows of tokens.

use std::sync::Arc;

use numpy::{PyArray1, PyArray2};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use werdict_core::{Lexicon, OwnedTexts, Rows, SharedTexts, Side, Span, Text, Texts as _};

use crate::batch::to_columns;
use crate::call::{run, to_python};
use crate::jiwer::word_lists;
use crate::pipeline::Pipeline;
use crate::strings::{from_utf8, with_utf8};
use crate::texts::{Texts, check_row, effort_of, row_numbers, shared_texts};

#[pyclass(frozen, module = "werdict._core")]
pub struct Tokens(pub werdict_core::Tokens);

#[pymethods]
impl Tokens {
    #[staticmethod]
    fn from_lists(token_lists: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (mut lexicon, mut ids, mut texts) =
            (Lexicon::default(), Rows::default(), OwnedTexts::default());
        for (row, tokens) in token_lists.try_iter()?.enumerate() {
            for token in tokens?.try_iter()? {
                let token = token?.cast_into::<PyString>().map_err(|_| {
                    PyTypeError::new_err(format!("a token in row {row} is not a string"))
                })?;
                ids.open_row().push(with_utf8(&token, |bytes| lexicon.intern(bytes))?);
            }
            ids.end_row();
            texts.push(Text::Utf8(&[]));
            token_lists.py().check_signals()?;
        }
        let mut spans = Rows::default();
        spans.append_mapped(&ids, |_| Span::default());
        let tokens = werdict_core::Tokens::listed(Arc::new(lexicon), ids, Arc::new(texts), spans);
        tokens.map(Self).map_err(to_python)
    }

    #[staticmethod]
    #[pyo3(signature = (texts, spans = None))]
    fn cut(texts: &Bound<'_, PyAny>, spans: Option<Vec<Vec<(u32, u32)>>>) -> PyResult<Self> {
        let column = shared_texts(texts, Side::Reference)?;
        let row = |spans: Vec<_>| spans.into_iter().map(|(start, end)| Span { start, end });
        let spans = spans.map(|rows| rows.into_iter().map(row).collect());
        let effort = effort_of(&*column);
        run(texts.py(), None, effort, |runner| werdict_core::Tokens::cut(column, spans, runner))
            .map(Self)
    }

    #[staticmethod]
    #[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts lists by value")]
    fn concat(groups: [Vec<PyRef<'_, Self>>; 2]) -> (Self, Self) {
        let [first, second] =
            groups.each_ref().map(|group| group.iter().map(|part| &part.0).collect::<Vec<_>>());
        werdict_core::Tokens::concat([&first, &second]).map(Self).into()
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn lexicon(&self) -> Texts {
        self.0.lexicon().texts().into()
    }

    fn has_unspaced(&self) -> bool {
        self.0.lexicon().has_unspaced()
    }

    fn texts(&self) -> Texts {
        Texts::from(Arc::new(self.0.clone()) as SharedTexts)
    }

    fn ids<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u32>> {
        PyArray1::from_slice(py, self.0.ids().items())
    }

    fn lengths<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        lengths_of(py, self.0.ids())
    }

    fn to_lists<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        word_lists(py, &spellings(py, self.0.lexicon())?, self.0.ids().iter())
    }

    fn spans(&self, py: Python<'_>, row: usize) -> PyResult<Vec<(u32, u32)>> {
        check_row(row, self.0.len())?;
        let effort = 16 * self.0.stored_len(row);
        let spans = run(py, None, effort, |runner| self.0.spans(&[row], runner))?;
        Ok(spans.items().iter().map(|span| (span.start, span.end)).collect())
    }

    fn joined(&self, py: Python<'_>) -> PyResult<Texts> {
        run(py, None, 16 * effort_of(&self.0), |runner| self.0.joined(runner)).map(Texts::from)
    }

    fn spelled(&self) -> Texts {
        self.0.spelled().into()
    }

    fn shown_in(&self, texts: &Bound<'_, PyAny>) -> PyResult<Self> {
        let shared = shared_texts(texts, Side::Reference)?;
        run(texts.py(), None, 16 * effort_of(&self.0), |runner| self.0.shown_in(shared, runner))
            .map(Self)
    }

    fn respaced(&self, py: Python<'_>, terms: &Self) -> PyResult<Self> {
        run(py, None, 4 * effort_of(&self.0), |runner| self.0.respaced(&terms.0, runner)).map(Self)
    }

    fn expanded(&self, py: Python<'_>, table: &Self) -> PyResult<Self> {
        run(py, None, effort_of(&self.0), |runner| self.0.expanded(&table.0, runner)).map(Self)
    }

    fn respelled(&self, table: &Self) -> PyResult<Self> {
        self.0.respelled(&table.0).map(Self).map_err(to_python)
    }

    #[pyo3(signature = (originals, pipeline = None))]
    fn placed_in(
        &self,
        originals: &Bound<'_, PyAny>,
        pipeline: Option<&Pipeline>,
    ) -> PyResult<Self> {
        let originals = shared_texts(originals, Side::Reference)?;
        self.0
            .placed_in(originals, pipeline.map(|each| each.0.clone()))
            .map(Self)
            .map_err(to_python)
    }

    fn reconciled_rows<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        let rows = (0..self.0.len()).filter(|&row| self.0.may_be_reconciled(row));
        PyArray1::from_iter(py, rows.map(|row| row as i64))
    }

    fn replacing(&self, rows: &Bound<'_, PyAny>, others: &Self) -> PyResult<Self> {
        self.0.replacing(&row_numbers(rows, self.0.len())?, &others.0).map(Self).map_err(to_python)
    }

    fn take(&self, rows: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self(self.0.take(&row_numbers(rows, self.0.len())?)))
    }
}

#[pyfunction]
#[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts lists by value")]
pub fn count_marks<'py>(
    py: Python<'py>,
    references: &Tokens,
    hypotheses: &Tokens,
    forms: &Tokens,
    is_mark: Vec<bool>,
) -> PyResult<Bound<'py, PyArray2<i64>>> {
    let (sides, forms) = ([references.0.ids(), hypotheses.0.ids()], forms.0.ids().items());
    let rows = run(py, None, effort_of(&references.0), |runner| {
        werdict_core::count_marks(sides, forms, &is_mark, runner)
    })?;
    let records =
        rows.iter().map(|row| [row.in_reference, row.in_hypothesis, row.paired, row.correct]);
    to_columns(py, rows.len(), records)
}

/// Returns the lexicon's tokens as Python strings, by id.
pub fn spellings<'py>(py: Python<'py>, lexicon: &Lexicon) -> PyResult<Vec<Bound<'py, PyString>>> {
    (0..lexicon.len() as u32)
        .map(|id| lexicon.with_token(id, |token| from_utf8(py, token)))
        .collect()
}

/// Returns the length of each row as a NumPy array.
pub fn lengths_of<'py, T>(py: Python<'py>, rows: &Rows<T>) -> Bound<'py, PyArray1<i64>> {
    PyArray1::from_iter(py, rows.iter().map(|row| row.len() as i64))
}
