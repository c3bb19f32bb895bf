//! Splitting, at every SIMD level, against plain string handling.

mod common;

use std::sync::Arc;

use fastrand::Rng;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;
use werdict_core::simd::levels;
use werdict_core::{
    Counts, Error, OwnedTexts, Pairs, Pipeline, Runner, Separators, SharedTexts, Side, Spaces,
    Split, Text, Tokens, Unit, batch,
};

const PLAIN: &[&str] = &[" ", " ", " ", "a", "b", "ab", "abcdefg", "abcdefghijklmn", "\x7f"];
const ODD: &[&str] = &[
    "\t",
    "\n",
    "\x1c",
    "\0",
    "\u{85}",
    "\u{a0}",
    "\u{2003}",
    "\u{3000}",
    "é",
    "e\u{301}",
    "\u{323}",
    "ж",
    "ÿ",
    "\u{1100}",
    "\u{1161}",
    "\u{212b}",
    "😀",
    "\u{200d}",
    "\u{1d15e}",
];
const UNSPACED: &[&str] = &["天", "の", "ー", "ก", "\u{e48}", "\u{e39}"];

fn is_space(character: char) -> bool {
    character.is_whitespace() || ('\x1c'..='\x1f').contains(&character)
}

fn tokens(text: &str, split: Split) -> Vec<String> {
    let text: String = if split.nfc { text.nfc().collect() } else { text.into() };
    let characters: Vec<char> =
        if split.strip { text.trim_matches(is_space) } else { &text }.chars().collect();
    let mut spaced = String::new();
    for run in characters.chunk_by(|a, b| split.collapse && is_space(*a) && is_space(*b)) {
        let separates = match split.separators {
            Separators::Space => false,
            Separators::Ascii => "\t\n\x0b\x0c\r".contains(run[0]),
            Separators::Unicode => is_space(run[0]),
        };
        spaced.push(if run.len() > 1 || separates { ' ' } else { run[0] });
    }
    if !matches!(split.unit, Unit::Word | Unit::Mixed) {
        let characters: Vec<char> = spaced.chars().collect();
        let is_unspaced =
            |at: usize| characters.get(at).is_some_and(|it| UNSPACED.concat().contains(*it));
        let is_dropped = |at: usize| match split.spaces {
            Spaces::Count => false,
            Spaces::Ignore => true,
            Spaces::Written => is_unspaced(at.wrapping_sub(1)) || is_unspaced(at + 1),
        };
        let kept = (0..characters.len()).filter(|&at| characters[at] != ' ' || !is_dropped(at));
        spaced = kept.map(|at| characters[at]).collect();
    }
    let words = |text: &str| {
        text.split(' ').filter(|word| !word.is_empty()).map(String::from).collect::<Vec<_>>()
    };
    let set_apart = |grapheme: &str| {
        let stands_alone = UNSPACED.iter().any(|first| grapheme.starts_with(first));
        if stands_alone { format!(" {grapheme} ") } else { grapheme.into() }
    };
    match split.unit {
        Unit::Word => words(&spaced),
        Unit::Char => spaced.chars().map(String::from).collect(),
        Unit::Grapheme => spaced.graphemes(true).map(String::from).collect(),
        Unit::Mixed => words(&spaced)
            .iter()
            .flat_map(|word| words(&word.graphemes(true).map(set_apart).collect::<String>()))
            .collect(),
    }
}

fn random_pair(rng: &mut Rng) -> (String, String) {
    let pieces = if rng.bool() { PLAIN.to_vec() } else { [PLAIN, PLAIN, ODD, UNSPACED].concat() };
    // Leaving out the spaces makes very long words.
    let pieces = &pieces[if rng.u8(..8) == 0 { 3 } else { 0 }..];
    let (len, rate) = (rng.usize(..70), rng.f64().powi(3));
    let reference = common::random_symbols(rng, len, pieces.len() as u32);
    let hypothesis = common::with_errors(rng, &reference, rate, pieces.len() as u32);
    [reference, hypothesis]
        .map(|side| side.iter().map(|&piece| pieces[piece as usize]).collect())
        .into()
}

#[test]
fn every_split_cuts_as_plain_string_handling_does() {
    for seed in common::seeds() {
        let mut rng = Rng::with_seed(seed);
        for _ in 0..150 {
            let split = Split {
                unit: rng
                    .choice([Unit::Word, Unit::Word, Unit::Char, Unit::Grapheme, Unit::Mixed])
                    .unwrap(),
                separators: rng
                    .choice([Separators::Space, Separators::Ascii, Separators::Unicode])
                    .unwrap(),
                collapse: rng.bool(),
                strip: rng.bool(),
                nfc: rng.bool(),
                spaces: rng.choice([Spaces::Count, Spaces::Ignore, Spaces::Written]).unwrap(),
            };
            let (references, hypotheses): (Vec<_>, Vec<_>) =
                (0..20).map(|_| random_pair(&mut rng)).unzip();
            check(&references, &hypotheses, split);
        }
    }
}

fn column<'a>(texts: impl IntoIterator<Item = Text<'a>>) -> SharedTexts {
    let mut column = OwnedTexts::default();
    texts.into_iter().for_each(|text| column.push(text));
    Arc::new(column)
}

