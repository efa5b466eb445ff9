//! What a search has learned that no solution does, and the rules that this leaves to each side.

use super::goal_room::{GoalRoom, Survey};
use super::map::Map;
use super::pairs;
use super::patterns::Patterns;
use super::tuning::Tuning;
use crate::game::solution::Metric;
use crate::sokoban::way::Way;

/// The most effort that a survey takes at once, however far behind it is.
const SURVEY_TURN: u64 = 2_000_000;

pub(super) struct Pruning<const N: usize> {
    /// Indexed by [`Way`].
    pub patterns: [Patterns<N>; 2],
    survey: Option<Survey<N>>,
    goal_room: Option<GoalRoom<N>>,
}

/// What decides the moves of one side. All its shards read it at once.
#[derive(Clone, Copy)]
pub(super) struct Rules<'a, const N: usize> {
    pub map: &'a Map<N>,
    pub metric: Metric,
    pub patterns: &'a Patterns<N>,
    /// Only for pushes of all the boxes.
    pub goal_room: Option<&'a GoalRoom<N>>,
}

impl<const N: usize> Pruning<N> {
    pub fn new(map: &Map<N>) -> Self {
        Self { patterns: [Way::Push, Way::Pull].map(|way| Patterns::new(map, way)), survey: None, goal_room: None }
    }

    /// Indexed by [`Way`].
    pub fn rules<'a>(&'a self, map: &'a Map<N>, metric: Metric) -> [Rules<'a, N>; 2] {
        let [pushes, pulls] = self.patterns.each_ref().map(|patterns| Rules { map, metric, patterns, goal_room: None });
        [Rules { goal_room: self.goal_room.as_ref(), ..pushes }, pulls]
    }

    pub fn learn_pairs(&mut self, map: &Map<N>, effort: &mut u64) {
        let companions = pairs::solve(map, &self.patterns[Way::Pull as usize].moves, effort);
        self.patterns.iter_mut().for_each(|patterns| patterns.keep_to(map, &companions));
    }

    pub fn start_survey(&mut self, map: &Map<N>, tuning: Tuning) {
        self.survey = Survey::new(map, tuning.goal_room_margin, tuning.most_survey_effort);
    }

    /// Goes on with the survey for a moment, unless it has cost `allowance` already.
    pub fn advance_survey(&mut self, map: &Map<N>, allowance: u64, effort: &mut u64) {
        let Some(survey) = &mut self.survey else { return };
        let before = survey.effort;
        let allowance = allowance.min(before + SURVEY_TURN);
        while survey.effort < allowance && !survey.is_over() {
            survey.advance(map, &self.patterns[Way::Pull as usize]);
        }
        *effort += survey.effort - before;
        if survey.is_over() {
            self.goal_room = self.survey.take().and_then(Survey::into_goal_room);
        }
    }

    pub fn bytes(&self) -> u64 {
        let patterns = self.patterns.iter().map(Patterns::bytes).sum::<u64>();
        patterns + self.survey.as_ref().map_or(0, Survey::bytes) + self.goal_room.as_ref().map_or(0, GoalRoom::bytes)
    }
}
