//! Finds names that are bound to a symbol: `const WALL = 1`, `#define BOX '$'`, `{wall: 1}` or `WALL('#')`.

use std::collections::BTreeMap;

use pargate_levels::config::legend::Tile;

use super::owners;
use super::table::{Definition, Directness, SymbolTable};
use super::tokens::{Line, Token};
use super::vocabulary::{self, Meaning};
use crate::init::tile_set::tile_name;

/// The constants of one table may be separated by this many lines, which leaves room for a comment on each.
const MAX_GAP: usize = 6;
/// A longer comment says something about its constant, and does not name it.
const MAX_COMMENT_WORDS: usize = 5;

/// A name and the symbol that it is bound to.
struct Binding<'a> {
    name: &'a str,
    symbol: String,
    /// The index of one of the binding's tokens in its line.
    token: usize,
}

pub(super) fn find(lines: &[Line]) -> Vec<SymbolTable> {
    // Constants with the same other words form a family, such as `MAP_WALL` and `MAP_BOX`, or `WALL_COLOR` and
    // `BOX_COLOR`. A name with no tile in it may be a tile in an unknown language, so it joins the plain family.
    let mut families = BTreeMap::<_, Vec<_>>::new();
    let mut last_auto = (None, 0);
    for (line, owners) in lines.iter().zip(owners::of_tokens(lines)) {
        // Python's `auto()` numbers the members of an enum from 1.
        let auto = auto_member(line).map(|name| {
            last_auto = (owners[0], if last_auto.0 == owners[0] { last_auto.1 + 1 } else { 1 });
            vec![Binding { name, symbol: last_auto.1.to_string(), token: 0 }]
        });
        let single = || (0..line.tokens.len()).filter_map(|token| binding_at(line, token)).collect();
        for binding in auto.or_else(|| unpacked(line)).unwrap_or_else(single) {
            let owner = owners[binding.token];
            let (definition, family) = definition(line, binding);
            families.entry((owner, family)).or_default().push(definition);
        }
    }
    let tables = |((owner, family), definitions): ((_, Vec<String>), _)| {
        let directness = if family.is_empty() { Directness::Constants } else { Directness::Inferred };
        SymbolTable::split(directness, definitions, MAX_GAP).into_iter().map(move |table| table.named(owner, &family))
    };
    families.into_iter().flat_map(tables).map(with_combined_flags).collect()
}

/// Adds the numbers for a box and the player on a goal, if the table's tiles are bit flags.
fn with_combined_flags(mut table: SymbolTable) -> SymbolTable {
    let flag = |tile: Tile| {
        let definition = table.definitions.iter().find(|definition| definition.meaning.tiles().only() == Some(tile))?;
        definition.symbol.parse::<u8>().ok().filter(|number| number.is_power_of_two())
    };
    let [Some(_), Some(goal), Some(a_box), Some(player)] = [Tile::Wall, Tile::Goal, Tile::Box, Tile::Player].map(flag)
    else {
        return table;
    };
    for (piece, tile) in [(a_box, Tile::BoxOnGoal), (player, Tile::PlayerOnGoal)] {
        let symbol = (piece | goal).to_string();
        if table.definitions.iter().all(|it| it.symbol != symbol || it.meaning == Meaning::Unknown) {
            let line = table.definitions[0].line;
            table.definitions.push(Definition {
                symbol,
                name: tile_name(tile),
                meaning: Meaning::Tiles(tile.into()),
                line,
            });
        }
    }
    table
}

/// Returns the binding whose value is the token at `index`.
fn binding_at<'a>(line: &Line<'a>, index: usize) -> Option<Binding<'a>> {
    let symbol = line.tokens[index].symbol()?;
    let ends_statement = index + 1 == line.tokens.len() || line.has_at(index + 1, ", ; ) } as");
    let name = bound_name(&line.tokens[..index]).filter(|_| ends_statement)?;
    Some(Binding { name, symbol: symbol.into(), token: index })
}

fn auto_member<'a>(line: &Line<'a>) -> Option<&'a str> {
    match line.tokens[..] {
        [Token::Word(name), Token::Mark("="), .., Token::Word("auto"), Token::Mark("("), Token::Mark(")")] => {
            Some(name)
        }
        _ => None,
    }
}

