//! The nodes that some longest common subsequence of the two spellings passes through.
//!
//! Node `(i, j)` has `i` reference and `j` hypothesis symbols behind it. It is on the guide if
//! the LCS of the prefixes and that of the suffixes add up to the LCS of the whole. Rows of LCS
//! lengths are bit vectors (Crochemore et al., 2001), with a zero wherever the length rises:
//!
//! ```text
//! row = (row + (row & equal)) | (row & !equal)
//! ```
//!
//! A bit for every node of a long gap would take gigabytes. So the guide is made in blocks of
//! rows, each from the two LCS rows at its edges, and only those near the beam are kept.

use fearless_simd::dispatch;
use foldhash::HashMap;

use super::spelling::Spelling;
use crate::{Result, Runner};

/// A guide of up to this many words is one block.
const WHOLE_GUIDE: usize = 1 << 17;

/// Matches nothing.
const PADDING: u32 = u32::MAX - 2;

#[derive(Default)]
pub struct Guide {
    /// The words in a row, and the rows in a block as a power of two.
    words: usize,
    block_shift: u32,
    /// A row of bits for each `i` of the block, last first. A block that is not made is empty.
    blocks: Vec<Vec<u64>>,
    /// For each block, the prefixes' LCS in its first row, and the suffixes' in its last.
    first_prefixes: Vec<u64>,
    last_suffixes: Vec<u64>,
    /// The length of the whole spellings' LCS.
    longest: u32,
    /// Where a whole token has just ended alike on both sides, with no rival. Sorted.
    sure_nodes: Vec<[usize; 2]>,
    forwards: EqualMasks,
    backwards: EqualMasks,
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

    #[inline(always)]
    fn advance(&self, row: &mut [u64], symbol: u32) {
        let Some(&start) = self.starts.get(&symbol) else { return };
        let mut carry = 0;
        for (word, &equal) in row.iter_mut().zip(&self.bits[start..]) {
            let sum = u128::from(*word) + u128::from(*word & equal) + carry;
            (*word, carry) = (sum as u64 | (*word & !equal), sum >> 64);
        }
    }
}

#[inline(always)]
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
        let (rows, words) = (reference.len() + 1, hypothesis.len() / 64 + 1);
        let block_rows = if rows * words > WHOLE_GUIDE { rows.isqrt() } else { rows };
        (self.words, self.block_shift) = (words, block_rows.next_power_of_two().trailing_zeros());
        self.blocks.iter_mut().for_each(Vec::clear);
        self.blocks.resize_with((reference.len() >> self.block_shift) + 1, Vec::new);
        self.forwards.fill(hypothesis.iter(), words);
        // The reversed hypothesis is padded at its start, so that reversing a row's bits puts
        // the bit of symbol `j` at position `j`.
        let padding = std::iter::repeat_n(&PADDING, 64 * words - hypothesis.len());
        self.backwards.fill(padding.chain(hypothesis.iter().rev()), words);
        self.mark_edges(reference, runner)?;
        self.find_sure_nodes(spellings, tokens, runner)
    }

    /// Sets `first_prefixes` and `last_suffixes`.
    fn mark_edges(&mut self, reference: &[u32], runner: &Runner) -> Result<()> {
        let (words, blocks) = (self.words, self.blocks.len());
        for edges in [&mut self.first_prefixes, &mut self.last_suffixes] {
            edges.clear();
            edges.resize(blocks * words, !0);
        }
        for block in 1..blocks {
            self.first_prefixes.copy_within((block - 1) * words..block * words, block * words);
            for i in self.rows_of(block - 1, reference) {
                let row = &mut self.first_prefixes[block * words..][..words];
                self.forwards.advance(row, reference[i]);
            }
            let later = blocks - block;
            self.last_suffixes.copy_within(later * words..(later + 1) * words, (later - 1) * words);
            for i in self.rows_of(later, reference).rev() {
                let row = &mut self.last_suffixes[(later - 1) * words..][..words];
                self.backwards.advance(row, reference[i - 1]);
            }
            runner.check()?;
        }
        Ok(())
    }

    fn rows_of(&self, block: usize, reference: &[u32]) -> std::ops::Range<usize> {
        block << self.block_shift..((block + 1) << self.block_shift).min(reference.len() + 1)
    }

    /// Makes row `i` ready for `holds`.
    #[inline(always)]
    pub fn prepare(&mut self, i: usize, reference: &[u32], runner: &Runner) -> Result<()> {
        if self.blocks[i >> self.block_shift].is_empty() {
            self.make_block(i >> self.block_shift, reference, runner)?;
        }
        Ok(())
    }

    /// Frees the blocks that lie wholly before row `i`.
    pub fn forget_before(&mut self, i: usize) {
        self.blocks[..i >> self.block_shift].fill(Vec::new());
    }

    fn make_block(&mut self, block: usize, reference: &[u32], runner: &Runner) -> Result<()> {
        let (words, rows) = (self.words, self.rows_of(block, reference));
        let Self { blocks, forwards, backwards, prefixes, suffixes, longest, .. } = self;
        self.first_prefixes[block * words..][..words].clone_into(prefixes);
        self.last_suffixes[block * words..][..words].clone_into(suffixes);
        // Each row holds the suffixes' LCS until the guide replaces it.
        let bits = &mut blocks[block];
        bits.reserve(rows.len() * words);
        // Counting and reversing bits are single instructions only at the higher levels.
        dispatch!(runner.level(), _simd => {
            for i in rows.clone().rev() {
                bits.extend(suffixes.iter().rev().map(|word| word.reverse_bits()));
                if i > rows.start {
                    backwards.advance(suffixes, reference[i - 1]);
                }
            }
            if block == 0 {
                *longest = rises(suffixes);
            }
            for (i, row) in rows.clone().zip(bits.chunks_exact_mut(words).rev()) {
                let mut shortfall = *longest - rises(row);
                for (word, &prefix) in row.iter_mut().zip(&*prefixes) {
                    (*word, shortfall) = nodes_on_guide(!prefix, !*word, shortfall);
                }
                if i + 1 < rows.end {
                    forwards.advance(prefixes, reference[i]);
                }
            }
        });
        if self.blocks.len() > 1 { runner.check() } else { Ok(()) }
    }

    fn find_sure_nodes(
        &mut self,
        spellings: &[Spelling; 2],
        tokens: [&[u32]; 2],
        runner: &Runner,
    ) -> Result<()> {
        let (mut nodes, mut rivals) =
            (std::mem::take(&mut self.sure_nodes), std::mem::take(&mut self.rivals));
        nodes.clear();
        for (counts, spelling) in rivals.iter_mut().zip(spellings) {
            counts.clear();
            counts.resize(spelling.symbols.len() + 1, 0);
        }
        // The first block gives `longest`, which the others need.
        self.prepare(0, &spellings[0].symbols, runner)?;
        for (index, (reference, &i)) in tokens[0].iter().zip(&spellings[0].token_ends).enumerate() {
            runner.check_every(256, index)?;
            if !tokens[1].contains(reference) {
                continue;
            }
            self.forget_before(i);
            self.prepare(i, &spellings[0].symbols, runner)?;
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
        Ok(())
    }

    /// Whether a node of a prepared row is on the guide.
    #[inline(always)]
    pub fn holds(&self, i: usize, j: usize) -> bool {
        let bits = &self.blocks[i >> self.block_shift];
        let row = bits.len() - (i % (1 << self.block_shift) + 1) * self.words;
        bits[row + j / 64] >> (j % 64) & 1 == 1
    }

    pub fn is_sure(&self, node: [usize; 2]) -> bool {
        self.sure_nodes.binary_search(&node).is_ok()
    }
}

