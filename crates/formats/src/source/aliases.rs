//! A may-alias (points-to) analysis, which finds the literals that an expression may refer to or contain.
//!
//! The analysis is flow-insensitive and context-insensitive: a name stands for every value that it is ever given, and a
//! parameter for every argument that the file passes to it. It is also demand-driven, so each query walks backward from
//! one expression, for a limited number of steps. The result of an unknown function is assumed to be a new object.
//! In a compiled language, the result of an unknown method may also be a view of its receiver.

use std::collections::HashMap;
use std::rc::Rc;

use super::ast::{AssignMode, Call, Expr, ExprId, ExprKind, MapEntry};
use super::built_ins::BuiltIn;
use super::call_graph::CallGraph;
use super::callee::Callee;
use super::scopes::{ScopeId, ScopedExpr, Scopes, Variable};

/// One query takes at most this many steps, which keeps the analysis linear in the size of the file.
const MAX_STEPS: usize = 600;
/// The number of items, values or arguments that a query looks at. The items of a list are assumed to be alike, so the
/// first few stand for all.
const MAX_ITEMS: usize = 16;

/// An abstract object, which stands for the run-time objects that one expression creates.
#[derive(Clone)]
pub(super) enum AbstractObject<'e, 'a> {
    /// The value of a literal or a class.
    Literal(ScopedExpr<'e, 'a>),
    /// The result of a call or a concatenation, or with `is_part`, any value nested in that result.
    Created { by: ScopedExpr<'e, 'a>, is_part: bool },
    /// An anonymous container that holds these objects.
    Container(Rc<[AbstractObject<'e, 'a>]>),
}

impl<'e, 'a> AbstractObject<'e, 'a> {
    /// Returns the expression that creates the object.
    pub fn expression(&self) -> Option<ScopedExpr<'e, 'a>> {
        match *self {
            Self::Literal(here) | Self::Created { by: here, .. } => Some(here),
            Self::Container(_) => None,
        }
    }
}

/// A value that flows into a parameter or a container.
enum Inflow<'e, 'a> {
    /// The value of this expression.
    Argument(ScopedExpr<'e, 'a>),
    /// Any item of this list.
    ItemOf(ScopedExpr<'e, 'a>),
}

/// The data flow that the symbol table does not record: into parameters, into containers and into `this`.
pub(super) struct Aliases<'e, 'a> {
    scopes: &'e Scopes<'e, 'a>,
    /// The values that the file's own calls pass to each parameter.
    parameters: HashMap<Variable, Vec<Inflow<'e, 'a>>>,
    /// The values that are added to each list or map after it is created.
    stores: HashMap<Variable, Vec<Inflow<'e, 'a>>>,
    /// The map literal or the class that `this` refers to, by the scope of a method or of a class.
    owners: HashMap<ScopeId, ScopedExpr<'e, 'a>>,
    /// The scopes that each function runs as a part of, in the way that the callback of `forEach` does.
    runners: HashMap<ScopeId, Vec<ScopeId>>,
    pub calls: CallGraph<'e, 'a>,
}

impl<'e, 'a> Aliases<'e, 'a> {
    pub fn new(statements: &'e [Expr<'a>], scopes: &'e Scopes<'e, 'a>) -> Self {
        let mut aliases = Self {
            scopes,
            parameters: HashMap::new(),
            stores: HashMap::new(),
            owners: HashMap::new(),
            runners: HashMap::new(),
            calls: CallGraph::new(statements, scopes),
        };
        let mut pending: Vec<_> = statements.iter().map(|expr| ScopedExpr { expr, scope: ScopeId::FILE }).collect();

        while let Some(here) = pending.pop() {
            match &here.expr.kind {
                ExprKind::Call(call) => aliases.record_call(here, call),
                ExprKind::Assign { target, value, mode: AssignMode::Compound, .. } if scopes.is_compiled => {
                    let value = here.child(value);
                    aliases.store(here.child(target), [Inflow::Argument(value), Inflow::ItemOf(value)]);
                }
                ExprKind::Assign { target, value, .. } => {
                    if let ExprKind::Index { base, key } = &target.kind
                        && key.as_key().is_none()
                    {
                        aliases.store(here.child(base), [Inflow::Argument(here.child(value))]);
                    }
                }
                ExprKind::Class(_) => _ = aliases.owners.insert(ScopeId::of(here.expr), here),
                ExprKind::Map(entries) => {
                    let methods = entries.iter().filter(|entry| entry.value.as_function().is_some());
                    aliases.owners.extend(methods.map(|method| (ScopeId::of(&method.value), here)));
                }
                _ => {}
            }
            pending.extend(here.children());
        }

