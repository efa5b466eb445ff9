//! Levels with known answers.

use std::fs;

use serde_json::Value;

use crate::game::{Game, column, project};

fn assert_expectations(file: &str, flags: &str) {
    let text = fs::read_to_string(project(file)).unwrap();
    let cases: Vec<Value> = serde_json::from_str(&text).unwrap();
    let report = Game::new().with("levels.json", text).report(flags);
    assert_eq!(column(&report, "id").len(), cases.len());
    for (case, level) in cases.iter().zip(report["levels"].as_array().unwrap()) {
        let expect = &case["expect"];
        assert_eq!((&level["status"], &level["shortest"]), (&expect["status"], &expect["shortest"]), "{}", case["id"]);
        let codes: Vec<_> = level["findings"].as_array().unwrap().iter().map(|finding| &finding["code"]).collect();
        assert!(expect.get("code").is_none_or(|code| codes.contains(&code)), "{}: {codes:?}", case["id"]);
    }
}

#[test]
fn sokoban_cases_give_what_they_expect() {
    assert_expectations("tests/cases/sokoban.json", "");
    assert_expectations("tests/cases/sokoban.json", "--algorithm bfs");
}

#[test]
fn the_projects_levels_keep_their_answers() {
    let report = Game::new().with("levels.json", fs::read(project("levels/levels.json")).unwrap()).report("");
    let [ids, statuses, lengths] = ["id", "status", "shortest"].map(|field| column(&report, field));
    let lines: Vec<_> = (0..ids.len()).map(|at| format!("{}: {} {}", ids[at], statuses[at], lengths[at])).collect();
    insta::assert_snapshot!(lines.join("\n"));
}
