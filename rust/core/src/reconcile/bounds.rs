//! Lower bounds on the errors between a node and the end of its lattice, which narrow the search.
//!
//! A word that the other side has in none of its readings is an error, however the two are aligned.

use super::lattice::{Hashes, Kind, Lattice, Node};

const UNKNOWN: u32 = u32::MAX;

#[derive(Default)]
pub struct Bounds([Vec<u32>; 2]);

impl Bounds {
    /// Sets every bound to zero.
    pub fn clear(&mut self, lattices: [&Lattice; 2]) {
        for (bounds, lattice) in self.0.iter_mut().zip(lattices) {
            bounds.clear();
            bounds.resize(lattice.node_count(), 0);
        }
    }

    /// Finds the bound of each node that has a path from a boundary.
    pub fn find(&mut self, lattices: [&Lattice; 2]) {
        for (side, bounds) in self.0.iter_mut().enumerate() {
            let (lattice, others) = (lattices[side], &lattices[1 - side].hashes);
            bounds.clear();
            bounds.resize(lattice.node_count(), UNKNOWN);
            bounds[lattice.len()] = 0;
            // From the end, so that the recursion stays inside a token.
            for node in (0..lattice.len() as Node).rev() {
                find_from(node, lattice, others, bounds);
            }
        }
    }

    /// Returns the fewest errors that can lie ahead of a node of each lattice.
    #[inline]
    pub fn least_errors(&self, nodes: [Node; 2]) -> u32 {
        self.0[0][nodes[0] as usize].max(self.0[1][nodes[1] as usize])
    }
}

/// Finds the bound of a node, and of those that follow it.
fn find_from(node: Node, lattice: &Lattice, others: &Hashes, bounds: &mut [u32]) {
    // No path has so many errors, and no sum with it overflows.
    let mut least = u32::from(u16::MAX);
    if let Some(token) = lattice.token_after(node) {
        least = bounds[node as usize + 1] + u32::from(!others.has(token.hash));
    }
    for (_, edge) in lattice.edges_from(node) {
        if bounds[edge.to as usize] == UNKNOWN {
            find_from(edge.to, lattice, others, bounds);
        }
        // Several wrong numbers can be one error, so numbers count for nothing.
        let is_error = (edge.kind == Kind::Word) & !others.has(edge.hash);
        least = least.min(bounds[edge.to as usize] + u32::from(is_error));
    }
    bounds[node as usize] = least;
}
