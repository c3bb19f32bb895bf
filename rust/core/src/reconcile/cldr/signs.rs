//! Joins a spoken minus or decimal point to its numbers.

use super::super::lattice::{Edge, Kind, Lattice, Origin};

/// Lets a negative number or a decimal that is said in words be written as one token.
pub fn add_signed(lattice: &mut Lattice) {
    let is_said = |edge: &Edge, kind: Kind| edge.kind == kind && edge.origin == Origin::Said;
    // Decimals come first, so that a minus can go before one.
    for sign in [b".", b"-"] {
        let mut joined = Vec::new();
        let is_sign = |it: &&Edge| is_said(it, Kind::Sign) && lattice.bytes(&it.text) == sign;
        for mark in lattice.edges.iter().filter(is_sign) {
            let starts = if sign == b"-" {
                vec![(mark.from, &[][..], mark.span)]
            } else {
                let is_whole = |it: &&Edge| is_said(it, Kind::Cardinal) && it.to == mark.from;
                let wholes = lattice.edges.iter().filter(is_whole);
                wholes.map(|it| (it.from, lattice.bytes(&it.text), it.span)).collect()
            };
            for (_, last) in lattice.edges_from(mark.to).filter(|it| is_said(it.1, Kind::Cardinal))
            {
                for &(from, whole, span) in &starts {
                    let text = [whole, sign, lattice.bytes(&last.text)].concat();
                    joined.push(([from, last.to], text, span.union(last.span)));
                }
            }
        }
        for (ends, text, span) in joined {
            lattice.span = span;
            lattice.add_text(ends, Kind::Cardinal, text, Origin::Said);
        }
    }
}
