//! Takes one file through the parse, select, decode and cover steps.

use std::collections::HashMap;
use std::path::PathBuf;

use pargate_formats::document::Document;
use pargate_formats::edit::EditError;
use pargate_formats::format::Format;
use pargate_formats::limits::{self, MAX_BYTES};
use pargate_formats::source_text::Span;
use pargate_formats::tree::{Node, Tag};
use pargate_formats::{ldtk, paths};

use crate::config::keys::Key;
use crate::context::{Context, Schema};
use crate::coverage::Coverage;
use crate::decode::{self, Decoded, Decoder, Progress, tile_maps};
use crate::error::FileError;
use crate::file::{File, Origin, is_text};
use crate::finding::{Fault, Finding};
use crate::fix_error::FixError;
use crate::level::{Level, LevelInfo};
use crate::limits::{Limit, MAX_LEVELS, MAX_SQUARES};
use crate::load_error::LoadError;
use crate::parse;
use crate::parse::collection::embedded;
use crate::parse::parsed::Parsed;
use crate::select::{self, Selection, recognize};
use crate::unread::{UnreadLevel, UnreadLevels};
use crate::{duplicates, fields, layer_legends, other_languages, own_report, uncovered};

/// The result of reading one file. `L` is the type of a level, which differs inside this crate until boards are built.
#[derive(Debug)]
pub struct FileContent<L = Level> {
    /// The levels, in the order of the file.
    pub levels: Vec<L>,
    /// One `unread-level` error for each distinct reason why something was not read.
    pub errors: Vec<FileError>,
    /// The reasons behind `errors`, not necessarily in the same order.
    pub unread: Vec<UnreadLevel>,
    /// The copies that an LDtk project keeps of its separately saved levels.
    pub(crate) copies: Vec<LevelCopy>,
    /// Whether the file is a Tiled or LDtk map.
    pub(crate) is_map: bool,
}

/// What an LDtk project records about a level that it saves in a separate file.
#[derive(Debug)]
pub struct LevelCopy {
    pub(crate) level_file: PathBuf,
    /// The level's id and par, as the project has them.
    pub info: LevelInfo,
}

impl<L> Default for FileContent<L> {
    fn default() -> Self {
        Self { levels: Vec::new(), errors: Vec::new(), unread: Vec::new(), copies: Vec::new(), is_map: false }
    }
}

impl<L> FileContent<L> {
    /// Whether the file clearly holds no level.
    pub fn is_empty(&self) -> bool {
        self.levels.is_empty() && self.errors.is_empty() && self.copies.is_empty()
    }
}

impl FileContent {
    /// Returns everything that `--fix` could write a par to, levels and LDtk copies alike, in the order of the file.
    pub fn fixable_levels(&self) -> Vec<&LevelInfo> {
        let mut holders: Vec<_> =
            self.levels.iter().map(|level| &**level).chain(self.copies.iter().map(|copy| &copy.info)).collect();
        holders.sort_by_key(|info| info.position);
        holders
    }
}

/// Reads the levels in a file and builds their boards.
///
/// An error means that the whole file is unusable. A problem with a single level becomes one of that level's findings,
/// or one of [`FileContent::errors`].
pub fn levels(file: &File) -> Result<FileContent, FileError> {
    let FileContent { levels, errors, unread, copies, is_map } = decoded(file, &mut 0)?;
    Ok(FileContent { levels: levels.into_iter().map(Decoded::build).collect(), errors, unread, copies, is_map })
}

