//! Decides whether a constructor or a factory does nothing but store its arguments.
//!
//! The AST has no control flow, but it keeps every condition as a statement. Such a statement stores nothing, so a body
//! that branches is rejected along with every other statement that is not recognized.

use std::collections::HashSet;

use super::ast::{AssignMode, Call, Expr, ExprKind};
use super::built_ins::BuiltIn;
use super::scopes::{ScopedExpr, Scopes};

/// The methods by which a Python class can change its fields without any statement in `__init__`.
pub(super) const PYTHON_HOOKS: [&str; 5] =
    ["__post_init__", "__attrs_post_init__", "__new__", "__setattr__", "__getattribute__"];

/// Returns whether `function` stores each of its `parameters` unchanged, and has no other effect than to set fields to
/// constants. `class` is the class that the function initializes, if the file has one around it.
pub(super) fn stores_arguments<'e, 'a>(
    scopes: &Scopes<'e, 'a>,
    function: ScopedExpr<'e, 'a>,
    parameters: &[&'a str],
    class: Option<ScopedExpr<'e, 'a>>,
    is_initializer: bool,
) -> bool {
    let Some(definition) = function.expr.as_function() else { return false };
    let mut check = StorageCheck {
        scopes,
        parameters: parameters.iter().copied().collect(),
        class,
        is_initializer,
        instances: vec!["this", "self"],
        fields: HashSet::new(),
        stored: HashSet::new(),
    };
    definition.returns_directly
        && !definition.has_syntax_error
        && definition.body.iter().all(|statement| check.statement(function.child(statement)))
        && class.is_none_or(|class| class.children().all(|member| check.member(member)))
        && check.stored == check.parameters
}

/// The state of one check. Each method returns whether its expression only stores or builds what is allowed.
struct StorageCheck<'c, 'e, 'a> {
    scopes: &'c Scopes<'e, 'a>,
    parameters: HashSet<&'a str>,
    class: Option<ScopedExpr<'e, 'a>>,
    is_initializer: bool,
    /// The names of the object that is being built.
    instances: Vec<&'a str>,
    /// The fields that have been set.
    fields: HashSet<String>,
    /// The parameters that have been stored.
    stored: HashSet<&'a str>,
}

