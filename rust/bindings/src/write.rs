//! The cells and lines of a table that is written out.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use werdict_core::{OwnedTexts, Text, write};

use crate::columns::{Column, borrow, check_length};
use crate::strings::{from_utf8, text_of, with_utf8};
use crate::texts::{Texts, TextsArgument};

#[pyfunction]
pub fn quoted_cells(values: Column, spell: &Bound<'_, PyAny>) -> PyResult<Texts> {
    let (mut cells, mut buffer) = (OwnedTexts::default(), Vec::new());
    let texts = values.cast_exact::<Texts>().ok().map(|texts| &texts.get().column);
    for row in 0..values.len()? {
        let plain = match texts {
            Some(texts) => write::quote_plain(texts.get(row), &mut buffer),
            None => match values.get_item(row)?.cast_exact::<PyString>() {
                Ok(string) => write::quote_plain(text_of(string)?, &mut buffer),
                Err(_) => None,
            },
        };
        if let Some(quoted) = plain {
            cells.push(quoted);
        } else {
            let spelt = spell.call1((values.get_item(row)?,))?;
            with_utf8(spelt.cast()?, |bytes| cells.push(Text::Utf8(bytes)))?;
        }
    }
    Ok(cells.into())
}

#[pyfunction]
#[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts a list as a Vec")]
pub fn delimited_lines<'py>(
    py: Python<'py>,
    columns: Vec<Bound<'py, PyAny>>,
    delimiter: &str,
) -> PyResult<Bound<'py, PyAny>> {
    let held = columns.iter().map(borrow).collect::<PyResult<Vec<_>>>()?;
    let columns = Vec::from_iter(held.iter().map(TextsArgument::column));
    columns.iter().try_for_each(|column| check_length(column.len(), columns[0].len()))?;
    let lines = write::delimited_lines(&columns, delimiter);
    Ok(match str::from_utf8(&lines) {
        Ok(_) => PyBytes::new(py, &lines).into_any(),
        // The file's writer escapes a string's lone surrogates.
        Err(_) => from_utf8(py, &lines)?.into_any(),
    })
}
