//! Finds the statements of a source file that change its levels after they are defined.
//!
//! Two kinds of statement count. One is a write to the levels that may run while the file loads, or while the function
//! that has their literal does. The other is an assignment to a member with the par's name, anywhere in the file, or a
//! declaration by which the level's class works out that member. Other writes are changes during play, and do not
//! matter. `LEVELS.push(mirror(SHED))` is of the first kind, and `level.par = 3` of the second.

use std::collections::HashSet;

use pargate_formats::program::{CodeFacts, Derivation, Timing, ValueOrigin, Write, WriteKind};
use pargate_formats::source_text::Span;
use pargate_formats::tree::{ComputedKind, Member, Node, same_name};

use super::recognize;
use super::selection::Selection;
use crate::config::keys::Key;
use crate::context::Context;
use crate::coverage::SpanSet;
use crate::grid::pieces;
use crate::text::clip;
use crate::unread::UnreadLevel;
use crate::{fields, words};

/// Returns each such statement with the reason to report. `read` is the text that was decoded.
pub(crate) fn find(
    context: &Context,
    root: &Node,
    program: &CodeFacts,
    selection: &Selection,
    read: &SpanSet,
) -> Vec<(Span, UnreadLevel)> {
    let has_code = !program.writes.is_empty() || !program.derivations.is_empty() || !program.late_members.is_empty();
    if selection.records.is_empty() || !has_code {
        return Vec::new();
    }
    let checker = WriteChecker::new(context, root, program, selection, read);
    let text = &context.file.source.text;
    let change = |write: &Write| {
        let target = || clip(&text[write.target.range()], 100).into();
        let unread = if checker.sets_par(write) {
            UnreadLevel::ParAssigned(target())
        } else {
            checker.changes_levels(write).then(|| UnreadLevel::Changed(target()))?
        };
        Some((write.statement, unread))
    };
    let is_whole_file_in_scope = selection.scope().is_none();
    let derivations = program.derivations.iter().filter(|it| is_whole_file_in_scope && checker.makes_level(it));
    let calls = derivations.map(|Derivation { call, .. }| (call.span, UnreadLevel::of_computed(call, None)));
    let overrides = selection.records.iter().filter_map(|record| checker.late_override(record.node, program));
    let mut found: Vec<_> = program.writes.iter().filter_map(change).chain(calls).chain(overrides).collect();
    found.dedup_by_key(|(statement, _)| *statement);
    found
}

/// Decides whether a statement affects the levels. Values are identified by their spans.
struct WriteChecker<'a> {
    context: &'a Context<'a>,
    read: &'a SpanSet,
    /// The levels, and every list or map inside them.
    parts: HashSet<Span>,
    /// The levels and their aliases, and the boards of both.
    levels: HashSet<Span>,
    /// The lists that hold levels.
    lists: HashSet<Span>,
    /// The maps that hold levels.
    maps: HashSet<Span>,
    /// The pars and star limits that were read.
    pars: HashSet<Span>,
    /// The keys that the levels use for par, and `par` itself.
    par_keys: Vec<&'a str>,
    /// The types of the levels that are struct literals, and their base classes.
    struct_types: HashSet<&'a str>,
    /// The classes that are declared as constructors, and their base classes.
    constructor_types: HashSet<&'a str>,
    /// The keys that the levels have.
    keys: HashSet<&'a str>,
}

