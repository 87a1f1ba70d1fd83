//! Models.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use glam::{Mat3, Quat, Vec3};
use voxcade_defs::Name;
use voxcade_defs::components::MeshRenderer;
use voxcade_pack::{Error, Model, Pack, Palette, Rotation};
use voxcade_voxel::{Affine, Bone, Grid, RigClip, deform};

use super::collider::VoxelCollider;
use super::limbs::Limbs;
use super::rig::{Rig, turn_and_scale};
use crate::space::{Pose, bounded};

/// A model, and where its shapes are.
pub struct ModelInfo {
    /// Its parts and frames.
    pub model: Model,
    /// The pack that has its shapes.
    pub pack: Arc<Pack>,
    /// Its colours.
    pub palette: Box<Palette>,
    rig: Rig,
    /// The frames at which something changes, from 0 up.
    key_frames: Vec<u32>,
    collider: OnceLock<VoxelCollider>,
    /// For each key frame.
    frames: Vec<FrameInfo>,
}

/// What is worked out of one frame, when it is first needed.
#[derive(Default)]
struct FrameInfo {
    grid: OnceLock<Grid>,
    /// Where each part's pivot rests in the model.
    pivots: OnceLock<Vec<[f32; 3]>>,
    limbs: OnceLock<Limbs>,
}

impl ModelInfo {
    pub(super) fn load(pack: Arc<Pack>, name: &str) -> Result<Self, Error> {
        let model = pack.model(name)?;
        let key_frames: BTreeSet<u32> =
            model.parts.iter().flat_map(|part| &part.keys).map(|key| key.frame).chain([0]).collect();
        Ok(Self {
            palette: Box::new(*pack.palette(&model.palette)?),
            rig: Rig::new(&model),
            model,
            pack,
            frames: key_frames.iter().map(|_| FrameInfo::default()).collect(),
            key_frames: Vec::from_iter(key_frames),
            collider: OnceLock::new(),
        })
    }

    fn frame(&self, frame: u32) -> &FrameInfo {
        &self.frames[self.key_frames.partition_point(|&key| key <= frame) - 1]
    }

    /// Its voxels in one grid, made when they are first needed.
    pub fn collider(&self) -> &VoxelCollider {
        self.collider.get_or_init(|| VoxelCollider::new(&self.model, &self.pack, &self.key_frames))
    }

    /// The undamaged voxels at `frame`, in the box of its collider.
    pub fn voxels_at(&self, frame: u32) -> &Grid {
        self.frame(frame).grid.get_or_init(|| self.collider().draw_frame(&self.model, &self.pack, frame))
    }

    /// The same, part by part.
    pub(crate) fn limbs_at(&self, frame: u32) -> &Limbs {
        self.frame(frame).limbs.get_or_init(|| {
            let extremes = self.rig.extremes(self.model.parts.len());
            Limbs::new(&self.model, &self.pack, self.collider(), frame, self.pivots_at(frame), &extremes)
        })
    }

    fn pivots_at(&self, frame: u32) -> &[[f32; 3]] {
        self.frame(frame).pivots.get_or_init(|| {
            let placed = self.model.parts.iter().zip(self.model.placements(frame));
            placed.map(|(part, placement)| placement.point(part.pivot)).collect()
        })
    }

    /// Whether it has clips that move its parts.
    pub fn has_rig(&self) -> bool {
        !self.model.rig_clips.is_empty()
    }

    /// The clip of its rig that has this name.
    pub fn rig_clip(&self, name: &Name) -> Option<&RigClip> {
        self.rig.clip(name)
    }

    /// Fills `deformations` with the way from where each part rests to where `renderer` shows it, `offset`
    /// seconds further into its clips. In the rest pose, there are none.
    pub fn pose_parts(&self, renderer: &MeshRenderer, offset: f32, deformations: &mut Vec<Affine>) {
        deformations.clear();
        if renderer.pose.is_empty() {
            return;
        }
        let mix = self.rig.mix(&renderer.pose, offset);
        let parts = self.model.parts.iter().zip(self.pivots_at(renderer.frame)).enumerate();
        let bones =
            parts.map(|(index, (part, &pivot))| Bone { parent: part.parent, pivot, pose: mix.pose(index) });
        deform(bones, deformations);
    }

    /// An attachment point at `frame` in the rest pose, in voxels from the model's origin.
    pub fn resting_attachment(&self, name: &str, frame: u32) -> Option<Pose> {
        Some(self.resting_point(self.find_attachment(name)?, frame))
    }

    /// An attachment point as `renderer` shows it, in voxels from the model's origin.
    pub fn attachment(&self, name: &str, renderer: &MeshRenderer) -> Option<Pose> {
        let index = self.find_attachment(name)?;
        let resting = self.resting_point(index, renderer.frame);
        if renderer.pose.is_empty() {
            return Some(resting);
        }
        let mix = self.rig.mix(&renderer.pose, 0.0);
        let pivots = self.pivots_at(renderer.frame);
        let mut point = pivots[index];
        let mut carried = resting;
        for part in std::iter::successors(Some(index), |&part| self.model.parts[part].parent) {
            let pose = mix.pose(part);
            let (rotation, scale) = turn_and_scale(&pose);
            point = pose.about(pivots[part]).point(point);
            carried = Pose { position: Vec3::ZERO, rotation, scale }.then(carried);
        }
        Some(Pose { position: bounded(Vec3::from(point) - Vec3::from(self.model.origin)), ..carried })
    }

    fn find_attachment(&self, name: &str) -> Option<usize> {
        self.model.parts.iter().position(|part| part.attachment && part.name == name)
    }

    fn resting_point(&self, index: usize, frame: u32) -> Pose {
        let placement = self.model.placements(frame)[index];
        let position =
            Vec3::from(placement.point(self.model.parts[index].pivot)) - Vec3::from(self.model.origin);
        // A pose cannot mirror, so a mirrored point keeps its front and top and swaps its sides back.
        let turn = if placement.rotation.mirrors() {
            placement.rotation * Rotation::mirror(0)
        } else {
            placement.rotation
        };
        let [x, y, z] = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| Vec3::from(turn.apply(axis.to_array())));
        Pose { position, rotation: Quat::from_mat3(&Mat3::from_cols(x, y, z)), scale: 1.0 }
    }
}
