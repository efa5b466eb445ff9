//! What each name stands for. A constant is a name that is given one value, and never another.
//!
//! Only functions and classes are scopes. Two blocks that each declare a name make it no constant, which
//! errs on the side of reading less.

use std::collections::HashMap;

use super::built_ins::{self, BuiltIn, BuiltIns};
use super::expr::{Assignment, Call, Expr, Form};

/// Names may stand for each other in a circle.
const MAX_STEPS: usize = 64;

/// A function or a class, or the whole file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Scope(usize);

impl Scope {
    pub const FILE: Self = Self(0);

    pub fn of(owner: &Expr) -> Self {
        Self(std::ptr::from_ref(owner).addr())
    }
}

/// An expression, and the scope in which its names count.
#[derive(Clone, Copy)]
pub(super) struct Scoped<'e, 'a> {
    pub expr: &'e Expr<'a>,
    pub scope: Scope,
}

impl<'e, 'a> Scoped<'e, 'a> {
    /// A part of this one.
    pub fn with(self, expr: &'e Expr<'a>) -> Self {
        let opens_scope = matches!(self.expr.form, Form::Function(_) | Form::Class(_));
        Self { expr, scope: if opens_scope { Scope::of(self.expr) } else { self.scope } }
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.expr.children().into_iter().map(move |child| self.with(child))
    }
}

#[derive(Default)]
struct Binding<'e, 'a> {
    /// Every value that the name is given.
    values: Vec<Scoped<'e, 'a>>,
    /// Whether it may also have a value that is not among those, as a parameter does.
    is_open: bool,
}

struct Nesting {
    parent: Scope,
    is_class: bool,
}

pub(super) struct Scopes<'e, 'a> {
    nestings: HashMap<Scope, Nesting>,
    /// By a name, or by a dotted path such as `Game.levels`.
    bindings: HashMap<(Scope, String), Binding<'e, 'a>>,
    pub first_index: usize,
    pub built_ins: &'e BuiltIns,
    constructors: &'e [String],
}

