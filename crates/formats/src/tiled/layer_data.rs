//! A tile layer's numbers, in each encoding that Tiled writes.

use std::io::{self, Read};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use crate::source_text::Span;
use crate::tree::Node;

/// The top four bits of a number say how its tile is flipped and turned.
pub(super) fn without_flips(tile: u32) -> u32 {
    tile & 0x0FFF_FFFF
}

/// Those four bits: 8 for horizontal, 4 for vertical and 2 for diagonal.
pub(super) fn flips(tile: u32) -> u32 {
    tile >> 28
}

/// `data` is a list of numbers, or Base64. It must have `count` tiles. Each comes with its flips.
pub(super) fn tiles(data: &Node, compression: &str, count: usize) -> Result<Vec<(u32, Span)>, String> {
    let tiles: Vec<_> = match data.as_text() {
        Some(text) => {
            let bytes = unpack(text.as_str(), compression, 4 * count + 4)
                .map_err(|error| format!("this layer's data cannot be decoded: {error}"))?;
            bytes.as_chunks().0.iter().map(|&bytes| (u32::from_le_bytes(bytes), data.span.head())).collect()
        }
        None => {
            let tile = |item: &Node| match item.whole_number().map(u32::try_from) {
                Some(Ok(tile)) => Ok((tile, item.span)),
                _ => Err(format!("`{:.60}` in this layer is not a tile's number", item.scalar().unwrap_or_default())),
            };
            data.items().iter().map(tile).collect::<Result<_, _>>()?
        }
    };
    if tiles.len() != count {
        return Err(format!("this layer does not have the {count} tiles that its size needs"));
    }
    Ok(tiles)
}

/// No more than `limit` bytes are ever unpacked.
fn unpack(base64: &str, compression: &str, limit: usize) -> io::Result<Vec<u8>> {
    let packed = BASE64_STANDARD.decode(String::from_iter(base64.split_whitespace()));
    let packed = packed.map_err(|error| io::Error::other(error.to_string()))?;
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(io::Error::other)?),
        _ => return Err(io::Error::other(format!("Tiled has no compression `{compression:.60}`"))),
    };
    let mut bytes = Vec::new();
    reader.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
