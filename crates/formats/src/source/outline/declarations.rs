//! Finds a file's top-level functions, classes and variables, and what it exports and imports by assignment.

use std::collections::HashSet;

use super::facts::{DEFAULT, Export, Function, FunctionKind, Import, Operand, Outline, Use, Variable};
use super::uses::{Context, Walker};
use crate::format::Language;
use crate::source::ast::{self, AssignMode, Expr, ExprKind};
use crate::source::built_ins::BuiltIns;
use crate::source_text::Source;

pub(super) fn collect(statements: &[Expr], built_ins: &BuiltIns, source: &Source, language: Language) -> Outline {
    let members = if language == Language::GdScript { script_members(statements, source) } else { HashSet::new() };
    let context = Context { text: &source.text, built_ins, members };
    let walker = Walker::new(&context);
    let mut collector = Collector { source, language, context: &context, walker, outline: Outline::default() };
    statements.iter().for_each(|statement| collector.statement(statement));
    let mut outline = Outline { load_time: collector.walker.uses, ..collector.outline };
    let unbound = Vec::from_iter(outline.uses().filter_map(required_module));
    outline.imports.extend(unbound);
    outline
}

/// Returns the members of a GDScript file's instances. There are none if the file has no `var`, since its functions
/// are then as good as static.
fn script_members<'a>(statements: &[Expr<'a>], source: &Source) -> HashSet<&'a str> {
    let declared_with = |keyword: &'static str| {
        statements.iter().filter_map(move |statement| {
            let ExprKind::Assign { target, .. } = &statement.kind else { return None };
            let ExprKind::Name(name) = target.kind else { return None };
            let head = source.text.get(statement.span.start()..target.span.start())?;
            let has = |word| head.split_whitespace().any(|it| it == word);
            (has(keyword) && !has("static")).then_some(name)
        })
    };
    let has_state = declared_with("var").next().is_some();
    declared_with("var").chain(declared_with("func")).filter(|_| has_state).collect()
}

fn required_module(used: &Use) -> Option<Import> {
    let Use::Call(callee, arguments) = used else { return None };
    let [Operand::Text(module)] = &arguments[..] else { return None };
    is_import_function(&callee.root).then(|| Import { module: module.clone(), member: None, local: String::new() })
}

fn is_import_function(name: &str) -> bool {
    matches!(name, "require" | "preload")
}

struct Collector<'c> {
    source: &'c Source,
    language: Language,
    context: &'c Context<'c>,
    /// This walks the code outside the functions.
    walker: Walker<'c>,
    outline: Outline,
}

/// Where a value is bound.
#[derive(Clone, Copy)]
struct Binding<'b> {
    owner: Option<&'b str>,
    name: &'b str,
    /// The offset of the statement or the entry that binds it.
    start: usize,
    is_local: bool,
}

