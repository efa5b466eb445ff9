//! Works out an expression's value, as far as literals and constants give it. The rest is `Computed`.

use std::borrow::Cow;
use std::collections::HashSet;

use super::expr::{Entry, Form};
use super::scopes::{Scope, Scoped, Scopes, Variables};
use super::{idioms, squares};
use crate::input::function_names;
use crate::input::limits::{Limit, MAX_CODE_DEPTH, MAX_VALUES};
use crate::input::string::{Decoded, Text};
use crate::input::syntax::document::SyntaxError;
use crate::input::tree::{Expression, Member, Node, Tag, UNKNOWN_KEY, Value};
use crate::source::Span;

pub(super) type Evaluated<'a> = Result<Node<'a>, SyntaxError>;

pub(super) struct Evaluator<'e, 'a> {
    pub scopes: &'e Scopes<'e, 'a>,
    /// Whether a game's own rules are given the values, so that none may differ from the program's.
    pub is_exact: bool,
    /// It is passed in, since a call's value takes those of its arguments.
    call: fn(&mut Self, Scoped<'e, 'a>) -> Evaluated<'a>,
    /// Those of the functions that are being followed.
    pub arguments: Vec<(Scope, &'a str, Node<'a>)>,
    /// The expressions that are being worked out, the outermost first.
    open: Vec<Scope>,
    values: usize,
}

pub(super) fn computed<'a>(expression: Expression, span: Span, parts: Vec<Node<'a>>) -> Node<'a> {
    Node::new(span, Value::Computed(expression, parts.into()))
}

pub(super) fn unknown<'a>(span: Span) -> Node<'a> {
    computed(Expression::Other, span, Vec::new())
}

impl<'e, 'a> Evaluator<'e, 'a> {
    pub fn new(
        scopes: &'e Scopes<'e, 'a>,
        is_exact: bool,
        call: fn(&mut Self, Scoped<'e, 'a>) -> Evaluated<'a>,
    ) -> Self {
        Self { scopes, is_exact, call, arguments: Vec::new(), open: Vec::new(), values: 0 }
    }

    /// Constants can repeat each other without end, so every copy counts toward the limit.
    pub fn count(&mut self, node: Node<'a>) -> Evaluated<'a> {
        self.spend(node.weight()).map(|()| node)
    }

    fn spend(&mut self, values: usize) -> Result<(), SyntaxError> {
        self.values += values;
        if self.values > MAX_VALUES { Err(SyntaxError::OverLimit(Limit::Values)) } else { Ok(()) }
    }

    pub fn value(&mut self, here: Scoped<'e, 'a>) -> Evaluated<'a> {
        let span = here.expr.span;
        if let Form::Literal(value) = &here.expr.form {
            return self.count(self.unindented(Node::new(span, value.clone()).tagged(here.expr.tag)));
        }
        // It is defined by itself.
        if self.open.contains(&Scope::of(here.expr)) {
            return Ok(unknown(span));
        }
        if self.open.len() >= MAX_CODE_DEPTH {
            return Err(SyntaxError::too_deep(span.start()));
        }
        self.spend(1)?;
        self.open.push(Scope::of(here.expr));
        let node = self.compound(here);
        self.open.pop();
        if here.expr.tag == Tag::Plain { node } else { node.map(|node| node.tagged(here.expr.tag)) }
    }

    /// A board in a string is often indented like the code around it, as its closing quote then shows.
    fn unindented(&self, node: Node<'a>) -> Node<'a> {
        let is_indented = |text: &&Text| {
            let last_line = text.as_str().rsplit_once('\n').map_or("", |(_, last)| last);
            !self.is_exact && !last_line.is_empty() && last_line.trim().is_empty()
        };
        let text = match node.as_text() {
            Some(text) if is_indented(&text) => text.dedented(|it| it == ' ' || it == '\t'),
            // A tab is never a square, wherever the first row starts.
            Some(text) if !self.is_exact && text.as_str().contains("\n\t") => {
                let mut rows = Decoded::default();
                text.as_str().split_inclusive('\n').for_each(|row| rows.append(text, row.trim_start_matches('\t')));
                rows.finish()
            }
            _ => return node,
        };
        Node::new(node.span, Value::Text(text))
    }

    fn compound(&mut self, here: Scoped<'e, 'a>) -> Evaluated<'a> {
        let span = here.expr.span;
        match &here.expr.form {
            Form::List(written) => {
                let mut items = self.items(here.children())?;
                if !self.is_exact && items.len() == written.len() {
                    items.iter_mut().zip(here.children()).for_each(|(row, it)| squares::name(self.scopes, row, it));
                }
                Ok(Node::new(span, Value::List(items.into())))
            }
            Form::Map(entries) => Ok(Node::map(span, self.members(here, entries)?)),
            Form::Name(_) | Form::Part { .. } => self.reference(here),
            Form::Call(_) => (self.call)(self, here),
            Form::Sum(_) => {
                let terms = here.children().map(|term| self.value(term)).collect::<Result<Vec<_>, _>>()?;
                match idioms::sum(&terms, span) {
                    Some(sum) => self.count(sum),
                    None => self.computed(Expression::Other, here),
                }
            }
            Form::Function(_) | Form::Class(_) => Ok(computed(Expression::Function, span, Vec::new())),
            Form::Assign { .. } | Form::Return(_) => Ok(unknown(span)),
            Form::Literal(_) | Form::Spread(_) | Form::Other(_) => self.computed(Expression::Other, here),
        }
    }

