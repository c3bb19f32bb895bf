//! Aligns references that offer a choice of wordings.

use std::sync::Arc;

use super::alignments::in_one_lexicon;
use super::general::{self, Allowances, CHOICE_OPEN, Conventions};
use crate::{
    Alignments, Error, Op, OwnedTexts, Pipeline, Result, Rows, Runner, SharedTexts, Span, Texts,
    Tokens,
};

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

/// References as tokens with the marks among them.
pub struct Marked {
    pub rows: Rows<u32>,
    /// They are in the lexicon of the references.
    pub hypotheses: Tokens,
    spans: Vec<Span>,
    texts: SharedTexts,
}

impl Choices<'_> {
    /// In the result, each reference has the tokens of the wording that was chosen. An optional
    /// word that is left out becomes a hit, as it does in sclite.
    pub fn align(
        &self,
        hypotheses: &Tokens,
        conventions: Conventions,
        allowances: Allowances,
        runner: &Runner,
    ) -> Result<Alignments> {
        let (alignments, _) = self.choose(hypotheses, conventions, allowances, runner)?;
        if allowances.optional_words { forgiven(&alignments, runner) } else { Ok(alignments) }
    }

    /// Returns each reference's best wording once `pipeline` has read it as one text. The
    /// hypotheses are that pipeline's words before reconciling.
    pub fn best_wordings(
        &self,
        hypotheses: &Tokens,
        conventions: Conventions,
        pipeline: &Pipeline,
        runner: &Runner,
    ) -> Result<OwnedTexts> {
        let (first, mut is_chosen) =
            self.choose(hypotheses, conventions, Allowances::default(), runner)?;
        self.improve(&mut is_chosen, &first, pipeline, runner)?;
        Ok(self.written(&is_chosen))
    }

    /// Returns the alignment of the cheapest pieces, and says of each piece whether it is one.
    fn choose(
        &self,
        hypotheses: &Tokens,
        conventions: Conventions,
        allowances: Allowances,
        runner: &Runner,
    ) -> Result<(Alignments, Vec<bool>)> {
        let marked = self.marked(hypotheses, runner)?;
        let (hypotheses, lexicon) = (&marked.hypotheses, marked.hypotheses.lexicon());
        let sides = [&marked.rows, hypotheses.ids()];
        let chosen = general::align_allowing(sides, lexicon, conventions, allowances, runner)?;
        let places = Some(&chosen.places).filter(|places| !places.is_empty());
        let (references, is_chosen) = (marked.wording(places)?, self.chosen_pieces(places));
        Ok((Alignments::listed([&references, hypotheses], chosen.ops)?, is_chosen))
    }

    pub fn marked(&self, hypotheses: &Tokens, runner: &Runner) -> Result<Marked> {
        let [pieces, hypotheses] = in_one_lexicon([self.pieces, hypotheses]);
        let is_known = |&item: &u32| item >= CHOICE_OPEN || (item as usize) < pieces.len();
        if self.starts.len() != pieces.len() || !self.layout.items().iter().all(is_known) {
            return Err(Error::Mismatch("the layout does not fit the pieces"));
        }
        let piece_spans = pieces.spans(&(0..pieces.len()).collect::<Vec<_>>(), runner)?;
        let (mut rows, mut spans) = (Rows::default(), Vec::new());
        for items in self.layout.iter() {
            for &item in items {
                if item >= CHOICE_OPEN {
                    rows.open_row().push(item);
                    spans.push(Span::default());
                    continue;
                }
                let (piece, start) = (item as usize, self.starts[item as usize]);
                rows.open_row().extend(pieces.ids().row(piece));
                let moved = |span: &Span| Span { start: start + span.start, end: start + span.end };
                spans.extend(piece_spans.row(piece).iter().map(moved));
            }
            rows.end_row();
        }
        Ok(Marked { rows, hypotheses, spans, texts: self.texts.clone() })
    }
}

impl Marked {
    /// The references with only the tokens at `places` of each row. With none, there is no mark.
    pub fn wording(&self, places: Option<&Rows<u32>>) -> Result<Tokens> {
        fn pick<T: Copy>(
            items: &[T],
            offsets: &[usize],
            places: Option<&Rows<u32>>,
        ) -> Result<Rows<T>> {
            let Some(places) = places else { return Rows::new(items.to_vec(), offsets.to_vec()) };
            let rows = places.iter().zip(offsets);
            Ok(rows
                .map(|(places, &row)| places.iter().map(move |&at| items[row + at as usize]))
                .collect())
        }
        let ids = pick(self.rows.items(), self.rows.offsets(), places)?;
        let spans = pick(&self.spans, self.rows.offsets(), places)?;
        Tokens::listed(self.hypotheses.lexicon().clone(), ids, self.texts.clone(), spans)
    }
}

/// Gives each optional word that only one side has to the other side too, with an empty span.
fn forgiven(alignments: &Alignments, runner: &Runner) -> Result<Alignments> {
    let (sides, rows) = (alignments.sides(), (0..alignments.len()).collect::<Vec<_>>());
    let lexicon = sides[0].lexicon();
    let is_optional = |id| lexicon.with_token(id, |token| matches!(token, [b'(', .., b')']));
    let given = [sides[0].spans(&rows, runner)?, sides[1].spans(&rows, runner)?];
    let (mut ids, mut spans) = (<[Rows<u32>; 2]>::default(), <[Rows<Span>; 2]>::default());
    let mut ops = Rows::default();
    for row in rows {
        let mut ends = [0; 2];
        for step in alignments.steps(row) {
            let token = |side: usize| {
                let at = step.tokens[side].clone().next()?;
                Some((sides[side].ids().row(row)[at], given[side].row(row)[at]))
            };
            let lone = token(0).xor(token(1)).filter(|&(id, _)| is_optional(id));
            ops.open_row().push(if lone.is_some() { Op::Hit } else { step.kind });
            for side in 0..2 {
                let nowhere = Span { start: ends[side], end: ends[side] };
                if let Some((id, span)) = token(side).or(lone.map(|(id, _)| (id, nowhere))) {
                    ids[side].open_row().push(id);
                    spans[side].open_row().push(span);
                    ends[side] = span.end;
                }
            }
        }
        ops.end_row();
        ids.iter_mut().for_each(Rows::end_row);
        spans.iter_mut().for_each(Rows::end_row);
    }
    let [references, hypotheses] = [0, 1].map(|side| {
        let (ids, spans) = (std::mem::take(&mut ids[side]), std::mem::take(&mut spans[side]));
        Tokens::listed(lexicon.clone(), ids, Arc::new(sides[side].clone()), spans)
    });
    Alignments::listed([&references?, &hypotheses?], ops)
}
