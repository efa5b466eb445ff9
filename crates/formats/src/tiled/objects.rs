//! From an object's place in pixels to the squares that it covers.

use super::tilesets::Tileset;
use crate::tile_map::{Area, number, word};
use crate::tree::Node;

pub(super) struct Geometry {
    /// Of a square, in pixels.
    square: [f64; 2],
    /// For each tileset, its first tile and the point of a tile that an object's place names, from 0 to 1.
    anchors: Vec<(u32, [f64; 2])>,
    usual_anchor: [f64; 2],
    /// The width of a tile's diamond on the screen, if the map is isometric.
    isometric_width: Option<f64>,
}

impl Geometry {
    pub fn new(map: &Node, tilesets: &[Tileset]) -> Self {
        let [width, height] = ["tilewidth", "tileheight"].map(|key| number(map, key).unwrap_or(1.0).max(1.0));
        // On an isometric map, both axes count in a tile's height, and a tile stands on its square's last corner.
        let is_isometric = word(map, "orientation") == "isometric";
        let usual_anchor = if is_isometric { [1.0, 1.0] } else { [0.0, 1.0] };
        // The anchor is a point of the tile's picture, in which an isometric square is a diamond.
        let on_square = |[across, down]: [f64; 2]| {
            if is_isometric { [down + across - 0.5, down - across + 0.5] } else { [across, down] }
        };
        let anchored = |tileset: &Tileset| (tileset.first, anchor(&tileset.alignment).map_or(usual_anchor, on_square));
        let anchors = tilesets.iter().map(anchored).collect();
        Self {
            square: [if is_isometric { height } else { width }, height],
            anchors,
            usual_anchor,
            isometric_width: is_isometric.then_some(width),
        }
    }

    /// `None` for a caption.
    pub fn area(&self, object: &Node, tile: Option<u32>, offset: [f64; 2]) -> Option<Area> {
        if object.get("text").is_some() {
            return None;
        }
        let offset = self.along_axes(offset);
        let place = [offset[0] + number(object, "x").unwrap_or(0.0), offset[1] + number(object, "y").unwrap_or(0.0)];
        let stated = ["width", "height"].map(|key| number(object, key));
        let size = [0, 1].map(|axis| stated[axis].unwrap_or(if tile.is_some() { self.square[axis] } else { 0.0 }));
        let anchor = tile.map_or([0.0, 0.0], |tile| self.anchor_of(tile));
        // A sprite that is larger than a square stands on the one at its anchor.
        let size = [0, 1].map(|axis| if tile.is_some() { size[axis].min(self.square[axis]) } else { size[axis] });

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

    fn anchor_of(&self, tile: u32) -> [f64; 2] {
        let passed = self.anchors.partition_point(|&(first, _)| first <= tile);
        self.anchors[..passed].last().map_or(self.usual_anchor, |&(_, anchor)| anchor)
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
