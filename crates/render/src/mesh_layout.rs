//! The order of a mesh's triangles on the GPU, which lets one draw call skip those that cannot be seen.

use std::ops::Range;

use glam::{U16Vec3, Vec3};
use voxcade_voxel::{Face, Palette, Triangles};

/// The order of the opaque triangles. What a camera above and behind cannot see is at the ends, so one
/// range holds all that it can.
pub const FACE_ORDER: [Face; 6] = [Face::NegY, Face::NegZ, Face::PosY, Face::PosX, Face::NegX, Face::PosZ];

/// An axis-aligned box in a mesh's own space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

/// Where a mesh's triangles are among its indices: the opaque ones in [`FACE_ORDER`], then the glass.
#[derive(Clone, Debug)]
pub struct MeshLayout {
    pub bounds: Aabb,
    faces: [Range<u32>; 6],
    glass: Range<u32>,
}

impl MeshLayout {
    /// The layout and the indices in its order, unless there are no vertices.
    pub fn sort(triangles: &Triangles, palette: &Palette) -> Option<(Self, Vec<u32>)> {
        let corners = triangles.vertices.iter().map(|vertex| U16Vec3::from(vertex.position));
        let min = corners.clone().reduce(U16Vec3::min)?.as_vec3();
        let max = corners.reduce(U16Vec3::max)?.as_vec3();

        let mut by_face: [Vec<u32>; 6] = Default::default();
        let mut glass = Vec::new();
        for triangle in triangles.indices.as_chunks::<3>().0 {
            let vertex = triangles.vertices[triangle[0] as usize];
            if palette[vertex.color].is_glass() {
                glass.extend_from_slice(triangle);
            } else {
                by_face[vertex.direction() as usize].extend_from_slice(triangle);
            }
        }

        let mut indices = Vec::with_capacity(triangles.indices.len());
        let mut append = |group: &[u32]| {
            let start = indices.len() as u32;
            indices.extend_from_slice(group);
            start..indices.len() as u32
        };
        let faces = FACE_ORDER.map(|face| append(&by_face[face as usize]));
        let glass = append(&glass);
        Some((Self { bounds: Aabb { min, max }, faces, glass }, indices))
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
