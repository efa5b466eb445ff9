//! The value of a call. Only three kinds have one: a built-in, a function of the file that only returns an
//! expression, and a constructor that the user has declared. No call is judged by its name or its text.

use super::built_ins::{self, BuiltIn};
use super::callee::Callee;
use super::evaluator::{Evaluated, Evaluator};
use super::expr::{Call, Form};
use super::scopes::Scoped;
use super::usage;
use crate::error::SyntaxError;
use crate::source_text::Span;
use crate::tree::{Expression, Member, Node, Value};

/// This is `None` if only running the file would give the value.
type Followed<'a> = Result<Option<Node<'a>>, SyntaxError>;

pub(super) fn value<'e, 'a>(evaluator: &mut Evaluator<'e, 'a>, here: Scoped<'e, 'a>) -> Evaluated<'a> {
    let Form::Call(call) = &here.expr.form else { return evaluator.value(here) };
    let span = here.expr.span;
    if let Some(value) = (Calls { evaluator, span }).follow(here, call)? {
        return Ok(value);
    }
    let named = here.with(&call.callee);
    let mut inputs = Vec::new();
    for (index, input) in call.inputs().map(|input| here.with(input)).enumerate() {
        let may_be_map = || evaluator.scopes.resolve(input).is_none_or(|it| !matches!(it.expr.form, Form::List(_)));
        let is_named_argument = index < call.arguments.len() && input.expr.is_reference() && may_be_map();
        match is_named_argument.then(|| usage::keys_read(evaluator.scopes, named, index)).flatten() {
            Some(keys) if keys.is_empty() => {}
            Some(keys) => inputs.extend(spans_at(&evaluator.value(input)?, Some(&keys))),
            None => evaluator.add_input_spans(input, &mut inputs)?,
        }
    }
    Ok(match evaluator.scopes.built_in(here, call) {
        // To declare a built-in would not help, so it goes unnamed.
        Some((built_in, _)) if built_in.may_make_values() => Node::computed(span, Expression::Call, "".into(), inputs),
        Some(_) => Node::computed(span, Expression::Other, "".into(), inputs),
        None => Node::computed(span, Expression::Call, Callee::new(evaluator.scopes, named).name, inputs),
    })
}

/// Returns the spans of a value's members with these keys, or without a list of keys, its own span.
fn spans_at(value: &Node, keys: Option<&[&str]>) -> Vec<Span> {
    keys.map_or(vec![value.span], |keys| keys.iter().filter_map(|key| Some(value.get(key)?.span)).collect())
}

struct Calls<'v, 'e, 'a> {
    evaluator: &'v mut Evaluator<'e, 'a>,
    span: Span,
}

