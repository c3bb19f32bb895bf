//! Python strings, read in their own storage.
//!
//! Asking Python for UTF-8 would leave a second copy on every non-ASCII string for its lifetime,
//! and would fail on lone surrogates.

use std::ops::Range;
use std::sync::Arc;

use pyo3::exceptions::PyTypeError;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::string::PyStringData;
use pyo3::types::{PyBytes, PyList, PyString};
use werdict_core::{SharedTexts, Side, Text};

use crate::HAS_GIL;

#[cfg(target_endian = "big")]
compile_error!(
    "strings are read through a C bit field, whose layout is known only on little-endian"
);

/// Borrows a string's characters.
pub fn text_of<'a>(string: &'a Bound<'_, PyString>) -> PyResult<Text<'a>> {
    // SAFETY: `data` decodes a C bit field, whose layout is the same on every little-endian
    // platform. No other can build this crate.
    Ok(match unsafe { string.data() }? {
        PyStringData::Ucs1(units) => Text::Latin1(units),
        PyStringData::Ucs2(units) => Text::Ucs2(units),
        PyStringData::Ucs4(units) => Text::Ucs4(units),
    })
}

/// Converts the core's UTF-8, which may hold lone surrogates, to a Python string.
pub fn from_utf8<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyString>> {
    PyString::from_bytes(py, bytes).or_else(|_| {
        PyString::from_encoded_object(
            &PyBytes::new(py, bytes),
            Some(c"utf-8"),
            Some(c"surrogatepass"),
        )
    })
}

/// Calls `read` on a string as the core's UTF-8.
pub fn with_utf8<R>(string: &Bound<'_, PyString>, read: impl FnOnce(&[u8]) -> R) -> PyResult<R> {
    match text_of(string)? {
        Text::Latin1(bytes) if bytes.is_ascii() => Ok(read(bytes)),
        _ => {
            let str_type = string.py().get_type::<PyString>();
            let bytes = str_type.call_method1(
                pyo3::intern!(string.py(), "encode"),
                (string, "utf-8", "surrogatepass"),
            )?;
            Ok(read(bytes.cast::<PyBytes>()?.as_bytes()))
        }
    }
}

/// Returns the error for a row that is null.
pub fn null_error(side: Side, row: usize) -> PyErr {
    PyTypeError::new_err(format!(
        "the {side} in row {row} is null, not a string; use \"\" for silence"
    ))
}

/// Returns the error for a row that is not a string.
pub fn not_a_string(value: &Bound<'_, PyAny>, side: Side, row: usize) -> PyErr {
    let kind = value.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    if value.is_none()
        || kind == "NAType"
        || kind == "float" && value.extract().is_ok_and(f64::is_nan)
    {
        return null_error(side, row);
    }
    PyTypeError::new_err(format!("the {side} in row {row} is {kind}, not a string"))
}

/// A string that stays readable, without the interpreter, whatever happens to the list it was in.
///
/// The characters of a compact `str` follow its header in one allocation, so 16 bytes say it all.
struct Held {
    string: Py<PyString>,
    len: u32,
    unit_size: u8,
    header_size: u8,
}

const LONGEST_COMPACT_HEADER: usize = size_of::<ffi::PyCompactUnicodeObject>();

impl Held {
    #[inline(always)]
    fn new(string: Bound<'_, PyString>) -> PyResult<Self> {
        // SAFETY: as in `text_of`.
        let data = unsafe { string.data() }?;
        let (bytes, unit_size) = (data.as_bytes(), data.value_width_bytes());
        let len = bytes.len() >> unit_size.trailing_zeros();
        match bytes.as_ptr().addr().wrapping_sub(string.as_ptr().addr()) {
            // Any other string has a longer header, so its characters cannot start this near.
            header_size @ ..=LONGEST_COMPACT_HEADER => Ok(Self {
                // A string cut short here is still far too long for the core, which refuses it.
                len: u32::try_from(len).unwrap_or(u32::MAX),
                unit_size: unit_size as u8,
                header_size: header_size as u8,
                string: string.unbind(),
            }),
            _ => Self::copy(string.py(), bytes, unit_size),
        }
    }

