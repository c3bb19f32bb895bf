//! The numbers and amounts among normalized tokens, and what stands for those that were missed.

use icu_properties::CodePointMapData;
use icu_properties::props::GeneralCategory as Category;

use super::{Alignments, TermMatch};
use crate::columns::points_of_utf8;
use crate::{Op, OwnedTexts, Result, Rows, Side, Text, Tokens};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Number,
    Currency,
    Percent,
    Minus,
    Other,
}

/// A number starts with a digit, perhaps after a sign, a currency symbol or a point.
fn kind(token: &[u8], spells_one: bool) -> Kind {
    let is = |point, category| CodePointMapData::<Category>::new().get32(point) == category;
    let is_prefix = |&point: &u32| {
        is(point, Category::CurrencySymbol) || "-+.−".chars().any(|sign| point == sign.into())
    };
    match (token, points_of_utf8(token).find(|point| !is_prefix(point))) {
        (b"one", _) if spells_one => Kind::Number,
        (b"%", _) => Kind::Percent,
        (b"-", _) => Kind::Minus,
        (_, Some(first)) if is(first, Category::DecimalNumber) => Kind::Number,
        (_, None) if points_of_utf8(token).all(|it| is(it, Category::CurrencySymbol)) => {
            Kind::Currency
        }
        _ => Kind::Other,
    }
}

/// Each number, with the signs beside it that a normalizer made tokens of their own.
///
/// Whisper's normalizer writes every number in digits but 1, which `spells_one` is for.
pub fn find_numbers(tokens: &Tokens, spells_one: bool) -> Rows<TermMatch> {
    let lexicon = tokens.lexicon();
    let kinds: Vec<_> = (0..lexicon.len() as u32)
        .map(|id| lexicon.with_token(id, |token| kind(token, spells_one)))
        .collect();
    let mut found = Rows::default();
    for ids in tokens.ids().iter() {
        let is = |at: usize, kind| ids.get(at).is_some_and(|&id| kinds[id as usize] == kind);
        for at in (0..ids.len()).filter(|&at| is(at, Kind::Number)) {
            let has_currency = is(at.wrapping_sub(1), Kind::Currency);
            let has_minus = has_currency && is(at.wrapping_sub(2), Kind::Minus);
            let has_suffix = is(at + 1, Kind::Percent)
                || is(at + 1, Kind::Currency) && !is(at + 2, Kind::Number);
            let start = at as u32 - u32::from(has_currency) - u32::from(has_minus);
            let stop = at as u32 + 1 + u32::from(has_suffix);
            found.open_row().push(TermMatch { start, stop, term: 0 });
        }
        found.end_row();
    }
    found
}

impl Alignments {
    /// For each of the references' `matches`: its tokens, and the hypothesis tokens that are
    /// paired with them. Those go on over inserted tokens that are part of the `others`.
    pub fn stand_ins(&self, [matches, others]: [&Rows<TermMatch>; 2]) -> Result<[OwnedTexts; 2]> {
        self.check_matches(Side::Reference, matches)?;
        self.check_matches(Side::Hypothesis, others)?;
        let (mut texts, mut points) = (<[OwnedTexts; 2]>::default(), Vec::new());
        for (row, found) in matches.iter().enumerate().filter(|(_, found)| !found.is_empty()) {
            let ids = self.sides().each_ref().map(|side| side.ids().row(row));
            let (mut partners, mut is_stray) = (Vec::new(), vec![false; ids[1].len()]);
            others.row(row).iter().for_each(|other| is_stray[other.tokens()].fill(true));
            for step in self.steps(row).filter(|step| step.kind != Op::Insert) {
                is_stray[step.tokens[1].clone()].fill(false);
                partners.extend(step.tokens[0].clone().map(|_| step.tokens[1].clone()));
            }
            for own in found.iter().map(|found| found.tokens()) {
                let (start, end) = (partners[own.start].start, partners[own.end - 1].end);
                // A few are enough to show how a number was cut up.
                let before = is_stray[..start].iter().rev().take(3).take_while(|&&it| it).count();
                let after = is_stray[end..].iter().take(3).take_while(|&&it| it).count();
                for (side, tokens) in [own, start - before..end + after].into_iter().enumerate() {
                    points.clear();
                    for &id in &ids[side][tokens] {
                        points.extend((!points.is_empty()).then_some(u32::from(' ')));
                        self.sides()[0].lexicon().spell(id, &mut points);
                    }
                    texts[side].push(Text::Ucs4(&points));
                }
            }
        }
        Ok(texts)
    }
}
