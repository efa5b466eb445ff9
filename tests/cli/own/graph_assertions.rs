//! Differential tests of assertions: the gate judges seeded random graphs, and must agree with brute force that shares
//! no code with it.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde::Deserialize;
use serde_json::{Value, json};

use super::graphs::{self, Costs, Edges, costs_to_win};
use crate::game::{Game, column};

const MECHANICS: [&str; 2] = ["door", "ice"];
const ASSERTIONS: &str = "max-solutions = 1\ndead-ends = 'forbid'\n";

/// A level of the graph modules in tests/rules.
#[derive(Deserialize)]
struct Graph {
    edges: Edges,
    wins: Vec<usize>,
    /// The mechanics of each edge of each node.
    mechanics: Vec<Vec<Vec<String>>>,
    /// For each node, the further mechanics of every move to it.
    marks: Vec<Vec<String>>,
}

/// Where a list of moves ends, and what it takes.
#[derive(Default)]
struct Walk {
    node: usize,
    cost: u32,
    free_moves: usize,
    mechanics: BTreeSet<String>,
}

impl Graph {
    fn mechanics_of(&self, node: usize, index: usize) -> impl Iterator<Item = &String> {
        self.mechanics[node][index].iter().chain(&self.marks[self.edges[node][index].0])
    }

    fn least_cost_without(&self, mechanic: &str) -> Option<u32> {
        let allowed = |node: usize| {
            let indexes = 0..self.edges[node].len();
            let kept = indexes.filter(|&index| self.mechanics_of(node, index).all(|used| used != mechanic));
            kept.map(|index| self.edges[node][index]).collect()
        };
        costs_to_win(&(0..self.edges.len()).map(allowed).collect(), &self.wins)[0]
    }

    /// Returns the least cost of a way to a node that cannot be won. Play ends at a win.
    fn nearest_dead_end(&self) -> Option<u32> {
        let to_win = costs_to_win(&self.edges, &self.wins);
        let lost: Vec<_> = (0..self.edges.len()).filter(|&node| to_win[node].is_none()).collect();
        let mut edges = self.edges.clone();
        self.wins.iter().for_each(|&node| edges[node].clear());
        costs_to_win(&edges, &lost)[0]
    }

    /// Returns the fewest free moves of a cheapest solution, and the number of solutions that have so few.
    fn count_solutions(&self) -> (usize, u64) {
        let to_win = costs_to_win(&self.edges, &self.wins);
        // For each node, the number of its cheapest solutions with one free move fewer than the loop has come to.
        let mut with_fewer = vec![0; self.edges.len()];
        let mut nearest_first: Vec<_> = (0..self.edges.len()).filter(|&node| to_win[node].is_some()).collect();
        nearest_first.sort_by_key(|&node| to_win[node]);
        for free_moves in 0..self.edges.len() {
            let mut counts = vec![0; self.edges.len()];
            for &node in &nearest_first {
                let is_cheapest = |&&(next, cost): &&(usize, u32)| to_win[next].map(|rest| rest + cost) == to_win[node];
                let ways = |&(next, cost): &(usize, u32)| if cost == 0 { with_fewer[next] } else { counts[next] };
                let by_edges = self.edges[node].iter().filter(is_cheapest).map(ways).fold(0, u64::saturating_add);
                counts[node] = if self.wins.contains(&node) { u64::from(free_moves == 0) } else { by_edges };
            }
            if counts[0] > 0 {
                return (free_moves, counts[0]);
            }
            with_fewer = counts;
        }
        (0, 0)
    }

    /// Plays moves, each of whose names ends in the number of its edge. The first edge has the number `first_edge`.
    fn walk(&self, moves: &Value, first_edge: usize) -> Walk {
        let mut walk = Walk::default();
        for name in moves.as_array().unwrap() {
            assert!(!self.wins.contains(&walk.node), "{moves} goes on after a win");
            let number: usize = name.as_str().unwrap().rsplit(':').next().unwrap().parse().unwrap();
            let (next, cost) = self.edges[walk.node][number - first_edge];
            walk.mechanics.extend(self.mechanics_of(walk.node, number - first_edge).cloned());
            walk.node = next;
            walk.cost += cost;
            walk.free_moves += usize::from(cost == 0);
        }
        walk
    }

    /// Asserts that a level's entry in the report is right. Returns the codes of the assertions that the level breaks.
    fn check(&self, entry: &Value, requires: &[&str], first_edge: usize) -> Vec<&'static str> {
        let (free_moves, count) = self.count_solutions();
        assert_eq!(entry["solutions"], count, "{entry}");
        let to_win = costs_to_win(&self.edges, &self.wins);
        let Some(shortest) = to_win[0] else {
            assert_eq!(entry["status"], "unsolvable", "{entry}");
            return vec!["unsolvable"];
        };
        let errors = entry["findings"].as_array().unwrap().iter().filter(|finding| finding["severity"] == "error");
        let mut broken = Vec::new();
        let mut witness = |code, mechanic: Option<&str>| {
            broken.push(code);
            let found = errors.clone().find(|it| it["code"] == code && it["mechanic"].as_str() == mechanic);
            &found.unwrap_or_else(|| panic!("{code} {mechanic:?} is not in {entry}"))["moves"]
        };
        for &mechanic in requires {
            if let Some(cost) = self.least_cost_without(mechanic) {
                let walk = self.walk(witness("bypass", Some(mechanic)), first_edge);
                assert!(self.wins.contains(&walk.node) && !walk.mechanics.contains(mechanic), "{entry}");
                assert_eq!(walk.cost, cost, "{entry}");
            }
        }
        if count > 1 {
            let second = witness("many-solutions", None);
            let walk = self.walk(second, first_edge);
            assert!(self.wins.contains(&walk.node) && *second != entry["moves"], "{entry}");
            assert_eq!((walk.cost, walk.free_moves), (shortest, free_moves), "{entry}");
        }
        if let Some(cost) = self.nearest_dead_end() {
            let walk = self.walk(witness("dead-end", None), first_edge);
            assert_eq!((to_win[walk.node], walk.cost), (None, cost), "{entry}");
        }
        assert_eq!(errors.count(), broken.len(), "{entry}");
        assert_eq!(entry["status"], if broken.is_empty() { "ok" } else { "assertion-failed" }, "{entry}");
        broken
    }
}

