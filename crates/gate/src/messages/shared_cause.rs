//! Finds a failure that most levels of a pack share. One wrong setting is then more likely than so many mistakes, so
//! the report says that once, in place of advice on each level.

use std::collections::{BTreeMap, BTreeSet};

use pargate_levels::advice::{self, Advice};
use pargate_levels::config::keys::Key;
use pargate_levels::config::level_settings::Policy;
use pargate_levels::finding::{Fault, Severity};
use pargate_levels::level::Level;
use pargate_levels::text::quote;
use pargate_solver::{BoardError, Kind, Metric};

use super::diagnostic::Diagnostic;
use crate::checked_level::CheckedLevel;
use crate::verdict::{Mismatch, Status, Verdict};

/// With fewer levels than this the failures may be a coincidence, so each level keeps its own advice too.
const MIN_LEVELS_TO_REPLACE: usize = 3;
/// The most unknown symbols to name.
const MAX_SYMBOLS: usize = 12;

/// A failure of most levels in a pack.
pub(super) struct SharedCause {
    /// The code of the levels' diagnostics.
    code: &'static str,
    advice: String,
    /// Whether the advice takes the place of the first level's own. If not, that already names the setting.
    is_complete: bool,
    /// Whether the later levels only refer to the first.
    replaces_later_advice: bool,
    /// The first level, once it has been given the advice.
    first: Option<String>,
}

/// Splits a run's levels into packs. A pack is a file, or a folder's files of one type that each hold one level.
pub(super) fn packs(levels: &[CheckedLevel]) -> impl Iterator<Item = &[CheckedLevel]> {
    let mut files = crate::checked_level::by_file(levels).peekable();
    let mut rest = levels;
    std::iter::from_fn(move || {
        let first = files.next()?;
        let is_alike = |file: &&[CheckedLevel]| match (first, file) {
            ([one], [other]) => {
                let [one, other] = [one, other].map(|checked| &checked.level.source.path);
                one.parent() == other.parent() && one.extension() == other.extension()
            }
            _ => false,
        };
        let length = first.len() + std::iter::from_fn(|| files.next_if(is_alike)).count();
        rest.split_off(..length)
    })
}

/// Returns the codes of a level's failures that a setting could cause.
fn failure_codes(checked: &CheckedLevel) -> BTreeSet<&'static str> {
    match checked.verdict {
        _ if checked.has_expected_status() => BTreeSet::new(),
        // These levels have a known cause, which the report also gives only once.
        Verdict::Unsolvable(_) if checked.rules_advice.is_some() => BTreeSet::new(),
        _ if !checked.counters.is_empty() => BTreeSet::new(),
        Verdict::ParMismatch(Mismatch::Shortcut(..)) => BTreeSet::new(),
        Verdict::ParMismatch(_) | Verdict::MissingPar | Verdict::Unsolvable(_) => [checked.status().name()].into(),
        _ => {
            let errors = checked.findings.iter().filter(|finding| finding.fault.severity() == Severity::Error);
            errors.map(|finding| finding.fault.code()).collect()
        }
    }
}

impl SharedCause {
    /// Returns each failure that over half of the pack's levels have.
    pub fn all_in(pack: &[CheckedLevel]) -> Vec<Self> {
        let mut by_code = BTreeMap::<_, Vec<_>>::new();
        for checked in pack {
            failure_codes(checked).into_iter().for_each(|code| by_code.entry(code).or_default().push(checked));
        }
        by_code.into_iter().filter_map(|(code, failed)| Self::new(code, &failed, pack)).collect()
    }

