//! Edit distance and alignment at unit cost.
//!
//! `D(i, j)` is the distance between the first `i` symbols of a *pattern*, which runs down the
//! rows, and the first `j` of a *text*, which runs along the columns.

mod aligner;
mod all_pairs;
mod band;
mod bits;
mod diagonals;
pub(crate) mod favoured;
mod gaps_first;
mod halves;
mod lines;
mod matches;
mod one_word;
mod ops;
mod ranks;
mod sentence;
mod sentences;
mod short_pairs;
mod strip;
mod walk;

pub use aligner::Aligner;
pub use all_pairs::{Closest, closest_by_distance, closest_by_errors};
pub(crate) use bits::{Deltas, WORD};
pub(crate) use gaps_first::GapsFirst;
pub(crate) use matches::Matches;
pub use ops::{Counts, Op};
pub(crate) use ops::{Edits, common_ends};
pub(crate) use sentence::{SENTENCE, Sentence};
pub(crate) use sentences::Sentences;
pub(crate) use short_pairs::ShortPairs;
