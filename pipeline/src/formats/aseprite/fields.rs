//! Reads the little-endian fields of an Aseprite file, by the names that its specification gives them.

use crate::formats::error::AsepriteFault;

/// What is left to read.
pub struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], AsepriteFault> {
        self.0.split_off(..count).ok_or(AsepriteFault::CutShort)
    }

    pub fn skip(&mut self, count: usize) -> Result<(), AsepriteFault> {
        self.bytes(count).map(drop)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], AsepriteFault> {
        self.bytes(N)?.first_chunk().copied().ok_or(AsepriteFault::CutShort)
    }

    pub fn byte(&mut self) -> Result<u8, AsepriteFault> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<u16, AsepriteFault> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn short(&mut self) -> Result<i16, AsepriteFault> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn dword(&mut self) -> Result<u32, AsepriteFault> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn long(&mut self) -> Result<i32, AsepriteFault> {
        self.array().map(i32::from_le_bytes)
    }

    /// A width and a height, each a word.
    pub fn size(&mut self) -> Result<[usize; 2], AsepriteFault> {
        Ok([self.word()?.into(), self.word()?.into()])
    }

    pub fn string(&mut self) -> Result<String, AsepriteFault> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.bytes(length.into())?).into_owned())
    }
}
