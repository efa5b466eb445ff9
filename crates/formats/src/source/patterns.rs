//! Lowers the constructs that bind names: assignments, destructuring patterns, loops and parameters.
//!
//! Destructuring is desugared through a hidden variable, whose name is the pattern's own text. Each name in the pattern
//! is then bound to a part of that variable, so `const {rows} = level` becomes `hidden = level` and
//! `rows = hidden.rows`.

use super::ast::{AssignMode, Expr, ExprKind, Function};
use super::lower::{Lowerer, Syntax, children};
use crate::limits::MAX_CODE_DEPTH;
use crate::tree::Value;

/// Each level of a pattern adds a level to the AST, so a pattern may take only a share of the depth limit.
const MAX_PATTERN_DEPTH: usize = MAX_CODE_DEPTH / 4;

/// One step from a destructured value to a part of it.
#[derive(Clone, Copy)]
enum PatternStep<'t> {
    Key(Syntax<'t>),
    Index(usize),
    Unknown,
}

/// Returns whether the node is a name or a member access, as opposed to a pattern.
fn is_single_target(node: Syntax) -> bool {
    let kind = node.kind();
    let is_list = matches!(kind, "variable_list" | "expression_list" | "tuple" | "list" | "array" | "object");
    kind == "shorthand_property_identifier_pattern" || !is_list && !kind.contains("pattern")
}

/// Returns whether the node collects the remaining items or ends the positional parameters, as `...rest` and `*args`
/// do.
fn is_rest(node: Syntax) -> bool {
    ["rest", "splat", "vararg", "variadic", "keyword_separator"].iter().any(|word| node.kind().contains(word))
}

