//! Packed alignments.

use numpy::{PyArray1, PyArray2};
use pyo3::prelude::*;
use werdict_core::{Counts, Op, Rows};

use crate::batch::{in_order, to_columns};
use crate::lexicon::{checked_row, offsets_of};

#[pyclass(frozen, module = "werdict._core")]
pub struct OpRows(pub Rows<Op>);

#[pymethods]
impl OpRows {
    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn row(&self, row: usize) -> PyResult<Vec<u8>> {
        Ok(checked_row(&self.0, row)?.iter().map(|&op| op as u8).collect())
    }

    fn ops<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u8>> {
        PyArray1::from_iter(py, self.0.items().iter().map(|&op| op as u8))
    }

    fn offsets<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        offsets_of(py, &self.0)
    }

    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        to_columns(py, self.0.len(), self.0.iter().map(Counts::of).map(in_order))
    }
}
