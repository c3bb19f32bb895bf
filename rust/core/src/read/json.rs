//! One JSON value as a flat tree, and dotted paths into it.
//!
//! jiter's own tree allocates for each object and turns each number into a float. A service's
//! result has an object for each word, and its times are wanted as they were written.

use jiter::{Jiter, Peek};

const DEEPEST: usize = 200;

/// The keys with which a stream marks a result as final, and the value that does so.
const FINALITY: [(&str, &str); 5] = [
    ("final", "true"),
    ("isFinal", "true"),
    ("is_final", "true"),
    ("IsPartial", "false"),
    ("is_partial", "false"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(super) enum Kind {
    Null,
    Boolean,
    Number,
    String,
    List,
    Object,
}

/// A start and a length in the source or, past its end, in the decoded strings.
type Span = (u32, u32);

struct Node {
    key: Span,
    text: Span,
    parent: u32,
    /// The first node that is not inside this one.
    end: u32,
    kind: Kind,
    /// Whether it is a stream's result that a later one replaces.
    is_interim: bool,
}

pub(super) struct Json<'a> {
    source: &'a str,
    /// The strings that the source spells with escapes.
    decoded: String,
    nodes: Vec<Node>,
    booleans: Vec<u32>,
}

impl<'a> Json<'a> {
    /// `None` unless the source is one valid value, in which no object has a key twice.
    pub(super) fn parse(source: &'a str) -> Option<Self> {
        u32::try_from(2 * source.len()).ok()?;
        let nodes = Vec::with_capacity(source.len().min(1 << 24) / 12);
        let mut json = Self { source, decoded: String::new(), nodes, booleans: Vec::new() };
        let mut parser = Jiter::new(source.as_bytes()).with_allow_inf_nan();
        let peek = parser.peek().ok()?;
        json.read(&mut parser, peek, (0, 0), 0, 0)?;
        parser.finish().ok()?;
        json.mark_interim_results();
        Some(json)
    }

    fn read(
        &mut self,
        parser: &mut Jiter,
        peek: Peek,
        key: Span,
        parent: u32,
        depth: usize,
    ) -> Option<()> {
        let at = self.nodes.len() as u32;
        let mut node =
            Node { key, text: (0, 0), parent, end: at + 1, kind: Kind::String, is_interim: false };
        match peek {
            Peek::Array | Peek::Object if depth < DEEPEST => {
                node.kind = if peek == Peek::Array { Kind::List } else { Kind::Object };
                self.nodes.push(node);
                if peek == Peek::Array {
                    self.read_items(parser, at, depth + 1)?;
                } else {
                    self.read_members(parser, at, depth + 1)?;
                }
                self.nodes[at as usize].end = self.nodes.len() as u32;
                return Some(());
            }
            Peek::Array | Peek::Object => return None,
            Peek::String => node.text = self.span_of(parser.known_str().ok()?),
            _ => {
                let start = parser.current_index();
                node.kind = match peek {
                    Peek::Null => parser.known_null().map(|()| Kind::Null),
                    Peek::True | Peek::False => {
                        self.booleans.push(at);
                        parser.known_bool(peek).map(|_| Kind::Boolean)
                    }
                    _ => parser.known_number_bytes(peek).map(|_| Kind::Number),
                }
                .ok()?;
                node.text = (start as u32, (parser.current_index() - start) as u32);
            }
        }
        self.nodes.push(node);
        Some(())
    }

    fn read_items(&mut self, parser: &mut Jiter, list: u32, depth: usize) -> Option<()> {
        let mut next = parser.known_array().ok()?;
        while let Some(peek) = next {
            self.read(parser, peek, (0, 0), list, depth)?;
            next = parser.array_step().ok()?;
        }
        Some(())
    }

    fn read_members(&mut self, parser: &mut Jiter, object: u32, depth: usize) -> Option<()> {
        // A bit for each key's length and first letter shows that most objects repeat none.
        let (mut seen, mut may_repeat) = (0u128, false);
        let mut next = parser.known_object().ok()?;
        while let Some(name) = next {
            let bit =
                1 << ((name.len() * 11 + usize::from(name.bytes().next().unwrap_or(0))) % 128);
            (seen, may_repeat) = (seen | bit, may_repeat || seen & bit != 0);
            let key = self.span_of(name);
            let peek = parser.peek().ok()?;
            self.read(parser, peek, key, object, depth)?;
            next = parser.next_key().ok()?;
        }
        if may_repeat {
            self.nodes[object as usize].end = self.nodes.len() as u32;
            let mut keys: Vec<_> = self.at(object).children().map(Value::key).collect();
            keys.sort_unstable();
            keys.is_sorted_by(|first, second| first < second).then_some(())?;
        }
        Some(())
    }

    #[inline]
    fn span_of(&mut self, text: &str) -> Span {
        let mut start = text.as_ptr().addr().wrapping_sub(self.source.as_ptr().addr());
        if start >= self.source.len() {
            start = self.source.len() + self.decoded.len();
            self.decoded.push_str(text);
        }
        (start as u32, text.len() as u32)
    }

    #[inline]
    fn text_at(&self, (start, length): Span) -> &str {
        let (start, length) = (start as usize, length as usize);
        match start.checked_sub(self.source.len()) {
            Some(start) => &self.decoded[start..start + length],
            None => &self.source[start..start + length],
        }
    }

    fn mark_interim_results(&mut self) {
        let mark = |flag: Value| {
            let (_, when) = FINALITY.iter().find(|(key, _)| *key == flag.key())?;
            // A speaker's label may be called interim too, but it is all that there is.
            let result =
                flag.parent().filter(|it| it.children().any(|it| it.kind() >= Kind::String))?;
            Some((result.at, flag.written() == *when))
        };
        let marks: Vec<_> = self.booleans.iter().filter_map(|&at| mark(self.at(at))).collect();
        // Protocol buffers leave out `false`, so beside a final result one with no mark is interim.
        let finals = marks.iter().filter(|(_, is_final)| *is_final);
        let mut lists: Vec<_> = finals.map(|&(at, _)| self.nodes[at as usize].parent).collect();
        lists.sort_unstable();
        lists.dedup();
        lists.retain(|&at| self.at(at).kind() == Kind::List && self.at(at).key() == "results");
        let items = lists.iter().flat_map(|&at| self.at(at).children());
        let unmarked: Vec<_> = items.map(|item| (item.at, false)).collect();
        for (at, is_final) in unmarked.into_iter().chain(marks) {
            self.nodes[at as usize].is_interim = !is_final;
        }
    }

    fn at(&self, at: u32) -> Value<'_> {
        Value { json: self, at }
    }

    pub(super) fn root(&self) -> Value<'_> {
        self.at(0)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    json: &'a Json<'a>,
    /// Its place among all the values, in the order of the source.
    pub at: u32,
}

