//! A reference with choices, as nodes that each follow earlier ones.

use super::compounds::Compound;

/// Marks among a reference's ids, as in sclite's `{ a / b c / @ }`. An option may be empty.
pub const CHOICE_OPEN: u32 = u32::MAX - 2;
pub const CHOICE_OR: u32 = u32::MAX - 1;
pub const CHOICE_CLOSE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub enum Node {
    Start,
    Word {
        token: u32,
        /// The token's index in the marked reference.
        place: u32,
        before: usize,
    },
    /// An empty option.
    Nothing {
        before: usize,
    },
    /// Where two options meet. The first wins a tie.
    Either([usize; 2]),
}

/// The part of the graph that lies after a node.
#[derive(Clone, Copy)]
pub struct Remainder {
    pub fewest_tokens: usize,
    pub most_tokens: usize,
    /// The last node that follows this one directly.
    pub last_use: usize,
}

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub remainders: Vec<Remainder>,
    open_choices: Vec<OpenChoice>,
    nothings: usize,
}

struct OpenChoice {
    start: usize,
    /// The node where the options so far meet.
    end: Option<usize>,
}

impl Graph {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether the reference offers any choice. A lone option of some words is none.
    pub fn has_choices(&self) -> bool {
        self.nodes.iter().any(|node| matches!(node, Node::Nothing { .. } | Node::Either(_)))
    }

    pub fn nothings(&self) -> usize {
        self.nothings
    }

    /// Also sets `first_reading` to the places of the tokens that the first option of each choice gives.
    pub fn build(&mut self, reference: &[u32], first_reading: &mut Vec<u32>) -> Option<()> {
        self.nodes.clear();
        self.open_choices.clear();
        first_reading.clear();
        self.nothings = 0;
        let mut at = self.add(Node::Start);
        let mut choices_past_first = 0;
        for (&token, place) in reference.iter().zip(0..) {
            match token {
                ..CHOICE_OPEN => {
                    at = self.add(Node::Word { token, place, before: at });
                    first_reading.extend((choices_past_first == 0).then_some(place));
                }
                CHOICE_OPEN => self.open_choices.push(OpenChoice { start: at, end: None }),
                CHOICE_OR | CHOICE_CLOSE => {
                    let OpenChoice { start, end } = self.open_choices.pop()?;
                    if at == start {
                        at = self.add(Node::Nothing { before: start });
                        self.nothings += 1;
                    }
                    if let Some(earlier) = end {
                        at = self.add(Node::Either([earlier, at]));
                        choices_past_first -= 1;
                    }
                    if token == CHOICE_OR {
                        self.open_choices.push(OpenChoice { start, end: Some(at) });
                        choices_past_first += 1;
                        at = start;
                    }
                }
            }
        }
        self.open_choices.is_empty().then_some(())
    }

    fn add(&mut self, node: Node) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// Fills `remainders`. `compounds` are in order of their ends, and each counts as one token.
    pub fn measure(&mut self, compounds: &[Compound]) {
        let last = self.len() - 1;
        self.remainders.clear();
        self.remainders
            .resize(last, Remainder { fewest_tokens: usize::MAX, most_tokens: 0, last_use: 0 });
        self.remainders.push(Remainder { fewest_tokens: 0, most_tokens: 0, last_use: last });
        let mut compounds = compounds.iter().rev().peekable();
        for node in (1..=last).rev() {
            let own = self.remainders[node];
            let mut follow = |before: usize, tokens: usize| {
                let remainder = &mut self.remainders[before];
                remainder.fewest_tokens = remainder.fewest_tokens.min(own.fewest_tokens + tokens);
                remainder.most_tokens = remainder.most_tokens.max(own.most_tokens + tokens);
                remainder.last_use = remainder.last_use.max(node);
            };
            match self.nodes[node] {
                Node::Start => {}
                Node::Word { before, .. } => follow(before, 1),
                Node::Nothing { before } => follow(before, 0),
                Node::Either(ends) => ends.into_iter().for_each(|end| follow(end, 0)),
            }
            while let Some(compound) = compounds.next_if(|compound| compound.end == node) {
                follow(compound.start, 1);
            }
        }
    }

    /// How much longer the longest reading is than the shortest.
    pub fn length_spread(&self) -> usize {
        self.remainders[0].most_tokens - self.remainders[0].fewest_tokens
    }
}