/// Reads the levels without building their boards, and adds the number of squares that were decoded to `squares`.
pub(crate) fn decoded(file: &File, squares: &mut usize) -> Result<FileContent<Decoded>, FileError> {
    let source = &file.source;
    let is_own_report = || own_report::is_report(&source.text);
    if file.origin != Origin::Named && is_own_report() && (file.may_hold_any_data() || file.format() != Format::Text) {
        return Ok(FileContent::default());
    }
    if let Some(error) = file.unmarked_utf16() {
        return if file.must_hold_levels() || is_text(&file.bytes) && uncovered::shows_level(&file.without_nuls()) {
            Err(error)
        } else {
            Ok(FileContent::default())
        };
    }
    if file.bytes.len() > MAX_BYTES {
        return check_oversized(file);
    }
    if file.origin == Origin::Scanned {
        return Ok(check_scanned(file));
    }
    let mut content = match run_steps(file, squares) {
        Err(_) if file.may_hold_any_data() && !uncovered::shows_level(file) => FileContent::default(),
        content => content?,
    };
    if content.levels.is_empty() && is_own_report() {
        content = FileContent::default();
    }
    file.check_stated_encoding(content.is_empty())?;
    if content.is_empty() && file.must_hold_levels() {
        let error = if file.source.is_generated {
            LoadError::NoneListed
        } else {
            LoadError::no_level_in(&source.path, &file.settings)
        };
        return Err(FileError::new(&source.path, error));
    }
    Ok(content)
}

/// Handles a file over the size limit. It is skipped only if it may be unrelated data and none of it contains a board.
fn check_oversized(file: &File) -> Result<FileContent<Decoded>, FileError> {
    let has_board = |part: &File| uncovered::first_in_unparsed(part).is_some() && is_text(&part.bytes);
    if !file.may_hold_any_data()
        || has_board(file)
        || file.later_chunks().any(|part| part.as_ref().map_or(true, has_board))
    {
        return Err(over_limit(file, limits::FormatLimit::Bytes.into()));
    }
    Ok(FileContent::default())
}

/// Checks a file that is only scanned. The result has no levels, and has one error if the file contains any.
fn check_scanned(file: &File) -> FileContent<Decoded> {
    let has_parser = Format::by_extension(&file.source.path).is_some();
    // The text search is cheap, so it runs first. A parser then confirms the result where there is one, because it
    // knows the file's comments exactly and can apply `keys.ignore`.
    let unparsed = uncovered::first_in_unparsed(file).filter(|_| is_text(&file.bytes));
    let first = unparsed.and_then(|unparsed| match has_parser.then(|| run_steps(file, &mut 0)) {
        Some(Ok(content)) => first_span(&content),
        _ => Some(unparsed.start_point()),
    });
    let in_map = || {
        let content =
            uncovered::may_be_tiled_map(file).then(|| run_steps(file, &mut 0))?.ok().filter(|it| it.is_map)?;
        first_span(&content)
    };
    let mut unread = UnreadLevels::default();
    if let Some(at) = first.or_else(in_map) {
        let name = file.name_in_config();
        let reason = match other_languages::name_of(&file.source.path) {
            Some(language) => UnreadLevel::NoReader { language, name },
            None => UnreadLevel::FileNotRead { name, files: file.files_setting_with_this(), has_parser },
        };
        unread.add(at, reason);
    }
    FileContent { unread: unread.kinds(), errors: unread.into_errors(file), ..FileContent::default() }
}

fn first_span(content: &FileContent<Decoded>) -> Option<Span> {
    content.levels.first().map(|level| level.info.at).or(content.errors.first().and_then(FileError::span))
}

/// Runs the parse, select, decode and cover steps.
fn run_steps(file: &File, squares: &mut usize) -> Result<FileContent<Decoded>, FileError> {
    let format = file.format();
    let Parsed { mut document, schema, unread } = parse::file(file, format)?;
    let context = Context::new(file, schema);
    let mut exempt = Coverage::new(false);
    exempt.extend(std::mem::take(&mut document.comments));
    select::ignored::remove_ignored(&context, &mut document, &mut exempt);
    if context.is_source() && !context.has_custom_rules() {
        decode::name_unresolved_squares(&mut document.root);
    }
    if schema == Schema::TileMaps && file.origin != Origin::Named && !shows_map_level(&context, &document.root) {
        return Ok(FileContent::default());
    }
    let selection = select::records(&context, &document.root)?;
    if file.origin == Origin::Named || file.origin == Origin::Found && !selection.records.is_empty() {
        let errors = layer_legends::check(&context, &document.root);
        if !errors.is_empty() {
            return Ok(FileContent { errors, ..FileContent::default() });
        }
    }
    let progress = Progress { squares: 0, read: Coverage::new(context.is_source()) };
    let mut reader =
        FileReader { file, content: FileContent::default(), unread: Vec::new(), next_position: 0, progress, exempt };
    let decoding = reader.decode(&context, &document, &selection);
    *squares += reader.progress.squares;
    decoding?;
    // A stray word in a CSV table of numbers is reported only if the table has a level or a piece.
    let is_piece = |cell: &Node| {
        matches!(cell.scalar().and_then(|symbol| context.legend.tile(symbol)), Some('@' | '+' | '$' | '*'))
    };
    let is_other_data =
        schema == Schema::CsvGrids && selection.records.is_empty() && document.root.find(&is_piece).is_none();
    reader.add_all_unread(unread.into_iter().filter(|_| !is_other_data));
    reader.cover(&context, format, &document, &selection);
    Ok(FileContent { is_map: schema == Schema::TileMaps, ..reader.finish() })
}

