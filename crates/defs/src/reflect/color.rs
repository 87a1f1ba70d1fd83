//! Colours in definitions.

use serde_json::Value;

use super::digest::Digest;
use super::field::{Field, Mismatch};
use super::value_type::ValueType;

/// For JSON Schema, what a colour looks like.
pub const COLOR_PATTERN: &str = "^#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$";

/// sRGB red, green and blue, then opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Default for Color {
    fn default() -> Self {
        Self([255; 4])
    }
}

impl Color {
    /// Reads `#rgb`, `#rrggbb` or `#rrggbbaa`.
    pub fn parse(text: &str) -> Option<Self> {
        let hex = text.trim().strip_prefix('#')?;
        if !hex.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return None;
        }
        let number = u32::from_str_radix(hex, 16).ok()?;
        match hex.len() {
            3 => {
                let [r, g, b] = [8, 4, 0].map(|shift| (number >> shift & 0xf) as u8 * 0x11);
                Some(Self([r, g, b, 255]))
            }
            6 => Some(Self((number << 8 | 0xff).to_be_bytes())),
            8 => Some(Self(number.to_be_bytes())),
            _ => None,
        }
    }
}

impl Field for Color {
    fn value_type() -> ValueType {
        ValueType::Color
    }

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        value.as_str().and_then(Self::parse).ok_or_else(|| Mismatch::new("must be a colour"))
    }

    fn to_value(&self) -> Value {
        let [r, g, b, opacity] = self.0;
        if opacity == 255 {
            format!("#{r:02x}{g:02x}{b:02x}").into()
        } else {
            format!("#{r:02x}{g:02x}{b:02x}{opacity:02x}").into()
        }
    }

    #[inline]
    fn same(&self, other: &Self) -> bool {
        self == other
    }

    fn digest(&self, digest: &mut Digest) {
        digest.add(u32::from_be_bytes(self.0).into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_is_read_and_written_one_way() {
        for (text, color, written) in [
            (" #F80", [255, 136, 0, 255], "#ff8800"),
            ("#01aB03", [1, 171, 3, 255], "#01ab03"),
            ("#01020304", [1, 2, 3, 4], "#01020304"),
        ] {
            assert_eq!(Color::parse(text), Some(Color(color)));
            assert_eq!(Color(color).to_value(), written);
        }
        for text in ["", "#", "fff", "#+12", "#1234", "#12345g", "#123456789", "#é1"] {
            assert_eq!(Color::parse(text), None, "{text}");
        }
    }
}
