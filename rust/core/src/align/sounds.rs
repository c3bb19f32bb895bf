//! Spells a lexicon out for error alignment, which prices a letter by how it sounds.

use any_ascii::any_ascii_char;
use foldhash::HashMap;
use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, Script};

use super::error_align::Sound;
use crate::{Lexicon, Rows};

/// Each token's letters by number, and the sound of each letter.
pub fn spell_out(lexicon: &Lexicon) -> (Rows<u32>, Vec<Sound>) {
    let (mut letters, mut sounds, mut numbers) = (Rows::default(), Vec::new(), HashMap::default());
    for id in 0..lexicon.len() as u32 {
        let points = letters.open_row();
        let start = points.len();
        lexicon.spell(id, points);
        for point in &mut points[start..] {
            *point = *numbers.entry(*point).or_insert_with(|| {
                sounds.push(char::from_u32(*point).map_or(Sound::Other, sound));
                sounds.len() as u32 - 1
            });
        }
        letters.end_row();
    }
    (letters, sounds)
}

/// Capitals, digits and Han characters are neither vowels nor consonants.
fn sound(letter: char) -> Sound {
    let mut initial = any_ascii_char(letter).bytes().next().unwrap_or_default();
    if CodePointMapData::<GeneralCategory>::new().get(letter) == GeneralCategory::OtherLetter
        && CodePointMapData::<Script>::new().get(letter) != Script::Han
    {
        initial.make_ascii_lowercase();
    }
    // These letters are spelled with a y, but sound as vowels.
    if b"aeiou".contains(&initial) || "йюяυύϋΰ".contains(letter) {
        Sound::Vowel
    } else if initial.is_ascii_lowercase() || letter == '×' {
        Sound::Consonant
    } else {
        Sound::Other
    }
}
