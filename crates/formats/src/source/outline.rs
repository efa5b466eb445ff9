//! A program's expressions with their parents, and where each of its names is used.

use std::collections::HashMap;

use super::expr::{Assignment, Expr, Form};
use super::lower::Privacy;
use super::scopes::{Scope, Scoped, Scopes};
use crate::paths;
use crate::source_text::Source;

/// The place of an expression in [`Outline::sites`].
pub(super) type SiteId = usize;

#[derive(Clone, Copy)]
pub(super) struct Site<'e, 'a> {
    pub here: Scoped<'e, 'a>,
    pub parent: Option<SiteId>,
}

pub(super) struct Outline<'e, 'a> {
    pub source: &'e Source,
    pub scopes: &'e Scopes<'e, 'a>,
    /// Every expression but the literal strings and numbers.
    pub sites: Vec<Site<'e, 'a>>,
    /// The uses of each name or dotted path. To be given a value is no use.
    uses: HashMap<(Scope, String), Vec<SiteId>>,
    privacy: Privacy,
    is_module: bool,
}

impl<'e, 'a> Outline<'e, 'a> {
    pub fn new(statements: &'e [Expr<'a>], scopes: &'e Scopes<'e, 'a>, source: &'e Source, privacy: Privacy) -> Self {
        let mut outline =
            Self { source, scopes, sites: Vec::new(), uses: HashMap::new(), privacy, is_module: is_module(source) };
        let top = |expr| Site { here: Scoped { expr, scope: Scope::FILE }, parent: None };
        let mut pending: Vec<_> = statements.iter().map(top).collect();
        while let Some(site) = pending.pop() {
            let id = outline.sites.len();
            outline.sites.push(site);
            if let Some(place) = scopes.place(site.here).filter(|_| !outline.is_target(id)) {
                outline.uses.entry(place).or_default().push(id);
            }
            let children = site.here.children().filter(|child| !matches!(child.expr.form, Form::Literal(_)));
            pending.extend(children.map(|here| Site { here, parent: Some(id) }));
        }
        outline
    }

    pub fn expr(&self, id: SiteId) -> &'e Expr<'a> {
        self.sites[id].here.expr
    }

    /// The site's parent, and that parent's form.
    pub fn parent(&self, id: SiteId) -> Option<(SiteId, &'e Form<'a>)> {
        self.sites[id].parent.map(|parent| (parent, &self.expr(parent).form))
    }

    pub fn is_at(&self, id: SiteId, expr: &Expr) -> bool {
        std::ptr::eq(self.expr(id), expr)
    }

    pub fn is_target(&self, id: SiteId) -> bool {
        matches!(self.parent(id), Some((_, Form::Assign { target, .. })) if self.is_at(id, target))
    }

    pub fn is_in_function(&self, id: SiteId) -> bool {
        let scope = self.sites[id].here.scope;
        scope != Scope::FILE && !self.scopes.is_class(scope)
    }

    pub fn uses_of(&self, name: Scoped) -> &[SiteId] {
        self.scopes.place(name).and_then(|place| self.uses.get(&place)).map_or(&[], Vec::as_slice)
    }

    /// Whether the assignment at `id` hands its value on, as the second one in `a = b = value` does.
    pub fn is_used_as_value(&self, id: SiteId) -> bool {
        !matches!(self.parent(id), None | Some((_, Form::Other(_) | Form::Function(_) | Form::Class(_))))
    }

    /// Whether the assignment at `id` declares a name that other files can reach only if this one hands it out.
    pub fn declares_private_name(&self, id: SiteId) -> bool {
        let Form::Assign { target, how: Assignment::Declares, .. } = &self.expr(id).form else { return false };
        match self.privacy {
            _ if self.is_used_as_value(id) => false,
            _ if self.sites[id].here.scope != Scope::FILE => self.is_in_function(id),
            Privacy::Unexported => self.is_module,
            Privacy::Local => true,
            Privacy::Underscore => target.last_name().starts_with('_'),
        }
    }
}

/// The names of a plain script are visible to every other script of its page.
fn is_module(source: &Source) -> bool {
    let is_of_module = |statement: &str| {
        ["import ", "export "].iter().any(|keyword| statement.trim_start().starts_with(keyword))
            || statement.starts_with("module.exports")
    };
    ["mjs", "cjs", "mts", "cts"].contains(&paths::extension(&source.path).as_str())
        || source.text.split(['\n', ';']).any(is_of_module)
}
