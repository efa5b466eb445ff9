//! What the languages share in lowering tree-sitter's tree.

use std::cell::Cell;

use super::expr::{Assignment, Entry, Expr, Form, Function};
use super::parse;
use crate::input::limits::MAX_CODE_DEPTH;
use crate::input::string::Text;
use crate::input::syntax::document::SyntaxError;
use crate::input::tree::Value;
use crate::source::Span;

pub(super) type Syntax<'t> = tree_sitter::Node<'t>;

pub(super) struct Language {
    pub grammar: fn() -> tree_sitter::Language,
    /// `None` for a node that is none of the forms, though its children may be.
    pub lower: for<'a> fn(&Lowerer<'a, '_>, Syntax) -> Option<Expr<'a>>,
    /// That of a list's first item.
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

/// `text` starts at `start` in its file.
pub(super) fn statements<'a>(text: &'a str, start: usize, language: &Language) -> Result<Vec<Expr<'a>>, SyntaxError> {
    let tree = parse::tree(text, start, &(language.grammar)())?;
    let lowerer = Lowerer { text, start, language, depth: Cell::new(0), too_deep: Cell::new(None) };
    let statements = lowerer.inside(tree.root_node());
    lowerer.too_deep.get().map_or(Ok(statements), |at| Err(SyntaxError::too_deep(at)))
}

pub(super) struct Lowerer<'a, 'l> {
    text: &'a str,
    start: usize,
    language: &'l Language,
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
        let expr = (self.language.lower)(self, node);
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

    /// With the fields `left` and `right`.
    pub fn assignment(&self, node: Syntax, how: Assignment) -> Option<Expr<'a>> {
        Some(Expr::assign(self.span(node), self.field(node, "left")?, self.field(node, "right")?, how))
    }

    /// `value`, under the name in the field `name` if `node` has one.
    pub fn declared(&self, node: Syntax, value: Expr<'a>) -> Expr<'a> {
        match node.child_by_field_name("name") {
            Some(name) => Expr::assign(self.span(node), self.name(name), value, Assignment::Declares),
            None => value,
        }
    }

    /// Declares each name in `pattern` as a variable, so that none is taken for a constant of that name.
    pub fn variables(&self, pattern: Syntax) -> Vec<Expr<'a>> {
        let mut declared = Vec::new();
        let mut pending = vec![pattern];
        while let Some(next) = pending.pop() {
            if matches!(next.kind(), "identifier" | "shorthand_property_identifier_pattern") {
                let span = self.span(next);
                declared.push(Expr::assign(span, self.name(next), Expr::unknown(span), Assignment::Declares));
            }
            pending.extend(children(next));
        }
        declared
    }

    /// `node` as any other, with the variables of its field `pattern`.
    pub fn with_variables(&self, node: Syntax, pattern: Option<Syntax>) -> Option<Expr<'a>> {
        let mut parts = self.variables(pattern?);
        parts.extend(self.inside(node));
        Some(self.of(node, Form::Other(parts)))
    }

    /// A loop, whose variables each stand for any item of `list`, or of what `enumerate(list)` and the like go over.
    pub fn each(&self, node: Syntax, pattern: Option<Syntax>, list: Option<Syntax>) -> Option<Expr<'a>> {
        // A list that is written out there has no name by which it could be changed.
        const MAX_NAME: usize = 200;
        let mut parts = self.variables(pattern?);
        for variable in &mut parts {
            let Form::Assign { value, .. } = &mut variable.form else { continue };
            let list = list
                .filter(|list| list.byte_range().len() < MAX_NAME)
                .map(|list| self.expr(list))
                .and_then(Expr::into_looped);
            list.into_iter().for_each(|list| **value = Expr::part(value.span, list, Expr::unknown(value.span)));
        }
        parts.extend(self.inside(node));
        Some(self.of(node, Form::Other(parts)))
    }

    /// Each parameter is its name, or has that as its first child.
    pub fn function(&self, node: Syntax, parameters: &[Syntax], mut body: Vec<Expr<'a>>) -> Expr<'a> {
        let mut names = Vec::new();
        for &parameter in parameters {
            let inner = parameter.child_by_field_name("pattern").or(children(parameter).first().copied());
            let name = inner.filter(|_| parameter.kind().contains("parameter")).unwrap_or(parameter);
            // A default may be a board.
            let default = parameter.child_by_field_name("value").map(|value| self.expr(value));
            let is_drawn = |it: &Expr| {
                matches!(it.form, Form::List(_) | Form::Map(_)) && !it.children().is_empty()
                    || it.as_key().is_some_and(|text| text.contains("##"))
            };
            body.extend(default.filter(is_drawn).map(Expr::into_return));
            if name.kind() == "identifier" {
                names.push(self.source(name));
            } else {
                names.push("");
                body.extend(self.variables(name));
            }
        }
        self.of(node, Form::Function(Function { parameters: names, body, source: self.source(node) }))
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
