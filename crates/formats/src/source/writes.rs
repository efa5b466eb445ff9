//! Builds the [`CodeFacts`]: lists the assignments and the mutating calls, each with the literals that it may change.
//!
//! The gate uses this list to report a level that the file changes after its literal, as in `levels[0].par = 3`.

use std::borrow::Cow;
use std::collections::HashSet;

use super::aliases::{AbstractObject, Aliases};
use super::ast::{AssignMode, Call, Expr, ExprKind};
use super::built_ins::BuiltIn;
use super::callee::Callee;
use super::scopes::{ScopeId, ScopedExpr, Scopes};
use super::{class_members, derivations, key_usage};
use crate::program::{CallSite, CodeFacts, Timing, ValueOrigin, Write, WriteKind};
use crate::source_text::Span;
use crate::tree::{ComputedKind, Node, Value, same_name};

/// Only this many of a variable's values are considered. A variable with more is not a list of levels, and considering
/// all of them would take quadratic time.
const MAX_ASSIGNED_VALUES: usize = 16;

/// Analyzes a file's statements.
pub(super) fn code_facts<'e, 'a>(statements: &'e [Expr<'a>], scopes: &'e Scopes<'e, 'a>) -> CodeFacts<'a> {
    let facts = CodeFacts { first_index: scopes.first_index, ..CodeFacts::default() };
    let mut builder = FactsBuilder { scopes, aliases: Aliases::new(statements, scopes), facts };
    statements.iter().for_each(|expr| builder.visit(ScopedExpr { expr, scope: ScopeId::FILE }, Enclosing::default()));
    builder.facts.functions.sort_by_key(|function| function.start());
    builder.facts
}

/// The context of a statement.
#[derive(Clone, Copy, Default)]
struct Enclosing<'e, 'a> {
    /// The parameters of the innermost enclosing function.
    parameters: &'e [&'a str],
    is_in_constructor: bool,
    /// The name of the innermost enclosing class.
    class: Option<&'a str>,
    /// The definition of that class.
    class_body: Option<&'e Expr<'a>>,
    /// Whether the statement is inside a function that does not run at load time.
    is_in_deferred_function: bool,
}

struct FactsBuilder<'e, 'a> {
    scopes: &'e Scopes<'e, 'a>,
    aliases: Aliases<'e, 'a>,
    facts: CodeFacts<'a>,
}

impl<'e, 'a> FactsBuilder<'e, 'a> {
    fn visit(&mut self, here: ScopedExpr<'e, 'a>, mut enclosing: Enclosing<'e, 'a>) {
        match &here.expr.kind {
            ExprKind::Assign { target, value, mode, modifiers } => {
                // In a compiled language a declaration always makes a new variable, and so replaces nothing.
                if *mode != AssignMode::Declare || !self.scopes.is_compiled {
                    self.assignment(here, target, value, *mode, enclosing);
                } else if let Some(member) = class_members::derived(self.scopes, here, enclosing.class_body) {
                    self.derived_member(here, target, member, modifiers.is_accessor, enclosing);
                }
                // `Level.new = function`, `function Level:init` and `class Level` all define a part of `Level`.
                let mut names = std::iter::successors(Some(&**target), |name| match &name.kind {
                    ExprKind::Index { base, .. } => Some(base),
                    _ => None,
                });
                let is_definition = matches!(value.kind, ExprKind::Function(_) | ExprKind::Class(_));
                enclosing.is_in_constructor |= is_definition && names.any(|name| self.scopes.is_constructor(name));
                if let (ExprKind::Name(name), ExprKind::Class(_)) = (&target.kind, &value.kind) {
                    enclosing.class = Some(name);
                    enclosing.class_body = Some(value);
                    self.facts.base_classes.entry(name).or_default().extend(self.scopes.base_names(value));
                }
            }
            ExprKind::Call(call) => {
                self.call(here, call, enclosing);
                self.lent_arguments(here, call, enclosing);
                for name in class_members::changed_in_delegation(self.scopes, call, enclosing.class_body) {
                    self.derived_member(here, &call.callee, name.into(), false, enclosing);
                }
            }
            ExprKind::Function(function) => {
                enclosing.parameters = &function.parameters;
                if !enclosing.is_in_deferred_function
                    && !self.aliases.runs_within(ScopeId::of(here.expr), ScopeId::FILE)
                {
                    self.facts.functions.push(here.expr.span);
                    enclosing.is_in_deferred_function = true;
                }
            }
            _ => {}
        }
        if !enclosing.is_in_deferred_function {
            self.facts.derivations.extend(derivations::among_children(self.scopes, here));
        }
        here.children().for_each(|child| self.visit(child, enclosing));
    }

