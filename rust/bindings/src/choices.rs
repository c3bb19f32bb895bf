//! sclite's alternatives, as Python's `Alternatives`.

use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use werdict_core::read::{self, ChoiceFault, Part};

use crate::columns::{Column, borrow, check_length, read_floats};
use crate::content::ReadFault;

type Object<'py> = Bound<'py, PyAny>;

/// A string or, if the parts hold a choice, what `alternatives` makes of them.
fn text<'py>(parts: &[Part], alternatives: &Object<'py>) -> PyResult<Object<'py>> {
    let py = alternatives.py();
    let tuple = |items: PyResult<Vec<_>>| Ok(PyTuple::new(py, items?)?.into_any());
    let part = |part: &Part| match part {
        Part::Text(words) => Ok(PyString::new(py, words).into_any()),
        Part::Choice(options) => tuple(options.iter().map(|it| text(it, alternatives)).collect()),
    };
    match parts {
        [] => Ok(PyString::new(py, "").into_any()),
        [only @ Part::Text(_)] => part(only),
        _ => alternatives.call1((tuple(parts.iter().map(part).collect())?,)),
    }
}

fn raise((row, fault): (usize, ChoiceFault)) -> PyErr {
    let kind = match fault {
        ChoiceFault::TooDeep => "too deep",
        ChoiceFault::NotOpened => "not opened",
        ChoiceFault::NotClosed => "not closed",
        ChoiceFault::EmptyOption => "empty",
    };
    ReadFault::new_err((kind, row, 0, 0))
}

#[pyfunction]
#[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts a list as a Vec")]
pub fn read_braces<'py>(
    texts: Vec<String>,
    alternatives: &Object<'py>,
) -> PyResult<Vec<Object<'py>>> {
    let read = |(row, written): (usize, &String)| {
        text(&read::read_braces(written).map_err(|fault| raise((row, fault)))?, alternatives)
    };
    texts.iter().enumerate().map(read).collect()
}

#[pyfunction]
#[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts a list as a Vec")]
pub fn ctm_choices<'py>(
    words: Column,
    tracks: Vec<u32>,
    starts: Column,
    alternatives: &Object<'py>,
) -> PyResult<(Vec<usize>, Vec<Object<'py>>)> {
    let (words, starts) = (borrow(words)?, read_floats(starts)?);
    check_length(words.column().len(), tracks.len())?;
    check_length(starts.len(), tracks.len())?;
    let rows = read::ctm_choices(words.column(), &tracks, &starts).map_err(raise)?;
    rows.iter().map(|(row, parts)| Ok((*row, text(parts, alternatives)?))).collect()
}
