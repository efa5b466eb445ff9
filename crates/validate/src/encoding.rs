//! Bytes to text, and back to the same bytes.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How a file's text was saved.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Saved {
    pub encoding: &'static Encoding,
    has_mark: bool,
    /// Whether some bytes were not valid, and were read as U+FFFD.
    pub is_lossy: bool,
}

/// A byte order mark decides, and then the `stated` encoding.
pub(crate) fn decode(bytes: &[u8], stated: Option<&'static Encoding>) -> (String, Saved) {
    let (text, encoding, is_lossy) = stated.unwrap_or_else(|| unstated(bytes)).decode(bytes);
    (text.into_owned(), Saved { encoding, has_mark: Encoding::for_bom(bytes).is_some(), is_lossy })
}

/// What stored files rely on: UTF-16, UTF-8, what an XML declaration names, and last Latin-1, in
/// which every byte is a character.
fn unstated(bytes: &[u8]) -> &'static Encoding {
    let declared = || match quick_xml::Reader::from_reader(bytes).read_event() {
        Ok(quick_xml::events::Event::Decl(declaration)) => declaration.encoder(),
        _ => None,
    };
    // A NUL may also stand between the boards of a narrow file.
    let is_wide = || bytes.iter().filter(|&&byte| byte == 0).count() > bytes.len() / 8;
    match bytes {
        [1..=255, 0, ..] if is_wide() => UTF_16LE,
        [0, 1..=255, ..] if is_wide() => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => declared().filter(|&named| named != UTF_8 && named.is_ascii_compatible()).unwrap_or(WINDOWS_1252),
    }
}

pub(crate) fn encode(text: &str, saved: Saved) -> Vec<u8> {
    let text = if saved.has_mark { format!("\u{FEFF}{text}") } else { text.to_owned() };
    // encoding_rs reads UTF-16, but does not write it.
    if saved.encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if saved.encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        saved.encoding.encode(&text).0.into_owned()
    }
}
