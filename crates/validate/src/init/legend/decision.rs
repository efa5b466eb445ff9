//! Decides whether the evidence settles a pack's reading, leaves a question, or shows that the game has its own rules.

use pargate_levels::config::legend::Tile;
use pargate_solver::Shape;

use super::contest::{self, Contestant};
use super::evidence::Evidence;
use super::fit::Fit;
use super::reading::Variant;
use super::sample::{Sample, SymbolIndex};
use super::{choices, doubts, settings, wording};
use crate::init::clues::SymbolTable;
use crate::init::draft::{Draft, Setting};
use crate::init::prover::Prover;
use crate::init::question::Question;

/// Only this many readings are searched, starting with the most likely. If more fit, none is chosen without asking.
const MAX_CONTESTANTS: usize = 48;
/// Fewer grids than this may be solvable by chance.
const MIN_PACK_LEVELS: usize = 3;
/// Wall and floor take this many symbols.
const TERRAIN_SYMBOLS: usize = 2;

pub(in crate::init) enum Conclusion {
    Settled {
        settings: Vec<Setting>,
        /// The boards that the sample has under these settings, where walls enclose them.
        shapes: Vec<Shape>,
        /// Whether the grids play like levels. If not, they may be something else.
        is_game: bool,
    },
    Open {
        question: Question,
        /// Whether the grids play like levels under some reading. If not, they may be something else.
        is_game: bool,
    },
    /// The game is not standard Sokoban, for this reason.
    OwnRules(String),
    /// The grids have too few symbols for any piece.
    NoPieces,
    /// No reading fits, so the grids are either not levels or not Sokoban.
    NoFit,
}

/// How well a pack fits its best reading. The fields are compared in order, and greater is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::init) struct DegreeOfFit {
    /// Whether walls enclose the boards.
    pub is_enclosed: bool,
    levels: usize,
}

/// Returns `None` if no reading fits. No level is searched.
pub(in crate::init) fn degree_of_fit(sample: &Sample, draft: &Draft, tables: &[SymbolTable]) -> Option<DegreeOfFit> {
    let degree = |fit: &Fit| DegreeOfFit { is_enclosed: !fit.reading.variant.edge_is_wall, levels: fit.count };
    Evidence::new(sample, draft, tables).fits.fits.iter().map(degree).max()
}

pub(in crate::init) fn conclude(
    sample: &Sample,
    draft: &Draft,
    tables: &[SymbolTable],
    prover: &mut Prover,
) -> Conclusion {
    if sample.symbols.len() <= TERRAIN_SYMBOLS {
        return Conclusion::NoPieces;
    }
    let evidence = &Evidence::new(sample, draft, tables);
    if let Some(symbol) = doubts::mechanic(evidence) {
        return conclude_with_mechanic(evidence, symbol, prover);
    }
    let contestants = enter(evidence, &evidence.fits.fits, prover);
    let all: Vec<_> = contestants.iter().collect();
    let on_par = contest::unbeaten(&all, Contestant::beats_by_pars);
    let standing = contest::unbeaten(&on_par, Contestant::beats_by_solvability);
    let Some(fewest_failures) = standing.iter().map(|contestant| contestant.failures()).min() else {
        return Conclusion::NoFit;
    };

    // The code may be about another encoding than that of the files, so levels that contradict it raise a question.
    if fewest_failures > 1 && evidence.states_a_piece() {
        let rivals = enter(evidence, &evidence.unconstrained.fits, prover);
        let is_better = |rival: &&Contestant| {
            rival.mostly_works() && standing.iter().all(|it| rival.beats_by_solvability(it) || it.mostly_fails())
        };
        let better: Vec<_> = rivals.iter().filter(is_better).collect();
        if !better.is_empty() {
            return open(evidence, &[standing, better].concat());
        }
    }
    if standing.iter().all(|contestant| contestant.mostly_fails()) {
        let reason = wording::mostly_unsolvable(fewest_failures, sample.len());
        let is_game = evidence.states_a_piece() || standing.iter().any(|contestant| contestant.solved() > 0);
        return if is_game { Conclusion::OwnRules(reason) } else { Conclusion::NoFit };
    }

    let [winner] = standing[..] else { return open(evidence, &standing) };
    let has_won_by_pars = all.len() > 1 && on_par.len() == 1 && !winner.levels_on_par().is_empty();
    let was_exhaustive = !evidence.fits.is_partial && evidence.fits.fits.len() <= MAX_CONTESTANTS;
    let is_explained = has_won_by_pars || doubts::unexplained(evidence, winner.fit).is_none();
    if !(was_exhaustive && is_explained && shows_sokoban(evidence, winner)) {
        let others = all.into_iter().filter(|&other| !std::ptr::eq(other, winner));
        return open(evidence, &Vec::from_iter([winner].into_iter().chain(others)));
    }
    if let Some(other) = doubts::other_variant(evidence, draft, winner) {
        return Conclusion::Open { question: choices::of_variant(evidence, winner.fit, other), is_game: true };
    }
    // A lone grid without walls may be anything, such as a list of the game's symbols.
    let is_game = winner.solved() > usize::from(winner.fit.reading.variant.edge_is_wall);
    let reason = if all.len() == 1 {
        "No other reading fits the levels."
    } else if has_won_by_pars {
        "No other reading meets the pars."
    } else {
        "Every other reading makes at least two more levels unsolvable."
    };
    Conclusion::Settled {
        settings: settings::of(evidence, &winner.fit.reading, reason),
        shapes: shapes(winner.fit),
        is_game,
    }
}

