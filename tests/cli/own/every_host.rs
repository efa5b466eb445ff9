//! The tests that every host must pass. Each plays a module of tests/rules, which is written once in each language.
//! Those about assertions are in every_host_assertions.rs, and those about long searches in every_host_searches.rs.
//!
//! The tests of Lua and Godot are ignored by default, since they need those programs. `RULES_RUNTIME` names the program
//! to use in place of the default.

use serde_json::{Value, json};

use super::graphs::{Costs, assert_agrees};
use super::results;
use crate::game::Game;

/// A language, by the extension of its modules.
#[derive(Clone, Copy)]
pub(super) struct Host(pub &'static str);

impl Host {
    /// Returns the pargate.toml for a module.
    pub(super) fn config(self, module: &str) -> String {
        let runtime = std::env::var("RULES_RUNTIME").map(|program| format!("runtime = [{program:?}]\n"));
        let stubs = if module == "stubbed" { "stubs = ['engine']\n" } else { "" };
        format!("rules = '{module}.{}'\n{}{stubs}", self.0, runtime.unwrap_or_default())
    }

    pub(super) fn game(self, module: &str, levels: &Value) -> Game {
        Game::copy_of("tests/rules").with("pargate.toml", self.config(module)).with("levels.json", levels.to_string())
    }

    /// Returns a game whose level `bad` has the fault, and whose level `good` has none.
    fn with_fault(self, module: &str, fault: &str) -> Game {
        self.game(module, &json!([{"id": "bad", "par": 3, "fault": fault}, {"id": "good", "par": 3}]))
    }

    /// Asserts that each fault leaves its level without a verdict, and gives an error that has all the fault's phrases.
    fn assert_caught(self, module: &str, faults: &[(&str, &[&str])]) {
        for (fault, phrases) in faults {
            let output = self.with_fault(module, fault).validate("--allow-run --jobs 1 --format json");
            let report = output.json();
            assert_eq!(crate::game::verdicts(&report), ["bad undecided null", "good ok 3"], "{fault}: {output}");
            let error = &report["errors"][0];
            assert_eq!((output.code, &error["code"]), (2, &"rules-failed".into()), "{fault}: {output}");
            assert!(phrases.iter().all(|phrase| error.to_string().contains(phrase)), "{fault}: {error}");
        }
    }

    fn random_graphs_by_moves(self) {
        assert_agrees(&self.config("graph"), 120, Costs::Mixed);
    }

    fn random_graphs_by_copies(self) {
        assert_agrees(&self.config("graph_steps"), 14, Costs::One);
    }

    fn random_graphs_by_replay(self) {
        assert_agrees(&self.config("graph_replay"), 14, Costs::One);
    }

    fn a_breach_of_the_contract_gives_an_error_and_no_verdict(self) {
        let module = format!("misbehaving.{}:", self.0);
        self.assert_caught(
            "misbehaving",
            &[
                ("no-start", &["`start` must return the first state"]),
                ("moves-not-list", &["`moves` must return"]),
                ("move-shape", &["a move must be"]),
                ("move-name", &["a move must be"]),
                ("negative-cost", &["a cost must be a whole number", "-1"]),
                ("fraction-cost", &["a cost must be a whole number", "0.5"]),
                ("repeated-name", &["two moves have the name"]),
                ("won-not-boolean", &["`won` must return"]),
                ("key-not-text", &["`key` must return"]),
                ("bound-not-number", &["must return a number", "far"]),
                ("draw-not-rows", &["`draw` must return"]),
                ("throws", &["after `up up`", &module]),
                ("crashes", &["after `up up`", "ended without a reply"]),
                ("mutates", &["a state was changed", "`step`"]),
                ("mutates-and-undoes", &["a state was changed"]),
                ("unrepeatable", &["answered differently the second time"]),
                ("key-merges", &["has the same key as the one"]),
                ("bound-too-high", &["the lower bound is 3, but a win costs only 2"]),
            ],
        );
    }

    fn a_print_a_refusal_or_a_hang_affects_only_its_level(self) {
        let output = self.with_fault("misbehaving", "prints").validate("--allow-run");
        assert!(output.code == 0 && output.stderr.contains("rules: ::error::text\n"), "{output}");
        assert!(output.stderr.lines().all(|line| line == "rules: ::error::text"), "{output}");
        let refused = results(&self.with_fault("misbehaving", "start-throws"), "--jobs 1");
        assert_eq!(refused, ["bad invalid null rules-refused", "good ok 3"]);
        let stopped = results(&self.with_fault("misbehaving", "hangs"), "--timeout 3");
        assert_eq!(stopped, ["bad undecided null", "good ok 3"]);
    }

    fn a_state_that_a_copy_does_not_serve_is_caught(self) {
        self.assert_caught(
            "misbehaving_steps",
            &[
                ("nothing-to-change", &["has nothing to change", "`replay"]),
                ("uncopyable", &["a copy of the state", "`replay"]),
                ("shared-closure", &["a copy of the state", "`replay"]),
                ("global", &["a copy of the state", "`replay"]),
                ("inputs-not-names", &["`inputs` must be a list"]),
                ("returns-new-state", &["returned a new one", "`moves`"]),
                ("throws", &["after `a a`", "misbehaving_steps."]),
                ("key-omits", &["has the same key as the one"]),
            ],
        );
    }

    fn an_input_that_is_refused_or_changes_nothing_is_no_move(self) {
        let solved_by = |solution: &str| json!({"id": solution, "par": 3, "solution": solution});
        let game = self.game("misbehaving_steps", &json!(["a b a", "a wait b a", "refused"].map(solved_by)));
        assert_eq!(game.validate("--allow-run").stderr.matches("warning: `step` returned false after").count(), 1);
        let found = results(&game, "");
        assert_eq!(found, ["a b a ok 3", "a wait b a invalid null bad-solution", "refused invalid null bad-solution"]);
    }

    fn a_counter_is_named_once_and_ends_the_search_early(self) {
        let walled = |extra: &str, length: u32| json!({"par": length, "length": length, "walled": true, extra: true});
        let game = self.game("corridor", &json!([walled("counter", 3), walled("counter", 4)]));
        // The budget is never reached, unless the counter is missed. The search would then run for hours.
        let output = game.validate("--allow-run --budget 200000");
        assert!(output.stdout.contains("the search was cut short"), "{output}");
        assert_eq!(output.stdout.matches("no position ever repeats, because `score.steps` only grows").count(), 1);
        assert!(output.code == 1 && output.stdout.contains("`key` that leaves out `score.steps`"), "{output}");
        assert!(!output.stdout.contains("raise the budget"), "{output}");
        let output = self.game("corridor", &json!([walled("history", 3)])).validate("--allow-run --budget 100");
        assert!(output.stdout.contains("`history` only grows"), "{output}");
    }

    fn a_counter_or_a_cycle_does_not_change_a_verdict(self) {
        let levels = json!([
            {"par": 30, "length": 30, "counter": true},
            {"par": 3, "length": 3, "counter": true, "walled": true, "limit": 300},
            {"par": 5, "length": 5, "circle": true},
            {"par": 5, "length": 5, "circle": true, "walled": true},
        ]);
        let found = results(&self.game("corridor", &levels), "");
        assert_eq!(found, ["1 ok 30", "2 unsolvable null", "3 ok 5", "4 unsolvable null"]);
    }

    fn a_constant_keeps_its_identity_however_late_a_state_gets_it(self) {
        let levels = [2, 400].map(|lamp| json!({"par": lamp + 2, "length": 500, "lamp": lamp}));
        assert_eq!(results(&self.game("corridor", &json!(levels)), ""), ["1 ok 4", "2 ok 402"]);
    }

    fn the_default_key_shows_which_of_two_equal_parts_a_state_refers_to(self) {
        let levels = json!([{"par": 2, "turns": 1}]);
        assert_eq!(results(&self.game("dials", &levels), ""), ["1 ok 2"]);
    }

    fn a_field_that_differs_in_each_start_is_named(self) {
        let found = results(&self.game("corridor", &json!([{"par": 2, "length": 2, "serial": true}])), "");
        assert!(found[1].contains("`start` gave another position the second time, with another `serial`"), "{found:?}");
    }

    fn a_function_in_the_state_is_named_once_by_its_path(self) {
        let levels = [2, 3, 4].map(|length| json!({"par": length, "length": length, "callback": true}));
        let output = self.game("corridor", &json!(levels)).validate("--allow-run");
        assert_eq!((output.code, output.stdout.matches("`engine.dice.roll`").count()), (2, 1), "{output}");
        assert!(output.stdout.contains("the same goes for 2 more levels: `2`, `3`"), "{output}");
    }

    fn a_stub_may_draw_but_not_decide(self) {
        let output = self.with_fault("stubbed", "none").validate("--allow-run");
        assert!(output.code == 0 && output.stdout.contains("stubs read: engine)"), "{output}");
        self.assert_caught(
            "stubbed",
            &[
                ("in-state", &["the state's `left` holds", "stub", "width"]),
                ("in-key", &["the key holds", "engine.mode"]),
                ("in-result", &["`won` must return", "the stub `engine."]),
                ("compared", &["play depends on the value of the stub", "height"]),
                ("compared-after-load", &["play depends on the value of the stub", "width"]),
            ],
        );
    }
}

/// Declares a module with the tests of one host. Any further tests are listed after the attributes.
macro_rules! test_host {
    ($name:ident, $extension:literal, #[$attribute:meta] $(, $further:ident)*) => {
        test_host!(@with $name, $extension, #[$attribute],
            random_graphs_by_moves,
            random_graphs_by_copies,
            random_graphs_by_replay,
            a_breach_of_the_contract_gives_an_error_and_no_verdict,
            a_print_a_refusal_or_a_hang_affects_only_its_level,
            a_state_that_a_copy_does_not_serve_is_caught,
            an_input_that_is_refused_or_changes_nothing_is_no_move,
            a_counter_is_named_once_and_ends_the_search_early,
            a_counter_or_a_cycle_does_not_change_a_verdict,
            a_constant_keeps_its_identity_however_late_a_state_gets_it,
            the_default_key_shows_which_of_two_equal_parts_a_state_refers_to,
            a_field_that_differs_in_each_start_is_named,
            a_function_in_the_state_is_named_once_by_its_path,
            assertions_on_random_graphs_by_moves,
            assertions_on_random_graphs_by_copies,
            assertions_on_random_graphs_by_replay,
            uses_may_return_a_list_one_name_or_nothing,
            any_other_answer_of_uses_gives_an_error_and_no_verdict,
            uses_is_only_called_for_a_level_that_requires_a_mechanic,
            other_data_under_the_name_uses_is_no_export,
            replay_gives_uses_the_state_from_before_the_move,
            replay_withholds_a_state_that_the_move_may_have_changed,
            helpers_join_a_long_level_and_change_nothing_in_its_report,
            states_that_are_copied_are_handed_over,
            states_that_are_replayed_are_handed_over,
            an_estimate_guides_the_finder,
            an_estimate_that_is_no_number_only_matters_to_the_finder,
            an_undecided_level_says_where_its_time_went
            $(, $further)*
        );
    };
    (@with $name:ident, $extension:literal, #[$attribute:meta], $($test:ident),+) => {
        mod $name {
            $(
                #[test]
                #[$attribute]
                fn $test() {
                    super::Host($extension).$test();
                }
            )+
        }
    };
}

test_host!(node, "mjs", #[cfg(test)], a_stub_may_draw_but_not_decide);
test_host!(python, "py", #[cfg(test)], a_stub_may_draw_but_not_decide);

test_host!(lua, "lua", #[ignore = "it needs Lua"], a_stub_may_draw_but_not_decide);

test_host!(godot, "gd", #[ignore = "it needs Godot"], replay_keeps_the_nodes_of_the_state_from_before_the_move);
