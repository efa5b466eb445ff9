//! Gathers a program's outermost values under their names, and the statements that change them.

use std::borrow::Cow;

use super::calls;
use super::changes::{self, Changes, Verb};
use super::constants::{Evaluator, unknown};
use super::expr::{Assignment, Call, Expr, Form};
use super::scopes::{Scope, Scoped, Scopes, Variables};
use crate::input::function_names;
use crate::input::string::Text;
use crate::input::syntax::document::{Program, SyntaxError};
use crate::input::tree::{Expression, Member, Node, Value, same_name};
use crate::source::Span;

/// `is_exact` is for a game's own rules.
pub(super) fn gather<'e, 'a>(
    statements: &'e [Expr<'a>],
    scopes: &'e Scopes<'e, 'a>,
    is_exact: bool,
) -> Result<(Node<'a>, Program<'a>), SyntaxError> {
    let evaluator = Evaluator::new(scopes, is_exact, calls::value);
    let mut walk = Walk { evaluator, members: Vec::new(), changes: Changes::new(scopes), function: None };
    statements.iter().try_for_each(|expr| walk.statement(Scoped { expr, scope: Scope::FILE }))?;
    let mut loose_strings = Vec::new();
    statements.iter().for_each(|statement| add_loose_strings(statement, &mut loose_strings));
    Ok((Node::map(Span::at(0), walk.members), Program { changes: walk.changes.found, loose_strings }))
}

fn add_loose_strings<'a>(expr: &Expr<'a>, strings: &mut Vec<Text<'a>>) {
    match &expr.form {
        Form::Literal(Value::Text(text)) if !text.as_str().trim().contains(['\n', '|']) => strings.push(text.clone()),
        Form::List(_) | Form::Map(_) => {}
        Form::Part { of, .. } => add_loose_strings(of, strings),
        _ => expr.children().into_iter().for_each(|child| add_loose_strings(child, strings)),
    }
}

type Walked = Result<(), SyntaxError>;

struct Walk<'e, 'a> {
    evaluator: Evaluator<'e, 'a>,
    members: Vec<Member<'a>>,
    changes: Changes<'e, 'a>,
    /// The name of the one that the walk is in, which may be empty.
    function: Option<Cow<'a, str>>,
}

impl<'e, 'a> Walk<'e, 'a> {
    fn statement(&mut self, here: Scoped<'e, 'a>) -> Walked {
        match &here.expr.form {
            // A string by itself is a comment.
            Form::Literal(_) => Ok(()),
            Form::Assign { target, value, how } => self.assignment(here, target, value, *how),
            Form::Return(value) => self.outermost(self.function.clone().unwrap_or_default(), here.with(value)),
            Form::List(_) | Form::Map(_) | Form::Sum(_) => self.outermost("".into(), here),
            Form::Call(call) => self.call(here, call),
            Form::Function(_) => self.inside("".into(), here),
            _ => here.children().try_for_each(|child| self.statement(child)),
        }
    }

    /// One whose value is thrown away cannot compute a level, but may be given one.
    fn call(&mut self, here: Scoped<'e, 'a>, call: &'e Call<'a>) -> Walked {
        let name = call.callee.last_name();
        if let Some((target, verb)) = changes::changed_by(call).filter(|(target, _)| target.is_reference()) {
            let inputs = call.inputs().filter(|&input| !std::ptr::eq(input, target));
            let added = inputs.map(|input| self.brief(here.with(input))).collect::<Result<_, _>>()?;
            self.changes.add(here, target, verb, Node::list(added));
            return call.inputs().try_for_each(|input| self.inside("".into(), here.with(input)));
        }
        // A game's own rules may read any part of a level, and a method that is called for its effect may change it.
        if let Some(target) = changes::may_change(call).filter(|_| self.evaluator.is_exact) {
            self.changes.add(here, target, Verb::Edits, Node::null(here.expr.span));
        }
        if function_names::names_constructor(&name) && name != "map" && !call.inputs().all(Expr::is_reference) {
            let made = self.evaluator.value(here)?;
            if !made.is_computed() {
                self.keep(name.clone(), made);
                return self.inside(name, here);
            }
        }
        self.changes.note_loop(here, call);
        self.statement(here.with(&call.callee))?;
        call.inputs().try_for_each(|input| self.outermost(name.clone(), here.with(input)))
    }

