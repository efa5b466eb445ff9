//! Decides which of a game's texts may be written into a module. Anything else is refused, since the languages have no
//! common way to escape it.

use pargate_host::gaps::MARKER;
use pargate_levels::sanitize;

const MAX_NAME_BYTES: usize = 80;

/// Returns whether the text is an identifier.
pub(super) fn is_name(text: &str) -> bool {
    let is_part = |character: char| character.is_alphanumeric() || "_$".contains(character);
    !text.is_empty() && text.len() <= MAX_NAME_BYTES && !text.starts_with(char::is_numeric) && text.chars().all(is_part)
}

/// Returns whether the text means itself between double quotes in every language, and in a comment.
pub(super) fn is_plain_text(text: &str) -> bool {
    !text.contains(['"', '\\', '\u{2028}', '\u{2029}'])
        && !text.contains(MARKER)
        && sanitize::line(text) == text
        && !text.contains(char::is_control)
}

/// Returns whether an import can name the file. JavaScript reads the path as a URL.
pub(super) fn is_path(name: &str) -> bool {
    is_plain_text(name) && !name.contains(['#', '?', '%'])
}

/// Returns whether the text can be the name of an input. A solution separates those by spaces.
pub(super) fn is_input(text: &str) -> bool {
    is_plain_text(text) && !text.is_empty() && text.len() <= MAX_NAME_BYTES && !text.contains(char::is_whitespace)
}

/// Returns the texts in double quotes, separated by commas.
pub(super) fn quoted_list(texts: &[String]) -> String {
    Vec::from_iter(texts.iter().map(|text| format!("\"{text}\""))).join(", ")
}
