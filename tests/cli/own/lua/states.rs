//! Tests of the keys and the copies of Lua's states.

use super::{assert_fails, assert_passes, game, results};

#[test]
#[ignore = "it needs Lua"]
fn the_default_key_tells_apart_all_states_that_differ() {
    // A pair that shared a key would make the move between them no move, and the level unsolvable.
    let pairs = [
        "false, true",
        "1, '1'",
        "0.1 + 0.2, 0.3",
        "2 ^ 53, 2 ^ 53 + 2",
        r"'\254', '\255'",
        r"'\0', '\n'",
        "{ [1] = 1 }, { ['1'] = 1 }",
        "{ 1, nil, 2 }, { 1, 2 }",
        "{ 'a,b' }, { 'a', 'b' }",
        "{ [true] = 1 }, { [false] = 1 }",
        "{ [{ 1 }] = 1 }, { [{ 2 }] = 1 }",
        "WALL, FLOOR",
        "print, type",
        "setmetatable({}, WALL), setmetatable({}, FLOOR)",
        "setmetatable({}, { __index = { 1 } }), setmetatable({}, { __index = { 2 } })",
        "ring(1), ring(2)",
        "chain(300), chain(301)",
    ];
    let makers = pairs.map(|pair| format!("function() return {pair} end")).join(",\n");
    let code = format!(
        "local WALL, FLOOR = {{}}, {{}}
         local function ring(n) local node = {{ n }} node.next = {{ next = node }} return node end
         local function chain(n) return n > 0 and {{ chain(n - 1) }} end
         local PAIRS = {{ {makers} }}
         local is_second = setmetatable({{}}, {{ __mode = 'k' }})
         function rules.start(level) return {{ (PAIRS[level.pair]()) }} end
         function rules.moves(_, level)
           local second = {{ (select(2, PAIRS[level.pair]())) }}
           is_second[second] = true
           return {{ {{ 'go', second }} }}
         end
         function rules.won(state) return is_second[state] or false end"
    );
    let numbers = 1..=pairs.len();
    let levels = Vec::from_iter(numbers.clone().map(|pair| serde_json::json!({"par": 1, "pair": pair})));
    let found = results(&game(&code).with("levels.json", serde_json::to_string(&levels).unwrap()), "");
    assert_eq!(found, Vec::from_iter(numbers.map(|id| format!("{id} ok 1"))));
}

#[test]
#[ignore = "it needs Lua"]
fn pargate_key_serializes_its_arguments() {
    assert_passes(&game(
        "local key = require('pargate').key
         assert(key(1, 23) ~= key(12, 3) and key(nil, 1) ~= key(1) and key({ a = 1, b = 2 }) == key({ b = 2, a = 1 }))
         function rules.key(state) return key(state) end",
    ));
    let closure = game("function rules.key() return require('pargate').key(1, { on_hit = function() end }) end");
    assert_fails(&closure, &["`pargate.key` cannot show a function at `[2].on_hit`"]);
    assert_passes(&game("assert(require('pargate') == 7)").with("pargate.lua", "return 7"));
}

#[test]
#[ignore = "it needs Lua"]
fn false_is_a_state_and_a_key_may_hold_any_bytes() {
    assert_passes(&game(
        r"function rules.start() return 2 end
          function rules.moves(state) return { { 'é', state == 2 and 1 or state ~= 1 } } end
          function rules.won(state) return state == true end
          function rules.key(state) return ({ '\255', '\254', [false] = '\0', [true] = '\n' })[state] end",
    ));
}

