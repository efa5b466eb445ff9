//! Finds the members that a class of a compiled language works out, as `val par = par + 1` does.
//!
//! A level's literal or its constructor's arguments give the member one value, and the game then reads another. No
//! assignment shows that, because the change is in a declaration, a getter or a call to another constructor.

use std::borrow::Cow;

use super::ast::{AssignMode, CONSTRUCTOR, Call, Expr, ExprKind};
use super::scopes::{ScopeId, ScopedExpr, Scopes};
use crate::tree::same_name;

/// Only this many constructors and assignments of a class are searched, which keeps the time linear.
const MAX_SEARCHED: usize = 16;

/// Returns the name of the member that the declaration `here` works out, if it is in the body of `class`. For a
/// method such as `getPar`, that is `Par`.
pub(super) fn derived<'e, 'a>(
    scopes: &Scopes<'e, 'a>,
    here: ScopedExpr<'e, 'a>,
    class: Option<&'e Expr<'a>>,
) -> Option<Cow<'a, str>> {
    let class = class.filter(|class| ScopeId::of(class) == here.scope)?;
    let ExprKind::Assign { target, value, modifiers, .. } = &here.expr.kind else { return None };
    let ExprKind::Name(name) = target.kind else { return None };
    let is_method = value.as_function().is_some() && !modifiers.is_accessor;
    let without_get = ["get", "Get"].iter().find_map(|prefix| name.strip_prefix(prefix)).filter(|_| is_method);
    let member = Member { scopes, class, name: without_get.unwrap_or(name) };
    let value = here.child(value);
    let is_kept = match &value.expr.kind {
        ExprKind::Class(_) => true,
        ExprKind::Function(_) if is_method => value.children().all(|statement| member.is_all_it_returns(statement)),
        ExprKind::Function(function) => value.children().all(|it| member.is_passed_through(it, &function.parameters)),
        _ if modifiers.is_accessor => member.is_named_by(value),
        _ => member.is_kept_by_initializer(value),
    };
    (!is_kept).then(|| member.name.into())
}

/// Returns the names that a call to another constructor of `class`, or to that of its base, uses in a calculation.
pub(super) fn changed_in_delegation<'a>(
    scopes: &Scopes<'_, 'a>,
    call: &Call<'a>,
    class: Option<&Expr>,
) -> Vec<&'a str> {
    let callee = call.callee.last_name();
    let is_base = |class| scopes.base_names(class).any(|base| callee.split('<').next() == Some(&*base));
    let is_delegation =
        matches!(call.callee.kind, ExprKind::Name("this" | "super" | "base")) || class.is_some_and(is_base);
    let calculated = call.inputs().filter(|input| scopes.is_compiled && is_delegation && !input.is_reference());
    calculated.flat_map(names_in).collect()
}

fn names_in<'a>(expr: &Expr<'a>) -> Vec<&'a str> {
    match expr.kind {
        ExprKind::Name(name) => vec![name],
        _ => expr.children().into_iter().flat_map(names_in).collect(),
    }
}

/// One member of a class.
struct Member<'m, 'e, 'a> {
    scopes: &'m Scopes<'e, 'a>,
    class: &'e Expr<'a>,
    name: &'a str,
}

impl<'e, 'a> Member<'_, 'e, 'a> {
    /// Returns whether `here` is the member itself, its backing field, or a parameter of its name.
    fn is_named_by(&self, here: ScopedExpr<'e, 'a>) -> bool {
        // Go names the object by a variable of the method.
        let is_receiver = |base| self.scopes.variable(here.child(base)).is_some_and(|(scope, _)| scope == here.scope);
        match &here.expr.kind {
            ExprKind::Name(name) => *name == "field" || same_name(name, self.name),
            ExprKind::Index { base, .. } => {
                same_name(&here.expr.last_name(), self.name) && (base.is_this() || is_receiver(base))
            }
            _ => false,
        }
    }

    /// Returns whether a method's statement returns nothing but the member, or its object as a builder does.
    fn is_all_it_returns(&self, statement: ScopedExpr<'e, 'a>) -> bool {
        match &statement.expr.kind {
            ExprKind::Return(value) => value.is_this() || self.is_named_by(statement.child(value)),
            ExprKind::Other(_) => statement.children().all(|inner| self.is_all_it_returns(inner)),
            _ => true,
        }
    }

    /// Returns whether an accessor's statement only returns the member, or only stores one of the `parameters` in it.
    fn is_passed_through(&self, statement: ScopedExpr<'e, 'a>, parameters: &[&str]) -> bool {
        match &statement.expr.kind {
            ExprKind::Return(value) => self.is_named_by(statement.child(value)),
            ExprKind::Assign { target, value, mode: AssignMode::Set, .. } => {
                let is_parameter = matches!(value.kind, ExprKind::Name(name) if parameters.contains(&name));
                is_parameter && self.is_named_by(statement.child(target))
            }
            _ => false,
        }
    }

    /// Returns whether a field that starts as `value` ends up with the argument that was given for it.
    fn is_kept_by_initializer(&self, value: ScopedExpr<'e, 'a>) -> bool {
        if value.expr.is_unwritten() || self.is_named_by(value) {
            return true;
        }
        let constructors = self.scopes.members(self.class, CONSTRUCTOR).iter().take(MAX_SEARCHED);
        let parameters: Vec<_> =
            constructors.filter_map(|it| it.expr.as_function()).flat_map(|it| &it.parameters).copied().collect();
        let has_own_parameter = parameters.iter().any(|parameter| same_name(parameter, self.name));
        if names_in(value.expr).iter().any(|name| parameters.contains(name)) {
            return !has_own_parameter && matches!(value.expr.kind, ExprKind::Name(_));
        }
        !has_own_parameter || self.is_assigned_its_parameter()
    }

    /// Returns whether a statement stores the member's parameter, so that the initializer is only a default.
    fn is_assigned_its_parameter(&self) -> bool {
        let values = || self.scopes.members(self.class, self.name).iter().take(MAX_SEARCHED);
        // The assignment that a record's header implies is at the parameter itself, and an initializer replaces it.
        let is_implied = |at: usize| values().any(|it| it.expr.is_unwritten() && it.expr.span.start() == at);
        values().any(|&value| self.is_named_by(value) && !is_implied(value.expr.span.start()))
    }
}
