//! Microsoft's palettes, which share the extension `.pal` with JASC's.

pub const MAGIC: &[u8] = b"RIFF";

/// None if the file is cut short or damaged.
pub fn read(bytes: &[u8]) -> Option<Vec<[u8; 3]>> {
    let data = bytes.get(8..)?.strip_prefix(b"PAL data")?;
    let (&[.., low, high], entries) = data.split_first_chunk::<8>()?;
    let entries = entries.as_chunks::<4>().0.get(..u16::from_le_bytes([low, high]).into())?;
    Some(entries.iter().map(|&[r, g, b, _]| [r, g, b]).collect())
}
