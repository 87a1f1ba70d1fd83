//! Qubicle's project, `.qbcl`: a thumbnail, credits, then nodes whose columns are lists of runs.

use std::io::Read;

use voxcade_voxel::Swatch;

use super::tree::{COMPOUND, MATRIX, MODEL, Matrix, TreeNode};
use crate::formats::editors::axes::{X, Y, Z};
use crate::formats::editors::fault::{ModelFault, Result};
use crate::formats::editors::input::{Input, name, unpack};
use crate::formats::editors::lattice::{Lattice, cell_count};
use crate::formats::editors::reading::Reading;
use crate::formats::true_color::Part;

pub const SIGNATURE: &[u8] = b"QBCL";
const VERSION: u32 = 2;
/// The title, description, tags, author, company, website and copyright.
const CREDITS: usize = 7;
/// In place of a voxel's visibility: its red is a count, and the voxel to repeat comes next.
const RUN: u8 = 2;
/// Even an empty column takes about as long as unpacking this many bytes.
const COLUMN_COST: u64 = 32;

pub fn read(bytes: &[u8], reading: &mut Reading) -> Result<Part> {
    let mut input = Input::after(SIGNATURE, bytes)?;
    let _program_version = input.u32()?;
    let version = input.u32()?;
    if version != VERSION {
        return Err(ModelFault::Unknown { field: "version", value: version });
    }
    let thumbnail_pixels = u64::from(input.u32()?) * u64::from(input.u32()?);
    input.records::<4>(thumbnail_pixels)?;
    for _ in 0..CREDITS {
        input.counted()?;
    }
    let _dates = input.records::<8>(2)?;
    let root = read_node(&mut input, 0, reading)?;
    root.into_part([0; 3], &unpack_cells, reading)
}

fn read_node<'a>(input: &mut Input<'a>, depth: usize, reading: &mut Reading) -> Result<TreeNode<'a>> {
    reading.count_part(depth)?;
    let node_type = input.u32()?;
    if !matches!(node_type, MATRIX | MODEL | COMPOUND) {
        return Err(ModelFault::Unknown { field: "type of node", value: node_type });
    }
    let _node_version = input.u32()?;
    let mut node = TreeNode { name: name(input.counted()?), ..TreeNode::default() };
    let [visible, _, locked] = input.array()?;
    node.is_hidden = visible == 0;
    node.is_locked = locked != 0;
    // A model has these three too, and they mean nothing.
    let size = input.vector(u32::from_le_bytes)?;
    let position = input.vector(i32::from_le_bytes)?;
    let pivot = input.vector(f32::from_le_bytes)?;
    if node_type != MODEL {
        cell_count(size)?;
        reading.count_unpacked(u64::from(size[X]) * u64::from(size[Z]) * COLUMN_COST)?;
        node.matrix = Some(Matrix { position, size, pivot, compressed: input.counted()? });
    }
    if node_type != MATRIX {
        for _ in 0..input.u32()? {
            node.children.push(read_node(input, depth + 1, reading)?);
        }
    }
    Ok(node)
}

fn unpack_cells(mut stream: &mut dyn Read, size: [u32; 3], lattice: &mut Lattice) -> Result<()> {
    let mut words = Vec::new();
    for column in 1..=u64::from(size[X]) * u64::from(size[Z]) {
        let mut count = [0; 2];
        unpack(&mut stream, &mut count)?;
        words.resize(u16::from_le_bytes(count).into(), [0; 4]);
        lattice.reading().count_unpacked(size_of_val(&words[..]) as u64)?;
        unpack(&mut stream, words.as_flattened_mut())?;
        let mut rest = words.iter();
        while let Some(first) = rest.next() {
            let (count, voxel) = match *first {
                [count, _, _, RUN] => (count, rest.next()),
                _ => (1, Some(first)),
            };
            let &[r, g, b, visibility] = voxel.ok_or(ModelFault::Damaged("a column ends within a run"))?;
            lattice.fill(count.into(), (visibility != 0).then(|| Swatch::matt([r, g, b])))?;
        }
        lattice.skip_to(column * u64::from(size[Y]))?;
    }
    Ok(())
}