    /// Records an assignment.
    fn assignment(
        &mut self,
        here: ScopedExpr<'e, 'a>,
        target: &'e Expr<'a>,
        value: &'e Expr<'a>,
        mode: AssignMode,
        enclosing: Enclosing<'e, 'a>,
    ) {
        let is_created_by_statement =
            |object: &AbstractObject| object.expression().is_some_and(|it| here.expr.span.contains(it.expr.span));
        let mut write = self.write(here, target, WriteKind::Assign, Some(value), enclosing);
        if self.scopes.is_bare_field(here.child(target)) {
            write.member = Some(target.last_name());
            write.is_member_of_this = true;
        } else if self.scopes.is_undeclared(here.child(target)) {
            // The name may be a member of a base class, or of the receiver of a Kotlin lambda.
            write.member = Some(target.last_name());
        }
        let (objects, mut replaced) = match &target.kind {
            ExprKind::Index { base, key } => {
                write.member = key.as_key().map(|key| Cow::Owned(key.into()));
                write.is_member_of_this = base.is_this();
                let objects = self.aliases.objects(here.child(base));
                let holders: Vec<_> = objects.iter().filter_map(AbstractObject::expression).collect();
                let is_written_in_holder =
                    |part: ScopedExpr| holders.iter().any(|holder| holder.expr.span.contains(part.expr.span));
                let mut replaced = self.aliases.objects(here.child(target));
                replaced.retain(|part| write.member.is_some() && part.expression().is_some_and(is_written_in_holder));
                (objects, [replaced, self.assigned_values(here.child(target))].concat())
            }
            // An assignment to a Python slice has a call as its target, since slices are lowered to methods.
            ExprKind::Call(slice) => {
                (slice.receiver().map_or(Vec::new(), |list| self.aliases.objects(here.child(list))), Vec::new())
            }
            // `+=` changes a list in place. On a number or a string it only rebinds the name.
            _ if mode == AssignMode::Compound => {
                write.kind = WriteKind::Add;
                let mut objects = self.aliases.objects(here.child(target));
                objects.retain(|object| {
                    matches!(object, AbstractObject::Created { is_part: false, .. }) || is_list(object)
                });
                objects.retain(|object| !is_created_by_statement(object));
                (objects, Vec::new())
            }
            _ => (Vec::new(), self.assigned_values(here.child(target))),
        };
        replaced.retain(|object| !is_created_by_statement(object));
        if mode != AssignMode::Compound {
            write.value_origin = self.origin(here.child(value), write.member.as_deref(), enclosing);
        }
        self.add(here, write, &objects, &replaced);
    }

    /// Records that the enclosing class works out `member` at `here`.
    fn derived_member(
        &mut self,
        here: ScopedExpr<'e, 'a>,
        target: &Expr,
        member: Cow<'a, str>,
        is_accessor: bool,
        enclosing: Enclosing<'e, 'a>,
    ) {
        let write = self.write(here, target, WriteKind::Derive { is_accessor }, None, enclosing);
        self.facts.writes.push(Write { member: Some(member), ..write });
    }

    /// Records a change to each argument that is lent for changing, unless the callee's body shows every change.
    fn lent_arguments(&mut self, here: ScopedExpr<'e, 'a>, call: &'e Call<'a>, enclosing: Enclosing<'e, 'a>) {
        let scopes = self.scopes;
        if !scopes.is_compiled || scopes.built_in(here, call).is_some() {
            return;
        }
        let is_borrow = |value: ScopedExpr<'e, 'a>| match &value.expr.kind {
            ExprKind::Call(inner) => matches!(scopes.built_in(value, inner), Some((BuiltIn::MutableBorrow, _))),
            _ => false,
        };
        let callee = Callee::new(scopes, here.child(&call.callee));
        // An assignment to a parameter is no write to an object, but with C#'s `ref` it replaces the argument.
        let shows_changes = callee.definition.zip(callee.function()).is_some_and(|(definition, function)| {
            !function
                .parameters
                .iter()
                .any(|name| scopes.is_reassigned(&(ScopeId::of(definition.expr), name.to_string())))
        });
        for argument in call.inputs().map(|input| here.child(input)).filter(|_| !shows_changes) {
            let is_lent =
                scopes.resolve(argument).into_iter().chain(self.aliases.arguments_for(argument)).any(is_borrow);
            if is_lent {
                let write = self.write(here, &call.callee, WriteKind::Mutate, None, enclosing);
                self.add(here, write, &self.aliases.objects(argument), &[]);
            }
        }
    }

