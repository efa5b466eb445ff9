//! In a row such as `[Tile.Wall, Tile.Box, Tile.Wall]`, a constant whose value is not in the file is its name.

use super::expr::Form;
use super::scopes::{Scoped, Scopes};
use crate::config::legend;
use crate::input::string::Text;
use crate::input::tree::{Node, Value};

/// `row` is the value of `written`. It is left as it is unless one of the names is a usual word for a tile.
pub(super) fn name<'e, 'a>(scopes: &Scopes<'e, 'a>, row: &mut Node<'a>, written: Scoped<'e, 'a>) {
    const MIN_WIDTH: usize = 3;
    let (Value::List(squares), Form::List(items)) = (&mut row.value, &written.expr.form) else { return };
    if squares.len() != items.len() || squares.len() < MIN_WIDTH || !squares.iter().any(Node::is_computed) {
        return;
    }
    let name = |(square, item): (&Node, Scoped<'e, 'a>)| {
        let name = scopes.last_reference(item).filter(|_| square.is_computed())?.expr.last_name();
        (legend::is_word(&name) && name.starts_with(char::is_uppercase)).then_some(name)
    };
    let names: Vec<_> = squares.iter().zip(written.children()).map(name).collect();
    if names.iter().flatten().all(|name| legend::usual_word(name).is_none()) {
        return;
    }
    for ((square, item), name) in squares.iter_mut().zip(items).zip(names) {
        if let Some(name) = name {
            *square = Node::new(item.span, Value::Text(Text::implied(&name, item.span)));
        }
    }
}
