//! Distances among the transcripts of each clip.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::batch::Threads;
use crate::call::run;
use crate::tokens::Tokens;

#[pyfunction]
#[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts arrays by value")]
pub fn distances_to_others<'py>(
    py: Python<'py>,
    tokens: &Tokens,
    counts: PyReadonlyArray1<i64>,
    threads: Threads,
) -> PyResult<Bound<'py, PyArray1<i64>>> {
    let counts: Vec<usize> = counts.as_array().iter().map(|&count| count as usize).collect();
    let sums = run(py, threads, usize::MAX, |runner| {
        werdict_core::distances_to_others(&tokens.0, &counts, runner)
    })?;
    Ok(PyArray1::from_iter(py, sums.into_iter().map(|sum| sum as i64)))
}
