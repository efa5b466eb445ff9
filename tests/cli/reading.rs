//! The folders of cases in tests/cases, each against its entry in expected.json.

use std::collections::BTreeMap;
use std::fs;

use serde::Deserialize;
use serde_json::Value;

use crate::game::{Game, column, files_in, project, run};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Expected {
    args: Vec<String>,
    #[serde(default)]
    env: BTreeMap<String, String>,
    exit: Vec<i32>,
    /// Statuses that would be false verdicts.
    #[serde(default)]
    no_status: Vec<String>,
    levels: Option<Vec<BTreeMap<String, Value>>>,
    /// Words of the output. A `\` only marks the next character as plain.
    says: Option<String>,
    #[serde(default)]
    unchanged: bool,
    /// Text that no file may have afterwards.
    never: Option<String>,
    fix: Option<Fix>,
}

/// All that `--fix` changes.
#[derive(Deserialize)]
struct Fix {
    file: String,
    from: String,
    to: String,
}

#[test]
fn every_case_of_reading_gives_what_it_expects() {
    assert_cases("tests/cases/reading");
}

#[test]
fn every_game_gives_what_it_expects() {
    assert_cases("tests/cases/games");
}

#[test]
fn no_default_gives_a_wrong_verdict_or_damages_a_file() {
    assert_cases("tests/cases/defaults");
}

#[test]
fn every_board_is_checked_or_refused() {
    assert_cases("tests/cases/coverage");
}

fn assert_cases(folder: &str) {
    let cases = files_in(&project(folder));
    let expected: BTreeMap<String, Expected> = serde_json::from_slice(&cases["expected.json"]).unwrap();
    assert_eq!(expected.len() + 1, fs::read_dir(project(folder)).unwrap().count());
    for (name, expected) in expected {
        let game = Game::copy_of(&format!("{folder}/{name}"));
        let before = files_in(&game.path(""));
        let arguments = expected.args.join(" ");
        let validate = |flags: &str| run(game.gate(&format!("{flags} {arguments}")).envs(&expected.env), "");
        let output = validate("");
        assert!(expected.exit.contains(&output.code), "{name}: {output}");
        assert!(expected.says.is_none_or(|words| output.stdout.contains(&words.replace('\\', ""))), "{name}: {output}");
        assert!(!expected.unchanged || files_in(&game.path("")) == before, "{name}");
        let has_text =
            |text: &String| files_in(&game.path("")).values().any(|file| String::from_utf8_lossy(file).contains(text));
        assert!(!expected.never.as_ref().is_some_and(has_text), "{name}");
        let report = validate("--format json").json();
        assert!(column(&report, "status").iter().all(|status| !expected.no_status.contains(status)), "{name}");
        let Some(levels) = expected.levels else { continue };
        assert_eq!(report["levels"].as_array().unwrap().len(), levels.len(), "{name}: {report}");
        for (place, level) in levels.iter().enumerate() {
            for (field, value) in level {
                assert_eq!(&report["levels"][place][field], value, "{name}, level {place}, {field}");
            }
        }
        let Some(Fix { file, from, to }) = expected.fix else { continue };
        let mended = game.read(&file).replace(&from, &to);
        assert_eq!(game.validate(&format!("{arguments} --fix")).code, 0, "{name}");
        assert_eq!(game.read(&file), mended, "{name}");
    }
}
