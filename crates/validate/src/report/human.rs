//! The report for people, laid out like a compiler's.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use clap::builder::styling::AnsiColor;
use pargate_gate::messages::diagnostic::{Diagnostic, Place};
use pargate_levels::error::FileError;
use pargate_levels::finding::{Finding, Severity};
use pargate_levels::text::quote;
use pargate_levels::{level, sanitize};

use super::excerpt::Excerpt;
use super::run::Run;
use super::{problems, summary};

/// A placeholder for the file name, which [`with_place`] replaces.
const PLACE: &str = "PLACE";

pub(super) fn render(run: &Run) -> String {
    with_margin(run, "")
}

/// Renders the run with `margin` before each line of a diagnostic.
pub(super) fn with_margin(run: &Run, margin: &str) -> String {
    let indented = |block: String| block.lines().map(|line| format!("{margin}{line}\n")).collect::<String>();
    let mut text = String::new();
    let mut first_error_code = None;
    for diagnostic in problems::all(run) {
        text += &indented(block(&diagnostic));
        text += "\n";
        if diagnostic.severity == Severity::Error {
            first_error_code.get_or_insert(diagnostic.code);
        }
    }
    text.extend(first_error_code.map(|code| format!("for more about a code, run `pargate explain {code}`\n")));
    text.extend(actions(run).map(|action| sanitize::line(&action) + "\n"));
    let timed_levels = if run.time.is_some() { &run.levels[..] } else { &[] };
    for checked in timed_levels {
        let seconds = checked.time().as_secs_f64();
        let name = format!("{}: {}", checked.level.source.name, checked.level.title());
        text += &format!(
            "{seconds:9.3} s {:>10} work  {:16}  {}\n",
            checked.work(),
            checked.status(),
            sanitize::line(&name)
        );
    }
    let style = if run.passed() { AnsiColor::Green } else { AnsiColor::Red }.on_default().bold();
    text + &format!("{style}{}{style:#}\n", summary::line(run))
}

/// Lists what the run did besides checking: the files that it skipped, and the ones that it wrote.
pub(super) fn actions(run: &Run) -> impl Iterator<Item = String> {
    let skipped = run.skipped.iter().map(|file| format!("skipped {file}: it holds no board"));
    let excluded = run.excluded.iter().map(|path| format!("left out {path}: it is under `exclude`"));
    let fixes = run.fixes.iter().map(|fix| {
        let old = fix.old.map_or("none".into(), |old| old.to_string());
        format!("fixed level {} of {}: par {old} -> {}", quote(&fix.id), fix.file, fix.new)
    });
    let snapshot = run.snapshot.iter().filter(|change| change.saved).map(|change| format!("updated {}", change.file));
    skipped.chain(excluded).chain(fixes).chain(snapshot)
}

pub(crate) fn finding(level: &level::Level, finding: &Finding) -> String {
    block(&Diagnostic::of_finding(level, finding))
}

pub(crate) fn file_error(error: &FileError) -> String {
    block(&Diagnostic::of_file(error))
}

pub(crate) fn file_warning(warning: &FileError) -> String {
    block(&Diagnostic::of_warning(warning))
}

/// Renders a diagnostic without colors.
pub(super) fn plain(diagnostic: &Diagnostic) -> String {
    anstream::adapter::strip_str(&block(diagnostic)).to_string()
}

/// Renders only a diagnostic's excerpt or diff, without colors.
pub(super) fn excerpt(diagnostic: &Diagnostic) -> String {
    let whole = plain(&diagnostic.without_details());
    whole.split_once('\n').map(|(_title, rest)| rest.into()).unwrap_or_default()
}

pub(super) fn block(diagnostic: &Diagnostic) -> String {
    let level = if diagnostic.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let title = level.primary_title(sanitize::line(&diagnostic.title()));
    let mut group = Group::with_title(title.id(diagnostic.code));
    if let Some(place) = &diagnostic.place {
        let Excerpt { text, first_line, marks } = Excerpt::new(place);
        let labels = std::iter::once(place.label.as_deref()).chain(std::iter::repeat(None));
        let marks = marks.into_iter().zip(labels).map(|(mark, label)| AnnotationKind::Primary.span(mark).label(label));
        group = group.element(Snippet::source(text).path(PLACE).line_start(first_line).fold(false).annotations(marks));
    }
    let notes = diagnostic.notes.iter().map(|note| Level::NOTE.message(sanitize::line(note)));
    let drawing = diagnostic.drawing().map(|drawing| Level::NOTE.message(drawing));
    let helps = diagnostic.helps.iter().map(|help| Level::HELP.message(sanitize::line(help)));
    let text = Renderer::styled().render(&[group.elements(drawing.into_iter().chain(notes).chain(helps))]);
    let text = diagnostic.place.as_ref().and_then(|place| with_place(&text, place)).unwrap_or(text);
    diagnostic.diff().fold(text, |text, line| text + "\n" + &line)
}

/// Replaces the location that annotate-snippets printed. It counts columns in the excerpt, which may start in the
/// middle of a long line.
fn with_place(text: &str, place: &Place) -> Option<String> {
    let (title, rest) = text.split_once('\n')?;
    let (arrow, rest) = rest.split_once(PLACE)?;
    let (_, excerpt) = rest.split_once('\n')?;
    let name = sanitize::line(&place.source.name);
    Some(format!("{title}\n{arrow}{name}:{}:{}\n{excerpt}", place.line(), place.column()))
}
