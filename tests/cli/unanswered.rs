//! Tests of `unanswered`, the questions that keep a guessed config from giving any verdict.

use crate::game::{Game, THREE_STEPS, files_in, levels, run};

const QUESTIONS: &str = "unanswered = [\n  'Is X a box or a goal?',\n  'Does par count pushes?',\n]\n";
const REFUSED: &str = "unanswered@2, unanswered@3";

fn level(par: u32) -> String {
    levels(&[(&format!(r#""par": {par}"#), THREE_STEPS)])
}

#[test]
fn no_level_gets_a_verdict_until_the_questions_are_deleted() {
    let game = Game::new().with("levels/a.json", level(3)).with("pargate.toml", QUESTIONS);
    for arguments in ["", ".", "levels", "levels/a.json", "levels/*.json", "--config pargate.toml levels"] {
        game.assert_gate(arguments, 2, REFUSED);
    }
    run(&mut game.gate("--format json -"), "").assert_outcome(2, REFUSED);
    let output = game.validate("");
    assert!(
        output.stdout.contains("error[unanswered]") && output.stdout.contains("Does par count pushes?"),
        "{output}"
    );

    game.write("pargate.toml", "unanswered = []");
    game.assert_gate("", 0, "1 ok 3");
}

#[test]
fn the_questions_show_when_there_is_nothing_to_check() {
    let game = Game::new().with("art/.keep", "").with("drafts/a.json", level(3));
    game.write("pargate.toml", format!("{QUESTIONS}exclude = ['drafts']"));
    for arguments in ["", "art", "drafts", "drafts/a.json"] {
        game.assert_gate(arguments, 2, REFUSED);
    }
    game.assert_gate("*.xsb", 2, &format!("{REFUSED}, no-file@null"));
}

#[test]
fn nothing_is_fixed_or_recorded_under_a_question() {
    let game = Game::new().with("levels/a.json", level(9)).with("levels/b.json", level(3));
    game.validate("--snapshot old.toml --update-snapshot");
    std::fs::remove_file(game.path("levels/b.json")).unwrap();
    game.write("pargate.toml", QUESTIONS);
    let before = files_in(&game.path(""));
    assert!(before.contains_key("old.toml"));
    for snapshot in ["old.toml", "new.toml"] {
        game.assert_gate(&format!("levels --fix --snapshot {snapshot} --update-snapshot"), 2, REFUSED);
    }
    assert_eq!(files_in(&game.path("")), before);
}

#[test]
fn a_question_stops_only_the_levels_under_its_config() {
    let game = Game::new().with("new/levels.json", level(9)).with("old/levels.json", level(3));
    game.write("new/pargate.toml", QUESTIONS);
    game.assert_gate(".", 2, &format!("1 ok 3, {REFUSED}"));
    game.assert_gate("old", 0, "1 ok 3");
}

#[test]
fn the_tools_refuse_too() {
    let game = Game::new().with("levels.json", level(3)).with("pargate.toml", QUESTIONS);
    for tool in ["solve", "solve levels.json", "hint", "cases"] {
        game.pargate(tool).assert_usage_error("Is X a box or a goal?");
    }
}

#[test]
fn the_questions_belong_at_the_top_level() {
    let game = Game::new().with("levels.json", level(3)).with("pargate.toml", format!("[file.x]\n{QUESTIONS}"));
    game.assert_gate("", 2, "bad-config@3");
}