/// Detects a board of a language without a reader whose rows have the language's quotes or brackets in them. Such a
/// file is read as text, which is right only for a board on lines of its own.
fn code_read_as_rows(file: &File, level: &Decoded) -> Option<UnreadLevel> {
    let is_syntax = |symbol: &String| symbol.contains(|character| "\"'`,;\\[]{}()=".contains(character));
    let has_syntax = |finding: &Finding| matches!(&finding.fault, Fault::UnknownTiles { symbols, .. } if symbols.iter().any(is_syntax));
    let language =
        level.info.findings.iter().any(has_syntax).then(|| other_languages::name_of(&file.source.path))??;
    Some(UnreadLevel::NoReader { language, name: file.name_in_config() })
}

fn over_limit(file: &File, limit: Limit) -> FileError {
    FileError::new(&file.source.path, LoadError::OverLimit(limit))
}

/// Whether a map file has a level. Games also have other maps, such as a title screen, with no pieces and no par.
fn shows_map_level(context: &Context, root: &Node) -> bool {
    let is_level = |level: &Node| {
        let has_key = fields::has(level, &context.keys, Key::Par) || level.get(ldtk::LEVEL_FILE).is_some();
        context.has_custom_rules() || has_key || tile_maps::shows_level(context, level)
    };
    root.items_of("levels").iter().any(is_level)
}

/// The state of reading one file. Text collections inside a source file's strings are added to the same state.
struct FileReader<'f> {
    file: &'f File,
    content: FileContent<Decoded>,
    unread: Vec<(Span, UnreadLevel)>,
    /// The position of the next level. Unread and ignored levels keep their positions, so that later ids are stable.
    next_position: usize,
    progress: Progress,
    /// The text that was not decoded and needs no further error: comments, ignored values and unread levels that are
    /// already reported.
    exempt: Coverage,
}

