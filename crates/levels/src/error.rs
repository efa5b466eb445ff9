//! What can be wrong with a whole file, or with a run. Each layer words its own causes.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use pargate_formats::paths;
use pargate_formats::source_text::{Source, Span};

/// It displays as what is wrong, in words that follow the file's name.
pub trait Cause: fmt::Display + fmt::Debug + Send + Sync {
    /// What programs tell it by.
    fn code(&self) -> &'static str;

    /// More lines that show it, such as a stack.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }

    /// What to do about it.
    fn help(&self) -> Option<String>;
}

/// A cause with its file, and with its place in that file if it has one.
#[derive(Debug, Clone)]
pub struct FileError {
    pub file: String,
    pub place: Option<(Arc<Source>, Span)>,
    pub cause: Arc<dyn Cause>,
}

impl FileError {
    pub fn new(file: impl AsRef<Path>, cause: impl Cause + 'static) -> Self {
        Self { file: paths::display(file.as_ref()), place: None, cause: Arc::new(cause) }
    }

    pub fn at(source: &Arc<Source>, span: Span, cause: impl Cause + 'static) -> Self {
        Self { place: Some((Arc::clone(source), span)), ..Self::new(&source.path, cause) }
    }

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
