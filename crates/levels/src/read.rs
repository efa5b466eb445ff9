//! Takes one file through the reader's four steps: parse, select, decode and cover.

use std::collections::HashMap;
use std::path::PathBuf;

use pargate_formats::document::Document;
use pargate_formats::edit::EditError;
use pargate_formats::format::Format;
use pargate_formats::limits::{self, MAX_BYTES};
use pargate_formats::source_text::Span;
use pargate_formats::tree::{Node, Tag};
use pargate_formats::{ldtk, paths};

use crate::collection::embedded;
use crate::config::keys::Key;
use crate::context::{Context, Layout};
use crate::coverage::Coverage;
use crate::decode::{self, Decoded, Decoder, Progress, tile_maps};
use crate::error::FileError;
use crate::file::{File, Origin, is_text};
use crate::fix_error::FixError;
use crate::level::{Level, LevelInfo};
use crate::limits::{Limit, MAX_LEVELS, MAX_SQUARES};
use crate::load_error::LoadError;
use crate::parse;
use crate::parsed::Parsed;
use crate::select::{self, Selection, recognize};
use crate::unread::{UnreadLevel, UnreadLevels};
use crate::{fields, leftovers, own_report, repeats};

/// All that a file holds.
#[derive(Debug)]
pub struct Content<L = Level> {
    pub levels: Vec<L>,
    /// One error for each kind of level that was not read.
    pub errors: Vec<FileError>,
    /// The kinds of those errors.
    pub unread: Vec<UnreadLevel>,
    /// In an LDtk project, what it keeps of each level that is saved in a file of its own.
    pub copies: Vec<LevelCopy>,
    pub(crate) is_map: bool,
}

#[derive(Debug)]
pub struct LevelCopy {
    pub level_file: PathBuf,
    pub info: LevelInfo,
}

impl<L> Default for Content<L> {
    fn default() -> Self {
        Self { levels: Vec::new(), errors: Vec::new(), unread: Vec::new(), copies: Vec::new(), is_map: false }
    }
}

impl<L> Content<L> {
    /// Whether the file plainly holds no level.
    pub fn is_empty(&self) -> bool {
        self.levels.is_empty() && self.errors.is_empty() && self.copies.is_empty()
    }
}

impl Content {
    /// Returns all that has a par, in the order of the file.
    pub fn par_holders(&self) -> Vec<&LevelInfo> {
        let mut holders: Vec<_> =
            self.levels.iter().map(|level| &**level).chain(self.copies.iter().map(|copy| &copy.info)).collect();
        holders.sort_by_key(|info| info.place);
        holders
    }
}

pub fn whole(file: &File) -> Result<Content, FileError> {
    let Content { levels, errors, unread, copies, is_map } = decoded(file, &mut 0)?;
    Ok(Content { levels: levels.into_iter().map(Decoded::build).collect(), errors, unread, copies, is_map })
}

/// Reads the levels without building their boards. Every square that is drawn on the way is added to `squares`.
pub(crate) fn decoded(file: &File, squares: &mut usize) -> Result<Content<Decoded>, FileError> {
    let source = &file.source;
    let is_own_report = || own_report::is_one(&source.text);
    if file.origin != Origin::Named
        && is_own_report()
        && (file.may_hold_any_data() || Format::of(source) != Format::Text)
    {
        return Ok(Content::default());
    }
    if let Some(error) = file.unmarked_utf16() {
        return if file.must_hold_levels() || is_text(&file.bytes) && leftovers::shows_level(&file.without_nuls()) {
            Err(error)
        } else {
            Ok(Content::default())
        };
    }
    if file.bytes.len() > MAX_BYTES {
        return oversized(file);
    }
    if file.origin == Origin::Scanned {
        return Ok(scanned(file));
    }
    let mut content = match steps(file, squares) {
        Err(_) if file.may_hold_any_data() && !leftovers::shows_level(file) => Content::default(),
        content => content?,
    };
    if content.levels.is_empty() && is_own_report() {
        content = Content::default();
    }
    file.check_stated_encoding(content.is_empty())?;
    if content.is_empty() && file.must_hold_levels() {
        return Err(FileError::new(
            &source.path,
            if file.is_listed { LoadError::NoneListed } else { LoadError::NoLevelInFile },
        ));
    }
    Ok(content)
}

/// A file of other data may be of any size, but all of it has to be searched for boards.
fn oversized(file: &File) -> Result<Content<Decoded>, FileError> {
    let has_board = |part: &File| leftovers::first_in_unparsed(part).is_some() && is_text(&part.bytes);
    if !file.may_hold_any_data()
        || has_board(file)
        || file.later_parts().any(|part| part.as_ref().map_or(true, has_board))
    {
        return Err(over_limit(file, limits::Limit::Bytes.into()));
    }
    Ok(Content::default())
}

