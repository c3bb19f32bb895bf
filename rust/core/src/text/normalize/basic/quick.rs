//! The quick route through ASCII text.
//!
//! Most punctuation comes before a space or a letter, and there one table says what becomes of it.
//! A *piece*, which is what lies between spaces, goes to the rules if it has any other.

use super::{Folding, Tokenizer, is_backtick};
use crate::text::normalize::Output;
use crate::text::normalize::draft::{Cell, Writer};

/// A letter or a digit, which is always kept.
const WORD: u8 = 1;
/// A letter or a space. Punctuation before one needs no rule.
const PLAIN: u8 = 1 << 1;
const PUNCTUATION: u8 = 1 << 2;
/// Punctuation that is kept inside a word.
const INNER: u8 = 1 << 3;
/// It goes to the rules wherever it is.
const RULED: u8 = 1 << 4;

#[derive(Clone)]
pub struct QuickRoute {
    kinds: [u8; 128],
    folded: [u8; 128],
}

impl QuickRoute {
    pub fn new(tokenizer: &Tokenizer, folding: Option<&Folding>) -> Self {
        let fold = |byte: u8| folding.map_or(Some(byte), |folding| folding.fold_ascii(byte));
        let kind = |byte: u8| match byte {
            _ if fold(byte).is_none() || is_backtick(&byte) => RULED,
            b' ' => PLAIN,
            b'0'..=b'9' => WORD,
            b'a'..=b'z' | b'A'..=b'Z' => WORD | PLAIN,
            _ if tokenizer.stands_alone(Cell::new(byte, ())) => RULED,
            _ if tokenizer.is_inner(Cell::new(byte, ())) => PUNCTUATION | INNER,
            _ => PUNCTUATION,
        };
        Self {
            kinds: std::array::from_fn(|byte| kind(byte as u8)),
            folded: std::array::from_fn(|byte| fold(byte as u8).unwrap_or_default()),
        }
    }

    /// Writes the words of `text` without their spans.
    #[inline]
    pub fn write<U: Copy + Into<u32>, O: Output>(
        &self,
        text: &[U],
        words: &mut Vec<u8>,
        writer: &mut Writer<O>,
        mut by_rules: impl FnMut(&[U], &mut Writer<O>),
    ) {
        let is_space = |&unit: &U| unit.into() == ' '.into();
        let mut rest = text;
        loop {
            let (len, ruled) = self.copy_plain_pieces(rest, words);
            if len > 0 {
                writer.ascii(words[..len].trim_ascii_end(), 0);
            }
            let Some(at) = ruled else { return };
            let start = rest[..at].iter().rposition(is_space).map_or(0, |space| space + 1);
            let end = rest[at..].iter().position(is_space).map_or(rest.len(), |space| at + space);
            by_rules(&rest[start..end], writer);
            rest = &rest[end..];
        }
    }

    /// Copies the words before the first piece that needs the rules. Returns their length, and a
    /// place in that piece. The only branch is the one that finds it.
    #[inline]
    fn copy_plain_pieces<U: Copy + Into<u32>>(
        &self,
        text: &[U],
        words: &mut Vec<u8>,
    ) -> (usize, Option<usize>) {
        if words.len() <= text.len() {
            words.resize(text.len() + 64, 0);
        }
        let byte_at = |at: usize| text.get(at).map_or(b' ', |&unit| unit.into() as u8) & 0x7F;
        let (mut len, mut before_piece, mut in_word, mut byte) = (0, 0, false, byte_at(0));
        for at in 0..text.len() {
            let next = byte_at(at + 1);
            let [kind, next_kind] = [byte, next].map(|byte| self.kinds[usize::from(byte)]);
            if (kind & RULED != 0) | (kind & PUNCTUATION != 0) & (next_kind & PLAIN == 0) {
                return (before_piece, Some(at));
            }
            let is_kept = (kind & WORD != 0) | (kind & INNER != 0) & in_word & (next != b' ');
            words[len] =
                std::hint::select_unpredictable(is_kept, self.folded[usize::from(byte)], b' ');
            len += usize::from(is_kept | in_word);
            before_piece = std::hint::select_unpredictable(byte == b' ', len, before_piece);
            (in_word, byte) = (is_kept, next);
        }
        (len, None)
    }
}
