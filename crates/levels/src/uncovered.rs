//! The last step: runs [`cover`] over the text that is not accounted for, and uses the tree to describe what it finds.

use pargate_formats::format::Format;
use pargate_formats::program::CodeFacts;
use pargate_formats::source_text::Span;
use pargate_formats::string::Text;
use pargate_formats::tree::Node;

use crate::config::keys::Key;
use crate::config::legend::Legend;
use crate::context::{Context, Schema};
use crate::cover::{self, DetectorOptions, Shape, Sighting};
use crate::coverage::{Coverage, SpanSet};
use crate::fields::{self, ANY, Field};
use crate::file::File;
use crate::grid::raw_grid;
use crate::other_languages;
use crate::parse::packed_arrays;
use crate::select::{Selection, recognize};
use crate::unread::UnreadLevel;

/// The most boards to describe in one file. Each description takes a pass over the tree.
const MAX_DESCRIBED: usize = 50;

fn par_key(file: &File) -> &str {
    file.settings.keys.path(Key::Par).and_then(|path| fields::steps(path).last()).unwrap_or("par")
}

/// Returns the options that follow from the file's settings alone.
fn default_options<'a>(file: &'a File, legend: &'a Legend) -> DetectorOptions<'a> {
    let settings = &file.settings;
    let has_custom_rules = settings.rules.is_some();
    DetectorOptions {
        legend,
        allows_borderless: settings.allows_borderless(),
        has_sliding_tiles: false,
        allows_any_pieces: has_custom_rules,
        par_key: has_custom_rules.then(|| par_key(file)),
        collections: &[],
    }
}

/// Returns the span of the first board outside comments, without parsing the file.
pub(crate) fn first_in_unparsed(file: &File) -> Option<Span> {
    let is_text = Format::by_extension(&file.source.path).is_none();
    let legend = if is_text { file.settings.legend.with_sok_letters() } else { file.settings.legend.clone() };
    let first = |covered: &[Span]| {
        cover::uncovered_boards(&file.source.text, covered, default_options(file, &legend)).first().map(|it| it.span)
    };
    // Most files have no board at all, so their comments are only looked for once a board has been seen.
    first(&[]).and_then(|_| first(&Format::comments_without_parsing(&file.source)))
}

/// Whether the text has the keys of a Tiled map. Its tiles may be compressed, in which case `cover` cannot see them.
pub(crate) fn may_be_tiled_map(file: &File) -> bool {
    ["tilewidth", "layer"].iter().all(|key| memchr::memmem::find(file.source.text.as_bytes(), key.as_bytes()).is_some())
}

/// Whether the raw text has a board or a par. A malformed file that has either must be reported, and not skipped.
pub(crate) fn shows_level(file: &File) -> bool {
    let settings = &file.settings;
    let text = &file.source.text;
    let collections = &[Span::new(0..text.len())];
    let options = DetectorOptions {
        par_key: Some(par_key(file)),
        allows_any_pieces: true,
        collections,
        ..default_options(file, &settings.legend)
    };
    // `cover` misses a map whose tiles are compressed, and a list that is cut off after its first row.
    let is_map = ["tilewidth", "intGrid"].iter().any(|key| text.contains(key))
        && (!settings.legend.is_empty() || text.contains("\"par\""));
    is_map
        || text.contains("name=\"par\"")
        || ["\"####", "'####", "####\"", "####'"].iter().any(|row| text.contains(row))
        || !cover::uncovered_boards(text, &[], options).is_empty()
}

/// A parsed file, and what is known of its levels.
pub(crate) struct ParsedFile<'a> {
    pub context: &'a Context<'a>,
    pub format: Format,
    pub root: &'a Node<'a>,
    pub program: &'a CodeFacts<'a>,
    pub selection: &'a Selection<'a>,
    pub has_sliding_tiles: bool,
}

