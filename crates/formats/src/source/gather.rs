//! Collects a program's outermost values into one map, each under the name that the code gives it.

use std::borrow::Cow;

use super::evaluator::Evaluator;
use super::expr::{Assignment, Call, Expr, Form};
use super::scopes::{Scope, Scoped};
use crate::error::SyntaxError;
use crate::source_text::Span;
use crate::tree::{Expression, Member, Node, Value, same_name};

/// A constant stands in the map by itself, and again wherever it is used. What is written in the arguments of an
/// unknown call is no value of the map, since the call may make anything of it.
pub(super) fn outermost_values<'e, 'a>(
    statements: &'e [Expr<'a>],
    evaluator: &mut Evaluator<'e, 'a>,
) -> Result<Node<'a>, SyntaxError> {
    let mut walk = Walk { evaluator, members: Vec::new(), function: None };
    statements.iter().try_for_each(|expr| walk.statement(Scoped { expr, scope: Scope::FILE }))?;
    Ok(Node::map(Span::at(0), walk.members))
}

type Walked = Result<(), SyntaxError>;

struct Walk<'v, 'e, 'a> {
    evaluator: &'v mut Evaluator<'e, 'a>,
    members: Vec<Member<'a>>,
    /// The name of the function that the walk is in, which may be empty.
    function: Option<Cow<'a, str>>,
}

impl<'e, 'a> Walk<'_, 'e, 'a> {
    fn statement(&mut self, here: Scoped<'e, 'a>) -> Walked {
        match &here.expr.form {
            Form::Assign { target, value, how: Assignment::Declares | Assignment::Sets }
                if !is_computed_part(target) =>
            {
                self.outermost(target.last_name(), here.with(value))
            }
            Form::Assign { value, .. } => self.inside("".into(), here.with(value)),
            Form::Return(value) => self.outermost(self.function.clone().unwrap_or_default(), here.with(value)),
            Form::List(_) | Form::Map(_) | Form::Sum(_) => self.outermost("".into(), here),
            Form::Call(call) => self.call(here, call),
            Form::Function(_) | Form::Class(_) => self.inside("".into(), here),
            _ => here.children().try_for_each(|child| self.statement(child)),
        }
    }

    /// A call whose value is thrown away may still be a declared constructor, as in `addLevel(...)`.
    fn call(&mut self, here: Scoped<'e, 'a>, call: &'e Call<'a>) -> Walked {
        if self.evaluator.scopes.is_constructor(&call.callee) && !call.inputs().all(Expr::is_reference) {
            self.outermost(call.callee.last_name(), here)
        } else {
            self.inside("".into(), here)
        }
    }

    fn outermost(&mut self, name: Cow<'a, str>, here: Scoped<'e, 'a>) -> Walked {
        // Another name for a value adds nothing to the tree.
        if !here.expr.is_reference() {
            let node = self.evaluator.value(here)?;
            self.keep(name.clone(), node);
        }
        self.inside(name, here)
    }

    /// In a function, names come and go with play, so only what may hold a board is kept.
    fn keep(&mut self, key: Cow<'a, str>, node: Node<'a>) {
        let is_wanted = match &node.value {
            Value::Null | Value::Boolean(_) => false,
            Value::Computed(computed) if computed.expression == Expression::Function => false,
            Value::Number(_) | Value::Computed(_) => self.function.is_none(),
            _ => true,
        };
        self.members.extend(is_wanted.then(|| Member::new(key, node)));
    }

    /// Goes over the statements in a value's functions and classes.
    fn inside(&mut self, name: Cow<'a, str>, here: Scoped<'e, 'a>) -> Walked {
        match &here.expr.form {
            // The grammar may have misread such a function's literals.
            Form::Function(function) if function.has_syntax_error => Ok(()),
            Form::Function(_) => {
                let outer = self.function.replace(name);
                here.children().try_for_each(|child| self.statement(child))?;
                self.function = outer;
                Ok(())
            }
            Form::Class(_) => self.class(name, here),
            Form::Assign { .. } | Form::Return(_) => self.statement(here),
            Form::Call(call) => {
                self.inside(name, here.with(&call.callee))?;
                let is_built_in = self.evaluator.scopes.built_in(here, call).is_some();
                call.inputs().try_for_each(|input| self.argument(here.with(input), is_built_in))
            }
            _ => here.children().try_for_each(|child| self.inside(name.clone(), child)),
        }
    }

    /// What a built-in's callback returns is a part of that call's value. Any other callback may be a whole module.
    fn argument(&mut self, here: Scoped<'e, 'a>, is_of_built_in: bool) -> Walked {
        match here.expr.as_function().map(|function| &function.body[..]) {
            Some([Expr { form: Form::Return(returned), .. }]) if is_of_built_in => {
                self.inside("".into(), here.with(returned))
            }
            _ => self.inside("".into(), here),
        }
    }

    /// A class with a `par` of its own is one map, whose members are the class's constants.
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

/// Whether the target is such as `levels[index]`.
fn is_computed_part(target: &Expr) -> bool {
    matches!(&target.form, Form::Part { key, .. } if key.as_key().is_none())
}
