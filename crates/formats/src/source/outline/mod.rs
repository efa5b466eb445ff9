//! Summarizes a script for `pargate init`, which guesses from it how a game is played.
//!
//! An [`Outline`] is approximate: it ignores control flow and block scopes. No verdict may rest on it.

mod declarations;
mod facts;
mod links;
mod uses;

pub use self::facts::{
    DEFAULT, Export, Function, FunctionKind, Import, Operand, Outline, Reference, Step, THIS, Use, Variable,
};
use super::ast::Expr;
use super::built_ins::BuiltIns;
use crate::format::Language;
use crate::source_text::Source;

pub(super) fn of(statements: &[Expr], built_ins: &BuiltIns, source: &Source, language: Language) -> Outline {
    let mut outline = declarations::collect(statements, built_ins, source, language);
    links::add(&mut outline, &source.text, language);
    outline
}
