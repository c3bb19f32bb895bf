//! The werdict engine: texts to tokens, tokens to alignments, alignments to counts.
//!
//! ```
//! use werdict_core::{Pairs, Runner, Split, Unit, batch};
//!
//! let (references, hypotheses) = (vec!["open the gate"], vec!["open a gate now"]);
//! let pairs = Pairs::of_texts(&references, &hypotheses, Split::canonical(Unit::Word))?;
//! let counts = batch::total_counts(pairs, &Runner::default())?;
//! assert_eq!((counts.hits, counts.substitutions, counts.insertions), (2, 1, 1));
//! # Ok::<(), werdict_core::Error>(())
//! ```
#![deny(unsafe_code)]

pub mod batch;
mod edit;
mod error;
pub mod error_align;
mod expand;
pub mod general;
mod helpers;
mod pairs;
mod resample;
mod rows;
mod runner;
pub mod simd;
mod terms;
mod text;
mod tokens;

pub use edit::favoured::alignments_favouring_terms;
pub use edit::{Aligner, Counts, Op};
pub use error::{Error, Result, Side};
pub use expand::expand;
pub use helpers::dismiss_helpers;
pub use pairs::Pairs;
pub use resample::resampled_sums;
pub use rows::Rows;
pub use runner::Runner;
pub use terms::{TermMatch, Terms};
pub use text::{Text, Texts};
pub use tokens::{Lexicon, MAX_CHARACTERS, MAX_TOKENS, Separators, Split, Unit};
