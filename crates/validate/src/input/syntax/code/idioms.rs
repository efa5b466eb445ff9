//! What the languages' own functions do to strings and lists, under each language's names for them.

use pargate_solver::MAX_SIDE;

use crate::input::string::{Decoded, Text};
use crate::input::tree::{Member, Node, Tag, Value};
use crate::source::Span;

/// These give their one input back, or a copy of it.
const COPIES: &str = "freeze deepFreeze seal structuredClone clone cloneDeep copy deepcopy duplicate \
    PackedStringArray PackedInt32Array PackedByteArray PoolStringArray PoolIntArray PackedVector2Array \
    MappingProxyType ref shallowRef reactive readonly writable useState useRef";

const OTHERS: &str = "join concat split splitlines trim strip strip_edges trimStart trimLeft lstrip trimEnd trimRight \
    rstrip dedent outdent stripIndent cleandoc slice substring list from Array of values enumerate Number int parseInt \
    tonumber Vector2 Vector2i repeat rep Map fromEntries tuple";

/// Whether [`apply`] knows the name, so that the inputs are worth working out.
pub(super) fn is_known(name: &str) -> bool {
    is_copy(name) || OTHERS.split_whitespace().any(|known| known == name)
}

pub(super) fn is_copy(name: &str) -> bool {
    COPIES.split_whitespace().any(|copy| copy == name)
}

/// Whether a name before the dot only says where the function is from.
pub(super) fn is_module(name: &str) -> bool {
    [
        "Object", "Array", "table", "string", "textwrap", "inspect", "copy", "types", "math", "pygame", "React", "Vue",
        "_",
    ]
    .contains(&name)
}

/// `inputs` are the arguments, after any string or list that it is called on. `None` for any other call.
pub(super) fn apply<'a>(name: &str, inputs: &[Node<'a>], span: Span) -> Option<Node<'a>> {
    let text = |place: usize| inputs.get(place)?.as_text();
    let list = |items: Vec<Node<'a>>| Node::new(span, Value::List(items.into()));
    Some(match (name, inputs) {
        ("join", [_, rows]) if rows.is_list() => join(rows.items(), text(0)?)?,
        ("join" | "concat", [rows, _]) if rows.is_list() && text(1).is_some() => join(rows.items(), text(1)?)?,
        ("concat", _) => sum(inputs, span)?,
        ("repeat" | "rep", [part, times]) => {
            let times = usize::try_from(times.whole_number()?)
                .ok()
                .filter(|&times| times <= MAX_SIDE && part.weight() <= MAX_SIDE)?;
            sum(&vec![part.clone(); times], span)?
        }
        ("list" | "Array", []) => list(Vec::new()),
        ("Map", []) => Node::map(span, Vec::new()).tagged(Tag::Map),
        ("Map" | "fromEntries", [pairs]) if pairs.is_list() => {
            let member = |pair: &Node<'a>| match pair.items() {
                [key, value] => Some(Member::new(key.scalar()?.to_owned(), value.clone()).keyed_by(key.clone())),
                _ => None,
            };
            let members = pairs.items().iter().map(member).collect::<Option<_>>()?;
            Node::map(span, members).tagged(if name == "Map" { Tag::Map } else { Tag::Object })
        }
        ("split", [_, _]) => split(text(0)?, text(1)?.as_str()),
        ("splitlines", [_]) => {
            let text = text(0)?;
            list(text.as_str().lines().map(|line| Node::text(text.part(line))).collect())
        }
        ("trim" | "strip" | "strip_edges", _) => trim(inputs, true, true)?,
        ("trimStart" | "trimLeft" | "lstrip", _) => trim(inputs, true, false)?,
        ("trimEnd" | "trimRight" | "rstrip", _) => trim(inputs, false, true)?,
        ("dedent" | "outdent" | "stripIndent" | "cleandoc", [_]) => {
            Node::text(text(0)?.dedented(|it| it == ' ' || it == '\t'))
        }
        ("slice" | "substring", [whole, ends @ ..]) => slice(whole, ends, span)?,
        ("list" | "from" | "Array", [only]) if only.is_list() => only.clone().tagged(Tag::Plain),
        ("tuple", [only]) if only.is_list() => only.clone().tagged(Tag::Tuple),
        ("tuple", [_]) => split(text(0)?, "").tagged(Tag::Tuple),
        ("list" | "from", [_]) => split(text(0)?, ""),
        ("Array" | "of", [_, _, ..]) => list(inputs.into()),
        ("values", [map]) if map.is_map() => list(map.members().iter().map(|member| member.node.clone()).collect()),
        ("enumerate", [items]) if items.is_list() => {
            let pair = |(item, place): (&Node<'a>, i64)| {
                list(vec![Node::whole(place, item.span.head()), item.clone()]).tagged(Tag::Tuple)
            };
            list(items.items().iter().zip(0..).map(pair).collect())
        }
        ("Number" | "int" | "parseInt" | "tonumber", [digits]) => Node::whole(digits.whole_number()?, digits.span),
        ("Vector2" | "Vector2i", [x, y]) => {
            Node::map(span, vec![Member::new("x", x.clone()), Member::new("y", y.clone())]).tagged(Tag::Vector)
        }
        (_, [only]) if is_copy(name) && !only.is_computed() => only.clone(),
        _ => return None,
    })
}

