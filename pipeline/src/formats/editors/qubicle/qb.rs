//! Qubicle's binary `.qb`: a list of named matrices, whose cells are four bytes each, perhaps in runs.

use std::array::from_fn;

use voxcade_voxel::{Bounds, Placement, Scene, Swatch};

use super::AXES;
use crate::formats::editors::axes::Direction::{Minus, Plus};
use crate::formats::editors::axes::{Axes, X, Y, Z};
use crate::formats::editors::fault::{ModelFault, Result};
use crate::formats::editors::flat::{self, FlatPart, flat_parts};
use crate::formats::editors::input::{Input, name};
use crate::formats::editors::lattice::Lattice;
use crate::formats::editors::reading::Reading;
use crate::formats::true_color::Part;

/// 1.1.0.0. Other programs write their own version here, so any is read.
const VERSION: [u8; 4] = [1, 1, 0, 0];
/// In place of a voxel: a count and the voxel to repeat come next.
const RUN: [u8; 4] = 2u32.to_le_bytes();
/// In place of a voxel: the rest of the slice is empty.
const NEXT_SLICE: [u8; 4] = 6u32.to_le_bytes();
/// The specification calls the flag 0 left-handed. Goxel and vengi write and read it as right-handed, and the
/// flag 1 as its mirror image, and so do we.
const REVERSED_AXES: Axes = Axes([Minus(X), Minus(Z), Plus(Y)]);
/// Early releases of vengi state this version, and set the flag 1 without reversing anything.
const NEVER_REVERSED: [u8; 4] = [3, 1, 2, 0];
/// The version and the flags that Goxel writes.
const GOXEL_HEADER: [[u8; 4]; 5] = [VERSION, [0; 4], 1u32.to_le_bytes(), [0; 4], [0; 4]];
const MAX_NAME_BYTES: usize = u8::MAX as usize;
const EMPTY: [u8; 4] = [0; 4];

struct Header {
    is_bgra: bool,
    axes: Axes,
    has_runs: bool,
}

impl Header {
    /// The last byte is alpha or a mask of visible faces. Either way, only 0 is empty.
    fn swatch(&self, [first, green, third, visibility]: [u8; 4]) -> Option<Swatch> {
        let color = if self.is_bgra { [third, green, first] } else { [first, green, third] };
        (visibility != 0).then(|| Swatch::matt(color))
    }
}

pub fn read(bytes: &[u8], reading: &mut Reading) -> Result<Part> {
    let mut input = Input::new(bytes);
    let version = input.array()?;
    let mut flag = || match input.u32()? {
        value @ (0 | 1) => Ok(value == 1),
        _ => Err(ModelFault::Foreign),
    };
    let is_bgra = flag()?;
    let axes = if flag()? && version != NEVER_REVERSED { REVERSED_AXES } else { AXES };
    let header = Header { is_bgra, axes, has_runs: flag()? };
    let _has_masks = flag()?;
    let mut matrices = Vec::new();
    let count = input.u32()?;
    for found in 0..count {
        if input.is_empty() && found > 0 && bytes.starts_with(GOXEL_HEADER.as_flattened()) {
            reading.warnings.push(format!(
                "it has {found} of the {count} matrices that it states: it is cut short, \
                 or Goxel has counted its empty layers"
            ));
            break;
        }
        reading.count_part(1)?;
        matrices.push(read_matrix(&mut input, &header, reading)?);
    }
    if !input.is_empty() {
        reading.warnings.push(format!("{} bytes after the last matrix were ignored", input.rest().len()));
    }
    Ok(Part::group("", matrices))
}

