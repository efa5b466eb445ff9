//! Finds the name of the enum, the map or the list that a definition is in.

use super::tokens::{Line, Token};

/// An enum's opening brace comes at most this many tokens after the keyword, as in `enum class Tile : int {`.
pub(super) const MAX_HEADER_TOKENS: usize = 6;

/// Returns the name of what a bracket opens, given the tokens before that bracket.
pub(super) fn of_bracket<'a>(header: &[Token<'a>]) -> Option<&'a str> {
    if let Some(keyword) = header.iter().rposition(|token| token.is_any("enum")) {
        return header[keyword + 1..].iter().find(|token| !token.is_any("class struct"))?.name();
    }
    match *header {
        [.., Token::Word(name), Token::Mark(":"), Token::Word(_), Token::Mark("=")] => Some(name),
        [.., Token::Word(name), Token::Mark("["), Token::Mark("]"), Token::Mark("=")] => Some(name),
        [.., name, Token::Mark("=" | ":=" | ":")] => name.name(),
        [.., Token::Word("Object"), Token::Mark("."), Token::Word("freeze"), Token::Mark("(")] => {
            of_bracket(&header[..header.len() - 4])
        }
        _ => None,
    }
}

/// Returns the owner of each token of each line: the name of the innermost braces around it, or of its Python enum.
pub(super) fn of_tokens<'a>(lines: &[Line<'a>]) -> Vec<Vec<Option<&'a str>>> {
    let mut open_braces = Vec::new();
    let mut header = Vec::new();
    let mut python_enum: Option<(&str, usize)> = None;
    let of_line = |line: &Line<'a>| {
        python_enum = python_enum.filter(|&(_, indentation)| line.indentation() > indentation);
        if let [Token::Word("class"), Token::Word(name), .., Token::Word(base), Token::Mark(")"), _] = line.tokens[..]
            && base.ends_with("Enum")
        {
            python_enum = Some((name, line.indentation()));
        }
        let of_token = |&token: &Token<'a>| {
            match token {
                Token::Mark("{") => {
                    open_braces.push(of_bracket(&header[header.len().saturating_sub(MAX_HEADER_TOKENS)..]))
                }
                Token::Mark("}") => drop(open_braces.pop()),
                _ => {}
            }
            if token.is_any("{ } ;") {
                header.clear()
            } else {
                header.push(token)
            }
            open_braces.last().copied().flatten().or(python_enum.map(|(name, _)| name))
        };
        line.tokens.iter().map(of_token).collect()
    };
    lines.iter().map(of_line).collect()
}
