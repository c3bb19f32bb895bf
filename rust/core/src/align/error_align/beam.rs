//! The beam search that cuts a gap's two spellings into segments.
//!
//! A path takes a symbol of the hypothesis, of the reference, or of both. Leaving a node that is
//! off the guide costs extra, and a segment that has advanced in both spellings counts double.
//! A segment closes at the end of each reference token, and wherever it is a pure insertion.
//!
//! The beam is ordered by `Path::rank`. That order only settles ties and what is kept, so ranks
//! are compared where needed and the beam is never sorted.

use std::ops::Range;

use foldhash::HashMap;

use super::guide::Guide;
use super::spelling::{CLOSE, OPEN, Spelling};
use crate::{Op, Result, Runner};

const BEAM_SIZE: usize = 100;

/// Paths of equal cost are ordered by a hash of their moves, so this is part of the answer.
const KEY_FACTOR: u64 = 146_527;

/// The cost of passing over a token's boundary, or a real character, on one side alone.
const LONE_BOUNDARY: u32 = 1;
const LONE_CHARACTER: u32 = 2;

/// The cost of pairing different characters of the same sound, and of different sounds.
const LIKE_SOUNDS: u32 = 2;
const UNLIKE_SOUNDS: u32 = 3;

/// Added to an edit of real characters that starts from a node off the guide.
const DETOUR: u32 = 1;

/// Rounds between tidyings of what the beam has left behind.
const TIDYING_PERIOD: u64 = 128;

/// Which spellings a move takes a symbol from. The numbers go into a path's key.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Move {
    Hypothesis = 1,
    Reference = 2,
    Both = 3,
}

/// Up to this many states, an array is quicker than a map (the benchmark's `error_align` row).
const DENSE_STATES: usize = 1 << 19;

#[derive(Clone, Copy, Default)]
struct Path {
    key: u64,
    i: u32,
    j: u32,
    /// Where the open segment began in the hypothesis. In the reference, it began with the token.
    start: u32,
    open_cost: u32,
    closed_cost: u32,
    total: u32,
    /// The latest closed segment, counted from 1.
    history: u32,
    parent: u16,
    is_pinned: bool,
}

impl Path {
    /// Cost per symbol, then the key. The bits of positive floats are ordered as their values.
    #[inline]
    fn rank(&self) -> u128 {
        let rate = f64::from(self.total) / f64::from(self.i + self.j + 1);
        u128::from(rate.to_bits()) << 64 | u128::from(self.key)
    }
}

/// An operation, and its part of the hypothesis.
pub type Cut = (Op, Range<usize>);

struct Segment {
    previous: u32,
    end: u32,
    op: Op,
}

/// The best total that a state has had, and which child holds it if it is of this round.
#[derive(Clone, Copy, Default)]
struct Record {
    round: u64,
    total: u32,
    child: u32,
}

/// Records by state: a node, and where its open segment began.
#[derive(Default)]
struct Records {
    dense: Vec<Record>,
    sparse: HashMap<(u32, u32, u32), Record>,
    /// The number of hypothesis positions, if `dense` is in use.
    stride: Option<usize>,
    /// Rounds are numbered across searches, so that forgetting needs no clearing.
    round: u64,
    forgotten_round: u64,
}

impl Records {
    fn reset(&mut self, n: usize, m: usize) {
        let states = (n + 1).saturating_mul(m + 1).saturating_mul(m + 1);
        self.stride = (states <= DENSE_STATES).then_some(m + 1);
        if states <= DENSE_STATES && self.dense.len() < states {
            self.dense.resize(states, Record::default());
        }
        self.forget();
    }

    fn forget(&mut self) {
        self.forgotten_round = self.round;
        self.sparse.clear();
    }

    #[inline(always)]
    fn of(&mut self, path: &Path) -> &mut Record {
        let (i, j, start) = (path.i as usize, path.j as usize, path.start as usize);
        match self.stride {
            Some(stride) => &mut self.dense[(start * stride + j) + i * stride * stride],
            None => self.sparse.entry((path.i, path.j, path.start)).or_default(),
        }
    }
}

#[derive(Default)]
pub struct Beam {
    paths: Vec<Path>,
    children: Vec<Path>,
    ranks: Vec<(u128, usize)>,
    /// Whether a child of this round may be pinned.
    has_pinned: bool,
    records: Records,
    segments: Vec<Segment>,
    best: Vec<Cut>,
}

