//! One line of a text collection, and its parts.

use pargate_formats::source_text::Span;
use pargate_formats::string::{Text, offset_in};
use pargate_formats::tree::same_name;

/// A line without trailing white space, or a part of one.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    /// The whole file, which `text` is a slice of.
    file: &'a str,
    /// Whether a trailing tab is floor, as a trailing space may be.
    pads_with_tabs: bool,
}

impl<'a> Line<'a> {
    /// Splits `file` into lines, without control characters at their ends. Some files separate their boards with a NUL
    /// or a form feed, or end in Control-Z.
    pub fn all_of(file: &'a str) -> impl Iterator<Item = Self> {
        let is_control = |character: char| character.is_control() && character != '\t';
        file.lines().map(move |line| {
            let line = line.trim_start_matches(is_control);
            let length = line.trim_end_matches(|last: char| last.is_whitespace() || is_control(last)).len();
            Self { text: &line[..length], file, pads_with_tabs: false }
        })
    }

    pub fn padding_with_tabs(self, pads_with_tabs: bool) -> Self {
        Self { pads_with_tabs, ..self }
    }

    /// Splits the line after every `width` characters.
    pub fn chunks(self, width: usize) -> Vec<Self> {
        let starts: Vec<_> =
            self.text.char_indices().step_by(width).map(|(start, _)| start).chain([self.text.len()]).collect();
        starts.windows(2).map(|ends| self.part(&self.text[ends[0]..ends[1]])).collect()
    }

    fn start(self) -> usize {
        offset_in(self.file, self.text)
    }

    pub fn span(self) -> Span {
        Span::new(self.start()..self.start() + self.text.len())
    }

    pub fn into_text(self) -> Text<'a> {
        Text::verbatim(self.text, self.start())
    }

    fn part(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    /// Returns the line with its trailing spaces.
    pub fn padded(self) -> Self {
        self.padded_to(usize::MAX)
    }

    /// Returns the line with its trailing spaces, up to a total of `length` bytes.
    pub fn padded_to(self, length: usize) -> Self {
        let following = self.file[self.span().end()..].bytes().take(length.saturating_sub(self.text.len()));
        let spaces = following.take_while(|&byte| byte == b' ' || byte == b'\t' && self.pads_with_tabs).count();
        self.part(&self.file[self.start()..self.span().end() + spaces])
    }

    pub fn has_comment(self) -> bool {
        self.text.contains(';')
    }

    pub fn without_comment(self) -> Self {
        let before = self.text.split_once(';').map_or(self.text, |(before, _)| before);
        self.part(&before[..before.trim_end().len()])
    }

    /// Returns the line without leading white space, or a leading `;` that marks it as a comment.
    pub fn words(self) -> Self {
        self.part(self.text.trim_start().trim_start_matches(';').trim_start())
    }

    pub fn is_blank(&self) -> bool {
        self.words().text.is_empty()
    }

    /// Splits a label of the form `Key: value` or `Key = 3` into its key and its value.
    pub fn label(self) -> Option<(&'a str, Self)> {
        let words = self.words().text;
        let is_number = |(_, value): &(&str, &str)| value.trim_start().starts_with(|it: char| it.is_ascii_digit());
        let (key, value) = words.split_once(':').or_else(|| words.split_once('=').filter(is_number))?;
        Some((key.trim_end(), self.part(value.trim_start())))
    }

    pub fn value_of(self, wanted: &str) -> Option<Self> {
        self.label().filter(|(key, _)| same_name(key, wanted)).map(|(_, value)| value)
    }
}