fn read_matrix(input: &mut Input, header: &Header, reading: &mut Reading) -> Result<Part> {
    let name_length = input.u8()?;
    let name = name(input.take(name_length.into())?);
    let size = input.vector(u32::from_le_bytes)?;
    let position = input.vector(i32::from_le_bytes)?;
    let mut lattice = Lattice::at(position, reading, size, [X, Y, Z], header.axes)?;
    if header.has_runs {
        for slice in 1..=u64::from(size[Z]) {
            read_slice(input, header, &mut lattice)?;
            lattice.skip_to(slice * u64::from(size[X]) * u64::from(size[Y]))?;
        }
    } else {
        for same in input.records::<4>(lattice.remaining())?.chunk_by(PartialEq::eq) {
            lattice.fill(same.len() as u64, header.swatch(same[0]))?;
        }
    }
    Ok(Part::shape(name, lattice.finish()?))
}

fn read_slice(input: &mut Input, header: &Header, lattice: &mut Lattice) -> Result<()> {
    loop {
        match input.array()? {
            NEXT_SLICE => return Ok(()),
            RUN => {
                let count = input.u32()?;
                lattice.fill(count.into(), header.swatch(input.array()?))?;
            }
            voxel => lattice.fill(1, header.swatch(voxel))?,
        }
    }
}

/// A matrix for each visible part of the first frame.
pub fn write(scene: &Scene) -> Vec<u8> {
    let mut parts = flat_parts(scene);
    parts.retain(|part| !part.is_hidden);
    let mut out = VERSION.to_vec();
    let is_bgra = false;
    let reverses_z = false;
    let has_runs = true;
    let has_masks = false;
    for flag in [is_bgra, reverses_z, has_runs, has_masks] {
        out.extend(u32::from(flag).to_le_bytes());
    }
    out.extend((parts.len() as u32).to_le_bytes());
    for part in parts {
        write_matrix(&part, scene, &mut out);
    }
    out
}

pub fn losses(scene: &Scene) -> Vec<&'static str> {
    let mut losses = flat::losses(scene, MAX_NAME_BYTES);
    let parts = flat_parts(scene);
    if parts.iter().any(|part| part.is_hidden) {
        losses.push("hidden parts");
    }
    let palette = scene.palette();
    let matt = Swatch::matt([0; 3]).finish();
    if parts.iter().flat_map(FlatPart::colors).any(|color| palette[color].finish() != matt) {
        losses.push("materials");
    }
    losses
}

fn write_matrix(part: &FlatPart, scene: &Scene, out: &mut Vec<u8>) {
    let name = part.name_within(MAX_NAME_BYTES);
    out.push(name.len() as u8);
    out.extend(name.as_bytes());
    let to_file = Placement::from(AXES.to_scene().inverse());
    let canvas @ Bounds { min, .. } = to_file.bounds(part.canvas());
    let size = canvas.size().map(|side| side as u32);
    out.extend(size.map(u32::to_le_bytes).as_flattened());
    out.extend(min.map(i32::to_le_bytes).as_flattened());

    let mut slices = vec![Vec::new(); size[Z] as usize];
    for (cell, color) in part.voxels() {
        let cell = to_file.cell(cell);
        let [x, y, z] = from_fn(|axis| cell[axis].abs_diff(min[axis]));
        slices[z as usize].push((x + size[X] * y, color));
    }
    for voxels in slices {
        let mut slice = vec![0; (size[X] * size[Y]) as usize];
        for (index, color) in voxels {
            slice[index as usize] = color;
        }
        write_slice(&slice, scene, out);
    }
}

fn write_slice(slice: &[u8], scene: &Scene, out: &mut Vec<u8>) {
    const SHORTEST_RUN: usize = 3;
    for same in slice.chunk_by(u8::eq) {
        let [r, g, b, _] = scene.colors[usize::from(same[0])];
        let voxel = if same[0] == 0 { EMPTY } else { [r, g, b, u8::MAX] };
        if same.len() >= SHORTEST_RUN {
            out.extend([RUN, (same.len() as u32).to_le_bytes(), voxel].as_flattened());
        } else {
            out.extend(voxel.repeat(same.len()));
        }
    }
    out.extend(NEXT_SLICE);
}