    /// Returns the values that are assigned to `target` anywhere. References are left out, because rebinding a name
    /// does not affect the constant that it referred to.
    fn assigned_values(&self, target: ScopedExpr<'e, 'a>) -> Vec<AbstractObject<'e, 'a>> {
        let values = self.scopes.values(target).iter().take(MAX_ASSIGNED_VALUES);
        values.filter(|value| !value.expr.is_reference()).map(|&value| AbstractObject::Literal(value)).collect()
    }

    /// Records a call, both as a call site and as a write if it may change an object.
    fn call(&mut self, here: ScopedExpr<'e, 'a>, call: &'e Call<'a>, enclosing: Enclosing<'e, 'a>) {
        let built_in = self.scopes.built_in(here, call);
        let name = Callee::new(self.scopes, here.child(&call.callee)).name;
        if built_in.is_none() && !self.scopes.is_constructor(&call.callee) && call.inputs().any(|it| !it.is_reference())
        {
            self.facts.calls.push(CallSite { span: here.expr.span, callee: name });
        }
        let (kind, target, value) = match (built_in, call.receiver()) {
            (Some((BuiltIn::Insert, inputs)), _) if !inputs.is_empty() => {
                (WriteKind::Add, inputs[0].expr, inputs[1..].last().map(|it| it.expr))
            }
            (Some((BuiltIn::Mutate, inputs)), _) if !inputs.is_empty() => (WriteKind::Mutate, inputs[0].expr, None),
            (Some((BuiltIn::CopyInto, inputs)), _) if inputs.len() > 1 => {
                (WriteKind::Mutate, inputs[if inputs.len() > 3 { 2 } else { 1 }].expr, None)
            }
            (None, Some(receiver)) => (WriteKind::Mutate, receiver, None),
            _ => return,
        };
        let mut objects = self.aliases.objects(here.child(target));
        if self.scopes.built_in(here, call).is_none() {
            // A literal has only the built-in methods, but any method of a constructed level or of a struct may change
            // that level.
            let is_constructed = |by: ScopedExpr| match &by.expr.kind {
                ExprKind::Call(call) => self.scopes.is_constructor(&call.callee),
                _ => false,
            };
            // A file may also give a list a method of its own, such as a Kotlin extension.
            let is_defined = !self.aliases.calls.definitions(&call.callee.last_name()).is_empty();
            objects.retain(|object| match *object {
                AbstractObject::Created { by, is_part: false } => is_constructed(by),
                AbstractObject::Literal(literal) if self.scopes.is_compiled => {
                    matches!(literal.expr.kind, ExprKind::Map(_)) || is_defined && is_list(object)
                }
                _ => false,
            });
        }
        let mut write = self.write(here, target, kind, value, enclosing);
        // With the method in the target, `keys.ignore` can name this call without naming the level that it is made on.
        if self.scopes.is_compiled && self.scopes.built_in(here, call).is_none() {
            write.target = call.callee.span;
        }
        self.add(here, write, &objects, &[]);
        // A call such as `level.update(par=9)` also counts as a write to each key that it sets, but only if the object
        // is known.
        for key in keys_set_by(call).filter(|_| !objects.is_empty()) {
            let write = self.write(here, target, WriteKind::Mutate, None, enclosing);
            let write =
                Write { member: Some(key.to_owned().into()), value_origin: ValueOrigin::Member(key.into()), ..write };
            self.add(here, write, &objects, &[]);
        }
    }

