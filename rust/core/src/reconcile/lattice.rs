//! The ways in which a stretch of tokens can be said, as a graph whose edges are words and numbers.
//!
//! Node `i` is the boundary before token `i`, and the other nodes lie inside tokens. `$2.50` has
//! these paths, among others:
//!
//! ```text
//!   (0) ──2──> ○ ──dollars──> ○ ──50──> ○ ──cents──> (1)
//!    └───2───> ○ ─────────────────50─────────────────┘
//! ```

use std::ops::Range;

use super::line::{Line, is_numeral, outline};
use crate::Span;

pub type Node = u32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Nothing is said.
    Silent,
    Word,
    /// A minus, a decimal point or a percent sign, in whatever words.
    Sign,
    /// A whole numeral after a mark that was said, which any other numeral can replace.
    Numeral,
    /// The text of this kind and the rest starts with the number's digits.
    Cardinal,
    Ordinal,
    Month,
    /// A half or a quarter.
    Denominator,
}

impl Kind {
    pub const LAST: Self = Self::Denominator;
}

/// How firmly a side has committed to an edge. Two guesses must not confirm each other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// The side wrote these words out.
    Said,
    /// It wrote digits or an abbreviation with just this meaning.
    Written,
    /// It is one way to say what was written, so it matches only what was said.
    Implied,
    /// It is part of a long string of digits, which either side may group in its own way.
    Grouped,
}

impl Origin {
    /// Returns whether edges of these two origins may match each other.
    #[inline]
    pub fn agrees_with(self, other: Self) -> bool {
        self == Self::Said || other == Self::Said || self == other && self != Self::Implied
    }
}

/// When an edge of the hypothesis that matches nothing can stand as a token of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Never,
    Always,
    /// It is a run of letters, and can replace a word that it nearly spells.
    ForLikeWord,
    /// It is a run of digits, and can replace a number of about its length.
    ForLikeNumber,
    /// It is a word's letter, one of a number's last zeros, or the numeral after a mark. It can be
    /// an insertion, or replace a letter or a number.
    AsPiece,
}

/// Digits of a token that a wrong number can take the place of.
#[derive(Clone)]
pub struct Field {
    pub digits: Range<usize>,
    /// Whether fewer digits get zeros before them, as minutes and cents do.
    pub is_padded: bool,
}

#[derive(Clone)]
pub struct Edge {
    pub from: Node,
    pub to: Node,
    pub kind: Kind,
    pub origin: Origin,
    pub standing: Standing,
    /// This, `ending` and `field` are places in the lattice's text.
    pub text: Range<usize>,
    /// The end of an inflected number, as much of it as is known. Two that match agree in it.
    pub ending: Range<usize>,
    pub field: Option<Field>,
    pub span: Span,
    /// A hash of the text, by which most unequal edges are told apart.
    pub hash: u16,
    /// The edge that left the same node before this one.
    earlier: u32,
}

/// The bits of an edge's or a token's hash.
const HASH_BITS: u32 = 10;

/// A bit for each hash.
#[derive(Default)]
pub struct Hashes([u64; 1 << (HASH_BITS - 6)]);

impl Hashes {
    #[inline]
    fn add(&mut self, hash: u16) {
        self.0[usize::from(hash / 64) % self.0.len()] |= 1 << (hash % 64);
    }

    #[inline]
    pub fn has(&self, hash: u16) -> bool {
        self.0[usize::from(hash / 64) % self.0.len()] >> (hash % 64) & 1 != 0
    }
}

/// A token of a lattice.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub hash: u16,
    pub is_numeral: bool,
    pub text: &'a [u8],
}

#[derive(Default)]
pub struct Lattice {
    /// The tokens with nothing between them, and then the words of their readings.
    pub text: Vec<u8>,
    /// Where each token starts in `text`, and where the last ends.
    starts: Vec<usize>,
    /// The place in its line of the first token.
    pub first: usize,
    pub edges: Vec<Edge>,
    /// The source of the edges that are added next.
    pub span: Span,
    /// For each token, its hash and whether it is a numeral.
    traits: Vec<(u16, bool)>,
    /// For each node, the last edge that leaves it.
    last_edges: Vec<u32>,
    /// The hashes of its tokens and its edges.
    pub hashes: Hashes,
    /// Whether any edge is silent.
    pub has_silence: bool,
}

const NO_EDGE: u32 = u32::MAX;

impl Lattice {
    /// Starts over with some tokens of a line, and no edges.
    pub fn load(&mut self, line: &Line, tokens: Range<usize>) {
        self.text.clear();
        self.starts.clear();
        self.edges.clear();
        self.traits.clear();
        (self.hashes, self.has_silence) = Default::default();
        self.last_edges.clear();
        self.last_edges.resize(tokens.len() + 1, NO_EDGE);
        self.first = tokens.start;
        for at in tokens {
            self.starts.push(self.text.len());
            let token = line.token(at);
            self.text.extend_from_slice(token);
            let hash = outline(token, HASH_BITS) as u16;
            self.traits.push((hash, is_numeral(token)));
            self.hashes.add(hash);
        }
        self.starts.push(self.text.len());
    }

    /// Returns the number of tokens.
    #[inline]
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Returns the places in the line of the tokens.
    pub fn tokens(&self) -> Range<usize> {
        self.first..self.first + self.len()
    }

    /// Returns the node before the token at this place of the line.
    #[inline]
    pub fn before(&self, at: usize) -> Node {
        (at - self.first) as Node
    }

    #[inline]
    pub fn is_boundary(&self, node: Node) -> bool {
        node as usize <= self.len()
    }

