//! Lists the constructors and the functions that a file defines.

use std::collections::HashSet;

use super::ast::{Expr, ExprKind};
use super::callee::{Callee, INITIALIZERS};
use super::scopes::{ScopeId, ScopedExpr, Scopes};
use super::storage;
use crate::format::Language;
use crate::source_text::{Source, Span};

/// A constructor or a function that a source file defines.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Definition {
    /// The name as `constructors` in pargate.toml would list it. That is `Level` for a constructor or for `Level.new`,
    /// `Level.parse` for another member of `Level`, and otherwise the function's own name.
    pub name: String,
    /// The whole definition.
    pub span: Span,
    /// The names of the parameters in order, without `self`.
    pub parameters: Vec<String>,
    /// Whether a call does nothing but store each argument unchanged, and set other fields to constants. If several
    /// definitions share a name, this is true only if it holds for all of them.
    pub stores_arguments: bool,
}

pub(super) fn list<'e, 'a>(
    statements: &'e [Expr<'a>],
    scopes: &Scopes<'e, 'a>,
    source: &Source,
    language: Language,
) -> Vec<Definition> {
    let has_gdscript_accessors = language == Language::GdScript && source.text.lines().any(is_gdscript_accessor);
    let mut finder = Finder { scopes, source, language, has_gdscript_accessors, found: Vec::new() };
    statements.iter().for_each(|expr| finder.visit(ScopedExpr { expr, scope: ScopeId::FILE }, None));
    let mut found = finder.found;
    let doubtful: HashSet<_> = found.iter().filter(|it| !it.stores_arguments).map(|it| it.name.clone()).collect();
    found.iter_mut().for_each(|definition| definition.stores_arguments &= !doubtful.contains(&definition.name));
    found.sort_by_key(|definition| definition.span.start());
    found
}

struct Finder<'f, 'e, 'a> {
    scopes: &'f Scopes<'e, 'a>,
    source: &'f Source,
    language: Language,
    has_gdscript_accessors: bool,
    found: Vec<Definition>,
}

/// The class whose body is being visited.
#[derive(Clone, Copy)]
struct Owner<'o, 'e, 'a> {
    name: &'o str,
    class: ScopedExpr<'e, 'a>,
}

