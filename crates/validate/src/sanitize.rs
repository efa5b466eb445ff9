//! Keeps text from level files from acting on whatever displays it.

/// Whether a terminal, or a reader of lines, would do something other than print `character`.
fn is_active(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

/// `text` for one line of a terminal or a CI log, with as many characters as it had.
///
/// GitHub's runner obeys `##[` anywhere in a line. It also obeys `::` at the start of one, so
/// callers put words of their own first.
pub(crate) fn line(text: &str) -> String {
    let picture = |character: char| match character {
        '\0'..='\x1F' => char::from_u32(0x2400 + u32::from(character)).unwrap_or(character),
        _ if is_active(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(picture).collect::<String>().replace("##[", "##\u{27E6}")
}

/// The same JSON, safe to print in a terminal or a CI log. What gets escaped here can only occur
/// inside a string.
pub(crate) fn json(json: String) -> String {
    // JSON has already escaped every other ASCII character that is active.
    if json.is_ascii() && !json.contains('\x7F') && !json.contains("##[") {
        return json;
    }
    let mut text = String::with_capacity(json.len() + 1);
    for character in json.chars() {
        match character {
            '[' if text.ends_with("##") => text += "\\u005b",
            _ if character != '\n' && is_active(character) => text += &format!("\\u{:04x}", u32::from(character)),
            _ => text.push(character),
        }
    }
    text
}

/// Returns `text` in quotes, as JSON and TOML both read it.
pub(crate) fn json_string(text: &str) -> String {
    json(serde_json::Value::from(text).to_string())
}

#[cfg(test)]
mod tests {
    #[test]
    fn escapes_line_breaks_and_runner_commands_become_pictures() {
        assert_eq!(super::line("a\x1B[31m\n::x ###[y\u{202E}\u{85}é"), "a␛[31m␊::x ###⟦y\u{FFFD}\u{FFFD}é");
    }

    #[test]
    fn json_in_plain_ascii_is_escaped_too() {
        assert_eq!(super::json("\"a\x7F\"".into()), r#""a\u007f""#);
        assert_eq!(super::json("\"a##[b\"".into()), "\"a##\\u005bb\"");
    }
}
