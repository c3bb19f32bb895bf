//! String columns read in place, through the Arrow `PyCapsule` interface.

use arrow_array::cast::AsArray;
use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi};
use arrow_array::ffi_stream::{ArrayStreamReader, FFI_ArrowArrayStream};
use arrow_array::{Array, ArrayRef, BinaryArray, BinaryViewArray, LargeBinaryArray, make_array};
use arrow_schema::{ArrowError, DataType};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use werdict_core::{Side, Text};

use crate::strings::null_error;

/// One array of a column. The producer's offsets and keys are trusted, as the interface's contract
/// allows. Its text is held as binary, since a reader of files can pass on invalid UTF-8 without
/// breaking that layout.
enum Chunk {
    Small(BinaryArray),
    Large(LargeBinaryArray),
    Views(BinaryViewArray),
    Dictionary { keys: Vec<usize>, values: Box<Chunk> },
}

impl Chunk {
    fn new(array: &dyn Array) -> Option<Self> {
        Some(match array.data_type() {
            DataType::Utf8 => Self::Small(array.as_string::<i32>().clone().into()),
            DataType::LargeUtf8 => Self::Large(array.as_string::<i64>().clone().into()),
            DataType::Utf8View => Self::Views(array.as_string_view().clone().to_binary_view()),
            _ => {
                let dictionary =
                    array.as_any_dictionary_opt().filter(|found| !found.values().is_empty())?;
                let values = Box::new(Self::new(dictionary.values())?);
                Self::Dictionary { keys: dictionary.normalized_keys(), values }
            }
        })
    }

    #[inline]
    fn get(&self, row: usize) -> &[u8] {
        match self {
            Self::Small(array) => array.value(row),
            Self::Large(array) => array.value(row),
            Self::Views(array) => array.value(row),
            Self::Dictionary { keys, values } => values.get(keys[row]),
        }
    }
}

#[derive(Default)]
pub struct ArrowStrings {
    chunks: Vec<Chunk>,
    starts: Vec<usize>,
    len: usize,
}

impl ArrowStrings {
    pub fn read(column: &Bound<'_, PyAny>, side: Side) -> PyResult<Self> {
        let mut strings = Self::default();
        for array in import(column)?.iter().filter(|array| !array.is_empty()) {
            let first_null = array.logical_nulls().filter(|nulls| nulls.null_count() > 0);
            if let Some(row) =
                first_null.and_then(|nulls| nulls.iter().position(|is_valid| !is_valid))
            {
                return Err(null_error(side, strings.len + row));
            }
            strings.chunks.push(Chunk::new(array).ok_or_else(|| {
                let (row, kind) = (strings.len, array.data_type());
                PyTypeError::new_err(format!("the {side} in row {row} is {kind}, not a string"))
            })?);
            strings.starts.push(strings.len);
            strings.len += array.len();
        }
        Ok(strings)
    }

    /// Returns one row's bytes, which may not be valid UTF-8.
    #[inline]
    pub fn bytes(&self, row: usize) -> &[u8] {
        let chunk = self.starts.partition_point(|&start| start <= row) - 1;
        self.chunks[chunk].get(row - self.starts[chunk])
    }
}

impl werdict_core::Texts for ArrowStrings {
    fn len(&self) -> usize {
        self.len
    }

    fn get(&self, row: usize) -> Text<'_> {
        Text::Utf8(self.bytes(row))
    }
}

/// Imports a column's arrays, from its stream capsule or its array capsule.
fn import(column: &Bound<'_, PyAny>) -> PyResult<Vec<ArrayRef>> {
    let unreadable =
        |error: ArrowError| PyValueError::new_err(format!("cannot read the column: {error}"));
    if let Some(export) = column.getattr_opt("__arrow_c_stream__")? {
        let capsule = export.call0()?.cast_into::<PyCapsule>()?;
        let stream =
            capsule.pointer_checked(Some(c"arrow_array_stream"))?.cast::<FFI_ArrowArrayStream>();
        // SAFETY: a capsule of this name holds an `ArrowArrayStream`. It is moved out and left
        // marked as released, so the capsule's destructor does not release it again.
        let reader = unsafe { ArrayStreamReader::from_raw(stream.as_ptr()) };
        return reader.and_then(Iterator::collect).map_err(unreadable);
    }
    let (schema_capsule, array_capsule): (Bound<PyCapsule>, Bound<PyCapsule>) =
        column.call_method0("__arrow_c_array__")?.extract()?;
    let schema = schema_capsule.pointer_checked(Some(c"arrow_schema"))?.cast::<FFI_ArrowSchema>();
    let array = array_capsule.pointer_checked(Some(c"arrow_array"))?.cast::<FFI_ArrowArray>();
    // SAFETY: a capsule of this name holds an `ArrowArray`, which is moved out as above.
    let array = unsafe { FFI_ArrowArray::from_raw(array.as_ptr()) };
    if array.is_released() {
        return Err(unreadable(ArrowError::CDataInterface("the array is already released".into())));
    }
    // SAFETY: the producer exported this schema for this array, and its capsule outlives the call.
    let data = unsafe { from_ffi(array, schema.as_ref()) };
    Ok(vec![make_array(data.map_err(unreadable)?)])
}
