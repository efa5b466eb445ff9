//! The setting `unanswered`, which lists the questions that `pargate init` could not settle.
//!
//! Such a config lacks the settings that the answers would give, so a verdict under it may be about other levels than
//! the game has. No level is read under the config until the questions are deleted.

use pargate_formats::source_text::Span;

use super::file::Config;
use crate::error::{Cause, FileError};
use crate::text::clip;

/// The most characters of a question to show.
const MAX_LENGTH: usize = 1000;

#[derive(Debug, thiserror::Error)]
#[error("{}", clip(question, MAX_LENGTH))]
struct Unanswered {
    question: String,
    is_last: bool,
}

impl Cause for Unanswered {
    fn code(&self) -> &'static str {
        "unanswered"
    }

    fn help(&self) -> Option<String> {
        let help = "no level is checked under this pargate.toml while it has a question; \
            make its settings match your answers, and then delete the questions from `unanswered`";
        self.is_last.then(|| help.into())
    }
}

impl Config {
    /// Returns the questions of `unanswered`, in file order.
    pub fn unanswered(&self) -> Vec<&str> {
        self.top.unanswered.iter().map(|question| question.get_ref().as_str()).collect()
    }

    /// Returns an error at the line of each unanswered question. No level may get a verdict while there is one.
    pub fn unanswered_errors(&self) -> Vec<FileError> {
        let Some(source) = &self.source else { return Vec::new() };
        let questions = &self.top.unanswered;
        let errors = questions.iter().enumerate().map(|(index, question)| {
            let cause = Unanswered { question: question.get_ref().clone(), is_last: index + 1 == questions.len() };
            FileError::at(source, Span::new(question.span()), cause)
        });
        errors.collect()
    }
}
