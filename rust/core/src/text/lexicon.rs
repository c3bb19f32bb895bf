//! Token ids that hold across texts, for work that needs the tokens themselves afterwards.

use foldhash::HashMap;

use super::interner::Interner;
use super::traits::{UNSPACED, any_traits};
use crate::columns::points_of_utf8;
use crate::{OwnedTexts, Rows, Text};

/// Numbers distinct tokens from 0, in order of first appearance.
///
/// Tokens are UTF-8 in which a lone surrogate is encoded like any other character.
pub struct Lexicon {
    pub(super) interner: Interner,
}

impl Default for Lexicon {
    /// It starts small, since each result of a one-pair call keeps its own.
    fn default() -> Self {
        Self { interner: Interner::with_slots(128) }
    }
}

impl Lexicon {
    pub fn len(&self) -> usize {
        self.interner.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn intern(&mut self, token: &[u8]) -> u32 {
        self.interner.intern(token)
    }

    pub fn id_of(&self, token: &[u8]) -> Option<u32> {
        self.interner.id_of(token)
    }

    /// Calls `read` on the token numbered `id`, which is below `len`.
    pub fn with_token<R>(&self, id: u32, read: impl FnOnce(&[u8]) -> R) -> R {
        self.interner.with_token(id, read)
    }

    /// Appends the code points of the token numbered `id`.
    pub fn spell(&self, id: u32, points: &mut Vec<u32>) {
        self.with_token(id, |token| {
            if token.is_ascii() {
                points.extend(token.iter().map(|&byte| u32::from(byte)));
            } else {
                points.extend(points_of_utf8(token));
            }
        });
    }

    /// The tokens by id.
    pub fn texts(&self) -> OwnedTexts {
        let (mut texts, mut points) = (OwnedTexts::default(), Vec::new());
        for id in 0..self.len() as u32 {
            points.clear();
            self.spell(id, &mut points);
            texts.push(Text::Ucs4(&points));
        }
        texts
    }

    /// Whether a token has a script that is written without spaces.
    pub fn has_unspaced(&self) -> bool {
        let is_unspaced = |token: &[u8]| {
            !token.is_ascii()
                && any_traits(&points_of_utf8(token).collect::<Vec<_>>()) & UNSPACED != 0
        };
        !self.interner.is_ascii()
            && (0..self.len() as u32).any(|id| self.with_token(id, is_unspaced))
    }
}

/// Brings rows of ids from several lexicons into one.
#[derive(Default)]
pub(super) struct Merger {
    pub lexicon: Lexicon,
    /// For each lexicon, by its address, the new number of each id that has been met.
    numbers: HashMap<usize, Vec<u32>>,
}

impl Merger {
    pub fn adding_to(lexicon: Lexicon) -> Self {
        Self { lexicon, numbers: HashMap::default() }
    }

    /// Appends `rows` to `merged`. `from` stays alive and unchanged for as long as this is used.
    pub fn append(&mut self, rows: &Rows<u32>, from: &Lexicon, merged: &mut Rows<u32>) {
        const UNMET: u32 = u32::MAX;
        let address = std::ptr::from_ref(from).addr();
        let numbers = self.numbers.entry(address).or_insert_with(|| vec![UNMET; from.len()]);
        merged.append_mapped(rows, |&id| {
            let number = &mut numbers[id as usize];
            if *number == UNMET {
                *number = self.lexicon.interner.intern_from(&from.interner, id);
            }
            *number
        });
    }
}
