//! Looks through a repository for the files that may hold levels.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use pargate_formats::format::Format;
use pargate_formats::paths;
use pargate_levels::config::file::FILE_NAME;
use pargate_levels::config::settings::Settings;
use pargate_levels::file::{File, Origin};
use pargate_levels::{inspect, read};

use super::glossary::Glossary;

/// Boards under such a name are copies, fixtures or illustrations, if the game has others.
const ASIDES: &str = "test tests spec specs __tests__ fixtures e2e doc docs dist build out vendor coverage target min \
    readme license changelog";
/// Of languages whose literals are not read.
const OTHER_SOURCES: &str = "c cc cpp cs dart elm ex go h hpp hs java kt ml nim p8 php rb rs scala swift tscn zig";

pub(super) struct Candidate {
    /// From the repository's folder.
    pub name: String,
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// If not, it has only the shape of levels, and a legend has yet to show that they are.
    pub shows_level: bool,
}

#[derive(Default)]
pub(super) struct Scouted {
    /// Files that are likely to be written alike: those that share a [`glob_for`].
    pub groups: Vec<Vec<Candidate>>,
    /// Those that hold boards and are left out, each with the reason.
    pub left_out: Vec<(String, String)>,
    /// Of all the files that were looked at.
    pub glossary: Glossary,
}

pub(super) fn scout(folder: &Path) -> Scouted {
    let mut scouted = Scouted::default();
    let mut candidates = Vec::new();
    let is_own =
        |entry: &ignore::DirEntry| entry.file_name() != "node_modules" && !entry.path().join(FILE_NAME).exists();
    let mut walk = WalkBuilder::new(folder);
    walk.require_git(false).ignore(false).sort_by_file_name(Ord::cmp).filter_entry(is_own);
    for entry in walk.build() {
        let path = match entry {
            Ok(entry) if entry.path().is_file() => entry.into_path(),
            Ok(_) => continue,
            Err(error) => {
                scouted.left_out.push(("a folder".into(), format!("it cannot be searched: {error}")));
                continue;
            }
        };
        let name = paths::display(path.strip_prefix(folder).unwrap_or(&path));
        let path = path.strip_prefix(".").unwrap_or(&path).to_owned();
        match look_at(&path, &mut scouted.glossary) {
            Ok(Some((bytes, shows_level))) => candidates.push(Candidate { name, path, bytes, shows_level }),
            Ok(None) => {}
            Err(why) => scouted.left_out.push((name, why)),
        }
    }

    let is_aside = |name: &str| {
        name.to_lowercase().split(['/', '.', '_', '-']).any(|word| ASIDES.split_whitespace().any(|it| it == word))
    };
    let has_others = candidates.iter().any(|it| it.shows_level && !is_aside(&it.name));
    scouted.left_out.retain(|(name, _)| !is_aside(name));
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for candidate in candidates {
        if has_others && is_aside(&candidate.name) {
            let why = "it looks like a test, a document or a build".into();
            scouted.left_out.extend(candidate.shows_level.then_some((candidate.name, why)));
            continue;
        }
        groups.entry(glob_for(&candidate.name)).or_default().push(candidate);
    }
    Scouted { groups: groups.into_values().collect(), ..scouted }
}

/// For the files of its kind in its folder. Source files are of one kind only if they are numbered alike.
pub(super) fn glob_for(name: &str) -> String {
    let (folder, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
    let (stem, extension) = file.split_at(file.rfind('.').unwrap_or(file.len()));
    let is_source = matches!(Format::by_extension(Path::new(name)), Some(Format::Source(_)));
    let stems = match stem.find(|it: char| it.is_ascii_digit()) {
        _ if !is_source => "*".into(),
        Some(number) => format!("{}[0-9]*", globset::escape(&stem[..number])),
        None => globset::escape(stem),
    };
    format!("{}{stems}{}", globset::escape(folder), globset::escape(extension))
}

/// Its bytes, and whether it shows a level, if it may hold one. The error is why boards in it cannot be read.
fn look_at(path: &Path, glossary: &mut Glossary) -> Result<Option<(Vec<u8>, bool)>, String> {
    let extension = paths::extension(path);
    let is_other_source = OTHER_SOURCES.split(' ').any(|other| other == extension);
    // Text collections go by many names.
    let may_be_text =
        ["", "dat", "data", "lvl", "lev", "level", "levels", "map", "maps", "skb", "soko"].contains(&&*extension);
    if Format::by_extension(path).is_none() && !is_other_source && !may_be_text {
        return Ok(None);
    }
    let file = match File::open(path, Settings::default(), Origin::Found) {
        Ok(file) => file,
        Err(error) if Format::by_extension(path).is_some() => return Err(error.to_string()),
        Err(_) => return Ok(None),
    };
    glossary.add(&file.source.text);
    if is_other_source {
        let why = "its language is not read: have the game write its levels as JSON";
        return if inspect::shows_board(&file) { Err(why.into()) } else { Ok(None) };
    }
    match read::whole(&file) {
        Ok(content) if !content.is_empty() => Ok(Some((file.bytes, true))),
        Ok(_) => {
            let mut named = file;
            named.origin = Origin::Named;
            Ok((!inspect::raw_levels(&named).is_empty()).then_some((named.bytes, false)))
        }
        Err(_) if inspect::shows_level(&file) => Ok(Some((file.bytes, true))),
        Err(_) => Ok(None),
    }
}
