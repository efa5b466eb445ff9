//! Reads a level's par, and works out where `--fix` would write it.

use std::collections::HashMap;

use pargate_formats::edit::{Editor, TextEdit};
use pargate_formats::tree::{Node, Value, same_name, whole_number};
use pargate_solver::Metric;

use super::bare_boards;
use crate::config::keys::Key;
use crate::context::Context;
use crate::fields::{self, ANY, Field};
use crate::finding::{Fault, Finding};
use crate::fix_error::FixError;
use crate::level::{ParEdit, Stated};
use crate::select::Record;
use crate::text::quote;
use crate::words;

const MOVE_KEYS: [&str; 4] = ["par", "optimalMoves", "minMoves", "optimal"];
const PUSH_KEYS: [&str; 3] = ["par", "optimalPushes", "minPushes"];
/// How many keys deep to look for a value that may be a par under another name.
const LOOKALIKE_DEPTH: usize = 2;

/// Returns the default keys for a par in `metric`, in order of preference.
fn names(metric: Metric) -> &'static [&'static str] {
    if metric == Metric::Pushes { &PUSH_KEYS } else { &MOVE_KEYS }
}

/// A level's par, if it states one, and the edit with which `--fix` would write a new one.
pub(super) struct Par {
    pub stated: Result<Option<Stated<u32>>, Finding>,
    pub edit: Result<ParEdit, FixError>,
}

pub(super) struct ParReader<'a> {
    context: &'a Context<'a>,
    editor: &'a dyn Editor,
    /// The keys that the file already uses for a par in moves and in pushes. `--fix` adds a par under the same key, so
    /// that the game reads it.
    spellings: [Option<&'a str>; 2],
    /// The path of each bare board from a map that may be its level, by the board's address.
    board_paths: HashMap<usize, String>,
}

