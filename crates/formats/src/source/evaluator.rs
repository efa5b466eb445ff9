//! Works out an expression's value, as far as literals and constants give it. The rest is `Computed`.

use std::borrow::Cow;
use std::collections::HashSet;

use super::built_ins::{self, BuiltIn};
use super::expr::{Entry, Form};
use super::scopes::{Scope, Scoped, Scopes};
use crate::error::SyntaxError;
use crate::limits::{Limit, MAX_CODE_DEPTH, MAX_VALUES};
use crate::source_text::Span;
use crate::string::Text;
use crate::tree::{Expression, Member, Node, Tag, UNKNOWN_KEY, Value};

pub(super) type Evaluated<'a> = Result<Node<'a>, SyntaxError>;

pub(super) struct Evaluator<'e, 'a> {
    pub scopes: &'e Scopes<'e, 'a>,
    /// The function that evaluates a call. It is passed in, since that module needs this one for the arguments.
    call: fn(&mut Self, Scoped<'e, 'a>) -> Evaluated<'a>,
    /// The arguments of the functions that are being inlined, each with its function and its parameter.
    pub arguments: Vec<(Scope, &'a str, Node<'a>)>,
    /// The expressions that are being worked out, the outermost first.
    open: Vec<Scope>,
    values: usize,
}

pub(super) fn unknown<'a>(span: Span) -> Node<'a> {
    Node::computed(span, Expression::Other, "".into(), Vec::new())
}

impl<'e, 'a> Evaluator<'e, 'a> {
    pub fn new(scopes: &'e Scopes<'e, 'a>, call: fn(&mut Self, Scoped<'e, 'a>) -> Evaluated<'a>) -> Self {
        Self { scopes, call, arguments: Vec::new(), open: Vec::new(), values: 0 }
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
            return self.count(Node::new(span, value.clone()).tagged(here.expr.tag));
        }
        // A value that is defined by itself has none.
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

