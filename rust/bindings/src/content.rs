//! A file's content, and the columns that each format's parser finds in it.

use std::sync::Arc;

use pyo3::create_exception;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use werdict_core::SharedTexts;
use werdict_core::read::{self, Cells, Dialect, Fault, FaultKind, KeyedLines};

use crate::call::run;
use crate::texts::Texts;

create_exception!(werdict._core, ReadFault, PyValueError, "A file does not fit its format.");

fn raise(Fault { line, kind }: Fault) -> PyErr {
    ReadFault::new_err(match kind {
        FaultKind::NotUtf8 => ("encoding", line, 0, 0),
        FaultKind::Nul => ("nul", line, 0, 0),
        FaultKind::OpenQuotation => ("quotation", line, 0, 0),
        FaultKind::Width { found, expected } => ("width", line, found, expected),
        FaultKind::Fields => ("fields", line, 0, 0),
    })
}

fn texts(cells: Cells) -> Texts {
    Texts::from(Arc::new(cells) as SharedTexts)
}

/// Numbers as a `memoryview`, which Python can index without NumPy or an object for each.
/// `code` is their type, as the `struct` module spells it.
fn view<'py, const SIZE: usize>(
    py: Python<'py>,
    code: &str,
    numbers: impl ExactSizeIterator<Item = [u8; SIZE]>,
) -> PyResult<Numbers<'py>> {
    let bytes = PyBytes::new_with(py, numbers.len() * SIZE, |buffer| {
        buffer.as_chunks_mut().0.iter_mut().zip(numbers).for_each(|(slot, bytes)| *slot = bytes);
        Ok(())
    })?;
    pyo3::types::PyMemoryView::from(&bytes)?.call_method1("cast", (code,))
}

pub fn integers<'py>(py: Python<'py>, numbers: &[u32]) -> PyResult<Numbers<'py>> {
    view(py, "I", numbers.iter().map(|number| number.to_ne_bytes()))
}

pub type Numbers<'py> = Bound<'py, PyAny>;
type Keyed<'py> = (Texts, Texts, Numbers<'py>, Vec<usize>);
type Timed<'py> = ([Texts; 3], Option<Texts>, Vec<Numbers<'py>>, Numbers<'py>, bool);
type JsonColumn<'py> = (String, Texts, Bound<'py, PyBytes>);

fn keyed(py: Python<'_>, rows: KeyedLines) -> PyResult<Keyed<'_>> {
    Ok((texts(rows.ids), texts(rows.texts), integers(py, &rows.lines)?, rows.marked))
}

#[pyclass(frozen, module = "werdict._core")]
pub struct Content(Arc<read::Content>);

impl Content {
    fn parse<R: Send>(&self, py: Python<'_>, parse: impl FnOnce() -> R + Send) -> PyResult<R> {
        run(py, None, self.0.text().len(), |_| Ok(parse()))
    }
}

#[pymethods]
impl Content {
    #[new]
    fn new(pieces: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut content = read::Content::default();
        for piece in pieces.try_iter()? {
            content.push_lines(piece?.cast::<PyBytes>()?.as_bytes()).map_err(raise)?;
        }
        Ok(Self(Arc::new(content)))
    }

    #[pyo3(signature = (most = usize::MAX))]
    fn text(&self, most: usize) -> &str {
        let text = self.0.text();
        let end = (0..=most.min(text.len())).rfind(|&end| text.is_char_boundary(end));
        &text[..end.unwrap_or(0)]
    }

    fn first_lines(&self, count: usize) -> Vec<&str> {
        self.0.lines().take(count).map(|(_, line)| line).collect()
    }

    fn lines(&self, py: Python<'_>) -> PyResult<Texts> {
        self.parse(py, || read::lines(&self.0)).map(texts)
    }

    fn kaldi<'py>(&self, py: Python<'py>) -> PyResult<Keyed<'py>> {
        keyed(py, self.parse(py, || read::kaldi(&self.0))?)
    }

    fn trn<'py>(&self, py: Python<'py>) -> PyResult<Keyed<'py>> {
        keyed(py, self.parse(py, || read::trn(&self.0))?.map_err(raise)?)
    }

    fn ctm<'py>(&self, py: Python<'py>) -> PyResult<Timed<'py>> {
        let words = self.parse(py, || read::ctm(&self.0))?.map_err(raise)?;
        let [recordings, channels, spoken, speakers] = words.texts.map(texts);
        let floats = |times: Vec<f64>| view(py, "d", times.into_iter().map(f64::to_ne_bytes));
        Ok((
            [recordings, channels, spoken],
            words.has_speakers.then_some(speakers),
            words.times.into_iter().map(floats).collect::<PyResult<_>>()?,
            integers(py, &words.lines)?,
            words.has_marks,
        ))
    }

    #[pyo3(signature = (delimiter, header, header_line, *, is_padded, is_literal))]
    #[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts a list as a Vec")]
    fn delimited<'py>(
        &self,
        py: Python<'py>,
        delimiter: char,
        header: Vec<String>,
        header_line: u32,
        is_padded: bool,
        is_literal: bool,
    ) -> PyResult<(Vec<Texts>, Numbers<'py>, Vec<u32>)> {
        let dialect = Dialect { delimiter, header: &header, header_line, is_padded, is_literal };
        let grid = self.parse(py, || read::delimited(&self.0, dialect))?.map_err(raise)?;
        let columns = grid.columns.into_iter().map(texts).collect();
        Ok((columns, integers(py, &grid.lines)?, grid.repeated_headers))
    }

    fn json_lines<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<Option<(Vec<JsonColumn<'py>>, Numbers<'py>)>> {
        let read = run(py, None, self.0.text().len(), |runner| read::json_lines(&self.0, runner))?;
        let Some(rows) = read else { return Ok(None) };
        let columns = rows.columns.into_iter().map(|column| {
            let kinds: Vec<u8> = column.kinds.into_iter().map(|kind| kind as u8).collect();
            (column.name, texts(column.cells), PyBytes::new(py, &kinds))
        });
        Ok(Some((columns.collect(), integers(py, &rows.lines)?)))
    }
}
