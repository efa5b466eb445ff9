//! Lowers tree-sitter's concrete syntax tree to the [AST](super::ast). This module has the driver and the helpers that
//! all languages share.

use std::cell::Cell;
use std::collections::HashSet;

use super::ast::{AssignMode, Expr, ExprKind, MapEntry};
use super::built_ins::BuiltIns;
use super::parse;
use crate::error::SyntaxError;
use crate::limits::MAX_CODE_DEPTH;
use crate::source_text::Span;
use crate::string::Text;
use crate::tree::{Tag, Value};

/// A node of the concrete syntax tree.
pub(super) type Syntax<'t> = tree_sitter::Node<'t>;

/// Everything that is specific to one scripting language.
pub(super) struct FrontEnd {
    pub tree_sitter: fn() -> tree_sitter::Language,
    /// Lowers one node. Returns `None` if the AST has no counterpart for the node, in which case its children are
    /// lowered.
    pub lower: for<'a> fn(&Lowerer<'a, '_>, Syntax) -> Option<Expr<'a>>,
    pub built_ins: BuiltIns,
    /// The index of a list's first item.
    pub first_index: usize,
    pub privacy: Privacy,
}

/// The rule that makes a top-level name invisible to other files.
#[derive(Clone, Copy)]
pub(super) enum Privacy {
    /// The file is a module and does not export the name.
    Unexported,
    /// The name is declared as `local`.
    Local,
    /// The name starts with an underscore.
    Underscore,
    /// The declaration's [`Modifiers`](super::ast::Modifiers) say so.
    Modifier,
}

#[derive(Default)]
pub(super) struct Lowered<'a> {
    pub statements: Vec<Expr<'a>>,
    pub comments: Vec<Span>,
    pub structs: Vec<StructLiteral<'a>>,
    /// The offsets of the members that are set after a constructor has run.
    pub late_members: HashSet<usize>,
}

/// What a compiled language says about a map literal that builds a struct or an object.
pub(super) struct StructLiteral<'a> {
    /// The name of the literal's type, which is empty if it has none.
    pub type_name: &'a str,
    /// The offset of the first entry. It identifies the literal even in a copy, which has a span of its own.
    pub first_field: usize,
    /// The whole-number fields that the literal leaves out and could set.
    pub omitted: Vec<&'a str>,
}

/// Parses and lowers `text`, which starts at the offset `start` in its file.
pub(super) fn text<'a>(text: &'a str, start: usize, front_end: &FrontEnd) -> Result<Lowered<'a>, SyntaxError> {
    let is_function = |node: Syntax| node.child_by_field_name("parameters").is_some();
    let tree = parse::tree(text, start, &(front_end.tree_sitter)(), &is_function)?;
    let lowerer = Lowerer::new(text, start, front_end.lower, &());
    let statements = lowerer.descendants(tree.root_node());
    let comments = parse::comments(&tree).into_iter().map(|it| Span::new(start + it.start..start + it.end)).collect();
    lowerer.check_depth().map(|()| Lowered { statements, comments, ..Lowered::default() })
}

/// A function that lowers one node, as [`FrontEnd::lower`] describes.
type LowerNode<'a, S> = fn(&Lowerer<'a, '_, S>, Syntax) -> Option<Expr<'a>>;

/// The state for lowering one text. A helper that returns an `Option` returns `None` if the node lacks the expected
/// children.
pub(super) struct Lowerer<'a, 'l, S = ()> {
    text: &'a str,
    /// The offset of `text` in its file, which is not 0 for a script in a web page.
    start: usize,
    lower: LowerNode<'a, S>,
    /// What the language needs to know about the rest of the file.
    pub file: &'l S,
    depth: Cell<usize>,
    /// The offset of the first expression that was nested too deeply.
    too_deep: Cell<Option<usize>>,
}

/// Returns the named children of `node`, without the comments.
pub(super) fn children(node: Syntax) -> Vec<Syntax> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra() || child.is_error()).collect()
}

