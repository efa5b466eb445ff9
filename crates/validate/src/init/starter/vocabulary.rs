//! What the names in a game's code suggest. The lists are of words as [`words`] gives them, without a final `s`.

use pargate_levels::words::{any_among, is_among, words};

pub(super) const DIRECTIONS: [&str; 4] = ["up", "down", "left", "right"];

const STEP_VERBS: &str = "move step play push slide roll go walk apply turn pour swap rotate pres toggle tilt shift \
    flip jump hop act action click tap advance";
const NOT_STEP_WORDS: &str = "can is legal valid name draw undo redo parse get count counter animate animation render \
    sound audio music sfx camera mouse list format show anim tween menu cursor all possible available";
const START_VERBS: &str = "load start create new init make parse read setup build reset from begin restart";
const START_NOUNS: &str = "level lvl stage puzzle game state board map room grid position world text row";
const NOT_START_WORDS: &str = "image sound audio asset font sprite texture save score best progres setting ui menu \
    timer next move button canva music animation";
const WON_WORDS: &str = "won win solved complete completed finished victory cleared";
const OUTPUT_WORDS: &str = "draw render paint redraw hud ui sound sfx save show display";
const LEVELS_WORDS: &str = "level lvl stage puzzle room map";
const STATE_WORDS: &str = "state game board grid world position pos s g st";
const BOOKKEEPING_WORDS: &str = "move step turn hist history undo redo trail best score record time timer elapsed anim \
    animation particle pushe";
const FILLER_WORDS: &str = "count counter stack list num n made taken total last high";

fn all_among(words: &[String], vocabulary: &str) -> bool {
    !words.is_empty() && words.iter().all(|word| is_among(word, vocabulary))
}

fn is_plural(name: &str) -> bool {
    name.ends_with(['s', 'S']) && !name.to_lowercase().ends_with("ss")
}

/// Returns whether a function may play a move, by its name or by its parameters.
pub(super) fn may_play(name: &str, parameters: &[String]) -> bool {
    let is_ruled_out = parameters.is_empty() || is_plural(name) || any_among(&words(name), NOT_STEP_WORDS);
    !is_ruled_out && (names_step(name) || parameters.iter().any(|it| names_direction(it) || names_offset(it)))
}

pub(super) fn names_step(name: &str) -> bool {
    any_among(&words(name), STEP_VERBS)
}

/// Returns whether the name is like `legalMoves`.
pub(super) fn names_move_list(name: &str) -> bool {
    let words = words(name);
    let is_list = any_among(&words, "legal valid possible available successor neighbor neighbour") || names_step(name);
    is_plural(name) && is_list && !any_among(&words, "parse count draw render format show")
}

/// Returns whether the name is like `moveName`.
pub(super) fn names_move_label(name: &str) -> bool {
    let words = words(name);
    any_among(&words, "move action") && any_among(&words, "name label notation format describe")
}

/// Returns how well a name fits a function that sets a level up, or `None` if it does not.
pub(super) fn start_score(name: &str) -> Option<usize> {
    let words = words(name);
    let is_start = any_among(&words, START_VERBS) && !any_among(&words, NOT_START_WORDS) && !is_plural(name);
    let has_only_known_words = words.iter().all(|word| is_among(word, START_VERBS) || is_among(word, START_NOUNS));
    is_start.then(|| usize::from(has_only_known_words) + usize::from(any_among(&words, START_NOUNS)))
}

pub(super) fn names_constructor(name: &str) -> bool {
    matches!(name, "constructor" | "__init__" | "_init")
}

pub(super) fn names_win(name: &str) -> bool {
    let words = words(name);
    any_among(&words, WON_WORDS) && !any_among(&words, OUTPUT_WORDS) && !any_among(&words, "timer time count can on")
}

/// Returns whether a function only draws, plays sound or saves.
pub(super) fn names_output(name: &str) -> bool {
    any_among(&words(name), OUTPUT_WORDS)
}

/// Returns whether the name is like `LEVELS`, `levelData` or `buildLevels`.
pub(super) fn names_levels(name: &str) -> bool {
    match &words(name)[..] {
        [.., subject, last] if is_among(last, "data list pack def") => is_among(subject, LEVELS_WORDS),
        all @ [.., last] => {
            is_plural(name)
                && is_among(last, LEVELS_WORDS)
                && !any_among(all, "unlocked completed solved num max total")
        }
        [] => false,
    }
}

/// Returns whether a parameter is named for a whole level.
pub(super) fn names_level(name: &str) -> bool {
    all_among(&words(name), "level lvl lv l stage puzzle room data def definition spec config")
}

/// Returns whether a parameter is named for a level's number.
pub(super) fn names_index(name: &str) -> bool {
    any_among(&words(name), "i n idx index number num id")
}

/// Returns whether a parameter is named for a level's board.
pub(super) fn names_rows(name: &str) -> bool {
    any_among(&words(name), "row map grid line board layout tile cell")
}

pub(super) fn names_state(name: &str) -> bool {
    name == "s" || all_among(&words(name), STATE_WORDS)
}

/// Returns whether a variable is named like a move counter, a history or a score. `movesLeft` is not.
pub(super) fn names_bookkeeping(name: &str) -> bool {
    let mut words = words(name);
    words.retain(|word| !is_among(word, FILLER_WORDS));
    // A lone `turn` usually says whose turn it is.
    all_among(&words, BOOKKEEPING_WORDS) && !name.eq_ignore_ascii_case("turn")
}

pub(super) fn names_direction(name: &str) -> bool {
    any_among(&words(name), "d dir direction delta")
}

/// Returns whether a parameter is named like `dx`.
pub(super) fn names_offset(name: &str) -> bool {
    is_among(&words(name).concat(), "dx dy dr dc drow dcol deltax deltay dirx diry xdir ydir")
}

/// Returns whether a parameter is named like `dy` or `row`.
pub(super) fn names_vertical(name: &str) -> bool {
    is_among(&words(name).concat(), "dy dr drow deltay diry ydir y row")
}

/// Returns whether a text is like `up`, `North` or `ArrowUp`.
pub(super) fn is_direction(text: &str) -> bool {
    let mut words = words(text);
    words.retain(|word| word != "arrow");
    words.len() == 1 && all_among(&words, "up down left right north south east west")
}
