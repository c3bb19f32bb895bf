//! The look-ups by which the rows of two files are paired, and their pairing is checked.

use pyo3::prelude::*;
use werdict_core::read;

use crate::call::run;
use crate::columns::{Column, Numbers, borrow, check_length, integers, read_floats};
use crate::texts::TextsArgument;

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

/// Borrows columns that must each have `rows` rows.
fn borrow_all<'a>(
    columns: &'a [Bound<'_, PyAny>],
    rows: usize,
) -> PyResult<Vec<TextsArgument<'a>>> {
    let columns = columns.iter().map(borrow).collect::<PyResult<Vec<_>>>()?;
    columns.iter().try_for_each(|column| check_length(column.column().len(), rows))?;
    Ok(columns)
}

#[pyfunction]
#[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts a list as a Vec")]
pub fn number_rows<'py>(
    py: Python<'py>,
    rows: usize,
    labels: Vec<Bound<'py, PyAny>>,
) -> PyResult<(Numbers<'py>, Numbers<'py>)> {
    let labels = borrow_all(&labels, rows)?;
    let (numbers, firsts) =
        read::number_rows(&Vec::from_iter(labels.iter().map(TextsArgument::column)));
    Ok((integers(py, &numbers)?, integers(py, &firsts)?))
}

#[pyfunction]
#[pyo3(signature = (rows, labels, starts = None))]
#[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts a list as a Vec")]
pub fn group_rows<'py>(
    py: Python<'py>,
    rows: usize,
    labels: Vec<Bound<'py, PyAny>>,
    starts: Option<Column<'_, 'py>>,
) -> PyResult<Vec<Numbers<'py>>> {
    let labels = borrow_all(&labels, rows)?;
    let columns: Vec<_> = labels.iter().map(TextsArgument::column).collect();
    let starts = starts.map(read_floats).transpose()?;
    check_length(starts.as_ref().map_or(rows, Vec::len), rows)?;
    let groups = read::group_rows(rows, &columns, starts.as_deref());
    groups.iter().map(|rows| integers(py, rows)).collect()
}

#[pyfunction]
pub fn likeness(first: Column, second: Column) -> PyResult<Vec<f64>> {
    Ok(read::likeness(borrow(first)?.column(), borrow(second)?.column()))
}

#[pyfunction]
pub fn count_copied(samples: Column, texts: Column) -> PyResult<usize> {
    let (py, samples, texts) = (samples.py(), borrow(samples)?, borrow(texts)?);
    let (samples, texts) = (samples.column(), texts.column());
    let found = run(py, None, 1000 * texts.len(), |runner| read::nearest(samples, texts, runner))?;
    Ok(found.iter().filter(|neighbour| neighbour.copies > 0).count())
}
