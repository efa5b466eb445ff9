//! Small helpers for wording messages.

use std::borrow::Cow;

/// `1 level`, `2 levels`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// At most `limit` characters of `text`, so that a huge value is never echoed whole.
pub(crate) fn clip(text: &str, limit: usize) -> Cow<'_, str> {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}...", &text[..end]).into(),
        None => text.into(),
    }
}

/// A value from a user's file, as a message quotes it.
pub(crate) fn quote(text: &str) -> String {
    format!("`{}`", clip(text, 60))
}
