//! Finds the unknown calls that may make a new level from a constant while the file loads.
//!
//! The tree does not show all of them, since a value is lost where a built-in around it cannot be evaluated.

use super::callee::Callee;
use super::expr::{Call, Entry, Expr, Form};
use super::scopes::{Scoped, Scopes};
use super::usage;
use crate::program::Derivation;
use crate::source_text::Span;
use crate::tree::{Expression, Node, Value};

/// Returns the derivations among the direct parts of `here`, which runs while the file loads.
pub(super) fn among_parts<'e, 'a>(scopes: &Scopes<'e, 'a>, here: Scoped<'e, 'a>) -> Vec<Derivation<'a>> {
    let is_listed = matches!(here.expr.form, Form::List(_));
    let derivation = |part: Scoped<'e, 'a>| {
        let Form::Call(call) = &part.expr.form else { return None };
        let maps = call.arguments.iter().chain([here.expr]).flat_map(entries);
        let numbered_keys: Vec<_> = call.keywords.iter().chain(maps).filter_map(key_of_number).collect();
        let callee = Callee::new(scopes, part.with(&call.callee));
        let is_known = scopes.built_in(part, call).is_some() || scopes.is_constructor(&call.callee);
        if is_known || callee.returned().is_some() || !is_listed && numbered_keys.is_empty() {
            return None;
        }
        let inputs = constants(scopes, part, call, !numbered_keys.is_empty());
        let call = Node::computed(part.expr.span, Expression::Call, callee.name, inputs);
        Some(Derivation { call, is_listed, numbered_keys })
    };
    here.children().filter_map(derivation).collect()
}

/// A level has few keys, and a longer map would be gone over for each of its values.
fn entries<'e, 'a>(map: &'e Expr<'a>) -> &'e [Entry<'a>] {
    const MAX_KEYS: usize = 32;
    if let Form::Map(entries) = &map.form { &entries[..entries.len().min(MAX_KEYS)] } else { &[] }
}

fn key_of_number(entry: &Entry) -> Option<String> {
    let is_number = matches!(&entry.value.form, Form::Literal(Value::Number(number)) if number != "0");
    entry.key.as_ref()?.as_key().filter(|_| is_number).map(String::from)
}

/// Returns the spans of the constants that the call's result may be made from.
fn constants<'e, 'a>(
    scopes: &Scopes<'e, 'a>,
    here: Scoped<'e, 'a>,
    call: &'e Call<'a>,
    has_receiver: bool,
) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut pending = Vec::from_iter(call.receiver().filter(|_| has_receiver).map(|receiver| here.with(receiver)));
    for (index, input) in call.inputs().map(|input| here.with(input)).enumerate() {
        let map = scopes.resolve(input).filter(|constant| matches!(constant.expr.form, Form::Map(_)));
        let keys = || usage::keys_read(scopes, here.with(&call.callee), index).filter(|_| index < call.arguments.len());
        match map.and_then(|map| Some((map, keys()?))) {
            Some((map, keys)) => {
                let members = keys.into_iter().filter_map(|key| scopes.resolve(scopes.select(map, key)?));
                spans.extend(members.map(|member| member.expr.span));
            }
            None => pending.push(input),
        }
    }
    while let Some(input) = pending.pop() {
        match &input.expr.form {
            Form::Name(_) | Form::Part { .. } => spans.extend(scopes.resolve(input).map(|it| it.expr.span)),
            Form::Call(inner) => {
                pending.extend(inner.receiver().into_iter().chain(inner.inputs()).map(|it| input.with(it)))
            }
            Form::Function(_) | Form::Class(_) => {}
            _ => pending.extend(input.children()),
        }
    }
    spans
}