impl<'e, 'a> Scopes<'e, 'a> {
    pub fn new(
        statements: &'e [Expr<'a>],
        first_index: usize,
        built_ins: &'e BuiltIns,
        constructors: &'e [String],
    ) -> Self {
        let mut scopes =
            Self { nestings: HashMap::new(), bindings: HashMap::new(), first_index, built_ins, constructors };
        // A name may be set above the line that declares it, so assignments are bound after all declarations.
        let mut assignments = Vec::new();
        statements.iter().for_each(|expr| scopes.declare(Scoped { expr, scope: Scope::FILE }, &mut assignments));
        assignments.into_iter().for_each(|assignment| scopes.assign(assignment));
        scopes
    }

    fn declare(&mut self, here: Scoped<'e, 'a>, assignments: &mut Vec<Scoped<'e, 'a>>) {
        let own = Scope::of(here.expr);
        match &here.expr.form {
            Form::Function(function) => {
                self.nestings.insert(own, Nesting { parent: here.scope, is_class: false });
                for &name in &function.parameters {
                    self.bindings.entry((own, name.into())).or_default().is_open = true;
                }
            }
            Form::Class(_) => _ = self.nestings.insert(own, Nesting { parent: here.scope, is_class: true }),
            Form::Assign { target, value, how: Assignment::Declares } => {
                self.bindings.entry((here.scope, target.last_name().into())).or_default().values.push(here.with(value));
            }
            Form::Assign { .. } => assignments.push(here),
            _ => {}
        }
        here.children().for_each(|child| self.declare(child, assignments));
    }

    fn assign(&mut self, here: Scoped<'e, 'a>) {
        let Form::Assign { target, value, how } = &here.expr.form else { return };
        if *how == Assignment::Reopens {
            for scope in Vec::from_iter(self.outwards(here.scope)) {
                self.bindings.entry((scope, target.last_name().into())).and_modify(|binding| binding.is_open = true);
            }
            return;
        }
        // `window.LEVELS = LEVELS` gives the name no second value.
        let is_new = |place: &_| self.place(here.with(value)).as_ref() != Some(place);
        let Some(place) = self.place(here.with(target)).filter(is_new) else { return };
        let binding = self.bindings.entry(place).or_default();
        binding.is_open |= *how == Assignment::Adds;
        binding.values.push(here.with(value));
    }

    /// Returns `scope` and then each one around it.
    pub fn outwards(&self, scope: Scope) -> impl Iterator<Item = Scope> {
        std::iter::successors(Some(scope), |scope| self.nestings.get(scope).map(|nesting| nesting.parent))
    }

    pub fn is_class(&self, scope: Scope) -> bool {
        self.nestings.get(&scope).is_some_and(|nesting| nesting.is_class)
    }

    /// The scope that a name or a path belongs to, and what it is called there.
    pub fn place(&self, Scoped { expr, scope }: Scoped) -> Option<(Scope, String)> {
        let path = expr.path()?;
        let (home, path) = match &path[..] {
            ["this" | "self" | "cls", rest @ ..] => (self.outwards(scope).find(|&outer| self.is_class(outer)), rest),
            ["module", "exports", rest @ ..] | ["window" | "globalThis" | "exports" | "_G", rest @ ..] => (None, rest),
            whole => {
                // A method sees its class's names only through `self`.
                let mut visible = self.outwards(scope).filter(|&outer| outer == scope || !self.is_class(outer));
                (visible.find(|&outer| self.bindings.contains_key(&(outer, whole[0].into()))), whole)
            }
        };
        Some((home.unwrap_or(Scope::FILE), path.join(".")))
    }

    /// Returns every value that a name or a dotted path is given.
    pub fn values(&self, here: Scoped) -> &[Scoped<'e, 'a>] {
        self.place(here).and_then(|place| self.bindings.get(&place)).map_or(&[], |binding| &binding.values)
    }

    /// Follows constants to the expression that `here` stands for. Returns `None` if the syntax alone does not tell.
    pub fn resolve(&self, here: Scoped<'e, 'a>) -> Option<Scoped<'e, 'a>> {
        self.follow(here, &mut { MAX_STEPS })
    }

    fn follow(&self, here: Scoped<'e, 'a>, steps: &mut usize) -> Option<Scoped<'e, 'a>> {
        // In `a = b = value`, both names stand for the value.
        if let Form::Assign { value, how: Assignment::Declares | Assignment::Sets, .. } = &here.expr.form {
            return self.follow(here.with(value), steps);
        }
        if here.expr.is_reference() { self.follow(self.step(here, steps)?, steps) } else { Some(here) }
    }

    /// Returns the last of the names that `here` stands for, as `Tile.Wall` is of `W = Tile.Wall`.
    pub fn last_reference(&self, here: Scoped<'e, 'a>) -> Option<Scoped<'e, 'a>> {
        let mut steps = MAX_STEPS;
        let chain = std::iter::successors(Some(here), |&link| self.step(link, &mut steps));
        chain.take_while(|link| link.expr.is_reference()).last()
    }

    /// Returns the one value of the constant `here`, which may be another name.
    pub fn constant_value(&self, here: Scoped<'e, 'a>) -> Option<Scoped<'e, 'a>> {
        self.step(here, &mut { MAX_STEPS })
    }

    fn step(&self, here: Scoped<'e, 'a>, steps: &mut usize) -> Option<Scoped<'e, 'a>> {
        *steps = steps.checked_sub(1)?;
        let binding = self.place(here).and_then(|place| self.bindings.get(&place));
        let in_literal = match &here.expr.form {
            Form::Part { of, key } => key.as_key().and_then(|key| self.select(self.follow(here.with(of), steps)?, key)),
            _ => None,
        };
        let Some(binding) = binding else { return in_literal };
        // A part of a literal that is also assigned to has two values.
        let value = binding.constant().filter(|value| in_literal.is_none_or(|it| std::ptr::eq(it.expr, value.expr)))?;
        // Only a function or a class has its value above the line that gives it.
        let is_hoisted = matches!(value.expr.form, Form::Function(_) | Form::Class(_) | Form::Import(_));
        let is_too_early = value.scope == here.scope && value.expr.span.start() > here.expr.span.end();
        (is_hoisted || !is_too_early || self.is_class(here.scope)).then_some(value)
    }

    /// Returns a part of a literal, or the value of a name in a class.
    pub fn select(&self, of: Scoped<'e, 'a>, key: &str) -> Option<Scoped<'e, 'a>> {
        match &of.expr.form {
            Form::Class(_) => self.bindings.get(&(Scope::of(of.expr), key.into()))?.constant(),
            Form::List(items) => {
                let up_to = items.get(..=self.index(key)?)?;
                let is_in_place = up_to.iter().all(|item| !matches!(item.form, Form::Spread(_)));
                up_to.last().filter(|_| is_in_place).map(|item| of.with(item))
            }
            Form::Map(entries) => {
                let mut named = entries.iter().rev().map_while(|it| Some((it.key.as_ref()?.as_key()?, &it.value)));
                named.find(|&(own, _)| own == key).map(|(_, value)| of.with(value))
            }
            _ => None,
        }
    }

    /// Returns the language's function that `callee` names. A name that the file binds or imports from elsewhere
    /// is none, however it is spelled.
    pub fn built_in_function(&self, callee: Scoped<'e, 'a>) -> Option<BuiltIn> {
        let mut path = callee.expr.path()?;
        let mut home = self.outwards(callee.scope).filter(|&scope| !self.is_class(scope));
        if let Some(binding) = home.find_map(|scope| self.bindings.get(&(scope, path[0].into()))) {
            // The name may be an import, or as in `local insert = table.insert`, another name for a library's function.
            let value = binding.values.first()?.expr;
            let origin = if let Form::Import(name) = &value.form {
                vec![name.as_str()]
            } else {
                binding.constant()?.expr.path().filter(|path| path.len() > 1)?
            };
            path.splice(..1, origin);
        }
        built_ins::look_up(self.built_ins.functions, &path.join("."))
    }

    /// Returns the built-in that a call is of, with its inputs: any object that it is a method of, and its arguments.
    pub fn built_in(&self, here: Scoped<'e, 'a>, call: &'e Call<'a>) -> Option<(BuiltIn, Vec<Scoped<'e, 'a>>)> {
        let callee = here.with(&call.callee);
        let arguments = call.arguments.iter().map(|argument| here.with(argument));
        if let Some(function) = self.built_in_function(callee) {
            return Some((function, arguments.collect()));
        }
        let object = here.with(call.receiver()?);
        let method = built_ins::look_up(self.built_ins.methods, &call.callee.last_name())?;
        self.resolve(callee).is_none().then(|| (method, std::iter::once(object).chain(arguments).collect()))
    }

    /// Whether `constructors` has this name, as its last part or whole. `Level.new` counts as `Level`.
    pub fn is_constructor(&self, name: &Expr) -> bool {
        let is_declared = |name: &str| self.constructors.iter().any(|declared| declared == name);
        let is_new_of_declared =
            matches!(&name.form, Form::Part { of, key } if key.as_key() == Some("new") && self.is_constructor(of));
        !self.constructors.is_empty()
            && (is_declared(&name.last_name())
                || name.path().is_some_and(|path| is_declared(&path.join(".")))
                || is_new_of_declared)
    }

    /// From 0.
    pub fn index(&self, key: &str) -> Option<usize> {
        key.parse::<usize>().ok()?.checked_sub(self.first_index)
    }
}

impl<'e, 'a> Binding<'e, 'a> {
    fn constant(&self) -> Option<Scoped<'e, 'a>> {
        if let [only] = self.values[..] { (!self.is_open).then_some(only) } else { None }
    }
}
