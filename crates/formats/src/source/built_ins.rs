//! The built-in functions and methods, and their constant evaluation on strings, lists and maps.
//!
//! A built-in either returns exactly what the language's runtime would, or returns `None`, which marks the value
//! as unknown until run time.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::margins;
use crate::source_text::Span;
use crate::string::{Decoded, Text};
use crate::tree::{Member, Node, Tag, UNKNOWN_KEY, Value};

/// The limit on a repetition such as `"#" * 7`. No board has a longer side, so more copies would only waste memory.
const MAX_REPEATS: usize = 256;
/// The limit on the [`Node::weight`] of the value that is repeated, which is at most a row in a real level.
const MAX_REPEATED_WEIGHT: usize = 256;

/// A table of built-ins, each with its names separated by spaces.
type NameTable = &'static [(BuiltIn, &'static str)];

pub(super) fn look_up(names: NameTable, name: &str) -> Option<BuiltIn> {
    names.iter().find(|(_, known)| known.split(' ').any(|known| known == name)).map(|&(built_in, _)| built_in)
}

/// One language's names for the built-ins. A function has its dotted name, such as `Object.freeze`.
pub(super) struct BuiltIns {
    pub functions: NameTable,
    pub methods: NameTable,
    /// Whether `+` concatenates two lists.
    pub adds_lists: bool,
}

/// An operation that the languages provide under various names. The *inputs* of a function are its arguments, and those
/// of a method are its receiver and then its arguments.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum BuiltIn {
    /// Returns its first input itself, as `Object.freeze` does.
    Identity,
    /// Returns its input as a reference that allows changes, as Rust's `&mut` does.
    MutableBorrow,
    ShallowCopy,
    DeepCopy,
    /// Joins a list of strings with a separator. The two inputs may come in either order.
    Join,
    Concat,
    Repeat,
    Split,
    SplitLines,
    Trim,
    TrimStart,
    TrimEnd,
    Dedent,
    /// Joins its further inputs, or the one list of them, with its first input as the separator.
    JoinAll,
    /// Splits at a separator that is not empty. The languages differ on an empty one.
    SplitAtText,
    /// Splits at a separator or at any of a list of them, and drops the empty strings.
    SplitWithoutEmpty,
    /// Java's `split`, which takes a regular expression and drops the empty strings at the end.
    SplitAtPattern,
    /// Kotlin's `lines`, which keeps an empty last line.
    SplitAtLineFeeds,
    /// Trims a string whose white space is all ASCII. Java and Kotlin differ from Unicode on the rest.
    TrimAscii,
    /// Java's `stripIndent`.
    StripIndent,
    /// Kotlin's `trimIndent`.
    TrimIndent,
    /// Kotlin's `trimMargin`.
    TrimMargin,
    /// Converts a string to another type of string.
    SameText,
    /// Converts a string to its bytes, which are its characters if it is ASCII.
    Bytes,
    /// Java's `List.of` with one input of unknown type. A list is not evaluated, since it may be an array of the items.
    OnlyItem,
    Slice,
    Length,
    /// Builds a list from the items of its input.
    List,
    Tuple,
    Set,
    FrozenSet,
    /// Builds a list whose items are its inputs.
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
    /// JavaScript's `Number`, which ignores any further input. Only a whole number is evaluated.
    ToNumber,
    /// Parses a whole number, and takes a radix as its second input.
    ParseInt,
    ToBoolean,
    /// Converts a value to a string. The result is not evaluated.
    ToText,
    Vector,
    /// Maps a list with a function that gets each item and its index.
    MapWithIndex,
    /// Maps a list with a function that gets each item. The two inputs may come in either order.
    MapItems,
    Filter,
    /// Calls a function on each item. The result is not evaluated.
    ForEach,
    /// Returns one of its input's items. The result is not evaluated.
    Pick,
    /// Returns its input's items in a new list or an iterator. The result is not evaluated.
    Rearrange,
    /// Returns a list that shares its storage with its input, as a Go slice does. The result is not evaluated.
    View,
    /// Adds items or members to its first input, in place.
    Insert,
    /// Changes its first input in some other way.
    Mutate,
    /// Copies an array into its second input, or into its third if it is also given indices and a length.
    CopyInto,
}

