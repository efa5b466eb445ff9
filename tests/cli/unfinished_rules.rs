//! Tests that no command runs a rules module which has `init`'s markers.

use crate::game::Game;

const MODULE: &str = "import fs from 'node:fs'; fs.writeFileSync('ran', '');
// TODO(pargate): check the start.
export const start = () => 1;
export const moves = (number) => [['add', number + 1]]; /* TODO(pargate): TODO(pargate): */
export const won = (number) => number === 2;
";

fn game() -> Game {
    Game::new()
        .with("pargate.toml", "rules = 'rules.mjs'")
        .with("rules.mjs", MODULE)
        .with("levels.json", r#"[{"par": 9}]"#)
}

#[test]
fn each_marked_line_is_an_error_and_nothing_is_run_or_fixed() {
    let game = game();
    for arguments in ["", "--allow-run", "--allow-run --fix", "--allow-run levels.json"] {
        let output = game.validate(arguments);
        assert_eq!((output.code, output.stdout.matches("error[").count()), (2, 2), "{output}");
        assert!(output.stdout.contains("error[unfinished-rules]: rules.mjs: check the start."), "{output}");
        assert!(output.stdout.contains("rules.mjs:2:4") && output.stdout.contains("rules.mjs:4:60"), "{output}");
        assert_eq!(output.stdout.matches("help:").count(), 1, "{output}");
    }
    for command in ["solve levels.json --allow-run", "hint levels.json --allow-run", "solve levels.json"] {
        let output = game.pargate(command);
        assert!(output.code == 2 && output.stderr.contains("(lines 2, 4)"), "{output}");
    }
    assert!(!game.path("ran").exists() && game.read("levels.json").contains('9'));

    game.write("rules.mjs", MODULE.replace("TODO(pargate):", "TODO:"));
    game.assert_gate("--allow-run", 1, "1 par-mismatch 1");
}

#[test]
fn a_finished_module_is_not_run_beside_an_unfinished_one() {
    let config = "rules = 'done.mjs'\nfiles = ['levels.json', 'more.json']\n[file.'more.json']\nrules = 'rules.mjs'";
    let game = game().with("pargate.toml", config).with("more.json", r#"[{"par": 1}]"#);
    let game = game.with("done.mjs", MODULE.replace("TODO", ""));
    assert!(game.validate("--allow-run").stdout.contains("error[unfinished-rules]"));
    assert!(!game.path("ran").exists());
}
