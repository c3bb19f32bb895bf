//! The containers that a batch comes in and goes out in.

mod pairs;
mod rows;
mod texts;

pub use pairs::Pairs;
pub(crate) use pairs::Source;
pub use rows::Rows;
pub use texts::{OwnedTexts, RewrittenTexts, SharedTexts, TakenTexts, Text, Texts};
pub(crate) use texts::{PREFETCH_ROWS, narrow_ascii, points_of_utf8, push_utf8};