impl BuiltIn {
    /// Returns whether the built-in calls a function that is passed to it, before returning.
    pub fn runs_callback(self) -> bool {
        matches!(self, Self::MapWithIndex | Self::MapItems | Self::Filter | Self::ForEach | Self::Pick)
    }

    /// Returns whether the result may hold a list or a map that was not among the input's items.
    pub fn may_build_container(self) -> bool {
        let is_scalar = matches!(self, Self::Length | Self::ToNumber | Self::ParseInt | Self::ToBoolean | Self::ToText);
        !is_scalar && !matches!(self, Self::Filter | Self::Pick | Self::Rearrange | Self::View | Self::Slice)
    }

    /// Evaluates the built-in. Returns `None` unless the result for these inputs is known exactly.
    pub fn apply<'a>(self, inputs: &[Node<'a>], span: Span) -> Option<Node<'a>> {
        let list = |items: Vec<Node<'a>>| Node::new(span, Value::List(items.into()));
        let pair = |first: Node<'a>, second: Node<'a>| Node::list(vec![first, second]).tagged(Tag::Tuple);
        Some(match (self, inputs) {
            (Self::Identity | Self::MutableBorrow, [only, ..]) if !only.is_computed() => only.clone(),
            (Self::ShallowCopy | Self::DeepCopy, [only, ..]) if !only.is_computed() => Node { span, ..only.clone() },
            (Self::Join, [rows, separator] | [separator, rows]) if rows.is_list() => {
                join(ordered_items(rows)?, separator.as_text()?)?
            }
            (Self::Concat, [first, ..]) if first.is_list() => concat(inputs, span)?,
            (Self::Concat, _) => join_strings(inputs, span)?,
            (Self::Repeat, [part, times] | [times, part]) if matches!(times.value, Value::Number(_)) => {
                let times = usize::try_from(times.whole_number()?).ok()?;
                if times > MAX_REPEATS || part.weight() > MAX_REPEATED_WEIGHT {
                    return None;
                }
                let copies = vec![part.clone(); times];
                if part.is_list() { concat(&copies, span)? } else { join_strings(&copies, span)? }
            }
            (Self::Split, [text, separator]) => match separator.as_text()?.as_str() {
                "" => list(characters(text_without_surrogates(text)?)),
                separator => list(parts(text.as_text()?, |text| text.split(separator).collect())),
            },
            // Python also splits at control characters such as a form feed, which `str::lines` does not.
            (Self::SplitLines, [text])
                if !text.scalar()?.contains(|it: char| it.is_control() && !"\n\t".contains(it)) =>
            {
                list(parts(text.as_text()?, |text| text.lines().collect()))
            }
            (Self::Trim, _) => trim(inputs, true, true)?,
            (Self::TrimStart, _) => trim(inputs, true, false)?,
            (Self::TrimEnd, _) => trim(inputs, false, true)?,
            (Self::Dedent, [text]) => Node::text(text.as_text()?.dedented()),
            (Self::JoinAll, [separator, rows]) if rows.is_list() => join(ordered_items(rows)?, separator.as_text()?)?,
            (Self::JoinAll, [separator, rows @ ..]) => join(rows, separator.as_text()?)?,
            (Self::SplitAtText, [_, separator]) if separator.scalar() != Some("") => Self::Split.apply(inputs, span)?,
            (Self::SplitWithoutEmpty, [text, separators]) => {
                let separators = separator_list(separators)?;
                list(parts(text.as_text()?, |text| split_without_empty(text, &separators)))
            }
            (Self::SplitAtPattern, [text, pattern]) => {
                let separator = separator_of_pattern(pattern.as_text()?.as_str(), text.scalar()?)?;
                list(parts(text.as_text()?, |text| text.trim_end_matches(separator).split(separator).collect()))
            }
            (Self::SplitAtLineFeeds, [text]) if !text.scalar()?.contains('\r') => {
                list(parts(text.as_text()?, |text| text.split('\n').collect()))
            }
            (Self::TrimAscii, [text]) if margins::has_plain_white_space(text.scalar()?) => trim(inputs, true, true)?,
            (Self::StripIndent, [text]) => Node::text(margins::strip_indent(text.as_text()?)?),
            (Self::TrimIndent, [text]) => Node::text(margins::trim_indent(text.as_text()?)?),
            (Self::TrimMargin, [text]) => Node::text(margins::trim_margin(text.as_text()?, "|")?),
            (Self::TrimMargin, [text, prefix]) => Node::text(margins::trim_margin(text.as_text()?, prefix.scalar()?)?),
            (Self::SameText, [text]) if text.as_text().is_some() => text.clone().tagged(Tag::Plain),
            (Self::Bytes, [text]) if text.as_text()?.as_str().is_ascii() => text.clone(),
            (Self::OnlyItem, [item]) if !item.is_list() => list(vec![item.clone()]),
            (Self::Slice, [whole, bounds @ ..]) => slice(whole, bounds, span)?,
            (Self::Length, [only]) => Node::whole(length(only)? as i64, span.start_point()),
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
            (Self::Enumerate, [whole]) => {
                let numbered = |(item, index): (Node<'a>, i64)| pair(Node::whole(index, item.span.start_point()), item);
                list(items(whole)?.into_iter().zip(0..).map(numbered).collect())
            }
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
            (Self::ToNumber, [digits, ..]) | (Self::ParseInt, [digits]) => whole_number(digits)?,
            (Self::ParseInt, [digits, radix]) if radix.scalar() == Some("10") => whole_number(digits)?,
            (Self::ToBoolean, [only, ..]) => Node::new(span, Value::Boolean(is_truthy(only)?)),
            (Self::Vector, [x, y]) => {
                Node::map(span, vec![Member::new("x", x.clone()), Member::new("y", y.clone())]).tagged(Tag::Vector)
            }
            _ => return None,
        })
    }
}

