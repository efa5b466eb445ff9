//! How a Rust game puts its levels under snapshot review. Copy this file into the game's tests.

use pargate_solver::{Board, Metric, Options, Outcome};

const LEVELS: [(&str, &[&str]); 2] =
    [("corridor", &["######", "#@$ .#", "######"]), ("corner", &["#####", "#$@ #", "# . #", "#####"])];

#[test]
fn shortest_solutions() {
    let line = |(name, rows): (&str, &[&str])| {
        match Board::sokoban(rows).unwrap().search(&Options::new()).unwrap().finish() {
            // Only the length: which of several shortest solutions is found may change.
            Outcome::Solved(solution) => format!("{name}: {} moves", solution.length(Metric::Moves)),
            Outcome::Unsolvable => format!("{name}: unsolvable"),
            Outcome::Undecided { limit, .. } => panic!("{name} is undecided: the {limit} ran out"),
        }
    };
    insta::assert_snapshot!(LEVELS.map(line).join("\n"), @r"
    corridor: 2 moves
    corner: unsolvable
    ");
}
