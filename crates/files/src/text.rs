//! Text coming in from files, and going out to terminals.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const BYTE_ORDER_MARK: char = '\u{feff}';
/// What tools leave at the end of a file: DOS's Ctrl+Z, zeros, and a stray byte after UTF-16.
const PADDING: [char; 3] = ['\u{1a}', '\0', char::REPLACEMENT_CHARACTER];

/// Decodes text as editors save it: UTF-8, UTF-16 or Windows-1252. Line ends become `\n`.
pub fn decode_text(bytes: &[u8]) -> String {
    let text = SavedText::decode(bytes).into_body();
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// A text file that can be edited and written back with its encoding, byte-order mark and line ends.
#[derive(Clone, Debug)]
pub struct SavedText {
    text: String,
    encoding: &'static Encoding,
}

impl SavedText {
    pub fn decode(bytes: &[u8]) -> Self {
        let encoding = match bytes {
            [0xff, 0xfe, ..] | [1..=255, 0, ..] => UTF_16LE,
            [0xfe, 0xff, ..] | [0, 1..=255, ..] => UTF_16BE,
            _ if str::from_utf8(bytes).is_ok() => UTF_8,
            _ => WINDOWS_1252,
        };
        let (text, _) = encoding.decode_without_bom_handling(bytes);
        Self { text: text.into_owned(), encoding }
    }

    /// The text without its byte-order mark and the padding at its end. Line ends are as they were saved.
    pub fn body(&self) -> &str {
        self.text[self.body_start()..].trim_end_matches(PADDING)
    }

    fn into_body(mut self) -> String {
        let start = self.body_start();
        self.text.truncate(start + self.body().len());
        self.text.drain(..start);
        self.text
    }

    /// Whether its encoding has every character of `text`.
    pub fn can_hold(&self, text: &str) -> bool {
        let (_, _, has_unmappable) = self.encoding.encode(text);
        !has_unmappable
    }

    /// Replaces a range of [`Self::body`] with text that it can hold.
    pub fn replace_range(&mut self, range: Range<usize>, new: &str) {
        let start = self.body_start();
        self.text.replace_range(start + range.start..start + range.end, new);
    }

    /// The bytes to write back.
    pub fn encode(&self) -> Vec<u8> {
        // `encoding_rs` reads UTF-16 but does not write it.
        if self.encoding == UTF_16LE {
            self.text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            self.text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            let (bytes, _, _) = self.encoding.encode(&self.text);
            bytes.into_owned()
        }
    }

    fn body_start(&self) -> usize {
        self.text.len() - self.text.trim_start_matches(BYTE_ORDER_MARK).len()
    }
}

/// `text` with control characters spelled out, so that a name cannot steer a terminal or start a line.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let breaks_or_reorders = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || breaks_or_reorders {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `{é€`, a line end and then `last`, in each way that an editor saves them.
    fn every_way_of_saving(last: char) -> Vec<Vec<u8>> {
        let plain = format!("{{é€\r\n{last}");
        let marked = format!("\u{feff}{plain}");
        let mut files = vec![[b"{\xe9\x80\r", &[last as u8][..], b"\x1a"].concat()];
        for text in [plain, marked] {
            files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
            files.push(text.into_bytes());
        }
        files
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        for bytes in every_way_of_saving('1') {
            assert_eq!(decode_text(&bytes), "{é€\n1", "{bytes:?}");
        }
        assert_eq!(decode_text(b"\xff\xfe1\0\x1a"), "1");
    }

    #[test]
    fn an_edit_changes_no_other_byte() {
        for (before, after) in every_way_of_saving('1').into_iter().zip(every_way_of_saving('2')) {
            let mut saved = SavedText::decode(&before);
            let digit = saved.body().find('1').unwrap();
            saved.replace_range(digit..digit + 1, "2");
            assert_eq!(saved.encode(), after);
        }
        let every_byte: Vec<u8> = (1..=255).collect();
        assert_eq!(SavedText::decode(&every_byte).encode(), every_byte);
    }

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(printable("é\u{1b}[2J\n"), "é\\u{1b}[2J\\n");
    }
}
