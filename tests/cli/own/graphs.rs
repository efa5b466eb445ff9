//! Differential tests: each host solves seeded random graphs, and must agree with a search that shares no code with
//! the gate.

use fastrand::Rng;
use serde_json::{Value, json};

use super::results;
use crate::game::{Game, column};

/// The outgoing edges of each node, as pairs of a target node and a cost.
pub(super) type Edges = Vec<Vec<(usize, u32)>>;

/// What the moves of a random level may cost.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Costs {
    One,
    Mixed,
}

/// Returns the least cost from each node to a winning node, by the Bellman-Ford algorithm.
pub(super) fn costs_to_win(edges: &Edges, wins: &[usize]) -> Vec<Option<u32>> {
    let mut costs: Vec<_> = (0..edges.len()).map(|node| wins.contains(&node).then_some(0)).collect();
    let mut before = Vec::new();
    while costs != before {
        before.clone_from(&costs);
        for (node, moves) in edges.iter().enumerate().rev() {
            costs[node] = moves.iter().filter_map(|&(next, cost)| Some(costs[next]? + cost)).chain(costs[node]).min();
        }
    }
    costs
}

/// Returns a random level and the cost of its best solution. The levels have zero-cost moves, unequal costs, cycles,
/// dead ends, and a lower bound that is admissible but inconsistent. It has fewer than `node_limit` nodes.
pub(super) fn level(seed: u64, kind: Costs, node_limit: usize) -> (Value, Option<u32>) {
    let mut random = Rng::with_seed(seed);
    let nodes = random.usize(1..node_limit);
    let reach = (node_limit / 10).max(10);
    let costs = [&[1][..], &[0, 1], &[0, 1, 2, 3, 5, 7], &[1, 2, 3, 50]][random.usize(..4)];
    let costs = if kind == Costs::One { &[1] } else { costs };
    let mut edges: Edges = vec![Vec::new(); nodes];
    for (node, moves) in edges.iter_mut().enumerate() {
        for _ in 0..random.usize(..7) {
            let next = (node + random.usize(..reach)).saturating_sub(reach * 3 / 10).min(nodes - 1);
            moves.push((next, costs[random.usize(..costs.len())]));
        }
    }
    let wins = [random.usize(nodes / 2..nodes)];
    let least = costs_to_win(&edges, &wins);
    let bound = |cost: &Option<u32>| match *cost {
        Some(cost) => Some([0, cost, random.u32(..=cost)][random.usize(..3)]),
        None => random.bool().then_some(9),
    };
    let bounds: Vec<_> = least.iter().map(bound).collect();
    (json!({"par": least[0], "edges": edges, "wins": wins, "bounds": bounds}), least[0])
}

/// Asserts that the rules in tests/rules that `setting` selects give the right answer for `count` random levels.
pub(super) fn assert_agrees(setting: &str, count: u64, costs: Costs) -> Game {
    // Modules with costs of 1 copy or replay their whole level for each move, so they get small graphs.
    let node_limit = if costs == Costs::One { 30 } else { 400 };
    let (levels, least): (Vec<_>, Vec<_>) = (0..count).map(|seed| level(seed, costs, node_limit)).unzip();
    assert!(least.iter().flatten().count() > least.len() / 3 && least.contains(&None));
    let line = |(least, id): (&Option<u32>, u64)| match least {
        Some(cost) => format!("{id} ok {cost}"),
        None => format!("{id} unsolvable null"),
    };
    let expected: Vec<_> = least.iter().zip(1..).map(line).collect();
    let game =
        Game::copy_of("tests/rules").with("pargate.toml", setting).with("levels.json", json!(levels).to_string());
    for algorithm in ["auto", "bfs"] {
        assert_eq!(results(&game, &format!("--algorithm {algorithm}")), expected, "{algorithm}");
    }
    game
}

#[test]
fn the_least_costs_are_found_with_the_same_work_at_any_number_of_jobs() {
    let game = assert_agrees("rules = 'graph.mjs'", 40, Costs::Mixed);
    assert_eq!(game.report("--allow-run --jobs 1"), game.report("--allow-run --jobs 5"));
    let cut = game.report("--allow-run --budget 40");
    assert!(column(&cut, "limit").contains(&"budget".into()));
    for level in cut["levels"].as_array().unwrap().iter().filter(|level| level["par"].is_u64()) {
        assert!(level["lower_bound"].as_u64() <= level["par"].as_u64(), "{level}");
    }
}

#[test]
fn a_program_in_rust_agrees() {
    assert_agrees(&super::graph_program::setting(), 40, Costs::Mixed);
}
