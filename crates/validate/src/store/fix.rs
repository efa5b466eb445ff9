//! `--fix`, which writes proven pars into the level files and changes no other byte.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::sync::Arc;

use pargate_formats::encoding;
use pargate_formats::source_text::Source;
use pargate_gate::checked_level::{CheckedLevel, by_file};
use pargate_gate::verdict::Status;
use pargate_levels::discover::Files;
use pargate_levels::error::FileError;
use pargate_levels::file::File;
use pargate_levels::level::Level;
use pargate_levels::load::LoadedLevels;
use pargate_levels::read::{self, FileContent};

use super::error::StoreError;
use super::write;

/// The new pars for one file, by the [`position`](Level::position) of their levels in it.
pub(crate) type Pars = BTreeMap<usize, u32>;

/// One par that was written.
#[derive(Debug, serde::Serialize)]
pub(crate) struct Fix {
    pub file: String,
    pub id: String,
    pub old: Option<u32>,
    pub new: u32,
}

/// Fixes each file on disk and in `files`, and returns the pars that were written.
///
/// A file that cannot be fixed stays unchanged, and adds an error to `files`.
pub(crate) fn apply(files: &mut Files, levels: &[CheckedLevel], loaded: &LoadedLevels) -> Vec<Fix> {
    let mut by_project = pars_for_projects(levels, loaded);
    let mut by_source: HashMap<_, _> =
        by_file(levels).map(|file_levels| (Arc::as_ptr(&file_levels[0].level.source), file_levels)).collect();
    let mut fixes = Vec::new();
    for file in &mut files.files {
        let file_levels = by_source.remove(&Arc::as_ptr(&file.source)).unwrap_or_default();
        let mut proven: Vec<_> = file_levels.iter().filter_map(|it| Some((&*it.level, it.par_to_write()?))).collect();
        proven.retain(|&(level, par)| level.edit_for(par).is_ok());
        let mut pars = by_project.remove(&Arc::as_ptr(&file.source)).unwrap_or_default();
        pars.extend(proven.iter().map(|&(level, par)| (level.position, par)));
        if pars.is_empty() {
            continue;
        }
        match save(file, &pars) {
            Ok(fixed) => {
                let name = &fixed.source.name;
                let to_fix = |&(level, new): &(&Level, u32)| Fix {
                    file: name.clone(),
                    id: level.id.clone(),
                    old: level.par(),
                    new,
                };
                fixes.extend(proven.iter().map(to_fix));
                *file = fixed;
            }
            Err(error) => files.errors.push(FileError::new(&file.source.path, StoreError::NotFixed(error))),
        }
    }
    fixes
}

/// Returns the pars to write into each LDtk project. A project keeps a copy of the par of every level that it saves in
/// a separate file.
fn pars_for_projects(levels: &[CheckedLevel], loaded: &LoadedLevels) -> HashMap<*const Source, Pars> {
    let mut by_project = HashMap::<_, Pars>::new();
    for checked in levels {
        let level = &checked.level;
        let Some(copy) = loaded.ldtk_copy_for(&level.source.path).map(|copy| &copy.info) else { continue };
        let written = checked.par_to_write().filter(|&par| level.edit_for(par).is_ok());
        // A par that is the shortest length is right even if the level breaks an assertion.
        let is_right = |&par: &u32| checked.status() == Status::Ok || checked.shortest() == Some(par);
        let proven = written.or(level.par().filter(is_right));
        if let Some(par) = proven.filter(|&par| copy.par() != Some(par) && copy.edit_for(par).is_ok()) {
            by_project.entry(Arc::as_ptr(&copy.source)).or_default().insert(copy.position, par);
        }
    }
    by_project
}

/// Writes the pars to disk, and keeps any that another run has written since `original` was read.
fn save(original: &File, pars: &Pars) -> io::Result<File> {
    if original.is_standard_input() {
        return with_pars(original, pars);
    }
    write::update(&original.source.path, |on_disk| {
        let mut pars = pars.clone();
        if on_disk != Some(&original.bytes) {
            let others = on_disk.and_then(|bytes| pars_written_meanwhile(original, &original.with_bytes(bytes.into())));
            let agrees = |others: &Pars| {
                others.iter().all(|(position, their_par)| pars.get(position).is_none_or(|our_par| our_par == their_par))
            };
            let Some(others) = others.filter(agrees) else {
                return Err(io::Error::other("it changed while its levels were being proved"));
            };
            pars.extend(others);
        }
        let fixed = with_pars(original, &pars)?;
        Ok((Some(fixed.bytes.clone()), fixed))
    })
}

