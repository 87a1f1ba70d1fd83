//! Any turn, scale and move of space.

use std::array::from_fn;

use crate::Placement;

/// A 3×3 matrix, then a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Affine {
    /// Where the X, Y and Z axes go, and then where the origin goes.
    pub columns: [[f32; 3]; 4],
}

impl Default for Affine {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Affine {
    pub const IDENTITY: Self =
        Self { columns: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0; 3]] };

    /// A direction or a distance, which the move leaves alone.
    #[inline]
    pub fn vector(&self, [x, y, z]: [f32; 3]) -> [f32; 3] {
        let [a, b, c, _] = self.columns;
        [a[0] * x + b[0] * y + c[0] * z, a[1] * x + b[1] * y + c[1] * z, a[2] * x + b[2] * y + c[2] * z]
    }

    #[inline]
    pub fn point(&self, point: [f32; 3]) -> [f32; 3] {
        let [x, y, z] = self.vector(point);
        let moved = self.columns[3];
        [x + moved[0], y + moved[1], z + moved[2]]
    }

    /// The same as a 4×4 matrix, column by column.
    pub fn to_matrix(&self) -> [[f32; 4]; 4] {
        from_fn(|column| {
            let [x, y, z] = self.columns[column];
            [x, y, z, f32::from(column == 3)]
        })
    }
}

impl From<Placement> for Affine {
    #[inline]
    fn from(placement: Placement) -> Self {
        let [x, y, z, _] = Self::IDENTITY.columns;
        let turn = placement.rotation;
        let moved = placement.translation.map(|cells| cells as f32);
        Self { columns: [turn.apply(x), turn.apply(y), turn.apply(z), moved] }
    }
}

impl std::ops::Mul for Affine {
    type Output = Self;

    #[inline]
    fn mul(self, first: Self) -> Self {
        let [x, y, z, origin] = first.columns;
        Self { columns: [self.vector(x), self.vector(y), self.vector(z), self.point(origin)] }
    }
}