impl<'e, 'a> Finder<'_, 'e, 'a> {
    fn visit(&mut self, here: ScopedExpr<'e, 'a>, owner: Option<Owner<'_, 'e, 'a>>) {
        let ExprKind::Assign { target, value, .. } = &here.expr.kind else {
            let owner = owner.filter(|_| matches!(here.expr.kind, ExprKind::Other(_)));
            return here.children().for_each(|child| self.visit(child, owner));
        };
        let value = here.child(value);
        let name = target.last_name();
        match &value.expr.kind {
            ExprKind::Function(_) => self.function(here, target, value, owner),
            ExprKind::Call(call) if call.callee.last_name() == "namedtuple" => self.record(here, target, true),
            ExprKind::Class(body) => {
                let has_initializer = !self.scopes.members(value.expr, "__init__").is_empty();
                if self.language == Language::Python && !has_initializer {
                    self.record(here, target, self.is_plain_record(value.expr, body));
                }
                let owner = Owner { name: &name, class: value };
                return value.children().for_each(|child| self.visit(child, Some(owner)));
            }
            _ => {}
        }
        self.visit(value, None);
    }

    fn function(
        &mut self,
        statement: ScopedExpr<'e, 'a>,
        target: &Expr<'a>,
        value: ScopedExpr<'e, 'a>,
        owner: Option<Owner<'_, 'e, 'a>>,
    ) {
        let Some(function) = value.expr.as_function() else { return };
        let own_name = target.last_name();
        let is_initializer = INITIALIZERS.contains(&&*own_name);
        let holder = match &target.kind {
            ExprKind::Index { base, .. } => Some(base.last_name().into_owned()),
            _ => owner.map(|owner| owner.name.to_owned()),
        };
        let name = match holder.filter(|holder| !matches!(holder.as_str(), "" | "this" | "self" | "exports")) {
            Some(holder) if is_initializer || own_name == "new" => holder,
            Some(holder) => format!("{holder}.{own_name}"),
            None if is_initializer && self.language == Language::GdScript => self.script_class(),
            None => own_name.into_owned(),
        };
        let parameters = function.parameters.iter().copied().skip_while(|&name| name == "self" || name == "cls");
        let parameters: Vec<_> = parameters.collect();
        let class = owner.map(|owner| owner.class).filter(|_| is_initializer);
        let stores_arguments = storage::stores_arguments(self.scopes, value, &parameters, class, is_initializer)
            && !(is_initializer && self.may_intercept_fields(class));
        let parameters = parameters.into_iter().map(String::from).collect();
        self.found.push(Definition { name, span: statement.expr.span, parameters, stores_arguments });
    }

    /// Adds a Python class whose fields are its parameters, such as a dataclass or a named tuple.
    fn record(&mut self, statement: ScopedExpr<'e, 'a>, name: &'e Expr<'a>, stores_arguments: bool) {
        let ExprKind::Assign { value, .. } = &statement.expr.kind else { return };
        let parameters = Callee::new(self.scopes, statement.child(value)).parameters();
        self.found.push(Definition {
            name: name.last_name().into_owned(),
            span: statement.expr.span,
            stores_arguments: stores_arguments && !parameters.is_empty(),
            parameters: parameters.into_iter().map(String::from).collect(),
        });
    }

    /// Returns whether nothing in a Python class without `__init__` can change the fields that it is given.
    fn is_plain_record(&self, class: &Expr, body: &[Expr]) -> bool {
        let header = self.source.text[class.span.range()].split(':').next().unwrap_or_default();
        let bases = header.split_once('(').map_or("", |(_, bases)| bases.trim_end().trim_end_matches(')').trim());
        let is_plain = |statement: &Expr| match &statement.kind {
            ExprKind::Assign { target, value, .. } => match &value.kind {
                // Other libraries' fields may have a converter.
                ExprKind::Call(call) => {
                    call.keywords.iter().all(|it| it.key.as_ref().and_then(Expr::as_key) != Some("converter"))
                }
                _ => !storage::PYTHON_HOOKS.contains(&&*target.last_name()),
            },
            _ => false,
        };
        let decorators = self.decorators(class);
        let is_record = match bases {
            "" => !decorators.is_empty() && decorators.iter().all(|decorator| is_dataclass(decorator)),
            "NamedTuple" | "typing.NamedTuple" => decorators.is_empty(),
            _ => false,
        };
        is_record && body.iter().all(is_plain)
    }

    /// Returns the lines directly above a Python class that are decorators, or may be the end of one.
    fn decorators(&self, class: &Expr) -> Vec<&str> {
        let above = self.source.text[..class.span.start()].trim_end_matches([' ', '\t']).lines().rev().map(str::trim);
        above.take_while(|&line| line.starts_with('@') || line == ")").collect()
    }

    /// Returns whether the language lets code that the AST lacks change what an initializer of `class` stores.
    fn may_intercept_fields(&self, class: Option<ScopedExpr>) -> bool {
        match (self.language, class) {
            (Language::Python, Some(class)) => !self.decorators(class.expr).into_iter().all(is_dataclass),
            _ => self.has_gdscript_accessors,
        }
    }

    /// Returns the name of the class that a GDScript file is, which is its `class_name` or else the file's stem.
    fn script_class(&self) -> String {
        let declared = self.source.text.lines().find_map(|line| line.strip_prefix("class_name "));
        let declared = declared.and_then(|rest| rest.trim().split([' ', ',']).next()).map(String::from);
        declared.unwrap_or_else(|| self.source.path.file_stem().unwrap_or_default().to_string_lossy().into())
    }
}

fn is_dataclass(decorator: &str) -> bool {
    matches!(decorator.split('(').next(), Some("@dataclass" | "@dataclasses.dataclass"))
}

/// Returns whether a line may give a variable a setter or a getter.
fn is_gdscript_accessor(line: &str) -> bool {
    let is_keyword = |part: &str| matches!(part.trim().split([' ', '(', '=']).next(), Some("set" | "get"));
    line.contains(" setget ") || line.split([':', ',']).any(is_keyword)
}
