//! Literals in source files. No file is ever run.
//!
//! A file for each language lowers tree-sitter's syntax tree to the few forms of [`expr`]. From there on,
//! all languages are alike: [`scopes`] finds what each name stands for, [`constants`] and [`calls`] work
//! out the values that need no running, and [`outermost`] gathers them into one tree.

mod callee;
mod calls;
mod changes;
mod constants;
mod editor;
mod expr;
mod flow;
mod gdscript;
mod idioms;
mod javascript;
mod lower;
mod lua;
mod outermost;
mod outline;
mod page;
mod parse;
mod python;
mod scopes;
mod squares;
mod strings;

use self::editor::Literals;
use self::expr::Expr;
use self::lower::Language;
use self::outline::Outline;
use self::scopes::Scopes;
use super::document::{Document, Format, Layout, Purpose, SyntaxError};
use crate::config::settings::Settings;
use crate::input::limits::{Limit, MAX_CODE_BYTES};
use crate::source::Source;

/// The grammar of TSX reads JavaScript and JSX too, which spares the build a third.
pub(super) const JAVASCRIPT: Format = Format {
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs", "jsx", "tsx"],
    purpose: Purpose::Code,
    openings: &[],
    is_unmistakable,
    parse: |source, settings| parse(source, settings, &javascript::TSX),
};
pub(super) const TYPESCRIPT: Format = Format {
    name: "TypeScript",
    extensions: &["ts", "mts", "cts"],
    parse: |source, settings| parse(source, settings, &javascript::TYPESCRIPT),
    ..JAVASCRIPT
};
pub(super) const PAGE: Format = Format {
    name: "JavaScript",
    extensions: &["html", "htm", "vue", "svelte"],
    parse: |source, settings| document(&page::statements(within_limit(source)?)?, source, settings, &javascript::TSX),
    ..JAVASCRIPT
};
pub(super) const PYTHON: Format = Format {
    name: "Python",
    extensions: &["py", "pyw"],
    parse: |source, settings| parse(source, settings, &python::LANGUAGE),
    ..JAVASCRIPT
};
pub(super) const LUA: Format = Format {
    name: "Lua",
    extensions: &["lua"],
    parse: |source, settings| parse(source, settings, &lua::LANGUAGE),
    ..JAVASCRIPT
};
pub(super) const GDSCRIPT: Format = Format {
    name: "GDScript",
    extensions: &["gd"],
    parse: |source, settings| parse(source, settings, &gdscript::LANGUAGE),
    ..JAVASCRIPT
};

fn is_unmistakable(text: &str) -> bool {
    ["`", "'''", "\"\"\"", "[[", "= [", "= {", "=[", "={", "\",", "',"].iter().any(|mark| text.contains(mark))
}

fn within_limit(source: &Source) -> Result<&str, SyntaxError> {
    if source.text.len() > MAX_CODE_BYTES { Err(SyntaxError::OverLimit(Limit::CodeBytes)) } else { Ok(&source.text) }
}

fn parse<'a>(source: &'a Source, settings: &Settings, language: &Language) -> Result<Document<'a>, SyntaxError> {
    document(&lower::statements(within_limit(source)?, 0, language)?, source, settings, language)
}

fn document<'a>(
    statements: &[Expr<'a>],
    source: &Source,
    settings: &Settings,
    language: &Language,
) -> Result<Document<'a>, SyntaxError> {
    let scopes = Scopes::new(statements, language.first_index);
    let (root, program) = outermost::gather(statements, &scopes, settings.rules.is_some())?;
    let layout = Layout::Code { counts_from_one: language.first_index == 1 };
    let editor = Literals::new(&Outline::new(statements, &scopes, source, language.privacy));
    Ok(Document { program, ..Document::new(root, layout, Ok(Box::new(editor))) })
}
