//! Lists a program's assignments and mutating calls, each with the literals that it may change.

use std::borrow::Cow;

use super::aliases::{Aliases, Object};
use super::built_ins::BuiltIn;
use super::callee::Callee;
use super::expr::{Assignment, Call, Expr, Form};
use super::scopes::{Scope, Scoped, Scopes};
use super::{derivations, usage};
use crate::program::{CallSite, Program, Timing, ValueOrigin, Write, WriteKind};
use crate::source_text::Span;
use crate::tree::{Expression, Node, Value, same_name};

pub(super) fn program<'e, 'a>(statements: &'e [Expr<'a>], scopes: &'e Scopes<'e, 'a>) -> Program<'a> {
    let program = Program { first_index: scopes.first_index, ..Program::default() };
    let mut walk = Walk { scopes, aliases: Aliases::new(statements, scopes), program };
    statements.iter().for_each(|expr| walk.visit(Scoped { expr, scope: Scope::FILE }, Around::default()));
    walk.program.functions.sort_by_key(|function| function.start());
    walk.program
}

/// What a statement is inside.
#[derive(Clone, Copy, Default)]
struct Around<'e, 'a> {
    parameters: &'e [&'a str],
    is_in_constructor: bool,
    is_in_listed_function: bool,
}

struct Walk<'e, 'a> {
    scopes: &'e Scopes<'e, 'a>,
    aliases: Aliases<'e, 'a>,
    program: Program<'a>,
}

impl<'e, 'a> Walk<'e, 'a> {
    fn visit(&mut self, here: Scoped<'e, 'a>, mut around: Around<'e, 'a>) {
        match &here.expr.form {
            Form::Assign { target, value, how } => {
                self.assignment(here, target, value, *how, around);
                // `Level.new = function`, `function Level:init` and `class Level` all define a part of `Level`.
                let mut names = std::iter::successors(Some(&**target), |name| match &name.form {
                    Form::Part { of, .. } => Some(of),
                    _ => None,
                });
                let is_definition = matches!(value.form, Form::Function(_) | Form::Class(_));
                around.is_in_constructor |= is_definition && names.any(|name| self.scopes.is_constructor(name));
            }
            Form::Call(call) => self.call(here, call, around),
            Form::Function(function) => {
                around.parameters = &function.parameters;
                if !around.is_in_listed_function && !self.aliases.runs_within(Scope::of(here.expr), Scope::FILE) {
                    self.program.functions.push(here.expr.span);
                    around.is_in_listed_function = true;
                }
            }
            _ => {}
        }
        if !around.is_in_listed_function {
            self.program.derivations.extend(derivations::among_parts(self.scopes, here));
        }
        here.children().for_each(|child| self.visit(child, around));
    }

    fn assignment(
        &mut self,
        here: Scoped<'e, 'a>,
        target: &'e Expr<'a>,
        value: &'e Expr<'a>,
        how: Assignment,
        around: Around,
    ) {
        let is_own_value =
            |object: &Object| object.expression().is_some_and(|it| here.expr.span.contains(it.expr.span));
        let mut write = self.write(here, target, WriteKind::Assign, Some(value), around);
        let (objects, mut replaced) = match &target.form {
            Form::Part { of, key } => {
                write.member = key.as_key().map(|key| Cow::Owned(key.into()));
                write.is_of_this = matches!(of.form, Form::Name("this" | "self"));
                let objects = self.aliases.objects(here.with(of));
                let holders: Vec<_> = objects.iter().filter_map(Object::expression).collect();
                let is_written_in_holder =
                    |part: Scoped| holders.iter().any(|holder| holder.expr.span.contains(part.expr.span));
                let mut replaced = self.aliases.objects(here.with(target));
                replaced.retain(|part| write.member.is_some() && part.expression().is_some_and(is_written_in_holder));
                (objects, [replaced, self.earlier_values(here.with(target))].concat())
            }
            // Python's slices are lowered to methods.
            Form::Call(slice) => {
                (slice.receiver().map_or(Vec::new(), |list| self.aliases.objects(here.with(list))), Vec::new())
            }
            // `+=` changes a list in place, but only gives a name for a number or a string another value.
            _ if how == Assignment::Adds => {
                write.kind = WriteKind::Add;
                let mut objects = self.aliases.objects(here.with(target));
                objects.retain(|object| matches!(object, Object::Made { is_part: false, .. }) || is_list(object));
                objects.retain(|object| !is_own_value(object));
                (objects, Vec::new())
            }
            _ => (Vec::new(), self.earlier_values(here.with(target))),
        };
        replaced.retain(|object| !is_own_value(object));
        if how != Assignment::Adds {
            write.value_origin = self.origin(here.with(value), write.member.as_deref(), around);
        }
        self.add(here, write, &objects, &replaced);
    }

