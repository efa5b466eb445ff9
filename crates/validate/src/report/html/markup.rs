//! Text as HTML, in which it stays text.

use crate::sanitize;

pub(super) fn text(raw: &str) -> String {
    block(&sanitize::line(raw))
}

/// The page may be printed into a CI log, where a line that starts with `::` is a command.
pub(super) fn block(raw: &str) -> String {
    quick_xml::escape::escape(raw).replace("::", "&#58;:")
}

/// A message, with what it has between backticks as code.
pub(super) fn prose(message: &str) -> String {
    let mut html = String::new();
    let mut rest = message;
    while let Some((before, code, after)) = first_code(rest) {
        html += &format!("{}<code>{}</code>", text(before), text(code));
        rest = after;
    }
    html + &text(rest)
}

/// The small print under a message. Notes may be a stack, in which a backtick means nothing.
pub(super) fn details(notes: &[String], helps: &[String]) -> String {
    let lines = notes.iter().map(|note| text(note)).chain(helps.iter().map(|help| prose(help)));
    lines.map(|html| format!("<small>{html}</small>")).collect()
}

/// Code is never empty, so its first character may be a backtick too.
fn first_code(message: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = message.split_once('`')?;
    let (end, _) = rest.match_indices('`').find(|&(at, _)| at > 0)?;
    Some((before, &rest[..end], &rest[end + 1..]))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_pairs_of_backticks_make_code() {
        assert_eq!(super::prose("``` or `<b>`, not `"), "<code>`</code> or <code>&lt;b&gt;</code>, not `");
    }
}
