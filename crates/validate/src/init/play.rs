//! Of all the ways to read a game's boards, finds those under which its levels are valid and can be won.

use std::cmp::Reverse;

use pargate_levels::finding::Fault;
use pargate_levels::unread::UnreadLevel;
use pargate_solver::{BoardError, Metric};

use super::draft::{Draft, Setting};
use super::glossary::Glossary;
use super::trial::{Pack, Trial};
use super::{keys, legend};
use crate::gate::verdict::{Checked, Status};

/// One way to read the boards.
pub(crate) struct Reading {
    pub draft: Draft,
    /// The boards of the levels that were tried, in the standard tiles.
    pub boards: Vec<Vec<String>>,
}

/// What the levels say of a reading, the weightiest first. More is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Evidence {
    /// Without walls around them, boards fit almost any legend.
    is_enclosed: bool,
    pars_met: usize,
    /// Of its letters and its solvable levels together, since the wrong legend may happen to mend a broken level.
    weight: usize,
}

/// A level that can be won weighs a little less than two letters that suit their tiles.
const SOLVABLE_WEIGHT: usize = 3;

/// The best readings, which the levels cannot tell apart. There is always one.
pub(super) fn readings(pack: Pack, draft: Draft, glossary: &Glossary) -> Vec<Reading> {
    const LEVELS_TRIED: usize = 8;
    const MAX_PROVED: usize = 60;
    let plain = pack.read(&draft);
    let mut drafts = candidates(pack, &draft, &plain, glossary);
    let most_whole = drafts.iter().map(|&(_, _, whole)| whole).max().unwrap_or(0);
    // A slip in one level of many is for the designer to mend, and no reason for a setting.
    if most_whole <= plain.whole() + usize::from(2 * plain.whole() > plain.levels.len()) {
        return vec![Reading { draft, boards: Vec::new() }];
    }
    drafts.retain(|&(_, _, whole)| whole == most_whole);
    drafts.sort_by_key(|(draft, aptness, _)| (draft.has("edge"), Reverse(*aptness)));

    // Among several levels, walls that leave none solvable were no walls.
    let may_be_borderless = drafts.iter().any(|(draft, ..)| draft.has("edge")) && plain.levels.len() > 2;
    let mut tried = Vec::new();
    for (draft, aptness, _) in drafts.into_iter().take(MAX_PROVED) {
        let levels = pack.read(&draft).easiest(LEVELS_TRIED);
        let is_puzzle = |it: &&Checked| it.verdict.status() != Status::Unsolvable && it.verdict.shortest() != Some(0);
        let solvable = levels.iter().filter(is_puzzle).count();
        if levels.iter().all(|it| it.verdict.shortest() == Some(0)) {
            continue;
        }
        let meets_par = |it: &&Checked| {
            let lengths = [Metric::Moves, Metric::Pushes].map(|metric| Some(it.verdict.solution()?.length(metric)));
            it.level.par().is_some() && lengths.contains(&it.level.par())
        };
        let evidence = Evidence {
            is_enclosed: !draft.has("edge") && (solvable > 0 || !may_be_borderless),
            pars_met: levels.iter().filter(meets_par).count(),
            weight: aptness + SOLVABLE_WEIGHT * solvable,
        };
        let boards = levels.iter().filter_map(|it| Some(it.level.board()?.rows())).collect();
        tried.push((evidence, Reading { draft, boards }));
    }
    let best = tried.iter().map(|&(evidence, _)| evidence).max();
    let mut readings: Vec<Reading> = Vec::new();
    for (_, reading) in tried.into_iter().filter(|&(evidence, _)| Some(evidence) == best) {
        if readings.iter().all(|other| other.boards != reading.boards) {
            readings.push(reading);
        }
    }
    if readings.is_empty() { vec![Reading { draft, boards: Vec::new() }] } else { readings }
}

/// Each with its aptness, and the number of boards that are valid under it.
fn candidates(pack: Pack, draft: &Draft, plain: &Trial, glossary: &Glossary) -> Vec<(Draft, usize, usize)> {
    // Each is read in full, so a large file gets fewer.
    const BYTES_READ: usize = 10 << 20;
    if plain.whole() == plain.levels.len() && plain.errors.is_empty() {
        return Vec::new();
    }
    let mut drafts = Vec::new();
    for draft in keys::with_pieces(pack, draft.clone()) {
        let guesses = legend::guesses(&pack.sketches(&draft), glossary);
        drafts.extend(guesses.into_iter().map(|guess| (draft.with(guess.settings), guess.aptness)));
        drafts.push((draft, legend::APTEST));
    }
    drafts.sort_by_key(|&(_, aptness)| Reverse(aptness));
    drafts.truncate((BYTES_READ / pack.bytes().max(1)).clamp(12, 300));
    let completed = |(draft, aptness): (Draft, usize)| {
        with_rules(pack, draft, 3).into_iter().map(move |(draft, whole)| (draft, aptness, whole))
    };
    drafts.into_iter().flat_map(completed).collect()
}

/// `draft` with up to `steps` settings for how points are written and how the game is played.
fn with_rules(pack: Pack, draft: Draft, steps: usize) -> Vec<(Draft, usize)> {
    let trial = pack.read(&draft);
    let order = |order: &str| {
        Setting::top("point-order", format!("{order:?}"), "Whether a point has its column or its row first.").guessed()
    };
    let origin = |first: u8| Setting::top("point-origin", first, "The number of the first row and column.").guessed();
    let has_spare_goals =
        |fault: &Fault| matches!(fault, Fault::Board(BoardError::BoxGoalCount { boxes, goals }) if goals > boxes);
    let settings = if trial.unread.contains(&UnreadLevel::PointOrder) {
        vec![order("xy"), order("yx")]
    } else if trial.unread.contains(&UnreadLevel::PointOrigin) {
        vec![origin(1), origin(0)]
    } else if trial.mostly(|fault| matches!(fault, Fault::Misplaced)) {
        vec![order("yx"), origin(1)]
    } else if trial.mostly(has_spare_goals) {
        vec![Setting::top("spare-goals", true, "The levels have more goals than boxes.").guessed()]
    } else if trial.mostly(|fault| matches!(fault, Fault::Board(BoardError::NotEnclosed { .. }))) {
        vec![
            Setting::top("edge", "\"wall\"", "No walls enclose the boards, so their edge must stop the player.")
                .guessed(),
        ]
    } else {
        Vec::new()
    };
    let new = settings.into_iter().filter(|setting| steps > 0 && !draft.has(&setting.key));
    let further: Vec<_> = new.flat_map(|setting| with_rules(pack, draft.with([setting]), steps - 1)).collect();
    [(draft, trial.whole())].into_iter().chain(further).collect()
}