impl<'a> ParReader<'a> {
    pub fn new(context: &'a Context, root: &Node, records: &[Record<'a>], editor: &'a dyn Editor) -> Self {
        let spelling =
            |metric| records.iter().find_map(|record| Some(fields::named(record.node, names(metric)).first()?.key));
        let spellings = [Metric::Moves, Metric::Pushes].map(spelling);
        Self { context, editor, spellings, board_paths: bare_boards::paths_in_holders(context, root, records) }
    }

    pub fn read(&self, level: &Node, metric: Metric) -> Par {
        if let Some(stars) = fields::all(level, &self.context.keys, Key::Stars).first().filter(|it| !it.node.is_null())
        {
            let Par { stated, edit } = self.of_stars(level, stars.node);
            // If the level has a par as well as stars, `--fix` updates both.
            let second = fields::all_of(level, self.context.keys.path(Key::Par), names(metric))
                .first()
                .map(|par| self.overwrite(level, par.node));
            let with_second_edit = |mut first: ParEdit| {
                first.edit.second_edit =
                    second.transpose()?.map(|second| Box::new(second.edit)).or(first.edit.second_edit);
                Ok(first)
            };
            return Par { stated, edit: edit.and_then(with_second_edit) };
        }
        let found = fields::all_of(level, self.context.keys.path(Key::Par), names(metric));
        if let Some(pair) = found.windows(2).find(|pair| same_name(pair[0].key, pair[1].key)) {
            return Par { stated: Err(fields::twice(Key::Par, pair[0], pair[1])), edit: Err(FixError::UnreadablePar) };
        }
        let mut stated = found.iter().filter_map(|&field| Some((field, self.value(field.node).transpose()?)));
        let Some((chosen, par)) = stated.next() else {
            let edit = found.first().map_or_else(|| self.add(level, metric), |empty| self.overwrite(level, empty.node));
            return Par { stated: Ok(None), edit };
        };
        let value = par.as_ref().ok().map(|par| par.value);
        let others = stated.filter_map(|(field, par)| Some((field.key.to_owned(), par.ok()?.value)));
        let conflicts: Vec<_> = others.filter(|&(_, other)| Some(other) != value).collect();
        let edit = if conflicts.is_empty() {
            self.overwrite(level, chosen.node)
        } else {
            Err(FixError::ConflictingPars { chosen: chosen.key.into(), others: conflicts })
        };
        Par { stated: par.map(Some), edit }
    }

    /// Takes the smallest star limit as the par. The limits may be a list, a map or one number.
    fn of_stars(&self, level: &Node, stars: &Node) -> Par {
        let nodes = fields::children(stars).map(|limit| limit.node).chain((!stars.is_container()).then_some(stars));
        let limits = nodes.filter_map(|node| Some(self.value(node).transpose()?.map(|limit| (limit, node))));
        let mut limits = match limits.collect::<Result<Vec<_>, _>>() {
            Ok(limits) => limits,
            Err(finding) => return Par { stated: Err(finding), edit: Err(FixError::UnreadablePar) },
        };
        limits.sort_by_key(|(limit, _)| limit.value);
        let Some((par, node)) = limits.first() else { return Par { stated: Ok(None), edit: Err(FixError::NoStars) } };
        let ceiling = limits.get(1).map(|(next, _)| next.value);
        Par { stated: Ok(Some(par.clone())), edit: self.overwrite(level, node).map(|edit| ParEdit { ceiling, ..edit }) }
    }

    /// Parses a par. Returns `None` for `null` and -1, which mean that the par is not yet known.
    fn value(&self, node: &Node) -> Result<Option<Stated<u32>>, Finding> {
        /// The most characters of a malformed par to keep for its message.
        const MAX_TEXT_LENGTH: usize = 100;
        let text = node.scalar().unwrap_or(&self.context.file.source.text[node.span.range()]);
        let number = whole_number(text);
        match number.map(u32::try_from) {
            _ if node.is_null() || number == Some(-1) => Ok(None),
            Some(Ok(value)) => Ok(Some(Stated { value, span: node.span })),
            _ => Err(Fault::BadPar(text.chars().take(MAX_TEXT_LENGTH).collect()).at(node.span)),
        }
    }

    /// Returns the edit that replaces `old`. It keeps the type that the game reads: `"3"` stays a string, and `3.0`
    /// keeps its decimal point.
    fn overwrite(&self, level: &Node, old: &Node) -> Result<ParEdit, FixError> {
        if self.context.file.source.is_generated {
            return Err(FixError::BuiltInCode);
        }
        let text = &self.context.file.source.text;
        let follows_colon = text[..old.span.start()].ends_with(':');
        let edit = match &old.value {
            Value::Text(text) => TextEdit::replace(text.span_of(text.as_str())),
            Value::Number(number) if number.ends_with(".0") => TextEdit::new(old.span, "", ".0"),
            // YAML's `par:` has no value, and needs a space before the number.
            _ if old.span.range().is_empty() && follows_colon => TextEdit::new(old.span, " ", ""),
            _ => TextEdit::replace(old.span),
        };
        // A value that has no digits in the file, such as one derived from a position in a list, cannot be edited.
        let is_spelled = old.scalar().is_none() || text[edit.span.range()].contains(|it: char| it.is_ascii_digit());
        if !is_spelled {
            return Err(FixError::Derived);
        }
        Ok(ParEdit { edit: self.editor.change(&self.context.file.source, level, old, edit)?, ceiling: None })
    }

    /// Names the value at `path` in a level. In a source file, a number is a position among a call's arguments.
    fn describe(&self, path: &str) -> String {
        let argument = path.parse::<usize>().ok().filter(|_| self.context.is_source());
        argument.map_or_else(|| quote(path), |index| format!("argument {}", index + 1))
    }

    /// Returns the edit that adds a par to a level that has none.
    fn add(&self, level: &Node, metric: Metric) -> Result<ParEdit, FixError> {
        if self.context.file.source.is_generated {
            return Err(FixError::BuiltInCode);
        }
        if self.context.keys.path(Key::Stars).is_some() && self.context.keys.path(Key::Par).is_none() {
            return Err(FixError::NoStars);
        }
        let key = self.context.keys.path(Key::Par).unwrap_or("par");
        if let Some(parameter) = self.editor.defaulted_parameter(level, key) {
            return Err(FixError::LeftToDefault(parameter.into()));
        }
        let is_settled = self.context.file.settings.keys.path(Key::Par).is_some();
        let spelling = self.spellings[usize::from(metric == Metric::Pushes)];
        if let Some(path) = (!is_settled).then(|| lookalike(level, metric, LOOKALIKE_DEPTH)).flatten() {
            // Pointing `keys.par` at this one level's key would leave the pars of the other levels unchecked.
            return Err(match spelling {
                Some(usual) => FixError::OddParKey { value: self.describe(&path), usual: usual.into() },
                None => FixError::PossibleParKey(path),
            });
        }
        let spelling = spelling.unwrap_or("par");
        let path =
            self.context.keys.path(Key::Par).map_or_else(|| vec![spelling], |path| fields::steps(path).collect());
        let mut holder = level;
        let mut missing = &path[..];
        while let [step, rest @ ..] = missing
            && let Some(inner) = fields::step(holder, step).first()
        {
            holder = inner.node;
            missing = rest;
        }
        if missing.iter().any(|step| *step == ANY || step.parse::<usize>().is_ok()) {
            return Err(FixError::NoEntry);
        }
        if !holder.is_map() || missing.is_empty() {
            let path = self.board_paths.get(&level.address()).cloned();
            return Err(path.map_or(FixError::BareBoard, FixError::BoardUnderUnknownKey));
        }
        Ok(ParEdit { edit: self.editor.add(&self.context.file.source, holder, missing)?, ceiling: None })
    }
}

/// Returns the path of a value, up to `depth` keys below `holder`, that the game may be using as its par.
fn lookalike(holder: &Node, metric: Metric, depth: usize) -> Option<String> {
    let path_to = |Field { key, node }| {
        let is_amount = node.is_null() || node.whole_number().is_some();
        if is_amount {
            // A constructor's argument has only its position as a key, so any number there may be the par.
            let is_argument = key.parse::<u8>().is_ok() && depth > 1 && !node.is_null();
            return (words::names_par(key, metric) || is_argument).then(|| key.to_owned());
        }
        let inner = (depth > 1).then(|| lookalike(node, metric, depth - 1)).flatten()?;
        Some(format!("{}.{inner}", fields::dotted(&[key])))
    };
    fields::members(holder).find_map(path_to)
}
