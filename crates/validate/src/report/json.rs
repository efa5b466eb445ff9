//! The report for programs. Its fields are a promise: add, but never rename or remove.

use std::collections::BTreeMap;

use pargate_formats::source_text::Source;
use pargate_levels::error::FileError;
use pargate_levels::finding::{Finding, Severity};
use pargate_levels::level::Level;
use pargate_levels::text::quote;
use pargate_solver::Solution;
use serde::Serialize;

use super::run::Run;
use crate::explain::diagnostic::Diagnostic;
use crate::explain::still::pairs;
use crate::explain::verdicts;
use crate::gate::verdict::{Checked, Status};
use crate::sanitize;
use crate::store::fix::Fix;
use crate::store::snapshot::Change;

#[derive(Serialize)]
struct Report<'a> {
    version: u32,
    levels: Vec<LevelEntry<'a>>,
    errors: Vec<ErrorEntry<'a>>,
    summary: BTreeMap<Status, usize>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    warnings: Vec<ErrorEntry<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    skipped: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    excluded: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    fixed: &'a [Fix],
    #[serde(skip_serializing_if = "Option::is_none")]
    snapshot: Option<&'a Change>,
}

#[derive(Serialize)]
struct LevelEntry<'a> {
    file: &'a str,
    line: usize,
    id: &'a str,
    name: Option<&'a str>,
    kind: Option<&'static str>,
    status: Status,
    par: Option<u32>,
    shortest: Option<u32>,
    lower_bound: Option<u32>,
    upper_bound: Option<u32>,
    solution: Option<String>,
    /// Only under a game's own rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Option<Vec<String>>>,
    work: u64,
    limit: Option<String>,
    blame: Option<Vec<[usize; 2]>>,
    expected: bool,
    findings: Vec<FindingEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    help: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
}

#[derive(Serialize)]
pub(crate) struct FindingEntry {
    code: &'static str,
    severity: Severity,
    message: String,
    line: usize,
    column: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<String>,
}

#[derive(Serialize)]
struct ErrorEntry<'a> {
    file: &'a str,
    code: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stack: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<String>,
}

impl FindingEntry {
    pub fn new(source: &Source, finding: &Finding) -> Self {
        let at = finding.marks[0].start();
        Self {
            code: finding.fault.code(),
            severity: finding.fault.severity(),
            message: finding.fault.to_string(),
            line: source.line(at),
            column: source.column(at),
            help: finding.fault.help(),
        }
    }
}

fn error_entry(error: &FileError) -> ErrorEntry<'_> {
    ErrorEntry {
        file: &error.file,
        code: error.cause.code(),
        message: error.to_string(),
        line: error.place.as_ref().map(|(source, span)| source.line(span.start())),
        level: None,
        stack: error.cause.notes(),
        help: error.cause.help(),
    }
}

fn failure_entry<'a>((level, error): (&'a Level, &'a FileError)) -> ErrorEntry<'a> {
    let message = format!("level {}: {}", quote(&level.id), error.cause);
    ErrorEntry { level: Some(&level.id), message, ..error_entry(error) }
}

pub(super) fn render(run: &Run) -> String {
    to_text(&Report {
        version: 1,
        levels: verdicts::levels(&run.levels)
            .map(|(checked, diagnostics)| level_entry(checked, diagnostics, run.time.is_some()))
            .collect(),
        errors: run.errors.iter().map(error_entry).chain(run.failures().map(failure_entry)).collect(),
        summary: Status::ALL.into_iter().map(|status| (status, run.count(status))).collect(),
        warnings: run.warnings.iter().map(error_entry).collect(),
        skipped: &run.skipped,
        excluded: &run.excluded,
        fixed: &run.mends,
        snapshot: run.snapshot.as_ref(),
    })
}

fn level_entry(checked: &Checked, diagnostics: Vec<Diagnostic>, timed: bool) -> LevelEntry<'_> {
    let code = checked.verdict.error().map_or(checked.verdict.status().name(), |error| error.cause.code());
    let is_main = |diagnostic: &Diagnostic| [Some(code), Some(verdicts::UNEXPECTED)].contains(&diagnostic.code);
    let of_status = diagnostics.into_iter().rfind(is_main);
    let (message, help) = of_status.map(|diagnostic| (diagnostic.message, diagnostic.helps)).unzip();
    let Checked { level, verdict } = checked;
    LevelEntry {
        file: &level.source.name,
        line: level.line(),
        id: &level.id,
        name: level.name.as_deref(),
        kind: level.kind_name(),
        status: verdict.status(),
        par: level.par(),
        shortest: verdict.shortest(),
        lower_bound: verdict.lower_bound(),
        upper_bound: verdict.upper_bound(),
        solution: verdict.best().map(ToString::to_string),
        moves: level.custom().map(|_| verdict.best().map(Solution::moves)),
        work: verdict.work(),
        limit: verdict.limit().map(|limit| limit.to_string()),
        blame: verdict.diagnosis.blame.as_deref().map(pairs),
        expected: checked.is_expected(),
        findings: verdict.findings.iter().map(|finding| FindingEntry::new(&level.source, finding)).collect(),
        message,
        help: help.unwrap_or_default(),
        seconds: timed.then_some(verdict.time().as_secs_f64()),
    }
}

pub(crate) fn to_text(value: &impl Serialize) -> String {
    sanitize::json(serde_json::to_string_pretty(value).expect("reports are plain data")) + "\n"
}
