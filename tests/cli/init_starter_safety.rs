//! Tests of when `pargate init` writes a starter module, and that doing so harms nothing.

use crate::game::{Game, files_in, run};
use crate::init::{MOVES, with_pars};
use crate::init_questions::config_with_question;
use crate::init_starter::{CLASS, confirm, game_with, init};

#[test]
fn a_file_with_the_modules_name_is_kept_and_so_is_all_else_on_a_second_run() {
    let game = game_with(&[("game.mjs", CLASS), ("Rules.txt", "Reach the exit."), ("gate_rules.mjs", "// mine")]);
    init(&game, "gate_rules_2.mjs");
    let before = files_in(&game.path(""));
    assert_eq!(game.read("gate_rules.mjs"), "// mine");
    assert_eq!(game.pargate("init").code, 2);
    assert_eq!(game.pargate("init --own-rules").code, 2);
    assert_eq!(files_in(&game.path("")), before);
}

#[test]
fn with_a_config_the_module_is_only_printed() {
    let game = game_with(&[("game.mjs", CLASS), ("pargate.toml", "par-policy = 'exact'")]);
    let before = files_in(&game.path(""));
    let output = game.pargate("init");
    assert!(output.code == 2 && output.stdout.contains("And rules.mjs:\n\nimport { Game }"), "{output}");
    assert_eq!(files_in(&game.path("")), before);
}

#[test]
fn a_module_that_is_already_there_is_kept_and_asked_about() {
    let game = game_with(&[("game.mjs", CLASS)]);
    confirm(&game, "rules.mjs");
    let module = game.read("rules.mjs");
    std::fs::remove_file(game.path("pargate.toml")).unwrap();
    config_with_question(&game, "Is rules.mjs the game's rules module?");
    assert_eq!(game.read("rules.mjs"), module);
    assert!(!game.path("gate_rules.mjs").exists());
}

#[test]
fn a_kept_module_does_not_change_the_settings() {
    let game = game_with(&[("game.js", &CLASS.replace("export ", ""))]);
    assert!(confirm(&game, "rules.mjs").ends_with("scripts = [game.js]"));
    std::fs::remove_file(game.path("pargate.toml")).unwrap();
    assert!(config_with_question(&game, "Is rules.mjs").contains("scripts = [\"game.js\"]"));
}

#[test]
fn none_of_the_games_code_is_run() {
    let code = format!("import fs from 'node:fs'; fs.writeFileSync('ran', '');{CLASS}");
    let game = game_with(&[("game.mjs", &code)]);
    init(&game, "rules.mjs");
    assert!(!game.path("ran").exists());
}

#[test]
fn a_gap_fails_even_if_its_marker_is_deleted() {
    for code in [CLASS.replace("get won", "get over"), CLASS.replace("dx, dy", "from, to"), "go();".into()] {
        let game = game_with(&[("game.mjs", &code)]);
        assert_eq!(game.pargate("init --own-rules").code, 0);
        let module = game.read("rules.mjs").replace("TODO(pargate):", "");
        game.write("rules.mjs", &module);
        let gate = game.validate("--allow-run");
        assert!(gate.code == 2 && gate.stdout.contains("rules-failed"), "{module}\n{gate}");
        assert!(!gate.stdout.contains("SyntaxError"), "{module}\n{gate}");
    }
}

#[cfg(unix)]
#[test]
fn a_name_that_could_become_code_is_left_out() {
    let table = r#"const WAYS = { 'a", boom(), "': 1, b: 2 };"#;
    let code = format!("{table}{}", CLASS.replace("move(dx, dy) {", "move(way, { a,\nboom }) { WAYS[way];"));
    let files = [("a\"+boom+\".mjs", CLASS), ("b\nboom.mjs", CLASS), ("c#boom.mjs", CLASS), ("game.mjs", &code)];
    let game = game_with(&files);
    init(&game, "rules.mjs");
    assert!(!game.read("rules.mjs").contains("boom"), "{}", game.read("rules.mjs"));
    confirm(&game_with(&[("it's a $game/é.mjs", CLASS)]), "rules.mjs");
}

#[test]
fn a_language_without_a_host_is_pointed_at_the_protocol() {
    let code = "class Game { void Move(int dx, int dy) { x += dx; y += dy; } }";
    let game = game_with(&[("Game.cs", code), ("pack.py", "print(1)")]);
    let output = game.pargate("init --own-rules");
    assert!(output.stdout.contains("cannot be in C#") && output.stdout.contains("docs/protocol.md"), "{output}");
    assert_eq!(files_in(&game.path("")).len(), 4);
    assert!(game.validate("--allow-run").stdout.contains("error[unanswered]"));
}

#[test]
fn standard_sokoban_gets_a_module_only_on_request() {
    let game = || with_pars("par", MOVES).with("game.mjs", CLASS);
    assert!(!game().pargate("init").stdout.contains("rules.mjs"));
    let game = game();
    assert!(game.pargate("init --own-rules").stdout.contains("Wrote pargate.toml and rules.mjs"));
    assert!(!game.read("pargate.toml").contains("legend"));
}

#[test]
fn a_program_that_is_no_game_gets_nothing() {
    let code = "LOG_LEVELS = [10, 20]\ndef load(path): return open(path)\ndef walk(tree, dir): return tree[dir]\n";
    let game = Game::new().with("tool.py", code);
    assert_eq!(game.pargate("init").code, 2);
    assert_eq!(files_in(&game.path("")).len(), 1);
}

#[test]
fn a_game_in_another_folder_gets_its_module_there() {
    let game = Game::new().with("app/game.mjs", CLASS);
    let output = game.pargate("init app --own-rules");
    assert!(output.stdout.contains("Wrote app/pargate.toml and app/rules.mjs"), "{output}");
    assert!(game.read("app/rules.mjs").contains("export const levels = () => undefined;"));
}

#[cfg(unix)]
#[test]
fn in_a_terminal_a_question_can_be_answered_with_own_rules() {
    let game = with_pars("ice", ["false", "true", "false"]).with("game.mjs", CLASS);
    let mut command = game.command("python3", "-c");
    command.args(["import pty, sys; pty.spawn(sys.argv[1:])", env!("CARGO_BIN_EXE_pargate"), "init"]);
    let shown = run(&mut command, "r\n").stdout;
    assert!(shown.contains("r if the game has rules of its own") && shown.contains("and rules.mjs"), "{shown}");
    assert!(!game.read("pargate.toml").contains("unanswered"));
}