    /// To give a name another value does nothing to a constant that it stood for, so references are left out.
    fn earlier_values(&self, target: Scoped<'e, 'a>) -> Vec<Object<'e, 'a>> {
        let values = self.scopes.values(target).iter().take(MAX_EARLIER_VALUES);
        values.filter(|value| !value.expr.is_reference()).map(|&value| Object::Literal(value)).collect()
    }

    fn call(&mut self, here: Scoped<'e, 'a>, call: &'e Call<'a>, around: Around) {
        let built_in = self.scopes.built_in(here, call);
        let name = Callee::new(self.scopes, here.with(&call.callee)).name;
        if built_in.is_none() && !self.scopes.is_constructor(&call.callee) && call.inputs().any(|it| !it.is_reference())
        {
            self.program.calls.push(CallSite { span: here.expr.span, callee: name });
        }
        let (kind, target, value) = match (built_in, call.receiver()) {
            (Some((BuiltIn::Add, inputs)), _) if !inputs.is_empty() => {
                (WriteKind::Add, inputs[0].expr, inputs[1..].last().map(|it| it.expr))
            }
            (Some((BuiltIn::Mutate, inputs)), _) if !inputs.is_empty() => (WriteKind::Mutate, inputs[0].expr, None),
            (None, Some(receiver)) => (WriteKind::Mutate, receiver, None),
            _ => return,
        };
        let mut objects = self.aliases.objects(here.with(target));
        if self.scopes.built_in(here, call).is_none() {
            // A literal has only the language's methods, but any method of a constructed level may change it.
            let is_constructed =
                |by: Scoped| matches!(&by.expr.form, Form::Call(call) if self.scopes.is_constructor(&call.callee));
            objects.retain(|object| matches!(object, &Object::Made { by, is_part: false } if is_constructed(by)));
        }
        let write = self.write(here, target, kind, value, around);
        self.add(here, write, &objects, &[]);
        // Such a call is no assignment, so it counts only where it sets a key of a known object.
        for key in keys_set_by(call).filter(|_| !objects.is_empty()) {
            let write = self.write(here, target, WriteKind::Mutate, None, around);
            let write =
                Write { member: Some(key.to_owned().into()), value_origin: ValueOrigin::Member(key.into()), ..write };
            self.add(here, write, &objects, &[]);
        }
    }

