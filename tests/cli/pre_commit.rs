//! Tests of `--pre-commit`, called as the hooks call it. tests/hosts/pre-commit.sh runs the real pre-commit.

use serde_json::Value;

use crate::game::{Game, THREE_STEPS, column, levels, run};

/// Returns a levels.json with one level, whose correct par is 3.
fn level(par: u32) -> String {
    levels(&[(&format!(r#""par": {par}"#), THREE_STEPS)])
}

fn git(game: &Game, arguments: &str) {
    let output =
        run(&mut game.command("git", &format!("-c user.name=test -c user.email=test@example.com {arguments}")), "");
    assert_eq!(output.code, 0, "{output}");
}

/// Makes the game a git repository, and commits all of its files.
fn committed(game: Game) -> Game {
    for arguments in ["init --quiet", "add --all", "commit --message levels"] {
        git(&game, arguments);
    }
    game
}

fn stage(game: &Game, name: &str, content: &str) {
    game.write(name, content);
    git(game, "add --all");
}

/// Runs the hook with the `changed` files. Returns the exit code, and the file of each level that was checked.
fn hook(game: &Game, changed: &str) -> (i32, String) {
    let output = game.validate(&format!("--pre-commit --format json {changed}"));
    (output.code, column(&output.json(), "file").join(" "))
}

#[test]
fn a_changed_file_may_hold_no_level_or_be_excluded() {
    let game = Game::new().with("levels/index.json", r#"["one.json"]"#).with("levels/draft.json", level(9));
    let game =
        committed(game.with("levels/one.json", level(3)).with("pargate.toml", "exclude = ['levels/draft.json']"));
    for changed in ["", "levels/index.json", "levels/draft.json", "levels/index.json levels/draft.json"] {
        assert_eq!(hook(&game, changed), (0, String::new()), "{changed}");
    }
    assert_eq!(hook(&game, "levels/index.json levels/one.json"), (0, "levels/one.json".into()));
    assert!(game.validate("--pre-commit levels/index.json").stdout.contains("skipped levels/index.json"));
}

#[test]
fn a_changed_level_file_that_is_empty_broken_or_missing_fails() {
    let game = committed(
        Game::new().with("a.sok", "Title: none").with("a/levels.json", "[]").with("levels/cut.json", &level(3)[..40]),
    );
    game.assert_gate("--pre-commit a.sok", 2, "no-level@null");
    game.assert_gate("--pre-commit a/levels.json", 2, "no-level@null");
    game.assert_gate("--pre-commit levels/cut.json", 2, "malformed@2");
    game.assert_gate("--pre-commit levels/missing.json", 2, "unreadable@null");
}

#[test]
fn the_whole_game_is_checked_whatever_changed() {
    let game = Game::new().with("pargate.toml", "files = ['data']").with("data/stages.yaml", level(9));
    let game = committed(game.with("levels/extra.json", level(3)));
    assert_eq!(hook(&game, ""), (1, "data/stages.yaml".into()));
    assert_eq!(hook(&game, "pargate.toml data/stages.yaml"), (1, "data/stages.yaml".into()));
    assert_eq!(hook(&game, "levels/extra.json"), (1, "data/stages.yaml levels/extra.json".into()));
    assert_eq!(hook(&committed(Game::new().with("levels.json", level(9))), ""), (1, "levels.json".into()));
}

#[test]
fn a_game_that_has_lost_its_levels_fails() {
    let game = Game::new().with("pargate.toml", "files = ['data']\nexclude = ['a.sok']");
    let game = committed(game.with("data/notes.json", "{}").with("a.sok", ""));
    game.assert_gate("--pre-commit", 2, "no-level@null");
    game.assert_gate("--pre-commit a.sok", 2, "no-level@null");
}

#[test]
fn a_changed_config_without_files_checks_the_default_paths_below_it() {
    let game = Game::new().with("game/pargate.toml", "metric = 'pushes'").with("game/Levels/a/1.JSON", level(3));
    let game = committed(game.with("other/levels/2.json", level(3)));
    assert_eq!(hook(&game, ""), (0, String::new()));
    stage(&game, "game/pargate.toml", "metric = 'Pushes'");
    assert_eq!(hook(&game, "game/pargate.toml"), (1, "game/Levels/a/1.JSON".into()));
    stage(&game, "game/pargate.toml", "metric = 'shoves'");
    game.assert_gate("--pre-commit game/pargate.toml", 2, "bad-config@1");
    git(&game, "rm --force game/pargate.toml");
    assert_eq!(hook(&game, ""), (0, "game/Levels/a/1.JSON".into()));
}

#[test]
fn a_config_with_rules_but_no_files_checks_the_default_paths() {
    let rules = "export const start = () => 0, moves = (n) => [['up', n + 1]], won = (n) => n === 2;";
    let game = Game::new().with("game/pargate.toml", "rules = '../rules.mjs'").with("rules.mjs", rules);
    let game = committed(game.with("game/levels/1.json", r#"[{"par": 3, "goal": 2}]"#));
    assert_eq!(hook(&game, "--allow-run"), (1, "game/levels/1.json".into()));
}

#[test]
fn a_game_in_a_folder_is_checked_if_the_commit_may_affect_it() {
    let game = Game::new().with("a/pargate.toml", "files = ['stages.json']").with("a/stages.json", level(3));
    let game = game.with("b/pargate.toml", "files = ['../far.json']").with("far.json", level(3));
    let game = game.with("fixture/pargate.toml", "broken").with("old/pargate.toml", "broken");
    let game = committed(game.with("pargate.toml", "exclude = ['old']").with("levels.json", level(3)));
    assert_eq!(hook(&game, "old/pargate.toml"), (0, "levels.json b/../far.json".into()));
    game.assert_gate("--pre-commit fixture/pargate.toml", 2, "1 ok 3, 1 ok 3, bad-config@1");
    assert_eq!(hook(&game, "--config b/pargate.toml a/pargate.toml"), (0, "b/../far.json".into()));

    stage(&game, "a/stages.json", &level(9));
    assert_eq!(hook(&game, ""), (1, "levels.json a/stages.json b/../far.json".into()));
    git(&game, "commit --message wrong");
    let mut push = game.gate("--pre-commit --format json");
    push.env("PRE_COMMIT_FROM_REF", "HEAD~").env("PRE_COMMIT_TO_REF", "HEAD");
    run(&mut push, "").assert_outcome(1, "1 ok 3, 1 par-mismatch 3, 1 ok 3");
}

#[test]
fn a_file_keeps_its_nearest_config_whether_or_not_it_changed() {
    let game = Game::new().with("pargate.toml", "files = ['levels']").with("levels/1.json", level(3));
    let game = committed(game.with("levels/b/pargate.toml", "metric = 'pushes'").with("levels/b/2.json", level(2)));
    for changed in ["", "levels/b/2.json"] {
        assert_eq!(hook(&game, changed), (0, "levels/1.json levels/b/2.json".into()));
    }
}

#[test]
fn a_report_covers_all_batches_of_one_run_and_no_other() {
    let game = committed(Game::new().with("levels/1.json", level(9)).with("levels/2.json", level(3)));
    let reported = || column(&serde_json::from_str::<Value>(&game.read("out.json")).unwrap(), "file").join(" ");
    game.validate("--pre-commit --report json=out.json levels/1.json");
    game.validate("--pre-commit --report json=out.json levels/2.json");
    assert_eq!(reported(), "levels/1.json levels/2.json");

    // The batches of one run share a parent process, so a gate that a shell starts belongs to another run.
    let mut another_parent = game.command("sh", "-c");
    another_parent.arg("\"$0\" --pre-commit --format json --report json=out.json levels/2.json; exit $?");
    run(another_parent.arg(env!("CARGO_BIN_EXE_validate")), "").assert_outcome(0, "1 ok 3");
    assert_eq!(reported(), "levels/2.json");
}

#[test]
fn the_hook_fails_outside_a_git_repository() {
    let game = Game::new();
    let output = run(game.gate("--pre-commit").env("GIT_DIR", game.path("none")), "");
    assert!(output.code == 2 && output.stderr.contains("needs a git repository"), "{output}");
}

#[test]
fn an_unanswered_question_fails_the_hook_although_its_config_lists_no_files() {
    for config in ["pargate.toml", "game/pargate.toml"] {
        let game = committed(Game::new().with("README", "A game"));
        stage(&game, config, "unanswered = ['Where are the levels?']");
        game.assert_gate("--pre-commit", 2, "unanswered@1");
    }
}
