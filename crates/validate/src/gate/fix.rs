//! `--fix`: writes proven pars into the files.

use super::{Checked, Status, policy};
use crate::input::{Choices, FileError, Files, Level, edit};

/// One par that was written.
#[derive(Debug, serde::Serialize)]
pub(crate) struct Mend {
    pub file: String,
    pub id: String,
    pub old: Option<u32>,
    pub new: u32,
}

/// Mends each file on disk and in `files`. One that cannot be mended stays whole, and adds an error.
pub(crate) fn mend(files: &mut Files, flags: &Choices, levels: &[Checked]) -> Vec<Mend> {
    let mut mends = Vec::new();
    for own in levels.chunk_by(|one, other| one.level.source.name == other.level.source.name) {
        let wrong = own.iter().filter(|it| matches!(it.verdict.status, Status::ParMismatch | Status::MissingPar));
        let pars: Vec<_> =
            wrong.filter_map(|it| Some((&it.level, it.level.par_slot.as_ref().ok()?, it.verdict.shortest?))).collect();
        let name = &own[0].level.source.name;
        let Some(file) = files.files.iter_mut().find(|file| file.source.name == *name).filter(|_| !pars.is_empty())
        else {
            continue;
        };
        let saved = edit::with_pars(file, flags, &pars).and_then(|mended| {
            if file.is_standard_input() { Ok(mended) } else { edit::save(file, &mended).map(|()| mended) }
        });
        match saved {
            Ok(mended) => {
                *file = mended;
                mends.extend(pars.iter().map(|&(level, _, new)| Mend {
                    file: name.clone(),
                    id: level.id.clone(),
                    old: level.par(),
                    new,
                }));
            }
            Err(error) => files.errors.push(FileError::new(name, format!("`--fix` left it unchanged: {error}"))),
        }
    }
    mends
}

/// The verdicts on the same levels as read from the mended files, with no new search.
pub(crate) fn rejudge(mended: Vec<Level>, earlier: Vec<Checked>) -> Vec<Checked> {
    let rejudge =
        |(level, earlier): (Level, Checked)| Checked { verdict: policy::rejudge(&level, earlier.verdict), level };
    mended.into_iter().zip(earlier).map(rejudge).collect()
}
