//! Decides where `--fix` may write in a source file. It may overwrite a number that nothing but the par uses, and may
//! add a par to a map literal that reaches the game unchanged.

use std::collections::{HashMap, HashSet};

use super::ast::{Expr, ExprKind};
use super::callee::Callee;
use super::escape::{Escape, EscapeAnalysis};
use super::lower::StructLiteral;
use super::sites::{SiteId, SiteIndex};
use crate::edit::{EditError, Editor, TextEdit};
use crate::insertion::{self, KeyStyle};
use crate::paths;
use crate::source_text::{Source, Span};
use crate::tree::{Member, Node, same_name};

const ADD_BY_HAND: EditError = EditError::ByHand("give the level a par of -1, where the game reads it");
/// The advice in a compiled language, whose par may have an unsigned type.
const ADD_TYPED_BY_HAND: EditError = EditError::ByHand("give the level a par of 0, where the game reads it");

/// The editor for a source file. It keeps the results of the analyses, since it outlives the AST.
pub(super) struct SourceEditor {
    /// The file's assignments, sorted by the start of their values.
    constants: Vec<Constant>,
    /// What happens to each map literal, by its span.
    maps: HashMap<Span, Escape>,
    /// The keys that the file writes in a map or reads from one.
    used_keys: HashSet<String>,
    /// The keys that a TypeScript type makes optional, as in `par?: number`.
    optional_keys: HashSet<String>,
    /// Whether a literal has a declared type, in which case a type checker may reject a new key.
    has_typed_literal: bool,
    /// In a compiled language, the whole-number fields that each struct literal leaves out, by the offset of its
    /// first field.
    omitted_fields: Option<HashMap<usize, Vec<String>>>,
    /// The calls to declared constructors, in file order, each with the parameters that it leaves to their defaults.
    defaults: Vec<(Span, Vec<String>)>,
}

/// An assignment of a value to a name.
struct Constant {
    name: String,
    value: Span,
    /// Whether no other file can reach the name, and all its uses in this file are known.
    is_private: bool,
    /// The uses of the name, which are collected only if it is private.
    uses: Vec<ConstantUse>,
}

struct ConstantUse {
    at: Span,
    /// The part of the constant's value that this use may read.
    reach: Span,
    /// The start of the map entry whose value is this use, if there is one.
    key_start: Option<usize>,
}

impl SourceEditor {
    pub fn new(index: &SiteIndex, structs: &[StructLiteral]) -> Self {
        let mut word_counts = HashMap::<_, usize>::new();
        for word in index.source.text.split(is_separator) {
            if word.starts_with(|first: char| !first.is_ascii_digit()) {
                *word_counts.entry(word.to_owned()).or_default() += 1;
            }
        }
        let ids = 0..index.sites.len();
        let mut constants: Vec<_> = ids.clone().filter_map(|id| Constant::new(index, id, &word_counts)).collect();
        constants.sort_by_key(|constant| constant.value.start());
        let mut escape_analysis = EscapeAnalysis::new(index);
        let maps = ids
            .clone()
            .filter(|&id| is_map(index.expr(id)))
            .map(|id| (index.expr(id).span, escape_analysis.follow(id, 0)));
        let is_typescript = ["ts", "tsx", "mts", "cts"].contains(&paths::extension(&index.source.path).as_str());
        let has_record_types = is_typescript || word_counts.contains_key("TypedDict");
        let used_keys = ids.clone().flat_map(|id| keys_of(index.expr(id))).map(String::from).collect();
        let last_word = |text: &str| text.rsplit(is_separator).next().map(String::from);
        let optional_keys = index.source.text.split("?:").filter_map(last_word).collect();
        let has_typed_literal = has_record_types && ids.clone().any(|id| declares_type(index.source, index.expr(id)));
        let owned = |it: &StructLiteral| (it.first_field, it.omitted.iter().copied().map(String::from).collect());
        let omitted_fields = index.scopes.is_compiled.then(|| structs.iter().map(owned).collect());
        let mut defaults: Vec<_> = ids.clone().filter_map(|id| defaulted_parameters(index, id)).collect();
        defaults.sort_by_key(|(call, _)| call.start());
        Self { constants, maps: maps.collect(), used_keys, optional_keys, has_typed_literal, omitted_fields, defaults }
    }

