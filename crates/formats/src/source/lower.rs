//! What the languages share in lowering tree-sitter's tree.

use std::cell::Cell;

use super::built_ins::BuiltIns;
use super::expr::{Assignment, Entry, Expr, Form};
use super::parse;
use crate::error::SyntaxError;
use crate::limits::MAX_CODE_DEPTH;
use crate::source_text::Span;
use crate::string::Text;
use crate::tree::Value;

pub(super) type Syntax<'t> = tree_sitter::Node<'t>;

/// All that makes a language known.
pub(super) struct Grammar {
    pub tree_sitter: fn() -> tree_sitter::Language,
    /// `None` for a node that is none of the forms, though its children may be.
    pub lower: for<'a> fn(&Lowerer<'a, '_>, Syntax) -> Option<Expr<'a>>,
    pub built_ins: BuiltIns,
    /// The index of a list's first item.
    pub first_index: usize,
    pub privacy: Privacy,
}

/// What keeps other files from reaching a name that is declared outside any function.
#[derive(Clone, Copy)]
pub(super) enum Privacy {
    /// The file is a module, and does not export it.
    Unexported,
    /// It is declared as `local`.
    Local,
    /// It starts with an underscore.
    Underscore,
}

#[derive(Default)]
pub(super) struct Lowered<'a> {
    pub statements: Vec<Expr<'a>>,
    pub comments: Vec<Span>,
}

/// `text` starts at `start` in its file.
pub(super) fn text<'a>(text: &'a str, start: usize, grammar: &Grammar) -> Result<Lowered<'a>, SyntaxError> {
    let tree = parse::tree(text, start, &(grammar.tree_sitter)())?;
    let lowerer = Lowerer { text, start, grammar, depth: Cell::new(0), too_deep: Cell::new(None) };
    let statements = lowerer.inside(tree.root_node());
    let comments = parse::comments(&tree).into_iter().map(|it| Span::new(start + it.start..start + it.end)).collect();
    lowerer.too_deep.get().map_or(Ok(Lowered { statements, comments }), |at| Err(SyntaxError::too_deep(at)))
}

pub(super) struct Lowerer<'a, 'l> {
    text: &'a str,
    start: usize,
    grammar: &'l Grammar,
    depth: Cell<usize>,
    too_deep: Cell<Option<usize>>,
}

/// Without comments.
pub(super) fn children(node: Syntax) -> Vec<Syntax> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra() || child.is_error()).collect()
}

