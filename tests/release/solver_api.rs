//! A program that uses every public item of the first release's `pargate-solver`, with its signature and traits.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use pargate_solver::{
    Algorithm, BUILD_ID, Board, BoardError, DEFAULT_BUDGET, Direction, GenerateError, HINT_BUDGET, Hint, Hinter, Kind,
    Layer, Limit, MAX_SIDE, Metric, Obstacle, Options, Outcome, Recipe, ReplayError, Search, Shape, SokobanRules,
    Solution, Square, Step, Tables, Trace, Unsupported, json, run_length,
};
use serde_json::{json, to_value};

const ROWS: [&str; 3] = ["######", "#@$ .#", "######"];

/// Fails to compile unless each type has the traits.
macro_rules! implement {
    ($($types:ty),+ => $($traits:tt)+) => {
        const _: () = {
            const fn check<T: $($traits)+>() {}
            $(check::<$types>();)+
        };
    };
}

implement!(Search, Hinter => Debug + Send + Unpin);
implement!(Board, Options, Tables, Recipe => Debug + Clone + Send + Sync + Unpin);
implement!(Outcome, Obstacle, Trace, Layer, Solution, Shape, Hint, Limit, Direction, Kind, Algorithm, Metric, Square,
    Step, SokobanRules, BoardError, ReplayError, Unsupported, GenerateError, run_length::Error
    => Debug + Clone + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
implement!(Options, Tables, Recipe => UnwindSafe + RefUnwindSafe);
implement!(Hint, Limit, Direction, Kind, Algorithm, Metric, Square, Step, SokobanRules => Copy);
implement!(Solution, Shape, Direction, Kind, Algorithm, Metric, Square, Step, SokobanRules => Hash);
implement!(Shape, Direction, Kind => Ord);
implement!(Hinter, Options, Tables, Algorithm, Metric, SokobanRules => Default);
implement!(Solution, Limit, Direction, Kind, Algorithm, Metric, Square, Step => Display);
implement!(BoardError, ReplayError, Unsupported, GenerateError, run_length::Error => Error + 'static);

#[test]
fn boards_are_built_and_played() -> Result<(), Box<dyn Error>> {
    let mut board: Board = Board::sokoban(&ROWS)?;
    assert_eq!(board.kind(), Kind::Sokoban);
    assert_eq!(board.player(), Square { x: 1, y: 1 });
    assert!(board.difficulty() > 0.0_f64 && !board.rules_out_length(2_u32));
    assert_eq!(board.shape(), Board::sokoban(&["######", "#. $@#", "######"].map(String::from))?.shape());
    assert!(board.after("2r")?.is_won());

    let solution: Solution = board.replay("rr")?;
    let steps: &[Step] = solution.steps();
    assert_eq!((steps[0].direction, steps[0].pushes, solution.length(Metric::Pushes)), (Direction::Right, true, 2_u32));
    assert_eq!(board.step(Direction::Right), Some(steps[0]));
    let rows: Vec<String> = board.rows();
    assert_eq!(board.with_position(&rows)?.rows()[1], "# @$.#");

    let rules = SokobanRules::default().edge_is_wall(true).spare_goals(true);
    let Obstacle { reason, squares, .. } = Board::sokoban_with(&["$@.."], rules)?.obstacle().ok_or("it is stuck")?;
    assert_eq!((String::is_empty(&reason), squares), (false, vec![Square { x: 0, y: 0 }]));
    assert!(Board::tiles(&["1 _"])?.is_won() && !Board::tiles_with_goal(&["1 _"], &["_ 1"])?.is_won());
    assert_eq!(Kind::Tiles.metric(Metric::Pushes), Metric::Moves);

    assert_eq!(Direction::ALL, [Direction::Left, Direction::Up, Direction::Right, Direction::Down]);
    let is_upright = |direction| match direction {
        Direction::Up | Direction::Down => true,
        Direction::Left | Direction::Right => false,
    };
    assert!(is_upright(Direction::Up));
    assert_eq!(Direction::from_letter('U').map(Direction::opposite).map(Direction::letter), Some('d'));
    assert_eq!(run_length::expand("2r", 9_usize), Ok(vec![(1_usize, 'r'), (1, 'r')]));
    Ok(())
}

#[test]
fn searches_end_in_three_ways() -> Result<(), Box<dyn Error>> {
    let board = Board::sokoban(&ROWS)?;
    let tables = Tables::new();
    let options =
        Options::new().algorithm(Algorithm::Auto).metric(Metric::Moves).budget(DEFAULT_BUDGET).tables(&tables);
    let mut search: Search = board.search(&options)?;
    assert_eq!(search.advance(u64::MAX), Some(search.finish()));
    assert_eq!([search.memory(), search.table_memory(), tables.memory()], [0_u64; 3]);
    tables.trim();

    let outcome: Outcome = search.finish();
    assert_eq!((outcome.name(), outcome.limit(), outcome.lower_bound(Metric::Moves)), ("solved", None, Some(2_u32)));
    assert_eq!(outcome.solution().map(Solution::to_string).as_deref(), Some("RR"));
    assert_eq!(to_value(json::solve(&outcome, Metric::Moves, search.work(), search.visited()))?["steps"], 2);

    for reason in [Limit::Budget, Limit::Timeout, Limit::Memory] {
        match board.search(&options.clone().algorithm(Algorithm::Bfs))?.stop(reason) {
            Outcome::Undecided { limit, lower_bound } => assert_eq!((limit, lower_bound), (reason, 0_u32)),
            Outcome::Solved(_) | Outcome::Unsolvable => panic!("it was stopped first"),
        }
    }
    let refusal: Result<Search, Unsupported> = board.search(&options.algorithm(Algorithm::AStar));
    assert!(refusal.is_err());
    assert!(BUILD_ID.contains('+'));
    Ok(())
}

#[test]
fn hints_traces_and_recipes_serve() -> Result<(), Box<dyn Error>> {
    let board = Board::sokoban(&ROWS)?;
    let mut hinter = Hinter::new().metric(Metric::Pushes).budget(HINT_BUDGET);
    let hint: Hint = hinter.hint(&board);
    match hint {
        Hint::Winnable { steps, next } => assert_eq!((steps, next.map(|step| step.pushes)), (2_u32, Some(true))),
        Hint::Lost | Hint::Undecided { limit: _, lower_bound: _ } => panic!("it is easy"),
    }
    hinter.cancel();
    assert_eq!((hinter.advance(&board, 0_u64), hinter.searches()), (Some(hint), 1_u64));
    assert_eq!(to_value(json::hint(hint))?["move"], "R");

    let trace: Trace = board.trace(400_000_u64);
    let Layer { states, players, .. } = &trace.layers[0];
    assert_eq!((*states, players, trace.visited()), (1_u64, &vec![board.player()], 4_u64));
    assert_eq!(trace.outcome.name(), "solved");
    assert_eq!(to_value(json::trace(&trace))?["layers"][0]["players"], json!([[1, 1]]));

    let recipe = Recipe::new(Kind::Sokoban, 7_u64).size(6_usize, 6).boxes(1_usize..=1).par(2_u32..=9);
    let levels: Vec<(Board, Solution)> = recipe.generate(2_usize)?;
    assert_eq!(levels.len(), 2);
    Ok(())
}

#[test]
fn errors_keep_their_variants_and_codes() {
    let square = Square { x: 0, y: 0 };
    for (error, code) in [
        (BoardError::Empty, "no-board"),
        (BoardError::OtherLevel, "no-board"),
        (BoardError::TooLarge { width: MAX_SIDE + 1, height: 1_usize }, "too-large"),
        (BoardError::UnknownTile { tile: 'x', square }, "unknown-tile"),
        (BoardError::NoPlayer, "no-player"),
        (BoardError::ManyPlayers { squares: vec![square] }, "many-players"),
        (BoardError::NoBoxes, "no-boxes"),
        (BoardError::BoxGoalCount { boxes: 1_usize, goals: 2_usize }, "box-goal-count"),
        (BoardError::NotEnclosed { square }, "not-enclosed"),
        (BoardError::BadTiles { reason: String::new(), squares: vec![square] }, "bad-tiles"),
        (BoardError::BadGoal(Box::new(BoardError::Empty)), "bad-tiles"),
    ] {
        assert_eq!(error.code(), code);
        assert!(error.squares().iter().all(|&at| at == square));
    }

    let board = Board::sokoban(&ROWS).unwrap();
    for (moves, error) in [
        ("x", ReplayError::UnknownLetter { step: 1_usize, letter: 'x' }),
        ("l", ReplayError::Blocked { step: 1_usize, direction: Direction::Left, from: board.player() }),
        ("r", ReplayError::NotWon { steps: 1_usize }),
        ("(r", ReplayError::RunLength(run_length::Error::Unbalanced)),
        ("r2", run_length::Error::DanglingCount.into()),
        ("9999999r", run_length::Error::TooLong(1_000_000_usize).into()),
    ] {
        assert_eq!(board.replay(moves), Err(error));
    }

    let tiny = Recipe::new(Kind::Tiles, 1).size(2, 1);
    assert_eq!(tiny.generate(2).unwrap_err(), GenerateError::NotFound { found: 1_usize, wanted: 2_usize });
    assert!(matches!(tiny.boxes(1..=1).generate(1), Err(GenerateError::BadRecipe(why)) if !String::is_empty(&why)));
}
