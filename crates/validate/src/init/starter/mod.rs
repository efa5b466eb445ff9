//! Writes a *starter module*: a rules module that calls the game's likely functions. Every part of it is a guess or a
//! gap, and has a marker that keeps the gate from running it until the user has dealt with that part.
//!
//! 1. [`code`] outlines the game's scripts, and [`roles`] picks the functions, by their [`trace`] and [`vocabulary`].
//! 2. [`place`] chooses the module's language and path.
//! 3. [`start`], [`play`], [`inputs`] and [`key`] write its members in a [`dialect`], while a [`scope`] collects the
//!    imports. Only text that passes [`spelling`] gets into the module, and its comments name any [`hazards`].
//! 4. [`environment`] works out the settings that the imported files need.

mod code;
mod dialect;
mod environment;
mod hazards;
mod inputs;
mod key;
mod place;
mod play;
mod roles;
mod scope;
mod spelling;
mod start;
mod trace;
mod vocabulary;

use std::cell::OnceCell;
use std::path::Path;

use self::code::Code;
use self::dialect::Dialect;
use self::place::Place;
use self::roles::Roles;
use self::scope::Scope;
use self::start::{LevelFields, LevelSource};
use super::candidate::Candidate;
use super::draft::Setting;

pub(crate) struct Starter {
    /// The module's path from the game's folder.
    pub name: String,
    /// This is `None` if the game already has the module.
    pub text: Option<String>,
    /// `rules`, and the settings that go with it.
    pub settings: Vec<Setting>,
    /// What the user must install, as a clause.
    pub note: Option<&'static str>,
}

/// Why a game gets no module.
pub(super) enum NoStarter {
    /// The game is in this language, which has no host.
    Language(&'static str),
    NoCode,
}

/// Where a module's levels come from.
#[derive(Clone, Copy)]
pub(super) enum Levels<'a> {
    /// The gate reads them from files, one of which has this name.
    Read { file: &'a str, fields: &'a LevelFields },
    /// The module must export them. They are likely to be built in these files.
    Built { files: &'a [String] },
}

/// The files of a game that may be code. They are parsed when that is first needed.
pub(super) struct GameCode {
    /// The source files in the languages that the reader parses, from the smallest to the largest.
    pub sources: Vec<Candidate>,
    /// The game's other text files.
    pub others: Vec<Candidate>,
    code: OnceCell<Code>,
}

impl GameCode {
    pub fn new(sources: Vec<Candidate>, others: Vec<Candidate>) -> Self {
        Self { sources, others, code: OnceCell::new() }
    }

    fn code(&self) -> &Code {
        self.code.get_or_init(|| Code::new(&self.sources))
    }

    /// Describes the function that plays a move, if the code has the rules of a game. `near` names a level file.
    pub fn sign_of_rules(&self, near: &str) -> Option<String> {
        self.describe(&Roles::find(self.code(), near).filter(Roles::is_convincing)?)
    }

    /// Does the same where no board shows that the code is a game at all, which takes more evidence.
    pub fn sign_of_game(&self) -> Option<String> {
        self.describe(&Roles::find(self.code(), "").filter(Roles::is_complete)?)
    }

    fn describe(&self, roles: &Roles) -> Option<String> {
        let function = roles.step.or(roles.lister)?.function;
        Some(format!("`{}`, at line {} of {}", function.name, function.line, self.code().files[roles.file].name))
    }

    /// Returns the name of the file whose code seems to build the levels. One of `preferred` comes first.
    pub fn builder_of_levels(&self, preferred: &[String]) -> Option<&str> {
        LevelSource::find(self.code(), preferred).map(|source| self.code().files[source.file].name.as_str())
    }

    /// `home` is the game's folder.
    pub fn starter(&self, home: &Path, levels: Levels) -> Result<Starter, NoStarter> {
        let code = self.code();
        let (near, fields, source) = match levels {
            Levels::Read { file, fields } => (file, fields, None),
            Levels::Built { files } => (files.first().map_or("", |it| it), &[][..], LevelSource::find(code, files)),
        };
        let roles = Roles::find(code, near);
        let language = place::language_without_host(self.sources.iter().chain(&self.others));
        if let Some(language) = language.filter(|_| !roles.as_ref().is_some_and(Roles::is_convincing)) {
            return Err(NoStarter::Language(language));
        }
        let file = roles.as_ref().map(|it| it.file).or(source.as_ref().map(|it| it.file));
        let file = file.or_else(|| place::main_file(code)).ok_or(NoStarter::NoCode)?;
        let source = source.filter(|source| code.files[source.file].language == code.files[file].language);
        let place = Place::new(home, code, file);

        let mut scope = Scope::new(code, place.dialect, &place.folder);
        scope.autoload.clone_from(&place.autoload);
        scope.files.push(file);
        let is_built = matches!(levels, Levels::Built { .. });
        let mut members = Vec::from_iter(is_built.then(|| start::levels_member(&mut scope, source.as_ref())));
        members.push(start::member(&mut scope, roles.as_ref(), fields));
        members.extend(match &roles {
            Some(roles) => play::members(&mut scope, roles),
            None => play::gaps(&mut scope, Some(file)),
        });
        let loop_task = environment::loop_on_import(code, &scope.files).filter(|_| place.dialect == Dialect::Python);
        let head: Vec<_> = loop_task.map(|task| place.dialect.marker(&task)).into_iter().chain(scope.head()).collect();

        let (name, text) = match code.modules.first() {
            Some(name) => (name.clone(), None),
            None => (place.free_name(home), Some(place.dialect.module(&head, &members))),
        };
        let mut settings = vec![Setting::new("rules", name.as_str(), "The gate plays the game through this module.")];
        settings.extend(environment::settings(code, place.dialect, &scope.files));
        Ok(Starter { name, text, settings, note: place.note(home) })
    }
}