impl Beam {
    /// The segments of the best path.
    pub fn search(
        &mut self,
        spellings: &[Spelling; 2],
        guide: &mut Guide,
        runner: &Runner,
    ) -> Result<Option<&[Cut]>> {
        let [n, m] = spellings.each_ref().map(|spelling| spelling.symbols.len());
        self.records.reset(n, m);
        self.segments.clear();
        self.paths.clear();
        self.paths.push(Path::default());
        let mut winner: Option<Path> = None;
        let mut most_segments = 1 << 16;
        // Totals never fall, and each move that takes from one side only costs at least 1.
        let least_total =
            |path: &Path| path.total as usize + (n - path.i as usize).abs_diff(m - path.j as usize);
        let may_win = |path: &Path, winner: Option<Path>| {
            winner.is_none_or(|best| least_total(path) <= best.total as usize)
        };
        while self.paths.iter().any(|path| may_win(path, winner)) {
            self.records.round += 1;
            self.children.clear();
            for parent in 0..self.paths.len() {
                let path = Path { parent: parent as u16, is_pinned: false, ..self.paths[parent] };
                if (path.i as usize, path.j as usize) != (n, m) {
                    guide.prepare(path.i as usize, &spellings[0].symbols, runner)?;
                    self.expand(&path, spellings, guide);
                } else if winner.is_none_or(|best| (path.total, path.key) < (best.total, best.key))
                {
                    winner = Some(path);
                }
            }
            self.keep_best_children();
            if self.records.round.is_multiple_of(TIDYING_PERIOD) {
                let least = |of: fn(&Path) -> u32| self.paths.iter().map(of).min().unwrap_or(0);
                let (i, j) = (least(|path| path.i), least(|path| path.j));
                // No path can come back to these, so a long gap's records and guide stay small.
                self.records.sparse.retain(|state, _| state.0 >= i && state.1 >= j);
                guide.forget_before(i as usize);
                if self.segments.len() > most_segments {
                    self.drop_dead_segments(winner.as_mut());
                    most_segments = most_segments.max(2 * self.segments.len());
                }
                runner.check()?;
            }
        }
        Ok(winner.map(|winner| self.trace(winner.history)))
    }

    #[inline(always)]
    fn expand(&mut self, path: &Path, [reference, hypothesis]: &[Spelling; 2], guide: &Guide) {
        let (i, j) = (path.i as usize, path.j as usize);
        let (next_reference, next_hypothesis) =
            (reference.symbols.get(i), hypothesis.symbols.get(j));
        let detour = if guide.holds(i, j) { 0 } else { DETOUR };
        let alone = |symbol| if symbol >= OPEN { LONE_BOUNDARY } else { LONE_CHARACTER + detour };
        let is_between_tokens = next_reference.is_none_or(|&symbol| symbol == OPEN);
        let has_real_up_to =
            |j: usize| hypothesis.real_before[j] > hypothesis.real_before[path.start as usize];

        if let Some(&symbol) = next_hypothesis {
            let child = path.moved(Move::Hypothesis, alone(symbol), !is_between_tokens);
            let closes = symbol == CLOSE && is_between_tokens && has_real_up_to(j);
            if closes {
                self.offer(child.closed(), Some((Op::Insert, child.j)));
            } else {
                self.offer(child, None);
            }
        }
        let Some(&symbol) = next_reference else { return };
        let (from, insertion) = if is_between_tokens && has_real_up_to(j) {
            (path.closed(), Some((Op::Insert, path.j)))
        } else {
            (*path, None)
        };
        let together =
            next_hypothesis.and_then(|&other| match (reference.sounds[i], hypothesis.sounds[j]) {
                _ if other == symbol => Some(0),
                (Some(sound), Some(other_sound)) => {
                    Some(detour + if sound == other_sound { LIKE_SOUNDS } else { UNLIKE_SOUNDS })
                }
                _ => None,
            });
        let alone = from.moved(Move::Reference, alone(symbol), true);
        if symbol == CLOSE {
            self.end_token(&alone, hypothesis, guide);
            if let Some(cost) = together {
                self.end_token(&from.moved(Move::Both, cost, true), hypothesis, guide);
            }
        } else {
            self.offer(alone, insertion);
            if let Some(cost) = together {
                self.offer(from.moved(Move::Both, cost, true), insertion);
            }
        }
    }

