//! Finds explanations in comments and documents, such as `0 = floor, 1 = wall`, `X is a box` or `| # | Wall |`.

use super::table::{Definition, Directness, SymbolTable};
use super::tokens::{Line, Token};
use super::vocabulary::{self, Meaning};

/// The lines of one table are at most this far apart.
const MAX_GAP: usize = 3;
/// What may stand between a symbol and its name.
const SEPARATORS: [&str; 16] =
    ["=>", "->", "--", "=", ":", "：", "-", "–", "—", "→", "|", "is ", "for ", "means ", "represents ", "stands for "];
/// A longer explanation is cut off, since its first words are the ones that name the tile.
const MAX_NAME_WORDS: usize = 5;
/// The words that end a name and begin a remark on it, as in `a goal for a box`.
const REMARK_WORDS: [&str; 7] = ["for", "where", "that", "which", "to", "of", "can"];

pub(super) fn find(lines: &[Line], is_document: bool) -> Vec<SymbolTable> {
    let mut definitions = Vec::new();
    for line in lines {
        // A line inside a block comment has no mark of its own, but it has none of the punctuation of code either.
        // `wall: 1` is left to the search for constants, which knows the name of the table that it is in.
        let is_binding = matches!(line.tokens[..], [Token::Word(_), Token::Mark("=" | ":"), Token::Number(_), ..]);
        let is_code = is_binding || line.text.contains([';', '{', '}', '[', ']']) || line.comment.is_some();
        let is_prose = is_document || !is_code;
        let pairs = [line.comment.map(pairs), is_prose.then(|| pairs(without_bullet(line.text)))];
        let most = pairs.into_iter().flatten().max_by_key(Vec::len).unwrap_or_default();
        definitions.extend(most.into_iter().map(|(symbol, name)| Definition {
            symbol: symbol.into(),
            meaning: vocabulary::meaning(&name),
            name,
            line: line.number,
        }));
    }
    SymbolTable::split(Directness::Prose, definitions, MAX_GAP)
}

/// Removes the mark of a list item, a heading or a table row. In `* = box`, that mark is the symbol, and stays.
fn without_bullet(line: &str) -> &str {
    let line = line.trim().trim_matches('|').trim();
    let rest = line.strip_prefix(['*', '-', '+', '#', '>']).filter(|rest| rest.starts_with(' '));
    rest.map(str::trim_start).filter(|rest| after_separator(rest).is_none()).unwrap_or(line)
}

/// Returns each symbol in a line of prose with its name.
fn pairs(text: &str) -> Vec<(&str, String)> {
    let is_break = |(at, mark): &(usize, &str)| !text[at + mark.len()..].starts_with(['\'', '"', '`']) || *at == 0;
    let breaks = text.match_indices([',', ';', '，', '；', '、', '。']).filter(is_break);
    let mut pairs = Vec::new();
    let mut start = 0;
    for (at, mark) in breaks.chain([(text.len(), "")]) {
        let part = text[start..at].trim();
        start = at + mark.len();
        // A label may come first, as in `Tiles: 0 floor`.
        let after_label = || symbols_first(part.split_once([':', '：'])?.1.trim());
        pairs.extend(symbols_first(part).or_else(|| name_first(part)).or_else(after_label).unwrap_or_default());
    }
    pairs
}

/// Reads a part that starts with a symbol. It may have several pairs, as `0 floor 1 wall` does.
fn symbols_first(part: &str) -> Option<Vec<(&str, String)>> {
    let mut pairs = Vec::new();
    let mut rest = part;
    while let Some((symbol, explanation)) = symbol_and_rest(rest) {
        let word_starts = explanation.match_indices(' ').map(|(at, _)| at + 1);
        let next = word_starts.into_iter().find(|&at| symbol_and_rest(&explanation[at..]).is_some());
        let (name, later) = explanation.split_at(next.unwrap_or(explanation.len()));
        pairs.push((symbol, leading_name(name)));
        rest = later;
    }
    (!pairs.is_empty()).then_some(pairs)
}

/// Reads a part such as `wall: #` or `Box | $`.
fn name_first(part: &str) -> Option<Vec<(&str, String)>> {
    let end_of_name = part.find(|character: char| !character.is_alphabetic() && !" _".contains(character))?;
    let (name, rest) = part.split_at(end_of_name);
    let (symbol, after) = leading_symbol(after_separator(rest).unwrap_or(rest).trim_start_matches('('))?;
    let is_marked = after_separator(rest).is_some() || rest.starts_with(['(', '\'', '"', '`']);
    let is_last = after.trim_start_matches([')', ' ']).is_empty() || after.trim_start().starts_with('|');
    let is_tile = vocabulary::meaning(name) != Meaning::Unknown && vocabulary::other_words(name).is_empty();
    (is_marked && is_last && is_tile).then(|| vec![(symbol, name.trim().to_owned())])
}

/// Splits text that starts with a symbol and goes on with words.
fn symbol_and_rest(text: &str) -> Option<(&str, &str)> {
    let (symbol, after) = leading_symbol(text)?;
    let separated = after_separator(after);
    let rest = separated.unwrap_or(after).trim_start();
    // `A box` is a sentence, and `- box` or `(box)` is punctuation, unless a separator follows. `- lava` may be
    // either, and taking it for a symbol only costs a question.
    let may_be_mechanic = symbol == "-" && vocabulary::meaning(&leading_name(rest)) == Meaning::Mechanic;
    let needs_separator = text.starts_with(|first: char| "aAI-–—(&/=:|".contains(first)) && !may_be_mechanic;
    let is_apart = separated.is_some() || !needs_separator && (after.starts_with(' ') || !rest.is_ascii());
    let starts_with_word = rest.trim_start_matches(['*', '`', '(']).starts_with(char::is_alphabetic);
    (is_apart && starts_with_word).then_some((symbol, rest))
}

/// Returns the symbol that `text` starts with, in quotes or bare, and the text after it.
fn leading_symbol(text: &str) -> Option<(&str, &str)> {
    let first = text.chars().next().filter(|first| !first.is_whitespace())?;
    let after_first = &text[first.len_utf8()..];
    if "'\"`".contains(first) {
        let (quoted, after) = after_first.split_once(first)?;
        let symbol = Some(quoted.trim_matches(['\'', '"'])).filter(|inner| !inner.is_empty()).unwrap_or(quoted);
        return (symbol.chars().count() == 1 || symbol.parse::<u8>().is_ok()).then_some((symbol, after));
    }
    let after_digits = text.trim_start_matches(|character: char| character.is_ascii_digit());
    if after_digits.len() < text.len() {
        return Some((&text[..text.len() - after_digits.len()], after_digits));
    }
    let is_word = first.is_alphabetic() && (!first.is_ascii() || after_first.starts_with(char::is_alphanumeric));
    (!is_word).then_some((&text[..first.len_utf8()], after_first))
}

fn after_separator(text: &str) -> Option<&str> {
    SEPARATORS.iter().find_map(|separator| text.trim_start().strip_prefix(separator)).map(str::trim_start)
}

/// Returns the words at the start of an explanation that name the tile.
fn leading_name(explanation: &str) -> String {
    let sentence = explanation.trim_start_matches('(').split(['(', '.', '|', '（']).next().unwrap_or_default();
    let words = sentence.split_whitespace().take_while(|word| !REMARK_WORDS.contains(word)).take(MAX_NAME_WORDS);
    Vec::from_iter(words).join(" ")
}
