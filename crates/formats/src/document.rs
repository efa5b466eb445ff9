//! What a parser makes of a file.

use crate::edit::Editor;
use crate::program::Program;
use crate::source_text::Span;
use crate::tree::Node;

pub struct Document<'a> {
    /// In a source file, this is a map with a member for each outermost value, under the name that the code gives it.
    pub root: Node<'a>,
    pub comments: Vec<Span>,
    /// The block comments that were left open, and so run on over values to the end of another comment.
    pub unclosed_comments: Vec<Span>,
    /// This is empty unless the file is source code.
    pub program: Program<'a>,
    pub editor: Box<dyn Editor>,
}

impl<'a> Document<'a> {
    /// Makes a document that has neither comments nor code.
    pub fn new(root: Node<'a>, editor: impl Editor + 'static) -> Self {
        Self {
            root,
            comments: Vec::new(),
            unclosed_comments: Vec::new(),
            program: Program::default(),
            editor: Box::new(editor),
        }
    }
}
