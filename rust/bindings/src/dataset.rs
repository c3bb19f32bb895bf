//! What `Dataset` needs beyond distances: rewritten rows, term matches and error alignments.

use numpy::{PyArray1, PyArray2, PyReadonlyArray1};
use pyo3::prelude::*;
use werdict_core::error_align::{HypothesisSpan, Letters, Sound, error_alignments};
use werdict_core::{Rows, TermMatch, Terms, alignments_favouring_terms};

use crate::batch::to_columns;
use crate::call::run;
use crate::lexicon::{TokenRows, checked_row, offsets_of};
use crate::op_rows::OpRows;

#[pyfunction]
pub fn expand(py: Python<'_>, rows: &TokenRows, table: &TokenRows) -> PyResult<TokenRows> {
    run(py, None, 2 * rows.0.items().len(), |runner| {
        werdict_core::expand(&rows.0, &table.0, runner)
    })
    .map(TokenRows)
}

#[pyclass(frozen, module = "werdict._core")]
pub struct TermMatches(Rows<TermMatch>);

#[pymethods]
impl TermMatches {
    #[new]
    fn new(
        py: Python<'_>,
        terms: &TokenRows,
        texts: &TokenRows,
        keep_nested: bool,
    ) -> PyResult<Self> {
        run(py, None, usize::MAX, |runner| Terms::new(&terms.0).find(&texts.0, keep_nested, runner))
            .map(Self)
    }

    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let all = self.0.items();
        let records = all.iter().map(|found| [found.start, found.stop, found.term].map(u64::from));
        to_columns(py, all.len(), records)
    }

    fn offsets<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        offsets_of(py, &self.0)
    }
}

#[pyfunction]
pub fn align_favouring_terms(
    py: Python<'_>,
    references: &TokenRows,
    hypotheses: &TokenRows,
    said: &TermMatches,
    heard: &TermMatches,
) -> PyResult<OpRows> {
    run(py, None, usize::MAX, |runner| {
        alignments_favouring_terms([&references.0, &hypotheses.0], [&said.0, &heard.0], runner)
    })
    .map(OpRows)
}

#[pyclass(frozen, module = "werdict._core")]
pub struct HeardRows(Rows<HypothesisSpan>);

fn fields(heard: &HypothesisSpan) -> [u32; 6] {
    let [left, right] = heard.is_cut.map(u32::from);
    [heard.first_token, heard.start, heard.last_token, heard.stop, left, right]
}

#[pymethods]
impl HeardRows {
    fn row(&self, row: usize) -> PyResult<Vec<[u32; 6]>> {
        Ok(checked_row(&self.0, row)?.iter().map(fields).collect())
    }
}

#[pyfunction]
#[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts arrays by value")]
pub fn error_align(
    references: &TokenRows,
    hypotheses: &TokenRows,
    anchors: &OpRows,
    wanted: PyReadonlyArray1<bool>,
    letters: &TokenRows,
    sounds: &[u8],
) -> PyResult<(OpRows, HeardRows)> {
    let sound = |code: &u8| match code {
        b'c' => Sound::Consonant,
        b'v' => Sound::Vowel,
        _ => Sound::Other,
    };
    let sounds: Vec<Sound> = sounds.iter().map(sound).collect();
    let letters = Letters { of_token: &letters.0, sounds: &sounds };
    let (py, wanted) = (wanted.py(), wanted.as_array().to_vec());
    let aligned = run(py, None, usize::MAX, |runner| {
        error_alignments([&references.0, &hypotheses.0], &anchors.0, &wanted, &letters, runner)
    })?;
    Ok((OpRows(aligned.ops), HeardRows(aligned.spans)))
}
