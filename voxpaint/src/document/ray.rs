//! What is under the pointer.

use glam::{Affine3A, IVec3, Vec3};
use voxcade_voxel::{Bounds, Cell, CellMap, Face};

use super::pose::undone;
use super::tree::{Document, NodePath, VisiblePart};

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: Vec3,
    /// Of length 1.
    pub direction: Vec3,
}

/// A face that a ray meets.
#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    /// The voxel where it rests, or for the ground the cell beneath it.
    pub cell: Cell,
    pub face: Face,
    /// None for the ground.
    pub voxel: Option<HitVoxel>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HitVoxel {
    pub part: NodePath,
    pub color: u8,
}

/// Where a ray enters a filled cell.
struct Entry {
    distance: f32,
    cell: Cell,
    face: Face,
}

impl Hit {
    /// The cell in front of the face.
    pub fn outside(&self) -> Cell {
        (IVec3::from(self.cell) + IVec3::from(self.face.normal())).into()
    }

    /// The middle of the face.
    pub fn middle(&self) -> Vec3 {
        (IVec3::from(self.cell) + IVec3::from(self.outside())).as_vec3() / 2.0 + 0.5
    }
}

impl Ray {
    /// The same ray in another space.
    pub fn transformed(&self, transform: Affine3A) -> Self {
        let direction = transform.transform_vector3(self.direction).normalize_or(self.direction);
        Self { origin: transform.transform_point3(self.origin), direction }
    }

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
    fn march(&self, cells: &CellMap, bounds: Bounds) -> Option<Entry> {
        let inverse = self.direction.map(|step| if step.abs() < 1e-9 { 1e9 } else { 1.0 / step });
        let distances_to = |corner: IVec3| (corner.as_vec3() - self.origin) * inverse;
        let to_low = distances_to(bounds.min.into());
        let to_high = distances_to(IVec3::from(bounds.max) + 1);
        let entries = to_low.min(to_high);
        let mut axis = entries.max_position();
        let mut distance = entries.max_element().max(0.0);
        if distance > to_low.max(to_high).min_element() {
            return None;
        }
        let step = inverse.signum().as_ivec3();
        let start = self.origin + self.direction * distance;
        let mut cell = start.floor().as_ivec3().clamp(bounds.min.into(), bounds.max.into());
        while bounds.contains(cell.into()) {
            if cells.get(cell.into()) != 0 {
                return Some(Entry { distance, cell: cell.into(), face: Face::along(axis, step[axis] < 0) });
            }
            let exits = distances_to(cell + step.max(IVec3::ZERO));
            axis = exits.min_position();
            distance = exits.min_element();
            cell[axis] += step[axis];
        }
        None
    }
}

impl Document {
    /// The nearest visible voxel along a ray, among the cells `within`. Of two in one cell, the later part's
    /// is met, as that is the one that is drawn.
    pub fn cast(&self, ray: &Ray, frame: u32, within: Option<Bounds>) -> Option<Hit> {
        self.cast_among(self.visible_parts(frame), ray, within)
    }

    pub fn cast_among(&self, parts: Vec<VisiblePart>, ray: &Ray, within: Option<Bounds>) -> Option<Hit> {
        let entries =
            parts.into_iter().rev().filter_map(|part| Some((self.enter_part(ray, &part, within)?, part)));
        let (entry, part) = entries.min_by(|(a, _), (b, _)| a.distance.total_cmp(&b.distance))?;
        let normal = part.placement.rotation.apply(entry.face.normal());
        let color = self.cels[part.cel].cells.get(entry.cell);
        Some(Hit {
            cell: part.placement.cell(entry.cell),
            face: Face::ALL.into_iter().find(|face| face.normal() == normal)?,
            voxel: Some(HitVoxel { part: part.path, color }),
        })
    }

    /// The result is in the part's own space.
    fn enter_part(&self, ray: &Ray, part: &VisiblePart, within: Option<Bounds>) -> Option<Entry> {
        let cells = &self.cels[part.cel].cells;
        let to_part = part.placement.inverse();
        let mut bounds = cells.rough_bounds()?;
        if let Some(within) = within {
            bounds = bounds.intersection(to_part.bounds(within))?;
        }
        // The direction keeps the length that it gets, so that distances compare between scaled parts.
        let to_rest = undone(part.deformation)?;
        let local = Ray {
            origin: to_part.point(to_rest.transform_point3(ray.origin).into()).into(),
            direction: to_part.rotation.apply(to_rest.transform_vector3(ray.direction).into()).into(),
        };
        local.march(cells, bounds)
    }
}
