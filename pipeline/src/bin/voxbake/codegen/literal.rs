//! Any text as a string literal in plain ASCII.

/// `?` could start a trigraph in C, and `<` could end a page's script.
fn is_safe(unit: u16) -> Option<char> {
    let character = char::from(u8::try_from(unit).ok()?);
    (matches!(character, ' '..='~') && !"\"\\?<".contains(character)).then_some(character)
}

fn literal(units: impl Iterator<Item = u16>, escape: fn(u16) -> String) -> String {
    let mut text = String::from('"');
    for unit in units {
        match is_safe(unit) {
            Some(character) => text.push(character),
            None => text += &escape(unit),
        }
    }
    text + "\""
}

pub fn c_string(text: &str) -> String {
    literal(text.bytes().map(u16::from), |byte| format!("\\{byte:03o}"))
}

pub fn luau_string(text: &str) -> String {
    literal(text.bytes().map(u16::from), |byte| format!("\\x{byte:02x}"))
}

/// For TypeScript, C# and GDScript.
pub fn utf16_string(text: &str) -> String {
    literal(text.encode_utf16(), |unit| format!("\\u{unit:04x}"))
}

pub fn rust_string(text: &str) -> String {
    format!("\"{}\"", text.escape_default())
}
