//! Name resolution: finds the values that each name is bound to. A *constant* is a name that is given exactly one
//! value.
//!
//! Only functions and classes open a scope, and blocks do not. In a scripting language, a name that two blocks each
//! declare therefore has two values and is not a constant, which errs on the side of reading less. In a compiled
//! language, each declaration of a local variable states its block, and is a constant if nothing there assigns to it.

use std::borrow::Cow;
use std::collections::HashMap;

use super::ast::{AssignMode, BASE_CLASS, Call, Expr, ExprId, ExprKind};
use super::built_ins::{self, BuiltIn, BuiltIns};
use super::inheritance::Hierarchy;
use crate::source_text::Span;

/// Resolving one reference follows at most this many names, since names may refer to each other in a cycle.
const MAX_STEPS: usize = 64;
/// A use of a local variable is compared with at most this many declarations of its name, which keeps the time linear.
const MAX_LOCALS: usize = 64;

/// Identifies a scope by the function or the class that opens it. The file's own scope has none.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ScopeId(Option<ExprId>);

/// Identifies a variable by its scope, and by its name or a dotted path such as `Game.levels`.
pub(super) type Variable = (ScopeId, String);

impl ScopeId {
    pub const FILE: Self = Self(None);

    /// Returns the scope that the function or the class `owner` opens.
    pub fn of(owner: &Expr) -> Self {
        Self(Some(owner.id()))
    }
}

/// An expression, with the scope in which its names are resolved.
#[derive(Clone, Copy)]
pub(super) struct ScopedExpr<'e, 'a> {
    pub expr: &'e Expr<'a>,
    pub scope: ScopeId,
}

impl<'e, 'a> ScopedExpr<'e, 'a> {
    /// Pairs a subexpression of this expression with its scope.
    pub fn child(self, expr: &'e Expr<'a>) -> Self {
        let opens_scope = matches!(self.expr.kind, ExprKind::Function(_) | ExprKind::Class(_));
        Self { expr, scope: if opens_scope { ScopeId::of(self.expr) } else { self.scope } }
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.expr.children().into_iter().map(move |child| self.child(child))
    }
}

#[derive(Default)]
struct Binding<'e, 'a> {
    /// Every value that is assigned to the variable.
    values: Vec<ScopedExpr<'e, 'a>>,
    /// Whether the variable may also have a value that is not in `values`, as a parameter does.
    has_unknown_value: bool,
    /// Whether the value is there above its declaration too.
    is_hoisted: bool,
    is_declared: bool,
    /// Whether the name is reached only through its class.
    is_qualified: bool,
    /// Whether a subclass does not inherit the name.
    is_private: bool,
    /// The declarations that state their block, in file order.
    locals: Vec<(ScopedExpr<'e, 'a>, Span)>,
    /// The start of each assignment that is not a declaration, in file order.
    reassignments: Vec<usize>,
}

/// The rules of a language that the analyses depend on.
#[derive(Clone, Copy)]
pub(super) struct Semantics {
    /// The index of a list's first item.
    pub first_index: usize,
    pub built_ins: &'static BuiltIns,
    /// Whether the language is [compiled](crate::format::Language::is_compiled).
    pub is_compiled: bool,
}

struct ScopeInfo {
    parent: ScopeId,
    is_class: bool,
}

/// The symbol table of one file.
pub(super) struct Scopes<'e, 'a> {
    scopes: HashMap<ScopeId, ScopeInfo>,
    bindings: HashMap<Variable, Binding<'e, 'a>>,
    hierarchy: Hierarchy<ScopeId>,
    /// The index of a list's first item in this language.
    pub first_index: usize,
    pub built_ins: &'e BuiltIns,
    pub is_compiled: bool,
    constructors: &'e [String],
}

