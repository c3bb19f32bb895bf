//! The Python module `werdict._core`: borrow the input, call the core, convert the result.
//!
//! `python/werdict/_core.pyi` documents each name.

mod alignments;
mod all_pairs;
mod arrow;
mod batch;
mod borrowed_lists;
mod call;
mod choices;
mod columns;
mod content;
mod default_pipelines;
mod detect;
mod jiwer;
mod meeting;
mod meeting_metrics;
mod normalizer;
mod objects;
mod options;
mod pairing;
mod pipeline;
mod resample;
mod side_by_side;
mod stored;
mod strings;
mod terms;
mod texts;
mod tokens;
mod views;
mod write;

use pyo3::prelude::*;

/// Whether other threads wait while this one runs Python. They do not on a free-threaded build.
const HAS_GIL: bool = !cfg!(Py_GIL_DISABLED);

// Every class is frozen, and whatever relies on the GIL asks `HAS_GIL` first. A NumPy array is
// copied before its values are checked or used, as NumPy writes without the GIL on any build.
#[pymodule(gil_used = false)]
mod _core {
    #[pymodule_export]
    use crate::alignments::Alignments;
    #[pymodule_export]
    use crate::all_pairs::{closest_by_distance, closest_by_errors};
    #[pymodule_export]
    use crate::batch::{check_lengths, pair_counts, pair_distances, total_counts, total_distance};
    #[pymodule_export]
    use crate::call::{ThreadLimit, simd_level, simd_levels, stop_helpers};
    #[pymodule_export]
    use crate::choices::{ctm_choices, read_braces};
    #[pymodule_export]
    use crate::columns::{
        blank_rows, first_reversed, join_rows, join_texts, plain_integers, seconds, strings_at,
        unlikely_word_seconds,
    };
    #[pymodule_export]
    use crate::content::{Content, ReadFault};
    #[pymodule_export]
    use crate::default_pipelines::DefaultPipelines;
    #[pymodule_export]
    use crate::detect::{
        are_fields_spoken, examine_beside_ids, examine_lines, examine_together, find_misfit,
        find_unspoken, without_labels,
    };
    #[pymodule_export]
    use crate::meeting::{AssignedWords, Runs, TimedTokens, Turns};
    #[pymodule_export]
    use crate::meeting_metrics::{MeetingRefusal, Meetings, Outcomes};
    #[pymodule_export]
    use crate::normalizer::{
        Normalizer, NumberRules, Spellings, apply_step, count_accents, primary_language,
        unspaced_ranges,
    };
    #[pymodule_export]
    use crate::pairing::{
        count_copied, find_rows, first_difference, first_repeat, first_untidy, group_rows,
        likeness, number_rows,
    };
    #[pymodule_export]
    use crate::pipeline::Pipeline;
    #[pymodule_export]
    use crate::resample::resampled_sums;
    #[pymodule_export]
    use crate::side_by_side::map_side_by_side;
    #[pymodule_export]
    use crate::terms::TermMatches;
    #[pymodule_export]
    use crate::texts::Texts;
    #[pymodule_export]
    use crate::tokens::{Tokens, count_marks};
    #[pymodule_export]
    use crate::write::{delimited_lines, quoted_cells};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const PUNCTUATION: &str = werdict_core::normalize::basic::PUNCTUATION;
    #[pymodule_export]
    const MAX_SECONDS: f64 = werdict_core::meeting::MAX_SECONDS;
    #[pymodule_export]
    const MEETING_LIMITS: (usize, usize, usize) = {
        use werdict_core::meeting::{MAX_CELLS, MAX_SPEAKER_PAIRS, MAX_STATES};
        (MAX_SPEAKER_PAIRS, MAX_STATES, MAX_CELLS)
    };
    #[pymodule_export]
    const CHOICE_MARKS: (u32, u32, u32) = {
        use werdict_core::general::{CHOICE_CLOSE, CHOICE_OPEN, CHOICE_OR};
        (CHOICE_OPEN, CHOICE_OR, CHOICE_CLOSE)
    };
}
