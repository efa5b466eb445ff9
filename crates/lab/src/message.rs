//! A problem as the page shows it.

use pargate_gate::messages::diagnostic::Diagnostic;
use pargate_levels::config::file::FILE_NAME;
use pargate_levels::error::FileError;
use pargate_levels::finding::Finding;
use pargate_levels::level::Level;
use pargate_levels::sanitize;
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Message {
    message: String,
    helps: Vec<String>,
    line: Option<usize>,
    is_in_settings: bool,
}

impl Message {
    pub fn new(diagnostic: &Diagnostic) -> Self {
        Self {
            message: sanitize::line(&diagnostic.message),
            helps: diagnostic.helps.iter().map(|help| sanitize::line(help)).collect(),
            line: diagnostic.place.as_ref().map(|place| place.line()),
            is_in_settings: diagnostic.file == FILE_NAME,
        }
    }

    pub fn of_file(error: &FileError) -> Self {
        Self::new(&Diagnostic::of_file(error))
    }

    pub fn of_finding(level: &Level, finding: &Finding) -> Self {
        Self::new(&Diagnostic::of_finding(level, finding))
    }

    pub fn without_helps(self) -> Self {
        Self { helps: Vec::new(), ..self }
    }
}
