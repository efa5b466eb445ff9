//! What the words of a key say about its value.

use pargate_solver::Metric;

/// A picture under such a key illustrates a level or a pack.
const OF_PICTURES: &str = "art background banner bg comment cover decor decoration desc description diagram example \
    foreground help icon illustration image instruction legend logo minimap note overlay picture preview sample \
    screenshot solved sprite template thumb thumbnail";
/// One under such a key does so only inside a level. Elsewhere `final` or `intro` may be a level's own name.
const OF_PARTS: &str = "answer checkpoint end final finished frame goal hint history layer mask replay snapshot \
    solution state step target tip walkthrough win";
/// These only say what form a picture has.
const OF_FORMS: &str = "board data grid layout line map row tile";
/// An arrangement of tiles under such a key may be the one that wins.
const OF_GOALS: &str = "goal target solved solution win final end";
const OF_LEVELS: &str = "level stage puzzle";
const OF_PARS: &str = "par parr move step push pushe optimal optimum shortest fewest";
/// These name a par only when they are the whole key.
const LONE_PARS: &str = "best record target min minimum gold length";
const OF_OTHER_AMOUNTS: &str = "time second sec ms speed delay duration sound size";
/// A program keeps its levels under these too.
const OF_ROOMS: &str = "room map board maze warehouse";
/// With one of these, a list of levels is about the player's progress, or about the screen.
const OF_PROGRESS: &str = "active available beaten button cleared complete completed count current custom difficulty \
    done element finished last loaded locked max n num number of passed played remaining saved selected solved total \
    unlocked user visible visited won zoom log";

/// The words of `bestMoves`, `best_moves` or `BEST MOVES`, in lower case and without a plural's `s`.
pub(crate) fn words(key: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut follows_small_letter = false;
    for character in key.chars().take(100) {
        if !character.is_alphabetic() || character.is_uppercase() && follows_small_letter {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| character.is_alphabetic()) {
            word.extend(character.to_lowercase());
        }
        follows_small_letter = character.is_lowercase();
    }
    words.iter().filter(|word| !word.is_empty()).map(|word| word.strip_suffix('s').unwrap_or(word).into()).collect()
}

pub(super) fn any_among(words: &[String], vocabulary: &str) -> bool {
    words.iter().any(|word| vocabulary.split_whitespace().any(|known| known == word))
}

/// `coverArt` and `previewRows` do, and `artGallery` does not.
pub(super) fn names_picture(key: &str) -> bool {
    let subject = words(key).into_iter().rfind(|word| !any_among(std::slice::from_ref(word), OF_FORMS));
    any_among(subject.as_slice(), OF_PICTURES)
}

pub(crate) fn names_goal(key: &str) -> bool {
    any_among(&words(key), OF_GOALS)
}

pub(super) fn names_part_of_level(key: &str) -> bool {
    any_among(&words(key), OF_PARTS)
}

pub(super) fn names_levels(key: &str) -> bool {
    words(key).last().is_some_and(|last| any_among(std::slice::from_ref(last), OF_LEVELS))
}

/// `LEVELS` and `bonusRooms` do, and `unlockedLevels` does not.
pub(super) fn names_list_of_levels(key: &str) -> bool {
    let words = words(key);
    let is_list = |last: &String| any_among(std::slice::from_ref(last), "data list pack set def definition");
    let subject = words.iter().rfind(|word| !is_list(word));
    let is_plural = key.ends_with(['s', 'S']) || words.last().is_some_and(is_list);
    let is_of_levels = |word| [OF_LEVELS, OF_ROOMS].iter().any(|it| any_among(std::slice::from_ref(word), it));
    is_plural && subject.is_some_and(is_of_levels) && !any_among(&words, OF_PROGRESS)
}

/// Whether a number under this key may be a level's length in `metric`.
pub(super) fn names_par(key: &str, metric: Metric) -> bool {
    let words = words(key);
    let is_of_other_metric = match (any_among(&words, "move step"), any_among(&words, "push pushe")) {
        (true, false) => metric == Metric::Pushes,
        (false, true) => metric != Metric::Pushes,
        _ => false,
    };
    let is_length = any_among(&words, "solution") && any_among(&words, "length len");
    let is_par = any_among(&words, OF_PARS) || is_length || words.len() == 1 && any_among(&words, LONE_PARS);
    is_par && !is_of_other_metric && !any_among(&words, OF_OTHER_AMOUNTS)
}
