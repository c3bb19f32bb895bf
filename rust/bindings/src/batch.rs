//! Distances, counts and alignments of a batch.

use std::num::NonZeroUsize;

use numpy::{PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use werdict_core::{Counts, Pairs, Runner, Side, batch};

use crate::call::{DETACHED_EFFORT, run, to_python};
use crate::lexicon::TokenRows;
use crate::op_rows::OpRows;
use crate::split::Split;
use crate::texts::TextsArgument;

type Threads = Option<NonZeroUsize>;

/// With a split, both sides are texts; without, they are `TokenRows`.
fn run_on_pairs<R: Send>(
    references: &Bound<'_, PyAny>,
    hypotheses: &Bound<'_, PyAny>,
    split: Option<&Bound<'_, Split>>,
    threads: Threads,
    work: impl FnOnce(Pairs, &Runner) -> werdict_core::Result<R> + Send,
) -> PyResult<R> {
    let texts;
    let pairs = if let Some(split) = split {
        texts = (
            TextsArgument::new(references, Side::Reference)?,
            TextsArgument::new(hypotheses, Side::Hypothesis)?,
        );
        Pairs::of_texts(texts.0.column(), texts.1.column(), split.get().0)
    } else {
        Pairs::of_tokens(
            &references.cast::<TokenRows>()?.get().0,
            &hypotheses.cast::<TokenRows>()?.get().0,
        )
    };
    let pairs = pairs.map_err(to_python)?;
    let mut effort = 0usize;
    for row in 0..pairs.len() {
        effort = effort.saturating_add(pairs.effort(row));
        if effort >= DETACHED_EFFORT {
            break;
        }
    }
    run(references.py(), threads, effort, |runner| work(pairs, runner))
}

/// `rows` records of `N` counts, as `N` contiguous columns.
pub fn to_columns<const N: usize>(
    py: Python<'_>,
    rows: usize,
    records: impl Iterator<Item = [u64; N]>,
) -> PyResult<Bound<'_, PyArray2<i64>>> {
    let columns = PyArray2::zeros(py, [N, rows], false);
    let mut writable = columns.try_readwrite()?;
    let cells = writable.as_slice_mut()?;
    records.enumerate().for_each(|(row, record)| {
        for (column, count) in record.into_iter().enumerate() {
            cells[column * rows + row] = count as i64;
        }
    });
    drop(writable);
    Ok(columns)
}

pub fn in_order(counts: Counts) -> [u64; 4] {
    [counts.hits, counts.substitutions, counts.deletions, counts.insertions]
}

#[pyfunction]
pub fn check_lengths(references: usize, hypotheses: usize) -> PyResult<()> {
    Pairs::check_lengths(references, hypotheses).map_err(to_python)
}

#[pyfunction]
#[pyo3(signature = (references, hypotheses, split = None, threads = None))]
pub fn total_distance(
    references: &Bound<'_, PyAny>,
    hypotheses: &Bound<'_, PyAny>,
    split: Option<&Bound<'_, Split>>,
    threads: Threads,
) -> PyResult<(u64, u64)> {
    let total = run_on_pairs(references, hypotheses, split, threads, batch::total_distance)?;
    Ok((total.errors, total.reference_length))
}

#[pyfunction]
#[pyo3(signature = (references, hypotheses, split = None, threads = None))]
pub fn total_counts(
    references: &Bound<'_, PyAny>,
    hypotheses: &Bound<'_, PyAny>,
    split: Option<&Bound<'_, Split>>,
    threads: Threads,
) -> PyResult<(u64, u64, u64, u64)> {
    Ok(in_order(run_on_pairs(references, hypotheses, split, threads, batch::total_counts)?).into())
}

#[pyfunction]
#[pyo3(signature = (references, hypotheses, split = None, threads = None))]
pub fn pair_distances<'py>(
    references: &Bound<'py, PyAny>,
    hypotheses: &Bound<'py, PyAny>,
    split: Option<&Bound<'py, Split>>,
    threads: Threads,
) -> PyResult<Bound<'py, PyArray2<i64>>> {
    let (rows, distances) =
        run_on_pairs(references, hypotheses, split, threads, |pairs, runner| {
            Ok((pairs.len(), batch::pair_distances(pairs, runner)?))
        })?;
    to_columns(references.py(), rows, distances.map(|pair| [pair.errors, pair.reference_length]))
}

#[pyfunction]
#[pyo3(signature = (references, hypotheses, split = None, threads = None))]
pub fn pair_counts<'py>(
    references: &Bound<'py, PyAny>,
    hypotheses: &Bound<'py, PyAny>,
    split: Option<&Bound<'py, Split>>,
    threads: Threads,
) -> PyResult<Bound<'py, PyArray2<i64>>> {
    let (rows, counts) = run_on_pairs(references, hypotheses, split, threads, |pairs, runner| {
        Ok((pairs.len(), batch::pair_counts(pairs, runner)?))
    })?;
    to_columns(references.py(), rows, counts.map(in_order))
}

#[pyfunction]
#[pyo3(signature = (references, hypotheses, split = None, threads = None))]
pub fn align(
    references: &Bound<'_, PyAny>,
    hypotheses: &Bound<'_, PyAny>,
    split: Option<&Bound<'_, Split>>,
    threads: Threads,
) -> PyResult<OpRows> {
    run_on_pairs(references, hypotheses, split, threads, batch::alignments).map(OpRows)
}
