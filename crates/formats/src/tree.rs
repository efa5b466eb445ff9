//! The tree of values that every format is parsed into. Each node has its span in the file.

use std::borrow::Cow;

use crate::source_text::Span;
use crate::string::Text;

/// The placeholder key of a member whose real key is unknown, as with `...rest` and `[name]` in a source file.
pub const UNKNOWN_KEY: &str = "...";

/// In [`Node::weight`], this many bytes of a string or a number count as one more value.
const BYTES_PER_VALUE: usize = 8;
/// An `f64` holds every whole number below this exactly.
const WHOLE_NUMBER_LIMIT: f64 = 1e15;

/// A value, with its place in the file.
#[derive(Debug, Clone)]
pub struct Node<'a> {
    /// The text that the value comes from. The span may be empty for a value that the file only implies.
    pub span: Span,
    /// The value itself.
    pub value: Value<'a>,
    /// Any further type information.
    pub tag: Tag,
}

/// Type information that a [`Value`] cannot express. Most tags matter when a level is passed to a game's own rules,
/// which must get the types that the game's own loader would build.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tag {
    /// The [`Value`] says everything.
    #[default]
    Plain,
    /// A Python tuple, stored as a list.
    Tuple,
    /// A set, stored as a list.
    Set,
    /// A Python `frozenset`, stored as a list.
    FrozenSet,
    /// JavaScript's `Map`.
    Map,
    /// JavaScript's object literal, whose keys are always strings.
    Object,
    /// JavaScript's `undefined`, stored as a null.
    Undefined,
    /// Infinity or NaN, stored as a string.
    NotFinite,
    /// A character literal such as `'#'`, stored as a string.
    Character,
    /// A date or a time, stored as a string.
    Date,
    /// A `Vector2`, stored as a map of `x` and `y`.
    Vector,
    /// A constant of a Python class that has a base class, such as `Enum`. It is stored as its value.
    EnumMember,
    /// A word such as `yes` or `off`, which is a string in YAML 1.2 and this boolean in YAML 1.1.
    Yaml11Boolean(bool),
    /// A scalar such as `1:30` or `1e3`, which has another type in YAML 1.1.
    Yaml11Differs,
    /// A scalar such as `010` or `1_000`, which even loaders of the same YAML version read differently.
    LoadersDiffer,
    /// A value that only the game's own code can build, such as one with a custom YAML tag.
    Opaque,
    /// A string of hexadecimal digits that is a Unity array, whose elements are of an unknown size.
    Packed,
    /// A value that is incomplete, because part of it is in another file that could not be read.
    InMissingFile,
    /// A value that `keys.ignore` in pargate.toml names.
    Ignored,
}

