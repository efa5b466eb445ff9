//! Where `--fix` may write in a source file: over a number that only the par has, or into a level that the game gets whole.

use std::collections::{HashMap, HashSet};

use super::expr::{Expr, Form};
use super::flow::{Fate, Flow};
use super::outline::{Outline, SiteId};
use crate::edit::{EditError, Editor, TextEdit};
use crate::insertion::{self, Spelling};
use crate::paths;
use crate::source_text::{Source, Span};
use crate::tree::{Member, Node};

const ADD_BY_HAND: EditError = EditError::ByHand("give the level a par of -1, where the game reads it");

pub(super) struct Literals {
    /// In the order in which their values start.
    constants: Vec<Constant>,
    /// The fate of each map that is written out.
    maps: HashMap<Span, Fate>,
    /// The keys that the file writes in a map or reads from one.
    used_keys: HashSet<String>,
    /// The keys that a TypeScript type makes optional, as in `par?: number`.
    optional_keys: HashSet<String>,
    /// Whether a type checker may hold a level to a type that has no par.
    has_typed_literal: bool,
}

/// A name, and the value that it is given.
struct Constant {
    name: String,
    value: Span,
    is_private: bool,
    uses: Vec<Use>,
}

struct Use {
    at: Span,
    /// The part of the constant's value that it may lead to.
    reach: Span,
    /// Where the key starts, if it is the value of a map's entry.
    key_start: Option<usize>,
}

impl Literals {
    pub fn new(outline: &Outline) -> Self {
        let mut word_counts = HashMap::<_, usize>::new();
        for word in outline.source.text.split(is_separator) {
            if word.starts_with(|first: char| !first.is_ascii_digit()) {
                *word_counts.entry(word.to_owned()).or_default() += 1;
            }
        }
        let ids = 0..outline.sites.len();
        let mut constants: Vec<_> = ids.clone().filter_map(|id| Constant::new(outline, id, &word_counts)).collect();
        constants.sort_by_key(|constant| constant.value.start());
        let mut flow = Flow::new(outline);
        let maps =
            ids.clone().filter(|&id| is_map(outline.expr(id))).map(|id| (outline.expr(id).span, flow.follow(id, 0)));
        let is_typescript = ["ts", "tsx", "mts", "cts"].contains(&paths::extension(&outline.source.path).as_str());
        let has_record_types = is_typescript || word_counts.contains_key("TypedDict");
        let used_keys = ids.clone().flat_map(|id| keys_of(outline.expr(id))).map(String::from).collect();
        let last_word = |text: &str| text.rsplit(is_separator).next().map(String::from);
        let optional_keys = outline.source.text.split("?:").filter_map(last_word).collect();
        let has_typed_literal = has_record_types && ids.clone().any(|id| states_type(outline.source, outline.expr(id)));
        Self { constants, maps: maps.collect(), used_keys, optional_keys, has_typed_literal }
    }

    /// The number `old` stands outside `level`, so its constant must serve that par alone.
    fn check_constant(&self, level: &Node, old: &Node) -> Result<(), EditError> {
        let earlier = &self.constants[..self.constants.partition_point(|it| it.value.start() <= old.span.start())];
        let constant =
            earlier.iter().rfind(|constant| constant.value.contains(old.span)).ok_or(EditError::Reachable)?;
        let is_par = |member: &&Member| std::ptr::eq(&member.node, old);
        let holder = level.find(&|node| node.members().iter().any(|member| is_par(&member)));
        let par = holder.and_then(|holder| holder.members().iter().find(is_par));
        // In a file that is one level, the constant is the level's own key.
        if level.span.range().is_empty() && par.is_some_and(|par| par.key == constant.name) {
            return Ok(());
        }
        let is_for_par = |only: &Use| {
            level.span.contains(only.at) || par.is_some_and(|par| only.key_start == Some(par.start as usize))
        };
        match Vec::from_iter(constant.uses.iter().filter(|it| it.reach.contains(old.span)).take(2))[..] {
            _ if !constant.is_private => Err(EditError::Reachable),
            [only] if is_for_par(only) => Ok(()),
            _ => Err(EditError::Shared),
        }
    }
}

impl Constant {
    fn new(outline: &Outline, id: SiteId, word_counts: &HashMap<String, usize>) -> Option<Self> {
        let Form::Assign { target, value, .. } = &outline.expr(id).form else { return None };
        let name = target.last_name().into_owned();
        let sites = outline.uses_of(outline.sites[id].here.with(target));
        // A name may also be used where no expression is kept, as in a default or a template.
        let are_all_uses_known = word_counts.get(&name) == Some(&(sites.len() + 1));
        let is_exported = || sites.iter().any(|&site| outline.expr(site).span == target.span);
        let is_private = outline.declares_private_name(id) && are_all_uses_known && !is_exported();
        let uses = sites.iter().filter(|_| is_private).map(|&site| Use::new(outline, site, value.span)).collect();
        Some(Self { name, value: value.span, is_private, uses })
    }
}

