//! Everything that `init` concludes about a repository. Each file with boards is in a part, is left out with a reason,
//! or has a question.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use pargate_formats::format::Format;
use pargate_formats::paths;
use pargate_gate::checked_level::CheckedLevel;
use pargate_gate::threads::ThreadPoolBuildError;
use pargate_gate::verdict::Status;

use super::candidate::Candidate;
use super::clues::{Directness, SymbolTable};
use super::groups::{self, Group};
use super::other_games;
use super::own_rules::OwnRules;
use super::pack::{self, Content, Resources};
use super::part::Part;
use super::prover::Prover;
use super::question::{Choice, Inquiry, OWN_RULES, Question};
use super::request::Request;
use super::role::Role;
use super::starter::{GameCode, Starter};
use super::survey::{self, Unreadable};
use super::trial::FileGroup;

/// A group is begun only if it is expected to be done by this time. The time that the user takes to answer is left out.
const MAX_TIME: Duration = Duration::from_secs(7);
/// A group's sample is read under many drafts, which takes up to this long for each byte of its cost.
const TIME_PER_BYTE: Duration = Duration::from_micros(2);
/// Only this many levels get a short search.
const MAX_LEVELS_SEARCHED: usize = 100;
/// Each part has this many of its levels searched, even if earlier parts have used up that limit.
const MIN_LEVELS_SEARCHED_PER_PART: usize = 3;

#[derive(Default)]
pub(crate) struct Proposal {
    pub parts: Vec<Part>,
    pub left_out: Vec<LeftOut>,
    /// The files that may hold the game's levels, but cannot be read. Each is a question if there is a part.
    pub unreadable: Vec<LeftOut>,
    /// The rules module, if the game has its own rules.
    pub starter: Option<Starter>,
}

pub(crate) struct LeftOut {
    /// The file or the folder.
    pub name: String,
    /// The reason, as a clause.
    pub why: String,
    /// Whether `exclude` should list it. There is no need for a file in which the gate sees no board.
    pub is_excluded: bool,
}

impl Proposal {
    pub fn new(request: &Request) -> Result<Self, ThreadPoolBuildError> {
        let started = Instant::now();
        let survey = survey::run(request.folder, request.file, request.given, request.dialog)?;
        let groups = groups::of(survey.candidates, request.given);
        let files = groups.iter().flat_map(|group| &group.files).filter(|file| file.shows_level);
        let with_boards = files.clone().map(|file| &file.name).chain(survey.unreadable.iter().map(|file| &file.name));
        let in_game = groups.iter().filter(|group| group.role == Role::Game);
        let mut builder = Builder {
            request,
            with_boards: with_boards.cloned().collect(),
            with_game_boards: files.filter(|file| file.role <= Role::Copy).map(|file| file.name.clone()).collect(),
            levels_in_game: in_game.map(Group::level_count).sum(),
            resources: Resources {
                clues: survey.clues,
                code: GameCode::new(survey.sources, survey.others),
                prover: Prover::new(),
            },
            legends: Vec::new(),
            own_rules: OwnRules::default(),
            proposal: Self::default(),
            level_role: None,
        };
        for pattern in request.given.excluded() {
            builder.proposal.leave_out(pattern, "the present pargate.toml excludes it", true);
        }
        survey.unreadable.into_iter().for_each(|file| builder.add_unreadable(file));
        for group in groups {
            let time_used = started.elapsed().saturating_sub(request.dialog.time_waited());
            let sample = group.sample();
            let cost: usize = sample.iter().map(Candidate::cost).sum();
            let is_in_time = time_used + TIME_PER_BYTE.mul_f64(cost as f64) < MAX_TIME;
            builder.add_group(group, &sample, is_in_time)?;
        }
        if builder.proposal.parts.is_empty() {
            builder.add_game_without_boards()?;
        }
        builder.proposal.starter = builder.own_rules.starter;
        builder.proposal.parts.sort_by(|one, other| one.patterns.cmp(&other.patterns));
        builder.resources.prover.error.map_or(Ok(builder.proposal), Err)
    }

    pub fn levels(&self) -> impl Iterator<Item = &CheckedLevel> + Clone {
        self.parts.iter().flat_map(|part| &part.levels)
    }

    /// Returns the levels that the short search proved wrong.
    pub fn failures(&self) -> impl Iterator<Item = &CheckedLevel> + Clone {
        self.levels().filter(|checked| !matches!(checked.status(), Status::Ok | Status::Undecided))
    }

