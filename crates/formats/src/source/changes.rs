//! Finds the literal that a statement changes, through any names for it.

use std::borrow::Cow;
use std::collections::HashMap;

use super::expr::{Call, Expr, Form};
use super::scopes::{Scope, Scoped, Scopes, Variables};
use crate::document::Change;
use crate::tree::Node;
use crate::words;

const ADDITIONS: &str =
    "push unshift splice append extend insert push_back push_front append_array add set update assign";
const EDITS: &str = "pop shift remove reverse fill erase pop_back pop_front remove_at";
/// These call their function on each item, at once.
const LOOPS: [&str; 3] = ["forEach", "map", "each"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verb {
    /// The target gets another value.
    Sets,
    /// It is a list or a map, and gains something.
    Adds,
    /// It is changed in place in some other way.
    Edits,
}

/// What a call changes: `levels` of `levels.push(level)`, `table.insert(levels, level)` or `add(levels, level)`.
pub(super) fn changed_by<'e, 'a>(call: &'e Call<'a>) -> Option<(&'e Expr<'a>, Verb)> {
    let name = call.callee.last_name();
    let is_among = |names: &str| names.split(' ').any(|known| known == name);
    let verb = [(ADDITIONS, Verb::Adds), (EDITS, Verb::Edits)].into_iter().find(|&(names, _)| is_among(names))?.1;
    let receiver = call.receiver().filter(|of| !matches!(&*of.last_name(), "table" | "Object"));
    let first = call.arguments.first().filter(|first| first.is_reference() && call.arguments.len() > 1);
    Some((receiver.or(first)?, verb))
}

/// What a call of any other method may change: `walls` of `walls.clear()`.
pub(super) fn may_change<'e, 'a>(call: &'e Call<'a>) -> Option<&'e Expr<'a>> {
    call.receiver().filter(|of| of.is_reference() && !LOOPS.contains(&&*call.callee.last_name()))
}

pub(super) struct Changes<'e, 'a> {
    scopes: &'e Scopes<'e, 'a>,
    pub found: Vec<Change<'a>>,
    /// The variables that stand for any item of a list just now, each with that list.
    items: HashMap<(Scope, String), Scoped<'e, 'a>>,
    /// The functions that are the body of a loop, each with the scope that runs it.
    loop_bodies: HashMap<Scope, Scope>,
}

impl<'e, 'a> Changes<'e, 'a> {
    pub fn new(scopes: &'e Scopes<'e, 'a>) -> Self {
        Self { scopes, found: Vec::new(), items: HashMap::new(), loop_bodies: HashMap::new() }
    }

    /// Notes `levels.forEach((level) => ...)`, before the statements in it are.
    pub fn note_loop(&mut self, here: Scoped<'e, 'a>, call: &'e Call<'a>) {
        let (Some(list), [body]) = (call.receiver(), &call.arguments[..]) else { return };
        let Form::Function(function) = &body.form else { return };
        if let Some(&item) = function.parameters.first().filter(|_| LOOPS.contains(&&*call.callee.last_name())) {
            self.items.insert((Scope::of(body), item.into()), here.with(list));
            self.loop_bodies.insert(Scope::of(body), self.runner(here.scope));
        }
    }

    /// Notes `level = levels[i]`, which is also what a `for` is lowered to.
    pub fn note_variable(&mut self, target: Scoped<'e, 'a>, value: Scoped<'e, 'a>) {
        let Some(place) = self.scopes.place(target) else { return };
        match &value.expr.form {
            Form::Part { of, key } if key.as_key().is_none() => self.items.insert(place, value.with(of)),
            _ => self.items.remove(&place),
        };
    }

    fn runner(&self, scope: Scope) -> Scope {
        self.loop_bodies.get(&scope).copied().unwrap_or(scope)
    }

    pub fn add(&mut self, statement: Scoped<'e, 'a>, target: &'e Expr<'a>, verb: Verb, value: Node<'a>) {
        const MAX_STEPS: usize = 16;
        let is_older = |literal: &Scoped| !statement.expr.span.range().contains(&literal.expr.span.start());
        let mut steps: Vec<Option<Cow<str>>> = if verb == Verb::Adds { vec![None] } else { Vec::new() };
        let mut changed = statement.with(target);
        let literal = loop {
            // To give a name another value does nothing to the constant that it stood for.
            let is_set_itself = verb == Verb::Sets && steps.is_empty();
            let literal = match is_set_itself {
                true => self.scopes.first_value(changed).filter(|value| !value.expr.is_reference()),
                false => self.scopes.resolve(changed, Variables::AsDeclared),
            };
            let list = self.scopes.place(changed).and_then(|place| self.items.get(&place)).filter(|_| !is_set_itself);
            let literal = literal.filter(is_older).filter(|_| list.is_none());
            let (step, outer) = match (literal, list, &changed.expr.form) {
                (Some(_), ..) => break literal,
                _ if steps.len() > MAX_STEPS => break None,
                (_, Some(&list), _) => (None, list),
                (_, _, Form::Part { of, key }) => (key.as_key().map(|key| key.to_owned().into()), changed.with(of)),
                _ => break None,
            };
            steps.insert(0, step);
            changed = outer;
        };
        // What `this` is in a plain object's method is not known, so only the name tells.
        let is_own = target.path().is_some_and(|path| matches!(path[..], ["this" | "self", _]));
        let is_by_name =
            literal.is_none() && is_own && verb == Verb::Adds && words::names_list_of_levels(&target.last_name());
        if literal.is_some() || verb == Verb::Adds && (is_by_name || value.weight() > 1) || value.is_container() {
            let name = match literal {
                Some(_) => changed.expr.last_name(),
                None if is_by_name => target.last_name(),
                None => "".into(),
            };
            self.found.push(Change {
                at: statement.expr.span,
                name,
                target: literal.map(|literal| literal.expr.span),
                steps: if literal.is_some() { steps } else { vec![None] },
                is_at_load: literal.is_some_and(|literal| self.runner(literal.scope) == self.runner(statement.scope)),
                value,
            });
        }
    }
}
