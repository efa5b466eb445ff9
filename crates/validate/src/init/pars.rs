//! Works out where a game keeps its pars and what it means by them, by comparing them with the shortest solutions.

use std::collections::BTreeMap;

use pargate_formats::tree::same_name;
use pargate_levels::config::keys::Key;
use pargate_levels::inspect::{Number, RawFile};
use pargate_levels::level::Level;
use pargate_levels::text::quote;
use pargate_levels::unread::UnreadLevel;
use pargate_levels::words::{self, any_among};
use pargate_solver::Metric;

use super::constructors;
use super::draft::{Draft, Setting};
use super::prover::Prover;
use super::question::{Choice, Inquiry, Question};
use super::trial::{FileGroup, Trial};

const LEVELS_TRIED: usize = 30;
/// A number follows the shortest length if it exceeds twice that length by at most this much.
const MAX_SLACK: u32 = 5;
/// A number with one of these words is a board's size.
const SIZE_WORDS: &str = "width height w h row col column";
/// Fewer levels than this could agree by chance, or by the same mistake.
const MIN_LEVELS_FOR_PATTERN: usize = 3;
const STAR_WORDS: &str = "star medal threshold rating rank grade tier silver bronze";
/// A key with one of these words promises the shortest solution, so a larger number under it may be a mistake.
const SHORTEST_WORDS: &str = "optimal optimum shortest fewest min minimum";
/// A number with one of these words may limit the moves, or something else.
const LIMIT_WORDS: &str = "limit budget turn allowed allowance";
const METRICS: [Metric; 2] = [Metric::Moves, Metric::Pushes];

/// Returns whether the number at this dotted path is named like a par or like the limits for stars.
pub(super) fn is_named_like_par(path: &str) -> bool {
    let names_par = |step: &str| METRICS.iter().any(|&metric| words::names_par(step, metric));
    let names_stars = |step: &str| any_among(&words::words(step), STAR_WORDS);
    path.split('.').any(|step| names_par(step) || names_stars(step)) && !words::names_other_amount(path)
}

/// How some numbers compare with the shortest solutions of their levels.
#[derive(Default, Clone, Copy)]
struct Tally {
    below: usize,
    equal: usize,
    above: usize,
}

impl Tally {
    fn new(numbers: &[Option<u32>], lengths: &[Option<u32>]) -> Self {
        let pairs = || numbers.iter().zip(lengths).filter_map(|(number, length)| number.zip(*length));
        let count = |order| pairs().filter(|(number, length)| number.cmp(length) == order).count();
        let [below, equal, above] = [0.cmp(&1), 0.cmp(&0), 1.cmp(&0)].map(count);
        Self { below, equal, above }
    }

    fn all(self) -> usize {
        self.below + self.equal + self.above
    }

    fn is_mostly_equal(self) -> bool {
        2 * self.equal >= self.all().max(1)
    }

    fn is_mostly_reachable(self) -> bool {
        2 * self.below < self.all()
    }

    fn share(self, part: usize) -> String {
        format!("{part} of the {} that could be tried", pargate_levels::text::count(self.all(), "level"))
    }
}

/// One place where the levels may have their pars.
struct Column {
    /// The key as the game spells it.
    name: String,
    /// The setting that makes the gate read it, which a usual key does not need.
    key: Option<Setting>,
    /// The number of each level that is tried, if its par counts moves and if it counts pushes.
    numbers: [Vec<Option<u32>>; 2],
}

/// The shortest solutions of the levels that are tried, in moves and in pushes.
struct Measured {
    lengths: [Vec<Option<u32>>; 2],
}

