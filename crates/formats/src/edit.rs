//! Describes how to write a number into a file without changing any other byte. `--fix` writes pars this way.

use crate::source_text::{Source, Span};
use crate::tree::Node;

/// A place for a number. Applying the edit replaces `span` with `before`, the number, and `after`.
#[derive(Debug, Clone)]
pub struct TextEdit {
    /// The text to replace. An empty span makes the edit an insertion.
    pub span: Span,
    /// The text to write before the number, such as a key and a colon.
    pub before: String,
    /// The text to write after the number, such as a comma.
    pub after: String,
    /// A second edit that writes the same number, for a file that stores the value twice.
    pub second_edit: Option<Box<TextEdit>>,
}

impl TextEdit {
    /// Creates an edit that writes the number between `before` and `after`.
    pub fn new(span: Span, before: impl Into<String>, after: impl Into<String>) -> Self {
        Self { span, before: before.into(), after: after.into(), second_edit: None }
    }

    /// Creates an edit that replaces `span` with the number alone.
    pub fn replace(span: Span) -> Self {
        Self::new(span, "", "")
    }
}

/// The reason why a number cannot be written at some place.
#[derive(Debug, Clone)]
pub enum EditError {
    /// The format has no syntax for the number.
    NotInFormat,
    /// The text is embedded in a file whose real format is unknown.
    InOtherFormat,
    /// The game might ignore a new key or fail on it. The string tells the user what to do instead.
    ByHand(&'static str),
    /// The file is generated from another file, so the next export would undo the edit.
    Exported,
    /// The value is an element of an array that is written as hexadecimal digits.
    Packed,
    /// Another value comes from the same text, so the edit would change that value too.
    Shared,
    /// The value comes from a constant that other files can read.
    PublicConstant,
}

/// Works out edits in one format's syntax. An editor never writes to the file itself.
pub trait Editor {
    /// Returns the edit that adds a number to the map `holder`. `path` has the new key, or several keys for a number in
    /// nested maps.
    fn add(&self, source: &Source, holder: &Node, path: &[&str]) -> Result<TextEdit, EditError>;

    /// Checks that `edit` may overwrite the value `old` of the level `record`, and returns the edit with anything that
    /// the format needs added.
    fn change(&self, _source: &Source, _record: &Node, _old: &Node, edit: TextEdit) -> Result<TextEdit, EditError> {
        Ok(edit)
    }

    /// Returns the parameter named like `key`, if `level` is a call that leaves it to its default value.
    fn defaulted_parameter(&self, _level: &Node, _key: &str) -> Option<&str> {
        None
    }
}

/// An editor that overwrites numbers but never adds one. The string is the advice for [`EditError::ByHand`].
pub struct OverwriteOnly(pub &'static str);

impl Editor for OverwriteOnly {
    fn add(&self, _: &Source, _: &Node, _: &[&str]) -> Result<TextEdit, EditError> {
        Err(EditError::ByHand(self.0))
    }
}

/// An editor that rejects every edit with the given error.
pub struct ReadOnly(pub EditError);

impl Editor for ReadOnly {
    fn add(&self, _: &Source, _: &Node, _: &[&str]) -> Result<TextEdit, EditError> {
        Err(self.0.clone())
    }

    fn change(&self, _: &Source, _: &Node, _: &Node, _: TextEdit) -> Result<TextEdit, EditError> {
        Err(self.0.clone())
    }
}
