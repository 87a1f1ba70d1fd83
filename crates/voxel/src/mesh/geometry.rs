//! What meshers make: quads, vertices and the meshes that hold them.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};

use super::mode::MeshMode;
use crate::Cell;

/// The share of linear light that reaches a corner, by its occlusion level.
pub const OCCLUSION_LIGHT: [f32; 4] = [1.0, 0.72, 0.52, 0.36];

/// The steps along u and v to each corner of a quad.
pub(crate) const CORNERS: [[usize; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];

/// The way that a face looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Face {
    PosX,
    NegX,
    PosY,
    NegY,
    PosZ,
    NegZ,
}

impl Face {
    /// Every face, in the order of the numbers that meshes store.
    pub const ALL: [Self; 6] = [Self::PosX, Self::NegX, Self::PosY, Self::NegY, Self::PosZ, Self::NegZ];

    /// The face along `axis`, towards its positive end or away from it.
    pub fn along(axis: usize, positive: bool) -> Self {
        Self::ALL[axis % 3 * 2 + usize::from(!positive)]
    }

    /// The axis that it looks along.
    #[inline]
    pub fn axis(self) -> usize {
        self as usize / 2
    }

    /// Whether it looks towards the positive end of its axis.
    #[inline]
    pub fn is_positive(self) -> bool {
        self as usize & 1 == 0
    }

    /// The two other axes, u and v, in rising order.
    #[inline]
    pub fn plane_axes(self) -> [usize; 2] {
        [[1, 2], [0, 2], [0, 1]][self.axis()]
    }

    /// The step from a cell to its neighbour beyond this face.
    pub fn normal(self) -> Cell {
        let mut normal = [0; 3];
        normal[self.axis()] = if self.is_positive() { 1 } else { -1 };
        normal
    }

    /// Whether turning from u to v is anticlockwise as seen from outside.
    pub(crate) fn winds_forward(self) -> bool {
        matches!(self, Self::PosX | Self::NegY | Self::PosZ)
    }

    /// Puts a depth along the axis, u and v in X, Y, Z order.
    #[inline]
    pub(crate) fn xyz<T>(self, depth: T, u: T, v: T) -> [T; 3] {
        match self.axis() {
            0 => [depth, u, v],
            1 => [u, depth, v],
            _ => [u, v, depth],
        }
    }

    fn from_bits(bits: u8) -> Self {
        Self::ALL[usize::from(bits & 7).min(5)]
    }
}

/// A rectangle of like faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// The lowest of the cells whose faces it covers.
    pub cell: [u8; 3],
    /// The number of its [`Face`].
    pub face: u8,
    /// How many cells follow the first along u and along v.
    pub extra: [u8; 2],
    /// Its palette index.
    pub color: u8,
    /// Two bits a corner, from 0 (open) to 3, for the corners at (0, 0), (u, 0), (u, v) and (0, v).
    pub occlusion: u8,
}

impl Quad {
    /// The way that it looks.
    pub fn direction(self) -> Face {
        Face::from_bits(self.face)
    }

    /// Cells along u and along v.
    pub fn size(self) -> [usize; 2] {
        self.extra.map(|extra| usize::from(extra) + 1)
    }

    /// The cells whose faces it covers, with u changing fastest.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let [width, height] = self.size();
        let face = self.direction();
        (0..width * height).map(move |index| {
            let step = face.xyz(0, index % width, index / width);
            from_fn(|axis| i32::from(self.cell[axis]) + step[axis] as i32)
        })
    }

    /// Its corners, in the order of [`Self::occlusion`].
    pub fn corners(self) -> [Vertex; 4] {
        let [width, height] = self.size();
        let face = self.direction();
        from_fn(|corner| {
            let [u, v] = CORNERS[corner];
            let step = face.xyz(usize::from(face.is_positive()), u * width, v * height);
            let position = from_fn(|axis| u16::from(self.cell[axis]) + step[axis] as u16);
            Vertex::new(position, face, self.color, self.occlusion >> (2 * corner) & 3)
        })
    }

    /// Two outward triangles over [`Self::corners`].
    pub fn indices(self) -> [u32; 6] {
        let level = |corner: u8| self.occlusion >> (2 * corner) & 3;
        // Splitting along the lighter diagonal keeps a dark corner's shade in that corner.
        let mut indices =
            if level(0) + level(2) <= level(1) + level(3) { [0, 1, 2, 0, 2, 3] } else { [1, 2, 3, 1, 3, 0] };
        if !self.direction().winds_forward() {
            indices.reverse();
        }
        indices
    }
}

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// A point of the grid, from 0 to 256 on each axis.
    pub position: [u16; 3],
    /// Its palette index.
    pub color: u8,
    /// The number of its [`Face`] in bits 0–2, and its occlusion level in bits 4–5.
    pub bits: u8,
}

