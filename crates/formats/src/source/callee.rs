//! A function or a class that a source file calls, as far as the file defines it.

use std::borrow::Cow;

use super::expr::{Expr, Form, Function};
use super::scopes::{Scope, Scoped, Scopes};
use crate::source_text::Span;
use crate::string::Text;
use crate::tree::{Member, Node, Value};

pub(super) struct Callee<'e, 'a> {
    /// This is empty for a function that is written in place.
    pub name: Cow<'a, str>,
    /// The function, a class's initializer, or the class of a dataclass.
    pub definition: Option<Scoped<'e, 'a>>,
    is_class: bool,
}

impl<'e, 'a> Callee<'e, 'a> {
    /// `Level.new` stands for the class, and a class for its initializer.
    pub fn new(scopes: &Scopes<'e, 'a>, named: Scoped<'e, 'a>) -> Self {
        let of_new = match &named.expr.form {
            Form::Part { of, key } if key.as_key() == Some("new") => Some(named.with(of)),
            _ => None,
        };
        let found = scopes.resolve(named).or_else(|| scopes.resolve(of_new?));
        let class = found.filter(|found| matches!(found.expr.form, Form::Class(_)));
        let initializer = ["constructor", "__init__", "_init"].into_iter().find_map(|name| scopes.select(class?, name));
        Self {
            name: dotted_name(of_new.unwrap_or(named).expr),
            definition: initializer.or(found),
            is_class: class.is_some(),
        }
    }

    pub fn function(&self) -> Option<&'e Function<'a>> {
        self.definition?.expr.as_function()
    }

    /// Returns the expression that it returns, if it does nothing else.
    pub fn returned(&self) -> Option<Scoped<'e, 'a>> {
        let function =
            self.function().filter(|function| function.is_plain && !function.has_syntax_error && !self.is_class)?;
        match &function.body[..] {
            [Expr { form: Form::Return(expr), .. }] => Some(Scoped { expr, scope: Scope::of(self.definition?.expr) }),
            _ => None,
        }
    }

    /// Returns the parameters that take an argument by its place, or the fields of a dataclass or a named tuple.
    pub fn parameters(&self) -> Vec<&'a str> {
        let field = |statement: &Expr<'a>| match &statement.form {
            Form::Assign { target, value, .. } if value.as_function().is_none() => {
                if let Form::Name(name) = target.form { Some(name) } else { None }
            }
            _ => None,
        };
        match self.definition.map(|definition| &definition.expr.form) {
            Some(Form::Function(function)) => {
                let positional = function.parameters[..function.positional].iter().copied();
                positional.skip_while(|&name| name == "self" || name == "cls").collect()
            }
            Some(Form::Class(body)) => body.iter().filter_map(field).collect(),
            Some(Form::Call(call)) if call.callee.last_name() == "namedtuple" => {
                let lists =
                    call.arguments.iter().skip(1).flat_map(|fields| fields.children().into_iter().chain([fields]));
                lists
                    .filter_map(as_written)
                    .flat_map(|names| names.split([' ', ',']))
                    .filter(|name| !name.is_empty())
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// Returns what a declared constructor stands for. That is its only argument, a list of rows, a point, or else a
    /// map of the arguments, by their parameters' names or by their places from 0.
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
                (_, Node { value: Value::Map(options), .. }) if !is_point(&options) => members.extend(options),
                (Some(&name), argument) => members.push(Member::new(name, argument)),
                (None, argument) => members.push(Member::new(index.to_string(), argument)),
            }
        }
        Node::map(span, members.into_iter().chain(keywords).collect())
    }
}

/// Returns `Game.Level` whole, but only `add` of `this.add` or of `worlds[index].add`.
fn dotted_name<'a>(callee: &Expr<'a>) -> Cow<'a, str> {
    let path = callee.path().filter(|path| path.len() == 2 && !matches!(path[0], "this" | "self"));
    path.map_or_else(|| callee.last_name(), |path| path.join(".").into())
}

fn as_written<'a>(literal: &Expr<'a>) -> Option<&'a str> {
    if let Form::Literal(Value::Text(Text::Verbatim { value, .. })) = literal.form { Some(value) } else { None }
}