    fn write(
        &self,
        here: Scoped<'e, 'a>,
        target: &Expr,
        kind: WriteKind,
        value: Option<&'e Expr<'a>>,
        around: Around,
    ) -> Write<'a> {
        Write {
            statement: here.expr.span,
            target: target.span,
            member: None,
            kind,
            timing: Timing::Later,
            objects: Vec::new(),
            replaced: Vec::new(),
            value: value.map_or(Node::null(here.expr.span), |value| self.summary(here.with(value))),
            value_origin: ValueOrigin::Other,
            is_of_this: false,
            is_in_constructor: around.is_in_constructor,
        }
    }

    fn add(
        &mut self,
        here: Scoped<'e, 'a>,
        mut write: Write<'a>,
        objects: &[Object<'e, 'a>],
        replaced: &[Object<'e, 'a>],
    ) {
        let expressions = |objects: &[Object<'e, 'a>]| Vec::from_iter(objects.iter().filter_map(Object::expression));
        let (objects, replaced) = (expressions(objects), expressions(replaced));
        if objects.is_empty() && write.kind == WriteKind::Mutate {
            return;
        }
        let is_beside = |literal: &Scoped| {
            !self.scopes.is_class(literal.scope) && self.aliases.runs_within(here.scope, literal.scope)
        };
        if self.aliases.runs_within(here.scope, Scope::FILE) {
            write.timing = Timing::Load;
        } else if objects.iter().chain(&replaced).any(is_beside) {
            write.timing = Timing::BesideLiteral;
        }
        write.objects = spans(&objects);
        write.replaced = spans(&replaced);
        self.program.writes.push(write);
    }

    /// Describes a value without evaluating it: a call with what it is given, a reference, or else only its span.
    fn summary(&self, here: Scoped<'e, 'a>) -> Node<'a> {
        let here = match &here.expr.form {
            Form::Spread(inner) => here.with(inner),
            _ => self.scopes.resolve(here).unwrap_or(here),
        };
        let span = here.expr.span;
        match &here.expr.form {
            Form::Call(call) => {
                let used = |(index, input)| {
                    let keys = usage::keys_read(self.scopes, here.with(&call.callee), index);
                    self.aliases.parts_at(here.with(input), keys.filter(|_| index < call.arguments.len()))
                };
                let inputs = call.inputs().enumerate().flat_map(used);
                let inputs = spans(&Vec::from_iter(inputs.filter_map(|input| input.expression())));
                let callee = Callee::new(self.scopes, here.with(&call.callee));
                let is_known = self.scopes.built_in(here, call).is_some() || self.scopes.is_constructor(&call.callee);
                Node::computed(span, Expression::Call, callee.name, if is_known { Vec::new() } else { inputs })
            }
            Form::Literal(_) | Form::List(_) | Form::Map(_) => Node::null(span),
            Form::Function(_) | Form::Class(_) => Node::computed(span, Expression::Function, "".into(), Vec::new()),
            _ => Node::computed(span, Expression::Other, "".into(), Vec::new()),
        }
    }

    fn origin(&self, value: Scoped<'e, 'a>, member: Option<&str>, around: Around) -> ValueOrigin {
        let value = self.without_conversions(value);
        let is_named_like_member = |name: &str| member.is_some_and(|member| same_name(name, member));
        let Form::Name(name) = value.expr.form else { return origin_in_member(value.expr) };
        if !around.parameters.contains(&name) {
            return ValueOrigin::Other;
        }
        let mut passed =
            self.aliases.arguments_for(value).map(|it| origin_in_member(self.without_conversions(it).expr));
        match passed.next() {
            Some(first @ ValueOrigin::Member(_)) if !around.is_in_constructor && passed.all(|other| other == first) => {
                first
            }
            _ if !is_named_like_member(name) && around.parameters.iter().any(|it| is_named_like_member(it)) => {
                ValueOrigin::Other
            }
            _ => ValueOrigin::Parameter,
        }
    }

    /// Returns `level.par` of `Number(level.par)`, of `"Par " + level.par`, and of a variable that is given only that.
    fn without_conversions(&self, value: Scoped<'e, 'a>) -> Scoped<'e, 'a> {
        const MAX_STEPS: usize = 4;
        let is_text = |term: &Scoped| matches!(term.expr.form, Form::Literal(Value::Text(_)));
        let inner = |&outer: &Scoped<'e, 'a>| match &outer.expr.form {
            Form::Name(_) => {
                if let &[only] = self.scopes.values(outer) {
                    Some(only)
                } else {
                    None
                }
            }
            Form::Call(call) => match self.scopes.built_in(outer, call)? {
                (BuiltIn::Number | BuiltIn::Integer | BuiltIn::Text, inputs) => inputs.first().copied(),
                _ => None,
            },
            Form::Sum(_) if outer.children().any(|term| is_text(&term)) => outer.children().find(|term| !is_text(term)),
            Form::Operation { .. } => Some(outer.with(outer.expr.without_fallback())),
            _ => None,
        };
        std::iter::successors(Some(value), inner).take(MAX_STEPS).last().unwrap_or(value)
    }
}

fn origin_in_member(value: &Expr) -> ValueOrigin {
    let key = match &value.form {
        Form::Part { key, .. } => Some(&**key),
        // Python and GDScript look a key up with `level.get("par", 0)`.
        Form::Call(call) if call.callee.last_name() == "get" => call.arguments.first(),
        _ => None,
    };
    key.and_then(Expr::as_key).map_or(ValueOrigin::Other, |key| ValueOrigin::Member(key.into()))
}

/// A name that is given more values than this is no list of levels, and the rest would take quadratic time.
const MAX_EARLIER_VALUES: usize = 16;

/// Returns `par` of `update(par=9)`, of `Object.assign(level, {par: 9})` and of `setattr(level, "par", 9)`.
fn keys_set_by<'e>(call: &'e Call) -> impl Iterator<Item = &'e str> {
    const MAX_KEYS: usize = 16;
    let entries = |argument: &'e Expr| if let Form::Map(entries) = &argument.form { &entries[..] } else { &[] };
    let stated = call.arguments.iter().flat_map(entries).chain(&call.keywords);
    let named = call.arguments.iter().rev().nth(1).and_then(Expr::as_key);
    stated.filter_map(|entry| entry.key.as_ref()?.as_key()).chain(named).take(MAX_KEYS)
}

fn is_list(object: &Object) -> bool {
    matches!(object, Object::Literal(literal) if matches!(literal.expr.form, Form::List(_)))
}

fn spans(expressions: &[Scoped]) -> Vec<Span> {
    let mut spans: Vec<_> = expressions.iter().map(|here| here.expr.span).collect();
    spans.sort_unstable_by_key(|span| (span.start(), span.end()));
    spans.dedup();
    spans
}