impl ParsedFile<'_> {
    /// Returns the boards that are outside `covered`, each with the reason why it was not read.
    pub fn unread(&self, covered: &SpanSet) -> Vec<(Span, UnreadLevel)> {
        let context = self.context;
        let usual = default_options(context.file, &context.legend);
        let options = DetectorOptions {
            has_sliding_tiles: self.has_sliding_tiles,
            // A data file needs no text search for pars, because its tree shows all of them.
            par_key: usual.par_key.filter(|_| context.is_source()),
            collections: &self.collections(),
            ..usual
        };
        if context.schema == Schema::TileMaps {
            return self.in_map_properties(options);
        }
        let scope = self.selection.scope().map(|nodes| {
            let mut scope = Coverage::new(false);
            nodes.iter().for_each(|node| scope.add(node));
            scope.to_set()
        });
        let is_in_scope = |span| scope.as_ref().is_none_or(|scope| scope.overlaps(span));
        let text = &context.file.source.text;
        let sightings = cover::uncovered_boards_where(text, covered.spans(), options, is_in_scope);
        let boards = sightings.into_iter().map(|sighting| (sighting.span, self.describe(sighting)));
        let has_levels = !self.selection.records.is_empty();
        let arrays = (self.format == Format::Unity)
            .then(|| packed_arrays::unread(text, &context.keys, self.root, covered, has_levels));
        let arrays = arrays.into_iter().flatten().filter(|&(span, _)| is_in_scope(span));
        boards.chain(arrays).take(MAX_DESCRIBED).map(|(span, unread)| (span.start_point(), unread)).collect()
    }

    /// Looks for boards in a map's custom properties. Nothing else needs checking, since the layers are read whole and
    /// the rest of the file is the map editor's own data.
    fn in_map_properties(&self, options: DetectorOptions) -> Vec<(Span, UnreadLevel)> {
        let levels = self.selection.records.iter().filter(|_| !self.context.has_custom_rules());
        let properties = levels.flat_map(|level| fields::members(level.node)).filter(|field| field.key != "layers");
        let has_board = |property: &Field| !cover::uncovered_boards(&property.node.to_json(), &[], options).is_empty();
        let unread = |property: Field| (property.node.span.start_point(), UnreadLevel::InProperty(property.key.into()));
        properties.filter(has_board).take(MAX_DESCRIBED).map(unread).collect()
    }

    /// Returns the spans that were read as text collections: a whole text file, or strings of a source file.
    fn collections(&self) -> Vec<Span> {
        if self.format == Format::Text && !self.context.has_custom_rules() {
            return vec![Span::new(0..self.context.file.source.text.len())];
        }
        let records = self.selection.records.iter().map(|record| record.node);
        records.filter(|node| recognize::collection(self.context, node).is_some()).map(|node| node.span).collect()
    }

    /// Whether one string of a source file has a whole board, and nothing says where its rows end.
    fn lacks_width(&self, string: &Node) -> bool {
        let context = self.context;
        let Some(text) = string.as_text().map(Text::as_str) else { return false };
        let has_size = [Key::Width, Key::Height].into_iter().any(|key| context.keys.constant(key).is_some());
        let is_whole_board = || raw_grid::count_characters([text].into_iter(), &context.legend).is_playable();
        let holder = || self.root.find(&|node| node.children().any(|child| child.address() == string.address()));
        let states_width = |holder| matches!(fields::one(holder, &context.keys, Key::Width), Ok(Some(_)));
        let is_flat = context.is_source() && !text.contains(['\n', '|', '/']) && is_whole_board();
        is_flat && !has_size && !holder().is_some_and(states_width)
    }

    /// Works out why a board was not read, from the call or the value that contains it.
    fn describe(&self, Sighting { span, shape }: Sighting) -> UnreadLevel {
        if let Some(language) = other_languages::name_of(&self.context.file.source.path) {
            return UnreadLevel::NoReader { language, name: self.context.file.name_in_config() };
        }
        if let Some(unread) = UnreadLevel::of_unknown_name(self.program, span) {
            return unread;
        }
        let mut steps = Vec::new();
        let leaf = (self.format != Format::Text).then(|| leaf_at(self.root, span, &mut steps)).flatten();
        let name = steps.first().filter(|name| !name.is_empty()).map(|&name| name.to_owned());
        while steps.pop_if(|last| *last == ANY).is_some() {}
        let path = leaf.map(|_| fields::dotted(&steps));
        let calls = self
            .program
            .calls
            .iter()
            .filter(|call| call.span.range().contains(&span.start()) && !call.callee.is_empty());
        // A board inside a callback, as in `onLoad(() => { ... })`, is not passed to the call around that callback.
        let is_in_callback_of =
            |call: Span| self.program.is_in_function(span.start()) && !self.program.is_in_function(call.start());
        let call = calls.filter(|call| !is_in_callback_of(call.span)).min_by_key(|call| call.span.range().len());
        if let Some(call) = call {
            return UnreadLevel::UndeclaredCall(call.callee.to_string());
        }
        match (shape, path) {
            (Shape::OtherSymbols(symbol), path) => {
                UnreadLevel::OtherSymbols { symbol, path: path.filter(|path| path != ".") }
            }
            _ if self.context.is_source() && leaf.is_none_or(Node::is_computed) => UnreadLevel::Computed { name },
            (_, Some(path)) if leaf.is_some_and(|leaf| self.lacks_width(leaf)) => UnreadLevel::FlatBoard(path),
            (_, Some(path)) if self.format == Format::Slc => UnreadLevel::OutsideLevel(path),
            (_, Some(path)) => {
                let read = if self.selection.records.is_empty() { Vec::new() } else { self.selection.paths.clone() };
                UnreadLevel::Elsewhere { path, read }
            }
            (Shape::SlidingTiles, None) if self.format == Format::Text => UnreadLevel::SlidingTiles,
            (_, None) if self.format == Format::Text => UnreadLevel::Fragment,
            (_, None) => UnreadLevel::OutsideValues(self.format.name()),
        }
    }
}

/// Finds the first scalar that overlaps `span`, and adds the keys that lead to it to `steps`.
fn leaf_at<'a>(node: &'a Node<'a>, span: Span, steps: &mut Vec<&'a str>) -> Option<&'a Node<'a>> {
    if !node.is_container() {
        return (node.span.start() < span.end() && span.start() < node.span.end()).then_some(node);
    }
    fields::children(node).find_map(|child| {
        steps.push(child.key);
        let leaf = leaf_at(child.node, span, steps);
        steps.truncate(steps.len() - usize::from(leaf.is_none()));
        leaf
    })
}
