//! Constant evaluation of calls.
//!
//! Three kinds of call can be evaluated: a built-in, a function of this file whose body only returns an expression, and
//! a declared constructor. Any other call is computed, whatever its name suggests.

use super::ast::{Call, ExprKind};
use super::built_ins::{self, BuiltIn};
use super::callee::Callee;
use super::evaluator::{Evaluated, Evaluator};
use super::key_usage;
use super::scopes::ScopedExpr;
use crate::error::SyntaxError;
use crate::source_text::Span;
use crate::tree::{ComputedKind, Member, Node, Value};

/// The value of a call, or `None` if only running the file would give it.
type CallValue<'a> = Result<Option<Node<'a>>, SyntaxError>;

/// Evaluates a call. If that is not possible, returns a computed node that lists the values which the result may be
/// built from.
pub(super) fn value<'e, 'a>(evaluator: &mut Evaluator<'e, 'a>, here: ScopedExpr<'e, 'a>) -> Evaluated<'a> {
    let ExprKind::Call(call) = &here.expr.kind else { return evaluator.value(here) };
    let span = here.expr.span;
    if let Some(value) = (CallEvaluator { evaluator, span }).evaluate(here, call)? {
        return Ok(value);
    }
    let callee_expr = here.child(&call.callee);
    let mut inputs = Vec::new();
    for (index, input) in call.inputs().map(|input| here.child(input)).enumerate() {
        let may_be_map = || evaluator.scopes.resolve(input).is_none_or(|it| !matches!(it.expr.kind, ExprKind::List(_)));
        let may_name_a_map = index < call.arguments.len() && input.expr.is_reference() && may_be_map();
        match may_name_a_map.then(|| key_usage::keys_read(evaluator.scopes, callee_expr, index)).flatten() {
            Some(keys) if keys.is_empty() => {}
            Some(keys) => inputs.extend(spans_at(&evaluator.value(input)?, Some(&keys))),
            None => evaluator.add_input_spans(input, &mut inputs)?,
        }
    }
    Ok(match evaluator.scopes.built_in(here, call) {
        // A built-in is left unnamed, so that no message suggests declaring it as a constructor, which would not help.
        Some((built_in, _)) if built_in.may_build_container() => {
            Node::computed(span, ComputedKind::Call, "".into(), inputs)
        }
        Some(_) => Node::computed(span, ComputedKind::Other, "".into(), inputs),
        None => Node::computed(span, ComputedKind::Call, Callee::new(evaluator.scopes, callee_expr).name, inputs),
    })
}

/// Returns the spans of the members of `value` that have one of the `keys`, or the span of the whole value if `keys` is
/// `None`.
fn spans_at(value: &Node, keys: Option<&[&str]>) -> Vec<Span> {
    keys.map_or(vec![value.span], |keys| keys.iter().filter_map(|key| Some(value.get(key)?.span)).collect())
}

/// Evaluates the one call at `span`.
struct CallEvaluator<'v, 'e, 'a> {
    evaluator: &'v mut Evaluator<'e, 'a>,
    span: Span,
}

