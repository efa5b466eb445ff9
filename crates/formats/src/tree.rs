//! The one tree of values that every format is parsed into. Each knows its place in the file.

use std::borrow::Cow;

use super::string::Text;
use crate::source_text::Span;

/// The key of a member that may have any, as `...rest` and `[name]` may in a source file.
pub const UNKNOWN_KEY: &str = "...";

#[derive(Debug, Clone)]
pub struct Node<'a> {
    pub span: Span,
    pub value: Value<'a>,
    pub tag: Tag,
}

/// What a value is to the game's own loader, where that is more than its [`Value`] says.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tag {
    #[default]
    Plain,
    Tuple,
    Set,
    FrozenSet,
    /// JavaScript's `Map`.
    Map,
    /// JavaScript's object literal, whose keys are always strings.
    Object,
    Undefined,
    /// Infinity or NaN, as text.
    NotFinite,
    /// A date or a time, as text.
    Date,
    /// A `Vector2`, as a map of `x` and `y`.
    Vector,
    /// A member of a Python enum, as its value.
    EnumMember,
    /// A word such as `yes` or `off`, which YAML 1.1 takes for this boolean.
    OldYamlBoolean(bool),
    /// A scalar such as `1:30` or `1e3`, which has another type in YAML 1.1.
    OldYamlDiffers,
    /// A scalar such as `010` or `1_000`, on which even loaders of one version of YAML differ.
    LoadersDiffer,
    /// Only the game's own code can make it, as with a YAML tag of its own.
    Opaque,
    /// A part of it is in another file, which could not be read.
    InMissingFile,
    /// `keys.ignore` names it.
    Ignored,
}

