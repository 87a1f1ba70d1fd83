//! Models: trees of named parts that show shapes, frame by frame.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use voxcade_voxel::{FrameDurations, MAX_FRAMES, Placement, RigClip, Rotation, Track};

use super::decode::{decode_json, to_json};
use crate::{Blob, Error, Kind, Pack};

/// The furthest that a part, or a shape within it, may be from its parent.
const MAX_DISTANCE: u32 = 1 << 22;
/// The most parts above any part.
const MAX_DEPTH: usize = 500;
const MAX_SCALE: f32 = 1e6;

/// A voxel model, Y up, one unit a voxel.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Model {
    /// The name of its palette.
    pub palette: String,
    /// How many frames it has, at least one.
    pub frames: u32,
    /// The point that a game should put at an object's position: the root's pivot if the artist chose
    /// one, else the middle of the first frame.
    pub origin: [f32; 3],
    /// The low and high corners of the box around the first frame.
    pub bounds: [[i32; 3]; 2],
    /// Its visible parts, parents first. The first is the root.
    pub parts: Vec<Part>,
    /// Its named stretches of frames.
    pub clips: Vec<ModelClip>,
    /// Whether a rule chose `origin`, which is then also (0, 0, 0) in exported meshes.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub anchored: bool,
    /// The quarter turns, anticlockwise from above, by which a rule has brought its face to the front.
    #[serde(skip_serializing_if = "is_zero")]
    pub turns: u8,
    /// The units a voxel that a rule asks other engines for. All else here is in voxels.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<f32>,
    /// The clips of its rig. Their keys are in its parts.
    #[serde(rename = "rigClips", skip_serializing_if = "Vec::is_empty")]
    pub rig_clips: Vec<RigClip>,
    /// The frames that have a duration of their own.
    #[serde(skip_serializing_if = "FrameDurations::is_empty")]
    pub durations: FrameDurations,
}

fn is_zero(turns: &u8) -> bool {
    *turns == 0
}

/// A node of a model: a group, a piece with voxels, or an attachment point.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Part {
    /// Its name, which may be empty and need not be unique.
    pub name: String,
    /// The index of its parent; none for the root.
    pub parent: Option<usize>,
    /// The point that it turns about, in its own space. For an attachment point, the point.
    pub pivot: [f32; 3],
    /// Whether it is an attachment point.
    pub attachment: bool,
    /// At least one, in frame order, the first at frame 0. Each holds until the next.
    pub keys: Vec<PartKey>,
    /// Its keys in the clips of the rig, by the clip's name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub tracks: BTreeMap<String, Track>,
}

/// Where a part is and what it shows, from one frame on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct PartKey {
    /// The first frame that it holds for.
    pub frame: u32,
    /// The rows of a matrix from the part's space to its parent's, which may mirror.
    pub rotation: [[i32; 3]; 3],
    /// Added after the rotation.
    pub translation: [i32; 3],
    /// The name of the shape that the part shows.
    pub shape: Option<String>,
    /// Where that shape's low corner is in the part's space.
    pub offset: [i32; 3],
}

/// A named stretch of a model's frames.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ModelClip {
    /// Its name.
    pub name: String,
    /// Its first frame.
    pub first: u32,
    /// Its last frame, which is shown too.
    pub last: u32,
    /// Frames a second.
    pub fps: f32,
    /// Whether it starts again after its last frame.
    pub looping: bool,
}

impl PartKey {
    /// From the part's space to its parent's.
    pub fn placement(&self) -> Placement {
        Placement {
            rotation: Rotation::from_rows(self.rotation).unwrap_or_default(),
            translation: self.translation,
        }
    }

    fn is_valid(&self) -> bool {
        let mut coordinates = self.translation.iter().chain(&self.offset);
        coordinates.all(|c| c.unsigned_abs() <= MAX_DISTANCE) && Rotation::from_rows(self.rotation).is_some()
    }
}

impl Part {
    /// The key that holds at `frame`.
    pub fn key_at(&self, frame: u32) -> Option<&PartKey> {
        self.keys.get(self.keys.partition_point(|key| key.frame <= frame).saturating_sub(1))
    }

    fn is_valid(&self) -> bool {
        fits_the_grid(self.pivot)
            && !self.keys.is_empty()
            && self.keys.iter().all(PartKey::is_valid)
            && self.tracks.values().all(Track::is_valid)
    }
}

/// Whether a point is finite, and its cell has 32-bit coordinates.
fn fits_the_grid(point: [f32; 3]) -> bool {
    point.iter().all(|c| c.abs() < 2e9)
}

impl Model {
    /// For each part at `frame`, the way from its space to the model's.
    pub fn placements(&self, frame: u32) -> Vec<Placement> {
        let mut placements: Vec<Placement> = Vec::with_capacity(self.parts.len());
        for part in &self.parts {
            let parent = part.parent.and_then(|parent| placements.get(parent)).copied().unwrap_or_default();
            placements.push(parent * part.key_at(frame).map(PartKey::placement).unwrap_or_default());
        }
        placements
    }

    /// What shows at `frame`: the index of each part that has a shape, the shape's name, and the way
    /// from the shape's cells to the model's space.
    pub fn shapes_at(&self, frame: u32) -> impl Iterator<Item = (usize, &str, Placement)> {
        self.parts.iter().zip(self.placements(frame)).enumerate().filter_map(
            move |(index, (part, placement))| {
                let key = part.key_at(frame)?;
                Some((index, key.shape.as_deref()?, placement * Placement::at(key.offset)))
            },
        )
    }

    /// The name of the shape of every key that has one.
    pub fn shapes(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().flat_map(|part| &part.keys).filter_map(|key| key.shape.as_deref())
    }

    /// Its bytes in a pack.
    pub fn encode(&self) -> Blob {
        to_json(self)
    }

    fn is_valid(&self) -> bool {
        let is_playable =
            |clip: &ModelClip| clip.first <= clip.last && clip.last < self.frames && clip.fps.is_finite();
        (1..=MAX_FRAMES).contains(&self.frames)
            && fits_the_grid(self.origin)
            && self.turns < 4
            && self.scale.is_none_or(|scale| scale > 0.0 && scale <= MAX_SCALE)
            && self.is_one_tree()
            && self.parts.iter().all(Part::is_valid)
            && self.clips.iter().all(is_playable)
            && self.rig_clips.iter().all(RigClip::is_valid)
            && self.durations.is_valid()
    }

    /// Whether the first part is the only root, and every other follows its parent.
    fn is_one_tree(&self) -> bool {
        let mut depths: Vec<usize> = Vec::with_capacity(self.parts.len());
        for part in &self.parts {
            let depth = match part.parent {
                None if depths.is_empty() => 0,
                Some(parent) if parent < depths.len() => depths[parent] + 1,
                _ => return false,
            };
            if depth > MAX_DEPTH {
                return false;
            }
            depths.push(depth);
        }
        !depths.is_empty()
    }
}

impl Pack {
    /// The model with this name.
    pub fn model(&self, name: &str) -> Result<Model, Error> {
        decode_json(self, Kind::Model, name, Model::is_valid)
    }
}
