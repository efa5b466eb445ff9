//! A level's par, and where `--fix` would write it.

use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;
use pargate_solver::Metric;

use super::fields::{Field, Fields, same_name, twice};
use super::{scalar, span};
use crate::input::config::set_key;
use crate::input::edit::Slot;
use crate::input::reader::Reader;
use crate::input::{Finding, Level, Span, Stated, level};
use crate::text::quote;

const MOVES: [&str; 4] = ["par", "optimalMoves", "minMoves", "optimal"];
const PUSHES: [&str; 3] = ["par", "optimalPushes", "minPushes"];

fn names(metric: Metric) -> &'static [&'static str] {
    if metric == Metric::Pushes { &PUSHES } else { &MOVES }
}

pub(super) fn is_in(reader: &Reader, fields: &Fields) -> bool {
    let path = &reader.config.keys.par;
    [&MOVES[..], &PUSHES].iter().any(|names| fields.all(path, names).iter().any(|it| scalar(it.value).is_some()))
}

/// What a file calls par under each metric, so that a new key is one that the game reads.
pub(super) struct Spellings<'a>([&'a str; 2]);

impl<'a> Spellings<'a> {
    pub fn new(levels: impl Iterator<Item = &'a Value<'a>> + Clone) -> Self {
        let spelling =
            |metric| levels.clone().find_map(|level| Some(Fields::new(level).named(names(metric)).first()?.key));
        Self([Metric::Moves, Metric::Pushes].map(|metric| spelling(metric).unwrap_or("par")))
    }
}

pub(super) fn read(reader: &Reader, fields: &Fields, spellings: &Spellings, level: &mut Level) {
    let (text, path) = (&reader.source.text, &reader.config.keys.par);
    let found = fields.all(path, names(level.terms.metric));
    if let Some(pair) = found.windows(2).find(|pair| same_name(pair[0].key, pair[1].key)) {
        return level.set_par(Err(twice(pair[0], pair[1], "par", "bad-par")));
    }
    let mut stated = found.iter().filter_map(|field| Some((field, value(text, field.value).transpose()?)));
    let Some((chosen, par)) = stated.next() else {
        let spelling = spellings.0[usize::from(level.terms.metric == Metric::Pushes)];
        level.par_slot = match found.first() {
            Some(empty) => Ok(over(text, empty.value)),
            None => new_key(text, fields, &path.as_ref().map_or(vec![spelling], |path| path.split('.').collect())),
        };
        return;
    };
    level.set_par(par.map(Some));
    let rivals =
        stated.filter_map(|(field, par)| Some((field, par.ok()?.value))).filter(|&(_, par)| Some(par) != level.par());
    let rivals: Vec<(&Field, u32)> = rivals.collect();
    level.par_slot = match rivals.first() {
        None => Ok(over(text, chosen.value)),
        Some((first, _)) => {
            let others: Vec<_> = rivals.iter().map(|(field, par)| format!("{} is {par}", quote(field.key))).collect();
            let (chosen, others, setting) = (quote(chosen.key), others.join(" and "), set_key("par", first.key));
            Err(format!("par was read from {chosen}, but {others}; `--fix` writes neither until you {setting}"))
        }
    };
}

fn value(text: &str, value: &Value) -> Result<Option<Stated<u32>>, Finding> {
    match value {
        Value::NullKeyword(_) => Ok(None),
        _ => level::par(scalar(value).unwrap_or(&text[span(value).range()]), span(value)),
    }
}

/// Keeps the type that the game reads: `"3"` stays a string, and `3.0` keeps its point.
fn over(text: &str, value: &Value) -> Slot {
    let (before, after) = match value {
        Value::StringLit(_) => ("\"", "\""),
        _ if text[span(value).range()].ends_with(".0") => ("", ".0"),
        _ => ("", ""),
    };
    Slot { span: span(value), before: before.into(), after: after.into() }
}

/// Adds the part of `path` that is missing.
fn new_key(text: &str, fields: &Fields, path: &[&str]) -> Result<Slot, String> {
    if let [step, rest @ ..] = path
        && let Some(inner) = fields.step(step).first()
    {
        return new_key(text, &Fields::new(inner.value), rest);
    }
    if path.iter().any(|step| *step == "*" || step.parse::<usize>().is_ok()) {
        return Err(
            "`keys.par` points into a list that has no such entry, so `--fix` cannot mend it: add the entry, as -1"
                .into(),
        );
    }
    let object = fields.value.as_object().filter(|_| !path.is_empty());
    let object = object.ok_or("there is no object to hold a par, so `--fix` cannot mend it: write the level as `{\"par\": -1, \"rows\": ...}`")?;
    let (at, colon, comma) = gap(text, object);
    let keys: Vec<_> = path.iter().map(|&key| format!("{}{colon}", serde_json::Value::from(key))).collect();
    Ok(Slot { span: Span::new(at..at), before: keys.join("{"), after: "}".repeat(path.len() - 1) + &comma })
}

/// Where a new property goes, which is before the board, and the colon and comma that match its neighbor's.
fn gap(text: &str, object: &Object) -> (usize, &'static str, String) {
    let board = object.properties.iter().find(|it| scalar(&it.value).is_none()).or(object.properties.last());
    let Some(next) = board else { return (object.start() + 1, ": ", String::new()) };
    let before = &text[..next.start()];
    let indent = &before[before.trim_end_matches([' ', '\t']).len()..];
    let line_end = ["\r\n", "\n"].into_iter().find(|end| before[..before.len() - indent.len()].ends_with(end));
    let is_tight = next.value.start() == next.name.end() + 1;
    let space = line_end.map_or(if is_tight { "" } else { " " }.into(), |line_end| format!("{line_end}{indent}"));
    (next.start(), if is_tight { ":" } else { ": " }, format!(",{space}"))
}
