//! The hypothesis as it is written anew, from the steps that a search found.

use std::ops::Range;

use super::lattice::{Edge, Lattice, Node};
use super::search::{Move, Step};
use crate::Span;

#[derive(Clone)]
pub enum Token {
    /// The hypothesis's own token at this place.
    Kept(usize),
    /// A place in the writing's text, and the source that it stands for.
    New(Range<usize>, Span),
}

#[derive(Default)]
pub struct Writing {
    pub tokens: Vec<Token>,
    pub text: Vec<u8>,
    /// The fields of the token under way that were wrong: their edges in the two lattices.
    wrong: Vec<[u32; 2]>,
}

impl Writing {
    pub fn clear(&mut self) {
        self.tokens.clear();
        self.text.clear();
    }

    pub fn keep(&mut self, tokens: Range<usize>) {
        self.tokens.extend(tokens.map(Token::Kept));
    }

    pub fn push(&mut self, token: &[u8], span: Span) {
        let start = self.text.len();
        self.text.extend_from_slice(token);
        self.end_token(start, span);
    }

    /// Makes a token of the text from `start` on.
    fn end_token(&mut self, start: usize, mut span: Span) {
        // Spans never go back, though the `dollars` of `$5-10` stands for both digits before it.
        if let Some(Token::New(_, last)) = self.tokens.last() {
            span = Span { start: span.start.max(last.start), end: span.end.max(last.end) };
        }
        self.tokens.push(Token::New(start..self.text.len(), span));
    }

    /// Appends the tokens of a path that starts at the first boundary of both lattices.
    pub fn follow(&mut self, [reference, hypothesis]: [&Lattice; 2], path: &[Step]) {
        let (mut nodes, mut start, mut said) = ([0, 0], 0, None::<Span>);
        for step in path {
            match step.taken {
                Move::Keep => self.tokens.push(Token::Kept(hypothesis.first + nodes[1] as usize)),
                Move::Write(edge) => {
                    let Edge { text, span, .. } = &hypothesis.edges[edge as usize];
                    // It also stands for a mark that was said before it.
                    let span = said.take().map_or(*span, |said| said.union(*span));
                    self.push(hypothesis.bytes(text), span);
                }
                Move::Follow([Some(ours), Some(theirs)]) => {
                    let edges =
                        [&reference.edges[ours as usize], &hypothesis.edges[theirs as usize]];
                    said = Some(said.map_or(edges[1].span, |span| span.union(edges[1].span)));
                    if reference.bytes(&edges[0].text) != hypothesis.bytes(&edges[1].text) {
                        self.wrong.push([ours, theirs]);
                    }
                }
                Move::Nothing | Move::Follow(_) => {}
            }
            nodes = step.to.nodes;
            if reference.is_boundary(nodes[0]) {
                if let Some(span) = said.take() {
                    (start..nodes[0])
                        .for_each(|token| self.copy([reference, hypothesis], token, span));
                    self.wrong.clear();
                }
                start = nodes[0];
            }
        }
    }

    /// Appends a token of the reference, with the hypothesis's digits in its wrong fields.
    fn copy(&mut self, [reference, hypothesis]: [&Lattice; 2], token: Node, span: Span) {
        let (start, place) = (self.text.len(), reference.between(token, token + 1));
        self.text.extend_from_slice(reference.bytes(&place));
        // From the right, so that the places of the others hold.
        let field_of = |&[ours, _]: &[u32; 2]| reference.edges[ours as usize].field.as_ref();
        self.wrong
            .sort_by_key(|edges| std::cmp::Reverse(field_of(edges).map(|it| it.digits.start)));
        for edges in &self.wrong {
            let Some(field) = field_of(edges).filter(|it| place.contains(&it.digits.start)) else {
                continue;
            };
            let found = hypothesis.bytes(&hypothesis.edges[edges[1] as usize].text);
            let digits = found.iter().copied().take_while(u8::is_ascii_digit);
            let width = if field.is_padded { field.digits.len() } else { 0 };
            let zeros = std::iter::repeat_n(b'0', width.saturating_sub(digits.clone().count()));
            let at = start + field.digits.start - place.start;
            self.text.splice(at..at + field.digits.len(), zeros.chain(digits));
        }
        self.end_token(start, span);
    }
}
