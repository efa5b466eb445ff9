//! Finds names that are bound to a symbol: `const WALL = 1`, `#define BOX '$'`, `{wall: 1}` or `WALL('#')`.

use std::collections::BTreeMap;

use pargate_levels::config::legend::Tile;

use super::table::{Definition, Directness, SymbolTable};
use super::tokens::{Line, Token};
use super::vocabulary::{self, Meaning};
use crate::init::tile_set::tile_name;

/// The constants of one table may be separated by this many lines, which leaves room for a comment on each.
const MAX_GAP: usize = 6;
/// A longer comment says something about its constant, and does not name it.
const MAX_COMMENT_WORDS: usize = 5;

pub(super) fn find(lines: &[Line]) -> Vec<SymbolTable> {
    // Constants with the same other words form a family, such as `MAP_WALL` and `MAP_BOX`, or `WALL_COLOR` and
    // `BOX_COLOR`. A name with no tile in it may be a tile in an unknown language, so it joins the plain family.
    let mut families = BTreeMap::<_, Vec<_>>::new();
    for line in lines {
        for (definition, family) in (0..line.tokens.len()).filter_map(|index| definition_at(line, index)) {
            families.entry(family).or_default().push(definition);
        }
    }
    let tables = |(family, definitions): (Vec<String>, _)| {
        let directness = if family.is_empty() { Directness::Constants } else { Directness::Inferred };
        SymbolTable::split(directness, definitions, MAX_GAP)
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

/// Returns the definition whose value is the token at `index`, with the words that make its family.
fn definition_at(line: &Line, index: usize) -> Option<(Definition, Vec<String>)> {
    let symbol = line.tokens[index].symbol()?;
    let ends_statement = index + 1 == line.tokens.len() || line.has_at(index + 1, ", ; ) } as");
    let name = bound_name(&line.tokens[..index]).filter(|_| ends_statement)?;
    let by_name = vocabulary::meaning(name);
    let is_only_literal = line.tokens.iter().filter(|token| token.symbol().is_some()).count() == 1;
    let is_short = |comment: &str| comment.split_whitespace().count() <= MAX_COMMENT_WORDS;
    let by_comment = line
        .comment
        .filter(|comment| is_only_literal && is_short(comment))
        .map_or(Meaning::Unknown, vocabulary::meaning);
    let family = if by_name == Meaning::Unknown { Vec::new() } else { vocabulary::other_words(name) };
    // A comment explains only a name that is written like a constant, and not the `x` of `x = 1 // the player`.
    let is_constant = name.chars().nth(1).is_some() && name.starts_with(|first: char| !first.is_lowercase());
    let meaning = if is_constant { by_name.refined_by(by_comment) } else { by_name };
    Some((Definition { symbol: symbol.into(), name: name.into(), meaning, line: line.number }, family))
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
