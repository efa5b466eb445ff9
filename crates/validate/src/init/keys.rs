//! Works out the keys under which a game keeps its levels and their boards, from what the gate objects to.

use std::cmp::Reverse;

use pargate_levels::config::keys::Key;
use pargate_levels::finding::Fault;
use pargate_levels::text::quote;
use pargate_levels::unread::{MAX_SHOWN, UnreadLevel};

use super::draft::{Draft, Setting};
use super::question::{Choice, Inquiry, Question};
use super::trial::{FileGroup, Trial};

const BOARD_KEY: &str = "Where a level has its board.";

/// Adds the settings that the reader's findings suggest, one at a time, for as long as each gets more levels read.
pub(super) fn infer(group: &FileGroup, inquiry: &mut Inquiry) {
    const MAX_ROUNDS: usize = 6;
    let mut trial = group.read(&inquiry.draft);
    for _ in 0..MAX_ROUNDS {
        let drafts = suggestions(&trial, &inquiry.draft).into_iter().map(|setting| inquiry.draft.with([setting]));
        let mut tried = drafts.map(|next| (group.read(&next), next));
        let Some(better) = tried.find(|(next, _)| progress(next) > progress(&trial)) else { break };
        (trial, inquiry.draft) = better;
    }
}

/// Asks about a part of a level that two keys could hold.
pub(super) fn ask_about_ambiguity(group: &FileGroup, inquiry: &mut Inquiry) {
    let question = |fault: &Fault| match fault {
        Fault::AmbiguousKey { key, first, second } if first != second => {
            let choices = [first, second].map(|path| Choice::new(vec![Setting::key(*key, path, "")]));
            let text = format!("Does the game read a level's {key} from {} or from {}?", quote(first), quote(second));
            Some(Question::new(text, choices.into()))
        }
        _ => None,
    };
    let found = group.read(&inquiry.draft).faults().find_map(question);
    found.into_iter().for_each(|question| inquiry.ask(question));
}

/// Scores a trial, first by the levels that it read and then by how few errors it had. Greater is better.
///
/// The legend may not be known yet, so a board counts as read even if its symbols are unknown.
fn progress(trial: &Trial) -> (usize, Reverse<usize>) {
    let levels_read = trial.levels.len().saturating_sub(trial.faults().filter_map(suggestion).count());
    (levels_read, Reverse(trial.errors.len()))
}

/// Returns the settings to try, starting with the most likely. The key of the boards comes before that of the levels.
fn suggestions(trial: &Trial, draft: &Draft) -> Vec<Setting> {
    // Trying a suggestion reads all the files again, so only the first few faults are used.
    const MAX_FAULTS: usize = 20;
    let mut settings: Vec<_> = trial.faults().take(MAX_FAULTS).filter_map(suggestion).collect();
    let mut places: Vec<&str> = Vec::new();
    for unread in &trial.unread {
        let UnreadLevel::Elsewhere { path, read } = unread else { continue };
        // In a path such as `stages.*.layout`, the part after the last `*` may be the key of each level's board.
        if let Some((_, key)) = path.rsplit_once("*.").filter(|(_, key)| !key.contains('*')) {
            settings.push(Setting::key(Key::Rows, key, BOARD_KEY));
        }
        for place in read.iter().chain([path]) {
            if !places.contains(&place.as_str()) {
                places.push(place);
            }
        }
    }
    // `keys.levels` leaves out the rest of a file, so it must list every place that the gate has objected to.
    let is_place = |unread: &UnreadLevel| matches!(unread, UnreadLevel::Elsewhere { .. });
    if !places.is_empty() && trial.unread.len() < MAX_SHOWN && trial.unread.iter().all(is_place) {
        settings.push(Setting::new("keys.levels", places, "Every place that has levels."));
    }
    settings.retain(|setting| !draft.overrules(setting));
    settings.dedup();
    settings
}

fn suggestion(fault: &Fault) -> Option<Setting> {
    match fault {
        Fault::NoBoard { likely, is_empty: false, .. } => Some(Setting::key(Key::Rows, likely, BOARD_KEY)),
        Fault::UnknownKind(_) => Some(Setting::key(Key::Kind, "puzzle", "The game uses `kind` for something else.")),
        _ => None,
    }
}
