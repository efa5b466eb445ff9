//! Something to tell the user about a place in a file.

use std::sync::Arc;

use super::{Source, Span};

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Severity {
    Error,
    Warning,
}

/// A fault of one level. An error makes it `invalid`; a warning leaves its status alone.
#[derive(Debug, Clone)]
pub(crate) struct Finding {
    pub code: &'static str,
    pub severity: Severity,
    pub message: String,
    /// The places to mark, the main one first. Never empty.
    pub marks: Vec<Span>,
    pub help: Option<String>,
}

impl Finding {
    pub fn error(code: &'static str, at: Span, message: impl Into<String>) -> Self {
        Self { code, severity: Severity::Error, message: message.into(), marks: vec![at], help: None }
    }

    pub fn warning(code: &'static str, at: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, at, message) }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// Why a file could not be used at all.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{}{message}", self.position())]
pub(crate) struct FileError {
    pub file: String,
    pub message: String,
    pub place: Option<(Arc<Source>, Span)>,
    pub help: Option<String>,
}

impl FileError {
    pub fn new(file: impl Into<String>, message: impl Into<String>) -> Self {
        Self { file: file.into(), message: message.into(), place: None, help: None }
    }

    pub fn at(source: &Arc<Source>, span: Span, message: impl Into<String>) -> Self {
        Self { place: Some((Arc::clone(source), span)), ..Self::new(&source.name, message) }
    }

    pub fn of_finding(source: &Arc<Source>, finding: Finding) -> Self {
        Self { help: finding.help, ..Self::at(source, finding.marks[0], finding.message) }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    fn position(&self) -> String {
        self.place.as_ref().map_or_else(String::new, |(source, span)| {
            format!("line {}, column {}: ", source.line(span.start()), source.column(span.start()))
        })
    }
}
