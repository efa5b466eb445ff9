//! Lowers the expressions and the statements that the compiled languages share.

use super::grammar::{Construct, Lowering, Results, is_among};
use super::types::Type;
use crate::source::ast::{AssignMode, Expr, ExprKind};
use crate::source::lower::{Syntax, children};
use crate::source_text::Span;
use crate::tree::{Tag, Value};

/// Lowers one node of any compiled language.
pub(super) fn lower<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let expr = match lowerer.file.constructs.get(node.kind()) {
        Some(&construct) => shared(lowerer, node, construct),
        None => (lowerer.file.grammar.lower)(lowerer, node),
    }?;
    Some(lowerer.unless_conditional(lowerer.span(node), expr))
}

fn shared<'a>(lowerer: &Lowering<'a, '_>, node: Syntax, construct: Construct) -> Option<Expr<'a>> {
    let span = lowerer.span(node);
    Some(match construct {
        Construct::Name => lowerer.name(node),
        Construct::Null => lowerer.literal(node, Value::Null),
        Construct::Boolean => lowerer.literal(node, Value::Boolean(lowerer.source(node) == "true")),
        Construct::Number => lowerer.typed_number(node).unwrap_or(Expr::unknown(span)),
        Construct::Character => lowerer.quoted(node, "'").unwrap_or(Expr::unknown(span)),
        Construct::String => lowerer.quoted(node, "\"").unwrap_or(Expr::unknown(span)),
        Construct::List => lowerer.make(node, ExprKind::List(lowerer.all_children(node))),
        Construct::Tuple => lowerer.make(node, ExprKind::List(lowerer.all_children(node))).tagged(Tag::Tuple),
        Construct::Spread => lowerer.make(node, ExprKind::Spread(lowerer.first_child(node)?.into())),
        Construct::First => lowerer.typed(*children(node).first()?, lowerer.expected_type(node)),
        Construct::Last => lowerer.expr(children(node).pop()?),
        Construct::Member => {
            let parts = children(node);
            let [base, .., key] = parts[..] else { return None };
            Expr::index(span, lowerer.expr(base), lowerer.name_as_string(key))
        }
        Construct::Subscript => {
            let [base, index] = children(node)[..] else { return None };
            Expr::index(span, lowerer.expr(base), lowerer.expr(index))
        }
        Construct::Binary => lowerer.concat(node, "+").or_else(|| lowerer.binary(node))?,
        Construct::Unary => unary(lowerer, node)?,
        Construct::Assignment => {
            let target = lowerer.field(node, "left")?;
            let of_type = lowerer.file.survey.variable(&target.last_name());
            lowerer.assigned(node, target, lowerer.typed(node.child_by_field_name("right")?, of_type))
        }
        Construct::Return => lowerer.sequence(node, lowerer.returned(children(node).pop()?)),
        Construct::Block => lowerer.make(node, ExprKind::Other(lowerer.statements(node))),
        Construct::Pattern => lowerer.bind(node, Expr::unknown(span)),
        Construct::Ignored => Expr::unknown(span),
    })
}

fn unary<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let span = lowerer.span(node);
    let operand = children(node).pop()?;
    let operator = node.children(&mut node.walk()).find(|child| !child.is_named())?;
    let is_postfix = operator.start_byte() > operand.start_byte();
    Some(match operator.kind() {
        "++" | "--" => Expr::assign(span, lowerer.expr(operand), Expr::unknown(span), AssignMode::Compound),
        "-" | "+" if operand.child_count() == 0 => lowerer.typed_number(node).unwrap_or(Expr::unknown(span)),
        "&" => lowerer.expr(operand),
        // Rust copies the array of a byte string with `*b"..."`.
        "*" if lowerer.source(operand).starts_with("b\"") => lowerer.expr(operand),
        // These only assert that the value is not null.
        "!" | "!!" if is_postfix => lowerer.expr(operand),
        _ => lowerer.make(node, ExprKind::Other(vec![lowerer.expr(operand)])),
    })
}

