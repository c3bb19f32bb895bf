//! Distances among the transcripts of each clip.

use numpy::{PyArray2, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::batch::{Threads, to_columns};
use crate::call::run;
use crate::pipeline::Pipeline;
use crate::texts::{Texts, effort_of};

#[pyfunction]
#[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts arrays by value")]
pub fn distances_to_others<'py>(
    py: Python<'py>,
    texts: &Texts,
    counts: PyReadonlyArray1<i64>,
    pipeline: &Pipeline,
    threads: Threads,
) -> PyResult<Bound<'py, PyArray2<i64>>> {
    let counts: Vec<usize> = counts.as_array().iter().map(|&count| count as usize).collect();
    let found = run(py, threads, 4 * effort_of(&*texts.column), |runner| {
        werdict_core::distances_to_others(&*texts.column, &counts, &pipeline.0, runner)
    })?;
    to_columns(py, found.len(), found.into_iter())
}
