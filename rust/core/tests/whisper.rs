//! The `whisper` preset against itself. The Python tests hold it against the original.

mod presets;

use presets::{assert_sound, generated_texts, hard_texts, points, string};
use werdict_core::normalize::whisper::{Scratch, Spellings, Whisper};
use werdict_core::normalize::{Traced, Untraced};

fn english() -> Whisper {
    let pairs = [("colour", "color"), ("internationalisation", "internationalization")];
    Whisper::English(Spellings::new(&pairs.map(|(from, to)| (from.into(), to.into()))).into())
}

fn traced(preset: &Whisper, text: &[u32], scratch: &mut Scratch) -> Traced {
    let mut out = Traced::default();
    preset.normalize(text, scratch, &mut out);
    out
}

#[test]
fn shortcuts_change_no_word() {
    let (mut quick, mut whole) = (Scratch::default(), Scratch::new(None));
    for preset in [english(), Whisper::other("tr")] {
        for text in generated_texts() {
            let expected = traced(&preset, &text, &mut whole);
            let found = traced(&preset, &text, &mut quick);
            assert_eq!(string(&found.points), string(&expected.points), "{:?}", string(&text));
            assert_sound(&text, &found);

            let mut untraced = Vec::new();
            preset.normalize(&text, &mut quick, &mut untraced);
            assert_eq!(string(&untraced), string(&expected.points), "{:?}", string(&text));
        }
    }
}

#[test]
fn words_keep_their_places() {
    let text = "Um, it's Twenty-Five dollars [noise] a Colour.";
    let out = traced(&english(), &points(text), &mut Scratch::default());
    let expected = [
        ("it", "it"),
        ("is", "'s"),
        ("$25", "Twenty-Five dollars"),
        ("a", "a"),
        ("color", "Colour"),
    ];
    assert_eq!(
        presets::sources(text, &out),
        expected.map(|(word, from)| (word.into(), from.into()))
    );
}

#[test]
fn long_and_odd_texts_finish() {
    let (preset, mut scratch) = (english(), Scratch::default());
    for text in hard_texts() {
        assert_sound(&text, &traced(&preset, &text, &mut scratch));
        assert_sound(&text, &traced(&Whisper::other("de"), &text, &mut scratch));
    }
    let mut out = Untraced::default();
    preset.normalize(format!("{} million", "9".repeat(5000)).as_bytes(), &mut scratch, &mut out);
    // The original multiplies the last three digits alone.
    assert_eq!(out.0, format!("1{}998999000", "0".repeat(4991)).as_bytes());
}
