//! VoxEdit's `.vxm`, versions 3 to 13: a mesh that we pass over, up to 255 materials, and layers of runs.

use std::array::from_fn;

use voxcade_voxel::Swatch;

use super::axes::Direction::Plus;
use super::axes::{Axes, X, Y, Z};
use super::fault::{ModelFault, Result};
use super::input::{Input, name};
use super::lattice::Lattice;
use super::reading::Reading;
use crate::formats::true_color::Part;

pub const SIGNATURE: &[u8] = b"VXM";
const AXES: Axes = Axes([Plus(X), Plus(Z), Plus(Y)]);
const EMPTY: u8 = 255;
/// Four corners, each with a position and a place in the texture.
const QUAD_BYTES: usize = 80;

pub fn read(bytes: &[u8], reading: &mut Reading) -> Result<Part> {
    let mut input = Input::after(SIGNATURE, bytes)?;
    let version = char::from(input.u8()?).to_digit(36).ok_or(ModelFault::Foreign)?;
    if !(3..=13).contains(&version) {
        return Err(ModelFault::Unknown { field: "version", value: version });
    }
    let early_size = (version >= 6).then(|| input.vector(u32::from_le_bytes)).transpose()?;
    let pivot_shares = (version >= 5).then(|| input.vector(f32::from_le_bytes)).transpose()?;
    if version >= 9 {
        skip_surface(&mut input, version)?;
    }
    skip_meshes(&mut input, version)?;
    let size = match early_size {
        Some(size) => size,
        None => input.vector(u32::from_le_bytes)?,
    };
    if version >= 11 {
        skip_editor_palette(&mut input)?;
    }
    let materials = read_materials(&mut input, version)?;

    let pivot = pivot_shares.map(|mut shares| {
        // From version 11 on, the pivot is measured from the other side.
        if version >= 11 {
            shares[X] = 1.0 - shares[X];
        }
        AXES.to_scene().apply(from_fn(|axis| shares[axis] * size[axis] as f32))
    });
    let layer_count = if version >= 12 { input.u8()? } else { 1 };
    let mut layers = Vec::new();
    for _ in 0..layer_count {
        let mut layer = read_layer(&mut input, version, size, &materials, reading)?;
        layer.pivot = pivot;
        layers.push(layer);
    }
    // What follows is the editor's own state. Its first byte shows that the layers are whole.
    if version >= 10 {
        input.u8()?;
    }
    let mut root = Part::group("", layers);
    root.pivot = pivot;
    Ok(root)
}

/// The face by which a piece of equipment is attached.
fn skip_surface(input: &mut Input, version: u32) -> Result<()> {
    if input.u8()? == 0 {
        return Ok(());
    }
    let start = input.vector(u32::from_le_bytes)?;
    let end = input.vector(u32::from_le_bytes)?;
    let normal_axis = input.u32()? as usize / 2;
    let sides = if version >= 10 {
        [input.u32()?, input.u32()?]
    } else {
        [1, 2].map(|step| (normal_axis + step) % 3).map(|axis| end[axis].wrapping_sub(start[axis]))
    };
    input.take(sides.map(u64::from).iter().product())?;
    Ok(())
}

fn skip_meshes(input: &mut Input, version: u32) -> Result<()> {
    if (8..=12).contains(&version) {
        let _scale_and_pivot = input.records::<4>(4)?;
    }
    let detail_levels = if (7..=12).contains(&version) { input.u32()? } else { 1 };
    for _ in 0..detail_levels {
        skip_textures(input, version)?;
        for _side in 0..6 {
            let quads = input.u32()?;
            input.records::<QUAD_BYTES>(quads.into())?;
        }
    }
    Ok(())
}

fn skip_textures(input: &mut Input, version: u32) -> Result<()> {
    let _width_and_height = input.records::<4>(2)?;
    let is_listed = (4..=10).contains(&version);
    let count = if is_listed { input.u32()? } else { 1 };
    for _ in 0..count {
        if is_listed {
            let _name = input.until(0)?;
        }
        if version >= 6 {
            let _compressed_pixels = input.counted()?;
            continue;
        }
        while input.u8()? != 0 {
            let _color_of_the_run = input.array::<3>()?;
        }
    }
    Ok(())
}

/// The swatches that the editor offers, and their named ranges.
fn skip_editor_palette(input: &mut Input) -> Result<()> {
    let _plain_and_glowing = input.records::<4>(2 * 256)?;
    for _ in 0..input.u8()? {
        let _name = input.until(0)?;
        let _start_and_length = input.array::<2>()?;
    }
    Ok(())
}

fn read_materials(input: &mut Input, version: u32) -> Result<Vec<Swatch>> {
    let mut materials = Vec::new();
    for _ in 0..input.u8()? {
        let [b, g, r, alpha] = input.array()?;
        let mut swatch = Swatch::matt([r, g, b]);
        if alpha != 0 {
            swatch.color[3] = alpha;
        }
        if version >= 4 && input.u8()? != 0 {
            swatch.emission = u8::MAX;
        }
        materials.push(swatch);
    }
    Ok(materials)
}

fn read_layer(
    input: &mut Input,
    version: u32,
    size: [u32; 3],
    materials: &[Swatch],
    reading: &mut Reading,
) -> Result<Part> {
    let layer_name = if version >= 12 { name(input.until(0)?) } else { String::new() };
    let is_hidden = version >= 12 && input.u8()? == 0;
    let mut lattice = Lattice::new(reading, size, [Z, Y, X], AXES)?;
    let mut without_material = 0;
    loop {
        let count = u64::from(input.u8()?);
        if count == 0 {
            break;
        }
        let material = input.u8()?;
        let swatch = materials.get(usize::from(material)).copied();
        if swatch.is_none() && material != EMPTY {
            without_material += count;
        }
        lattice.fill(count, swatch)?;
    }
    let mut layer = Part::shape(layer_name, lattice.finish()?);
    layer.is_hidden = is_hidden;
    if without_material > 0 {
        reading.warnings.push(format!("left out {without_material} voxels whose material the file lacks"));
    }
    Ok(layer)
}
