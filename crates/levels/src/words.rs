//! What the words of a name make the reader read. No word here makes it skip or trust anything.

use heck::ToSnakeCase;
use pargate_solver::Metric;

const OF_LEVELS: &str = "level stage puzzle room map board maze warehouse";
const OF_LISTS: &str = "data list pack set def definition";
const OF_PARS: &str = "par parr move step push pushe optimal optimum shortest fewest";
/// These name a par only when they are the whole key.
const LONE_PARS: &str = "best record target min minimum gold length";
const OF_OTHER_AMOUNTS: &str = "time second sec ms speed delay duration sound size";

/// Returns the words of `bestMoves`, `best_moves` or `BEST MOVES`, in lower case, without digits or a plural's `s`.
pub fn words(key: &str) -> Vec<String> {
    let snake_case = crate::text::clip(key, 100).to_snake_case();
    let words = snake_case.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(|word| word.strip_suffix('s').unwrap_or(word).into()).collect()
}

pub fn any_among(words: &[String], vocabulary: &str) -> bool {
    words.iter().any(|word| vocabulary.split_whitespace().any(|known| known == word))
}

/// `LEVELS`, `bonusRooms` and `level_data` do.
pub(crate) fn names_list_of_levels(key: &str) -> bool {
    match &words(key)[..] {
        [.., subject, list] if any_among(std::slice::from_ref(list), OF_LISTS) => {
            any_among(std::slice::from_ref(subject), OF_LEVELS)
        }
        [.., subject] => key.ends_with(['s', 'S']) && any_among(std::slice::from_ref(subject), OF_LEVELS),
        [] => false,
    }
}

/// `level1` and `STAGE_02` do.
pub(crate) fn names_numbered_level(key: &str) -> bool {
    key.ends_with(|last: char| last.is_ascii_digit())
        && words(key).last().is_some_and(|last| ["level", "stage", "puzzle"].contains(&&**last))
}

/// Whether a name alone shows that its value is levels, as `levels` and a constant such as `BONUS_LEVELS` do. A
/// variable such as `unlockedLevels` does not.
pub(crate) fn names_only_levels(key: &str) -> bool {
    key.eq_ignore_ascii_case("levels") || key.ends_with("_LEVELS")
}

/// Whether a number under this key may be a level's length in `metric`.
pub(crate) fn names_par(key: &str, metric: Metric) -> bool {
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