    /// Returns a write whose objects and timing [`add`](Self::add) has yet to fill in.
    fn write(
        &self,
        here: ScopedExpr<'e, 'a>,
        target: &Expr,
        kind: WriteKind,
        value: Option<&'e Expr<'a>>,
        enclosing: Enclosing<'e, 'a>,
    ) -> Write<'a> {
        Write {
            statement: here.expr.span,
            target: target.span,
            member: None,
            kind,
            timing: Timing::Later,
            objects: Vec::new(),
            replaced: Vec::new(),
            value: value.map_or(Node::null(here.expr.span), |value| self.summarize(here.child(value))),
            value_origin: ValueOrigin::Other,
            is_member_of_this: false,
            is_in_constructor: enclosing.is_in_constructor,
            class: enclosing.class,
            may_define_level: self.scopes.is_compiled && value.is_some(),
        }
    }

    /// Completes a write and adds it to the facts. A mutation of no known object is dropped.
    fn add(
        &mut self,
        here: ScopedExpr<'e, 'a>,
        mut write: Write<'a>,
        objects: &[AbstractObject<'e, 'a>],
        replaced: &[AbstractObject<'e, 'a>],
    ) {
        let expressions =
            |objects: &[AbstractObject<'e, 'a>]| Vec::from_iter(objects.iter().filter_map(AbstractObject::expression));
        let objects = expressions(objects);
        let replaced = expressions(replaced);
        if objects.is_empty() && write.kind == WriteKind::Mutate {
            return;
        }
        let runs_in_function_of = |literal: &ScopedExpr| {
            !self.scopes.is_class(literal.scope) && self.aliases.runs_within(here.scope, literal.scope)
        };
        if self.aliases.runs_within(here.scope, ScopeId::FILE) {
            write.timing = Timing::Load;
        } else if objects.iter().chain(&replaced).any(runs_in_function_of) {
            write.timing = Timing::InFunctionOfLiteral;
        } else if !objects.is_empty() || !replaced.is_empty() {
            let of_literals = objects.iter().chain(&replaced).map(|literal| literal.scope);
            let defining: HashSet<_> = of_literals.chain([ScopeId::FILE]).collect();
            if self.aliases.calls.may_run_during(here.scope, &defining) {
                write.timing = Timing::InHelper;
            }
        }
        write.objects = spans(&objects);
        write.replaced = spans(&replaced);
        self.facts.writes.push(write);
    }

    /// Describes an assigned value without evaluating it. A literal becomes a null with the literal's span, and an
    /// unknown call lists the objects that are passed to it.
    fn summarize(&self, here: ScopedExpr<'e, 'a>) -> Node<'a> {
        let here = match &here.expr.kind {
            ExprKind::Spread(inner) => here.child(inner),
            _ => self.scopes.resolve(here).unwrap_or(here),
        };
        let span = here.expr.span;
        match &here.expr.kind {
            ExprKind::Call(call) => {
                let used = |(index, input)| {
                    let keys = key_usage::keys_read(self.scopes, here.child(&call.callee), index);
                    self.aliases.parts_at(here.child(input), keys.filter(|_| index < call.arguments.len()))
                };
                let inputs = call.inputs().enumerate().flat_map(used);
                let inputs = spans(&Vec::from_iter(inputs.filter_map(|input| input.expression())));
                let callee = Callee::new(self.scopes, here.child(&call.callee));
                let is_known = self.scopes.built_in(here, call).is_some() || self.scopes.is_constructor(&call.callee);
                Node::computed(span, ComputedKind::Call, callee.name, if is_known { Vec::new() } else { inputs })
            }
            ExprKind::Literal(_) | ExprKind::List(_) | ExprKind::Map(_) => Node::null(span),
            ExprKind::Function(_) | ExprKind::Class(_) => {
                Node::computed(span, ComputedKind::Function, "".into(), Vec::new())
            }
            _ => Node::computed(span, ComputedKind::Other, "".into(), Vec::new()),
        }
    }

    /// Classifies where the `value` that is assigned to `member` comes from. A parameter counts as a member access if
    /// all of the file's calls pass that same member for it.
    fn origin(&self, value: ScopedExpr<'e, 'a>, member: Option<&str>, enclosing: Enclosing<'e, 'a>) -> ValueOrigin {
        let value = self.without_conversions(value);
        let is_named_like_member = |name: &str| member.is_some_and(|member| same_name(name, member));
        let ExprKind::Name(name) = value.expr.kind else { return origin_in_member(value.expr) };
        let is_reassigned = self.scopes.variable(value).is_some_and(|variable| self.scopes.is_reassigned(&variable));
        if !enclosing.parameters.contains(&name) || is_reassigned {
            return ValueOrigin::Other;
        }
        let mut passed =
            self.aliases.arguments_for(value).map(|it| origin_in_member(self.without_conversions(it).expr));
        match passed.next() {
            Some(first @ ValueOrigin::Member(_))
                if !enclosing.is_in_constructor && passed.all(|other| other == first) =>
            {
                first
            }
            // Given the parameters `(rows, par)`, `this.par = rows` does not store the par that was passed.
            _ if !is_named_like_member(name) && enclosing.parameters.iter().any(|it| is_named_like_member(it)) => {
                ValueOrigin::Other
            }
            _ => ValueOrigin::Parameter,
        }
    }

    /// Strips conversions from a value. Returns `level.par` for `Number(level.par)`, for `"Par " + level.par`, and for
    /// a variable whose only value is one of those.
    fn without_conversions(&self, value: ScopedExpr<'e, 'a>) -> ScopedExpr<'e, 'a> {
        // A longer chain is not recognized as a copy of a par, which errs on the side of reporting the statement.
        const MAX_STEPS: usize = 4;
        let is_text = |term: &ScopedExpr| matches!(term.expr.kind, ExprKind::Literal(Value::Text(_)));
        let inner = |&outer: &ScopedExpr<'e, 'a>| match &outer.expr.kind {
            ExprKind::Name(_) => {
                if let &[only] = self.scopes.values(outer) {
                    Some(only)
                } else {
                    None
                }
            }
            ExprKind::Call(call) => match self.scopes.built_in(outer, call)? {
                (BuiltIn::ToNumber | BuiltIn::ParseInt | BuiltIn::ToText, inputs) => inputs.first().copied(),
                _ => None,
            },
            ExprKind::Concat(_) if outer.children().any(|term| is_text(&term)) => {
                outer.children().find(|term| !is_text(term))
            }
            ExprKind::Binary { .. } => Some(outer.child(outer.expr.without_fallback())),
            _ => None,
        };
        std::iter::successors(Some(value), inner).take(MAX_STEPS).last().unwrap_or(value)
    }
}