impl<'a> Lowerer<'a, '_> {
    pub fn span(&self, node: Syntax) -> Span {
        Span::new(self.start + node.start_byte()..self.start + node.end_byte())
    }

    pub fn source(&self, node: Syntax) -> &'a str {
        &self.text[node.byte_range()]
    }

    pub fn of(&self, node: Syntax, form: Form<'a>) -> Expr<'a> {
        Expr::new(self.span(node), form)
    }

    fn known(&self, node: Syntax) -> Option<Expr<'a>> {
        if self.depth.get() >= MAX_CODE_DEPTH {
            return Some(self.refuse_depth(node));
        }
        self.depth.set(self.depth.get() + 1);
        let expr = (self.grammar.lower)(self, node);
        self.depth.set(self.depth.get() - 1);
        expr
    }

    pub fn refuse_depth(&self, node: Syntax) -> Expr<'a> {
        self.too_deep.set(self.too_deep.get().or(Some(self.span(node).start())));
        Expr::unknown(self.span(node))
    }

    pub fn expr(&self, node: Syntax) -> Expr<'a> {
        self.known(node).unwrap_or_else(|| self.of(node, Form::Other(self.inside(node))))
    }

    /// The outermost known forms below `node`. A long `else if` takes no stack here.
    pub fn inside(&self, node: Syntax) -> Vec<Expr<'a>> {
        let mut found = Vec::new();
        let mut pending = Vec::from_iter(children(node).into_iter().rev());
        while let Some(next) = pending.pop() {
            match self.known(next) {
                Some(expr) => found.push(expr),
                None => pending.extend(children(next).into_iter().rev()),
            }
        }
        found
    }

    pub fn field(&self, node: Syntax, name: &str) -> Option<Expr<'a>> {
        node.child_by_field_name(name).map(|child| self.expr(child))
    }

    pub fn first(&self, node: Syntax) -> Option<Expr<'a>> {
        children(node).first().map(|&child| self.expr(child))
    }

    pub fn all(&self, node: Syntax) -> Vec<Expr<'a>> {
        children(node).into_iter().map(|child| self.expr(child)).collect()
    }

    pub fn name(&self, node: Syntax) -> Expr<'a> {
        self.of(node, Form::Name(self.source(node)))
    }

    /// A name that stands for itself, as a key does.
    pub fn word(&self, node: Syntax) -> Expr<'a> {
        let span = self.span(node);
        Expr::text(Text::verbatim(self.source(node), span.start()), span)
    }

    pub fn literal(&self, node: Syntax, value: Value<'a>) -> Expr<'a> {
        self.of(node, Form::Literal(value))
    }

    /// A number, or one with a sign.
    pub fn number(&self, node: Syntax) -> Option<Expr<'a>> {
        let spelling = self.source(node);
        let has_digit_first = spelling.trim_start_matches(['-', '+', '.']).starts_with(|it: char| it.is_ascii_digit());
        Value::number(spelling).filter(|_| has_digit_first).map(|number| self.literal(node, number))
    }

    pub fn entry(&self, node: Syntax, key: Option<Expr<'a>>, value: Expr<'a>) -> Entry<'a> {
        Entry { start: self.span(node).start(), key, value }
    }

    /// A chain of this operator, however long. `None` if `node` has another.
    pub fn sum(&self, node: Syntax, operator: &str) -> Option<Expr<'a>> {
        let mut terms = Vec::new();
        let mut pending = vec![node];
        while let Some(next) = pending.pop() {
            let has_operator = || next.children(&mut next.walk()).any(|child| child.kind() == operator);
            let sides = next.child_by_field_name("left").zip(next.child_by_field_name("right"));
            match sides.filter(|_| next.kind() == node.kind() && has_operator()) {
                Some((left, right)) => pending.extend([right, left]),
                None if next == node => return None,
                None => terms.push(self.expr(next)),
            }
        }
        Some(self.of(node, Form::Sum(terms)))
    }

    /// Lowers a node that has two children with an operator between them.
    pub fn operation(&self, node: Syntax) -> Option<Expr<'a>> {
        let [left, right] = children(node)[..] else { return None };
        // A long chain of operators is no value that matters, and would take a frame of the stack for each.
        if left.kind() == node.kind() && children(left).first().is_some_and(|inner| inner.kind() == node.kind()) {
            return None;
        }
        let operator = self.text[left.end_byte()..right.start_byte()].trim();
        Some(self.of(node, Form::Operation { operator, sides: [self.expr(left), self.expr(right)].into() }))
    }

    /// Binds the name `local` to what a module has under the dotted name `imported`.
    pub fn import(&self, local: Syntax, imported: String) -> Expr<'a> {
        Expr::assign(self.span(local), self.name(local), self.of(local, Form::Import(imported)), Assignment::Declares)
    }

    /// `value`, under the name in the field `name` if `node` has one.
    pub fn declared(&self, node: Syntax, value: Expr<'a>) -> Expr<'a> {
        match node.child_by_field_name("name") {
            Some(name) => Expr::assign(self.span(node), self.name(name), value, Assignment::Declares),
            None => value,
        }
    }

    /// The members of an enum, each with its name and any stated value. Those without one count on.
    pub fn enumerators(&self, members: Vec<(Syntax, Option<Syntax>)>) -> Vec<Entry<'a>> {
        let mut next = Some(0);
        let mut entries = Vec::new();
        for (name, stated) in members {
            let counted = next.map(|number: i64| self.literal(name, Value::Number(number.to_string().into())));
            let value = stated.map(|value| self.expr(value)).or(counted).unwrap_or(Expr::unknown(self.span(name)));
            next = value.as_key().and_then(|number| number.parse::<i64>().ok()?.checked_add(1));
            entries.push(self.entry(name, Some(self.word(name)), value));
        }
        entries
    }
}