    /// Returns the entries of `unanswered`.
    pub fn unanswered(&self) -> Vec<String> {
        const MAX_UNREADABLE: usize = 10;
        let of_part = |question: &Question| {
            let choose = match &question.choices[..] {
                [] => "",
                [only] if only.settings.is_empty() => "If so, delete this question.",
                [_] => "If so, uncomment the settings under this question in pargate.toml.",
                _ => "Uncomment the right choice under this question in pargate.toml.",
            };
            let own_rules = if question.offers_own_rules { OWN_RULES } else { "" };
            let sentences = [&question.text, choose, &question.otherwise, own_rules];
            Vec::from_iter(sentences.into_iter().filter(|it| !it.is_empty())).join(" ")
        };
        let of_file = |LeftOut { name, why, .. }: &LeftOut| {
            format!("{name} may hold levels, but {why}. If the game does not use them, list it under `exclude`.")
        };
        let others = self.unreadable.len().checked_sub(MAX_UNREADABLE).filter(|&others| others > 0);
        let others =
            others.map(|others| format!("{others} more files cannot be read. `pargate init` lists the next ones."));
        let of_parts = self.parts.iter().flat_map(|part| &part.questions).map(of_part);
        of_parts.chain(self.unreadable.iter().take(MAX_UNREADABLE).map(of_file)).chain(others).collect()
    }

    fn leave_out(&mut self, name: &str, why: &str, is_excluded: bool) {
        if !self.left_out.iter().rev().any(|earlier| earlier.name == name) {
            self.left_out.push(LeftOut { name: name.into(), why: why.into(), is_excluded });
        }
    }
}

struct Builder<'a> {
    request: &'a Request<'a>,
    /// The names of all files that show boards.
    with_boards: HashSet<String>,
    /// The names of those that are no tests, dependencies or documents.
    with_game_boards: Vec<String>,
    /// The number of levels in the files that are certainly the game's.
    levels_in_game: usize,
    resources: Resources,
    /// The legend of each part so far, with the extension of its files.
    legends: Vec<(String, SymbolTable)>,
    own_rules: OwnRules,
    proposal: Proposal,
    /// The role of the files that the game's levels were found in.
    level_role: Option<Role>,
}