/// A file that is only scanned gives no levels, but one error if it has any.
fn scanned(file: &File) -> Content<Decoded> {
    let has_reader = Format::by_extension(&file.source.path).is_some();
    // A parser knows the file's comments better, and what `keys.ignore` names in it.
    let unparsed = leftovers::first_in_unparsed(file).filter(|_| is_text(&file.bytes));
    let first = unparsed.and_then(|unparsed| match has_reader.then(|| steps(file, &mut 0)) {
        Some(Ok(content)) => first_place(&content),
        _ => Some(unparsed.head()),
    });
    let in_map = || {
        let content = leftovers::may_be_tiled_map(file).then(|| steps(file, &mut 0))?.ok().filter(|it| it.is_map)?;
        first_place(&content)
    };
    let mut unread = UnreadLevels::default();
    if let Some(at) = first.or_else(in_map) {
        let name = file.name_in_config();
        unread.add(at, UnreadLevel::FileNotRead { name, files: file.files_with_it(), has_reader });
    }
    Content { unread: unread.kinds(), errors: unread.into_errors(&file.source), ..Content::default() }
}

fn first_place(content: &Content<Decoded>) -> Option<Span> {
    content.levels.first().map(|level| level.info.at).or(content.errors.first().and_then(FileError::span))
}

fn steps(file: &File, squares: &mut usize) -> Result<Content<Decoded>, FileError> {
    let format = if file.is_listed { Format::Json } else { Format::of(&file.source) };
    let Parsed { mut document, layout, unread } = parse::file(file, format)?;
    let context = Context::new(file, layout);
    let mut spared = Coverage::new(false);
    spared.extend(std::mem::take(&mut document.comments));
    select::ignored::take_out(&context, &mut document, &mut spared);
    if context.is_source() && !context.has_own_rules() {
        decode::name_squares(&mut document.root);
    }
    if layout == Layout::TileMaps && file.origin != Origin::Named && !shows_map_level(&context, &document.root) {
        return Ok(Content::default());
    }
    let selection = select::records(&context, &document.root)?;

    let progress = Progress { squares: 0, read: Coverage::new(context.is_source()) };
    let mut reading = Reading { file, content: Content::default(), unread: Vec::new(), places: 0, progress, spared };
    let decoding = reading.decode(&context, &document, &selection);
    *squares += reading.progress.squares;
    decoding?;
    // A word in a table of numbers is no sign of a level, unless the table has a piece.
    let is_piece = |cell: &Node| {
        matches!(cell.scalar().and_then(|symbol| context.legend.tile(symbol)), Some('@' | '+' | '$' | '*'))
    };
    let is_other_data =
        layout == Layout::Grids && selection.records.is_empty() && document.root.find(&is_piece).is_none();
    reading.refuse_all(unread.into_iter().filter(|_| !is_other_data));
    reading.cover(&context, format, &document, &selection);
    Ok(Content { is_map: layout == Layout::TileMaps, ..reading.finish() })
}

fn over_limit(file: &File, limit: Limit) -> FileError {
    FileError::new(&file.source.path, LoadError::OverLimit(limit))
}

/// A game has other maps too, such as a title screen's, which have neither pieces nor a par.
fn shows_map_level(context: &Context, root: &Node) -> bool {
    let is_level = |level: &Node| {
        let has_key = fields::has(level, &context.keys, Key::Par) || level.get(ldtk::LEVEL_FILE).is_some();
        context.has_own_rules() || has_key || tile_maps::shows_level(context, level)
    };
    root.items_of("levels").iter().any(is_level)
}

/// The state of one file's reading. A source file may have whole collections in its strings, which add to it.
struct Reading<'f> {
    file: &'f File,
    content: Content<Decoded>,
    unread: Vec<(Span, UnreadLevel)>,
    /// How many levels have come so far. One that is unread or ignored keeps its place.
    places: usize,
    progress: Progress,
    /// The text that was not decoded, and needs no further error: comments, ignored values and unread levels.
    spared: Coverage,
}