    /// Closes the segment of a child that has just finished a reference token. One that took
    /// only boundaries from the hypothesis is discarded.
    #[inline(always)]
    fn end_token(&mut self, child: &Path, hypothesis: &Spelling, guide: &Guide) {
        let real_before = |j: u32| hypothesis.real_before[j as usize];
        let op = if child.j == child.start {
            Op::Delete
        } else if real_before(child.j) == real_before(child.start) {
            return;
        } else if child.open_cost == 0 {
            Op::Hit
        } else {
            Op::Substitute
        };
        let is_pinned = op == Op::Hit && guide.is_sure([child.i as usize, child.j as usize]);
        self.has_pinned |= is_pinned;
        self.offer(Path { is_pinned, ..child.closed() }, Some((op, child.j)));
    }

    /// Keeps `child` unless its state has been reached more cheaply. `closed` is the segment
    /// that its last move closed, and where that ends.
    #[inline(always)]
    fn offer(&mut self, mut child: Path, closed: Option<(Op, u32)>) {
        let (round, forgotten_round) = (self.records.round, self.records.forgotten_round);
        let record = self.records.of(&child);
        if record.round > forgotten_round && child.total > record.total {
            return;
        }
        let has_rival = record.round == round;
        if has_rival && child.total == record.total {
            let rival = self.children[record.child as usize].parent;
            if self.paths[rival as usize].rank() <= self.paths[child.parent as usize].rank() {
                return;
            }
        }
        if let Some((op, end)) = closed {
            self.segments.push(Segment { previous: child.history, end, op });
            child.history = self.segments.len() as u32;
        }
        if has_rival {
            record.total = child.total;
            self.children[record.child as usize] = child;
        } else {
            *record = Record { round, total: child.total, child: self.children.len() as u32 };
            self.children.push(child);
        }
    }

    fn keep_best_children(&mut self) {
        let Self { paths, children, ranks, .. } = self;
        paths.clear();
        if std::mem::take(&mut self.has_pinned)
            && let Some(&first) = children.iter().min_by_key(|path| path.rank())
            && first.is_pinned
        {
            paths.push(first);
            self.records.forget();
        } else if children.len() > BEAM_SIZE {
            ranks.clear();
            ranks.extend(children.iter().zip(0..).map(|(path, index)| (path.rank(), index)));
            ranks.select_nth_unstable_by_key(BEAM_SIZE, |&(rank, _)| rank);
            paths.extend(ranks[..BEAM_SIZE].iter().map(|&(_, index)| children[index]));
        } else {
            std::mem::swap(paths, children);
        }
    }

    /// Keeps only the segments that lead to a path of the beam or to the `winner`.
    fn drop_dead_segments(&mut self, winner: Option<&mut Path>) {
        let mut histories: Vec<&mut u32> =
            self.paths.iter_mut().chain(winner).map(|path| &mut path.history).collect();
        let mut is_alive = vec![false; self.segments.len() + 1];
        for history in &histories {
            let mut number = **history as usize;
            while number > 0 && !std::mem::replace(&mut is_alive[number], true) {
                number = self.segments[number - 1].previous as usize;
            }
        }
        let (mut new_numbers, mut kept) = (vec![0], 0);
        self.segments.retain_mut(|segment| {
            let is_kept = is_alive[new_numbers.len()];
            segment.previous = new_numbers[segment.previous as usize];
            kept += u32::from(is_kept);
            new_numbers.push(kept);
            is_kept
        });
        for history in &mut histories {
            **history = new_numbers[**history as usize];
        }
    }

    fn trace(&mut self, mut history: u32) -> &[Cut] {
        self.best.clear();
        let segment = |number: u32| number.checked_sub(1).map(|at| &self.segments[at as usize]);
        while let Some(&Segment { previous, end, op }) = segment(history) {
            let start = segment(previous).map_or(0, |before| before.end);
            self.best.push((op, start as usize..end as usize));
            history = previous;
        }
        self.best.reverse();
        &self.best
    }
}

impl Path {
    /// After a move, which leaves the open segment with or without some of the reference.
    #[inline(always)]
    fn moved(&self, step: Move, cost: u32, has_reference: bool) -> Self {
        let i = self.i + u32::from(step != Move::Hypothesis);
        let j = self.j + u32::from(step != Move::Reference);
        let open_cost = self.open_cost + cost;
        let weight = 1 + u32::from(has_reference && j > self.start);
        let key = self.key.wrapping_mul(KEY_FACTOR).wrapping_add(step as u64);
        Self { key, i, j, open_cost, total: self.closed_cost + weight * open_cost, ..*self }
    }

    #[inline(always)]
    fn closed(&self) -> Self {
        Self { start: self.j, open_cost: 0, closed_cost: self.total, ..*self }
    }
}
