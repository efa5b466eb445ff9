//! Tells the boards of a game with its own rules, whose rows may have any characters, from other lines.
//!
//! In doubt a line is a row, since the rules will refuse a board that is none, and a lost board would be silent.

use std::collections::HashSet;
use std::ops::Range;

use super::line::Line;
use crate::input::tree::Node;

/// The lines of each board: a run of lines that are no comments or labels, without the words above and below it.
pub(super) fn find(lines: &[Line]) -> Vec<Range<usize>> {
    let is_note = |place: usize| is_note(lines[place]) || place > 0 && awaits_moves(lines[place - 1]);
    let plain_rows = (0..lines.len()).filter(|&place| !is_note(place) && !is_words(text(lines[place])));
    let alphabet: HashSet<char> = plain_rows.flat_map(|place| text(lines[place]).chars()).collect();

    let places: Vec<_> = (0..lines.len()).collect();
    let mut boards = Vec::new();
    for run in places.split(|&place| is_note(place)) {
        let texts: Vec<_> = run.iter().map(|&place| text(lines[place])).collect();
        // A row may happen to spell a word, but then in the letters and at the width of its neighbor.
        let is_row = |at: usize| {
            let width = |text: &str| text.chars().count();
            let neighbors = [at.wrapping_sub(1), at + 1].map(|other| texts.get(other));
            let fits_in = neighbors.into_iter().flatten().any(|other| width(other) == width(texts[at]));
            !is_words(texts[at]) || fits_in && texts[at].chars().all(|it| alphabet.contains(&it))
        };
        let first = (0..run.len()).find(|&at| is_row(at));
        let last = (0..run.len()).rfind(|&at| is_row(at));
        if let Some((first, last)) = first.zip(last).filter(|&(first, last)| first < last || !is_rule(texts[first])) {
            boards.push(run[first]..run[last] + 1);
        }
    }
    boards
}

fn text(line: Line<'_>) -> &str {
    line.without_comment().text
}

/// A blank line, a comment, or a label such as `Par: 3`.
fn is_note(line: Line) -> bool {
    let is_key = |key: &str| key.len() > 2 && key.chars().all(|it| it.is_alphabetic() || " -_".contains(it));
    text(line).is_empty() || line.label().is_some_and(|(key, _)| is_key(key))
}

fn awaits_moves(line: Line) -> bool {
    line.value_of("solution").is_some_and(|moves| moves.text.is_empty())
}

/// A title or a sentence, such as `Level 3`, `#3`, `[Easy]` or `# Mind the ice`.
fn is_words(text: &str) -> bool {
    let text = text.trim();
    let number = text.strip_prefix('#').unwrap_or(text);
    if number.len() <= 3 && !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit()) {
        return true;
    }
    let is_spelled = |word: &&str| word.len() > 1 && word.chars().all(char::is_alphabetic);
    let tokens = text.split_whitespace().map(|token| token.trim_start_matches(['[', '(', '"']));
    let tokens: Vec<_> = tokens.map(without_punctuation).collect();
    let words: Vec<_> = tokens.iter().copied().filter(is_spelled).collect();
    let has_vowel = |word: &str| word.contains(|it: char| !it.is_ascii() || "aeiouyAEIOUY".contains(it));
    let is_capitalized = |word: &str| {
        word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase) && has_vowel(word)
    };
    let is_numbered =
        matches!(tokens[..], [word, number] if word.len() > 3 && has_vowel(word) && number.parse::<u32>().is_ok());
    let is_sentence = words.len() > 2
        && words.iter().all(|word| has_vowel(word))
        && words.iter().any(|word| word.len() != words[0].len());
    let is_walled = text.starts_with('#') && text.ends_with('#');
    !is_walled && !words.is_empty() && (is_numbered || is_sentence || words.iter().any(|word| is_capitalized(word)))
}

/// One mark at most, since `Abb...` is a row.
fn without_punctuation(token: &str) -> &str {
    token.strip_suffix([']', ')', '"', '.', ',', '!', '?', ':']).unwrap_or(token)
}

/// One character over and over.
fn is_rule(text: &str) -> bool {
    let mut characters = text.trim().chars();
    characters.next().is_some_and(|first| !first.is_alphanumeric() && characters.all(|other| other == first))
}

/// As they are written, with their spaces, but without a comment.
pub(super) fn rows<'a>(lines: &[Line<'a>]) -> Node<'a> {
    let row = |line: &Line<'a>| if line.has_comment() { line.without_comment() } else { line.padded() };
    let span = lines[0].span().join(lines[lines.len() - 1].span());
    Node { span, ..Node::list(lines.iter().map(|line| Node::text(row(line).into_text())).collect()) }
}

/// The names after each `Solution:`, on its own line or the next.
pub(super) fn solutions<'a>(gap: &[Line<'a>]) -> Vec<Node<'a>> {
    let names = |(place, &line): (usize, &Line<'a>)| match awaits_moves(line) {
        true => gap.get(place + 1).copied().filter(|&next| !is_note(next)),
        false => line.value_of("solution"),
    };
    gap.iter().enumerate().filter_map(names).map(|names| Node::text(names.without_comment().into_text())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn boards(text: &str) -> Vec<String> {
        let text = text.replace('|', "\n");
        let lines: Vec<_> = Line::all_of(&text).collect();
        let joined = |board: Range<usize>| lines[board].iter().map(|line| line.text).collect::<Vec<_>>().join("|");
        find(&lines).into_iter().map(joined).collect()
    }

    #[test]
    fn rows_may_have_any_characters() {
        for board in
            ["~~o~|~@^~", "AAB..C|Abb..C", "abcd|dcba|", "1 2 3|4 _ 5", "12|34", "@.$", "Abbc|Abbc|A.bc", "🟥🟦|🟦🟥"]
        {
            assert_eq!(boards(board), [board.trim_end_matches('|')]);
        }
    }

    #[test]
    fn titles_labels_and_rules_are_no_rows() {
        for title in [
            "Level 1",
            "LEVEL 1",
            "level 12",
            "#1",
            "7",
            "[Easy]",
            "; x",
            "Title: AB",
            "Bridge",
            "-----|",
            "# mind the ice",
        ] {
            assert_eq!(
                boards(&format!("{title}|AAB..C|xxB..C|Par: 3|Solution:|A+1 B-1")),
                ["AAB..C|xxB..C"],
                "{title}"
            );
        }
    }
}
