//! Lists what a piece of code reads, changes and calls.

use std::collections::{HashMap, HashSet};

use super::facts::{Operand, Reference, Step, THIS, Use};
use crate::source::ast::{AssignMode, Call, Expr, ExprKind, Function};
use crate::source::built_ins::{BuiltIn, BuiltIns};
use crate::tree::{Tag, Value};

/// A longer reference is dropped, so that a chain of aliases cannot take quadratic time.
const MAX_STEPS: usize = 12;
/// Each of these functions gives the items of its argument, so a reference passes through it.
const TRANSPARENT_FUNCTIONS: [&str; 3] = ["ipairs", "pairs", "unpack"];

/// What is the same throughout a file.
pub(super) struct Context<'c> {
    pub text: &'c str,
    pub built_ins: &'c BuiltIns,
    /// The members that a GDScript file uses without `self`.
    pub members: HashSet<&'c str>,
}

pub(super) struct Walker<'c> {
    context: &'c Context<'c>,
    /// Each local name, with the reference that it stands for if there is one.
    locals: HashMap<String, Option<Reference>>,
    /// The names that Python's `global` statement lists.
    globals: HashSet<String>,
    /// The number of functions around the code that is being walked.
    depth: usize,
    pub uses: Vec<Use>,
}

impl<'c> Walker<'c> {
    pub fn new(context: &'c Context<'c>) -> Self {
        Self { context, locals: HashMap::new(), globals: HashSet::new(), depth: 0, uses: Vec::new() }
    }

    /// Returns what a function uses. Its parameters are roots of references.
    pub fn uses_of(mut self, function: &Function) -> Vec<Use> {
        self.locals.extend(function.parameters.iter().map(|&name| (name.into(), Some(Reference::new(name)))));
        self.depth = 1;
        function.prologue.iter().chain(&function.body).for_each(|statement| self.walk(statement));
        self.uses
    }

    pub fn operand(&self, expr: &Expr) -> Operand {
        let is_text = |key: &&Expr| matches!(key.kind, ExprKind::Literal(Value::Text(_)));
        match (&expr.kind, self.reference(expr)) {
            (_, Some(reference)) => Operand::Reference(reference),
            (ExprKind::Literal(Value::Text(text)), _) => Operand::Text(text.as_str().into()),
            (ExprKind::Literal(Value::Number(number)), _) => Operand::Number(number.to_string()),
            (ExprKind::Literal(_), _) => Operand::Scalar,
            (ExprKind::List(_), _) if expr.tag == Tag::Set => Operand::Call(Reference::new("set")),
            (ExprKind::Class(_), _) => Operand::Class,
            (ExprKind::Map(entries), _) => {
                let keys = entries.iter().filter_map(|entry| entry.key.as_ref()).filter(is_text);
                Operand::Keys(keys.filter_map(Expr::as_key).map(String::from).collect())
            }
            (ExprKind::Call(call), _) => match (self.built_in(call), call.arguments.first()) {
                (Some(BuiltIn::Identity), Some(argument)) => self.operand(argument),
                _ => self.reference(&call.callee).map_or(Operand::Other, Operand::Call),
            },
            _ => Operand::Other,
        }
    }

    fn reference(&self, expr: &Expr) -> Option<Reference> {
        match &expr.kind {
            _ if expr.is_this() => Some(Reference::new(THIS)),
            ExprKind::Name(name) => match self.locals.get(*name) {
                Some(alias) => alias.clone(),
                None if self.context.members.contains(name) => {
                    Some(Reference::new(THIS).then(&[Step::Member((*name).into())]))
                }
                None => Some(Reference::new(name)),
            },
            ExprKind::Index { base, key } => {
                let is_quoted = self.context.text.get(key.span.range()).is_some_and(|it| it.ends_with(['"', '\'']));
                let step = match &key.kind {
                    ExprKind::Literal(Value::Text(name)) if is_quoted => Step::Key(name.as_str().into()),
                    ExprKind::Literal(Value::Text(name)) => Step::Member(name.as_str().into()),
                    _ => Step::Item,
                };
                self.reference(base).filter(|base| base.steps.len() < MAX_STEPS).map(|base| base.then(&[step]))
            }
            ExprKind::Spread(inner) => self.reference(inner),
            ExprKind::Call(call) if TRANSPARENT_FUNCTIONS.contains(&&*call.callee.last_name()) => {
                self.reference(call.arguments.first()?)
            }
            _ => None,
        }
    }