/// Adds the policy, and any metric and key that the pars need.
pub(super) fn infer(group: &FileGroup, prover: &mut Prover, inquiry: &mut Inquiry) {
    if ["par-policy", "metric", "algorithm"].iter().any(|key| inquiry.draft.has(key)) {
        return;
    }
    let raw = group.raw(&inquiry.draft);
    let numbers = raw.iter().flat_map(|file| &file.levels).flat_map(|level| &level.numbers);
    let is_usual = |path: &&str| Key::Par.usual_names().iter().any(|usual| same_name(usual, path));
    let usual_keys: Vec<_> = numbers.map(|number| number.path.as_str()).filter(is_usual).collect();
    let trial = group.read(&inquiry.draft);
    // Every key but `par` itself is read under only one of the metrics.
    let is_same_for_pushes = usual_keys.iter().all(|key| same_name(key, "par"));
    let in_pushes = if is_same_for_pushes { trial.clone() } else { group.read(&inquiry.draft.with([by_pushes()])) };
    let levels = easiest(&trial);
    let mut columns = Vec::from_iter(usual_column([&trial, &in_pushes], &levels, usual_keys.first().unwrap_or(&"par")));
    if columns.is_empty() {
        columns = other_columns(group, &raw, &levels);
    }
    // A length means nothing while it is not known how the boards are read.
    let are_boards_known = inquiry.open.iter().all(constructors::is_question);
    let is_worth_measuring = are_boards_known && !columns.is_empty();
    let boards: Vec<_> = levels.iter().map(|level| level.board().filter(|_| is_worth_measuring)).collect();
    let measured = Measured { lengths: METRICS.map(|metric| prover.shortest(&boards, metric)) };

    let is_likely = |column: &&Column| column.key.is_none() || is_named_like_par(&column.name);
    if let Some(settings) = columns.iter().find_map(|column| measured.as_exact(column)) {
        inquiry.set(settings);
    } else if let Some(column) = columns.iter().filter(is_likely).max_by_key(|it| measured.tally(it, 0).above) {
        measured.settle_inexact(column, inquiry);
    } else if let Some(column) = columns.iter().find(|column| measured.may_limit_moves(column, are_boards_known)) {
        let is_argument = column.name.parse::<usize>().is_ok();
        let name = format!("{}{}", if is_argument { "The number at index " } else { "" }, quote(&column.name));
        let with_key = |name| Vec::from_iter(column.key.clone().into_iter().chain([policy(name, "")]));
        let choices = [with_key("reachable"), with_key("exact"), without_pars()].map(Choice::new);
        let text = format!("{name} may be a par or a limit on moves. What does it have to meet?");
        inquiry.ask(Question::new(text, choices.into()));
    } else {
        inquiry.set(without_pars());
        let lists = raw.iter().flat_map(|file| &file.parallel_lists);
        for list in lists.filter(|list| is_named_like_par(&list.path)) {
            let name = quote(&list.path);
            inquiry.note(&format!("{name} looks like the levels' pars, which are checked only inside their levels"));
        }
    }
}

/// Sets `keys.goal` if sliding-tile levels have a second arrangement that meets their pars, and otherwise asks.
pub(super) fn infer_goal(group: &FileGroup, prover: &mut Prover, inquiry: &mut Inquiry) {
    let path =
        |unread: &UnreadLevel| if let UnreadLevel::UnreadGoal(path) = unread { Some(path.clone()) } else { None };
    let Some(path) = group.read(&inquiry.draft).unread.iter().find_map(path) else { return };
    let goal = Setting::key(Key::Goal, &path, "The pars are the shortest ways to this arrangement.");
    let mut tally_under = |setting: Setting| {
        let trial = group.read(&inquiry.draft.with([setting]));
        let levels = easiest(&trial);
        let lengths = prover.shortest(&Vec::from_iter(levels.iter().map(|level| level.board())), Metric::Moves);
        Tally::new(&Vec::from_iter(levels.iter().map(|level| level.par())), &lengths)
    };
    let as_goal = tally_under(goal.clone());
    let as_other = tally_under(Draft::default().extending("keys.ignore", std::slice::from_ref(&path), ""));
    if as_goal.is_mostly_equal() && as_goal.equal > as_other.equal {
        inquiry.set([goal]);
    } else {
        let text = format!("Is {} the arrangement of the tiles that wins?", quote(&path));
        let question = Question::new(text, vec![Choice::new(vec![goal])]);
        inquiry.ask(question.otherwise("If it does not affect play, list it under `keys.ignore`."));
    }
}

