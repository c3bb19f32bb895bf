//! The nodes that some longest common subsequence of the two spellings passes through.
//!
//! Node `(i, j)` has `i` reference and `j` hypothesis symbols behind it. It is on the guide if
//! the LCS of the prefixes and that of the suffixes add up to the LCS of the whole. Rows of LCS
//! lengths are bit vectors (Crochemore et al., 2001), with a zero wherever the length rises:
//!
//! ```text
//! row = (row + (row & equal)) | (row & !equal)
//! ```

use foldhash::HashMap;

use super::spelling::Spelling;
use crate::{Result, Runner};

#[derive(Default)]
pub struct Guide {
    /// A row of bits for each `i`. It holds the suffixes' LCS until the guide replaces it.
    bits: Vec<u64>,
    words: usize,
    /// Where a whole token has just ended alike on both sides, with no rival. Sorted.
    sure_nodes: Vec<[usize; 2]>,
    equal: EqualMasks,
    prefixes: Vec<u64>,
    suffixes: Vec<u64>,
    rivals: [Vec<u32>; 2],
}

/// For each symbol, where it occurs in the hypothesis.
#[derive(Default)]
struct EqualMasks {
    starts: HashMap<u32, usize>,
    bits: Vec<u64>,
}

impl EqualMasks {
    fn fill<'a>(&mut self, symbols: impl Iterator<Item = &'a u32>, words: usize) {
        self.starts.clear();
        self.bits.clear();
        for (position, &symbol) in symbols.enumerate() {
            let start = *self.starts.entry(symbol).or_insert(self.bits.len());
            self.bits.resize(self.bits.len().max(start + words), 0);
            self.bits[start + position / 64] |= 1 << (position % 64);
        }
    }

    fn advance(&self, row: &mut [u64], symbol: u32) {
        let Some(&start) = self.starts.get(&symbol) else { return };
        let mut carry = 0;
        for (word, &equal) in row.iter_mut().zip(&self.bits[start..]) {
            let sum = u128::from(*word) + u128::from(*word & equal) + carry;
            (*word, carry) = (sum as u64 | (*word & !equal), sum >> 64);
        }
    }
}

fn rises(row: &[u64]) -> u32 {
    row.iter().map(|word| word.count_zeros()).sum()
}

impl Guide {
    pub fn build(
        &mut self,
        spellings: &[Spelling; 2],
        tokens: [&[u32]; 2],
        runner: &Runner,
    ) -> Result<()> {
        let [reference, hypothesis] = spellings.each_ref().map(|spelling| &spelling.symbols[..]);
        let (n, words) = (reference.len(), hypothesis.len() / 64 + 1);
        let Self { bits, equal, prefixes, suffixes, .. } = self;
        self.words = words;
        let check = |i: usize| if i % 256 == 255 { runner.check() } else { Ok(()) };

        // The reversed hypothesis is padded at its start, so that reversing a row's bits puts
        // the bit of symbol `j` at position `j`.
        let padding = std::iter::repeat_n(&(u32::MAX - 2), 64 * words - hypothesis.len());
        equal.fill(padding.chain(hypothesis.iter().rev()), words);
        suffixes.clear();
        suffixes.resize(words, !0);
        bits.clear();
        for (i, &symbol) in reference.iter().rev().enumerate() {
            bits.extend(suffixes.iter().rev().map(|word| word.reverse_bits()));
            equal.advance(suffixes, symbol);
            check(i)?;
        }
        bits.extend(suffixes.iter().rev().map(|word| word.reverse_bits()));
        let longest = rises(suffixes);

        equal.fill(hypothesis.iter(), words);
        prefixes.clear();
        prefixes.resize(words, !0);
        for (i, row) in bits.chunks_exact_mut(words).rev().enumerate() {
            let mut shortfall = longest - rises(row);
            for (word, &prefix) in row.iter_mut().zip(&*prefixes) {
                (*word, shortfall) = nodes_on_guide(!prefix, !*word, shortfall);
            }
            if i < n {
                equal.advance(prefixes, reference[i]);
            }
            check(i)?;
        }
        self.find_sure_nodes(spellings, tokens);
        Ok(())
    }

    fn find_sure_nodes(&mut self, spellings: &[Spelling; 2], tokens: [&[u32]; 2]) {
        let (mut nodes, mut rivals) =
            (std::mem::take(&mut self.sure_nodes), std::mem::take(&mut self.rivals));
        nodes.clear();
        for (counts, spelling) in rivals.iter_mut().zip(spellings) {
            counts.clear();
            counts.resize(spelling.symbols.len() + 1, 0);
        }
        for (reference, &i) in tokens[0].iter().zip(&spellings[0].token_ends) {
            for (hypothesis, &j) in tokens[1].iter().zip(&spellings[1].token_ends) {
                if reference == hypothesis && self.holds(i, j) {
                    nodes.extend((rivals[0][i] == 0).then_some([i, j]));
                    rivals[0][i] += 1;
                    rivals[1][j] += 1;
                }
            }
        }
        nodes.retain(|&[i, j]| rivals[0][i] == 1 && rivals[1][j] == 1);
        (self.sure_nodes, self.rivals) = (nodes, rivals);
    }

    #[inline]
    pub fn holds(&self, i: usize, j: usize) -> bool {
        // Rows were written from the last to the first.
        let row = self.bits.len() - (i + 1) * self.words;
        self.bits[row + j / 64] >> (j % 64) & 1 == 1
    }

    pub fn is_sure(&self, node: [usize; 2]) -> bool {
        self.sure_nodes.binary_search(&node).is_ok()
    }
}

/// Of 64 nodes in a row, those whose LCS falls short of the longest by nothing, and the shortfall
/// after them. Passing a symbol may add to the prefixes' LCS, and may take from the suffixes'.
fn nodes_on_guide(gains: u64, losses: u64, mut shortfall: u32) -> (u64, u32) {
    if shortfall > gains.count_ones() {
        return (0, shortfall + losses.count_ones() - gains.count_ones());
    }
    let (mut nodes, mut ahead, mut changes) = (0, !0u64, gains ^ losses);
    while changes != 0 {
        let through_change = changes ^ (changes - 1);
        nodes |= if shortfall == 0 { ahead & through_change } else { 0 };
        let is_gain = gains & changes & through_change != 0;
        shortfall = if is_gain { shortfall - 1 } else { shortfall + 1 };
        (ahead, changes) = (!through_change, changes & !through_change);
    }
    (nodes | if shortfall == 0 { ahead } else { 0 }, shortfall)
}