/// The content of a [`Node`].
#[derive(Debug, Clone)]
pub enum Value<'a> {
    /// `null`, `None`, `nil`, or a value that was left out.
    Null,
    /// `true` or `false`.
    Boolean(bool),
    /// A number in JSON syntax. It keeps the file's spelling if that is valid JSON.
    Number(Cow<'a, str>),
    /// A string.
    Text(Text<'a>),
    /// A list of items.
    List(Box<[Node<'a>]>),
    /// A map's members, in file order. A key may occur more than once.
    Map(Box<[Member<'a>]>),
    /// A value that only running the source file would give.
    Computed(Box<Computed<'a>>),
}

/// What is known about a value that could not be evaluated.
#[derive(Debug, Clone)]
pub struct Computed<'a> {
    /// The kind of expression that produces the value.
    pub computed_kind: ComputedKind,
    /// The name of the called function or of the variable, which may be empty.
    pub name: Cow<'a, str>,
    /// The spans of the values that are passed to a call.
    pub inputs: Vec<Span>,
}

/// The kind of expression behind a [`Computed`] value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ComputedKind {
    /// A function or a class definition.
    Function,
    /// A call, which may build a new value.
    Call,
    /// A variable, or a name whose value is in another file.
    Reference,
    /// Anything else, such as an operator or a conditional expression.
    Other,
}

impl<'a> Value<'a> {
    /// Parses a number in the syntax of any format, such as `1_000`, `0x1F` or `+.5`. Returns `None` unless the text is
    /// a finite number.
    pub fn number(spelling: &'a str) -> Option<Self> {
        if spelling.parse::<serde_json::Number>().is_ok() {
            return Some(Self::Number(spelling.into()));
        }
        let digits = spelling.replace('_', "").to_ascii_lowercase();
        let in_radix = |(prefix, radix)| i128::from_str_radix(digits.strip_prefix(prefix)?, radix).ok();
        let radixes = [("0x", 16), ("0o", 8), ("0b", 2), ("", 10)];
        let whole = radixes.into_iter().find_map(in_radix).map(|number| number.to_string());
        // `Debug` formatting keeps the decimal point of `3.0`, which makes the number a float in Python.
        let decimal = || digits.parse().ok().filter(|it: &f64| it.is_finite()).map(|it| format!("{it:?}"));
        whole.or_else(decimal).map(|number| Self::Number(number.into()))
    }
}

/// One key of a map, with its value.
#[derive(Debug, Clone)]
pub struct Member<'a> {
    /// The key, converted to a string if it has another type.
    pub key: Cow<'a, str>,
    /// The original key, if it is not a plain string.
    pub typed_key: Option<Box<Node<'a>>>,
    /// The byte offset at which the key starts in the file.
    pub start: u32,
    /// The value.
    pub node: Node<'a>,
}

impl<'a> Node<'a> {
    /// Creates a node without a tag.
    pub fn new(span: Span, value: Value<'a>) -> Self {
        Self { span, value, tag: Tag::Plain }
    }

    /// Returns the node with its tag replaced.
    pub fn tagged(self, tag: Tag) -> Self {
        Self { tag, ..self }
    }

    /// Creates a string node that spans the string's characters.
    pub fn text(text: Text<'a>) -> Self {
        Self::new(text.span_of(text.as_str()), Value::Text(text))
    }

    /// Creates an integer node.
    pub(crate) fn whole(number: i64, span: Span) -> Self {
        Self::new(span, Value::Number(number.to_string().into()))
    }

    /// Creates a node for a value that could not be evaluated.
    pub fn computed(span: Span, computed_kind: ComputedKind, name: Cow<'a, str>, inputs: Vec<Span>) -> Self {
        Self::new(span, Value::Computed(Box::new(Computed { computed_kind, name, inputs })))
    }

    /// Creates a null node.
    pub fn null(span: Span) -> Self {
        Self::new(span, Value::Null)
    }

    /// Creates a list node that spans its items.
    pub fn list(items: Vec<Self>) -> Self {
        let span = items.iter().map(|item| item.span).reduce(Span::join).unwrap_or_default();
        Self::new(span, Value::List(items.into()))
    }

    /// Creates a map node.
    pub fn map(span: Span, members: Vec<Member<'a>>) -> Self {
        Self::new(span, Value::Map(members.into()))
    }

    /// Returns the string, or `None` if the node is not a string.
    pub fn as_text(&self) -> Option<&Text<'a>> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// Returns a list's items, or an empty slice if the node is not a list.
    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// Returns a map's members, or an empty slice if the node is not a map.
    pub fn members(&self) -> &[Member<'a>] {
        if let Value::Map(members) = &self.value { members } else { &[] }
    }

    /// Returns mutable references to a list's items, or to the values of a map's members.
    pub fn children_mut(&mut self) -> Box<dyn Iterator<Item = &mut Self> + '_> {
        match &mut self.value {
            Value::List(items) => Box::new(items.iter_mut()),
            Value::Map(members) => Box::new(members.iter_mut().map(|member| &mut member.node)),
            _ => Box::new(std::iter::empty()),
        }
    }

    pub(crate) fn members_mut(&mut self) -> &mut [Member<'a>] {
        if let Value::Map(members) = &mut self.value { members } else { &mut [] }
    }

    /// Returns the value of the first member that has exactly this key.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.members().iter().find(|member| member.key == key).map(|member| &member.node)
    }

    /// Returns the items of the list under `key`, or an empty slice if there is no such list.
    pub fn items_of(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], Self::items)
    }

    /// Returns the first node that satisfies `is_wanted`, in a depth-first search that starts with this node.
    pub fn find(&self, is_wanted: &impl Fn(&Self) -> bool) -> Option<&Self> {
        if is_wanted(self) {
            return Some(self);
        }
        self.children().find_map(|child| child.find(is_wanted))
    }

    /// Estimates the cost of copying the node, as a number of values. A long string counts as several values.
    pub(crate) fn weight(&self) -> usize {
        1 + self.scalar().map_or(0, |text| text.len() / BYTES_PER_VALUE)
            + self.children().map(Self::weight).sum::<usize>()
    }

    /// Returns a list's items, or the values of a map's members.
    pub fn children(&self) -> impl Iterator<Item = &Self> + Clone {
        self.items().iter().chain(self.members().iter().map(|member| &member.node))
    }

    /// Returns what is known about a computed value, or `None` if the node is not computed.
    pub fn as_computed(&self) -> Option<&Computed<'a>> {
        if let Value::Computed(computed) = &self.value { Some(computed) } else { None }
    }

    /// Returns the kind of expression behind a computed value, or `None` if the node is not computed.
    pub fn computed_kind(&self) -> Option<ComputedKind> {
        self.as_computed().map(|computed| computed.computed_kind)
    }

    /// Returns whether only running the source file would give this value. The node's children are not checked.
    pub fn is_computed(&self) -> bool {
        self.computed_kind().is_some()
    }

    /// Returns whether the node is null.
    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    /// Returns whether the node is a list.
    pub fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    /// Returns whether the node is a map.
    pub fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    /// Returns whether the node is a list or a map.
    pub fn is_container(&self) -> bool {
        self.is_list() || self.is_map()
    }

    /// Returns whether both nodes are the same variant of [`Value`].
    pub fn has_same_type(&self, other: &Self) -> bool {
        std::mem::discriminant(&self.value) == std::mem::discriminant(&other.value)
    }

    /// Returns a string's content or a number's digits, and `None` for any other node.
    pub fn scalar(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text.as_str()),
            Value::Number(number) => Some(number),
            _ => None,
        }
    }

    /// Returns the same as [`scalar`](Self::scalar), except that a whole number such as `3.0` becomes `3`.
    pub fn normalized_scalar(&self) -> Option<Cow<'_, str>> {
        let is_decimal = matches!(&self.value, Value::Number(number) if number.contains('.'));
        let whole = is_decimal.then(|| self.whole_number()).flatten();
        whole.map(|number| number.to_string().into()).or(self.scalar().map(Cow::from))
    }

    /// Returns the whole number that a number or a string stands for.
    pub fn whole_number(&self) -> Option<i64> {
        whole_number(self.scalar()?)
    }

    /// Returns the value as one line of JSON. A computed value becomes `null`, or is left out if it is a map's member.
    pub fn to_json(&self) -> String {
        let mut json = String::new();
        self.write_json(&mut json);
        json
    }

    fn write_json(&self, json: &mut String) {
        let string = |text: &str| serde_json::Value::from(text).to_string();
        let comma = |index: usize| if index > 0 { "," } else { "" };
        match &self.value {
            Value::Null | Value::Computed(..) => *json += "null",
            Value::Boolean(boolean) => *json += &boolean.to_string(),
            Value::Number(number) => *json += number,
            Value::Text(text) => *json += &string(text.as_str()),
            Value::List(items) => {
                json.push('[');
                for (index, item) in items.iter().enumerate() {
                    *json += comma(index);
                    item.write_json(json);
                }
                json.push(']');
            }
            Value::Map(members) => {
                json.push('{');
                // Computed members are left out, as `JSON.stringify` leaves out functions.
                for (index, member) in members.iter().filter(|member| !member.node.is_computed()).enumerate() {
                    json.extend([comma(index), &string(&member.key), ":"]);
                    member.node.write_json(json);
                }
                json.push('}');
            }
        }
    }

    /// Returns a copy that borrows nothing, so that a value from one file can go into the tree of another. Every node
    /// of the copy gets `span`. Tags are dropped, and computed values become null.
    pub fn detached<'b>(&self, span: Span) -> Node<'b> {
        let member = |member: &Member| Member::new(member.key.to_string(), member.node.detached(span));
        let value = match &self.value {
            Value::Null | Value::Computed(..) => Value::Null,
            Value::Boolean(boolean) => Value::Boolean(*boolean),
            Value::Number(number) => Value::Number(number.to_string().into()),
            Value::Text(text) => Value::Text(Text::synthetic(text.as_str(), span)),
            Value::List(items) => Value::List(items.iter().map(|item| item.detached(span)).collect()),
            Value::Map(members) => Value::Map(members.iter().map(member).collect()),
        };
        Node::new(span, value)
    }

    /// Returns the node's address, which distinguishes it from every other node of its tree.
    pub fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }
}