/// Returns a list's items. Returns `None` for a set, whose iteration order may differ from the order in the file.
pub(super) fn ordered_items<'n, 'a>(list: &'n Node<'a>) -> Option<&'n [Node<'a>]> {
    (list.is_list() && !matches!(list.tag, Tag::Set | Tag::FrozenSet)).then(|| list.items())
}

/// Returns what a loop would iterate over: a list's items, or a string's characters. Returns `None` for a list with a
/// computed item, which may stand for any number of items.
pub(super) fn items<'a>(whole: &Node<'a>) -> Option<Vec<Node<'a>>> {
    match whole.as_text() {
        Some(text) => Some(characters(text)),
        None => ordered_items(whole).filter(|items| !items.iter().any(Node::is_computed)).map(Vec::from),
    }
}

/// Returns the length of a list, or of a string on whose length the languages agree.
fn length(whole: &Node) -> Option<usize> {
    if whole.is_list() {
        Some(items(whole)?.len())
    } else {
        Some(text_without_surrogates(whole)?.as_str().chars().count())
    }
}

/// Returns a map's members if their iteration order is known to be the order in the file. JavaScript iterates over an
/// object's integer keys first and in ascending order, so an object qualifies only if it is written that way.
fn ordered_members<'n, 'a>(map: &'n Node<'a>) -> Option<&'n [Member<'a>]> {
    let members = map.members();
    let order = |member: &Member| member.key.parse::<u32>().map_or(u64::MAX, u64::from);
    let mut keys = HashSet::new();
    let has_distinct_known_keys = members.iter().all(|member| member.key != UNKNOWN_KEY && keys.insert(&member.key));
    (map.is_map() && has_distinct_known_keys && (map.tag != Tag::Object || members.is_sorted_by_key(order)))
        .then_some(members)
}

fn key_of<'a>(member: &Member<'a>) -> Node<'a> {
    let as_text = || Node::text(Text::synthetic(&member.key, Span::at(member.start as usize)));
    member.typed_key.as_deref().cloned().unwrap_or_else(as_text)
}

fn map_of_pairs<'a>(pairs: &Node<'a>, span: Span) -> Option<Node<'a>> {
    let member = |pair: &Node<'a>| match pair.items() {
        [key, value] => Some(Member::new(key.scalar()?.to_owned(), value.clone()).with_typed_key(key.clone())),
        _ => None,
    };
    Some(Node::map(span, ordered_items(pairs)?.iter().map(member).collect::<Option<_>>()?))
}

