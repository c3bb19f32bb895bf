//! The single steps of the stages, from which users build stages of their own.

use super::{Folding, folding, standardizing};
use crate::text::normalize::draft::Draft;
use crate::{Language, Text};

pub enum Step {
    Apostrophes,
    Hyphens,
    Slashes,
    LetterVariants,
    Invisibles,
    Ligatures,
    /// With the letters that stay as they are.
    LatinLetters(Vec<char>),
    MistypedLetters(Language),
    Symbols,
}

impl Step {
    pub fn apply(&self, text: Text) -> Vec<u32> {
        let draft = &mut Draft::<()>::default();
        draft.load(&text.to_points(), 0);
        match self {
            Self::Apostrophes => standardizing::map(draft, standardizing::apostrophe),
            Self::Hyphens => standardizing::map(draft, standardizing::hyphen),
            Self::Slashes => standardizing::map(draft, standardizing::slash),
            Self::LetterVariants => _ = standardizing::unify_letters(draft),
            Self::Invisibles => folding::remove_invisibles(draft),
            Self::Ligatures => folding::expand_ligatures(draft),
            Self::LatinLetters(kept) => {
                folding::transliterate_latin_letters(draft, kept, |_, _| true);
            }
            Self::MistypedLetters(language) => Folding::new(language, false).fix_mistyped(draft),
            Self::Symbols => folding::transliterate_symbols(draft, |_, _| true),
        }
        draft.cells.iter().map(|cell| cell.point).collect()
    }
}