    /// Returns the token that starts at a node, if one does.
    #[inline]
    pub fn token_after(&self, node: Node) -> Option<Word<'_>> {
        let &(hash, is_numeral) = self.traits.get(node as usize)?;
        Some(Word { hash, is_numeral, text: self.bytes(&self.between(node, node + 1)) })
    }

    /// Returns the token that holds the byte at a place of `text`, or the last boundary for its
    /// end.
    pub fn token_at(&self, place: usize) -> Node {
        self.starts.partition_point(|&start| start <= place) as Node - 1
    }

    /// Returns where in `text` the tokens between two boundaries are.
    #[inline]
    pub fn between(&self, from: Node, to: Node) -> Range<usize> {
        self.starts[from as usize]..self.starts[to as usize]
    }

    #[inline]
    pub fn bytes(&self, place: &Range<usize>) -> &[u8] {
        &self.text[place.clone()]
    }

    pub fn node_count(&self) -> usize {
        self.last_edges.len()
    }

    /// Adds a node, and returns it.
    pub fn node(&mut self) -> Node {
        self.last_edges.push(NO_EDGE);
        self.last_edges.len() as Node - 1
    }

    /// Adds to `text`, and returns the place.
    #[inline]
    pub fn store(&mut self, text: impl AsRef<[u8]>) -> Range<usize> {
        let start = self.text.len();
        self.text.extend_from_slice(text.as_ref());
        start..self.text.len()
    }

    #[inline]
    pub fn add(
        &mut self,
        [from, to]: [Node; 2],
        kind: Kind,
        text: Range<usize>,
        origin: Origin,
    ) -> &mut Edge {
        let is_token = matches!(kind, Kind::Word | Kind::Cardinal | Kind::Ordinal);
        let standing = if is_token { Standing::Always } else { Standing::Never };
        let (span, hash) = (self.span, outline(self.bytes(&text), HASH_BITS) as u16);
        let (ending, field, earlier) = (0..0, None, NO_EDGE);
        self.push(Edge {
            from,
            to,
            kind,
            origin,
            standing,
            text,
            ending,
            field,
            span,
            hash,
            earlier,
        })
    }

    #[inline]
    fn push(&mut self, mut edge: Edge) -> &mut Edge {
        let number = self.edges.len();
        self.hashes.add(edge.hash);
        self.has_silence |= edge.kind == Kind::Silent;
        edge.earlier = std::mem::replace(&mut self.last_edges[edge.from as usize], number as u32);
        self.edges.push(edge);
        &mut self.edges[number]
    }

    #[inline]
    pub fn add_text(
        &mut self,
        ends: [Node; 2],
        kind: Kind,
        text: impl AsRef<[u8]>,
        origin: Origin,
    ) -> &mut Edge {
        let text = self.store(text);
        self.add(ends, kind, text, origin)
    }

    /// Adds a token as the word that it is.
    #[inline]
    pub fn add_own(&mut self, at: usize, origin: Origin) {
        let from = self.before(at);
        // Unmatched, it is kept as a token.
        self.add([from, from + 1], Kind::Word, self.between(from, from + 1), origin).standing =
            Standing::Never;
    }

    /// Returns whether an edge that leaves a boundary is the token there, as it is.
    #[inline]
    pub fn is_own(&self, edge: &Edge) -> bool {
        edge.to == edge.from + 1 && edge.text == self.between(edge.from, edge.to)
    }

    /// Returns whether nothing leaves a node but its own token.
    #[inline]
    pub fn is_plain(&self, node: Node) -> bool {
        let mut edges = self.edges_from(node);
        edges.next().is_none_or(|(_, edge)| self.is_own(edge)) && edges.next().is_none()
    }

    /// Returns whether any edge has this text.
    pub fn has_edge(&self, text: &[u8]) -> bool {
        let hash = outline(text, HASH_BITS) as u16;
        self.hashes.has(hash)
            && self.edges.iter().any(|edge| edge.hash == hash && self.bytes(&edge.text) == text)
    }

    /// Adds a path for each of some phrases, which `|` parts. An empty one is silence.
    pub fn add_phrases(&mut self, [from, to]: [Node; 2], phrases: &str, origin: Origin) {
        for phrase in phrases.as_bytes().split(|&byte| byte == b'|') {
            let (mut words, mut at) = (phrase.split(|&byte| byte == b' ').peekable(), from);
            while let Some(word) = words.next() {
                let next = if words.peek().is_some() { self.node() } else { to };
                let kind = if word.is_empty() { Kind::Silent } else { Kind::Word };
                self.add_text([at, next], kind, word, origin);
                at = next;
            }
        }
    }

    /// Lets any of `phrases` be said once before whatever leaves `node` so far. Returns where they
    /// end.
    pub fn allow_before(&mut self, node: Node, phrases: &str) -> Node {
        let after = self.node();
        let mut number = self.last_edges[node as usize];
        while number != NO_EDGE {
            self.push(Edge { from: after, ..self.edges[number as usize].clone() });
            number = self.edges[number as usize].earlier;
        }
        self.add_phrases([node, after], phrases, Origin::Implied);
        after
    }

    /// Yields the edges that leave a node, with their numbers.
    #[inline]
    pub fn edges_from(&self, node: Node) -> impl Iterator<Item = (u32, &Edge)> {
        let mut next = self.last_edges[node as usize];
        std::iter::from_fn(move || {
            let edge = self.edges.get(next as usize)?;
            Some((std::mem::replace(&mut next, edge.earlier), edge))
        })
    }
}
