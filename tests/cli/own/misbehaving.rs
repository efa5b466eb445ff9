//! Tests of rules modules that break their contract. The affected level must get an error instead of a verdict.

use insta::assert_snapshot;

use super::{results, with_module};
use crate::game::Game;

/// The level `bad` triggers the module's bug, and the level `good` must still be checked.
const LEVELS: &str = r#"[{"id": "bad", "par": 3, "bad": true}, {"id": "good", "par": 3}]"#;

/// Returns a JavaScript game that counts from 0 to 3. `change` holds object members that replace its functions for
/// the level `bad`. They may use `plain`, the correct functions, and `calls`, a counter.
fn node(change: &str) -> Game {
    let source = format!(
        "const plain = {{ start: () => ({{ n: 0 }}), moves: (s) => [['up', {{ n: s.n + 1 }}]], won: (s) => s.n === 3,
           key: (s) => String(s.n), lowerBound: () => 0, draw: () => [] }};
         let calls = 0;
         const bad = {{ ...plain, {change} }};
         const choose = (name) => (...given) => (given.at(-1).bad ? bad : plain)[name](...given);
         export default Object.fromEntries(Object.keys(plain).map((name) => [name, choose(name)]));"
    );
    with_module("rules.mjs", &source, LEVELS)
}

/// Returns the game of [`node`] in Python. A state is a list of one number, and `change` is the body of a subclass of
/// `Plain`.
fn python(change: &str) -> Game {
    let source = format!(
        "import os, sys\ncalls = []\nclass Plain:\n start = lambda _: [0]\n moves = lambda s: [('up', [s[0] + 1])]\n \
         won = lambda s: s[0] == 3\n key = lambda s: str(s[0])\n lower_bound = lambda s: 0\n draw = lambda s: []\n\
         class Bad(Plain):\n {}\n\
         def choose(name):\n return lambda s, level: getattr(Bad if 'bad' in level else Plain, name)(s)\n\
         start = lambda level: choose('start')(level, level)\n\
         moves, won, key, lower_bound, draw = map(choose, ['moves', 'won', 'key', 'lower_bound', 'draw'])\n",
        change.replace('\n', "\n ")
    );
    with_module("rules.py", &source, LEVELS)
}

/// Asserts that the level `bad` gets an error that contains `says`, and that the level `good` passes.
fn assert_fails(game: &Game, says: &str) {
    let found = results(game, "--jobs 1");
    assert_eq!(found[..2], ["bad undecided null", "good ok 3"], "{says}: {found:?}");
    assert!(found[2].starts_with("level `bad`: the rules failed ") && found[2].contains(says), "{says}: {found:?}");
    game.assert_gate("--allow-run", 2, "bad undecided null, good ok 3, rules-failed@1");
}

#[test]
fn what_a_module_prints_goes_to_stderr_as_text() {
    let in_node = node(
        "moves: (s) => { console.log('::error::a'); console.error('b\\x1B[31m'); process.stdout.write('c'.repeat(200_000));
           return plain.moves(s); }",
    );
    let in_python = python(
        "def moves(s):\n print('::error::a'); print('b\\x1B[31m', file=sys.stderr); os.write(1, b'c' * 60_000)\n \
         return Plain.moves(s)",
    );
    for game in [in_node, in_python] {
        let output = game.validate("--allow-run --format json");
        assert_eq!((output.code, &output.json()["summary"]["ok"]), (0, &2.into()));
        assert!(["rules: ::error::a\n", "rules: b␛[31m\n", "ccc"].iter().all(|text| output.stderr.contains(text)));
        assert!(output.stderr.lines().all(|line| line.starts_with("rules: ")));
    }
}

#[test]
fn a_throw_shows_the_level_the_moves_and_the_stack() {
    let source = "export const start = () => 0;\nconst step = (n) => (n === 2 ? null.next : n + 1);\n\
        export const moves = (n) => [['up', step(n)]];\nexport const won = (n, level) => n === level.par;\n\
        export const draw = (n) => [`::${n}`];";
    let game = with_module("rules.mjs", source, "[\n{\"id\": \"far\", \"par\": 3},\n{\"par\": 1}]");
    assert_snapshot!(game.validate("--allow-run"));

    let report = python("def moves(s):\n return [('up', [s[0] + 1 // (2 - s[0]) * 0 + 1])]").report("--allow-run");
    let error = &report["errors"][0];
    assert_eq!((&error["code"], &error["level"]), (&"rules-failed".into(), &"bad".into()));
    assert!(error["message"].as_str().unwrap().contains("after `up up`: ZeroDivisionError"));
    assert!(error["stack"].to_string().contains("rules.py") && !error["stack"].to_string().contains("pargate_host"));
}

