//! What is under the pointer.

use glam::{IVec3, Vec3};
use voxcade_voxel::{Bounds, Cell, CellMap, Face};

use super::{Document, NodePath};

/// A half line in the scene.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Its direction, of length 1.
    pub direction: Vec3,
}

/// A face that a ray meets.
#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    /// The voxel, or for the ground the cell beneath it.
    pub cell: Cell,
    /// Which of its faces.
    pub face: Face,
    /// The voxel's part and colour; none for the ground.
    pub voxel: Option<(NodePath, u8)>,
}

impl Hit {
    /// The cell in front of the face.
    pub fn outside(&self) -> Cell {
        (IVec3::from(self.cell) + IVec3::from(self.face.normal())).into()
    }
}

impl Ray {
    /// Where it meets the plane at `level` along `axis`, if that is ahead and not absurdly far.
    pub fn on_plane(&self, axis: usize, level: f32) -> Option<Vec3> {
        let distance = (level - self.origin[axis]) / self.direction[axis];
        (0.0..20_000.0).contains(&distance).then(|| self.origin + self.direction * distance)
    }

    /// How far along the line through `point` and `direction` it comes nearest to that line.
    pub fn along(&self, point: Vec3, direction: Vec3) -> f32 {
        let across = self.direction.cross(direction.cross(self.direction));
        if across.length_squared() < 1e-3 {
            0.0
        } else {
            (self.origin - point).dot(across) / direction.dot(across)
        }
    }

    /// Steps from cell to cell through `bounds`, to the first that is filled.
    fn march(&self, cells: &CellMap, bounds: Bounds) -> Option<(f32, Cell, Face)> {
        let inverse = self.direction.map(|step| if step.abs() < 1e-9 { 1e9 } else { 1.0 / step });
        let [a, b] = [IVec3::from(bounds.min), IVec3::from(bounds.max) + 1]
            .map(|corner| (corner.as_vec3() - self.origin) * inverse);
        let (mut axis, mut distance) = (a.min(b).max_position(), a.min(b).max_element().max(0.0));
        if distance > a.max(b).min_element() {
            return None;
        }
        let step = inverse.signum().as_ivec3();
        let mut cell = (self.origin + self.direction * distance)
            .floor()
            .as_ivec3()
            .clamp(bounds.min.into(), bounds.max.into());
        while bounds.contains(cell.into()) {
            if cells.get(cell.into()) != 0 {
                return Some((distance, cell.into(), Face::along(axis, step[axis] < 0)));
            }
            let exits = ((cell + step.max(IVec3::ZERO)).as_vec3() - self.origin) * inverse;
            (axis, distance) = (exits.min_position(), exits.min_element());
            cell[axis] += step[axis];
        }
        None
    }
}

impl Document {
    /// The nearest visible voxel along a ray, among the cells `within`.
    pub fn cast(&self, ray: &Ray, frame: u32, within: Option<Bounds>) -> Option<Hit> {
        let hits = self.shown(frame).into_iter().rev().filter_map(|shown| {
            let (cells, to_part) = (&self.cels[shown.cel].cells, shown.placement.inverse());
            let bounds = cells.rough_bounds()?;
            let bounds = within.map_or(Some(bounds), |within| bounds.intersection(to_part.bounds(within)))?;
            let local = Ray {
                origin: to_part.point(ray.origin.into()).into(),
                direction: to_part.rotation.apply(ray.direction.into()).into(),
            };
            let (distance, cell, face) = local.march(cells, bounds)?;
            let face = Face::ALL
                .into_iter()
                .find(|turned| turned.normal() == shown.placement.rotation.apply(face.normal()))?;
            Some((
                distance,
                Hit { cell: shown.placement.cell(cell), face, voxel: Some((shown.path, cells.get(cell))) },
            ))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, hit)| hit)
    }
}
