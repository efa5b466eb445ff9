//! pargate.toml.

use insta::assert_snapshot;

use crate::game::{Game, THREE_STEPS, column, levels, run};

fn padded() -> String {
    levels(&[(r#""id": "a", "par": 5"#, THREE_STEPS)])
}

#[test]
fn the_nearest_config_applies_to_each_file() {
    let game = Game::new().with("pargate.toml", "par-policy = 'reachable'").with("a/levels.json", padded());
    let game = game.with("b/pargate.toml", "").with("b/deep/levels.json", padded());
    assert_eq!(column(&game.report("a b"), "status"), ["ok", "par-mismatch"]);
    assert_eq!(column(&game.report("a b --config pargate.toml"), "status"), ["ok", "ok"]);
    assert_eq!(run(&mut game.gate("-"), &padded()).code, 0);
}

#[test]
fn listed_files_are_relative_to_the_config() {
    let game = Game::new()
        .with("pargate.toml", "files = ['data/stages.json']")
        .with("data/stages.json", padded())
        .with("src/x", "");
    let report = run(game.gate("--format json").current_dir(game.path("src")), "").json();
    assert_eq!(column(&report, "file"), ["../data/stages.json"]);
}

#[test]
fn flags_beat_a_levels_table_which_beats_the_file() {
    let game =
        Game::new().with("levels.json", padded()).with("pargate.toml", "budget = 1\n[level.a]\nbudget = 400_000");
    assert_eq!([game.validate("").code, game.validate("--budget 1").code], [1, 3]);
}

#[test]
fn a_fault_in_the_config_is_shown_in_place() {
    let faults = [
        "par_policy = 'exact'",
        "[level.a]\nbugdet = 5",
        "[legend]\nXY = 'wall'",
        "[legend]\nX = 'lava'",
        "budget = -1",
        "[keys",
    ];
    let outputs = faults
        .map(|config| Game::new().with("levels.json", padded()).with("pargate.toml", config).validate("").to_string());
    assert_snapshot!(outputs.join("\n\n"));
}