impl<'a> WriteChecker<'a> {
    fn new(
        context: &'a Context,
        root: &Node,
        program: &'a CodeFacts,
        selection: &'a Selection,
        read: &'a SpanSet,
    ) -> Self {
        let records = || selection.records.iter().map(|record| record.node);
        let all = || records().chain(selection.aliases.iter().copied());
        let par_fields = || {
            records()
                .flat_map(|level| [Key::Par, Key::Stars].map(|key| fields::all(level, &context.keys, key)))
                .flatten()
        };
        let mut par_keys: Vec<_> =
            par_fields().map(|par| par.key).filter(|key| key.parse::<usize>().is_err()).chain(["par"]).collect();
        par_keys.sort_unstable();
        par_keys.dedup();
        let mut parts = HashSet::new();
        records().filter(|level| !context.is_source_root(level)).for_each(|level| add_containers(level, &mut parts));
        // A copy of a level counts as a level if it is in a list of levels. Anywhere else it is game state.
        let listed: HashSet<_> =
            selection.holders.iter().flat_map(|holder| holder.items()).map(Node::address).collect();
        parts.extend(
            selection.aliases.iter().filter(|it| it.is_map() && listed.contains(&it.address())).map(|it| it.span),
        );
        // A list that starts empty and is filled later can only be recognized by its name.
        let named = fields::members(root).filter(|it| words::names_only_levels(it.key) && selection.scope().is_none());
        let has_collection = records().any(|level| recognize::collection_of_record(context, level).is_some());
        let holders =
            || selection.holders.iter().copied().chain(named.clone().map(|it| it.node).filter(|_| !has_collection));
        let struct_types = records()
            .flat_map(Node::members)
            .filter_map(|member| program.struct_types.get(&(member.start as usize)).copied());
        let constructors = context.file.settings.constructors.iter().filter_map(|name| name.rsplit('.').next());
        Self {
            context,
            read,
            parts,
            levels: all()
                .flat_map(|level| [Some(level.span), recognize::board(context, level).map(|it| it.node.span)])
                .flatten()
                .collect(),
            lists: holders().filter(|holder| holder.is_list()).map(|list| list.span).collect(),
            maps: holders().filter(|holder| holder.is_map()).map(|map| map.span).collect(),
            pars: par_fields().map(|par| par.node.span).collect(),
            par_keys,
            struct_types: with_base_classes(program, struct_types.collect()),
            constructor_types: with_base_classes(program, constructors.collect()),
            keys: records().flat_map(fields::members).map(|field| field.key).collect(),
        }
    }

    fn is_par_key(&self, key: &str) -> bool {
        self.par_keys.iter().any(|par| same_name(par, key))
    }

    /// Whether a call on a level produces another level: its result goes into a list, or is given a par.
    fn makes_level(&self, Derivation { call, is_listed, numbered_keys }: &Derivation) -> bool {
        self.is_given_a_level(call) && (*is_listed || numbered_keys.iter().any(|key| self.is_par_key(key)))
    }

    fn is_given_a_level(&self, call: &Node) -> bool {
        call.as_computed().is_some_and(|call| call.inputs.iter().any(|input| self.levels.contains(input)))
    }

    fn writes_into_level(&self, write: &Write) -> bool {
        write.objects.iter().any(|object| self.parts.contains(object))
    }

    /// Whether a statement may give a level a par other than the one that was read.
    fn sets_par(&self, write: &Write) -> bool {
        // In a file that is one level, `exports.par = 3` is the definition of the par that was read.
        let defines_par =
            || self.pars.contains(&write.value.span) && write.replaced.is_empty() && !self.writes_into_level(write);
        if !write.member.as_deref().is_some_and(|member| self.is_par_key(member)) || defines_par() {
            return false;
        }
        // A statement such as `state.par = level.par` only copies a par that was read.
        let copies_par = matches!(&write.value_origin, ValueOrigin::Member(key) if self.is_par_key(key));
        let is_level_type = |class: &str| self.struct_types.contains(class) || self.constructor_types.contains(class);
        let is_in_level_type = write.class.is_some_and(is_level_type);
        if matches!(write.kind, WriteKind::Derive { .. }) {
            return is_in_level_type;
        }
        if write.is_in_constructor || write.is_member_of_this && is_in_level_type {
            return !copies_par && write.value_origin != ValueOrigin::Parameter;
        }
        self.writes_into_level(write) || !copies_par && !write.is_member_of_this
    }

    /// Returns a member that is set after the level's constructor has run, and replaces the par or the board that was
    /// read from its arguments.
    fn late_override(&self, level: &Node, program: &CodeFacts) -> Option<(Span, UnreadLevel)> {
        let mut late = level.members().iter().filter(|it| program.late_members.contains(&(it.start as usize)));
        late.find_map(|Member { key, node, .. }| {
            let is_other = |read: &Node| !std::ptr::eq(read, node);
            let is_usually = |part: Key| part.usual_names().iter().any(|name| same_name(name, key));
            let has_other_par = || fields::all(level, &self.context.keys, Key::Par).iter().any(|it| is_other(it.node));
            let has_other_board = || recognize::board(self.context, level).is_some_and(|it| is_other(it.node));
            if self.is_par_key(key) && has_other_par() {
                return Some((node.span, UnreadLevel::ParAssigned(key.to_string())));
            }
            // A number under `rows` is a count.
            let replaces_board = is_usually(Key::Rows) && node.whole_number().is_none() && has_other_board();
            replaces_board.then(|| (node.span, UnreadLevel::Changed(key.to_string())))
        })
    }

