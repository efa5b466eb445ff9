//! Asks about the signs that a game with Sokoban's pieces plays by other rules.

use pargate_levels::inspect::RawFile;
use pargate_levels::text::quote;
use pargate_levels::words::{any_among, words};

use super::clues::Clues;
use super::clues::vocabulary::{self, Meaning};
use super::question::{Choice, Inquiry, Question};
use super::trial::Trial;

/// A flag with one of these words, or with the name of a mechanic, changes how a level is played.
const RULE_WORDS: &str = "gravity pull wrap slide";

pub(super) fn ask(trial: &Trial, raw: &[RawFile], clues: &Clues, inquiry: &mut Inquiry) {
    let Some(sign) = puzzlescript(trial).or_else(|| flag(raw)).or_else(|| gravity(clues)) else { return };
    let text = format!("{sign} Are the game's rules those of standard Sokoban?");
    inquiry.ask(Question::new(text, vec![Choice::new(Vec::new())]).or_own_rules());
}

fn puzzlescript(trial: &Trial) -> Option<String> {
    let text = &trial.levels.first()?.source.text;
    let has_section = |name| text.lines().any(|line| line.trim().eq_ignore_ascii_case(name));
    (has_section("rules") && has_section("winconditions"))
        .then(|| "This PuzzleScript game states its rules, which the gate does not read.".into())
}

fn flag(raw: &[RawFile]) -> Option<String> {
    let names_rule =
        |key: &&String| vocabulary::meaning(key) == Meaning::Mechanic || any_among(&words(key), RULE_WORDS);
    let key = raw.iter().flat_map(|file| &file.levels).flat_map(|level| &level.flags).find(names_rule)?;
    Some(format!("A level has the flag {}.", quote(key)))
}

/// A platform game may have crates and goals too. A game that calls itself Sokoban has gravity only for its confetti.
fn gravity(clues: &Clues) -> Option<String> {
    let place = clues.place_of_gravity.as_ref().filter(|_| !clues.names_sokoban)?;
    Some(format!("The game has gravity, at {place}, and no file speaks of Sokoban."))
}
