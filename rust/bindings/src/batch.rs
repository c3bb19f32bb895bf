//! Distances and counts of a batch, found without keeping its tokens.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use werdict_core::batch::PairScore;
use werdict_core::{Counts, Pairs, Runner, Side, batch, in_one_lexicon};

use crate::borrowed_lists::run_on_borrowed;
use crate::call::{DETACHED_EFFORT, run, to_python};
use crate::pipeline::Pipeline;
use crate::texts::TextsArgument;
use crate::tokens::Tokens;

/// Hits, substitutions, deletions and insertions.
pub type Sums = (u64, u64, u64, u64);

pub type Threads = Option<NonZeroUsize>;

/// Runs `work` on the pairs of two sides. With a pipeline, both sides are texts; without, they are
/// `Tokens`.
fn run_on_pairs<R: Send>(
    references: &Bound<'_, PyAny>,
    hypotheses: &Bound<'_, PyAny>,
    pipeline: Option<&Bound<'_, Pipeline>>,
    threads: Threads,
    work: impl Fn(Pairs, &Runner) -> werdict_core::Result<R> + Sync,
) -> PyResult<R> {
    let (texts, tokens);
    let pairs = if let Some(pipeline) = pipeline {
        let sides = [references, hypotheses];
        if let Some(result) = run_on_borrowed(sides, &pipeline.get().0, threads, &work)? {
            return Ok(result);
        }
        texts = (
            TextsArgument::new(references, Side::Reference)?,
            TextsArgument::new(hypotheses, Side::Hypothesis)?,
        );
        Pairs::of_texts(texts.0.column(), texts.1.column(), &pipeline.get().0)
    } else {
        let sides = [references.cast::<Tokens>()?, hypotheses.cast::<Tokens>()?];
        tokens = in_one_lexicon(sides.map(|side| &side.get().0));
        Pairs::of_tokens(tokens[0].ids(), tokens[1].ids())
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

/// Transposes `rows` records of `N` counts into `N` contiguous columns.
pub fn to_columns<const N: usize>(
    py: Python<'_>,
    rows: usize,
    records: impl Iterator<Item = [u64; N]>,
) -> PyResult<Bound<'_, PyArray2<i64>>> {
    let mut columns = Columns::new(rows);
    columns.set(0, records);
    columns.into_array(py)
}

/// Returns hits, substitutions, deletions and insertions, in the order that Python expects.
pub fn in_order(counts: Counts) -> [u64; 4] {
    [counts.hits, counts.substitutions, counts.deletions, counts.insertions]
}

#[pyfunction]
pub fn check_lengths(references: usize, hypotheses: usize) -> PyResult<()> {
    Pairs::check_lengths(references, hypotheses).map_err(to_python)
}

#[pyfunction]
#[pyo3(signature = (references, hypotheses, pipeline = None, threads = None))]
pub fn total_distance(
    references: &Bound<'_, PyAny>,
    hypotheses: &Bound<'_, PyAny>,
    pipeline: Option<&Bound<'_, Pipeline>>,
    threads: Threads,
) -> PyResult<(u64, u64)> {
    let total = run_on_pairs(references, hypotheses, pipeline, threads, batch::total_distance)?;
    Ok((total.errors, total.reference_length))
}

#[pyfunction]
#[pyo3(signature = (references, hypotheses, pipeline = None, threads = None))]
pub fn total_counts(
    references: &Bound<'_, PyAny>,
    hypotheses: &Bound<'_, PyAny>,
    pipeline: Option<&Bound<'_, Pipeline>>,
    threads: Threads,
) -> PyResult<Sums> {
    Ok(in_order(run_on_pairs(references, hypotheses, pipeline, threads, batch::total_counts)?)
        .into())
}

#[pyfunction]
#[pyo3(signature = (references, hypotheses, pipeline = None, threads = None))]
pub fn pair_distances<'py>(
    references: &Bound<'py, PyAny>,
    hypotheses: &Bound<'py, PyAny>,
    pipeline: Option<&Bound<'py, Pipeline>>,
    threads: Threads,
) -> PyResult<Bound<'py, PyArray2<i64>>> {
    let (rows, distances) =
        run_on_pairs(references, hypotheses, pipeline, threads, |pairs, runner| {
            Ok((pairs.len(), batch::pair_distances(pairs, runner)?))
        })?;
    to_columns(references.py(), rows, distances.map(|pair| [pair.errors, pair.reference_length]))
}

