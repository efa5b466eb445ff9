//! Small helpers for wording messages.

use std::borrow::Cow;

use pargate_solver::Metric;

/// `1 level`, `2 levels`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// At most `limit` characters of `text`, so that a huge value is never echoed whole.
pub fn clip(text: &str, limit: usize) -> Cow<'_, str> {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}...", &text[..end]).into(),
        None => text.into(),
    }
}

/// A value from a user's file, as a message quotes it.
pub fn quote(text: &str) -> String {
    format!("`{}`", clip(text, 60))
}

/// `3 moves`, `1 push`.
pub fn length(steps: u32, metric: Metric) -> String {
    match (steps, metric) {
        (1, Metric::Pushes) => "1 push".into(),
        (1, _) => "1 move".into(),
        _ => format!("{steps} {metric}"),
    }
}
