//! The names and symbols by which one document is read.

use crate::config::keys::Keys;
use crate::config::legend::Legend;
use crate::input::file::File;
use crate::input::syntax::document::Layout;

pub(super) struct Context<'a> {
    pub file: &'a File,
    pub layout: Layout,
    pub keys: Keys,
    pub legend: Legend,
}

impl<'a> Context<'a> {
    pub fn new(file: &'a File, layout: Layout) -> Self {
        let settings = &file.settings;
        match layout {
            Layout::Free => Self { file, layout, keys: settings.keys.clone(), legend: settings.legend.clone() },
            Layout::Collection { .. } => {
                Self { file, layout, keys: Keys::default(), legend: settings.legend.with_sok_letters() }
            }
        }
    }

    pub fn is_collection(&self) -> bool {
        self.layout != Layout::Free
    }
}