    /// With the literals that are written inside it.
    pub fn computed(&mut self, expression: Expression, here: Scoped<'e, 'a>) -> Evaluated<'a> {
        let mut parts = Vec::new();
        let mut pending: Vec<_> = here.children().collect();
        while let Some(next) = pending.pop() {
            match &next.expr.form {
                Form::List(_) | Form::Map(_) | Form::Literal(Value::Text(_)) => parts.push(self.value(next)?),
                Form::Sum(terms) if terms.iter().all(|term| term.as_key().is_some()) => parts.push(self.value(next)?),
                Form::Call(call) if function_names::names_change(&call.callee.last_name()) => {
                    parts.push(self.value(next)?)
                }
                Form::Function(_) | Form::Class(_) | Form::Assign { .. } => {}
                _ => pending.extend(next.children()),
            }
        }
        Ok(computed(expression, here.expr.span, parts))
    }

    /// The items of a set do not come as they are written, and a game's own rules would notice that.
    pub fn has_unknown_order(&self, node: &Node) -> bool {
        self.is_exact && matches!(node.tag, Tag::Set | Tag::FrozenSet)
    }

    /// Of a list or a call, with those that are spread in their places.
    pub fn items(&mut self, exprs: impl Iterator<Item = Scoped<'e, 'a>>) -> Result<Vec<Node<'a>>, SyntaxError> {
        let mut items = Vec::new();
        for item in exprs {
            let Form::Spread(inner) = &item.expr.form else {
                items.push(self.value(item)?);
                continue;
            };
            match self.value(item.with(inner))? {
                set if self.has_unknown_order(&set) => {
                    items.push(computed(Expression::Call, item.expr.span, vec![set]))
                }
                Node { value: Value::List(spread), .. } => items.extend(spread),
                Node { value: Value::Text(text), .. } => {
                    items.extend(self.count(idioms::split(&text, ""))?.items().to_vec())
                }
                other => items.push(computed(Expression::Call, item.expr.span, vec![other])),
            }
        }
        Ok(items)
    }

    pub fn members(&mut self, here: Scoped<'e, 'a>, entries: &'e [Entry<'a>]) -> Result<Vec<Member<'a>>, SyntaxError> {
        let mut members = Vec::new();
        for Entry { start, key, value } in entries {
            let start = *start as u32;
            let node = self.value(here.with(value))?;
            match (key.as_ref().map(|key| self.value(here.with(key))).transpose()?, node) {
                (Some(key), node) if here.expr.tag == Tag::Object => {
                    members.push(Member::at(start, self.spelled(&key), node))
                }
                (Some(key), node) => members.push(Member::at(start, self.spelled(&key), node).keyed_by(key)),
                (None, Node { value: Value::Map(spread), .. }) => members.extend(spread),
                (None, other) => {
                    let node = computed(Expression::Call, value.span, vec![other]);
                    members.push(Member::at(start, UNKNOWN_KEY, node));
                }
            }
        }
        // Where a map is spread, a key comes twice on purpose, and the later counts.
        if entries.iter().any(|entry| entry.key.is_none()) {
            let mut keys = HashSet::new();
            members.reverse();
            members.retain(|member| keys.insert(member.key.clone()));
            members.reverse();
        }
        Ok(members)
    }

    fn reference(&mut self, here: Scoped<'e, 'a>) -> Evaluated<'a> {
        let span = here.expr.span;
        let node = match (self.scopes.resolve(here, Variables::Unknown), &here.expr.form) {
            (Some(constant), _) => self.value(constant)?,
            (None, Form::Part { of, key }) => return self.part(here, here.with(of), here.with(key)),
            (None, _) => {
                let place = self.scopes.place(here);
                let is_named = |&&(scope, name, _): &&_| place.as_ref().is_some_and(|it| it.0 == scope && it.1 == name);
                let argument = self.arguments.iter().rfind(is_named);
                return argument.map(|it| it.2.clone()).map_or(Ok(unknown(span)), |node| self.count(node));
            }
        };
        // It is here that a level needs it. A function with a name can be told from a stand-in, by comparing them.
        Ok(if node.is_computed() { Node { span, ..node }.tagged(Tag::Opaque) } else { node })
    }

    fn part(&mut self, here: Scoped<'e, 'a>, of: Scoped<'e, 'a>, key: Scoped<'e, 'a>) -> Evaluated<'a> {
        let key = self.value(key)?;
        let Some(key) = key.scalar().filter(|&key| key != "length") else {
            return self.computed(Expression::Other, here);
        };
        let literal = self.scopes.resolve(of, Variables::Unknown);
        if let Some(part) = literal.and_then(|literal| self.scopes.select(literal, key, Variables::Unknown)) {
            return self.value(part);
        }
        let whole = self.value(of)?;
        let item = self.scopes.index(key).and_then(|index| whole.items().get(index));
        match whole.get(key).or(item) {
            Some(part) => Ok(part.clone()),
            None => self.computed(Expression::Other, here),
        }
    }

    /// A key as a string. Only a game's own rules have a use for one such as `(1, 2)` or `True`.
    fn spelled(&self, key: &Node<'a>) -> Cow<'a, str> {
        match (&key.value, key.scalar()) {
            (Value::Text(Text::Verbatim { value, .. }), _) => (*value).into(),
            (_, Some(scalar)) => scalar.to_owned().into(),
            _ if !self.is_exact || key.find(&Node::is_computed).is_some() => UNKNOWN_KEY.into(),
            _ => key.to_json().into(),
        }
    }
}
