//! The look-ups by which the rows of two files are paired, and their pairing is checked.

use pyo3::buffer::PyBuffer;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use werdict_core::{Side, read};

use crate::call::run;
use crate::content::{Numbers, integers};
use crate::texts::TextsArgument;

type Column<'a, 'py> = &'a Bound<'py, PyAny>;

fn borrow<'a>(column: Column<'a, '_>) -> PyResult<TextsArgument<'a>> {
    TextsArgument::new(column, Side::Reference)
}

#[pyfunction]
pub fn first_untidy(ids: Column) -> PyResult<Option<usize>> {
    Ok(read::first_untidy(borrow(ids)?.column()))
}

#[pyfunction]
pub fn first_difference(first: Column, second: Column) -> PyResult<Option<usize>> {
    Ok(read::first_difference(borrow(first)?.column(), borrow(second)?.column()))
}

#[pyfunction]
#[pyo3(signature = (ids, ignore_case = false))]
pub fn first_repeat(ids: Column, ignore_case: bool) -> PyResult<Option<(usize, usize)>> {
    Ok(read::first_repeat(borrow(ids)?.column(), ignore_case))
}

#[pyfunction]
#[pyo3(signature = (wanted, ids, ignore_case = false))]
pub fn find_rows(wanted: Column, ids: Column, ignore_case: bool) -> PyResult<Vec<Option<usize>>> {
    Ok(read::find_rows(borrow(wanted)?.column(), borrow(ids)?.column(), ignore_case))
}

#[pyfunction]
#[pyo3(signature = (labels, starts = None))]
#[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts a list as a Vec")]
pub fn rows_by_label<'py>(
    py: Python<'py>,
    labels: Vec<Bound<'py, PyAny>>,
    starts: Option<Column<'_, 'py>>,
) -> PyResult<Vec<Numbers<'py>>> {
    let labels = labels.iter().map(borrow).collect::<PyResult<Vec<_>>>()?;
    let columns: Vec<_> = labels.iter().map(TextsArgument::column).collect();
    let floats = |starts: Column| match PyBuffer::<f64>::get(starts) {
        Ok(buffer) => buffer.to_vec(py),
        Err(_) => starts.extract(),
    };
    let starts = starts.map(floats).transpose()?;
    let lengths = columns.iter().map(|column| column.len()).chain(starts.as_ref().map(Vec::len));
    if lengths.clone().min() != lengths.max() {
        return Err(PyValueError::new_err("the columns differ in length"));
    }
    read::group_rows(&columns, starts.as_deref()).iter().map(|rows| integers(py, rows)).collect()
}

#[pyfunction]
pub fn likeness(first: Column, second: Column) -> PyResult<Vec<(f64, usize)>> {
    Ok(read::likeness(borrow(first)?.column(), borrow(second)?.column()))
}

#[pyfunction]
pub fn nearest(samples: Column, texts: Column) -> PyResult<Vec<(usize, f64, f64, usize)>> {
    let (py, samples, texts) = (samples.py(), borrow(samples)?, borrow(texts)?);
    let (samples, texts) = (samples.column(), texts.column());
    let found = run(py, None, 1000 * texts.len(), |runner| read::nearest(samples, texts, runner))?;
    Ok(found.iter().map(|it| (it.row, it.likeness, it.inexact_likeness, it.copies)).collect())
}
