//! Parses a text into tree-sitter's concrete syntax tree, with a bound on the work, and finds its syntax errors and
//! comments.

use std::cell::Cell;
use std::ops::{ControlFlow, Range};

use tree_sitter::{Node as Syntax, ParseOptions, ParseState, Parser, Tree};

use crate::error::SyntaxError;

/// The parser gets the text in chunks of this many bytes, so that its reads can be counted.
const CHUNK_BYTES: usize = 1024;
/// The parser may read this many chunks, plus one for every [`BYTES_PER_EXTRA_CHUNK`] bytes of text.
const BASE_CHUNKS: usize = 50_000;
const BYTES_PER_EXTRA_CHUNK: usize = 32;
/// A round is the work between two calls of the progress callback. The parser may take this many rounds, plus one for
/// every [`BYTES_PER_EXTRA_ROUND`] bytes of text.
const BASE_ROUNDS: usize = 2000;
const BYTES_PER_EXTRA_ROUND: usize = 4;
/// Error recovery is slow, so it has a much lower limit of its own.
const MAX_ROUNDS_IN_ERROR: usize = 500;

/// Parses `text`, which starts at the offset `start` in its file. Fails on any syntax error outside a function.
pub(super) fn tree(
    text: &str,
    start: usize,
    grammar: &tree_sitter::Language,
    is_function: &dyn Fn(Syntax) -> bool,
) -> Result<Tree, SyntaxError> {
    let tree = parse_within_limits(text, start, grammar)?;
    let Some(error) = first_error(tree.root_node(), is_function) else { return Ok(tree) };
    let why = if error.is_missing() { format!("`{}` is missing", error.kind()) } else { "this does not parse".into() };
    Err(SyntaxError::malformed(start + error.start_byte(), why))
}

/// Runs the parser under a work limit. On some texts a grammar takes far more than linear time or never finishes, so
/// its rounds and its reads are limited in proportion to the text's length.
fn parse_within_limits(text: &str, start: usize, grammar: &tree_sitter::Language) -> Result<Tree, SyntaxError> {
    let mut rounds_left = BASE_ROUNDS + text.len() / BYTES_PER_EXTRA_ROUND;
    let mut rounds_in_error = 0;
    let chunks_left = Cell::new(BASE_CHUNKS + text.len() / BYTES_PER_EXTRA_CHUNK);
    let reached = Cell::new(0);
    let mut on_progress = |state: &ParseState| {
        rounds_left = rounds_left.saturating_sub(1);
        rounds_in_error += usize::from(state.has_error());
        if rounds_left == 0 || rounds_in_error > MAX_ROUNDS_IN_ERROR || chunks_left.get() == 0 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let mut read = |at: usize, _| {
        chunks_left.set(chunks_left.get().saturating_sub(1));
        if chunks_left.get() == 0 || at >= text.len() {
            return &[][..];
        }
        reached.set(at);
        &text.as_bytes()[at..text.len().min(at + CHUNK_BYTES)]
    };
    let mut parser = Parser::new();
    parser.set_language(grammar).expect("the grammars are built with this version of tree-sitter");
    let tree =
        parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut on_progress)));
    tree.filter(|_| chunks_left.get() > 0).ok_or_else(|| {
        let near = (0..=reached.get()).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        SyntaxError::malformed(
            start + near,
            "parsing takes too long, because of a syntax error or thousands of comments near here",
        )
    })
}

/// Returns the first syntax error outside any function. A grammar may lag behind its language, so an error inside a
/// function is tolerated, and no value is read from that function.
fn first_error<'t>(root: Syntax<'t>, is_function: &dyn Fn(Syntax) -> bool) -> Option<Syntax<'t>> {
    let mut pending = vec![root];
    while let Some(node) = pending.pop() {
        if !node.has_error() || is_function(node) {
            continue;
        }
        let with_errors: Vec<_> = node.children(&mut node.walk()).filter(Syntax::has_error).collect();
        if with_errors.is_empty() {
            return Some(node);
        }
        pending.extend(with_errors.into_iter().rev());
    }
    None
}

/// Returns the byte ranges of the comments. A string that is a statement by itself, such as a docstring, counts as a
/// comment.
pub(super) fn comments(tree: &Tree) -> Vec<Range<usize>> {
    let mut comments = Vec::new();
    let mut cursor = tree.walk();
    let mut parents: Vec<Syntax> = Vec::new();
    loop {
        let node = cursor.node();
        let is_statement =
            || parents.last().is_some_and(|it| matches!(it.kind(), "expression_statement" | "module" | "block"));
        let is_comment = matches!(node.kind(), "comment" | "line_comment" | "block_comment")
            || node.kind() == "string" && is_statement();
        comments.extend(is_comment.then(|| node.byte_range()));
        if !is_comment && cursor.goto_first_child() {
            parents.push(node);
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return comments;
            }
            parents.pop();
        }
    }
}

/// Calls `visit` on every node, in file order.
pub(super) fn visit_all<'t>(tree: &'t Tree, mut visit: impl FnMut(Syntax<'t>)) {
    let mut cursor = tree.walk();
    loop {
        visit(cursor.node());
        if cursor.goto_first_child() {
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return;
            }
        }
    }
}