impl<'e, 'a> Calls<'_, 'e, 'a> {
    fn follow(&mut self, here: Scoped<'e, 'a>, call: &'e Call<'a>) -> Followed<'a> {
        let scopes = self.evaluator.scopes;
        let named = here.with(&call.callee);
        if !scopes.is_constructor(named.expr)
            && let Some((built_in, inputs)) = scopes.built_in(here, call)
        {
            return match built_in {
                BuiltIn::Dict if inputs.is_empty() => {
                    Ok(Some(Node::map(self.span, self.evaluator.members(here, &call.keywords)?)))
                }
                BuiltIn::Dict => {
                    let mut maps = self.evaluator.items(inputs.into_iter())?;
                    maps.push(Node::map(self.span, self.evaluator.members(here, &call.keywords)?));
                    Ok(built_ins::merge(&maps, self.span))
                }
                // `Object.assign` makes a new object where its target is written in place.
                BuiltIn::Add if inputs.first().is_some_and(|target| matches!(target.expr.form, Form::Map(_))) => {
                    Ok(built_ins::merge(&self.evaluator.items(inputs.into_iter())?, self.span))
                }
                _ if call.keywords.is_empty() => self.built_in(built_in, &inputs),
                _ => Ok(None),
            };
        }
        if Callee::new(scopes, named).returned().is_none() && !scopes.is_constructor(named.expr) {
            return Ok(None);
        }
        let spreads = call.arguments.iter().any(|argument| matches!(argument.form, Form::Spread(_)));
        let arguments = self.evaluator.items(call.arguments.iter().map(|argument| here.with(argument)))?;
        let keywords = self.evaluator.members(here, &call.keywords)?;
        // After a spread of unknown length, no argument has a known place.
        if spreads && arguments.iter().any(Node::is_computed) {
            return Ok(None);
        }
        self.apply(named, arguments, keywords)
    }

    fn built_in(&mut self, built_in: BuiltIn, inputs: &[Scoped<'e, 'a>]) -> Followed<'a> {
        let scopes = self.evaluator.scopes;
        let is_function = |input: Scoped<'e, 'a>| {
            scopes.built_in_function(input).is_some()
                || scopes.is_constructor(input.expr)
                || scopes.resolve(input).is_some_and(|found| found.expr.as_function().is_some())
        };
        match (built_in, inputs) {
            (BuiltIn::MapItems | BuiltIn::Filter, &[function, list]) if is_function(function) => {
                self.each(built_in, list, function)
            }
            (BuiltIn::MapWithIndex | BuiltIn::MapItems | BuiltIn::Filter, &[list, function]) => {
                self.each(built_in, list, function)
            }
            (BuiltIn::Loop | BuiltIn::Pick | BuiltIn::Rearrange | BuiltIn::Add | BuiltIn::Mutate, _) => Ok(None),
            _ => {
                let inputs = self.evaluator.items(inputs.iter().copied())?;
                built_in.apply(&inputs, self.span).map(|node| self.evaluator.count(node)).transpose()
            }
        }
    }

    /// Maps or filters a list. Where the function cannot be followed, each of its results is computed.
    fn each(&mut self, built_in: BuiltIn, list: Scoped<'e, 'a>, function: Scoped<'e, 'a>) -> Followed<'a> {
        let Some(items) = built_ins::items(&self.evaluator.value(list)?) else { return Ok(None) };
        let keys = usage::keys_read(self.evaluator.scopes, function, 0);
        let mut results = Vec::new();
        for (item, index) in items.into_iter().zip(0..) {
            let span = item.span;
            let mut arguments = vec![self.evaluator.count(item.clone())?];
            // A declared constructor stands for the item alone, though JavaScript passes it the index too.
            let takes_index = built_in == BuiltIn::MapWithIndex && !self.evaluator.scopes.is_constructor(function.expr);
            arguments.extend(takes_index.then(|| Node::whole(index, span.head())));
            let result = Calls { evaluator: self.evaluator, span }.apply(function, arguments, Vec::new())?;
            if built_in == BuiltIn::Filter {
                let Some(is_kept) = result.as_ref().and_then(built_ins::is_truthy) else { return Ok(None) };
                results.extend(is_kept.then_some(item));
            } else {
                let unfollowed = || {
                    let name = Callee::new(self.evaluator.scopes, function).name;
                    Node::computed(span, Expression::Call, name, spans_at(&item, keys.as_deref()))
                };
                let result = result.unwrap_or_else(unfollowed);
                // What is unknown is the function's doing, so it stands there and not at the item.
                let span = if result.is_computed() && result.span == span { function.expr.span } else { result.span };
                results.push(Node { span, ..result });
            }
        }
        Ok(Some(Node::new(self.span, Value::List(results.into()))))
    }

    fn apply(&mut self, named: Scoped<'e, 'a>, arguments: Vec<Node<'a>>, keywords: Vec<Member<'a>>) -> Followed<'a> {
        let scopes = self.evaluator.scopes;
        let callee = Callee::new(scopes, named);
        let inlined = self.inline(&callee, &arguments, &keywords)?;
        if scopes.is_constructor(named.expr) {
            // Where the file shows in full what the constructor makes, that counts, and not the declaration.
            let exact = inlined.filter(|made| made.find(&Node::is_computed).is_none());
            return Ok(Some(exact.unwrap_or_else(|| callee.constructed(self.span, arguments, keywords))));
        }
        Ok(inlined.or_else(|| scopes.built_in_function(named)?.apply(&arguments, self.span)))
    }

    /// Evaluates what a function that only returns an expression gives for these arguments.
    fn inline(&mut self, callee: &Callee<'e, 'a>, arguments: &[Node<'a>], keywords: &[Member<'a>]) -> Followed<'a> {
        let (Some(returned), Some(function)) = (callee.returned(), callee.function()) else { return Ok(None) };
        let by_place = callee.parameters().into_iter().zip(arguments);
        let by_name = function
            .parameters
            .iter()
            .filter_map(|&name| Some((name, &keywords.iter().find(|it| it.key == name)?.node)));
        let outer = self.evaluator.arguments.len();
        self.evaluator
            .arguments
            .extend(by_place.chain(by_name).map(|(name, value)| (returned.scope, name, value.clone())));
        let result = self.evaluator.value(returned);
        self.evaluator.arguments.truncate(outer);
        // A value that the function makes anew stands where the call does.
        let mut result = result?;
        if result.span == returned.expr.span && (result.is_container() || result.is_computed()) {
            result.span = self.span;
        }
        Ok(Some(result))
    }
}
