//! Declares the calls that a game's boards are passed to, where their definitions show that this is safe.
//!
//! The gate takes a declared call to keep its arguments as they are. A constructor that pads a board or adds to a par
//! would make every verdict one about a level that the game does not have.

use pargate_formats::format::Format;
use pargate_formats::source::{self, Definition};
use pargate_levels::config::settings::Settings;
use pargate_levels::file::{File, Origin};
use pargate_levels::text::quote;
use pargate_levels::unread::UnreadLevel;

use super::candidate::Candidate;
use super::draft::{Basis, Setting};
use super::question::{Choice, Inquiry, Question};
use super::trial::FileGroup;

const KEY: &str = "constructors";
/// Calls may be nested this deep, and each round finds the outermost that is not yet declared.
const MAX_ROUNDS: usize = 4;
/// No more than this is searched for one name's definitions.
const MAX_SEARCHED_BYTES: usize = 16 << 20;
/// No more than this is parsed for one name's definitions.
const MAX_PARSED_BYTES: usize = 1 << 20;

/// `sources` are the game's source files, which may define the calls.
pub(super) fn infer(group: &FileGroup, sources: &[Candidate], inquiry: &mut Inquiry) {
    let mut names: Vec<String> = Vec::new();
    for _ in 0..MAX_ROUNDS {
        let draft = inquiry.draft.with((!names.is_empty()).then(|| inquiry.draft.extending(KEY, &names, "")));
        let known = names.len();
        for unread in &group.read(&draft).unread {
            if let UnreadLevel::UndeclaredCall(name) = unread
                && !names.contains(name)
            {
                names.push(name.clone());
            }
        }
        if names.len() == known {
            break;
        }
    }
    if names.is_empty() {
        return;
    }
    let doubts: Vec<_> = names.iter().filter_map(|name| doubt(name, &group.files[0], sources)).collect();
    let setting = inquiry.draft.extending(KEY, &names, "By their definitions, these only store their arguments.");
    let is_asked = inquiry.open.iter().any(|question| question.is_about(&setting));
    if is_asked {
        inquiry.set([setting.restated("", Basis::Assumption)]);
    } else if doubts.is_empty() {
        inquiry.set([setting]);
    } else {
        let text = format!("{} Is each board, and any par, used as it is written?", doubts.join(" "));
        let advice = "If not, have the game export its finished levels as JSON, or return them from `levels()` in a \
            rules module.";
        inquiry.ask(Question::new(text, vec![Choice::new(vec![setting])]).otherwise(advice));
    }
}

/// Returns whether `question` is the one that [`infer`] asks.
pub(super) fn is_question(question: &Question) -> bool {
    question.is_about(&Setting::new(KEY, "", ""))
}

/// Returns a sentence on why `name` may change a level, or `None` if all of its definitions only store their arguments.
fn doubt(name: &str, user: &Candidate, sources: &[Candidate]) -> Option<String> {
    let passed = format!("Levels are passed to {}", quote(name));
    let in_own_file = definitions(name, std::iter::once(user));
    let is_same_language = |file: &&Candidate| Format::by_extension(&file.path).map(Format::name) == language_of(user);
    let found = match in_own_file {
        Some(found) if !found.is_empty() => Some(found),
        _ => definitions(name, sources.iter().filter(is_same_language)),
    };
    let Some(found) = found.filter(|found| !found.is_empty()) else {
        return Some(format!("{passed}, whose definition was not found."));
    };
    let (place, _) = found.iter().find(|(_, definition)| !definition.stores_arguments)?;
    Some(format!("{passed}, which does more than store them, at {place}."))
}

fn language_of(file: &Candidate) -> Option<&'static str> {
    Format::by_extension(&file.path).map(Format::name)
}

/// Returns each definition of `name` with its place, or `None` if there is too much to search for all of them.
fn definitions<'f>(name: &str, files: impl Iterator<Item = &'f Candidate>) -> Option<Vec<(String, Definition)>> {
    // `Level.new` is defined as `Level`, and `model.Level` may be.
    let name = name.replace("::", ".");
    let name = name.strip_suffix(".new").unwrap_or(&name);
    let own_name = name.rsplit('.').next()?;
    let mut searched = 0;
    let mut parsed = 0;
    let mut found = Vec::new();
    for candidate in files {
        searched = Some(searched + candidate.size).filter(|&bytes| bytes <= MAX_SEARCHED_BYTES)?;
        let file = File::open(&candidate.path, Settings::default(), Origin::Named).ok()?;
        let Format::Source(language) = Format::of(&file.source) else { continue };
        if !file.source.text.contains(own_name) && !candidate.name.contains(own_name) {
            continue;
        }
        parsed = Some(parsed + candidate.size).filter(|&bytes| bytes <= MAX_PARSED_BYTES)?;
        let is_it = |definition: &Definition| definition.name == name || definition.name == own_name;
        let located =
            |it: Definition| (format!("line {} of {}", file.source.line(it.span.start()), candidate.name), it);
        found.extend(source::definitions(&file.source, language).into_iter().filter(is_it).map(located));
    }
    Some(found)
}