/// Reads a line that binds several names at once, such as `BOX, GOAL = 'O', 'o'` or `FLOOR, WALL = range(2)`.
fn unpacked<'a>(line: &Line<'a>) -> Option<Vec<Binding<'a>>> {
    let is_noise = |token: &Token| token.is_any("( ) [ ] ; const let var local");
    let tokens: Vec<_> = line.tokens.iter().copied().filter(|token| !is_noise(token)).collect();
    let [names, values] = Vec::from_iter(tokens.split(|token| token.is_any("= :=")))[..] else { return None };
    let name = |item: &[Token<'a>]| if let [Token::Word(name)] = *item { Some(name) } else { None };
    let names: Vec<_> = names.split(|token| token.is_any(",")).map(name).collect::<Option<_>>()?;
    let count_from = |first: usize| (first..first + names.len()).map(|number| Some(number.to_string())).collect();
    let symbol = |item: &[Token]| if let [value] = item { value.symbol().map(String::from) } else { None };
    let symbols: Vec<_> = match values {
        [Token::Word("range"), _] => count_from(0),
        [Token::Word("range"), first, Token::Mark(","), _] => count_from(first.symbol()?.parse().ok()?),
        [Token::Quoted(text)] => text.chars().map(|character| Some(character.into())).collect(),
        _ => values.split(|token| token.is_any(",")).map(symbol).collect(),
    };
    let is_unpacking = names.len() > 1 && names.len() == symbols.len();
    let binding = |(name, symbol): (&'a str, Option<String>)| Some(Binding { name, symbol: symbol?, token: 0 });
    is_unpacking.then(|| names.into_iter().zip(symbols).filter_map(binding).collect())
}

/// Returns what a binding says, with the words that make its family.
fn definition(line: &Line, Binding { name, symbol, .. }: Binding) -> (Definition, Vec<String>) {
    let by_name = vocabulary::meaning(name);
    let is_only_literal = line.tokens.iter().filter(|token| token.symbol().is_some()).count() <= 1;
    let is_short = |comment: &str| comment.split_whitespace().count() <= MAX_COMMENT_WORDS;
    let by_comment = line
        .comment
        .filter(|comment| is_only_literal && is_short(comment))
        .map_or(Meaning::Unknown, vocabulary::meaning);
    let family = if by_name == Meaning::Unknown { Vec::new() } else { vocabulary::other_words(name) };
    // A comment explains only a name that is written like a constant, and not the `x` of `x = 1 // the player`.
    let is_constant = name.chars().nth(1).is_some() && name.starts_with(|first: char| !first.is_lowercase());
    let meaning = if is_constant { by_name.refined_by(by_comment) } else { by_name };
    (Definition { symbol, name: name.into(), meaning, line: line.number }, family)
}

/// Returns the name that a value is bound to, given the tokens before that value.
fn bound_name<'a>(before: &[Token<'a>]) -> Option<&'a str> {
    match *before {
        [.., Token::Word("define"), Token::Word(name)] => Some(name),
        // A Java or Kotlin enum passes the symbol to its constructor.
        [Token::Word(name), Token::Mark("(")] | [.., Token::Mark("," | "{"), Token::Word(name), Token::Mark("(")] => {
            Some(name).filter(|name| !name.contains(char::is_lowercase))
        }
        [.., Token::Word(name), Token::Mark(":"), Token::Word(_), Token::Mark("=")] => Some(name),
        [.., name, Token::Mark("]"), Token::Mark("=" | ":")] => name.name(),
        // Go writes the type after the name, and C before it.
        [.., Token::Word(first), Token::Word(second), Token::Mark("=")] => {
            let is_named_first =
                vocabulary::meaning(second) == Meaning::Unknown && first.starts_with(char::is_uppercase);
            Some(if is_named_first && vocabulary::meaning(first) != Meaning::Unknown { first } else { second })
        }
        [.., name, Token::Mark("=" | ":=" | ":" | "=>" | "->") | Token::Word("to")] => name.name(),
        _ => None,
    }
}
