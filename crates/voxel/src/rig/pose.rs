//! From the poses of single parts to where each is seen.

use std::array::from_fn;

use super::affine::Affine;
use super::curve::lerp;
use super::track::RotationOrder;

const NO_TURN: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

/// How one part differs from its rest pose: scaled about its pivot, then turned about it, then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PartPose {
    /// In voxels.
    pub position: [f32; 3],
    /// A unit quaternion: x, y, z, w.
    pub rotation: [f32; 4],
    /// Along the model's axes.
    pub scale: [f32; 3],
}

impl Default for PartPose {
    fn default() -> Self {
        Self::REST
    }
}

impl PartPose {
    pub const REST: Self = Self { position: [0.0; 3], rotation: NO_TURN, scale: [1.0; 3] };

    /// The pose at `share` of the way to `other`, from 0 to 1. It turns the short way round.
    pub fn blend(&self, other: &Self, share: f32) -> Self {
        let is_opposite = dot(self.rotation, other.rotation) < 0.0;
        let target = if is_opposite { other.rotation.map(|c| -c) } else { other.rotation };
        let between = lerp(self.rotation, target, share);
        let length = libm::sqrtf(dot(between, between));
        Self {
            position: lerp(self.position, other.position, share),
            rotation: between.map(|c| c / length),
            scale: lerp(self.scale, other.scale, share),
        }
    }

    /// What it does to space, for a part that rests with its pivot at `pivot`.
    #[inline]
    pub fn about(&self, pivot: [f32; 3]) -> Affine {
        let [x, y, z, w] = self.rotation;
        let [wide, deep, high] = self.scale;
        let x_axis = [1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y + w * z), 2.0 * (x * z - w * y)];
        let y_axis = [2.0 * (x * y - w * z), 1.0 - 2.0 * (x * x + z * z), 2.0 * (y * z + w * x)];
        let z_axis = [2.0 * (x * z + w * y), 2.0 * (y * z - w * x), 1.0 - 2.0 * (x * x + y * y)];
        let mut affine = Affine {
            columns: [x_axis.map(|c| c * wide), y_axis.map(|c| c * deep), z_axis.map(|c| c * high), [0.0; 3]],
        };
        let displaced = affine.vector(pivot);
        affine.columns[3] = from_fn(|axis| (pivot[axis] - displaced[axis]) + self.position[axis]);
        affine
    }
}

/// A part, as [`deform`] needs it.
#[derive(Clone, Copy, Debug)]
pub struct Bone {
    /// The index of its parent, which comes before it.
    pub parent: Option<usize>,
    /// Where its pivot rests, in the model's space.
    pub pivot: [f32; 3],
    pub pose: PartPose,
}

/// Fills `deformations` with, for each bone, the way from where a point of it rests to where it is seen.
#[inline]
pub fn deform(bones: impl IntoIterator<Item = Bone>, deformations: &mut Vec<Affine>) {
    deformations.clear();
    for bone in bones {
        let above = bone.parent.and_then(|parent| deformations.get(parent)).copied().unwrap_or_default();
        if bone.pose == PartPose::REST {
            deformations.push(above);
        } else {
            deformations.push(above * bone.pose.about(bone.pivot));
        }
    }
}

/// The turn by `degrees` about X, Y and Z.
pub(super) fn quaternion_of(degrees: [f32; 3], order: RotationOrder) -> [f32; 4] {
    let mut total = NO_TURN;
    for axis in order.axes() {
        if degrees[axis] != 0.0 {
            let (sine, cosine) = libm::sincosf(degrees[axis].to_radians() / 2.0);
            let mut turn = [0.0, 0.0, 0.0, cosine];
            turn[axis] = sine;
            total = product(turn, total);
        }
    }
    total
}

/// The turn `first`, and then `second`.
fn product(second: [f32; 4], first: [f32; 4]) -> [f32; 4] {
    let [ax, ay, az, aw] = second;
    let [bx, by, bz, bw] = first;
    [
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    ]
}

fn dot(a: [f32; 4], b: [f32; 4]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
}