fn easiest(trial: &Trial) -> Vec<&Level> {
    let difficulty = |level: &Level| level.board().map_or(f64::INFINITY, pargate_solver::Board::difficulty);
    let mut levels: Vec<_> = trial.levels.iter().collect();
    levels.sort_by(|one, other| difficulty(one).total_cmp(&difficulty(other)));
    levels.truncate(LEVELS_TRIED);
    levels
}

/// Returns the pars that the gate reads without a setting, if there are any.
fn usual_column(trials: [&Trial; 2], levels: &[&Level], name: &str) -> Option<Column> {
    let pars_in = |trial: &Trial| {
        let twin =
            |level: &&Level| trial.levels.iter().find(|it| it.at == level.at && it.source.path == level.source.path);
        levels.iter().map(|level| twin(level)?.par()).collect()
    };
    let has_par = trials.iter().flat_map(|trial| &trial.levels).any(|level| level.par.is_some());
    has_par.then(|| Column { name: name.into(), key: None, numbers: trials.map(pars_in) })
}

/// Returns every other number that the levels have, with those first that are named like a par.
fn other_columns(group: &FileGroup, raw: &[RawFile], levels: &[&Level]) -> Vec<Column> {
    let numbers_of = |level: &Level| {
        let (_, file) = group.files.iter().zip(raw).find(|(candidate, _)| candidate.path == level.source.path)?;
        Some(&file.levels.iter().find(|raw| raw.position == Some(level.position))?.numbers)
    };
    let mut by_path = BTreeMap::<&str, (bool, Vec<Option<u32>>)>::new();
    // A number counts even if only the levels that are too hard to be tried have it.
    for Number { path, values } in raw.iter().flat_map(|file| &file.levels).flat_map(|level| &level.numbers) {
        let (is_list, _) = by_path.entry(path).or_insert_with(|| (false, vec![None; levels.len()]));
        *is_list |= values.len() > 1;
    }
    for (index, level) in levels.iter().enumerate() {
        for Number { path, values } in numbers_of(level).into_iter().flatten() {
            by_path.entry(path).and_modify(|(_, numbers)| numbers[index] = values.iter().copied().min());
        }
    }
    let column = |(path, (is_list, numbers)): (&str, (bool, Vec<_>))| {
        let key = if is_list {
            Setting::key(Key::Stars, path, "The limits for stars, of which the smallest is the par.")
        } else {
            Setting::key(Key::Par, path, "Where a level has its par.")
        };
        Column { name: path.into(), key: Some(key), numbers: [numbers.clone(), numbers] }
    };
    let mut columns: Vec<_> = by_path.into_iter().map(column).collect();
    columns.sort_by_key(|column| !is_named_like_par(&column.name));
    columns
}

impl Measured {
    /// `metric` is an index into [`METRICS`].
    fn tally(&self, column: &Column, metric: usize) -> Tally {
        Tally::new(&column.numbers[metric], &self.lengths[metric])
    }

    /// Returns the settings for a column whose numbers are mostly the shortest lengths, unless that could be chance.
    fn as_exact(&self, column: &Column) -> Option<Vec<Setting>> {
        let is_named = column.key.is_none() || is_named_like_par(&column.name);
        let names_pushes =
            !words::names_par(&column.name, Metric::Moves) && words::names_par(&column.name, Metric::Pushes);
        let in_metric = |metric: usize| {
            let tally = self.tally(column, metric);
            // One par that is too low may equal the number of pushes by accident.
            let needed = match METRICS[metric] {
                _ if !is_named => MIN_LEVELS_FOR_PATTERN.max(tally.all() * 3 / 4),
                Metric::Pushes if !names_pushes => 2,
                _ => 1,
            };
            let why = format!("Par is the shortest solution in {}.", tally.share(tally.equal));
            let metric = (METRICS[metric] == Metric::Pushes).then(by_pushes);
            let settings = column.key.clone().into_iter().chain(metric).chain([policy("exact", &why)]);
            (tally.is_mostly_equal() && tally.equal >= needed).then(|| settings.collect())
        };
        in_metric(0).or_else(|| in_metric(1))
    }

