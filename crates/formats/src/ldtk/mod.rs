//! LDtk's projects, and the level files of a project that saves each level separately.

mod definitions;
mod editor;
mod layers;

pub use self::definitions::Definitions;
use self::editor::Fields;
pub use self::layers::Options;
use crate::document::Document;
use crate::error::SyntaxError;
use crate::string::Text;
use crate::tile_map::{self, renamed, word};
use crate::tree::{Member, Node};

/// The key under which a level that is saved separately has its file's path, from the project's folder.
pub const LEVEL_FILE: &str = "externalRelPath";

pub fn is_project(root: &Node) -> bool {
    root.get("jsonVersion").is_some() && root.get("defs").is_some()
}

pub fn is_level(root: &Node) -> bool {
    root.get("identifier").is_some() && root.get("layerInstances").is_some()
}

/// Returns a project's levels, each with its world if it has one.
pub fn levels<'t, 'a>(project: &'t Node<'a>) -> impl Iterator<Item = (Option<&'t Node<'a>>, &'t Node<'a>)> {
    let in_world = |world: &'t Node<'a>| world.items_of("levels").iter().map(move |level| (Some(world), level));
    let own = project.items_of("levels").iter().map(|level| (None, level));
    own.chain(project.items_of("worlds").iter().flat_map(in_world))
}

/// Returns the path of the level's own file, if its layers are there.
pub fn level_file<'t>(level: &'t Node) -> Option<&'t str> {
    level.get(LEVEL_FILE)?.scalar().filter(|_| !level.get("layerInstances").is_some_and(Node::is_list))
}

/// Gives a project or a level file the shape of [`tile_map`]. A level that is saved separately has its fields and
/// [`LEVEL_FILE`], but no layers.
pub fn read<'a>(root: &Node<'a>, options: &Options) -> Result<Document<'a>, SyntaxError> {
    let has_several_worlds = root.items_of("worlds").len() > 1;
    let all: Vec<_> = if is_project(root) { levels(root).collect() } else { vec![(None, root)] };
    let mut fields = Fields::default();
    let mut levels = Vec::new();
    for (world, level) in all {
        // Each world numbers its levels anew.
        let id = match world.filter(|_| has_several_worlds) {
            Some(world) => format!("{}.{}", word(world, "identifier"), word(level, "identifier")),
            None => word(level, "identifier").into(),
        };
        level.items_of("fieldInstances").iter().for_each(|field| fields.note(field));
        let parts = match level_file(level) {
            Some(_) => Vec::from_iter(renamed(level, LEVEL_FILE, LEVEL_FILE)),
            None => layers::of(level, options)?,
        };
        levels.push(tile_map::level(level.span, properties(level, &id), parts));
    }
    Ok(tile_map::document(levels, fields))
}

/// Returns the level's custom fields, and its identifier as `id` unless one of them is that.
fn properties<'a>(level: &Node<'a>, id: &str) -> Vec<Member<'a>> {
    let mut members = layers::custom_fields(level);
    members.splice(..0, renamed(level, "iid", "iid"));
    if !members.iter().any(|member| member.key.eq_ignore_ascii_case("id")) {
        members.insert(0, Member::new("id", Node::text(Text::implied(id, level.span.head()))));
    }
    members
}
