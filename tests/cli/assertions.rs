//! `requires`, `max-solutions` and `dead-ends`: their settings, their verdicts and their reports. These need `node`.

use serde_json::{Value, json};

use crate::game::{Game, THREE_STEPS, TOO_HARD, column, files_in};

/// Either box can go first, so this has two solutions of 3 moves. No push can go wrong.
pub const TWO_ORDERS: &str = "#######|#.$@$.#|#######";
/// This has one solution, and no dead end.
const ONE_PUSH: &str = "#####|#@$.#|#####";
/// The four tiles can turn either way round, in 6 moves.
pub const HALF_TURN: &str = "_ 3|2 1";

/// Returns a game with the shared cases' rules: walk from `S` to `E`, where a door `D` needs the key `k`, and a pit `o`
/// has no way out. It has these settings and this levels.json.
pub fn maze(settings: &str, levels: &str) -> Game {
    let game = Game::copy_of("tests/cases/assertions/pit");
    let draw = r#"export const draw = ({ x, y }, { rows }) =>
        rows.with(y, rows[y].slice(0, x) + "@" + rows[y].slice(x + 1));"#;
    let rules = game.read("rules.mjs") + draw;
    game.with("rules.mjs", rules)
        .with("pargate.toml", format!("rules = 'rules.mjs'\n{settings}"))
        .with("levels.json", levels)
}

pub const MAZES: &str = r#"[
{"id": "door", "par": 7, "rows": ["k.S.DE"]},
{"id": "round", "par": 4, "rows": ["Sk.DE", "....."]},
{"id": "pit", "par": 3, "rows": ["S..", "o.E"]}
]"#;

