//! An index of a program's expressions, with each one's parent and the uses of each variable. A *site* is one
//! expression in this index.

use std::collections::HashMap;

use super::ast::{AssignMode, Expr, ExprKind};
use super::lower::Privacy;
use super::scopes::{ScopeId, ScopedExpr, Scopes, Variable};
use crate::paths;
use crate::source_text::Source;

/// An index into [`SiteIndex::sites`].
pub(super) type SiteId = usize;

#[derive(Clone, Copy)]
pub(super) struct Site<'e, 'a> {
    pub here: ScopedExpr<'e, 'a>,
    pub parent: Option<SiteId>,
}

pub(super) struct SiteIndex<'e, 'a> {
    pub source: &'e Source,
    pub scopes: &'e Scopes<'e, 'a>,
    /// Every expression, except for the scalar literals that are nested in another.
    pub sites: Vec<Site<'e, 'a>>,
    /// The sites that read each variable. The target of an assignment does not count.
    uses: HashMap<Variable, Vec<SiteId>>,
    privacy: Privacy,
    is_module: bool,
}

impl<'e, 'a> SiteIndex<'e, 'a> {
    pub fn new(statements: &'e [Expr<'a>], scopes: &'e Scopes<'e, 'a>, source: &'e Source, privacy: Privacy) -> Self {
        let mut index =
            Self { source, scopes, sites: Vec::new(), uses: HashMap::new(), privacy, is_module: is_module(source) };
        let top = |expr| Site { here: ScopedExpr { expr, scope: ScopeId::FILE }, parent: None };
        let mut pending: Vec<_> = statements.iter().map(top).collect();
        while let Some(site) = pending.pop() {
            let id = index.sites.len();
            index.sites.push(site);
            if let Some(variable) = scopes.variable(site.here).filter(|_| !index.is_target(id)) {
                index.uses.entry(variable).or_default().push(id);
            }
            let children = site.here.children().filter(|child| !matches!(child.expr.kind, ExprKind::Literal(_)));
            pending.extend(children.map(|here| Site { here, parent: Some(id) }));
        }
        index
    }

    pub fn expr(&self, id: SiteId) -> &'e Expr<'a> {
        self.sites[id].here.expr
    }

    /// Returns the site's parent, and the parent's kind.
    pub fn parent(&self, id: SiteId) -> Option<(SiteId, &'e ExprKind<'a>)> {
        self.sites[id].parent.map(|parent| (parent, &self.expr(parent).kind))
    }

    /// Returns whether the site is this very expression.
    pub fn is_at(&self, id: SiteId, expr: &Expr) -> bool {
        std::ptr::eq(self.expr(id), expr)
    }

    /// Returns whether the site is the target of an assignment.
    pub fn is_target(&self, id: SiteId) -> bool {
        matches!(self.parent(id), Some((_, ExprKind::Assign { target, .. })) if self.is_at(id, target))
    }

    pub fn is_in_function(&self, id: SiteId) -> bool {
        let scope = self.sites[id].here.scope;
        scope != ScopeId::FILE && !self.scopes.is_class(scope)
    }

    pub fn uses_of(&self, name: ScopedExpr) -> &[SiteId] {
        self.scopes.variable(name).and_then(|variable| self.uses.get(&variable)).map_or(&[], Vec::as_slice)
    }

    /// Returns whether the assignment at `id` is itself used as a value, as the second one in `a = b = value` is.
    pub fn is_used_as_value(&self, id: SiteId) -> bool {
        !matches!(self.parent(id), None | Some((_, ExprKind::Other(_) | ExprKind::Function(_) | ExprKind::Class(_))))
    }

    /// Returns whether the assignment at `id` declares a name that other files cannot reach unless this file exports
    /// it.
    pub fn declares_private_name(&self, id: SiteId) -> bool {
        let ExprKind::Assign { target, mode: AssignMode::Declare, modifiers, .. } = &self.expr(id).kind else {
            return false;
        };
        match self.privacy {
            _ if self.is_used_as_value(id) => false,
            Privacy::Modifier => modifiers.is_private || self.is_in_function(id),
            _ if self.sites[id].here.scope != ScopeId::FILE => self.is_in_function(id),
            Privacy::Unexported => self.is_module,
            Privacy::Local => true,
            Privacy::Underscore => target.last_name().starts_with('_'),
        }
    }
}

/// Returns whether a JavaScript file is a module. The top-level names of a plain script are visible to every other
/// script on its page.
fn is_module(source: &Source) -> bool {
    let is_of_module = |statement: &str| {
        ["import ", "export "].iter().any(|keyword| statement.trim_start().starts_with(keyword))
            || statement.starts_with("module.exports")
    };
    ["mjs", "cjs", "mts", "cts"].contains(&paths::extension(&source.path).as_str())
        || source.text.split(['\n', ';']).any(is_of_module)
}
