//! Two-bone inverse kinematics: bending a limb so that its end reaches a point.
//!
//! The lower bone turns about the hinge of the bend until the limb is as long as it must be. Then the upper
//! bone swings the shortest way to the target. What comes of it is plain rotation keys.

use glam::{DQuat, DVec3, IVec3, Vec3};
use voxcade_voxel::{Channel, Node};

use super::angles::{angles_of, turn_of};
use crate::document::{NodePath, Pose, undone};
use crate::editor::refusal::Refusal;
use crate::editor::state::Editor;

/// The sine of the least angle that counts as a bend. Pivots half a cell out of line make less.
const LEAST_BEND: f64 = 0.25;
/// The cosine of the widest angle from its natural hinge at which a limb still bends about that.
const NEAR_HINGE: f64 = 0.9;

/// An arm or a leg.
#[derive(Clone, Debug, PartialEq)]
pub struct Limb {
    pub upper: NodePath,
    pub lower: NodePath,
    /// The hand or the foot, if it is a node of its own.
    pub end: Option<NodePath>,
    /// Where the lower bone ends, at rest.
    tip: Vec3,
}

impl Limb {
    pub fn seen_tip(&self, pose: &Pose) -> Vec3 {
        pose.of(&self.lower).transform_point3(self.tip)
    }
}

/// The axis that a limb bends further about. `outward` is the way that a straight one's middle goes.
fn hinge_of(upper: DVec3, lower: DVec3, outward: DVec3) -> Option<DVec3> {
    let upper = upper.try_normalize()?;
    let natural = outward.cross(upper).try_normalize().unwrap_or_else(|| upper.any_orthonormal_vector());
    let bent = upper.cross(lower.try_normalize()?);
    let agreement = bent.normalize_or_zero().dot(natural);
    if bent.length() < LEAST_BEND {
        Some(natural)
    } else if agreement.abs() > NEAR_HINGE {
        Some(natural * agreement.signum())
    } else {
        bent.try_normalize()
    }
}

impl Editor {
    /// Attachment points do not count.
    fn child_bones(&self, path: &[usize]) -> Vec<NodePath> {
        let children = self.document.node(path).map(Node::children).unwrap_or_default().iter().enumerate();
        let parts = children.filter(|(_, node)| !node.is_attachment());
        let paths = parts.map(|(index, _)| [path, &[index]].concat());
        paths.filter(|child| self.document.joint_of(child) == child).collect()
    }

    /// The next bone of a chain. The scene itself is in none.
    fn only_child(&self, path: &[usize]) -> Option<NodePath> {
        if path.is_empty() {
            return None;
        }
        let mut children = self.child_bones(path);
        children.pop().filter(|_| children.is_empty())
    }

    /// The bones above and beneath a node that each carry just the next, from the top.
    fn chain_of(&self, path: &[usize]) -> Vec<NodePath> {
        let mut top = self.document.joint_of(path);
        while let Some((_, parent)) = top.split_last()
            && self.only_child(parent).as_deref() == Some(top)
        {
            top = parent;
        }
        std::iter::successors(Some(top.to_vec()), |path| self.only_child(path)).collect()
    }

    /// The two bones of a node's chain that end at it, or are nearest to doing so.
    pub fn limb_of(&self, path: &[usize]) -> Option<Limb> {
        let chain = self.chain_of(path);
        let place = self.document.joint_of(path).len() - chain[0].len();
        // The last of three or more is a hand or a foot.
        let lower = place.min(chain.len().saturating_sub(2)).max(1);
        let end = chain.get(lower + 1).cloned();
        let upper = chain[lower - 1].clone();
        let lower = chain.get(lower)?.clone();
        let tip = match &end {
            Some(end) => self.document.pivot(end, self.frame).into(),
            None => self.far_end(&lower)?,
        };
        let pivot = |path: &NodePath| Vec3::from(self.document.pivot(path, self.frame));
        let has_length = pivot(&upper).distance(pivot(&lower)) > 0.1 && pivot(&lower).distance(tip) > 0.1;
        has_length.then_some(Limb { upper, lower, end, tip })
    }

    /// The last limb of each chain, but in the present node's chain that node's own.
    pub fn limbs(&self) -> Vec<Limb> {
        let own_chain = self.chain_of(&self.part);
        let mut ends = self.document.bones();
        ends.retain(|path| self.child_bones(path).is_empty() && !own_chain.contains(path));
        ends.push(self.part.clone());
        ends.retain(|path| !self.document.lineage(path).any(Node::locked));
        ends.iter().filter_map(|path| self.limb_of(path)).collect()
    }

