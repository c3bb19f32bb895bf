//! The quick route through ASCII text.
//!
//! Most punctuation comes before a space or a letter, and there one table says what becomes of it.
//! A *piece*, which is what lies between spaces, goes to the rules if it has any other.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::{Folding, Tokenizer, is_backtick};
use crate::text::masks::{BLOCK, take_first_bit};
use crate::text::normalize::Output;
use crate::text::normalize::cells::{Cell, Writer};

/// What becomes of a character that is no letter, digit or space.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// It parts words, if a letter or a space follows.
    Parting,
    /// The same, except that it is kept inside a word.
    Inner,
    /// It goes to the rules wherever it is.
    Ruled,
}

#[derive(Clone)]
pub struct QuickRoute {
    kinds: [Kind; 128],
    /// The bit that makes a capital lower case, or 0.
    case_bit: u8,
    /// Turkic `I`, which lowers to a letter outside ASCII. Otherwise a byte that is not ASCII.
    ruled_letter: u8,
}

pub struct Buffers {
    level: Level,
    /// The text, and spaces after it.
    padded: Vec<u8>,
    pub words: Vec<u8>,
}

impl Default for Buffers {
    fn default() -> Self {
        Self::new(Level::new())
    }
}

impl Buffers {
    pub fn new(level: Level) -> Self {
        Self { level, padded: Vec::new(), words: Vec::new() }
    }
}

impl QuickRoute {
    pub fn new(tokenizer: &Tokenizer, folding: Option<&Folding>) -> Self {
        let fold = |byte: u8| folding.map_or(Some(byte), |folding| folding.fold_ascii(byte));
        let kind = |byte: u8| match Cell::new(byte, ()) {
            cell if fold(byte).is_none() || is_backtick(&byte) || tokenizer.stands_alone(cell) => {
                Kind::Ruled
            }
            cell if tokenizer.is_inner(cell) => Kind::Inner,
            _ => Kind::Parting,
        };
        Self {
            kinds: std::array::from_fn(|byte| kind(byte as u8)),
            case_bit: if fold(b'A') == Some(b'a') { 0x20 } else { 0 },
            ruled_letter: if fold(b'I').is_none() { b'I' } else { 0xFF },
        }
    }

    /// Writes the words of `text` without their spans.
    #[inline]
    pub fn write<U: Copy + Into<u32>, O: Output>(
        &self,
        text: &[U],
        Buffers { level, padded, words }: &mut Buffers,
        writer: &mut Writer<O>,
        mut by_rules: impl FnMut(&[U], &mut Writer<O>),
    ) {
        padded.clear();
        padded.extend(text.iter().map(|&unit| unit.into() as u8 & 0x7F));
        padded.extend([b' '; 2 * BLOCK]);
        if words.len() < padded.len() {
            words.resize(padded.len(), 0);
        }
        let mut done = 0;
        loop {
            let rest = &padded[done..];
            let (len, ruled) = self.copy_plain_pieces(*level, rest, words);
            if len > 0 {
                writer.ascii(words[..len].trim_ascii_end(), 0);
            }
            let Some(at) = ruled else { return };
            let start =
                rest[..at].iter().rposition(|&byte| byte == b' ').map_or(0, |space| space + 1);
            let end = at + rest[at..].iter().take_while(|&&byte| byte != b' ').count();
            by_rules(&text[done + start..done + end], writer);
            done += end;
        }
    }

    /// Copies the words before the first piece that needs the rules. Returns their length, and a
    /// place in that piece.
    #[inline(never)]
    fn copy_plain_pieces(
        &self,
        level: Level,
        padded: &[u8],
        words: &mut [u8],
    ) -> (usize, Option<usize>) {
        dispatch!(level, simd => self.copy_blocks(simd, padded, words))
    }

    /// Copies plain pieces a SIMD block at a time. Each mask has a bit for each byte of a block.
    #[inline(always)]
    fn copy_blocks<S: Simd>(
        &self,
        simd: S,
        padded: &[u8],
        words: &mut [u8],
    ) -> (usize, Option<usize>) {
        let (mut len, mut before_piece, mut last_is_kept) = (0, 0, 0);
        for start in (0..padded.len() - 2 * BLOCK).step_by(BLOCK) {
            let bytes = &padded[start..=start + BLOCK];
            let block = u8x64::from_slice(simd, &bytes[..BLOCK]);
            let is_letter = ((block | 0x20) - b'a').simd_lt(26);
            let (letters, spaces) = (is_letter.to_bitmask(), block.simd_eq(b' ').to_bitmask());
            let word = letters | (block - b'0').simd_lt(10).to_bitmask();
            let before_space = spaces >> 1 | u64::from(bytes[BLOCK] == b' ') << 63;
            let before_letter = letters >> 1 | u64::from(bytes[BLOCK].is_ascii_alphabetic()) << 63;
            let (mut others, mut inner) = (!(word | spaces), 0);
            let mut ruled = others & !(before_space | before_letter)
                | block.simd_eq(self.ruled_letter).to_bitmask();
            while others != 0 {
                let at = take_first_bit(&mut others);
                let kind = self.kinds[usize::from(bytes[at] & 0x7F)];
                ruled |= u64::from(kind == Kind::Ruled) << at;
                inner |= u64::from(kind == Kind::Inner) << at;
            }
            let kept = word | inner & (word << 1 | last_is_kept) & before_letter;
            // What follows a word becomes its space.
            let written = kept | kept << 1 | last_is_kept;
            let folded = is_letter.select(block | self.case_bit, block);
            let mask = |bits| <u8x64<S> as SimdBase<S>>::Mask::from_bitmask(simd, bits);
            let spaced = mask(kept).select(folded, u8x64::splat(simd, b' '));
            spaced.compress(mask(written)).store_slice(&mut words[len..][..BLOCK]);
            let whole_pieces = spaces & !ruled & ruled.wrapping_sub(1);
            if whole_pieces != 0 {
                before_piece =
                    len + (written << whole_pieces.leading_zeros()).count_ones() as usize;
            }
            if ruled != 0 {
                return (before_piece, Some(start + ruled.trailing_zeros() as usize));
            }
            (len, last_is_kept) = (len + written.count_ones() as usize, kept >> 63);
        }
        (len, None)
    }
}
