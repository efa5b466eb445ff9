//! The settings that a host needs before it loads a module. It reads them from setup.json in its own folder.

use std::path::{Path, PathBuf};

use pargate_formats::source::page::Page;
use pargate_formats::source_text::Source;
use pargate_formats::{encoding, paths};
use pargate_levels::config::rules::RulesLanguage;
use serde::Serialize;

use crate::error::ModuleError;

/// A change to what a host gives the game, which must not change how the game plays.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Variant {
    /// Every stub stands for this number, and gives no poison value.
    StubValue(u32),
    /// Lua's `pairs` goes through a table in the opposite order.
    ReversedPairs,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Setup<'a> {
    stubs: &'a [String],
    /// The number that every stub stands for. Without one, the stubs give poison values.
    #[serde(skip_serializing_if = "Option::is_none")]
    stub_value: Option<u32>,
    reverses_pairs: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    scripts: Option<Vec<ScriptFile>>,
}

/// One entry of `scripts`. A plain script is treated as a page that holds nothing else.
#[derive(Serialize)]
struct ScriptFile {
    path: String,
    scripts: Vec<Script>,
    ids: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Script {
    src: Option<String>,
    code: String,
    line: usize,
    is_module: bool,
}

impl<'a> Setup<'a> {
    pub fn new(
        language: RulesLanguage,
        home: &Path,
        scripts: Option<&[PathBuf]>,
        stubs: &'a [String],
        variant: Option<Variant>,
    ) -> Result<Self, ModuleError> {
        if scripts.is_some() && language != RulesLanguage::JavaScript {
            return Err(ModuleError::ScriptsNeedJavaScript);
        }
        if !stubs.is_empty() && language == RulesLanguage::GdScript {
            return Err(ModuleError::StubsInGodot);
        }
        let scripts = scripts.map(|paths| paths.iter().map(|path| ScriptFile::read(home, path)).collect());
        let stub_value = if let Some(Variant::StubValue(value)) = variant { Some(value) } else { None };
        let reverses_pairs = variant == Some(Variant::ReversedPairs);
        Ok(Self { stubs, stub_value, reverses_pairs, scripts: scripts.transpose()? })
    }
}

impl ScriptFile {
    fn read(home: &Path, name: &Path) -> Result<Self, ModuleError> {
        let path = home.join(name);
        let unreadable = |error| ModuleError::UnreadableScript { name: paths::display(name), error };
        let (text, _) = encoding::decode(&std::fs::read(&path).map_err(unreadable)?, None);
        let mut file = Self { path: path.to_string_lossy().into(), scripts: Vec::new(), ids: Vec::new() };
        if !["html", "htm", "xhtml"].contains(&paths::extension(name).as_str()) {
            file.scripts.push(Script { src: None, code: text, line: 1, is_module: false });
            return Ok(file);
        }
        let Page { scripts, ids } = Page::parse(&Source::new(name, text));
        for script in scripts {
            file.scripts.push(Script {
                src: script.src,
                code: script.code,
                line: script.line,
                is_module: script.is_module,
            });
        }
        Ok(Self { ids, ..file })
    }
}