        aliases
    }

    fn store(&mut self, container: ScopedExpr<'e, 'a>, inflows: impl IntoIterator<Item = Inflow<'e, 'a>>) {
        if let Some(variable) = self.scopes.variable(container) {
            self.stores.entry(variable).or_default().extend(inflows);
        }
    }

    /// Returns whether `name` is a loop's variable, or the item that a built-in passes to a callback.
    fn is_loop_item(&self, name: ScopedExpr<'e, 'a>) -> bool {
        let values = |name| self.scopes.values(name).iter().copied().take(MAX_ITEMS);
        // A loop's variable is lowered to `list[?]`. That key is not in the file, so it has the span of the whole index
        // expression.
        let is_any_item =
            |value: ScopedExpr| matches!(&value.expr.kind, ExprKind::Index { key, .. } if key.span == value.expr.span);
        let is_unpacked_item = |value: ScopedExpr<'e, 'a>| match &value.expr.kind {
            ExprKind::Index { base, .. } => values(value.child(base)).any(is_any_item),
            _ => false,
        };
        let is_variable = values(name).any(|value| is_any_item(value) || is_unpacked_item(value));
        is_variable || self.inflows(name).any(|inflow| matches!(inflow, Inflow::ItemOf(_)))
    }

    fn inflows(&self, parameter: ScopedExpr<'e, 'a>) -> impl Iterator<Item = &Inflow<'e, 'a>> {
        self.scopes
            .variable(parameter)
            .and_then(|variable| self.parameters.get(&variable))
            .into_iter()
            .flatten()
            .take(MAX_ITEMS)
    }

    /// Returns the expressions that the file's own calls pass for a parameter.
    pub fn arguments_for(&self, parameter: ScopedExpr<'e, 'a>) -> impl Iterator<Item = ScopedExpr<'e, 'a>> {
        self.inflows(parameter).map(|&(Inflow::Argument(value) | Inflow::ItemOf(value))| value)
    }

    /// Records the data flow of one call.
    fn record_call(&mut self, here: ScopedExpr<'e, 'a>, call: &'e Call<'a>) {
        let built_in = self.scopes.built_in(here, call);
        if self.scopes.is_compiled && built_in.as_ref().is_none_or(|(built_in, _)| !built_in.runs_callback()) {
            self.bind_callbacks_to_receiver(here, call);
        }
        if let Some((built_in, inputs)) = built_in {
            let callees = inputs.iter().map(|&input| (input, Callee::new(self.scopes, input)));
            let (callbacks, lists): (Vec<_>, Vec<_>) = callees.partition(|(_, callee)| callee.function().is_some());
            for (_, callback) in callbacks.iter().filter(|_| built_in.runs_callback()) {
                let items = lists.first().into_iter().cycle().map(|&(list, _)| Inflow::ItemOf(list));
                // `reduce` passes the item as the second argument, where the other built-ins pass an index.
                let count = if call.callee.last_name() == "reduce" { 2 } else { 1 };
                self.bind(callback, items.take(count), Some(here.scope));
            }
            if let (BuiltIn::Insert, [container, added @ ..]) = (built_in, &inputs[..]) {
                // The call may add its argument, or that argument's items.
                let inflows = added.iter().flat_map(|&value| [Inflow::Argument(value), Inflow::ItemOf(value)]);
                self.store(*container, inflows);
            }
            return;
        }
        let callee = Callee::new(self.scopes, here.child(&call.callee));
        // A function runs as a part of its caller if it is invoked immediately, if it only returns an expression, or if
        // a loop calls it with each item.
        let is_in_loop = call.arguments.iter().any(|argument| self.is_loop_item(here.child(argument)));
        let is_inlined = call.callee.as_function().is_some() || callee.returned().is_some() || is_in_loop;
        let arguments = call.arguments.iter().map(|argument| Inflow::Argument(here.child(argument)));
        self.bind(&callee, arguments.clone(), is_inlined.then_some(here.scope));
        // An overload or a method does not resolve, so the arguments may go to any function of that name.
        if callee.function().is_none() {
            let namesakes = self.calls.definitions(&call.callee.last_name()).iter().copied().take(MAX_ITEMS);
            for namesake in Vec::from_iter(namesakes) {
                self.bind(&Callee::new(self.scopes, namesake), arguments.clone(), None);
            }
        }
    }

    /// Records that a method of unknown effect may pass its receiver, or any item of it, to each function that it gets.
    fn bind_callbacks_to_receiver(&mut self, here: ScopedExpr<'e, 'a>, call: &'e Call<'a>) {
        let Some(receiver) = call.receiver().map(|receiver| here.child(receiver)) else { return };
        for input in call.inputs() {
            let callback = Callee::new(self.scopes, here.child(input));
            self.bind(&callback, std::iter::repeat_with(|| Inflow::Argument(receiver)), None);
            self.bind(&callback, std::iter::repeat_with(|| Inflow::ItemOf(receiver)), None);
        }
    }

    /// Records that `inflows` flow into the callee's parameters, and that it runs as a part of the scope `runner`.
    fn bind(
        &mut self,
        callee: &Callee<'e, 'a>,
        inflows: impl Iterator<Item = Inflow<'e, 'a>>,
        runner: Option<ScopeId>,
    ) {
        let Some(definition) = callee.definition.filter(|_| callee.function().is_some()) else { return };
        let scope = ScopeId::of(definition.expr);
        for (name, inflow) in callee.parameters().into_iter().zip(inflows) {
            self.parameters.entry((scope, name.into())).or_default().push(inflow);
        }
        if let Some(runner) = runner {
            self.runners.entry(scope).or_default().push(runner);
            self.calls.add_call(scope, runner);
        }
    }

    /// Returns whether the statements of `scope` run as a part of `outer`, and not only when something calls them
    /// later.
    pub fn runs_within(&self, scope: ScopeId, outer: ScopeId) -> bool {
        let mut pending = vec![scope];
        for _ in 0..MAX_STEPS {
            let Some(scope) = pending.pop() else { break };
            if scope == outer {
                return true;
            }
            let runners = self.runners.get(&scope).into_iter().flatten();
            pending.extend(runners.filter(|&&runner| runner != scope).take(MAX_ITEMS));
            // A class's body runs as a part of the scope around it.
            pending.extend(self.scopes.ancestors(scope).nth(1).filter(|_| self.scopes.is_class(scope)));
        }
        false
    }

    /// Returns the objects that `here` may refer to.
    pub fn objects(&self, here: ScopedExpr<'e, 'a>) -> Vec<AbstractObject<'e, 'a>> {
        Query { aliases: self, steps_left: MAX_STEPS, stack: Vec::new() }.objects(here)
    }

    /// Returns the objects that `here` may have under any of the `keys`, or the objects of `here` itself if `keys` is
    /// `None`.
    pub fn parts_at(&self, here: ScopedExpr<'e, 'a>, keys: Option<Vec<&str>>) -> Vec<AbstractObject<'e, 'a>> {
        let mut query = Query { aliases: self, steps_left: MAX_STEPS, stack: Vec::new() };
        let wholes = query.objects(here);
        let Some(keys) = keys else { return wholes };
        keys.into_iter().flat_map(|key| query.parts(&wholes, Some(key))).collect()
    }
}

