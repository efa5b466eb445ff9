//! Guesses which of a game's functions play a move, set a level up and test for a win, and where its state is.

use std::cmp::Reverse;
use std::collections::HashSet;

use pargate_formats::source::outline::{FunctionKind, Operand, Reference, THIS, Use};
use pargate_levels::config::rules::RulesLanguage;

use super::code::{Code, FileId, ModuleSystem, Routine, folder_of};
use super::trace::{self, Trace};
use super::vocabulary;

/// Only this many of the functions that may play a move are traced.
const MAX_CANDIDATES: usize = 60;

/// Where a game keeps its state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// In an instance of a class, whose methods change it.
    Instance,
    /// In the one object that has the methods.
    Singleton,
    /// In a value that the functions take first, and change.
    Argument,
    /// In a value that the functions take first. A move returns the next one.
    Immutable,
    /// In top-level variables.
    Globals,
}

pub(super) struct Roles<'c> {
    pub style: Style,
    /// The function that plays a move. Under [`Style::Immutable`], it may be missing if there is a `lister`.
    pub step: Option<Routine<'c>>,
    /// The function that lists a state's moves.
    pub lister: Option<Routine<'c>>,
    pub constructor: Option<Routine<'c>>,
    /// The function other than a constructor that sets a level up.
    pub loader: Option<Routine<'c>>,
    pub won: Option<Routine<'c>>,
    /// The file of `step` or of `lister`.
    pub file: FileId,
    /// What `step` does.
    pub play: Trace,
}

impl<'c> Roles<'c> {
    /// Returns `None` if no function seems to play or list moves. `near` is the name of a level file.
    pub fn find(code: &'c Code, near: &str) -> Option<Self> {
        let called_on_input = called_on_input(code);
        let is_candidate = |it: &Routine| {
            let lists_moves = it.function.owner.is_none() && is_lister(it);
            vocabulary::may_play(&it.function.name, &it.function.parameters) || lists_moves
        };
        let mut candidates: Vec<_> =
            (0..code.files.len()).flat_map(|it| code.routines(it)).filter(is_candidate).collect();
        let first_score = |it: &Routine| {
            let folder = folder_of(&code.files[it.file].name);
            let is_near = folder.split('/').next() == folder_of(near).split('/').next();
            3 * usize::from(vocabulary::names_step(&it.function.name) && !is_lister(it))
                + 3 * usize::from(called_on_input.contains(it.function.name.as_str()))
                + 4 * usize::from(is_visible(code, *it))
                + 2 * usize::from(is_near)
        };
        candidates.sort_by_cached_key(|it| Reverse(first_score(it)));
        let scored = candidates.into_iter().take(MAX_CANDIDATES).map(|it| (first_score(&it), Self::around(code, it)));
        scored.min_by_key(|(first, roles)| Reverse(first + roles.completeness())).map(|(_, roles)| roles)
    }

    fn completeness(&self) -> usize {
        let has_effect = self.style == Style::Immutable || self.play.iter().any(|(_, it)| it.target().is_some());
        let has_win = self.won.is_some() || self.win_flag().is_some();
        3 * usize::from(has_effect)
            + 3 * usize::from(has_win)
            + 2 * usize::from(self.loader.is_some())
            + usize::from(self.constructor.is_some())
            + usize::from(self.step.is_some())
    }

    /// Returns whether there is more to go on than one function's name.
    pub fn is_convincing(&self) -> bool {
        self.constructor.or(self.loader).or(self.won).is_some()
    }

    /// Returns whether the game has a way to start and a way to win.
    pub fn is_complete(&self) -> bool {
        self.constructor.or(self.loader).is_some() && (self.won.is_some() || self.win_flag().is_some())
    }

    /// Returns the variable that a move sets on a win, with the string that it is set to if it is no boolean.
    pub fn win_flag(&self) -> Option<(FileId, &Reference, Option<&str>)> {
        self.play.iter().find_map(|(file, used)| match used {
            Use::Assign(it, Operand::Text(text)) if vocabulary::names_win(text) && !text.contains(' ') => {
                Some((*file, it, Some(text.as_str())))
            }
            Use::Assign(it, _) if vocabulary::names_win(it.last_name()) => Some((*file, it, None)),
            _ => None,
        })
    }

