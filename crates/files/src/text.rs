//! Text coming in from files, and going out to terminals.

/// Decodes text as editors save it: UTF-8, UTF-16 with or without a byte-order mark, or else
/// Windows-1252. Line ends become `\n`.
pub fn decode_text(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ => str::from_utf8(bytes)
            .map_or_else(|_| bytes.iter().copied().map(windows_1252).collect(), str::to_owned),
    };
    // DOS tools end a file with Ctrl+Z.
    text.trim_start_matches('\u{feff}')
        .trim_end_matches(['\u{1a}', '\0'])
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

fn windows_1252(byte: u8) -> char {
    const FROM_128: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    byte.checked_sub(128).and_then(|index| FROM_128.chars().nth(index.into())).unwrap_or(byte.into())
}

/// `text` with control characters spelled out, so that a name cannot steer a terminal or start a line.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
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

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let wide =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        let saved = [
            "\u{feff}{é€\r\n".into(),
            b"{\xe9\x80\r".to_vec(),
            wide("\u{feff}{é€\n", u16::to_le_bytes),
            wide("{é€\n", u16::to_be_bytes),
        ];
        assert_eq!(saved.map(|bytes| decode_text(&bytes)), ["{é€\n"; 4]);
        assert_eq!(printable("é\u{1b}[2J\n"), "é\\u{1b}[2J\\n");
    }
}
