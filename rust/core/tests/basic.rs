//! The quick route of the `basic` preset, against its rules, at every SIMD level.

use fastrand::Rng;
use werdict_core::Language;
use werdict_core::normalize::basic::{Basic, Joins, Scratch, Tokenizer};
use werdict_core::normalize::{Traced, Untraced};
use werdict_core::simd::levels;

fn random_text(rng: &mut Rng) -> Vec<u8> {
    let rarity = rng.choice([4, 20, 200]).unwrap();
    let byte = |_| match rng.u32(..rarity) {
        0 => rng.u8(..128),
        1 => rng.choice(*b"'.,-").unwrap(),
        _ => rng.choice(*b"  abeZI5").unwrap(),
    };
    (0..200).map(byte).collect()
}

#[test]
fn the_quick_route_changes_no_word() {
    let mut rng = Rng::with_seed(0);
    for code in ["en", "tr", "de"] {
        let language = Language::parse(code).unwrap();
        let stage = |tokenizer| Basic::of_stages(false, Some(tokenizer), None);
        let presets = [
            Basic::new(&language, Joins::None),
            Basic::new(&language, Joins::Unspaced),
            Basic::new(&language, Joins::All),
            stage(Tokenizer::key_terms(&language)),
            stage(Tokenizer::key_terms_after_preset(&language)),
            stage(Tokenizer::with_punctuation()),
        ];
        for (preset, (name, level)) in
            presets.iter().flat_map(|it| levels().into_iter().map(move |level| (it, level)))
        {
            let mut scratch = Scratch::new(level);
            for len in 0..=200 {
                let text = &random_text(&mut rng)[..len];
                let (mut quick, mut by_rules) = (Untraced::default(), Traced::default());
                preset.normalize(text, &mut scratch, &mut quick);
                preset.normalize(text, &mut scratch, &mut by_rules);
                let is_same =
                    str::from_utf8(&quick.0).unwrap().chars().map(u32::from).eq(by_rules.points);
                assert!(is_same, "{code}, {name}: {:?}", String::from_utf8_lossy(text));
            }
        }
    }
}
