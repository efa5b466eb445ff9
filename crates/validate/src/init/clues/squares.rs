//! Works out whether a table of numbers is about a board's squares.
//!
//! Sounds, colors and drawing layers are numbered too, and are named after the same walls and boxes. Such a table may
//! well fit the levels with box and goal swapped. So a table that is named for something else counts only if the code
//! uses it on a square, as in `grid[y][x] == Sprite.Wall` or `images[tile]`.

use std::collections::HashSet;

use super::table::{Directness, SymbolTable};
use super::tokens::{Line, Token};
use super::vocabulary;

/// The names that a game's code uses on squares.
#[derive(Default)]
pub(super) struct Uses(HashSet<Use>);

#[derive(PartialEq, Eq, Hash)]
enum Use {
    /// A square is compared with this constant, which is written after the name of its `owner` if there is one.
    Comparison { owner: Option<String>, name: String },
    /// A square is an index into the list with this name.
    Index(String),
}

fn has_square(tokens: &[Token]) -> bool {
    let is_grid_access = |pair: &[Token]| matches!(pair, [Token::Mark("]"), Token::Mark("[")]);
    let names_square = |token: &Token| matches!(token, Token::Word(name) if vocabulary::names_square(name));
    tokens.windows(2).any(is_grid_access) || tokens.iter().any(names_square)
}

impl Uses {
    pub fn find(lines: &[Line]) -> Self {
        let mut uses = HashSet::new();
        let mut switches_on_square = false;
        for Line { tokens, .. } in lines {
            for (index, token) in tokens.iter().enumerate() {
                let (before, after) = (&tokens[..index], &tokens[index + 1..]);
                match (before, token) {
                    (_, Token::Word("switch" | "match")) => switches_on_square = has_square(after),
                    (_, Token::Word("case")) if switches_on_square => uses.extend(comparison(after)),
                    (_, Token::Mark("==" | "===" | "!=" | "!==" | "~=")) => {
                        uses.extend(comparison(after).filter(|_| has_square(before)));
                    }
                    ([.., Token::Word(list)], Token::Mark("[")) if has_square(subscript(after)) => {
                        uses.insert(Use::Index((*list).into()));
                    }
                    _ => {}
                }
            }
        }
        Self(uses)
    }

    pub fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// Turns a hint into evidence, if the code uses its table on squares.
    pub fn confirm(&self, table: &mut SymbolTable) {
        let is_compared = |name: &String| {
            let owners = [None, table.owner.clone()];
            owners.into_iter().any(|owner| self.0.contains(&Use::Comparison { owner, name: name.clone() }))
        };
        let is_indexed = || table.owner.clone().is_some_and(|list| self.0.contains(&Use::Index(list)));
        let mut tiles = table.definitions.iter().filter(|definition| !definition.meaning.tiles().is_empty());
        if table.directness == Directness::Hint && (is_indexed() || tiles.any(|tile| is_compared(&tile.name))) {
            table.directness = Directness::Inferred;
        }
    }
}

/// Returns the constant that `tokens` start with, such as `WALL` or `game.Tile.Wall`.
fn comparison(tokens: &[Token]) -> Option<Use> {
    match tokens {
        [Token::Word(_), Token::Mark("." | "::"), Token::Word(_), Token::Mark("." | "::"), ..] => {
            comparison(&tokens[2..])
        }
        [Token::Word(owner), Token::Mark("." | "::"), Token::Word(name), ..] => {
            Some(Use::Comparison { owner: Some((*owner).into()), name: (*name).into() })
        }
        [Token::Word(name), ..] => Some(Use::Comparison { owner: None, name: (*name).into() }),
        _ => None,
    }
}

/// Returns the tokens up to the first closing bracket, with that bracket and the token after it.
fn subscript<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let is_nested = tokens.get(1).is_some_and(|token| token.is_any("["));
    let end = tokens.iter().position(|token| token.is_any("]")).unwrap_or(0);
    &tokens[..tokens.len().min(if is_nested { end + 2 } else { end })]
}