/// Strings, with any numbers among them, or else lists. Among lists, one that is computed is an item.
pub(super) fn sum<'a>(terms: &[Node<'a>], span: Span) -> Option<Node<'a>> {
    if terms.iter().any(Node::is_list) && terms.iter().all(|term| term.is_container() || term.is_computed()) {
        let items =
            terms.iter().flat_map(|term| if term.is_list() { term.items() } else { std::slice::from_ref(term) });
        let tag = if terms.iter().any(|term| term.tag == Tag::Tuple) { Tag::Tuple } else { Tag::Plain };
        return Some(Node::new(span, Value::List(items.cloned().collect())).tagged(tag));
    }
    terms.first()?.as_text()?;
    Some(Node { span, ..join(terms, &Text::verbatim("", span.start()))? })
}

fn join<'a>(parts: &[Node<'a>], separator: &Text) -> Option<Node<'a>> {
    // No row is parted from the next by more, and a long one would be copied for each.
    const MAX_SEPARATOR: usize = 16;
    let mut joined = Decoded::default();
    for (place, part) in parts.iter().enumerate() {
        if place > 0 {
            let separator = Some(separator.as_str()).filter(|it| it.len() <= MAX_SEPARATOR)?;
            separator.chars().for_each(|it| joined.push_character(it, Span::at(parts[place - 1].span.end())));
        }
        let text = part.as_text().cloned().or_else(|| Some(Text::implied(part.scalar()?, part.span)))?;
        joined.append(&text, text.as_str());
    }
    Some(Node::new(parts.iter().map(|part| part.span).reduce(Span::join)?, Value::Text(joined.finish())))
}

/// At an empty separator, into its characters.
pub(super) fn split<'a>(text: &Text<'a>, separator: &str) -> Node<'a> {
    let parts = text.as_str().split(separator).filter(|part| !separator.is_empty() || !part.is_empty());
    Node::list(parts.map(|part| Node::text(text.part(part))).collect())
}

/// A second input has the characters to take off.
fn trim<'a>(inputs: &[Node<'a>], at_start: bool, at_end: bool) -> Option<Node<'a>> {
    let text = inputs.first()?.as_text()?;
    let stated = match inputs.get(1) {
        Some(characters) => Some(characters.as_text()?.as_str()),
        None => None,
    };
    let is_taken = |character: char| stated.map_or(character.is_whitespace(), |stated| stated.contains(character));
    let rest = text.as_str().trim_start_matches(|it| at_start && is_taken(it));
    Some(Node::text(text.part(rest.trim_end_matches(|it| at_end && is_taken(it)))))
}

/// A negative end counts from the back.
fn slice<'a>(whole: &Node<'a>, ends: &[Node], span: Span) -> Option<Node<'a>> {
    let text = whole.as_text();
    let length = text.map_or(whole.items().len(), |text| text.as_str().chars().count()) as i64;
    let end = |place: usize, absent: i64| {
        let end = ends.get(place).map_or(Some(absent), Node::whole_number)?;
        Some(if end < 0 { length + end } else { end }.clamp(0, length) as usize)
    };
    let start = end(0, 0)?;
    let end = end(1, length)?.max(start);
    let Some(text) = text else {
        return whole
            .is_list()
            .then(|| Node::new(span, Value::List(whole.items()[start..end].into())).tagged(whole.tag));
    };
    let offset = |place| text.as_str().char_indices().nth(place).map_or(text.as_str().len(), |(offset, _)| offset);
    Some(Node::text(text.part(&text.as_str()[offset(start)..offset(end)])))
}