impl<'e, 'a> Scopes<'e, 'a> {
    pub fn new(statements: &'e [Expr<'a>], semantics: Semantics, constructors: &'e [String]) -> Self {
        let Semantics { first_index, built_ins, is_compiled } = semantics;
        let mut scopes = Self {
            scopes: HashMap::new(),
            bindings: HashMap::new(),
            hierarchy: Hierarchy(HashMap::new()),
            first_index,
            built_ins,
            is_compiled,
            constructors,
        };
        // A name may be assigned above the line that declares it, so all declarations are bound before any other
        // assignment.
        let mut assignments = Vec::new();
        statements.iter().for_each(|expr| scopes.declare(ScopedExpr { expr, scope: ScopeId::FILE }, &mut assignments));
        scopes.hierarchy = scopes.resolve_base_classes();
        assignments.into_iter().for_each(|assignment| scopes.assign(assignment));
        for binding in scopes.bindings.values_mut() {
            binding.locals.sort_by_key(|(value, _)| value.expr.span.start());
            binding.reassignments.sort_unstable();
        }
        scopes
    }

    /// Records the scopes and the declarations in `here`, and adds its other assignments to `assignments`.
    fn declare(&mut self, here: ScopedExpr<'e, 'a>, assignments: &mut Vec<ScopedExpr<'e, 'a>>) {
        let own = ScopeId::of(here.expr);
        match &here.expr.kind {
            ExprKind::Function(function) => {
                self.scopes.insert(own, ScopeInfo { parent: here.scope, is_class: false });
                for &name in &function.parameters {
                    let parameter = Binding { has_unknown_value: true, is_declared: true, ..Binding::default() };
                    self.bindings.insert((own, name.into()), parameter);
                }
            }
            ExprKind::Class(_) => _ = self.scopes.insert(own, ScopeInfo { parent: here.scope, is_class: true }),
            ExprKind::Assign { target, value, mode: AssignMode::Declare, modifiers } => {
                let block = modifiers.block.filter(|_| here.scope != ScopeId::FILE && !self.is_class(here.scope));
                let binding = self.bindings.entry((here.scope, target.last_name().into())).or_default();
                binding.values.push(here.child(value));
                binding.is_declared = true;
                binding.is_hoisted = modifiers.is_hoisted;
                binding.is_private = modifiers.is_private;
                binding.is_qualified = modifiers.is_qualified;
                binding.locals.extend(block.map(|block| (here.child(value), block)));
            }
            ExprKind::Assign { .. } => assignments.push(here),
            _ => {}
        }
        here.children().for_each(|child| self.declare(child, assignments));
    }

    fn resolve_base_classes(&self) -> Hierarchy<ScopeId> {
        let class = |&base: &ScopedExpr<'e, 'a>| {
            let found = self.resolve(base).filter(|found| matches!(found.expr.kind, ExprKind::Class(_)));
            found.map(|class| ScopeId::of(class.expr))
        };
        let declared = self.bindings.iter().filter(|((_, name), _)| name == BASE_CLASS);
        Hierarchy(declared.map(|(&(scope, _), bases)| (scope, bases.values.iter().map(class).collect())).collect())
    }

    /// Records an assignment that is not a declaration.
    fn assign(&mut self, here: ScopedExpr<'e, 'a>) {
        let ExprKind::Assign { target, value, mode, .. } = &here.expr.kind else { return };
        if *mode == AssignMode::Nonlocal {
            for scope in Vec::from_iter(self.ancestors(here.scope)) {
                self.bindings
                    .entry((scope, target.last_name().into()))
                    .and_modify(|binding| binding.has_unknown_value = true);
            }
            return;
        }
        // After `Levels.size = 9`, the name `size` inside that class is no constant either.
        if let ExprKind::Index { base, .. } = &target.kind
            && let Some(class) = self.resolve(here.child(base)).filter(|_| self.is_compiled)
            && let Some(field) = self.bindings.get_mut(&(ScopeId::of(class.expr), target.last_name().into()))
        {
            field.has_unknown_value = true;
        }
        // Both sides of `window.LEVELS = LEVELS` are the same variable, which gets no second value from it.
        let is_new = |variable: &_| self.variable(here.child(value)).as_ref() != Some(variable);
        let Some(variable) = self.variable(here.child(target)).filter(is_new) else { return };
        let binding = self.bindings.entry(variable).or_default();
        binding.has_unknown_value |= *mode == AssignMode::Compound;
        // In a compiled language, the value of `list += value` may be an item, and so is no value of the list.
        if *mode != AssignMode::Compound || !self.is_compiled {
            binding.values.push(here.child(value));
        }
        binding.reassignments.push(value.span.start());
    }

    /// Returns `scope` and then each enclosing scope, innermost first.
    pub fn ancestors(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |scope| self.scopes.get(scope).map(|info| info.parent))
    }

    pub fn is_class(&self, scope: ScopeId) -> bool {
        self.scopes.get(&scope).is_some_and(|info| info.is_class)
    }

    /// Returns whether a class's names are hidden from its methods, which then reach them through `this` or `self`.
    fn hides_names(&self, scope: ScopeId) -> bool {
        !self.is_compiled && self.is_class(scope)
    }

    /// Returns whether `here` is a field that is named without `this`.
    pub fn is_bare_field(&self, here: ScopedExpr) -> bool {
        let is_name = matches!(here.expr.kind, ExprKind::Name(_));
        self.is_compiled && is_name && self.variable(here).is_some_and(|(scope, _)| self.is_class(scope))
    }

    /// Returns whether `here` is a name of a compiled language that this file does not declare.
    pub fn is_undeclared(&self, here: ScopedExpr) -> bool {
        let binding = || self.bindings.get(&self.variable(here)?);
        self.is_compiled && matches!(here.expr.kind, ExprKind::Name(_)) && binding().is_none_or(|it| !it.is_declared)
    }

    /// Returns the binding that `scope` has for a name that stands alone.
    fn unqualified(&self, scope: ScopeId, name: &str) -> Option<&Binding<'e, 'a>> {
        self.bindings.get(&(scope, name.into())).filter(|binding| !binding.is_qualified)
    }

    /// Returns every value that a class gives to `name`, such as each overload of its constructor.
    pub fn members(&self, class: &Expr, name: &str) -> &[ScopedExpr<'e, 'a>] {
        self.bindings.get(&(ScopeId::of(class), name.into())).map_or(&[], |binding| &binding.values)
    }

    /// Returns the names of the types that a class of a compiled language extends or implements.
    pub fn base_names(&self, class: &Expr) -> impl Iterator<Item = Cow<'a, str>> {
        self.members(class, BASE_CLASS).iter().map(|base| base.expr.last_name())
    }

    /// Returns whether anything but its declaration assigns to `variable`.
    pub fn is_reassigned(&self, variable: &Variable) -> bool {
        self.bindings.get(variable).is_some_and(|binding| !binding.reassignments.is_empty())
    }

    /// Returns the scope that declares `name` for `scope`: that scope itself, or a base class that it inherits from.
    fn owner(&self, scope: ScopeId, name: &str) -> Option<ScopeId> {
        let is_inherited = |base| self.unqualified(base, name).is_some_and(|binding| !binding.is_private);
        self.unqualified(scope, name).map(|_| scope).or_else(|| self.hierarchy.search(scope, is_inherited).owners.pop())
    }

    /// Returns whether the name `here` has several possible declarations, because a class around it may inherit it.
    /// Which one wins depends on rules of access that differ by language, or on a base class in another file.
    pub fn is_ambiguous(&self, here: ScopedExpr) -> bool {
        let ExprKind::Name(name) = here.expr.kind else { return false };
        let mut owners = Vec::new();
        let mut has_unknown_base = false;
        for scope in self.ancestors(here.scope).filter(|_| !self.hierarchy.0.is_empty()) {
            if self.unqualified(scope, name).is_some() {
                owners.extend((!owners.contains(&scope)).then_some(scope));
                break;
            }
            let inherited = self.hierarchy.search(scope, |base| self.unqualified(base, name).is_some());
            has_unknown_base |= inherited.has_unknown_base && owners.is_empty();
            owners.extend(inherited.owners);
        }
        // A class or a function is trusted not to be inherited from another file, as the built-ins are.
        let is_data = |&owner: &ScopeId| {
            let first = self.unqualified(owner, name).and_then(|binding| binding.values.first());
            first.is_some_and(|value| !matches!(value.expr.kind, ExprKind::Function(_) | ExprKind::Class(_)))
        };
        owners.iter().any(|owner| *owner != owners[0]) || has_unknown_base && owners.iter().any(is_data)
    }

    /// Returns the variable that a name or a dotted path refers to. `this.x` belongs to the enclosing class, and
    /// `window.x` or an undeclared name belongs to the file.
    pub fn variable(&self, ScopedExpr { expr, scope }: ScopedExpr) -> Option<Variable> {
        let path = expr.path()?;
        let (owner, path) = match &path[..] {
            ["this" | "self" | "cls", rest @ ..] => (self.ancestors(scope).find(|&outer| self.is_class(outer)), rest),
            ["module", "exports", rest @ ..] | ["window" | "globalThis" | "exports" | "_G", rest @ ..]
                if !self.is_compiled =>
            {
                (None, rest)
            }
            whole => {
                let mut visible = self.ancestors(scope).filter(|&outer| outer == scope || !self.hides_names(outer));
                (visible.find_map(|outer| self.owner(outer, whole[0])), whole)
            }
        };
        Some((owner.unwrap_or(ScopeId::FILE), path.join(".")))
    }

    /// Returns every value that is assigned to a name or a dotted path.
    pub fn values(&self, here: ScopedExpr) -> &[ScopedExpr<'e, 'a>] {
        self.variable(here).and_then(|variable| self.bindings.get(&variable)).map_or(&[], |binding| &binding.values)
    }

    /// Follows constants to the expression that `here` stands for. Returns `None` if that cannot be determined without
    /// evaluating anything.
    pub fn resolve(&self, here: ScopedExpr<'e, 'a>) -> Option<ScopedExpr<'e, 'a>> {
        self.follow(here, &mut { MAX_STEPS })
    }

    fn follow(&self, here: ScopedExpr<'e, 'a>, steps: &mut usize) -> Option<ScopedExpr<'e, 'a>> {
        // In `a = b = value`, both names stand for the value.
        if let ExprKind::Assign { value, mode: AssignMode::Declare | AssignMode::Set, .. } = &here.expr.kind {
            return self.follow(here.child(value), steps);
        }
        if here.expr.is_reference() { self.follow(self.step(here, steps)?, steps) } else { Some(here) }
    }

    /// Follows constants as long as they are references, and returns the last one. Given `W = Tile.Wall`, the result
    /// for `W` is `Tile.Wall`.
    pub fn last_reference(&self, here: ScopedExpr<'e, 'a>) -> Option<ScopedExpr<'e, 'a>> {
        let mut steps = MAX_STEPS;
        let chain = std::iter::successors(Some(here), |&link| self.step(link, &mut steps));
        chain.take_while(|link| link.expr.is_reference()).last()
    }

    /// Returns the only value of the constant `here`, which may itself be a reference.
    pub fn constant_value(&self, here: ScopedExpr<'e, 'a>) -> Option<ScopedExpr<'e, 'a>> {
        self.step(here, &mut { MAX_STEPS })
    }

    fn step(&self, here: ScopedExpr<'e, 'a>, steps: &mut usize) -> Option<ScopedExpr<'e, 'a>> {
        *steps = steps.checked_sub(1).filter(|_| !self.is_ambiguous(here))?;
        let binding = self.variable(here).and_then(|variable| self.bindings.get(&variable));
        let in_literal = match &here.expr.kind {
            ExprKind::Index { base, key } => {
                key.as_key().and_then(|key| self.select(self.follow(here.child(base), steps)?, key))
            }
            _ => None,
        };
        let Some(binding) = binding else { return in_literal };
        if !binding.locals.is_empty() {
            return binding.local_constant(here.expr.span);
        }
        // A member that has a value in a literal and is also assigned another one is not a constant.
        let value = binding.constant().filter(|value| in_literal.is_none_or(|it| std::ptr::eq(it.expr, value.expr)))?;
        // Only functions, classes, imports and compile-time constants may be used above the line that defines them.
        let is_hoisted = binding.is_hoisted
            || matches!(value.expr.kind, ExprKind::Function(_) | ExprKind::Class(_) | ExprKind::Import(_));
        let is_too_early = value.scope == here.scope && value.expr.span.start() > here.expr.span.end();
        (is_hoisted || !is_too_early || self.hides_names(here.scope)).then_some(value)
    }

    /// Returns the expression under `key` in a list literal, a map literal or a class.
    pub fn select(&self, base: ScopedExpr<'e, 'a>, key: &str) -> Option<ScopedExpr<'e, 'a>> {
        match &base.expr.kind {
            ExprKind::Class(_) => self.bindings.get(&(ScopeId::of(base.expr), key.into()))?.constant(),
            ExprKind::List(items) => {
                let up_to = items.get(..=self.index(key)?)?;
                let is_in_place = up_to.iter().all(|item| !matches!(item.kind, ExprKind::Spread(_)));
                up_to.last().filter(|_| is_in_place).map(|item| base.child(item))
            }
            ExprKind::Map(entries) => {
                // The last entry with the key wins, but a spread or a computed key after it may override it.
                let mut named = entries.iter().rev().map_while(|it| Some((it.key.as_ref()?.as_key()?, &it.value)));
                named.find(|&(own, _)| own == key).map(|(_, value)| base.child(value))
            }
            _ => None,
        }
    }

    /// Returns the built-in function that `callee` names. A name that the file defines itself, or imports from an
    /// unknown module, is never a built-in.
    pub fn built_in_function(&self, callee: ScopedExpr<'e, 'a>) -> Option<BuiltIn> {
        let mut path = callee.expr.path()?;
        let mut visible = self.ancestors(callee.scope).filter(|&scope| !self.hides_names(scope));
        if let Some(binding) = visible.find_map(|scope| self.unqualified(scope, path[0])) {
            // The name may be an import, or an alias of a library function, as in `local insert = table.insert`.
            let value = binding.values.first()?.expr;
            let origin = if let ExprKind::Import(name) = &value.kind {
                vec![name.as_str()]
            } else {
                binding.constant()?.expr.path().filter(|path| path.len() > 1)?
            };
            path.splice(..1, origin);
        }
        built_ins::look_up(self.built_ins.functions, &path.join("."))
    }

    /// Returns the built-in that `call` invokes, with its inputs: the receiver if it is a method, and then the
    /// positional arguments.
    pub fn built_in(&self, here: ScopedExpr<'e, 'a>, call: &'e Call<'a>) -> Option<(BuiltIn, Vec<ScopedExpr<'e, 'a>>)> {
        let callee = here.child(&call.callee);
        let arguments = call.arguments.iter().map(|argument| here.child(argument));
        if let Some(function) = self.built_in_function(callee) {
            return Some((function, arguments.collect()));
        }
        let object = here.child(call.receiver()?);
        let method = built_ins::look_up(self.built_ins.methods, &call.callee.last_name())?;
        self.resolve(callee).is_none().then(|| (method, std::iter::once(object).chain(arguments).collect()))
    }

    /// Returns whether `name` is a declared constructor, either by its whole dotted path or by its last part.
    /// `Level.new` counts as `Level`.
    pub fn is_constructor(&self, name: &Expr) -> bool {
        let is_declared = |name: &str| self.constructors.iter().any(|declared| declared == name);
        let is_new_of_declared = match &name.kind {
            ExprKind::Index { base, key } => key.as_key() == Some("new") && self.is_constructor(base),
            _ => false,
        };
        !self.constructors.is_empty()
            && (is_declared(&name.last_name())
                || name.path().is_some_and(|path| is_declared(&path.join(".")))
                || is_new_of_declared)
    }

    /// Converts a list index as the language writes it to an index from 0.
    pub fn index(&self, key: &str) -> Option<usize> {
        key.parse::<usize>().ok()?.checked_sub(self.first_index)
    }
}

impl<'e, 'a> Binding<'e, 'a> {
    fn constant(&self) -> Option<ScopedExpr<'e, 'a>> {
        if let [only] = self.values[..] { (!self.has_unknown_value).then_some(only) } else { None }
    }

    /// Returns the value of the local variable that is visible at `usage`, if nothing in its block assigns to it.
    fn local_constant(&self, usage: Span) -> Option<ScopedExpr<'e, 'a>> {
        let earlier = &self.locals[..self.locals.partition_point(|(value, _)| value.expr.span.start() < usage.start())];
        let mut visible = earlier.iter().rev().take(MAX_LOCALS).filter(|(_, block)| block.contains(usage));
        // A variable is not yet visible in its own initializer, which may use an earlier one of the same name.
        let &(value, block) = visible.find(|(value, _)| !value.expr.span.contains(usage))?;
        let next = self.reassignments.partition_point(|&start| start < value.expr.span.start());
        let is_reassigned = self.reassignments.get(next).is_some_and(|&start| start < block.end());
        (!is_reassigned && !self.has_unknown_value).then_some(value)
    }
}
