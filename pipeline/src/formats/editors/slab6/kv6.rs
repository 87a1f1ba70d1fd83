//! Voxlap's `.kv6`: the visible voxels in true colour, then how many of them each column has.

use voxcade_voxel::Swatch;

use super::AXES;
use super::column::{SurfaceVoxel, fill_column};
use super::palette::PALETTE_BYTES;
use crate::formats::editors::axes::{X, Y, Z};
use crate::formats::editors::fault::{ModelFault, Result};
use crate::formats::editors::input::Input;
use crate::formats::editors::lattice::Lattice;
use crate::formats::editors::reading::Reading;
use crate::formats::true_color::Part;

pub const SIGNATURE: &[u8] = b"Kvxl";
/// Slab6 adds the palette that it would edit the model with.
const SUGGESTED_PALETTE: &[u8] = b"SPal";

pub fn read(bytes: &[u8], reading: &mut Reading) -> Result<Part> {
    let mut input = Input::after(SIGNATURE, bytes)?;
    let size = input.vector(u32::from_le_bytes)?;
    let pivot = input.vector(f32::from_le_bytes)?;
    let mut lattice = Lattice::new(reading, size, [Z, Y, X], AXES)?;
    let voxel_count = input.u32()?;
    let mut records = input.records::<8>(voxel_count.into())?;
    let _counts_by_slice = input.records::<4>(size[X].into())?;
    let counts = input.records::<2>(u64::from(size[X]) * u64::from(size[Y]))?;
    if !input.is_empty()
        && SUGGESTED_PALETTE.iter().zip(input.rest()).all(|(expected, found)| expected == found)
    {
        input.take((SUGGESTED_PALETTE.len() + PALETTE_BYTES) as u64)?;
    }

    let miscounted = || ModelFault::Damaged("its columns do not add up to its count of voxels");
    let mut surface = Vec::new();
    for (column, &count) in (0..).zip(counts) {
        let own = records.split_off(..usize::from(u16::from_le_bytes(count))).ok_or_else(miscounted)?;
        surface.clear();
        surface.extend(own.iter().map(surface_voxel));
        fill_column(&mut lattice, column, size[Z], &surface)?;
    }
    if !records.is_empty() {
        return Err(miscounted());
    }
    let pivot = lattice.point(pivot);
    let mut part = Part::shape("", lattice.finish()?);
    part.pivot = Some(pivot);
    Ok(part)
}

fn surface_voxel(&[b, g, r, _brightness, z_low, z_high, open_faces, _normal]: &[u8; 8]) -> SurfaceVoxel {
    SurfaceVoxel {
        z: u16::from_le_bytes([z_low, z_high]).into(),
        swatch: Swatch::matt([r, g, b]),
        open_faces,
    }
}
