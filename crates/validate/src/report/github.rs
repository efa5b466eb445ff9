//! Annotations and the job summary of GitHub Actions.

use std::path::Path;

use pargate_gate::messages::diagnostic::Diagnostic;
use pargate_gate::verdict::Status;
use pargate_levels::finding::Severity;
use pargate_levels::sanitize;
use pargate_levels::text::clip;

use super::run::Run;
use super::{human, markdown, problems, repository};

/// GitHub shows this many errors of a step, and as many warnings.
const MAX_ANNOTATIONS: usize = 10;
/// GitHub cuts a message at 4096 characters. This limit leaves room for an ellipsis.
const MAX_MESSAGE: usize = 4000;
/// GitHub drops a larger job summary entirely.
pub(super) const MAX_SUMMARY_BYTES: usize = 1 << 20;

/// Renders the annotations, followed by the whole human report for the log.
pub(super) fn render(run: &Run) -> String {
    let mut diagnostics: Vec<_> = problems::all(run).collect();
    // Undecided levels go last, so that they do not push a proven failure out of the annotations that GitHub shows.
    diagnostics.sort_by_key(|diagnostic| diagnostic.code == Status::Undecided.name());
    let mut text = String::new();
    for (severity, command) in [(Severity::Error, "error"), (Severity::Warning, "warning")] {
        let matching: Vec<_> = diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).collect();
        // If there are too many, the last annotation says how many were left out.
        let shown = if matching.len() > MAX_ANNOTATIONS { MAX_ANNOTATIONS - 1 } else { matching.len() };
        text.extend(matching[..shown].iter().map(|diagnostic| annotation(command, diagnostic)));
        if shown < matching.len() {
            text += &format!(
                "::{command} title=pargate::{} more {command}s are in the log and the job summary\n",
                matching.len() - shown
            );
        }
    }
    // The report is indented, because Rust's problem matchers would annotate a line that starts with `error` a second
    // time.
    text + &human::with_margin(run, "  ")
}

fn annotation(command: &str, diagnostic: &Diagnostic) -> String {
    let mut properties = Vec::new();
    if let Some(file) = repository::path_of(Path::new(&diagnostic.file)) {
        properties.push(format!("file={}", property(&file)));
        properties
            .extend(diagnostic.place.as_ref().map(|place| format!("line={},col={}", place.line(), place.column())));
    }
    properties.push(format!("title={}", property(diagnostic.code)));

    // The notes come last, since a long solution is the least important thing to lose if the message is cut.
    let lines = [diagnostic.title()].into_iter().chain(diagnostic.helps.iter().chain(&diagnostic.notes).cloned());
    let witness = diagnostic.drawing().filter(|_| diagnostic.has_witness);
    let lines = lines.map(|line| sanitize::line(&line)).chain(witness).chain(diagnostic.diff());
    let message = lines.collect::<Vec<_>>().join("\n");
    format!("::{command} {}::{}\n", properties.join(","), data(&clip(&message, MAX_MESSAGE)))
}

/// Escapes the message of a workflow command.
fn data(text: &str) -> String {
    sanitize::line(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"))
}

/// Escapes the value of a workflow command's property.
fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

/// Renders the Markdown report to fit into a job summary that already has `length` bytes.
pub(crate) fn summary(run: &Run, length: usize) -> String {
    // One more byte goes to the line end that separates the report from what is already there.
    let room = MAX_SUMMARY_BYTES.saturating_sub(length + 1);
    let text = markdown::render(run, room);
    if text.len() <= room { format!("\n{text}") } else { String::new() }
}
