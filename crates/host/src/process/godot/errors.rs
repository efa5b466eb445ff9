//! Reads an error as Godot prints it, which is a heading, a line with its place, and in Godot 4.5 or later a backtrace.
//!
//! ```text
//! SCRIPT ERROR: Invalid access to property or key 'x' on a base object of type 'Dictionary'.
//!           at: won (res://rules.gd:7)
//!           GDScript backtrace (most recent call first):
//!               [0] won (res://rules.gd:7)
//! ```

use super::scripts::HOST_FOLDER;

const SCRIPT_HEADINGS: [&str; 2] = ["SCRIPT ERROR: ", "USER SCRIPT ERROR: "];
/// The engine prints these for `push_error`, and when one of its own functions fails and gives a default value.
const ENGINE_HEADINGS: [&str; 2] = ["ERROR: ", "USER ERROR: "];
/// These lines are no part of the message before them.
const OTHER_HEADINGS: [&str; 3] = ["WARNING: ", "USER WARNING: ", "@pargate"];
/// The renderer of a headless Godot 4 reports errors that a game with a window does not have.
const HEADLESS_RENDERER: &str = "servers/rendering/dummy";

pub(super) struct PrintedError {
    pub is_from_script: bool,
    /// The lines as they were printed.
    pub lines: Vec<String>,
    message: String,
    place: Option<String>,
    backtrace: Vec<String>,
}

impl PrintedError {
    /// Starts an error if the line is a heading.
    pub fn starting_with(line: &str) -> Option<Self> {
        let after = |headings: &[&str]| headings.iter().find_map(|heading| line.strip_prefix(heading));
        let from_script = after(&SCRIPT_HEADINGS);
        let message = from_script.or_else(|| after(&ENGINE_HEADINGS))?.into();
        let lines = vec![line.into()];
        Some(Self { is_from_script: from_script.is_some(), lines, message, place: None, backtrace: Vec::new() })
    }

    /// Adds the next line, and returns true, if that line is part of this error.
    pub fn extend(&mut self, line: &str) -> bool {
        let indented = line.starts_with(char::is_whitespace).then(|| line.trim());
        if self.place.is_some() {
            let frame = indented.and_then(|text| text.strip_prefix('[')?.split_once("] "));
            if frame.is_none() && !indented.is_some_and(|text| text.contains(" backtrace (")) {
                return false;
            }
            self.backtrace.extend(frame.map(|(_, frame)| frame.into()));
        } else if let Some(place) = indented.and_then(|text| text.strip_prefix("at: ")) {
            self.place = Some(place.into());
        } else if let Some(place) = indented.and_then(|text| text.strip_prefix("At: ")) {
            // Godot 3.2 puts the function before the message.
            let (function, message) = self.message.split_once(": ").unwrap_or(("", &self.message));
            self.place = Some(format!("{function} ({})", place.trim_end_matches('.')));
            self.message = message.into();
        } else if OTHER_HEADINGS.iter().any(|heading| line.starts_with(heading)) || Self::starting_with(line).is_some()
        {
            return false;
        } else {
            self.message = format!("{} {}", self.message, line.trim());
        }
        self.lines.push(line.into());
        true
    }

    /// Returns whether the engine reported this. A heading without a place is only something that the game printed.
    pub fn is_real(&self) -> bool {
        self.place.is_some()
    }

    pub fn is_noise(&self) -> bool {
        self.place.as_ref().is_some_and(|place| place.contains(HEADLESS_RENDERER))
    }

    /// Returns whether this is the parse error of a script that only depends on a broken one.
    pub fn blames_another_script(&self) -> bool {
        ["Could not preload", "Could not resolve", "Could not parse", "Failed to compile depended"]
            .iter()
            .any(|phrase| self.message.contains(phrase))
    }

    pub fn message(&self) -> &str {
        self.message.trim()
    }

    /// Returns the frames in the game's own scripts, one on each line.
    pub fn stack(&self) -> String {
        // A parse error's backtrace shows where the script was loaded, so the place may not be in it.
        let place = self.place.iter().filter(|&place| self.backtrace.first() != Some(place));
        let is_the_games = |frame: &&String| frame.contains("res://") && !frame.contains(HOST_FOLDER);
        let frames = place.chain(&self.backtrace).filter(is_the_games);
        let line = |frame: &String| match frame.strip_prefix("GDScript::reload (") {
            Some(place) => format!("at {}", place.trim_end_matches(')')),
            None => format!("at {frame}"),
        };
        frames.map(line).collect::<Vec<_>>().join("\n")
    }
}
