//! Cube World's `.cub`: three sides, then red, green and blue for each cell. Black is empty.

use voxcade_voxel::Swatch;

use super::axes::Direction::{Minus, Plus};
use super::axes::{Axes, X, Y, Z};
use super::fault::{ModelFault, Result};
use super::input::Input;
use super::lattice::Lattice;
use super::reading::Reading;
use crate::formats::true_color::Part;

const AXES: Axes = Axes([Minus(X), Plus(Y), Plus(Z)]);

pub fn read(bytes: &[u8], reading: &mut Reading) -> Result<Part> {
    let mut input = Input::new(bytes);
    let size = input.vector(u32::from_le_bytes)?;
    let mut lattice = Lattice::new(reading, size, [X, Y, Z], AXES)?;
    let colors = input.records::<3>(lattice.remaining())?;
    // The length is all that tells such a file from any other.
    if !input.is_empty() {
        return Err(ModelFault::Damaged("it is longer than its stated size needs"));
    }
    for same in colors.chunk_by(PartialEq::eq) {
        let color = same[0];
        lattice.fill(same.len() as u64, (color != [0; 3]).then(|| Swatch::matt(color)))?;
    }
    Ok(Part::shape("", lattice.finish()?))
}
