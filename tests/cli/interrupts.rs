//! A run that a signal ends reports what it has proved, and changes nothing else.

use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::game::{Game, HOPELESS, THREE_STEPS, column, files_in, levels, soon};

/// Says that it has begun a level with `hang`, and then never answers.
const RULES: &str = "import { writeFileSync } from 'node:fs'; export const start = () => 0, won = (n) => n === 1;
    export function moves(n, level) { if (level.hang) for (writeFileSync('.begun', ''); ; ); return [['go', 1]]; }";

fn begin(game: &Game, command: &mut Command) -> Child {
    let child = command.env("TMPDIR", game.cache()).stdout(Stdio::piped()).spawn().unwrap();
    assert!(soon(|| game.path(".begun").exists()));
    std::fs::remove_file(game.path(".begun")).unwrap();
    child
}

#[test]
fn it_reports_what_is_proved_and_leaves_levels_and_snapshots_alone() {
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        // The hardest level keeps one job busy, while the other goes through the rest in order.
        let game = Game::with_levels(&[
            (r#""id": "hall", "par": 200"#, HOPELESS),
            (r#""id": "padded", "par": 5"#, THREE_STEPS),
        ])
        .with(
            "own.json",
            r#"[{"id": "good", "par": 1}, {"id": "hangs", "par": 1, "hang": true}, {"id": "late", "par": 1}]"#,
        )
        .with("rules.mjs", RULES)
        .with(
            "pargate.toml",
            "files = ['*.json']\nfile.'own.json'.rules = 'rules.mjs'\nlevel.late.expect = 'unsolvable'",
        )
        .with("levels.snap", "format = 1\n");
        let before = files_in(&game.path(""));
        let flags =
            "--allow-run --no-cache -j 2 --fix --snapshot levels.snap --update-snapshot --report json=out/report";
        let gate = begin(&game, &mut game.gate(flags));
        kill_process(Pid::from_child(&gate), signal).unwrap();
        let output = gate.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(128 + signal.as_raw()));

        let printed = String::from_utf8(output.stdout).unwrap();
        assert!(
            printed.contains("par is 5, but")
                && printed.contains("5 levels: 1 ok, 1 par-mismatch, 3 undecided, 1 error"),
            "{printed}"
        );
        let report: Value = serde_json::from_str(&game.read("out/report")).unwrap();
        assert_eq!(column(&report, "status"), ["undecided", "par-mismatch", "ok", "undecided", "undecided"]);
        assert_eq!(column(&report, "limit"), ["interrupted", "null", "null", "interrupted", "interrupted"]);
        assert_eq!(report["errors"][0]["code"], "interrupted");

        std::fs::remove_file(game.path("out/report")).unwrap();
        assert!(files_in(&game.path("")) == before && std::fs::read_dir(game.cache()).unwrap().next().is_none());
    }
}

#[test]
fn it_does_not_wait_for_a_module_that_never_loads() {
    let game = Game::new()
        .with("pargate.toml", "rules = 'rules.mjs'")
        .with("levels.json", "[{}]")
        .with("rules.mjs", "import { writeFileSync } from 'node:fs'; for (writeFileSync('.begun', ''); ; );");
    let gate = begin(&game, &mut game.gate("--allow-run"));
    kill_process(Pid::from_child(&gate), Signal::TERM).unwrap();
    let output = gate.wait_with_output().unwrap();
    assert!(output.status.code() == Some(143) && String::from_utf8_lossy(&output.stdout).contains("still loading"));
}

#[test]
fn a_hangup_that_nohup_ignores_stays_ignored() {
    let game = Game::new()
        .with("pargate.toml", "rules = 'rules.mjs'")
        .with("levels.json", levels(&[(r#""hang": true"#, "")]))
        .with("rules.mjs", RULES);
    let mut nohup = game.command("nohup", "");
    let mut gate = begin(&game, nohup.arg(env!("CARGO_BIN_EXE_validate")).args(["--allow-run", "--timeout", "3"]));
    kill_process(Pid::from_child(&gate), Signal::HUP).unwrap();
    assert_eq!(gate.wait().unwrap().code(), Some(3));
}
