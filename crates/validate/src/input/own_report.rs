//! Tells the gate's own reports, which may lie among the levels and quote their boards.

/// How the reports in JSON, JUnit, HTML and Markdown start, each with a part that comes later.
const MARKS: [(&str, &str); 4] = [
    ("{\n  \"version\": 1,\n  \"levels\": [", "\n  \"summary\": {\n    \"ok\": "),
    ("<?xml ", "\n<testsuites name=\"pargate\""),
    ("<!doctype html>", "\n<title>pargate: "),
    ("### ", " pargate\n\n"),
];

pub(crate) fn is_one(text: &str) -> bool {
    MARKS.iter().any(|(start, later)| text.starts_with(start) && text.contains(later)) || is_for_people(text)
}

/// The human report, which ends in a line such as `3 levels ok` or `1 level: 1 invalid`.
pub(super) fn is_for_people(text: &str) -> bool {
    const STARTS: [&str; 7] = ["error", "warning[", "::", "passed over ", "left out ", "fixed level ", "updated "];
    let last = text.lines().next_back().unwrap_or("");
    let Some((number, rest)) = last.split_once(" level") else { return false };
    let rest = rest.strip_prefix('s').unwrap_or(rest);
    let is_summary = number.parse::<usize>().is_ok() && (rest.starts_with(" ok") || rest.starts_with(": "));
    let starts_with_timing = text.split_whitespace().nth(1) == Some("s");
    is_summary && (text.starts_with(last) || starts_with_timing || STARTS.iter().any(|start| text.starts_with(start)))
}
