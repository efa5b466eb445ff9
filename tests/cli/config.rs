//! Tests of pargate.toml: which one applies, what overrides it, and how its errors are shown.

use insta::assert_snapshot;

use crate::game::{Game, THREE_STEPS, column, levels, run};

/// Returns a levels.json whose one level, `a`, has a par of 5 and a shortest solution of 3.
fn par_too_high() -> String {
    levels(&[(r#""id": "a", "par": 5"#, THREE_STEPS)])
}

#[test]
fn the_nearest_config_applies_to_each_file() {
    let game = Game::new().with("pargate.toml", "par-policy = 'reachable'").with("a/levels.json", par_too_high());
    let game = game.with("b/pargate.toml", "").with("b/deep/levels.json", par_too_high());
    assert_eq!(column(&game.report("a b"), "status"), ["ok", "par-mismatch"]);
    assert_eq!(column(&game.report("a b --config pargate.toml"), "status"), ["ok", "ok"]);
    run(&mut game.gate("- --format json"), &par_too_high()).assert_outcome(0, "a ok 3");
}

#[test]
fn listed_files_are_relative_to_the_config() {
    let game = Game::new()
        .with("pargate.toml", "files = ['data/stages.json']")
        .with("data/stages.json", par_too_high())
        .with("src/x", "");
    let report = run(game.gate("--format json").current_dir(game.path("src")), "").json();
    assert_eq!(column(&report, "file"), ["../data/stages.json"]);
}

#[test]
fn a_flag_overrides_a_level_table_which_overrides_the_top_level() {
    let game =
        Game::new().with("levels.json", par_too_high()).with("pargate.toml", "budget = 1\n[level.a]\nbudget = 400_000");
    game.assert_gate("", 1, "a par-mismatch 3");
    game.assert_gate("--budget 1", 3, "a undecided null");
}

#[test]
fn an_error_in_the_config_is_shown_at_its_position() {
    let bad_configs = [
        "par_policy = 'exact'",
        "[level.a]\nbugdet = 5",
        "[legend]\nX1Y = 'wall'",
        "[legend]\nX = 'lava'",
        "budget = -1",
        "[keys",
    ];
    let outputs = bad_configs.map(|config| {
        Game::new().with("levels.json", par_too_high()).with("pargate.toml", config).validate("").to_string()
    });
    assert_snapshot!(outputs.join("\n\n"));
}

#[test]
fn a_setting_in_the_wrong_place_says_where_it_belongs() {
    let stderr = |config: &str| {
        let output = Game::new().with("pargate.toml", config).with("levels.json", par_too_high()).validate("");
        assert_eq!(output.code, 2, "{output}");
        output.to_string()
    };
    let tables = "budget = 9\n[keys]\npar = 'best'\n[legend]  # symbols\nX = 'wall'\n";
    for setting in ["metric = 'pushes'", "constructors = ['pad']", "keys.rows = 'cells'"] {
        let text = stderr(&format!("{tables}{setting}"));
        assert!(text.contains("below `[legend]`") && text.contains("move it above line 2"), "{text}");
    }
    for setting in ["budget = 10", "legend.W = 'wall'", "keys.ignore = ['preview']"] {
        let text = stderr(&format!("{setting}\n{tables}"));
        assert!(text.contains("an earlier line sets this too"), "{text}");
    }
    for other_mistake in ["Y = 'door'", "metric = 'shoves'", "Y = [\nmetric = 'pushes'"] {
        let text = stderr(&format!("{tables}{other_mistake}"));
        assert!(!text.contains("help:"), "{text}");
    }
}

#[test]
fn a_table_with_a_levels_name_stays_with_that_level() {
    let config = "[level.Glacier]\npar-policy = 'solvable'\n[level.1]\nbudget = 1000";
    let outcome_of = |fields: &[&str]| {
        let list = Vec::from_iter(fields.iter().map(|&fields| (fields, THREE_STEPS)));
        column(&Game::with_levels(&list).with("pargate.toml", config).report(""), "status")
    };
    let glacier = r#""name": "Glacier", "par": 1"#;
    assert_eq!(outcome_of(&[glacier]), ["ok"]);
    assert_eq!(outcome_of(&[r#""name": "New", "par": 1"#, glacier]), ["par-mismatch", "ok"]);
    assert_eq!(outcome_of(&[r#""id": "ice", "name": "Glacier", "par": 1"#]), ["par-mismatch"]);

    // A number always means a position.
    let game = Game::with_levels(&[(r#""name": "2", "par": 1"#, THREE_STEPS), (r#""par": 1"#, THREE_STEPS)]);
    let game = game.with("pargate.toml", "[level.2]\npar-policy = 'solvable'");
    assert_eq!(column(&game.report(""), "status"), ["par-mismatch", "ok"]);
}

#[test]
fn advice_names_a_level_by_its_name_only_if_that_is_unique() {
    let names = [r#""name": "Glacier", "par": 3"#, r#""name": "Room", "par": 3"#, r#""name": "Room", "par": 3"#];
    let game = Game::with_levels(&names.map(|fields| (fields, THREE_STEPS)));
    let text = game.validate("--budget 0").to_string();
    for table in [r#"[level."Glacier"]"#, r#"[level."2"]"#, r#"[level."3"]"#] {
        assert!(text.contains(table), "{text}");
    }
    let text = game.with("pargate.toml", "[level.Glacier]\nbudget = 1000").validate("").to_string();
    assert!(text.contains("3 levels ok") && !text.contains("unused-override"), "{text}");
}
