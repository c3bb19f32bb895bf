//! Tokens to operations, and operations to counts.

mod alignments;
pub mod batch;
mod choices;
pub(crate) mod edit;
pub mod error_align;
mod failures;
pub mod general;
mod outcomes;
mod punctuation;
mod respacing;
mod sounds;
mod suspects;
mod terms;
mod values;
mod view;
mod wordings;

pub use alignments::{Alignments, Step, in_one_lexicon};
pub use choices::Choices;
pub use edit::favoured::alignments_favouring_terms;
pub use edit::{Aligner, Closest, Counts, Op, closest_by_distance, closest_by_errors};
pub use failures::FAILURES;
pub use outcomes::{Closeness, TermOutcomes};
pub use punctuation::{MarkCounts, count_marks};
pub use suspects::{Suspect, find_suspects};
pub use terms::{TermMatch, Terms};
pub use values::ValueOutcomes;
pub use view::{Confusion, Described, FormOf, StepColumns, View};