impl<'e, 'a> CallEvaluator<'_, 'e, 'a> {
    fn evaluate(&mut self, here: ScopedExpr<'e, 'a>, call: &'e Call<'a>) -> CallValue<'a> {
        let scopes = self.evaluator.scopes;
        let callee_expr = here.child(&call.callee);
        if !scopes.is_constructor(callee_expr.expr)
            && let Some((built_in, inputs)) = scopes.built_in(here, call)
        {
            return match built_in {
                BuiltIn::Dict if inputs.is_empty() => {
                    Ok(Some(Node::map(self.span, self.evaluator.members(here, &call.keywords)?)))
                }
                BuiltIn::Dict => {
                    let mut maps = self.evaluator.items(inputs.into_iter())?;
                    maps.push(Node::map(self.span, self.evaluator.members(here, &call.keywords)?));
                    Ok(built_ins::merge(&maps, self.span))
                }
                // `Object.assign({...}, other)` changes only its own literal, so it amounts to building a new object.
                BuiltIn::Insert
                    if inputs.first().is_some_and(|target| matches!(target.expr.kind, ExprKind::Map(_))) =>
                {
                    Ok(built_ins::merge(&self.evaluator.items(inputs.into_iter())?, self.span))
                }
                _ if call.keywords.is_empty() => self.built_in(built_in, &inputs),
                _ => Ok(None),
            };
        }
        if Callee::new(scopes, callee_expr).returned().is_none() && !scopes.is_constructor(callee_expr.expr) {
            return Ok(None);
        }
        let spreads = call.arguments.iter().any(|argument| matches!(argument.kind, ExprKind::Spread(_)));
        let arguments = self.evaluator.items(call.arguments.iter().map(|argument| here.child(argument)))?;
        let keywords = self.evaluator.members(here, &call.keywords)?;
        // After a spread of unknown length, the positions of the arguments are unknown.
        if spreads && arguments.iter().any(Node::is_computed) {
            return Ok(None);
        }
        self.apply(callee_expr, arguments, keywords)
    }

    fn built_in(&mut self, built_in: BuiltIn, inputs: &[ScopedExpr<'e, 'a>]) -> CallValue<'a> {
        let scopes = self.evaluator.scopes;
        let is_function = |input: ScopedExpr<'e, 'a>| {
            scopes.built_in_function(input).is_some()
                || scopes.is_constructor(input.expr)
                || scopes.resolve(input).is_some_and(|found| found.expr.as_function().is_some())
        };
        match (built_in, inputs) {
            (BuiltIn::MapItems | BuiltIn::Filter, &[function, list]) if is_function(function) => {
                self.map_or_filter(built_in, list, function)
            }
            (BuiltIn::MapWithIndex | BuiltIn::MapItems | BuiltIn::Filter, &[list, function]) => {
                self.map_or_filter(built_in, list, function)
            }
            (
                BuiltIn::ForEach
                | BuiltIn::Pick
                | BuiltIn::Rearrange
                | BuiltIn::View
                | BuiltIn::Insert
                | BuiltIn::Mutate,
                _,
            ) => Ok(None),
            _ => {
                let inputs = self.evaluator.items(inputs.iter().copied())?;
                built_in.apply(&inputs, self.span).map(|node| self.evaluator.count(node)).transpose()
            }
        }
    }

    /// Maps or filters a list. If the function cannot be evaluated, a map gives a list of computed items, and a filter
    /// gives no value.
    fn map_or_filter(
        &mut self,
        built_in: BuiltIn,
        list: ScopedExpr<'e, 'a>,
        function: ScopedExpr<'e, 'a>,
    ) -> CallValue<'a> {
        let Some(items) = built_ins::items(&self.evaluator.value(list)?) else { return Ok(None) };
        let keys = key_usage::keys_read(self.evaluator.scopes, function, 0);
        let mut results = Vec::new();
        for (item, index) in items.into_iter().zip(0..) {
            let span = item.span;
            let mut arguments = vec![self.evaluator.count(item.clone())?];
            // A declared constructor gets only the item, although JavaScript's `map` passes the index too.
            let takes_index = built_in == BuiltIn::MapWithIndex && !self.evaluator.scopes.is_constructor(function.expr);
            arguments.extend(takes_index.then(|| Node::whole(index, span.start_point())));
            let result = CallEvaluator { evaluator: self.evaluator, span }.apply(function, arguments, Vec::new())?;
            if built_in == BuiltIn::Filter {
                let Some(is_kept) = result.as_ref().and_then(built_ins::is_truthy) else { return Ok(None) };
                results.extend(is_kept.then_some(item));
            } else {
                let unevaluated = || {
                    let name = Callee::new(self.evaluator.scopes, function).name;
                    Node::computed(span, ComputedKind::Call, name, spans_at(&item, keys.as_deref()))
                };
                let result = result.unwrap_or_else(unevaluated);
                // The function is the reason that the result is unknown, so a diagnostic should point at the function
                // and not at the item.
                let span = if result.is_computed() && result.span == span { function.expr.span } else { result.span };
                results.push(Node { span, ..result });
            }
        }
        Ok(Some(Node::new(self.span, Value::List(results.into()))))
    }

    /// Calls the function or the class `callee_expr` with arguments that are already evaluated.
    fn apply(
        &mut self,
        callee_expr: ScopedExpr<'e, 'a>,
        mut arguments: Vec<Node<'a>>,
        keywords: Vec<Member<'a>>,
    ) -> CallValue<'a> {
        let scopes = self.evaluator.scopes;
        let callee = Callee::new(scopes, callee_expr).for_argument_count(scopes, arguments.len() + keywords.len());
        callee.gather_rest(&mut arguments);
        let inlined = self.inline(&callee, &arguments, &keywords)?;
        if scopes.is_constructor(callee_expr.expr) {
            // If the constructor's body can be evaluated completely, its real result takes precedence over the
            // declaration.
            let exact = inlined.filter(|made| made.find(&Node::is_computed).is_none());
            return Ok(Some(exact.unwrap_or_else(|| callee.constructed(self.span, arguments, keywords))));
        }
        Ok(inlined.or_else(|| scopes.built_in_function(callee_expr)?.apply(&arguments, self.span)))
    }

    /// Evaluates a function whose body only returns an expression, with its parameters bound to these arguments.
    fn inline(&mut self, callee: &Callee<'e, 'a>, arguments: &[Node<'a>], keywords: &[Member<'a>]) -> CallValue<'a> {
        let (Some(returned), Some(function)) = (callee.returned(), callee.function()) else { return Ok(None) };
        let by_position = callee.parameters().into_iter().zip(arguments);
        let keyword = |&name: &&'a str| Some((name, &keywords.iter().find(|keyword| keyword.key == name)?.node));
        let by_name = function.parameters.iter().filter_map(keyword);
        let outer = self.evaluator.arguments.len();
        let bound = by_position.chain(by_name).map(|(name, value)| (returned.scope, name, value.clone()));
        self.evaluator.arguments.extend(bound);
        let result = self.evaluator.value(returned);
        self.evaluator.arguments.truncate(outer);
        // A value that the function builds gets the span of the call, so that each call has a place of its own.
        let mut result = result?;
        if result.span == returned.expr.span && (result.is_container() || result.is_computed()) {
            result.span = self.span;
        }
        Ok(Some(result))
    }
}
