//! Writes pars into a file, and changes no other byte.

use std::io;
use std::sync::Arc;

use super::{Choices, File, Level, Span, encoding, reader};

/// A par goes in place of `span`, between `before` and `after`.
#[derive(Debug, Clone, Default)]
pub(crate) struct Slot {
    pub span: Span,
    pub before: String,
    pub after: String,
}

/// The file with each level's new par in its slot. It is read again before anyone may save it.
pub(crate) fn with_pars(file: &File, flags: &Choices, pars: &[(&Level, &Slot, u32)]) -> io::Result<File> {
    let (old, saved) = encoding::decode(&file.bytes);
    if encoding::encode(&old, saved) != file.bytes {
        return Err(io::Error::other("it has bytes that are not valid in its encoding"));
    }
    let mut edits: Vec<_> = pars.iter().map(|&(_, slot, par)| (slot, par)).collect();
    edits.sort_by_key(|(slot, _)| slot.span.start());
    // Slots were made from text in which a lone CR reads as LF.
    let line_feed = if old.contains('\n') || !old.contains('\r') { "\n" } else { "\r" };
    let (mut text, mut copied) = (String::new(), 0);
    for (Slot { span, before, after }, par) in edits {
        let new = format!("{before}{par}{after}").replace('\n', line_feed);
        text += &format!("{}{new}", &old[copied..span.start().max(copied)]);
        copied = span.end().max(copied);
    }
    text += &old[copied..];
    let mended = File::new(file.path.clone(), encoding::encode(&text, saved), Arc::clone(&file.config), file.in_folder);

    let facts = |file| {
        let levels = reader::read(file, flags).unwrap_or_default().into_iter();
        let facts = |level: Level| (level.par(), level.board.map(|board| board.rows()), level.id, level.name);
        levels.map(facts).collect::<Vec<_>>()
    };
    let mut expected = facts(file);
    pars.iter().for_each(|&(level, _, par)| expected[level.place].0 = Some(par));
    if facts(&mended) != expected {
        return Err(io::Error::other("the new pars would change how the rest of it is read"));
    }
    Ok(mended)
}

/// Saves `mended`, unless the file on disk is no longer `original`.
pub(crate) fn save(original: &File, mended: &File) -> io::Result<()> {
    if !original.path.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    crate::paths::replace(&original.path, &mended.bytes, || {
        let unchanged = std::fs::read(&original.path)? == original.bytes;
        if unchanged { Ok(()) } else { Err(io::Error::other("it changed while its levels were being proved")) }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_changed_meanwhile_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("levels.json");
        let file = |text: &str| File::new(path.clone(), text.into(), Arc::default(), false);
        std::fs::write(&path, "edited").unwrap();
        assert!(save(&file("as read"), &file("mended")).unwrap_err().to_string().contains("changed"));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "edited");
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
    }
}