impl<'a> Lowering<'a, '_> {
    /// Returns `expr`, or an unknown value if a directive such as `#if` decides a part of it. `span` is its text.
    pub(super) fn unless_conditional(&self, span: Span, mut expr: Expr<'a>) -> Expr<'a> {
        let mut conditions = self.file.conditions.borrow_mut();
        let inside = Vec::from_iter(conditions.range(span.range()).copied());
        if inside.is_empty() {
            return expr;
        }
        inside.iter().for_each(|offset| _ = conditions.remove(offset));
        let value = match &mut expr.kind {
            ExprKind::Assign { value, .. } | ExprKind::Return(value) => value,
            _ => &mut expr,
        };
        if !matches!(value.kind, ExprKind::Function(_) | ExprKind::Class(_) | ExprKind::Other(_)) {
            *value = Expr::unknown(value.span);
        }
        expr
    }

    /// Lowers a node whose context gives it a type.
    pub(super) fn typed(&self, node: Syntax, of_type: Type<'a>) -> Expr<'a> {
        self.file.expected.replace((node.id(), of_type));
        self.expr(node)
    }

    /// Returns the type that [`typed`](Self::typed) was given for `node`. Lowering any child discards that type.
    pub(super) fn expected_type(&self, node: Syntax) -> Type<'a> {
        let (id, of_type) = &*self.file.expected.borrow();
        if *id == node.id() { of_type.clone() } else { Type::Unknown }
    }

    /// Runs `lower` with `node` as the block that new local variables are visible in.
    pub(super) fn in_block<T>(&self, node: Syntax, lower: impl FnOnce() -> T) -> T {
        let outer = self.file.block.replace(Some(self.span(node)));
        let lowered = lower();
        self.file.block.set(outer);
        lowered
    }

    /// Lowers the statements of a block.
    pub(super) fn statements(&self, block: Syntax) -> Vec<Expr<'a>> {
        self.in_block(block, || self.all_children(block))
    }

    /// Returns the only one of the `statements`, or else a node that holds them all.
    pub(super) fn sequence(&self, node: Syntax, statements: Vec<Expr<'a>>) -> Expr<'a> {
        match <[_; 1]>::try_from(statements) {
            Ok([only]) => only,
            Err(statements) => self.make(node, ExprKind::Other(statements)),
        }
    }

    /// Builds the assignment that `node` makes, with `=` or with an operator such as `+=`.
    pub(super) fn assigned(&self, node: Syntax, target: Expr<'a>, value: Expr<'a>) -> Expr<'a> {
        let is_plain = node.children(&mut node.walk()).any(|child| child.kind() == "=");
        let span = target.span;
        // A target such as `*pointer` or `(a, b)` may be any part of what it mentions.
        let target = if target.is_reference() { target } else { Expr::index(span, target, Expr::unknown(span)) };
        Expr::assign(self.span(node), target, value, if is_plain { AssignMode::Set } else { AssignMode::Compound })
    }

    /// Lowers `node` as the result of its function. Each branch of a `switch`, a `match` or an `if` is returned by
    /// itself, so that a board in any of them is in the tree.
    pub(super) fn returned(&self, node: Syntax) -> Vec<Expr<'a>> {
        let of_type = self.file.return_type.borrow().clone();
        self.branches(node, &of_type, &Expr::into_return)
    }

    /// Returns which children of `node` may be its value, if it chooses among them.
    pub(super) fn results_of(&self, node: Syntax) -> Option<Results> {
        let choices = self.file.grammar.choices;
        choices.iter().find(|(_, kinds)| is_among(kinds, node.kind())).map(|&(results, _)| results)
    }

    /// Lowers `node` to statements, and applies `deliver` to each expression that may be its value.
    pub(super) fn branches(
        &self,
        node: Syntax,
        of_type: &Type<'a>,
        deliver: &dyn Fn(Expr<'a>) -> Expr<'a>,
    ) -> Vec<Expr<'a>> {
        let Some(results) = self.results_of(node) else {
            let expr = self.typed(node, of_type.clone());
            let is_statement = matches!(expr.kind, ExprKind::Other(_) | ExprKind::Return(_) | ExprKind::Assign { .. });
            return vec![if is_statement { expr } else { deliver(expr) }];
        };
        let parts = children(node);
        let first_result = match results {
            Results::All => 0,
            Results::AfterFirst => 1,
            Results::LastWithoutSemicolon if self.source(node).ends_with(';') => parts.len(),
            Results::Last | Results::LastWithoutSemicolon => parts.len().saturating_sub(1),
        };
        let lower_part = |(index, &part)| match index < first_result {
            true => vec![self.expr(part)],
            false => self.branches(part, of_type, deliver),
        };
        let lowered = self.nested(|| self.in_block(node, || parts.iter().enumerate().flat_map(lower_part).collect()));
        let statements = lowered.unwrap_or_else(|| vec![self.report_too_deep(node)]);
        match results {
            Results::Last | Results::LastWithoutSemicolon => statements,
            Results::All | Results::AfterFirst => vec![self.make(node, ExprKind::Other(statements))],
        }
    }

    /// Lowers a call that has the fields `function` and `arguments`, and no keyword arguments.
    pub(super) fn plain_call(&self, node: Syntax) -> Option<Expr<'a>> {
        let arguments = node.child_by_field_name("arguments")?;
        Some(Expr::call(self.span(node), self.field(node, "function")?, self.all_children(arguments), Vec::new()))
    }

    /// Returns whether `callee` has one of the dotted `names` of the standard library.
    pub(super) fn is_standard(&self, callee: &Expr, names: &str) -> bool {
        let path = callee.path().filter(|path| !self.file.survey.defined.contains(path[0]));
        path.is_some_and(|path| is_among(names, &path.join(".")))
    }
}
