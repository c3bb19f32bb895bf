//! Runs of tokens that spell one token of the other side.
//!
//! A run grows only while its polynomial hash passes a filter of how the lexicon's tokens begin,
//! which few pairs of words do. It is then tried against a filter of the other side's tokens. The
//! runs that pass both are spelt out and looked up, so the hash never decides a match.

use std::cmp::Reverse;

use super::graph::{Graph, Node};
use crate::{Error, Lexicon, Result, Runner};

/// The most tokens in all of a pair's compounds together. Speech has under one for each token.
const MAX_SPANNED: usize = 10_000_000;

const BASE: u64 = 0x9E37_79B9_7F4A_7C15;

/// The tokens after `start`, up to and including `end`, spell `token`. In the reference these are
/// nodes, and in the hypothesis columns.
#[derive(Clone, Copy)]
pub struct Compound {
    pub start: usize,
    pub end: usize,
    pub token: u32,
}

#[derive(Clone, Copy)]
struct Spelling {
    hash: u64,
    /// `BASE` to the power of `len`.
    shift: u64,
    len: usize,
}

impl Spelling {
    const EMPTY: Self = Self { hash: 0, shift: 1, len: 0 };

    fn followed_by(self, next: Self) -> Self {
        Self {
            hash: self.hash.wrapping_mul(next.shift).wrapping_add(next.hash),
            shift: self.shift.wrapping_mul(next.shift),
            len: self.len + next.len,
        }
    }
}

/// A set of hashes that admits about one stranger in a hundred.
#[derive(Default)]
struct Filter {
    words: Vec<u64>,
}

impl Filter {
    fn reset(&mut self, hashes: usize) {
        self.words.clear();
        self.words.resize((hashes / 4).max(16).next_power_of_two(), 0);
    }

    #[inline(always)]
    fn place(&self, hash: u64) -> (usize, u64) {
        let bits = 1 << (hash >> 58) | 1 << (hash >> 52 & 63);
        ((hash >> 26) as usize & (self.words.len() - 1), bits)
    }

    #[inline(always)]
    fn insert(&mut self, hash: u64) {
        let (word, bits) = self.place(hash);
        self.words[word] |= bits;
    }

    #[inline(always)]
    fn may_hold(&self, hash: u64) -> bool {
        let (word, bits) = self.place(hash);
        self.words[word] & bits == bits
    }
}

pub struct Spellings<'a> {
    lexicon: &'a Lexicon,
    by_id: Vec<Spelling>,
    /// Every start of a token, the whole of it included.
    beginnings: Filter,
    parts_digits: bool,
}

impl<'a> Spellings<'a> {
    pub fn new(lexicon: &'a Lexicon, parts_digits: bool) -> Self {
        let ids = 0..lexicon.len() as u32;
        let mut beginnings = Filter::default();
        beginnings.reset(ids.clone().map(|id| lexicon.with_token(id, <[u8]>::len)).sum());
        beginnings.insert(Spelling::EMPTY.hash);
        let mut spell = |token: &[u8]| {
            token.iter().fold(Spelling::EMPTY, |start, &byte| {
                let hash = BASE.wrapping_mul(u64::from(byte) + 1);
                let longer = start.followed_by(Spelling { hash, shift: BASE, len: 1 });
                beginnings.insert(longer.hash);
                longer
            })
        };
        let by_id = ids.map(|id| lexicon.with_token(id, &mut spell)).collect();
        Self { lexicon, by_id, beginnings, parts_digits }
    }
}

#[derive(Default)]
pub struct Compounds {
    /// By end.
    in_reference: Vec<Compound>,
    /// By token and then end, once measured.
    in_hypothesis: Vec<Compound>,
    /// For each column, the fewest tokens that the rest of the hypothesis can be read as.
    pub fewest_after: Vec<usize>,
    search: Search,
}

impl Compounds {
    pub fn clear(&mut self) {
        self.in_reference.clear();
        self.in_hypothesis.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.in_reference.is_empty() && self.in_hypothesis.is_empty()
    }

    /// A compound lies within one option of a choice, or between choices. Those of the reference
    /// are left as places in it, for `place_in`. `row` is for errors.
    pub fn find(
        &mut self,
        spellings: &Spellings,
        pair: [&[u32]; 2],
        row: usize,
        runner: &Runner,
    ) -> Result<()> {
        let Self { in_reference, in_hypothesis, search, .. } = self;
        search.spanned = 0;
        search.run(spellings, [pair[1], pair[0]], in_hypothesis, row, runner)?;
        search.run(spellings, pair, in_reference, row, runner)
    }

    /// Makes these the compounds of the same pair read backwards.
    pub fn mirror(&mut self, lengths: [usize; 2]) {
        for (side, len) in
            [&mut self.in_reference, &mut self.in_hypothesis].into_iter().zip(lengths)
        {
            for Compound { start, end, .. } in side {
                (*start, *end) = (len - *end, len - *start);
            }
        }
    }

