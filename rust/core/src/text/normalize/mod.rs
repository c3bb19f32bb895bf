//! Rewrites a text so that two ways of writing the same speech come out equal.

pub mod basic;
mod case;
mod cells;
mod cutter;
pub mod fair;
mod normalizer;
mod output;
mod pieces;
mod replacements;
mod shortcuts;
pub mod whisper;
mod word_table;

pub use normalizer::{Normalizer, Preset, Rewriter};
pub use output::{Bounds, Output, Span, Traced, Untraced};