#[test]
fn a_throw_in_start_makes_the_level_invalid() {
    for game in
        [node("start() { throw new Error('no board'); }"), python("def start(_):\n raise ValueError('no board')")]
    {
        assert_eq!(results(&game, ""), ["bad invalid null rules-refused", "good ok 3"]);
        let output = game.validate("--allow-run");
        assert!(output.code == 1 && output.stdout.contains("no board") && output.stdout.contains("the fault is at "));
    }
}

#[test]
fn an_exit_or_a_crash_is_traced_to_the_state_that_caused_it() {
    let wide = "[['up', { n: s.n + 1 }], ['a', { n: s.n + 10 }], ['b', { n: s.n + 100 }]]";
    let dies = |death: &str| node(&format!("moves: (s) => (s.n === 110 ? {death} : {wide})"));
    assert_fails(&dies("process.exit(0)"), "after `a b`: the module ended its process with the status 0");
    assert_fails(&dies("process.kill(process.pid, 'SIGKILL')"), "after `a b`: its process ended without a reply");
    assert_fails(&node("start: () => process.exit(1)"), "at the start: the module ended its process");
    assert_fails(&python("start = lambda _: sys.exit(0)"), "at the start: the module ended its process");
    assert_fails(&python("won = lambda s: s[0] == 2 and os._exit(3)"), "after `up`: its process ended without a reply");
}

#[test]
fn a_return_value_of_the_wrong_type_is_reported() {
    for (change, says) in [
        ("start() {}", "`start` must return the first state"),
        ("moves() {}", "`moves` must return a list"),
        ("async moves() { return []; }", "returned Promise"),
        ("moves: (s) => ['up']", "a move must be"),
        ("moves: (s) => [[1, s]]", "a move must be"),
        ("moves: (s) => [['up', undefined]]", "a move must be"),
        ("moves: (s) => [['up', s, -1]]", "'up' costs -1"),
        ("moves: (s) => [['up', s, 0.5]]", "'up' costs 0.5"),
        ("moves: (s) => [...plain.moves(s), ['up', s]]", "two moves have the name \"up\""),
        ("won() {}", "`won` must return true or false"),
        ("won: async () => false", "`won` must return true or false"),
        ("key: (s) => s", "`key` must return a string"),
        ("lowerBound: () => NaN", "`lowerBound` must return a number"),
        ("draw: () => [1]", "`draw` must return a list of strings"),
        ("won() { throw 'words'; }", "at the start: words"),
    ] {
        assert_fails(&node(change), says);
    }
    for (change, says) in [
        ("start = lambda _: None", "`start` must return the first state"),
        ("moves = lambda s: {'up': s}", "`moves` must return a list"),
        ("moves = lambda s: ['up']", "a move must be"),
        ("moves = lambda s: [('up', None)]", "a move must be"),
        ("moves = lambda s: [('up', s, True)]", "'up' costs True"),
        ("won = lambda s: None", "`won` must return True or False"),
        ("key = lambda s: tuple(s)", "`key` must return a string"),
        ("lower_bound = lambda s: None", "`lower_bound` must return a number"),
        ("draw = lambda s: 1", "`draw` must return a list of strings"),
    ] {
        assert_fails(&python(change), says);
    }
}

#[test]
fn a_mutated_state_is_reported() {
    for game in [
        node("moves(s) { s.n += 1; return [['up', s]]; }"),
        node("moves(s) { s.n += 1; return [['up', { ...s }]]; }"),
        node("*moves(s) { s.n += 1; yield ['up', s]; s.n -= 1; }"),
        node("moves(s) { s.n += 1; const all = [['up', s]]; s.n -= 1; return all; }"),
        node("moves(s) { const all = plain.moves(s); s.n += 3; all.push(['jump', s]); s.n -= 3; return all; }"),
        node(
            "start: () => ({ n: 0, set: new Set() }), key: (s) => `${s.n} ${[...s.set]}`,
             moves(s) { s.set.add(1); const next = { ...s, n: s.n + 1 }; s.set.delete(1); return [['up', next]]; }",
        ),
        python("def moves(s):\n s[0] += 1\n return [('up', s)]"),
        python("def moves(s):\n s[0] += 1\n yield 'up', s\n s[0] -= 1"),
        python("def moves(s):\n s[0] += 1\n every = [('up', s)]\n s[0] -= 1\n return every"),
    ] {
        assert_fails(&game, "a state was changed");
    }
    let undone = node("moves(s) { s.n += 1; const all = [['up', { ...s }]]; s.n -= 1; return all; }");
    let cloned = node("moves(s) { s.n += 1; const all = [['up', structuredClone(s)]]; s.n -= 1; return all; }");
    let copied = python("def moves(s):\n s[0] += 1\n every = [('up', s[:])]\n s[0] -= 1\n return every");
    let mutates_level = node("start(level) { const n = level.par - 3; level.par = 0; return { n }; }");
    for game in [undone, cloned, copied, mutates_level] {
        assert_eq!(results(&game, ""), ["bad ok 3", "good ok 3"]);
    }
    for stuck in [node("moves: (s) => [['stay', s]]"), python("moves = lambda s: [('stay', s)]")] {
        assert_eq!(results(&stuck, ""), ["bad unsolvable null", "good ok 3"]);
    }
}