    /// Turns places in the reference into nodes of its graph, and puts each side in order.
    pub fn place_in(&mut self, graph: &Graph) {
        for side in [&mut self.in_reference, &mut self.in_hypothesis] {
            side.sort_unstable_by_key(|compound| (compound.end, Reverse(compound.start)));
        }
        let mut node = 0;
        for compound in &mut self.in_reference {
            let last_place = compound.end as u32 - 1;
            while !matches!(graph.nodes[node], Node::Word { place, .. } if place == last_place) {
                node += 1;
            }
            let first_node = node + 1 - (compound.end - compound.start);
            if let Node::Word { before, .. } = graph.nodes[first_node] {
                (compound.start, compound.end) = (before, node);
            }
        }
    }

    pub fn measure(&mut self, columns: usize) {
        self.fewest_after.clear();
        self.fewest_after.extend((0..=columns).rev());
        let mut compounds = self.in_hypothesis.iter().rev().peekable();
        for end in (1..=columns).rev() {
            let fewest = self.fewest_after[end] + 1;
            let mut follow =
                |start: usize| self.fewest_after[start] = self.fewest_after[start].min(fewest);
            follow(end - 1);
            while let Some(compound) = compounds.next_if(|compound| compound.end == end) {
                follow(compound.start);
            }
        }
        self.in_hypothesis.sort_unstable_by_key(|compound| (compound.token, compound.end));
    }

    /// How many tokens merging can take off the hypothesis.
    pub fn length_spread(&self) -> usize {
        self.fewest_after.len() - 1 - self.fewest_after[0]
    }

    pub fn in_reference(&self) -> &[Compound] {
        &self.in_reference
    }

    pub fn ending_at(&self, node: usize) -> impl Iterator<Item = &Compound> + Clone {
        let first = self.in_reference.partition_point(|compound| compound.end < node);
        self.in_reference[first..].iter().take_while(move |compound| compound.end == node)
    }

    /// Compounds of the hypothesis that spell `token`, and end in `first_end` or later.
    pub fn spelling(&self, token: u32, first_end: usize) -> impl Iterator<Item = &Compound> {
        let first = self
            .in_hypothesis
            .partition_point(|compound| (compound.token, compound.end) < (token, first_end));
        self.in_hypothesis[first..].iter().take_while(move |compound| compound.token == token)
    }
}

#[derive(Default)]
struct Search {
    /// The tokens sought, and the length of the longest.
    targets: Filter,
    longest: usize,
    /// The tokens in the compounds found so far.
    spanned: usize,
    spelt: Vec<u8>,
}

impl Search {
    fn aim_at(&mut self, spellings: &Spellings, tokens: &[u32]) {
        self.targets.reset(4 * tokens.len());
        self.longest = 0;
        for spelling in tokens.iter().filter_map(|&token| spellings.by_id.get(token as usize)) {
            self.targets.insert(spelling.hash);
            self.longest = self.longest.max(spelling.len);
        }
    }

    /// Adds to `found` each run of `tokens` that spells one of `targets`, and a few that spell
    /// another token. A choice's mark has no spelling, so no run crosses one.
    fn run(
        &mut self,
        spellings: &Spellings,
        [tokens, targets]: [&[u32]; 2],
        found: &mut Vec<Compound>,
        row: usize,
        runner: &Runner,
    ) -> Result<()> {
        let spelling_of = |&token: &u32| spellings.by_id.get(token as usize).copied();
        // Most sentences have no run that even begins a token, and so need no aim.
        let mut is_aimed = false;
        for (start, first) in tokens.iter().enumerate() {
            let Some(mut joined) = spelling_of(first) else { continue };
            for (next, end) in tokens[start + 1..].iter().map_while(spelling_of).zip(start + 2..) {
                joined = joined.followed_by(next);
                if !spellings.beginnings.may_hold(joined.hash) {
                    break;
                }
                if !std::mem::replace(&mut is_aimed, true) {
                    self.aim_at(spellings, targets);
                }
                if joined.len > self.longest {
                    break;
                }
                runner.check_every(256, end)?;
                if self.targets.may_hold(joined.hash)
                    && let Some(token) = self.look_up(spellings, &tokens[start..end])
                {
                    found.push(Compound { start, end, token });
                    self.spanned += end - start;
                    if self.spanned > MAX_SPANNED {
                        return Err(Error::TooManyCompounds { row });
                    }
                }
            }
        }
        Ok(())
    }

    fn look_up(&mut self, spellings: &Spellings, run: &[u32]) -> Option<u32> {
        self.spelt.clear();
        for &token in run {
            let seam = self.spelt.len();
            spellings.lexicon.with_token(token, |bytes| self.spelt.extend_from_slice(bytes));
            if spellings.parts_digits
                && matches!(
                    self.spelt.get(seam.wrapping_sub(1)..=seam),
                    Some([b'0'..=b'9', b'0'..=b'9'])
                )
            {
                return None;
            }
        }
        spellings.lexicon.id_of(&self.spelt)
    }
}
