//! One side's transcripts, checked and held for the core.

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use werdict_core::{Error, Side, Text};

use crate::arrow::ArrowStrings;
use crate::call::to_python;
use crate::lexicon::check_row;
use crate::split;
use crate::strings::{Strings, prefetch_start, text_of};

enum Storage {
    Python(Strings),
    Arrow(ArrowStrings, Side),
}

#[pyclass(frozen, module = "werdict._core")]
pub struct Texts(Storage);

#[pymethods]
impl Texts {
    #[new]
    fn new(values: &Bound<'_, PyAny>, side: &str) -> PyResult<Self> {
        Ok(Self(Storage::Python(Strings::read(values, split::side(side)?)?)))
    }

    #[staticmethod]
    fn from_arrow(column: &Bound<'_, PyAny>, side: &str) -> PyResult<Self> {
        let side = split::side(side)?;
        Ok(Self(Storage::Arrow(ArrowStrings::read(column, side)?, side)))
    }

    fn __len__(&self) -> usize {
        self.column().len()
    }

    fn __getitem__<'py>(&self, py: Python<'py>, row: usize) -> PyResult<Bound<'py, PyString>> {
        check_row(row, self.__len__())?;
        match self.0 {
            Storage::Python(ref strings) => Ok(strings.string(py, row)),
            Storage::Arrow(ref strings, side) => PyString::from_bytes(py, strings.bytes(row))
                .map_err(|_| to_python(Error::InvalidUtf8 { side, row })),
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
}

impl Texts {
    fn column(&self) -> &dyn werdict_core::Texts {
        match &self.0 {
            Storage::Python(strings) => strings,
            Storage::Arrow(strings, _) => strings,
        }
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
            Ok(Self::Checked(texts.get().column()))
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
