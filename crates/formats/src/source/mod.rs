//! Reads the values in a source file by static analysis. No file is ever run.
//!
//! This module is a small compiler front end. Only the first two stages know the language:
//!
//! 1. **Parsing.** `parse` runs a tree-sitter grammar, which produces a *concrete syntax tree* (CST) with a node
//!    for every token. For a web page, `html` first extracts the scripts.
//! 2. **Lowering.** `javascript`, `python`, `lua` and `gdscript` translate the CST to one small *abstract
//!    syntax tree*, `ast`, with the help of `lower`, `patterns` and `strings`. Control flow is dropped, and
//!    constructs such as comprehensions and destructuring are desugared. Each language also has a table that maps its
//!    standard library to the `built_ins`. The compiled languages are alike, so `compiled` lowers them all with
//!    shared helpers.
//! 3. **Name resolution.** `scopes` finds every value that each name is bound to, and asks `inheritance` for the
//!    members of base classes. `callee` finds the function or the class behind a call.
//! 4. **Constant evaluation.** `evaluator` and `calls` fold the expressions that depend only on literals. A result
//!    is either exactly what the language's runtime would build, or is marked as *computed*. `collect` puts the
//!    outermost values into the document's tree, along with the lists that `additions` finds to be filled one item
//!    at a time. `unknown_names` lists the causes that a message has to explain.
//! 5. **Alias analysis.** A literal may change after it is written, as in `levels[0].par = 3`. `aliases` finds the
//!    literals that an expression may refer to, and `writes` uses that to list the statements that may change each
//!    literal. `call_graph` finds those that a helper runs at load time, and `class_members` the members that a class
//!    works out itself. `derivations` lists the calls that may build a new level from an existing one, and
//!    `key_usage` rules out those that read only a level's title or the like.
//! 6. **Escape analysis.** `--fix` may add a par to a map only if the game would see the new key. `sites` indexes the
//!    uses of each name, `escape` follows each map literal through those uses, and `editor` decides on the edit.
//!
//! Apart from that pipeline, [`definitions()`] lists a file's constructors, and `storage` decides whether each only
//! stores its arguments. [`outline()`] summarizes what a script defines and uses.
//!
//! # Terms
//!
//! - A *constant* is a name that is given exactly one value, whatever keyword declares it.
//! - A *reference* is a name or a member access, such as `levels` or `pack.levels[0]`.
//! - A *built-in* is a function or a method of the language or of a common library, whose effect is known.
//! - A *declared constructor* is a function or a class that `constructors` in pargate.toml lists. The user promises
//!   that it keeps its arguments as they are written.
//! - *Load time* is when the file's top-level code runs, as opposed to the functions that the game calls during play.
//!
//! Throughout, the lifetime `'a` is that of the file's text and `'e` is that of the AST. A parameter named `here` is
//! the expression that is being examined, together with its scope.

mod additions;
mod aliases;
mod ast;
mod built_ins;
mod call_graph;
mod callee;
mod calls;
mod class_members;
mod collect;
mod compiled;
mod definitions;
mod derivations;
mod editor;
mod escape;
mod evaluator;
mod gdscript;
mod html;
mod inheritance;
mod javascript;
mod key_usage;
mod lower;
mod lua;
mod margins;
pub mod outline;
pub mod page;
mod parse;
mod patterns;
mod python;
mod scopes;
mod sites;
mod storage;
mod strings;
mod unknown_names;
mod writes;

use self::compiled::Grammar;
pub use self::definitions::Definition;
use self::editor::SourceEditor;
use self::evaluator::Evaluator;
use self::lower::{FrontEnd, Lowered, Privacy};
use self::outline::Outline;
use self::scopes::{Scopes, Semantics};
use self::sites::SiteIndex;
use crate::document::Document;
use crate::error::SyntaxError;
use crate::format::Language;
use crate::limits::{FormatLimit, MAX_CODE_BYTES};
use crate::source_text::Source;

