//! New levels, each with its par proved.

mod room;
mod sokoban;
mod tiles;

use std::collections::HashSet;
use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::grid::Grid;
use crate::{Board, Kind, Metric, Options, Shape, Solution};

/// The work that may go into one level: a few seconds. It bounds the time to refuse a range.
const PATIENCE: u64 = 10_000_000;
/// The budget of each candidate's proof, so that what is generated is also quick to gate.
const PROOF_BUDGET: u64 = 1_000_000;
const MAX_SIDE: usize = 32;
/// No maker goes further from the goal than this.
const MAX_PAR: u32 = 1000;

/// What to generate. The same recipe gives the same levels on every machine, in one version.
///
/// ```
/// use pargate_solver::{Kind, Metric, Recipe};
///
/// let levels = Recipe::new(Kind::Sokoban, 7).size(7, 7).boxes(2..=2).par(10..=20).generate(3)?;
/// assert!(levels.iter().all(|(_, solution)| (10..=20).contains(&solution.length(Metric::Moves))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Recipe {
    kind: Kind,
    seed: u64,
    size: Option<Grid>,
    boxes: Option<RangeInclusive<usize>>,
    par: Option<RangeInclusive<u32>>,
}

/// Why a [`Recipe`] gave no levels.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum GenerateError {
    #[error("{0}")]
    BadRecipe(String),
    #[error(
        "only {found} of {wanted} different levels turned up in these ranges; widen the par range, change the size, or ask for fewer"
    )]
    NotFound { found: usize, wanted: usize },
}

/// Makes the candidates of one kind of puzzle.
trait Maker {
    /// A board whose par may be near `target`, which is `progress` percent of the way through the pack.
    fn propose(&mut self, target: u32, progress: usize, random: &mut Rng, judge: &mut Judge) -> Option<Board>;

    /// How good a level is to play, on a scale where being one step off the target costs 2.
    fn appeal(&self, _board: &Board, _solution: &Solution) -> i64 {
        0
    }

    /// How many candidates to choose each level from.
    fn choices(&self) -> usize;
}

/// Proves pars, and counts the work spent on the level at hand.
struct Judge {
    options: Options,
    work: u64,
}

impl Judge {
    fn solve(&mut self, board: &Board) -> Option<Solution> {
        let mut search = board.search(&self.options).ok()?;
        let solution = search.finish().solution().cloned();
        self.work += search.work();
        solution
    }
}

/// Makes one pack's levels in turn.
struct Workshop {
    maker: Box<dyn Maker>,
    allowed: RangeInclusive<u32>,
    /// The highest par to aim at.
    hardest: u32,
    random: Rng,
    judge: Judge,
    shapes: HashSet<Shape>,
}

impl Workshop {
    /// The best of a few new levels with about the par `aim`.
    fn level(&mut self, aim: u32, progress: usize) -> Option<(Board, Solution)> {
        let mut candidates = Vec::new();
        self.judge.work = 0;
        while candidates.len() < self.maker.choices()
            && self.judge.work < PATIENCE / if candidates.is_empty() { 1 } else { 5 }
        {
            let target = self.target(aim);
            candidates.extend(self.candidate(target, progress));
        }
        // A wide range may reach far beyond what the size allows, and every later level would find that out anew.
        let reached = candidates.iter().map(|(_, solution)| solution.length(Metric::Moves)).max()?;
        if self.judge.work >= PATIENCE / 10 && reached < aim / 2 && self.hardest > MAX_PAR / 10 {
            self.hardest = (self.hardest / 2).max(reached).max(*self.allowed.start());
        }
        let merit = |(board, solution): &(Board, Solution)| {
            self.maker.appeal(board, solution) - 2 * i64::from(solution.length(Metric::Moves).abs_diff(aim))
        };
        let best = candidates.into_iter().max_by_key(merit)?;
        self.shapes.insert(best.0.shape());
        Some(best)
    }

    /// Once the aim has proved hard to hit, any par in the range will do. Half of the tries favor its low end.
    fn target(&mut self, aim: u32) -> u32 {
        if self.judge.work < PATIENCE / 10 {
            return aim;
        }
        let halvings = u32::from(self.random.bool()) * self.random.u32(..=MAX_PAR.ilog2());
        self.allowed.start() + self.random.u32(..=(self.hardest - self.allowed.start()) >> halvings)
    }

