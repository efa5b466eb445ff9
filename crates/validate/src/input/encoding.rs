//! Bytes to text, and back to the same bytes.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How a file's text was saved.
#[derive(Debug, Clone, Copy)]
pub(super) struct Saved {
    encoding: &'static Encoding,
    has_mark: bool,
}

/// Reads UTF-8 or UTF-16, or what an XML declaration names. Anything else is taken as Latin-1, in
/// which every byte is a character.
pub(super) fn decode(bytes: &[u8]) -> (String, Saved) {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| match bytes {
        [1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, ..] => (UTF_16BE, 0),
        _ if str::from_utf8(bytes).is_ok() => (UTF_8, 0),
        _ => (declared(bytes).filter(|&named| named != UTF_8).unwrap_or(WINDOWS_1252), 0),
    });
    (encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned(), Saved { encoding, has_mark: mark > 0 })
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let Ok(quick_xml::events::Event::Decl(declaration)) = quick_xml::Reader::from_reader(bytes).read_event() else {
        return None;
    };
    declaration.encoder().filter(|encoding| encoding.is_ascii_compatible())
}

pub(super) fn encode(text: &str, Saved { encoding, has_mark }: Saved) -> Vec<u8> {
    let text = if has_mark { format!("\u{FEFF}{text}") } else { text.to_owned() };
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        encoding.encode(&text).0.into_owned()
    }
}
