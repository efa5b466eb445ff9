//! The fourth step: turns a record into a level that is built-in, custom or invalid.
//!
//! A record that cannot be read completely becomes an [`UnreadLevel`] instead. Everything that is read is added to a
//! [`Coverage`](crate::coverage::Coverage), so that the cover step can check the rest of the file.
//!
//! Most functions here take a `squares` counter, and add the work that they do to it. The caller compares it with the
//! [limits](crate::limits), so that a small file cannot cost unbounded time or memory.

mod arrangements;
mod bare_boards;
mod boards;
mod computed;
mod convert;
mod footprints;
mod inherited;
pub(crate) mod listed_pieces;
mod mechanics;
mod other_states;
mod par;
mod progress;
mod rules_input;
mod second_grids;
mod stacks;
pub(crate) mod tile_maps;

use std::collections::HashSet;
use std::sync::Arc;

use pargate_formats::edit::Editor;
use pargate_formats::source_text::Span;
use pargate_formats::string::Text;
use pargate_formats::tree::Node;
use pargate_solver::{Kind, Metric};
use serde_json::json;
use serde_json::value::RawValue;

use self::boards::BoardDecoder;
pub(crate) use self::computed::name_unresolved_squares;
use self::par::ParReader;
use self::progress::BoardFailure;
pub(crate) use self::progress::Progress;
use crate::config::keys::Key;
use crate::config::level_settings::PartialLevelSettings;
use crate::config::level_settings::Policy;
use crate::config::settings::Settings;
use crate::context::Context;
use crate::fields;
use crate::finding::Finding;
use crate::fix_error::FixError;
use crate::level::{CustomLevel, Grids, Level, LevelInfo, Moves, Stated};
use crate::select::Record;
use crate::unread::UnreadLevel;

/// A level whose solver board has not been built. Building takes time, so it waits until the whole run is known to be
/// within the limits.
#[derive(Debug)]
pub(crate) struct Decoded {
    pub info: LevelInfo,
    body: Body,
}

#[derive(Debug)]
enum Body {
    Grids(Grids),
    Custom(CustomLevel),
    NoBoard(Option<Kind>),
}

impl Decoded {
    pub fn is_sliding_tiles(&self) -> bool {
        matches!(&self.body, Body::Grids(grids) if grids.kind == Kind::Tiles)
    }

    pub fn build(self) -> Level {
        let Self { info, body } = self;
        match body {
            Body::Grids(grids) => Level::of_grids(info, grids),
            Body::Custom(custom) => Level::Custom { info, custom },
            Body::NoBoard(kind) => Level::Invalid { info, kind, grids: None },
        }
    }
}

/// Decodes the records of one tree.
pub(crate) struct Decoder<'a> {
    context: &'a Context<'a>,
    records: &'a [Record<'a>],
    boards: BoardDecoder<'a>,
    pars: ParReader<'a>,
    file_settings: Arc<Settings>,
}

