//! Finds where in a JSON file its levels are.

use jsonc_parser::ast::Value;

use super::board::{self, Likeness, Picture};
use super::fields::{Field, Fields, twice};
use super::{par, span};
use crate::input::FileError;
use crate::input::config::set_key;
use crate::input::reader::{MAX_LEVELS, Reader};
use crate::text::quote;

/// Levels are looked for under at most this many keys and lists.
const MAX_DEPTH: usize = 4;

pub(super) struct Entry<'a> {
    pub value: &'a Value<'a>,
    pub default_id: Option<String>,
}

pub(super) fn levels<'a>(reader: &Reader, root: &'a Value<'a>) -> Result<Vec<Entry<'a>>, FileError> {
    let path = &reader.config.keys.levels;
    let named = Fields::new(root).all(path, &["levels"]);
    if let [first, second, ..] = named[..]
        && path.as_ref().is_none_or(|path| !path.contains('*'))
    {
        return Err(FileError::of_finding(reader.source, twice(first, second, "levels", "no-board")));
    }
    if let Some(path) = path.as_ref().filter(|_| named.is_empty() && !reader.file.in_folder) {
        return Err(FileError::new(
            &reader.source.name,
            format!("it has nothing at {}, where `keys.levels` points", quote(path)),
        ));
    }
    // In a folder, a file of other data must not be taken for levels with an unknown legend.
    let likenesses = if reader.file.in_folder { &[Likeness::Clear][..] } else { &[Likeness::Clear, Likeness::Vague] };
    for &least in likenesses {
        let finder = Finder { reader, root, least };
        let mut entries = finder.members_of_all(named.iter().map(|field| field.value));
        if entries.is_empty() && path.is_none() {
            entries = finder.search(root)?;
        }
        if entries.len() > MAX_LEVELS {
            return Err(reader.too_many(&format!("{MAX_LEVELS} levels")));
        }
        if !entries.is_empty() {
            return Ok(entries);
        }
    }
    Ok(Vec::new())
}

struct Finder<'a> {
    reader: &'a Reader<'a>,
    /// Where a file keeps its other data.
    root: &'a Value<'a>,
    /// How much a value without a telling key must look like a board.
    least: Likeness,
}

impl Finder<'_> {
    fn is_level(&self, value: &Value, least: Likeness) -> bool {
        match value {
            Value::Object(_) => board::is_in(self.reader, &Fields::new(value)),
            _ => Picture::new(self.reader, &Fields::new(value), value)
                .is_some_and(|it| it.likeness(&self.reader.config.legend) >= least),
        }
    }

    /// The levels of a list or of an object keyed by id. None unless one of them has a board.
    fn members<'a>(&self, value: &'a Value<'a>) -> Vec<Entry<'a>> {
        let elements = value.as_array().map_or(&[][..], |array| &array.elements).iter().take(MAX_LEVELS + 1);
        if elements.clone().any(|value| self.is_level(value, self.least)) {
            return elements.map(|value| Entry { value, default_id: None }).collect();
        }
        let fields = Fields::new(value).iter();
        let Some(model) = fields.clone().take(MAX_LEVELS).find(|field| self.is_level(field.value, self.least)) else {
            return Vec::new();
        };
        // A broken level must be reported, while a title or a version beside the levels is none.
        let is_member = |field: &Field| {
            let own = Fields::new(field.value);
            let keys = own.iter().take(32);
            let shared =
                keys.clone().filter(|own| Fields::new(model.value).iter().take(32).any(|it| it.key == own.key));
            let same_form = std::mem::discriminant(field.value) == std::mem::discriminant(model.value);
            let is_container = matches!(field.value, Value::Array(_) | Value::Object(_));
            let stem = |key| str::trim_end_matches(key, |last: char| last.is_ascii_digit());
            same_form && is_container && !std::ptr::eq(value, self.root)
                || stem(field.key) == stem(model.key)
                || par::is_in(self.reader, &own)
                || 2 * shared.count() > keys.count().max(2)
                || self.is_level(field.value, if same_form { Likeness::Vague } else { Likeness::Clear })
        };
        fields
            .filter(is_member)
            .take(MAX_LEVELS + 1)
            .map(|field| Entry { value: field.value, default_id: Some(field.key.into()) })
            .collect()
    }

    fn members_of_all<'a>(&self, lists: impl Iterator<Item = &'a Value<'a>>) -> Vec<Entry<'a>> {
        let members = |value| {
            if self.is_level(value, self.least) { vec![Entry { value, default_id: None }] } else { self.members(value) }
        };
        lists.flat_map(members).take(MAX_LEVELS + 1).collect()
    }

    /// The levels of a file that does not say where they are. There must be only one such place.
    fn search<'a>(&self, root: &'a Value<'a>) -> Result<Vec<Entry<'a>>, FileError> {
        if self.is_level(root, self.least) {
            let stem = self.reader.file.path.file_stem().filter(|_| !self.reader.file.is_standard_input());
            return Ok(vec![Entry { value: root, default_id: stem.map(|stem| stem.to_string_lossy().into()) }]);
        }
        let mut lists = Vec::new();
        self.find_lists(root, &mut Vec::new(), &mut lists);
        match lists.iter().find(|(path, _)| *path != lists[0].0) {
            None => Ok(self.members_of_all(lists.iter().map(|&(_, list)| list))),
            Some((other, list)) => {
                let message = format!("it has levels both at {} and at {}", quote(&lists[0].0), quote(other));
                let help = format!("{}; `*` stands for every key or index", set_key("levels", &lists[0].0));
                Err(FileError::at(self.reader.source, span(*list).head(), message).help(help))
            }
        }
    }

    fn find_lists<'a>(&self, value: &'a Value<'a>, path: &mut Vec<&'a str>, lists: &mut Vec<(String, &'a Value<'a>)>) {
        if !matches!(value, Value::Array(_) | Value::Object(_)) || !path.is_empty() && self.is_level(value, self.least)
        {
            return;
        }
        // These are levels whose board has an unknown key, and not levels keyed by id.
        let is_record = value.as_object().is_some() && path.last() == Some(&"*");
        if !is_record && !self.members(value).is_empty() {
            lists.push((if path.is_empty() { ".".into() } else { path.join(".") }, value));
            if value.as_array().is_some() {
                return;
            }
        }
        let elements =
            value.as_array().into_iter().flat_map(|array| &array.elements).map(|value| Field { key: "*", value });
        for child in Fields::new(value).iter().chain(elements).take(if path.len() < MAX_DEPTH { MAX_LEVELS } else { 0 })
        {
            path.push(child.key);
            self.find_lists(child.value, path, lists);
            path.pop();
        }
    }
}
