//! Bytes to text, and back to the same bytes.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use quick_xml::events::Event;

/// How a file's text was saved.
#[derive(Debug, Clone, Copy)]
pub struct Saved {
    pub encoding: &'static Encoding,
    has_mark: bool,
    /// Whether some bytes were not valid, and were read as U+FFFD.
    pub is_lossy: bool,
}

/// A byte order mark decides, then the `stated` encoding, then an XML declaration, and last chardetng.
pub fn decode(bytes: &[u8], stated: Option<&'static Encoding>) -> (String, Saved) {
    let encoding = stated.or_else(|| declared_by_xml(bytes)).unwrap_or_else(|| detected(bytes));
    let (text, encoding, is_lossy) = encoding.decode(bytes);
    (text.into_owned(), Saved { encoding, has_mark: Encoding::for_bom(bytes).is_some(), is_lossy })
}

/// Editors declare UTF-8 or UTF-16 by habit, whatever they save, so those two are left to the detector.
fn declared_by_xml(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes.starts_with(b"<?xml").then(|| quick_xml::Reader::from_reader(bytes).read_event());
    let Some(Ok(Event::Decl(declaration))) = declaration else { return None };
    declaration.encoder().filter(|&named| named != UTF_8 && named.is_ascii_compatible())
}

fn detected(bytes: &[u8]) -> &'static Encoding {
    // The detector gives the same answer for valid UTF-8, but only after scoring every other encoding.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

pub fn encode(text: &str, saved: Saved) -> Vec<u8> {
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
