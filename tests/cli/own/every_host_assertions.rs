//! The tests of assertions and `uses` that every host must pass. every_host.rs declares them for each host.

use serde_json::{Value, json};

use super::every_host::Host;
use super::graph_assertions::assert_agrees;
use super::graphs::Costs;
use super::{results, with_module};
use crate::game::{Game, column};

const REQUIRES_ICE: &str = "requires = ['ice']\n";

/// Returns three levels of the module `ice`, with their verdicts. The last has its ice on the goal, so it would
/// pass if `uses` got the state from after the move in place of the one from before.
fn ice_levels(style: &str) -> [(Value, &str); 3] {
    [
        (json!({"par": 3, "style": style, "ice": 1}), "ok 3"),
        (json!({"par": 2, "style": style, "ice": 1, "jump": true}), "assertion-failed 2 bypass"),
        (json!({"par": 3, "style": style, "ice": 3}), "assertion-failed 3 bypass"),
    ]
}

/// Gives a game the [`ice_levels`] of each style, and asserts that they get their verdicts.
fn assert_judges_ice_levels(game: &Game, styles: &[&str]) {
    let (levels, verdicts): (Vec<_>, Vec<_>) = styles.iter().flat_map(|style| ice_levels(style)).unzip();
    game.write("levels.json", json!(levels).to_string());
    let expected: Vec<_> = verdicts.iter().zip(1..).map(|(verdict, id)| format!("{id} {verdict}")).collect();
    assert_eq!(results(game, "--jobs 1"), expected);
}

fn levels_that_answer(answers: &[&str]) -> Value {
    answers.iter().map(|answer| json!({"id": answer, "par": 3, "answer": answer})).collect()
}

impl Host {
    fn requiring_ice(self, module: &str, levels: &Value) -> Game {
        self.game(module, levels).with("pargate.toml", self.config(module) + REQUIRES_ICE)
    }

    pub(super) fn assertions_on_random_graphs_by_moves(self) {
        assert_agrees(&self.config("graph"), 16, Costs::Mixed);
    }

    pub(super) fn assertions_on_random_graphs_by_copies(self) {
        assert_agrees(&self.config("graph_steps"), 8, Costs::One);
    }

    pub(super) fn assertions_on_random_graphs_by_replay(self) {
        assert_agrees(&self.config("graph_replay"), 8, Costs::One);
    }

    pub(super) fn uses_may_return_a_list_one_name_or_nothing(self) {
        let levels = levels_that_answer(&["list", "collection", "name", "empty", "empty-name", "nothing", "false"]);
        let report = self.requiring_ice("ice", &levels).report("--allow-run");
        assert_eq!(column(&report, "status"), [&["ok"; 3][..], &["assertion-failed"; 4]].concat(), "{report}");
    }

    pub(super) fn any_other_answer_of_uses_gives_an_error_and_no_verdict(self) {
        let answers = ["true", "number", "mixed", "flags", "nested", "throws"];
        let output = self.requiring_ice("ice", &levels_that_answer(&answers)).validate("--allow-run --format json");
        let report = output.json();
        assert!(output.code == 2 && column(&report, "status") == ["undecided"; 6], "{output}");
        for (index, answer) in answers.into_iter().enumerate() {
            let error = &report["errors"][index];
            let phrase = if answer == "throws" { &format!("ice.{}:", self.0) } else { "`uses` must return a list of" };
            assert!(error["code"] == "rules-failed" && error.to_string().contains(phrase), "{answer}: {error}");
        }
    }

    pub(super) fn uses_is_only_called_for_a_level_that_requires_a_mechanic(self) {
        let levels = json!([{"par": 3, "answer": "throws"}, {"par": 3, "answer": "name", "teaches": ["ice"]}]);
        let settings = "max-solutions = 1\ndead-ends = 'forbid'\n[keys]\nrequires = 'teaches'\n";
        let twice = json!([levels[0], levels[1], levels[0]]);
        let game = self.game("ice", &twice).with("pargate.toml", self.config("ice") + settings);
        assert_eq!(results(&game, "--jobs 1"), ["1 ok 3", "2 ok 3", "3 ok 3"]);
    }

    pub(super) fn other_data_under_the_name_uses_is_no_export(self) {
        let levels = json!([{"par": 2, "length": 2}]);
        assert_eq!(results(&self.game("corridor", &levels), ""), ["1 ok 2"]);
        let output = self.requiring_ice("corridor", &levels).validate("--allow-run --format json");
        assert_eq!((output.code, &output.json()["errors"][0]["code"]), (2, &"missing-uses".into()), "{output}");
    }

    pub(super) fn replay_gives_uses_the_state_from_before_the_move(self) {
        assert_judges_ice_levels(&self.requiring_ice("ice", &json!([])), &["new", "reset", "part"]);
    }

    pub(super) fn replay_keeps_the_nodes_of_the_state_from_before_the_move(self) {
        assert_judges_ice_levels(&self.requiring_ice("ice", &json!([])), &["node"]);
    }

    pub(super) fn replay_withholds_a_state_that_the_move_may_have_changed(self) {
        let levels = json!([{"par": 3, "style": "hidden", "ice": 3}, {"par": 3, "style": "hidden", "answer": "name"}]);
        let game = self.requiring_ice("ice", &levels);
        let report = game.report("--allow-run");
        assert_eq!(column(&report, "status"), ["undecided", "ok"], "{report}");
        let error = report["errors"][0].to_string();
        assert!(error.contains("`uses` reads the state from before") && error.contains("define `copy"), "{error}");

        let module = format!("ice.{}", self.0);
        game.write(&module, game.read(&module).replace("snapshot", "copy"));
        assert_judges_ice_levels(&game, &["hidden"]);
    }
}

#[test]
fn uses_waits_for_a_generator_to_undo_its_move() {
    let javascript = "
export const start = () => [0];
export function* moves(state) {
  state[0] += 1;
  yield ['walk', [...state]];
  state[0] -= 1;
}
export const won = (state) => state[0] === 2;
export const uses = (state) => state[0] === 2 && 'ice';
";
    let python = "
def start(level): return [0]
def moves(state):
    state[0] += 1
    yield 'walk', list(state)
    state[0] -= 1
def won(state): return state[0] == 2
def uses(state, name, successor): return state[0] == 2 and 'ice'
";
    for (name, source) in [("rules.mjs", javascript), ("rules.py", python)] {
        let game = with_module(name, source, r#"[{"par": 2}]"#);
        game.write("pargate.toml", game.read("pargate.toml") + REQUIRES_ICE);
        assert_eq!(results(&game, ""), ["1 assertion-failed 2 bypass"], "{name}");
    }
}