impl<'a> Lowerer<'a, '_> {
    /// Assigns `value` to a name, a member or a pattern. `mode` applies to the names, but a member is never declared,
    /// only set.
    pub fn assign(&self, statement: Syntax, target: Syntax, value: Expr<'a>, mode: AssignMode) -> Expr<'a> {
        if is_single_target(target) {
            return self.assign_single(statement, target, value, mode);
        }
        let hidden = Expr::assign(self.span(statement), self.name(target), value, AssignMode::Declare);
        self.make(
            statement,
            ExprKind::Other(std::iter::once(hidden).chain(self.unpack(statement, target, mode)).collect()),
        )
    }

    fn assign_single(&self, statement: Syntax, target: Syntax, value: Expr<'a>, mode: AssignMode) -> Expr<'a> {
        let is_name = target.kind().contains("identifier");
        let target = if is_name { self.name(target) } else { self.expr(target) };
        let mode = if mode == AssignMode::Declare && !is_name { AssignMode::Set } else { mode };
        Expr::assign(self.span(statement), target, value, mode)
    }

    /// Lowers an assignment node that has the fields `left` and `right`.
    pub fn assignment(&self, node: Syntax, mode: AssignMode) -> Option<Expr<'a>> {
        Some(self.assign(node, node.child_by_field_name("left")?, self.field(node, "right")?, mode))
    }

    /// Assigns a value that is not known, as `delete` and `with ... as` do.
    pub fn assign_unknown(&self, statement: Syntax, target: Syntax, mode: AssignMode) -> Expr<'a> {
        self.assign(statement, target, Expr::unknown(self.span(statement)), mode)
    }

    /// Binds each target in `pattern` to its part of the hidden variable. The parts get the span of the whole
    /// `statement`, so that the names count as defined throughout it, even where the pattern comes last, as in a
    /// comprehension.
    fn unpack(&self, statement: Syntax, pattern: Syntax, mode: AssignMode) -> Vec<Expr<'a>> {
        let mut assignments = Vec::new();
        let mut pending = vec![(pattern, Vec::new())];
        while let Some((node, steps)) = pending.pop() {
            if steps.len() > MAX_PATTERN_DEPTH {
                return vec![self.report_too_deep(node)];
            }
            if is_single_target(node) {
                let hidden = Expr { span: self.span(statement), ..self.name(pattern) };
                let value = steps.iter().fold(hidden, |whole, &step| self.part(whole, step, statement));
                assignments.push(self.assign_single(node, node, value, mode));
            } else if let Some(inner) = node.child_by_field_name("left").or(node.child_by_field_name("value")) {
                pending.push((inner, steps));
            } else {
                let parts = children(node);
                let has_rest = parts.iter().any(|&part| is_rest(part));
                // A hole, as in `[, second]`, has no node, so the parts after it have unknown positions.
                let has_holes =
                    self.source(node).split(',').rev().skip(1).any(|it| it.trim_start_matches('[').trim().is_empty());
                for (index, part) in parts.into_iter().enumerate() {
                    let key = part.child_by_field_name("key").or(part.child_by_field_name("left")).unwrap_or(part);
                    let step = match node.kind() {
                        "object_pattern" if key.kind().contains("identifier") => PatternStep::Key(key),
                        // Lua's `for` binds each name directly to a key or an item, without a list to destructure.
                        "variable_list" => {
                            pending.push((part, steps.clone()));
                            continue;
                        }
                        "object_pattern" => PatternStep::Unknown,
                        _ if has_rest || has_holes || is_rest(node) => PatternStep::Unknown,
                        _ => PatternStep::Index(index),
                    };
                    pending.push((part, [&steps[..], &[step]].concat()));
                }
            }
        }
        assignments
    }

    fn part(&self, whole: Expr<'a>, step: PatternStep, at: Syntax) -> Expr<'a> {
        let key = match step {
            PatternStep::Key(key) => self.name_as_string(key),
            PatternStep::Index(index) => self.literal(at, Value::Number(index.to_string().into())),
            PatternStep::Unknown => Expr::unknown(self.span(at)),
        };
        Expr::index(self.span(at), whole, key)
    }

    /// Lowers a for-each loop. Its variable is bound to `list[?]`, an index with an unknown key, which stands for any
    /// item.
    pub fn for_each(&self, node: Syntax, pattern: Option<Syntax>, list: Option<Syntax>) -> Option<Expr<'a>> {
        let (pattern, list) = pattern.zip(list)?;
        let item = Expr::index(self.span(pattern), self.expr(list), Expr::unknown(self.span(pattern)));
        let mut parts = vec![self.assign(pattern, pattern, item, AssignMode::Declare)];
        let rest = children(node).into_iter().filter(|part| part.start_byte() >= list.end_byte());
        parts.extend(rest.map(|part| self.expr(part)));
        Some(self.make(node, ExprKind::Other(parts)))
    }

    /// Lowers a function whose `body` is already lowered. Each parameter node is a name or a pattern, or has one as its
    /// first child.
    pub fn function(&self, node: Syntax, parameters: &[Syntax], body: Vec<Expr<'a>>) -> Expr<'a> {
        let mut names = Vec::new();
        let mut positional = None;
        let mut prologue = Vec::new();
        for &parameter in parameters.iter().filter(|parameter| parameter.kind() != "positional_separator") {
            let inner = parameter.child_by_field_name("pattern").or(children(parameter).first().copied());
            let name = inner.filter(|_| parameter.kind().contains("parameter")).unwrap_or(parameter);
            if is_rest(parameter) || is_rest(name) {
                positional.get_or_insert(names.len());
            }
            names.push(self.source(name));
            if !is_single_target(name) {
                prologue.extend(self.unpack(node, name, AssignMode::Declare));
            }
            // A default value may be a board. Treating it as returned makes it appear in the tree under the function's
            // name.
            let default = parameter.child_by_field_name("value").map(|value| self.expr(value));
            let may_be_board = |default: &Expr| !default.children().is_empty() || default.as_key().is_some();
            prologue.extend(default.filter(may_be_board).map(Expr::into_return));
        }
        let returns_directly =
            !node.kind().contains("generator") && node.child(0).is_none_or(|first| first.kind() != "async");
        let positional = positional.unwrap_or(names.len());
        let function = Function {
            parameters: names,
            positional,
            required: 0,
            prologue,
            body,
            returns_directly,
            has_syntax_error: node.has_error(),
        };
        self.make(node, ExprKind::Function(function.into()))
    }

    /// Lowers `yield value`. The value leaves the function, but the wrapper keeps it from being taken for the call's
    /// result.
    pub fn yielded(&self, node: Syntax) -> Option<Expr<'a>> {
        Some(self.make(node, ExprKind::Other(vec![self.first_child(node)?.into_return()])))
    }
}
