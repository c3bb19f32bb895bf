//! Tokens to operations, and operations to counts.

pub mod batch;
pub(crate) mod edit;
pub mod error_align;
pub mod general;
mod terms;

pub use edit::favoured::alignments_favouring_terms;
pub use edit::{Aligner, Counts, Op};
pub use terms::{TermMatch, Terms};