    /// Whether a statement may add, remove or modify a level.
    fn changes_levels(&self, write: &Write) -> bool {
        // A declared constructor may convert its board, but nobody has vouched for the accessors of a struct literal.
        if let WriteKind::Derive { is_accessor } = write.kind {
            let is_of_struct = write.class.is_some_and(|class| self.struct_types.contains(class));
            let is_played = |member: &str| self.keys.contains(member) && self.affects_play(member);
            return is_accessor && is_of_struct && write.member.as_deref().is_some_and(is_played);
        }
        let writes_into = |holders: &HashSet<Span>| write.objects.iter().any(|object| holders.contains(object));
        let computed = write.value.as_computed();
        let adds_call = write.kind == WriteKind::Add && write.value.computed_kind() == Some(ComputedKind::Call);
        let value = write.value.span;
        // Assigning a level or a list that was itself read only defines it, as in `levels[0] = {...}`.
        let defines = [&self.levels, &self.lists, &self.maps].iter().any(|spans| spans.contains(&value));
        let is_holder = |object: &Span| self.lists.contains(object) || self.maps.contains(object);
        // A list of rows that is joined into a board is no part of that level, but its text was read.
        let feeds_level = || write.objects.iter().any(|object| self.read.overlaps(*object) && !is_holder(object));
        let adds_read_value = write.may_define_level && (defines || self.read.overlaps(value));
        if adds_read_value && !self.writes_into_level(write) && !feeds_level() {
            return false;
        }
        if write.timing == Timing::Later {
            return adds_call && writes_into(&self.lists) && self.context.keys.levels.is_none();
        }
        if self.writes_into_level(write) {
            return write.timing == Timing::Load
                || write.member.as_deref().is_none_or(|member| self.affects_play(member));
        }
        if defines && write.kind == WriteKind::Assign
            || write.value.computed_kind() == Some(ComputedKind::Function)
            || write.objects.contains(&write.value.span)
        {
            return false;
        }
        let is_read = |span: &Span| self.read.overlaps(*span) || self.lists.contains(span);
        let has_key =
            write.member.as_deref().is_some_and(|member| member.parse::<usize>().is_err() && member != "length");
        // A write without a fixed key, such as `LEVELS[i] = other`, may change any level.
        let writes_anywhere = !has_key && (writes_into(&self.maps) || write.objects.iter().any(is_read));
        let adds_to_map = writes_into(&self.maps) && write.replaced.is_empty() && computed.is_some();
        let adds_made_level = adds_call && write.timing == Timing::Load && self.is_given_a_level(&write.value);
        let replaces_level = || write.replaced.iter().any(is_read) && (computed.is_some() || write.member.is_some());
        writes_anywhere || adds_to_map || adds_made_level || replaces_level()
    }

    /// Whether a level's member can affect play. Custom rules may read any member.
    fn affects_play(&self, member: &str) -> bool {
        let keys = &self.context.keys;
        let is_board_key = keys
            .path(Key::Rows)
            .map_or(Key::Rows.usual_names().iter().any(|it| same_name(it, member)), |path| path.ends_with(member));
        self.context.has_custom_rules()
            || is_board_key
            || keys.layers().iter().flat_map(|path| fields::steps(path)).any(|step| same_name(step, member))
            || pieces::is_piece_key(member, keys)
            || member.parse::<usize>().is_ok()
    }
}

/// Returns the `classes` and every class that they inherit from.
fn with_base_classes<'a>(program: &'a CodeFacts, mut classes: Vec<&'a str>) -> HashSet<&'a str> {
    let mut all = HashSet::new();
    while let Some(class) = classes.pop() {
        if all.insert(class) {
            classes.extend(program.base_classes.get(class).into_iter().flatten().map(|base| &**base));
        }
    }
    all
}

fn add_containers(node: &Node, spans: &mut HashSet<Span>) {
    if node.is_container() {
        spans.insert(node.span);
        node.children().for_each(|child| add_containers(child, spans));
    }
}
