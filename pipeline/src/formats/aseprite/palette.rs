//! The palette of an indexed sprite, which any frame may change.

use super::fields::Fields;
use crate::formats::error::AsepriteFault;

/// A pixel is one byte, so no later entry shows.
const ENTRIES: usize = 256;
const BLACK: [u8; 4] = [0, 0, 0, 255];
const HAS_NAME: u16 = 1;

pub struct Palette(pub Vec<[u8; 4]>);

/// What one palette chunk does.
#[derive(Default)]
pub struct PaletteChange {
    new_size: Option<usize>,
    entries: Vec<(u8, [u8; 4])>,
}

impl Palette {
    pub fn new(size: usize) -> Self {
        Self(vec![BLACK; size.min(ENTRIES)])
    }

    /// An index past the end is clear.
    pub fn color(&self, index: u8) -> [u8; 4] {
        self.0.get(usize::from(index)).copied().unwrap_or_default()
    }

    pub fn apply(&mut self, change: &PaletteChange) {
        if let Some(size) = change.new_size {
            self.0.resize(size.min(ENTRIES), BLACK);
        }
        for &(index, color) in &change.entries {
            let index = usize::from(index);
            if index >= self.0.len() {
                self.0.resize(index + 1, BLACK);
            }
            self.0[index] = color;
        }
    }
}

impl PaletteChange {
    pub fn parse(mut fields: Fields) -> Result<Self, AsepriteFault> {
        let mut change = Self::default();
        let size = fields.dword()?;
        if size > 0 {
            change.new_size = Some(size as usize);
        }
        let first = fields.dword()?;
        let last = fields.dword()?;
        fields.skip(8)?;
        for index in first..=last {
            let flags = fields.word()?;
            change.set(index, fields.array()?);
            if flags & HAS_NAME != 0 {
                fields.string()?;
            }
        }
        Ok(change)
    }

    /// One of the two older chunks, whose channels have 8 or 6 `bits`.
    pub fn parse_old(mut fields: Fields, bits: u32) -> Result<Self, AsepriteFault> {
        let widen = |channel: u8| if bits == 6 { channel << 2 | (channel & 63) >> 4 } else { channel };
        let mut change = Self::default();
        let mut index = 0;
        for _packet in 0..fields.word()? {
            index += u32::from(fields.byte()?);
            let count = match fields.byte()? {
                0 => ENTRIES,
                count => count.into(),
            };
            for _ in 0..count {
                let [red, green, blue] = fields.array()?.map(widen);
                change.set(index, [red, green, blue, 255]);
                index += 1;
            }
        }
        Ok(change)
    }

    fn set(&mut self, index: u32, color: [u8; 4]) {
        if let Ok(index) = u8::try_from(index) {
            self.entries.push((index, color));
        }
    }
}
