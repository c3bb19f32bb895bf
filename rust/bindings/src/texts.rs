//! A column of transcripts, checked and held for the core.

use std::sync::Arc;

use numpy::{PyArray1, PyReadonlyArray1, PyUntypedArray};
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use werdict_core::{Error, OwnedTexts, SharedTexts, Side, TakenTexts, Text};

use crate::arrow::ArrowStrings;
use crate::call::{DETACHED_EFFORT, to_python};
use crate::options;
use crate::strings::{Strings, column_of_one, from_utf8, prefetch_start, text_of};

#[pyclass(frozen, sequence, module = "werdict._core")]
pub struct Texts {
    pub column: SharedTexts,
    /// The same column, if it is of Python's strings, which can then be handed back uncopied.
    strings: Option<Arc<Strings>>,
    side: Side,
}

impl From<SharedTexts> for Texts {
    fn from(column: SharedTexts) -> Self {
        Self { column, strings: None, side: Side::Reference }
    }
}

impl From<OwnedTexts> for Texts {
    fn from(texts: OwnedTexts) -> Self {
        Self::from(Arc::new(texts) as SharedTexts)
    }
}

#[pymethods]
impl Texts {
    #[new]
    fn new(values: &Bound<'_, PyAny>, side: &str) -> PyResult<Self> {
        let side = options::side(side)?;
        let strings = Arc::new(Strings::read(values, side)?);
        Ok(Self { column: strings.clone(), strings: Some(strings), side })
    }

    #[staticmethod]
    fn from_arrow(column: &Bound<'_, PyAny>, side: &str) -> PyResult<Self> {
        let side = options::side(side)?;
        Ok(Self { column: Arc::new(ArrowStrings::read(column, side)?), strings: None, side })
    }

    /// The texts of rows that are each a list, a tuple or an array, and how many each row has.
    #[staticmethod]
    fn from_lists<'py>(
        rows: &Bound<'py, PyList>,
        side: &str,
    ) -> PyResult<(Self, Bound<'py, PyArray1<i64>>)> {
        let (py, side) = (rows.py(), options::side(side)?);
        let as_list = |row: Bound<'py, PyAny>| {
            if row.is_exact_instance_of::<PyList>() {
                Ok(row.cast_into()?)
            } else if row.is_instance_of::<PyTuple>() || row.is_instance_of::<PyUntypedArray>() {
                Ok(py.get_type::<PyList>().call1((row,))?.cast_into()?)
            } else {
                Err(PyTypeError::new_err("each row must be a list, a tuple or an array"))
            }
        };
        let lists: Vec<Bound<PyList>> = rows.iter().map(as_list).collect::<PyResult<_>>()?;
        let counts = PyArray1::from_iter(py, lists.iter().map(|list| list.len() as i64));
        let strings = Arc::new(Strings::read_lists(py, &lists, side)?);
        Ok((Self { column: strings.clone(), strings: Some(strings), side }, counts))
    }

    /// Those rows, as strings.
    fn pick<'py>(&self, rows: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyString>>> {
        let (py, rows) = (rows.py(), row_numbers(rows, self.__len__())?);
        match &self.strings {
            Some(strings) => Ok(rows.into_iter().map(|row| strings.string(py, row)).collect()),
            None => rows.into_iter().map(|row| self.__getitem__(py, row)).collect(),
        }
    }

    fn __len__(&self) -> usize {
        self.column.len()
    }

    fn __getitem__<'py>(&self, py: Python<'py>, row: usize) -> PyResult<Bound<'py, PyString>> {
        check_row(row, self.__len__())?;
        match &self.strings {
            Some(strings) => Ok(strings.string(py, row)),
            None => to_string(py, self.column.get(row))
                .map_err(|_| to_python(Error::InvalidUtf8 { side: self.side, row })),
        }
    }

    fn to_list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let list = PyList::empty(py);
        for row in 0..self.__len__() {
            list.append(self.__getitem__(py, row)?)?;
            py.check_signals()?;
        }
        Ok(list)
    }

    fn lengths<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_iter(py, (0..self.__len__()).map(|row| self.column.stored_len(row) as i64))
    }

    fn take(&self, rows: &Bound<'_, PyAny>) -> PyResult<Self> {
        let rows = row_numbers(rows, self.__len__())?;
        let column = Arc::new(TakenTexts::new(self.column.clone(), rows));
        Ok(Self { column, strings: None, side: self.side })
    }
}

pub fn check_row(row: usize, rows: usize) -> PyResult<()> {
    if row >= rows {
        return Err(PyIndexError::new_err(format!("there is no row {row}")));
    }
    Ok(())
}

/// Converts a `str`, a `Texts` or an iterable of `str` to a column that can outlive the call.
pub fn shared_texts(values: &Bound<'_, PyAny>, side: Side) -> PyResult<SharedTexts> {
    if let Ok(string) = values.cast::<PyString>() {
        column_of_one(string)
    } else if let Ok(texts) = values.cast_exact::<Texts>() {
        Ok(texts.get().column.clone())
    } else {
        Ok(Arc::new(Strings::read(values, side)?))
    }
}

/// Estimates the nanoseconds that a pass over `texts` takes, up to the point where that matters.
pub fn effort_of(texts: &dyn werdict_core::Texts) -> usize {
    (0..texts.len().min(DETACHED_EFFORT / 32)).map(|row| 32 + texts.stored_len(row)).sum()
}

/// Reads row numbers below `count` from a list, a range or a NumPy array.
pub fn row_numbers(rows: &Bound<'_, PyAny>, count: usize) -> PyResult<Vec<usize>> {
    // Asking whether a list is an array would import NumPy.
    let rows: Vec<usize> = if rows.hasattr("dtype")? {
        let array = rows.extract::<PyReadonlyArray1<i64>>()?;
        array.as_array().iter().map(|&row| row as usize).collect()
    } else {
        rows.extract()?
    };
    rows.iter().try_for_each(|&row| check_row(row, count))?;
    Ok(rows)
}

pub fn to_string<'py>(py: Python<'py>, text: Text) -> PyResult<Bound<'py, PyString>> {
    match text {
        Text::Utf8(bytes) => PyString::from_bytes(py, bytes),
        Text::Latin1(bytes) if bytes.is_ascii() => PyString::from_bytes(py, bytes),
        _ => from_utf8(py, &text.to_utf8()),
    }
}

/// An argument that is a `str`, a `Texts` or an iterable of `str`.
pub enum TextsArgument<'a> {
    One(Text<'a>),
    Checked(&'a dyn werdict_core::Texts),
    Many(Strings),
}

impl<'a> TextsArgument<'a> {
    pub fn new(values: &'a Bound<'_, PyAny>, side: Side) -> PyResult<Self> {
        if let Ok(string) = values.cast::<PyString>() {
            let text = text_of(string)?;
            prefetch_start(string.as_ptr(), size_of::<ffi::PyASCIIObject>() + text.stored_len());
            Ok(Self::One(text))
        } else if let Ok(texts) = values.cast_exact::<Texts>() {
            Ok(Self::Checked(&*texts.get().column))
        } else {
            Ok(Self::Many(Strings::read(values, side)?))
        }
    }

    pub fn column(&self) -> &dyn werdict_core::Texts {
        match self {
            Self::One(text) => text,
            Self::Checked(texts) => *texts,
            Self::Many(strings) => strings,
        }
    }
}