#[derive(Debug, Clone)]
pub enum Value<'a> {
    Null,
    Boolean(bool),
    /// As it is written, if that is how JSON would write it.
    Number(Cow<'a, str>),
    Text(Text<'a>),
    List(Box<[Node<'a>]>),
    /// In the order of the file. A key may come twice.
    Map(Box<[Member<'a>]>),
    /// Only running the source file would give this value.
    Computed(Box<Computed<'a>>),
}

#[derive(Debug, Clone)]
pub struct Computed<'a> {
    pub expression: Expression,
    /// The name of the function that is called, or of the variable. It may be empty.
    pub name: Cow<'a, str>,
    /// The spans of the values that a call is given.
    pub inputs: Vec<Span>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Expression {
    Function,
    /// A call, which may make something new.
    Call,
    /// A variable, or a name whose value is in another file.
    Reference,
    /// An operator's result, or a choice between values.
    Other,
}

impl<'a> Value<'a> {
    /// A number in the spelling of any format, such as `1_000`, `0x1F` or `+.5`.
    pub fn number(spelling: &'a str) -> Option<Self> {
        if spelling.parse::<serde_json::Number>().is_ok() {
            return Some(Self::Number(spelling.into()));
        }
        let digits = spelling.replace('_', "").to_ascii_lowercase();
        let in_radix = |(prefix, radix)| i128::from_str_radix(digits.strip_prefix(prefix)?, radix).ok();
        let whole =
            [("0x", 16), ("0o", 8), ("0b", 2), ("", 10)].into_iter().find_map(in_radix).map(|it| it.to_string());
        // `Debug` keeps the point of `3.0`, which makes it a float in Python.
        let decimal = || digits.parse().ok().filter(|it: &f64| it.is_finite()).map(|it| format!("{it:?}"));
        whole.or_else(decimal).map(|number| Self::Number(number.into()))
    }
}

#[derive(Debug, Clone)]
pub struct Member<'a> {
    pub key: Cow<'a, str>,
    /// The key itself, where it is no string.
    pub typed_key: Option<Box<Node<'a>>>,
    /// Where the key starts in the file.
    pub start: u32,
    pub node: Node<'a>,
}

impl<'a> Node<'a> {
    pub fn new(span: Span, value: Value<'a>) -> Self {
        Self { span, value, tag: Tag::Plain }
    }

    pub fn tagged(self, tag: Tag) -> Self {
        Self { tag, ..self }
    }

    pub fn text(text: Text<'a>) -> Self {
        Self::new(text.span_of(text.as_str()), Value::Text(text))
    }

    pub fn whole(number: i64, span: Span) -> Self {
        Self::new(span, Value::Number(number.to_string().into()))
    }

    pub fn computed(span: Span, expression: Expression, name: Cow<'a, str>, inputs: Vec<Span>) -> Self {
        Self::new(span, Value::Computed(Box::new(Computed { expression, name, inputs })))
    }

    pub fn null(span: Span) -> Self {
        Self::new(span, Value::Null)
    }

    /// It spans its items.
    pub fn list(items: Vec<Self>) -> Self {
        let span = items.iter().map(|item| item.span).reduce(Span::join).unwrap_or_default();
        Self::new(span, Value::List(items.into()))
    }

    pub fn map(span: Span, members: Vec<Member<'a>>) -> Self {
        Self::new(span, Value::Map(members.into()))
    }

    pub fn as_text(&self) -> Option<&Text<'a>> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// None unless it is a list.
    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// None unless it is a map.
    pub fn members(&self) -> &[Member<'a>] {
        if let Value::Map(members) = &self.value { members } else { &[] }
    }

    pub fn children_mut(&mut self) -> Box<dyn Iterator<Item = &mut Self> + '_> {
        match &mut self.value {
            Value::List(items) => Box::new(items.iter_mut()),
            Value::Map(members) => Box::new(members.iter_mut().map(|member| &mut member.node)),
            _ => Box::new(std::iter::empty()),
        }
    }

    pub fn members_mut(&mut self) -> &mut [Member<'a>] {
        if let Value::Map(members) = &mut self.value { members } else { &mut [] }
    }

    /// The first member with exactly this key.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.members().iter().find(|member| member.key == key).map(|member| &member.node)
    }

    /// The items of the list under this key.
    pub fn items_of(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], Self::items)
    }

    /// The first value that `is_wanted`: itself, or one at any depth inside it.
    pub fn find(&self, is_wanted: &impl Fn(&Self) -> bool) -> Option<&Self> {
        if is_wanted(self) {
            return Some(self);
        }
        self.children().find_map(|child| child.find(is_wanted))
    }

    /// How many values it is made of, where a string counts as one for each few bytes.
    pub fn weight(&self) -> usize {
        1 + self.scalar().map_or(0, |text| text.len() / 8) + self.children().map(Self::weight).sum::<usize>()
    }

    /// A list's items, or the values of a map's members.
    pub fn children(&self) -> impl Iterator<Item = &Self> + Clone {
        self.items().iter().chain(self.members().iter().map(|member| &member.node))
    }

    pub fn as_computed(&self) -> Option<&Computed<'a>> {
        if let Value::Computed(computed) = &self.value { Some(computed) } else { None }
    }

    pub fn expression(&self) -> Option<Expression> {
        self.as_computed().map(|computed| computed.expression)
    }

    pub fn is_computed(&self) -> bool {
        self.expression().is_some()
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    pub fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    pub fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    pub fn is_container(&self) -> bool {
        self.is_list() || self.is_map()
    }

    pub fn has_form_of(&self, other: &Self) -> bool {
        std::mem::discriminant(&self.value) == std::mem::discriminant(&other.value)
    }

    /// A string's value, or a number as it is written.
    pub fn scalar(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text.as_str()),
            Value::Number(number) => Some(number),
            _ => None,
        }
    }

    /// Like [`scalar`](Self::scalar), with the number `3.0` as `3`.
    pub fn word(&self) -> Option<Cow<'_, str>> {
        let is_decimal = matches!(&self.value, Value::Number(number) if number.contains('.'));
        let whole = is_decimal.then(|| self.whole_number()).flatten();
        whole.map(|number| number.to_string().into()).or(self.scalar().map(Cow::from))
    }

    pub fn whole_number(&self) -> Option<i64> {
        whole_number(self.scalar()?)
    }

    /// The value as JSON, on one line.
    pub fn to_json(&self) -> String {
        let mut json = String::new();
        self.write_json(&mut json);
        json
    }

    fn write_json(&self, json: &mut String) {
        let string = |text: &str| serde_json::Value::from(text).to_string();
        let comma = |place: usize| if place > 0 { "," } else { "" };
        match &self.value {
            Value::Null | Value::Computed(..) => *json += "null",
            Value::Boolean(truth) => *json += &truth.to_string(),
            Value::Number(number) => *json += number,
            Value::Text(text) => *json += &string(text.as_str()),
            Value::List(items) => {
                json.push('[');
                for (place, item) in items.iter().enumerate() {
                    *json += comma(place);
                    item.write_json(json);
                }
                json.push(']');
            }
            Value::Map(members) => {
                json.push('{');
                // As in JavaScript's own JSON, a function is left out.
                for (place, member) in members.iter().filter(|member| !member.node.is_computed()).enumerate() {
                    json.extend([comma(place), &string(&member.key), ":"]);
                    member.node.write_json(json);
                }
                json.push('}');
            }
        }
    }

    /// A copy that borrows nothing, for a value from another file. All its parts stand at `span`.
    pub fn detached<'b>(&self, span: Span) -> Node<'b> {
        let member = |member: &Member| Member::new(member.key.to_string(), member.node.detached(span));
        let value = match &self.value {
            Value::Null | Value::Computed(..) => Value::Null,
            Value::Boolean(truth) => Value::Boolean(*truth),
            Value::Number(number) => Value::Number(number.to_string().into()),
            Value::Text(text) => Value::Text(Text::implied(text.as_str(), span)),
            Value::List(items) => Value::List(items.iter().map(|item| item.detached(span)).collect()),
            Value::Map(members) => Value::Map(members.iter().map(member).collect()),
        };
        Node::new(span, value)
    }

    /// What tells it from every other node of its tree.
    pub fn identity(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }
}

