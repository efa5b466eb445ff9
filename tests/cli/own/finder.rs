//! Tests of the search for any solution under a game's own rules.

use serde_json::{Value, json};

use super::every_host::Host;
use super::{results, with_module};
use crate::game::{Game, column};

/// A cube with 27 million cells, whose shortest solution has 897 moves.
fn huge_cube(par: Option<u32>) -> Game {
    Host("mjs").game("cube", &json!([{"side": 300, "par": par}]))
}

fn bounds(game: &Game, flags: &str) -> [String; 3] {
    let report = game.report(&format!("--allow-run {flags}"));
    ["status", "limit", "upper_bound"].map(|field| column(&report, field).remove(0))
}

#[test]
fn a_found_solution_settles_what_a_solution_alone_can() {
    let any = "--algorithm any --budget 100000";
    assert_eq!(bounds(&huge_cube(Some(900)), &format!("{any} --par-policy reachable")), ["ok", "null", "897"]);
    assert_eq!(bounds(&huge_cube(Some(896)), &format!("{any} --par-policy reachable")), ["undecided", "budget", "897"]);
    assert_eq!(bounds(&huge_cube(Some(897)), any), ["undecided", "budget", "897"]);
    assert_eq!(bounds(&huge_cube(Some(898)), any), ["par-mismatch", "budget", "897"]);
    assert_eq!(bounds(&huge_cube(None), "--budget 100000 --par-policy solvable"), ["ok", "budget", "897"]);
    assert_eq!(bounds(&huge_cube(None), "--budget 100000 --par-policy solvable --algorithm bfs")[2], "null");
    let output = huge_cube(Some(897)).validate("--allow-run --budget 100000 --fix");
    assert!(output.code == 3 && output.stdout.contains("a solution, perhaps not the shortest: 0:2"), "{output}");
}

#[test]
fn a_solution_that_was_found_before_a_timeout_counts() {
    assert_eq!(bounds(&huge_cube(None), "--timeout 4 --par-policy solvable"), ["ok", "timeout", "897"]);
}

#[test]
fn a_water_sort_is_solved_by_novelty_alone() {
    let tubes = "gbkd ejcf hlab kfgi dlje aicg hbfl jkda eich fgjb lade kchi".split(' ').chain(["", ""]);
    let game = Game::copy_of("examples/water-sort")
        .with("plain.py", "from rules import start, moves, won")
        .with("pargate.toml", "rules = 'plain.py'\npar-policy = 'solvable'\nbudget = 100000")
        .with("levels.json", json!([{"tubes": Vec::from_iter(tubes)}]).to_string());
    assert_eq!(results(&game, "--algorithm bfs"), ["1 undecided null"]);
    let report = game.report("--allow-run --algorithm any --jobs 1");
    assert_eq!(column(&report, "status"), ["ok"]);
    assert_eq!(report, game.report("--allow-run --algorithm any --jobs 3"));
}

/// Returns a game on an endless grid, whose only win is 300 cells to the right. `guard` may forbid that last move.
fn long_walk(guard: &str) -> Game {
    let module = format!(
        "export const start = () => [0, 0];
         export const moves = ([x, y]) =>
           [['up', [x, y - 1]], ['down', [x, y + 1]], ['right', [x + 1, y]]].filter(([, [to]]) => to < 300 || {guard});
         export const won = ([x]) => x === 300;
         export const estimate = ([x]) => -x;"
    );
    with_module("rules.mjs", &module, "[{\"par\": 300}]")
}

#[test]
fn a_finder_that_fails_proves_nothing() {
    assert_eq!(
        results(&long_walk("false"), "--par-policy solvable --algorithm any --budget 20000"),
        ["1 undecided null"]
    );
}

#[test]
fn a_found_solution_gets_the_checks_of_a_proved_one() {
    let flags = "--par-policy solvable --algorithm any --budget 20000";
    assert_eq!(results(&long_walk("true"), flags), ["1 ok null"]);
    let stubbed = long_walk("!(to > canvas.width)").with("pargate.toml", "rules = 'rules.mjs'\nstubs = ['engine']");
    stubbed.write("rules.mjs", format!("import {{ canvas }} from 'engine';\n{}", stubbed.read("rules.mjs")));
    let found = results(&stubbed, flags);
    assert!(found[1].contains("play depends on the value of the stub"), "{found:?}");
    // Only the finder's process is fresh enough to allow the last move.
    let fickle = long_walk("(globalThis.guided ?? false)");
    fickle.write("rules.mjs", fickle.read("rules.mjs").replace("=> -x", "=> ((globalThis.guided = true), -x)"));
    let found = results(&fickle, flags);
    assert!(found[1].contains("answered differently the second time"), "{found:?}");
}

#[test]
fn solve_gives_the_found_solution_and_its_moves() {
    let solve =
        |flags: &str| huge_cube(None).pargate(&format!("solve --allow-run --format json --budget 50000 {flags}"));
    let any = solve("--algorithm any");
    let reply = any.json();
    assert_eq!((any.code, &reply["verdict"], &reply["upper_bound"]), (0, &json!("solvable"), &json!(897)));
    assert_eq!(reply["moves"].as_array().unwrap().len(), 897);
    let auto = solve("");
    assert_eq!(
        (auto.code, &auto.json()["verdict"], &auto.json()["upper_bound"]),
        (3, &json!("undecided"), &json!(897))
    );
}

#[test]
fn hints_from_any_solution_lead_to_a_win() {
    let game = Host("mjs").game("cube", &json!([{"side": 8}]));
    let mut played = Vec::new();
    let mut verdicts = Vec::new();
    loop {
        let mut command = game.command(env!("CARGO_BIN_EXE_pargate"), "hint --allow-run --algorithm any --budget 800");
        command.args(["--format", "json", "--after", &json!(played).to_string()]);
        let hint = crate::game::run(&mut command, "").json();
        assert_eq!(hint["upper_bound"], 21 - played.len(), "{hint}");
        verdicts.push(hint["verdict"].clone());
        match &hint["move"] {
            Value::Null => break,
            name => played.push(name.clone()),
        }
    }
    verdicts.dedup();
    assert_eq!(verdicts, ["solvable", "solved"]);
    let output = game.pargate("hint --allow-run --algorithm any --budget 800");
    assert!(output.stdout.ends_with("; 21 moves to go, by a solution that may not be the shortest\n"), "{output}");
}