impl<'a> Value<'a> {
    #[inline]
    fn node(self) -> &'a Node {
        &self.json.nodes[self.at as usize]
    }

    #[inline]
    pub(super) fn kind(self) -> Kind {
        self.node().kind
    }

    /// Its key, if it is a member of an object.
    pub(super) fn key(self) -> &'a str {
        self.json.text_at(self.node().key)
    }

    /// A string, or a number or a constant as it was written.
    #[inline]
    pub(super) fn written(self) -> &'a str {
        self.json.text_at(self.node().text)
    }

    pub(super) fn as_str(self) -> Option<&'a str> {
        (self.kind() == Kind::String).then(|| self.written())
    }

    /// SDKs write `null` or `""` for what the service did not send.
    #[inline]
    pub(super) fn is_present(self) -> bool {
        !(self.kind() == Kind::Null || (self.kind() == Kind::String && self.node().text.1 == 0))
    }

    #[inline]
    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        let (mut next, end) = (self.at + 1, self.node().end);
        std::iter::from_fn(move || {
            let child = (next < end).then_some(Self { at: next, ..self })?;
            next = child.node().end;
            Some(child)
        })
    }

    /// Itself and everything inside it.
    pub(super) fn descendants(self) -> impl Iterator<Item = Self> {
        (self.at..self.node().end).map(move |at| Self { at, ..self })
    }

    pub(super) fn parent(self) -> Option<Self> {
        (self.at > 0).then(|| Self { at: self.node().parent, ..self })
    }

    /// Itself and what encloses it, from the inside out.
    pub(super) fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |value| value.parent())
    }

    pub(super) fn is_interim(self) -> bool {
        self.node().is_interim
    }

    /// The dotted path to it and to its like in the other items of each list but one of
    /// alternatives, where only the first counts.
    pub(super) fn path(self) -> String {
        let step = |value: Self| {
            let (parent, key) = (value.parent()?, value.key());
            let name = parent.key().to_lowercase();
            Some(match parent.kind() {
                Kind::List if name == "alternatives" || name.ends_with("best") => "[0]".to_owned(),
                Kind::List => "[]".to_owned(),
                _ if key.contains(['.', '[']) => ".*".to_owned(),
                _ => format!(".{key}"),
            })
        };
        let steps: Vec<_> = self.ancestors().filter_map(step).collect();
        steps.into_iter().rev().collect::<String>().trim_start_matches('.').to_owned()
    }

    /// Visits all that is at the end of `steps`, until `visit` returns true.
    #[inline]
    fn walk(self, steps: &[&str], visit: &mut impl FnMut(Self) -> bool) -> bool {
        if self.is_interim() {
            return false;
        }
        let Some((&step, rest)) = steps.split_first() else { return visit(self) };
        let mut children = self.children();
        match (self.kind(), step) {
            (Kind::Object, "*") | (Kind::List, "[]") => children.any(|it| it.walk(rest, visit)),
            (Kind::Object, _) => children
                .find(|child| child.node().key.1 as usize == step.len() && child.key() == step)
                .is_some_and(|child| child.walk(rest, visit)),
            (Kind::List, "*") => false,
            (Kind::List, _) => match step.parse() {
                Ok(place) => children.nth(place).is_some_and(|child| child.walk(rest, visit)),
                Err(_) => children.any(|it| it.kind() == Kind::Object && it.walk(steps, visit)),
            },
            _ => false,
        }
    }

    /// The first value that is present at any of the paths.
    #[inline]
    pub(super) fn first(self, paths: &Paths) -> Option<Self> {
        let mut found = None;
        let mut keep = |value: Self| {
            found = value.is_present().then_some(value);
            found.is_some()
        };
        paths.0.iter().any(|steps| self.walk(steps, &mut keep));
        found
    }

    /// All that is at the first of the paths at which anything is present, or else all the nulls
    /// and empty strings at any of them.
    pub(super) fn all(self, paths: &Paths) -> Vec<Self> {
        let mut absent = Vec::new();
        for steps in &paths.0 {
            let mut found = Vec::new();
            self.walk(steps, &mut |value| {
                found.push(value);
                false
            });
            if found.iter().any(|value| value.is_present()) {
                return found;
            }
            absent.append(&mut found);
        }
        absent
    }
}

