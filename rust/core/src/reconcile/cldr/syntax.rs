//! Reads CLDR's files of rule-based number formats, as UTS #35 part 3 defines them.

use crate::{Error, Result};

/// A rule set that spells numbers out.
pub struct Set<'a> {
    pub name: &'a str,
    pub is_public: bool,
    pub rules: Vec<Rule<'a>>,
}

pub struct Rule<'a> {
    /// The least number that it is for, or a name such as `-x` or `x.x`.
    pub value: &'a str,
    pub radix: u64,
    /// Each way to read it: with and without what is in brackets, and in each plural form.
    pub wordings: Vec<Wording>,
}

#[derive(Clone, Default)]
pub struct Wording {
    pub pieces: Vec<Piece>,
    /// Whether it has the part in brackets, if the rule has one.
    pub has_optional: Option<bool>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Piece {
    Text(String),
    /// One of `←`, `→` and `=`, and the name of a set. An empty name is that of the rule's own.
    Number(char, String),
}

pub fn parse(xml: &str) -> Result<roxmltree::Document<'_>> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    roxmltree::Document::parse_with_options(xml, options)
        .map_err(|_| Error::Mismatch("a file of CLDR's number rules is damaged"))
}

/// Returns the rule sets of a file that spell numbers out.
pub fn sets<'a>(document: &'a roxmltree::Document) -> Vec<Set<'a>> {
    let groups =
        document.descendants().filter(|node| node.attribute("type") == Some("SpelloutRules"));
    let set = |node: roxmltree::Node<'a, '_>| {
        let rules = node.children().filter_map(rule).collect();
        Some(Set {
            name: node.attribute("type")?,
            is_public: node.attribute("access") != Some("private"),
            rules,
        })
    };
    groups
        .flat_map(|group| group.children())
        .filter_map(set)
        .filter(|set| set.name != "lenient-parse")
        .collect()
}

/// Parses one rule's element.
fn rule<'a>(node: roxmltree::Node<'a, '_>) -> Option<Rule<'a>> {
    let (value, text) = (node.attribute("value")?, node.text()?.trim_end().trim_end_matches(';'));
    let radix = node.attribute("radix").and_then(|radix| radix.replace(',', "").parse().ok());
    let wordings = wordings(text.strip_prefix('\'').unwrap_or(text)).unwrap_or_default();
    Some(Rule { value, radix: radix.filter(|&radix| radix > 1).unwrap_or(10), wordings })
}

/// Parses a rule's text into its wordings. There are none if the rule writes digits, or is not
/// understood.
fn wordings(text: &str) -> Option<Vec<Wording>> {
    if let Some((before, rest)) = text.split_once("$(") {
        let (forms, after) = rest.split_once(")$")?;
        let mut forms: Vec<_> =
            forms.split('}').filter_map(|form| Some(form.split_once('{')?.1)).collect();
        forms.sort_unstable();
        forms.dedup();
        let each = forms.into_iter().map(|form| wordings(&[before, form, after].concat()));
        return Some(each.collect::<Option<Vec<_>>>()?.concat());
    }
    let Some((before, rest)) = text.split_once('[') else {
        return Some(vec![Wording { pieces: pieces(text)?, has_optional: None }]);
    };
    let (optional, after) = rest.split_once(']')?;
    let (present, absent) = optional.split_once('|').unwrap_or((optional, ""));
    let wording = |(inner, has_optional)| {
        Some(Wording {
            pieces: pieces(&[before, inner, after].concat())?,
            has_optional: Some(has_optional),
        })
    };
    [(absent, false), (present, true)].into_iter().map(wording).collect()
}

/// Splits a rule's text into its pieces.
fn pieces(mut text: &str) -> Option<Vec<Piece>> {
    let mut pieces = Vec::new();
    while let Some((at, mark)) = text.char_indices().find(|(_, it)| matches!(it, '←' | '→' | '='))
    {
        let (name, rest) = text[at + mark.len_utf8()..].split_once(mark)?;
        if !name.is_empty() && !name.starts_with('%') {
            return None;
        }
        pieces.extend((at > 0).then(|| Piece::Text(text[..at].into())));
        // A third arrow asks for digit after digit.
        let (name, rest) = rest
            .strip_prefix(mark)
            .filter(|_| mark != '=' && name.is_empty())
            .map_or((name, rest), |rest| ("#", rest));
        pieces.push(Piece::Number(mark, name.trim_start_matches('%').into()));
        text = rest;
    }
    pieces.extend((!text.is_empty()).then(|| Piece::Text(text.into())));
    Some(pieces)
}
