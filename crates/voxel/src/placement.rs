//! The turns, mirrors and moves that keep voxels on the grid.

use std::array::from_fn;

use crate::{Bounds, Cell};

/// One of the 48 matrices that map axes onto axes. Half of them mirror.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rotation {
    /// For each row, the column that is not zero.
    columns: [u8; 3],
    signs: [i8; 3],
}

impl Default for Rotation {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Rotation {
    pub const IDENTITY: Self = Self { columns: [0, 1, 2], signs: [1; 3] };
    /// From the Z-up axes of `.vox` files to the Y-up axes of packs: (x, y, z) → (x, z, −y).
    pub const Z_UP_TO_Y_UP: Self = Self { columns: [0, 2, 1], signs: [1, 1, -1] };

    /// Decodes the rotation byte of a `.vox` file, if it is a valid one.
    pub fn from_byte(byte: u8) -> Option<Self> {
        let first = byte & 3;
        let second = (byte >> 2) & 3;
        if first == 3 || second == 3 || first == second {
            return None;
        }
        Some(Self {
            columns: [first, second, 3 - first - second],
            signs: from_fn(|row| if byte >> (4 + row) & 1 == 1 { -1 } else { 1 }),
        })
    }

    /// The rotation byte of a `.vox` file.
    pub fn to_byte(self) -> u8 {
        let signs: u8 = (0..3).map(|row| u8::from(self.signs[row] < 0) << (4 + row)).sum();
        self.columns[0] | self.columns[1] << 2 | signs
    }

    /// The rotation with these rows, if they are one.
    pub fn from_rows(rows: [[i32; 3]; 3]) -> Option<Self> {
        let column = |row: usize| rows[row].iter().position(|&value| value != 0).unwrap_or(3) as u8;
        let signs: u8 = (0..3).map(|row| u8::from(rows[row].contains(&-1)) << (4 + row)).sum();
        Self::from_byte(column(0) | column(1) << 2 | signs).filter(|rotation| rotation.rows() == rows)
    }

    pub fn rows(self) -> [[i32; 3]; 3] {
        from_fn(|row| {
            from_fn(|column| i32::from(self.signs[row]) * i32::from(self.columns[row] == column as u8))
        })
    }

    /// A quarter turn about `axis`, anticlockwise as seen from its positive end.
    pub fn quarter_turn(axis: usize) -> Self {
        let from = (axis + 1) % 3;
        let to = (axis + 2) % 3;
        let mut turn = Self::IDENTITY;
        turn.columns.swap(from, to);
        turn.signs[from] = -1;
        turn
    }

    /// The mirror that reverses `axis`.
    pub fn mirror(axis: usize) -> Self {
        Self { signs: from_fn(|row| if row == axis { -1 } else { 1 }), ..Self::IDENTITY }
    }

    /// Whether it turns a right hand into a left one, and so reverses winding.
    pub fn mirrors(self) -> bool {
        let cyclic = (self.columns[0] + 1) % 3 == self.columns[1];
        (self.signs.iter().product::<i8>() > 0) != cyclic
    }

    pub fn inverse(self) -> Self {
        let mut inverse = self;
        for (row, column) in self.columns.into_iter().enumerate() {
            inverse.columns[usize::from(column)] = row as u8;
            inverse.signs[usize::from(column)] = self.signs[row];
        }
        inverse
    }

    #[inline]
    pub fn apply<T: Copy + std::ops::Neg<Output = T>>(self, vector: [T; 3]) -> [T; 3] {
        from_fn(|row| {
            let value = vector[usize::from(self.columns[row])];
            if self.signs[row] < 0 { -value } else { value }
        })
    }

    /// The cell that `cell` covers once it is turned about the origin.
    #[inline]
    pub fn cell(self, cell: Cell) -> Cell {
        let corner = self.apply(cell);
        from_fn(|row| corner[row] - i32::from(self.signs[row] < 0))
    }
}

impl std::ops::Mul for Rotation {
    type Output = Self;

    fn mul(self, first: Self) -> Self {
        let columns = self.columns.map(|column| first.columns[usize::from(column)]);
        Self { columns, signs: self.apply(first.signs) }
    }
}

/// A rotation about the origin, then a move by whole cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Placement {
    /// Applied first.
    pub rotation: Rotation,
    /// Applied second.
    pub translation: Cell,
}

impl Placement {
    /// A move with no turn.
    pub fn at(translation: Cell) -> Self {
        Self { rotation: Rotation::IDENTITY, translation }
    }

    #[inline]
    pub fn cell(self, cell: Cell) -> Cell {
        let turned = self.rotation.cell(cell);
        from_fn(|i| turned[i].saturating_add(self.translation[i]))
    }

    pub fn point(self, point: [f32; 3]) -> [f32; 3] {
        let turned = self.rotation.apply(point);
        from_fn(|i| turned[i] + self.translation[i] as f32)
    }

    pub fn bounds(self, bounds: Bounds) -> Bounds {
        Bounds::between(self.cell(bounds.min), self.cell(bounds.max))
    }

    pub fn inverse(self) -> Self {
        let rotation = self.rotation.inverse();
        Self { rotation, translation: rotation.apply(self.translation).map(|c| -c) }
    }

    /// The same as a 4×4 matrix, column by column.
    pub fn columns(self) -> [[f32; 4]; 4] {
        let rows = self.rotation.rows();
        from_fn(|column| {
            from_fn(|row| match (row, column) {
                (3, _) => f32::from(column == 3),
                (_, 3) => self.translation[row] as f32,
                _ => rows[row][column] as f32,
            })
        })
    }
}

impl From<Rotation> for Placement {
    fn from(rotation: Rotation) -> Self {
        Self { rotation, translation: [0; 3] }
    }
}

impl std::ops::Mul for Placement {
    type Output = Self;

    fn mul(self, first: Self) -> Self {
        let moved = self.rotation.apply(first.translation);
        Self {
            rotation: self.rotation * first.rotation,
            translation: from_fn(|i| moved[i].saturating_add(self.translation[i])),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_48_rotations_compose_and_invert() {
        let all: Vec<_> = (0..128).filter_map(Rotation::from_byte).collect();
        assert_eq!(all.len(), 48);
        assert_eq!(all.iter().filter(|rotation| rotation.mirrors()).count(), 24);
        for &a in &all {
            assert_eq!(Rotation::from_byte(a.to_byte()), Some(a));
            let placed = Placement { rotation: a, translation: [4, -5, 6] };
            assert_eq!(placed.inverse().cell(placed.cell([1, 2, 3])), [1, 2, 3]);
            for &b in &all {
                assert_eq!((a * b).cell([1, 2, 3]), a.cell(b.cell([1, 2, 3])));
                assert_eq!((a * b).mirrors(), a.mirrors() != b.mirrors());
            }
        }
        assert_eq!(Rotation::quarter_turn(2).apply([1, 0, 0]), [0, 1, 0]);
        assert!(!Rotation::Z_UP_TO_Y_UP.mirrors());
    }
}