/// Paths such as `results[].alternatives[0].transcript`, to be tried in turn.
///
/// `[]` is every item of a list, as is a key where there is a list, and `*` is every member of an
/// object. No path leads into an interim result.
pub(super) struct Paths<'a>(Vec<Vec<&'a str>>);

impl<'a> Paths<'a> {
    /// The paths that `|` divides.
    pub(super) fn new(paths: &'a str) -> Self {
        Self(paths.split('|').filter(|path| !path.is_empty()).map(Self::steps).collect())
    }

    fn steps(path: &'a str) -> Vec<&'a str> {
        let step = |part: &'a str| match part {
            "]" | "*]" => "[]",
            _ => part.strip_suffix(']').unwrap_or(part),
        };
        path.split(['.', '[']).filter(|part| !part.is_empty()).map(step).collect()
    }
}

/// The strings at `path` in a JSON text. `None` if there are none, or there is anything else.
pub fn strings_at(source: &str, path: &str) -> Option<Vec<String>> {
    let json = Json::parse(source)?;
    let found = json.root().all(&Paths(vec![Paths::steps(path)]));
    let mut strings = Vec::new();
    for value in &found {
        let items =
            if value.kind() == Kind::List { value.children().collect() } else { vec![*value] };
        for item in items {
            strings.push(item.as_str()?.to_owned());
        }
    }
    (!found.is_empty()).then_some(strings)
}
