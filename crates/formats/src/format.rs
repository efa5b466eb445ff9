//! Chooses a file's format, once and before any parsing, and calls that format's parser.

use std::path::Path;

use crate::document::Document;
use crate::edit::{EditError, ReadOnly};
use crate::error::SyntaxError;
use crate::source_text::{Source, Span};
use crate::string::Text;
use crate::tiled::tmx;
use crate::tree::Node;
use crate::{csv, json, paths, slc, toml, unity, yaml};

/// The syntax that a file is parsed as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Plain text, whose tree is one string.
    Text,
    /// JSON, which may have comments and trailing commas.
    Json,
    /// TOML.
    Toml,
    /// YAML 1.2.
    Yaml,
    /// A text asset of the Unity engine, which is a dialect of YAML.
    Unity,
    /// CSV or TSV, whose tree is a list of records, each a list of strings.
    Csv,
    /// SLC, the Sokoban community's XML. Any XML that is not a Tiled map is parsed as SLC.
    Slc,
    /// Tiled's XML, whose tree has the shape of Tiled's JSON.
    Tmx,
    /// A source file, whose tree has the values that can be worked out without running it.
    Source(Language),
}

/// The programming language of a source file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    /// JavaScript, JSX and TSX, which share one grammar.
    JavaScript,
    /// TypeScript without JSX.
    TypeScript,
    /// A web page, whose scripts are read as one program.
    Html,
    /// Python.
    Python,
    /// Lua.
    Lua,
    /// Godot's GDScript.
    GdScript,
    /// Java.
    Java,
    /// Kotlin.
    Kotlin,
    /// C#.
    CSharp,
    /// Go.
    Go,
    /// Rust.
    Rust,
    /// C, but not C++.
    C,
}

impl Language {
    /// Returns whether the language is statically typed and compiled, as opposed to a scripting language.
    pub fn is_compiled(self) -> bool {
        matches!(self, Self::Java | Self::Kotlin | Self::CSharp | Self::Go | Self::Rust | Self::C)
    }
}

impl Format {
    /// Returns the format that the path's extension stands for, or `None` if the extension is unknown.
    pub fn by_extension(path: &Path) -> Option<Self> {
        Some(match paths::extension(path).as_str() {
            "sok" | "txt" | "xsb" => Self::Text,
            "json" | "jsonc" | "tmj" | "ldtk" | "ldtkl" => Self::Json,
            "toml" => Self::Toml,
            "yaml" | "yml" => Self::Yaml,
            "asset" => Self::Unity,
            "csv" | "tsv" => Self::Csv,
            "slc" | "xml" => Self::Slc,
            "tmx" => Self::Tmx,
            "js" | "mjs" | "cjs" | "jsx" | "tsx" => Self::Source(Language::JavaScript),
            "ts" | "mts" | "cts" => Self::Source(Language::TypeScript),
            "html" | "htm" | "vue" | "svelte" => Self::Source(Language::Html),
            "py" | "pyw" => Self::Source(Language::Python),
            "lua" => Self::Source(Language::Lua),
            "gd" => Self::Source(Language::GdScript),
            "java" => Self::Source(Language::Java),
            "kt" | "kts" => Self::Source(Language::Kotlin),
            "cs" => Self::Source(Language::CSharp),
            "go" => Self::Source(Language::Go),
            "rs" => Self::Source(Language::Rust),
            "c" | "h" => Self::Source(Language::C),
            _ => return None,
        })
    }

    /// Returns whether the extension of `path` is that of a programming language that has a reader.
    pub fn is_source_file(path: &Path) -> bool {
        matches!(Self::by_extension(path), Some(Self::Source(_)))
    }

    /// Chooses the format of a file. The start of the text decides between JSON, XML and plain text, and the extension
    /// decides in all other cases.
    pub fn of(source: &Source) -> Self {
        let text = &source.text;
        // Other programs use the extension `.asset` too, and so do Unity's binary assets.
        let by_extension = Self::by_extension(&source.path).filter(|&it| it != Self::Unity || unity::has_header(text));
        match by_extension.unwrap_or(Self::Text) {
            Self::Text | Self::Json | Self::Slc if tmx::is_map(text) => Self::Tmx,
            Self::Text | Self::Json if slc::opens_like_xml(text) => Self::Slc,
            Self::Text | Self::Slc if json::opens_like_json(text) => Self::Json,
            // Tiled's tilesets share the extension `.tsx` with TypeScript.
            Self::Source(Language::JavaScript) if text.starts_with("<?xml") => Self::Slc,
            format => format,
        }
    }

    /// Returns the format's name for use in messages.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Json => "JSON",
            Self::Toml => "TOML",
            Self::Yaml => "YAML",
            Self::Unity => "Unity YAML",
            Self::Csv => "CSV",
            Self::Slc => "XML",
            Self::Tmx => "TMX",
            Self::Source(Language::JavaScript | Language::Html) => "JavaScript",
            Self::Source(Language::TypeScript) => "TypeScript",
            Self::Source(Language::Python) => "Python",
            Self::Source(Language::Lua) => "Lua",
            Self::Source(Language::GdScript) => "GDScript",
            Self::Source(Language::Java) => "Java",
            Self::Source(Language::Kotlin) => "Kotlin",
            Self::Source(Language::CSharp) => "C#",
            Self::Source(Language::Go) => "Go",
            Self::Source(Language::Rust) => "Rust",
            Self::Source(Language::C) => "C",
        }
    }

    /// Parses `source` in this format.
    ///
    /// `constructors` is the `constructors` setting of pargate.toml. In a source file, a call to one of those functions
    /// or classes evaluates to its arguments.
    pub fn parse<'a>(self, source: &'a Source, constructors: &[String]) -> Result<Document<'a>, SyntaxError> {
        let read_only = |root| Document::new(root, ReadOnly(EditError::NotInFormat));
        match self {
            Self::Text => Ok(read_only(Node::text(Text::verbatim(&source.text, 0)))),
            Self::Json => json::parse(source),
            Self::Toml => toml::parse(source),
            Self::Yaml => yaml::parse(source),
            Self::Unity => unity::parse(source),
            Self::Csv => csv::parse(&source.text).map(|records| read_only(Node { span: Span::at(0), ..records })),
            Self::Slc => slc::parse(source),
            Self::Tmx => tmx::parse(&source.text, "map").map(read_only),
            #[cfg(feature = "source")]
            Self::Source(language) => crate::source::parse(source, language, constructors),
            #[cfg(not(feature = "source"))]
            Self::Source(_) => {
                _ = constructors;
                Err(SyntaxError::malformed(0, "the lab cannot read source files"))
            }
        }
    }

    /// Finds the comments in a file that has no parser or that failed to parse, by the comment syntax that its
    /// extension suggests.
    pub fn comments_without_parsing(source: &Source) -> Vec<Span> {
        crate::comments::by_extension(&source.text, &paths::extension(&source.path))
    }
}