    /// Adds a par to a struct literal. That is certain to compile only if the par is among the `omitted` fields.
    fn add_field(&self, source: &Source, holder: &Node, path: &[&str], omitted: &[String]) -> Option<TextEdit> {
        let [key] = path else { return None };
        let field = omitted.iter().find(|field| same_name(field, key))?;
        self.maps.get(&holder.span).filter(|&&escape| escape != Escape::Transformed)?;
        let next = insertion::next_member(holder.members().iter())?;
        let is_designator = source.text[next.start as usize..].starts_with('.');
        let style = if is_designator { KeyStyle { open: ".", close: " = " } } else { KeyStyle::of(source, next)? };
        Some(style.in_braces(source, next, &[field]))
    }

    /// Checks a par that is written in a constant outside `level`. The number `old` may change only if the constant is
    /// private and nothing else reads that number.
    fn check_constant(&self, level: &Node, old: &Node) -> Result<(), EditError> {
        let earlier = &self.constants[..self.constants.partition_point(|it| it.value.start() <= old.span.start())];
        let constant =
            earlier.iter().rfind(|constant| constant.value.contains(old.span)).ok_or(EditError::PublicConstant)?;
        let is_par = |member: &&Member| std::ptr::eq(&member.node, old);
        let holder = level.find(&|node| node.members().iter().any(|member| is_par(&member)));
        let par = holder.and_then(|holder| holder.members().iter().find(is_par));
        // If the whole file is one level, the constant is that level's own member.
        if level.span.range().is_empty() && par.is_some_and(|par| par.key == constant.name) {
            return Ok(());
        }
        let is_for_par = |only: &ConstantUse| {
            level.span.contains(only.at) || par.is_some_and(|par| only.key_start == Some(par.start as usize))
        };
        match Vec::from_iter(constant.uses.iter().filter(|it| it.reach.contains(old.span)).take(2))[..] {
            _ if !constant.is_private => Err(EditError::PublicConstant),
            [only] if is_for_par(only) => Ok(()),
            _ => Err(EditError::Shared),
        }
    }
}

impl Constant {
    fn new(index: &SiteIndex, id: SiteId, word_counts: &HashMap<String, usize>) -> Option<Self> {
        let ExprKind::Assign { target, value, .. } = &index.expr(id).kind else { return None };
        let name = target.last_name().into_owned();
        let sites = index.uses_of(index.sites[id].here.child(target));
        // The AST drops some uses, such as a parameter's default, so the uses are checked against a count of the word
        // in the text.
        let are_all_uses_known = word_counts.get(&name) == Some(&(sites.len() + 1));
        let is_exported = || sites.iter().any(|&site| index.expr(site).span == target.span);
        let is_private = index.declares_private_name(id) && are_all_uses_known && !is_exported();
        let uses = sites.iter().filter(|_| is_private).map(|&site| ConstantUse::new(index, site, value.span)).collect();
        Some(Self { name, value: value.span, is_private, uses })
    }
}

impl ConstantUse {
    /// Describes the use at `id`. `PARS.easy` reaches one number of its constant, and `PARS[index]` reaches all of
    /// them.
    fn new(index: &SiteIndex, mut id: SiteId, mut reach: Span) -> Self {
        while let Some((part, ExprKind::Index { base, .. })) = index.parent(id)
            && index.is_at(id, base)
        {
            let selected = index.scopes.constant_value(index.sites[part].here).map(|value| value.expr.span);
            reach = selected.filter(|&selected| reach.contains(selected)).unwrap_or(reach);
            id = part;
        }
        let key_start = match index.parent(id) {
            Some((_, ExprKind::Map(entries))) => {
                entries.iter().find(|it| index.is_at(id, &it.value)).map(|it| it.start)
            }
            _ => None,
        };
        Self { at: index.expr(id).span, reach, key_start }
    }
}

/// Returns the span of a call to a declared constructor in a compiled language, and the parameters that it omits.
fn defaulted_parameters(index: &SiteIndex, id: SiteId) -> Option<(Span, Vec<String>)> {
    let scopes = index.scopes;
    let here = index.sites[id].here;
    let ExprKind::Call(call) = &here.expr.kind else { return None };
    if !scopes.is_compiled || !scopes.is_constructor(&call.callee) {
        return None;
    }
    let callee = Callee::new(scopes, here.child(&call.callee)).for_argument_count(scopes, call.inputs().count());
    let is_named = |name: &str| call.keywords.iter().any(|it| it.key.as_ref().and_then(Expr::as_key) == Some(name));
    let omitted = callee.parameters().into_iter().skip(call.arguments.len()).filter(|name| !is_named(name));
    Some((here.expr.span, omitted.map(String::from).collect()))
}

