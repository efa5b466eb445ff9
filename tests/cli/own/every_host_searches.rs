//! The tests that every host must pass for long searches: helpers, the finder, and where the time goes.

use serde_json::{Value, json};

use super::every_host::Host;
use super::helpers::assert_same_with_helpers_from_side;
use super::results;

const ANY: &str = "--par-policy solvable --algorithm any";

impl Host {
    /// Returns the side of a cube that takes this host a second or two.
    fn long_side(self) -> u32 {
        match self.0 {
            "mjs" => 55,
            "gd" => 36,
            _ => 42,
        }
    }

    pub(super) fn helpers_join_a_long_level_and_change_nothing_in_its_report(self) {
        let report = assert_same_with_helpers_from_side(self.long_side(), |side| {
            self.game("cube", &json!([{"side": side, "par": 3 * (side - 1)}]))
        });
        assert_eq!(report["levels"][0]["status"], "ok");
    }

    pub(super) fn states_that_are_copied_are_handed_over(self) {
        let report = assert_same_with_helpers_from_side(self.long_side() * 3 / 4, |side| {
            self.game("cube_steps", &json!([{"side": side, "par": 3 * (side - 1), "busy": side.pow(3) / 4}]))
        });
        assert_eq!(report["levels"][0]["status"], "ok");
    }

    pub(super) fn states_that_are_replayed_are_handed_over(self) {
        let module = format!("cube_steps.{}", self.0);
        let report = assert_same_with_helpers_from_side(self.long_side() / 2, |side| {
            let level = json!({"side": side, "par": 3 * (side - 1), "busy": side.pow(4) / 4});
            let game = self.game("cube_steps", &json!([level]));
            game.write(&module, game.read(&module).replace("= false", "= true").replace("= False", "= True"));
            game
        });
        assert_eq!(report["levels"][0]["status"], "ok");
    }

    pub(super) fn an_estimate_guides_the_finder(self) {
        let solve = |level: Value| {
            let report = self.game("cube", &json!([level])).report(&format!("--allow-run {ANY} --budget 12000"));
            ["status", "shortest", "upper_bound"].map(|field| report["levels"][0][field].clone())
        };
        assert_eq!(solve(json!({"side": 300})), [json!("ok"), Value::Null, json!(897)]);
        assert_eq!(solve(json!({"side": 300, "guess": 0}))[0], "undecided");
    }

    pub(super) fn an_estimate_that_is_no_number_only_matters_to_the_finder(self) {
        let game = self
            .game("cube", &json!([{"side": 5, "par": 12, "guess": "far"}, {"side": 300, "par": 897, "guess": "far"}]));
        assert_eq!(results(&game, "--budget 4000"), ["1 ok 12", "2 undecided null"]);
        let found = results(&game, &format!("{ANY} --budget 4000"));
        assert!(found[0] == "1 ok 12" && found[2].contains("`estimate` must return a number"), "{found:?}");
    }

    pub(super) fn an_undecided_level_says_where_its_time_went(self) {
        let game = self.game("cube", &json!([{"side": 300, "par": 897, "copies": 1, "slow": 2000}]));
        let output = game.validate("--allow-run --algorithm bfs --timeout 3");
        let (_, shares) = output.stdout.split_once("where the time went: ").unwrap_or_else(|| panic!("{output}"));
        let (percent, task) = shares.split_once("% ").unwrap();
        assert!(percent.parse::<u32>().unwrap() > 50 && task.starts_with("`key`"), "{output}");
        assert!(output.stdout.contains("what would help most: a faster `key`"), "{output}");
    }
}
