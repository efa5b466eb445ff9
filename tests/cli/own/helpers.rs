//! Tests that idle jobs help with one level, and that no report depends on whether they do.
//!
//! The rules here print `busy` once in each process that has done a fair amount of the search.

use serde_json::{Value, json};

use super::with_module;
use crate::game::{Game, Output, column};

/// The first lines of a module that changes some of the rules of cube.mjs.
const ON_CUBE: &str = "import * as cube from './cube.mjs';\nexport const { start, won } = cube;\nconst side = 30;\n";
/// Work is only shared if it takes some time, so these moves take the same time on a fast machine as on a slow one.
const LEVEL: &str = r#"{"side": 30, "par": 87, "milliseconds": 0.05}"#;
/// A helper's share of the work depends on the machine's load, so it gets several tries.
const TRIES: usize = 4;
const NOT_HELPED: &str = "no helper did a fair amount of the search";

fn busy_processes(output: &Output) -> usize {
    output.stderr.matches("rules: busy").count()
}

/// Asserts that the report is the same with one job, two, and more than there are cores. Returns that report if a
/// helper did a fair amount of the search.
fn report_if_helped(game: &Game, flags: &str) -> Option<Value> {
    let more_than_cores = std::thread::available_parallelism().unwrap().get() + 3;
    let [alone, shared @ ..] =
        [1, 2, more_than_cores].map(|jobs| game.validate(&format!("--allow-run --format json --jobs {jobs} {flags}")));
    for output in &shared {
        assert_eq!((output.code, &output.stdout), (alone.code, &alone.stdout));
    }
    let was_helped = shared.iter().any(|output| busy_processes(output) > busy_processes(&alone));
    was_helped.then(|| alone.json())
}

/// Asserts that helpers join and change nothing in the report, and returns that report.
fn assert_same_with_helpers(game: &Game, flags: &str) -> Value {
    (0..TRIES).find_map(|_| report_if_helped(game, flags)).expect(NOT_HELPED)
}

/// Asserts the same of a cube whose side grows with each try, since a fast runtime can finish a small cube before a
/// helper is of use.
pub(super) fn assert_same_with_helpers_from_side(first_side: u32, cube_of_side: impl Fn(u32) -> Game) -> Value {
    let sides = std::iter::successors(Some(first_side), |side| Some(side * 5 / 4));
    sides.take(TRIES).find_map(|side| report_if_helped(&cube_of_side(side), "")).expect(NOT_HELPED)
}

fn cube(module: &str, level: &str) -> Game {
    let rules = std::fs::read(crate::game::project("tests/rules/cube.mjs")).unwrap();
    with_module("rules.mjs", &format!("{ON_CUBE}{module}"), &format!("[{level}]")).with("cube.mjs", rules)
}

fn status(report: &Value) -> &Value {
    &report["levels"][0]["status"]
}

#[test]
fn unequal_and_free_moves_get_the_same_solution() {
    let with_free_moves = |side: u32, free_every: u32| {
        let level = json!({"side": side, "freeEvery": free_every, "milliseconds": 0.05});
        cube("export const { moves, key } = cube;", &level.to_string())
    };
    let flags = "--par-policy solvable";
    assert_eq!(status(&assert_same_with_helpers(&with_free_moves(40, 1000), flags)), "ok");
    // Frequent free moves leave little work to share, so a helper may or may not be of use here.
    assert_eq!(status(&same_report(&with_free_moves(30, 3), flags)), "ok");
}

#[test]
fn a_lower_bound_gets_the_same_work() {
    let bound = "export const lowerBound = ({ cell }) => (cell % 7) * Math.floor((side - 1 - cell / side / side) / 6);";
    let game = cube(&format!("export const {{ moves, key }} = cube;\n{bound}"), LEVEL);
    assert_eq!(status(&assert_same_with_helpers(&game, "")), "ok");
}

#[test]
fn a_budget_ends_at_the_same_bounds() {
    let report = assert_same_with_helpers(&cube("export const { moves, key } = cube;", LEVEL), "--budget 65000");
    assert_eq!(column(&report, "limit"), ["budget"]);
    assert_eq!(column(&report, "upper_bound"), ["87"]);
}

#[test]
fn a_count_and_a_search_for_dead_ends_get_the_same_answers() {
    let game = cube("export const { moves, key } = cube;", LEVEL);
    let report = assert_same_with_helpers(&game, "--count-solutions --dead-ends forbid");
    assert_eq!((status(&report), &report["levels"][0]["solutions"]), (&json!("ok"), &json!(1_u64 << 53)));
}

#[test]
fn a_program_that_knows_only_the_protocol_gets_helpers() {
    let game = Game::copy_of("tests/rules").with("levels.json", format!("[{LEVEL}]"));
    game.write("graph.mjs", game.read("cube.mjs"));
    game.write("pargate.toml", "rules-command = ['node', 'graph_command.mjs']");
    assert_eq!(status(&assert_same_with_helpers(&game, "")), "ok");
}

#[test]
fn a_failure_is_reported_after_the_same_moves() {
    let module = "export const key = cube.key;
        export const moves = (state, level) => (state.cell === side ** 3 - 20 ? null : cube.moves(state, level));";
    let report = assert_same_with_helpers(&cube(module, LEVEL), "");
    assert_eq!(report["errors"][0]["code"], "rules-failed");
}

/// Returns the JSON report, which must be the same with one job and with four.
fn same_report(game: &Game, flags: &str) -> Value {
    let [alone, shared] = [1, 4].map(|jobs| game.report(&format!("--allow-run --jobs {jobs} {flags}")));
    assert_eq!(alone, shared);
    alone
}

#[test]
fn keys_that_only_hold_in_one_process_are_never_compared_with_those_of_another() {
    let numbered = "const numbers = new Map();
        export const moves = cube.moves;
        export const key = ({ cell }) => String(numbers.get(cell) ?? numbers.set(cell, numbers.size).size - 1);";
    assert_eq!(status(&same_report(&cube(numbered, LEVEL), "")), "ok");
    // The default key numbers each symbol as it is met.
    let symbols = "const floors = Array.from({ length: side }, () => Symbol());
        const onFloor = (cell) => ({ cell: cell % side ** 2, floor: floors[Math.floor(cell / side ** 2)] });
        const plain = ({ cell, floor }) => ({ cell: cell + side ** 2 * floors.indexOf(floor), copy: 0 });
        export const start = () => onFloor(0);
        export const moves = (state, level) => cube.moves(plain(state), level).map(([name, next]) => [name, onFloor(next.cell)]);
        export const won = (state, level) => cube.won(plain(state), level);";
    let game = cube("", LEVEL);
    game.write("rules.mjs", format!("import * as cube from './cube.mjs';\nconst side = 30;\n{symbols}"));
    assert_eq!(status(&same_report(&game, "")), "ok");
}

#[test]
fn the_memory_of_helpers_never_costs_a_level_its_verdict() {
    let game = cube("export const { moves, key } = cube, ballast = Buffer.alloc(200 << 20, 1);", LEVEL);
    assert_eq!(status(&same_report(&game, "--max-memory 480M")), "ok");
}
