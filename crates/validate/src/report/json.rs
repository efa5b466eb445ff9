//! The report for programs. Its fields are a promise: add, but never rename or remove.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Run, explain, inert};
use crate::gate::{Checked, Status};
use crate::input::{Finding, Severity, Source};

#[derive(Serialize)]
struct Report<'a> {
    version: u32,
    levels: Vec<LevelEntry<'a>>,
    errors: Vec<ErrorEntry<'a>>,
    summary: BTreeMap<Status, usize>,
}

#[derive(Serialize)]
struct LevelEntry<'a> {
    file: &'a str,
    line: usize,
    id: &'a str,
    name: Option<&'a str>,
    kind: Option<String>,
    status: Status,
    par: Option<u32>,
    shortest: Option<u32>,
    lower_bound: Option<u32>,
    solution: Option<String>,
    work: u64,
    limit: Option<String>,
    findings: Vec<FindingEntry<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
}

#[derive(Serialize)]
pub(crate) struct FindingEntry<'a> {
    code: &'a str,
    severity: Severity,
    message: &'a str,
    line: usize,
    column: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<&'a str>,
}

#[derive(Serialize)]
struct ErrorEntry<'a> {
    file: &'a str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<&'a str>,
}

impl<'a> FindingEntry<'a> {
    pub fn new(source: &Source, finding: &'a Finding) -> Self {
        let at = finding.marks[0].start();
        Self {
            code: finding.code,
            severity: finding.severity,
            message: &finding.message,
            line: source.line(at),
            column: source.column(at),
            help: finding.help.as_deref(),
        }
    }
}

pub(crate) fn render(run: &Run) -> String {
    let errors = run.errors.iter();
    to_text(&Report {
        version: 1,
        levels: run.levels.iter().map(|checked| level_entry(checked, run.time.is_some())).collect(),
        errors: errors
            .map(|it| ErrorEntry { file: &it.file, message: it.to_string(), help: it.help.as_deref() })
            .collect(),
        summary: Status::ALL.into_iter().map(|status| (status, run.count(status))).collect(),
    })
}

fn level_entry(checked: &Checked, timed: bool) -> LevelEntry<'_> {
    let Checked { level, verdict } = checked;
    LevelEntry {
        file: &level.source.name,
        line: level.line(),
        id: &level.id,
        name: level.name.as_deref(),
        kind: level.kind.map(|kind| kind.to_string()),
        status: verdict.status,
        par: level.par(),
        shortest: verdict.shortest,
        lower_bound: verdict.lower_bound,
        solution: verdict.solution.as_ref().map(ToString::to_string),
        work: verdict.work,
        limit: verdict.limit.map(|limit| limit.to_string()),
        findings: verdict.findings.iter().map(|finding| FindingEntry::new(&level.source, finding)).collect(),
        message: explain::status(checked).map(|diagnostic| diagnostic.message),
        seconds: timed.then_some(verdict.time.as_secs_f64()),
    }
}

/// Indented JSON that is safe to print in a terminal or a CI log. What gets escaped here can only
/// occur inside a string.
pub(crate) fn to_text(value: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("reports are plain data");
    let mut text = String::with_capacity(json.len() + 1);
    for character in json.chars() {
        match character {
            '[' if text.ends_with("##") => text += "\\u005b",
            _ if character != '\n' && inert::is_active(character) => {
                text += &format!("\\u{:04x}", u32::from(character))
            }
            _ => text.push(character),
        }
    }
    text + "\n"
}
