//! Literals in source files. No file is ever run.
//!
//! Each language is a tree-sitter grammar, a function that lowers its syntax tree to the few forms of [`expr`], and a
//! table of its [`built_ins`]. From there on, all languages are alike:
//!
//! - [`scopes`] finds what each name is bound to.
//! - [`evaluator`] and [`calls`] work out the values that follow from literals alone. They give exactly what the
//!   language's runtime would, or else mark the value as computed.
//! - [`gather`] collects the outermost values into one tree.
//! - [`aliases`] and [`writes`] list the statements that may change a value after it is written.
//! - [`derivations`] and [`usage`] find the calls that may make a new value from one that is written.
//! - [`outline`], [`flow`] and [`editor`] decide where a number may be written into the file.

mod aliases;
mod built_ins;
mod callee;
mod calls;
mod derivations;
mod editor;
mod evaluator;
mod expr;
mod flow;
mod gather;
mod gdscript;
mod javascript;
mod lower;
mod lua;
mod outline;
mod page;
mod parse;
mod patterns;
mod python;
mod scopes;
mod strings;
mod usage;
mod writes;

use self::editor::Literals;
use self::evaluator::Evaluator;
use self::lower::{Grammar, Lowered};
use self::outline::Outline;
use self::scopes::Scopes;
use crate::document::Document;
use crate::error::SyntaxError;
use crate::format::Language;
use crate::limits::{Limit, MAX_CODE_BYTES};
use crate::source_text::Source;

fn grammar(language: Language) -> &'static Grammar {
    match language {
        // The grammar of TSX reads JavaScript and JSX too, which spares the build a third.
        Language::JavaScript | Language::Html => &javascript::TSX,
        Language::TypeScript => &javascript::TYPESCRIPT,
        Language::Python => &python::GRAMMAR,
        Language::Lua => &lua::GRAMMAR,
        Language::GdScript => &gdscript::GRAMMAR,
    }
}

pub(crate) fn parse<'a>(
    source: &'a Source,
    language: Language,
    constructors: &[String],
) -> Result<Document<'a>, SyntaxError> {
    if source.text.len() > MAX_CODE_BYTES {
        return Err(SyntaxError::OverLimit(Limit::CodeBytes));
    }
    let grammar = grammar(language);
    let Lowered { statements, comments } = match language {
        Language::Html => page::lower(&source.text)?,
        _ => lower::text(&source.text, 0, grammar)?,
    };
    let scopes = Scopes::new(&statements, grammar.first_index, &grammar.built_ins, constructors);
    let mut evaluator = Evaluator::new(&scopes, calls::value);
    let root = gather::outermost_values(&statements, &mut evaluator)?;
    let program = writes::program(&statements, &scopes);
    let editor = Literals::new(&Outline::new(&statements, &scopes, source, grammar.privacy));
    Ok(Document { comments, program, ..Document::new(root, editor) })
}
