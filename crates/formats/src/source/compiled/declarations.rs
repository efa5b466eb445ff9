//! Lowers what binds a name: variables, loops, functions, classes and enums.

use super::grammar::Lowering;
use super::types::Type;
use crate::source::ast::{AssignMode, BASE_CLASS, CONSTRUCTOR, Expr, ExprKind, Function, MapEntry, Modifiers};
use crate::source::lower::{Syntax, children};
use crate::source_text::Span;
use crate::string::Text;
use crate::tree::Value;

#[derive(Clone, Copy)]
pub(super) struct Parameter<'t> {
    pub name: Syntax<'t>,
    pub default: Option<Syntax<'t>>,
    /// Whether the parameter collects the remaining arguments.
    pub is_rest: bool,
}

impl<'t> Parameter<'t> {
    pub fn named(name: Syntax<'t>) -> Self {
        Self { name, default: None, is_rest: false }
    }
}

impl<'a> Lowering<'a, '_> {
    /// Declares `name` in the current block.
    pub(super) fn declare(&self, name: Syntax, value: Expr<'a>, modifiers: Modifiers) -> Expr<'a> {
        let survey = &self.file.survey;
        let span = self.span(name).join(value.span);
        let is_number = matches!(value.kind, ExprKind::Literal(Value::Number(_)));
        let may_change = is_number && survey.borrowed.contains(self.source(name));
        let value = if may_change { Expr::unknown(value.span) } else { value };
        let is_private = modifiers.is_private && !survey.may_share_private_names;
        let modifiers = Modifiers { is_private, block: self.file.block.get(), ..modifiers };
        self.unless_conditional(span, Expr::declare(span, self.name(name), value, modifiers))
    }

    /// Declares a variable. In a function, each branch of a `switch` or an `if` counts as an assignment to it.
    pub(super) fn variable(
        &self,
        name: Syntax,
        value: Option<Syntax>,
        of_type: Type<'a>,
        modifiers: Modifiers,
    ) -> Expr<'a> {
        let unwritten = || self.declare(name, Expr::unwritten(self.span(name)), modifiers);
        let Some(value) = value else { return unwritten() };
        if self.file.block.get().is_none() || self.results_of(value).is_none() {
            return self.declare(name, self.typed(value, of_type), modifiers);
        }
        let assign = |branch: Expr<'a>| Expr::assign(branch.span, self.name(name), branch, AssignMode::Set);
        let statements = std::iter::once(unwritten()).chain(self.branches(value, &of_type, &assign));
        self.make(value, ExprKind::Other(statements.collect()))
    }

    /// Binds a name to `value`. In a pattern, each name is bound to a hidden variable that holds `value`, or to any
    /// part of that.
    pub(super) fn bind(&self, pattern: Syntax, value: Expr<'a>) -> Expr<'a> {
        let is_name = |node: Syntax| matches!(node.kind(), "identifier" | "shorthand_field_identifier");
        let mut statements = vec![self.declare(pattern, value, Modifiers::default())];
        let mut pending = children(pattern);
        while let Some(next) = pending.pop() {
            pending.extend(children(next));
            // A name with a capital is a type or a constant that the pattern tests for.
            if is_name(next) && !self.source(next).starts_with(char::is_uppercase) {
                let span = self.span(next);
                let part = Expr::index(span, self.name(pattern), Expr::unknown(span));
                let either = self.make(next, ExprKind::Other(vec![self.name(pattern), part]));
                statements.push(self.declare(next, either, Modifiers::default()));
            }
        }
        self.sequence(pattern, statements)
    }

    /// Binds `pattern` to any item of `list`.
    pub(super) fn bind_to_item(&self, pattern: Syntax, list: Syntax) -> Expr<'a> {
        let span = self.span(pattern);
        self.bind(pattern, Expr::index(span, self.expr(list), Expr::unknown(span)))
    }

    /// Lowers a loop over the items of `list`, whose body is what follows the list.
    pub(super) fn loop_over(&self, node: Syntax, pattern: Option<Syntax>, list: Option<Syntax>) -> Option<Expr<'a>> {
        let (pattern, list) = pattern.zip(list)?;
        let body = children(node).into_iter().filter(|part| part.start_byte() >= list.end_byte());
        let lower = || std::iter::once(self.bind_to_item(pattern, list)).chain(body.map(|it| self.expr(it))).collect();
        Some(self.make(node, ExprKind::Other(self.in_block(node, lower))))
    }

    /// Lowers a function, whose statements `body` returns.
    pub(super) fn function_of(
        &self,
        node: Syntax,
        parameters: &[Parameter],
        return_type: Type<'a>,
        body: impl FnOnce() -> Vec<Expr<'a>>,
    ) -> Expr<'a> {
        let outer_type = self.file.return_type.replace(return_type);
        let body = self.in_block(node, body);
        self.file.return_type.replace(outer_type);
        let positional = parameters.iter().take_while(|parameter| !parameter.is_rest);
        // A default value may be a board. Treating it as returned makes it appear in the tree.
        let defaults = parameters.iter().filter_map(|parameter| parameter.default);
        let function = Function {
            parameters: parameters.iter().map(|parameter| self.source(parameter.name)).collect(),
            positional: positional.clone().count(),
            required: positional.filter(|parameter| parameter.default.is_none()).count(),
            prologue: defaults.map(|default| self.expr(default).into_return()).collect(),
            body,
            returns_directly: true,
            has_syntax_error: node.has_error(),
        };
        self.make(node, ExprKind::Function(function.into()))
    }

    /// Lowers the body of a function, which is a block of statements or the expression that it returns.
    pub(super) fn function_body(&self, body: Option<Syntax>) -> Vec<Expr<'a>> {
        match body {
            Some(block) if matches!(block.kind(), "block" | "constructor_body" | "compound_statement") => {
                self.statements(block)
            }
            Some(value) => self.returned(value),
            None => Vec::new(),
        }
    }

    /// Declares `function` as a constructor of the enclosing class.
    pub(super) fn constructor(&self, function: Expr<'a>) -> Expr<'a> {
        let name = Expr::new(function.span.start_point(), ExprKind::Name(CONSTRUCTOR));
        Expr::declare(function.span, name, function, Modifiers::default())
    }

    /// Returns the members that the parameters in a class's header imply: a name for each, and the constructor.
    pub(super) fn primary_constructor(
        &self,
        list: Syntax,
        parameters: &[Parameter],
        body: impl FnOnce() -> Vec<Expr<'a>>,
    ) -> Vec<Expr<'a>> {
        let field = |it: &Parameter| self.variable(it.name, None, Type::Unknown, Modifiers::default());
        let constructor = self.constructor(self.function_of(list, parameters, Type::Unknown, body));
        parameters.iter().map(field).chain([constructor]).collect()
    }

    /// Lowers a class, whose members `body` returns.
    pub(super) fn class(&self, node: Syntax, body: impl FnOnce() -> Vec<Expr<'a>>) -> Expr<'a> {
        let outer = self.file.block.take();
        let members = body();
        self.file.block.set(outer);
        self.make(node, ExprKind::Class(members))
    }

    /// Declares that the enclosing class extends or implements a type. `node` starts with the type's dotted name, which
    /// any type arguments or constructor arguments follow.
    pub(super) fn base_class(&self, node: Syntax) -> Expr<'a> {
        /// A type with a longer path is taken to be in another file.
        const MAX_STEPS: usize = 8;
        let at = self.span(node).start_point();
        let dotted = self.source(node).split(|it: char| !it.is_alphanumeric() && !"_$.".contains(it)).next();
        let mut steps = dotted.unwrap_or_default().splitn(MAX_STEPS, '.');
        let first = Expr::new(at, ExprKind::Name(steps.next().unwrap_or_default()));
        declare_base(
            at,
            steps.fold(first, |base, step| Expr::index(at, base, Expr::text(Text::synthetic(step, at), at))),
        )
    }

    /// Declares that `class` may have members that the file does not show.
    pub(super) fn unknown_base_class(&self, class: Syntax) -> Expr<'a> {
        let at = self.span(class).start_point();
        declare_base(at, Expr::unwritten(at))
    }

    /// Declares a function or a class under the node's field `name`.
    pub(super) fn define(&self, node: Syntax, value: Expr<'a>, modifiers: Modifiers) -> Option<Expr<'a>> {
        Some(Expr::declare(self.span(node), self.name(node.child_by_field_name("name")?), value, modifiers))
    }

    /// Declares an enum's member, whose value is its own name.
    pub(super) fn named_enumerator(&self, name: Syntax, modifiers: Modifiers) -> Expr<'a> {
        self.declare(name, self.name_as_string(name), Modifiers { is_enumerator: true, is_hoisted: true, ..modifiers })
    }

    /// Declares the members of an enum, which have the fields `name` and `value`. They are numbers if any has a
    /// written value, and otherwise stand for their names.
    pub(super) fn enum_members(&self, body: Syntax, modifiers: Modifiers) -> Vec<Expr<'a>> {
        let parts = |it| Some((Syntax::child_by_field_name(&it, "name")?, it.child_by_field_name("value")));
        let members: Vec<_> = children(body).into_iter().filter_map(parts).collect();
        if members.iter().all(|(_, value)| value.is_none()) {
            return members.into_iter().map(|(name, _)| self.named_enumerator(name, modifiers)).collect();
        }
        // A member that a condition removes changes the numbers of those after it.
        let is_conditional = self.file.conditions.borrow().range(self.span(body).range()).next().is_some()
            || children(body).iter().any(|member| self.source(*member).starts_with("#[cfg"));
        let declare = |((name, _), entry): (_, MapEntry<'a>)| {
            let value = if is_conditional { Expr::unwritten(entry.value.span) } else { entry.value };
            self.declare(name, value, Modifiers { is_enumerator: true, is_hoisted: true, ..modifiers })
        };
        members.iter().copied().zip(self.enumerators(members.clone())).map(declare).collect()
    }

    /// Lowers a member of a Java or Kotlin enum that passes `arguments` to the enum's constructor. If that is a
    /// declared constructor, the member is the call's result. Otherwise it stands for its name.
    pub(super) fn enum_constant(
        &self,
        enumeration: Syntax,
        name: Syntax,
        (arguments, keywords): (Vec<Expr<'a>>, Vec<MapEntry<'a>>),
        member: Syntax,
    ) -> Vec<Expr<'a>> {
        let call = Expr::call(self.span(member), self.name(enumeration), arguments, keywords);
        if self.file.constructors.iter().any(|declared| declared == self.source(enumeration)) {
            return vec![self.declare(name, call, Modifiers::default())];
        }
        vec![self.named_enumerator(name, Modifiers::default()), call]
    }
}

fn declare_base(at: Span, base: Expr) -> Expr {
    let modifiers = Modifiers { is_qualified: true, ..Modifiers::default() };
    Expr::declare(at, Expr::new(at, ExprKind::Name(BASE_CLASS)), base, modifiers)
}

/// Returns the value that a lazy initializer such as `lazy { ... }` gives. Its statements count as load time.
pub(super) fn lazy_value(mut initializer: Expr) -> Expr {
    if let ExprKind::Function(function) = &mut initializer.kind
        && !function.has_syntax_error
        && matches!(function.body[..], [Expr { kind: ExprKind::Return(_), .. }])
        && let Some(Expr { kind: ExprKind::Return(value), .. }) = function.body.pop()
    {
        return *value;
    }
    let span = initializer.span;
    Expr::new(span, ExprKind::Other(vec![Expr::call(span, initializer, Vec::new(), Vec::new())]))
}