impl Collector<'_> {
    fn statement(&mut self, statement: &Expr) {
        let start = statement.span.start();
        match &statement.kind {
            ExprKind::Other(parts) => parts.iter().for_each(|part| self.statement(part)),
            ExprKind::Return(value) if self.language == Language::Lua => self.export_module(value),
            ExprKind::Return(value) if !value.is_reference() => {
                self.define(Binding { owner: None, name: DEFAULT, start, is_local: false }, value);
            }
            ExprKind::Assign { target, value, mode, .. } => {
                let is_declared_local = *mode == AssignMode::Declare || self.text_at(start).starts_with("local ");
                let is_local = self.language == Language::Lua && is_declared_local;
                let binding = |owner, name| Binding { owner, name, start, is_local };
                match target.path().unwrap_or_default()[..] {
                    ["module", "exports"] => self.export_module(value),
                    ["exports", name] | ["module", "exports", name] => self.export(name, value),
                    [name] | ["window" | "globalThis", name] => self.define(binding(None, name), value),
                    [owner, name] | [owner, "prototype", name] => self.define(binding(Some(owner), name), value),
                    _ => self.walker.walk(statement),
                }
            }
            _ => self.walker.walk(statement),
        }
    }

    fn text_at(&self, start: usize) -> &str {
        self.source.text.get(start..).unwrap_or_default()
    }

    /// Records the value of a whole Lua or CommonJS module.
    fn export_module(&mut self, value: &Expr) {
        let ExprKind::Map(entries) = &value.kind else { return self.export(DEFAULT, value) };
        for entry in entries {
            if let Some(name) = entry.key.as_ref().and_then(Expr::as_key) {
                self.export(name, &entry.value);
            }
        }
    }

    fn export(&mut self, name: &str, value: &Expr) {
        let local = if let ExprKind::Name(local) = value.kind { local } else { name };
        self.outline.exports.push(Export { name: name.into(), local: local.into() });
        if !matches!(value.kind, ExprKind::Name(_)) {
            self.define(Binding { owner: None, name, start: value.span.start(), is_local: true }, value);
        }
    }

    fn define(&mut self, binding: Binding, value: &Expr) {
        if let Some(function) = value.as_function() {
            return self.function(binding, function);
        }
        if matches!(value.kind, ExprKind::Import(_)) || binding.owner.is_none() && self.import(binding.name, value) {
            return;
        }
        let member = |name, start| Binding { owner: Some(binding.name), name, start, is_local: false };
        match &value.kind {
            ExprKind::Class(statements) if binding.owner.is_none() => {
                for statement in statements {
                    if let ExprKind::Assign { target, value, .. } = &statement.kind
                        && let ExprKind::Name(name) = target.kind
                    {
                        self.define(member(name, statement.span.start()), value);
                    }
                }
            }
            ExprKind::Map(entries) if binding.owner.is_none() => {
                for entry in entries {
                    match entry.key.as_ref().and_then(Expr::as_key).zip(entry.value.as_function()) {
                        Some((name, function)) => self.function(member(name, entry.start), function),
                        None => self.walker.walk(&entry.value),
                    }
                }
            }
            _ => self.walker.walk(value),
        }
        self.outline.variables.push(Variable {
            owner: self.owner(binding),
            name: binding.name.into(),
            value: self.walker.operand(value),
            is_local: binding.is_local,
        });
    }

    fn owner(&self, binding: Binding) -> Option<String> {
        binding.owner.or(self.context.members.contains(binding.name).then_some("")).map(String::from)
    }

    /// Records `local = require("module")`, or a member of such a module. Returns whether `value` is one of those.
    fn import(&mut self, local: &str, value: &Expr) -> bool {
        let (whole, member) = match &value.kind {
            ExprKind::Index { base, key } => (&**base, key.as_key()),
            _ => (value, None),
        };
        let module = match &whole.kind {
            ExprKind::Call(call) if is_import_function(&call.callee.last_name()) => {
                call.arguments.first().and_then(Expr::as_key)
            }
            // A destructuring pattern is a hidden variable, which was recorded just before its parts.
            ExprKind::Name(name) if name.starts_with('{') => {
                self.outline.imports.iter().rfind(|it| it.local == *name).map(|it| it.module.as_str())
            }
            _ => None,
        };
        let Some(module) = module.map(String::from) else { return false };
        self.outline.imports.push(Import { module, member: member.map(String::from), local: local.into() });
        true
    }

    fn function(&mut self, binding: Binding, function: &ast::Function) {
        let head = self.text_at(binding.start).split('(').next().unwrap_or_default();
        let has_word = |word| head.split_whitespace().take(4).any(|it| it == word);
        let owner = self.owner(binding);
        let has_self = function.parameters.first().is_some_and(|first| matches!(*first, "self" | "cls"));
        let is_method = match self.language {
            Language::Python => function.parameters.first() == Some(&"self"),
            Language::Lua => has_self || head.contains(':'),
            _ => !has_word("static"),
        };
        let line = self.source.line(binding.start);
        let line_above = (line > 1).then(|| &self.source.text[self.source.line_range(line - 1)]);
        let is_property = line_above.is_some_and(|text| text.trim().starts_with('@') && text.contains("property"));
        let kind = match owner {
            Some(_) if is_method && (has_word("get") && binding.name != "get" || is_property) => FunctionKind::Getter,
            Some(_) if is_method => FunctionKind::Method,
            _ => FunctionKind::Plain,
        };
        let parameters = &function.parameters[usize::from(has_self && owner.is_some())..];
        self.outline.functions.push(Function {
            owner,
            name: binding.name.into(),
            line,
            parameters: parameters.iter().map(|&name| name.into()).collect(),
            kind,
            is_local: binding.is_local,
            is_async: has_word("async"),
            returns_value: function.body.iter().any(returns_value),
            uses: Walker::new(self.context).uses_of(function),
        });
    }
}

fn returns_value(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Return(_) => true,
        ExprKind::Other(parts) => parts.iter().any(returns_value),
        _ => false,
    }
}
