//! The functions and methods of the languages themselves, and what they do to strings and lists.
//!
//! Each gives exactly what the runtime would. For any other inputs it gives nothing, and the value counts as computed.

use crate::source_text::Span;
use crate::string::{Decoded, Text};
use crate::tree::{Member, Node, Tag, Value};

/// No board has a longer side, and more copies would only fill the memory.
const MAX_REPEATS: usize = 256;

/// Each built-in with its names, which spaces separate.
type Names = &'static [(BuiltIn, &'static str)];

pub(super) fn look_up(names: Names, name: &str) -> Option<BuiltIn> {
    names.iter().find(|(_, known)| known.split(' ').any(|known| known == name)).map(|&(built_in, _)| built_in)
}

/// One language's names for the built-ins. A function has its dotted name, such as `Object.freeze`.
pub(super) struct BuiltIns {
    pub functions: Names,
    pub methods: Names,
    /// Whether `+` joins two lists.
    pub adds_lists: bool,
}

/// The inputs of a method are its object and then its arguments.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum BuiltIn {
    /// It returns its first input itself, as `Object.freeze` does.
    Identity,
    ShallowCopy,
    DeepCopy,
    /// It joins a list with a separator, which may come before or after the list.
    Join,
    Concat,
    Repeat,
    Split,
    SplitLines,
    Trim,
    TrimStart,
    TrimEnd,
    Dedent,
    Slice,
    Length,
    /// It makes a list of the items of its input.
    List,
    Tuple,
    Set,
    FrozenSet,
    /// It makes a list of its inputs.
    ListOf,
    Values,
    Entries,
    Enumerate,
    Zip,
    /// JavaScript's `Map`.
    Map,
    /// JavaScript's `Object.fromEntries`.
    Object,
    /// Python's `dict`, with keyword arguments.
    Dict,
    /// It reads a whole number, and ignores any further input.
    Number,
    /// It reads a whole number, and takes a radix as its second input.
    Integer,
    Boolean,
    /// It makes a string of a number, and its value is not worked out.
    Text,
    Vector,
    /// It calls a function on each item and its index.
    MapWithIndex,
    /// It calls a function on each item. The function may come before or after the list.
    MapItems,
    Filter,
    /// It calls a function on each item, and its value is not worked out.
    Loop,
    /// It returns one of its input's items, and its value is not worked out.
    Pick,
    /// It returns its input's items in a new list or an iterator, and its value is not worked out.
    Rearrange,
    /// It adds to its first input.
    Add,
    /// It changes its first input in some other way.
    Mutate,
}

impl BuiltIn {
    /// Whether it runs a function that it is given before it returns.
    pub fn runs_callback(self) -> bool {
        matches!(self, Self::MapWithIndex | Self::MapItems | Self::Filter | Self::Loop | Self::Pick)
    }

    /// Whether its result may be a list or a map that is none of its inputs, nor a choice among their items.
    pub fn may_make_values(self) -> bool {
        let is_scalar = matches!(self, Self::Length | Self::Number | Self::Integer | Self::Boolean | Self::Text);
        !is_scalar && !matches!(self, Self::Filter | Self::Pick | Self::Rearrange | Self::Slice)
    }

