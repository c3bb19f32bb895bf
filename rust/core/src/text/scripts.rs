//! The one definition of the scripts that are written without spaces between words.

use std::ops::RangeInclusive;

use icu_properties::CodePointMapData;
use icu_properties::props::Script;

const UNSPACED: [Script; 8] = [
    Script::Han,
    Script::Hiragana,
    Script::Katakana,
    Script::Thai,
    Script::Lao,
    Script::Khmer,
    Script::Myanmar,
    Script::Tibetan,
];

/// The marks of length and voicing belong to both kana scripts, so Unicode gives them to neither.
const OF_BOTH_KANA: [char; 4] = ['ー', 'ｰ', 'ﾞ', 'ﾟ'];

pub fn is_unspaced(character: char) -> bool {
    UNSPACED.contains(&CodePointMapData::new().get(character)) || OF_BOTH_KANA.contains(&character)
}

/// The code points for which `is_unspaced` holds, in order, for use in a regular expression.
pub fn unspaced_ranges() -> Vec<RangeInclusive<u32>> {
    let scripts = CodePointMapData::<Script>::new().iter_ranges();
    let mut ranges: Vec<_> =
        scripts.filter(|run| UNSPACED.contains(&run.value)).map(|run| run.range).collect();
    ranges.extend(OF_BOTH_KANA.map(|mark| mark.into()..=mark.into()));
    ranges.sort_by_key(|range| *range.start());
    ranges
}
