//! Infers a symbol's meaning from the code that handles it: a `case`, an `if`, or an entry of a map from symbols.
//!
//! In `if cell == '$': boxes.append(point)`, the *head* is the test for `'$'`, the *subject* is `cell`, and the *body*
//! is the rest. The branches on one subject form a table.

use std::collections::BTreeMap;

use pargate_levels::config::legend::Tile;

use super::table::{Definition, Directness, MAX_DEFINITIONS, SymbolTable};
use super::tokens::{Line, Token};
use super::vocabulary::{self, Meaning};
use crate::init::tile_set::TileSet;

/// Only this many lines of a body are read, since later ones are less likely to be about the tile itself.
const MAX_BODY_LINES: usize = 6;
/// The heads of one table are at most this many lines apart.
const MAX_GAP: usize = 14;
/// The subject of a `case` or of a map's entry, which the head itself does not name.
const IMPLIED_SUBJECT: &str = "";
/// The keywords at which a branch ends.
const BRANCH_ENDS: &str = "else elif elseif break default";
/// The keywords and operators that start a further condition.
const CONDITIONS: &str = "if unless && and";
const PLAIN_TILES: TileSet = TileSet::of(&[Tile::Wall, Tile::Floor, Tile::Goal, Tile::Box, Tile::Player]);

#[derive(Clone, Copy)]
struct Head<'a> {
    symbol: &'a str,
    subject: &'a str,
    /// The index of the head's line, and of its literal in that line.
    line: usize,
    token: usize,
}

/// The branches on one subject, with the names in each symbol's bodies.
struct Chain<'a> {
    last_line: usize,
    branches: Vec<(Head<'a>, Vec<&'a str>)>,
}

pub(super) fn find(lines: &[Line]) -> Vec<SymbolTable> {
    let mut by_subject = BTreeMap::<_, Vec<_>>::new();
    for (index, line) in lines.iter().enumerate() {
        for head in (0..line.tokens.len()).filter_map(|token| head_at(line, index, token)) {
            by_subject.entry(head.subject).or_default().push(head);
        }
    }
    by_subject.values().flat_map(|heads| chains(lines, heads)).map(|chain| table(lines, &chain)).collect()
}

fn head_at<'a>(line: &Line<'a>, line_index: usize, token: usize) -> Option<Head<'a>> {
    let symbol = line.tokens[token].symbol()?;
    let before = &line.tokens[..token];
    let follows = |spellings| token > 0 && line.has_at(token - 1, spellings);
    let precedes = |spellings| line.has_at(token + 1, spellings);
    let starts_entry = token == 0 || follows("{ , ( |");
    let is_comparison = follows("== === is") || matches!(before, [.., Token::Word("equals"), Token::Mark("(")]);
    let is_case = follows("case when") || starts_entry && precedes(": => -> to |");
    let is_indexed_entry = follows("[") && precedes("]") && line.has_at(token + 2, "=");
    let is_inserted = matches!(before, [.., Token::Word("put" | "set" | "insert" | "Add"), Token::Mark("(")]);
    let subject = if is_comparison {
        before.iter().rev().filter(|token| !token.is_any("is equals")).find_map(|token| token.name())?
    } else if is_case || is_indexed_entry || is_inserted && precedes(",") {
        IMPLIED_SUBJECT
    } else {
        return None;
    };
    Some(Head { symbol, subject, line: line_index, token })
}

/// Splits the heads of one subject into chains, and reads the body of each.
fn chains<'a>(lines: &[Line<'a>], heads: &[Head<'a>]) -> Vec<Chain<'a>> {
    // A head with no body of its own, as in `case '+': case '@':` or `c == '$' || c == '*'`, shares the next one's.
    let mut bodies = vec![Vec::new(); heads.len()];
    for (index, &head) in heads.iter().enumerate().rev() {
        let next = heads.get(index + 1).copied();
        let shares_body = next.is_some_and(|next| is_joined(lines, head, next));
        bodies[index] = if shares_body { bodies[index + 1].clone() } else { body(lines, head, next) };
    }
    let mut chains: Vec<Chain> = Vec::new();
    for (&head, body) in heads.iter().zip(bodies) {
        let number = lines[head.line].number;
        let continues = |chain: &&mut Chain| {
            // One `switch` has each symbol once, but a series of `if`s may test a symbol for each of its pieces.
            let repeats =
                head.subject == IMPLIED_SUBJECT && chain.branches.iter().any(|(it, _)| it.symbol == head.symbol);
            number - chain.last_line <= MAX_GAP && chain.branches.len() < MAX_DEFINITIONS && !repeats
        };
        let Some(chain) = chains.last_mut().filter(continues) else {
            chains.push(Chain { last_line: number, branches: vec![(head, body)] });
            continue;
        };
        chain.last_line = number;
        match chain.branches.iter_mut().find(|(earlier, _)| earlier.symbol == head.symbol) {
            Some((_, names)) => names.extend(body),
            None => chain.branches.push((head, body)),
        }
    }
    chains
}

/// Returns whether `next` is an alternative of the same test as `head`.
fn is_joined(lines: &[Line], head: Head, next: Head) -> bool {
    let line = &lines[head.line];
    let is_bare_case = line.has_at(head.token + 1, ":")
        && (line.has_at(head.token + 2, "case") || head.token + 2 == line.tokens.len() && line.comment.is_none());
    next.line <= head.line + 1 && (is_bare_case || line.has_at(head.token + 1, "|| | or"))
}

/// Returns the names and the comments in a branch. It ends at the next head, or where the indentation goes back.
///
/// A further condition or a counter is often about the other piece, as in `if cell == 2 && !hasBox(p)` or
/// `if cell == 2: boxesLeft += 1`. So the branch also ends at a condition, and its counters are left out.
fn body<'a>(lines: &[Line<'a>], head: Head, next: Option<Head>) -> Vec<&'a str> {
    let first = &lines[head.line];
    let is_inside = |line: &&Line| line.indentation() > first.indentation() || line.has_at(0, "{");
    let below = lines[head.line + 1..].iter().take(MAX_BODY_LINES).take_while(is_inside);
    let mut names = Vec::new();
    for (line, index) in std::iter::once(first).chain(below).zip(head.line..) {
        let start = if index == head.line { head.token + 1 } else { 0 };
        let end = next.filter(|next| next.line == index).map(|next| next.token);
        let tokens = &line.tokens[start..end.unwrap_or(line.tokens.len())];
        let last = tokens.iter().position(|token| token.is_any(BRANCH_ENDS) || token.is_any(CONDITIONS));
        let is_counter = |index: usize| {
            let is_counted = |operator: &[Token]| {
                matches!(operator, [Token::Mark("+=" | "-="), Token::Number(_)])
                    || matches!(operator, [Token::Mark(one @ ("+" | "-")), Token::Mark(other)] if one == other)
            };
            tokens.get(index + 1..index + 3).is_some_and(is_counted)
        };
        let own = (0..last.unwrap_or(tokens.len())).filter(|&index| !is_counter(index));
        names.extend(own.filter_map(|index| tokens[index].name()));
        if end.is_some() || last.is_some_and(|last| tokens[last].is_any(CONDITIONS)) {
            break;
        }
        names.extend(line.comment);
        if last.is_some() {
            break;
        }
    }
    names
}