/// Parses and lowers a file, and returns it with the rules of its language.
fn lower_file<'a>(
    source: &'a Source,
    language: Language,
    constructors: &[String],
) -> Result<(Lowered<'a>, Semantics, Privacy), SyntaxError> {
    let text = &source.text;
    if text.len() > MAX_CODE_BYTES {
        return Err(SyntaxError::OverLimit(FormatLimit::CodeBytes));
    }
    let script = |front_end: &'static FrontEnd| {
        let lowered = if language == Language::Html { html::lower(text)? } else { lower::text(text, 0, front_end)? };
        let FrontEnd { first_index, ref built_ins, privacy, .. } = *front_end;
        Ok((lowered, Semantics { first_index, built_ins, is_compiled: false }, privacy))
    };
    let compiled = |grammar: &'static Grammar| {
        let semantics = Semantics { first_index: 0, built_ins: &grammar.built_ins, is_compiled: true };
        Ok((compiled::lower(source, grammar, constructors)?, semantics, Privacy::Modifier))
    };
    match language {
        // The TSX grammar also parses JavaScript and JSX, which saves compiling a third grammar.
        Language::JavaScript | Language::Html => script(&javascript::TSX),
        Language::TypeScript => script(&javascript::TYPESCRIPT),
        Language::Python => script(&python::FRONT_END),
        Language::Lua => script(&lua::FRONT_END),
        Language::GdScript => script(&gdscript::FRONT_END),
        Language::Java => compiled(&compiled::java::GRAMMAR),
        Language::Kotlin => compiled(&compiled::kotlin::GRAMMAR),
        Language::CSharp => compiled(&compiled::csharp::GRAMMAR),
        Language::Go => compiled(&compiled::go::GRAMMAR),
        Language::Rust => compiled(&compiled::rust::GRAMMAR),
        Language::C => compiled(&compiled::c::GRAMMAR),
    }
}

/// Runs the whole pipeline on one source file.
pub(crate) fn parse<'a>(
    source: &'a Source,
    language: Language,
    constructors: &[String],
) -> Result<Document<'a>, SyntaxError> {
    let (Lowered { statements, comments, structs, late_members }, semantics, privacy) =
        lower_file(source, language, constructors)?;
    let scopes = Scopes::new(&statements, semantics, constructors);
    let mut evaluator = Evaluator::new(&scopes, calls::value);
    let root = collect::outermost_values(&statements, &mut evaluator)?;
    let mut program = writes::code_facts(&statements, &scopes);
    program.struct_types = structs.iter().map(|literal| (literal.first_field, literal.type_name)).collect();
    program.late_members = late_members;
    program.unknown_names = unknown_names::find(&statements, &scopes, &source.text);
    let editor = SourceEditor::new(&SiteIndex::new(&statements, &scopes, source, privacy), &structs);
    Ok(Document { comments, program, ..Document::new(root, editor) })
}

/// Lists the constructors and the functions that a file defines, in file order. A file that does not parse has none.
///
/// ```
/// use pargate_formats::format::Language;
/// use pargate_formats::source::definitions;
/// use pargate_formats::source_text::Source;
///
/// let source = Source::new("Level.java".as_ref(), "record Level(int par, String[] rows) {}".into());
/// let level = &definitions(&source, Language::Java)[0];
/// assert_eq!(level.name, "Level");
/// assert_eq!(level.parameters, ["par", "rows"]);
/// assert!(level.stores_arguments);
/// ```
pub fn definitions(source: &Source, language: Language) -> Vec<Definition> {
    let Ok((Lowered { statements, .. }, semantics, _)) = lower_file(source, language, &[]) else { return Vec::new() };
    definitions::list(&statements, &Scopes::new(&statements, semantics, &[]), source, language)
}

/// Summarizes a script or a page. Returns `None` for a compiled language, or if the file does not parse.
///
/// ```
/// use pargate_formats::format::Language;
/// use pargate_formats::source::outline;
/// use pargate_formats::source::outline::{Reference, Use};
/// use pargate_formats::source_text::Source;
///
/// let source = Source::new("game.lua".as_ref(), "function move(dx) x = x + dx end".into());
/// let function = &outline(&source, Language::Lua).unwrap().functions[0];
/// assert_eq!(function.parameters, ["dx"]);
/// assert!(function.uses.contains(&Use::Update(Reference::new("x"))));
/// ```
pub fn outline(source: &Source, language: Language) -> Option<Outline> {
    if language.is_compiled() {
        return None;
    }
    let (Lowered { statements, .. }, semantics, _) = lower_file(source, language, &[]).ok()?;
    Some(outline::of(&statements, semantics.built_ins, source, language))
}