/// Returns whether a condition treats the value as true. Returns `None` for an empty list or map, on which the
/// languages differ.
pub(super) fn is_truthy(node: &Node) -> Option<bool> {
    match &node.value {
        Value::Null => Some(false),
        Value::Boolean(boolean) => Some(*boolean),
        Value::Number(number) => Some(number.parse::<f64>().ok()? != 0.0),
        Value::Text(text) => Some(!text.as_str().is_empty()),
        Value::List(_) | Value::Map(_) => node.children().next().map(|_| true),
        Value::Computed(_) => None,
    }
}

fn whole_number<'a>(digits: &Node) -> Option<Node<'a>> {
    Some(Node::whole(digits.scalar()?.parse::<i32>().ok()?.into(), digits.span))
}

/// Concatenates lists. A computed input stays as one computed item, which stands for all the items that it may add.
pub(super) fn concat<'a>(terms: &[Node<'a>], span: Span) -> Option<Node<'a>> {
    let mut items = Vec::new();
    for term in terms {
        items.extend_from_slice(if term.is_list() { ordered_items(term)? } else { std::slice::from_ref(term) });
    }
    let tag = if terms.iter().any(|term| term.tag == Tag::Tuple) { Tag::Tuple } else { Tag::Plain };
    Some(Node::new(span, Value::List(items.into())).tagged(tag))
}

/// Merges maps. Of two members with the same key, the later one wins.
pub(super) fn merge<'a>(maps: &[Node<'a>], span: Span) -> Option<Node<'a>> {
    let members = without_overridden(maps.iter().flat_map(Node::members).cloned().collect());
    let tag = maps.first()?.tag;
    maps.iter().all(Node::is_map).then(|| Node::map(span, members).tagged(tag))
}

/// Keeps one member for each key, as the runtimes do: the last value, in the position of the first.
pub(super) fn without_overridden(mut members: Vec<Member>) -> Vec<Member> {
    // An unknown key may override any member before it, so here each member has to stay where it was last written. The
    // order of such a map counts as unknown anyway.
    if members.iter().any(|member| member.key == UNKNOWN_KEY) {
        let mut keys = HashSet::new();
        members.reverse();
        members.retain(|member| keys.insert(member.key.clone()));
        members.reverse();
        return members;
    }
    let by_key: IndexMap<_, _> = members.into_iter().map(|member| (member.key.clone(), member)).collect();
    by_key.into_values().collect()
}

/// Concatenates a string with further strings and whole numbers.
pub(super) fn join_strings<'a>(terms: &[Node<'a>], span: Span) -> Option<Node<'a>> {
    let Some(first) = terms.first() else { return Some(Node::text(Text::verbatim("", span.start()))) };
    first.as_text()?;
    // The sum of a character and anything but a string is a number.
    let is_string = |term: &Node| term.as_text().is_some() && term.tag != Tag::Character;
    if first.tag == Tag::Character && !terms.get(1).is_some_and(is_string) {
        return None;
    }
    Some(Node { span, ..join(terms, &Text::verbatim("", span.start()))? })
}

fn join<'a>(parts: &[Node<'a>], separator: &Text) -> Option<Node<'a>> {
    // No real separator between rows is longer, and a long one would be copied for every row.
    const MAX_SEPARATOR: usize = 16;
    let separator = Some(separator.as_str()).filter(|separator| separator.len() <= MAX_SEPARATOR)?;
    let mut joined = Decoded::default();
    for (index, part) in parts.iter().enumerate() {
        if index > 0 {
            separator.chars().for_each(|it| joined.push_character(it, Span::at(parts[index - 1].span.end())));
        }
        let digits = || Some(Text::synthetic(&part.scalar()?.parse::<i32>().ok()?.to_string(), part.span));
        let text = part.as_text().cloned().or_else(digits)?;
        joined.append(&text, text.as_str());
    }
    Some(Node::new(parts.iter().map(|part| part.span).reduce(Span::join)?, Value::Text(joined.finish())))
}

fn parts<'a>(text: &Text<'a>, split: impl Fn(&str) -> Vec<&str>) -> Vec<Node<'a>> {
    split(text.as_str()).into_iter().map(|part| Node::text(text.substring(part))).collect()
}