impl<'e, 'a> StorageCheck<'_, 'e, 'a> {
    fn statement(&mut self, here: ScopedExpr<'e, 'a>) -> bool {
        match &here.expr.kind {
            ExprKind::Assign { target, value, mode: mode @ (AssignMode::Declare | AssignMode::Set), .. } => {
                let value = here.child(value);
                match &target.kind {
                    ExprKind::Index { base, key } => {
                        self.is_instance(base) && key.as_key().is_some_and(|field| self.field(field, value))
                    }
                    ExprKind::Name(name) if self.parameters.contains(name) => false,
                    ExprKind::Name(name) if *mode == AssignMode::Set => self.is_initializer && self.field(name, value),
                    ExprKind::Name(name) => {
                        self.instances.push(name);
                        value.expr.is_unwritten() || self.instance(value)
                    }
                    _ => false,
                }
            }
            ExprKind::Return(value) => self.instance(here.child(value)),
            // A base class's constructor that gets no argument cannot change one.
            ExprKind::Call(call) if is_call_of_base(call) => call.inputs().next().is_none(),
            ExprKind::Call(call) => self.scopes.built_in(here, call).is_some() && self.instance(here),
            ExprKind::Other(parts) => !parts.is_empty() && here.children().all(|part| self.statement(part)),
            _ => false,
        }
    }

    /// Checks a member of the class. A field's initializer can use the parameters of a primary constructor.
    fn member(&mut self, here: ScopedExpr<'e, 'a>) -> bool {
        match &here.expr.kind {
            ExprKind::Assign { target, .. } if PYTHON_HOOKS.contains(&&*target.last_name()) => false,
            ExprKind::Assign { value, .. } if matches!(value.kind, ExprKind::Function(_) | ExprKind::Class(_)) => true,
            ExprKind::Assign { target, value, .. } if self.uses_parameter(value) => {
                self.field(&target.last_name(), here.child(value))
            }
            ExprKind::Assign { mode, .. } => *mode == AssignMode::Declare,
            // A call in an initializer block may change the object. One outside any block goes to the base class.
            ExprKind::Other(_) => {
                here.children().all(|part| !matches!(part.expr.kind, ExprKind::Call(_)) && self.member(part))
            }
            _ => !self.uses_parameter(here.expr),
        }
    }

    fn uses_parameter(&self, expr: &Expr) -> bool {
        matches!(expr.kind, ExprKind::Name(name) if self.parameters.contains(name) || name == "this")
            || expr.children().into_iter().any(|child| self.uses_parameter(child))
    }

    fn is_instance(&self, expr: &Expr) -> bool {
        matches!(expr.kind, ExprKind::Name(name) if self.instances.contains(&name))
    }

    /// Checks an expression that gives the object: its name, a record of the parameters, or a new and empty object.
    fn instance(&mut self, here: ScopedExpr<'e, 'a>) -> bool {
        match &here.expr.kind {
            ExprKind::List(items) => items.iter().all(|item| self.value(None, here.child(item))),
            ExprKind::Map(entries) => entries.iter().all(|entry| {
                let field = entry.key.as_ref().and_then(Expr::as_key);
                field.is_some_and(|field| self.field(field, here.child(&entry.value)))
            }),
            ExprKind::Call(call) => match self.scopes.built_in(here, call) {
                Some((BuiltIn::Identity, inputs)) => inputs.first().is_some_and(|&first| self.instance(first)),
                Some((BuiltIn::Dict, inputs)) if inputs.is_empty() => call.keywords.iter().all(|keyword| {
                    let field = keyword.key.as_ref().and_then(Expr::as_key);
                    field.is_some_and(|field| self.field(field, here.child(&keyword.value)))
                }),
                Some(_) => false,
                None => call.inputs().next().is_none() && !self.uses_parameter(&call.callee),
            },
            _ => self.is_instance(here.expr),
        }
    }

    /// Checks the value of a field. The field must be set only once, and must have no getter or setter.
    fn field(&mut self, field: &str, value: ScopedExpr<'e, 'a>) -> bool {
        let is_function = |member: &ScopedExpr| member.expr.as_function().is_some();
        let has_accessor =
            self.class.is_some_and(|class| self.scopes.members(class.expr, field).iter().any(is_function));
        !has_accessor && self.fields.insert(field.into()) && self.value(Some(field), value)
    }

    /// Checks that a value is a constant, or a parameter that does not go under the name of another parameter.
    fn value(&mut self, field: Option<&str>, here: ScopedExpr<'e, 'a>) -> bool {
        let Some(parameter) = self.parameter(here) else { return self.is_constant(here.expr) };
        self.stored.insert(parameter);
        field.is_none_or(|field| field == parameter || !self.parameters.contains(field))
    }

    /// Returns the parameter whose value `here` is. It may be copied, or have a constant as its default.
    fn parameter(&self, here: ScopedExpr<'e, 'a>) -> Option<&'a str> {
        match &here.expr.kind {
            ExprKind::Name(name) => self.parameters.get(name).copied(),
            ExprKind::Binary { operator: "||" | "??" | "or" | "?:", operands } if self.is_constant(&operands[1]) => {
                self.parameter(here.child(&operands[0]))
            }
            ExprKind::Call(call) => match self.scopes.built_in(here, call)? {
                (BuiltIn::Identity | BuiltIn::ShallowCopy | BuiltIn::DeepCopy | BuiltIn::SameText, inputs) => {
                    self.parameter(*inputs.first()?)
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// Returns whether a value is the same whatever the arguments are.
    fn is_constant(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Literal(_) => true,
            ExprKind::Name(name) => {
                !self.parameters.contains(name) && !self.fields.contains(*name) && *name != "arguments"
            }
            ExprKind::Index { base, .. } if self.is_instance(base) => false,
            ExprKind::Index { .. } | ExprKind::List(_) | ExprKind::Map(_) => {
                expr.children().into_iter().all(|part| self.is_constant(part))
            }
            _ => false,
        }
    }
}

/// Returns whether the call is `super(...)`, `base(...)` or `super().__init__(...)`.
fn is_call_of_base(call: &Call) -> bool {
    match call.receiver().map(|receiver| &receiver.kind) {
        Some(ExprKind::Call(inner)) => inner.callee.last_name() == "super",
        Some(_) => false,
        None => {
            let is_keyword = matches!(&call.callee.kind, ExprKind::Other(parts) if parts.is_empty());
            is_keyword || matches!(call.callee.kind, ExprKind::Name("super" | "base"))
        }
    }
}
