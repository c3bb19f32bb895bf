//! Recognizes jiwer's default pipelines, since checking in Python takes as long as scoring a pair.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::critical_section::with_critical_section;
use pyo3::types::{PyDict, PyList, PyString};

use crate::batch::total_distance;
use crate::pipeline::Pipeline;

/// A list, or a dict's values, with the objects that it first held, so that an edit can be
/// detected.
struct Snapshot {
    container: Py<PyAny>,
    items: Vec<Py<PyAny>>,
}

impl Snapshot {
    fn new(container: Bound<'_, PyAny>) -> PyResult<Self> {
        let items = match container.cast::<PyDict>() {
            Ok(dict) => dict.values(),
            Err(_) => container.cast::<PyList>()?.clone(),
        };
        Ok(Self { items: items.iter().map(Bound::unbind).collect(), container: container.unbind() })
    }

    fn is_unchanged(&self, py: Python<'_>) -> bool {
        let (container, len) = (self.container.bind(py), self.items.len());
        if let Ok(dict) = container.cast_exact::<PyDict>() {
            // Iterating panics if another thread resizes the dict, so it is locked.
            with_critical_section(dict, || {
                dict.len() == len
                    && self.items.iter().zip(dict).all(|(first, (_, now))| first.is(&now))
            })
        } else {
            container.cast_exact::<PyList>().is_ok_and(|list| {
                list.len() == len && self.items.iter().zip(list).all(|(first, now)| first.is(&now))
            })
        }
    }
}

/// A jiwer pipeline, the core's that splits as it does, and the containers that hold its state.
type Known<Container> = (Py<PyAny>, Py<Pipeline>, Vec<Container>);

#[pyclass(frozen, module = "werdict._core")]
#[derive(Default)]
pub struct DefaultPipelines(Vec<Known<Snapshot>>);

#[pymethods]
impl DefaultPipelines {
    #[new]
    fn new(pipelines: Vec<Known<Bound<'_, PyAny>>>) -> PyResult<Self> {
        let mut known = Self::default();
        for (pipeline, split, state) in pipelines {
            known.0.push((
                pipeline,
                split,
                state.into_iter().map(Snapshot::new).collect::<PyResult<_>>()?,
            ));
        }
        Ok(known)
    }

    fn split(
        &self,
        reference_transform: &Bound<'_, PyAny>,
        hypothesis_transform: &Bound<'_, PyAny>,
    ) -> Option<&Py<Pipeline>> {
        let is_both = |pipeline: &Py<PyAny>| {
            pipeline.is(reference_transform) && pipeline.is(hypothesis_transform)
        };
        let (_, split, state) = self.0.iter().find(|known| is_both(&known.0))?;
        state.iter().all(|part| part.is_unchanged(reference_transform.py())).then_some(split)
    }

    fn distance(
        &self,
        reference: &Bound<'_, PyAny>,
        hypothesis: &Bound<'_, PyAny>,
        reference_transform: &Bound<'_, PyAny>,
        hypothesis_transform: &Bound<'_, PyAny>,
    ) -> PyResult<Option<(u64, u64)>> {
        let py = reference.py();
        let is_ordinary = |side: &Bound<'_, PyAny>| {
            side.is_exact_instance_of::<PyString>()
                || side.cast_exact::<PyList>().is_ok_and(|list| !list.is_empty())
        };
        let split = self.split(reference_transform, hypothesis_transform);
        let Some(split) = split.filter(|_| is_ordinary(reference) && is_ordinary(hypothesis))
        else {
            return Ok(None);
        };
        match total_distance(reference, hypothesis, Some(split.bind(py)), None) {
            // The general path raises it again, as the type that jiwer would.
            Err(error) if error.is_instance_of::<PyTypeError>(py) => Ok(None),
            distance => distance.map(Some),
        }
    }
}