/// Returns one separator or a short list of them. C# splits at white space if there is none, which is not evaluated.
fn separator_list<'n>(separators: &'n Node) -> Option<Vec<&'n str>> {
    const MAX_SEPARATORS: usize = 8;
    let all = if separators.is_list() { separators.items() } else { std::slice::from_ref(separators) };
    let text = |separator: &'n Node| Some(separator.as_text()?.as_str()).filter(|text| !text.is_empty());
    (1..=MAX_SEPARATORS).contains(&all.len()).then(|| all.iter().map(text).collect())?
}

/// Splits `text`. Where several `separators` start at the same place, the first one counts.
fn split_without_empty<'t>(text: &'t str, separators: &[&str]) -> Vec<&'t str> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (at, _) in text.char_indices() {
        if let Some(separator) = separators.iter().find(|&it| at >= start && text[at..].starts_with(it)) {
            parts.push(&text[start..at]);
            start = at + separator.len();
        }
    }
    parts.into_iter().chain([&text[start..]]).filter(|part| !part.is_empty()).collect()
}

/// Returns the one character that the regular expression `pattern` matches in `text`, if it is that simple.
fn separator_of_pattern(pattern: &str, text: &str) -> Option<char> {
    const LINE_BREAKS: [&str; 4] = ["\\n", "\\R", "\\r?\\n", "\r?\n"];
    match *pattern.as_bytes() {
        _ if LINE_BREAKS.contains(&pattern) => margins::has_plain_white_space(text).then_some('\n'),
        [b'\\', escaped] if escaped.is_ascii_punctuation() => Some(escaped.into()),
        [plain] if !br".$|()[{^?*+\".contains(&plain) => Some(plain.into()),
        _ => None,
    }
}

fn characters<'a>(text: &Text<'a>) -> Vec<Node<'a>> {
    parts(text, |text| text.split("").filter(|character| !character.is_empty()).collect())
}

/// Returns a string if each of its characters is one UTF-16 code unit. Other strings are not measured or cut,
/// because JavaScript counts an emoji as two characters and Python counts it as one.
fn text_without_surrogates<'n, 'a>(node: &'n Node<'a>) -> Option<&'n Text<'a>> {
    node.as_text().filter(|text| text.as_str().chars().all(|character| character.len_utf16() == 1))
}

/// Strips white space, or the characters that some languages take as a second input.
fn trim<'a>(inputs: &[Node<'a>], at_start: bool, at_end: bool) -> Option<Node<'a>> {
    let text = inputs.first()?.as_text()?;
    let stated = match &inputs[1..] {
        [] => None,
        [characters] => Some(characters.as_text()?.as_str()),
        _ => return None,
    };
    let is_removed = |character: char| stated.map_or(character.is_whitespace(), |stated| stated.contains(character));
    let rest = text.as_str().trim_start_matches(|it| at_start && is_removed(it));
    Some(Node::text(text.substring(rest.trim_end_matches(|it| at_end && is_removed(it)))))
}

/// Slices a list or a string. A negative bound counts from the end.
fn slice<'a>(whole: &Node<'a>, bounds: &[Node], span: Span) -> Option<Node<'a>> {
    let text = if whole.is_list() { None } else { Some(text_without_surrogates(whole)?) };
    let items = if whole.is_list() { items(whole)? } else { Vec::new() };
    let length = text.map_or(items.len(), |text| text.as_str().chars().count()) as i64;
    let bound = |index: usize, default: i64| {
        let bound = bounds.get(index).map_or(Some(default), Node::whole_number)?;
        let from_start = if bound < 0 { length + bound } else { bound };
        Some(from_start.clamp(0, length) as usize)
    };
    let start = bound(0, 0)?;
    let end = bound(1, length)?.max(start);
    let Some(text) = text else {
        return Some(Node::new(span, Value::List(items[start..end].into())).tagged(whole.tag));
    };
    let offset = |index| text.as_str().char_indices().nth(index).map_or(text.as_str().len(), |(offset, _)| offset);
    Some(Node::text(text.substring(&text.as_str()[offset(start)..offset(end)])))
}
