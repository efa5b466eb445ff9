//! Lowers a web page. Its scripts become one program, and any text or attribute that may hold a board becomes a
//! constant of that program.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::ast::{AssignMode, Expr, ExprKind};
use super::javascript;
use super::lower::{self, Lowered};
use crate::error::SyntaxError;
use crate::source_text::Span;
use crate::string::Text;

/// Lowers a page. Browsers accept any markup, so only a broken script is a syntax error.
pub(super) fn lower(page: &str) -> Result<Lowered<'_>, SyntaxError> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let Lowered { mut statements, mut comments, .. } = Lowered::default();
    // This is the most recent start tag, until any other tag follows it.
    let mut open: Option<OpenTag> = None;
    for token in Tokenizer::new_with_emitter(page, emitter).flatten() {
        match token {
            Token::StartTag(tag) => {
                let tag = OpenTag { page, tag };
                statements.extend(tag.board_attributes());
                open = Some(tag).filter(|tag| !tag.tag.self_closing);
            }
            Token::EndTag(end) => {
                let Some(script) = open.take().filter(OpenTag::is_script) else { continue };
                let start = script.tag.span.end;
                let language =
                    if script.attribute("lang") == "ts" { &javascript::TYPESCRIPT } else { &javascript::TSX };
                let script = lower::text(page.get(start..end.span.start).unwrap_or_default(), start, language)?;
                statements.extend(script.statements);
                comments.extend(script.comments);
            }
            Token::Comment(comment) => {
                comments.push(Span::new(comment.span.start..comment.span.end));
            }
            Token::String(text) if open.as_ref().is_none_or(|tag| !tag.is_script() && !tag.is("style")) => {
                let name = open.as_ref().map_or("", OpenTag::constant_name);
                statements.extend(constant(name, &text.value, page, text.span));
            }
            _ => {}
        }
    }
    match open.filter(OpenTag::is_script) {
        Some(script) => Err(SyntaxError::malformed(script.tag.span.start, "this script has no `</script>`")),
        None => Ok(Lowered { statements, comments, ..Lowered::default() }),
    }
}

struct OpenTag<'a> {
    page: &'a str,
    tag: StartTag<usize>,
}

impl<'a> OpenTag<'a> {
    fn is(&self, name: &str) -> bool {
        self.tag.name.as_slice() == name.as_bytes()
    }

    /// Returns an attribute's value as a slice of the page. Returns an empty string if the attribute is absent or has a
    /// character reference in it.
    fn attribute(&self, name: &str) -> &'a str {
        let source = self.page.get(self.tag.span.start..self.tag.span.end).unwrap_or_default();
        let value = self.tag.attributes.get(name.as_bytes()).and_then(|value| str::from_utf8(&value.value).ok());
        value.and_then(|value| Some(&source[source.find(value)?..][..value.len()])).unwrap_or_default()
    }

    /// Returns the name that the element's text gets in the tree: its `id`, or else its `class`.
    fn constant_name(&self) -> &'a str {
        Some(self.attribute("id")).filter(|id| !id.is_empty()).unwrap_or(self.attribute("class"))
    }

    /// Returns whether the element is a script with code or JSON. A script of any other `type` is treated as text.
    fn is_script(&self) -> bool {
        let kind = self.attribute("type").to_lowercase();
        self.is("script")
            && (kind.is_empty() || ["script", "module", "babel", "json"].iter().any(|it| kind.contains(it)))
    }

    /// Returns a constant for each attribute that may hold a board: any `data-` attribute, and any value that contains
    /// `##`.
    fn board_attributes(&self) -> impl Iterator<Item = Expr<'a>> {
        let may_be_board =
            |name: &[u8], value: &[u8]| name.starts_with(b"data-") || value.windows(2).any(|two| two == b"##");
        let candidates = self.tag.attributes.iter().filter(move |(name, value)| may_be_board(name, &value.value));
        candidates.filter_map(|(_, value)| constant("", &value.value, self.page, value.span))
    }
}

/// Declares `value` as a constant, or returns `None` if it is only white space. The declaration is wrapped in a class,
/// so that its name cannot collide with a name in the scripts.
fn constant<'a>(name: &'a str, value: &[u8], page: &'a str, place: html5gum::Span) -> Option<Expr<'a>> {
    let value = str::from_utf8(value).ok().filter(|value| !value.trim().is_empty())?;
    // If the tokenizer's span does not end on a character of the page, the span is taken to be one byte shorter.
    let spelling = page.get(place.start..place.end).or(page.get(place.start..place.end.saturating_sub(1)))?;
    let span = Span::new(place.start..place.start + spelling.len());
    let value = Expr::text(Text::spelled(value, spelling, place.start), span);
    let assignment = Expr::assign(span, Expr::new(span, ExprKind::Name(name)), value, AssignMode::Declare);
    Some(Expr::new(span, ExprKind::Class(vec![assignment])))
}