/// Returns a random level with mechanics. It is small, since each assertion takes a search and an audit.
fn level(seed: u64, costs: Costs) -> Value {
    let (mut level, _) = graphs::level(seed, costs, if costs == Costs::One { 10 } else { 30 });
    let mut edges = Edges::deserialize(&level["edges"]).unwrap();
    let wins = Vec::deserialize(&level["wins"]).unwrap();
    // Half of the levels lose their dead ends, and the others gain one. Neither makes a win cheaper than its bound.
    if seed.is_multiple_of(2) {
        let to_win = costs_to_win(&edges, &wins);
        edges.iter_mut().for_each(|moves| moves.retain(|&(next, _)| to_win[next].is_some()));
    } else {
        let trap = edges.len();
        edges.push(Vec::new());
        level["bounds"].as_array_mut().unwrap().push(json!(0));
        // The modules with `step` have inputs for six edges.
        edges[trap / 3].truncate(5);
        edges[trap / 3].push((trap, 1));
    }
    level["edges"] = json!(edges);
    level["par"] = json!(costs_to_win(&edges, &wins)[0]);
    let mut random = Rng::with_seed(seed);
    let mut pick = |percent| Vec::from_iter(MECHANICS.into_iter().filter(|_| random.u32(..100) < percent));
    level["mechanics"] = edges.iter().map(|moves| Value::from_iter(moves.iter().map(|_| pick(20)))).collect();
    level["marks"] = edges.iter().map(|_| pick(10)).collect();
    level
}

fn game(setting: &str, levels: &[Value]) -> Game {
    Game::copy_of("tests/rules").with("pargate.toml", setting).with("levels.json", json!(levels).to_string())
}

/// Asserts that the rules in tests/rules that `setting` selects get every assertion right on `count` random levels.
fn assert_agrees_on(requires: &[&str], setting: &str, count: u64, costs: Costs) {
    let levels: Vec<_> = (0..count).map(|seed| level(seed, costs)).collect();
    let report = game(&format!("{setting}{ASSERTIONS}requires = {requires:?}\n"), &levels).report("--allow-run");
    assert_eq!(report["errors"], json!([]));
    let first_edge = usize::from(setting.contains(".lua"));
    let check = |(index, level): (usize, &Value)| {
        Graph::deserialize(level).unwrap().check(&report["levels"][index], requires, first_edge)
    };
    let solvable: Vec<_> = levels.iter().enumerate().map(check).filter(|codes| *codes != ["unsolvable"]).collect();
    for (code, per_level) in [("bypass", requires.len()), ("many-solutions", 1), ("dead-end", 1)] {
        let broken = solvable.iter().flatten().filter(|&&found| found == code).count();
        assert!(per_level == 0 || (1..solvable.len() * per_level).contains(&broken), "{code} must both hold and fail");
    }
}

/// Runs [`assert_agrees_on`] for rules that have `uses`.
pub(super) fn assert_agrees(setting: &str, count: u64, costs: Costs) {
    assert_agrees_on(&MECHANICS, setting, count, costs);
}

#[test]
fn a_program_that_names_its_mechanics_agrees() {
    assert_agrees("rules-command = ['node', 'graph_command.mjs']\n", 16, Costs::Mixed);
}

#[test]
fn a_program_without_uses_serves_every_assertion_but_requires() {
    let setting = super::graph_program::setting();
    assert_agrees_on(&[], &setting, 16, Costs::Mixed);
    let requiring = game(&format!("{setting}requires = ['door']\n"), &[level(0, Costs::One)]);
    let output = requiring.validate("--allow-run --format json");
    assert_eq!((output.code, &output.json()["errors"][0]["code"]), (2, &"missing-uses".into()), "{output}");
}

#[test]
fn a_program_that_exports_uses_must_send_it() {
    let level = json!({"par": 1, "edges": [[[1, 1]], []], "wins": [1]});
    let setting = "rules-command = ['node', 'graph_command.mjs', 'forgets']\nrequires = ['door']\n";
    let output = game(setting, &[level]).validate("--allow-run");
    assert!(output.code == 2 && output.stdout.contains("it must have `uses`"), "{output}");
}

#[test]
fn solutions_are_counted_without_an_assertion() {
    let levels: Vec<_> = (0..16).map(|seed| level(seed, Costs::Mixed)).collect();
    let count = |level| Graph::deserialize(level).unwrap().count_solutions().1.to_string();
    let expected: Vec<_> = levels.iter().map(count).collect();
    for algorithm in ["auto", "bfs"] {
        let arguments = format!("--allow-run --count-solutions --algorithm {algorithm}");
        let report = game("rules = 'graph.mjs'\n", &levels).report(&arguments);
        assert_eq!(column(&report, "solutions"), expected, "{algorithm}");
        assert!(!column(&report, "status").contains(&"assertion-failed".into()));
    }
}
