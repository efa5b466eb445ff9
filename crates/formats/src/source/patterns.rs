//! Lowers what binds several names at once: destructuring, loops and parameters.
//!
//! The whole value is bound to a hidden name, which is the pattern's own text. Each name in the pattern is then bound
//! to a part of that, so `const {rows} = level` becomes `hidden = level` and `rows = hidden.rows`.

use super::expr::{Assignment, Expr, Form, Function};
use super::lower::{Lowerer, Syntax, children};
use crate::limits::MAX_CODE_DEPTH;
use crate::tree::Value;

/// One step from a value to a part of it.
#[derive(Clone, Copy)]
enum Step<'t> {
    Key(Syntax<'t>),
    Index(usize),
    Unknown,
}

/// Whether the node is a name or a member, and no pattern.
fn is_single_target(node: Syntax) -> bool {
    let kind = node.kind();
    let is_list = matches!(kind, "variable_list" | "expression_list" | "tuple" | "list" | "array" | "object");
    kind == "shorthand_property_identifier_pattern" || !is_list && !kind.contains("pattern")
}

fn is_rest(node: Syntax) -> bool {
    ["rest", "splat", "vararg", "variadic", "keyword_separator"].iter().any(|word| node.kind().contains(word))
}

impl<'a> Lowerer<'a, '_> {
    /// Assigns `value` to a name, a member or a pattern. `how` applies to the names, since a member is always set.
    pub fn assign(&self, statement: Syntax, target: Syntax, value: Expr<'a>, how: Assignment) -> Expr<'a> {
        if is_single_target(target) {
            return self.assign_single(statement, target, value, how);
        }
        let hidden = Expr::assign(self.span(statement), self.name(target), value, Assignment::Declares);
        self.of(statement, Form::Other(std::iter::once(hidden).chain(self.unpack(statement, target, how)).collect()))
    }

    fn assign_single(&self, statement: Syntax, target: Syntax, value: Expr<'a>, how: Assignment) -> Expr<'a> {
        let is_name = target.kind().contains("identifier");
        let target = if is_name { self.name(target) } else { self.expr(target) };
        let how = if how == Assignment::Declares && !is_name { Assignment::Sets } else { how };
        Expr::assign(self.span(statement), target, value, how)
    }

    /// Lowers a node with the fields `left` and `right`.
    pub fn assignment(&self, node: Syntax, how: Assignment) -> Option<Expr<'a>> {
        Some(self.assign(node, node.child_by_field_name("left")?, self.field(node, "right")?, how))
    }

    /// Assigns a value that is not known, as `delete` and `with ... as` do.
    pub fn assign_unknown(&self, statement: Syntax, target: Syntax, how: Assignment) -> Expr<'a> {
        self.assign(statement, target, Expr::unknown(self.span(statement)), how)
    }

    /// Binds each target in `pattern` to its part of the hidden name. The parts take the span of `statement`, so that
    /// they have their values throughout it, even where the pattern is written last, as in a comprehension.
    fn unpack(&self, statement: Syntax, pattern: Syntax, how: Assignment) -> Vec<Expr<'a>> {
        let mut assignments = Vec::new();
        let mut pending = vec![(pattern, Vec::new())];
        while let Some((node, steps)) = pending.pop() {
            if steps.len() > MAX_CODE_DEPTH / 4 {
                return vec![self.refuse_depth(node)];
            }
            if is_single_target(node) {
                let hidden = Expr { span: self.span(statement), ..self.name(pattern) };
                let value = steps.iter().fold(hidden, |whole, &step| self.part(whole, step, statement));
                assignments.push(self.assign_single(node, node, value, how));
            } else if let Some(inner) = node.child_by_field_name("left").or(node.child_by_field_name("value")) {
                pending.push((inner, steps));
            } else {
                let parts = children(node);
                let has_rest = parts.iter().any(|&part| is_rest(part));
                let has_holes =
                    self.source(node).split(',').rev().skip(1).any(|it| it.trim_start_matches('[').trim().is_empty());
                for (index, part) in parts.into_iter().enumerate() {
                    let key = part.child_by_field_name("key").or(part.child_by_field_name("left")).unwrap_or(part);
                    let step = match node.kind() {
                        "object_pattern" if key.kind().contains("identifier") => Step::Key(key),
                        // Lua's loop gives each of its names a key or an item, with no list around them.
                        "variable_list" => {
                            pending.push((part, steps.clone()));
                            continue;
                        }
                        "object_pattern" => Step::Unknown,
                        _ if has_rest || has_holes || is_rest(node) => Step::Unknown,
                        _ => Step::Index(index),
                    };
                    pending.push((part, [&steps[..], &[step]].concat()));
                }
            }
        }
        assignments
    }

    fn part(&self, whole: Expr<'a>, step: Step, at: Syntax) -> Expr<'a> {
        let key = match step {
            Step::Key(key) => self.word(key),
            Step::Index(index) => self.literal(at, Value::Number(index.to_string().into())),
            Step::Unknown => Expr::unknown(self.span(at)),
        };
        Expr::part(self.span(at), whole, key)
    }

    /// Lowers a loop, whose variables stand for any item of `list`.
    pub fn each(&self, node: Syntax, pattern: Option<Syntax>, list: Option<Syntax>) -> Option<Expr<'a>> {
        let (pattern, list) = pattern.zip(list)?;
        let item = Expr::part(self.span(pattern), self.expr(list), Expr::unknown(self.span(pattern)));
        let mut parts = vec![self.assign(pattern, pattern, item, Assignment::Declares)];
        let rest = children(node).into_iter().filter(|part| part.start_byte() >= list.end_byte());
        parts.extend(rest.map(|part| self.expr(part)));
        Some(self.of(node, Form::Other(parts)))
    }

    /// Each parameter is a name or a pattern, or has one as its first child.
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
                prologue.extend(self.unpack(node, name, Assignment::Declares));
            }
            // A default may be a board, which is read under the function's name.
            let default = parameter.child_by_field_name("value").map(|value| self.expr(value));
            prologue.extend(
                default
                    .filter(|default| !default.children().is_empty() || default.as_key().is_some())
                    .map(Expr::into_return),
            );
        }
        let is_plain = !node.kind().contains("generator") && node.child(0).is_none_or(|first| first.kind() != "async");
        let positional = positional.unwrap_or(names.len());
        let function =
            Function { parameters: names, positional, prologue, body, is_plain, has_syntax_error: node.has_error() };
        self.of(node, Form::Function(function.into()))
    }

    /// Lowers `yield value`, which hands a value out without being what the call gives.
    pub fn yielded(&self, node: Syntax) -> Option<Expr<'a>> {
        Some(self.of(node, Form::Other(vec![self.first(node)?.into_return()])))
    }
}
