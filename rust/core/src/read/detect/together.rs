//! What the other sides show about the fields at the ends of a file's lines.

use foldhash::{HashMap, HashSet};

use super::ends::End;
use super::kinds::{Kind, is_punctuation, kind_of};
use super::labels::without_own_labels;
use super::line_fields::{Examined, Finding, doubt, examine};
use super::{MANY, SEVERAL, is_digits, most};
use crate::Texts;
use crate::read::likeness::{Joints, likeness};
use crate::text::is_written_unspaced;

/// The most words in which a number is said.
const LONGEST_NUMBER: usize = 12;

/// Whether the fields that `examine` doubts are speech after all.
///
/// They are if `speech`, which is known to be nothing else, has them too, or if one of the
/// `others` has other words in their place.
pub fn are_fields_spoken(lines: &[&str], others: &[Vec<&str>], speech: &[&dyn Texts]) -> bool {
    let Examined::Doubtful(Finding { end: Some(end), .. }) = examine(lines) else { return false };
    let pairs = end
        .fields
        .iter()
        .map(|it| if end.is_last { [it.rest, it.text] } else { [it.text, it.rest] });
    let mut joints = Joints::new(pairs);
    for &texts in speech {
        joints.count_in(texts, 1);
    }
    most(joints.found()) || others.iter().any(|lines| is_heard_in(&end, lines))
}

/// A recognizer spells numbers out, and gets some wrong. It does neither to an id.
fn is_heard_in(end: &End, lines: &[&str]) -> bool {
    if lines.len() != end.len() {
        return false;
    }
    let known: HashSet<_> = end.texts().collect();
    let (mut same, mut replacements) = (0, Vec::new());
    for (field, line) in end.fields.iter().zip(lines) {
        let words: Vec<_> = if end.is_last {
            line.split_whitespace().rev().take(LONGEST_NUMBER + 1).collect()
        } else {
            line.split_whitespace().take(LONGEST_NUMBER + 1).collect()
        };
        let folded = |word: &str| word.trim_matches(is_punctuation).to_lowercase();
        let neighbour = words.iter().position(|word| folded(word) == folded(field.neighbour));
        same += usize::from(words.first() == Some(&field.text));
        if neighbour.is_some_and(|place| place > 0) && !known.contains(words[0]) {
            replacements.push(words[0]);
        }
    }
    let spelled_out = replacements.iter().filter(|word| kind_of(word) == Kind::Word).count();
    let are_misheard = (1..same).contains(&replacements.len()) && end.texts().all(is_digits);
    2 * spelled_out > lines.len() || (are_misheard && !end.rises() && !end.counts_lines())
}

/// Finds ids that look like any word, but that occur once each in every file.
pub fn examine_together<'a>(files: &[Vec<&'a str>]) -> Option<Finding<'a>> {
    let (lines, others) = files.split_first().filter(|(_, others)| !others.is_empty())?;
    (lines.len() > 1 && others.iter().all(|other| other.len() == lines.len())).then_some(())?;
    [false, true].into_iter().find_map(|is_last| {
        End::new(&lines[..lines.len().min(MANY)], is_last).are_distinct().then_some(())?;
        let first = End::new(lines, is_last);
        let others: Vec<_> = others.iter().map(|lines| End::new(lines, is_last)).collect();
        let ids: HashSet<_> = first.texts().collect();
        let are_shared = ids.len() == first.len()
            && others.iter().all(|end| end.texts().collect::<HashSet<_>>() == ids)
            && first.most(|field| !field.rest.is_empty())
            && files.iter().all(|lines| without_own_labels(lines).is_none());
        (are_shared && !first.is_in_a_sentence() && show_signs_of_ids(&first, &others))
            .then_some(())?;
        let is_in_order = others.iter().all(|end| end.texts().eq(first.texts()));
        let mut finding = doubt(&first, first.fields[0].text, lines, is_in_order);
        if !is_in_order {
            finding.problem.insert_str(0, "the files are in different orders, and ");
        }
        Some(finding)
    })
}

fn show_signs_of_ids(first: &End, others: &[End]) -> bool {
    let rests: Vec<_> = first.fields.iter().map(|field| field.rest).collect();
    let total = |theirs: Vec<&str>| likeness(&rests, &theirs).iter().sum::<f64>();
    let pairs_better_by_id = |other: &End| {
        let by_id: HashMap<_, _> = other.fields.iter().map(|it| (it.text, it.rest)).collect();
        total(first.texts().map(|id| by_id[id]).collect())
            > total(other.fields.iter().map(|field| field.rest).collect()) + 1.0
    };
    !first.texts().any(|text| text.contains(is_written_unspaced))
        && (first.len() >= MANY
            || (first.len() >= 2 * SEVERAL && first.texts().is_sorted())
            // A comma and a space are punctuation, but a comma alone divides columns.
            || first.fields.iter().all(|field| [",", ";", ":", ": "].contains(&field.gap))
            || (first.len() > 2 && others.iter().any(pairs_better_by_id)))
}