impl FileReader<'_> {
    fn decode(&mut self, context: &Context, document: &Document, selection: &Selection) -> Result<(), FileError> {
        if self.next_position + selection.records.len() > MAX_LEVELS {
            return Err(over_limit(self.file, Limit::Levels));
        }
        let decoder = Decoder::new(context, &document.root, &selection.records, &*document.editor);
        for (index, record) in selection.records.iter().enumerate() {
            let node = record.node;
            let level_file = node.get(ldtk::LEVEL_FILE).and_then(Node::scalar);
            if let Some(level_file) = level_file.filter(|_| context.schema == Schema::TileMaps) {
                let mut info = decoder.identity(index, self.next_position);
                decoder.add_par(node, &mut info, &mut self.progress);
                self.add_copy(info, level_file);
            } else if self.decode_collection(context, node)? {
                continue;
            } else if node.tag != Tag::Ignored {
                match decoder.level(index, self.next_position, &mut self.progress) {
                    Ok(level) => match code_read_as_rows(self.file, &level) {
                        Some(unread) => self.add_unread(node, level.info.at, unread),
                        None => self.content.levels.push(level),
                    },
                    Err((at, unread)) => self.add_unread(node, at, unread),
                }
            }
            self.next_position += 1;
            if self.progress.squares > MAX_SQUARES {
                return Err(over_limit(self.file, Limit::Squares));
            }
        }
        Ok(())
    }

    /// Decodes a record that is a string with a text collection in it. Returns whether it had any levels.
    fn decode_collection(&mut self, context: &Context, record: &Node) -> Result<bool, FileError> {
        let Some(string) = recognize::collection_of_record(context, record) else { return Ok(false) };
        let parsed = embedded::parse(string, &self.file.settings).map_err(|limit| over_limit(self.file, limit))?;
        let context = Context::new(self.file, parsed.schema);
        let before = self.next_position;
        self.decode(&context, &parsed.document, &select::records(&context, &parsed.document.root)?)?;
        self.exempt.extend(parsed.document.comments);
        self.add_all_unread(parsed.unread);
        Ok(self.next_position > before)
    }

    fn add_copy(&mut self, info: LevelInfo, level_file: &str) {
        if self.file.ldtk_definitions.is_some() {
            let level_file = paths::folder(&self.file.source.path).join(level_file);
            self.content.copies.push(LevelCopy { level_file, info });
        } else {
            self.unread.push((info.at, UnreadLevel::InOwnFile));
        }
    }

    fn add_unread(&mut self, node: &Node, at: Span, unread: UnreadLevel) {
        self.exempt.add(node);
        self.unread.push((at, unread));
    }

    fn add_all_unread(&mut self, unread: impl IntoIterator<Item = (Span, UnreadLevel)>) {
        /// A longer span is reported at its start.
        const MAX_HIGHLIGHTED: usize = 80;
        for (span, unread) in unread {
            self.exempt.add_span(span);
            self.unread.push((if span.range().len() > MAX_HIGHLIGHTED { span.start_point() } else { span }, unread));
        }
    }

    /// Looks for levels in everything that was not decoded: in the tree, then in the statements, and then in the raw
    /// text.
    fn cover(
        &mut self,
        context: &Context,
        format: Format,
        Document { root, program, .. }: &Document,
        selection: &Selection,
    ) {
        let read = self.progress.read.to_set();
        self.unread = self.unread.drain(..).map(|(at, unread)| (at, unread.explained(program, at))).collect();
        for (node, unread) in select::unselected::find(context, root, program, selection, &read) {
            self.add_unread(node, node.span.start_point(), unread.explained(program, node.span));
        }
        let exempt = self.exempt.to_set();
        let writes = select::writes::find(context, root, program, selection, &read);
        for (statement, unread) in writes.into_iter().filter(|(statement, _)| !exempt.contains(*statement)) {
            self.exempt.add_span(statement);
            self.unread.push((statement.start_point(), unread));
        }
        self.exempt.extend(read.spans().iter().copied());
        let has_sliding_tiles = self.content.levels.iter().any(Decoded::is_sliding_tiles);
        let parsed = uncovered::ParsedFile { context, format, root, program, selection, has_sliding_tiles };
        self.unread.extend(parsed.unread(&self.exempt.to_set()));
    }

    fn finish(mut self) -> FileContent<Decoded> {
        let mut unread = UnreadLevels::default();
        self.unread.into_iter().for_each(|(at, kind)| unread.add(at, kind));
        let mut infos: Vec<_> = self.content.levels.iter_mut().map(|level| &mut level.info).collect();
        disable_unsafe_edits(&mut infos, !unread.is_empty());
        duplicates::flag_ids(&mut infos);
        FileContent { unread: unread.kinds(), errors: unread.into_errors(self.file), ..self.content }
    }
}

/// Disables `--fix` for every level of a file that has an unread level, and for any par that several levels share.
fn disable_unsafe_edits(levels: &mut [&mut LevelInfo], has_unread_level: bool) {
    let mut levels_per_span = HashMap::<_, usize>::new();
    for par in levels.iter().filter_map(|level| level.par_edit.as_ref().ok()) {
        *levels_per_span.entry(par.edit.span).or_default() += 1;
    }
    for level in levels {
        if has_unread_level {
            level.par_edit = Err(FixError::FileHasUnreadLevel);
        } else if level.par_edit.as_ref().is_ok_and(|par| levels_per_span[&par.edit.span] > 1) {
            level.par_edit = Err(EditError::Shared.into());
        }
    }
}
