//! The value of a call, where it can be told without running anything.
//!
//! A language's own [`idioms`], and a function of the file that only returns an expression, are followed exactly.
//! Any other [`Callee`] is judged by its words. That is never so under a game's own rules, whose `start` would
//! then be given another value than the game makes.

use super::callee::Callee;
use super::constants::{Evaluated, Evaluator, computed};
use super::expr::{Call, Form};
use super::idioms;
use super::scopes::Scoped;
use crate::input::function_names;
use crate::input::syntax::document::SyntaxError;
use crate::input::tree::{Expression, Member, Node, Tag};
use crate::source::Span;

pub(super) fn value<'e, 'a>(evaluator: &mut Evaluator<'e, 'a>, here: Scoped<'e, 'a>) -> Evaluated<'a> {
    let Form::Call(call) = &here.expr.form else { return evaluator.value(here) };
    let span = here.expr.span;
    let mut calls = Calls { evaluator, span };
    match calls.follow(here, call)? {
        // A later change finds a list by the span of what it was given as.
        Some(node) if node.is_list() => Ok(Node { span, ..node }),
        Some(node) => Ok(node),
        // What it makes of a board is another board, so the constants that go into it count too.
        None if function_names::names_change(&call.callee.last_name()) => {
            let inputs = call.receiver().into_iter().chain(call.inputs()).map(|input| here.with(input));
            Ok(computed(Expression::Call, span, evaluator.items(inputs)?))
        }
        None => evaluator.computed(Expression::Call, here),
    }
}

/// `None` if only running would tell.
type Followed<'a> = Result<Option<Node<'a>>, SyntaxError>;

struct Calls<'v, 'e, 'a> {
    evaluator: &'v mut Evaluator<'e, 'a>,
    span: Span,
}

