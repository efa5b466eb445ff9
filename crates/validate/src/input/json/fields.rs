//! Finds an object's values by name, in any letter case, camel or snake.

use jsonc_parser::ast::{ObjectProp, Value};

use super::span;
use crate::input::Finding;
use crate::input::config::set_key;
use crate::text::quote;

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    /// As the file spells it.
    pub key: &'a str,
    pub value: &'a Value<'a>,
}

/// A value that may be an object. Anything else has no fields.
pub(super) struct Fields<'a> {
    pub value: &'a Value<'a>,
}

/// Whether two keys differ only in case and separators.
pub(super) fn same_name(one: &str, other: &str) -> bool {
    fn letters(key: &str) -> impl Iterator<Item = u8> {
        key.bytes().filter(|byte| !b"_- ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

impl<'a> Fields<'a> {
    pub fn new(value: &'a Value<'a>) -> Self {
        Self { value }
    }

    pub fn iter(&self) -> impl Iterator<Item = Field<'a>> + Clone + use<'a> {
        let properties: &[ObjectProp] = self.value.as_object().map_or(&[], |object| &object.properties);
        properties.iter().map(|property| Field { key: property.name.as_str(), value: &property.value })
    }

    /// The fields with any of `names`, in the order of the names.
    pub fn named(&self, names: &[&str]) -> Vec<Field<'a>> {
        names.iter().flat_map(|name| self.iter().filter(|field| same_name(field.key, name))).collect()
    }

    /// What one step of a dotted path leads to: a key, an index from 0, or `*` for everything.
    pub fn step(&self, step: &str) -> Vec<Field<'a>> {
        if let Some(array) = self.value.as_array() {
            let chosen =
                array.elements.iter().enumerate().filter(|&(index, _)| step == "*" || step.parse() == Ok(index));
            return chosen.map(|(_, value)| Field { key: "", value }).collect();
        }
        let exact: Vec<_> = self.iter().filter(|field| step == "*" || field.key == step).collect();
        if exact.is_empty() { self.named(&[step]) } else { exact }
    }

    pub fn at_path(&self, path: &str) -> Vec<Field<'a>> {
        let steps = path.split('.').filter(|step| !step.is_empty());
        steps.fold(vec![Field { key: "", value: self.value }], |fields, step| {
            fields.iter().flat_map(|field| Self::new(field.value).step(step)).collect()
        })
    }

    /// The fields at the configured path, or else those with the usual names.
    pub fn all(&self, path: &Option<String>, names: &[&str]) -> Vec<Field<'a>> {
        path.as_ref().map_or_else(|| self.named(names), |path| self.at_path(path))
    }

    /// Like [`all`](Self::all), where two are a fault with `code` that `setting` may settle.
    pub fn one(
        &self,
        path: &Option<String>,
        names: &[&str],
        setting: &str,
        code: &'static str,
    ) -> Result<Option<Field<'a>>, Finding> {
        match self.all(path, names)[..] {
            [first, second, ..] => Err(twice(first, second, setting, code)),
            ref rest => Ok(rest.first().copied()),
        }
    }
}

pub(super) fn twice(first: Field, second: Field, setting: &str, code: &'static str) -> Finding {
    let (message, help) = if first.key == second.key {
        let help = format!(
            "remove one, since JSON readers differ on which wins; or, to use another key, {}",
            set_key(setting, "other")
        );
        (format!("{} is given twice", quote(first.key)), help)
    } else {
        (
            format!("both {} and {} could be its {setting}", quote(first.key), quote(second.key)),
            set_key(setting, first.key),
        )
    };
    let marks = vec![span(second.value).head(), span(first.value).head()];
    Finding { marks, ..Finding::error(code, span(second.value), message).help(help) }
}
