//! The tree of a `.qbt` or a `.qbcl`, while its voxels are still compressed.

use std::array::from_fn;
use std::io::{BufReader, Read};

use flate2::bufread::ZlibDecoder;
use voxcade_voxel::{Bounds, Cell};

use super::AXES;
use crate::formats::editors::axes::{X, Y, Z};
use crate::formats::editors::fault::Result;
use crate::formats::editors::input::finish_unpacking;
use crate::formats::editors::lattice::{Lattice, cell_count};
use crate::formats::editors::reading::Reading;
use crate::formats::true_color::Part;

// The types of node.
pub const MATRIX: u32 = 0;
pub const MODEL: u32 = 1;
pub const COMPOUND: u32 = 2;

/// A model has only children, a matrix only voxels, and a compound both.
#[derive(Default)]
pub struct TreeNode<'a> {
    pub name: String,
    pub is_hidden: bool,
    pub is_locked: bool,
    pub matrix: Option<Matrix<'a>>,
    pub children: Vec<Self>,
}

pub struct Matrix<'a> {
    /// Of its first cell, within its parent.
    pub position: Cell,
    pub size: [u32; 3],
    /// From its first cell.
    pub pivot: [f32; 3],
    pub compressed: &'a [u8],
}

/// Gives the cells of a matrix of some size to a lattice, column by column.
pub type Unpack<'a> = &'a dyn Fn(&mut dyn Read, [u32; 3], &mut Lattice) -> Result<()>;

impl Matrix<'_> {
    fn bounds(&self) -> Bounds {
        let last =
            from_fn(|axis| self.position[axis].saturating_add_unsigned(self.size[axis]).saturating_sub(1));
        Bounds { min: self.position, max: last }
    }

    fn part(&self, name: &str, position: Cell, unpack: Unpack, reading: &mut Reading) -> Result<Part> {
        let mut lattice = Lattice::at(position, reading, self.size, [Y, Z, X], AXES)?;
        if cell_count(self.size)? > 0 {
            let mut stream = BufReader::new(ZlibDecoder::new(self.compressed));
            unpack(&mut stream, self.size, &mut lattice)?;
            finish_unpacking(stream)?;
        }
        Ok(Part::shape(name, lattice.finish()?))
    }
}

impl TreeNode<'_> {
    /// `origin` is where its position counts from.
    pub fn into_part(self, origin: Cell, unpack: Unpack, reading: &mut Reading) -> Result<Part> {
        let mut part = match &self.matrix {
            None => Part::group(&self.name, parts(self.children, origin, unpack, reading)?),
            Some(matrix) => {
                let position = from_fn(|axis| origin[axis].saturating_add(matrix.position[axis]));
                let mut part = if self.children.is_empty() {
                    matrix.part(&self.name, position, unpack, reading)?
                } else {
                    compound(&self.name, matrix, position, self.children, unpack, reading)?
                };
                let pivot = from_fn(|axis| position[axis] as f32 + matrix.pivot[axis]);
                part.pivot = Some(AXES.to_scene().apply(pivot));
                part
            }
        };
        part.is_hidden = self.is_hidden;
        part.is_locked = self.is_locked;
        Ok(part)
    }
}

fn parts(nodes: Vec<TreeNode>, origin: Cell, unpack: Unpack, reading: &mut Reading) -> Result<Vec<Part>> {
    nodes.into_iter().map(|node| node.into_part(origin, unpack, reading)).collect()
}

/// Qubicle gives a compound the box around its children, and a merged copy of them, which is left out.
/// Other writers give it voxels of its own.
fn compound(
    name: &str,
    matrix: &Matrix,
    position: Cell,
    children: Vec<TreeNode>,
    unpack: Unpack,
    reading: &mut Reading,
) -> Result<Part> {
    let sides = |bounds: Bounds| [X, Y, Z].map(|axis| bounds.max[axis].abs_diff(bounds.min[axis]));
    let around = children.iter().flat_map(|child| &child.matrix).map(Matrix::bounds).reduce(Bounds::union);
    if let Some(around) = around.filter(|&around| sides(around) == sides(matrix.bounds())) {
        let origin = from_fn(|axis| position[axis].saturating_sub(around.min[axis]));
        return Ok(Part::group(name, parts(children, origin, unpack, reading)?));
    }
    let mut members = vec![matrix.part("", position, unpack, reading)?];
    members.extend(parts(children, position, unpack, reading)?);
    Ok(Part::group(name, members))
}