    /// Copies a string's characters into a compact string. A subclass of `str`, or a string from
    /// the C API of before 3.12, keeps its characters in another allocation. A copy is compact.
    #[cold]
    fn copy(py: Python<'_>, bytes: &[u8], unit_size: usize) -> PyResult<Self> {
        // SAFETY: `bytes` is a live string's storage and `unit_size` its kind. The call returns a
        // new reference to a `str`, or null with an exception set.
        Self::new(unsafe {
            let len = (bytes.len() / unit_size) as isize;
            let copy = ffi::PyUnicode_FromKindAndData(unit_size as i32, bytes.as_ptr().cast(), len);
            Bound::from_owned_ptr_or_err(py, copy)?.cast_into_unchecked()
        })
    }

    #[inline]
    fn text(&self) -> Text<'_> {
        use std::slice::from_raw_parts;
        let len = self.len as usize;
        // SAFETY: `new` took this address, unit size and length from the string itself, and saw
        // that the characters are in its own allocation. Our reference keeps it alive, and Python
        // changes a string in place only through its sole one.
        unsafe {
            let data = self.string.as_ptr().byte_add(self.header_size.into());
            match self.unit_size {
                1 => Text::Latin1(from_raw_parts(data.cast(), len)),
                2 => Text::Ucs2(from_raw_parts(data.cast(), len)),
                _ => Text::Ucs4(from_raw_parts(data.cast(), len)),
            }
        }
    }
}

/// How many strings ahead to prefetch, since taking or dropping a reference is so little work.
const HEADERS_AHEAD: usize = 48;

/// The same, for lists of a few strings each.
const LISTS_AHEAD: usize = 8;

/// Prefetches the cache line `offset` bytes into an object, where stable Rust has a way to.
#[inline(always)]
pub fn prefetch(object: *mut ffi::PyObject, offset: usize) {
    let address = object.wrapping_byte_add(offset);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has the instruction, and it is harmless at any address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    let _ = address;
}

/// Returns the later rows whose headers are asked for when `row` is prefetched: eight at every
/// eighth row. Each can stall the CPU while its page is found, and together they stall it once.
#[inline(always)]
pub fn prefetched_together(row: usize) -> Range<usize> {
    const TOGETHER: usize = 8;
    if row.is_multiple_of(TOGETHER) { row + TOGETHER..row + 2 * TOGETHER } else { 0..0 }
}

/// Prefetches the first eight cache lines of the characters of a string object of `size` bytes.
#[inline(always)]
pub fn prefetch_start(object: *mut ffi::PyObject, size: usize) {
    // Asking twice for the last line costs less than a loop whose end cannot be predicted.
    for start in (size_of::<ffi::PyASCIIObject>()..=size.min(511)).step_by(256) {
        for offset in [start, start + 64, start + 128, start + 192] {
            prefetch(object, size.min(offset));
        }
    }
}

/// Prefetches the header of a list's item, if the list is so long.
#[inline(always)]
fn prefetch_item(list: &Bound<'_, PyList>, index: usize) {
    if HAS_GIL && index < list.len() {
        // SAFETY: the index was just held against the list's present length. A signal handler may
        // change the list between items, but no Python code runs between these two lines, and this
        // thread has the GIL.
        let item = unsafe { ffi::PyList_GET_ITEM(list.as_ptr(), index as isize) };
        prefetch(item, 0);
        prefetch(item, size_of::<ffi::PyASCIIObject>() - 1);
    }
}

/// Holds one string as a column, in one allocation where `Strings` takes two.
pub fn column_of_one(string: &Bound<'_, PyString>) -> PyResult<SharedTexts> {
    Ok(Arc::new(Held::new(string.clone())?))
}

