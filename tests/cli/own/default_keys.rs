//! Tests that the default key tells apart all states that differ, and no others.

use super::{results, with_module};

#[test]
fn classes_of_the_same_name_from_two_modules_differ() {
    let rules = "import * as walk from './walk.mjs';
        import * as skate from './skate.mjs';
        export const start = () => ({ boots: new walk.Boots() });
        export const moves = () => [['change', { boots: new skate.Boots() }]];
        export const won = ({ boots }) => boots.glides();";
    let class = |glides| format!("export class Boots {{ size = 9; glides() {{ return {glides}; }} }}");
    let game = with_module("rules.mjs", rules, r#"[{"par": 1}]"#);
    assert_eq!(results(&game.with("walk.mjs", class(false)).with("skate.mjs", class(true)), ""), ["1 ok 1"]);

    for (class, instance) in
        [("class Boots: pass", "Boots()"), ("import enum\nclass Boots(enum.Enum): A = 1", "Boots.A")]
    {
        let rules = format!(
            "import skate, walk\nstart = lambda _: [walk.{instance}]\nmoves = lambda _: [('change', [skate.{instance}])]\n\
             won = lambda state: isinstance(state[0], skate.Boots)"
        );
        let game = with_module("rules.py", &rules, r#"[{"par": 1}]"#).with("walk.py", class).with("skate.py", class);
        assert_eq!(results(&game, ""), ["1 ok 1"], "{class}");
    }
}

/// The first state has a part that occurs twice. Eight switches have 256 positions, and 40,320 orders.
#[test]
fn the_order_of_a_map_does_not_count_after_a_start_that_is_no_tree() {
    let javascript = "export function start() { const here = [0]; return { here, home: here, pressed: new Map() }; }
        export const inputs = [...'abcdefgh'];
        export function step(state, input) { state.here = [1]; state.pressed.set(input, [true]); }
        export const won = ({ pressed }) => pressed.size === 8;";
    let python = "def start(_):\n here = [0]\n return {'here': here, 'home': here, 'pressed': {}}\n\
        inputs = list('abcdefgh')\n\
        def step(state, name):\n state['here'] = [1]\n state['pressed'][name] = [True]\n\
        won = lambda state: len(state['pressed']) == 8";
    for (name, rules) in [("rules.mjs", javascript), ("rules.py", python)] {
        assert_eq!(results(&with_module(name, rules, r#"[{"par": 8}]"#), "--budget 5000"), ["1 ok 8"], "{name}");
    }
}

#[test]
fn a_part_that_grows_or_changes_its_kind_does_not_hide_the_parts_after_it() {
    let rules =
        "const values = [[], [0], [0, 0], [[0]], 0, -0, '0', null, {}, { a: 0 }, new Set([0]), new Uint8Array(1), NaN];
        export const start = () => ({ a: [0], b: [0], c: 0 });
        const replacing = (state, name) => values.map((value, index) => [name + index, { ...state, [name]: value }]);
        export const moves = (state) => [...'abc'].flatMap((name) => replacing(state, name));
        export const won = () => false;";
    let report = with_module("rules.mjs", rules, "[{\"par\": 1}]").report("--allow-run");
    let level = &report["levels"][0];
    assert_eq!((&level["status"], &level["work"]), (&"unsolvable".into(), &(13_u32.pow(3) * 39).into()));
}
