//! Lists the names that make a value unknown although it looks like a constant, so that a message can give the cause.

use super::ast::{Expr, ExprKind};
use super::scopes::{ScopeId, ScopedExpr, Scopes};
use crate::program::{UnknownCause, UnknownName};

/// Returns those names in file order. `text` is the whole file.
pub(super) fn find<'e, 'a>(statements: &'e [Expr<'a>], scopes: &Scopes<'e, 'a>, text: &str) -> Vec<UnknownName<'a>> {
    let mut found = Vec::new();
    let outermost = statements.iter().filter(|_| scopes.is_compiled);
    let mut pending: Vec<_> = outermost.map(|expr| ScopedExpr { expr, scope: ScopeId::FILE }).collect();
    while let Some(parent) = pending.pop() {
        for here in parent.children() {
            let ExprKind::Name(name) = here.expr.kind else {
                pending.push(here);
                continue;
            };
            let is_in_string = matches!(parent.expr.kind, ExprKind::Concat(_));
            if is_in_string && text[..here.expr.span.start()].ends_with('$') && scopes.is_undeclared(here) {
                found.push(UnknownName { value: parent.expr.span, name, cause: UnknownCause::Template });
            } else if scopes.is_ambiguous(here) {
                found.push(UnknownName { value: here.expr.span, name, cause: UnknownCause::Inheritance });
            }
        }
    }
    found.sort_by_key(|name| name.value.start());
    found
}
