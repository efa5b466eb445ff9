//! What a function is taken to do, by its name and by its text where the file has it.
//!
//! A constructor or a parser stands for the board that it is given. That is trusted, as the built-in rules are
//! trusted to be the game's. Anything that speaks of mirroring, turning or shuffling is none.

use std::borrow::Cow;

use super::expr::{Assignment, Expr, Form, Function};
use super::scopes::{Scope, Scoped, Scopes, Variables};
use crate::input::function_names;
use crate::input::string::Text;
use crate::input::tree::{Member, Node, Value, same_name};
use crate::source::Span;

pub(super) struct Callee<'e, 'a> {
    /// Empty for a function that is written in place.
    pub name: Cow<'a, str>,
    /// The function, or the class of a dataclass.
    definition: Option<&'e Expr<'a>>,
    is_class: bool,
}

impl<'e, 'a> Callee<'e, 'a> {
    /// `Level.new` is the class, and a class is its initializer.
    pub fn new(scopes: &Scopes<'e, 'a>, named: Scoped<'e, 'a>) -> Self {
        let name = named.expr.last_name();
        let class = || match &named.expr.form {
            Form::Part { of, .. } if name == "new" => scopes.resolve(named.with(of), Variables::Unknown),
            _ => None,
        };
        let found = scopes.resolve(named, Variables::Unknown).or_else(class);
        let class = found.filter(|found| matches!(found.expr.form, Form::Class(_)));
        let initializer = |name| scopes.select(class?, name, Variables::Unknown);
        let definition = ["constructor", "__init__", "_init"].into_iter().find_map(initializer).or(found);
        Self { name, definition: definition.map(|found| found.expr), is_class: class.is_some() }
    }

    /// Whether the file has no definition of its own for the name.
    pub fn is_built_in(&self) -> bool {
        self.definition.is_none()
    }

    fn function(&self) -> Option<&'e Function<'a>> {
        if let Form::Function(function) = &self.definition?.form { Some(function) } else { None }
    }

    /// What it returns, if it does nothing else.
    pub fn returned(&self) -> Option<Scoped<'e, 'a>> {
        match &self.function().filter(|_| !self.is_class)?.body[..] {
            [Expr { form: Form::Return(expr), .. }] => Some(Scoped { expr, scope: Scope::of(self.definition?) }),
            _ => None,
        }
    }

    /// Its parameters, or the fields of a dataclass.
    pub fn parameters(&self) -> Vec<&'a str> {
        let field = |statement: &Expr<'a>| match &statement.form {
            Form::Assign { target, value, .. } if !matches!(value.form, Form::Function(_)) => match target.form {
                Form::Name(name) => Some(name),
                _ => None,
            },
            _ => None,
        };
        match self.definition.map(|definition| &definition.form) {
            Some(Form::Function(it)) => it.parameters.iter().copied().skip_while(|&name| name == "self").collect(),
            Some(Form::Class(body)) => body.iter().filter_map(field).collect(),
            Some(Form::Call(call)) if call.callee.last_name() == "namedtuple" => {
                let names =
                    call.arguments.iter().skip(1).flat_map(|fields| fields.children().into_iter().chain([fields]));
                names
                    .filter_map(as_written)
                    .flat_map(|names| names.split([' ', ',']).filter(|it| !it.is_empty()))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether it makes another board of the one that it is given.
    pub fn turns_boards(&self) -> bool {
        function_names::names_change(&self.name)
            || self
                .function()
                .is_some_and(|it| function_names::mentions_turn(it.source) || it.source.contains("reverse"))
    }

    fn may_alter(&self) -> bool {
        self.turns_boards() || self.definition.is_some_and(|function| self.edits_level(function))
    }

    /// Whether it replaces characters, or gives a par that is not simply one that it was given.
    fn edits_level(&self, expr: &Expr) -> bool {
        let (Some(function), Some(whole)) = (self.function(), self.definition) else { return false };
        let is_par = |key: Option<&str>| key.is_some_and(|key| same_name(key, "par"));
        let is_worked_out = |value: &Expr| {
            let start = value.span.start().saturating_sub(whole.span.start());
            let text = function.source.get(start..start + value.span.range().len()).unwrap_or_default();
            value.as_key().is_some() || text.contains(['+', '-', '*', '/', '('])
        };
        let edits = match &expr.form {
            Form::Assign { target, value, how } => {
                is_par(Some(&target.last_name())) && (*how == Assignment::Adds || is_worked_out(value))
            }
            Form::Map(entries) => {
                entries.iter().any(|it| is_par(it.key.as_ref().and_then(Expr::as_key)) && is_worked_out(&it.value))
            }
            Form::Call(call) => matches!(&*call.callee.last_name(), "replace" | "replaceAll" | "gsub"),
            _ => false,
        };
        edits || expr.children().into_iter().any(|child| self.edits_level(child))
    }

    pub fn is_constructor(&self) -> bool {
        function_names::names_constructor(&self.name) && !self.may_alter()
    }

    /// Whether, given each level of a list or each row of a board, it stands for that.
    pub fn is_parser(&self) -> bool {
        self.is_constructor() || self.name.is_empty() && self.function().is_some() && !self.may_alter()
    }

    /// Whether it is a board or a level, and not a number or a file's name to make one from.
    pub fn may_be_given(argument: &Node) -> bool {
        let is_board =
            |text: &str| text.contains(['#', '\n', '|']) || text.matches('/').count() > 1 && text.contains(' ');
        argument.is_container() || argument.scalar().is_some_and(is_board)
    }

    /// The one argument, or else a map of them all. One whose name is not known has its place from 0 as its key.
    pub fn constructed(&self, span: Span, mut arguments: Vec<Node<'a>>, keywords: Vec<Member<'a>>) -> Option<Node<'a>> {
        let is_line = |argument: &Node| argument.as_text().is_some_and(|line| !line.as_str().contains(['\n', '|']));
        if keywords.is_empty() {
            let is_pair = arguments.len() == 2 && arguments.iter().all(|it| it.whole_number().is_some());
            let are_rows = arguments.len() > 2 && arguments.iter().all(is_line);
            if is_pair && function_names::names_point(&self.name) || are_rows {
                return Some(Node::list(arguments));
            }
            arguments.iter().find(|argument| Self::may_be_given(argument))?;
            if arguments.len() == 1 {
                return arguments.pop();
            }
        }
        let parameters = self.parameters();
        let is_point = |members: &[Member]| members.iter().any(|member| member.key == "x");
        let mut members = Vec::new();
        for (place, argument) in arguments.into_iter().enumerate() {
            let is_title = place == 0 && is_line(&argument) && !Self::may_be_given(&argument);
            match (parameters.get(place).filter(|name| !name.is_empty()), argument) {
                (_, Node { value: Value::Map(options), .. }) if !is_point(&options) => members.extend(options),
                (Some(&name), argument) => members.push(Member::new(name, argument)),
                (None, title) if is_title => members.push(Member::new("name", title)),
                (None, argument) => members.push(Member::new(place.to_string(), argument)),
            }
        }
        Some(Node::map(span, members.into_iter().chain(keywords).collect()))
    }
}

fn as_written<'a>(literal: &Expr<'a>) -> Option<&'a str> {
    if let Form::Literal(Value::Text(Text::Verbatim { value, .. })) = literal.form { Some(value) } else { None }
}
