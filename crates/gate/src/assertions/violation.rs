//! A broken assertion, with the moves that show it.

use pargate_formats::source_text::Span;
use pargate_levels::level::Level;
use pargate_solver::{DeadEnds, Obstacle, Route, Solution, SolutionCount};

use super::facts::Facts;

/// The proof that a level breaks one of its assertions.
#[derive(Debug, Clone)]
pub struct Violation {
    /// Which assertion is broken, and how.
    pub kind: ViolationKind,
    /// A solution without the mechanic, a second shortest solution, or the way to a dead end.
    pub witness: Witness,
}

/// The ways in which a level can break an assertion.
#[derive(Debug, Clone)]
pub enum ViolationKind {
    /// The level can be won without a mechanic that it requires.
    Bypass {
        /// The mechanic's name.
        mechanic: String,
        /// Where the level lists the mechanic, or else where the level starts.
        span: Span,
    },
    /// The level has more shortest solutions than `max-solutions` allows.
    ManySolutions {
        /// Their number, or a lower bound on it.
        count: u64,
        /// Whether `count` is their number, up to the cap on a count.
        is_exact: bool,
        /// The solution that the witness differs from.
        first: Witness,
    },
    /// A player can reach a position that cannot be won.
    DeadEnd {
        /// Whether no shorter route leads to such a position.
        is_nearest: bool,
    },
}

/// Moves that have been played from the level's start.
#[derive(Debug, Clone)]
pub struct Witness {
    /// The moves.
    pub route: Route,
    /// What a game's own rules drew of the start, and after each move. A board needs none, and has none.
    pub frames: Vec<Vec<String>>,
}

impl Witness {
    fn new(route: &Route) -> Self {
        Self { route: route.clone(), frames: Vec::new() }
    }

    /// Returns the drawing of the position after this many moves. It is empty if the level's rules do not draw.
    pub fn frame(&self, level: &Level, played: usize) -> Vec<String> {
        let Some(mut board) = level.board().cloned() else {
            return self.frames.get(played).cloned().unwrap_or_default();
        };
        self.route.steps().iter().take(played).for_each(|step| _ = board.step(step.direction));
        board.rows()
    }
}

impl Violation {
    /// Returns the violations that `facts` prove. `reported` is the solution that reports give for the level.
    pub(super) fn all_of(level: &Level, facts: &Facts, reported: Option<&Solution>) -> Vec<Self> {
        let bypasses = level.requires.iter().filter_map(|mechanic| {
            let solution = facts.outcome_without(&mechanic.value)?.solution()?;
            let kind = ViolationKind::Bypass { mechanic: mechanic.value.clone(), span: mechanic.span };
            Some(Self { kind, witness: Witness::new(solution.route()) })
        });
        let is_too_high = |count: &&SolutionCount| level.settings.max_solutions.is_some_and(|max| count.count > max);
        let many_solutions = facts.solutions.as_ref().filter(is_too_high).map(|it| many_solutions(level, it, reported));
        let dead_end = facts.dead_ends.as_ref().filter(|_| level.settings.forbids_dead_ends).and_then(|dead_ends| {
            let kind = ViolationKind::DeadEnd { is_nearest: matches!(dead_ends, DeadEnds::Nearest(_)) };
            Some(Self { kind, witness: Witness::new(dead_ends.route()?) })
        });
        bypasses.chain(many_solutions).chain(dead_end).collect()
    }

    /// Returns the stable code that identifies this kind of violation in reports.
    pub fn code(&self) -> &'static str {
        match self.kind {
            ViolationKind::Bypass { .. } => "bypass",
            ViolationKind::ManySolutions { .. } => "many-solutions",
            ViolationKind::DeadEnd { .. } => "dead-end",
        }
    }

    /// Returns the witness, and then the first solution if there is one, for a game's own rules to draw.
    pub fn witnesses_mut(&mut self) -> impl Iterator<Item = &mut Witness> {
        let first = if let ViolationKind::ManySolutions { first, .. } = &mut self.kind { Some(first) } else { None };
        std::iter::once(&mut self.witness).chain(first)
    }
}

fn many_solutions(level: &Level, count: &SolutionCount, reported: Option<&Solution>) -> Violation {
    let solutions = two_solutions(level, count, reported).expect("a count above 1 has two different examples");
    let [first, second] = solutions.map(|solution| Witness::new(solution.route()));
    let kind = ViolationKind::ManySolutions { count: count.count, is_exact: count.limit.is_none(), first };
    Violation { kind, witness: second }
}

/// Returns two different shortest solutions, if the count has found two. The first is `reported` if that is one.
pub fn two_solutions(level: &Level, count: &SolutionCount, reported: Option<&Solution>) -> Option<[Solution; 2]> {
    let example = count.examples.first()?;
    let metric = level.settings.metric;
    // A stored or found solution may be longer than the counted ones.
    let first = reported.filter(|solution| solution.length(metric) == example.length(metric)).unwrap_or(example);
    let second = match level.board() {
        Some(board) => board.second_solution(first, count),
        None => count.examples.iter().find(|&example| example != first).cloned(),
    };
    Some([first.clone(), second?])
}

/// Returns the number of moves that two routes have in common before they part.
pub fn shared_moves(one: &Route, other: &Route) -> usize {
    one.moves().into_iter().zip(other.moves()).take_while(|(one, other)| one == other).count()
}

/// Returns why the board at the end of `route` cannot be won, if that is plain without a search.
pub fn obstacle_after(level: &Level, route: &Route) -> Option<Obstacle> {
    level.board()?.after(&route.to_string()).ok()?.obstacle()
}