impl<'a> Member<'a> {
    /// Creates a member whose key is implied by the format, and so starts where its value does.
    pub fn new(key: impl Into<Cow<'a, str>>, node: Node<'a>) -> Self {
        Self::at(node.span.start() as u32, key, node)
    }

    /// Creates a member whose key starts at the offset `start`.
    pub(crate) fn at(start: u32, key: impl Into<Cow<'a, str>>, node: Node<'a>) -> Self {
        Self { key: key.into(), typed_key: None, start, node }
    }

    /// Records `key` as the member's [`typed_key`](Self::typed_key), unless it is a plain string.
    pub(crate) fn with_typed_key(self, key: Node<'a>) -> Self {
        let is_string = key.as_text().is_some() && key.tag == Tag::Plain;
        Self { typed_key: (!is_string).then(|| key.into()), ..self }
    }
}

/// Parses a whole number, which may be written as `3`, `3.0` or `3e0`.
pub fn whole_number(text: &str) -> Option<i64> {
    let number: f64 = text.trim().parse().ok()?;
    (number.fract() == 0.0 && number.abs() < WHOLE_NUMBER_LIMIT).then_some(number as i64)
}

/// Returns whether two keys are equal apart from ASCII case, underscores, hyphens and spaces.
#[inline]
pub fn same_name(one: &str, other: &str) -> bool {
    // Comparing the first letters is a fast path: most keys differ there, and each key of a level is compared with many
    // names.
    let first_letter =
        |key: &str| key.bytes().next().filter(u8::is_ascii_alphabetic).map(|letter| letter.to_ascii_lowercase());
    let may_match = first_letter(one).zip(first_letter(other)).is_none_or(|(one, other)| one == other);
    may_match && normalized_key(one).eq(normalized_key(other))
}

/// Returns the bytes of a key in lower case, without underscores, hyphens and spaces.
#[inline]
pub fn normalized_key(key: &str) -> impl Iterator<Item = u8> {
    key.bytes().filter(|byte| !matches!(byte, b'_' | b'-' | b' ')).map(|byte| byte.to_ascii_lowercase())
}
