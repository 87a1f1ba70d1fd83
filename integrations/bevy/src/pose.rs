//! Where a model's parts are at a frame or in a pose, in Bevy's terms. A part's entity lies at the part's pivot, so that
//! it turns as the artist meant.

use std::collections::BTreeSet;

use bevy_math::{IVec3, Mat3, Quat, Vec3};
use bevy_transform::components::Transform;
use voxcade_pack::{Channel, Model, Part, PartKey, PartPose, Rotation};

/// Units a voxel. It goes into vertices and translations, so that what a game puts under a part keeps its size.
pub fn voxel_size(model: &Model) -> f32 {
    model.scale.unwrap_or(1.0)
}

/// A shape as one part shows it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shown<'a> {
    pub part: usize,
    pub shape: &'a str,
    pub offset: [i32; 3],
    /// By the part and all that are above it together.
    pub is_mirrored: bool,
}

impl<'a> Shown<'a> {
    pub fn at(model: &'a Model, frame: u32) -> BTreeSet<Self> {
        let shown = model.shapes_at(frame).filter_map(|(part, shape, placement)| {
            let offset = model.parts[part].key_at(frame)?.offset;
            Some(Self { part, shape, offset, is_mirrored: placement.rotation.mirrors() })
        });
        shown.collect()
    }

    /// Within its part's entity.
    pub fn transform(&self, model: &Model) -> Transform {
        let corner = IVec3::from(self.offset).as_vec3() - Vec3::from(model.parts[self.part].pivot);
        Transform::from_translation(corner * voxel_size(model))
    }
}

/// The frames at which anything changes, with what shows from each on.
pub type Timeline<'a> = Vec<(u32, BTreeSet<Shown<'a>>)>;

pub fn timeline(model: &Model) -> Timeline<'_> {
    let keys = model.parts.iter().flat_map(|part| &part.keys);
    let frames: BTreeSet<u32> = keys.map(|key| key.frame).chain([0]).collect();
    frames.into_iter().map(|frame| (frame, Shown::at(model, frame))).collect()
}

/// Within its parent's entity. A mirror is a rotation and a scale of −1 along X.
pub fn part_transform(model: &Model, part: &Part, key: &PartKey) -> Transform {
    let placement = key.placement();
    let mirrors = placement.rotation.mirrors();
    let turn = if mirrors { placement.rotation * Rotation::mirror(0) } else { placement.rotation };
    let [x, y, z] = turn.rows().map(|row| IVec3::from(row).as_vec3());
    let parent_pivot = part.parent.map_or(model.origin, |parent| model.parts[parent].pivot);
    let pivot = Vec3::from(placement.point(part.pivot)) - Vec3::from(parent_pivot);
    Transform {
        translation: pivot * voxel_size(model),
        rotation: Quat::from_mat3(&Mat3::from_cols(x, y, z).transpose()).normalize(),
        scale: Vec3::new(if mirrors { -1.0 } else { 1.0 }, 1.0, 1.0),
    }
}

/// The same in a pose. Its keys are along the model's axes, while an entity moves and turns along its
/// parent's and scales along its own.
pub fn posed_transform(model: &Model, part: &Part, frame: u32, pose: &PartPose) -> Transform {
    let key = part.key_at(frame).unwrap_or(&part.keys[0]);
    let rest = part_transform(model, part, key);
    if *pose == PartPose::REST {
        return rest;
    }
    let ancestors = std::iter::successors(part.parent, |&above| model.parts[above].parent);
    let keys_above = ancestors.filter_map(|above| model.parts[above].key_at(frame));
    let to_parent =
        keys_above.fold(Rotation::IDENTITY, |below, key| key.placement().rotation * below).inverse();
    let to_part = key.placement().rotation.inverse() * to_parent;
    let [x, y, z, w] = pose.rotation;
    let [x, y, z] = Channel::Rotation.turned([x, y, z], to_parent);
    Transform {
        translation: rest.translation + Vec3::from(to_parent.apply(pose.position)) * voxel_size(model),
        rotation: Quat::from_xyzw(x, y, z, w) * rest.rotation,
        scale: rest.scale * Vec3::from(Channel::Scale.turned(pose.scale, to_part)),
    }
}