impl Reading<'_> {
    fn decode(&mut self, context: &Context, document: &Document, selection: &Selection) -> Result<(), FileError> {
        if self.places + selection.records.len() > MAX_LEVELS {
            return Err(over_limit(self.file, Limit::Levels));
        }
        let decoder = Decoder::new(context, &document.root, &selection.records, &*document.editor);
        for (index, record) in selection.records.iter().enumerate() {
            let node = record.node;
            if let Some(level_file) =
                node.get(ldtk::LEVEL_FILE).and_then(Node::scalar).filter(|_| context.layout == Layout::TileMaps)
            {
                let mut info = decoder.identity(index, self.places);
                decoder.add_par(node, &mut info, &mut self.progress);
                self.add_copy(info, level_file);
            } else if self.decode_collection(context, node)? {
                continue;
            } else if node.tag != Tag::Ignored {
                match decoder.level(index, self.places, &mut self.progress) {
                    Ok(level) => self.content.levels.push(level),
                    Err((at, unread)) => self.refuse(node, at, unread),
                }
            }
            self.places += 1;
            if self.progress.squares > MAX_SQUARES {
                return Err(over_limit(self.file, Limit::Squares));
            }
        }
        Ok(())
    }

    /// Returns whether the record is a string that holds a text collection.
    fn decode_collection(&mut self, context: &Context, record: &Node) -> Result<bool, FileError> {
        let Some(string) = recognize::collection_of_record(context, record) else { return Ok(false) };
        let parsed = embedded::parse(string, &self.file.settings).map_err(|limit| over_limit(self.file, limit))?;
        let context = Context::new(self.file, parsed.layout);
        let before = self.places;
        self.decode(&context, &parsed.document, &select::records(&context, &parsed.document.root)?)?;
        self.spared.extend(parsed.document.comments);
        self.refuse_all(parsed.unread);
        Ok(self.places > before)
    }

    fn add_copy(&mut self, info: LevelInfo, level_file: &str) {
        match self.file.ldtk_definitions {
            Some(_) => self
                .content
                .copies
                .push(LevelCopy { level_file: paths::folder(&self.file.source.path).join(level_file), info }),
            None => self.unread.push((info.at, UnreadLevel::InOwnFile)),
        }
    }

    fn refuse(&mut self, node: &Node, at: Span, unread: UnreadLevel) {
        self.spared.add(node);
        self.unread.push((at, unread));
    }

    fn refuse_all(&mut self, unread: impl IntoIterator<Item = (Span, UnreadLevel)>) {
        for (span, unread) in unread {
            self.spared.add_span(span);
            self.unread.push((if span.range().len() > 80 { span.head() } else { span }, unread));
        }
    }

    /// Looks at all that was not decoded: first at the tree and the statements, and then at the raw text.
    fn cover(
        &mut self,
        context: &Context,
        format: Format,
        Document { root, program, .. }: &Document,
        selection: &Selection,
    ) {
        let read = self.progress.read.to_set();
        for (node, unread) in select::unselected::find(context, root, program, selection, &read) {
            self.refuse(node, node.span.head(), unread);
        }
        let spared = self.spared.to_set();
        let writes = select::writes::find(context, root, program, selection, &read);
        for (statement, unread) in writes.into_iter().filter(|(statement, _)| !spared.contains(*statement)) {
            self.spared.add_span(statement);
            self.unread.push((statement.head(), unread));
        }
        self.spared.extend(read.spans().iter().copied());
        let has_tile_levels = self.content.levels.iter().any(Decoded::is_tiles);
        let parts = leftovers::Parts { context, format, root, program, selection, has_tile_levels };
        self.unread.extend(parts.unread(&self.spared.to_set()));
    }

    fn finish(mut self) -> Content<Decoded> {
        let mut unread = UnreadLevels::default();
        self.unread.into_iter().for_each(|(at, kind)| unread.add(at, kind));
        let mut infos: Vec<_> = self.content.levels.iter_mut().map(|level| &mut level.info).collect();
        withhold_edits(&mut infos, !unread.is_empty());
        repeats::flag_ids(&mut infos);
        Content { unread: unread.kinds(), errors: unread.into_errors(&self.file.source), ..self.content }
    }
}

/// `--fix` writes nothing into a file with an unread level, and no number that two levels share.
fn withhold_edits(levels: &mut [&mut LevelInfo], has_unread_level: bool) {
    let mut sharers = HashMap::<_, usize>::new();
    for par in levels.iter().filter_map(|level| level.par_edit.as_ref().ok()) {
        *sharers.entry(par.edit.span).or_default() += 1;
    }
    for level in levels {
        if has_unread_level {
            level.par_edit = Err(FixError::FileHasUnreadLevel);
        } else if level.par_edit.as_ref().is_ok_and(|par| sharers[&par.edit.span] > 1) {
            level.par_edit = Err(EditError::Shared.into());
        }
    }
}
