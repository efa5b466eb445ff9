//! New levels, each with its par proved.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use fastrand::Rng;

use super::kind::Kind;
use super::play::Board;
use super::shape::Shape;
use super::spec::LevelSpec;
use crate::game::solution::{Metric, Solution};
use crate::grid::geometry::Grid;
use crate::grid::maker::{Judge, Maker, PATIENCE};
use crate::grid::puzzle::Order;
use crate::search::options::Options;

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
    order: Order,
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

struct Prover {
    kind: Kind,
    options: Options,
    work: u64,
}

impl Prover {
    fn board(&self, rows: &[String]) -> Option<Board> {
        LevelSpec::new(rows).kind(Some(self.kind)).board().ok()
    }

    fn prove(&mut self, board: &Board) -> Option<Solution> {
        let mut search = board.search(&self.options).ok()?;
        let solution = search.finish().solution().cloned();
        self.work += search.work();
        solution
    }
}

impl Judge for Prover {
    fn solve(&mut self, rows: &[String]) -> Option<Solution> {
        self.prove(&self.board(rows)?)
    }

    fn work(&mut self) -> &mut u64 {
        &mut self.work
    }
}

/// Makes one pack's levels in turn.
struct Workshop {
    maker: Box<dyn Maker>,
    allowed: RangeInclusive<u32>,
    /// The highest par to aim at.
    hardest: u32,
    random: Rng,
    judge: Prover,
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
            self.maker.appeal(&board.rows(), solution) - 2 * i64::from(solution.length(Metric::Moves).abs_diff(aim))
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
        let rows = self.maker.propose(target, progress, &mut self.random, &mut self.judge)?;
        let board = self.judge.board(&rows)?;
        if self.shapes.contains(&board.shape()) {
            return None;
        }
        let solution = self.judge.prove(&board)?;
        let fits = self.allowed.contains(&solution.length(Metric::Moves)) && !solution.steps().is_empty();
        fits.then_some((board, solution))
    }
}

impl Recipe {
    /// By default: 8x8 with 2 or 3 boxes, or 3x3 tiles, and whatever pars that size gives.
    pub fn new(kind: Kind, seed: u64) -> Self {
        Self { kind, seed, order: Order::default(), par: None }
    }

    /// The board's size, with a Sokoban's outer walls.
    #[must_use]
    pub fn size(self, width: usize, height: usize) -> Self {
        Self { order: Order { size: Some(Grid { width, height }), ..self.order }, ..self }
    }

    /// How many boxes a Sokoban may have.
    #[must_use]
    pub fn boxes(self, boxes: RangeInclusive<usize>) -> Self {
        Self { order: Order { boxes: Some(boxes), ..self.order }, ..self }
    }

    /// The pars allowed, in moves. The levels are spread over them.
    #[must_use]
    pub fn par(self, par: RangeInclusive<u32>) -> Self {
        Self { par: Some(par), ..self }
    }

    /// `count` levels, easiest first, each with a shortest solution. No two have the same [`Shape`].
    pub fn generate(&self, count: usize) -> Result<Vec<(Board, Solution)>, GenerateError> {
        let usual = self.kind.puzzle().usual_pars.clone();
        let (easiest, hardest) = self.par.clone().unwrap_or(usual).into_inner();
        let mut workshop = Workshop {
            maker: self.maker().map_err(GenerateError::BadRecipe)?,
            allowed: self.par.clone().unwrap_or(1..=u32::MAX),
            hardest: hardest.min(MAX_PAR),
            random: Rng::with_seed(self.seed),
            judge: Prover { kind: self.kind, options: Options::new().budget(PROOF_BUDGET), work: 0 },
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
        if self.order.size.is_some_and(|size| size.width.max(size.height) > MAX_SIDE) {
            return Err(format!("the largest size is {MAX_SIDE}x{MAX_SIDE}"));
        }
        (self.kind.puzzle().maker)(&self.order)
    }
}
