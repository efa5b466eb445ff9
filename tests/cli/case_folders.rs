//! Runs the suites in tests/cases. A suite has one folder for each case, which is a small game, and an expected.json
//! that maps each folder's name to an [`Expected`].

use std::collections::BTreeMap;
use std::fs;

use serde::Deserialize;
use serde_json::Value;

use crate::game::{Game, column, files_in, project, run};

/// How to run one case, and what must happen.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Expected {
    /// What `pargate init` must do, if the case runs that first.
    init: Option<Init>,
    /// The files to write after that.
    #[serde(default)]
    add: BTreeMap<String, String>,
    args: Vec<String>,
    #[serde(default)]
    env: BTreeMap<String, String>,
    /// The acceptable exit codes.
    exit: Vec<i32>,
    /// Statuses that no level may have, because they would be false verdicts.
    #[serde(default)]
    no_status: Vec<String>,
    /// Some fields of each level in the JSON report. `code` is that of its first finding.
    levels: Option<Vec<BTreeMap<String, Value>>>,
    /// Text that the output must contain. Backslashes in it are ignored.
    says: Option<String>,
    /// Whether the run must leave every file as it was.
    #[serde(default)]
    unchanged: bool,
    /// Text that no file may have afterwards.
    never: Option<String>,
    fix: Option<Fix>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Init {
    exit: Vec<i32>,
    says: Option<String>,
}

/// The only change that `--fix` may make: `from` becomes `to` in `file`.
#[derive(Deserialize)]
struct Fix {
    file: String,
    from: String,
    to: String,
}

#[test]
fn each_reading_case_has_its_expected_result() {
    assert_cases("tests/cases/reading");
}

#[test]
fn each_sample_game_has_its_expected_result() {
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

#[test]
fn each_setting_reads_its_sample_game() {
    assert_cases("tests/cases/settings");
}

#[test]
fn init_is_right_or_asks() {
    assert_cases("tests/cases/init");
}

#[test]
fn each_game_is_played_as_it_is_written() {
    assert_cases("tests/cases/hosts");
}

#[test]
fn each_assertion_is_proved_or_broken() {
    assert_cases("tests/cases/assertions");
}

fn assert_cases(folder: &str) {
    let cases = files_in(&project(folder));
    let expected: BTreeMap<String, Expected> = serde_json::from_slice(&cases["expected.json"]).unwrap();
    // Every entry of the suite's folder, except expected.json itself, must be a listed case.
    assert_eq!(expected.len() + 1, fs::read_dir(project(folder)).unwrap().count());
    for (name, expected) in expected {
        let game = Game::copy_of(&format!("{folder}/{name}"));
        if let Some(Init { exit, says }) = expected.init {
            let output = game.pargate("init");
            assert!(exit.contains(&output.code), "{name}: {output}");
            assert!(says.is_none_or(|words| output.stdout.contains(&words.replace('\\', ""))), "{name}: {output}");
        }
        expected.add.iter().for_each(|(path, text)| game.write(path, text));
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
        for (index, level) in levels.iter().enumerate() {
            for (field, value) in level {
                let entry = &report["levels"][index];
                let actual = if field == "code" { &entry["findings"][0][field] } else { &entry[field] };
                assert_eq!(actual, value, "{name}, level {index}, {field}");
            }
        }

        let Some(Fix { file, from, to }) = expected.fix else { continue };
        let fixed = game.read(&file).replace(&from, &to);
        let output = game.validate(&format!("{arguments} --fix --format json"));
        assert!(output.code == 0 && output.json()["fixed"].is_array(), "{name}: {output}");
        assert_eq!(game.read(&file), fixed, "{name}");
    }
}
