//! What a file's words show: which are speakers' labels or ids, and whether rows are in order.
#![expect(clippy::needless_pass_by_value, reason = "PyO3 extracts a list as a Vec")]

use pyo3::prelude::*;
use werdict_core::read::{self, Examined, Finding, LabelledFile, Unlabelled};

use crate::call::run;
use crate::columns::{Column, Numbers, borrow, check_length, integers, labels};
use crate::texts::{Texts, TextsArgument};

/// The problem, its examples, the formats that could read the lines, and whether it is faint.
type FindingFields = (String, Vec<String>, Vec<&'static str>, bool);
/// The texts, whether they may have labels and are timed, and the cues and voices.
type FileFields<'py> = (Bound<'py, PyAny>, bool, bool, Option<Vec<u32>>, Option<Bound<'py, PyAny>>);
type UnlabelledFields<'py> = (Texts, Option<Bound<'py, PyAny>>, Numbers<'py>, Vec<String>);

fn fields(finding: Finding) -> FindingFields {
    let examples = finding.examples.into_iter().map(str::to_owned).collect();
    (finding.problem, examples, finding.formats, finding.is_faint)
}

fn borrowed(lines: &[String]) -> Vec<&str> {
    lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty()).collect()
}

#[pyfunction]
pub fn examine_lines(lines: Vec<String>) -> (Option<&'static str>, Option<FindingFields>) {
    match read::examine(&borrowed(&lines)) {
        Examined::Plain => (None, None),
        Examined::Keyed(format) => (Some(format), None),
        Examined::Doubtful(finding) => (None, Some(fields(finding))),
    }
}

#[pyfunction]
pub fn examine_beside_ids(lines: Vec<String>, format: &str) -> Option<FindingFields> {
    read::beside_ids(&borrowed(&lines), if format == "trn" { "trn" } else { "kaldi" }).map(fields)
}

#[pyfunction]
pub fn examine_together(files: Vec<Vec<String>>) -> Option<FindingFields> {
    read::examine_together(&Vec::from_iter(files.iter().map(|lines| borrowed(lines)))).map(fields)
}

#[pyfunction]
pub fn are_fields_spoken(
    lines: Vec<String>,
    others: Vec<Vec<String>>,
    speech: Vec<Bound<PyAny>>,
) -> PyResult<bool> {
    let speech = speech.iter().map(borrow).collect::<PyResult<Vec<_>>>()?;
    let speech: Vec<_> = speech.iter().map(TextsArgument::column).collect();
    let others: Vec<_> = others.iter().map(|lines| borrowed(lines)).collect();
    Ok(read::are_fields_spoken(&borrowed(&lines), &others, &speech))
}

#[pyfunction]
pub fn find_unspoken(lines: Vec<String>, others: Vec<Vec<String>>) -> Option<FindingFields> {
    let others: Vec<_> = others.iter().map(|lines| borrowed(lines)).collect();
    read::find_unspoken(&borrowed(&lines), &others).map(fields)
}

#[pyfunction]
pub fn without_labels<'py>(
    py: Python<'py>,
    inputs: Vec<Vec<FileFields<'py>>>,
) -> PyResult<Vec<Option<UnlabelledFields<'py>>>> {
    let mut columns = Vec::new();
    for (texts, .., voices) in inputs.iter().flatten() {
        columns.push((borrow(texts)?, voices.as_ref().map(borrow).transpose()?));
    }
    let mut files = Vec::new();
    for ((_, may_have_labels, is_timed, cues, _), (texts, voices)) in
        inputs.iter().flatten().zip(&columns)
    {
        let (texts, voices) = (texts.column(), voices.as_ref().map(TextsArgument::column));
        check_length(cues.as_ref().map_or(texts.len(), Vec::len), texts.len())?;
        check_length(voices.unwrap_or(texts).len(), texts.len())?;
        let (may_have_labels, is_timed, cues) = (*may_have_labels, *is_timed, cues.clone());
        files.push(LabelledFile { texts, may_have_labels, is_timed, cues, voices });
    }
    let effort = files.iter().map(|file| 100 * file.texts.len()).sum();
    let mut files = files.into_iter();
    let inputs: Vec<Vec<_>> =
        inputs.iter().map(|own| files.by_ref().take(own.len()).collect()).collect();
    let converted = |file: Unlabelled| {
        Ok((file.texts.into(), labels(py, file.speakers)?, integers(py, &file.firsts)?, file.names))
    };
    let found = run(py, None, effort, |runner| read::without_labels(&inputs, runner))?;
    found.into_iter().flatten().map(|file| file.map(converted).transpose()).collect()
}

#[pyfunction]
pub fn find_misfit(
    references: Column,
    hypotheses: Column,
) -> PyResult<Option<(usize, usize, bool)>> {
    let (py, references, hypotheses) = (references.py(), borrow(references)?, borrow(hypotheses)?);
    let (references, hypotheses) = (references.column(), hypotheses.column());
    let effort = 1000 * references.len();
    let misfit = run(py, None, effort, |runner| read::find_misfit(references, hypotheses, runner))?;
    Ok(misfit.map(|misfit| (misfit.row, misfit.partner, misfit.is_shift)))
}
