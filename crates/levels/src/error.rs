//! Errors that concern a whole file or a whole run, as opposed to one level.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use pargate_formats::paths;
use pargate_formats::source_text::{Source, Span};

/// The reason for a [`FileError`]. Each layer of pargate implements this for its own errors.
///
/// The `Display` text says what is wrong, and is printed after the file's name.
pub trait Cause: fmt::Display + fmt::Debug + Send + Sync {
    /// Returns the stable code that identifies this kind of error in reports, such as `unread-level`.
    fn code(&self) -> &'static str;

    /// Returns extra lines of detail, such as a stack trace.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }

    /// Returns what is wrong without where it showed, if one mistake could cause this error on many levels.
    fn root(&self) -> Option<String> {
        None
    }

    /// Returns advice on how to fix the error.
    fn help(&self) -> Option<String>;
}

/// An error with the file that it concerns, and its location in that file if it has one.
#[derive(Debug, Clone)]
pub struct FileError {
    /// The file's path as reports show it. An error that has no single file names the paths or the flag instead.
    pub file: String,
    /// The file's text and the span to point at.
    pub place: Option<(Arc<Source>, Span)>,
    /// What is wrong.
    pub cause: Arc<dyn Cause>,
}

impl FileError {
    /// Creates an error about a file as a whole.
    pub fn new(file: impl AsRef<Path>, cause: impl Cause + 'static) -> Self {
        Self { file: paths::display(file.as_ref()), place: None, cause: Arc::new(cause) }
    }

    /// Creates an error that points at `span` in `source`. If the text is generated, the error only names the file.
    pub fn at(source: &Arc<Source>, span: Span, cause: impl Cause + 'static) -> Self {
        Self { place: (!source.is_generated).then(|| (Arc::clone(source), span)), ..Self::new(&source.path, cause) }
    }

    /// Returns the span that the error points at, if any.
    pub fn span(&self) -> Option<Span> {
        self.place.as_ref().map(|&(_, span)| span)
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((source, span)) = &self.place {
            write!(f, "line {}, column {}: ", source.line(span.start()), source.column(span.start()))?;
        }
        self.cause.fmt(f)
    }
}

impl std::error::Error for FileError {}
