//! The abstract syntax tree that every language is lowered to. It keeps only what is needed to find a file's literals
//! and the code that touches them.

use std::borrow::Cow;

use crate::source_text::Span;
use crate::string::Text;
use crate::tree::{Tag, Value};

/// The name under which a class declares its constructor, in JavaScript and in the compiled languages.
pub(super) const CONSTRUCTOR: &str = "constructor";
/// The name under which a class of a compiled language declares each type that it extends or implements. No file can
/// spell it.
pub(super) const BASE_CLASS: &str = "base class";

/// An expression or a statement.
pub(super) struct Expr<'a> {
    pub span: Span,
    pub kind: ExprKind<'a>,
    /// The [`Tag`] that the expression's value gets.
    pub tag: Tag,
}

/// Identifies an expression by its address, which is stable because the AST does not change after lowering.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ExprId(usize);

pub(super) enum ExprKind<'a> {
    /// A null, a boolean, a number or a string, but never a list or a map.
    Literal(Value<'a>),
    List(Vec<Expr<'a>>),
    Map(Vec<MapEntry<'a>>),
    /// `...list` or `*list`, among a list's items or a call's arguments.
    Spread(Box<Expr<'a>>),
    Name(&'a str),
    /// `base.key` or `base[key]`.
    Index {
        base: Box<Expr<'a>>,
        key: Box<Expr<'a>>,
    },
    Call(Box<Call<'a>>),
    /// A chain of the concatenation operator, which is `+`, or `..` in Lua. An interpolated string is lowered to this
    /// too.
    Concat(Vec<Expr<'a>>),
    /// Any other binary operator.
    Binary {
        operator: &'a str,
        operands: Box<[Expr<'a>; 2]>,
    },
    /// The value that an import binds, identified by its dotted name, such as `textwrap.dedent`.
    Import(String),
    Function(Box<Function<'a>>),
    /// A class, with the statements of its body.
    Class(Vec<Expr<'a>>),
    Assign {
        target: Box<Expr<'a>>,
        value: Box<Expr<'a>>,
        mode: AssignMode,
        modifiers: Modifiers,
    },
    /// A value that leaves its function or its file, by `return`, `yield` or `export`.
    Return(Box<Expr<'a>>),
    /// Any other statement or expression, such as an `if`, with the recognized expressions inside it.
    Other(Vec<Expr<'a>>),
}

/// One entry of a map literal, or one keyword argument.
pub(super) struct MapEntry<'a> {
    /// The offset at which the entry starts in the file.
    pub start: usize,
    /// The key, or `None` if the value is spread into the map.
    pub key: Option<Expr<'a>>,
    pub value: Expr<'a>,
}

pub(super) struct Call<'a> {
    pub callee: Expr<'a>,
    pub arguments: Vec<Expr<'a>>,
    pub keywords: Vec<MapEntry<'a>>,
}

pub(super) struct Function<'a> {
    /// The names of the parameters. A destructuring pattern has its whole text as its name.
    pub parameters: Vec<&'a str>,
    /// The number of parameters that take a positional argument, which are those before any rest parameter.
    pub positional: usize,
    /// The fewest arguments that a call may pass, which is 0 in a scripting language.
    pub required: usize,
    /// The declarations of the names in destructured parameters, and the parameters' default values.
    pub prologue: Vec<Expr<'a>>,
    pub body: Vec<Expr<'a>>,
    /// Whether a call evaluates to what the body returns. This is false for a generator, an async function and a
    /// decorated function.
    pub returns_directly: bool,
    pub has_syntax_error: bool,
}

/// The effect of an assignment on its target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AssignMode {
    /// The target is a new name in the current scope.
    Declare,
    /// The target is a member, or a name that may belong to an outer scope.
    Set,
    /// A compound assignment such as `+=`, or an increment.
    Compound,
    /// Python's `global` and `nonlocal`, which let a function assign to a name of an outer scope.
    Nonlocal,
}

/// What a compiled language states about a name that it declares.
#[derive(Clone, Copy, Default)]
pub(super) struct Modifiers {
    /// Whether other files cannot use the name.
    pub is_private: bool,
    /// Whether the name has its value above its declaration too, as a compile-time constant does.
    pub is_hoisted: bool,
    /// Whether the name is reached only through its class, as the items of a Rust `impl` block are.
    pub is_qualified: bool,
    /// Whether the name is a member of an enum.
    pub is_enumerator: bool,
    /// Whether the value is a getter or a setter of the property with this name.
    pub is_accessor: bool,
    /// The block that a local variable is visible in.
    pub block: Option<Span>,
}

impl<'a> Expr<'a> {
    pub fn new(span: Span, kind: ExprKind<'a>) -> Self {
        Self { span, kind, tag: Tag::Plain }
    }

    pub fn id(&self) -> ExprId {
        ExprId(std::ptr::from_ref(self).addr())
    }

    pub fn tagged(self, tag: Tag) -> Self {
        Self { tag, ..self }
    }

    pub fn unknown(span: Span) -> Self {
        Self::new(span, ExprKind::Other(Vec::new()))
    }

    pub fn text(text: Text<'a>, span: Span) -> Self {
        Self::new(span, ExprKind::Literal(Value::Text(text)))
    }

    pub fn assign(span: Span, target: Self, value: Self, mode: AssignMode) -> Self {
        let modifiers = Modifiers::default();
        Self::new(span, ExprKind::Assign { target: target.into(), value: value.into(), mode, modifiers })
    }

    pub fn declare(span: Span, name: Self, value: Self, modifiers: Modifiers) -> Self {
        let mode = AssignMode::Declare;
        Self::new(span, ExprKind::Assign { target: name.into(), value: value.into(), mode, modifiers })
    }

    /// Returns the unknown value of a name that is declared at `at` without one.
    pub fn unwritten(at: Span) -> Self {
        Self::unknown(at.start_point())
    }

    pub fn is_unwritten(&self) -> bool {
        matches!(self.kind, ExprKind::Other(_)) && self.span.range().is_empty()
    }

    /// Returns whether this is the name by which a method refers to its own object.
    pub fn is_this(&self) -> bool {
        matches!(self.kind, ExprKind::Name("this" | "self"))
    }

    pub fn index(span: Span, base: Self, key: Self) -> Self {
        Self::new(span, ExprKind::Index { base: base.into(), key: key.into() })
    }

    pub fn call(span: Span, callee: Self, arguments: Vec<Self>, keywords: Vec<MapEntry<'a>>) -> Self {
        Self::new(span, ExprKind::Call(Call { callee, arguments, keywords }.into()))
    }

    pub fn into_return(self) -> Self {
        Self::new(self.span, ExprKind::Return(self.into()))
    }

    /// Builds the call `base.name(arguments)`. Operators and comprehensions are desugared to such calls.
    pub fn method(span: Span, base: Self, name: &str, arguments: Vec<Self>) -> Self {
        Self::call(span, Self::index(span, base, Self::text(Text::synthetic(name, span), span)), arguments, Vec::new())
    }

    pub fn is_reference(&self) -> bool {
        matches!(self.kind, ExprKind::Name(_) | ExprKind::Index { .. })
    }

    pub fn as_function(&self) -> Option<&Function<'a>> {
        if let ExprKind::Function(function) = &self.kind { Some(function) } else { None }
    }

    /// Returns the `a` in `a || b`, `a ?? b` or `a or b`, and otherwise the whole expression.
    pub fn without_fallback(&self) -> &Self {
        match &self.kind {
            ExprKind::Binary { operator: "||" | "??" | "or", operands } => &operands[0],
            _ => self,
        }
    }

    /// Returns the text of a string or number literal.
    pub fn as_key(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Literal(Value::Text(text)) => Some(text.as_str()),
            ExprKind::Literal(Value::Number(number)) => Some(number),
            _ => None,
        }
    }

    /// Returns the `c` in `a.b.c`, or an empty string if the expression does not end in a name or a literal key.
    pub fn last_name(&self) -> Cow<'a, str> {
        match &self.kind {
            ExprKind::Name(name) => (*name).into(),
            ExprKind::Index { key, .. } => key.as_key().unwrap_or_default().to_owned().into(),
            _ => "".into(),
        }
    }

    /// Returns the steps of a reference, such as `a`, `b` and `0` for `a.b[0]`, or `None` if any step is computed.
    pub fn path(&self) -> Option<Vec<&str>> {
        match &self.kind {
            ExprKind::Name(name) => Some(vec![name]),
            ExprKind::Index { base, key } => {
                let mut path = base.path()?;
                path.push(key.as_key()?);
                Some(path)
            }
            _ => None,
        }
    }

    pub fn children(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::Literal(_) | ExprKind::Name(_) | ExprKind::Import(_) => Vec::new(),
            ExprKind::Binary { operands, .. } => operands.iter().collect(),
            ExprKind::List(parts) | ExprKind::Concat(parts) | ExprKind::Class(parts) | ExprKind::Other(parts) => {
                parts.iter().collect()
            }
            ExprKind::Function(function) => function.prologue.iter().chain(&function.body).collect(),
            ExprKind::Map(entries) => entries.iter().map(|entry| &entry.value).collect(),
            ExprKind::Spread(inner) | ExprKind::Return(inner) => vec![inner],
            ExprKind::Index { base, key } => vec![base, key],
            ExprKind::Assign { target, value, .. } => vec![target, value],
            ExprKind::Call(call) => [&call.callee].into_iter().chain(call.inputs()).collect(),
        }
    }
}

impl<'a> Function<'a> {
    /// Builds a function that only returns `value`.
    pub fn returning(parameters: Vec<&'a str>, value: Expr<'a>) -> Self {
        Self {
            positional: parameters.len(),
            required: parameters.len(),
            parameters,
            prologue: Vec::new(),
            body: vec![value.into_return()],
            returns_directly: true,
            has_syntax_error: false,
        }
    }
}

impl<'a> Call<'a> {
    /// Returns the object that a method is called on, such as the `list` in `list.push(item)`.
    pub fn receiver(&self) -> Option<&Expr<'a>> {
        if let ExprKind::Index { base, .. } = &self.callee.kind { Some(base) } else { None }
    }

    /// Returns the positional arguments and then the keyword arguments.
    pub fn inputs(&self) -> impl Iterator<Item = &Expr<'a>> {
        self.arguments.iter().chain(self.keywords.iter().map(|keyword| &keyword.value))
    }
}
