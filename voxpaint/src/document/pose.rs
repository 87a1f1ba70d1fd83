//! Where a rig puts each node.

use std::collections::BTreeMap;

use glam::{Affine3A, IVec3, Vec3};
use voxcade_voxel::{Affine, Bounds, Node, PartPose};

use super::tree::{Document, NodePath, VisiblePart};

/// For each node that is not at rest, the way from where it rests in the scene to where it is seen.
#[derive(Clone, Debug, Default)]
pub struct Pose(BTreeMap<NodePath, Affine3A>);

/// None for a part that is scaled to nothing.
pub fn undone(deformation: Affine3A) -> Option<Affine3A> {
    (deformation.matrix3.determinant().abs() > 1e-9).then(|| deformation.inverse())
}

impl Pose {
    pub fn is_rest(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of(&self, path: &[usize]) -> Affine3A {
        self.0.get(path).copied().unwrap_or_default()
    }

    /// That of a node's parent, along whose axes the node's keys lie.
    pub fn above(&self, path: &[usize]) -> Affine3A {
        path.split_last().map_or(Affine3A::IDENTITY, |(_, parent)| self.of(parent))
    }

    pub fn applied_to(&self, mut parts: Vec<VisiblePart>) -> Vec<VisiblePart> {
        for part in &mut parts {
            part.deformation = self.of(&part.path);
        }
        parts
    }
}

impl Document {
    pub fn pose(&self, frame: u32, pose_of: impl Fn(&NodePath, &Node) -> PartPose) -> Pose {
        let paths = self.paths();
        let mut asked = paths.iter();
        let deformations = self
            .scene
            .deformations(frame, |node| asked.next().map_or(PartPose::REST, |path| pose_of(path, node)));
        let mut moved = BTreeMap::new();
        for (path, deformation) in paths.into_iter().zip(deformations) {
            if deformation != Affine::IDENTITY {
                moved.insert(path, Affine3A::from_cols_array_2d(&deformation.columns));
            }
        }
        Pose(moved)
    }

    /// Where a node's pivot is seen.
    pub fn seen_pivot(&self, path: &[usize], frame: u32, pose: &Pose) -> Vec3 {
        pose.of(path).transform_point3(self.pivot(path, frame).into())
    }

    /// The box around what is seen of the visible voxels at or beneath some nodes.
    pub fn seen_bounds(&self, paths: &[NodePath], frame: u32, pose: &Pose) -> Option<Bounds> {
        let mut parts = pose.applied_to(self.visible_parts(frame));
        parts.retain(|part| paths.iter().any(|path| part.path.starts_with(path)));
        let bounds_of = |part: VisiblePart| {
            let rest = part.placement.bounds(self.cels[part.cel].cells.bounds()?);
            Some(deformed_bounds(rest, part.deformation))
        };
        parts.into_iter().filter_map(bounds_of).reduce(Bounds::union)
    }
}

pub fn deformed_bounds(bounds: Bounds, deformation: Affine3A) -> Bounds {
    if deformation == Affine3A::IDENTITY {
        return bounds;
    }
    let half = IVec3::from(bounds.size()).as_vec3() / 2.0;
    let middle = deformation.transform_point3(IVec3::from(bounds.min).as_vec3() + half);
    let reach = deformation.matrix3.abs() * half;
    let cell = |point: Vec3| point.clamp(Vec3::splat(-1e8), Vec3::splat(1e8)).floor().as_ivec3().into();
    Bounds::between(cell(middle - reach + 0.01), cell(middle + reach - 0.01))
}
