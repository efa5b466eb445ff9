//! `--fix`: writes proven pars into the files, and changes no other byte.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::sync::Arc;

use pargate_formats::encoding;
use pargate_formats::source_text::Source;
use pargate_levels::discover::Files;
use pargate_levels::error::FileError;
use pargate_levels::file::File;
use pargate_levels::level::Level;
use pargate_levels::load::Loaded;
use pargate_levels::read::{self, Content};

use super::failure::Failure;
use super::write;
use crate::gate::verdict::{self, Checked, Status};

/// New pars, by the place of their levels in one file.
pub(crate) type Pars = BTreeMap<usize, u32>;

/// One par that was written.
#[derive(Debug, serde::Serialize)]
pub(crate) struct Fix {
    pub file: String,
    pub id: String,
    pub old: Option<u32>,
    pub new: u32,
}

/// Mends each file on disk and in `files`. One that cannot be mended stays whole, and adds an error.
pub(crate) fn mend(files: &mut Files, levels: &[Checked], loaded: &Loaded) -> Vec<Fix> {
    let mut by_project = pars_for_projects(levels, loaded);
    let mut by_source: HashMap<_, _> =
        verdict::by_file(levels).map(|own| (Arc::as_ptr(&own[0].level.source), own)).collect();
    let mut mends = Vec::new();
    for file in &mut files.files {
        let own = by_source.remove(&Arc::as_ptr(&file.source)).unwrap_or_default();
        let mut proven: Vec<_> = own.iter().filter_map(|it| Some((&it.level, it.par_to_write()?))).collect();
        proven.retain(|&(level, par)| level.edit_for(par).is_ok());
        let mut pars = by_project.remove(&Arc::as_ptr(&file.source)).unwrap_or_default();
        pars.extend(proven.iter().map(|&(level, par)| (level.place, par)));
        if pars.is_empty() {
            continue;
        }
        match save(file, &pars) {
            Ok(mended) => {
                let name = &mended.source.name;
                let mend = |&(level, new): &(&Level, u32)| Fix {
                    file: name.clone(),
                    id: level.id.clone(),
                    old: level.par(),
                    new,
                };
                mends.extend(proven.iter().map(mend));
                *file = mended;
            }
            Err(error) => files.errors.push(FileError::new(&file.source.path, Failure::NotMended(error))),
        }
    }
    mends
}

/// An LDtk project keeps a copy of the par of each level that it saves separately. Returns the copies to change.
fn pars_for_projects(levels: &[Checked], loaded: &Loaded) -> HashMap<*const Source, Pars> {
    let mut by_project = HashMap::<_, Pars>::new();
    for checked in levels {
        let level = &checked.level;
        let Some(copy) = loaded.copy_for(&level.source.path).map(|copy| &copy.info) else { continue };
        let written = checked.par_to_write().filter(|&par| level.edit_for(par).is_ok());
        let proven = written.or(level.par().filter(|_| checked.verdict.status() == Status::Ok));
        if let Some(par) = proven.filter(|&par| copy.par() != Some(par) && copy.edit_for(par).is_ok()) {
            by_project.entry(Arc::as_ptr(&copy.source)).or_default().insert(copy.place, par);
        }
    }
    by_project
}

fn save(original: &File, pars: &Pars) -> io::Result<File> {
    if original.is_standard_input() {
        return with_pars(original, pars);
    }
    write::update(&original.source.path, |on_disk| {
        let mut pars = pars.clone();
        if on_disk != Some(&original.bytes) {
            let others = on_disk.and_then(|bytes| mended_meanwhile(original, &original.with_bytes(bytes.into())));
            let agrees = |others: &Pars| others.iter().all(|(place, par)| pars.get(place).is_none_or(|own| own == par));
            let Some(others) = others.filter(agrees) else {
                return Err(io::Error::other("it changed while its levels were being proved"));
            };
            pars.extend(others);
        }
        let mended = with_pars(original, &pars)?;
        Ok((Some(mended.bytes.clone()), mended))
    })
}

/// The pars that another run has written, if nothing else tells `current` from `original`.
fn mended_meanwhile(original: &File, current: &File) -> Option<Pars> {
    let before = read::whole(original).ok()?;
    let now = read::whole(current).ok()?;
    let changed =
        before.par_holders().into_iter().zip(now.par_holders()).filter(|(before, now)| before.par() != now.par());
    let pars = changed.map(|(_, now)| Some((now.place, now.par()?))).collect::<Option<_>>()?;
    (with_pars(original, &pars).ok()?.bytes == current.bytes).then_some(pars)
}

/// The file with these pars. It is read back, and must hold the same but for them.
pub(crate) fn with_pars(file: &File, pars: &Pars) -> io::Result<File> {
    let (old, saved) = encoding::decode(&file.bytes, file.settings.encoding);
    if encoding::encode(&old, saved) != file.bytes {
        return Err(io::Error::other("it has bytes that would not be written back the same in its encoding"));
    }
    let content = read::whole(file).map_err(io::Error::other)?;
    let levels = content.par_holders();
    let mut edits = Vec::new();
    for (&place, &par) in pars {
        // A level that `keys.ignore` names keeps its place, and is not among these.
        let index = levels.binary_search_by_key(&place, |level| level.place).map_err(|_| io::ErrorKind::NotFound)?;
        let edit = levels[index].edit_for(par).map_err(io::Error::other)?;
        edits.extend(edit.twin.as_deref().into_iter().chain([edit]).map(|edit| (edit, par)));
    }
    edits.sort_by_key(|(edit, _)| edit.span.start());

    // The edits were made from text in which a lone CR reads as LF.
    let line_feed = if old.contains('\n') || !old.contains('\r') { "\n" } else { "\r" };
    let mut text = String::with_capacity(old.len());
    let mut copied = 0;
    for (edit, par) in edits {
        text += &old[copied..edit.span.start().max(copied)];
        text += &format!("{}{par}{}", edit.before, edit.after).replace('\n', line_feed);
        copied = edit.span.end().max(copied);
    }
    text += &old[copied..];
    let mended = file.with_bytes(encoding::encode(&text, saved));

    let is_as_meant = reads_back(&mended, &content, pars);
    if is_as_meant { Ok(mended) } else { Err(io::Error::other("the new pars would change how the rest of it is read")) }
}

fn reads_back(mended: &File, old: &Content, pars: &Pars) -> bool {
    let Ok(new) = read::whole(mended) else { return false };
    let meant_pars = old.par_holders().into_iter().map(|old| pars.get(&old.place).copied().or(old.par()));
    new.errors.is_empty()
        && new.par_holders().into_iter().map(|new| new.par()).eq(meant_pars)
        && new.levels.iter().map(other_facts).eq(old.levels.iter().map(other_facts))
}

/// All that the gate reads of a level, apart from its par.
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

    /// What is on disk after the first of two levels is mended, in a file that became `meanwhile`.
    fn mend_after(meanwhile: &str) -> Result<String, String> {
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
    fn another_runs_mends_are_kept() {
        assert_eq!(mend_after(&pack("9", r#""par": 2, "#)), Ok(pack("1", r#""par": 2, "#)));
        assert_eq!(mend_after(&pack("1", "")), Ok(pack("1", "")));
    }

    #[test]
    fn a_file_that_changed_in_any_other_way_is_left_alone() {
        for edited in [pack("9", r#""name": "B", "#), pack("9 ", ""), pack("7", ""), "edited".into()] {
            assert_eq!(mend_after(&edited), Err(edited));
        }
    }
}