impl Vertex {
    pub(crate) fn new(position: [u16; 3], face: Face, color: u8, occlusion: u8) -> Self {
        Self { position, color, bits: face as u8 | occlusion << 4 }
    }

    /// The way that its face looks.
    pub fn direction(self) -> Face {
        Face::from_bits(self.bits)
    }

    /// The share of light that reaches it.
    pub fn light(self) -> f32 {
        OCCLUSION_LIGHT[usize::from(self.bits >> 4 & 3)]
    }
}

/// The texels that a quad of a textured mesh is stretched over, u along X and v along Y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Patch {
    /// The first texel.
    pub start: [u16; 2],
    /// One texel a face, or one in all for a quad of one colour.
    pub size: [u16; 2],
}

/// A mesh that owns its data. [`MeshView`] describes the fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub mode: MeshMode,
    pub occlusion: bool,
    pub quads: Vec<Quad>,
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub patches: Vec<Patch>,
    pub texture_size: [u32; 2],
    pub texels: Vec<[u8; 4]>,
}

impl Mesh {
    pub fn view(&self) -> MeshView<'_> {
        MeshView {
            mode: self.mode,
            occlusion: self.occlusion,
            quads: &self.quads,
            vertices: &self.vertices,
            indices: &self.indices,
            patches: &self.patches,
            texture_size: self.texture_size,
            texels: &self.texels,
        }
    }
}

/// A mesh that borrows its data. What its mode does not use is empty.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct MeshView<'a> {
    /// How its faces were merged.
    pub mode: MeshMode,
    /// Whether ambient occlusion is baked in.
    pub occlusion: bool,
    /// The surface, in every mode but watertight.
    pub quads: &'a [Quad],
    /// The corners of a watertight mesh.
    pub vertices: &'a [Vertex],
    /// Three vertices for each triangle of a watertight mesh, anticlockwise from outside.
    pub indices: &'a [u32],
    /// One for each quad of a textured mesh.
    pub patches: &'a [Patch],
    /// The width and height of a textured mesh's texture.
    pub texture_size: [u32; 2],
    /// The texture in sRGB, row by row.
    pub texels: &'a [[u8; 4]],
}

/// A mesh of any mode as indexed triangles.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Triangles {
    pub vertices: Vec<Vertex>,
    /// Texture coordinates from 0 to 1, one for each vertex of a textured mesh.
    pub uvs: Vec<[f32; 2]>,
    /// Three vertices a triangle, anticlockwise from outside.
    pub indices: Vec<u32>,
}

impl MeshView<'_> {
    pub fn triangle_count(&self) -> usize {
        self.quads.len() * 2 + self.indices.len() / 3
    }

    /// Expands it into triangles.
    pub fn triangles(&self) -> Triangles {
        let mut vertices = self.vertices.to_vec();
        let mut indices = self.indices.to_vec();
        vertices.reserve(4 * self.quads.len());
        indices.reserve(6 * self.quads.len());
        for quad in self.quads {
            indices.extend(quad.indices().map(|index| index + vertices.len() as u32));
            vertices.extend(quad.corners());
        }
        let uv = |patch: &Patch, step: [usize; 2]| {
            from_fn(|axis| {
                let texel = f32::from(patch.start[axis]) + f32::from(patch.size[axis]) * step[axis] as f32;
                texel / self.texture_size[axis] as f32
            })
        };
        let uvs = self.patches.iter().flat_map(|patch| CORNERS.map(|step| uv(patch, step))).collect();
        Triangles { vertices, uvs, indices }
    }
}
