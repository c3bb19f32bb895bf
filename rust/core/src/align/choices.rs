//! Aligns references that offer a choice of wordings.

use super::alignments::in_one_lexicon;
use super::general::{self, CHOICE_OPEN, Conventions};
use crate::{Alignments, Error, Result, Rows, Runner, SharedTexts, Span, Texts, Tokens};

/// References as their plain *pieces*, with marks around the options.
pub struct Choices<'a> {
    /// Each reference as it is written, with its braces.
    pub texts: SharedTexts,
    pub pieces: &'a Tokens,
    /// For each reference, its pieces by number and its `CHOICE_` marks, in order.
    pub layout: Rows<u32>,
    /// Where each piece starts in the text of its reference.
    pub starts: Vec<u32>,
}

impl Choices<'_> {
    /// In the result, each reference has the tokens of the wording that was chosen.
    pub fn align(
        self,
        hypotheses: &Tokens,
        conventions: Conventions,
        runner: &Runner,
    ) -> Result<Alignments> {
        let [pieces, hypotheses] = in_one_lexicon([self.pieces, hypotheses]);
        let is_known = |&item: &u32| item >= CHOICE_OPEN || (item as usize) < pieces.len();
        if self.starts.len() != pieces.len() || !self.layout.items().iter().all(is_known) {
            return Err(Error::Mismatch("the layout does not fit the pieces"));
        }
        let piece_spans = pieces.spans(&(0..pieces.len()).collect::<Vec<_>>(), runner)?;
        let (mut marked, mut spans) = (Rows::default(), Vec::new());
        for items in self.layout.iter() {
            for &item in items {
                if item >= CHOICE_OPEN {
                    marked.open_row().push(item);
                    spans.push(Span::default());
                    continue;
                }
                let (piece, start) = (item as usize, self.starts[item as usize]);
                marked.open_row().extend(pieces.ids().row(piece));
                let moved = |span: &Span| Span { start: start + span.start, end: start + span.end };
                spans.extend(piece_spans.row(piece).iter().map(moved));
            }
            marked.end_row();
        }
        let lexicon = pieces.lexicon();
        let chosen = general::align(&marked, hypotheses.ids(), lexicon, conventions, runner)?;
        let spans = if chosen.places.is_empty() {
            Rows::new(spans, marked.offsets().to_vec())?
        } else {
            let rows = chosen.places.iter().zip(marked.offsets());
            let spans = &spans;
            rows.map(|(places, &row)| places.iter().map(move |&at| spans[row + at as usize]))
                .collect()
        };
        let references = Tokens::listed(lexicon.clone(), chosen.references, self.texts, spans)?;
        Alignments::listed([&references, &hypotheses], chosen.ops)
    }
}
