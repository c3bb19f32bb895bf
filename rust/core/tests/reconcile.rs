//! What must hold of reconciling on any pair. The Python tests have its readings, one by one.

mod presets;

use std::sync::Arc;

use presets::{generated_texts, string};
use werdict_core::normalize::fair::Fair;
use werdict_core::normalize::{Normalizer, Preset};
use werdict_core::{
    Language, NumberRules, Pairs, Pipeline, Reconciler, Runner, SharedTexts, Split, Unit, batch,
};

/// A made-up language, with a rule of each kind.
const RULES: &str = r#"<ldml><rbnf><rulesetGrouping type="SpelloutRules">
<ruleset type="spellout-cardinal">
  <rbnfrule value="-x">minus →→;</rbnfrule> <rbnfrule value="x.x">←← point →→;</rbnfrule>
  <rbnfrule value="0">zero;</rbnfrule> <rbnfrule value="1">one;</rbnfrule>
  <rbnfrule value="2">two;</rbnfrule> <rbnfrule value="3">three;</rbnfrule>
  <rbnfrule value="4">=#,##0=;</rbnfrule> <rbnfrule value="10">[→→ and ]ten;</rbnfrule>
  <rbnfrule value="20">←←-ten[-→→];</rbnfrule>
  <rbnfrule value="100">←← $(cardinal,one{hundred}other{hundreds})$;</rbnfrule>
  <rbnfrule value="101">←← hundred →%%rest→;</rbnfrule>
</ruleset>
<ruleset type="rest" access="private"><rbnfrule value="1">and =%spellout-cardinal=;</rbnfrule></ruleset>
<ruleset type="spellout-ordinal"><rbnfrule value="1">=%spellout-cardinal=th;</rbnfrule></ruleset>
</rulesetGrouping></rbnf></ldml>"#;

/// The pipeline without reconciling, and with it.
fn pipelines(code: &str, unit: Unit) -> [Pipeline; 2] {
    let language = Language::parse(code).unwrap();
    let preset = Preset::Fair(Fair::new(&language, !unit.is_by_word()));
    let normalizer = Some(Arc::new(Normalizer::new(Some(preset))));
    let apart = Pipeline { normalizer, ..Split::canonical(unit).into() };
    let rules = Arc::new(NumberRules::new(&language, &[RULES]).unwrap());
    let reconciler = Some(Arc::new(Reconciler::new(&language, rules, true)));
    [apart.clone(), Pipeline { reconciler, ..apart }]
}

fn errors(sides: [&SharedTexts; 2], pipeline: &Pipeline) -> Vec<u64> {
    let pairs = Pairs::of_texts(&**sides[0], &**sides[1], pipeline).unwrap();
    batch::pair_distances(pairs, &Runner::default()).unwrap().map(|pair| pair.errors).collect()
}

fn column(texts: impl IntoIterator<Item = String>) -> SharedTexts {
    Arc::new(Vec::from_iter(texts))
}

/// Each text against itself with some of its words dropped, joined or taken from the next.
fn generated_pairs() -> [SharedTexts; 2] {
    let (texts, mut rng) = (
        Vec::from_iter(generated_texts().step_by(3).map(|it| string(&it))),
        fastrand::Rng::with_seed(0),
    );
    let changed = texts.iter().zip(texts.iter().cycle().skip(1)).map(|(text, next)| {
        let mut others = next.split(' ');
        let change = |word| match rng.u8(..8) {
            0 => String::new(),
            1 => format!("{} ", others.next().unwrap_or(word)),
            2 => word.to_owned(),
            _ => format!("{word} "),
        };
        text.split(' ').map(change).collect()
    });
    let changed = column(changed);
    [column(texts), changed]
}

#[test]
fn no_error_is_added_and_every_route_gives_the_same() {
    let (sides, runner) = (generated_pairs(), Runner::default());
    for code in ["en", "de"] {
        let [apart, reconciling] = pipelines(code, Unit::Word);
        let [before, after] = [&apart, &reconciling].map(|it| errors(sides.each_ref(), it));
        assert!(before.iter().zip(&after).all(|(before, after)| after <= before));
        assert!(after.iter().sum::<u64>() < before.iter().sum());

        let ([references, hypotheses], _) =
            reconciling.encode_pairs(sides.each_ref(), &runner).unwrap();
        let (words, _) = apart.encode_pairs(sides.each_ref(), &runner).unwrap();
        let reconciler = reconciling.reconciler.as_ref().unwrap();
        let later = reconciler.reconcile_tokens(words.each_ref(), &runner).unwrap();
        assert_eq!(later.ids_in(hypotheses.lexicon()).items(), hypotheses.ids().items());
        assert_eq!(words[0].ids_in(references.lexicon()).items(), references.ids().items());
        let pairs = Pairs::of_tokens(references.ids(), hypotheses.ids()).unwrap();
        assert!(batch::pair_distances(pairs, &runner).unwrap().map(|pair| pair.errors).eq(after));
    }
}

