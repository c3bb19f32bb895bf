//! Finds the way to write the hypothesis that is nearest to the reference.
//!
//! It is a shortest path through pairs of nodes, one in each side's lattice. Two edges that agree
//! cost nothing. Between two reference tokens the usual edits cost 1, and whatever the hypothesis
//! has next, a token or an edge, is the token that they take. A reference token whose numbers are
//! wrong, but which is otherwise said, costs 1 as a whole.

use super::bounds::Bounds;
use super::lattice::{Edge, Kind, Lattice, Node, Origin, Standing, Word};
use super::line::{is_letter, is_numeral};

/// A cost is errors in the high bits. The low bits settle ties, in favour of rewriting least.
type Cost = u32;
const ERROR: Cost = 1 << 16;

/// What a number in digits adds when it is set against a word. The same number in the other
/// side's form is as wrong by word, but is nearer by character.
const MIXED_FORMS: Cost = 16;

const NONE: u32 = u32::MAX;

/// The most errors that are searched through in a part of a longer stretch.
const MOST_PARTIAL_ERRORS: u32 = 16;

#[derive(Clone, Copy)]
pub struct State {
    pub nodes: [Node; 2],
    /// Whether the reference token that is under way has had a wrong number.
    is_wrong: bool,
}

/// What a step takes from the hypothesis.
#[derive(Clone, Copy)]
pub enum Move {
    Nothing,
    /// A token as it is.
    Keep,
    /// An edge, as a new token.
    Write(u32),
    /// An edge of each lattice, the reference's first. A silent edge has no partner.
    Follow([Option<u32>; 2]),
}

#[derive(Clone, Copy)]
pub struct Step {
    pub to: State,
    pub taken: Move,
    cost: Cost,
    previous: u32,
    /// Whether a cheaper step into its state has been found since.
    is_stale: bool,
}

/// A summary of the edges that leave a node, as a set of bits. Edges of the two lattices can be
/// followed together only from nodes that share a bit.
type Exits = u64;

/// The hypothesis has an edge that can stand as a token of its own.
const STANDS: Exits = 1 << 63;

/// So many of the lowest bits each stand for some hashes.
const HASH_EXITS: u16 = 62 - Kind::LAST as u16;

/// Returns the bit of a kind of edge.
#[inline]
fn kind_bit(kind: Kind) -> Exits {
    1 << (HASH_EXITS + kind as u16)
}

/// Where a search ends.
#[derive(Clone, Copy)]
pub enum Goal {
    /// At the end of both lattices, with no more errors than this.
    End(u32),
    /// Wherever it has gone furthest for its errors.
    Furthest,
}

#[derive(Default)]
pub struct Search {
    steps: Vec<Step>,
    /// The number of the cheapest step into each state, in a row for each node of the reference
    /// that has been reached.
    cheapest: Vec<u32>,
    rows: Vec<u32>,
    row_length: usize,
    bounds: Bounds,
    /// For each node of each lattice, what leaves it.
    exits: [Vec<Exits>; 2],
    /// No step is kept that cannot reach the end with this many errors.
    most: u32,
    /// The steps to go on from, with the errors that are being searched and with one more.
    pending: [Vec<u32>; 2],
    errors: u32,
}

impl Search {
    /// Replaces `path` with the steps of the best way. It is empty if there is none.
    pub fn run(&mut self, lattices: [&Lattice; 2], goal: Goal, path: &mut Vec<Step>) {
        self.steps.clear();
        self.cheapest.clear();
        self.rows.clear();
        self.rows.resize(lattices[0].node_count(), NONE);
        self.row_length = 2 * lattices[1].node_count();
        self.pending.iter_mut().for_each(Vec::clear);
        self.errors = 0;
        self.most = match goal {
            Goal::End(errors) => {
                self.bounds.find(lattices);
                errors
            }
            Goal::Furthest => {
                self.bounds.clear(lattices);
                MOST_PARTIAL_ERRORS
            }
        };
        path.clear();
        if self.bounds.least_errors([0, 0]) > self.most {
            return;
        }
        self.find_exits(lattices);
        let start = State { nodes: [0, 0], is_wrong: false };
        self.offer(Step { to: start, taken: Move::Nothing, cost: 0, previous: 0, is_stale: false });
        let ends = lattices.map(|lattice| lattice.len() as Node);
        while self.errors <= self.most {
            while let Some(number) = self.pending[0].pop() {
                let Step { to: state, is_stale, .. } = self.steps[number as usize];
                if is_stale {
                    continue;
                }
                if state.nodes == ends {
                    self.most = self.errors;
                } else if matches!(goal, Goal::Furthest)
                    && (0..2).any(|side| state.nodes[side] == ends[side] && ends[side] > 0)
                {
                    // One side can be used up cheaply by joining its digits, so look a little on.
                    self.most = self.most.min(self.errors + 3);
                }
                self.expand(lattices, number);
            }
            self.pending.swap(0, 1);
            self.errors += 1;
        }
        let last = match goal {
            Goal::End(_) => Some(*self.cheapest_into(State { nodes: ends, is_wrong: false }))
                .filter(|&it| it != NONE),
            Goal::Furthest => self.furthest(lattices),
        };
        let mut number = last.unwrap_or(0);
        while number != 0 {
            path.push(self.steps[number as usize]);
            number = self.steps[number as usize].previous;
        }
        path.reverse();
    }