fn boards(settings: &str) -> Game {
    let levels = [(r#""id": "shed", "par": 3"#, THREE_STEPS), (r#""id": "orders", "par": 3"#, TWO_ORDERS)];
    Game::with_levels(&[levels[0], levels[1], (r#""id": "turn", "par": 6"#, HALF_TURN)]).with("pargate.toml", settings)
}

fn first_finding(game: &Game, arguments: &str) -> Value {
    game.report(arguments)["levels"][0]["findings"][0].clone()
}

#[test]
fn each_witness_is_listed_and_drawn() {
    let game = maze("requires = ['door']\nmax-solutions = 1\ndead-ends = 'forbid'", MAZES);
    insta::assert_snapshot!("own_rules", game.validate("--allow-run"));
    insta::assert_snapshot!("boards", boards("max-solutions = 1\ndead-ends = 'forbid'").validate(""));
}

#[test]
fn json_has_each_witness_as_a_list_of_moves() {
    let game = maze("", MAZES);
    let bypass = first_finding(&game, "--allow-run --level round --requires door");
    assert_eq!([&bypass["code"], &bypass["severity"], &bypass["mechanic"]], ["bypass", "error", "door"]);
    assert_eq!(bypass["moves"], json!(["d", "r", "r", "r", "r", "u"]));
    assert_eq!(first_finding(&game, "--allow-run --level pit --dead-ends forbid")["moves"], json!(["d"]));

    let report = boards("max-solutions = 1").report("--level orders");
    assert_eq!(report["summary"]["assertion-failed"], 1);
    assert_eq!(report["levels"][0]["solution"], "RlL");
    assert_eq!(report["levels"][0]["findings"][0]["moves"], json!(["L", "r", "R"]));
}

#[test]
fn every_format_shows_the_witness() {
    let game = boards("dead-ends = 'forbid'");
    let annotation = game.validate("--format github").stdout.lines().next().unwrap().to_owned();
    assert!(annotation.starts_with("::error file=levels.json,") && annotation.contains("title=dead-end::"));
    assert!(annotation.contains("a shortest way there: ") && annotation.contains("%0A| #######    #######"));
    let junit = game.validate("--format junit").stdout;
    assert!(junit.contains(r#"failures="1""#) && junit.contains(r#"type="dead-end""#), "{junit}");
    assert!(game.validate("--format markdown").stdout.contains("| assertion-failed | 3 | 3 |"));
}

#[test]
fn a_saved_report_of_a_broken_assertion_is_not_read_as_levels() {
    let game = Game::with_levels(&[(r#""par": 3"#, TWO_ORDERS)]);
    assert_eq!(game.validate("--max-solutions 1 --report human=report.txt").code, 1);
    game.assert_gate(". --report human=report.txt", 0, "1 ok 3");
}

#[test]
fn a_stronger_table_or_a_flag_replaces_an_assertion() {
    let top = "max-solutions = 1\ndead-ends = 'Forbid'\n";
    let all_broken = "shed assertion-failed 3 dead-end, orders assertion-failed 3 many-solutions, \
                      turn assertion-failed 6 many-solutions";
    boards(top).assert_gate("", 1, all_broken);
    let exempt = "level.shed.dead-ends = 'allow'\nlevel.orders.max-solutions = 'any'\nlevel.turn.max-solutions = 2";
    let game = boards(&format!("{top}{exempt}"));
    game.assert_gate("", 0, "shed ok 3, orders ok 3, turn ok 6");
    assert!(game.validate("").stdout.contains("; max-solutions on 2, dead-ends on 2)"));
    game.assert_gate("--max-solutions 1 --dead-ends forbid", 1, all_broken);

    let game = maze("requires = ['door']\nlevel.round.requires = []\nlevel.pit.requires = []", MAZES);
    game.assert_gate("--allow-run", 0, "door ok 7, round ok 4, pit ok 3");
}

#[test]
fn a_bad_value_is_an_error_at_its_line() {
    for setting in
        ["max-solutions = 0", "max-solutions = 'many'", "max-solutions = 1.5", "dead-ends = true", "requires = 3"]
    {
        boards(&format!("\n{setting}")).assert_gate("", 2, "bad-config@2");
    }
    boards("").validate("--max-solutions 9007199254740992").assert_usage_error("from 1 to 9007199254740991");
}

#[test]
fn a_level_lists_its_own_mechanics_in_any_format() {
    let listing = |value: &str| {
        let levels = format!(r#"[{{"par": 4, "rows": ["Sk.DE", "....."], "teaches": {value}}}]"#);
        maze("keys.requires = 'teaches'", &levels)
    };
    for value in [r#"["door"]"#, r#""door""#, r#"" door, door,""#] {
        listing(value).assert_gate("--allow-run", 1, "1 assertion-failed 4 bypass");
    }
    for value in ["[]", "null", r#""""#] {
        listing(value).assert_gate("--allow-run", 0, "1 ok 4");
    }
    for value in ["3", "true", r#"[["door"]]"#, r#"{"door": true}"#] {
        listing(value).assert_gate("--allow-run", 1, "1 invalid null bad-requires");
    }
    let files = [
        ("levels.txt", "Sk.DE\n.....\nPar: 4\nTeaches: door\n"),
        ("levels.yaml", "- {par: 4, rows: [Sk.DE, .....], Teaches: [door]}"),
        ("levels.js", "export const LEVELS = [{ par: 4, rows: ['Sk.DE', '.....'], teaches: ['door'] }];"),
    ];
    for (name, text) in files {
        listing("[]").with(name, text).assert_gate(&format!("--allow-run {name}"), 1, "1 assertion-failed 4 bypass");
    }
    let computed = "export const LEVELS = [{ par: 4, rows: ['Sk.DE', '.....'], teaches: [imported] }];";
    listing("[]").with("levels.js", computed).assert_gate("--allow-run levels.js", 2, "unread-level@1");
}

#[test]
fn a_label_that_reaches_no_level_is_not_ignored() {
    let check = |name: &str, text: &str, code, outcome: &str| {
        let rules =
            "export const start = () => 0, moves = () => [['go', 1]], won = (n) => n === 1, uses = () => 'ice';";
        let game = maze("keys.requires = 'teaches'", "").with("rules.mjs", rules).with(name, text);
        game.assert_gate(&format!("--allow-run {name}"), code, outcome);
    };
    let broken_then_ok = "1 assertion-failed 1 bypass, 2 ok 1";
    check("a.txt", "Teaches: door\n\n###\n#.#\nPar: 1\n\n###\n#,#\nPar: 1\n", 1, broken_then_ok);
    check("a.txt", "Teaches: door\n\n###\n#.#\nPar: 1\nTeaches: ice\n", 2, "1 ok 1, unread-level@1");
    check("a.txt", "###\n#.#\nPar: 1\n\nTeaches = door\n", 2, "1 ok 1, unread-level@5");
    check("a.csv", "par,1\nteaches,ice,door\n1,1\n1,2\n\npar,1\nteaches,ice\n1,1\n2,2\n", 1, broken_then_ok);
    check("a.csv", "1,1\n1,2\npar,1\nTeaches: door\n\n1,1\n2,2\npar,1\n", 1, broken_then_ok);
    check("a.csv", "1,1\n1,2\npar,1\n\nteaches,door\n", 2, "a ok 1, unread-level@5");
}

#[test]
fn mechanics_that_json_would_lose_are_read_from_a_built_level() {
    let node = "export const start = () => 0, moves = () => [['go', 1]], won = (n) => n === 1, uses = () => [];
        class Level { par = 1; get teaches() { return new Set(['door']); } }
        export const levels = () => [new Level(), { par: 1, teaches: () => [] }, { par: 1, id: 'plain' }];";
    let python = "import dataclasses, enum
start, moves, won, uses = lambda _: 0, lambda _: [('go', 1)], lambda n: n == 1, lambda *_: []
@dataclasses.dataclass
class Level:
    par: int = 1
    teaches = property(lambda _: {'door': 1}.keys())
levels = lambda: [Level(), {'par': 1, 'teaches': enum.Enum('M', 'DOOR').DOOR}, {'par': 1, 'id': 'plain'}]";
    for (name, rules) in [("rules.mjs", node), ("rules.py", python)] {
        let game =
            Game::new().with(name, rules).with("pargate.toml", format!("rules = '{name}'\nkeys.requires = 'teaches'"));
        game.assert_gate("--allow-run", 1, "1 assertion-failed 1 bypass, 2 invalid null bad-requires, plain ok 1");
    }
}

#[test]
fn a_requires_key_that_no_level_has_fails_the_whole_game_and_warns_a_part_of_it() {
    let game = maze("keys.requires = 'teachs'", MAZES);
    game.assert_gate("--allow-run", 2, "door ok 7, round ok 4, pit ok 3, bad-config@null");
    assert_eq!(game.report("--allow-run levels.json")["warnings"][0]["code"], "bad-config");
}

#[test]
fn a_known_wrong_par_excuses_no_assertion_and_is_not_fixed() {
    let game = maze("expect = 'par-mismatch'", r#"[{"par": 9, "rows": ["oS.E", "o...", "o..."]}]"#);
    game.assert_gate("--allow-run --max-solutions 1", 0, "1 par-mismatch 2");
    game.assert_gate("--allow-run --dead-ends forbid --fix", 1, "1 par-mismatch 2 dead-end");
    game.write("levels.json", game.read("levels.json").replace("o...", "....").replace("oS", ".S"));
    let open = game.validate("--allow-run --dead-ends forbid --budget 20");
    assert!(open.code == 3 && open.stdout.contains("error[undecided]: level `1`: it is not proved that"), "{open}");
}

#[test]
fn running_out_of_time_for_dead_ends_does_not_lose_the_par() {
    let rules = "export const start = () => 0, won = (n) => n === -1;
        export const moves = (n) => { while (n > 50); return [['on', n + 1], ['home', -1]]; };";
    let game = maze("dead-ends = 'forbid'", r#"[{"par": 9}]"#).with("rules.mjs", rules);
    game.assert_gate("--allow-run --timeout 3 --fix", 3, "1 undecided 1");
    assert_eq!(game.read("levels.json"), r#"[{"par": 1}]"#);
}

#[test]
fn running_out_of_time_for_a_count_does_not_lose_the_par() {
    // The bound makes the long way tie with the win, so only a count follows it to where the rules hang.
    let rules = "export const start = () => 0, won = (n) => n === -1, lowerBound = (n) => (n < 0 ? 0 : 9000 - n);
        export const moves = (n) => {
          while (n > 8000);
          return n === 0 ? [['home', -1, 9000], ['on', 1]] : [['on', n + 1]];
        };";
    let game = maze("", r#"[{"par": 9000}]"#).with("rules.mjs", rules);
    let report = game.report("--allow-run --timeout 5 --count-solutions");
    assert_eq!([column(&report, "status"), column(&report, "limit")], [["ok"], ["timeout"]]);
}

#[test]
fn a_dead_end_that_is_not_proved_the_nearest_says_so() {
    let game = Game::with_levels(&[(r#""id": "hall""#, TOO_HARD)]);
    let finding = first_finding(&game, "--par-policy solvable --algorithm any --budget 100000 --dead-ends forbid");
    assert_eq!(finding["nearest"], false);
    assert!(finding["message"].as_str().unwrap().ends_with("and perhaps sooner"));
}

#[test]
fn a_mechanic_is_only_called_misspelt_if_no_level_uses_it() {
    let help = |mechanic: &str| {
        let report = maze("", MAZES).report(&format!("--allow-run --requires {mechanic}"));
        report["levels"][2]["findings"][0]["help"].as_str().unwrap().to_owned()
    };
    assert!(help("door").starts_with("close that route"));
    assert!(help("dor").ends_with("check its spelling; they use `door`"));
}

#[test]
fn requires_is_an_error_under_the_built_in_rules_and_is_shown_once() {
    let game = boards("requires = ['ice']\nexpect = 'undecided'");
    let output = game.validate("");
    assert_eq!((output.code, output.stdout.matches("error[missing-uses]").count()), (2, 1), "{output}");
}

#[test]
fn an_assertion_that_a_limit_leaves_open_never_passes() {
    let rows = ["S", ".", ".", ".", ".", ".", ".", "."].map(|first| format!("{first}......."));
    let mut open_hall = json!([{"id": "hall", "par": 1, "rows": rows, "solution": "r"}]);
    open_hall[0]["rows"][0] = "SE......".into();
    let game = maze("budget = 50", &open_hall.to_string());
    game.assert_gate("--allow-run", 0, "hall ok 1");
    game.assert_gate("--allow-run --dead-ends forbid", 3, "hall undecided 1");
    game.assert_gate("--allow-run --dead-ends forbid --par-policy solvable", 3, "hall undecided null");
    game.assert_gate("--allow-run --dead-ends forbid --budget 1000", 0, "hall ok 1");
    insta::assert_snapshot!(game.validate("--allow-run --dead-ends forbid"));

    let game = Game::with_levels(&[(r#""id": "hall""#, TOO_HARD)]);
    let flags = "--par-policy solvable --algorithm any --budget 300000";
    game.assert_gate(&format!("{flags} --max-solutions 1"), 3, "hall undecided null");
    let report = game.report(&format!("{flags} --count-solutions"));
    assert_eq!([column(&report, "status"), column(&report, "solutions")], [["ok"], ["null"]]);
    assert_eq!(report["levels"][0]["findings"][0]["code"], "not-counted");
}

#[test]
fn a_level_that_passes_by_a_stored_solution_still_has_its_assertions_proved() {
    let flags = "--allow-run --par-policy solvable --max-solutions 1";
    let game = Game::with_levels(&[(r#""solution": "RlL""#, TWO_ORDERS)]);
    game.assert_gate(flags, 1, "1 assertion-failed null many-solutions");
    let game = maze("", r#"[{"rows": ["S.", ".E"], "solution": "r d"}]"#);
    game.assert_gate(flags, 1, "1 assertion-failed null many-solutions");
    assert_eq!(first_finding(&game, flags)["moves"], json!(["d", "r"]));
}

#[test]
fn a_counter_in_the_state_is_named_when_it_keeps_an_assertion_open() {
    let game = maze("dead-ends = 'forbid'", r#"[{"par": 2, "rows": ["S.E"]}]"#);
    let rules =
        game.read("rules.mjs").replace("{ x, y, hasKey: state", "{ x, y, turns: state.turns + 1, hasKey: state");
    let output =
        game.with("rules.mjs", rules.replace("hasKey: false", "hasKey: false, turns: 0")).validate("--allow-run");
    assert!(output.code == 3 && output.stdout.contains("`turns` only grows"), "{output}");
}

#[test]
fn a_key_that_hides_a_broken_assertion_fails_the_rules() {
    // The pit is behind the door, which does not matter to par, and the key omits whether the door opens.
    let levels = r###"[{"par": 3, "rows": ["kS..E", "##D##", "##o##"]}]"###;
    let game = maze("", levels);
    let rules = game.read("rules.mjs") + "export const key = ({ x, y }) => `${x},${y}`;";
    let output = game.with("rules.mjs", rules).validate("--allow-run --dead-ends forbid");
    assert!(output.code == 2 && output.stdout.contains("error[rules-failed]"), "{output}");
}

#[test]
fn par_is_still_audited_when_it_comes_from_the_search_for_dead_ends() {
    // The key hides a count of waits, the thirteenth of which opens a shortcut. Only an audit follows it that far.
    let rules =
        "export const start = () => ({ at: 0, waits: 0 }), won = ({ at }) => at === 40, key = ({ at }) => `${at}`;
        export const moves = ({ at, waits }) =>
          [['on', { at: at + 1, waits }], ['wait', { at: waits === 12 ? 40 : at, waits: waits + 1 }]];";
    let game = maze("", r#"[{"par": 40}]"#).with("rules.mjs", rules);
    let output = game.validate("--allow-run --dead-ends forbid");
    assert!(output.code == 2 && output.stdout.contains("won at a cost of 13"), "{output}");
}

#[test]
fn what_the_key_rightly_leaves_out_changes_no_assertion() {
    let game = maze("requires = ['door']\nmax-solutions = 1\ndead-ends = 'forbid'", MAZES);
    let rules = game.read("rules.mjs").replace("hasKey: ", "sparkle: Math.random(), hasKey: ");
    let game = game.with("rules.mjs", rules + "export const key = ({ x, y, hasKey }) => String([x, y, hasKey]);");
    let expected = "door ok 7, round assertion-failed 4 bypass, pit assertion-failed 3 bypass many-solutions dead-end";
    game.assert_gate("--allow-run", 1, expected);
}

#[test]
fn fix_writes_the_par_of_a_level_that_also_breaks_an_assertion() {
    let game = Game::with_levels(&[(r#""par": 9"#, TWO_ORDERS), (r#""par": 9"#, ONE_PUSH)]);
    game.assert_gate("--max-solutions 1", 1, "1 par-mismatch 3 many-solutions, 2 par-mismatch 1");
    game.assert_gate("--max-solutions 1 --fix", 1, "1 assertion-failed 3 many-solutions, 2 ok 1");
    assert_eq!(column(&game.report(""), "par"), ["3", "1"]);
}

#[test]
fn a_broken_assertion_can_be_a_known_failure() {
    let game = boards("[level.orders]\nmax-solutions = 1\nexpect = 'assertion-failed'");
    let output = game.validate("");
    assert!(output.code == 0 && output.stdout.contains("warning[many-solutions]"), "{output}");
    assert!(game.validate("--max-solutions 2").stdout.contains("error[unexpected-status]"));
}

#[test]
fn a_snapshot_shows_a_second_route_of_the_same_length() {
    let game = maze("", r##"[{"id": "bend", "par": 2, "rows": ["S.", "#E"]}]"##);
    let flags = "--allow-run --snapshot levels.snap --count-solutions";
    game.assert_gate(&format!("{flags} --update-snapshot"), 0, "bend ok 2, snapshot-saved");
    game.assert_gate(flags, 0, "bend ok 2");
    game.write("levels.json", game.read("levels.json").replace('#', "."));
    let diff = game.report(flags)["snapshot"]["diff"].as_str().unwrap().to_owned();
    let changed: Vec<_> = diff.lines().filter(|line| line.starts_with(['+', '-'])).collect();
    assert_eq!(changed, ["-solutions = 1", "+solutions = 2"]);
}

#[test]
fn a_count_is_reported_only_where_it_was_asked_for() {
    let game = boards("level.orders.count-solutions = true");
    let counts = |arguments| {
        let report = game.report(arguments);
        Vec::from_iter(report["levels"].as_array().unwrap().iter().map(|level| level.get("solutions").cloned()))
    };
    assert_eq!(counts(""), [None, Some(json!(2)), None]);
    assert_eq!(counts("--count-solutions"), [1, 2, 2].map(|count| Some(json!(count))));
    let stuck = Game::with_levels(&[(r#""par": 4"#, "#####|#$@ #|# . #|#####")]);
    assert_eq!(column(&stuck.report("--count-solutions"), "solutions"), ["0"]);
}

#[test]
fn jobs_shards_the_cache_and_the_algorithm_change_no_result() {
    let hall = "#########|#@      #|# $ $ $ #|#  $ $  #|#       #|#.. . ..#|#########";
    let game =
        Game::with_levels(&[hall, TWO_ORDERS, "8 6 7|2 5 4|3 _ 1", THREE_STEPS].map(|rows| (r#""par": 1"#, rows)));
    let flags = "--par-policy solvable --max-solutions 1 --dead-ends forbid";
    let levels = |more: &str| game.report(&format!("{flags} {more}"))["levels"].as_array().unwrap().clone();
    let alone = levels("--jobs 1 --no-cache");
    assert_eq!(levels("--jobs 4"), alone);
    let cached = files_in(game.cache()).into_values().filter(|entry| String::from_utf8_lossy(entry).contains("routes"));
    assert!(cached.count() >= 2);
    assert_eq!(levels("--jobs 2"), alone);
    assert_eq!(levels("--partition 2/2"), [alone[1].clone(), alone[3].clone()]);
    assert_eq!(alone[2]["solutions"], 40);
    assert_eq!(levels("--algorithm bfs --level 3")[0]["solutions"], 40);
}
