//! Alignment under other scorers' conventions.

use std::num::NonZeroUsize;

use pyo3::prelude::*;
use werdict_core::general::{self, Conventions, Costs};

use crate::call::run;
use crate::lexicon::{Lexicon, TokenRows};
use crate::op_rows::OpRows;
use crate::split::choose;

#[pyfunction]
pub fn align_general(
    py: Python<'_>,
    references: &TokenRows,
    hypotheses: &TokenRows,
    lexicon: &Lexicon,
    costs: &str,
    merge_compounds: bool,
    threads: Option<NonZeroUsize>,
) -> PyResult<(TokenRows, OpRows)> {
    let costs = choose("costs", costs, &[("unit", Costs::Unit), ("sclite", Costs::Sclite)])?;
    let conventions = Conventions { costs, merge_compounds };
    let effort = 50 * (references.0.items().len() + hypotheses.0.items().len());
    let aligned = run(py, threads, effort, |runner| {
        general::align(&references.0, &hypotheses.0, &lexicon.0, conventions, runner)
    })?;
    Ok((TokenRows(aligned.references), OpRows(aligned.ops)))
}