/// The state of one query.
struct Query<'q, 'e, 'a> {
    aliases: &'q Aliases<'e, 'a>,
    steps_left: usize,
    /// The stack of expressions that are being followed, which detects cycles.
    stack: Vec<ExprId>,
}

impl<'e, 'a> Query<'_, 'e, 'a> {
    fn objects(&mut self, here: ScopedExpr<'e, 'a>) -> Vec<AbstractObject<'e, 'a>> {
        if self.steps_left == 0 || self.stack.contains(&here.expr.id()) {
            return Vec::new();
        }
        self.steps_left -= 1;
        self.stack.push(here.expr.id());
        let objects = match &here.expr.kind {
            ExprKind::Literal(_) | ExprKind::List(_) | ExprKind::Map(_) | ExprKind::Class(_) => {
                vec![AbstractObject::Literal(here)]
            }
            ExprKind::Name(_) => self.objects_of_variable(here),
            ExprKind::Index { base, key } => {
                let wholes = self.objects(here.child(base));
                [self.parts(&wholes, key.as_key()), self.objects_of_variable(here)].concat()
            }
            ExprKind::Assign { value, .. } => self.objects(here.child(value)),
            ExprKind::Call(call) => self.returned(here, call),
            ExprKind::Concat(_) => self.copy_of(here, here.children()),
            ExprKind::Function(_) | ExprKind::Import(_) => Vec::new(),
            _ => self.all(here.children()),
        };
        self.stack.pop();
        objects
    }

    fn all(&mut self, exprs: impl Iterator<Item = ScopedExpr<'e, 'a>>) -> Vec<AbstractObject<'e, 'a>> {
        exprs.take(MAX_ITEMS).flat_map(|here| self.objects(here)).collect()
    }

    /// Returns the objects that the variable `here` may hold.
    fn objects_of_variable(&mut self, here: ScopedExpr<'e, 'a>) -> Vec<AbstractObject<'e, 'a>> {
        let Aliases { scopes, stores, owners, .. } = self.aliases;
        if here.expr.is_this() {
            let owner = scopes.ancestors(here.scope).find_map(|scope| owners.get(&scope));
            return Vec::from_iter(owner.copied().map(AbstractObject::Literal));
        }
        let mut objects = self.all(scopes.values(here).iter().copied());
        objects.extend(self.objects_of_inflows(self.aliases.inflows(here)));
        if let Some(stored) = scopes.variable(here).and_then(|variable| stores.get(&variable)) {
            objects.push(AbstractObject::Container(self.objects_of_inflows(stored.iter().take(MAX_ITEMS)).into()));
        }
        objects
    }

    fn objects_of_inflows<'s>(
        &mut self,
        inflows: impl Iterator<Item = &'s Inflow<'e, 'a>>,
    ) -> Vec<AbstractObject<'e, 'a>>
    where
        'e: 's,
        'a: 's,
    {
        let objects = |inflow: &Inflow<'e, 'a>| match *inflow {
            Inflow::Argument(argument) => self.objects(argument),
            Inflow::ItemOf(list) => self.items_of(std::iter::once(list)),
        };
        inflows.flat_map(objects).collect()
    }

    fn items_of(&mut self, lists: impl Iterator<Item = ScopedExpr<'e, 'a>>) -> Vec<AbstractObject<'e, 'a>> {
        let lists = self.all(lists);
        self.parts(&lists, None)
    }

    /// Returns the objects under `key` in any of the `wholes`. A `key` of `None` stands for any item or member.
    fn parts(&mut self, wholes: &[AbstractObject<'e, 'a>], key: Option<&str>) -> Vec<AbstractObject<'e, 'a>> {
        let mut parts = Vec::new();
        for whole in wholes.iter().take(MAX_STEPS) {
            match whole {
                AbstractObject::Literal(literal) => parts.extend(self.parts_of_literal(*literal, key)),
                AbstractObject::Created { by, .. } => parts.push(AbstractObject::Created { by: *by, is_part: true }),
                AbstractObject::Container(items) => parts.extend(items.iter().take(MAX_ITEMS).cloned()),
            }
        }
        parts
    }

    fn parts_of_literal(&mut self, literal: ScopedExpr<'e, 'a>, key: Option<&str>) -> Vec<AbstractObject<'e, 'a>> {
        if let Some(part) = key.and_then(|key| self.aliases.scopes.select(literal, key)) {
            return self.objects(part);
        }
        let (spread, own): (Vec<_>, Vec<_>) = match &literal.expr.kind {
            ExprKind::List(items) if key.is_none_or(|key| key.parse::<i64>().is_ok()) => {
                let tagged = items.iter().take(MAX_ITEMS).map(|item| (matches!(item.kind, ExprKind::Spread(_)), item));
                tagged.partition(|&(is_spread, _)| is_spread)
            }
            ExprKind::Map(entries) => {
                let may_be_meant = |own: &Expr| key.is_none() || own.as_key().is_none() || own.as_key() == key;
                // A map's values are not alike, so its strings and numbers must not use up the limit before a level is
                // reached.
                let may_change = |entry: &&MapEntry| key.is_some() || !matches!(entry.value.kind, ExprKind::Literal(_));
                let entries = entries.iter().filter(may_change);
                let entries = entries.filter(|entry| entry.key.as_ref().is_none_or(may_be_meant)).take(MAX_ITEMS);
                entries.map(|entry| (entry.key.is_none(), &entry.value)).partition(|&(is_spread, _)| is_spread)
            }
            _ => return Vec::new(),
        };
        let spread = self.all(spread.into_iter().map(|(_, expr)| literal.child(expr)));
        [self.parts(&spread, key), self.all(own.into_iter().map(|(_, expr)| literal.child(expr)))].concat()
    }

    /// Returns a new list that the expression `maker` fills with the items of `lists`.
    fn copy_of(
        &mut self,
        maker: ScopedExpr<'e, 'a>,
        lists: impl Iterator<Item = ScopedExpr<'e, 'a>>,
    ) -> Vec<AbstractObject<'e, 'a>> {
        vec![
            AbstractObject::Created { by: maker, is_part: false },
            AbstractObject::Container(self.items_of(lists).into()),
        ]
    }

    /// Returns a view of `lists`. A write to it changes those lists, and any of their items may be at any index.
    fn view_of(&mut self, lists: impl Iterator<Item = ScopedExpr<'e, 'a>>) -> Vec<AbstractObject<'e, 'a>> {
        // A string cannot be changed through a view, and a class before a dot is not a receiver.
        let is_viewable = |object: &AbstractObject| {
            object.expression().is_none_or(|it| !matches!(it.expr.kind, ExprKind::Literal(_) | ExprKind::Class(_)))
        };
        let mut objects = self.all(lists);
        objects.retain(is_viewable);
        let items = self.parts(&objects, None);
        objects.extend((!items.is_empty()).then(|| AbstractObject::Container(items.into())));
        objects
    }

    /// Returns the objects that a call may evaluate to.
    fn returned(&mut self, here: ScopedExpr<'e, 'a>, call: &'e Call<'a>) -> Vec<AbstractObject<'e, 'a>> {
        let created = AbstractObject::Created { by: here, is_part: false };
        let Some((built_in, inputs)) = self.aliases.scopes.built_in(here, call) else {
            let results = self.results(here.child(&call.callee));
            // The result of a declared constructor holds its arguments.
            let is_constructor = self.aliases.scopes.is_constructor(&call.callee);
            let kept = call.inputs().map(|input| here.child(input)).filter(|_| is_constructor);
            let receiver = call.receiver().filter(|_| self.aliases.scopes.is_compiled && !is_constructor);
            let viewed = self.view_of(receiver.map(|receiver| here.child(receiver)).into_iter());
            return [vec![created, AbstractObject::Container(self.all(kept).into())], results, viewed].concat();
        };
        let first = inputs.iter().copied().take(1);
        match built_in {
            BuiltIn::Identity | BuiltIn::MutableBorrow => self.all(first),
            BuiltIn::View => self.view_of(first),
            BuiltIn::OnlyItem => {
                [vec![AbstractObject::Container(self.all(first.clone()).into())], self.all(first), vec![created]]
                    .concat()
            }
            BuiltIn::Pick => self.items_of(first),
            BuiltIn::Mutate => [self.items_of(first.clone()), self.all(first)].concat(),
            BuiltIn::Dict => {
                vec![created, AbstractObject::Container(self.all(call.inputs().map(|input| here.child(input))).into())]
            }
            BuiltIn::MapWithIndex | BuiltIn::MapItems => {
                let results = inputs.iter().flat_map(|&input| self.results(input)).collect();
                vec![created, AbstractObject::Container(results)]
            }
            // These built-ins yield pairs, so each item is nested one level deeper.
            BuiltIn::Enumerate | BuiltIn::Zip | BuiltIn::Entries => {
                let pair = AbstractObject::Container(self.items_of(inputs.into_iter()).into());
                vec![AbstractObject::Container([pair].into())]
            }
            BuiltIn::DeepCopy | BuiltIn::Split | BuiltIn::SplitWithoutEmpty | BuiltIn::SplitLines => vec![created],
            BuiltIn::Length
            | BuiltIn::ToNumber
            | BuiltIn::ParseInt
            | BuiltIn::ToBoolean
            | BuiltIn::ToText
            | BuiltIn::ForEach => Vec::new(),
            _ => self.copy_of(here, inputs.into_iter()),
        }
    }

    /// Returns the objects that the function `callee_expr` may return, if this file defines it.
    fn results(&mut self, callee_expr: ScopedExpr<'e, 'a>) -> Vec<AbstractObject<'e, 'a>> {
        let callee = Callee::new(self.aliases.scopes, callee_expr);
        let Some((definition, function)) = callee.definition.zip(callee.function()) else { return Vec::new() };
        let mut returned = Vec::new();
        let mut pending: Vec<_> = function.body.iter().take(MAX_STEPS).collect();
        while let Some(statement) = pending.pop().filter(|_| self.steps_left > 0) {
            match &statement.kind {
                ExprKind::Return(value) => returned.push(definition.child(value)),
                ExprKind::Other(inner) => pending.extend(inner.iter().take(MAX_STEPS)),
                _ => continue,
            }
            self.steps_left -= 1;
        }
        self.all(returned.into_iter())
    }
}
