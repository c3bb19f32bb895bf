//! Rewrites a text so that two ways of writing the same speech come out equal.

mod draft;
mod output;
mod shortcuts;
pub mod whisper;
mod word_table;

pub use output::{Output, Span, Traced, Untraced};
