//! Looks for solutions that can replace the best one so far. A fresh search can send boxes along different routes,
//! which shortening seldom does.

use super::deadlock::targets::Targets;
use super::model::problem::Problem;
use super::model::scratch_board::ScratchBoard;
use super::model::walk::WalkFinder;
use super::search::portfolio::LanePortfolio;
use super::shorten::shortener::Shortener;
use crate::game::solution::Metric;
use crate::search::executor::Part;

/// The number of solutions after which the portfolio stops looking for a shorter one.
const MAX_SOLUTIONS: usize = 30;
/// The effort of one step of shortening the challenger.
const CHALLENGER_EFFORT: u64 = 2_000_000;

pub(super) struct Challenge {
    metric: Metric,
    /// The board also counts the effort.
    board: ScratchBoard,
    portfolio: LanePortfolio,
    /// The latest solution, which gets the cheapest shortening passes to see whether it can beat the best.
    challenger: Option<Shortener>,
    /// The number of solutions that the portfolio has found.
    solutions: usize,
    /// The least length that any solution had before shortening. A new solution must be shorter than this to become the
    /// challenger.
    shortest_as_found: u32,
}

impl Challenge {
    pub fn new(mut board: ScratchBoard, problem: &Problem, metric: Metric) -> Self {
        let portfolio = LanePortfolio::new(&mut board, problem);
        Self { metric, board, portfolio, challenger: None, solutions: 0, shortest_as_found: u32::MAX }
    }

    pub fn goals(&self) -> &Targets {
        self.portfolio.goals()
    }

    pub fn can_continue(&self) -> bool {
        self.challenger.is_some() || self.solutions < MAX_SOLUTIONS && !self.portfolio.is_out_of_moves()
    }

    /// Returns the parts of the next step, which either searches or shortens the challenger. Call
    /// [`collect`](Self::collect) after running them.
    pub fn parts<'a>(&'a mut self, problem: &'a Problem) -> Vec<Part<'a>> {
        match &mut self.challenger {
            Some(challenger) => challenger.parts(&self.board.floor, problem, self.portfolio.goals(), CHALLENGER_EFFORT),
            None => self.portfolio.parts(&mut self.board, problem),
        }
    }

    /// Takes over the results of the parts that have run, and returns the step's effort.
    pub fn collect(&mut self, problem: &Problem, visited: &mut u64) -> u64 {
        let board = &mut self.board;
        if let Some(challenger) = &mut self.challenger {
            board.effort += challenger.collect();
        } else if let Some(pushes) = self.portfolio.collect(board, visited) {
            self.solutions += 1;
            let mut walker = WalkFinder::new(&board.floor);
            let length = walker.length(&board.floor, problem, &pushes, self.metric, &mut board.effort);
            if let Some(length) = length.filter(|&length| length < self.shortest_as_found) {
                self.shortest_as_found = length;
                self.challenger = Some(Shortener::new(pushes, length, self.metric));
            }
        }
        std::mem::take(&mut board.effort)
    }

    /// Returns the challenger if it is shorter than `best_length`. Drops one that has had its passes and is not.
    pub fn take_winner(&mut self, best_length: u32) -> Option<Shortener> {
        let winner = self.challenger.take_if(|challenger| challenger.length() < best_length);
        self.challenger.take_if(|challenger| challenger.has_tried_cheapest());
        winner
    }

    pub fn bytes(&self) -> u64 {
        self.portfolio.bytes() + self.challenger.as_ref().map_or(0, Shortener::bytes)
    }
}
