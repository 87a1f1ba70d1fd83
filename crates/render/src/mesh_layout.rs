//! The order of a mesh's triangles on the GPU, which lets one draw call skip those that cannot be seen.

use std::ops::Range;

use glam::{Mat4, U16Vec3, Vec3, Vec3Swizzles};
use voxcade_voxel::{Face, Palette, Triangles};

/// The order of the opaque triangles. What a camera above and behind cannot see is at the ends, so one
/// range holds all that it can.
pub const FACE_ORDER: [Face; 6] = [Face::NegY, Face::NegZ, Face::PosY, Face::PosX, Face::NegX, Face::PosZ];

/// A mesh is divided into chunks of about this many triangles, at most so many along each of X and Z.
const CHUNK_TRIANGLES: usize = 250;
const CHUNKS_A_SIDE: usize = 6;

/// An axis-aligned box in a mesh's own space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb {
    fn around(points: impl Iterator<Item = U16Vec3> + Clone) -> Option<Self> {
        let min = points.clone().reduce(U16Vec3::min)?.as_vec3();
        let max = points.reduce(U16Vec3::max)?.as_vec3();
        Some(Self { min, max })
    }

    /// From its lowest to its highest point in the world.
    pub fn heights(self, transform: &Mat4) -> Range<f32> {
        let middle = transform.transform_point3((self.min + self.max) / 2.0).y;
        let reach = transform.row(1).truncate().abs().dot((self.max - self.min) / 2.0);
        middle - reach..middle + reach
    }
}

/// The triangles that start in one upright column of a mesh's box.
#[derive(Clone, Debug)]
pub struct Chunk {
    pub bounds: Aabb,
    /// By [`Kind`], and then in [`FACE_ORDER`].
    pub faces: [[Range<u32>; 6]; 2],
}

#[derive(Clone, Copy)]
pub enum Kind {
    Opaque,
    Glass,
}

/// Where a mesh's triangles are among its indices: the opaque ones in [`FACE_ORDER`], then the glass in
/// that order. Those of each face are in the order of the chunks.
#[derive(Clone, Debug)]
pub struct MeshLayout {
    pub bounds: Aabb,
    /// A small mesh has one.
    pub chunks: Vec<Chunk>,
    faces: [Range<u32>; 6],
    glass: Range<u32>,
}

impl MeshLayout {
    /// The layout and the indices in its order, unless there are no vertices.
    pub fn sort(triangles: &Triangles, palette: &Palette) -> Option<(Self, Vec<u32>)> {
        let position = |index: &u32| U16Vec3::from(triangles.vertices[*index as usize].position);
        let bounds = Aabb::around(triangles.vertices.iter().map(|vertex| U16Vec3::from(vertex.position)))?;
        let side = (triangles.indices.len() / 3 / CHUNK_TRIANGLES).isqrt().clamp(1, CHUNKS_A_SIDE);
        let chunks_a_cell = side as f32 / (bounds.max - bounds.min + 1.0).xz();

        let mut columns: Vec<[[Vec<u32>; 6]; 2]> = vec![Default::default(); side * side];
        for triangle in triangles.indices.as_chunks::<3>().0 {
            let vertex = triangles.vertices[triangle[0] as usize];
            let kind = if palette[vertex.color].is_glass() { Kind::Glass } else { Kind::Opaque };
            let column = (position(&triangle[0]).as_vec3() - bounds.min).xz() * chunks_a_cell;
            let groups = &mut columns[column.y as usize * side + column.x as usize];
            groups[kind as usize][vertex.direction() as usize].extend_from_slice(triangle);
        }
        columns.retain(|groups| groups.as_flattened().iter().any(|indices| !indices.is_empty()));

        let mut chunks = Vec::new();
        for groups in &columns {
            let corners = groups.as_flattened().iter().flatten().map(position);
            let own = if side > 1 { Aabb::around(corners)? } else { bounds };
            chunks.push(Chunk { bounds: own, faces: Default::default() });
        }
        let mut indices = Vec::with_capacity(triangles.indices.len());
        let mut lay_out = |kind: Kind| {
            std::array::from_fn(|place| {
                let start = indices.len() as u32;
                for (chunk, groups) in chunks.iter_mut().zip(&columns) {
                    let group = &groups[kind as usize][FACE_ORDER[place] as usize];
                    chunk.faces[kind as usize][place] = append(&mut indices, group);
                }
                start..indices.len() as u32
            })
        };
        let faces: [_; 6] = lay_out(Kind::Opaque);
        let [first, .., last] = lay_out(Kind::Glass);
        let glass = first.start..last.end;
        Some((Self { bounds, chunks, faces, glass }, indices))
    }

