//! How the axes of a file lie in a scene, which is right-handed with Z up and a model's front towards +Y.

use voxcade_voxel::Rotation;

pub const X: usize = 0;
pub const Y: usize = 1;
pub const Z: usize = 2;

/// An axis of a file, and a direction along it.
#[derive(Clone, Copy)]
pub enum Direction {
    Plus(usize),
    Minus(usize),
}

/// The directions of a file that become the scene's +X, +Y and +Z.
#[derive(Clone, Copy)]
pub struct Axes(pub [Direction; 3]);

impl Axes {
    /// Right-handed with Y up, as our own meshes are.
    pub const Y_UP: Self = Self([Direction::Plus(X), Direction::Minus(Z), Direction::Plus(Y)]);

    pub fn to_scene(self) -> Rotation {
        let rows = self.0.map(|direction| {
            let mut row = [0; 3];
            match direction {
                Direction::Plus(axis) => row[axis] = 1,
                Direction::Minus(axis) => row[axis] = -1,
            }
            row
        });
        Rotation::from_rows(rows).expect("each axis is named once")
    }
}