/// Returns the pars that another run has written, if they are the only difference between `original` and `current`.
fn pars_written_meanwhile(original: &File, current: &File) -> Option<Pars> {
    let before = read::levels(original).ok()?;
    let now = read::levels(current).ok()?;
    let changed =
        before.fixable_levels().into_iter().zip(now.fixable_levels()).filter(|(before, now)| before.par() != now.par());
    let pars = changed.map(|(_, now)| Some((now.position, now.par()?))).collect::<Option<_>>()?;
    (with_pars(original, &pars).ok()?.bytes == current.bytes).then_some(pars)
}

/// Returns the file with these pars. The result is parsed again, and must differ in nothing but the pars.
pub(crate) fn with_pars(file: &File, pars: &Pars) -> io::Result<File> {
    let (old, saved_as) = encoding::decode(&file.bytes, file.settings.encoding);
    if encoding::encode(&old, saved_as) != file.bytes {
        return Err(io::Error::other("it has bytes that would not be written back the same in its encoding"));
    }
    let content = read::levels(file).map_err(io::Error::other)?;
    let levels = content.fixable_levels();
    let mut edits = Vec::new();
    for (&position, &par) in pars {
        // A level that `keys.ignore` names keeps its position but is not in this list, so a position is not an index.
        let index =
            levels.binary_search_by_key(&position, |level| level.position).map_err(|_| io::ErrorKind::NotFound)?;
        let edit = levels[index].edit_for(par).map_err(io::Error::other)?;
        edits.extend(edit.second_edit.as_deref().into_iter().chain([edit]).map(|edit| (edit, par)));
    }
    edits.sort_by_key(|(edit, _)| edit.span.start());

    // The reader treats a lone CR as LF, so the edits have LF where such a file needs CR.
    let line_feed = if old.contains('\n') || !old.contains('\r') { "\n" } else { "\r" };
    let mut text = String::with_capacity(old.len());
    let mut copied = 0;
    for (edit, par) in edits {
        text += &old[copied..edit.span.start().max(copied)];
        text += &format!("{}{par}{}", edit.before, edit.after).replace('\n', line_feed);
        copied = edit.span.end().max(copied);
    }
    text += &old[copied..];
    let fixed = file.with_bytes(encoding::encode(&text, saved_as));

    let is_as_intended = reads_back(&fixed, &content, pars);
    if is_as_intended {
        Ok(fixed)
    } else {
        Err(io::Error::other("the new pars would change how the rest of it is read"))
    }
}

/// Returns whether `fixed` has the new pars, and is otherwise read exactly as `old` was.
fn reads_back(fixed: &File, old: &FileContent, pars: &Pars) -> bool {
    let Ok(new) = read::levels(fixed) else { return false };
    let intended_pars = old.fixable_levels().into_iter().map(|old| pars.get(&old.position).copied().or(old.par()));
    new.errors.is_empty()
        && new.fixable_levels().into_iter().map(|new| new.par()).eq(intended_pars)
        && new.levels.iter().map(other_facts).eq(old.levels.iter().map(other_facts))
}

/// Returns everything that the gate reads of a level, except its par.
fn other_facts(level: &Level) -> impl PartialEq {
    let solutions: Vec<_> = level.solutions.iter().map(|moves| &moves.value).collect();
    let codes: Vec<_> = level.findings.iter().map(|finding| finding.fault.code()).collect();
    (&level.id, &level.name, level.board().map(|board| board.rows()), level.goal(), solutions, codes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use pargate_levels::config::settings::Settings;
    use pargate_levels::file::Origin;

    /// Fixes the first of two levels in a file that has changed to `meanwhile`, and returns what is then on disk.
    fn fix_after(meanwhile: &str) -> Result<String, String> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("levels.json");
        let as_read = File::new(&path, pack("9", "").into(), Settings::default(), Origin::Named);
        std::fs::write(&path, meanwhile).unwrap();
        let saved = save(&as_read, &Pars::from([(0, 1)]));
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
        let on_disk = std::fs::read_to_string(&path).unwrap();
        if saved.is_ok() { Ok(on_disk) } else { Err(on_disk) }
    }

    fn pack(first_par: &str, second_key: &str) -> String {
        format!(r#"[{{"par": {first_par}, "rows": "_ 1"}}, {{{second_key}"rows": "_ 1 2"}}]"#)
    }

    #[test]
    fn another_runs_fixes_are_kept() {
        assert_eq!(fix_after(&pack("9", r#""par": 2, "#)), Ok(pack("1", r#""par": 2, "#)));
        assert_eq!(fix_after(&pack("1", "")), Ok(pack("1", "")));
    }

    #[test]
    fn a_file_that_changed_in_any_other_way_is_left_alone() {
        for edited in [pack("9", r#""name": "B", "#), pack("9 ", ""), pack("7", ""), "edited".into()] {
            assert_eq!(fix_after(&edited), Err(edited));
        }
    }
}
