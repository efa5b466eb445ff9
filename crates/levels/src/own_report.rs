//! Detects pargate's own reports, which may be saved among the levels and may quote their boards.

/// The text that a JSON, JUnit, HTML or Markdown report starts with, paired with text that it contains.
const SIGNATURES: [(&str, &str); 4] = [
    ("{\n  \"version\": 1,\n  \"levels\": [", "\n  \"summary\": {\n    \"ok\": "),
    ("<?xml ", "\n<testsuites name=\"pargate\""),
    ("<!doctype html>", "\n<title>pargate: "),
    ("### ", " pargate\n\n"),
];
/// The words that can follow a count in the summary line.
const SUMMARY_WORDS: [&str; 9] =
    ["ok", "par-mismatch", "unsolvable", "missing-par", "assertion-failed", "undecided", "invalid", "error", "errors"];

/// Whether `text` is a report that pargate wrote.
pub fn is_report(text: &str) -> bool {
    let last_line = text.lines().next_back().unwrap_or("");
    SIGNATURES.iter().any(|(start, later)| text.starts_with(start) && text.contains(later)) || is_summary(last_line)
}

/// Whether `line` is the summary that ends a plain-text report, such as `3 levels ok` or `1 level: 1 invalid`.
fn is_summary(line: &str) -> bool {
    let is_number = |word: &str| word.parse::<usize>().is_ok();
    match Vec::from_iter(line.split([' ', ',']).take(4))[..] {
        [levels, "level" | "levels", "ok", ..] => is_number(levels),
        [levels, "level:" | "levels:", count, what] => {
            is_number(levels) && is_number(count) && SUMMARY_WORDS.contains(&what)
        }
        _ => false,
    }
}
