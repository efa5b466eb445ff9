//! What each name stands for. A constant is a name that is given one value, and never another.
//!
//! Only functions and classes are scopes. Two blocks that each declare a name make it no constant, which
//! errs on the side of reading less.

use std::collections::HashMap;

use super::expr::{Assignment, Expr, Form};
use crate::input::tree::Value;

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
    first: Option<Scoped<'e, 'a>>,
    is_variable: bool,
}

struct Nesting {
    parent: Scope,
    is_class: bool,
}

/// Whether a name that is given other values later stands for its first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Variables {
    Unknown,
    AsDeclared,
}

#[derive(Default)]
pub(super) struct Scopes<'e, 'a> {
    nestings: HashMap<Scope, Nesting>,
    /// By a name, or by a dotted path such as `Game.levels`.
    bindings: HashMap<(Scope, String), Binding<'e, 'a>>,
    first_index: usize,
}

impl<'e, 'a> Scopes<'e, 'a> {
    pub fn new(statements: &'e [Expr<'a>], first_index: usize) -> Self {
        let mut scopes = Self { first_index, ..Self::default() };
        // A name may be set above the line that declares it.
        let mut later = Vec::new();
        statements.iter().for_each(|expr| scopes.declare(Scoped { expr, scope: Scope::FILE }, &mut later));
        for assignment in later {
            let Form::Assign { target, value, how } = &assignment.expr.form else { continue };
            let place = scopes.place(assignment.with(target));
            // `window.LEVELS = LEVELS` gives it no second value.
            if let Some(place) = place.filter(|place| scopes.place(assignment.with(value)).as_ref() != Some(place)) {
                scopes.bind(place, assignment.with(value), *how);
            }
        }
        scopes
    }

    fn declare(&mut self, here: Scoped<'e, 'a>, later: &mut Vec<Scoped<'e, 'a>>) {
        let own = Scope::of(here.expr);
        match &here.expr.form {
            Form::Function(function) => {
                self.nestings.insert(own, Nesting { parent: here.scope, is_class: false });
                for &name in &function.parameters {
                    self.bindings.insert((own, name.into()), Binding { first: None, is_variable: true });
                }
            }
            Form::Class(_) => _ = self.nestings.insert(own, Nesting { parent: here.scope, is_class: true }),
            Form::Assign { target, value, how: how @ Assignment::Declares } => {
                self.bind((here.scope, target.last_name().into()), here.with(value), *how);
            }
            Form::Assign { .. } => later.push(here),
            _ => {}
        }
        here.children().for_each(|child| self.declare(child, later));
    }

    /// A name that is declared without a value may be given its one later.
    fn bind(&mut self, place: (Scope, String), value: Scoped<'e, 'a>, how: Assignment) {
        let binding = self.bindings.entry(place).or_default();
        let is_empty = binding.first.is_none_or(|first| matches!(first.expr.form, Form::Literal(Value::Null)));
        binding.is_variable |= !is_empty || how == Assignment::Adds;
        if is_empty && how != Assignment::Adds {
            binding.first = Some(value);
        }
    }

    fn outwards(&self, scope: Scope) -> impl Iterator<Item = Scope> {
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

    /// What `here` is, through any names for it. `None` if the syntax alone does not tell.
    pub fn resolve(&self, here: Scoped<'e, 'a>, variables: Variables) -> Option<Scoped<'e, 'a>> {
        self.follow(here, variables, &mut { MAX_STEPS })
    }

    fn follow(&self, here: Scoped<'e, 'a>, variables: Variables, steps: &mut usize) -> Option<Scoped<'e, 'a>> {
        // In `a = b = value`, both names stand for the value.
        if let Form::Assign { value, how: Assignment::Declares | Assignment::Sets, .. } = &here.expr.form {
            return self.follow(here.with(value), variables, steps);
        }
        if !here.expr.is_reference() {
            return Some(here);
        }
        self.follow(self.step(here, variables, steps)?, variables, steps)
    }

    /// The last of the names that `here` stands for, as `Tile.Wall` is of `W = Tile.Wall`.
    pub fn last_reference(&self, here: Scoped<'e, 'a>) -> Option<Scoped<'e, 'a>> {
        let mut steps = MAX_STEPS;
        let chain = std::iter::successors(Some(here), |&link| self.step(link, Variables::Unknown, &mut steps));
        chain.take_while(|link| link.expr.is_reference()).last()
    }

    /// What the name or the part `here` was first given, which may be another name.
    pub fn first_value(&self, here: Scoped<'e, 'a>) -> Option<Scoped<'e, 'a>> {
        self.step(here, Variables::AsDeclared, &mut { MAX_STEPS })
    }

    fn step(&self, here: Scoped<'e, 'a>, variables: Variables, steps: &mut usize) -> Option<Scoped<'e, 'a>> {
        *steps = steps.checked_sub(1)?;
        match (self.place(here).and_then(|place| self.bindings.get(&place)), &here.expr.form) {
            (Some(binding), _) => binding.value(variables),
            (None, Form::Part { of, key }) => {
                self.select(self.follow(here.with(of), variables, steps)?, key.as_key()?, variables)
            }
            _ => None,
        }
    }

    /// A part of a literal, or a name in a class.
    pub fn select(&self, of: Scoped<'e, 'a>, key: &str, variables: Variables) -> Option<Scoped<'e, 'a>> {
        match &of.expr.form {
            Form::Class(_) => self.bindings.get(&(Scope::of(of.expr), key.into()))?.value(variables),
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

    /// From 0.
    pub fn index(&self, key: &str) -> Option<usize> {
        key.parse::<usize>().ok()?.checked_sub(self.first_index)
    }
}

impl<'e, 'a> Binding<'e, 'a> {
    fn value(&self, variables: Variables) -> Option<Scoped<'e, 'a>> {
        self.first.filter(|_| !self.is_variable || variables == Variables::AsDeclared)
    }
}