fn spelled(tokens: &Tokens, row: usize) -> Vec<String> {
    let spell =
        |&id| tokens.lexicon().with_token(id, |token| String::from_utf8(token.to_vec()).unwrap());
    tokens.ids().row(row).iter().map(spell).collect()
}

fn check(references: &Vec<String>, hypotheses: &Vec<String>, split: Split) {
    let pipeline = Pipeline::from(split);
    let sides = [references, hypotheses]
        .map(|side| column(side.iter().map(|it| Text::Utf8(it.as_bytes()))));
    let pairs = Pairs::of_texts(references, hypotheses, &pipeline).unwrap();
    let expected: Vec<_> = references
        .iter()
        .zip(hypotheses)
        .map(|(a, b)| common::alignment(&tokens(a, split), &tokens(b, split), None))
        .collect();
    for (name, level) in levels() {
        let runner = Runner::new(level, None);
        let columns = [(&sides[0], Side::Reference), (&sides[1], Side::Hypothesis)];
        let ([first, second], fingerprints) = pipeline.encode(columns, &runner).unwrap();
        let alignments = batch::alignments([first.ids(), second.ids()], &runner).unwrap();
        for (row, score) in common::pair_scores(pairs, &runner).into_iter().enumerate() {
            let case = format!("{name}, {split:?}: {:?} / {:?}", references[row], hypotheses[row]);
            assert_eq!(spelled(&first, row), tokens(&references[row], split), "{case}");
            assert_eq!(score.fingerprint, fingerprints[row], "{case}");
            assert_eq!(alignments.row(row), expected[row], "{case}");
            assert_eq!(score.counts(), Counts::of(&expected[row]), "{case}");
        }
    }
}

#[test]
fn a_large_lexicon_tells_every_word_apart() {
    let mut rng = Rng::with_seed(0);
    let word = |rng: &mut Rng| "w".repeat(rng.usize(..15)) + &rng.u32(..2000).to_string();
    let mut text = || Vec::from_iter((0..rng.usize(..200)).map(|_| word(&mut rng))).join(" ");
    let [references, hypotheses] = [(); 2].map(|()| Vec::from_iter((0..200).map(|_| text())));
    check(&references, &hypotheses, Split::canonical(Unit::Word));
}

#[test]
fn storage_makes_no_difference() {
    let forms = [
        Text::Latin1(b"caf\xe9 \xa0noir"),
        Text::Ucs2(&[99, 97, 102, 101, 0x301, 32, 110, 111, 105, 114]),
        Text::Ucs4(&[99, 97, 102, 0xe9, 9, 110, 111, 105, 114]),
        Text::Utf8("café noir".as_bytes()),
    ];
    for (a, b) in forms.iter().flat_map(|a| forms.iter().map(move |b| (a, b))) {
        for (unit, hits) in
            [(Unit::Word, 2), (Unit::Char, 9), (Unit::Grapheme, 9), (Unit::Mixed, 2)]
        {
            let pipeline = Split::canonical(unit).into();
            let pairs = Pairs::of_texts(a, b, &pipeline).unwrap();
            assert_eq!(
                batch::total_counts(pairs, &Runner::default()),
                Ok(Counts { hits, ..Counts::default() })
            );
        }
    }
}

#[test]
fn latin1_is_read_as_its_characters() {
    for (byte, unit) in (0..=255).flat_map(|byte| [(byte, Unit::Word), (byte, Unit::Char)]) {
        let bytes = [b'a', byte, b'b', byte];
        let text: String = bytes.iter().copied().map(char::from).collect();
        let (runner, pipeline) = (Runner::default(), Pipeline::from(Split::canonical(unit)));
        let forms = [Text::Latin1(&bytes), Text::Utf8(text.as_bytes())];
        let pairs = Pairs::of_texts(&forms[0], &forms[1], &pipeline).unwrap();
        assert_eq!(batch::total_distance(pairs, &runner).unwrap().errors, 0, "{byte}");
    }
}

#[test]
fn lone_surrogates_differ_from_each_other() {
    let (a, b) =
        (Text::Ucs2(&[0xd800, 32, 101, 0x301, 0xdc00]), Text::Ucs2(&[0xd801, 32, 0xe9, 0xdc00]));
    for unit in [Unit::Word, Unit::Char, Unit::Grapheme, Unit::Mixed] {
        let pipeline = Split::canonical(unit).into();
        let pairs = Pairs::of_texts(&a, &b, &pipeline).unwrap();
        assert_eq!(batch::total_distance(pairs, &Runner::default()).unwrap().errors, 1);
    }
}

#[test]
fn invalid_utf8_is_refused() {
    let pipeline = Split::canonical(Unit::Word).into();
    let pairs = Pairs::of_texts(&Text::Utf8(b"ok"), &Text::Utf8(b"\xff"), &pipeline).unwrap();
    assert_eq!(
        batch::total_counts(pairs, &Runner::default()),
        Err(Error::InvalidUtf8 { side: Side::Hypothesis, row: 0 })
    );
}
