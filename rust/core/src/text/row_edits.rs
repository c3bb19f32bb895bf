//! New tokens for some rows of a column, which may come from several rows read as one text.

use std::sync::Arc;

use super::{Lexicon, Span, Tokens, is_written_unspaced};
use crate::{OwnedTexts, Result, Rows, Text, Texts};

/// Appends some rows to `text`, each with a space after it. Returns where each starts, and the end.
pub fn join_rows(texts: &dyn Texts, rows: &[usize], text: &mut Vec<u32>) -> Vec<usize> {
    let (mut starts, mut points) = (Vec::with_capacity(rows.len() + 1), Vec::new());
    starts.push(text.len());
    for &row in rows {
        // Scoring reports a text that is not valid.
        let _ = texts.get(row).decode(&mut points);
        text.extend_from_slice(&points);
        text.push(' '.into());
        starts.push(text.len());
    }
    starts
}

/// Returns the place after the word that reaches `at`, and after its space. A row that ended sooner
/// would gain a space inside that word when it is joined again, and `2-5` would become `2 -5`.
fn word_end(text: &[u32], at: usize) -> usize {
    let is_in_word = |&point: &u32| {
        point != ' '.into() && !char::from_u32(point).is_some_and(is_written_unspaced)
    };
    let end = at + text.iter().skip(at).take_while(|point| is_in_word(point)).count();
    end + usize::from(text.get(end) == Some(&' '.into()))
}

#[derive(Default)]
pub struct RowEdits {
    pub lexicon: Lexicon,
    /// The rows that are replaced, in the order of the fields below.
    pub rows: Vec<usize>,
    pub ids: Rows<u32>,
    spans: Rows<Span>,
    texts: OwnedTexts,
}

impl RowEdits {
    /// Gives each token of a text that `join_rows` made to the row in which it begins. A row's
    /// text follows its tokens. The ids are of this lexicon.
    pub fn distribute(
        &mut self,
        rows: &[usize],
        (text, starts): (&[u32], &[usize]),
        tokens: &[(u32, Span)],
    ) {
        let (mut rest, mut start) = (tokens, 0);
        for (place, &row) in rows.iter().enumerate() {
            let next = if place + 1 == rows.len() { usize::MAX } else { starts[place + 1] };
            let mut end = next.min(text.len()).max(start);
            // Tokens that were made of the same words stay together.
            let is_own = |(_, span): &&(u32, Span)| {
                let is_own = (span.start as usize) < end;
                if is_own && span.end as usize > end {
                    end = word_end(text, span.end as usize);
                }
                is_own
            };
            let count = if place + 1 == rows.len() {
                rest.len()
            } else {
                rest.iter().take_while(is_own).count()
            };
            let own;
            (own, rest) = rest.split_at(count);
            let moved = |span: Span| Span {
                start: span.start.saturating_sub(start as u32),
                end: span.end.saturating_sub(start as u32),
            };
            self.ids.open_row().extend(own.iter().map(|token| token.0));
            self.spans.open_row().extend(own.iter().map(|token| moved(token.1)));
            self.ids.end_row();
            self.spans.end_row();
            let written = &text[start..end.min(text.len())];
            self.texts.push(Text::Ucs4(written.strip_suffix(&[' '.into()]).unwrap_or(written)));
            self.rows.push(row);
            start = end.min(text.len());
        }
    }

    /// Returns `tokens` with the rows of all `edits` in place of its own.
    pub fn apply(edits: Vec<Self>, tokens: &Tokens) -> Result<Tokens> {
        if edits.iter().all(|edits| edits.rows.is_empty()) {
            return Ok(tokens.clone());
        }
        Self::apply_over(edits, tokens, (0..tokens.len()).collect())
    }

    /// Returns the rows of all `edits`, and for each other row the one of `tokens` that `order` names.
    pub fn apply_over(edits: Vec<Self>, tokens: &Tokens, mut order: Vec<usize>) -> Result<Tokens> {
        let mut parts = vec![tokens.clone()];
        let mut count = tokens.len();
        for Self { lexicon, rows, ids, spans, texts } in
            edits.into_iter().filter(|it| !it.rows.is_empty())
        {
            rows.iter().zip(count..).for_each(|(&row, place)| order[row] = place);
            count += rows.len();
            parts.push(Tokens::listed(Arc::new(lexicon), ids, Arc::new(texts), spans)?);
        }
        let [all] = Tokens::concat([&Vec::from_iter(&parts)]);
        Ok(all.take(&order))
    }
}
