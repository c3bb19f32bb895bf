//! The Python module `werdict._core`: borrow the input, call the core, convert the result.
//!
//! `python/werdict/_core.pyi` documents each name.

mod arrow;
mod batch;
mod call;
mod content;
mod dataset;
mod default_pipelines;
mod general;
mod jiwer;
mod lexicon;
mod op_rows;
mod pairing;
mod resample;
mod split;
mod strings;
mod texts;

use pyo3::prelude::*;

// Lists are read on the understanding that no other thread runs Python meanwhile.
#[pymodule(gil_used = true)]
mod _core {
    #[pymodule_export]
    use crate::batch::{
        align, check_lengths, pair_counts, pair_distances, total_counts, total_distance,
    };
    #[pymodule_export]
    use crate::call::{dismiss_helpers, simd_level, simd_levels};
    #[pymodule_export]
    use crate::content::{Content, ReadFault};
    #[pymodule_export]
    use crate::dataset::{HeardRows, TermMatches, align_favouring_terms, error_align, expand};
    #[pymodule_export]
    use crate::default_pipelines::DefaultPipelines;
    #[pymodule_export]
    use crate::general::align_general;
    #[pymodule_export]
    use crate::jiwer::{chunk_lists, token_lists};
    #[pymodule_export]
    use crate::lexicon::{Lexicon, TokenRows};
    #[pymodule_export]
    use crate::op_rows::OpRows;
    #[pymodule_export]
    use crate::pairing::{
        find_rows, first_difference, first_repeat, first_untidy, likeness, nearest, rows_by_label,
    };
    #[pymodule_export]
    use crate::resample::resampled_sums;
    #[pymodule_export]
    use crate::split::Split;
    #[pymodule_export]
    use crate::texts::Texts;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const CHOICE_MARKS: (u32, u32, u32) = {
        use werdict_core::general::{CHOICE_CLOSE, CHOICE_OPEN, CHOICE_OR};
        (CHOICE_OPEN, CHOICE_OR, CHOICE_CLOSE)
    };
}
