//! Finds a vocabulary's terms in rows of token ids.

use std::ops::Range;

use foldhash::HashMap;

use crate::{Result, Rows, Runner};

/// Tokens `start..stop` of a row are the term numbered `term`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TermMatch {
    pub start: u32,
    pub stop: u32,
    pub term: u32,
}

impl TermMatch {
    pub fn tokens(self) -> Range<usize> {
        self.start as usize..self.stop as usize
    }
}

/// A trie over token ids, so that a search does not slow down as terms are added.
pub struct Terms {
    /// The root's children by token, since most tokens start no term. Node 0 is the root.
    first_nodes: Vec<u32>,
    later_nodes: HashMap<(u32, u32), u32>,
    /// By node, the term that ends there.
    ending: Vec<Option<u32>>,
    /// By token, where in a term it can stand. The last entry stands for all later tokens.
    places: Vec<Places>,
}

/// A set of the flags below, by which most common words that begin a term are passed over.
type Places = u8;
const ALONE: Places = 1;
const SECOND: Places = 2;
const FIRST: Places = 4;

impl Terms {
    /// Of equal terms, the first is the one found. An empty term is never found.
    pub fn new(terms: &Rows<u32>) -> Self {
        let places = vec![0; terms.items().iter().max().map_or(1, |&last| last as usize + 2)];
        let (first_nodes, later_nodes) = (vec![0], HashMap::default());
        let mut trie = Self { first_nodes, later_nodes, ending: vec![None], places };
        for (term, tokens) in terms.iter().enumerate() {
            let node = tokens.iter().fold(0, |node, &token| trie.child_or_new(node, token));
            trie.ending[node as usize].get_or_insert(term as u32);
            let places: &[_] = if tokens.len() == 1 { &[ALONE] } else { &[FIRST, SECOND] };
            for (&token, place) in tokens.iter().zip(places) {
                trie.places[token as usize] |= place;
            }
        }
        trie
    }

    fn child_or_new(&mut self, node: u32, token: u32) -> u32 {
        let child = if node == 0 {
            self.first_nodes.resize(self.first_nodes.len().max(token as usize + 1), 0);
            &mut self.first_nodes[token as usize]
        } else {
            self.later_nodes.entry((node, token)).or_default()
        };
        if *child == 0 {
            *child = self.ending.len() as u32;
            self.ending.push(None);
        }
        *child
    }

    /// Each row's matches. Those that lie inside another are dropped, and the rest are ordered
    /// by start; with `keep_nested`, all are kept and ordered by end.
    pub fn find(
        &self,
        texts: &Rows<u32>,
        keep_nested: bool,
        runner: &Runner,
    ) -> Result<Rows<TermMatch>> {
        let effort = |row| 8 + 4 * texts.row(row).len();
        let search = |(): &mut (), rows: Range<usize>| {
            let mut found = Rows::with_capacity(rows.len(), 0);
            for row in rows {
                self.find_in(texts.row(row), keep_nested, found.open_row(), runner)?;
                found.end_row();
            }
            Ok(found)
        };
        runner.map_rows(texts.len(), effort, || (), search).map(Rows::concat)
    }

    /// The longest term that begins at `start`.
    pub fn longest(&self, text: &[u32], start: usize) -> Option<TermMatch> {
        self.beginning_at(text, start).flatten().last()
    }

    /// Returns false only if no term begins at `start`. A branch would be hard to predict.
    #[inline]
    fn may_begin(&self, text: &[u32], start: usize) -> bool {
        let places = |at: usize| self.places[(text[at] as usize).min(self.places.len() - 1)];
        let (own, next) = (places(start), places((start + 1).min(text.len() - 1)));
        (own & ALONE != 0) | (own & FIRST != 0) & (next & SECOND != 0)
    }

    /// The node of the terms that begin with a token.
    #[inline]
    fn first_node(&self, token: u32) -> Option<u32> {
        self.first_nodes.get(token as usize).copied().filter(|&node| node != 0)
    }

    /// For each token from `start` on that continues some term, the term that it ends.
    #[inline]
    fn beginning_at(&self, text: &[u32], start: usize) -> impl Iterator<Item = Option<TermMatch>> {
        let first = self.first_node(text[start]);
        let next = |&(node, stop): &(u32, usize)| {
            Some((*self.later_nodes.get(&(node, *text.get(stop)?))?, stop + 1))
        };
        std::iter::successors(first.map(|node| (node, start + 1)), next).map(move |(node, stop)| {
            let term = self.ending[node as usize]?;
            Some(TermMatch { start: start as u32, stop: stop as u32, term })
        })
    }

    fn find_in(
        &self,
        text: &[u32],
        keep_nested: bool,
        found: &mut Vec<TermMatch>,
        runner: &Runner,
    ) -> Result<()> {
        let (row_start, mut covered_to, mut steps) = (found.len(), 0, 0usize);
        for start in (0..text.len()).filter(|&start| self.may_begin(text, start)) {
            let mut longest = None;
            for ended in self.beginning_at(text, start) {
                longest = ended.or(longest);
                found.extend(ended.filter(|_| keep_nested));
                steps += 1;
                if steps % (1 << 16) == 0 {
                    runner.check()?;
                }
            }
            if let Some(longest) = longest.filter(|longest| longest.stop > covered_to) {
                covered_to = longest.stop;
                found.extend((!keep_nested).then_some(longest));
            }
        }
        if keep_nested {
            found[row_start..].sort_by_key(|found| found.stop);
        }
        Ok(())
    }
}
