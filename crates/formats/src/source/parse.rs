//! Runs tree-sitter, within limits, and finds the first fault that matters.

use std::cell::Cell;
use std::ops::{ControlFlow, Range};

use tree_sitter::{Node as Syntax, ParseOptions, ParseState, Parser, Tree};

use crate::error::SyntaxError;

/// `text` starts at `start` in its file.
pub(super) fn tree(text: &str, start: usize, grammar: &tree_sitter::Language) -> Result<Tree, SyntaxError> {
    let tree = within_limits(text, start, grammar)?;
    let Some(fault) = first_fault(tree.root_node()) else { return Ok(tree) };
    let why = if fault.is_missing() { format!("`{}` is missing", fault.kind()) } else { "this does not parse".into() };
    Err(SyntaxError::malformed(start + fault.start_byte(), why))
}

/// On some texts a grammar takes far more than linear time, or never ends. So its steps, and the bytes that it
/// reads, are counted against the text's length.
fn within_limits(text: &str, start: usize, grammar: &tree_sitter::Language) -> Result<Tree, SyntaxError> {
    const CHUNK: usize = 1024;
    /// Recovering from errors is slow, so there is only a little of that.
    const MAX_ROUNDS_IN_ERROR: usize = 500;
    let mut rounds_left = 2000 + text.len() / 4;
    let mut rounds_in_error = 0;
    let chunks_left = Cell::new(50_000 + text.len() / 32);
    let reached = Cell::new(0);
    let mut watch = |state: &ParseState| {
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
        &text.as_bytes()[at..text.len().min(at + CHUNK)]
    };
    let mut parser = Parser::new();
    parser.set_language(grammar).expect("the grammars are built with this version of tree-sitter");
    let tree = parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut watch)));
    tree.filter(|_| chunks_left.get() > 0).ok_or_else(|| {
        let near = (0..=reached.get()).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        SyntaxError::malformed(
            start + near,
            "parsing it takes too long, for a fault or thousands of comments near here",
        )
    })
}

/// A grammar may lag behind its language, so a fault inside a function is spared. No value is read from that function.
fn first_fault(root: Syntax) -> Option<Syntax> {
    let is_function = |node: Syntax| node.child_by_field_name("parameters").is_some();
    let mut pending = vec![root];
    while let Some(node) = pending.pop() {
        if !node.has_error() || is_function(node) {
            continue;
        }
        let faulty: Vec<_> = node.children(&mut node.walk()).filter(Syntax::has_error).collect();
        if faulty.is_empty() {
            return Some(node);
        }
        pending.extend(faulty.into_iter().rev());
    }
    None
}

/// Returns the byte ranges of the comments, and of the strings that are statements by themselves, as docstrings are.
pub(super) fn comments(tree: &Tree) -> Vec<Range<usize>> {
    let mut comments = Vec::new();
    let mut cursor = tree.walk();
    let mut parents: Vec<Syntax> = Vec::new();
    loop {
        let node = cursor.node();
        let is_statement =
            || parents.last().is_some_and(|it| matches!(it.kind(), "expression_statement" | "module" | "block"));
        let is_comment = node.kind() == "comment" || node.kind() == "string" && is_statement();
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