#[test]
#[ignore = "it needs Lua"]
fn instances_of_each_kind_of_class_are_copied_and_keyed() {
    let constructors = [
        // The class is the metatable, as in classic and hump.class.
        "Class.__index = Class; local function new() return setmetatable({}, Class) end",
        // Each instance has a metatable of its own.
        "local function new() return setmetatable({}, { __index = Class }) end",
        // The methods are kept in the instance, as by a mixin.
        "local function new() return { add = Class.add } end",
        // The instance has a field with its class, which may change, as in middleclass.
        "Class.__index = Class
         local Outer = { __instanceDict = Class, made = 0 }
         local function new() Outer.made = Outer.made + 1 return setmetatable({ class = Outer }, Class) end",
        // The data is behind a proxy.
        "local function new()
           local data = setmetatable({}, { __index = Class })
           return setmetatable({}, { __index = data, __newindex = data })
         end",
        // The class is first required during play.
        "local function new() return setmetatable({ add = require('late').add }, require('late')) end",
    ];
    let class = "local Class = {} function Class:add() self.n = self.n + 1 end";
    for constructor in constructors {
        let game = game(&format!(
            "{class} {constructor}
             function rules.start() local piece = new() piece.n = 0 return {{ piece, set = {{ [piece] = true }} }} end
             function rules.step(state) next(state.set):add() end
             function rules.won(state) return state[1].n == 3 end"
        ));
        assert_passes(&game.with("late.lua", format!("{class} return Class")));
    }
}

#[test]
#[ignore = "it needs Lua"]
fn a_constant_that_is_first_made_during_play_keeps_its_identity() {
    assert_passes(&game(
        "local cache = {}
         local function kind(name) cache[name] = cache[name] or {} return cache[name] end
         function rules.step(state)
           if state.n == 1 then state.held = kind('lamp') end
           if state.n < 2 or state.held == kind('lamp') then state.n = state.n + 1 end
         end",
    ));
}

#[test]
#[ignore = "it needs Lua"]
fn a_game_that_is_one_table_or_has_its_own_copy_is_played() {
    assert_passes(&game(
        "local Game = { score = {} }
         function Game:move() self.score.n = self.score.n + 1 end
         function Game:is_won() return self.score.n == 3 end
         function rules.start() Game.score.n = 0 return Game end
         rules.step, rules.won = Game.move, Game.is_won",
    ));
    assert_passes(&game(
        "local SIZE = { 3 }
         function rules.start() return { n = 0, size = SIZE } end
         function rules.copy(state) return { n = state.n, size = { state.size[1] } } end",
    ));
}

#[test]
#[ignore = "it needs Lua"]
fn the_order_of_pairs_changes_neither_the_solution_nor_the_work() {
    let game = game(
        "local LAMPS = { red = 1, green = 1, blue = 1, white = 1, amber = 1, pink = 1 }
         function rules.start() return { lit = {} } end
         rules.inputs = {}
         for name in next, LAMPS do table.insert(rules.inputs, name) end
         function rules.step(state, name) state.lit[name] = not state.lit[name] or nil end
         function rules.won(state) return state.lit.red and state.lit.pink and state.lit.amber or false end
         function rules.key(state) local key = '' for name in pairs(state.lit) do key = key .. name end return key end",
    );
    let report = game.report("--allow-run");
    assert_eq!(report["levels"][0]["solution"], "amber pink red", "{report}");
    assert_eq!(report, game.report("--allow-run"));
}

#[test]
#[ignore = "it needs Lua"]
fn play_that_depends_on_the_order_of_pairs_gets_no_verdict() {
    let last = "local size for _, value in pairs({ a = 3, b = 1 }) do size = value end";
    let add = "state.n = state.n + size end";
    for code in [format!("function rules.step(state) {last} {add}"), format!("{last} function rules.step(state) {add}")]
    {
        assert_fails(&game(&code), &["depends on the order of `pairs`", "`ipairs`"]);
    }
}

#[test]
#[ignore = "it needs Lua"]
fn pairs_keeps_the_promises_of_the_real_one() {
    assert_passes(&game(
        "local set, count = { 10, 20, a = 1, b = 2, [0] = 3, [{}] = 4 }, 0
         local iterate, owner = pairs(set)
         assert(iterate(owner) == 1 and iterate(owner) == 1 and iterate(owner, 1) == 2 and iterate({}) == nil)
         for _ in pairs(set) do
           count = count + 1
           for key in pairs(set) do set[key] = nil end
         end
         assert(count == 1 and next(set) == nil and not pcall(pairs, nil))",
    ));
}
