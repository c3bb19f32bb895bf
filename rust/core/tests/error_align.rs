//! Error alignment against stored answers, and on a gap too long to keep its whole guide.

use fastrand::Rng;
use werdict_core::error_align::{ErrorAlignments, Letters, Sound, error_alignments};
use werdict_core::simd::levels;
use werdict_core::{Error, Op, Rows, Runner, batch};

/// A reference, a hypothesis, and the alignment that bewer 0.1.0 gives them. A hit is its word, any
/// other step is `reference:hypothesis`, and a hyphen shows where a word was cut.
const GOLDEN: &[(&str, &str, &str)] = &[
    ("take two aspirin daily", "take to as pirin daily", "take|two:to|aspirin:as pirin|daily"),
    ("the ice cream van", "the icecream fan", "the|ice:ice-|cream:-cream|van:fan"),
    (
        "we recognise speech well",
        "we wreck a nice beach well",
        "we|recognise:wreck a nice|speech:beach|well",
    ),
    ("paracetamol", "para set a mole", "paracetamol:para set a mole"),
    (
        "send it to accounts",
        "send um it two a counts please",
        "send|:um|it|to:two|accounts:a counts|:please",
    ),
    ("an old oak tree", "a nold oak", "an:a n-|old:-old|oak|tree:"),
    ("quarterly revenue grew", "um so revenue group", "quarterly:um so|revenue|grew:group"),
    ("call doctor ng now", "cold octor in now", "call:cold|doctor:octor|ng:in|now"),
    ("one two three", "four", "one:|two:fo-|:-u-|three:-r"),
    ("yes", "no thank you very much", ":no|:thank|yes:you very|:much"),
    ("a b c d", "abcd", "a:a-|b:-b-|c:-c-|d:-d"),
    (
        "north west airlines flight",
        "northwestern lines fight",
        "north:north-|west:-western|airlines:lines|flight:fight",
    ),
    ("item 42b was shipped", "item forty two be ship", "item|42b:forty|was:two|:be|shipped:ship"),
    ("red green blue", "blue green red", "red:blue|green|blue:red"),
    ("in a minute", "inn uh minuet", "in:inn|a:uh|minute:minuet"),
];

fn sounds() -> Vec<Sound> {
    let sound = |letter: u8| match letter {
        b'a' | b'e' | b'i' | b'o' | b'u' => Sound::Vowel,
        b'a'..=b'z' => Sound::Consonant,
        _ => Sound::Other,
    };
    (0..128).map(sound).collect()
}

fn align(pair: [&[&str]; 2], runner: &Runner) -> ErrorAlignments {
    let mut words = pair.concat();
    words.sort_unstable();
    words.dedup();
    let id = |word| words.binary_search(word).unwrap() as u32;
    let sides = pair.map(|side| Rows::from_iter([side.iter().map(id)]));
    let of_token = words.iter().map(|word| word.bytes().map(u32::from)).collect();
    let anchors = batch::alignments([&sides[0], &sides[1]], runner);
    let letters = Letters { of_token: &of_token, sounds: &sounds() };
    error_alignments(sides.each_ref(), &anchors.unwrap(), &[true], &letters, runner).unwrap()
}

/// The steps in the notation of `GOLDEN`.
fn steps(pair @ [reference, hypothesis]: [&[&str]; 2], runner: &Runner) -> Vec<String> {
    let aligned = align(pair, runner);
    let mut reference = reference.iter();
    let step = |(&op, span): (&Op, &werdict_core::error_align::HypothesisSpan)| {
        let word = if op == Op::Insert { "" } else { reference.next().unwrap() };
        if op == Op::Delete {
            return format!("{word}:");
        }
        let taken = &hypothesis[span.first_token as usize..=span.last_token as usize];
        let (text, unused) = (taken.join(" "), taken[taken.len() - 1].len() - span.stop as usize);
        let [left, right] = span.is_cut.map(|is_cut| if is_cut { "-" } else { "" });
        let part = format!("{left}{}{right}", &text[span.start as usize..text.len() - unused]);
        if op == Op::Hit && part == word { part } else { format!("{word}:{part}") }
    };
    aligned.ops.row(0).iter().zip(aligned.spans.row(0)).map(step).collect()
}

#[test]
fn stored_answers_hold_at_every_level() {
    for (name, level) in levels() {
        for (reference, hypothesis, expected) in GOLDEN {
            let pair = [reference, hypothesis].map(|side| Vec::from_iter(side.split(' ')));
            let steps = steps([&pair[0], &pair[1]], &Runner::new(level, None));
            assert_eq!(steps.join("|"), *expected, "{name}");
        }
    }
}

#[test]
fn a_long_gap_pairs_each_word_with_its_misspelling() {
    let mut rng = Rng::with_seed(0);
    let reference: Vec<String> =
        (0..1500).map(|_| (0..6).map(|_| rng.char('a'..='y')).collect()).collect();
    let hypothesis: Vec<String> = reference.iter().map(|word| format!("{word}z")).collect();
    let pair =
        [&reference, &hypothesis].map(|side| Vec::from_iter(side.iter().map(String::as_str)));
    let expected = reference.iter().map(|word| format!("{word}:{word}z"));
    assert!(steps([&pair[0], &pair[1]], &Runner::default()).into_iter().eq(expected));
}

#[test]
fn input_that_does_not_fit_together_is_refused() {
    let of_token = Rows::from_iter([[97], [98]]);
    let letters = Letters { of_token: &of_token, sounds: &sounds() };
    let error = |token: u32, ops: &[Op]| {
        let (side, anchors) = (Rows::from_iter([[token]]), Rows::from_iter([ops.to_vec()]));
        error_alignments([&side, &side], &anchors, &[true], &letters, &Runner::default()).err()
    };
    assert_eq!(error(1, &[Op::Hit]), None);
    assert_eq!(error(2, &[Op::Hit]), Some(Error::UnknownToken));
    assert_eq!(error(1, &[Op::Delete]), Some(Error::ForeignAlignment { row: 0 }));
}
