//! Collects a program's outermost values into the root map of the document, each under the name that the code gives it.

use std::borrow::Cow;

use super::additions::Additions;
use super::ast::{AssignMode, Call, Expr, ExprKind};
use super::evaluator::Evaluator;
use super::scopes::{ScopeId, ScopedExpr};
use crate::error::SyntaxError;
use crate::source_text::Span;
use crate::tree::{ComputedKind, Member, Node, Value, same_name};

/// Returns the root map. A constant appears under its own name, and again inside every value that uses it. A literal
/// among the arguments of an unknown call does not appear, because the call may turn it into anything.
pub(super) fn outermost_values<'e, 'a>(
    statements: &'e [Expr<'a>],
    evaluator: &mut Evaluator<'e, 'a>,
) -> Result<Node<'a>, SyntaxError> {
    let mut collector = Collector { evaluator, members: Vec::new(), function: None, additions: Additions::default() };
    statements.iter().try_for_each(|expr| collector.statement(ScopedExpr { expr, scope: ScopeId::FILE }))?;
    Ok(Node::map(Span::at(0), collector.additions.among(collector.members)))
}

type Visited = Result<(), SyntaxError>;

struct Collector<'v, 'e, 'a> {
    evaluator: &'v mut Evaluator<'e, 'a>,
    members: Vec<Member<'a>>,
    /// The name of the enclosing function, which may be empty, or `None` outside any function.
    function: Option<Cow<'a, str>>,
    additions: Additions<'a>,
}

impl<'e, 'a> Collector<'_, 'e, 'a> {
    fn statement(&mut self, here: ScopedExpr<'e, 'a>) -> Visited {
        match &here.expr.kind {
            // An enum's member only names a square, even if it is called `GOAL` or `PLAYER`.
            ExprKind::Assign { modifiers, .. } if modifiers.is_enumerator => Ok(()),
            ExprKind::Assign { value, .. } if self.additions.record(self.evaluator, here, self.members.len())? => {
                self.visit_nested("".into(), here.child(value))
            }
            ExprKind::Assign { target, value, mode: AssignMode::Declare | AssignMode::Set, .. }
                if !has_computed_key(target) =>
            {
                self.add_outermost(target.last_name(), here.child(value))
            }
            ExprKind::Assign { value, .. } => self.visit_nested("".into(), here.child(value)),
            ExprKind::Return(value) => self.add_outermost(self.function.clone().unwrap_or_default(), here.child(value)),
            ExprKind::List(_) | ExprKind::Map(_) | ExprKind::Concat(_) => self.add_outermost("".into(), here),
            ExprKind::Call(call) => self.call(here, call),
            ExprKind::Function(_) | ExprKind::Class(_) => self.visit_nested("".into(), here),
            _ => here.children().try_for_each(|child| self.statement(child)),
        }
    }

    /// Handles a call whose result is discarded. It may still be a declared constructor, as in `addLevel(...)`.
    fn call(&mut self, here: ScopedExpr<'e, 'a>, call: &'e Call<'a>) -> Visited {
        if self.evaluator.scopes.is_constructor(&call.callee) && !call.inputs().all(Expr::is_reference) {
            self.add_outermost(call.callee.last_name(), here)
        } else {
            self.visit_nested("".into(), here)
        }
    }

    /// Evaluates `here` and adds it to the root under `name`, and then searches the functions inside it.
    fn add_outermost(&mut self, name: Cow<'a, str>, here: ScopedExpr<'e, 'a>) -> Visited {
        // An alias of an existing value adds nothing to the tree.
        if !here.expr.is_reference() && !here.expr.is_unwritten() {
            let node = self.evaluator.value(here)?;
            self.keep(name.clone(), node);
        }
        self.visit_nested(name, here)
    }

    /// Adds a value to the root, unless it cannot be level data. A function's variables are mostly the state of play,
    /// so only its strings, lists and maps are kept.
    fn keep(&mut self, key: Cow<'a, str>, node: Node<'a>) {
        let is_wanted = match &node.value {
            Value::Null | Value::Boolean(_) => false,
            Value::Computed(computed) if computed.computed_kind == ComputedKind::Function => false,
            Value::Number(_) | Value::Computed(_) => self.function.is_none(),
            _ => true,
        };
        self.members.extend(is_wanted.then(|| Member::new(key, node)));
    }

    /// Visits the statements of the functions and the classes that are nested in `here`.
    fn visit_nested(&mut self, name: Cow<'a, str>, here: ScopedExpr<'e, 'a>) -> Visited {
        match &here.expr.kind {
            // The grammar may have misread the literals of a function that has a syntax error.
            ExprKind::Function(function) if function.has_syntax_error => Ok(()),
            ExprKind::Function(_) => {
                let outer = self.function.replace(name);
                here.children().try_for_each(|child| self.statement(child))?;
                self.function = outer;
                Ok(())
            }
            ExprKind::Class(_) => self.class(name, here),
            ExprKind::Assign { .. } | ExprKind::Return(_) => self.statement(here),
            ExprKind::Call(call) => {
                self.visit_nested(name, here.child(&call.callee))?;
                self.additions.record(self.evaluator, here, self.members.len())?;
                let is_built_in = self.evaluator.scopes.built_in(here, call).is_some();
                call.inputs().try_for_each(|input| self.argument(here.child(input), is_built_in))
            }
            _ => here.children().try_for_each(|child| self.visit_nested(name.clone(), child)),
        }
    }

    /// Visits an argument of a call. What the callback of a built-in returns is already a part of that call's value, so
    /// it is not collected again. Any other callback may wrap a whole module, and is searched in full.
    fn argument(&mut self, here: ScopedExpr<'e, 'a>, is_of_built_in: bool) -> Visited {
        match here.expr.as_function().map(|function| &function.body[..]) {
            Some([Expr { kind: ExprKind::Return(returned), .. }]) if is_of_built_in => {
                self.visit_nested("".into(), here.child(returned))
            }
            _ => self.visit_nested("".into(), here),
        }
    }

    /// Visits a class. If it has a positive `par`, the class is one level, so its constants are grouped into one map.
    fn class(&mut self, name: Cow<'a, str>, here: ScopedExpr<'e, 'a>) -> Visited {
        let first = self.members.len();
        here.children().try_for_each(|child| self.statement(child))?;
        let is_par =
            |member: &Member| same_name(&member.key, "par") && member.node.whole_number().is_some_and(|par| par > 0);
        if self.members[first..].iter().any(is_par) {
            let own = self.members.split_off(first);
            self.members.push(Member::new(name, Node::map(here.expr.span, own)));
        }
        Ok(())
    }
}

/// Returns whether the target has a computed key, as `levels[index]` does.
fn has_computed_key(target: &Expr) -> bool {
    matches!(&target.kind, ExprKind::Index { key, .. } if key.as_key().is_none())
}
