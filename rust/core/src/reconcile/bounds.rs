//! Lower bounds on the errors between a node and the end of its lattice, which narrow the search.
//!
//! What the other side has in none of its readings is an error, however the two are aligned.

use super::lattice::{Edge, Hashes, Kind, Lattice, Node};

/// The fewest errors ahead of a node, and the fewest if the reference token that is under way has
/// had a wrong number already, since its other wrong numbers are then free.
type Least = [u32; 2];

const UNKNOWN: Least = [u32::MAX; 2];

/// No path has so many errors, and no sum with it overflows.
const NO_PATH: Least = [u16::MAX as u32; 2];

#[derive(Default)]
pub struct Bounds([Vec<Least>; 2]);

impl Bounds {
    /// Sets every bound to zero.
    pub fn clear(&mut self, lattices: [&Lattice; 2]) {
        for (bounds, lattice) in self.0.iter_mut().zip(lattices) {
            bounds.clear();
            bounds.resize(lattice.node_count(), [0; 2]);
        }
    }

    /// Finds the bound of each node that has a path from a boundary.
    pub fn find(&mut self, [reference, hypothesis]: [&Lattice; 2]) {
        // The reference's edge is followed only with its equal, or with a wrong number for it.
        let ours = |edge: &Edge, [_, free]: Least| match edge.field {
            Some(_) => [free + 1, free],
            None => NO_PATH,
        };
        // The hypothesis's may be that wrong number, and otherwise stands as a token of its own.
        let bit = |edge: &Edge| 1 << edge.kind as u8;
        let fields = reference.edges.iter().fold(0, |all, it| all | (u8::from(it.field.is_some()) * bit(it)));
        let theirs = |edge: &Edge, [least, _]: Least| [least + u32::from(fields & bit(edge) == 0); 2];
        let [first, second] = &mut self.0;
        Finder { lattice: reference, others: &hypothesis.hashes, unmatched: ours, bounds: first }.find();
        Finder { lattice: hypothesis, others: &reference.hashes, unmatched: theirs, bounds: second }.find();
    }

    /// Returns the fewest errors that can lie ahead of a node of each lattice.
    #[inline]
    pub fn least_errors(&self, nodes: [Node; 2], is_wrong: bool) -> u32 {
        self.0[0][nodes[0] as usize][usize::from(is_wrong)].max(self.0[1][nodes[1] as usize][0])
    }
}

/// Finds the bounds of one lattice.
struct Finder<'a, F> {
    lattice: &'a Lattice,
    others: &'a Hashes,
    /// Gives the bound along an edge that the other side lacks, from the bound at its end.
    unmatched: F,
    bounds: &'a mut Vec<Least>,
}

impl<F: Fn(&Edge, Least) -> Least> Finder<'_, F> {
    fn find(mut self) {
        self.bounds.clear();
        self.bounds.resize(self.lattice.node_count(), UNKNOWN);
        self.bounds[self.lattice.len()] = [0; 2];
        // From the end, so that the recursion stays inside a token.
        for node in (0..self.lattice.len() as Node).rev() {
            self.find_from(node);
        }
    }

    /// Finds the bound of a node, and of those that follow it.
    fn find_from(&mut self, node: Node) {
        let (lattice, mut least) = (self.lattice, NO_PATH);
        for (_, edge) in lattice.edges_from(node) {
            if self.bounds[edge.to as usize] == UNKNOWN {
                self.find_from(edge.to);
            }
            let ahead = self.bounds[edge.to as usize];
            let is_matched = self.others.has(edge.hash) | (edge.kind == Kind::Silent);
            let own = if is_matched { ahead } else { (self.unmatched)(edge, ahead) };
            least = [least[0].min(own[0]), least[1].min(own[1])];
        }
        if let Some(token) = lattice.token_after(node) {
            let whole = self.bounds[node as usize + 1][0] + u32::from(!self.others.has(token.hash));
            least = [least[0].min(whole); 2];
        }
        self.bounds[node as usize] = least;
    }
}
