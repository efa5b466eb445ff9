//! Lowers the compiled languages to the [AST](super::ast).
//!
//! Each language has a module with its [`Grammar`]: a table of the node kinds that all of them share, the names of its
//! built-ins, and a function for the nodes that are its own. `constructs` lowers the shared kinds. `declarations`,
//! `initializers` and `literals` have the helpers for the rest.
//!
//! A file is read in three passes. The first rewrites, byte for byte, what the grammar cannot parse, such as
//! `directives`. The second surveys the file's `types`, because the meaning of `{...}` depends on them. The third lowers
//! it.

pub(super) mod c;
mod constructs;
pub(super) mod csharp;
mod declarations;
mod directives;
pub(super) mod go;
mod grammar;
mod initializers;
pub(super) mod java;
pub(super) mod kotlin;
mod literals;
pub(super) mod rust;
mod types;

pub(super) use self::grammar::Grammar;
use self::grammar::{File, is_among};
use self::types::Survey;
use super::lower::{Lowered, Lowerer, Syntax};
use super::parse;
use crate::error::SyntaxError;
use crate::paths;
use crate::source_text::{Source, Span};

/// Parses and lowers a file. `constructors` are the declared constructors.
pub(super) fn lower<'a>(
    source: &'a Source,
    grammar: &'static Grammar,
    constructors: &[String],
) -> Result<Lowered<'a>, SyntaxError> {
    let text = &source.text;
    let mut directives = directives::find(text, grammar.directives);
    let mut parsed = directives::blanked(text, &directives);
    (grammar.rewrite)(&mut parsed);

    // A declaration without a value or a body has no literal, and in C it often has a macro that does not parse.
    let is_prototype = |node: Syntax| node.kind() == "declaration" && !text[node.byte_range()].contains(['=', '{']);
    let tolerates_errors = |node: Syntax| is_among(grammar.functions, node.kind()) || is_prototype(node);
    let tree = parse::tree(&parsed, 0, &(grammar.tree_sitter)(), &tolerates_errors)?;
    let comments = parse::comments(&tree);
    directives.retain(|directive| {
        let started = comments.partition_point(|comment| comment.start <= directive.range.start);
        comments[..started].last().is_none_or(|comment| comment.end <= directive.range.start)
    });

    let mut survey = Survey::new(text);
    survey.may_share_private_names = paths::extension(&source.path) == "h";
    for definition in directives.iter().filter_map(|directive| directive.definition(text)) {
        survey.add_size(&text[definition.name], &text[definition.body]);
    }
    parse::visit_all(&tree, |node| (grammar.survey)(&mut survey, node));

    let conditions = directives.iter().filter(|it| it.selects_code()).map(|it| it.range.start);
    let file = File::new(grammar, survey, constructors, conditions.collect());
    let lowerer = Lowerer::new(text, 0, constructs::lower, &file);
    let mut statements = lowerer.descendants(tree.root_node());
    lowerer.check_depth()?;
    for definition in directives.iter().filter_map(|directive| directive.definition(text)) {
        statements.push(c::lower_macro(text, &definition, &file)?);
    }
    statements.sort_by_key(|statement| statement.span.start());
    let comments = comments.into_iter().map(Span::new).collect();
    Ok(Lowered { statements, comments, structs: file.structs.take(), late_members: file.late_members.take() })
}
