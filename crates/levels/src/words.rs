//! Splits keys into words, and recognizes the keys that suggest levels or a par.
//!
//! A match only ever makes the reader look at more. No word here makes it skip or trust a value.

use heck::ToSnakeCase;
use pargate_solver::Metric;

const LEVEL_WORDS: &str = "level stage puzzle room map board maze warehouse";
const LIST_WORDS: &str = "data list pack set def definition";
/// The words that suggest a par. [`words`] drops a final `s`, which turns `pushes` into `pushe`.
const PAR_WORDS: &str = "par parr move step push pushe optimal optimum shortest fewest";
/// The words that suggest a par only when they are the whole key.
const LONE_PAR_WORDS: &str = "best record target min minimum gold length";
/// The words that show a number to be something other than a par, as in `moveDelay`.
const OTHER_AMOUNT_WORDS: &str = "time second sec ms speed delay duration sound size";

/// Splits a key such as `bestMoves`, `best_moves` or `BEST MOVES` into lowercase words, without digits or a final `s`.
pub fn words(key: &str) -> Vec<String> {
    let snake_case = crate::text::clip(key, 100).to_snake_case();
    let words = snake_case.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(|word| word.strip_suffix('s').unwrap_or(word).into()).collect()
}

/// Whether any of `words` is in `vocabulary`, which is a space-separated list.
pub fn any_among(words: &[String], vocabulary: &str) -> bool {
    words.iter().any(|word| is_among(word, vocabulary))
}

/// Whether `word` is in `vocabulary`, which is a space-separated list.
pub fn is_among(word: &str, vocabulary: &str) -> bool {
    vocabulary.split_whitespace().any(|known| known == word)
}

/// Whether a key suggests a list of levels, as `LEVELS`, `bonusRooms` and `level_data` do.
pub(crate) fn names_list_of_levels(key: &str) -> bool {
    match &words(key)[..] {
        [.., subject, list] if is_among(list, LIST_WORDS) => is_among(subject, LEVEL_WORDS),
        [.., subject] => key.ends_with(['s', 'S']) && is_among(subject, LEVEL_WORDS),
        [] => false,
    }
}

/// Whether a key suggests one numbered level, as `level1` and `STAGE_02` do.
pub(crate) fn names_numbered_level(key: &str) -> bool {
    key.ends_with(|last: char| last.is_ascii_digit())
        && words(key).last().is_some_and(|last| ["level", "stage", "puzzle"].contains(&&**last))
}

/// Whether a name alone proves that its value is a list of levels. That holds for `levels` and for a constant such as
/// `BONUS_LEVELS`, but not for a variable such as `unlockedLevels`.
pub(crate) fn names_only_levels(key: &str) -> bool {
    key.eq_ignore_ascii_case("levels") || key.ends_with("_LEVELS")
}

/// Whether a number under this key is a time or another amount that cannot be a par.
pub fn names_other_amount(key: &str) -> bool {
    any_among(&words(key), OTHER_AMOUNT_WORDS)
}

/// Whether a number under this key may be a level's length in `metric`.
pub fn names_par(key: &str, metric: Metric) -> bool {
    let words = words(key);
    let is_of_other_metric = match (any_among(&words, "move step"), any_among(&words, "push pushe")) {
        (true, false) => metric == Metric::Pushes,
        (false, true) => metric != Metric::Pushes,
        _ => false,
    };
    let is_length = any_among(&words, "solution") && any_among(&words, "length len");
    let is_par = any_among(&words, PAR_WORDS) || is_length || words.len() == 1 && any_among(&words, LONE_PAR_WORDS);
    is_par && !is_of_other_metric && !any_among(&words, OTHER_AMOUNT_WORDS)
}