    /// Finds the other roles, given the function that plays or lists moves.
    fn around(code: &'c Code, main: Routine<'c>) -> Self {
        let constructor = constructor_of(code, main);
        let style = style_of(code, main, constructor.is_some());
        let is_method = main.function.kind == FunctionKind::Method;
        let is_beside = |file: FileId| folder_of(&code.files[file].name) == folder_of(&code.files[main.file].name);
        let others = code.siblings(main.file).filter(|&file| file != main.file && !is_method && is_beside(file));
        let peers = [main.file].into_iter().chain(others).flat_map(|file| code.routines(file));
        let is_peer = |it: &Routine| it.function.owner == main.function.owner && *it != main;
        let peers: Vec<_> = peers.filter(is_peer).filter(|it| Some(*it) != constructor).collect();
        let best = |score: &dyn Fn(&Routine) -> Option<usize>| {
            let ranked = peers.iter().filter_map(|it| Some((score(it)?, *it)));
            ranked.min_by_key(|&(score, it)| (!is_visible(code, it), Reverse(score))).map(|(_, it)| it)
        };
        let takes_state = matches!(style, Style::Argument | Style::Immutable);
        let loader = best(&|it| {
            let score = vocabulary::start_score(&it.function.name)?;
            let takes_something = !it.function.parameters.is_empty();
            let is_here = it.file == main.file;
            (it.function.returns_value || !takes_state)
                .then_some(score + 3 * usize::from(takes_something) + 2 * usize::from(is_here))
        });
        let won = best(&|it| {
            let is_test = vocabulary::names_win(&it.function.name) && it.function.returns_value;
            is_test.then_some(usize::from(it.function.parameters.len() == usize::from(takes_state)))
        });
        let (step, lister) =
            if is_lister(&main) { (None, Some(main)) } else { (Some(main), best(&|it| is_lister(it).then_some(0))) };
        let play = step.map(|step| trace::of(code, step, loader)).unwrap_or_default();
        Self { style, step, lister, constructor, loader, won, file: main.file, play }
    }
}

fn is_lister(routine: &Routine) -> bool {
    let function = routine.function;
    let has_state = function.kind != FunctionKind::Plain || !function.parameters.is_empty();
    vocabulary::names_move_list(&function.name) && function.returns_value && has_state
}

/// Returns whether a module could call the function.
fn is_visible(code: &Code, routine: Routine) -> bool {
    let file = &code.files[routine.file];
    let root = routine.function.owner.as_ref().unwrap_or(&routine.function.name);
    let is_exported = file.outline.exports.iter().any(|export| export.local == *root);
    match code.module_system(routine.file) {
        Some(ModuleSystem::Es | ModuleSystem::CommonJs) => is_exported,
        _ => is_exported || !file.outline.names().any(|(name, is_local)| name == root && is_local),
    }
}

/// Returns the names of the functions that are called by code which looks at a key press.
fn called_on_input(code: &Code) -> HashSet<&str> {
    let is_about_keys = |name: &str| {
        ["key", "keyCode", "keycode", "scancode", "is_action_pressed", "keypressed", "on_key_press"].contains(&name)
    };
    let mut names = HashSet::new();
    for outline in code.files.iter().map(|file| &file.outline) {
        let bodies = outline.functions.iter().map(|function| (function.name.as_str(), &function.uses));
        for (name, uses) in bodies.chain([("", &outline.load_time)]) {
            // An event is a local, so only the handler's name or its registration may be left to see.
            let is_sign = |used: &Use| match used {
                Use::Text(text) => text == "keydown" || text.starts_with("Arrow"),
                _ => used.reference().is_some_and(|it| is_about_keys(it.last_name()) || it.last_name() == "KEYDOWN"),
            };
            if is_about_keys(name) || uses.iter().any(is_sign) {
                let calls = uses.iter().filter(|used| matches!(used, Use::Call(..)));
                names.extend(calls.filter_map(Use::reference).map(Reference::last_name));
            }
        }
    }
    names
}

/// Returns the function that makes an instance of a method's class.
fn constructor_of<'c>(code: &'c Code, method: Routine) -> Option<Routine<'c>> {
    let owner = method.function.owner.as_ref().filter(|_| method.function.kind == FunctionKind::Method)?;
    let is_lua = code.files[method.file].language == RulesLanguage::Lua;
    code.routines(method.file).find(|it| match &it.function.owner {
        Some(own) if own == owner && is_lua => {
            it.function.name == "new" || it.function.returns_value && it.function.name == "create"
        }
        Some(own) => own == owner && vocabulary::names_constructor(&it.function.name),
        // A JavaScript function with methods on its prototype is their constructor.
        None => it.function.name == *owner,
    })
}

fn style_of(code: &Code, main: Routine, has_constructor: bool) -> Style {
    let function = main.function;
    let trace = trace::of(code, main, None);
    let changes = |root: &str| trace.iter().filter_map(|(_, it)| it.target()).any(|it| it.root == root);
    let is_on_this = function.uses.iter().filter_map(Use::reference).any(|it| it.root == THIS);
    if let (FunctionKind::Method, Some(owner)) = (function.kind, &function.owner) {
        let variable = code.files[main.file].outline.variable(owner);
        let is_class = has_constructor || variable.is_none_or(|it| it.value == Operand::Class);
        match (is_class, is_on_this) {
            (true, _) => return Style::Instance,
            (false, true) => return Style::Singleton,
            (false, false) => {}
        }
    }
    let changes_outside =
        trace.iter().filter_map(|(_, it)| it.target()).any(|it| !function.parameters.contains(&it.root));
    match &function.parameters[..] {
        _ if is_lister(&main) => Style::Immutable,
        [first, _, ..] if changes(first) => Style::Argument,
        [first, ..] if vocabulary::names_offset(first) => Style::Globals,
        [first, _, ..] if function.returns_value && (!changes_outside || vocabulary::names_state(first)) => {
            Style::Immutable
        }
        [first, _, ..] if vocabulary::names_state(first) => Style::Argument,
        _ => Style::Globals,
    }
}