    fn assignment(
        &mut self,
        here: Scoped<'e, 'a>,
        target: &'e Expr<'a>,
        value: &'e Expr<'a>,
        how: Assignment,
    ) -> Walked {
        let name = target.last_name();
        let node = self.brief(here.with(value))?;
        if how == Assignment::Adds {
            self.changes.add(here, target, Verb::Adds, node);
        } else if matches!(&target.form, Form::Part { key, .. } if key.as_key().is_none()) {
            self.changes.add(here, target, Verb::Sets, node);
        } else {
            // What matters of the value is whether it is known, since it is kept under its own name too.
            let stand_in = if node.is_computed() { unknown(node.span) } else { Node::null(node.span) };
            // A literal under an old name is only one more, as in the two branches of an `if`.
            let is_one_more = matches!(target.form, Form::Name(_)) && !node.is_computed();
            if node.expression() != Some(Expression::Function) && !is_one_more {
                self.changes.add(here, target, Verb::Sets, stand_in);
            }
            self.changes.note_variable(here.with(target), here.with(value));
            if !value.is_reference() || node.is_computed() && self.function.is_none() {
                self.keep(name.clone(), node);
            }
        }
        self.inside(name, here.with(value))
    }

    /// Another name for a constant adds nothing to it, and is not worth a copy.
    fn brief(&mut self, here: Scoped<'e, 'a>) -> Result<Node<'a>, SyntaxError> {
        if !here.expr.is_reference() {
            return self.evaluator.value(here);
        }
        match self.evaluator.scopes.resolve(here, Variables::Unknown) {
            Some(_) => Ok(Node::null(here.expr.span)),
            None => self.evaluator.computed(Expression::Other, here),
        }
    }

    fn outermost(&mut self, name: Cow<'a, str>, here: Scoped<'e, 'a>) -> Walked {
        let node = self.brief(here)?;
        self.keep(name.clone(), node);
        self.inside(name, here)
    }

    /// In a function, names come and go with play, so only what may hold a board is kept.
    fn keep(&mut self, key: Cow<'a, str>, node: Node<'a>) {
        let is_local = self.function.is_some();
        let is_wanted = match &node.value {
            Value::Null | Value::Boolean(_) | Value::Computed(Expression::Function, _) => false,
            Value::Number(_) => !is_local,
            Value::Computed(_, parts) => !is_local || !parts.is_empty(),
            _ => true,
        };
        let key = if is_local && node.is_computed() { "".into() } else { key };
        self.members.extend(is_wanted.then(|| Member::new(key, node)));
    }

    /// Goes over the statements in a value's functions and classes.
    fn inside(&mut self, name: Cow<'a, str>, here: Scoped<'e, 'a>) -> Walked {
        match &here.expr.form {
            Form::Function(_) => {
                let outer = self.function.replace(name);
                here.children().try_for_each(|child| self.statement(child))?;
                self.function = outer;
                Ok(())
            }
            Form::Class(_) => self.class(name, here),
            Form::Assign { .. } | Form::Return(_) => self.statement(here),
            Form::Call(call)
                if changes::changed_by(call)
                    .is_some_and(|(target, verb)| verb == Verb::Adds && target.is_reference()) =>
            {
                self.statement(here)
            }
            // What a callback returns is not what the call's value is named for.
            Form::Call(call) => {
                self.changes.note_loop(here, call);
                self.inside(name, here.with(&call.callee))?;
                call.inputs().try_for_each(|input| self.inside("".into(), here.with(input)))
            }
            _ => here.children().try_for_each(|child| self.inside(name.clone(), child)),
        }
    }

    /// One with a par of its own is a level, and its constants are that level's keys.
    fn class(&mut self, name: Cow<'a, str>, here: Scoped<'e, 'a>) -> Walked {
        let first = self.members.len();
        here.children().try_for_each(|child| self.statement(child))?;
        let is_par =
            |member: &Member| same_name(&member.key, "par") && member.node.whole_number().is_some_and(|par| par > 0);
        if self.members[first..].iter().any(is_par) {
            let own = self.members.split_off(first);
            self.members.push(Member::new(name, Node::map(here.expr.span, own)));
        }
        Ok(())
    }
}
