//! As much of a program as it takes to find its literals, in forms that all the languages share.

use std::borrow::Cow;

use crate::source_text::Span;
use crate::string::Text;
use crate::tree::{Tag, Value};

pub(super) struct Expr<'a> {
    pub span: Span,
    pub form: Form<'a>,
    /// The tag of a literal's value.
    pub tag: Tag,
}

pub(super) enum Form<'a> {
    /// Never a list or a map.
    Literal(Value<'a>),
    List(Vec<Expr<'a>>),
    Map(Vec<Entry<'a>>),
    /// `...list`, among items or arguments.
    Spread(Box<Expr<'a>>),
    Name(&'a str),
    /// `of.key` or `of[key]`.
    Part {
        of: Box<Expr<'a>>,
        key: Box<Expr<'a>>,
    },
    Call(Box<Call<'a>>),
    /// Strings or lists, one after another.
    Sum(Vec<Expr<'a>>),
    /// Any other operator with two sides.
    Operation {
        operator: &'a str,
        sides: Box<[Expr<'a>; 2]>,
    },
    /// What an import binds, by its dotted name, such as `textwrap.dedent`.
    Import(String),
    Function(Box<Function<'a>>),
    Class(Vec<Expr<'a>>),
    Assign {
        target: Box<Expr<'a>>,
        value: Box<Expr<'a>>,
        how: Assignment,
    },
    Return(Box<Expr<'a>>),
    /// Any other statement or expression, with those of the forms above that are in it.
    Other(Vec<Expr<'a>>),
}

pub(super) struct Entry<'a> {
    pub start: usize,
    /// `None` if the value is spread.
    pub key: Option<Expr<'a>>,
    pub value: Expr<'a>,
}

pub(super) struct Call<'a> {
    pub callee: Expr<'a>,
    pub arguments: Vec<Expr<'a>>,
    pub keywords: Vec<Entry<'a>>,
}

pub(super) struct Function<'a> {
    /// A parameter that is a pattern has its whole text as its name.
    pub parameters: Vec<&'a str>,
    /// How many of the parameters take an argument by its place. A rest parameter ends those.
    pub positional: usize,
    /// The declarations of the names in the patterns, and the parameters' defaults.
    pub prologue: Vec<Expr<'a>>,
    pub body: Vec<Expr<'a>>,
    /// Whether a call gives what the body returns. That of a generator or a decorated function does not.
    pub is_plain: bool,
    pub has_syntax_error: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Assignment {
    Declares,
    Sets,
    /// `+=` and the like.
    Adds,
    /// Python's `global` and `nonlocal`, after which a function may set the name of an outer scope.
    Reopens,
}

impl<'a> Expr<'a> {
    pub fn new(span: Span, form: Form<'a>) -> Self {
        Self { span, form, tag: Tag::Plain }
    }

    pub fn tagged(self, tag: Tag) -> Self {
        Self { tag, ..self }
    }

    pub fn unknown(span: Span) -> Self {
        Self::new(span, Form::Other(Vec::new()))
    }

    pub fn text(text: Text<'a>, span: Span) -> Self {
        Self::new(span, Form::Literal(Value::Text(text)))
    }

    pub fn assign(span: Span, target: Self, value: Self, how: Assignment) -> Self {
        Self::new(span, Form::Assign { target: target.into(), value: value.into(), how })
    }

    pub fn part(span: Span, of: Self, key: Self) -> Self {
        Self::new(span, Form::Part { of: of.into(), key: key.into() })
    }

    pub fn call(span: Span, callee: Self, arguments: Vec<Self>, keywords: Vec<Entry<'a>>) -> Self {
        Self::new(span, Form::Call(Call { callee, arguments, keywords }.into()))
    }

    pub fn into_return(self) -> Self {
        Self::new(self.span, Form::Return(self.into()))
    }

    /// `of.name(arguments)`, for what a language writes otherwise than JavaScript does.
    pub fn method(span: Span, of: Self, name: &str, arguments: Vec<Self>) -> Self {
        Self::call(span, Self::part(span, of, Self::text(Text::implied(name, span), span)), arguments, Vec::new())
    }

    pub fn is_reference(&self) -> bool {
        matches!(self.form, Form::Name(_) | Form::Part { .. })
    }

    pub fn as_function(&self) -> Option<&Function<'a>> {
        if let Form::Function(function) = &self.form { Some(function) } else { None }
    }

    /// Returns `a` of `a || b`, `a ?? b` or `a or b`, and otherwise the whole expression.
    pub fn without_fallback(&self) -> &Self {
        match &self.form {
            Form::Operation { operator: "||" | "??" | "or", sides } => &sides[0],
            _ => self,
        }
    }

    /// The value of a literal string or number.
    pub fn as_key(&self) -> Option<&str> {
        match &self.form {
            Form::Literal(Value::Text(text)) => Some(text.as_str()),
            Form::Literal(Value::Number(number)) => Some(number),
            _ => None,
        }
    }

    /// `c` of `a.b.c`, or nothing.
    pub fn last_name(&self) -> Cow<'a, str> {
        match &self.form {
            Form::Name(name) => (*name).into(),
            Form::Part { key, .. } => key.as_key().unwrap_or_default().to_owned().into(),
            _ => "".into(),
        }
    }

    /// The names of `a.b[0]`, unless one of them is computed.
    pub fn path(&self) -> Option<Vec<&str>> {
        match &self.form {
            Form::Name(name) => Some(vec![name]),
            Form::Part { of, key } => {
                let mut path = of.path()?;
                path.push(key.as_key()?);
                Some(path)
            }
            _ => None,
        }
    }

    pub fn children(&self) -> Vec<&Self> {
        match &self.form {
            Form::Literal(_) | Form::Name(_) | Form::Import(_) => Vec::new(),
            Form::Operation { sides, .. } => sides.iter().collect(),
            Form::List(parts) | Form::Sum(parts) | Form::Class(parts) | Form::Other(parts) => parts.iter().collect(),
            Form::Function(function) => function.prologue.iter().chain(&function.body).collect(),
            Form::Map(entries) => entries.iter().map(|entry| &entry.value).collect(),
            Form::Spread(inner) | Form::Return(inner) => vec![inner],
            Form::Part { of, key } => vec![of, key],
            Form::Assign { target, value, .. } => vec![target, value],
            Form::Call(call) => [&call.callee].into_iter().chain(call.inputs()).collect(),
        }
    }
}

impl<'a> Call<'a> {
    /// `list` of `list.push(item)`.
    pub fn receiver(&self) -> Option<&Expr<'a>> {
        if let Form::Part { of, .. } = &self.callee.form { Some(of) } else { None }
    }

    pub fn inputs(&self) -> impl Iterator<Item = &Expr<'a>> {
        self.arguments.iter().chain(self.keywords.iter().map(|keyword| &keyword.value))
    }
}
