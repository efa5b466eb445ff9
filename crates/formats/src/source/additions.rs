//! Finds the lists that a compiled language fills one statement at a time, as in `levels.add(new Level(...))`.
//!
//! The values that the file adds to one variable go into the tree as one list. Control flow decides which of them the
//! game really adds, and the variable may hold other items too. That does not matter for a list of levels, since each
//! level stands by itself. It would matter for the rows of a board, so a list of rows or of points is left out.

use std::borrow::Cow;

use indexmap::IndexMap;

use super::ast::{AssignMode, Expr, ExprKind};
use super::built_ins::BuiltIn;
use super::evaluator::Evaluator;
use super::scopes::{ScopeId, ScopedExpr, Scopes, Variable};
use crate::error::SyntaxError;
use crate::source_text::Span;
use crate::tree::{Member, Node, Value};

/// A board with a wall around it has at least this many squares in a row.
const MIN_WIDTH: usize = 3;

/// The values that are added to each variable.
#[derive(Default)]
pub(super) struct Additions<'a>(IndexMap<Variable, FilledList<'a>>);

struct FilledList<'a> {
    name: Cow<'a, str>,
    /// The number of the root's members that come before the first addition.
    position: usize,
    /// The text from the first addition to the last.
    span: Span,
    items: Vec<Node<'a>>,
}

impl<'a> Additions<'a> {
    /// Records the value that `here` adds to a list or a map. Returns whether it is such a statement.
    pub fn record<'e>(
        &mut self,
        evaluator: &mut Evaluator<'e, 'a>,
        here: ScopedExpr<'e, 'a>,
        position: usize,
    ) -> Result<bool, SyntaxError> {
        let scopes = evaluator.scopes;
        let Some((list, value)) = addition(scopes, here).filter(|_| scopes.is_compiled) else { return Ok(false) };
        let span = here.expr.span;
        // A list such as `worlds.get(1)` has no variable, so no other statement is known to fill it too.
        let variable = scopes.variable(here.child(list)).unwrap_or((ScopeId::of(list), String::new()));
        let new = || FilledList { name: list.last_name(), position, span, items: Vec::new() };
        let filled = self.0.entry(variable).or_insert_with(new);
        filled.span = filled.span.join(span);
        filled.items.extend(evaluator.items(std::iter::once(here.child(value)))?);
        Ok(true)
    }

    /// Returns the root's `members`, with each list that may hold levels inserted where it is first added to.
    pub fn among(self, members: Vec<Member<'a>>) -> Vec<Member<'a>> {
        let holds_board = |list: &FilledList| list.items.iter().any(|item| item.find(&has_several_rows).is_some());
        let member = |list: FilledList<'a>| {
            (list.position, Member::new(list.name, Node::new(list.span, Value::List(list.items.into()))))
        };
        let lists = self.0.into_values().filter(holds_board).map(member);
        let mut all: Vec<_> = lists.chain(members.into_iter().enumerate()).collect();
        all.sort_by_key(|&(position, _)| position);
        all.into_iter().map(|(_, member)| member).collect()
    }
}

/// Returns the list and the value of `list.add(value)`, `list[index] = value` or `list += value`.
fn addition<'e, 'a>(scopes: &Scopes<'e, 'a>, here: ScopedExpr<'e, 'a>) -> Option<(&'e Expr<'a>, &'e Expr<'a>)> {
    match &here.expr.kind {
        ExprKind::Call(call) => match scopes.built_in(here, call)? {
            (BuiltIn::Insert, inputs) if inputs.len() > 1 => Some((inputs[0].expr, inputs.last()?.expr)),
            _ => None,
        },
        ExprKind::Assign { target, value, mode: AssignMode::Set, .. } => match &target.kind {
            ExprKind::Index { base, key } if !matches!(key.kind, ExprKind::Literal(Value::Text(_))) => {
                Some((base, value))
            }
            _ => None,
        },
        ExprKind::Assign { target, value, mode: AssignMode::Compound, .. } if scopes.built_ins.adds_lists => {
            let is_list = |assigned: &ScopedExpr| matches!(assigned.expr.kind, ExprKind::List(_));
            scopes.values(here.child(target)).first().is_some_and(is_list).then_some((target, value))
        }
        _ => None,
    }
}

/// Returns whether a value has two dimensions, so that it cannot be one row of a board or one point.
fn has_several_rows(value: &Node) -> bool {
    // A word such as `wall` is one square, and has neither a separator nor a run of one symbol.
    let is_text_row = |text: &str| {
        let symbols = Vec::from_iter(text.chars());
        symbols.windows(MIN_WIDTH).any(|run| run.contains(&' ') || run.iter().all(|&symbol| symbol == run[0]))
    };
    let is_row =
        |row: &Node| row.items().len() >= MIN_WIDTH || row.as_text().is_some_and(|it| is_text_row(it.as_str()));
    match value.as_text() {
        Some(text) => text.as_str().trim().contains(['\n', '|', '/']),
        None => value.items().len() > 1 && value.items().iter().any(is_row),
    }
}