#[test]
fn a_nondeterministic_answer_is_reported() {
    let differently = "answered differently the second time";
    assert_fails(&node("start: () => ({ n: calls++ })"), differently);
    assert_fails(&node("moves: (s) => (calls++ < 3 ? plain.moves(s) : [])"), differently);
    assert_fails(
        &node("moves: (s) => [...plain.moves(s), ...(calls++ ? [['jump', { n: 3 }]] : [])].slice(0, s.n ? 1 : 2)"),
        differently,
    );
    assert_fails(&node("moves: (s) => (calls++ ? plain.moves(s) : [])"), differently);
    let remembers =
        "def moves(s):\n is_new = s not in calls\n calls.append(s)\n return [('up', [(s[0] + 1) % 2])][:is_new]";
    // When the search returns to the start, that state has different moves, which looks like a key collision.
    assert_fails(&python(remembers), "has the same key as the one at the start");
    assert_fails(&python("def won(s):\n calls.append(1)\n return len(calls) == 4"), differently);
}

#[test]
fn a_key_that_merges_different_states_is_reported() {
    let key_collision = "has the same key as the one";
    assert_fails(&node("key: () => 'same', moves: (s) => [['up', { n: s.n + 1 }], ['far', { n: 3 }]]"), key_collision);
    assert_fails(&node("key: (s) => String(s.n === 2 ? 1 : s.n)"), key_collision);
    assert_fails(&python("key = lambda s: str(min(s[0], 2))"), key_collision);
    let turns = "start: () => ({ n: 0, k: 0 }), won: (s) => s.n === 3 || s.k === 2,
        moves: (s) => [['up', { ...s, n: s.n + 1 }], ['turn', { ...s, k: s.k + 1 }]]";
    assert_fails(&node(turns), key_collision);
    // These merged states behave alike for longer than a sampled comparison looks ahead, so only the audit's second
    // search finds the win.
    assert_fails(
        &node("key: (s) => String(s.n % 2), won: (s) => s.n === 9"),
        "won at a cost of 9, which the search had ruled out",
    );
}

