//! What must hold of the `fair` preset on any text. The Python tests have its rules, one by one.

mod presets;

use presets::{assert_sound, generated_texts, hard_texts, points, string, words};
use werdict_core::normalize::fair::{Fair, Scratch};
use werdict_core::normalize::{Normalizer, Preset, Rewriter, Traced};
use werdict_core::simd::levels;
use werdict_core::{Language, Text};

fn fair(language: &str) -> Fair {
    Fair::new(&Language::parse(language).unwrap(), false)
}

fn traced(preset: &Fair, text: &[u32], scratch: &mut Scratch) -> Traced {
    let mut out = Traced::default();
    preset.normalize(text, scratch, &mut out);
    out
}

fn untraced(preset: &Fair, text: &[u32], scratch: &mut Scratch) -> Vec<u32> {
    let mut out = Vec::new();
    preset.normalize(text, scratch, &mut out);
    out
}

#[test]
fn shortcuts_change_no_word() {
    let (preset, mut quick, mut whole) = (fair("en"), Scratch::default(), Scratch::new(None));
    assert_none(generated_texts().filter_map(|text| {
        let expected = untraced(&preset, &text, &mut whole);
        let traced = traced(&preset, &text, &mut quick);
        assert_sound(&text, &traced);
        let found = [traced.points, untraced(&preset, &text, &mut quick)];
        found.into_iter().find(|found| *found != expected).map(|found| [text, expected, found])
    }));
}

#[test]
fn words_have_the_same_spans_by_every_route() {
    let (phrases, substitutes) = (vec!["the cat", "2", "is"], vec!["", "a b", "is not"]);
    for (_, level) in levels() {
        let (mut rewriter, mut whole) = (Rewriter::boxed(level), Scratch::new(None));
        for preset in [fair("en"), fair("zh")] {
            let plain = Normalizer::new(Some(Preset::Fair(preset.clone())));
            let replacing = plain.replacing(&phrases, &substitutes);
            for text in generated_texts().step_by(4) {
                let bytes = Vec::from_iter(text.iter().map(|&point| point as u8));
                let is_ascii = text.iter().all(|&point| point < 0x80);
                let stored = if is_ascii { Text::Latin1(&bytes) } else { Text::Ucs4(&text) };
                let mut replaced = Traced::default();
                rewriter.trace(&replacing, stored, &text, &mut replaced);
                for (how, traced) in
                    [(&plain, traced(&preset, &text, &mut whole)), (&replacing, replaced)]
                {
                    let (found, spans) = rewriter.rewrite_words(how, stored).unwrap();
                    let expected = words(&traced).map(|(_, start, end)| [start as u32, end as u32]);
                    assert_eq!(found.to_points(), traced.points, "{:?}", string(&text));
                    assert_eq!(spans, Vec::from_iter(expected), "{:?}", string(&text));
                }
            }
        }
    }
}

#[test]
fn a_second_reading_changes_nothing() {
    let mut scratch = Scratch::default();
    let others = ["mul", "de", "tr", "zh", "ru", "ar", "fa", "he", "vi", "th"].map(fair);
    let (english, mut others) = (fair("en"), others.iter().cycle());
    let cases = generated_texts()
        .flat_map(|text| [(&english, text.clone()), (others.next().unwrap(), text)]);
    assert_none(cases.filter_map(|(preset, text)| {
        let once = traced(preset, &text, &mut scratch);
        assert_sound(&text, &once);
        let twice = untraced(preset, &once.points, &mut scratch);
        // Where a space parts thousands, `5, 100` without its comma is one number.
        let kept = |text: &[u32]| {
            if std::ptr::eq(preset, &raw const english) { text.to_vec() } else { closed_up(text) }
        };
        (kept(&twice) != kept(&once.points)).then_some([text, once.points, twice])
    }));
}

/// A text without its spaces between digits.
fn closed_up(text: &[u32]) -> Vec<u32> {
    let is_digit = |at: usize| matches!(text.get(at), Some(0x30..=0x39));
    let is_kept =
        |&at: &usize| text[at] != 0x20 || !is_digit(at.wrapping_sub(1)) || !is_digit(at + 1);
    (0..text.len()).filter(is_kept).map(|at| text[at]).collect()
}

/// Shows the shortest failures, each as a text, what was expected and what was found.
fn assert_none(failures: impl Iterator<Item = [Vec<u32>; 3]>) {
    let mut failures: Vec<_> = failures.collect();
    failures.sort_by_key(|[text, ..]| text.len());
    let shown = failures
        .iter()
        .take(25)
        .map(|texts| format!("{:?}", texts.each_ref().map(|text| string(text))));
    assert!(
        failures.is_empty(),
        "{} failed:\n{}",
        failures.len(),
        shown.collect::<Vec<_>>().join("\n")
    );
}

#[test]
fn words_keep_their_places() {
    let text = "Um, don't pay Twenty-Five dollars [noise] for 5mg of Colour.";
    let out = traced(&fair("en"), &points(text), &mut Scratch::default());
    let words = ["do", "not", "pay", "$25", "for", "5", "mg", "of", "color"];
    let sources = ["do", "n't", "pay", "Twenty-Five dollars", "for", "5", "mg", "of", "Colour"];
    let expected: Vec<_> =
        words.map(String::from).into_iter().zip(sources.map(String::from)).collect();
    assert_eq!(presets::sources(text, &out), expected);
}

#[test]
fn long_and_odd_texts_finish() {
    let (presets, mut scratch) = ([fair("en"), fair("ru")], Scratch::default());
    for text in hard_texts() {
        for preset in &presets {
            assert_sound(&text, &traced(preset, &text, &mut scratch));
        }
    }
    let nines = "9".repeat(5000);
    let out = untraced(&presets[0], &points(&format!("{nines}.5 million")), &mut scratch);
    assert_eq!(string(&out), format!("{nines}500000"));
}
