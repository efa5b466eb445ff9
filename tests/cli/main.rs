//! End-to-end tests of the `validate` and `pargate` binaries.
//!
//! Read [`game`] first: it is the harness, and explains the outcome strings that most tests compare. Every other
//! module tests one feature. Run one with `cargo test --test cli MODULE::`, and review changed snapshots with
//! `cargo insta review`.

mod advice;
mod analyze;
mod assertions;
mod blame;
mod cache;
mod case_folders;
mod compatibility;
mod compiled_changes;
mod compiled_languages;
mod compiled_messages;
mod computed_levels;
mod config;
mod constant_size;
mod data_formats;
mod discovery;
mod encodings;
mod expect;
mod explain;
mod fix;
mod formats;
mod game;
mod gate;
mod html;
mod ignore;
mod init;
mod init_files;
mod init_questions;
mod init_starter;
mod init_starter_safety;
#[cfg(unix)]
mod interrupts;
mod known_answers;
mod large_levels;
mod layers;
mod ldtk;
mod limits;
mod nested_configs;
mod notation;
mod other_languages;
mod own;
mod parallel;
mod pieces;
mod policies;
mod pre_commit;
mod reports;
mod safe_writes;
mod shared_causes;
mod slack;
mod sliding_tiles;
mod snapshot;
mod source_files;
mod source_fix;
mod subcommands;
mod tabs;
mod tiled;
mod unanswered;
mod unfinished_rules;
mod unity;
mod unread;
