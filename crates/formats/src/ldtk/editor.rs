//! Writes a field of an LDtk level.

use std::collections::HashMap;

use crate::edit::{EditError, Editor, TextEdit};
use crate::source_text::{Source, Span};
use crate::tile_map::word;
use crate::tree::Node;

/// LDtk keeps a field twice: as `__value` for the game, and among `realEditorValues`, from which it writes
/// that anew at each save. This has the edit of the second, by where the first starts.
#[derive(Default)]
pub(super) struct Fields(HashMap<usize, TextEdit>);

impl Fields {
    pub fn note(&mut self, field: &Node) {
        let (Some(value), Some(kept)) = (field.get("__value"), field.get("realEditorValues")) else { return };
        let is_integer = word(field, "__type") == "Int";
        let values = if value.is_list() { value.items() } else { std::slice::from_ref(value) };
        for (place, value) in values.iter().enumerate() {
            let edit = match kept.items().get(place).map(|kept| (kept, kept.items_of("params"))) {
                Some((_, [number])) if number.as_text().is_none() => TextEdit::over(number.span),
                // A field that is at its default has no second value yet.
                Some((unset, _)) if is_integer => TextEdit::new(unset.span, r#"{ "id": "V_Int", "params": ["#, "] }"),
                None if is_integer => {
                    TextEdit::new(Span::at(kept.span.start() + 1), r#"{ "id": "V_Int", "params": ["#, "] }")
                }
                _ => continue,
            };
            self.0.insert(value.span.start(), edit);
        }
    }
}

const ADVICE: EditError = EditError::ByHand("in LDtk, give levels a custom Integer field `par`");

impl Editor for Fields {
    fn add(&self, _: &Source, _: &Node, _: &[&str]) -> Result<TextEdit, EditError> {
        Err(ADVICE)
    }

    fn change(&self, _: &Source, _: &Node, old: &Node, edit: TextEdit) -> Result<TextEdit, EditError> {
        let twin = self.0.get(&old.span.start()).ok_or(ADVICE)?;
        Ok(TextEdit { twin: Some(Box::new(twin.clone())), ..edit })
    }
}
