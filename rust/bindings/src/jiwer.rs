//! jiwer's output lists, built here because there are millions of small objects in them.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyType};
use pyo3::{ffi, intern};
use werdict_core::Op;

use crate::lexicon::{Lexicon, TokenRows};
use crate::op_rows::OpRows;

/// Holds off the cycle collector, which would otherwise walk the growing result over and over.
struct CollectorPause<'py> {
    was_enabled: bool,
    _attached: Python<'py>,
}

impl<'py> CollectorPause<'py> {
    fn new(py: Python<'py>) -> Self {
        // SAFETY: `py` proves that this thread is attached, which is all the call needs.
        Self { was_enabled: unsafe { ffi::PyGC_Disable() } != 0, _attached: py }
    }
}

impl Drop for CollectorPause<'_> {
    fn drop(&mut self) {
        if self.was_enabled {
            // SAFETY: as above.
            unsafe { ffi::PyGC_Enable() };
        }
    }
}

#[pyfunction]
pub fn token_lists<'py>(
    py: Python<'py>,
    rows: &TokenRows,
    lexicon: &Lexicon,
) -> PyResult<Bound<'py, PyList>> {
    let tokens = lexicon.tokens(py)?;
    if rows.0.items().iter().max().is_some_and(|&id| id as usize >= tokens.len()) {
        return Err(PyValueError::new_err(werdict_core::Error::UnknownToken.to_string()));
    }
    let _pause = CollectorPause::new(py);
    let lists = PyList::empty(py);
    for ids in rows.0.iter() {
        lists.append(PyList::new(py, ids.iter().map(|&id| &tokens[id as usize]))?)?;
        py.check_signals()?;
    }
    Ok(lists)
}

#[pyfunction]
pub fn chunk_lists<'py>(
    ops: &OpRows,
    chunk_class: &Bound<'py, PyType>,
) -> PyResult<Bound<'py, PyList>> {
    let py = chunk_class.py();
    let new = chunk_class.getattr(intern!(py, "__new__"))?;
    let _pause = CollectorPause::new(py);
    let lists = PyList::empty(py);
    for row in ops.0.iter() {
        let chunks = PyList::empty(py);
        let (mut i, mut j) = (0, 0);
        for run in row.chunk_by(PartialEq::eq) {
            // `__init__` would only check what is true by construction, at three times the cost.
            let chunk = new.call1((chunk_class,))?;
            chunk.setattr(intern!(py, "type"), chunk_type(py, run[0]))?;
            chunk.setattr(intern!(py, "ref_start_idx"), i)?;
            i += if run[0] == Op::Insert { 0 } else { run.len() };
            chunk.setattr(intern!(py, "ref_end_idx"), i)?;
            chunk.setattr(intern!(py, "hyp_start_idx"), j)?;
            j += if run[0] == Op::Delete { 0 } else { run.len() };
            chunk.setattr(intern!(py, "hyp_end_idx"), j)?;
            chunks.append(chunk)?;
        }
        lists.append(chunks)?;
        py.check_signals()?;
    }
    Ok(lists)
}

fn chunk_type(py: Python<'_>, op: Op) -> &Bound<'_, PyString> {
    match op {
        Op::Insert => intern!(py, "insert"),
        Op::Delete => intern!(py, "delete"),
        Op::Substitute => intern!(py, "substitute"),
        Op::Hit | Op::JoinReference | Op::JoinHypothesis => intern!(py, "equal"),
    }
}
