//! Lists what a browser would run in a web page.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use crate::source_text::Source;

/// The scripts of a page, and the names that its elements add to their global scope.
#[derive(Debug, Default)]
pub struct Page {
    /// The scripts, in the order in which a browser runs them.
    pub scripts: Vec<Script>,
    /// The `id` of each element that has one.
    pub ids: Vec<String>,
}

/// A `script` element with JavaScript.
#[derive(Debug)]
pub struct Script {
    /// The URL of the code, if that is not in the page.
    pub src: Option<String>,
    /// The text between the tags.
    pub code: String,
    /// The line on which that text starts, counted from 1.
    pub line: usize,
    /// Whether the script is an ES module.
    pub is_module: bool,
    /// Whether the script waits until the rest of the page has been read.
    is_deferred: bool,
}

impl Page {
    /// Reads a page. Browsers accept any markup, so this cannot fail.
    pub fn parse(source: &Source) -> Self {
        let mut emitter = DefaultEmitter::<usize>::new_with_span();
        emitter.naively_switch_states(true);
        let mut page = Self::default();
        let mut open_script = None;
        let mut on_load = None;
        for token in Tokenizer::new_with_emitter(source.text.as_str(), emitter).flatten() {
            match token {
                Token::StartTag(tag) => {
                    page.ids.extend(attribute(&tag, "id"));
                    on_load = on_load.or_else(|| Script::on_load(source, &tag));
                    open_script = Some(tag).filter(|tag| tag.name.as_slice() == b"script");
                }
                Token::EndTag(end) => {
                    page.scripts.extend(open_script.take().and_then(|tag| Script::new(source, &tag, end.span.start)));
                }
                _ => {}
            }
        }
        page.scripts.sort_by_key(|script| script.is_deferred);
        page.scripts.extend(on_load);
        page
    }
}

impl Script {
    /// Returns the `onload` attribute of the page's body, which many games start from.
    fn on_load(source: &Source, tag: &StartTag<usize>) -> Option<Self> {
        let code = attribute(tag, "onload").filter(|_| tag.name.as_slice() == b"body")?;
        let code = format!("(() => {{ {code}\n}})()");
        Some(Self { src: None, code, line: source.line(tag.span.start), is_module: false, is_deferred: true })
    }

    /// Returns `None` for an element that a browser does not run, such as JSON, a shader or a template.
    fn new(source: &Source, tag: &StartTag<usize>, code_end: usize) -> Option<Self> {
        let kind = attribute(tag, "type").unwrap_or_default().trim().to_lowercase();
        let is_module = kind == "module";
        let is_classic = kind.is_empty() || kind.ends_with("javascript") || kind.ends_with("ecmascript");
        let src = attribute(tag, "src");
        (is_module || is_classic && attribute(tag, "nomodule").is_none()).then(|| Self {
            is_deferred: is_module || src.is_some() && attribute(tag, "defer").is_some(),
            src,
            code: source.text.get(tag.span.end..code_end).unwrap_or_default().into(),
            line: source.line(tag.span.end),
            is_module,
        })
    }
}

fn attribute(tag: &StartTag<usize>, name: &str) -> Option<String> {
    tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(&value.value).into())
}
