//! The report for a job summary or a comment.

use pargate_gate::checked_level::CheckedLevel;
use pargate_levels::finding::Severity;
use pargate_levels::sanitize;
use pargate_levels::text::{clip, count};

use super::run::Run;
use super::{human, problems, summary};

/// A longer name of a file is clipped.
const MAX_FILE_NAME_CHARS: usize = 200;
const TABLE_HEAD: &str = "| Level | Place | Status | Par | Shortest |\n|---|---|---|--:|--:|\n";

/// Renders the run in at most `room` bytes, unless the heading alone is longer. The failures come first, so they are
/// cut last.
pub(super) fn render(run: &Run, room: usize) -> String {
    let mark = if run.passed() { '\u{2705}' } else { '\u{274C}' };
    let mut page = Page { text: format!("### {mark} pargate\n\n{}\n\n", text(&summary::line(run))), room };
    let rows = |passed| run.levels.iter().filter(move |it| it.is_ok() == passed).map(row).collect::<Vec<_>>();
    // The table of failures takes at most half of the room, which leaves room for their diagnostics.
    page.section(TABLE_HEAD, rows(false), "\n", room / 2);

    let mut diagnostics: Vec<_> = problems::all(run).collect();
    diagnostics.sort_by_key(|diagnostic| diagnostic.severity == Severity::Warning);
    let blocks =
        diagnostics.iter().map(|diagnostic| format!("<pre>\n{}\n</pre>\n\n", block(&human::plain(diagnostic))));
    page.section("", blocks.collect(), "", room);
    page.section("", human::actions(run).map(|action| format!("- {}\n", text(&action))).collect(), "\n", room);
    let passed = format!("<details><summary>{} ok</summary>\n\n{TABLE_HEAD}", count(rows(true).len(), "level"));
    page.section(&passed, rows(true), "\n</details>\n", room);
    page.text
}

struct Page {
    text: String,
    room: usize,
}

impl Page {
    /// Adds as many of `items` as fit in `max_bytes`, and says how many did not.
    fn section(&mut self, head: &str, items: Vec<String>, tail: &str, max_bytes: usize) {
        const OMISSION_NOTE_BYTES: usize = 60;
        let room = self.room.saturating_sub(self.text.len()).min(max_bytes);
        let mut used = head.len() + tail.len() + OMISSION_NOTE_BYTES;
        if items.is_empty() || used > room {
            return;
        }
        self.text += head;
        for (shown, item) in items.iter().enumerate() {
            used += item.len();
            if used > room {
                self.text += &format!("\n{} more are left out for lack of room.\n\n", items.len() - shown);
                break;
            }
            self.text += item;
        }
        self.text += tail;
    }
}

fn row(checked: &CheckedLevel) -> String {
    let level = &checked.level;
    let number = |number: Option<u32>| number.map_or_else(String::new, |number| number.to_string());
    let name = text(&level.title());
    let line = level.line().map(|line| format!(":{line}")).unwrap_or_default();
    let place = text(&format!("{}{line}", clip(&level.source.name, MAX_FILE_NAME_CHARS)));
    format!(
        "| {name} | {place} | {} | {} | {} |\n",
        summary::status_label(checked),
        number(level.par()),
        number(checked.shortest())
    )
}

/// Escapes running text, so that none of it becomes markup or a link.
fn text(raw: &str) -> String {
    references(&sanitize::line(raw), "<>&[]`\\*_|~#$@!").replace("://", "&#58;//").replace("www.", "www&#46;")
}

/// Escapes the content of a `<pre>` element, where most of Markdown does not apply.
fn block(raw: &str) -> String {
    references(raw, "<>&[]`")
}

/// Replaces each of the `special` characters by an HTML character reference.
fn references(raw: &str, special: &str) -> String {
    let mut text = String::with_capacity(raw.len());
    for character in raw.chars() {
        if special.contains(character) { text += &format!("&#{};", u32::from(character)) } else { text.push(character) }
    }
    text
}