impl<'a> Member<'a> {
    /// For a format that implies the key.
    pub fn new(key: impl Into<Cow<'a, str>>, node: Node<'a>) -> Self {
        Self::at(node.span.start() as u32, key, node)
    }

    pub fn at(start: u32, key: impl Into<Cow<'a, str>>, node: Node<'a>) -> Self {
        Self { key: key.into(), typed_key: None, start, node }
    }

    /// Notes the value that its key was written as.
    pub fn keyed_by(self, key: Node<'a>) -> Self {
        let is_string = key.as_text().is_some() && key.tag == Tag::Plain;
        Self { typed_key: (!is_string).then(|| key.into()), ..self }
    }
}

/// `3`, `3.0` and `3e0` alike.
pub fn whole_number(text: &str) -> Option<i64> {
    let number: f64 = text.trim().parse().ok()?;
    (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64)
}

/// Whether two keys differ only in case and separators.
#[inline]
pub fn same_name(one: &str, other: &str) -> bool {
    // Most keys differ in their first letter, and a level's keys are compared with many names.
    let first_letter =
        |key: &str| key.bytes().next().filter(u8::is_ascii_alphabetic).map(|letter| letter.to_ascii_lowercase());
    first_letter(one).zip(first_letter(other)).is_none_or(|(one, other)| one == other) && folded(one).eq(folded(other))
}

/// A key in lower case, without its separators.
#[inline]
pub fn folded(key: &str) -> impl Iterator<Item = u8> {
    key.bytes().filter(|byte| !matches!(byte, b'_' | b'-' | b' ')).map(|byte| byte.to_ascii_lowercase())
}