/// Of 64 nodes in a row, those whose LCS falls short of the longest by nothing, and the shortfall
/// after them. Passing a symbol may add to the prefixes' LCS, and may take from the suffixes'.
#[inline(always)]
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rows;
    use crate::error_align::{Letters, Sound};

    fn common_lengths(a: &[u32], b: &[u32]) -> Vec<Vec<u16>> {
        let mut table = vec![vec![0; b.len() + 1]; a.len() + 1];
        for (i, j) in (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| (i, j))) {
            let paired = table[i][j] + u16::from(a[i] == b[j]);
            table[i + 1][j + 1] = paired.max(table[i][j + 1]).max(table[i + 1][j]);
        }
        table
    }

    #[test]
    fn the_guide_is_the_same_whole_or_in_blocks() {
        let mut rng = fastrand::Rng::with_seed(0);
        let of_token: Rows<u32> =
            (0..50).map(|_| Vec::from_iter((0..rng.u8(1..5)).map(|_| rng.u32(..4)))).collect();
        let letters = Letters { of_token: &of_token, sounds: &[Sound::Other; 4] };
        let (mut guide, runner) = (Guide::default(), Runner::default());
        for (lengths, has_blocks) in [([700, 800], true), ([3, 40], false), ([30, 14], false)] {
            let tokens = lengths.map(|len| Vec::from_iter((0..len).map(|_| rng.u32(..50))));
            let mut spellings = [Spelling::default(), Spelling::default()];
            (0..2).for_each(|side| spellings[side].spell(&tokens[side], &letters));
            guide.build(&spellings, [&tokens[0], &tokens[1]], &runner).unwrap();
            assert_eq!(guide.blocks.len() > 1, has_blocks);
            let [a, b] = spellings.each_ref().map(|spelling| &spelling.symbols[..]);
            let reversed = [a, b].map(|side| Vec::from_iter(side.iter().rev().copied()));
            let (before, after) =
                (common_lengths(a, b), common_lengths(&reversed[0], &reversed[1]));
            for i in 0..=a.len() {
                guide.forget_before(i);
                guide.prepare(i, a, &runner).unwrap();
                for j in 0..=b.len() {
                    let longest = before[i][j] + after[a.len() - i][b.len() - j];
                    assert_eq!(guide.holds(i, j), longest == before[a.len()][b.len()], "{i} {j}");
                }
            }
        }
    }
}
