//! The framing of a `.gox` file, and the dictionaries in its chunks.

use std::collections::BTreeMap;

use glam::Mat4;

use crate::formats::editors::fault::Result;
use crate::formats::editors::input::Input;

pub const SIGNATURE: &[u8] = b"GOX ";
pub const VERSION: u32 = 2;

pub const BLOCK: &[u8; 4] = b"BL16";
pub const IMAGE: &[u8; 4] = b"IMG ";
pub const LAYER: &[u8; 4] = b"LAYR";
pub const MATERIAL: &[u8; 4] = b"MATE";

pub fn read_chunk<'a>(input: &mut Input<'a>) -> Result<([u8; 4], Input<'a>)> {
    let id = input.array()?;
    let length = input.u32()?;
    let content = input.section(length.into())?;
    let _unused_checksum = input.u32()?;
    Ok((id, content))
}

pub fn write_chunk(out: &mut Vec<u8>, id: &[u8; 4], content: &[u8]) {
    out.extend(id);
    write_counted(out, content);
    out.extend([0; 4]);
}

pub fn write_entry(out: &mut Vec<u8>, key: &str, value: &[u8]) {
    write_counted(out, key.as_bytes());
    write_counted(out, value);
}

fn write_counted(out: &mut Vec<u8>, bytes: &[u8]) {
    out.extend((bytes.len() as u32).to_le_bytes());
    out.extend(bytes);
}

/// The entries at the end of a chunk. A value of the wrong length counts as absent.
pub struct Dictionary<'a>(BTreeMap<&'a [u8], &'a [u8]>);

impl<'a> Dictionary<'a> {
    pub fn read(mut input: Input<'a>) -> Result<Self> {
        let mut entries = BTreeMap::new();
        while !input.is_empty() {
            let key = input.counted()?;
            if key.is_empty() {
                break;
            }
            entries.insert(key, input.counted()?);
        }
        Ok(Self(entries))
    }

    pub fn bytes(&self, key: &str) -> Option<&'a [u8]> {
        self.0.get(key.as_bytes()).copied()
    }

    pub fn integer(&self, key: &str) -> Option<i32> {
        self.bytes(key)?.try_into().ok().map(i32::from_le_bytes)
    }

    pub fn matrix(&self, key: &str) -> Option<Mat4> {
        self.floats(key).map(|columns| Mat4::from_cols_array(&columns))
    }

    pub fn floats<const N: usize>(&self, key: &str) -> Option<[f32; N]> {
        let words: [[u8; 4]; N] = self.bytes(key)?.as_chunks().0.try_into().ok()?;
        Some(words.map(f32::from_le_bytes))
    }
}