    fn new(code: &'static str, failed: &[&CheckedLevel], pack: &[CheckedLevel]) -> Option<Self> {
        let first = failed[0];
        let is_about_pars = first.status() == Status::ParMismatch;
        let total = pack.iter().filter(|checked| !is_about_pars || checked.level.par.is_some()).count();
        let count = failed.len();
        if count < 2 || 2 * count <= total {
            return None;
        }
        let is_one_file = first.level.shares_file_with(&pack[pack.len() - 1].level);
        let share = format!("{count} of this {}'s {total}", if is_one_file { "file" } else { "folder" });
        let blame_settings = |cure: Option<&str>| {
            let cure = cure.map_or_else(String::new, |cure| format!(": {cure}"));
            format!("{share} levels fail in this way, so the settings are the likely cause{cure}")
        };
        let is_many = count >= MIN_LEVELS_TO_REPLACE;
        let (advice, is_complete, replaces_later_advice) = match first.status() {
            // Pars of 0 are placeholders that have yet to be filled in.
            Status::ParMismatch if failed.iter().all(|checked| checked.level.par() == Some(0)) => return None,
            Status::ParMismatch => match setting_that_explains_pars(failed) {
                Some(cure) => (blame_settings(Some(&cure)), is_many, is_many),
                None => (format!("{share} pars are wrong, so {}", unexplained_pars(&first.level)), false, false),
            },
            Status::MissingPar => (format!("{share} levels have no par: {}", missing_pars(first)), false, is_many),
            Status::Unsolvable => (blame_settings(Some(&no_solutions(&first.level))), is_many, is_many),
            _ => {
                let cure = invalid_levels(code, failed);
                (blame_settings(cure.as_deref()), is_many && cure.is_some(), is_many)
            }
        };
        Some(Self { code, advice, is_complete, replaces_later_advice, first: None })
    }

    /// Rewrites the advice in a diagnostic of `checked`, if it is about this failure. The levels must come in order.
    pub fn apply(&mut self, checked: &CheckedLevel, diagnostic: &mut Diagnostic) {
        if diagnostic.code != self.code || !failure_codes(checked).contains(self.code) {
            return;
        }
        // The reason why `--fix` skips a level is about that level alone, so it is always kept.
        let fix_error = checked.par_to_write().and_then(|par| checked.level.edit_for(par).err());
        let fix_error = fix_error.map(|error| error.to_string());
        match &self.first {
            None => {
                if self.is_complete {
                    diagnostic.helps = Vec::from_iter(fix_error);
                }
                diagnostic.helps.insert(0, self.advice.clone());
                self.first = Some(format!("level {} of {}", quote(&checked.level.id), checked.level.source.name));
            }
            Some(first) if self.replaces_later_advice => {
                diagnostic.helps =
                    [format!("see {first}, which fails in the same way")].into_iter().chain(fix_error).collect();
            }
            Some(_) => {}
        }
    }
}

/// Returns advice on the metric or the policy, if another one would explain every wrong par.
fn setting_that_explains_pars(failed: &[&CheckedLevel]) -> Option<String> {
    const OTHERWISE: &str = "if the pars are simply out of date, run `validate --fix`";
    let all = |holds: &dyn Fn(&CheckedLevel, u32) -> bool| {
        failed.iter().all(|checked| checked.level.par().is_some_and(|par| holds(checked, par)))
    };
    // A solution that is shortest in one metric need not be in the other, so it only bounds the other par from above.
    // The metric is blamed if every par is within that bound, and at least half are on it.
    let fits_metric = |metric: Metric| {
        let length = |checked: &CheckedLevel| Some(checked.shortest_solution()?.length(metric));
        let is_within = |checked: &CheckedLevel, par: u32| {
            let level = &checked.level;
            let is_on_its_side = metric == Metric::Pushes || Some(par) > checked.shortest();
            let has_other_metric = level.kind() == Some(Kind::Sokoban) && level.settings.metric != metric;
            has_other_metric && is_on_its_side && Some(par) <= length(checked)
        };
        let equal = failed.iter().filter(|checked| checked.level.par() == length(checked)).count();
        all(&is_within) && 2 * equal >= failed.len()
    };
    if let Some(metric) = [Metric::Pushes, Metric::Moves].into_iter().find(|&metric| fits_metric(metric)) {
        return Some(format!(
            "the pars seem to count {metric}, so set `metric = \"{metric}\"` in pargate.toml; {OTHERWISE}"
        ));
    }
    let is_generous = |checked: &CheckedLevel, par: u32| {
        checked.level.settings.policy == Policy::Exact && checked.upper_bound().is_some_and(|best| best < par)
    };
    all(&is_generous).then(|| {
        format!(
            "each of these pars is above a solution, so if the game makes par generous on purpose, \
             set `par-policy = \"reachable\"` in pargate.toml; {OTHERWISE}"
        )
    })
}

fn unexplained_pars(level: &Level) -> String {
    let cause = match level.custom() {
        Some(_) => "counts moves differently from its rules module",
        None => "counts moves differently or plays by other rules, in which case it needs its own `rules`",
    };
    format!("first check whether the game {cause}")
}

