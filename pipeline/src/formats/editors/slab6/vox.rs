//! Slab6's `.vox`: three sides, a palette index for each cell, and the palette.

use super::AXES;
use super::palette::{PALETTE_BYTES, swatches};
use crate::formats::editors::axes::{X, Y, Z};
use crate::formats::editors::fault::Result;
use crate::formats::editors::input::Input;
use crate::formats::editors::lattice::Lattice;
use crate::formats::editors::reading::Reading;
use crate::formats::true_color::Part;

const EMPTY: u8 = 255;
/// Four times what Slab6 itself takes.
const LONGEST_LIKELY_SIDE: u32 = 1024;

/// It has no signature, so its sides and its length must tell. A file that is cut short counts.
pub fn recognizes(bytes: &[u8]) -> bool {
    let mut input = Input::new(bytes);
    let Ok(size) = input.vector(u32::from_le_bytes) else { return false };
    size.iter().all(|side| (1..=LONGEST_LIKELY_SIDE).contains(side))
        && input.rest().len() <= size.iter().product::<u32>() as usize + PALETTE_BYTES
}

pub fn read(bytes: &[u8], reading: &mut Reading) -> Result<Part> {
    let mut input = Input::new(bytes);
    let size = input.vector(u32::from_le_bytes)?;
    let mut lattice = Lattice::new(reading, size, [Z, Y, X], AXES)?;
    let cells = input.take(lattice.remaining())?;
    let palette = swatches(&input.array()?);
    for same in cells.chunk_by(u8::eq) {
        let index = same[0];
        lattice.fill(same.len() as u64, (index != EMPTY).then(|| palette[usize::from(index)]))?;
    }
    Ok(Part::shape("", lattice.finish()?))
}
