//! The core's options, from the names that Python uses.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use werdict_core::general::{Conventions, Costs};
use werdict_core::{Language, Side};

use crate::call::to_python;

/// Parses `"reference"` or `"hypothesis"`.
pub fn side(name: &str) -> PyResult<Side> {
    choose("side", name, &[("reference", Side::Reference), ("hypothesis", Side::Hypothesis)])
}

/// Parses a language code or tag.
pub fn language(tag: &str) -> PyResult<Language> {
    Language::parse(tag).map_err(to_python)
}

/// Parses the names of the edit costs and of the rule for compounds.
pub fn conventions(costs: &str, compounds: Option<&str>) -> PyResult<Conventions> {
    let costs = choose("costs", costs, &[("unit", Costs::Unit), ("sclite", Costs::Sclite)])?;
    let kinds = [("any", false), ("not_digits", true)];
    let parts_digits = compounds.map_or(Ok(false), |name| choose("compounds", name, &kinds))?;
    Ok(Conventions { costs, merge_compounds: compounds.is_some(), parts_digits })
}

/// Returns the value of the choice called `name`, or a `ValueError` that lists the choices.
pub fn choose<T: Copy>(argument: &str, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or_else(|| {
        let names: Vec<String> = choices.iter().map(|choice| format!("'{}'", choice.0)).collect();
        PyValueError::new_err(format!(
            "{argument} must be one of {}, not '{name}'",
            names.join(", ")
        ))
    })
}