impl Builder<'_> {
    fn add_unreadable(&mut self, Unreadable { name, why, shows_level }: Unreadable) {
        match Role::of(&name).0 {
            role if role.is_outside_game() && self.request.file.is_none() => {
                if shows_level {
                    self.leave_out_by_role(&name, role);
                }
            }
            _ if shows_level => {
                self.level_role = self.level_role.or(Some(Role::Game));
                self.proposal.unreadable.push(LeftOut { name, why, is_excluded: false });
            }
            _ => self.proposal.leave_out(&name, &why, false),
        }
    }

    fn leave_out_by_role(&mut self, name: &str, role: Role) {
        let (role_by_name, marked) = Role::of(name);
        // A game that lives in `docs` must not be excluded along with `docs/tests`.
        let marked = if role != role_by_name || self.level_role.is_some_and(|own| own >= role) { name } else { marked };
        self.proposal.leave_out(marked, role.reason(), true);
    }

    fn add_group(&mut self, group: Group, sample: &[Candidate], is_in_time: bool) -> Result<(), ThreadPoolBuildError> {
        let is_named = self.request.file.is_some();
        let shown: Vec<_> = group.files.iter().filter(|file| file.shows_level).map(|file| file.name.clone()).collect();
        let doubt = self.doubt_about_role(&group).filter(|_| !is_named);
        let is_outranked = group.role > Role::Test || self.level_role.is_some_and(|role| role < group.role);
        if !is_named && is_outranked && doubt.is_none() {
            shown.iter().for_each(|name| self.leave_out_by_role(name, group.role));
            return Ok(());
        }
        // A game has many grids that are no levels, so one without a sign of a level must prove itself.
        let is_expected = group.shows_level() || group.is_named_for_levels() || self.level_role.is_none();
        let mut inquiry = Inquiry::new(group.title(), group.given.clone(), is_expected.then_some(self.request.dialog));
        let content = if is_in_time || self.proposal.parts.is_empty() && group.shows_level() {
            self.examine(&group, sample, &mut inquiry)
        } else {
            Content::Unreadable(survey::with_retry("there was no time to examine it", &group.files[0].name))
        };
        match content {
            Content::OwnRules(finding) if is_expected => {
                let is_built =
                    self.own_rules.adopt(self.request.folder, &self.resources.code, sample, &finding, &mut inquiry);
                doubt.into_iter().for_each(|question| inquiry.ask(question));
                self.level_role.get_or_insert(group.role);
                self.add_part(if is_built { Vec::new() } else { group.files }, inquiry)?;
            }
            Content::Levels if is_expected || inquiry.open.is_empty() => {
                doubt.into_iter().for_each(|question| inquiry.ask(question));
                self.level_role.get_or_insert(group.role);
                self.add_part(group.files, inquiry)?;
            }
            Content::Unreadable(why) if group.shows_level() || !is_in_time && group.is_named_for_levels() => {
                self.level_role.get_or_insert(group.role);
                self.proposal.unreadable.push(LeftOut { name: group.title(), why, is_excluded: false });
            }
            Content::Doubtful(why) if group.shows_level() => {
                shown.iter().for_each(|name| self.proposal.leave_out(name, &why, true));
            }
            Content::Doubtful(why) if group.is_named_for_levels() => {
                self.proposal.leave_out(&group.title(), &survey::with_retry(&why, &group.files[0].name), false);
            }
            _ => {}
        }
        Ok(())
    }

    fn add_game_without_boards(&mut self) -> Result<(), ThreadPoolBuildError> {
        let unreadable: Vec<_> = self.proposal.unreadable.iter().map(|file| file.name.clone()).collect();
        let Some(found) = self.own_rules.without_boards(self.request, &self.resources.code, &unreadable) else {
            return Ok(());
        };
        self.proposal.unreadable.retain(|file| !found.covered.contains(&file.name));
        self.proposal.left_out.retain(|file| !found.covered.contains(&file.name));
        self.add_part(found.files, found.inquiry)
    }

    /// Returns the question whether the game ships a group's levels, unless the group's role settles that.
    fn doubt_about_role(&self, group: &Group) -> Option<Question> {
        const EXCLUDE: &str = "If not, move them from `files` to `exclude`.";
        let is_game_found = self.level_role.is_some_and(|role| role < Role::Copy);
        let (finding, otherwise) = match group.role {
            Role::Unclear => ("By its path, this may be a test, a document or a copy.", EXCLUDE),
            // The game itself may be in `docs`, with only a template for new levels outside.
            Role::Copy if is_game_found && self.has_more_levels_than_game(group) => {
                ("This looks like a build, a backup or a site, but has more levels than the rest.", EXCLUDE)
            }
            Role::Test if self.level_role.is_none() => (
                "The only levels that were found seem to be in tests.",
                "If not, name a file of its levels, as in `pargate init FILE`.",
            ),
            _ => return None,
        };
        let text = format!("{finding} Does the game ship these levels?");
        Some(Question::new(text, vec![Choice::new(Vec::new())]).otherwise(otherwise))
    }

    fn has_more_levels_than_game(&self, group: &Group) -> bool {
        group.shows_level() && group.level_count() > self.levels_in_game
    }

    /// Returns the tables that may explain a group's symbols.
    fn tables_for(&self, group: &Group) -> Vec<SymbolTable> {
        // A game's small packs are written like its large ones, which have more evidence.
        let extension = paths::extension(&group.files[0].path);
        let legends = self.legends.iter().filter(|(other, _)| *other == extension).map(|(_, table)| table);
        let mut tables: Vec<_> = self.resources.clues.tables.iter().chain(legends).cloned().collect();
        let folders = other_games::folders(&group.files[0].name, &self.with_game_boards, &self.resources.code.sources);
        for table in tables.iter_mut().filter(|table| folders.iter().any(|folder| table.file.starts_with(folder))) {
            table.directness = Directness::Hint;
        }
        tables
    }

    fn examine(&mut self, group: &Group, sample: &[Candidate], inquiry: &mut Inquiry) -> Content {
        self.request.dialog.report_progress(&format!("examining {}", group.title()));
        let tables = self.tables_for(group);
        let is_known_format = Format::by_extension(&group.files[0].path).is_some();
        let is_likeliest = self.level_role.is_none() && group.is_named_for_levels() && is_known_format;
        let has_levels = group.shows_level() || is_likeliest;
        inquiry.has_own_rules = self.request.has_own_rules && has_levels;
        let content = pack::examine(&FileGroup::new(sample), has_levels, &tables, &mut self.resources, inquiry);
        if matches!(content, Content::Levels) && inquiry.open.is_empty() {
            let legend = SymbolTable::of_legend(&inquiry.draft, &group.files[0].name);
            self.legends.extend(legend.map(|table| (paths::extension(&group.files[0].path), table)));
        }
        content
    }

    fn add_part(&mut self, files: Vec<Candidate>, inquiry: Inquiry) -> Result<(), ThreadPoolBuildError> {
        self.request.dialog.report_progress("solving the first levels");
        let searched = self.proposal.levels().count();
        let wanted = MAX_LEVELS_SEARCHED.saturating_sub(searched).max(MIN_LEVELS_SEARCHED_PER_PART);
        // Only the game's own code could search its levels, and `init` runs none.
        let wanted = if inquiry.draft.has("rules") { 0 } else { wanted };
        let (mut part, levels) = Part::new(self.request.folder, files, inquiry, &self.with_boards, wanted);
        part.levels = self.resources.prover.check(levels)?;
        self.proposal.parts.push(part);
        Ok(())
    }
}
