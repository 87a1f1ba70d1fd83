//! Colours in definitions.

use crate::{Digest, Field, Mismatch, Shape, Value};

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
        let digits = text.trim().strip_prefix('#')?.chars().map(|digit| Some(digit.to_digit(16)? as u8));
        match *digits.collect::<Option<Vec<_>>>()? {
            [r, g, b] => Some(Self([r * 17, g * 17, b * 17, 255])),
            ref digits if matches!(digits.len(), 6 | 8) => Some(Self(std::array::from_fn(|i| {
                digits.get(2 * i..2 * i + 2).map_or(255, |pair| pair[0] * 16 + pair[1])
            }))),
            _ => None,
        }
    }
}

impl Field for Color {
    fn shape() -> Shape {
        Shape::Color
    }

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        value.as_str().and_then(Self::parse).ok_or_else(|| Mismatch::new("must be a colour"))
    }

    fn to_value(&self) -> Value {
        let digits = format!("#{:08x}", u32::from_be_bytes(self.0));
        digits[..if self.0[3] == 255 { 7 } else { 9 }].into()
    }

    #[inline]
    fn same(&self, other: &Self) -> bool {
        self == other
    }

    fn digest(&self, digest: &mut Digest) {
        digest.add(u32::from_be_bytes(self.0).into());
    }
}
