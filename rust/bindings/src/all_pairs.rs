//! The transcript of each clip that is closest to the others.

use numpy::{PyArray2, PyReadonlyArray1};
use pyo3::prelude::*;
use werdict_core::Closest;

use crate::batch::{Threads, to_columns};
use crate::call::{run, to_python};
use crate::pipeline::Pipeline;
use crate::texts::{Texts, effort_of};

#[pyfunction]
#[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts arrays by value")]
pub fn closest_by_distance<'py>(
    py: Python<'py>,
    texts: &Texts,
    counts: PyReadonlyArray1<i64>,
    pipeline: &Pipeline,
    threads: Threads,
) -> PyResult<Bound<'py, PyArray2<i64>>> {
    let counts = to_sizes(&counts);
    // A few texts in a wide clip can still be much work.
    let widest = counts.iter().copied().max().unwrap_or(0);
    let effort = effort_of(&*texts.column).saturating_mul(widest.max(4));
    let found = run(py, threads, effort, |runner| {
        werdict_core::closest_by_distance(&*texts.column, &counts, &pipeline.0, runner)
    })?;
    to_table(py, &found)
}

#[pyfunction]
#[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts arrays by value")]
pub fn closest_by_errors<'py>(
    py: Python<'py>,
    errors: PyReadonlyArray1<i64>,
    lengths: PyReadonlyArray1<i64>,
    counts: PyReadonlyArray1<i64>,
) -> PyResult<Bound<'py, PyArray2<i64>>> {
    let both = errors.as_array().into_iter().zip(lengths.as_array());
    let transcripts = Vec::from_iter(both.map(|(&errors, &length)| [errors as u64, length as u64]));
    let found = werdict_core::closest_by_errors(&transcripts, &to_sizes(&counts));
    to_table(py, &found.map_err(to_python)?)
}

fn to_sizes(counts: &PyReadonlyArray1<i64>) -> Vec<usize> {
    counts.as_array().iter().map(|&count| count as usize).collect()
}

fn to_table<'py>(py: Python<'py>, found: &[Closest]) -> PyResult<Bound<'py, PyArray2<i64>>> {
    to_columns(py, found.len(), found.iter().map(|it| [it.index, it.errors, it.others_length]))
}