    /// Summarizes each node, so that most pairs of them need no look at their edges.
    fn find_exits(&mut self, [reference, hypothesis]: [&Lattice; 2]) {
        let hash_bit = |edge: &Edge| 1 << (edge.hash % HASH_EXITS);
        let [ours, theirs] = &mut self.exits;
        ours.clear();
        ours.resize(reference.node_count(), 0);
        for edge in &reference.edges {
            let takes_any =
                edge.field.is_some() | matches!(edge.kind, Kind::Silent | Kind::Numeral);
            ours[edge.from as usize] |=
                if takes_any { kind_bit(edge.kind) } else { hash_bit(edge) };
        }
        // The reference's silence needs no partner.
        theirs.clear();
        theirs.resize(hypothesis.node_count(), kind_bit(Kind::Silent));
        for edge in &hypothesis.edges {
            let stands = if edge.standing == Standing::Never { 0 } else { STANDS };
            theirs[edge.from as usize] |= hash_bit(edge) | kind_bit(edge.kind) | stands;
        }
    }

    fn furthest(&self, lattices: [&Lattice; 2]) -> Option<u32> {
        let is_between_tokens =
            |step: &Step| (0..2).all(|side| lattices[side].is_boundary(step.to.nodes[side]));
        // A substitution passes two tokens, and so is still progress.
        let progress = |step: &Step| {
            let tokens = i64::from(step.to.nodes[0] + step.to.nodes[1]);
            2 * tokens * i64::from(ERROR) - 3 * i64::from(step.cost)
        };
        let candidates = (0..).zip(&self.steps).skip(1).filter(|(_, step)| is_between_tokens(step));
        candidates.max_by_key(|(_, step)| progress(step)).map(|(number, _)| number)
    }

    #[inline]
    fn cheapest_into(&mut self, State { nodes, is_wrong }: State) -> &mut u32 {
        let row = &mut self.rows[nodes[0] as usize];
        if *row == NONE {
            *row = self.cheapest.len() as u32;
            self.cheapest.resize(self.cheapest.len() + self.row_length, NONE);
        }
        &mut self.cheapest[*row as usize + 2 * nodes[1] as usize + usize::from(is_wrong)]
    }

    /// Keeps a step if it is the cheapest so far into its state.
    #[inline(never)]
    fn offer(&mut self, step: Step) {
        let (number, known) = (self.steps.len() as u32, *self.cheapest_into(step.to));
        if let Some(earlier) = self.steps.get_mut(known as usize) {
            if earlier.cost <= step.cost {
                return;
            }
            earlier.is_stale = true;
        }
        *self.cheapest_into(step.to) = number;
        self.steps.push(step);
        self.pending[usize::from(step.cost / ERROR > self.errors)].push(number);
    }

