//! Bootstrap sums.

use numpy::{PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::call::run;

#[pyfunction]
#[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts arrays by value")]
pub fn resampled_sums<'py>(
    py: Python<'py>,
    columns: PyReadonlyArray2<f64>,
    draws: Vec<usize>,
    seed: u64,
) -> PyResult<Bound<'py, PyArray2<f64>>> {
    // Copied, because another thread may write to the array once the interpreter is released.
    let columns: Vec<Vec<f64>> =
        columns.as_array().outer_iter().map(|column| column.to_vec()).collect();
    let columns: Vec<&[f64]> = columns.iter().map(Vec::as_slice).collect();
    let effort = draws.iter().copied().fold(0, usize::saturating_add);
    let sums = run(py, None, effort, |runner| {
        werdict_core::resampled_sums(&columns, &draws, seed, runner)
    })?;
    Ok(PyArray2::from_vec2(py, &sums)?)
}
