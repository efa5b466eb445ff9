//! Compares the readings that fit a pack by searching its levels.
//!
//! The gate exists to find broken levels, so a reading must never win because it happens to repair one. One reading
//! beats another only by a margin that a broken level cannot account for. To be misled, it would take two broken levels
//! that a wrong reading both repairs, and that reading would have to spoil no other level.

use pargate_solver::{Board, Metric};

use super::fit::Fit;
use super::sample::Sample;
use crate::init::prover::{Prover, Solvability};

/// A reading is beaten if it fails this many more levels than another.
const DECISIVE_FAILURES: usize = 2;
/// A reading is beaten if it meets this many fewer pars than another.
const DECISIVE_PARS: usize = 2;

/// A reading, with what the searches found under it.
pub(super) struct Contestant<'a> {
    pub fit: &'a Fit,
    /// The result for each level. One that is not a valid board counts as unsolvable.
    results: Vec<Solvability>,
    /// Whether each level's shortest solution equals its par, in moves and in pushes. It is `None` where that is not
    /// known.
    meets_par: [Vec<Option<bool>>; 2],
}

/// Searches every level under every reading.
pub(super) fn enter<'a>(sample: &Sample, fits: &[&'a Fit], prover: &mut Prover) -> Vec<Contestant<'a>> {
    let levels = sample.levels.len();
    let board = |fit: &Fit, index: usize| fit.room(index)?.board(fit.reading.variant).filter(|board| !board.is_won());
    let boards: Vec<Option<Board>> =
        fits.iter().flat_map(|fit| (0..levels).map(move |index| board(fit, index))).collect();
    let results = prover.solvability(&Vec::from_iter(boards.iter().map(Option::as_ref)));

    let pars = |index: usize| &sample.levels[index % levels].pars;
    let is_worth_measuring = |index: usize| !pars(index).is_empty() && results[index] != Solvability::Unsolvable;
    let with_par: Vec<_> =
        boards.iter().enumerate().map(|(index, board)| board.as_ref().filter(|_| is_worth_measuring(index))).collect();
    let meets_par = [Metric::Moves, Metric::Pushes].map(|metric| {
        let meets = |(index, shortest): (usize, Option<u32>)| match shortest {
            _ if pars(index).is_empty() => None,
            Some(shortest) => Some(pars(index).contains(&shortest)),
            None => (results[index] == Solvability::Unsolvable).then_some(false),
        };
        prover.shortest(&with_par, metric).into_iter().enumerate().map(meets).collect::<Vec<_>>()
    });
    let contestant = |(number, &fit): (usize, &&'a Fit)| {
        let own = number * levels..(number + 1) * levels;
        let meets_par = meets_par.each_ref().map(|meets| meets[own.clone()].to_vec());
        Contestant { fit, results: results[own].to_vec(), meets_par }
    };
    fits.iter().enumerate().map(contestant).collect()
}

impl Contestant<'_> {
    fn fails(&self, level: usize) -> bool {
        self.results[level] == Solvability::Unsolvable
    }

    pub fn failures(&self) -> usize {
        (0..self.results.len()).filter(|&level| self.fails(level)).count()
    }

    pub fn solved(&self) -> usize {
        self.results.iter().filter(|&&result| result == Solvability::Solvable).count()
    }

    /// Returns whether so many levels fail that the rules are a likelier cause than the levels.
    pub fn mostly_fails(&self) -> bool {
        self.failures() > 1 && 2 * self.failures() > self.results.len()
    }

    /// Returns whether the levels look like those of a working game: some are solved, and few fail.
    pub fn mostly_works(&self) -> bool {
        self.solved() > 0 && 4 * self.failures() <= self.results.len()
    }

    /// Returns the levels whose pars are met, in the metric under which at least two thirds of those measured are. A
    /// few loose pars may equal a wrong reading's lengths by chance, but not that many.
    pub fn levels_on_par(&self) -> Vec<usize> {
        let in_metric = |meets_par: &Vec<Option<bool>>| {
            let met: Vec<_> = (0..meets_par.len()).filter(|&level| meets_par[level] == Some(true)).collect();
            (3 * met.len() >= 2 * meets_par.iter().flatten().count()).then_some(met)
        };
        self.meets_par.iter().filter_map(in_metric).max_by_key(Vec::len).unwrap_or_default()
    }

    pub fn beats_by_pars(&self, other: &Self) -> bool {
        let met = self.levels_on_par();
        let misses_in = |meets_par: &Vec<Option<bool>>| met.iter().filter(|&&it| meets_par[it] == Some(false)).count();
        let lead = other.meets_par.iter().map(misses_in).min().unwrap_or(0);
        let gains_elsewhere = other.levels_on_par().len() >= met.len();
        // In a pack of one level, its par counts if the other reading cannot be won at all.
        let is_alone = self.results.len() == 1 && lead == 1 && other.fails(0);
        lead >= DECISIVE_PARS && !gains_elsewhere || is_alone
    }

    pub fn beats_by_solvability(&self, other: &Self) -> bool {
        other.failures() >= self.failures() + DECISIVE_FAILURES
    }
}

/// Removes the contestants that another one beats.
pub(super) fn unbeaten<'c, 'a>(
    all: &[&'c Contestant<'a>],
    beats: impl Fn(&Contestant<'a>, &Contestant<'a>) -> bool,
) -> Vec<&'c Contestant<'a>> {
    all.iter().copied().filter(|&contestant| !all.iter().any(|other| beats(other, contestant))).collect()
}
