//! Words advice about settings so that it never tells users to set what their pargate.toml already has.
//!
//! A help text is a list of options. Each method here returns the option that fits a file's settings, and [`join`]
//! leaves out those that do not apply.

use crate::config::keys::{Key, set_key_help, set_layers_help};
use crate::config::settings::Settings;
use crate::text::{clip, quote};

/// Joins the options that apply.
pub fn join(options: impl IntoIterator<Item = Option<String>>) -> String {
    options.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

/// The advice that fits one file's settings.
#[derive(Clone, Copy)]
pub struct Advice<'a>(pub &'a Settings);

impl Advice<'_> {
    /// Advises pointing `key` at a `path` that the file has, unless it points there already.
    pub fn point_key_at(self, key: Key, path: &str) -> Option<String> {
        (self.0.keys.path(key) != Some(path)).then(|| set_key_help(key, path))
    }

    /// Advises setting `key`, with an `example` of a path. If it is set, the advice is to check its value.
    pub fn set_or_check_key(self, key: Key, example: &str) -> String {
        let value = self.0.keys.path(key).map(quote).or(self.0.keys.constant(key).map(|squares| squares.to_string()));
        match value {
            Some(value) => format!("check `keys.{key}` in pargate.toml, which is {value}"),
            None => set_key_help(key, example),
        }
    }

    /// Advises listing `paths` in `keys.layers`, unless it has just those.
    pub(crate) fn set_layers(self, paths: &[String]) -> Option<String> {
        (self.0.keys.layers() != paths).then(|| set_layers_help(paths))
    }

    /// Advises adding `paths` to `keys.ignore`. If it has them all, only `exclude` can still leave the value out.
    pub(crate) fn ignore(self, paths: &[impl AsRef<str>]) -> String {
        let listed = &self.0.keys.ignore;
        let is_new = |path: &&str| !listed.iter().any(|entry| entry == path);
        let paths: Vec<_> = paths.iter().map(AsRef::as_ref).filter(is_new).map(|path| clip(path, 200)).collect();
        match (&paths[..], &listed[..]) {
            ([], _) => "list the file under `exclude` in pargate.toml, since `keys.ignore` does not reach this".into(),
            (_, []) => format!("list it in pargate.toml, as in `keys.ignore = {paths:?}`"),
            _ => format!("add it to the list in pargate.toml, as in `keys.ignore = {paths:?}`"),
        }
    }
}
