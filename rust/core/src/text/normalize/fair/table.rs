//! The shortcuts that follow from the English rules.

use super::signs::currency_prefixes;
use super::vocabulary::{AFTER_HAD, Cardinal, Entry, Kind, PARTICIPLES, SUBJECTS, entries};
use super::{Fair, Workspace};
use crate::text::normalize::Untraced;
use crate::text::normalize::cells::Writer;
use crate::text::normalize::shortcuts::{
    Links, NUMBER, Role, Shortcut, Shortcuts, VERB, common_contractions,
};

/// `quarter to`.
const TO: Links = 1 << 2;
/// `three quarters of an`.
const OF: Links = 1 << 3;

fn shortcut(role: Role, backward: Links, forward: Links) -> Shortcut {
    Shortcut { role, forward, backward, ..Shortcut::default() }
}

fn looking_back() -> Shortcut {
    Shortcut { looks_back: true, ..shortcut(Role::Ruled, NUMBER, NUMBER | OF) }
}

/// Builds the table of words whose result needs no pass through the rules.
pub fn shortcuts(preset: &Fair) -> Shortcuts {
    let mut workspace = Workspace::default();
    let mut alone = |word: &str, links: Links| {
        let mut out = Untraced::default();
        workspace.english(preset, word.as_bytes(), 0, &mut Writer::new(&mut out));
        if out.0 == word.as_bytes() {
            return Role::Copied(links);
        }
        Role::Alone(String::from_utf8_lossy(&out.0).into(), links)
    };

    let mut table = Vec::new();
    for (word, entry) in entries() {
        let found = match (entry, word.as_str()) {
            _ if !word.starts_with(|first: char| first.is_ascii_lowercase()) => continue,
            (Entry::Filler, _) => {
                Shortcut { is_weak: true, ..shortcut(Role::Filler, Links::MAX, 0) }
            }
            // A British spelling may be a unit's, and `gotta` follows `'s`.
            (Entry::Becomes(words), _) => {
                let backward = if word == "gotta" { Links::MAX } else { !VERB };
                shortcut(Role::Alone(words.into(), 0), backward, NUMBER)
            }
            (Entry::Is(Kind::Cardinal(Cardinal::Scale(_))), _) | (_, "dollar") => looking_back(),
            (_, "point" | "half") => Shortcut { role: alone(&word, NUMBER), ..looking_back() },
            (_, "past") => shortcut(Role::Inert, NUMBER | TO, NUMBER),
            (_, "quarter") => Shortcut {
                looks_back: true,
                is_weak: true,
                ..shortcut(alone(&word, TO), NUMBER, Links::MAX)
            },
            (_, "quarters") => shortcut(Role::Inert, NUMBER, Links::MAX),
            (_, "to") => shortcut(Role::Inert, TO, NUMBER),
            (_, "of") => shortcut(Role::Inert, OF, NUMBER | OF),
            (_, "a") => Shortcut { is_weak: true, ..shortcut(Role::Inert, NUMBER, NUMBER) },
            (Entry::Is(Kind::Ordinal(_) | Kind::Decade(_)), _) | (_, "o'clock") => {
                shortcut(alone(&word, 0), NUMBER, NUMBER)
            }
            (Entry::Is(Kind::Cardinal(_) | Kind::Oh | Kind::Minus), _) => {
                shortcut(alone(&word, NUMBER), NUMBER, NUMBER)
            }
            // These begin no quantity.
            _ => shortcut(Role::Inert, NUMBER, NUMBER),
        };
        table.push((word, found));
    }
    let with_is = SUBJECTS.split(' ').map(|subject| format!("{subject}'s"));
    for word in common_contractions().chain(with_is) {
        // Only `'s` and `'d` depend on the next word.
        let links = if word.ends_with("'s") || word.ends_with("'d") { VERB } else { 0 };
        let found = Shortcut { is_contraction: true, ..shortcut(alone(&word, links), 0, links) };
        table.push((word, found));
    }
    let verbs = PARTICIPLES.into_iter().chain(AFTER_HAD).filter(|&word| word != "gotta");
    table.extend(verbs.map(|word| (word.into(), shortcut(Role::Inert, VERB, 0))));
    // A hyphen before one of these may be the minus of the number after it.
    let codes = currency_prefixes();
    table.extend(codes.map(|code| (code.into(), shortcut(Role::Copied(NUMBER), 0, NUMBER))));
    table.push(("an".into(), shortcut(Role::Inert, OF, 0)));
    table.push(("huh".into(), looking_back()));
    // `hmm` is a filler, unless it ends `mm-hmm`.
    table.push((
        "hmm".into(),
        Shortcut { is_weak: true, forward: Links::MAX, backward: Links::MAX, ..looking_back() },
    ));
    Shortcuts::new(table, true)
}
