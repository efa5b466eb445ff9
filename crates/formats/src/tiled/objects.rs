//! From an object's place in pixels to the squares that it covers.

use super::tilesets::{self, Tileset};
use crate::tile_map::{self, Area, number, word};
use crate::tree::Node;

/// How much a tile object covers that was stretched to twice its tile's size or more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    OneSquare,
    Stretched,
}

pub(super) struct Geometry<'t> {
    /// Of a square, in pixels.
    square: [f64; 2],
    tilesets: &'t [Tileset],
    /// The width of a tile's diamond on the screen, if the map is isometric.
    isometric_width: Option<f64>,
}

impl<'t> Geometry<'t> {
    pub fn new(map: &Node, tilesets: &'t [Tileset]) -> Self {
        let [width, height] = ["tilewidth", "tileheight"].map(|key| number(map, key).unwrap_or(1.0).max(1.0));
        // On an isometric map, both axes count in a tile's height.
        let is_isometric = word(map, "orientation") == "isometric";
        Self {
            square: [if is_isometric { height } else { width }, height],
            tilesets,
            isometric_width: is_isometric.then_some(width),
        }
    }

    /// Returns `None` for a caption, which is a text without a class.
    pub fn area(&self, object: &Node, tile: Option<u32>, offset: [f64; 2], extent: Extent) -> Option<Area> {
        if object.get("text").is_some() && tilesets::class(object).is_empty() {
            return None;
        }
        let offset = self.along_axes(offset);
        let offset = [0, 1].map(|axis| tile_map::without_tie(offset[axis], self.square[axis]));
        let place = [offset[0] + number(object, "x").unwrap_or(0.0), offset[1] + number(object, "y").unwrap_or(0.0)];
        let stated = ["width", "height"].map(|key| number(object, key));
        let size = [0, 1].map(|axis| stated[axis].unwrap_or(if tile.is_some() { self.square[axis] } else { 0.0 }));
        let tileset = tile.and_then(|tile| self.tilesets.iter().rfind(|tileset| tileset.first <= tile));
        let anchor = tile.map_or([0.0, 0.0], |_| self.anchor_in(tileset));
        // A sprite that is larger than a square stands on the one at its anchor.
        let is_sprite = |axis: usize| {
            let own_size =
                tileset.and_then(|tileset| tileset.tile_size[axis]).filter(|_| self.isometric_width.is_none());
            let is_stretched = own_size.is_some_and(|own_size| size[axis] >= 2.0 * own_size.max(self.square[axis]));
            tile.is_some() && !(is_stretched && extent == Extent::Stretched)
        };
        let size = [0, 1].map(|axis| if is_sprite(axis) { size[axis].min(self.square[axis]) } else { size[axis] });

        // It turns about its anchor, clockwise.
        let (sin, cos) = number(object, "rotation").unwrap_or(0.0).to_radians().sin_cos();
        let [across, down] = [0, 1].map(|axis| (0.5 - anchor[axis]) * size[axis]);
        let center = [place[0] + across * cos - down * sin, place[1] + across * sin + down * cos];
        let size = if sin.abs() > cos.abs() { [size[1], size[0]] } else { size };
        Some(Area { center: self.in_squares(center), size: self.in_squares(size) })
    }

    pub fn offset_in_squares(&self, offset: [f64; 2]) -> [f64; 2] {
        self.in_squares(self.along_axes(offset))
    }

    /// A layer's offset is in pixels of the screen, whose axes are not those of an isometric map.
    fn along_axes(&self, [right, down]: [f64; 2]) -> [f64; 2] {
        let Some(width) = self.isometric_width else { return [right, down] };
        let across = right * self.square[1] / width;
        [down + across, down - across]
    }

    fn in_squares(&self, pixels: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| pixels[axis] / self.square[axis])
    }

    /// Returns the point of a tile's square that an object's place names, from 0 to 1 along each axis.
    fn anchor_in(&self, tileset: Option<&Tileset>) -> [f64; 2] {
        let stated = tileset.and_then(|tileset| anchor(&tileset.alignment));
        if self.isometric_width.is_none() {
            return stated.unwrap_or([0.0, 1.0]);
        }
        // The anchor is a point of the tile's picture, in which an isometric square is a diamond.
        let [across, down] = stated.unwrap_or([0.5, 1.0]);
        [down + across - 0.5, down - across + 0.5]
    }
}

fn anchor(alignment: &str) -> Option<[f64; 2]> {
    let along = |first, last| {
        if alignment.contains(first) {
            0.0
        } else if alignment.contains(last) {
            1.0
        } else {
            0.5
        }
    };
    (!matches!(alignment, "" | "unspecified")).then(|| [along("left", "right"), along("top", "bottom")])
}
