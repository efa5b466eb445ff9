//! Finds names whose position gives their number: the members of an enum, Go's `iota` constants, and the items of a
//! list such as `[floorImage, wallImage, boxImage]`.

use super::owners::{self, MAX_HEADER_TOKENS};
use super::table::{Definition, Directness, MAX_DEFINITIONS, SymbolTable};
use super::tokens::{Line, Token};
use super::vocabulary::{self, Meaning};

/// A longer sequence is not a list of tiles.
const MAX_TOKENS: usize = 8 * MAX_DEFINITIONS;

/// A token with the number of its line.
type Located<'a> = (Token<'a>, usize);

pub(super) fn find(lines: &[Line], counts_from_one: bool) -> Vec<SymbolTable> {
    let tokens: Vec<Located> =
        lines.iter().flat_map(|line| line.tokens.iter().map(|&token| (token, line.number))).collect();
    let table_at = |index: usize| {
        let header = &tokens[index.saturating_sub(MAX_HEADER_TOKENS)..index];
        let rest = &tokens[index + 1..tokens.len().min(index + MAX_TOKENS)];
        let first_line = || rest.iter().take_while(|(_, line)| Some(*line) == rest.first().map(|&(_, first)| first));
        let table = match tokens[index].0 {
            Token::Mark("{") if header.iter().any(|(token, _)| token.is_any("enum")) => {
                numbered(&items(rest, false)?, 0)
            }
            Token::Mark("(") if first_line().any(|(token, _)| token.is_any("iota")) => numbered(&items(rest, true)?, 0),
            Token::Mark("[" | "{") if header.last()?.0.is_any("= : ]") => {
                numbered(&items(rest, false)?, usize::from(counts_from_one))
            }
            _ => None,
        }?;
        let owner = owners::of_bracket(&Vec::from_iter(header.iter().map(|&(token, _)| token)));
        let shared_words = shared_words(&table);
        Some(table.named(owner.filter(|_| !tokens[index].0.is_any("(")), &shared_words))
    };
    (0..tokens.len()).filter_map(table_at).collect()
}

/// Returns the words that all the table's tiles have besides their own, such as `sound` in `WALL_SOUND`.
fn shared_words(table: &SymbolTable) -> Vec<String> {
    let tiles = table.definitions.iter().filter(|definition| definition.meaning != Meaning::Unknown);
    let in_both = |one: Vec<String>, other: Vec<String>| one.into_iter().filter(|word| other.contains(word)).collect();
    tiles.map(|definition| vocabulary::other_words(&definition.name)).reduce(in_both).unwrap_or_default()
}

/// Splits the tokens up to the closing bracket into items, at commas or else at line breaks.
fn items<'t, 'a>(tokens: &'t [Located<'a>], splits_at_lines: bool) -> Option<Vec<&'t [Located<'a>]>> {
    let mut items = Vec::new();
    let mut start = 0;
    let mut depth = 0_usize;
    for (index, &(token, line)) in tokens.iter().enumerate() {
        if splits_at_lines && depth == 0 && line != tokens[start].1 {
            items.push(&tokens[start..index]);
            start = index;
        }
        match token {
            Token::Mark("(" | "[" | "{") => depth += 1,
            Token::Mark(")" | "]" | "}" | ";") if depth == 0 => {
                items.extend(Some(&tokens[start..index]).filter(|last| !last.is_empty()));
                return Some(items);
            }
            Token::Mark(")" | "]" | "}") => depth -= 1,
            Token::Mark(",") if depth == 0 && !splits_at_lines => {
                items.push(&tokens[start..index]);
                start = index + 1;
            }
            _ => {}
        }
    }
    None
}

/// Numbers the items from `first`. Returns `None` if their positions cannot be what gives them their symbols.
fn numbered(items: &[&[Located]], first: usize) -> Option<SymbolTable> {
    let mut definitions: Vec<Definition> = Vec::new();
    let mut next = first;
    for item in items {
        let tokens: Vec<_> = item.iter().map(|&(token, _)| token).collect();
        let number = match tokens[..] {
            [.., Token::Mark("=") | Token::Mark("+"), stated @ Token::Number(_)] => stated.symbol()?.parse().ok()?,
            [.., Token::Word("iota")] => 0,
            // An item with a key or a symbol of its own is found as a constant or a branch.
            [_, Token::Mark(":" | "=" | "=>"), ..] | [Token::Word(_), Token::Mark("("), Token::Number(_), ..] => {
                return None;
            }
            _ if tokens.iter().any(|token| matches!(token, Token::Quoted(_)) && token.symbol().is_some()) => {
                return None;
            }
            _ => next,
        };
        next = number.checked_add(1)?;
        let mut names = tokens.iter().filter_map(|token| token.name());
        let name = names.clone().rfind(|name| vocabulary::meaning(name) != Meaning::Unknown).or(names.next());
        let Some(name) = name else { continue };
        // A row of a board, such as `[WALL, FLOOR, WALL]`, repeats its names.
        if definitions.iter().any(|earlier| earlier.name == name && earlier.meaning != Meaning::Unknown) {
            return None;
        }
        let meaning = vocabulary::meaning(name);
        definitions.push(Definition { symbol: number.to_string(), name: name.into(), meaning, line: item[0].1 });
    }
    (!definitions.is_empty()).then(|| SymbolTable::new(Directness::Inferred, definitions))
}
