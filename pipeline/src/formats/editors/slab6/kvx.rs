//! Build's `.kvx`: the model at up to five sizes, then a palette. Each column is a list of slabs.

use voxcade_voxel::Swatch;

use super::AXES;
use super::column::{OPEN_ABOVE, OPEN_BELOW, SurfaceVoxel, fill_column};
use super::palette::{PALETTE_BYTES, swatches};
use crate::formats::editors::axes::{X, Y, Z};
use crate::formats::editors::fault::{ModelFault, Result};
use crate::formats::editors::input::Input;
use crate::formats::editors::lattice::Lattice;
use crate::formats::editors::reading::Reading;
use crate::formats::true_color::Part;

/// A pivot is counted in these parts of a cell.
const PIVOT_STEPS: f32 = 256.0;

pub fn read(bytes: &[u8], reading: &mut Reading) -> Result<Part> {
    let mut file = Input::new(bytes);
    let length = file.u32()?;
    let mut input = file.section(length.into())?;
    let size = input.vector(u32::from_le_bytes)?;
    let pivot = input.vector(i32::from_le_bytes)?.map(|steps| steps as f32 / PIVOT_STEPS);
    let mut lattice = Lattice::new(reading, size, [Z, Y, X], AXES)?;
    let palette = read_palette(file, size)?;

    // A slice's offset counts from here, and a column's from its slice.
    let data = input.rest();
    let slice_offsets = input.records::<4>(u64::from(size[X]) + 1)?;
    let mut surface = Vec::new();
    let mut column = 0;
    let mut last_end = 0;
    for &slice_offset in &slice_offsets[..size[X] as usize] {
        let offsets = input.records::<2>(u64::from(size[Y]) + 1)?;
        for pair in offsets.windows(2) {
            let [start, end] = [pair[0], pair[1]].map(|offset| {
                u32::from_le_bytes(slice_offset) as usize + usize::from(u16::from_le_bytes(offset))
            });
            let slabs = data.get(start..end).filter(|slabs| slabs.is_empty() || start >= last_end);
            let slabs = slabs.ok_or(ModelFault::Damaged("the offset of a column is wrong"))?;
            last_end = last_end.max(end);
            surface.clear();
            read_slabs(slabs, &palette, &mut surface)
                .ok_or(ModelFault::Damaged("a slab runs past its column"))?;
            fill_column(&mut lattice, column, size[Z], &surface)?;
            column += 1;
        }
    }
    let pivot = lattice.point(pivot);
    let mut part = Part::shape("", lattice.finish()?);
    part.pivot = Some(pivot);
    Ok(part)
}

/// Passes the smaller copies that follow a model of `size`. Each has half the sides of the one before.
fn read_palette(mut file: Input, mut size: [u32; 3]) -> Result<Vec<Swatch>> {
    loop {
        size = size.map(|side| side.div_ceil(2));
        let mut header = file.clone();
        let length = header.u32()?;
        // So a file that is cut within a copy is not taken to have its palette there.
        let starts_a_copy = length != 0 && header.vector(u32::from_le_bytes)? == size;
        if file.rest().len() <= PALETTE_BYTES && !starts_a_copy {
            return Ok(swatches(&file.array()?));
        }
        file.counted()?;
    }
}

fn read_slabs(mut slabs: &[u8], palette: &[Swatch], surface: &mut Vec<SurfaceVoxel>) -> Option<()> {
    while !slabs.is_empty() {
        let (&[top, length, faces], rest) = slabs.split_first_chunk()?;
        let (colors, rest) = rest.split_at_checked(length.into())?;
        for (step, &color) in (0..length).zip(colors) {
            let mut open_faces = 0;
            if step == 0 {
                open_faces |= faces & OPEN_ABOVE;
            }
            if step == length - 1 {
                open_faces |= faces & OPEN_BELOW;
            }
            let z = u32::from(top) + u32::from(step);
            surface.push(SurfaceVoxel { z, swatch: palette[usize::from(color)], open_faces });
        }
        slabs = rest;
    }
    Some(())
}