impl<'a> Decoder<'a> {
    pub fn new(context: &'a Context, root: &'a Node<'a>, records: &'a [Record<'a>], editor: &'a dyn Editor) -> Self {
        Self {
            context,
            records,
            boards: BoardDecoder::new(context, root, records),
            pars: ParReader::new(context, root, records, editor),
            file_settings: Arc::new(context.file.settings.clone()),
        }
    }

    /// Decodes the record at `index`. `position` counts every level before it in its file.
    pub fn level(
        &self,
        index: usize,
        position: usize,
        progress: &mut Progress,
    ) -> Result<Decoded, (Span, UnreadLevel)> {
        let node = self.records[index].node;
        let mut info = self.identity(index, position);
        if let Some(part) = computed::first_relevant_part(self.context, node, info.settings.policy) {
            return Err((part.span.start_point(), UnreadLevel::of_computed(part, None)));
        }
        let body = match &self.context.file.settings.rules {
            Some(_) => None,
            None => Some(self.grids(index, &mut info, progress)?),
        };
        self.add_par(node, &mut info, progress);
        match self.solutions(node) {
            Ok(solutions) => info.solutions = solutions,
            Err(finding) => info.findings.push(finding),
        }
        self.add_mechanics(node, &mut info);
        let body = body.map_or_else(|| self.custom(node, &mut info), Ok)?;
        // All of the record counts as read here: custom rules get the whole value, and an invalid level fails anyway.
        if !matches!(body, Body::Grids(_)) {
            progress.read.add(node);
        }
        Ok(Decoded { info, body })
    }

    /// Returns a level's id, name and settings, with the other fields still empty.
    pub fn identity(&self, index: usize, position: usize) -> LevelInfo {
        let Context { file, keys, .. } = self.context;
        let Record { node, default_id, id_prefix } = &self.records[index];
        let own_id = fields::one(node, keys, Key::Id);
        let findings = Vec::from_iter(own_id.clone().err());
        let own_id = own_id.ok().flatten().and_then(Node::normalized_scalar);
        let own_id = own_id.map(|id| id_prefix.as_ref().map_or(id.to_string(), |list| format!("{list}.{id}")));
        let is_numbered = own_id.is_none() && default_id.is_none();
        let id = own_id.or_else(|| default_id.clone()).unwrap_or_else(|| (position + 1).to_string());
        // If a constructor's parameter names are unknown, its first argument is taken as the title.
        let is_title = |text: &&str| {
            self.context.is_source() && keys.path(Key::Name).is_none() && !text.contains(['\n', '|', '#'])
        };
        let first_argument = || node.get("0")?.as_text().map(Text::as_str).filter(is_title);
        let name =
            fields::all(node, keys, Key::Name).iter().find_map(|field| field.node.scalar()).or_else(first_argument);
        let mut info = LevelInfo {
            source: Arc::clone(&file.source),
            at: node.span.start_point(),
            position,
            id,
            is_numbered,
            name: name.map(String::from),
            settings: PartialLevelSettings::default().or_defaults(),
            file_settings: Arc::clone(&self.file_settings),
            board_span: node.span.start_point(),
            par: None,
            par_edit: Err(FixError::BareBoard),
            solutions: Vec::new(),
            requires: Vec::new(),
            lists_mechanics: false,
            findings,
        };
        let settings = file.settings.of_level(&info.id, info.name_in_config());
        info.settings = settings.or_defaults();
        info.requires = settings.requires.into_iter().flatten().map(|value| Stated { value, span: info.at }).collect();
        if self.context.has_custom_rules() {
            info.settings.metric = Metric::Moves;
        }
        info
    }

    fn grids(&self, index: usize, info: &mut LevelInfo, progress: &mut Progress) -> Result<Body, (Span, UnreadLevel)> {
        let mut kind = None;
        match self.boards.grids(index, &mut info.settings, &mut kind, progress) {
            Ok(grids) => {
                info.board_span = grids.start.span;
                Ok(Body::Grids(grids))
            }
            Err(BoardFailure::Invalid(finding)) => {
                info.findings.push(finding);
                Ok(Body::NoBoard(kind))
            }
            Err(BoardFailure::Unread(at, unread)) => Err((at, unread)),
        }
    }

    /// Reads the par into `info`, with the edit that `--fix` would make to it.
    pub fn add_par(&self, node: &Node, info: &mut LevelInfo, progress: &mut Progress) {
        let par = self.pars.read(node, info.settings.metric);
        info.par_edit = par.edit;
        match par.stated {
            Ok(stated) => info.par = stated,
            // A policy that ignores par also ignores a malformed one.
            Err(_) if info.settings.policy == Policy::Solvable => {}
            Err(finding) => info.findings.push(finding),
        }
        progress.read.extend(info.par.as_ref().map(|par| par.span));
    }

    /// Puts the level's own mechanics before those of its settings, and drops repeats.
    fn add_mechanics(&self, node: &Node, info: &mut LevelInfo) {
        let keys = &self.context.keys;
        let built = self.context.file.built_requires.get(info.position).filter(|value| !value.is_null());
        info.lists_mechanics = built.is_some() || fields::has(node, keys, Key::Requires);
        match built.map_or_else(|| mechanics::listed(node, keys), |value| mechanics::built(value, info.at)) {
            Ok(listed) => _ = info.requires.splice(..0, listed),
            Err(finding) => info.findings.push(finding),
        }
        let mut names = HashSet::new();
        info.requires.retain(|mechanic| names.insert(mechanic.value.clone()));
    }

    fn custom(&self, node: &Node, info: &mut LevelInfo) -> Result<Body, (Span, UnreadLevel)> {
        let file = self.context.file;
        let rules = file.settings.rules.as_ref().expect("only a game's own rules have custom levels");
        if let Some(template) = tile_maps::template(self.context, node) {
            return Err((template.span.start_point(), UnreadLevel::Template));
        }
        info.board_span = node.span;
        Ok(Body::Custom(CustomLevel {
            rules: Arc::clone(rules),
            json: self.json(info, node),
            typed: rules_input::typed(rules, &file.source, node)?,
            index_in_levels: file.source.is_generated.then_some(info.position),
            has_computed_parts: node.find(&Node::is_computed).is_some(),
            depends_on_uses: !info.requires.is_empty(),
        }))
    }

    /// Returns the level as the JSON that custom rules are given.
    fn json(&self, level: &LevelInfo, node: &Node) -> Box<RawValue> {
        let json = if self.context.is_collection() {
            let rows = fields::named(node, &["rows"]);
            let rows: Vec<_> = rows.iter().flat_map(|rows| rows.node.items()).filter_map(Node::scalar).collect();
            json!({"id": level.id, "name": level.name, "par": level.par(), "rows": rows}).to_string()
        } else {
            node.to_json()
        };
        RawValue::from_string(json).expect("a tree is written as JSON")
    }

    /// Returns the level's stored solutions. A solution is a string, or under custom rules a list of move names. Any
    /// other value is assumed to be the game's own data, and an empty string to be a placeholder.
    fn solutions(&self, level: &Node) -> Result<Vec<Stated<Moves>>, Finding> {
        let keys = &self.context.keys;
        let nodes = match self.context.is_collection() {
            true => fields::all(level, keys, Key::Solution).into_iter().map(|field| field.node).collect(),
            false => Vec::from_iter(fields::one(level, keys, Key::Solution)?),
        };
        let stated = |node: &Node| {
            let value = if self.context.has_custom_rules() && !node.items().is_empty() {
                Moves::Names(node.items().iter().map(|name| Some(name.scalar()?.into())).collect::<Option<_>>()?)
            } else {
                let text = node.as_text().map(Text::as_str);
                Moves::Text(text.filter(|moves| !moves.trim().is_empty() && !is_played_in_reverse(moves))?.into())
            };
            Some(Stated { value, span: node.span })
        };
        Ok(nodes.into_iter().filter_map(stated).collect())
    }
}

/// Detects a SOK reverse solution, which pulls the boxes off their goals. It starts with a jump such as `[rrd]` or
/// `[]`.
fn is_played_in_reverse(moves: &str) -> bool {
    let jump = moves.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']'));
    let is_walk = |steps: &str| steps.chars().all(|step| "lurdLURD0123456789() ".contains(step));
    jump.is_some_and(|(steps, pulls)| is_walk(steps) && (steps.is_empty() || !pulls.trim().is_empty()))
}