/// For fewer rows than this, making an array takes a fair share of the call.
const FEWEST_ARRAY_ROWS: usize = 64;

/// Each row's `N` counts, as a column for each, and their sums.
pub struct Columns<const N: usize> {
    cells: Vec<i64>,
    sums: [u64; N],
}

impl<const N: usize> Columns<N> {
    /// Makes room for so many rows, each of which must then be set.
    pub fn new(rows: usize) -> Self {
        // NumPy's own zeros let go of the interpreter, which aborts a daemon thread at exit. The
        // allocator is quick to give many zeros, but slow to give a few.
        let filler = if rows < FEWEST_ARRAY_ROWS { -1 } else { 0 };
        Self { cells: vec![filler; N * rows], sums: [0; N] }
    }

    /// Sets the rows from `first` on.
    pub fn set(&mut self, first: usize, records: impl Iterator<Item = [u64; N]>) {
        let (rows, mut sums) = (self.cells.len() / N, self.sums);
        records.enumerate().for_each(|(row, record)| {
            for (column, count) in record.into_iter().enumerate() {
                self.cells[column * rows + first + row] = count as i64;
                sums[column] += count;
            }
        });
        self.sums = sums;
    }

    fn into_array(self, py: Python<'_>) -> PyResult<Bound<'_, PyArray2<i64>>> {
        let rows = self.cells.len() / N;
        PyArray1::from_vec(py, self.cells).reshape([N, rows])
    }
}

/// The columns of the counts that `in_order` gives.
impl Columns<4> {
    /// Returns an array of shape (4, rows), or for a few rows its bytes, and the sums.
    pub fn into_python(self, py: Python<'_>) -> PyResult<(Bound<'_, PyAny>, Sums)> {
        let sums = self.sums.into();
        let counts = if self.cells.len() / 4 < FEWEST_ARRAY_ROWS {
            let bytes = PyBytes::new_with(py, 8 * self.cells.len(), |bytes| {
                let cells = bytes.as_chunks_mut().0.iter_mut().zip(&self.cells);
                cells.for_each(|(bytes, cell)| *bytes = cell.to_ne_bytes());
                Ok(())
            });
            bytes?.into_any()
        } else {
            self.into_array(py)?.into_any()
        };
        Ok((counts, sums))
    }
}

/// The counts, their sums, the references' fingerprints, and whether any text has a script that is
/// written without spaces.
type PairCounts<'py> = (Bound<'py, PyAny>, Sums, Bound<'py, PyBytes>, bool);

#[pyfunction]
#[pyo3(signature = (references, hypotheses, pipeline = None, threads = None))]
pub fn pair_counts<'py>(
    references: &Bound<'py, PyAny>,
    hypotheses: &Bound<'py, PyAny>,
    pipeline: Option<&Bound<'py, Pipeline>>,
    threads: Threads,
) -> PyResult<PairCounts<'py>> {
    // Each thread writes its own rows, so that no pass over them all is left for one.
    let score = |pairs: Pairs, runner: &Runner| {
        let found = Mutex::new((Columns::new(pairs.len()), vec![[0; 4]; pairs.len()], false));
        batch::pair_scores(pairs, runner, |first, scores| {
            let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
            let (columns, fingerprints, has_unspaced) = &mut *found;
            columns.set(first, scores.iter().map(PairScore::counts).map(in_order));
            for (fingerprint, score) in fingerprints[first..].iter_mut().zip(scores) {
                *fingerprint = score.fingerprint.to_le_bytes();
                *has_unspaced |= score.has_unspaced;
            }
        })?;
        Ok(found.into_inner().unwrap_or_else(PoisonError::into_inner))
    };
    let (columns, fingerprints, has_unspaced) =
        run_on_pairs(references, hypotheses, pipeline, threads, score)?;
    let py = references.py();
    let (counts, sums) = columns.into_python(py)?;
    Ok((counts, sums, PyBytes::new(py, fingerprints.as_flattened()), has_unspaced))
}
