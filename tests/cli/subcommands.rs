//! Tests of `pargate hint`, `trace`, `cases` and `generate`.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::game::{Game, THREE_STEPS, TOO_HARD, column, project, run};

/// Returns a game with an easy Sokoban level, a tile level with its own goal, and a level that stays undecided.
fn game() -> Game {
    Game::with_levels(&[
        (r#""id": "demo""#, THREE_STEPS),
        (r#""id": "tiles", "goal": ["_ 1", "2 3"]"#, "1 3|2 _"),
        (r#""id": "hard""#, TOO_HARD),
    ])
}

#[test]
fn a_hint_is_a_move_a_win_a_loss_or_unknown() {
    let game = game();
    let hint = |level: &str, flags: [&str; 2]| {
        let mut command =
            game.command(env!("CARGO_BIN_EXE_pargate"), &format!("hint levels.json --format json --level {level}"));
        let output = run(command.args(flags), "");
        let json = output.json();
        format!("{} {} {} exit {}", json["verdict"], json["steps"], json["move"], output.code)
    };
    let hints = [
        hint("demo", ["--after", ""]),
        hint("demo", ["--after", "d2R"]),
        hint("demo", ["--after", "rd"]),
        hint("demo", ["--metric", "pushes"]),
        hint("demo", ["--position", "#######|#-----#|#-@$.-#|#-----#|#######"]),
        hint("demo", ["--position", "#####|#@$.#|#####"]),
        hint("tiles", ["--position", "1 0|2 3"]),
        hint("tiles", ["--position", "2 1|3 _"]),
        hint("tiles", ["--position", "_ 2|1 3"]),
        hint("hard", ["--budget", "100"]),
    ];
    assert_snapshot!(hints.join("\n"), @r#"
    "solved" 3 "d" exit 0
    "solved" 0 null exit 0
    "unsolvable" null null exit 1
    "solved" 2 "d" exit 0
    "solved" 1 "R" exit 0
    "invalid" null null exit 1
    "solved" 1 "l" exit 0
    "solved" 2 "l" exit 0
    "unsolvable" null null exit 1
    "undecided" null null exit 3
    "#);
    game.pargate("hint levels.json --level demo --after u").assert_usage_error("--after");
}

#[test]
fn a_trace_draws_its_layers() {
    assert_snapshot!(game().pargate("trace levels.json --level demo"));
}

#[test]
fn a_trace_has_only_complete_layers() {
    let game = game();
    let trace = |flags: &str| game.pargate(&format!("trace levels.json --format json {flags}")).json();
    let whole = trace("--level demo");
    assert_eq!(whole["layers"][1], json!({"depth": 1, "states": 2, "players": [[2, 1], [1, 2]]}));
    for budget in [0, 1, 15, 30, 45] {
        let cut = trace(&format!("--level demo --budget {budget}"));
        let layers = cut["layers"].as_array().unwrap();
        assert!(cut["verdict"] == "undecided" && whole["layers"].as_array().unwrap().starts_with(layers), "{cut}");
        assert_eq!(cut["visited"], layers.iter().map(|layer| layer["states"].as_u64().unwrap()).sum::<u64>());
    }
    let unsolvable = Game::with_levels(&[(r#""id": 1"#, "2 1|3 _")]).pargate("trace levels.json --format json").json();
    assert_eq!((&unsolvable["verdict"], &unsolvable["visited"]), (&"unsolvable".into(), &12.into()));
}

#[test]
fn cases_cover_starts_ties_and_lost_positions() {
    let output = game().pargate("cases levels.json --budget 20000");
    assert_eq!(
        (output.code, &*output.stderr),
        (3, "left out level `hard`: its start is undecided; raise `--budget`\n")
    );
    let cases = output.json()["cases"].as_array().unwrap().clone();
    assert_eq!((&cases[0]["after"], &cases[0]["steps"], &cases[0]["moves"]), (&json!(""), &json!(3), &json!(["d"])));
    assert!(
        cases.iter().any(|case| case["verdict"] == "unsolvable") && cases.iter().any(|case| case["goal"].is_array())
    );
    let tie = Game::with_levels(&[(r#""id": 1"#, "######|#@ ###|#  $.#|######")]).pargate("cases levels.json").json();
    assert_eq!(tie["cases"][0]["moves"], json!(["r", "d"]));
}

#[test]
fn generated_levels_pass_the_gate_in_the_ranges_asked() {
    // The width is that of a row's text. It is 0, and unchecked, where two-digit tiles make it vary.
    for (options, width, height) in
        [("sokoban --size 8x6 --boxes 2..3", 8, 6), ("tiles --size 3x2", 5, 2), ("tiles --size 5x4", 0, 4)]
    {
        let generate = |seed| {
            Game::new().pargate(&format!("generate --kind {options} --par 12..20 --count 8 --seed {seed}")).stdout
        };
        let text = generate(1);
        assert!(text == generate(1) && text != generate(2));
        let report = Game::new().with("levels.json", &text).report("");
        assert_eq!((&report["summary"]["ok"], column(&report, "findings").concat()), (&8.into(), "[]".repeat(8)));
        let pars: Vec<u32> = column(&report, "par").iter().map(|par| par.parse().unwrap()).collect();
        assert!(pars.is_sorted() && pars[0] >= 12 && pars[7] <= 20 && pars[0] < pars[7], "{pars:?}");
        for level in serde_json::from_str::<Vec<Value>>(&text).unwrap() {
            let rows: Vec<String> = serde_json::from_value(level["rows"].clone()).unwrap();
            assert!(rows.len() == height && rows.iter().all(|row| width == 0 || row.len() == width));
            assert!(level["kind"] == "tiles" || (2..=3).contains(&rows.concat().matches(['$', '*']).count()));
        }
    }
}

#[test]
fn a_range_may_be_far_wider_than_the_size_allows() {
    for (options, count) in [("--size 2x2", 6), ("--size 3x2 --par 1..4294967295", 3)] {
        let output = Game::new().pargate(&format!("generate --kind tiles --seed 1 --count {count} {options}"));
        assert_eq!(output.code, 0, "{output}");
        let report = Game::new().with("levels.json", output.stdout).report("");
        assert_eq!(column(&report, "status"), vec!["ok"; count], "{options}");
    }
}

#[test]
fn a_range_that_cannot_be_met_is_an_error() {
    for options in [
        "tiles --size 2x2 --par 7..9",
        "tiles --size 2x1",
        "tiles --boxes 1..2",
        "sokoban --size 4x4",
        "sokoban --boxes 0..0",
        "sokoban --par 5..4",
        "sokoban --size 32x32 --par 4000000000",
        "tiles --size 32x32 --par 1001..2000",
    ] {
        let output = Game::new().pargate(&format!("generate --count 2 --seed 1 --kind {options}"));
        assert!(output.code == 2 && output.stdout.is_empty() && output.stderr.starts_with("error"), "{output}");
    }
}

#[test]
fn the_stored_cases_of_the_embedded_library_match_the_current_format() {
    let stored: Value =
        serde_json::from_slice(&std::fs::read(project("crates/embed/tests/cases.json")).unwrap()).unwrap();
    let fresh = Game::with_levels(&[(r#""id": "budget-demo""#, THREE_STEPS)]).pargate("cases levels.json").json();
    assert_eq!((&stored["version"], &stored["cases"][0]), (&fresh["version"], &fresh["cases"][0]));
}