    pub fn walk(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Literal(Value::Text(text)) => self.uses.push(Use::Text(text.as_str().into())),
            ExprKind::Name(_) | ExprKind::Index { .. } => {
                self.uses.extend(self.reference(expr).map(Use::Read));
                self.walk_keys(expr);
            }
            ExprKind::Assign { target, value, mode, .. } => self.assign(target, value, *mode),
            ExprKind::Call(call) => self.call(call),
            ExprKind::Function(function) => self.callback(function, None),
            _ => expr.children().into_iter().for_each(|child| self.walk(child)),
        }
    }

    /// Walks the parts of a reference that are expressions of their own.
    fn walk_keys(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Name(_) => {}
            ExprKind::Index { base, key } => {
                self.walk_keys(base);
                if key.as_key().is_none() {
                    let lookup = self.reference(base).zip(self.reference(key));
                    self.uses.extend(lookup.map(|(table, key)| Use::Lookup(table, key)));
                    self.walk(key);
                }
            }
            _ => self.walk(expr),
        }
    }

    /// Walks a function that is written in place. `item` is what its first parameter stands for.
    fn callback(&mut self, function: &Function, mut item: Option<Reference>) {
        let shadowed: Vec<_> =
            function.parameters.iter().map(|&name| (name, self.locals.insert(name.into(), item.take()))).collect();
        self.depth += 1;
        function.prologue.iter().chain(&function.body).for_each(|statement| self.walk(statement));
        self.depth -= 1;
        for (name, outer) in shadowed {
            self.locals.remove(name);
            self.locals.extend(outer.map(|alias| (name.into(), alias)));
        }
    }

    fn assign(&mut self, target: &Expr, value: &Expr, mode: AssignMode) {
        let first_of_value = self.uses.len();
        self.walk(value);
        if let ExprKind::Name(name) = target.kind {
            if mode == AssignMode::Nonlocal {
                self.globals.insert(name.into());
                return;
            }
            if mode == AssignMode::Declare && self.depth > 0 && !self.globals.contains(name) {
                self.locals.insert(name.into(), self.reference(value));
            }
            if self.locals.contains_key(name) {
                return;
            }
        }
        if let Some(reference) = self.reference(target) {
            let of_value = self.uses.split_off(first_of_value);
            let own_read = Use::Read(reference.clone());
            let is_update = mode == AssignMode::Compound || of_value.contains(&own_read);
            self.uses.extend(of_value.into_iter().filter(|it| *it != own_read));
            self.uses.push(if is_update {
                Use::Update(reference)
            } else {
                Use::Assign(reference, self.operand(value))
            });
        }
        self.walk_keys(target);
    }

    fn built_in(&self, call: &Call) -> Option<BuiltIn> {
        let find = |table: &[(BuiltIn, &str)], name: &str| {
            table.iter().find(|(_, names)| names.split(' ').any(|known| known == name)).map(|&(built_in, _)| built_in)
        };
        find(self.context.built_ins.functions, &call.callee.path().unwrap_or_default().join("."))
            .or_else(|| call.receiver().and(find(self.context.built_ins.methods, &call.callee.last_name())))
    }

    fn call(&mut self, call: &Call) {
        let built_in = self.built_in(call);
        // Lua's `table.insert(list, item)` changes its first argument, and `list.push(item)` changes its receiver.
        let is_library = |receiver: &&Expr| matches!(receiver.kind, ExprKind::Name("table" | "Object" | "random"));
        let subject = call.receiver().filter(|it| !is_library(it) && !it.is_this()).or(call.arguments.first());
        let is_change = matches!(built_in, Some(BuiltIn::Insert | BuiltIn::Mutate));
        let changed = subject.filter(|_| is_change && !call.receiver().is_some_and(Expr::is_this));
        let receiver = call.receiver().and_then(|receiver| self.reference(receiver));
        self.walk_keys(&call.callee);
        for input in call.inputs().filter(|input| changed.is_none_or(|changed| changed.id() != input.id())) {
            match input.as_function() {
                Some(function) => self.callback(function, receiver.as_ref().map(|list| list.then(&[Step::Item]))),
                None => self.walk(input),
            }
        }
        if let Some(changed) = changed {
            return self.uses.extend(self.reference(changed).map(Use::Update));
        }
        let arguments = call.arguments.iter().map(|argument| self.operand(argument)).collect();
        self.uses.extend(self.reference(&call.callee).map(|callee| Use::Call(callee, arguments)));
    }
}
