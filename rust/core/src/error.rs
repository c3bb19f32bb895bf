//! What can go wrong, and where.

use std::fmt;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Reference,
    Hypothesis,
}

impl fmt::Display for Side {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Reference => "reference",
            Self::Hypothesis => "hypothesis",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(
        "there are {references} references but {hypotheses} hypotheses: row {} has no {}",
        references.min(hypotheses),
        if references < hypotheses { Side::Reference } else { Side::Hypothesis }
    )]
    UnequalLengths { references: usize, hypotheses: usize },
    #[error("the {side} in row {row} has more than {limit} {what}, the limit for one pair")]
    TooLong { side: Side, row: usize, limit: usize, what: &'static str },
    #[error("the {side} in row {row} is not valid UTF-8")]
    InvalidUtf8 { side: Side, row: usize },
    #[error(
        "the pair in row {row} is too long for sclite's costs, alternatives or merged compounds: \
         it needs more than {limit} cells, the limit for one pair; score it in parts"
    )]
    TooManyCells { row: usize, limit: u64 },
    #[error("the pair in row {row} has too many overlapping compounds to merge; score it in parts")]
    TooManyCompounds { row: usize },
    #[error("the reference in row {row} has a choice that is not opened or not closed")]
    UnbalancedChoice { row: usize },
    #[error("a token id is not from this lexicon")]
    UnknownToken,
    #[error("offsets must rise from 0 to the number of items")]
    InvalidOffsets,
    #[error("a term found in row {row} lies outside its tokens")]
    TermOutsideRow { row: usize },
    #[error("the word alignment of row {row} is not one of its tokens")]
    ForeignAlignment { row: usize },
    #[error(
        "row {row} has a stretch of {} reference and {} hypothesis tokens that can be aligned in \
         too many ways to score its key terms; check that the two belong together, or split them",
        tokens[0], tokens[1]
    )]
    TooAmbiguous { row: usize, tokens: [usize; 2] },
    #[error(
        "row {row} has a stretch of {} reference and {} hypothesis tokens in which none match, \
         too long for error alignment; check that the two belong together, or split them",
        tokens[0], tokens[1]
    )]
    GapTooLong { row: usize, tokens: [usize; 2] },
    #[error("recording {recording} is past a limit of the metric: {refusal:?}")]
    RecordingRefused { recording: usize, refusal: crate::meeting::Refusal },
    #[error(
        "language must be an ISO 639 code, a BCP 47 tag or an English name, such as 'de', \
         'pt-BR' or 'german', or 'mul' for several, not {0:?}"
    )]
    UnknownLanguage(String),
    #[error("{0}")]
    Mismatch(&'static str),
    #[error("interrupted")]
    Interrupted,
}
