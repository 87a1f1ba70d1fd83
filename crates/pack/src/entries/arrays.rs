//! The frame that all bulk entries share: some 32-bit fields, then a table of aligned arrays.
//! Later releases may add fields and arrays at the ends of the two lists.

use bytemuck::Pod;

use crate::Blob;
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
    table: &'a [[u32; 2]],
}

impl<'a> Arrays<'a> {
    /// The first `N` fields of an entry, and its arrays.
    pub fn decode<const N: usize>(bytes: &'a [u8]) -> Result<([u32; N], Self), String> {
        let split = || {
            let words: &[u32] = bytemuck::try_cast_slice(&bytes[..bytes.len() / 4 * 4]).ok()?;
            let (&[fields, arrays], rest) = words.split_first_chunk()?;
            let (fields, rest) = rest.split_at_checked(fields as usize)?;
            Some((*fields.first_chunk()?, Self { bytes, table: rest.as_chunks().0.get(..arrays as usize)? }))
        };
        split().ok_or_else(|| "it is too short for its fields".to_owned())
    }

    pub fn get<T: Pod>(&self, index: usize) -> Result<&'a [T], String> {
        let array = self.table.get(index).and_then(|&[start, length]| {
            bytemuck::try_cast_slice(self.bytes.get(start as usize..)?.get(..length as usize)?).ok()
        });
        array.ok_or_else(|| format!("its array {index} is missing or out of place"))
    }
}