fn missing_pars(first: &CheckedLevel) -> String {
    let advice = Advice(&first.level.file_settings);
    let key = if advice.0.keys.path(Key::Stars).is_some() { Key::Stars } else { Key::Par };
    format!(
        "if the game keeps it under another name, {}; if the game has no pars, set `par-policy = \"solvable\"`",
        advice.set_or_check_key(key, "bestMoves")
    )
}

fn no_solutions(level: &Level) -> String {
    let advice = Advice(&level.file_settings);
    match level.kind() {
        None => "check that the rules offer every move that the game does, and that they recognize a win before the \
            game goes on to its next level"
            .into(),
        Some(Kind::Tiles) => format!("if the game has another goal, {}", advice.set_or_check_key(Key::Goal, "target")),
        Some(_) => advice::join([
            (!advice.0.legend.is_empty())
                .then(|| "check that `legend` has not swapped two tiles, such as box and goal".into()),
            Some("if the game has more moves than standard Sokoban, such as pulling, it needs its own `rules`".into()),
        ]),
    }
}

/// Returns the settings that would cure invalid levels, or `None` if the advice on the first of them names those.
fn invalid_levels(code: &str, failed: &[&CheckedLevel]) -> Option<String> {
    let level = &failed[0].level;
    let advice = Advice(&level.file_settings);
    let faults = || failed.iter().flat_map(|checked| &checked.findings).map(|finding| &finding.fault);
    let if_misread = |key, example| {
        format!("if the game uses that value for something else, {}", advice.set_or_check_key(key, example))
    };
    Some(match faults().find(|fault| fault.code() == code)? {
        Fault::Board(BoardError::NoPlayer) => missing_piece(advice, "player", Key::Player, "robot"),
        Fault::Board(BoardError::NoBoxes) => missing_piece(advice, "box", Key::Boxes, "barrels"),
        Fault::Board(BoardError::BoxGoalCount { boxes, goals }) if boxes > goals => {
            missing_piece(advice, "goal", Key::Goals, "switches")
        }
        Fault::Board(BoardError::BoxGoalCount { .. }) => advice::join([
            Some(match advice.0.legend.tile_of('.') == Some('.') && !advice.0.legend.defines('.') {
                true => "if the game's `.` is floor, set `legend.\".\" = \"floor\"` in pargate.toml, and name its goal there".into(),
                false => "check that `legend` in pargate.toml makes no other tile a goal".into(),
            }),
            Some("if the game allows more goals than boxes, set `spare-goals = true`".into()),
        ]),
        Fault::Board(BoardError::ManyPlayers { .. }) => "check that `legend` in pargate.toml gives `@`, `+` and the \
            game's own symbols their meaning; a game with several players needs its own `rules`"
            .into(),
        Fault::Board(BoardError::NotEnclosed { .. }) => "if the game's edge stops the player, set `edge = \"wall\"` in \
            pargate.toml; otherwise check that `legend` names every kind of wall"
            .into(),
        Fault::UnknownTiles { symbols, .. } if !symbols[0].trim().is_empty() => {
            let lists = faults().filter_map(|fault| match fault {
                Fault::UnknownTiles { symbols, .. } => Some(symbols),
                _ => None,
            });
            let symbols: BTreeSet<_> = lists.flatten().collect();
            let named: Vec<_> = symbols.into_iter().take(MAX_SYMBOLS).map(|symbol| quote(symbol)).collect();
            let how = faults().find(|fault| fault.code() == code)?.help(level)?;
            format!("`legend` lacks {}; {how}", named.join(", "))
        }
        Fault::BadPar(_) => if_misread(Key::Par, "bestMoves"),
        Fault::BadSolution(_) => format!(
            "{}; if the solutions work in the game, it needs its own `rules`",
            if_misread(Key::Solution, "moves")
        ),
        Fault::DuplicateId { .. } => if_misread(Key::Id, "slug"),
        _ => return None,
    })
}

/// Returns the places where a piece may be that the boards lack.
fn missing_piece(advice: Advice, tile: &str, key: Key, example: &str) -> String {
    advice::join([
        Some(format!("check that `legend` in pargate.toml maps the game's symbol for a {tile} to \"{tile}\"")),
        Some(format!("if that piece is listed beside the grid, {}", advice.set_or_check_key(key, example))),
        Some(match advice.0.keys.layers() {
            [] => "if it is in another grid, list the grids in `keys.layers`".into(),
            _ => "if it is in a layer, check that layer's own legend".into(),
        }),
    ])
}
