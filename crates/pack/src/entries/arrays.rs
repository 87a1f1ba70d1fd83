//! The frame that all bulk entries share: some 32-bit fields, then a table of aligned arrays.
//! Later releases may add fields and arrays at the ends of the two lists.

use bytemuck::Pod;

use super::malformed::Malformed;
use crate::blob::Blob;
use crate::layout::ALIGNMENT;

pub fn encode(fields: &[u32], arrays: &[&[u8]]) -> Blob {
    let mut words = vec![fields.len() as u32, arrays.len() as u32];
    words.extend(fields);
    let mut end = 4 * (words.len() + 2 * arrays.len());
    for array in arrays {
        let start = end.next_multiple_of(ALIGNMENT);
        words.extend([start as u32, array.len() as u32]);
        end = start + array.len();
    }
    let mut bytes = Vec::with_capacity(end);
    bytes.extend_from_slice(bytemuck::cast_slice(&words));
    for array in arrays {
        bytes.resize(bytes.len().next_multiple_of(ALIGNMENT), 0);
        bytes.extend_from_slice(array);
    }
    Blob::new(bytes)
}

pub struct Arrays<'a> {
    bytes: &'a [u8],
    fields: &'a [u32],
    table: &'a [[u32; 2]],
}

impl<'a> Arrays<'a> {
    pub fn decode(bytes: &'a [u8]) -> Result<Self, Malformed> {
        Self::split(bytes).ok_or(Malformed::TooShort)
    }

    fn split(bytes: &'a [u8]) -> Option<Self> {
        let words: &[u32] = bytemuck::try_cast_slice(&bytes[..bytes.len() / 4 * 4]).ok()?;
        let (&[field_count, array_count], rest) = words.split_first_chunk()?;
        let (fields, rest) = rest.split_at_checked(field_count as usize)?;
        let table = rest.as_chunks().0.get(..array_count as usize)?;
        Some(Self { bytes, fields, table })
    }

    /// The first `N` fields.
    pub fn fields<const N: usize>(&self) -> Result<[u32; N], Malformed> {
        self.fields.first_chunk().copied().ok_or(Malformed::TooShort)
    }

    pub fn get<T: Pod>(&self, index: usize) -> Result<&'a [T], Malformed> {
        let array = self.table.get(index).and_then(|&[start, length]| {
            let bytes = self.bytes.get(start as usize..)?.get(..length as usize)?;
            bytemuck::try_cast_slice(bytes).ok()
        });
        array.ok_or(Malformed::Array(index))
    }
}
