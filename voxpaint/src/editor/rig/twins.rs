//! The parts that are each other's mirror images, as a left arm and a right one are.

use glam::{IVec3, Vec3};
use voxcade_voxel::Bounds;

use crate::document::NodePath;
use crate::editor::state::Editor;

const SIDES: [(&str, &str); 3] = [("left", "right"), ("Left", "Right"), ("LEFT", "RIGHT")];
const LETTERS: [(&str, &str); 2] = [("l", "r"), ("L", "R")];
/// The most cells by which a twin's box may differ from the mirror image, over all six sides.
const MAX_MISMATCH: i32 = 4;

/// The name with left for right, or the other way round: `left arm`, `armRight`, `arm.L`, `r_arm`.
fn other_side(name: &str) -> Option<String> {
    for (one, other) in SIDES.into_iter().flat_map(|(left, right)| [(left, right), (right, left)]) {
        if name.contains(one) {
            return Some(name.replace(one, other));
        }
    }
    let is_gap = |character: char| !character.is_alphabetic();
    let swapped = name.split_inclusive(is_gap).map(|piece| {
        let word = piece.trim_end_matches(is_gap);
        let mut pairs = LETTERS.into_iter().flat_map(|(left, right)| [(left, right), (right, left)]);
        pairs.find(|(one, _)| *one == word).map_or(piece.to_owned(), |(one, other)| piece.replace(one, other))
    });
    Some(swapped.collect()).filter(|swapped| swapped != name)
}

/// The twins of a model's nodes.
pub struct Twins {
    /// The axis that the mirror reverses.
    pub axis: usize,
    bones: Vec<Bone>,
    /// Twice the coordinate of the model's middle.
    twice_plane: i32,
}

struct Bone {
    path: NodePath,
    name: String,
    bounds: Option<Bounds>,
}

impl Twins {
    /// By name, or else by place. A node in the middle, or one without a match, is its own twin.
    pub fn of(&self, path: &[usize]) -> NodePath {
        let Some(own) = self.bones.iter().find(|bone| bone.path == path) else { return path.to_vec() };
        let mismatch = |bone: &&Bone| self.mismatch(own, bone).unwrap_or(i32::MAX);
        let wanted = other_side(&own.name);
        let by_name =
            self.bones.iter().filter(|bone| Some(&bone.name) == wanted.as_ref()).min_by_key(mismatch);
        let by_place = || {
            let alike = self.bones.iter().filter(|bone| bone.path.len() == path.len());
            alike
                .filter(|bone| mismatch(bone) <= MAX_MISMATCH)
                .min_by_key(|bone| (mismatch(bone), bone.path != path))
        };
        by_name.or_else(by_place).unwrap_or(own).path.clone()
    }

    fn mismatch(&self, own: &Bone, other: &Bone) -> Option<i32> {
        let Bounds { mut min, mut max } = own.bounds?;
        min[self.axis] = self.twice_plane - 1 - min[self.axis];
        max[self.axis] = self.twice_plane - 1 - max[self.axis];
        let image = Bounds::between(min, max);
        let other = other.bounds?;
        let apart = |a: [i32; 3], b: [i32; 3]| (IVec3::from(a) - IVec3::from(b)).abs().element_sum();
        Some(apart(image.min, other.min) + apart(image.max, other.max))
    }
}

impl Editor {
    /// The mirror reverses X, unless parts named left and right lie apart along another axis.
    pub(crate) fn twins(&self) -> Twins {
        let document = &self.document;
        let mut bones: Vec<_> = document
            .bones()
            .into_iter()
            .map(|path| Bone { name: document.bone_name(&path).to_owned(), path, bounds: None })
            .collect();
        for part in document.visible_parts(self.frame) {
            let Some(filled) = document.cels[part.cel].cells.bounds() else { continue };
            let filled = part.placement.bounds(filled);
            for depth in 0..=part.path.len() {
                if let Ok(index) = bones.binary_search_by(|bone| bone.path[..].cmp(&part.path[..depth])) {
                    bones[index].bounds = Some(bones[index].bounds.map_or(filled, |own| own.union(filled)));
                }
            }
        }
        let middle =
            |bone: &Bone| bone.bounds.map(|own| (IVec3::from(own.min) + IVec3::from(own.max)).as_vec3());
        let mut apart = Vec3::X * 0.1;
        for bone in &bones {
            if let Some(name) = other_side(&bone.name)
                && let Some(twin) = bones.iter().find(|other| other.name == name)
                && let (Some(one), Some(other)) = (middle(bone), middle(twin))
            {
                apart += (one - other).abs();
            }
        }
        let axis = apart.max_position();
        let twice_plane = bones[0].bounds.map_or(0, |all| all.min[axis] + all.max[axis] + 1);
        Twins { axis, bones, twice_plane }
    }
}