    fn compound(&mut self, here: Scoped<'e, 'a>) -> Evaluated<'a> {
        let span = here.expr.span;
        match &here.expr.form {
            Form::List(_) => Ok(Node::new(span, Value::List(self.items(here.children())?.into()))),
            Form::Map(entries) => Ok(Node::map(span, self.members(here, entries)?)),
            Form::Name(_) | Form::Part { .. } => self.reference(here),
            Form::Call(_) => (self.call)(self, here),
            Form::Sum(_) => {
                let terms = here.children().map(|term| self.value(term)).collect::<Result<Vec<_>, _>>()?;
                let are_lists =
                    terms.iter().any(Node::is_list) && terms.iter().all(|it| it.is_list() || it.is_computed());
                let sum = match are_lists && self.scopes.built_ins.adds_lists {
                    true => built_ins::concat(&terms, span),
                    false => built_ins::join_strings(&terms, span),
                };
                sum.map_or(Ok(unknown(span)), |sum| self.count(sum))
            }
            Form::Operation { operator: operator @ (">" | "!=" | "!=="), sides } => {
                let left = self.value(here.with(&sides[0]))?;
                let right = self.value(here.with(&sides[1]))?;
                Ok(compare(operator, &left, &right)
                    .map_or(unknown(span), |truth| Node::new(span, Value::Boolean(truth))))
            }
            Form::Function(_) | Form::Class(_) => Ok(Node::computed(span, Expression::Function, "".into(), Vec::new())),
            _ => Ok(unknown(span)),
        }
    }

    /// Adds the spans of the values that an argument of an unknown call is made of.
    pub fn add_input_spans(&mut self, here: Scoped<'e, 'a>, spans: &mut Vec<Span>) -> Result<(), SyntaxError> {
        self.spend(1)?;
        match &here.expr.form {
            // A constant is not evaluated for this, since a game passes its whole list of levels around.
            Form::Name(_) | Form::Part { .. } => match self.scopes.resolve(here) {
                Some(constant) => spans.push(constant.expr.span),
                None if !self.arguments.is_empty() => spans.push(self.value(here)?.span),
                None => {}
            },
            Form::Function(_) | Form::Class(_) => {}
            Form::Literal(_) | Form::List(_) | Form::Map(_) => spans.push(here.expr.span),
            _ => here.children().try_for_each(|child| self.add_input_spans(child, spans))?,
        }
        Ok(())
    }

    /// Evaluates the items of a list or the arguments of a call, with those that are spread in their places.
    pub fn items(&mut self, exprs: impl Iterator<Item = Scoped<'e, 'a>>) -> Result<Vec<Node<'a>>, SyntaxError> {
        let mut items = Vec::new();
        for item in exprs {
            let Form::Spread(inner) = &item.expr.form else {
                items.push(self.value(item)?);
                continue;
            };
            let spread = self.value(item.with(inner))?;
            match built_ins::ordered_items(&spread).map(Vec::from).or_else(|| built_ins::items(&spread)) {
                Some(spread) => self.spend(spread.len()).map(|()| items.extend(spread))?,
                None => items.push(if spread.is_computed() { spread } else { unknown(item.expr.span) }),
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
                    members.push(Member::at(start, spelled(&key), node))
                }
                (Some(key), node) => members.push(Member::at(start, spelled(&key), node).keyed_by(key)),
                (None, Node { value: Value::Map(spread), .. }) => members.extend(spread),
                (None, other) => {
                    members.push(Member::at(
                        start,
                        UNKNOWN_KEY,
                        if other.is_computed() { other } else { unknown(value.span) },
                    ));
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
        let value = match (self.scopes.resolve(here), &here.expr.form) {
            (Some(constant), _) => Some(self.value(constant)?),
            (None, Form::Part { of, key }) if self.scopes.values(here).is_empty() => {
                self.part(here.with(of), here.with(key))?
            }
            // A name may stand for a part of an argument, or of a call's value.
            (None, _) => match self.scopes.constant_value(here) {
                Some(reference) => Some(self.value(reference)?),
                None => self.argument(here)?,
            },
        };
        let span = here.expr.span;
        Ok(match value {
            Some(value) if !value.is_computed() => value,
            // A game's rules could tell a named function from a stand-in, by comparing the two.
            Some(function) if function.expression() == Some(Expression::Function) => {
                Node { span, ..function }.tagged(Tag::Opaque)
            }
            Some(call) if call.as_computed().is_some_and(|call| !call.inputs.is_empty()) => Node { span, ..call },
            _ => {
                let name = self.scopes.last_reference(here).map(|last| last.expr.last_name()).unwrap_or_default();
                Node::computed(span, Expression::Reference, name, Vec::new())
            }
        })
    }

    fn argument(&mut self, here: Scoped<'e, 'a>) -> Result<Option<Node<'a>>, SyntaxError> {
        let place = self.scopes.place(here);
        let is_its = |&&(scope, name, _): &&_| place.as_ref().is_some_and(|place| place.0 == scope && place.1 == name);
        self.arguments
            .iter()
            .rfind(is_its)
            .map(|(_, _, value)| value.clone())
            .map(|value| self.count(value))
            .transpose()
    }

    fn part(&mut self, of: Scoped<'e, 'a>, key: Scoped<'e, 'a>) -> Result<Option<Node<'a>>, SyntaxError> {
        let key_span = key.expr.span;
        let key = self.value(key)?;
        let Some(key) = key.scalar() else { return Ok(None) };
        let literal = self.scopes.resolve(of);
        if let Some(part) = literal.and_then(|literal| self.scopes.select(literal, key)) {
            return self.value(part).map(Some);
        }
        // The length of a constant is not worth a copy of it, since no board or par is made of that.
        if key == "length" && self.arguments.is_empty() {
            return Ok(None);
        }
        let whole = self.value(of)?;
        if key == "length" && !whole.is_map() {
            return Ok(BuiltIn::Length.apply(&[whole], key_span));
        }
        // Of two members with one key the later counts, and an unknown one after it may have that key too.
        let member = whole.members().iter().rfind(|member| member.key == key || member.key == UNKNOWN_KEY);
        let item = || {
            let up_to = built_ins::ordered_items(&whole)?.get(..=self.scopes.index(key)?)?;
            up_to.last().filter(|_| !up_to.iter().rev().skip(1).any(Node::is_computed))
        };
        Ok(member.filter(|member| member.key == key).map(|member| &member.node).or_else(item).cloned())
    }
}

/// Compares two numbers or two strings, as the condition of a filter does.
fn compare(operator: &str, left: &Node, right: &Node) -> Option<bool> {
    match (&left.value, &right.value) {
        (Value::Number(_), Value::Number(_)) if operator == ">" => Some(left.whole_number()? > right.whole_number()?),
        (Value::Number(_), Value::Number(_)) => Some(left.whole_number()? != right.whole_number()?),
        (Value::Text(left), Value::Text(right)) if operator != ">" => Some(left.as_str() != right.as_str()),
        _ => None,
    }
}

/// Spells a key as a string, even one such as `(1, 2)` or `True`.
fn spelled<'a>(key: &Node<'a>) -> Cow<'a, str> {
    match (&key.value, key.scalar()) {
        (Value::Text(Text::Verbatim { value, .. }), _) => (*value).into(),
        (_, Some(scalar)) => scalar.to_owned().into(),
        _ if key.find(&Node::is_computed).is_some() => UNKNOWN_KEY.into(),
        _ => key.to_json().into(),
    }
}
