//! Where a number can be written into a file, so that no other byte changes.

use crate::source_text::{Source, Span};
use crate::tree::Node;

/// A number goes in place of `span`, between `before` and `after`.
#[derive(Debug, Clone)]
pub struct TextEdit {
    pub span: Span,
    pub before: String,
    pub after: String,
    /// A second edit, in a format that keeps each value twice.
    pub twin: Option<Box<TextEdit>>,
}

impl TextEdit {
    pub fn new(span: Span, before: impl Into<String>, after: impl Into<String>) -> Self {
        Self { span, before: before.into(), after: after.into(), twin: None }
    }

    pub fn over(span: Span) -> Self {
        Self::new(span, "", "")
    }
}

/// Why a format cannot take a number at some place.
#[derive(Debug, Clone)]
pub enum EditError {
    /// The format has no syntax for it.
    NotInFormat,
    /// The text is a part of a file whose real format is unknown.
    InOtherFormat,
    /// The program that reads the file might fail on it. The text says what to do instead.
    ByHand(&'static str),
    /// The file is generated from another one.
    Exported,
    /// Another value comes from the same place.
    Shared,
    /// The value comes from a constant that other files can read.
    Reachable,
}

/// Writes in a format's own syntax.
pub trait Editor {
    /// Gives the edit that adds a number, so that the keys of `path` lead to it from the map `holder`.
    fn add(&self, source: &Source, holder: &Node, path: &[&str]) -> Result<TextEdit, EditError>;

    /// Checks or completes `edit`, which writes over the value `old` of `record`.
    fn change(&self, _source: &Source, _record: &Node, _old: &Node, edit: TextEdit) -> Result<TextEdit, EditError> {
        Ok(edit)
    }
}

/// An editor that writes over numbers but adds none. It holds the advice to give instead.
pub struct OnlyChanges(pub &'static str);

impl Editor for OnlyChanges {
    fn add(&self, _: &Source, _: &Node, _: &[&str]) -> Result<TextEdit, EditError> {
        Err(EditError::ByHand(self.0))
    }
}

/// An editor that refuses every edit, for this reason.
pub struct ReadOnly(pub EditError);

impl Editor for ReadOnly {
    fn add(&self, _: &Source, _: &Node, _: &[&str]) -> Result<TextEdit, EditError> {
        Err(self.0.clone())
    }

    fn change(&self, _: &Source, _: &Node, _: &Node, _: TextEdit) -> Result<TextEdit, EditError> {
        Err(self.0.clone())
    }
}
