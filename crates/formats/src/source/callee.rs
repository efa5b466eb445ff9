//! Resolves what a call invokes: a function or a class, as far as this file defines it.

use std::borrow::Cow;

use super::ast::{CONSTRUCTOR, Expr, ExprKind, Function};
use super::scopes::{ScopeId, ScopedExpr, Scopes};
use crate::source_text::Span;
use crate::string::Text;
use crate::tree::{Member, Node, Value};

/// The names of the function that initializes an instance of a class.
pub(super) const INITIALIZERS: [&str; 3] = [CONSTRUCTOR, "__init__", "_init"];

pub(super) struct Callee<'e, 'a> {
    /// The name for use in messages, which is empty for an anonymous function.
    pub name: Cow<'a, str>,
    /// The function, or a class's initializer, or the class itself if it has no initializer, as with a dataclass.
    pub definition: Option<ScopedExpr<'e, 'a>>,
    is_class: bool,
    is_compiled: bool,
}

impl<'e, 'a> Callee<'e, 'a> {
    /// Resolves the expression before a call's parentheses. `Level.new` resolves to the class `Level`, and a class to its
    /// initializer.
    pub fn new(scopes: &Scopes<'e, 'a>, callee_expr: ScopedExpr<'e, 'a>) -> Self {
        let class_of_new = match &callee_expr.expr.kind {
            ExprKind::Index { base, key } if key.as_key() == Some("new") => Some(callee_expr.child(base)),
            _ => None,
        };
        let found = scopes.resolve(callee_expr).or_else(|| scopes.resolve(class_of_new?));
        let class = found.filter(|found| matches!(found.expr.kind, ExprKind::Class(_)));
        let initializer = INITIALIZERS.into_iter().find_map(|name| scopes.select(class?, name));
        Self {
            name: dotted_name(class_of_new.unwrap_or(callee_expr).expr),
            definition: initializer.or(found),
            is_class: class.is_some(),
            is_compiled: scopes.is_compiled,
        }
    }

    /// Chooses among a class's several constructors, if only one of them takes `count` arguments.
    pub fn for_argument_count(self, scopes: &Scopes<'e, 'a>, count: usize) -> Self {
        let Some(class) = self.definition.filter(|_| self.is_compiled) else { return self };
        let takes_count = |overload: &&ScopedExpr| {
            overload.expr.as_function().is_some_and(|function| {
                let has_rest = function.positional < function.parameters.len();
                function.required <= count && (has_rest || count <= function.positional)
            })
        };
        match Vec::from_iter(scopes.members(class.expr, CONSTRUCTOR).iter().filter(takes_count))[..] {
            [&only] => Self { definition: Some(only), ..self },
            _ => self,
        }
    }

    /// Gathers the last arguments into one list, for a parameter such as `String... rows`. An array that is passed
    /// alone already is that list.
    pub fn gather_rest(&self, arguments: &mut Vec<Node<'a>>) {
        let Some(function) = self.function().filter(|_| self.is_compiled) else { return };
        let first = function.positional - usize::from(function.parameters.first() == Some(&"self"));
        let is_gathered =
            |rest: &[Node]| rest.is_empty() || matches!(rest, [only] if only.is_list() || only.is_computed());
        if function.positional < function.parameters.len() && !arguments.get(first..).is_none_or(is_gathered) {
            let rest = arguments.split_off(first);
            arguments.push(Node::list(rest));
        }
    }

    pub fn function(&self) -> Option<&'e Function<'a>> {
        self.definition?.expr.as_function()
    }

    /// Returns the expression that the function returns, if its body does nothing else.
    pub fn returned(&self) -> Option<ScopedExpr<'e, 'a>> {
        let function = self
            .function()
            .filter(|function| function.returns_directly && !function.has_syntax_error && !self.is_class)?;
        match &function.body[..] {
            [Expr { kind: ExprKind::Return(expr), .. }] => {
                Some(ScopedExpr { expr, scope: ScopeId::of(self.definition?.expr) })
            }
            _ => None,
        }
    }

    /// Returns the names of the positional parameters, or of the fields of a dataclass or a named tuple.
    pub fn parameters(&self) -> Vec<&'a str> {
        let field = |statement: &Expr<'a>| match &statement.kind {
            ExprKind::Assign { target, value, .. } if value.as_function().is_none() => {
                if let ExprKind::Name(name) = target.kind { Some(name) } else { None }
            }
            _ => None,
        };
        match self.definition.map(|definition| &definition.expr.kind) {
            Some(ExprKind::Function(function)) => {
                // The parameter after the positional ones gets the list that `gather_rest` builds.
                let count = function.positional + usize::from(self.is_compiled);
                let positional = function.parameters.iter().copied().take(count);
                positional.skip_while(|&name| name == "self" || name == "cls").collect()
            }
            Some(ExprKind::Class(body)) if !self.is_compiled => body.iter().filter_map(field).collect(),
            Some(ExprKind::Call(call)) if call.callee.last_name() == "namedtuple" => {
                let lists =
                    call.arguments.iter().skip(1).flat_map(|fields| fields.children().into_iter().chain([fields]));
                lists
                    .filter_map(verbatim_string)
                    .flat_map(|names| names.split([' ', ',']))
                    .filter(|name| !name.is_empty())
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// Returns the value of a call to a declared constructor. Two numbers become a point, three or more one-line
    /// strings become a list of rows, and a single argument stands for itself. Anything else becomes a map, whose keys
    /// are the parameters' names, or else the arguments' positions from 0.
    pub fn constructed(&self, span: Span, mut arguments: Vec<Node<'a>>, keywords: Vec<Member<'a>>) -> Node<'a> {
        let is_line =
            |argument: &Node| argument.as_text().is_some_and(|line| !line.as_str().contains(['\n', '|', '/']));
        let parameters = self.parameters();
        if keywords.is_empty() {
            let is_point =
                parameters.is_empty() && arguments.len() == 2 && arguments.iter().all(|it| it.whole_number().is_some());
            if is_point || arguments.len() > 2 && arguments.iter().all(is_line) {
                return Node::new(span, Value::List(arguments.into()));
            }
            if arguments.len() == 1 {
                let only = arguments.remove(0);
                return if only.is_container() { Node { span, ..only } } else { only };
            }
        }
        let is_point = |members: &[Member]| members.iter().any(|member| member.key == "x");
        let mut members = Vec::new();
        for (index, argument) in arguments.into_iter().enumerate() {
            match (parameters.get(index), argument) {
                (Some(&name), argument) if self.is_compiled => members.push(Member::new(name, argument)),
                // An options object contributes its own members, but a point such as `{x: 1, y: 2}` stays one value.
                (_, Node { value: Value::Map(options), .. }) if !is_point(&options) => members.extend(options),
                (Some(&name), argument) => members.push(Member::new(name, argument)),
                (None, argument) => members.push(Member::new(index.to_string(), argument)),
            }
        }
        Node::map(span, members.into_iter().chain(keywords).collect())
    }
}

/// Returns all of `Game.Level`, but only the `add` in `this.add` or `worlds[index].add`.
fn dotted_name<'a>(callee: &Expr<'a>) -> Cow<'a, str> {
    let path = callee.path().filter(|path| path.len() == 2 && !matches!(path[0], "this" | "self"));
    path.map_or_else(|| callee.last_name(), |path| path.join(".").into())
}

fn verbatim_string<'a>(literal: &Expr<'a>) -> Option<&'a str> {
    if let ExprKind::Literal(Value::Text(Text::Verbatim { value, .. })) = literal.kind { Some(value) } else { None }
}