#[test]
fn a_lower_bound_that_overestimates_is_reported() {
    assert_fails(
        &node("lowerBound: (s) => (s.n === 1 ? 3 : 0)"),
        "after `up`: the lower bound is 3, but a win costs only 2",
    );
    assert_fails(&python("lower_bound = lambda s: float('inf')"), "won at a cost of 3, which the search had ruled out");
    let hides_the_shortest = node(
        "moves: (s) => (s.n ? plain.moves(s) : [['up', { n: 1 }], ['round', { n: -3 }]]).filter(([, next]) => s.n >= 0 || next.n)
           .concat(s.n === -1 ? [['in', { n: 3 }]] : []),
         lowerBound: (s) => (s.n === 1 ? 50 : 0)",
    );
    assert_fails(&hides_the_shortest, "after `up up up`: the level is won at a cost of 3");
    assert_eq!(results(&hides_the_shortest, "--algorithm bfs"), ["bad ok 3", "good ok 3"]);

    hides_the_shortest.write("levels.json", r#"[{"par": 4, "bad": true, "solution": ["up", "up", "up"]}]"#);
    assert!(results(&hides_the_shortest, "")[1].contains("won at a cost of 3"));
}

/// Runs a module that holds `count` pairs of states. Returns for each pair `same` or `differ`, by their default keys,
/// or else the description of the value that the default key cannot serialize.
fn compare_default_keys(name: &str, module: &str, count: usize) -> Vec<String> {
    let levels: Vec<_> = (0..count).map(|pair| serde_json::json!({"par": 1, "pair": pair})).collect();
    let report = with_module(name, module, &serde_json::to_string(&levels).unwrap()).report("--allow-run");
    let says = |level: &serde_json::Value| match level["message"].as_str() {
        Some(message) if message.contains("same key") => "same".into(),
        Some(message) => message.rsplit("holds ").next().unwrap().split(':').next().unwrap().to_owned(),
        None => "differ".into(),
    };
    report["levels"].as_array().unwrap().iter().map(says).collect()
}

#[test]
fn the_default_key_covers_the_whole_state_or_asks_for_a_custom_key() {
    let pairs = [
        ("{ a: 1, b: [2] }, { b: [2], a: 1 }", "same"),
        ("new Set([1, 2]), new Set([2, 1])", "same"),
        ("new Map([[1, 2], [3, 4]]), new Map([[3, 4], [1, 2]])", "same"),
        ("new Set([1]), new Set([2])", "differ"),
        ("new Map([[1, 2]]), new Map([[1, 3]])", "differ"),
        ("Uint8Array.of(1), Uint8Array.of(2)", "differ"),
        ("[NaN], [null]", "differ"),
        ("[undefined], [null]", "differ"),
        ("[1n], [1]", "differ"),
        ("['1,2'], ['1', '2']", "differ"),
        ("Object.assign([1], { at: 1 }), Object.assign([1], { at: 2 })", "differ"),
        ("Object.defineProperty({}, 'a', { value: 1 }), {}", "differ"),
        ("new (class A { x = 1 })(), new (class B { x = 1 })()", "differ"),
        ("{ f() {} }, {}", "a function at `f`"),
        ("new (class A { #x = 1; y = 1; get x() { return this.#x; } })(), {}", "a A with private fields"),
        ("new (class A extends Map { #x = 1; get x() { return this\n.#x; } })(), {}", "a A with private fields"),
        ("new (class A { x = 1; static row = 'P.#X' })(), {}", "differ"),
        ("Object.assign(Object.create({ f() {} }), { x: 1 }), {}", "differ"),
        ("[Symbol.for('a')], [Symbol.for('a')]", "same"),
        ("[Symbol('a')], [Symbol('a')]", "differ"),
        ("new WeakMap(), {}", "a WeakMap"),
        ("Object.create({ x: 1 }), {}", "an object that inherits from another"),
        ("((a) => (a.a = a))({}), ((a) => (a.a = a))({})", "same"),
        ("((a) => (a.a = { a }))({}), ((a) => (a.a = a))({})", "differ"),
        ("((a) => ((a.a = [a, 1]), a))({}), ((a) => ((a.a = [a, 2]), a))({})", "differ"),
    ];
    let module = format!(
        "const pairs = [{}];\nexport const start = (level) => pairs[level.pair][0];\n\
         export const moves = (_, level) => [['go', pairs[level.pair][1]]];\n\
         export const won = (state, level) => state === pairs[level.pair][1];",
        pairs.map(|(pair, _)| format!("[{pair}]")).join(",\n")
    );
    assert_eq!(compare_default_keys("rules.mjs", &module, pairs.len()), pairs.map(|(_, says)| says));

    let pairs = [
        ("{'a': 1, 'b': [2]}, {'b': [2], 'a': 1}", "same"),
        ("{8, 0}, {0, 8}", "same"),
        ("Box(1), Box(1)", "same"),
        ("Box(1), Box(2)", "differ"),
        ("Room(range(9)), Room(range(8, -1, -1))", "same"),
        ("Room(range(9)), Room(range(1, 10))", "differ"),
        ("{1: 0}, {'1': 0}", "differ"),
        ("collections.deque([1]), collections.deque([2])", "differ"),
        ("bytearray(b'a'), bytearray(b'b')", "differ"),
        ("array.array('b', [1]), array.array('b', [2])", "differ"),
        ("Color.RED, Color.BLUE", "differ"),
        ("[lambda: 1], []", "a function at `[0]`"),
        ("[(n for n in [])], []", "a generator at `[0]`"),
    ];
    let module = format!(
        "import array, collections, dataclasses, enum\nColor = enum.Enum('Color', 'RED BLUE')\n\
         @dataclasses.dataclass\nclass Box:\n at: int\nclass Piece:\n pass\nclass Room:\n \
         def __init__(self, places):\n  self.pieces = {{Piece() for _ in places}}\n  \
         for piece, at in zip(self.pieces, places):\n   piece.at, piece.room = at, self\npairs = [{}]\nstart = lambda level: pairs[level['pair']][0]\n\
         moves = lambda _, level: [('go', pairs[level['pair']][1])]\n\
         won = lambda state, level: state is pairs[level['pair']][1]\n",
        pairs.map(|(pair, _)| format!("({pair})")).join(",\n")
    );
    assert_eq!(compare_default_keys("rules.py", &module, pairs.len()), pairs.map(|(_, says)| says));
}

#[test]
fn a_key_need_not_be_unicode() {
    let game = node("key: (s) => String.fromCharCode(0xD800 + s.n, 0, 10)");
    assert_eq!(results(&game, ""), ["bad ok 3", "good ok 3"]);
}
