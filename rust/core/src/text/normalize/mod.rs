//! Rewrites a text so that two ways of writing the same speech come out equal.

mod output;

pub use output::{Output, Span, Traced, Untraced};
