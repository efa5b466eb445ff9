//! The lab's requests, as the page makes them.

use serde_json::{Value, json};

const ROOM: [&str; 5] = ["#######", "#@    #", "# $ . #", "#     #", "#######"];
/// Either box can be pushed first, and no push is a mistake.
const TWO_WAYS: [&str; 3] = ["#######", "#.$@$.#", "#######"];
const ASSERTIONS: &str = "max-solutions = 1\ndead-ends = 'forbid'";

fn ask(request: Value, content: &[u8]) -> Value {
    let request = [request.to_string().as_bytes(), b"\n", content].concat();
    serde_json::from_slice(&super::answer(&request).unwrap()).unwrap()
}

fn read(text: &str, settings: &str) -> Value {
    ask(json!({"op": "read", "settings": settings}), text.as_bytes())
}

fn check(level: Value, settings: &str, budget: u64) -> Value {
    ask(json!({"op": "check", "settings": settings, "budget": budget}), level.to_string().as_bytes())
}

fn analyze(rows: &[&str], settings: &str, budget: u64) -> Value {
    ask(json!({"op": "analyze", "settings": settings, "budget": budget}), json!({"rows": rows}).to_string().as_bytes())
}

#[test]
fn a_pasted_level_keeps_its_name_and_par_in_every_format() {
    for text in [
        "; a pack\n\nShed\n#####\n#@$.#\n#####\nPar: 1\n",
        "5#|#@$.#|5#\r\nTitle: Shed\r\nPar: 1",
        r######"{"name": "Shed", "par": 1, "map": ["#####", "#@$.#", "#####",],}"######,
        "[[levels]]\nname = 'Shed'\npar = 1\nrows = '''\n#####\n#@$.#\n#####\n'''\n",
        "- name: Shed\n  par: 1\n  rows:\n    - '#####'\n    - '#@$.#'\n    - '#####'\n",
        "- name: Shed\n  par: 1\n  rows: |\n    #####\n    #@$.#\n    #####\n",
        "[[levels]]\nname = 'Shed'\npar = 1\nrows = ['#####', '#@$.#', '#####']\n",
        r######"{"name": "Shed", "par": 1, "rows": "#####|#@$.#|#####"},"######,
        "name,par,rows\nShed,1,#####|#@$.#|#####\n",
    ] {
        let pack = read(text, "");
        let level = &pack["levels"][0];
        assert_eq!(pack["problems"], json!([]), "{text}");
        assert_eq!(
            json!([level["id"], level["name"], level["par"], level["rows"]]),
            json!([null, "Shed", 1, ["#####", "#@$.#", "#####"]]),
            "{text}"
        );
    }
}

#[test]
fn bare_numbers_are_a_tile_board() {
    for text in ["2 8 3 / 1 6 4 / 7 _ 5", "2 8 3\n1 6 4\n7 0 5\n", "\n02,08,03|01,06,04|07,00,05"] {
        assert_eq!(read(text, "")["levels"][0]["rows"], json!(["2 8 3", "1 6 4", "7 _ 5"]), "{text}");
    }
    let typo = &read("1 2 _ / 3 x 5", "")["problems"][0]["message"];
    assert_eq!(typo, "the tile at row 2, column 2 is neither a number nor `_`");
}

