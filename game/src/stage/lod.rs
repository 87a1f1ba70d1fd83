//! Levels of detail, for the low quality: a software adapter's time goes to triangles.

use glam::Mat4;
use voxcade_pack::MeshMode;
use voxcade_render::Camera;
use voxcade_voxel::{Grid, Mesher, Palette, Triangles};

/// In pixels, the voxel below which shaded corners, and then single voxels, are hardly seen.
const SHADED_VOXEL: f32 = 5.2;
const SINGLE_VOXEL: f32 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lod {
    Full,
    /// With no shade in corners, faces merge into about half as many quads.
    Unshaded,
    /// Voxels are twice as wide as well.
    Halved,
}

impl Lod {
    /// For a model in a scene of so many `rows` of pixels.
    pub fn at(voxels_to_world: &Mat4, camera: &Camera, rows: u32) -> Self {
        let way = voxels_to_world.w_axis - camera.pose.w_axis;
        // Going by height, what scrolls past below the camera keeps its level.
        let distance = (way.y.abs() * 1.15).max(way.length() / 2.0);
        let has_perspective = camera.projection.w_axis.w == 0.0;
        let pixels_a_unit =
            camera.projection.y_axis.y * rows as f32 / 2.0 / if has_perspective { distance } else { 1.0 };
        let voxel = voxels_to_world.x_axis.length() * pixels_a_unit;
        if voxel < SINGLE_VOXEL {
            Self::Halved
        } else if voxel < SHADED_VOXEL {
            Self::Unshaded
        } else {
            Self::Full
        }
    }

    /// Its corners are in the cells of `grid` at every level.
    pub fn mesh(self, mesher: &mut Mesher, grid: &Grid, palette: &Palette) -> Triangles {
        if self == Self::Halved {
            let mut triangles = Self::Unshaded.mesh(mesher, &halved(grid), palette);
            for vertex in &mut triangles.vertices {
                vertex.position = vertex.position.map(|coordinate| coordinate * 2);
            }
            return triangles;
        }
        mesher.load_grid(grid, palette);
        mesher.mesh(MeshMode::Greedy, self == Self::Full).view().triangles()
    }
}

/// Each wide voxel has the colour of the last of its eight, which is on the side that the camera sees.
fn halved(grid: &Grid) -> Grid {
    let mut halved = Grid::new(grid.size().map(|side| side.div_ceil(2)));
    for voxel in grid.voxels() {
        halved.set(voxel.cell().map(|coordinate| coordinate / 2), voxel.color);
    }
    halved
}

#[cfg(test)]
mod tests {
    use glam::{Vec3, vec3};

    use super::*;

    #[test]
    fn each_level_has_fewer_triangles_in_the_same_box() {
        let mut grid = Grid::new([16, 16, 16]);
        for index in 0..grid.cells().len() {
            let [x, y, z] = grid.cell(index);
            grid.cells_mut()[index] = u8::from(y <= x.max(z / 3 * 3));
        }
        let meshes = [Lod::Full, Lod::Unshaded, Lod::Halved]
            .map(|lod| lod.mesh(&mut Mesher::default(), &grid, &Palette::default()));
        assert!(meshes.is_sorted_by(|a, b| a.indices.len() > b.indices.len()));
        for mesh in meshes {
            assert_eq!(mesh.vertices.iter().map(|vertex| vertex.position).max(), Some([16; 3]));
        }
    }

    #[test]
    fn detail_falls_with_depth_and_stays_as_scenery_scrolls() {
        let camera =
            Camera::perspective(Mat4::from_translation(vec3(0.0, 34.0, 19.0)), 0.7, 1.8, [1.0, 500.0]);
        let lod = |y: f32, z: f32| {
            let voxels = Mat4::from_translation(vec3(0.0, y, z)) * Mat4::from_scale(Vec3::splat(0.4));
            Lod::at(&voxels, &camera, 480)
        };
        assert_eq!([-5.0, -40.0, -240.0].map(|y| lod(y, 0.0)), [Lod::Full, Lod::Unshaded, Lod::Halved]);
        assert_eq!([-50.0, 40.0].map(|z| lod(-5.0, z)), [Lod::Full; 2]);
    }
}
