//! Qubicle's exchange format, `.qef`: text, with a line for each colour and for each voxel.

use std::collections::BTreeMap;
use std::str::FromStr;

use voxcade_voxel::Swatch;

use super::AXES;
use crate::formats::editors::axes::Direction::{Minus, Plus};
use crate::formats::editors::axes::{Axes, X, Y, Z};
use crate::formats::editors::fault::{ModelFault, Result};
use crate::formats::editors::lattice::{Lattice, cell_count};
use crate::formats::editors::reading::Reading;
use crate::formats::true_color::Part;

pub const SIGNATURE: &[u8] = b"Qubicle Exchange Format";
/// The signature, the version and the maker's address.
const HEADER_LINES: usize = 3;
/// vengi swaps Y and Z, which lays a model on its side and mirrors it.
const SWAPPED_AXES: Axes = Axes([Minus(X), Plus(Y), Plus(Z)]);
/// The visibility of a voxel that has no neighbours.
const ALL_SIDES: u32 = 126;

const SIZE: &str = "the size, as three whole numbers";
const COLOR_COUNT: &str = "the number of colours";
const COLOR: &str = "a colour, as three numbers from 0 to 1";
const VOXEL: &str = "a voxel: X, Y and Z within the size, one of the colours, and a visibility mask";

struct Voxel {
    cell: [u32; 3],
    swatch: Swatch,
    visibility: u32,
}

pub fn read(bytes: &[u8], reading: &mut Reading) -> Result<Part> {
    let text = voxcade_files::decode_text(bytes);
    if !text.as_bytes().starts_with(SIGNATURE) {
        return Err(ModelFault::Foreign);
    }
    let mut lines = (1..).zip(text.lines()).skip(HEADER_LINES).filter(|(_, line)| !line.trim().is_empty());
    let mut next_line = || lines.next().ok_or(ModelFault::CutShort { offset: bytes.len() });
    let size: [u32; 3] = numbers(next_line()?, SIZE)?;
    cell_count(size)?;
    let [color_count]: [u32; 1] = numbers(next_line()?, COLOR_COUNT)?;
    let mut colors = Vec::new();
    for _ in 0..color_count {
        let (line, text) = next_line()?;
        // Qubicle writes the decimal mark of the user's language.
        let shares: [f32; 3] = numbers((line, &text.replace(',', ".")), COLOR)?;
        colors.push(Swatch::matt(shares.map(|share| (share * 255.0).round() as u8)));
    }

    // Nothing counts the voxels, so a cut between two of their lines cannot be told.
    let first_voxel = next_line()?;
    if !text.ends_with(['\n', '\r']) {
        reading.warnings.push("its last line has no end, so it may be cut short".to_owned());
    }
    let mut voxels = Vec::new();
    for (line, text) in [first_voxel].into_iter().chain(lines) {
        let [x, y, z, color, visibility]: [u32; 5] = numbers((line, text), VOXEL)?;
        if visibility == 0 {
            continue;
        }
        let is_inside = x < size[X] && y < size[Y] && z < size[Z];
        let swatch = colors.get(color as usize).filter(|_| is_inside);
        let swatch = *swatch.ok_or(ModelFault::Line { line, expected: VOXEL })?;
        voxels.push(Voxel { cell: [x, y, z], swatch, visibility });
    }
    into_part(voxels, size, reading)
}

/// vengi's files are told by the order of their voxels, and by marking every side of each as visible.
fn has_swapped_axes(voxels: &[Voxel]) -> bool {
    voxels.iter().all(|voxel| voxel.visibility == ALL_SIDES)
        && voxels.is_sorted_by_key(|&Voxel { cell: [x, y, z], .. }| [x, z, y])
        && !voxels.is_sorted_by_key(|voxel| voxel.cell)
}

/// Of two voxels in one cell, the later counts.
fn into_part(voxels: Vec<Voxel>, size: [u32; 3], reading: &mut Reading) -> Result<Part> {
    let axes = if has_swapped_axes(&voxels) { SWAPPED_AXES } else { AXES };
    let mut cells = BTreeMap::new();
    for Voxel { cell: [x, y, z], swatch, .. } in voxels {
        let row = u64::from(y) + u64::from(size[Y]) * u64::from(z);
        cells.insert(u64::from(x) + u64::from(size[X]) * row, swatch);
    }
    let mut lattice = Lattice::new(reading, size, [X, Y, Z], axes)?;
    for (index, swatch) in cells {
        lattice.skip_to(index)?;
        lattice.fill(1, Some(swatch))?;
    }
    Ok(Part::shape("", lattice.finish()?))
}

fn numbers<T: FromStr, const N: usize>(
    (line, text): (usize, &str),
    expected: &'static str,
) -> Result<[T; N]> {
    let parsed: Option<Vec<T>> = text.split_whitespace().take(N + 1).map(|word| word.parse().ok()).collect();
    parsed.and_then(|parsed| parsed.try_into().ok()).ok_or(ModelFault::Line { line, expected })
}