    /// Returns whether a column that is not named like a par may still be one, or a limit on moves.
    fn may_limit_moves(&self, column: &Column, are_boards_known: bool) -> bool {
        let tally = self.tally(column, 0);
        let is_suggested = any_among(&words::words(&column.name), LIMIT_WORDS) || column.name.parse::<usize>().is_ok();
        // A width or a score is above the shortest length in some levels, but does not follow it.
        let follows = |(number, length): (&Option<u32>, &Option<u32>)| {
            number.zip(*length).is_none_or(|(number, length)| (length..=2 * length + MAX_SLACK).contains(&number))
        };
        let follows_lengths =
            tally.all() >= MIN_LEVELS_FOR_PATTERN && column.numbers[0].iter().zip(&self.lengths[0]).all(follows);
        let is_possible = tally.all() == 0 || tally.is_mostly_reachable();
        let is_size = any_among(&words::words(&column.name), SIZE_WORDS) || words::names_other_amount(&column.name);
        // Without the boards, no search can rule a number out. One that never exceeds the number of levels is taken for
        // a position or a rank.
        let numbers = &column.numbers[0];
        let is_untested = !are_boards_known && numbers.iter().flatten().any(|&number| number as usize > numbers.len());
        !is_size && (is_suggested && is_possible || follows_lengths || is_untested)
    }

    /// Settles a column that is named like a par, although its numbers are not the shortest lengths.
    fn settle_inexact(&self, column: &Column, inquiry: &mut Inquiry) {
        let moves = self.tally(column, 0);
        let pushes = self.tally(column, 1);
        let name = quote(&column.name);
        let with_key = |settings: Vec<Setting>| Vec::from_iter(column.key.clone().into_iter().chain(settings));
        let why = format!("Par is above the shortest solution in {}.", moves.share(moves.above));
        let reachable = with_key(vec![policy("reachable", &why)]);
        let exact = with_key(vec![policy("exact", "Par must be the shortest solution.")]);
        let in_pushes = with_key(vec![by_pushes(), policy("reachable", "")]);

        let is_loose = moves.is_mostly_reachable();
        let promises_shortest = any_among(&words::words(&column.name), SHORTEST_WORDS);
        let may_count_pushes = pushes.is_mostly_reachable() && pushes.all() >= MIN_LEVELS_FOR_PATTERN;
        let (text, choices) =
            if is_loose && moves.above >= 2 && moves.all() >= MIN_LEVELS_FOR_PATTERN && !promises_shortest {
                return inquiry.set(reachable);
            } else if is_loose {
                let text = format!("{name} is above the shortest solution in {}. May it be?", moves.share(moves.above));
                (text, vec![exact, reachable])
            } else if column.key.is_none() && !may_count_pushes {
                // The strictest policy fails the gate on these pars, which is right whether they are wrong or only unproved.
                return inquiry.set(exact);
            } else if moves.all() == 0 {
                let text = format!("{name} looks like a par or like limits for stars. What does it have to meet?");
                (text, vec![exact, reachable, without_pars()])
            } else {
                let share = moves.share(moves.below);
                let text = format!("{name} looks like a par, but is below the fewest moves in {share}. What is it?");
                (
                    text,
                    [exact]
                        .into_iter()
                        .chain(pushes.is_mostly_reachable().then_some(in_pushes))
                        .chain([without_pars()])
                        .collect(),
                )
            };
        inquiry.ask(Question::new(text, choices.into_iter().map(Choice::new).collect()));
    }
}

fn policy(name: &str, why: &str) -> Setting {
    Setting::new("par-policy", name, why)
}

fn by_pushes() -> Setting {
    Setting::new("metric", "pushes", "The pars count pushes, and not moves.")
}

fn without_pars() -> Vec<Setting> {
    let why = "No level states a par, so each only has to be solvable, and any solution shows that.";
    vec![policy("solvable", why), Setting::new("algorithm", "any", why)]
}
