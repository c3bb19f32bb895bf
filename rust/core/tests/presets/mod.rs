//! Texts that try a normalizer's rules, and what must hold of any normalizer's output.
#![allow(dead_code, reason = "each test file uses its own part")]

use fastrand::Rng;
use werdict_core::normalize::Traced;

/// Each text draws on a few of these kinds of word, so that rules meet one another often.
const KINDS: [&str; 16] = [
    "zero oh o one two three five nine ten twelve fifteen nineteen twenty thirty ninety",
    "hundred thousand million billion decillion and a an point half and_a_half double triple",
    "first second third ninth twentieth hundredth thirds halves quarter quarters of nineties sixes",
    "dollar dollars cent cents euro pounds pence per percent minus negative plus positive or",
    "0 1 1s 2 7 10 12 007 2.0 .5 0.05 3.25 1,000 1,2,3 1.2.3 -5 +5 1/2 3/4 24/7 10:00 09:30 10.30",
    "$ $0 $2 $0.07 $1.50 -$3 $5m ¢7 50¢ €5 5€ £0 5% % ° & US$5 usd Rs. +/- 2x ¿ ٣ ２ ½ 2½ ²",
    "st nd rd th s 1st 22nd 1990s 90's b2b x.com ab.cd a@b.de www. 5G mM 3-4-2021 $5-10 905 10am 5mg Q3 5um COVID-19 G5 a-1 k2",
    "am a.m. PM p m o'clock past to at mg milligrams metres kg MW mW mm degrees C celsius",
    "it it's he'd we I don't won't can't cannot let's John's been gone got 's 'd n't ' ’s ’ it’s don’t John’s one'll",
    "uh um hmm ummm mm mhm huh uh-huh uh-uh mm-hmm Mr Mrs. St gonna gotta y'all shouldn't've U.S. R&D",
    "the this cat Colour colour's centre pneumonoultramicroscopic internationalisation",
    "< > [ ] ( ) <unk> [MUSIC] [a_b] (so) () <|en|> </s>",
    ". , - -- .. / ! ? : ; \" + = # @ * \\ ` ~ − – …",
    "é œ Ø ß İ ı I ﬁ ™ µ Σ ΟΔΟΣ e\u{301} <\u{338} \u{301} \u{A0} \u{1C} \u{200D} \u{AD} \0 \u{7F}",
    "中 國 乾 ー ｶﾞ ไม ่ ำ 한 ᄒ ᅡ ё е\u{301} й\u{301} أَ ى آ ـ שָׁ ־ hoà hòa thuý quý क़ ि ൻ \u{FFFD}",
    "a i u e o y n t s d 1 0 . ' , -",
];

const GAPS: [&str; 20] = [
    "", "", "  ", "-", "-", " -", "--", "–", "−", ", ", ". ", "… ", "…", "/", "\n", "'", ".", "&",
    "-, ", "' ",
];

/// `WERDICT_FUZZ_SEEDS=N` gives N times as many texts, from another seed.
pub fn generated_texts() -> impl Iterator<Item = Vec<u32>> {
    let thousands =
        30 * std::env::var("WERDICT_FUZZ_SEEDS").map_or(1, |count| count.parse().unwrap());
    let kinds = KINDS.map(|kind| kind.split(' ').collect::<Vec<_>>());
    let mut rng = Rng::with_seed(thousands);
    (0..1000 * thousands).map(move |_| {
        let chosen: Vec<_> = (0..rng.usize(1..5)).map(|_| rng.choice(&kinds).unwrap()).collect();
        let (mut text, longest) = (Vec::new(), if rng.u8(..20) == 0 { 60 } else { 9 });
        for _ in 0..rng.usize(..longest) {
            let kind = *rng.choice(&chosen).unwrap();
            let word = rng.choice(kind).unwrap().replace('_', " ");
            match rng.u8(..100) {
                0 => text.push(rng.u32(..0x3400)),
                1 => text.push(rng.u32(0xD700..0x2_0000)),
                2..10 => text.extend(points(&word.to_uppercase())),
                _ => text.extend(points(&word)),
            }
            text.extend(points(if rng.u8(..3) == 0 { rng.choice(GAPS).unwrap() } else { " " }));
        }
        text.truncate(text.len().saturating_sub(rng.usize(..2)));
        text
    })
}

/// Quadratic time on any of these would be minutes.
pub fn hard_texts() -> impl Iterator<Item = Vec<u32>> {
    let units = "9|9,|9.|1/|1:|0|(|[|<|<a|[a |( |<|a|.|-|a-|a-1-|a.|'s|n't|1--|-1--|¿|-$ |-usd |+/-|a..|a&|a1|$|$1 |%| |uh |uh-|\
        and |a |a half |and a half |one |one point |nine hundred |million |oh |point |minus |mg per |\
        \u{301}|\u{301}\u{323}|Σ|中|½|٣";
    let repeated = units.split('|').map(|unit| points(&format!("1 {} 1", unit.repeat(100_000))));
    repeated.chain([vec![0xD800; 100_000]])
}

pub fn points(text: &str) -> Vec<u32> {
    text.chars().map(u32::from).collect()
}

pub fn string(points: &[u32]) -> String {
    points.iter().map(|&point| char::from_u32(point).unwrap_or('\u{FFFD}')).collect()
}

/// Each word of the output, with the start and the end of its source.
pub fn words(out: &Traced) -> impl Iterator<Item = (&[u32], usize, usize)> {
    let mut at = 0;
    out.points.split(|&point| point == 0x20).filter(|_| !out.points.is_empty()).map(move |word| {
        assert!(!word.is_empty(), "a space too many in {:?}", string(&out.points));
        let (first, last) = (out.origins[at], out.origins[at + word.len() - 1]);
        at += word.len() + 1;
        (word, first.start as usize, last.end as usize)
    })
}

/// Each word of the output, with the text that it stands for.
pub fn sources(text: &str, out: &Traced) -> Vec<(String, String)> {
    let text = points(text);
    words(out).map(|(word, start, end)| (string(word), string(&text[start..end]))).collect()
}

/// Words have single spaces between them, and spans that lie in the text and never go backwards.
pub fn assert_sound(text: &[u32], out: &Traced) {
    let mut last = (0, 0);
    for (_, start, end) in words(out) {
        let is_sound = start < end && end <= text.len() && start >= last.0 && end >= last.1;
        assert!(is_sound, "{start}..{end} follows {last:?} in {:?}", string(text));
        last = (start, end);
    }
}