fn table(lines: &[Line], chain: &Chain) -> SymbolTable {
    // A name that is in most bodies, such as that of the list of tiles, says nothing about any one symbol.
    let is_distinctive = |name: &&str| {
        let bodies_with_name = chain.branches.iter().filter(|(_, names)| names.contains(name)).count();
        bodies_with_name <= 2 || 4 * bodies_with_name <= 3 * chain.branches.len()
    };
    let definition = |(head, names): &(Head, Vec<&str>)| {
        let (name, meaning) = meaning_of_body(names.iter().copied().filter(is_distinctive));
        Definition { symbol: head.symbol.into(), name: name.into(), meaning, line: lines[head.line].number }
    };
    let mut definitions: Vec<_> = chain.branches.iter().map(definition).collect();
    // Every notation has a symbol for a piece by itself, so the only branch that may be for that one is.
    for piece in [Tile::Box, Tile::Player, Tile::Goal] {
        let mut branches = definitions.iter_mut().filter(|definition| definition.meaning.tiles().contains(piece));
        if let (Some(only), None) = (branches.next(), branches.next())
            && (only.meaning.tiles() & PLAIN_TILES).only() == Some(piece)
        {
            only.meaning = Meaning::Tiles(piece.into());
        }
    }
    SymbolTable::new(Directness::Inferred, definitions)
}

/// Returns what the names in a body say together, with the name that says it best.
fn meaning_of_body<'a>(names: impl Iterator<Item = &'a str>) -> (&'a str, Meaning) {
    let meanings: Vec<_> = names.map(|name| (name, vocabulary::meaning(name))).collect();
    if let Some(&mechanic) = meanings.iter().find(|(_, meaning)| *meaning == Meaning::Mechanic) {
        return mechanic;
    }
    let name_of =
        |tile| meanings.iter().find(|(_, meaning)| meaning.tiles().only() == Some(tile)).map(|&(name, _)| name);
    let [wall, goal, a_box, player] = [Tile::Wall, Tile::Goal, Tile::Box, Tile::Player].map(name_of);
    let on_goal = [Tile::BoxOnGoal, Tile::PlayerOnGoal].into_iter().find_map(|tile| Some((name_of(tile)?, tile)));
    // A branch may add only one of a square's two pieces, and leave the other to the next branch.
    let (name, tiles) = match (on_goal, wall, goal, a_box, player) {
        (Some((name, tile)), None, ..) => (name, tile.into()),
        (None, Some(name), None, None, None) => (name, Tile::Wall.into()),
        (None, None, Some(name), None, None) => (name, TileSet::of(&[Tile::Goal, Tile::BoxOnGoal, Tile::PlayerOnGoal])),
        (None, None, None, Some(name), None) => (name, TileSet::of(&[Tile::Box, Tile::BoxOnGoal])),
        (None, None, None, None, Some(name)) => (name, TileSet::of(&[Tile::Player, Tile::PlayerOnGoal])),
        (None, None, Some(name), Some(_), None) => (name, TileSet::of(&[Tile::BoxOnGoal, Tile::Goal, Tile::Box])),
        (None, None, Some(_), None, Some(name)) => (name, TileSet::of(&[Tile::PlayerOnGoal, Tile::Player])),
        (None, None, None, None, None) => {
            let known = meanings.iter().filter(|(_, meaning)| *meaning != Meaning::Unknown);
            return known
                .min_by_key(|(_, meaning)| meaning.tiles().only().is_some())
                .map_or(("", Meaning::Unknown), |it| *it);
        }
        _ => return ("", Meaning::Unknown),
    };
    (name, Meaning::Tiles(tiles))
}
