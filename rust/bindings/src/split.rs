//! The core's options, from the names that Python uses.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use werdict_core::{Separators, Side, Unit};

#[pyclass(frozen, module = "werdict._core")]
pub struct Split(pub werdict_core::Split);

#[pymethods]
impl Split {
    #[new]
    #[pyo3(signature = (unit, *, separators = "unicode", collapse = true, strip = true, nfc = true))]
    fn new(unit: &str, separators: &str, collapse: bool, strip: bool, nfc: bool) -> PyResult<Self> {
        let units = [
            ("word", Unit::Word),
            ("char", Unit::Char),
            ("grapheme", Unit::Grapheme),
            ("mixed", Unit::Mixed),
        ];
        let kinds = [
            ("space", Separators::Space),
            ("ascii", Separators::Ascii),
            ("unicode", Separators::Unicode),
        ];
        Ok(Self(werdict_core::Split {
            unit: choose("unit", unit, &units)?,
            separators: choose("separators", separators, &kinds)?,
            collapse,
            strip,
            nfc,
        }))
    }
}

pub fn side(name: &str) -> PyResult<Side> {
    choose("side", name, &[("reference", Side::Reference), ("hypothesis", Side::Hypothesis)])
}

pub fn choose<T: Copy>(argument: &str, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or_else(|| {
        let names: Vec<String> = choices.iter().map(|choice| format!("'{}'", choice.0)).collect();
        PyValueError::new_err(format!(
            "{argument} must be one of {}, not '{name}'",
            names.join(", ")
        ))
    })
}
