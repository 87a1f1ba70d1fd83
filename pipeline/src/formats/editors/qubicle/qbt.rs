//! Qubicle's binary tree, `.qbt`: perhaps a colour map, then nodes whose cells are four bytes each.

use std::io::Read;

use voxcade_voxel::Swatch;

use super::tree::{COMPOUND, MATRIX, MODEL, Matrix, TreeNode};
use crate::formats::editors::axes::{X, Y, Z};
use crate::formats::editors::fault::{ModelFault, Result};
use crate::formats::editors::input::{Input, name, unpack};
use crate::formats::editors::lattice::{Lattice, cell_count};
use crate::formats::editors::reading::Reading;
use crate::formats::true_color::Part;

pub const SIGNATURE: &[u8] = b"QB 2";
const SCALE_NOTE: &str = "its scale was left out, so each voxel is one cell";

pub fn read(bytes: &[u8], reading: &mut Reading) -> Result<Part> {
    let mut input = Input::after(SIGNATURE, bytes)?;
    let [major, _minor] = input.array()?;
    if major != 1 {
        return Err(ModelFault::Unknown { field: "version", value: major.into() });
    }
    if input.vector(f32::from_le_bytes)? != [1.0; 3] {
        reading.note(SCALE_NOTE);
    }
    let mut color_map: &[[u8; 4]] = &[];
    let mut caption = input.array()?;
    if &caption == b"COLORMAP" {
        let count = input.u32()?;
        color_map = input.records(count.into())?;
        caption = input.array()?;
    }
    if &caption != b"DATATREE" {
        return Err(ModelFault::Damaged("it has no `DATATREE` section"));
    }
    let root = read_node(&mut input, 0, reading)?.unwrap_or_default();
    root.into_part([0; 3], &|stream, size, lattice| unpack_cells(stream, size, color_map, lattice), reading)
}

/// The specification has readers pass over a node of a type that they do not know.
fn read_node<'a>(input: &mut Input<'a>, depth: usize, reading: &mut Reading) -> Result<Option<TreeNode<'a>>> {
    reading.count_part(depth)?;
    let node_type = input.u32()?;
    let length = input.u32()?;
    if !matches!(node_type, MATRIX | MODEL | COMPOUND) {
        input.take(length.into())?;
        reading.warnings.push(format!("a node of the unknown type {node_type} was left out"));
        return Ok(None);
    }
    let mut node = TreeNode::default();
    if node_type != MODEL {
        node.name = name(input.counted()?);
        node.matrix = Some(read_matrix(input, reading)?);
    }
    if node_type != MATRIX {
        for _ in 0..input.u32()? {
            node.children.extend(read_node(input, depth + 1, reading)?);
        }
    }
    Ok(Some(node))
}

fn read_matrix<'a>(input: &mut Input<'a>, reading: &mut Reading) -> Result<Matrix<'a>> {
    let position = input.vector(i32::from_le_bytes)?;
    if input.vector(u32::from_le_bytes)? != [1; 3] {
        reading.note(SCALE_NOTE);
    }
    let pivot = input.vector(f32::from_le_bytes)?;
    let size = input.vector(u32::from_le_bytes)?;
    reading.count_unpacked(cell_count(size)? * 4)?;
    Ok(Matrix { position, size, pivot, compressed: input.counted()? })
}

fn unpack_cells(
    mut stream: &mut dyn Read,
    size: [u32; 3],
    color_map: &[[u8; 4]],
    lattice: &mut Lattice,
) -> Result<()> {
    let mut column = vec![[0; 4]; size[Y] as usize];
    for _ in 0..size[X] * size[Z] {
        unpack(&mut stream, column.as_flattened_mut())?;
        for same in column.chunk_by(PartialEq::eq) {
            lattice.fill(same.len() as u64, swatch(same[0], color_map)?)?;
        }
    }
    Ok(())
}

/// With a colour map, red is an index into it.
fn swatch([r, g, b, visibility]: [u8; 4], color_map: &[[u8; 4]]) -> Result<Option<Swatch>> {
    if visibility == 0 {
        return Ok(None);
    }
    if color_map.is_empty() {
        return Ok(Some(Swatch::matt([r, g, b])));
    }
    let mapped = color_map.get(usize::from(r));
    let &[r, g, b, _] =
        mapped.ok_or(ModelFault::Damaged("a voxel has a colour that the colour map lacks"))?;
    Ok(Some(Swatch::matt([r, g, b])))
}
