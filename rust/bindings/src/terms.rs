//! Where a vocabulary's terms occur.

use numpy::{PyArray1, PyArray2, PyReadonlyArray1};
use pyo3::prelude::*;
use werdict_core::{Error, Rows, Runner, TermMatch, Terms};

use crate::batch::to_columns;
use crate::call::{run, to_python};
use crate::texts::row_numbers;
use crate::tokens::{Tokens, lengths_of};

#[pyclass(frozen, module = "werdict._core")]
pub struct TermMatches(pub Rows<TermMatch>);

#[pymethods]
impl TermMatches {
    #[new]
    fn new(py: Python<'_>, terms: &Tokens, texts: &Tokens, keep_nested: bool) -> PyResult<Self> {
        let find = |runner: &Runner| {
            Terms::new(&terms.0.ids_in(texts.0.lexicon())).find(texts.0.ids(), keep_nested, runner)
        };
        run(py, None, usize::MAX, find).map(Self)
    }

    #[staticmethod]
    #[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts lists by value")]
    fn concat(parts: Vec<PyRef<'_, Self>>) -> Self {
        Self(Rows::concat(parts.iter().map(|part| part.0.clone()).collect()))
    }

    fn take(&self, rows: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self(self.0.take(&row_numbers(rows, self.0.len())?)))
    }

    #[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts arrays by value")]
    fn filtered(&self, is_kept: PyReadonlyArray1<bool>) -> Self {
        let is_kept = is_kept.as_array();
        let (mut is_kept, mut kept) = (is_kept.iter(), Rows::default());
        for found in self.0.iter() {
            kept.open_row().extend(found.iter().filter(|_| is_kept.next() == Some(&true)));
            kept.end_row();
        }
        Self(kept)
    }

    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let all = self.0.items();
        let records = all.iter().map(|found| [found.start, found.stop, found.term].map(u64::from));
        to_columns(py, all.len(), records)
    }

    fn counts<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        lengths_of(py, &self.0)
    }

    fn spans<'py>(&self, py: Python<'py>, texts: &Tokens) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let fits = |(found, ids): (&[TermMatch], &[u32])| {
            found.iter().all(|at| at.tokens().end <= ids.len())
        };
        if self.0.len() != texts.0.ids().len() || !self.0.iter().zip(texts.0.ids().iter()).all(fits)
        {
            return Err(to_python(Error::Mismatch("the terms were found in other tokens")));
        }
        let rows: Vec<usize> =
            (0..self.0.len()).filter(|&row| !self.0.row(row).is_empty()).collect();
        let spans = run(py, None, usize::MAX, |runner| texts.0.spans(&rows, runner))?;
        let records = rows.iter().zip(spans.iter()).flat_map(|(&row, spans)| {
            self.0.row(row).iter().map(|found| {
                [spans[found.start as usize].start, spans[found.stop as usize - 1].end]
                    .map(u64::from)
            })
        });
        to_columns(py, self.0.items().len(), records)
    }
}