/// Pairs are normalized in groups, which end at so many characters or so many rows.
#[test]
fn a_pair_has_the_same_errors_alone_as_in_a_batch() {
    let ([_, pipeline], generated) = (pipelines("en", Unit::Word), generated_pairs());
    let pair = |row| generated.each_ref().map(|side| string(&side.get(row).to_points()));
    let mut pairs = Vec::from_iter((0..1500).map(pair));
    let long = ["Call 250. ", "call two fifty or "].map(|text| text.repeat(1000));
    pairs.splice(700..700, [long.clone(), long]);
    pairs.splice(300..300, (0..600).map(|row| ["1".repeat(row % 3), String::new()]));
    let errors_of = |pairs: &[[String; 2]]| {
        let sides = [0, 1].map(|side| column(pairs.iter().map(|pair| pair[side].clone())));
        errors(sides.each_ref(), &pipeline)
    };
    assert_eq!(errors_of(&pairs), Vec::from_iter(pairs.chunks(1).flat_map(errors_of)));
}

#[test]
fn spans_lie_in_the_hypothesis_and_never_go_back() {
    let (sides, runner) = (generated_pairs(), Runner::default());
    for (code, unit) in [("en", Unit::Word), ("en", Unit::Char), ("de", Unit::Word)] {
        let ([_, tokens], _) =
            pipelines(code, unit)[1].encode_pairs(sides.each_ref(), &runner).unwrap();
        let rows = Vec::from_iter(0..sides[1].len());
        for (row, spans) in tokens.spans(&rows, &runner).unwrap().iter().enumerate() {
            let text = sides[1].get(row).to_points();
            let is_sound = spans.is_sorted_by(|a, b| a.start <= b.start && a.end <= b.end)
                && spans
                    .iter()
                    .all(|span| span.start <= span.end && span.end as usize <= text.len());
            assert!(
                is_sound,
                "{unit:?}: {:?} in {:?} for {:?}",
                spans.windows(2).find(|it| it[0].start > it[1].start || it[0].end > it[1].end),
                string(&text),
                string(&sides[0].get(row).to_points())
            );
        }
    }
}

#[test]
fn spans_that_were_kept_are_those_that_tracing_finds() {
    let (sides, runner) = (generated_pairs(), Runner::default());
    let is_spaced =
        |side: &SharedTexts, row| side.get(row).to_points().iter().all(|&it| it < 0x900);
    let rows = Vec::from_iter(
        (0..sides[0].len()).filter(|&row| sides.iter().all(|it| is_spaced(it, row))),
    );
    for code in ["en", "de"] {
        // Mixed tokens are these same words, but their spans are never kept.
        let [_, by_word] = pipelines(code, Unit::Word);
        let mixed = Pipeline { split: Split::canonical(Unit::Mixed), ..by_word.clone() };
        let [kept, traced] =
            [by_word, mixed].map(|it| it.encode_pairs(sides.each_ref(), &runner).unwrap().0);
        for side in 0..2 {
            let [kept, traced] =
                [&kept[side], &traced[side]].map(|it| it.spans(&rows, &runner).unwrap());
            for (at, &row) in rows.iter().enumerate() {
                let text = string(&sides[side].get(row).to_points());
                assert_eq!(kept.row(at), traced.row(at), "{text:?}");
            }
        }
    }
}

#[test]
fn rules_are_read_as_cldr_defines_them() {
    let cases = [
        ("13", "three and ten", 0),
        ("32", "three-ten-two", 0),
        ("200", "two hundreds", 0),
        ("100", "hundred", 0),
        ("310", "three hundred and ten", 0),
        ("-2,03", "minus two point zero three", 0),
        ("12.", "two and tenth", 0),
        ("12", "two and tenth", 1),
        ("310", "three hundred ten", 2),
        ("23", "three-ten-two", 1),
    ];
    let sides = [column(cases.map(|case| case.0.into())), column(cases.map(|case| case.1.into()))];
    assert_eq!(errors(sides.each_ref(), &pipelines("de", Unit::Word)[1]), cases.map(|case| case.2));
    assert!(NumberRules::new(&Language::parse("de").unwrap(), &["<ldml"]).is_err());
}