    /// Returns `None` unless the inputs are of the kinds whose result is known exactly.
    pub fn apply<'a>(self, inputs: &[Node<'a>], span: Span) -> Option<Node<'a>> {
        let list = |items: Vec<Node<'a>>| Node::new(span, Value::List(items.into()));
        let pair = |first: Node<'a>, second: Node<'a>| Node::list(vec![first, second]).tagged(Tag::Tuple);
        Some(match (self, inputs) {
            (Self::Identity, [only, ..]) if !only.is_computed() => only.clone(),
            (Self::ShallowCopy | Self::DeepCopy, [only, ..]) if !only.is_computed() => Node { span, ..only.clone() },
            (Self::Join, [rows, separator] | [separator, rows]) if rows.is_list() => {
                join(ordered_items(rows)?, separator.as_text()?)?
            }
            (Self::Concat, [first, ..]) if first.is_list() => concat(inputs, span)?,
            (Self::Concat, _) => join_strings(inputs, span)?,
            (Self::Repeat, [part, times] | [times, part]) if matches!(times.value, Value::Number(_)) => {
                let times = usize::try_from(times.whole_number()?)
                    .ok()
                    .filter(|&times| times.max(part.weight()) <= MAX_REPEATS)?;
                let copies = vec![part.clone(); times];
                if part.is_list() { concat(&copies, span)? } else { join_strings(&copies, span)? }
            }
            (Self::Split, [text, separator]) => match separator.as_text()?.as_str() {
                "" => list(characters(in_one_unit_each(text)?)),
                separator => list(parts(text.as_text()?, |text| text.split(separator).collect())),
            },
            (Self::SplitLines, [text])
                if !text.scalar()?.contains(|it: char| it.is_control() && !"\n\t".contains(it)) =>
            {
                list(parts(text.as_text()?, |text| text.lines().collect()))
            }
            (Self::Trim, _) => trim(inputs, true, true)?,
            (Self::TrimStart, _) => trim(inputs, true, false)?,
            (Self::TrimEnd, _) => trim(inputs, false, true)?,
            (Self::Dedent, [text]) => Node::text(text.as_text()?.dedented()),
            (Self::Slice, [whole, ends @ ..]) => slice(whole, ends, span)?,
            (Self::Length, [only]) => Node::whole(items(only)?.len() as i64, span.head()),
            (Self::List | Self::ListOf, []) => list(Vec::new()),
            (Self::List, [only]) => list(items(only)?),
            (Self::Tuple, [only]) => list(items(only)?).tagged(Tag::Tuple),
            (Self::Set | Self::FrozenSet, [] | [_]) => {
                let items = inputs.first().map_or(Some(&[][..]), |only| only.is_list().then(|| only.items()))?;
                list(items.into()).tagged(if self == Self::Set { Tag::Set } else { Tag::FrozenSet })
            }
            (Self::ListOf, [_, _, ..]) => list(inputs.into()),
            (Self::Values, [map]) => list(ordered_members(map)?.iter().map(|member| member.node.clone()).collect()),
            (Self::Entries, [map]) => {
                list(ordered_members(map)?.iter().map(|it| pair(key_of(it), it.node.clone())).collect())
            }
            (Self::Enumerate, [whole]) => list(
                items(whole)?
                    .into_iter()
                    .zip(0..)
                    .map(|(item, index)| pair(Node::whole(index, item.span.head()), item))
                    .collect(),
            ),
            (Self::Zip, [_, _, ..]) => {
                let lists: Vec<_> = inputs.iter().map(items).collect::<Option<_>>()?;
                let tuple = |index: usize| {
                    Node::list(lists.iter().map(|items| items[index].clone()).collect()).tagged(Tag::Tuple)
                };
                list((0..lists.iter().map(Vec::len).min()?).map(tuple).collect())
            }
            (Self::Map, []) => Node::map(span, Vec::new()).tagged(Tag::Map),
            (Self::Map, [pairs]) => map_of_pairs(pairs, span)?.tagged(Tag::Map),
            (Self::Object, [pairs]) => map_of_pairs(pairs, span)?.tagged(Tag::Object),
            (Self::Number, [digits, ..]) | (Self::Integer, [digits]) => whole_number(digits)?,
            (Self::Integer, [digits, radix]) if radix.scalar() == Some("10") => whole_number(digits)?,
            (Self::Boolean, [only, ..]) => Node::new(span, Value::Boolean(is_truthy(only)?)),
            (Self::Vector, [x, y]) => {
                Node::map(span, vec![Member::new("x", x.clone()), Member::new("y", y.clone())]).tagged(Tag::Vector)
            }
            _ => return None,
        })
    }
}

