//! Cuts a pair into tokens, and numbers them for that pair alone.

use fearless_simd::Simd;

use super::interner::Interner;
use super::keys::Keys;
use super::loaded::{Copied, Loaded};
use super::{Lexicon, Pipeline, SIDES, Symbols, Unit, check_token_count, check_token_counts};
use crate::align::edit::{SENTENCE, Sentence};
use crate::reconcile::Spellings;
use crate::{Aligner, Op, Result, Runner, Split, Text};

/// The part of a pair that is left to align.
pub enum Differing<'a> {
    /// It has been aligned already.
    Aligned(&'a [Op]),
    Sentence([&'a Keys; 2]),
    Symbols(Symbols<'a>),
}

/// The alignment of a pair's words: `skipped` hits, `ops`, and then hits to the end.
#[derive(Clone, Copy)]
pub struct Aligned<'a> {
    pub skipped: usize,
    pub ops: &'a [Op],
    /// The number of tokens on each side.
    pub lengths: [usize; 2],
}

/// Splits pairs, numbering tokens afresh for each.
#[derive(Default)]
pub struct Splitter {
    sides: [Loaded; 2],
    ids: [Vec<u32>; 2],
    keys: [Keys; 2],
    interner: Interner,
    /// The byte at which the words that were left to align begin.
    first_differing: usize,
    starts: Vec<u32>,
}

impl Splitter {
    /// The pair with some or all of its common ends left out, and the whole sides' token counts.
    /// Equal bytes are much quicker to skip than to cut up and number.
    #[inline(always)]
    pub fn split_differing<S: Simd>(
        &mut self,
        simd: S,
        texts: [&Text; 2],
        pipeline: &Pipeline,
        row: usize,
    ) -> Result<(Differing<'_>, [usize; 2])> {
        self.load(simd, texts, pipeline, row)?;
        let is_plain = self.sides[0].is_plain && self.sides[1].is_plain;
        match (pipeline.split.unit, is_plain) {
            (Unit::Word | Unit::Mixed, _) => self.differing_words(simd, row),
            (Unit::Char | Unit::Grapheme, true) => Ok(self.differing_bytes(simd)),
            (unit, false) => {
                let ids = simd.vectorize(
                    #[inline(always)]
                    || self.character_ids(unit, row),
                )?;
                Ok((Differing::Symbols(Symbols::Ids(ids)), ids.map(<[u32]>::len)))
            }
        }
    }

    /// Replaces `ops` with the alignment of a normalized pair's words, but for some hits at its
    /// ends. Returns the byte of the reference at which it starts, and the sides' token counts.
    #[inline(always)]
    #[expect(clippy::too_many_arguments, reason = "the caller lends its buffers")]
    pub fn align_words<S: Simd>(
        &mut self,
        simd: S,
        texts: [Text; 2],
        split: Split,
        (sentence, aligner): (&mut Sentence, &mut Aligner),
        ops: &mut Vec<Op>,
        row: usize,
        runner: &Runner,
    ) -> Result<(usize, [usize; 2])> {
        self.load(simd, texts.each_ref(), &split.into(), row)?;
        ops.clear();
        let (differing, lengths) = self.differing_words(simd, row)?;
        match differing {
            Differing::Aligned(known) => ops.extend_from_slice(known),
            Differing::Sentence(keys) => sentence.align(simd, keys, ops),
            Differing::Symbols(symbols) => {
                let mut widened = Default::default();
                let [reference, hypothesis] = symbols.as_ids(&mut widened);
                aligner.align(reference, hypothesis, ops, runner)?;
            }
        }
        Ok((self.first_differing, lengths))
    }

    /// The words of one side of the pair that was aligned last. `starts` is scratch.
    #[inline(always)]
    pub fn spellings<'a, S: Simd>(
        &'a self,
        simd: S,
        side: usize,
        starts: &'a mut Vec<u32>,
    ) -> Spellings<'a> {
        let padded = &self.sides[side].padded;
        Spellings { text: padded.with_margin(), starts: padded.word_starts(simd, starts) }
    }

    /// One side of the pair that was aligned last.
    #[inline(always)]
    pub(super) fn side(&mut self, side: usize) -> &mut Loaded {
        &mut self.sides[side]
    }

    /// Appends the ids of the hypothesis that was aligned last, given those of its reference. Only
    /// the words that are no hits are looked up.
    #[inline(always)]
    pub(super) fn intern_hypothesis<S: Simd>(
        &mut self,
        simd: S,
        Aligned { skipped, ops, .. }: Aligned,
        reference: &[u32],
        lexicon: &mut Lexicon,
        ids: &mut Vec<u32>,
    ) {
        let (hypothesis, first, mut at) = (&self.sides[1], ids.len(), skipped);
        let starts = hypothesis.padded.word_starts(simd, &mut self.starts);
        let mut copied = 0;
        for run in ops.chunk_by(PartialEq::eq) {
            let taken = if run[0] == Op::Insert { 0 } else { run.len() };
            if run[0] != Op::Hit {
                ids.extend_from_slice(&reference[copied..at]);
                copied = at + taken;
            }
            if matches!(run[0], Op::Insert | Op::Substitute) {
                let [start, end] =
                    [0, run.len()].map(|step| starts[ids.len() - first + step] as usize);
                hypothesis.intern_words(simd, start..end, &mut lexicon.interner, ids);
            }
            at += taken;
        }
        ids.extend_from_slice(&reference[copied..]);
    }

    /// The fingerprint of the reference that was split last.
    #[inline(always)]
    pub fn fingerprint<S: Simd>(&mut self, simd: S) -> u32 {
        self.sides[0].fingerprint(simd)
    }

    /// Whether the pair that was split last has a script that is written without spaces.
    #[inline(always)]
    pub fn has_unspaced(&self) -> bool {
        self.sides[0].has_unspaced() | self.sides[1].has_unspaced()
    }

    #[inline(always)]
    fn load<S: Simd>(
        &mut self,
        simd: S,
        texts: [&Text; 2],
        pipeline: &Pipeline,
        row: usize,
    ) -> Result<()> {
        self.interner.clear();
        let mut copied = [Copied::Points; 2];
        for side in 0..2 {
            self.ids[side].clear();
            copied[side] = self.sides[side].copy(simd, *texts[side], pipeline, SIDES[side], row)?;
        }
        for side in 0..2 {
            self.sides[side].tidy(simd, copied[side], pipeline.split, SIDES[side], row)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn character_ids(&mut self, unit: Unit, row: usize) -> Result<[&[u32]; 2]> {
        if unit == Unit::Char {
            let [reference, hypothesis] = &mut self.sides;
            return check_token_counts([reference.code_points(), hypothesis.code_points()], row);
        }
        for (side, ids) in self.sides.iter_mut().zip(&mut self.ids) {
            side.number_clusters(&mut self.interner, ids);
        }
        check_token_counts([&self.ids[0], &self.ids[1]], row)
    }

    #[inline(always)]
    fn differing_words<S: Simd>(
        &mut self,
        simd: S,
        row: usize,
    ) -> Result<(Differing<'_>, [usize; 2])> {
        for (loaded, side) in self.sides.iter_mut().zip(SIDES) {
            loaded.encode(simd);
            check_token_count(loaded.words, side, row)?;
        }
        let [reference, hypothesis] = &self.sides;
        let (prefix, suffix) = reference.padded.common_ends(simd, &hypothesis.padded);
        let lengths = [reference.words, hypothesis.words];
        let [reference_len, hypothesis_len] =
            [reference.padded.bytes().len(), hypothesis.padded.bytes().len()];
        if prefix == reference_len.max(hypothesis_len) {
            return Ok((Differing::Symbols(Symbols::Ids([&[], &[]])), lengths));
        }
        let first = reference.padded.word_boundary_before(simd, prefix);
        self.first_differing = first;
        // A word is in the common suffix only if the space before it is too.
        let ends = [reference_len - suffix + 1, hypothesis_len - suffix + 1];
        let Self { interner, keys: [reference_keys, hypothesis_keys], .. } = self;
        if lengths[0].max(lengths[1]) <= 2 * SENTENCE
            && reference.key_words(simd, first..ends[0], interner, reference_keys)
            && hypothesis.key_words(simd, first..ends[1], interner, hypothesis_keys)
        {
            return Ok((Differing::Sentence([reference_keys, hypothesis_keys]), lengths));
        }
        for ((side, ids), end) in self.sides.iter().zip(&mut self.ids).zip(ends) {
            side.intern_words(simd, first..end, interner, ids);
        }
        Ok((Differing::Symbols(Symbols::Ids([&self.ids[0], &self.ids[1]])), lengths))
    }

    #[inline(always)]
    fn differing_bytes<S: Simd>(&self, simd: S) -> (Differing<'_>, [usize; 2]) {
        let [reference, hypothesis] = [&self.sides[0].padded, &self.sides[1].padded];
        let lengths = [reference.bytes().len(), hypothesis.bytes().len()];
        let (prefix, suffix) = reference.common_ends(simd, hypothesis);
        let middles = [
            &reference.bytes()[prefix..lengths[0] - suffix],
            &hypothesis.bytes()[prefix..lengths[1] - suffix],
        ];
        (Differing::Symbols(Symbols::Bytes(middles)), lengths)
    }
}
