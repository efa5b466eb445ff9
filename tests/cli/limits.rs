//! Input past the limits gets a short refusal.

use crate::game::Game;

#[test]
fn each_limit_is_refused_briefly() {
    for (content, code, words) in [
        (" ".repeat(17 << 20), 2, "over the limit of 16 MiB"),
        ("[".repeat(100_000), 2, "nesting"),
        ("<a>".repeat(100_000), 2, "nested too deeply"),
        (format!("[{:?}]", "#@$.".repeat(100_000)), 1, "too-large"),
        (format!(r#"{{"rows": [{}]}}"#, r##""#@$.#","##.repeat(300)), 1, "too-large"),
        (r#"{"walls": [[0, 0], [99999999999, 0]], "boxes": [[1, 1]]}"#.into(), 1, "too-large"),
        ("999(999(999#@$|))".into(), 1, "too-large"),
        ("999(999(999#@$|))\n\n".repeat(300), 2, "squares in one file"),
        (r#"{"rows": "1 _", "par": 0, "solution": "999(999(999(lr)))"}"#.into(), 1, "expands to more than"),
    ] {
        let output = Game::new().with("pack", &content).validate("pack");
        assert!(
            output.code == code && output.stdout.contains(words) && output.stdout.len() < 2000,
            "{words}: {output}"
        );
    }
}
