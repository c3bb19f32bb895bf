//! Runs of tokens that spell one token of the other side.
//!
//! A polynomial hash of each run is tried against a filter of the other side's tokens. The few
//! runs that pass are spelt out and looked up, so the hash never decides a match.

use super::graph::{CHOICE_OPEN, Graph, Node};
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

pub struct Spellings<'a> {
    lexicon: &'a Lexicon,
    by_id: Vec<Spelling>,
}

impl<'a> Spellings<'a> {
    pub fn new(lexicon: &'a Lexicon) -> Self {
        let of_byte = |&byte: &u8| Spelling {
            hash: BASE.wrapping_mul(u64::from(byte) + 1),
            shift: BASE,
            len: 1,
        };
        let spell =
            |token: &[u8]| token.iter().map(of_byte).fold(Spelling::EMPTY, Spelling::followed_by);
        Self {
            lexicon,
            by_id: (0..lexicon.len() as u32).map(|id| lexicon.with_token(id, spell)).collect(),
        }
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

    /// A compound lies within one option of a choice, or between choices. `row` is for errors.
    pub fn find(
        &mut self,
        spellings: &Spellings,
        graph: &Graph,
        [reference, hypothesis]: [&[u32]; 2],
        is_reversed: bool,
        row: usize,
        runner: &Runner,
    ) -> Result<()> {
        let Self { in_reference, in_hypothesis, search, .. } = self;
        search.is_reversed = is_reversed;
        let mut spanned = 0;
        let mut admit = |tokens: usize| {
            spanned += tokens;
            if spanned > MAX_SPANNED { Err(Error::TooManyCompounds { row }) } else { Ok(()) }
        };
        search.aim_at(spellings, reference);
        search.run(spellings, hypothesis, runner, |start, end, token| {
            in_hypothesis.push(Compound { start, end, token });
            admit(end - start)
        })?;
        search.aim_at(spellings, hypothesis);
        let mut first_node = 0;
        for run in reference.split(|&token| token >= CHOICE_OPEN).filter(|run| !run.is_empty()) {
            while !matches!(graph.nodes[first_node], Node::Word { .. }) {
                first_node += 1;
            }
            search.run(spellings, run, runner, |start, end, token| {
                if let Node::Word { before, .. } = graph.nodes[first_node + start] {
                    in_reference.push(Compound { start: before, end: first_node + end - 1, token });
                }
                admit(end - start)
            })?;
            first_node += run.len();
        }
        Ok(())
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
    /// A word of bits for each token sought, or more, so that about one run in a hundred passes.
    filter: Vec<u64>,
    longest: usize,
    /// Whether the tokens come last first.
    is_reversed: bool,
    spelt: Vec<u8>,
}

impl Search {
    fn aim_at(&mut self, spellings: &Spellings, tokens: &[u32]) {
        self.filter.clear();
        self.filter.resize(tokens.len().max(64).next_power_of_two(), 0);
        self.longest = 0;
        for spelling in tokens.iter().filter_map(|&token| spellings.by_id.get(token as usize)) {
            let (word, bit) = self.place(spelling.hash);
            self.filter[word] |= bit;
            self.longest = self.longest.max(spelling.len);
        }
    }

    fn place(&self, hash: u64) -> (usize, u64) {
        ((hash >> 32) as usize & (self.filter.len() - 1), 1 << (hash >> 58))
    }

    /// Reports each run `start..end` that spells a known token, in order of `end`.
    fn run(
        &mut self,
        spellings: &Spellings,
        tokens: &[u32],
        runner: &Runner,
        mut report: impl FnMut(usize, usize, u32) -> Result<()>,
    ) -> Result<()> {
        for (last, &token) in tokens.iter().enumerate() {
            let mut joined = spellings.by_id[token as usize];
            for start in (0..last).rev() {
                let next = spellings.by_id[tokens[start] as usize];
                joined = if self.is_reversed {
                    joined.followed_by(next)
                } else {
                    next.followed_by(joined)
                };
                if joined.len > self.longest {
                    break;
                }
                let (word, bit) = self.place(joined.hash);
                if self.filter[word] & bit != 0
                    && let Some(compound) = self.look_up(spellings.lexicon, &tokens[start..=last])
                {
                    report(start, last + 1, compound)?;
                }
            }
            if last % 256 == 255 || self.longest > 1000 {
                runner.check()?;
            }
        }
        Ok(())
    }

    fn look_up(&mut self, lexicon: &Lexicon, run: &[u32]) -> Option<u32> {
        self.spelt.clear();
        for index in 0..run.len() {
            let token = run[if self.is_reversed { run.len() - 1 - index } else { index }];
            lexicon.with_token(token, |bytes| self.spelt.extend_from_slice(bytes));
        }
        lexicon.id_of(&self.spelt)
    }
}