impl werdict_core::Texts for Held {
    fn len(&self) -> usize {
        1
    }

    fn get(&self, _: usize) -> Text<'_> {
        self.text()
    }
}

pub struct Strings(Vec<Held>);

impl Strings {
    /// Reads one string, or every item of an iterable.
    pub fn read(values: &Bound<'_, PyAny>, side: Side) -> PyResult<Self> {
        let py = values.py();
        if values.is_instance_of::<PyString>() {
            Self::collect(py, 1, [Ok(values.clone())].into_iter(), side)
        } else if let Ok(list) = values.cast_exact::<PyList>() {
            let items = list.iter().enumerate().map(|(row, item)| {
                prefetch_item(list, row + HEADERS_AHEAD);
                Ok(item)
            });
            Self::collect(py, list.len(), items, side)
        } else {
            let items = values.try_iter()?;
            Self::collect(py, items.size_hint().0, items, side)
        }
    }

    /// Every item of each list, one list after another.
    pub fn read_lists(py: Python<'_>, lists: &[Bound<'_, PyList>], side: Side) -> PyResult<Self> {
        let items = lists.iter().enumerate().flat_map(|(row, list)| {
            if let Some(far) = lists.get(row + 2 * LISTS_AHEAD).filter(|_| HAS_GIL) {
                // SAFETY: a list starts with this struct, and this thread has the GIL.
                prefetch(unsafe { (*far.as_ptr().cast::<ffi::PyListObject>()).ob_item }.cast(), 0);
            }
            if let Some(ahead) = lists.get(row + LISTS_AHEAD) {
                (0..ahead.len().min(HEADERS_AHEAD)).for_each(|at| prefetch_item(ahead, at));
            }
            list.iter().map(Ok)
        });
        Self::collect(py, lists.iter().map(PyListMethods::len).sum(), items, side)
    }

    fn collect<'py>(
        py: Python<'py>,
        expected: usize,
        values: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
        side: Side,
    ) -> PyResult<Self> {
        // A length hint comes from the caller, and may be absurd.
        let mut strings = Self(Vec::with_capacity(expected.min(1 << 24)));
        for (row, value) in values.enumerate() {
            match value?.cast_into::<PyString>() {
                Ok(string) => strings.0.push(Held::new(string)?),
                Err(error) => return Err(not_a_string(&error.into_inner(), side, row)),
            }
            if row % 0x1_0000 == 0xFFFF {
                py.check_signals()?;
            }
        }
        Ok(strings)
    }

    pub fn string<'py>(&self, py: Python<'py>, row: usize) -> Bound<'py, PyString> {
        self.0[row].string.bind(py).clone()
    }
}

impl Drop for Strings {
    /// Drops all the references with one check that the interpreter is attached, where each `Py`
    /// would check for itself.
    fn drop(&mut self) {
        Python::try_attach(|py| {
            while let Some(held) = self.0.pop() {
                if let Some(ahead) = self.0.get(self.0.len().wrapping_sub(HEADERS_AHEAD)) {
                    prefetch(ahead.string.as_ptr(), 0);
                }
                held.string.drop_ref(py);
            }
        });
    }
}

impl werdict_core::Texts for Strings {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn get(&self, row: usize) -> Text<'_> {
        self.0[row].text()
    }

    fn is_surely_ascii(&self, row: usize) -> bool {
        // Only such a string has the shortest header.
        usize::from(self.0[row].header_size) == size_of::<ffi::PyASCIIObject>()
    }

    fn prefetch(&self, row: usize) {
        for later in prefetched_together(row).filter_map(|row| self.0.get(row)) {
            prefetch(later.string.as_ptr(), usize::from(later.header_size));
        }
        if let Some(held) = self.0.get(row) {
            let size = held.len as usize * usize::from(held.unit_size);
            prefetch_start(held.string.as_ptr(), usize::from(held.header_size) + size);
        }
    }
}
