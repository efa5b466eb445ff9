//! Finds the bare boards that may really be part of a level, such as `cells` in `{"best": 9, "cells": [...]}`.
//!
//! A board under an unknown key is read as a level by itself, with that key as its id. It then has no par, and the
//! advice should name `keys.rows`, and not ask for a par that the file may already have.

use std::collections::{HashMap, HashSet};

use pargate_formats::tree::Node;

use crate::config::keys::Key;
use crate::context::{Context, Schema};
use crate::fields;
use crate::select::Record;

/// Returns the path to each such board from the map that may be its level, by the board's address. That is the nearest
/// map above it that has a number and no other level.
pub(super) fn paths_in_holders(context: &Context, root: &Node, records: &[Record]) -> HashMap<usize, String> {
    let mut paths = HashMap::new();
    let is_bare = |record: &Record| !record.node.is_map() && record.default_id.is_some();
    if context.schema == Schema::Data && context.keys.path(Key::Rows).is_none() && records.iter().any(is_bare) {
        visit(root, &records.iter().map(|record| record.node.address()).collect(), &mut paths);
    }
    paths
}

/// What is in and below a value.
enum Content<'a> {
    NoLevel,
    /// One bare board that has no holder yet, with the keys that lead to it.
    Board {
        address: usize,
        steps: Vec<&'a str>,
    },
    Levels,
}

fn visit<'a>(node: &'a Node<'a>, levels: &HashSet<usize>, paths: &mut HashMap<usize, String>) -> Content<'a> {
    if levels.contains(&node.address()) {
        return if node.is_map() {
            Content::Levels
        } else {
            Content::Board { address: node.address(), steps: Vec::new() }
        };
    }
    let mut content = Content::NoLevel;
    for child in fields::children(node) {
        content = match (content, visit(child.node, levels, paths)) {
            (content, Content::NoLevel) => content,
            (Content::NoLevel, Content::Board { address, mut steps }) if node.is_map() => {
                steps.insert(0, child.key);
                Content::Board { address, steps }
            }
            _ => Content::Levels,
        };
    }
    match content {
        Content::Board { address, steps } if node.children().any(|child| child.whole_number().is_some()) => {
            paths.insert(address, fields::dotted(&steps));
            Content::Levels
        }
        content => content,
    }
}