    fn candidate(&mut self, target: u32, progress: usize) -> Option<(Board, Solution)> {
        self.judge.work += 100;
        let board = self.maker.propose(target, progress, &mut self.random, &mut self.judge)?;
        if self.shapes.contains(&board.shape()) {
            return None;
        }
        let solution = self.judge.solve(&board)?;
        let fits = self.allowed.contains(&solution.length(Metric::Moves)) && !solution.steps().is_empty();
        fits.then_some((board, solution))
    }
}

impl Recipe {
    /// By default: 8x8 with 2 or 3 boxes, or 3x3 tiles, and whatever pars that size gives.
    pub fn new(kind: Kind, seed: u64) -> Self {
        Self { kind, seed, size: None, boxes: None, par: None }
    }

    /// The board's size, with a Sokoban's outer walls.
    #[must_use]
    pub fn size(self, width: usize, height: usize) -> Self {
        Self { size: Some(Grid { width, height }), ..self }
    }

    /// How many boxes a Sokoban may have.
    #[must_use]
    pub fn boxes(self, boxes: RangeInclusive<usize>) -> Self {
        Self { boxes: Some(boxes), ..self }
    }

    /// The pars allowed, in moves. The levels are spread over them.
    #[must_use]
    pub fn par(self, par: RangeInclusive<u32>) -> Self {
        Self { par: Some(par), ..self }
    }

    /// `count` levels, easiest first, each with a shortest solution. No two have the same [`Shape`].
    pub fn generate(&self, count: usize) -> Result<Vec<(Board, Solution)>, GenerateError> {
        let usual = if self.kind == Kind::Tiles { 4..=28 } else { 10..=50 };
        let (easiest, hardest) = self.par.clone().unwrap_or(usual).into_inner();
        let mut workshop = Workshop {
            maker: self.maker().map_err(GenerateError::BadRecipe)?,
            allowed: self.par.clone().unwrap_or(1..=u32::MAX),
            hardest: hardest.min(MAX_PAR),
            random: Rng::with_seed(self.seed),
            judge: Judge { options: Options::new().budget(PROOF_BUDGET), work: 0 },
            shapes: HashSet::new(),
        };
        let mut levels = Vec::new();
        for place in 0..count {
            let progress = (100 * (2 * place as u128 + 1) / (2 * count as u128)) as usize;
            let aim = easiest + (workshop.hardest.saturating_sub(easiest) + 1) * progress as u32 / 100;
            levels.push(workshop.level(aim, progress).ok_or(GenerateError::NotFound { found: place, wanted: count })?);
        }
        levels.sort_by_key(|(_, solution)| solution.length(Metric::Moves));
        Ok(levels)
    }

    fn maker(&self) -> Result<Box<dyn Maker>, String> {
        if self.par.as_ref().is_some_and(|par| par.is_empty() || *par.end() == 0) {
            return Err("the par range holds no length above 0".into());
        }
        if self.par.as_ref().is_some_and(|par| *par.start() > MAX_PAR) {
            return Err(format!("the largest par is {MAX_PAR}"));
        }
        if self.size.is_some_and(|size| size.width.max(size.height) > MAX_SIDE) {
            return Err(format!("the largest size is {MAX_SIDE}x{MAX_SIDE}"));
        }
        Ok(match (self.kind, &self.boxes) {
            (Kind::Sokoban, boxes) => {
                Box::new(sokoban::Rooms::new(self.size.unwrap_or(Grid { width: 8, height: 8 }), boxes.clone())?)
            }
            (Kind::Tiles, None) => Box::new(tiles::Scrambles::new(self.size.unwrap_or(Grid { width: 3, height: 3 }))?),
            (Kind::Tiles, Some(_)) => return Err("tile levels have no boxes".into()),
        })
    }
}

/// The same on 32-bit and 64-bit machines.
fn below(random: &mut Rng, end: usize) -> usize {
    random.u32(..end as u32) as usize
}