impl Use {
    /// `PARS.easy` reaches one number of its constant, and `PARS[index]` all of them.
    fn new(outline: &Outline, mut id: SiteId, mut reach: Span) -> Self {
        while let Some((part, Form::Part { of, .. })) = outline.parent(id)
            && outline.is_at(id, of)
        {
            let selected = outline.scopes.constant_value(outline.sites[part].here).map(|value| value.expr.span);
            reach = selected.filter(|&selected| reach.contains(selected)).unwrap_or(reach);
            id = part;
        }
        let key_start = match outline.parent(id) {
            Some((_, Form::Map(entries))) => entries.iter().find(|it| outline.is_at(id, &it.value)).map(|it| it.start),
            _ => None,
        };
        Self { at: outline.expr(id).span, reach, key_start }
    }
}

fn is_separator(character: char) -> bool {
    !character.is_alphanumeric() && !"_$".contains(character)
}

fn keys_of<'e>(expr: &'e Expr) -> Vec<&'e str> {
    let entries = match &expr.form {
        Form::Map(entries) => &entries[..],
        Form::Call(call) => &call.keywords,
        Form::Part { key, .. } => return Vec::from_iter(key.as_key()),
        _ => &[],
    };
    entries.iter().filter_map(|entry| entry.key.as_ref()?.as_key()).collect()
}

fn is_map(expr: &Expr) -> bool {
    matches!(&expr.form, Form::Map(_)) || matches!(&expr.form, Form::Call(call) if call.callee.last_name() == "dict")
}

/// Whether it is such as `levels: Level[] = [...]` or `levels = [...] satisfies Level[]`.
fn states_type(source: &Source, expr: &Expr) -> bool {
    let Form::Assign { target, value, .. } = &expr.form else { return false };
    let before = source.text.get(target.span.end()..value.span.start()).unwrap_or_default();
    let after = source.text.get(value.span.end()..expr.span.end()).unwrap_or_default();
    let may_hold_level = matches!(value.form, Form::List(_) | Form::Map(_) | Form::Call(_));
    may_hold_level && (before.contains(':') || after.contains("satisfies"))
}

/// How many of the values in `node` are the number that stands at `span`.
fn count_copies(node: &Node, span: Span) -> usize {
    let children = node.items().iter().chain(node.members().iter().map(|member| &member.node));
    usize::from(node.span == span && !node.is_container())
        + children.map(|child| count_copies(child, span)).sum::<usize>()
}

impl Editor for Literals {
    fn change(&self, _: &Source, level: &Node, old: &Node, edit: TextEdit) -> Result<TextEdit, EditError> {
        if count_copies(level, old.span) > 1 {
            return Err(EditError::Shared);
        }
        if level.span.contains(old.span) { Ok(edit) } else { self.check_constant(level, old).map(|()| edit) }
    }

    fn add(&self, source: &Source, holder: &Node, path: &[&str]) -> Result<TextEdit, EditError> {
        let is_key_known = path.iter().all(|&key| self.used_keys.contains(key));
        let is_in_type = || path.iter().all(|key| self.optional_keys.contains(*key));
        let reaches_game = match self.maps.get(&holder.span) {
            Some(Fate::Unused | Fate::HandedOut) => is_key_known || !self.has_typed_literal || is_in_type(),
            Some(Fate::ReadInFile) => is_key_known,
            Some(Fate::Remade) | None => false,
        };
        // The keywords of `dict(...)` cannot nest.
        if !reaches_game || path.len() > 1 && !source.text[holder.span.range()].starts_with('{') {
            return Err(ADD_BY_HAND);
        }
        // A member that is spread stands elsewhere.
        let own = holder.members().iter().filter(|member| holder.span.range().contains(&(member.start as usize)));
        let spelling = |member: &Member| Spelling::of(source, member);
        let written_out = own.clone().filter(|member| spelling(member).is_some());
        let next = insertion::next_member(written_out).or(own.clone().next());
        let next = next.ok_or(EditError::ByHand("write one into the level, as -1"))?;
        // Only JavaScript has members without a value.
        Ok(spelling(next).unwrap_or(Spelling { open: "", close: ": " }).in_braces(source, next, path))
    }
}
