//! Models.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use glam::{Mat3, Quat, Vec3};
use voxcade_pack::{Error, Model, Pack, Palette, Rotation};
use voxcade_voxel::{Clip, Grid};

use super::collider::VoxelCollider;
use crate::space::Pose;

/// Frames a second of a model that plays no clip.
const DEFAULT_FPS: f32 = 10.0;

/// A model, and where its shapes are.
pub struct ModelInfo {
    /// Its parts and frames.
    pub model: Model,
    /// The pack that has its shapes.
    pub pack: Arc<Pack>,
    /// Its colours.
    pub palette: Box<Palette>,
    /// The frames at which something changes, from 0 up.
    key_frames: Vec<u32>,
    collider: OnceLock<VoxelCollider>,
    /// For each key frame.
    grids: Vec<OnceLock<Grid>>,
}

impl ModelInfo {
    pub(super) fn load(pack: Arc<Pack>, name: &str) -> Result<Self, Error> {
        let model = pack.model(name)?;
        let key_frames: BTreeSet<u32> =
            model.parts.iter().flat_map(|part| &part.keys).map(|key| key.frame).chain([0]).collect();
        Ok(Self {
            palette: Box::new(*pack.palette(&model.palette)?),
            model,
            pack,
            grids: key_frames.iter().map(|_| OnceLock::new()).collect(),
            key_frames: Vec::from_iter(key_frames),
            collider: OnceLock::new(),
        })
    }

    /// Its voxels in one grid, made when they are first needed.
    pub fn collider(&self) -> &VoxelCollider {
        self.collider.get_or_init(|| VoxelCollider::new(&self.model, &self.pack, &self.key_frames))
    }

    /// The undamaged voxels at `frame`, in the box of its collider.
    pub fn voxels_at(&self, frame: u32) -> &Grid {
        let key = self.key_frames.partition_point(|&key| key <= frame) - 1;
        self.grids[key].get_or_init(|| self.collider().draw_frame(&self.model, &self.pack, frame))
    }

    /// The frame that shows `seconds` into a clip. With no such clip, all frames loop.
    pub fn frame_at(&self, clip: &str, seconds: f32) -> u32 {
        let clip = match self.model.clips.iter().find(|other| other.name == clip) {
            Some(named) => Clip::new("", named.first, named.last, named.fps, named.looping),
            None => Clip::new("", 0, self.model.frames - 1, DEFAULT_FPS, true),
        };
        clip.frame_at(seconds)
    }

    /// An attachment point at `frame`, in voxels from the model's origin.
    pub fn attachment(&self, name: &str, frame: u32) -> Option<Pose> {
        let index = self.model.parts.iter().position(|part| part.attachment && part.name == name)?;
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
        Some(Pose { position, rotation: Quat::from_mat3(&Mat3::from_cols(x, y, z)), scale: 1.0 })
    }
}