    /// Offers every step that can follow the one with this number.
    fn expand(&mut self, [reference, hypothesis]: [&Lattice; 2], previous: u32) {
        let Step { to: State { nodes: [u, v], is_wrong }, cost, .. } =
            self.steps[previous as usize];
        let may_err = self.errors < self.most;
        let exits = [self.exits[0][u as usize], self.exits[1][v as usize]];
        let mut offer = |nodes: [Node; 2], is_wrong: bool, taken: Move, added: Cost| {
            let cost = cost + added;
            if cost / ERROR + self.bounds.least_errors(nodes) <= self.most {
                let to = State { nodes, is_wrong: is_wrong && !reference.is_boundary(nodes[0]) };
                self.offer(Step { to, taken, cost, previous, is_stale: false });
            }
        };
        let (wanted, found) = (reference.token_after(u), hypothesis.token_after(v));
        let is_hit = wanted.zip(found).is_some_and(|(a, b)| a.hash == b.hash && a.text == b.text);
        // Two equal tokens with no other reading may as well be a hit.
        if is_hit && reference.is_plain(u) && hypothesis.is_plain(v) {
            return offer([u + 1, v + 1], false, Move::Keep, 0);
        }
        for (number, ours) in reference.edges_from(u).take_while(|_| exits[0] & exits[1] != 0) {
            if ours.kind == Kind::Silent {
                offer([ours.to, v], is_wrong, Move::Follow([Some(number), None]), 0);
                continue;
            }
            let may_match = |theirs: &Edge| {
                (theirs.kind == ours.kind) & ((theirs.hash == ours.hash) | ours.field.is_some())
            };
            for (other, theirs) in hypothesis.edges_from(v).filter(|(_, it)| may_match(it)) {
                let Some(is_equal) = compare([reference, hypothesis], ours, theirs) else {
                    continue;
                };
                // A number is taken whole, where a part of it would do as well.
                let rewriting = 1 + 2 * Cost::from(theirs.origin == Origin::Written);
                let added = rewriting + if is_equal || is_wrong { 0 } else { ERROR };
                let taken = Move::Follow([Some(number), Some(other)]);
                offer([ours.to, theirs.to], is_wrong || !is_equal, taken, added);
            }
        }
        if hypothesis.has_silence {
            for (number, theirs) in hypothesis.edges_from(v).filter(|it| it.1.kind == Kind::Silent)
            {
                offer([u, theirs.to], is_wrong, Move::Follow([None, Some(number)]), 0);
            }
        }
        if !reference.is_boundary(u) {
            if exits[0] & kind_bit(Kind::Numeral) != 0
                && found.is_some_and(|it| it.is_numeral)
                && let Some((own, _)) = hypothesis.edges_from(v).find(|it| hypothesis.is_own(it.1))
            {
                for (_, ours) in reference.edges_from(u).filter(|it| it.1.kind == Kind::Numeral) {
                    offer([ours.to, v + 1], false, Move::Write(own), ERROR);
                }
            }
            return;
        }

        let substitution = |wanted: Word, is_numeral: bool| {
            ERROR + MIXED_FORMS * Cost::from(wanted.is_numeral != is_numeral)
        };
        if let Some(found) = found {
            if let Some(wanted) = wanted {
                let added = if is_hit { 0 } else { substitution(wanted, found.is_numeral) };
                offer([u + 1, v + 1], false, Move::Keep, added);
            }
            offer([u, v + 1], false, Move::Keep, ERROR);
        }
        if !may_err {
            return;
        }
        if wanted.is_some() {
            offer([u + 1, v], false, Move::Nothing, ERROR);
        }
        if exits[1] & STANDS == 0 {
            return;
        }
        for (number, theirs) in
            hypothesis.edges_from(v).filter(|(_, it)| it.standing != Standing::Never)
        {
            let found = hypothesis.bytes(&theirs.text);
            let may_replace = |wanted: &[u8]| match theirs.standing {
                // Were it the same, it would be a hit that the edges had refused.
                Standing::Always => wanted != found,
                Standing::AsPiece => wanted != found && is_letter_or_number(reference, u, wanted),
                Standing::ForLikeWord => nearly_spells(wanted, found),
                Standing::Never | Standing::ForLikeNumber => false,
            };
            if let Some(wanted) = wanted.filter(|wanted| may_replace(wanted.text)) {
                offer(
                    [u + 1, theirs.to],
                    false,
                    Move::Write(number),
                    substitution(wanted, is_numeral(found)) + 4,
                );
            }
            if matches!(theirs.standing, Standing::Always | Standing::AsPiece) {
                offer([u, theirs.to], false, Move::Write(number), ERROR + 4);
            }
        }
    }
}

/// Returns whether the token after a node is a letter, or is or begins a number.
fn is_letter_or_number(lattice: &Lattice, node: Node, token: &[u8]) -> bool {
    is_numeral(token)
        || is_letter(token)
        || lattice.edges_from(node).any(|(_, edge)| edge.kind == Kind::Cardinal)
}

/// Says whether two edges of one kind are equal, or are a field and a wrong number for it.
#[inline]
fn compare([reference, hypothesis]: [&Lattice; 2], ours: &Edge, theirs: &Edge) -> Option<bool> {
    let (wanted, found) = (reference.bytes(&ours.text), hypothesis.bytes(&theirs.text));
    let is_inflected_alike = || {
        let endings = [reference.bytes(&ours.ending), hypothesis.bytes(&theirs.ending)];
        endings.iter().any(|ending| ending.is_empty())
            || endings[0].ends_with(endings[1])
            || endings[1].ends_with(endings[0])
    };
    let agree = ours.origin.agrees_with(theirs.origin);
    if wanted == found {
        return (agree && is_inflected_alike()).then_some(true);
    }
    ours.field.as_ref()?;
    let may_replace = match theirs.standing {
        Standing::ForLikeNumber => wanted.len().abs_diff(found.len()) <= 1,
        _ => agree,
    };
    // With only its zeros changed, a padded field would come out right.
    (may_replace && without_zeros(wanted) != without_zeros(found)).then_some(false)
}

fn without_zeros(digits: &[u8]) -> &[u8] {
    &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..]
}

/// Returns whether some letters differ from a word's, but no more than half.
fn nearly_spells(word: &[u8], letters: &[u8]) -> bool {
    let differing = word.iter().zip(letters).filter(|(a, b)| a != b).count();
    word.len() == letters.len() && (1..=word.len() / 2).contains(&differing)
}
