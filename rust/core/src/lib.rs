//! The werdict engine: texts to tokens, tokens to alignments, alignments to counts.
//!
//! ```
//! use werdict_core::{Pairs, Pipeline, Runner, Split, Unit, batch};
//!
//! let (references, hypotheses) = (vec!["open the gate"], vec!["open a gate now"]);
//! let by_word = Pipeline::from(Split::canonical(Unit::Word));
//! let pairs = Pairs::of_texts(&references, &hypotheses, &by_word)?;
//! let counts = batch::total_counts(pairs, &Runner::default())?;
//! assert_eq!((counts.hits, counts.substitutions, counts.insertions), (2, 1, 1));
//! # Ok::<(), werdict_core::Error>(())
//! ```
#![deny(unsafe_code)]

mod align;
mod columns;
mod error;
pub mod meeting;
pub mod read;
mod reconcile;
mod resample;
mod runtime;
mod text;
pub mod write;

pub use align::*;
pub use columns::*;
pub use error::{Error, Result, Side};
pub use reconcile::{NumberRules, Reconciler};
pub use resample::resampled_sums;
pub use runtime::*;
pub use text::*;
