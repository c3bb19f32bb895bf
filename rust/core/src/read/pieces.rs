//! The timed pieces of one recording, as subtitles and speech services give them.

use std::borrow::Cow;

use crate::{OwnedTexts, Text};

/// A word, a phrase or a line of a cue.
#[derive(Clone, Debug, Default)]
pub(super) struct Piece<'a> {
    pub text: Cow<'a, str>,
    pub start: Option<f64>,
    pub end: Option<f64>,
    pub speaker: Option<Cow<'a, str>>,
    pub channel: Option<Cow<'a, str>>,
    /// Its words, where they have times of their own.
    pub words: Vec<Piece<'a>>,
}

/// Pieces as columns. A missing time is NaN, and a missing label is empty.
pub struct PieceColumns {
    pub texts: OwnedTexts,
    pub starts: Vec<f64>,
    pub ends: Vec<f64>,
    pub speakers: Option<OwnedTexts>,
    pub channels: Option<OwnedTexts>,
}

impl PieceColumns {
    fn new<'a>(pieces: &(impl Iterator<Item = &'a Piece<'a>> + Clone)) -> Self {
        let column = |field: fn(&'a Piece<'a>) -> Option<&'a str>| {
            pieces.clone().find_map(field)?;
            let mut texts = OwnedTexts::default();
            for piece in pieces.clone() {
                texts.push(Text::Utf8(field(piece).unwrap_or_default().as_bytes()));
            }
            Some(texts)
        };
        Self {
            texts: column(|piece| Some(&piece.text)).unwrap_or_default(),
            starts: pieces.clone().map(|piece| piece.start.unwrap_or(f64::NAN)).collect(),
            ends: pieces.clone().map(|piece| piece.end.unwrap_or(f64::NAN)).collect(),
            speakers: column(|piece| piece.speaker.as_deref()),
            channels: column(|piece| piece.channel.as_deref()),
        }
    }
}

/// A recording's pieces and their words.
pub struct Pieces {
    pub rows: PieceColumns,
    pub words: PieceColumns,
    /// How many words each row has. It is empty if none has any.
    pub word_counts: Vec<u32>,
}

impl Pieces {
    pub(super) fn new(pieces: &[Piece]) -> Self {
        let counted = if pieces.iter().all(|it| it.words.is_empty()) { &[] } else { pieces };
        Self {
            rows: PieceColumns::new(&pieces.iter()),
            words: PieceColumns::new(&counted.iter().flat_map(|piece| &piece.words)),
            word_counts: counted.iter().map(|piece| piece.words.len() as u32).collect(),
        }
    }
}
