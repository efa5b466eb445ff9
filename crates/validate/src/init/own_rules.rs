//! Gives the levels of a game with its own rules a starter module, or else a question that says what they need.

use std::path::Path;
use std::rc::Rc;

use pargate_formats::format::Format;
use pargate_levels::level::Level;
use serde_json::Value;

use super::candidate::Candidate;
use super::draft::{Draft, Setting};
use super::pack::OWN_RULES_BY_CHOICE;
use super::question::{Choice, Inquiry, Question};
use super::request::Request;
use super::role::{self, Role};
use super::starter::{GameCode, Levels, NoStarter, Starter};
use super::trial::{FileGroup, Trial};

/// Only this many files without boards are tried as level files, and none that costs more than this.
const MAX_FILES_TRIED: usize = 200;
const MAX_FILE_COST: usize = 256 << 10;

/// Reads files as the gate does under a game's own rules. The reader does not open the module.
fn read(files: &[Candidate], draft: &Draft) -> Rc<Trial> {
    FileGroup::new(files).read(&draft.with([Setting::new("rules", "rules.mjs", "")]))
}

/// Returns the keys of the first level, each with whether its value is a list.
fn fields(trial: &Trial) -> Vec<(String, bool)> {
    let json = trial.levels.iter().find_map(Level::custom).map(|custom| custom.json.get()).unwrap_or_default();
    let Ok(Value::Object(level)) = serde_json::from_str(json) else { return Vec::new() };
    level.into_iter().map(|(key, value)| (key, value.is_array())).collect()
}

/// Returns the files that are named for levels and have pars, although they may have no boards.
fn files_with_pars(code: &GameCode) -> Vec<Candidate> {
    let is_likely = |file: &&Candidate| {
        let is_readable = Format::by_extension(&file.path).is_some() && file.cost() <= MAX_FILE_COST;
        file.role == Role::Game && role::names_levels(&file.name) && is_readable
    };
    let has_par = |file: &&Candidate| {
        read(std::slice::from_ref(file), &Draft::default()).levels.iter().any(|level| level.par().is_some())
    };
    let likely = code.others.iter().chain(&code.sources).filter(is_likely).take(MAX_FILES_TRIED);
    likely.filter(has_par).map(|file| Candidate { shows_level: true, ..file.clone() }).collect()
}

/// The game's one starter module, once some levels have needed it.
#[derive(Default)]
pub(super) struct OwnRules {
    pub starter: Option<Starter>,
}

/// The levels of a game in which no board could be read.
pub(super) struct Boardless<'a> {
    /// The files for the gate to read. There are none if the module builds the levels.
    pub files: Vec<Candidate>,
    /// The names of the files that are accounted for.
    pub covered: Vec<String>,
    pub inquiry: Inquiry<'a>,
}

impl OwnRules {
    /// Looks for a game whose levels are data without boards, or are built by its code. `unreadable` names the files
    /// whose boards the gate cannot read.
    pub fn without_boards<'a>(
        &mut self,
        request: &Request<'a>,
        code: &GameCode,
        unreadable: &[String],
    ) -> Option<Boardless<'a>> {
        let Request { folder, file, given, has_own_rules, dialog } = *request;
        let finding = if has_own_rules {
            OWN_RULES_BY_CHOICE.into()
        } else {
            format!("The game has its own rules in {}.", code.sign_of_game()?)
        };
        let named = file.map(|file| vec![Candidate { shows_level: true, ..Candidate::new(folder, file) }]);
        let mut files = named.unwrap_or_else(|| files_with_pars(code));
        files.retain(|file| !given.excludes(&file.path));
        let subject = files.first().map(|file| file.name.as_str()).or(code.builder_of_levels(unreadable));
        let subject = subject.or(has_own_rules.then_some("the levels"))?.to_owned();
        let mut inquiry = Inquiry::new(subject.clone(), given.draft_for(&folder.join(&subject)), Some(dialog));
        let covered: Vec<_> = files.iter().map(|file| file.name.clone()).chain([subject]).collect();
        if files.is_empty() {
            self.add(folder, code, Levels::Built { files: &covered }, &finding, &mut inquiry);
        } else if self.adopt(folder, code, &files, &finding, &mut inquiry) {
            files.clear();
        }
        Some(Boardless { files, covered, inquiry })
    }

    /// Adds the module's settings to the inquiry about some files, or else a question. `finding` says why they need
    /// one. Returns whether the module builds their levels, so that the gate is not to read the files.
    pub fn adopt(
        &mut self,
        home: &Path,
        code: &GameCode,
        files: &[Candidate],
        finding: &str,
        inquiry: &mut Inquiry,
    ) -> bool {
        inquiry.forget_sokoban();
        let trial = read(files, &inquiry.draft);
        let names: Vec<_> = files.iter().map(|file| file.name.clone()).collect();
        let is_computed = trial.levels.is_empty() || !trial.unread.is_empty();
        let is_built = self.starter.is_none()
            && is_computed
            && matches!(&names[..], [only] if code.builder_of_levels(&names) == Some(only));
        if is_built {
            inquiry.open.clear();
        }
        let fields = fields(&trial);
        let levels =
            if is_built { Levels::Built { files: &names } } else { Levels::Read { file: &names[0], fields: &fields } };
        self.add(home, code, levels, finding, inquiry) && is_built
    }

    /// Returns whether there is a module.
    fn add(&mut self, home: &Path, code: &GameCode, levels: Levels, finding: &str, inquiry: &mut Inquiry) -> bool {
        let is_first = self.starter.is_none();
        let starter = match self.starter.take().map_or_else(|| code.starter(home, levels), Ok) {
            Ok(starter) => self.starter.insert(starter),
            Err(reason) => {
                inquiry.ask(Question::new(finding, Vec::new()).otherwise(advice(&reason)));
                return false;
            }
        };
        inquiry.set(starter.settings.iter().cloned());
        inquiry.note(finding);
        if is_first && starter.text.is_none() {
            let text = format!("Is {} the game's rules module?", starter.name);
            inquiry.ask(Question::new(text, vec![Choice::new(Vec::new())]).otherwise("If not, correct `rules`."));
        }
        true
    }
}

fn advice(reason: &NoStarter) -> String {
    match reason {
        NoStarter::Language(name) => format!(
            "A rules module cannot be in {name}. To check these levels, set `rules-command` to a program that plays \
            the game and speaks the protocol in pargate's docs/protocol.md."
        ),
        NoStarter::NoCode => {
            "To check its levels, set `rules` to a module that plays the game, as `pargate explain no-level` shows."
                .into()
        }
    }
}