impl<'a, 'l, S> Lowerer<'a, 'l, S> {
    pub fn new(text: &'a str, start: usize, lower: LowerNode<'a, S>, file: &'l S) -> Self {
        Self { text, start, lower, file, depth: Cell::new(0), too_deep: Cell::new(None) }
    }

    /// Fails if any expression was nested too deeply.
    pub fn check_depth(&self) -> Result<(), SyntaxError> {
        self.too_deep.get().map_or(Ok(()), |at| Err(SyntaxError::too_deep(at)))
    }

    pub fn span(&self, node: Syntax) -> Span {
        Span::new(self.start + node.start_byte()..self.start + node.end_byte())
    }

    /// Returns the text of `node`.
    pub fn source(&self, node: Syntax) -> &'a str {
        &self.text[node.byte_range()]
    }

    pub fn make(&self, node: Syntax, kind: ExprKind<'a>) -> Expr<'a> {
        Expr::new(self.span(node), kind)
    }

    /// Lowers a node that has a counterpart in the AST.
    pub fn try_lower(&self, node: Syntax) -> Option<Expr<'a>> {
        self.nested(|| (self.lower)(self, node)).unwrap_or_else(|| Some(self.report_too_deep(node)))
    }

    /// Runs one step of a recursion over the tree, unless that would exceed the limit on depth.
    pub fn nested<T>(&self, step: impl FnOnce() -> T) -> Option<T> {
        if self.depth.get() >= MAX_CODE_DEPTH {
            return None;
        }
        self.depth.set(self.depth.get() + 1);
        let result = step();
        self.depth.set(self.depth.get() - 1);
        Some(result)
    }

    /// Records that `node` is nested too deeply, which fails the whole file, and returns a placeholder.
    pub fn report_too_deep(&self, node: Syntax) -> Expr<'a> {
        self.too_deep.set(self.too_deep.get().or(Some(self.span(node).start())));
        Expr::unknown(self.span(node))
    }

    /// Lowers any node. One without a counterpart in the AST becomes [`ExprKind::Other`].
    pub fn expr(&self, node: Syntax) -> Expr<'a> {
        self.try_lower(node).unwrap_or_else(|| self.make(node, ExprKind::Other(self.descendants(node))))
    }

    /// Lowers the outermost descendants of `node` that have a counterpart in the AST. The walk is iterative, so a long
    /// `else if` chain cannot overflow the stack.
    pub fn descendants(&self, node: Syntax) -> Vec<Expr<'a>> {
        let mut found = Vec::new();
        let mut pending = Vec::from_iter(children(node).into_iter().rev());
        while let Some(next) = pending.pop() {
            match self.try_lower(next) {
                Some(expr) => found.push(expr),
                None => pending.extend(children(next).into_iter().rev()),
            }
        }
        found
    }

    /// Lowers the child that the grammar labels `name`.
    pub fn field(&self, node: Syntax, name: &str) -> Option<Expr<'a>> {
        node.child_by_field_name(name).map(|child| self.expr(child))
    }

    pub fn first_child(&self, node: Syntax) -> Option<Expr<'a>> {
        children(node).first().map(|&child| self.expr(child))
    }

    pub fn all_children(&self, node: Syntax) -> Vec<Expr<'a>> {
        children(node).into_iter().map(|child| self.expr(child)).collect()
    }

    pub fn name(&self, node: Syntax) -> Expr<'a> {
        self.make(node, ExprKind::Name(self.source(node)))
    }

    /// Lowers an identifier to a string literal, as for the key in `level.par`.
    pub fn name_as_string(&self, node: Syntax) -> Expr<'a> {
        let span = self.span(node);
        Expr::text(Text::verbatim(self.source(node), span.start()), span)
    }

    pub fn literal(&self, node: Syntax, value: Value<'a>) -> Expr<'a> {
        self.make(node, ExprKind::Literal(value))
    }

    /// Lowers a number literal, which may have a sign.
    pub fn number(&self, node: Syntax) -> Option<Expr<'a>> {
        let spelling = self.source(node);
        let has_digit_first = spelling.trim_start_matches(['-', '+', '.']).starts_with(|it: char| it.is_ascii_digit());
        Value::number(spelling).filter(|_| has_digit_first).map(|number| self.literal(node, number))
    }

    pub fn entry(&self, node: Syntax, key: Option<Expr<'a>>, value: Expr<'a>) -> MapEntry<'a> {
        MapEntry { start: self.span(node).start(), key, value }
    }

    /// Flattens a chain of the concatenation `operator`, however long. Returns `None` if `node` has another operator.
    pub fn concat(&self, node: Syntax, operator: &str) -> Option<Expr<'a>> {
        let mut terms = Vec::new();
        let mut pending = vec![node];
        while let Some(next) = pending.pop() {
            let has_operator = || next.children(&mut next.walk()).any(|child| child.kind() == operator);
            let operands = next.child_by_field_name("left").zip(next.child_by_field_name("right"));
            match operands.filter(|_| next.kind() == node.kind() && has_operator()) {
                Some((left, right)) => pending.extend([right, left]),
                None if next == node => return None,
                None => terms.push(self.expr(next)),
            }
        }
        Some(self.make(node, ExprKind::Concat(terms)))
    }

    /// Lowers a binary operator.
    pub fn binary(&self, node: Syntax) -> Option<Expr<'a>> {
        let [left, right] = children(node)[..] else { return None };
        // A long chain of operators is never a value that matters, and lowering it would take a stack frame for each
        // operator.
        if left.kind() == node.kind() && children(left).first().is_some_and(|inner| inner.kind() == node.kind()) {
            return None;
        }
        let operator = self.text[left.end_byte()..right.start_byte()].trim();
        Some(self.make(node, ExprKind::Binary { operator, operands: [self.expr(left), self.expr(right)].into() }))
    }

    /// Builds `this.name = name`, which a record's constructor implies for each parameter.
    pub fn store(&self, name: Syntax) -> Expr<'a> {
        let field = Expr::index(self.span(name), self.make(name, ExprKind::Name("this")), self.name_as_string(name));
        Expr::assign(self.span(name), field, self.name(name), AssignMode::Set)
    }

    /// Binds the name `local` to the import with the dotted name `imported`.
    pub fn import(&self, local: Syntax, imported: String) -> Expr<'a> {
        let value = self.make(local, ExprKind::Import(imported));
        Expr::assign(self.span(local), self.name(local), value, AssignMode::Declare)
    }

    /// Returns a declaration of `value` if `node` has a `name` field, and otherwise `value` itself.
    pub fn declare_if_named(&self, node: Syntax, value: Expr<'a>) -> Expr<'a> {
        match node.child_by_field_name("name") {
            Some(name) => Expr::assign(self.span(node), self.name(name), value, AssignMode::Declare),
            None => value,
        }
    }

    /// Lowers the members of an enum, given the name and any explicit value of each. A member without a value gets the
    /// previous value plus one.
    pub fn enumerators(&self, members: Vec<(Syntax, Option<Syntax>)>) -> Vec<MapEntry<'a>> {
        let mut next = Some(0);
        let mut entries = Vec::new();
        for (name, stated) in members {
            let counted = next.map(|number: i64| self.literal(name, Value::Number(number.to_string().into())));
            let value = stated.map(|value| self.expr(value)).or(counted).unwrap_or(Expr::unknown(self.span(name)));
            let number = value.as_key().filter(|_| value.tag != Tag::Character);
            next = number.and_then(|number| number.parse::<i64>().ok()?.checked_add(1));
            entries.push(self.entry(name, Some(self.name_as_string(name)), value));
        }
        entries
    }
}
