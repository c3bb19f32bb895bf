//! Tokens as ids that hold across texts.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyString;
use werdict_core::Rows;

use crate::call::{DETACHED_EFFORT, run, to_python};
use crate::split::{self, Split};
use crate::strings::{from_utf8, with_utf8};
use crate::texts::TextsArgument;

#[pyclass(module = "werdict._core")]
#[derive(Default)]
pub struct Lexicon(pub werdict_core::Lexicon);

#[pymethods]
impl Lexicon {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn encode(
        &mut self,
        texts: &Bound<'_, PyAny>,
        split: &Split,
        side: &str,
    ) -> PyResult<TokenRows> {
        let side = split::side(side)?;
        let argument = TextsArgument::new(texts, side)?;
        let column = argument.column();
        let effort = (0..column.len().min(DETACHED_EFFORT / 32))
            .map(|row| 32 + column.get(row).stored_len())
            .sum();
        run(texts.py(), None, effort, |runner| self.0.encode(column, split.0, side, runner))
            .map(TokenRows)
    }

    fn encode_lists(&mut self, token_lists: &Bound<'_, PyAny>) -> PyResult<TokenRows> {
        let mut rows = Rows::default();
        for (row, tokens) in token_lists.try_iter()?.enumerate() {
            for token in tokens?.try_iter()? {
                let token = token?.cast_into::<PyString>().map_err(|_| {
                    PyTypeError::new_err(format!("a token in row {row} is not a string"))
                })?;
                rows.open_row().push(with_utf8(&token, |bytes| self.0.intern(bytes))?);
            }
            rows.end_row();
            token_lists.py().check_signals()?;
        }
        Ok(TokenRows(rows))
    }

    pub fn tokens<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyString>>> {
        (0..self.0.len() as u32)
            .map(|id| self.0.with_token(id, |token| from_utf8(py, token)))
            .collect()
    }
}

#[pyclass(frozen, module = "werdict._core")]
pub struct TokenRows(pub Rows<u32>);

#[pymethods]
impl TokenRows {
    #[new]
    #[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts arrays by value")]
    fn new(ids: PyReadonlyArray1<u32>, offsets: PyReadonlyArray1<i64>) -> PyResult<Self> {
        let offsets = offsets.as_array().iter().map(|&offset| offset as usize).collect();
        Rows::new(ids.as_array().to_vec(), offsets).map(Self).map_err(to_python)
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn row(&self, row: usize) -> PyResult<&[u32]> {
        checked_row(&self.0, row)
    }

    fn ids<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u32>> {
        PyArray1::from_slice(py, self.0.items())
    }

    fn offsets<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        offsets_of(py, &self.0)
    }
}

pub fn check_row(row: usize, rows: usize) -> PyResult<()> {
    if row >= rows {
        return Err(PyIndexError::new_err(format!("there is no row {row}")));
    }
    Ok(())
}

pub fn checked_row<T>(rows: &Rows<T>, row: usize) -> PyResult<&[T]> {
    check_row(row, rows.len()).map(|()| rows.row(row))
}

pub fn offsets_of<'py, T>(py: Python<'py>, rows: &Rows<T>) -> Bound<'py, PyArray1<i64>> {
    PyArray1::from_iter(py, rows.offsets().iter().map(|&offset| offset as i64))
}