/// Some Sokoban games call their goals holes or switches, so the user is asked if the levels work with that reading.
fn conclude_with_mechanic(evidence: &Evidence, symbol: SymbolIndex, prover: &mut Prover) -> Conclusion {
    let finding = wording::mechanic(&evidence.sample.symbols[symbol], &evidence.known[symbol]);
    let is_goal = |fit: &&Fit| fit.reading.tiles[symbol] == Some(Tile::Goal) && evidence.states_boxes(&fit.reading);
    let as_goal: Vec<_> = evidence.fits.fits.iter().filter(is_goal).cloned().collect();
    let contestants = enter(evidence, &as_goal, prover);
    let working: Vec<_> = contestants.iter().filter(|it| it.mostly_works()).map(|it| it.fit).collect();
    if working.is_empty() {
        return Conclusion::OwnRules(finding);
    }
    let text = format!("{finding} Is it only the game's name for a goal?");
    Conclusion::Open { question: Question { text, ..choices::of_readings(evidence, &working, true) }, is_game: true }
}

/// Searches the levels under the likeliest of these readings, and returns them in that order.
fn enter<'f>(evidence: &Evidence, fits: &'f [Fit], prover: &mut Prover) -> Vec<Contestant<'f>> {
    let mut fits: Vec<_> = fits.iter().collect();
    fits.sort_by_cached_key(|fit| choices::unlikeliness(evidence, fit));
    fits.truncate(MAX_CONTESTANTS);
    contest::enter(evidence.sample, &fits, prover)
}

/// Returns whether there is evidence that the game is Sokoban at all. A contest only shows which reading is least bad.
fn shows_sokoban(evidence: &Evidence, contestant: &Contestant) -> bool {
    let reading = &contestant.fit.reading;
    evidence.states_boxes(reading)
        || !contestant.levels_on_par().is_empty()
        || contestant.mostly_works() && reading.variant == Variant::STANDARD
}

fn open(evidence: &Evidence, contestants: &[&Contestant]) -> Conclusion {
    let fits: Vec<_> = contestants.iter().map(|contestant| contestant.fit).collect();
    let is_sokoban = contestants.iter().any(|contestant| shows_sokoban(evidence, contestant));
    let question = choices::of_readings(evidence, &fits, is_sokoban);
    let is_pack = evidence.sample.len() >= MIN_PACK_LEVELS && contestants.iter().any(|it| it.mostly_works());
    Conclusion::Open { question, is_game: is_sokoban || is_pack }
}

fn shapes(fit: &Fit) -> Vec<Shape> {
    let variant = fit.reading.variant;
    let rooms = fit.rooms.iter().flatten().filter(|_| !variant.edge_is_wall);
    rooms.filter_map(|room| Some(room.board(variant)?.shape())).collect()
}
