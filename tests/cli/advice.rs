//! Tests that advice fits the settings and the file's format.

use std::collections::BTreeSet;

use crate::game::{Game, files_in, project, with_boards};

/// Returns each `key = value` that the output's help lines have in backticks.
fn advised_settings(output: &str) -> BTreeSet<String> {
    let helps = output.lines().filter(|line| line.contains("= help:"));
    let quoted = helps.flat_map(|line| line.split('`').skip(1).step_by(2));
    quoted.filter(|text| text.contains(" = ")).map(String::from).collect()
}

/// Follows each piece of advice in turn, and then the advice that this leads to. No setting may be advised while
/// `config` has it. Returns the number of settings that were tried.
fn follow_advice(game: &Game, arguments: &str, config: &str, depth: usize) -> usize {
    game.write("pargate.toml", config);
    let output = game.validate(arguments);
    let key = |setting: &str| setting.split(" = ").next().map(String::from);
    let follow = |setting: &String| {
        assert!(!config.lines().any(|line| line == setting), "`{setting}` is advised under\n{config}\n{output}");
        let others: Vec<_> = config.lines().filter(|line| key(line) != key(setting)).collect();
        let next = format!("{setting}\n{}", others.join("\n"));
        if depth == 0 { 0 } else { 1 + follow_advice(game, arguments, &next, depth - 1) }
    };
    advised_settings(&output.stdout).iter().map(follow).sum()
}

#[test]
fn no_setting_is_advised_once_it_is_set() {
    const HARD: &str = r#########"["########", "#@     #", "# $ $$ #", "#  ##  #", "# . .. #", "########"]"#########;
    let thrice = |level: &str| format!("[{level}, {level}, {level}]");
    let levels = [
        r#"{"par": 2, "stuff": TWO}"#,
        r#"{"best": 2, "rows": TWO}"#,
        r#"{"best": 2, "art": {"stuff": TWO}}"#,
        r#"{"par": 1, "rows": TWO}"#,
        r#"{"par": 9, "rows": TWO}"#,
        r#"{"par": "x", "rows": TWO}"#,
        r#"{"par": 2, "par": 3, "rows": TWO}"#,
        r#"{"par": 2, "minMoves": 3, "rows": ONE}"#,
        r#"{"par": 2, "rows": TWO, "map": TWO}"#,
        r#"{"par": 2, "rows": TWO, "bonus": [ONE]}"#,
        r#"{"par": 2, "id": "a", "slug": "a", "rows": TWO}"#,
        r#"{"par": 2, "kind": "easy", "puzzle": "hard", "rows": TWO}"#,
        r#"{"par": 2, "rows": TWO, "solution": "l", "moves": "l"}"#,
        r#"{"par": 2, "rows": TWO, "ice": "......|...~..|......"}"#,
        r#"{"par": 2, "tiles": [1, 2, 0, 3, 4]}"#,
        r#"{"par": 2, "rows": []}"#,
        r#"{"par": 2, "rows": "1 2|_ 3", "goal": 5, "target": 5}"#,
        r#"{"par": 2, "rows": "1 2|_ 3", "end": "2 1|3 _"}"#,
        r#"{"par": 2, "rows": "@$ ."}"#,
        r#"{"par": 2, "rows": "XXXXX|XP$.X|XXXXX"}"#,
        r#######"{"par": 2, "rows": "######|#@$..#|######"}"#######,
        r#######"{"par": 2, "rows": "######|# $ .#|######"}"#######,
        r#######"{"par": 2, "rows": "######|#@\t$.#|######"}"#######,
        r#######"{"par": 2, "rows": "######|#   .#|######", "player": [9, 9], "boxes": [[8, 8]]}"#######,
    ];
    let mut cases: Vec<_> =
        levels.iter().flat_map(|&it| [it.into(), thrice(it)]).map(|text| ("l.json", text, "")).collect();
    cases.extend([
        ("l.json", format!(r#"{{"par": 30, "rows": {HARD}}}"#), "budget = 1"),
        ("l.json", format!(r#"{{"rows": {HARD}}}"#), "budget = 1"),
        ("l.js", "const levels = [make(TWO, 2), make(flip(ONE), 1)];\nlevels[0].par = 3;".into(), ""),
        ("l.txt", "TWO_TEXT\n\n##### a\n#@$.# b\n".into(), ""),
    ]);
    let mut tried = 0;
    for (name, text, config) in cases {
        let game = Game::new().with(name, with_boards(&text));
        let count = follow_advice(&game, name, config, 2);
        tried += usize::from(count > 0);
    }
    assert!(tried >= 40, "only {tried} cases gave advice on a setting");
}

#[test]
fn no_setting_is_advised_again_in_the_cases_of_unread_levels() {
    const FOLDER: &str = "tests/cases/coverage";
    let expected: serde_json::Value = serde_json::from_slice(&files_in(&project(FOLDER))["expected.json"]).unwrap();
    let mut tried = 0;
    for (name, case) in expected.as_object().unwrap() {
        let game = Game::copy_of(&format!("{FOLDER}/{name}"));
        let arguments: Vec<_> = case["args"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
        let config = std::fs::read_to_string(game.path("pargate.toml")).unwrap_or_default();
        tried += follow_advice(&game, &arguments.join(" "), &config, 1);
    }
    assert!(tried >= 20, "only {tried} settings were advised");
}

#[test]
fn a_number_under_a_numeric_key_is_not_called_an_argument() {
    let game = Game::new().with("l.json", with_boards(r#"[{"1": 2, "rows": TWO}]"#));
    let output = game.validate("l.json");
    assert!(
        output.stdout.contains("the value at `1` looks like a par") && !output.stdout.contains("argument"),
        "{output}"
    );
}

#[test]
fn a_board_under_an_unknown_key_gets_advice_on_that_key() {
    let cases = [
        (r#"{"name": "x", "best": 2, "stuff": TWO}"#, Some("stuff")),
        (r#"[{"par": 2, "art": {"stuff": TWO}}]"#, Some("art.stuff")),
        (r#"{"version": 2, "shed": TWO, "barn": ONE}"#, None),
    ];
    for (text, path) in cases {
        let output = Game::new().with("l.json", with_boards(text)).validate("l.json");
        let advised = advised_settings(&output.stdout).into_iter().find(|setting| setting.starts_with("keys.rows"));
        assert_eq!(advised, path.map(|path| format!("keys.rows = {path:?}")), "{output}");
    }
}

#[test]
fn an_empty_level_is_not_blamed_on_the_settings() {
    let game = Game::new().with("levels.json", with_boards(r#"{"levels": [{}, {"par": 1, "rows": ONE}]}"#));
    let output = game.validate("");
    assert!(output.stdout.contains("only a placeholder") && !output.stdout.contains("keys.rows"), "{output}");
}
