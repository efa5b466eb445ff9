//! The one tree of values that every format is parsed into. Each knows its place in the file.

use std::borrow::Cow;

use crate::source::Span;

#[derive(Debug)]
pub(super) struct Node<'a> {
    pub span: Span,
    pub value: Value<'a>,
}

#[derive(Debug)]
pub(super) enum Value<'a> {
    Null,
    Boolean(bool),
    /// As it is written.
    Number(&'a str),
    Text(Text<'a>),
    List(Box<[Node<'a>]>),
    /// In the order of the file. A key may come twice.
    Map(Box<[Member<'a>]>),
}

#[derive(Debug)]
pub(super) struct Member<'a> {
    pub key: Cow<'a, str>,
    /// Where the key starts in the file.
    pub start: u32,
    pub node: Node<'a>,
}

/// A string that can tell where the file has each of its characters.
#[derive(Debug)]
pub(super) enum Text<'a> {
    /// The file has it as it is, from `start` on.
    Verbatim {
        value: &'a str,
        start: u32,
    },
    Decoded(Box<Decoded>),
}

/// A string that is put together from pieces of a file, such as escapes or lines.
#[derive(Debug, Default)]
pub(super) struct Decoded {
    value: String,
    /// An offset in `value` with its offset in the file, wherever the two fall out of step.
    anchors: Vec<(u32, u32)>,
}

impl<'a> Node<'a> {
    pub fn text(text: Text<'a>) -> Self {
        Self { span: text.span_of(text.as_str()), value: Value::Text(text) }
    }

    /// It spans its items.
    pub fn list(items: Vec<Self>) -> Self {
        let span = items.iter().map(|item| item.span).reduce(Span::join).unwrap_or_default();
        Self { span, value: Value::List(items.into()) }
    }

    pub fn map(span: Span, members: Vec<Member<'a>>) -> Self {
        Self { span, value: Value::Map(members.into()) }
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

    pub fn members_mut(&mut self) -> &mut [Member<'a>] {
        if let Value::Map(members) = &mut self.value { members } else { &mut [] }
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
        let is_decimal = matches!(self.value, Value::Number(number) if number.contains('.'));
        let whole = is_decimal.then(|| self.whole_number()).flatten();
        whole.map(|number| number.to_string().into()).or(self.scalar().map(Cow::from))
    }

    pub fn whole_number(&self) -> Option<i64> {
        whole_number(self.scalar()?)
    }

    /// Adds it to `json`, on one line.
    pub fn write_json(&self, json: &mut String) {
        let string = |text: &str| serde_json::Value::from(text).to_string();
        let comma = |place: usize| if place > 0 { "," } else { "" };
        match &self.value {
            Value::Null => *json += "null",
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
                for (place, member) in members.iter().enumerate() {
                    json.extend([comma(place), &string(&member.key), ":"]);
                    member.node.write_json(json);
                }
                json.push('}');
            }
        }
    }

    /// What tells it from every other node of its tree.
    pub fn identity(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }
}

impl<'a> Member<'a> {
    /// For a format that implies the key.
    pub fn new(key: impl Into<Cow<'a, str>>, node: Node<'a>) -> Self {
        Self { key: key.into(), start: node.span.start() as u32, node }
    }
}

impl<'a> Text<'a> {
    pub fn verbatim(value: &'a str, start: usize) -> Self {
        Self::Verbatim { value, start: start as u32 }
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        match self {
            Self::Verbatim { value, .. } => value,
            Self::Decoded(decoded) => &decoded.value,
        }
    }

    /// Where the file has `part`, which must be a slice of [`as_str`](Self::as_str).
    #[inline]
    pub fn span_of(&self, part: &str) -> Span {
        let offset = offset_in(self.as_str(), part);
        let in_file = |offset: usize| match self {
            Self::Verbatim { start, .. } => *start as usize + offset,
            Self::Decoded(decoded) => decoded.offset_in_file(offset),
        };
        Span::new(in_file(offset)..in_file(offset + part.len()))
    }
}

impl Decoded {
    /// Adds `piece`, which the file spells at `span`: as it is, or as the escape of one character.
    pub fn push(&mut self, piece: &str, span: Span) {
        self.anchor_at(span.start());
        self.value += piece;
        self.anchor_at(span.end());
    }

    pub fn finish<'a>(self) -> Text<'a> {
        Text::Decoded(Box::new(self))
    }

    fn anchor_at(&mut self, in_file: usize) {
        let in_step = |&(from, to): &(u32, u32)| to as usize + (self.value.len() - from as usize) == in_file;
        if !self.anchors.last().is_some_and(in_step) {
            self.anchors.push((self.value.len() as u32, in_file as u32));
        }
    }

    fn offset_in_file(&self, offset: usize) -> usize {
        let passed = self.anchors.partition_point(|&(from, _)| from as usize <= offset);
        self.anchors[..passed].last().map_or(0, |&(from, to)| to as usize + (offset - from as usize))
    }
}

/// Where `part` starts in `whole`, of which it must be a slice.
#[inline]
pub(super) fn offset_in(whole: &str, part: impl AsRef<[u8]>) -> usize {
    part.as_ref().as_ptr().addr() - whole.as_ptr().addr()
}

/// `3`, `3.0` and `3e0` alike.
pub(super) fn whole_number(text: &str) -> Option<i64> {
    let number: f64 = text.trim().parse().ok()?;
    (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64)
}

/// Whether two keys differ only in case and separators.
#[inline]
pub(super) fn same_name(one: &str, other: &str) -> bool {
    folded(one).eq(folded(other))
}

/// A key in lower case, without its separators.
#[inline]
pub(super) fn folded(key: &str) -> impl Iterator<Item = u8> {
    key.bytes().filter(|byte| !matches!(byte, b'_' | b'-' | b' ')).map(|byte| byte.to_ascii_lowercase())
}