/// Returns `None` for a set, whose items do not come in the order in which they are written.
pub(super) fn ordered_items<'n, 'a>(list: &'n Node<'a>) -> Option<&'n [Node<'a>]> {
    (list.is_list() && !matches!(list.tag, Tag::Set | Tag::FrozenSet)).then(|| list.items())
}

/// Returns what a loop would go over: a list's items, or a string's characters. A computed item may stand for any
/// number of items, so a list that has one gives `None`.
pub(super) fn items<'a>(whole: &Node<'a>) -> Option<Vec<Node<'a>>> {
    match whole.as_text() {
        Some(text) => Some(characters(text)),
        None => ordered_items(whole).filter(|items| !items.iter().any(Node::is_computed)).map(Vec::from),
    }
}

/// JavaScript puts an object's number keys first and in order, so it is followed only where they are written so.
fn ordered_members<'n, 'a>(map: &'n Node<'a>) -> Option<&'n [Member<'a>]> {
    let members = map.members();
    let order = |member: &Member| member.key.parse::<u32>().map_or(u64::MAX, u64::from);
    let mut keys = std::collections::HashSet::new();
    let is_plain = members.iter().all(|member| member.key != crate::tree::UNKNOWN_KEY && keys.insert(&member.key));
    (map.is_map() && is_plain && (map.tag != Tag::Object || members.is_sorted_by_key(order))).then_some(members)
}

fn key_of<'a>(member: &Member<'a>) -> Node<'a> {
    let as_text = || Node::text(Text::implied(&member.key, Span::at(member.start as usize)));
    member.typed_key.as_deref().cloned().unwrap_or_else(as_text)
}

fn map_of_pairs<'a>(pairs: &Node<'a>, span: Span) -> Option<Node<'a>> {
    let member = |pair: &Node<'a>| match pair.items() {
        [key, value] => Some(Member::new(key.scalar()?.to_owned(), value.clone()).keyed_by(key.clone())),
        _ => None,
    };
    Some(Node::map(span, ordered_items(pairs)?.iter().map(member).collect::<Option<_>>()?))
}

/// Returns `None` for an empty list or map, on which the languages differ.
pub(super) fn is_truthy(node: &Node) -> Option<bool> {
    match &node.value {
        Value::Null => Some(false),
        Value::Boolean(truth) => Some(*truth),
        Value::Number(number) => Some(number.parse::<f64>().ok()? != 0.0),
        Value::Text(text) => Some(!text.as_str().is_empty()),
        Value::List(_) | Value::Map(_) => node.children().next().map(|_| true),
        Value::Computed(_) => None,
    }
}

fn whole_number<'a>(digits: &Node) -> Option<Node<'a>> {
    Some(Node::whole(digits.scalar()?.parse::<i32>().ok()?.into(), digits.span))
}

/// Joins lists. An input that is computed stays as one item, which stands for all that it may add.
pub(super) fn concat<'a>(terms: &[Node<'a>], span: Span) -> Option<Node<'a>> {
    let mut items = Vec::new();
    for term in terms {
        items.extend_from_slice(if term.is_list() { ordered_items(term)? } else { std::slice::from_ref(term) });
    }
    let tag = if terms.iter().any(|term| term.tag == Tag::Tuple) { Tag::Tuple } else { Tag::Plain };
    Some(Node::new(span, Value::List(items.into())).tagged(tag))
}

/// Joins maps, where the later of two members with one key counts.
pub(super) fn merge<'a>(maps: &[Node<'a>], span: Span) -> Option<Node<'a>> {
    let mut keys = std::collections::HashSet::new();
    let mut members: Vec<_> =
        maps.iter().flat_map(Node::members).rev().filter(|it| keys.insert(&it.key)).cloned().collect();
    members.reverse();
    let tag = maps.first()?.tag;
    maps.iter().all(Node::is_map).then(|| Node::map(span, members).tagged(tag))
}