    /// The middle of the side of a node's box that is furthest from its pivot.
    fn far_end(&self, path: &[usize]) -> Option<Vec3> {
        let bounds = self.document.bounds(path, self.frame)?;
        let pivot = Vec3::from(self.document.pivot(path, self.frame));
        let half = IVec3::from(bounds.size()).as_vec3() / 2.0;
        let middle = IVec3::from(bounds.min).as_vec3() + half;
        let axis = (middle - pivot).abs().max_position();
        Some(middle + Vec3::AXES[axis] * half[axis].copysign(middle[axis] - pivot[axis]))
    }

    /// The way that a straight limb's middle goes, at rest: a knee to the front, and an elbow to the back.
    fn natural_bend(&self, limb: &Limb) -> DVec3 {
        let lowest = |path: &[usize]| self.document.bounds(path, self.frame).map(|bounds| bounds.min[2]);
        let stands = lowest(&limb.lower).zip(lowest(&[])).is_some_and(|(own, all)| own <= all + 1);
        let along = (limb.tip - Vec3::from(self.document.pivot(&limb.upper, self.frame))).normalize_or_zero();
        match (along.y.abs() > 0.9, stands) {
            (true, _) => DVec3::NEG_Z,
            (false, true) => DVec3::Y,
            (false, false) => DVec3::NEG_Y,
        }
    }

    fn posed_turn(&self, path: &[usize]) -> DQuat {
        turn_of(self.posed_value(path, Channel::Rotation), self.shown_track(path).order)
    }

    fn pose_turn(&mut self, path: &[usize], turn: DQuat) -> Result<(), Refusal> {
        let near = self.posed_value(path, Channel::Rotation);
        self.pose_channel(path, Channel::Rotation, angles_of(turn, self.shown_track(path).order, near))
    }

    /// Turns a limb's two bones at the playhead, so that its end is seen at `target` or points at it. The
    /// limb keeps the side that it is bent to, unless `is_flipped`. Its hand or foot keeps its direction.
    pub fn reach(&mut self, limb: &Limb, target: Vec3, is_flipped: bool) -> Result<(), Refusal> {
        self.posing()?;
        self.charge_tracks(&[])?;
        let pose = self.pose();
        // All that follows is along the axes of the upper bone's parent.
        let to_parent = undone(pose.above(&limb.upper)).ok_or(Refusal::NotALimb)?;
        let local = |seen: Vec3| to_parent.transform_point3(seen).as_dvec3();
        let root = local(self.document.seen_pivot(&limb.upper, self.frame, &pose));
        let middle = local(self.document.seen_pivot(&limb.lower, self.frame, &pose));
        let upper = middle - root;
        let lower = local(limb.seen_tip(&pose)) - middle;
        let to_target = local(target) - root;

        let upper_turn = self.posed_turn(&limb.upper);
        let lower_turn = self.posed_turn(&limb.lower);
        let hinge = hinge_of(upper, lower, upper_turn * self.natural_bend(limb)).ok_or(Refusal::NotALimb)?;
        // Bending changes only what lies across the hinge.
        let flat_upper = upper.reject_from(hinge);
        let flat_lower = lower.reject_from(hinge);
        let flat_reach_squared = to_target.length_squared() - (upper + lower).dot(hinge).powi(2);
        let cosine = (flat_reach_squared - flat_upper.length_squared() - flat_lower.length_squared())
            / (2.0 * flat_upper.length() * flat_lower.length());
        let old_bend = flat_upper.cross(flat_lower).dot(hinge).atan2(flat_upper.dot(flat_lower));
        let new_bend = cosine.clamp(-1.0, 1.0).acos() * if is_flipped { -1.0 } else { 1.0 };
        let bend = DQuat::from_axis_angle(hinge, new_bend - old_bend);
        let swing = match ((upper + bend * lower).try_normalize(), to_target.try_normalize()) {
            (Some(from), Some(to)) => DQuat::from_rotation_arc(from, to),
            _ => DQuat::IDENTITY,
        };

        let new_upper = swing * upper_turn;
        let new_lower = upper_turn.inverse() * bend * upper_turn * lower_turn;
        self.pose_turn(&limb.upper, new_upper)?;
        self.pose_turn(&limb.lower, new_lower)?;
        if let Some(end) = &limb.end {
            let direction = upper_turn * lower_turn * self.posed_turn(end);
            self.pose_turn(end, (new_upper * new_lower).inverse() * direction)?;
        }
        Ok(())
    }
}
