//! A may-call graph, which decides whether a function may run while another scope does.
//!
//! Calls are matched to definitions by name alone, so the graph covers overloads and methods without knowing any type.
//! In a compiled language, naming a function counts as calling it, and an anonymous function may run where it is
//! written. A script mostly passes functions on as event handlers, so there only a call counts.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::ast::{Expr, ExprId, ExprKind};
use super::callee::INITIALIZERS;
use super::scopes::{ScopeId, ScopedExpr, Scopes};

/// One query follows at most this many edges, which keeps the analysis linear in the size of the file.
const MAX_EDGES: usize = 2000;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Vertex<'a> {
    Scope(ScopeId),
    /// Every function with this name.
    Function(Cow<'a, str>),
    /// The constructors of every class with this name.
    Class(Cow<'a, str>),
}

#[derive(Default)]
pub(super) struct CallGraph<'e, 'a> {
    callers: HashMap<Vertex<'a>, HashSet<Vertex<'a>>>,
    /// The functions that have each name, with the constructors of the classes that have it.
    definitions: HashMap<Cow<'a, str>, Vec<ScopedExpr<'e, 'a>>>,
    /// The functions that are in `definitions`.
    named: HashSet<ExprId>,
}

impl<'e, 'a> CallGraph<'e, 'a> {
    pub fn new(statements: &'e [Expr<'a>], scopes: &Scopes<'e, 'a>) -> Self {
        let mut graph = Self::default();
        let mut pending: Vec<_> = statements.iter().map(|expr| ScopedExpr { expr, scope: ScopeId::FILE }).collect();
        while let Some(here) = pending.pop() {
            graph.record(scopes, here);
            match &here.expr.kind {
                // A target is not a use of its name.
                ExprKind::Assign { target, value, .. } => {
                    pending.extend(here.child(target).children().chain([here.child(value)]))
                }
                _ => pending.extend(here.children()),
            }
        }
        graph
    }

    fn record(&mut self, scopes: &Scopes<'e, 'a>, here: ScopedExpr<'e, 'a>) {
        let caller = Vertex::Scope(here.scope);
        match &here.expr.kind {
            ExprKind::Assign { target, value, .. } => self.define(scopes, target.last_name(), here.child(value)),
            ExprKind::Map(entries) if !scopes.is_compiled => {
                for method in entries.iter().filter(|entry| entry.value.as_function().is_some()) {
                    let name = method.key.as_ref().and_then(Expr::as_key).unwrap_or_default();
                    self.define(scopes, name.to_owned().into(), here.child(&method.value));
                }
            }
            ExprKind::Call(call) => {
                let name = call.callee.last_name();
                let class = call.receiver().filter(|_| name == "new").map_or(name.clone(), Expr::last_name);
                self.add(Vertex::Class(class), caller.clone());
                self.add(Vertex::Function(name), caller);
            }
            ExprKind::Name(_) | ExprKind::Index { .. } if scopes.is_compiled => {
                self.add(Vertex::Function(here.expr.last_name()), caller)
            }
            ExprKind::Function(_) if scopes.is_compiled && !self.named.contains(&here.expr.id()) => {
                self.add_call(ScopeId::of(here.expr), here.scope)
            }
            ExprKind::Class(_) => self.add_call(ScopeId::of(here.expr), here.scope),
            _ => {}
        }
    }

    /// Records that `name` is given `value`, if that is a function or a class.
    fn define(&mut self, scopes: &Scopes<'e, 'a>, name: Cow<'a, str>, value: ScopedExpr<'e, 'a>) {
        let (vertex, functions) = match &value.expr.kind {
            _ if name.is_empty() => return,
            ExprKind::Function(_) => (Vertex::Function(name.clone()), vec![value]),
            ExprKind::Class(_) => {
                let class = Vertex::Class(name.clone());
                scopes.base_names(value.expr).for_each(|base| self.add(Vertex::Class(base), class.clone()));
                (class, INITIALIZERS.iter().flat_map(|it| scopes.members(value.expr, it)).copied().collect())
            }
            _ => return,
        };
        for function in functions {
            self.add(Vertex::Scope(ScopeId::of(function.expr)), vertex.clone());
            self.named.insert(function.expr.id());
            self.definitions.entry(name.clone()).or_default().push(function);
        }
    }

    fn add(&mut self, callee: Vertex<'a>, caller: Vertex<'a>) {
        self.callers.entry(callee).or_default().insert(caller);
    }

    /// Records that the statements of `caller` may run those of `callee`.
    pub fn add_call(&mut self, callee: ScopeId, caller: ScopeId) {
        self.add(Vertex::Scope(callee), Vertex::Scope(caller));
    }

    /// Returns the functions that a call of `name` may run.
    pub fn definitions(&self, name: &str) -> &[ScopedExpr<'e, 'a>] {
        self.definitions.get(name).map_or(&[], Vec::as_slice)
    }

    /// Returns whether `scope` may run as a part of any of the scopes `outer`. A query that is cut short says that it
    /// may, so that the statements of `scope` are checked.
    pub fn may_run_during(&self, scope: ScopeId, outer: &HashSet<ScopeId>) -> bool {
        let start = Vertex::Scope(scope);
        let mut seen = HashSet::from([&start]);
        let mut pending = vec![&start];
        let mut edges = 0;
        while let Some(vertex) = pending.pop() {
            let callers = self.callers.get(vertex);
            edges += callers.map_or(0, HashSet::len);
            if edges > MAX_EDGES || matches!(vertex, Vertex::Scope(scope) if outer.contains(scope)) {
                return true;
            }
            pending.extend(callers.into_iter().flatten().filter(|&caller| seen.insert(caller)));
        }
        false
    }
}