/// Joins a string and what follows it, which may be whole numbers too.
pub(super) fn join_strings<'a>(terms: &[Node<'a>], span: Span) -> Option<Node<'a>> {
    let Some(first) = terms.first() else { return Some(Node::text(Text::verbatim("", span.start()))) };
    first.as_text()?;
    Some(Node { span, ..join(terms, &Text::verbatim("", span.start()))? })
}

fn join<'a>(parts: &[Node<'a>], separator: &Text) -> Option<Node<'a>> {
    // No row is separated from the next by more, and a long separator would be copied for each.
    const MAX_SEPARATOR: usize = 16;
    let separator = Some(separator.as_str()).filter(|separator| separator.len() <= MAX_SEPARATOR)?;
    let mut joined = Decoded::default();
    for (index, part) in parts.iter().enumerate() {
        if index > 0 {
            separator.chars().for_each(|it| joined.push_character(it, Span::at(parts[index - 1].span.end())));
        }
        let digits = || Some(Text::implied(&part.scalar()?.parse::<i32>().ok()?.to_string(), part.span));
        let text = part.as_text().cloned().or_else(digits)?;
        joined.append(&text, text.as_str());
    }
    Some(Node::new(parts.iter().map(|part| part.span).reduce(Span::join)?, Value::Text(joined.finish())))
}

fn parts<'a>(text: &Text<'a>, split: impl Fn(&str) -> Vec<&str>) -> Vec<Node<'a>> {
    split(text.as_str()).into_iter().map(|part| Node::text(text.part(part))).collect()
}

fn characters<'a>(text: &Text<'a>) -> Vec<Node<'a>> {
    parts(text, |text| text.split("").filter(|character| !character.is_empty()).collect())
}

/// JavaScript counts an emoji as two characters and Python as one, so a string that has one is not cut by position.
fn in_one_unit_each<'n, 'a>(node: &'n Node<'a>) -> Option<&'n Text<'a>> {
    node.as_text().filter(|text| text.as_str().chars().all(|character| character.len_utf16() == 1))
}

/// Python and GDScript take the characters to remove as a second input.
fn trim<'a>(inputs: &[Node<'a>], at_start: bool, at_end: bool) -> Option<Node<'a>> {
    let text = inputs.first()?.as_text()?;
    let stated = match inputs.get(1) {
        Some(characters) => Some(characters.as_text()?.as_str()),
        None => None,
    };
    let is_removed = |character: char| stated.map_or(character.is_whitespace(), |stated| stated.contains(character));
    let rest = text.as_str().trim_start_matches(|it| at_start && is_removed(it));
    Some(Node::text(text.part(rest.trim_end_matches(|it| at_end && is_removed(it)))))
}

/// A negative end counts from the back.
fn slice<'a>(whole: &Node<'a>, ends: &[Node], span: Span) -> Option<Node<'a>> {
    let text = if whole.is_list() { None } else { Some(in_one_unit_each(whole)?) };
    let items = if whole.is_list() { items(whole)? } else { Vec::new() };
    let length = text.map_or(items.len(), |text| text.as_str().chars().count()) as i64;
    let end = |index: usize, absent: i64| {
        let end = ends.get(index).map_or(Some(absent), Node::whole_number)?;
        Some(if end < 0 { length + end } else { end }.clamp(0, length) as usize)
    };
    let start = end(0, 0)?;
    let end = end(1, length)?.max(start);
    let Some(text) = text else {
        return Some(Node::new(span, Value::List(items[start..end].into())).tagged(whole.tag));
    };
    let offset = |index| text.as_str().char_indices().nth(index).map_or(text.as_str().len(), |(offset, _)| offset);
    Some(Node::text(text.part(&text.as_str()[offset(start)..offset(end)])))
}
