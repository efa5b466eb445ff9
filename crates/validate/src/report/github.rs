//! Annotations and the job summary of GitHub Actions.

use std::path::Path;

use pargate_levels::finding::Severity;
use pargate_levels::text::clip;

use super::run::Run;
use super::{human, markdown, problems, repository};
use crate::explain::diagnostic::Diagnostic;
use crate::gate::verdict::Status;
use crate::sanitize;

/// GitHub shows this many errors of a step, and as many warnings.
const MAX_ANNOTATIONS: usize = 10;
/// It cuts a message at 4096 characters. This leaves room for the mark of a cut.
const MAX_MESSAGE: usize = 4000;
/// It drops a larger summary whole.
pub(super) const MAX_SUMMARY_BYTES: usize = 1 << 20;

/// The annotations, and then the whole report for the log.
pub(super) fn render(run: &Run) -> String {
    let mut diagnostics: Vec<_> = problems::all(run).collect();
    // What is proven wrong must not be crowded out by what is only undecided.
    diagnostics.sort_by_key(|diagnostic| diagnostic.code == Some(Status::Undecided.name()));
    let mut text = String::new();
    for (severity, command) in [(Severity::Error, "error"), (Severity::Warning, "warning")] {
        let own: Vec<_> = diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).collect();
        let shown = if own.len() > MAX_ANNOTATIONS { MAX_ANNOTATIONS - 1 } else { own.len() };
        text.extend(own[..shown].iter().map(|diagnostic| annotation(command, diagnostic)));
        if shown < own.len() {
            text += &format!(
                "::{command} title=pargate::{} more {command}s are in the log and the job summary\n",
                own.len() - shown
            );
        }
    }
    // Rust's problem matchers take a line that starts with `error` for the compiler's, and would annotate it again.
    text + &human::with_margin(run, "  ")
}

fn annotation(command: &str, diagnostic: &Diagnostic) -> String {
    let mut properties = Vec::new();
    if let Some(file) = repository::path_of(Path::new(diagnostic.file())) {
        properties.push(format!("file={}", property(&file)));
        properties
            .extend(diagnostic.place.as_ref().map(|place| format!("line={},col={}", place.line(), place.column())));
    }
    properties.push(format!("title={}", property(diagnostic.code.unwrap_or("pargate"))));

    // The notes come last, since a long solution is what a cut can best spare.
    let lines = [diagnostic.title()].into_iter().chain(diagnostic.helps.iter().chain(&diagnostic.notes).cloned());
    let message = lines.map(|line| sanitize::line(&line)).chain(diagnostic.diff()).collect::<Vec<_>>().join("\n");
    format!("::{command} {}::{}\n", properties.join(","), data(&clip(&message, MAX_MESSAGE)))
}

fn data(text: &str) -> String {
    sanitize::line(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"))
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

/// The Markdown report, within the room that is left in a job summary of this `length`.
pub(crate) fn summary(run: &Run, length: usize) -> String {
    let room = MAX_SUMMARY_BYTES.saturating_sub(length + 1);
    let text = markdown::render(run, room);
    if text.len() <= room { format!("\n{text}") } else { String::new() }
}
