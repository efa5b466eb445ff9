//! Tells the gate's own reports, which may lie among the levels and quote their boards.

/// How the reports in JSON, JUnit, HTML and Markdown start, each with a part that comes later.
const MARKS: [(&str, &str); 4] = [
    ("{\n  \"version\": 1,\n  \"levels\": [", "\n  \"summary\": {\n    \"ok\": "),
    ("<?xml ", "\n<testsuites name=\"pargate\""),
    ("<!doctype html>", "\n<title>pargate: "),
    ("### ", " pargate\n\n"),
];
const COUNTED: [&str; 8] =
    ["ok", "par-mismatch", "unsolvable", "missing-par", "undecided", "invalid", "error", "errors"];

pub fn is_one(text: &str) -> bool {
    let last_line = text.lines().next_back().unwrap_or("");
    MARKS.iter().any(|(start, later)| text.starts_with(start) && text.contains(later)) || is_summary(last_line)
}

/// The line that ends a report for people, such as `3 levels ok` or `1 level: 1 invalid`.
fn is_summary(line: &str) -> bool {
    let is_number = |word: &str| word.parse::<usize>().is_ok();
    match Vec::from_iter(line.split([' ', ',']).take(4))[..] {
        [levels, "level" | "levels", "ok", ..] => is_number(levels),
        [levels, "level:" | "levels:", count, what] => is_number(levels) && is_number(count) && COUNTED.contains(&what),
        _ => false,
    }
}