fn origin_in_member(value: &Expr) -> ValueOrigin {
    let key = match &value.kind {
        ExprKind::Index { key, .. } => Some(&**key),
        // Python and GDScript look a key up with `level.get("par", 0)`.
        ExprKind::Call(call) if call.callee.last_name() == "get" => call.arguments.first(),
        _ => None,
    };
    key.and_then(Expr::as_key).map_or(ValueOrigin::Other, |key| ValueOrigin::Member(key.into()))
}

/// Returns the keys that a mutating call sets, such as `par` for `update(par=9)`, `Object.assign(level, {par: 9})` and
/// `setattr(level, "par", 9)`.
fn keys_set_by<'e>(call: &'e Call) -> impl Iterator<Item = &'e str> {
    // Further keys get no write of their own, but the call as a whole is still recorded as a change to the object.
    const MAX_KEYS: usize = 16;
    let entries = |argument: &'e Expr| if let ExprKind::Map(entries) = &argument.kind { &entries[..] } else { &[] };
    let stated = call.arguments.iter().flat_map(entries).chain(&call.keywords);
    // In `setattr(level, "par", 9)` and `level.set("par", 9)`, the key is the argument before the last.
    let named = call.arguments.iter().rev().nth(1).and_then(Expr::as_key);
    stated.filter_map(|entry| entry.key.as_ref()?.as_key()).chain(named).take(MAX_KEYS)
}

fn is_list(object: &AbstractObject) -> bool {
    matches!(object, AbstractObject::Literal(literal) if matches!(literal.expr.kind, ExprKind::List(_)))
}

fn spans(expressions: &[ScopedExpr]) -> Vec<Span> {
    let mut spans: Vec<_> = expressions.iter().map(|here| here.expr.span).collect();
    spans.sort_unstable_by_key(|span| (span.start(), span.end()));
    spans.dedup();
    spans
}
