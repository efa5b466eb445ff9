//! The reasons why a path or a file yields no levels.

use std::path::Path;

use pargate_formats::format::{Format, Language};

use crate::advice;
use crate::config::keys::{Key, set_key_help};
use crate::config::settings::Settings;
use crate::error::Cause;
use crate::limits::Limit;
use crate::other_languages::{self, PIPE_LEVELS};
use crate::text::{clip, quote};

#[derive(Debug, thiserror::Error)]
pub(crate) enum LoadError {
    #[error("cannot read it: {0}")]
    Unreadable(std::io::Error),
    #[error("cannot read it: it is a broken symbolic link")]
    DanglingLink,
    #[error("cannot read it: it is not a regular file")]
    NotAFile,
    #[error("this is neither a file nor a glob: {}", .0.kind())]
    BadGlob(globset::Error),
    #[error("no file matches this glob")]
    NoMatch,
    #[error("there is no levels.json and no levels folder here")]
    NoUsualFile,
    #[error("it is over the limit of {0}")]
    OverLimit(Limit),
    #[error("these bytes are not valid {0}")]
    WrongEncoding(&'static str),
    #[error("it looks like UTF-16 without a byte order mark")]
    UnmarkedUtf16 { is_big_endian: bool },
    #[error("malformed {format}: {}", clip(why, 200))]
    Malformed {
        format: &'static str,
        why: String,
        detected_encoding: Option<&'static str>,
        is_format_from_opening: bool,
    },
    #[error("both {} and {} could be its list of levels", quote(.0), quote(.1))]
    LevelsTwice(String, String),
    #[error("it has nothing at {}, where `keys.levels` points", quote(.0))]
    NothingAtPath(String),
    #[error("it holds no level")]
    NoLevelInFile { help: String },
    #[error("its `levels()` returns no level")]
    NoneListed,
    #[error("no level was found")]
    NoLevelInRun,
    #[error("no level has the id or the name {}", quote(.0))]
    NoSuchId(String),
}

impl LoadError {
    /// Returns the error for a file that must hold a level and has none.
    pub fn no_level_in(path: &Path, settings: &Settings) -> Self {
        let is_set = [settings.keys.path(Key::Rows).is_some(), settings.keys.levels.is_some()];
        let keys = match is_set {
            [false, false] => "set `keys.rows` and `keys.levels`",
            [true, false] => "check `keys.rows` and set `keys.levels`",
            [false, true] => "set `keys.rows` and check `keys.levels`",
            [true, true] => "check `keys.rows` and `keys.levels`",
        };
        let to_read = match other_languages::name_of(path) {
            Some(language) => format!("pargate has no reader for {language}, so {PIPE_LEVELS}"),
            None => format!("if its levels are under other keys, {keys} in pargate.toml"),
        };
        let rules = "if the game is neither Sokoban nor sliding tiles, it needs its own `rules`";
        let exclude = "if it is not a level file, list it under `exclude`";
        let options = [Some(to_read), settings.rules.is_none().then(|| rules.into()), Some(exclude.into())];
        Self::NoLevelInFile { help: advice::join(options) }
    }
}

impl Cause for LoadError {
    fn code(&self) -> &'static str {
        match self {
            Self::Unreadable(_) | Self::DanglingLink | Self::NotAFile => "unreadable",
            Self::BadGlob(_) | Self::NoMatch | Self::NoUsualFile => "no-file",
            Self::OverLimit(_) => "over-limit",
            Self::WrongEncoding(_) | Self::UnmarkedUtf16 { .. } => "wrong-encoding",
            Self::Malformed { .. } | Self::LevelsTwice(..) => "malformed",
            Self::NothingAtPath(_)
            | Self::NoLevelInFile { .. }
            | Self::NoneListed
            | Self::NoLevelInRun
            | Self::NoSuchId(_) => "no-level",
        }
    }

    fn help(&self) -> Option<String> {
        Some(match self {
            Self::DanglingLink | Self::NotAFile => "correct it, or list it under `exclude` in pargate.toml".into(),
            Self::Unreadable(error) if error.kind() == std::io::ErrorKind::PermissionDenied => {
                "allow reading it, or list it under `exclude` in pargate.toml".into()
            }
            Self::NoUsualFile => "name a file or a folder, or list them as `files` in pargate.toml".into(),
            Self::OverLimit(Limit::SquaresInRun) => "check these files in several runs".into(),
            Self::OverLimit(_) => "split it into several files".into(),
            Self::WrongEncoding(_) => {
                "correct `encoding` in pargate.toml; under `[file.\"NAME\"]` it applies to one file".into()
            }
            Self::UnmarkedUtf16 { is_big_endian } => format!(
                "save it as UTF-8, or set `encoding = \"utf-16{}\"` in pargate.toml; under `[file.\"NAME\"]` it \
                 applies to one file",
                if *is_big_endian { "be" } else { "le" }
            ),
            Self::Malformed { detected_encoding: Some(name), .. } => {
                format!("it is not UTF-8, and was read as {name}: if that is wrong, set `encoding` in pargate.toml")
            }
            Self::Malformed { format, is_format_from_opening: true, .. } => {
                format!("it starts like {format}; if it is in another format, give it that format's extension")
            }
            // C++ headers share the extension `.h`.
            Self::Malformed { format, .. } if *format == Format::Source(Language::C).name() => {
                format!("if this is C++, which pargate has no reader for, {PIPE_LEVELS}")
            }
            Self::LevelsTwice(first, second) if first == second => "merge the two into one".into(),
            Self::LevelsTwice(first, _) => set_key_help("levels", first),
            Self::NoLevelInFile { help } => help.clone(),
            _ => return None,
        })
    }
}
