//! The formats, and which one a file is in. The choice is made once, before any parsing.

use std::path::Path;

use crate::document::Document;
use crate::edit::{EditError, ReadOnly};
use crate::error::SyntaxError;
use crate::source_text::{Source, Span};
use crate::string::Text;
use crate::tiled::tmx;
use crate::tree::Node;
use crate::{csv, json, paths, slc, toml, yaml};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Plain text, whose tree is one string.
    Text,
    Json,
    Toml,
    Yaml,
    /// Its tree is a list of records, each a list of strings.
    Csv,
    /// Any XML but Tiled's.
    Slc,
    /// Its tree has the shape of Tiled's JSON.
    Tmx,
    Source(Language),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    JavaScript,
    TypeScript,
    /// A web page, whose scripts are one program.
    Html,
    Python,
    Lua,
    GdScript,
}

impl Format {
    /// Returns `None` if no format has the path's extension.
    pub fn by_extension(path: &Path) -> Option<Self> {
        Some(match paths::extension(path).as_str() {
            "sok" | "txt" | "xsb" => Self::Text,
            "json" | "jsonc" | "tmj" | "ldtk" | "ldtkl" => Self::Json,
            "toml" => Self::Toml,
            "yaml" | "yml" => Self::Yaml,
            "csv" | "tsv" => Self::Csv,
            "slc" | "xml" => Self::Slc,
            "tmx" => Self::Tmx,
            "js" | "mjs" | "cjs" | "jsx" | "tsx" => Self::Source(Language::JavaScript),
            "ts" | "mts" | "cts" => Self::Source(Language::TypeScript),
            "html" | "htm" | "vue" | "svelte" => Self::Source(Language::Html),
            "py" | "pyw" => Self::Source(Language::Python),
            "lua" => Self::Source(Language::Lua),
            "gd" => Self::Source(Language::GdScript),
            _ => return None,
        })
    }

    /// The way that the text opens decides between JSON, XML and plain text. The extension decides the rest.
    pub fn of(source: &Source) -> Self {
        let text = &source.text;
        match Self::by_extension(&source.path).unwrap_or(Self::Text) {
            Self::Text | Self::Json | Self::Slc if tmx::is_map(text) => Self::Tmx,
            Self::Text | Self::Json if slc::opens_like_xml(text) => Self::Slc,
            Self::Text | Self::Slc if json::opens_like_json(text) => Self::Json,
            // Tiled's tilesets share this extension with TypeScript.
            Self::Source(Language::JavaScript) if text.starts_with("<?xml") => Self::Slc,
            format => format,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Json => "JSON",
            Self::Toml => "TOML",
            Self::Yaml => "YAML",
            Self::Csv => "CSV",
            Self::Slc => "XML",
            Self::Tmx => "TMX",
            Self::Source(Language::JavaScript | Language::Html) => "JavaScript",
            Self::Source(Language::TypeScript) => "TypeScript",
            Self::Source(Language::Python) => "Python",
            Self::Source(Language::Lua) => "Lua",
            Self::Source(Language::GdScript) => "GDScript",
        }
    }

    /// In a source file, a call of one of the `constructors` stands for its arguments.
    pub fn parse<'a>(self, source: &'a Source, constructors: &[String]) -> Result<Document<'a>, SyntaxError> {
        let read_only = |root| Document::new(root, ReadOnly(EditError::NotInFormat));
        match self {
            Self::Text => Ok(read_only(Node::text(Text::verbatim(&source.text, 0)))),
            Self::Json => json::parse(source),
            Self::Toml => toml::parse(source),
            Self::Yaml => yaml::parse(source),
            Self::Csv => csv::parse(&source.text).map(|records| read_only(Node { span: Span::at(0), ..records })),
            Self::Slc => slc::parse(source),
            Self::Tmx => tmx::parse(&source.text, "map").map(read_only),
            #[cfg(not(target_family = "wasm"))]
            Self::Source(language) => crate::source::parse(source, language, constructors),
            #[cfg(target_family = "wasm")]
            Self::Source(_) => {
                _ = constructors;
                Err(SyntaxError::malformed(0, "the lab cannot read source files"))
            }
        }
    }

    /// Finds the comments of a text that has no parser, or that does not parse.
    pub fn comments_without_parsing(source: &Source) -> Vec<Span> {
        crate::comments::by_extension(&source.text, &paths::extension(&source.path))
    }
}