    pub fn all(&self) -> Range<u32> {
        0..self.glass.end
    }

    pub fn opaque(&self) -> Range<u32> {
        0..self.glass.start
    }

    pub fn glass(&self) -> Range<u32> {
        self.glass.clone()
    }

    /// One range with the opaque triangles of every face in [`FACE_ORDER`] that is seen. A mesh that is
    /// scaled to nothing has no such face, and is drawn whole.
    pub fn opaque_facing(&self, is_seen: [bool; 6]) -> Range<u32> {
        let first = is_seen.iter().position(|&seen| seen);
        let last = is_seen.iter().rposition(|&seen| seen);
        match first.zip(last) {
            Some((first, last)) => self.faces[first].start..self.faces[last].end,
            None => self.opaque(),
        }
    }
}

fn append(indices: &mut Vec<u32>, group: &[u32]) -> Range<u32> {
    let start = indices.len() as u32;
    indices.extend_from_slice(group);
    start..indices.len() as u32
}

#[cfg(test)]
pub mod tests {
    use voxcade_voxel::{Grid, MeshMode, Mesher};

    use super::*;

    pub const OPAQUE: u8 = 1;
    pub const GLASS: u8 = 2;

    /// The mesh of a row of voxels along X.
    pub fn row_of(colors: &[u8]) -> (Triangles, Palette) {
        let mut palette = Palette::default();
        palette.0[usize::from(GLASS)].color[3] = 100;
        let mut grid = Grid::new([colors.len(), 1, 1]);
        grid.cells_mut().copy_from_slice(colors);
        let mut mesher = Mesher::default();
        mesher.load_grid(&grid, &palette);
        (mesher.mesh(MeshMode::Greedy, false).view().triangles(), palette)
    }

    /// The mesh of a board of 60 × 60 cells with a voxel on every other one.
    pub fn chequers() -> (Triangles, Palette) {
        let mut grid = Grid::new([60, 1, 60]);
        for (index, cell) in grid.cells_mut().iter_mut().enumerate() {
            *cell = ((index + index / 60) % 2) as u8;
        }
        let mut mesher = Mesher::default();
        mesher.load_grid(&grid, &Palette::default());
        (mesher.mesh(MeshMode::Greedy, false).view().triangles(), Palette::default())
    }

    #[test]
    fn every_triangle_is_kept_in_the_range_of_its_face_or_of_glass() {
        let (triangles, palette) = row_of(&[0, GLASS, 0, OPAQUE]);
        let (layout, indices) = MeshLayout::sort(&triangles, &palette).unwrap();
        let vertices = |range: Range<u32>| range.map(|at| triangles.vertices[indices[at as usize] as usize]);
        for (face, range) in FACE_ORDER.into_iter().zip(layout.faces.clone()) {
            assert_eq!(range.len(), 6);
            assert!(vertices(range).all(|vertex| vertex.direction() == face && vertex.color == OPAQUE));
        }
        assert_eq!([layout.opaque(), layout.glass(), layout.all()], [0..36, 36..72, 0..72]);
        assert!(vertices(layout.glass()).all(|vertex| vertex.color == GLASS));
        assert_eq!(layout.bounds, Aabb { min: Vec3::X, max: Vec3::new(4.0, 1.0, 1.0) });

        let [before, after] = [&triangles.indices, &indices].map(|indices| {
            let mut triangles = indices.as_chunks::<3>().0.to_vec();
            triangles.sort_unstable();
            triangles
        });
        assert_eq!(before, after);
    }

    #[test]
    fn an_empty_mesh_has_no_layout() {
        let (triangles, palette) = row_of(&[0]);
        assert!(MeshLayout::sort(&triangles, &palette).is_none());
    }
}