#[test]
fn settings_and_a_file_are_read_as_by_the_gate() {
    let pack = read(r#"{"rows": ["P_BG"]}"#, "edge = 'wall'\n[legend]\nP = 'player'\nB = 'box'\nG = 'goal'");
    assert_eq!(pack["levels"][0]["rows"], json!(["@ $."]));
    assert_eq!(pack["levels"][0]["settings"]["edge"], "wall");

    let latin = ask(json!({"op": "read", "file": "a.sok", "settings": ""}), b"Caf\xE9\n#####\n#@$.#\n#####");
    assert_eq!(latin["levels"][0]["name"], "Café");
    assert!(latin["text"].as_str().unwrap().starts_with("Café\n"));
    assert_eq!(ask(json!({"op": "read", "file": "a.sok", "settings": "edge ="}), b"kept")["text"], "kept");
}

#[test]
fn what_cannot_be_read_is_named_with_its_place() {
    let problem = |text, settings| {
        let first = read(text, settings)["problems"][0].clone();
        format!("{} {} {}", first["isInSettings"], first["line"], first["message"].as_str().unwrap())
    };
    assert_eq!(problem("{\"rows\":\n [\"#\" \"#\"]}", ""), "false 2 malformed JSON: Expected comma");
    assert!(
        problem("#####\n#@$.#\n#####\n\n1 2 3\n4 5 6\n7 _ 8", "").starts_with("false 5 this looks like a sliding-tile")
    );
    assert!(
        problem(r######"{"name": "Shed", par 5, "rows": "#####|#@$.#|#####"}"######, "").contains("malformed JSON")
    );
    assert_eq!(problem("1 2\n\n3 4\n4 _", ""), "false 4 tile 4 is there twice");
    assert!(problem("1 _", "\nedge = 3").starts_with("true 2 "));
    assert_eq!(problem("1 _", "rules = 'game.mjs'"), "true null the lab plays by the built-in rules only");
}

#[test]
fn a_level_keeps_its_own_id_and_the_errors_that_its_rows_do_not_show() {
    let pack = read(&json!([{"id": 1, "rows": ROOM, "par": "x"}, {"rows": ROOM}]).to_string(), "");
    let summary = |level: &Value| json!([level["id"], level["errors"][0]["message"]]);
    assert_eq!(summary(&pack["levels"][0]), json!(["1", "par is `x`, which is not a whole number of steps"]));
    assert_eq!(summary(&pack["levels"][1]), json!([null, null]));
}

#[test]
fn each_verdict_is_distinct() {
    let hall =
        ["###########", "#@        #", "# $ $ $ $ #", "#         #", "# $ $ $ $ #", "# ........#", "###########"];
    let verdict = |rows: &[&str], budget| {
        let answer = check(json!({"rows": rows}), "", budget);
        json!([answer["verdict"], answer["shortest"], answer["mayNeedMoreBudget"]])
    };
    assert_eq!(verdict(&ROOM, 10_000), json!(["solved", 3, false]));
    assert_eq!(verdict(&hall, 10), json!(["undecided", null, true]));
    assert_eq!(verdict(&["2 1", "3 _"], 10), json!(["unsolvable", null, false]));
    assert_eq!(verdict(&["#####", "#@$ #", "#####"], 10), json!(["invalid", null, false]));
    let shuffled = ["17 1 20 9 16", "2 22 19 14 5", "15 21 _ 3 24", "23 18 13 12 7", "10 8 6 4 11"];
    assert_eq!(verdict(&shuffled, 10_000), json!(["solvable", null, true]));
}

#[test]
fn only_a_wrong_par_gets_a_message() {
    let diagnostics =
        |par: Value, settings| check(json!({"rows": ROOM, "par": par}), settings, 10_000)["diagnostics"].clone();
    assert_eq!(diagnostics(json!(5), "")[0]["message"], "par is 5, but the shortest solution is 3 moves");
    assert_eq!(diagnostics(json!(5), "par-policy = 'reachable'"), json!([]));
    assert_eq!(diagnostics(Value::Null, ""), json!([]));
}

#[test]
fn marks_are_in_the_squares_that_were_sent() {
    let with_margins = ["        ", "  ##### ", "  #$@.# ", "  ##### "];
    let answer = check(json!({"rows": with_margins}), "", 10_000);
    assert_eq!(json!([answer["faults"], answer["dead"]]), json!([[[3, 2]], [[3, 2]]]));

    let without_boxes = check(json!({"rows": ["######", "#@ . #", "######"]}), "", 10);
    assert_eq!(without_boxes["dead"], json!([[1, 1], [4, 1]]));
}

#[test]
fn solutions_are_counted_and_two_of_them_are_given() {
    assert_eq!(analyze(&ROOM, "", 10_000)["solutions"], json!({"count": 1, "isCapped": false, "pair": null}));
    for (rows, routes) in [(&TWO_WAYS[..], ["LrR", "RlL"]), (&["_ 3", "2 1"], ["druldr", "rdlurd"])] {
        let solutions = &analyze(rows, "", 10_000)["solutions"];
        let mut given: [String; 2] = serde_json::from_value(solutions["pair"]["routes"].clone()).unwrap();
        given.sort();
        assert_eq!(given, routes);
        assert_eq!(json!([solutions["count"], solutions["pair"]["partingMove"]]), json!([2, 1]));
    }
}

#[test]
fn the_nearest_dead_end_is_measured_in_the_metric() {
    let dead_ends = |rows: &[&str], settings| analyze(rows, settings, 10_000)["deadEnds"].clone();
    assert_eq!(dead_ends(&ROOM, ""), json!({"verdict": "nearest", "route": "rD", "length": 2, "faults": [[2, 3]]}));
    assert_eq!(dead_ends(&ROOM, "metric = 'pushes'")["length"], 1);
    assert_eq!(dead_ends(&TWO_WAYS, ""), json!({"verdict": "none"}));
    assert_eq!(dead_ends(&["1 2", "_ 3"], ""), json!({"verdict": "none"}));
    assert_eq!(analyze(&["2 1", "3 _"], "", 10_000), Value::Null);
}

#[test]
fn a_small_budget_leaves_the_facts_and_the_assertions_open() {
    for (settings, open) in [("", json!([])), (ASSERTIONS, json!(["max-solutions", "dead-ends"]))] {
        let facts = analyze(&ROOM, settings, 1);
        assert_eq!(json!([facts["solutions"]["count"], facts["deadEnds"]["verdict"]]), json!([null, "undecided"]));
        assert_eq!(json!([facts["openAssertions"], facts["violations"]]), json!([open, []]));
        assert_eq!(facts["mayNeedMoreBudget"], true);
    }
}

#[test]
fn assertions_are_judged_by_the_analysis_and_do_not_delay_the_verdict() {
    for (rows, message) in [
        (&ROOM[..], "a player can get stuck: it cannot be won after 2 moves"),
        (&TWO_WAYS, "it has 2 shortest solutions, but `max-solutions` is 1"),
    ] {
        let facts = analyze(rows, ASSERTIONS, 10_000);
        assert_eq!(facts["violations"].as_array().unwrap().len(), 1);
        assert_eq!(json!([facts["violations"][0]["message"], facts["openAssertions"]]), json!([message, []]));
        assert_eq!(analyze(rows, "", 10_000)["violations"], json!([]));
        assert_eq!(check(json!({"rows": rows}), ASSERTIONS, 10_000)["diagnostics"], json!([]));
    }
}

#[test]
fn a_level_keeps_its_assertions_and_requires_is_refused() {
    let level = json!({"id": "a", "rows": ROOM, "teaches": "ice"}).to_string();
    let settings = "dead-ends = 'forbid'\nkeys.requires = 'teaches'\nlevel.a.max-solutions = 3";
    let kept = &read(&level, settings)["levels"][0]["settings"];
    assert_eq!(json!([kept["requires"], kept["max-solutions"], kept["dead-ends"]]), json!([["ice"], 3, "forbid"]));

    let answer = check(json!({"rows": ROOM}), "requires = ['ice']", 10_000);
    assert_eq!(json!([answer["verdict"], answer["mayNeedMoreBudget"]]), json!(["refused", false]));
    assert_eq!(answer["diagnostics"][0]["message"], "it has `requires`, but the built-in rules have no mechanics");
}
