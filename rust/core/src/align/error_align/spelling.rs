//! One side of a gap as characters, with each token between two boundaries.

use std::ops::Range;

use super::Letters;

pub const OPEN: u32 = u32::MAX - 1;
pub const CLOSE: u32 = u32::MAX;

/// Characters of the same sound are cheaper to substitute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Other,
    Consonant,
    Vowel,
}

/// From character `start` of one hypothesis token to just before character `stop` of another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HypothesisSpan {
    pub first_token: u32,
    pub start: u32,
    pub last_token: u32,
    pub stop: u32,
    /// Whether the token's opening, and closing, boundary went to another operation.
    pub is_cut: [bool; 2],
}

impl HypothesisSpan {
    pub(super) fn whole(token: usize, characters: usize) -> Self {
        let (token, stop) = (token as u32, characters as u32);
        Self { first_token: token, start: 0, last_token: token, stop, is_cut: [false; 2] }
    }
}

#[derive(Default)]
pub struct Spelling {
    pub symbols: Vec<u32>,
    /// `None` for a boundary.
    pub sounds: Vec<Option<Sound>>,
    /// By position, up to and including the end: how many real characters come before.
    pub real_before: Vec<u32>,
    /// By token, the position just after its closing boundary.
    pub token_ends: Vec<usize>,
}

impl Spelling {
    pub fn spell(&mut self, tokens: &[u32], letters: &Letters) {
        let Self { symbols, sounds, real_before, token_ends } = self;
        symbols.clear();
        token_ends.clear();
        for &token in tokens {
            symbols.push(OPEN);
            symbols.extend(letters.of_token.row(token as usize));
            symbols.push(CLOSE);
            token_ends.push(symbols.len());
        }
        sounds.clear();
        sounds.extend(symbols.iter().map(|&symbol| letters.sounds.get(symbol as usize).copied()));
        real_before.clear();
        real_before.push(0);
        real_before.extend(sounds.iter().scan(0, |count, sound| {
            *count += u32::from(sound.is_some());
            Some(*count)
        }));
    }

    /// Where the real characters of `part` are, in a row that has `skipped` tokens before the gap.
    pub fn locate(&self, part: Range<usize>, skipped: usize) -> HypothesisSpan {
        let mut real = part.clone().filter(|&position| self.sounds[position].is_some());
        let Some(first) = real.next() else {
            let token = self.place(part.start).0.min(self.token_ends.len() - 1);
            return HypothesisSpan::whole(skipped + token, 0);
        };
        let last = real.next_back().unwrap_or(first);
        let ((first_token, start), (last_token, end)) = (self.place(first), self.place(last));
        HypothesisSpan {
            first_token: (skipped + first_token) as u32,
            start: start as u32 - 1,
            last_token: (skipped + last_token) as u32,
            stop: end as u32,
            is_cut: [first == part.start, last + 1 == part.end],
        }
    }

    /// The token at `position`, and the distance from its opening boundary.
    fn place(&self, position: usize) -> (usize, usize) {
        let token = self.token_ends.partition_point(|&end| end <= position);
        (token, position - token.checked_sub(1).map_or(0, |before| self.token_ends[before]))
    }
}