impl<'e, 'a> Calls<'_, 'e, 'a> {
    fn callee(&self, named: Scoped<'e, 'a>) -> Callee<'e, 'a> {
        Callee::new(self.evaluator.scopes, named)
    }

    fn may_judge(&self) -> bool {
        !self.evaluator.is_exact
    }

    fn follow(&mut self, here: Scoped<'e, 'a>, call: &'e Call<'a>) -> Followed<'a> {
        let callee = self.callee(here.with(&call.callee));
        let arguments = call.arguments.iter().map(|argument| here.with(argument));
        let receiver = call.receiver().map(|of| here.with(of));
        match (&*callee.name, receiver, &call.arguments[..]) {
            (how @ ("map" | "starmap" | "filter"), Some(receiver), [function]) => {
                let items = self.evaluator.value(receiver)?;
                self.each(how, items, &self.callee(here.with(function)))
            }
            ("dict", None, []) => Ok(Some(Node::map(self.span, self.evaluator.members(here, &call.keywords)?))),
            (name @ ("Set" | "set" | "frozenset"), None, [] | [_]) if !self.may_judge() && callee.is_built_in() => {
                let tag = if name == "frozenset" { Tag::FrozenSet } else { Tag::Set };
                let items = self.evaluator.items(arguments)?.pop().unwrap_or(Node::list(Vec::new()));
                Ok(items.is_list().then(|| items.tagged(tag)))
            }
            (name, ..) if callee.returned().is_none() && idioms::is_known(name) => {
                let receiver = receiver.filter(|of| !idioms::is_module(&of.expr.last_name()));
                let inputs = self.evaluator.items(receiver.into_iter().chain(arguments))?;
                self.idiom(name, inputs)
            }
            _ if callee.returned().is_some() || self.may_judge() && callee.is_constructor() => {
                let arguments = self.evaluator.items(arguments)?;
                let keywords = self.evaluator.members(here, &call.keywords)?;
                self.apply(&callee, arguments, keywords)
            }
            _ => Ok(None),
        }
    }

    fn idiom(&mut self, name: &str, mut inputs: Vec<Node<'a>>) -> Followed<'a> {
        if self.may_judge() && name.starts_with("split") && splits_collection(&inputs) {
            return Ok(Some(inputs.swap_remove(0)));
        }
        if !idioms::is_copy(name) && inputs.iter().any(|input| self.evaluator.has_unknown_order(input)) {
            return Ok(None);
        }
        idioms::apply(name, &inputs, self.span).map(|node| self.evaluator.count(node)).transpose()
    }

    /// `items.map(function)`, and the like.
    fn each(&mut self, how: &str, items: Node<'a>, function: &Callee<'e, 'a>) -> Followed<'a> {
        let is_row = |item: &Node| item.scalar().is_some_and(|text| !text.contains('\n')) || is_squares(item);
        let is_board = items.as_text().is_some() || items.is_list() && items.items().iter().all(is_row);
        // What goes over the rows of one board is its parser, and the rows say more than the squares that it makes.
        let is_parsed = is_board && self.may_judge() && (function.is_parser() || idioms::is_known(&function.name));
        let has_squares = is_squares(&items) || items.items().iter().any(is_squares);
        if how == "filter" || !items.is_list() || self.evaluator.has_unknown_order(&items) || is_parsed && has_squares {
            return Ok(is_parsed.then_some(items));
        }
        let mut results = Vec::new();
        for (item, index) in items.items().iter().zip(0..) {
            let item = self.evaluator.count(item.clone())?;
            let span = item.span;
            let arguments =
                if how == "starmap" { item.items().into() } else { vec![item, Node::whole(index, span.head())] };
            let mut for_item = Calls { evaluator: self.evaluator, span };
            match for_item.apply_to_item(function, arguments)? {
                Some(result) if !(is_parsed && is_squares(&result)) => results.push(result),
                _ if is_parsed => return Ok(Some(items)),
                _ => {
                    return Ok(function
                        .turns_boards()
                        .then(|| computed(Expression::Call, self.span, items.items().into())));
                }
            }
        }
        Ok(Some(Node::list(results)))
    }

    fn apply_to_item(&mut self, function: &Callee<'e, 'a>, mut arguments: Vec<Node<'a>>) -> Followed<'a> {
        if let Some(result) = self.inline(function, &arguments, &[])? {
            return Ok(Some(result));
        }
        arguments.truncate(1);
        if idioms::is_known(&function.name) {
            return self.idiom(&function.name, arguments);
        }
        Ok(arguments.pop().filter(|item| self.may_judge() && function.is_parser() && Callee::may_be_given(item)))
    }

    fn apply(&mut self, callee: &Callee<'e, 'a>, arguments: Vec<Node<'a>>, keywords: Vec<Member<'a>>) -> Followed<'a> {
        let inlined = self.inline(callee, &arguments, &keywords)?;
        let is_constructor = self.may_judge() && callee.is_constructor();
        Ok(inlined.or_else(|| is_constructor.then(|| callee.constructed(self.span, arguments, keywords)).flatten()))
    }

    /// What a function that only returns an expression gives for these arguments.
    fn inline(&mut self, callee: &Callee<'e, 'a>, arguments: &[Node<'a>], keywords: &[Member<'a>]) -> Followed<'a> {
        let Some(returned) = callee.returned() else { return Ok(None) };
        let outer = self.evaluator.arguments.len();
        for (place, &name) in callee.parameters().iter().enumerate() {
            let by_name = || keywords.iter().find(|keyword| keyword.key == name).map(|keyword| &keyword.node);
            let argument = arguments.get(place).or_else(by_name);
            self.evaluator.arguments.extend(argument.map(|argument| (returned.scope, name, argument.clone())));
        }
        let result = self.evaluator.value(returned);
        self.evaluator.arguments.truncate(outer);
        Ok(match result? {
            // The level stands where the call does.
            made if made.is_map() && made.span == returned.expr.span => Some(Node { span: self.span, ..made }),
            result => (!result.is_computed()).then_some(result),
        })
    }
}

/// Whether a string of several lines is split otherwise than into the rows of one board. It is then read whole.
fn splits_collection(inputs: &[Node]) -> bool {
    let text = inputs.first().and_then(Node::scalar).unwrap_or_default().trim();
    let is_at_lines = inputs.get(1).is_none_or(|separator| separator.scalar() == Some("\n"));
    text.contains('\n') && (!is_at_lines || text.lines().any(|line| line.trim().is_empty()))
}

/// A list of single characters or numbers.
fn is_squares(node: &Node) -> bool {
    let is_square = |item: &Node| match item.as_text() {
        Some(text) => text.as_str().chars().nth(1).is_none(),
        None => item.scalar().is_some(),
    };
    !node.items().is_empty() && node.items().iter().all(is_square)
}