fn is_separator(character: char) -> bool {
    !character.is_alphanumeric() && !"_$".contains(character)
}

fn keys_of<'e>(expr: &'e Expr) -> Vec<&'e str> {
    let entries = match &expr.kind {
        ExprKind::Map(entries) => &entries[..],
        ExprKind::Call(call) => &call.keywords,
        ExprKind::Index { key, .. } => return Vec::from_iter(key.as_key()),
        _ => &[],
    };
    entries.iter().filter_map(|entry| entry.key.as_ref()?.as_key()).collect()
}

fn is_map(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Map(_))
        || matches!(&expr.kind, ExprKind::Call(call) if call.callee.last_name() == "dict")
}

/// Returns whether an assignment declares a type, as in `levels: Level[] = [...]` or
/// `levels = [...] satisfies Level[]`.
fn declares_type(source: &Source, expr: &Expr) -> bool {
    let ExprKind::Assign { target, value, .. } = &expr.kind else { return false };
    let before = source.text.get(target.span.end()..value.span.start()).unwrap_or_default();
    let after = source.text.get(value.span.end()..expr.span.end()).unwrap_or_default();
    let may_hold_level = matches!(value.kind, ExprKind::List(_) | ExprKind::Map(_) | ExprKind::Call(_));
    may_hold_level && (before.contains(':') || after.contains("satisfies"))
}

/// Counts the scalars in `node` that come from the literal at `span`.
fn count_copies(node: &Node, span: Span) -> usize {
    let is_copy = node.span == span && !node.is_container();
    usize::from(is_copy) + node.children().map(|child| count_copies(child, span)).sum::<usize>()
}

impl Editor for SourceEditor {
    fn defaulted_parameter(&self, level: &Node, key: &str) -> Option<&str> {
        let started = self.defaults.partition_point(|(call, _)| call.start() <= level.span.start());
        let (_, omitted) = self.defaults[..started].last().filter(|(call, _)| call.contains(level.span))?;
        omitted.iter().map(String::as_str).find(|name| same_name(name, key))
    }

    fn change(&self, _: &Source, level: &Node, old: &Node, edit: TextEdit) -> Result<TextEdit, EditError> {
        // The zeros that fill an array up to its size are not in the file.
        if self.omitted_fields.is_some() && old.span.range().is_empty() {
            return Err(ADD_TYPED_BY_HAND);
        }
        if count_copies(level, old.span) > 1 {
            return Err(EditError::Shared);
        }
        if level.span.contains(old.span) { Ok(edit) } else { self.check_constant(level, old).map(|()| edit) }
    }

    fn add(&self, source: &Source, holder: &Node, path: &[&str]) -> Result<TextEdit, EditError> {
        if let Some(omitted_fields) = &self.omitted_fields {
            let omitted = holder.members().first().and_then(|first| omitted_fields.get(&(first.start as usize)));
            return omitted.and_then(|omitted| self.add_field(source, holder, path, omitted)).ok_or(ADD_TYPED_BY_HAND);
        }
        let is_key_known = path.iter().all(|&key| self.used_keys.contains(key));
        let is_in_type = || path.iter().all(|key| self.optional_keys.contains(*key));
        let reaches_game = match self.maps.get(&holder.span) {
            Some(Escape::Unused | Escape::Exported) => is_key_known || !self.has_typed_literal || is_in_type(),
            Some(Escape::ReadInFile) => is_key_known,
            Some(Escape::Transformed) | None => false,
        };
        // The keyword arguments of `dict(...)` cannot take a nested path.
        if !reaches_game || path.len() > 1 && !source.text[holder.span.range()].starts_with('{') {
            return Err(ADD_BY_HAND);
        }
        // A member that comes from a spread is written elsewhere in the file.
        let own = holder.members().iter().filter(|member| holder.span.range().contains(&(member.start as usize)));
        let key_style = |member: &Member| KeyStyle::of(source, member);
        let written_out = own.clone().filter(|member| key_style(member).is_some());
        let next = insertion::next_member(written_out).or(own.clone().next());
        let next = next.ok_or(EditError::ByHand("give the level a par of -1"))?;
        // A member without a style is a shorthand such as `{rows}`, which only JavaScript has.
        Ok(key_style(next).unwrap_or(KeyStyle { open: "", close: ": " }).in_braces(source, next, path))
    }
}
