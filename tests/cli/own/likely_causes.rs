//! Tests that a mistake in a module or in its files is named, with its cure, and once for all the levels.

use insta::assert_snapshot;

use super::{COUNTING, counting, results, with_module};

const THREE_LEVELS: &str = r#"[{"par": 1, "goal": 2}, {"par": 2, "goal": 4}, {"par": 4, "goal": 10}]"#;

#[test]
fn structured_clone_on_a_class_points_to_step() {
    let source = "class Counter { total = 1; press() { this.total += 1; } }
export const start = () => ({ counter: new Counter() }), won = () => false;
export function moves(state) { const next = structuredClone(state); next.counter.press(); return [['add', next]]; }";
    assert_snapshot!(with_module("rules.mjs", source, THREE_LEVELS).validate("--allow-run"));
}

#[test]
fn an_index_beside_the_levels_gets_one_message_that_suggests_exclude() {
    let index = (1..=39).map(|number| format!(r#"{{"id": "level-{number}", "par": 3}}"#));
    let game = with_module("rules.mjs", COUNTING, "")
        .with("pargate.toml", "rules = 'rules.mjs'\nfiles = ['levels']")
        .with("levels/index.json", format!("[\n{}\n]", Vec::from_iter(index).join(",\n")))
        .with("levels/world.json", THREE_LEVELS);
    assert_snapshot!(game.validate("--allow-run"));
}

#[test]
fn a_level_that_code_builds_is_named_by_its_module_and_has_no_line() {
    let levels = "export const levels = () => [{ id: 'ten', par: 5, goal: 10 }, { id: 'ten', par: 1, goal: 2 }];";
    let game = with_module("rules.mjs", &format!("{COUNTING}{levels}"), "").with("pargate.toml", "rules = 'rules.mjs'");
    std::fs::remove_file(game.path("levels.json")).unwrap();
    assert_snapshot!(game.validate("--allow-run"));
    let report = game.report("--allow-run");
    assert_eq!(report["levels"][1]["findings"][0]["column"], 1);
    assert!(
        game.validate("--allow-run --format github").stdout.contains("::error file=rules.mjs,title=par-mismatch::")
    );
}

#[test]
fn a_repeated_level_is_a_duplicate_whatever_its_id_and_name() {
    let levels = r#"[{"id": "a", "name": "A", "par": 4, "goal": 10}, {"goal": 10, "par": 4, "id": "b", "title": "B"},
        {"id": "c", "par": 4, "goal": 9}]"#;
    let output = counting(levels).validate("--allow-run");
    assert!(output.code == 0 && output.stdout.matches("warning[").count() == 1, "{output}");
    assert!(output.stdout.contains("warning[duplicate-level]: level `b` (B): it repeats level `a`\n"), "{output}");
    // These levels hold no data, so the rules must know them by their ids.
    let by_id = "export const start = () => 0, moves = (n) => [['up', n + 1]], won = (n) => n === 1;";
    let game = with_module("rules.mjs", by_id, r#"[{"id": "a", "par": 1}, {"id": "b", "par": 1}]"#);
    assert!(game.validate("--allow-run").stdout.starts_with("2 levels ok"));
}

#[test]
fn a_game_in_globals_without_replay_is_told_so() {
    let source = "let total; export const start = (level) => ((total = 1), level), inputs = ['add'];
        export const step = () => void (total += 1), won = () => false;";
    let output = with_module("rules.mjs", source, THREE_LEVELS).validate("--allow-run");
    assert_eq!(output.stdout.matches("as in globals, that the rules have `step`, `replay`").count(), 1, "{output}");
}

#[test]
fn half_a_step_module_names_the_other_half() {
    for (exports, says) in [
        ("inputs = ['a']", "`inputs` without `step(state, input)`"),
        ("step = () => {}", "`step` without `inputs`"),
        ("inputs = ['a'], step = () => {}, replay = true", "`replay` without `key`"),
        ("inputs = ['a'], step = () => {}, replay = 1", "`replay` must be true or false"),
    ] {
        let source = format!("export const start = () => [0], won = () => false, {exports};");
        let found = results(&with_module("rules.mjs", &source, THREE_LEVELS), "");
        assert!(found.len() == 1 && found[0].contains(says), "{found:?}");
    }
}

#[test]
fn a_module_with_moves_may_have_helpers_named_step_inputs_copy_and_replay() {
    let helpers = "export const step = 1, inputs = 2, copy = 3, replay = true;";
    assert_eq!(results(&with_module("rules.mjs", &format!("{COUNTING}{helpers}"), THREE_LEVELS), "").len(), 3);
}

#[test]
fn a_modules_own_copy_is_used_and_checked() {
    let game = |copy: &str| {
        let source = format!(
            "class Count {{ #total; constructor(total) {{ this.#total = total; }} get total() {{ return this.#total; }} }}
             export const start = () => ({{ box: {{ count: new Count(1) }} }}), inputs = ['add', 'double'];
             export const key = ({{ box }}) => String(box.count.total), copy = {copy};
             export const won = ({{ box }}, level) => box.count.total === level.goal;
             export function step({{ box }}, input) {{
               box.count = new Count(input === 'add' ? box.count.total + 1 : box.count.total * 2);
             }}"
        );
        results(&with_module("rules.mjs", &source, r#"[{"par": 4, "goal": 10}]"#), "")
    };
    assert_eq!(game("({ box }) => ({ box: { ...box } })"), ["1 ok 4"]);
    assert!(game("(state) => ({ ...state })")[1].contains("shares a part with the original"));
}

#[test]
fn the_default_copy_keeps_every_kind_of_container() {
    let source = "class Grid extends Array { fill1(index) { this[index] = 1; } }
        export function start() {
          const piece = { x: 0 }, bytes = new Uint8Array(4);
          const views = [bytes, new Uint8Array(bytes.buffer, 2)];
          return { byPiece: new Map([[piece, [0]]]), pieces: new Set([piece]), views, grid: Grid.of(0, 0, 0) };
        }
        export const inputs = ['go'];
        export function step({ byPiece, pieces: [piece], views, grid }) {
          grid.fill1(piece.x++);
          byPiece.get(piece)[0] += 1;
          views[1][0] += 1;
        }
        export const won = ({ byPiece, views, grid }) => [...byPiece.values()][0][0] + views[0][2] + grid[2] === 7;";
    assert_eq!(results(&with_module("rules.mjs", source, r#"[{"par": 3}]"#), ""), ["1 ok 3"]);
}
